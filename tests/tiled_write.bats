# Writing Tiled's XML and JSON.
load common

# A map as Tiled itself saves it, in the syntax that the name's extension gives.
saved_by_tiled() {
    noise 64 32 1 > sheet.png
    tmx 3 2 << END > source.tmx
<properties><property name="title" value="Hall"/></properties>
<tileset firstgid="1" name="s" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>
<layer name="low" width="3" height="2"><data ${2:-encoding=\"csv\"}>${3:-1,2,3,4,5,6}</data></layer>
<objectgroup name="things"><object id="7" name="door" x="16" y="0" width="16" height="16"/></objectgroup>
END
    tiled --export-map "${1##*.}" source.tmx "$1"
    cp "$1" "before.${1##*.}"
}

changes() {
    diff "before.${1##*.}" "$1" | grep '^[<>]' | tr -d '\r' || true
}

@test "a map that uses every feature comes back from TMX byte for byte, and from JSON but for two things" {
    cp "$TESTS/data/everything.map" .
    mapconv everything.map -o a.tmx
    mapconv a.tmx | cmp - everything.map
    mapconv everything.map -o a.tmj
    mapconv a.tmj | diff - <(sed '/^extra element/d; s/ratio=1.50/ratio=1.5/' everything.map)
}

@test "random maps survive TMX" {
    tiled_properties 300
}

@test "a native map comes back from Tiled's formats with no ids that it did not have" {
    cp "$ROOT/samples/keep.map" .
    mappaint -i set 0,0 wall+v keep.map
    mappaint -i set 1,0 wall+h keep.map
    for format in tmx tmj; do
        mapconv -t $format keep.map | mapconv | cmp - keep.map
    done
    mapconv -t tmj keep.map | jq -c '[.layers[].id, .layers[2].objects[0].id, .nextobjectid]' | is '[1,2,3,1,2]'
}

@test "what tilepipe adds survives being saved by Tiled" {
    native 2x1 > ours.map << 'END'
tileset basic
# Wading.
tile swamp cost=7 glyph=≈
tile grass cost=2
layer ground
legend * wall+h
|≈*|
data height
1.5 .
squares world
square 3 -1,2 tile=water note=deep
event plea at=1,0 when="not asked" do="say 'Hi'"
END
    mapconv ours.map -o ours.tmx
    for format in tmx json; do
        tiled --export-map $format ours.tmx "saved.$format"
        diff <(mapconv ours.map | tr ' ' '\n' | sort) \
            <(mapconv "saved.$format" | sed -E '/^map/d; s/ id=[0-9]+//' | tr ' ' '\n' | sort)
    done
}

@test "the built-in sheet goes beside the output, is announced, and shows in Tiled" {
    mkdir out
    for grid in orthogonal isometric hexagonal; do
        mapattr set orientation=$grid "$ROOT/samples/keep.map" > keep.map
        run -0 mapconv keep.map -o out/keep.tmx
        [[ $output == *'wrote '*'/out/tilepipe-basic-16x16-'*'.png'* ]]
        maprender keep.map > ours.png
        tmxrasterizer --hide-layer objects out/keep.tmx tiled.png
        same_picture ours.png tiled.png 0
    done
    run -0 mapconv keep.map -o out/again.tmx
    [ -z "$output" ]
}

@test "a side file never replaces a different file" {
    mapnew 1x1 -t tmx > a.tmx
    sheet=$(echo tilepipe-basic-*.png)
    echo mine > "$sheet"
    refuses "$sheet: the output needs a file of this name" mapnew 1x1 -o b.tmx
    is mine < "$sheet"
    [ ! -e b.tmx ]
}

@test "every encoding is one that Tiled reads, finite or infinite" {
    noise 64 32 1 > sheet.png
    for infinite in '' --infinite; do
        mapnew 3x2 --tileset sheet.png --fill 2 $infinite | mappaint set 1,1 7+d > a.map
        maprender a.map > ours.png
        for encoding in csv xml base64 gzip zlib zstd; do
            for format in tmx tmj; do
                mapconv a.map --encoding $encoding -o a.$format
                tmxrasterizer a.$format tiled.png
                same_picture ours.png tiled.png 0
            done
        done
    done
}

@test "with -i, a one-cell edit of a CSV TMX is a one-line change" {
    saved_by_tiled a.tmx
    mappaint -i set 1,1 8 a.tmx
    changes a.tmx | is '< 4,5,6' '> 4,8,6'
}

@test "with -i, a one-cell edit of JSON changes only that number" {
    saved_by_tiled a.json
    mappaint -i set 1,1 8 a.json
    sed 's/4, 5, 6/4, 8, 6/' before.json | cmp - a.json
}

@test "-i keeps a layer's compression, and leaves an untouched one as it was" {
    saved_by_tiled a.tmx 'encoding="base64" compression="gzip"' "$(head -c 24 /dev/zero | gzip | base64)"
    mapattr -i set title=Cellar a.tmx
    changes a.tmx | is '<   <property name="title" value="Hall"/>' '>   <property name="title" value="Cellar"/>'
    mappaint -i set 0,0 3 a.tmx
    changes a.tmx | wc -l | is 4
    grep -A1 'compression="gzip"' a.tmx | tail -n 1 | base64 -di | gunzip | od -An -tu4 | xargs | is '3 0 0 0 0 0'
}

@test "-i adds attributes and elements in place, with the file's line ends and comments" {
    saved_by_tiled a.tmx
    sed -i 's/$/\r/; s/ <objectgroup/ <!-- mind the door -->\r\n&/' a.tmx
    cp a.tmx before.tmx
    mapattr -i set --object door rotation=90 locked=true a.tmx
    changes a.tmx | is '<   <object id="7" name="door" x="16" y="0" width="16" height="16"/>' \
        '>   <object id="7" name="door" x="16" y="0" width="16" height="16" rotation="90">' \
        '>    <properties>' '>     <property name="locked" type="bool" value="true"/>' '>    </properties>' '>   </object>'
    run -1 grep -v $'\r$' a.tmx
}

@test "-i keeps old spellings that the edit does not touch" {
    tmx 1 1 > a.tmx << 'END'
<tileset firstgid='1' name='s'><terraintypes><terrain name='a' tile='0'/></terraintypes>
<tile id='0' terrain='0,0,0,0'/></tileset>
<layer name='a' width='1' height='1'><data><tile gid='1'/></data></layer>
END
    cp a.tmx before.tmx
    mappaint -i set 0,0 2 a.tmx
    sed "s/<tile gid='1'/<tile gid=\"2\"/" before.tmx | cmp - a.tmx
}

@test "attributes, elements and members that we do not know are kept" {
    tmx 1 1 << 'END' > a.tmx
<properties><property name="p" type="vector" value="1,2" unit="m"/></properties>
<layer id="1" name="a" width="1" height="1" mood="grim"><data encoding="csv" checked="yes">0</data>
<plugin version="2"><setting>a &amp; b</setting></plugin></layer>
END
    mapconv a.tmx -t binary | mapconv -t text | mapconv -o b.tmx
    same_tiled.py a.tmx b.tmx
    grep -q 'a &amp; b' b.tmx
    echo '{"width":1,"height":1,"tilewidth":8,"tileheight":8,"orientation":"orthogonal","version":"1.10",
        "game":{"lives":[3,null]},"layers":[{"type":"objectgroup","objects":[{"tag":true}]}]}' | mapconv | mapconv -t tmj |
        jq -c '[.game, .layers[0].objects[0].tag]' | is '[{"lives":[3,null]},true]'
}

