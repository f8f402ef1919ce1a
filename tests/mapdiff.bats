# What changed between two maps.
load common

field() {
    mapnew "${1:-8x6}" --fill grass
}

# differ A B ROW...
differ() {
    run -1 mapdiff "$1" "$2"
    has_rows "${@:3}" <<< "$output"
}

same() {
    run -0 mapdiff "$@"
    [ -z "$output" ]
}

# two_sheets FIRST_OF_B CELLS [FIRST_OF_A]
two_sheets() {
    tmx 3 1 <<END
<tileset firstgid="${3:-1}" source="a.tsx"/><tileset firstgid="$1" source="b.tsx"/>
$(csv_layer ground 3 1 "$2")
END
}

@test "a map is the same in every format and compression" {
    cp "$ROOT/samples/rescue.map" a.map
    mapcost range start 4 --mark reach -i a.map
    for file in b.mapb b.tmx b.tmj; do
        mapconv a.map -o "$file"
        same a.map "$file"
    done
    for encoding in xml base64 gzip zlib zstd; do
        mapconv a.map -t tmx --encoding "$encoding" | same b.tmj -
    done
}

@test "cells that touch are one rectangle, with their count and their tiles" {
    field > a.map
    printf '%s\n' 'rect 1,1,3,2 wall' 'line 5,0 7,2 water' 'erase 0,5' 'set 6,5 road+h' 'set 7,5 door' |
        mappaint -s - a.map > b.map
    differ a.map b.map \
        'changed|cells|ground|-|5,0,3,3|3|grass|water' \
        'changed|cells|ground|-|1,1,3,2|6|grass|wall' \
        'changed|cells|ground|-|0,5,1,1|1|grass|-' \
        'changed|cells|ground|-|6,5,2,1|2|grass|(several)'
}

@test "a change is found at the far end of a long row, and across the middle of it" {
    field 3000x2 > a.map
    mappaint rect 1000,0,100,1 wall a.map | mappaint set 2999,1 door+v > b.map
    differ a.map b.map 'changed|cells|ground|-|1000,0,100,1|100|grass|wall' 'changed|cells|ground|-|2999,1,1,1|1|grass|door+v'
}

@test "renumbered and reordered tilesets are no difference, even with their files missing" {
    two_sheets 5 1,5,2147483654 > a.tmx
    two_sheets 9 1,9,2147483658 > b.tmx
    two_sheets 1 11,1,2147483650 11 > c.tmx
    same a.tmx b.tmx
    same a.tmx c.tmx
    two_sheets 9 1,5,2147483658 > d.tmx
    differ a.tmx d.tmx 'changed|cells|ground|-|1,0,1,1|1|b.tsx:0|a.tsx:4'
}

@test "tiles with no sheet are known by name, whatever their ids" {
    printf '%s\n' 'tileset own' 'tile lava glyph=L' 'tile ice glyph=I' 'layer a' '|LI|' | native 2x1 > a.map
    printf '%s\n' 'tileset own' 'tile ice glyph=I' 'tile lava glyph=L' 'layer a' '|LI|' | native 2x1 > b.map
    same a.map b.map
}

@test "a renamed tileset file is one change, not one for each cell" {
    two_sheets 5 1,5,6 > a.tmx
    sed 's/b.tsx/c.tsx/' a.tmx > b.tmx
    differ a.tmx b.tmx 'changed|tileset|-|c.tsx|-|source|b.tsx|c.tsx'
}

@test "ids are no difference, and a reference is to an object rather than a number" {
    printf '%s\n' 'object door at=1,1' 'object gate at=2,1' 'object lever at=0,0 opens:object=1' | native 4x4 > a.map
    printf '%s\n' 'objects objects id=7' 'object door id=9 at=1,1' 'object gate id=1 at=2,1' \
        'object lever id=3 at=0,0 opens:object=9' | native 4x4 > b.map
    same a.map b.map
    sed 's/=9$/=1/' b.map > c.map
    differ a.map c.map 'changed|object|objects|lever|0,0,1,1|opens|object:9|object:1'
}

