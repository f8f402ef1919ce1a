# Reading Tiled's XML and JSON.
load common

# The cells 1, 2, 0 and a mirrored 3, as Tiled packs them.
raw_cells() {
    printf '\1\0\0\0\2\0\0\0\0\0\0\0\3\0\0\200'
}

with_data() {
    printf '<layer name="a" width="2" height="2"><data %s>%s</data></layer>' "$1" "$2" | tmx 2 2
}

json_map() {
    printf '{"width":2,"height":2,"tilewidth":16,"tileheight":16,%s}' "$(cat)"
}

@test "every XML encoding gives the same cells" {
    same() { mapconv -t csv | is 1,2 0,2147483651; }
    with_data 'encoding="csv"' $'\r\n1,2,\r\n0,2147483651\r\n' | same
    with_data '' '<tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483651"/>' | same
    with_data 'encoding="base64"' "$(raw_cells | base64 -w 8)" | same
    with_data 'encoding="base64" compression="gzip"' "$(raw_cells | gzip | base64)" | same
    with_data 'encoding="base64" compression="zlib"' "$(raw_cells | pigz -z | base64)" | same
    with_data 'encoding="base64" compression="zstd"' "$(raw_cells | zstd | base64)" | same
}

@test "JSON cells may be an array or base64" {
    json_map <<< '"layers":[{"type":"tilelayer","data":[1, 2,
        0, 2147483651 ]}]' | mapconv -t csv | is 1,2 0,2147483651
    json_map <<< '"layers":[{"type":"tilelayer","encoding":"base64","compression":"gzip",
        "data":"'"$(raw_cells | gzip | base64 -w 0)"'"}]' | mapconv -t csv | is 1,2 0,2147483651
}

@test "chunks may lie left of the origin" {
    json_map <<< '"infinite":true,"layers":[{"type":"tilelayer","name":"a",
        "chunks":[{"x":-16,"y":0,"width":2,"height":1,"data":[0,7]}]}]' > far.tmj
    mapconv -t csv far.tmj | cut -d, -f1-3 | sed -n 1p | is 0,7,0
    mapconv far.tmj | grep -o 'area=[^ ]*' | is area=-16,0,2,1
}

@test "a wrong number of cells names the layer, the place and the row" {
    with_data 'encoding="csv"' $'\n1,2,\n3\n' > short.tmx
    refuses 'short.tmx:2:38: layer "a" has 3 tiles, but 2x2 cells need 4*row 1' mapconv short.tmx
    refuses 'cell 2 of layer "a" is "x"' mapconv < <(with_data 'encoding="csv"' 1,x,3,4)
    refuses 'unpacks to more than the 4 tiles' mapconv \
        < <(with_data 'encoding="base64" compression="gzip"' "$(head -c 9000000 /dev/zero | gzip | base64)")
    refuses 'compressed data is cut short' mapconv \
        < <(with_data 'encoding="base64" compression="gzip"' "$(raw_cells | gzip | head -c 15 | base64)")
}

@test "JSON syntax errors have a line, and wrong values a path" {
    json_map <<< '"layers":[{"type":"tilelayer","data":[1,
        2,
        3,4], oops}]' > bad.tmj
    refuses 'bad.tmj:3:18: the JSON is malformed' mapconv bad.tmj
    refuses 'layers\[0\].objects\[1\]: x: found "left"' mapconv \
        < <(json_map <<< '"layers":[{"type":"objectgroup","objects":[{},{"x":"left"}]}]')
}

@test "cut-off files and other documents are refused" {
    with_data 'encoding="csv"' 1,2,3,4 > whole.tmx
    refuses 'the XML is cut short' mapconv < <(head -c 140 whole.tmx)
    refuses 'the JSON is cut short' mapconv <<< '{"layers":[{"data":[1,2'
    refuses 'found <html>' mapconv <<< '<html/>'
    refuses 'not a Tiled map' mapconv <<< '{"name":"package"}'
}

@test "XML entities are never expanded, and nesting is limited" {
    refuses 'entities are never expanded' mapconv <<< '<!DOCTYPE m [<!ENTITY a "aa">]><map a="&a;"/>'
    refuses 'nested past the limit' mapconv < <(yes '<a>' | head -n 999)
    refuses 'nested past the limit' mapconv < <(yes '{"a":' | head -n 999)
}