@test "text stays text in XML, and what XML cannot hold is refused" {
    mapnew 1x1 | mapattr set 'a<b="/><x y="&amp;' | mapconv -t tmx 2> /dev/null | mapattr get 'a<b' | is '"/><x y="&amp;'
    refuses 'XML cannot hold the character U+0007' mapconv -t tmx < <(printf 'tileset none\nlayer "\\u0007"\n' | native 1x1)
    refuses 'not well-formed XML' mapconv -t tmx < <(printf 'map\nextra element . "</map>"\ntileset none\n' | native 1x1)
}

with_references() {
    mkdir art
    noise 32 16 1 > art/set.png
    noise 16 16 2 > art/crate.png
    echo '<tileset name="Set" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>' > art/set.tsx
    echo '<tileset name="Crate" tilewidth="16" tileheight="16"><image source="crate.png"/></tileset>' > art/crate.tsx
    echo '<template><tileset firstgid="1" source="crate.tsx"/><object name="crate" gid="1" width="16" height="16">
        <properties><property name="sound" type="file" value="thud.ogg"/></properties></object></template>' > art/crate.tx
    { echo '<tileset firstgid="1" source="art/set.tsx"/>'
        printf '<layer name="a" width="2" height="1"><data encoding="base64" compression="zlib">%s</data></layer>' \
            "$(printf '\2\0\0\0\0\0\0\0' | pigz -z | base64)"
        echo '<objectgroup><object id="1" template="art/crate.tx" x="16" y="16"/></objectgroup>'; } | tmx 2 1 > a.tmx
}

