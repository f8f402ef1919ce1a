<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="garden" tilewidth="16" tileheight="16" tilecount="9" columns="9">
 <image source="garden.png" width="144" height="16"/>
 <tile id="0">
  <properties>
   <property name="cost" type="int" value="2"/>
   <property name="name" value="grass"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="name" value="tree"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="name" value="road"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="cost" type="int" value="2"/>
   <property name="name" value="flowers"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="name" value="water"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="name" value="bridge"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="name" value="stairs"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="name" value="well"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="name" value="hero"/>
  </properties>
 </tile>
</tileset>