@test "properties differ by type and value, and not by order or spelling" {
    echo 'map a=1.5 b=#ff0000 c={x=1 y=2} d=[1 2] e=4 e=5' | native 1x1 > a.map
    echo 'map e=5 d=[1 2] c={y=2 x=1} b=#ffff0000 a=1.50' | native 1x1 > b.map
    same a.map b.map
    echo 'map b=#ff0000 c={x=1 y=3} d=[2 1] e="5" f=""' | native 1x1 > c.map
    differ a.map c.map 'changed|map|-|-|-|a|1.5|-' 'changed|map|-|-|-|c|{x=1 y=2}|{x=1 y=3}' \
        'changed|map|-|-|-|d|[1 2]|[2 1]' 'changed|map|-|-|-|e|5|"5"' 'changed|map|-|-|-|f|-|""'
}

@test "objects and events are added, removed, moved, renamed and reordered" {
    native 9x9 > a.map <<'END'
objects low
object chest at=1,1 gold=5
object at=2,2 class=coin
object at=3,2 class=coin
object old at=5,5
object cart at=6,6
event one at=0,0 do=win
event two at=0,0 do=lose
objects high
END
    native 9x9 > b.map <<'END'
objects low
object chest at=1,2 gold=6
object at=3,2 class=coin
object new at=5,5
event two at=0,0 do=lose
event one at=0,0 do="say hi; win"
objects high
object cart at=6,6
object pool at=7,7,2,1 class=water
END
    differ a.map b.map \
        'removed|object|low|-|2,2,1,1|-|class=coin position=32,32 size=16x16|-' \
        'changed|object|low|chest|1,2,1,1|position|16,16|16,32' \
        'changed|object|low|chest|1,2,1,1|gold|5|6' \
        'changed|object|low|new|5,5,1,1|name|old|new' \
        'changed|event|low|one|0,0,1,1|do|win|say hi; win' \
        'changed|event|low|one|0,0,1,1|place|after cart|after two' \
        'changed|object|high|cart|6,6,1,1|layer|low|high' \
        'added|object|high|pool|7,7,2,1|-|-|name=pool class=water position=112,112 size=32x16'
}

@test "layers are renamed, moved, hidden and removed" {
    printf '%s\n' 'layer a' '|..|' 'layer b' '|# |' 'layer c' '| T|' 'layer d' '|~~|' | native 2x1 > a.map
    printf '%s\n' 'layer d' '|~~|' 'layer floor' '|..|' 'layer b visible=false' '|# |' | native 2x1 > b.map
    differ a.map b.map 'removed|layer|-|c|-|-|name=c|-' 'changed|cells|c|-|1,0,1,1|1|tree|-' \
        'changed|layer|-|d|-|place|above c|bottom' 'changed|layer|-|floor|-|name|a|floor' \
        'changed|layer|-|b|-|visible|true|false'
}

@test "tiles' attributes, terrains, data, squares, comments and unknown XML are compared" {
    cat > body <<'END'
# old
map
extra element . "<x n='1'/>"
tileset basic
tile swamp cost=6
terrains paths
terrain dirt
fit 3 1,0,0,0,0,0,0,0
data depth
1 2
squares land
square 0 1,2 tile=grass
END
    native 2x1 < body > a.map
    sed "s/old/new/; s/n='1'/n='2'/; s/cost=6/cost=7/; s/dirt/mud/; s/3 1,0/3 1,1/; s/^1 2/1 2.5/; s/=grass/=water/" body |
        native 2x1 > b.map
    differ a.map b.map "changed|map|-|-|-|element|<x n='1'/>|<x n='2'/>" 'changed|map|-|-|-|comment|# old\n|# new\n' \
        'changed|tile|basic|swamp|-|cost|6|7' 'changed|terrains|basic|paths|-|terrain 1|name=dirt|name=mud' \
        'changed|terrains|basic|paths|-|fit 3|1,0,0,0,0,0,0,0|1,1,0,0,0,0,0,0' \
        'changed|cells|depth|-|1,0,1,1|1|2|2.5' 'changed|square|land|0 1,2|-|tile|grass|water'
}