@test "tilesets and templates stay references, unless --embed is given" {
    with_references
    mapconv -t tmj a.tmx | jq -c '[.tilesets, .layers[1].objects]' |
        is '[[{"firstgid":1,"source":"art/set.tsx"}],[{"id":1,"template":"art/crate.tx","x":16,"y":16}]]'
    maprender a.tmx > before.png
    mapconv --embed a.tmx -o b.tmx
    rm art/*.tsx art/*.tx
    tmxrasterizer b.tmx after.png
    same_picture before.png after.png 0
    mapattr get --object crate sound b.tmx | is art/thud.ogg
}

@test "the phaser profile has embedded, measured tilesets and plain cells" {
    with_references
    mapconv --profile phaser a.tmx -o a.json
    jq -c '.layers[0] | [.data, .compression]' a.json | is '[[2,0],null]'
    jq -c '.tilesets[0] | [.source, .image, .imagewidth, .columns, .tilecount]' a.json | is '[null,"art/set.png",32,2,2]'
    refuses '--profile does not apply to tmx written as tmx' mapconv --profile phaser a.tmx -o b.tmx
}

@test "an image held in a TMX becomes a side file for JSON" {
    noise 16 16 1 > a.png
    { echo "<tileset firstgid=\"1\" name=\"s\" tilewidth=\"16\" tileheight=\"16\"><image format=\"png\">
        <data encoding=\"base64\">$(base64 a.png)</data></image></tileset>"; csv_layer a 1 1 1; } | tmx 1 1 > a.tmx
    mapconv a.tmx | mapconv -t tmx | maprender | cmp - <(maprender a.tmx)
    mapconv a.tmx -o a.tmj
    cmp a.png "$(jq -r '.tilesets[0].image' a.tmj)"
}

@test "a tileset's file is read, edited in place and converted like a map" {
    with_references
    mapattr -i set --tile Set:1 cost=3 art/set.tsx
    mapattr get --at 0,0 cost a.tmx | is 3
    mapconv art/set.tsx -o set.tsj
    tiled --export-tileset json set.tsj tiled.json
    jq -c '[.image, .tiles]' tiled.json | is '["art/set.png",[{"id":1,"properties":[{"name":"cost","type":"int","value":3}]}]]'
    refuses 'would drop the changes to all but its tiles' mapattr -i set title=x art/set.tsx
    refuses 'holds one tileset, and the map has 2*"Set" and "Crate"' mapconv --embed -t tsx a.tmx
    mapconv --embed -t tsx --tileset Crate a.tmx | grep -c 'art/crate.png' | is 1
}

@test "a tileset keeps its numbers when another one's sheet grows" {
    with_references
    mapconv --embed a.tmx -o b.tmx
    noise 64 16 1 > art/set.png
    mapconv b.tmx | mapconv -t tmj | jq -c '[.tilesets[].firstgid, .layers[1].objects[0].gid]' | is '[1,3,3]'
}
