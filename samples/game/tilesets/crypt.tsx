<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="crypt" tilewidth="16" tileheight="16" tilecount="9" columns="9">
 <image source="crypt.png" width="144" height="16"/>
 <tile id="0">
  <properties>
   <property name="name" value="floor"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="name" value="wall"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="name" value="door"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="name" value="stairs"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="name" value="chest"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="name" value="key"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="name" value="water"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="name" value="lock"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="name" value="hero"/>
  </properties>
 </tile>
</tileset>