@test "infinite maps are compared by where their cells are, however far apart" {
    printf '%s\n' 'map infinite=true' 'layer a area=-2,-1,2,1' '|.#|' | native 4x4 > a.map
    printf '%s\n' 'map infinite=true' 'layer a area=-3,-1,3,2' '| .#|' '|   |' | native 9x9 > b.map
    same a.map b.map
    printf '%s\n' 'map infinite=true' 'layer a area=400000000,400000000,1,1' '|#|' | native 4x4 > c.map
    differ a.map c.map 'changed|cells|a|-|-2,-1,2,1|2|(several)|-' 'changed|cells|a|-|400000000,400000000,1,1|1|-|wall'
}

@test "paths are the same from another folder, whether they were respelled or the file was just copied" {
    mkdir maps far
    two_sheets 5 1,5,6 | sed 's|"a.tsx|"./a.tsx|' > maps/a.tmx
    mapconv maps/a.tmx -o far/moved.map
    cp maps/a.tmx far/copy
    same maps/a.tmx far/moved.map
    same far/moved.map maps/a.tmx
    same far/copy maps/a.tmx
    # shellcheck disable=SC2002  # a pipe has no folder
    cat maps/a.tmx | same - maps/a.tmx
}

@test "a copy is drawn with the other map's tileset, on an infinite map too" {
    mkdir maps
    noise 32 16 1 > maps/t.png
    printf '%s\n' 'map infinite=true' 'tileset t tile-size=16x16 image=t.png' 'layer a area=-1,-1,1,1' 1 | native 1x1 > maps/a.map
    sed 's/^1$/2/' maps/a.map > copy
    for files in 'maps/a.map copy' 'copy maps/a.map'; do
        # shellcheck disable=SC2086  # two files
        run -1 mapdiff $files --png d.png
        size_of d.png | is 520x256
        pixel d.png 239 248 | is '230 50 0 255'
    done
    pixel d.png 248 248 | is "$(pixel maps/t.png 24 8)"
}

@test "--json has the same rows, and --stat counts them" {
    field | mappaint object add chest 1,1 > a.map
    mappaint rect 1,1,3,2 wall a.map | mappaint set 7,5 water | mappaint object add key 2,2 |
        mapattr set --object chest gold=5 locked=true > b.map
    run -1 mapdiff --json a.map b.map
    jq -c '.[0], .[2]' <<< "$output" | is \
        '{"change":"changed","kind":"cells","in":"ground","name":null,"rect":[1,1,3,2],"count":6,"attribute":null,"before":"grass","after":"wall"}' \
        '{"change":"changed","kind":"object","in":"objects","name":"chest","rect":[1,1,1,1],"attribute":"gold","before":null,"after":"5"}'
    run -1 mapdiff --stat a.map b.map
    has_rows 'cells|ground|0|0|7' 'object|objects|1|0|1' <<< "$output"
    mapdiff --json --stat a.map a.map | is '[]'
}

@test "--png has both maps, with the change outlined and all else faded" {
    printf '%s\n' 'tileset own' 'tile a glyph=a color=#000000' 'tile b glyph=b color=#00ff00' \
        'layer l' '|aaa|' '|aaa|' '|aaa|' | native 3x3 > a.map
    mappaint set 1,1 b a.map > b.map
    run -1 mapdiff a.map b.map --png d.png
    [[ $output == changed* ]]
    size_of d.png | is 104x48
    pixel d.png 17 17 | is '0 0 0 255'
    pixel d.png 73 17 | is '0 255 0 255'
    pixel d.png 15 24 | is '230 50 0 255'
    pixel d.png 71 24 | is '0 80 230 255'
    pixel d.png 1 1 | is '122 122 122 255'
    mapdiff a.map b.map --png - > piped.png || true
    cmp d.png piped.png
    run -1 mapdiff /dev/null b.map --png d.png
    size_of d.png | is 48x48
}