@test "properties keep their types, nesting and line breaks" {
    tmx 1 1 << 'END' | mapconv | grep -o ' a=.*' | is ' a="5" b=1.50 c="x\ny" d:class:Stats={hp=3} e=[true s]'
<properties>
 <property name="a" value="5"/><property name="b" type="float" value="1.50"/>
 <property name="c">x
y</property>
 <property name="d" type="class" propertytype="Stats">
  <properties><property name="hp" type="int" value="3"/></properties>
 </property>
 <property name="e" type="list"><item type="bool" value="true"/><item value="s"/></property>
</properties>
END
}

@test "old JSON properties and tiles are keyed by name and by id" {
    json_map << 'END' | mapconv | grep -E '^(map|tile )' | is 'map n:float=3' 'tile 4 probability=0.5 cost=2'
"properties":{"n":3},"propertytypes":{"n":"float"},
"tilesets":[{"firstgid":1,"name":"s","tiles":{"4":{"probability":0.5}},
  "tileproperties":{"4":{"cost":2}},"tilepropertytypes":{"4":{"cost":"int"}}}]
END
}

@test "old terrains and old Wang sets become terrain sets" {
    tmx 1 1 << 'END' | mapconv | grep -E '^(terrains|fit)' > sets
<tileset firstgid="1" name="s">
 <terraintypes><terrain name="a" tile="0"/><terrain name="b" tile="1"/></terraintypes>
 <tile id="3" terrain="0,1,,0"/>
 <wangsets><wangset name="old" tile="-1">
  <wangedgecolor name="e"/><wangcornercolor name="c"/><wangtile tileid="5" wangid="0x10000011"/>
 </wangset></wangsets>
</tileset>
END
    is 'terrains Terrains type=corner' 'fit 3 0,2,0,1,0,0,0,1' 'terrains old' 'fit 5 1,2,0,0,0,0,0,2' < sets
}

@test "old spellings of classes and of an image's offset are understood" {
    tmx 1 1 <<< '<imagelayer name="i" x="3" y="4"/>
        <objectgroup><object name="o" type="old" class="new"/></objectgroup>' > old.tmx
    mapattr get -l i offset old.tmx | is 3,4
    mapattr get --object o class old.tmx | is new
}

@test "an object's gid keeps its flips" {
    tmx 1 1 <<< '<objectgroup><object name="o" gid="2147483649" x="1.5"/></objectgroup>' > a.tmx
    mapattr get --object o tile a.tmx | is 1+h
    LC_ALL=de_DE.UTF-8 mapattr get --object o position a.tmx 2> /dev/null | is 1.5,0
}

@test "a tileset's image is found from the tileset's folder, in XML or JSON" {
    mkdir sub
    noise 16 16 1 > sub/t.png
    echo '<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>' > sub/t.tsx
    echo '{"name":"t","tilewidth":16,"tileheight":16,"image":"t.png"}' > sub/t.tsj
    for source in sub/t.tsx sub/t.tsj 'sub\t.tsx'; do
        { printf '<tileset firstgid="1" source="%s"/>' "$source"; csv_layer a 1 1 1; } | tmx 1 1 | maprender > a.png
        same_picture a.png sub/t.png 0
    done
}

@test "a template supplies what an instance does not state" {
    echo '<template><object name="guard" width="16" height="16" rotation="90">
        <properties><property name="hp" value="3"/><property name="mood" value="calm"/></properties>
        </object></template>' > guard.tx
    echo '{"type":"template","object":{"name":"cook","rotation":45}}' > cook.tj
    tmx 4 4 << 'END' | mapconv > a.map
<objectgroup><object id="1" template="guard.tx" x="16" y="32" rotation="0">
 <properties><property name="mood" value="cross"/></properties></object>
 <object id="2" template="cook.tj"/></objectgroup>
END
    printf 'get --object guard %s\n' rotation size hp mood at | mapattr -s - a.map | is 0 16x16 3 cross 1,2
    mapattr get --object cook rotation a.map | is 45
}