@test "a map's text cannot steer the terminal" {
    field > a.map
    mapattr set $'note=\e[2J\tx' a.map | mappaint layer rename ground $'\e]0;a\a' > b.map
    differ a.map b.map 'changed|map|-|-|-|note|-|\u001b[2J\tx' 'changed|layer|-|\u001b]0;a\u0007|-|name|ground|\u001b]0;a\u0007'
}

@test "two projects are compared level by level" {
    field 2x1 > a.map
    mappaint set 1,0 wall a.map > b.map
    for file in a b; do
        echo '{ "type": "world", "maps": [{ "fileName": "a.map", "x": 0, "y": 0 }, { "fileName": "'$file'/c.map", "x": 32, "y": 0 }] }' > $file.world
        mkdir $file
        cp $file.map $file/c.map
    done
    differ a.world b.world 'c|changed|cells|ground|-|1,0,1,1|1|grass|wall'
    same a.world b.world --level a
}

@test "trouble is told from a difference" {
    field > a.map
    refuses 'found 1 map, expected two*mapdiff A B' mapdiff a.map
    refuses 'b.map: cannot open' mapdiff a.map b.map
    refuses 'only one of the maps' mapdiff - - < a.map
    refuses 'the input is empty' mapdiff a.map - < /dev/null
    refuses 'would write a picture over "a.map"' mapdiff --png a.map b.map c.map
    run -2 on_terminal 'mapdiff a.map a.map --png -'
    [[ $output == *'not for a terminal'* ]]
}

@test "git diff shows maps that are changed, added, removed and renamed, with their tiles' names" {
    repository
    mkdir maps
    echo '<tileset name="t" tilewidth="16" tileheight="16"><tile id="0"><properties>
        <property name="name" value="lava"/></properties></tile></tileset>' > t.tsx
    mapnew 40x1 --tileset t.tsx --fill 2 -o maps/a.tmx --encoding zlib
    commit first
    mappaint -i set 1,0 lava maps/a.tmx
    git diff | has_rows 'mapdiff a/maps/a.tmx b/maps/a.tmx' 'changed|cells|ground|-|1,0,1,1|1|t:1|lava'
    git mv maps/a.tmx maps/b.tmx
    commit second
    git -C maps diff HEAD~ HEAD | has_rows 'mapdiff a/maps/a.tmx b/maps/b.tmx' 'changed|cells|ground|-|1,0,1,1|1|t:1|lava'
    git rm -q maps/b.tmx
    field 2x1 > c.map
    echo nonsense > broken.map
    commit third
    git diff HEAD~ HEAD 2> errors | grep -E '^mapdiff|cells|tileset' | has_rows \
        'mapdiff a/broken.map b/broken.map' 'mapdiff a/c.map b/c.map' 'added|tileset|-|basic|-|-|-|name=basic' \
        'changed|cells|ground|-|0,0,2,1|2|-|grass' 'mapdiff a/maps/b.tmx b/maps/b.tmx' \
        'removed|tileset|-|t.tsx|-|-|source=../t.tsx|-' 'changed|cells|ground|-|0,0,40,1|40|(several)|-'
    grep -q 'not a map' errors
}

@test "Tiled's examples are the same once Tiled has made JSON of them" {
    needs_shared corpus/tiled-examples
    for map in desert hexagonal-mini isometric_staggered_grass_and_water orthogonal-outside; do
        tiled --export-map json "$SHARED/corpus/tiled-examples/$map.tmx" a.tmj
        same "$SHARED/corpus/tiled-examples/$map.tmx" a.tmj
    done
}
