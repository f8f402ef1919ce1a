load common

@test "get prints what set stored, for the map, a tile, a layer and an object" {
    printf 'layer a\nobject hero at=0,0\n' | native 1x1 > a.map
    for subject in '' '--tile grass' '--layer a' '--object hero'; do
        # shellcheck disable=SC2086  # the subject is an option and its value
        mapattr set $subject note='two words=x' a.map | mapattr get $subject note | is 'two words=x'
    done
}

@test "get exits with 1 when the attribute is not set" {
    run -1 mapattr get nothing < <(mapnew 1x1)
    [ -z "$output" ]
    run -1 mapattr get --at 0,0 height < <(mapnew 1x1)
}

@test "a value's spelling gives its type, unless one is stated" {
    mapnew 1x1 | mapattr set a=4 b=1.5 c=true d=007 e:string=4 f:float=4 ns:key=x > a.map
    printf 'get --json %s\n' a b c d e f ns:key | mapattr -s - a.map | is 4 1.5 true '"007"' '"4"' 4 '"x"'
    refuses '"x" is not of the type int' mapattr set a:int=x a.map
}

@test "a property keeps its type when its value changes" {
    mapnew 1x1 | mapattr set code:string=a count=1 | mapattr set code=5 count=2.5 > a.map
    grep '^map' a.map | is 'map code="5" count=2.5'
    refuses 'count: "many" is not of the type float*count:string=many' mapattr set count=many a.map
}

@test "built-in fields are set like properties, and are checked" {
    mapnew 1x1 | mapattr set -l ground opacity=0.5 offset=2,3 name=floor | grep ^layer |
        is 'layer floor opacity=0.5 offset=2,3'
    refuses 'visible: found "maybe"' mapattr set -l ground visible=maybe < <(mapnew 1x1)
    refuses 'size: this field of a map cannot be changed' mapattr set size=9x9 < <(mapnew 1x1)
    refuses 'cost: found "high", expected a number' mapattr set --tile grass cost=high < <(mapnew 1x1)
    refuses 'cost: found -1, expected 0 or more' mapattr set --tile grass cost=-1 < <(mapnew 1x1)
    refuses 'glyph: found "ab"' mapattr set --tile grass glyph=ab < <(mapnew 1x1)
}

@test "objects stay on their cells when the grid changes" {
    echo 'object a at=2,1' | native 4x4 | mapattr set tile-size=32x8 orientation=isometric |
        mapattr get --object a at | is 2,1
}

@test "a path is typed and printed from the working directory" {
    mkdir maps
    mapnew 1x1 -o maps/a.map
    mapattr -i set music:file=sound/a.ogg maps/a.map
    grep '^map' maps/a.map | is 'map music:file=../sound/a.ogg'
    mapattr get music maps/a.map | is sound/a.ogg
}

@test "changing a tile of an external tileset embeds it, and saving says so" {
    mkdir art
    noise 32 16 1 > art/set.png
    echo '<tileset name="Set" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>' > art/set.tsx
    cp art/set.tsx before.tsx
    mapnew 1x1 --tileset art/set.tsx --fill 2 -o a.map
    run -0 mapattr set --tile Set:1 cost=3 a.map -o b.map
    [[ $output == *'its own copy of the tileset "Set"; art/set.tsx is unchanged'* ]]
    cmp art/set.tsx before.tsx
    mapattr get --at 0,0 cost b.map | is 3
    maprender b.map | cmp - <(maprender a.map)
    mapattr set --tile Set:1 cost=3 a.map 2>&1 | mapconv | cmp - b.map
}

@test "a cell's attribute comes from the first source that speaks" {
    native 7x1 > a.map << 'END'
tileset basic
tile tree solid=true cost=9
layer ground
|~~~~ ..|
layer deck visible=false
| ===   |
layer blocks role=collision
|  kk   |
layer crowns role=overhead
|     T |
objects things
object at=3,0 solid=false
object at=6,0 solid=true
data solid
. . . . . . 0
END
    printf 'get --at %s,0 solid\n' 0 1 2 3 4 5 6 > ask
    mapattr -s ask a.map | is true false true false false false false
    mapattr set empty=solid a.map | mapattr get --at 4,0 solid | is true
    mapattr get --at 5,0 cost a.map | is 2
    mapattr get --at 4,0 cost a.map | is 1
}

@test "an attribute that is not a number is an error that names its tile" {
    printf 'tile grass cost=high\nlayer a\n|.|\n' | native 1x1 > a.map
    refuses 'tile grass: cost is "high"' mapattr get --at 0,0 cost a.map
}

@test "--at writes into a data layer, where no value is not 0" {
    mapnew 3x1 | mapattr set --at 0,0,2,1 height=0 | mapattr set --at 1,0 height=2.5 |
        mapconv -t csv -l height | is 0,2.5,
}

covered() {
    printf 'map %s\nobject %s solid=true\n' "${2:-}" "$1" | native 4x3 > shape.map
    for y in 0 1 2; do
        printf "get --at %s,$y solid\n" 0 1 2 3 | mapattr -s - shape.map | sed 's/true/#/; s/false/./' | xargs
    done
}

@test "an object is over the cells whose centres it holds" {
    covered 'position=10,0 size=36x20' | is '. # # .' '. . . .' '. . . .'
    covered 'position=0,0 size=64x48 shape=ellipse' | is '. # # .' '# # # #' '. # # .'
    covered 'position=0,0 shape=polygon points=0,0;50,0;0,50' | is '# # # .' '# # . .' '# . . .'
    covered 'position=32,0 size=48x16 rotation=90' | is '. # . .' '. # . .' '. # . .'
}

@test "a point, a thin fence and a tile object are over the cells they are drawn in" {
    covered 'position=17,31 shape=point' | is '. . . .' '. # . .' '. . . .'
    covered 'position=33,0 size=2x48' | is '. . # .' '. . # .' '. . # .'
    covered 'position=2,20 shape=polyline points=0,0;40,0' | is '. . . .' '# # # .' '. . . .'
    covered 'position=0,32 size=32x32 tile=1' tile-size=32x32 | is '# . . .' '. . . .' '. . . .'
}

@test "at= covers exactly its cells on every grid" {
    for grid in isometric staggered 'hexagonal hex-side=8' 'hexagonal hex-side=8 stagger-axis=x'; do
        covered at=1,1,2,2 "orientation=$grid" | is '. . . .' '. # # .' '. # # .'
        covered 'at=3,1 tile=1' "orientation=$grid" | is '. . . .' '. . . #' '. . . .'
    done
}

@test "slips in values that the tools act on are refused" {
    mapnew 1x1 > a.map
    refuses 'role: "colision"*did you mean "collision"' mapattr set -l ground role=colision a.map
    refuses 'empty: "soild"' mapattr set empty=soild a.map
    refuses 'opacity: found 50, expected a number from 0 to 1' mapattr set -l ground opacity=50 a.map
    refuses 'is named "wall" already' mapattr set --tile grass name=wall a.map
    mapattr set -l ground role:string=decor a.map | mapattr get -l ground role | is decor
}

@test "namesakes with no ids can be chosen by their place" {
    mapnew 1x1 | mapattr set --at 0,0 ground=3 > a.map
    refuses "'#1' or '#2'" mapconv -t csv -l ground a.map
    mapconv -t csv -l '#2' a.map | is 3
    printf 'object a at=0,0\nobject a at=1,0\n' | native 2x1 | mapattr get --object '#2' at | is 1,0
}

@test "in a script an attribute that is not set keeps its line" {
    run -1 --keep-empty-lines mapattr -s <(printf 'get nothing\nget size\n') <(mapnew 1x1)
    [ "$output" = $'\n1x1\n' ]
}

@test "unset removes a property, restores a field, and empties cells" {
    mapnew 2x1 --fill grass | mapattr set title=Bog | mapattr set -l ground opacity=0.5 |
        mapattr set --at 0,0,2,1 cost=9 > a.map
    run -1 mapattr get title <(mapattr unset title a.map)
    mapattr unset -l ground opacity a.map | mapattr get -l ground opacity | is 1
    mapattr unset --at 1,0 cost a.map | mapattr -s <(printf 'get --at %s cost\n' 0,0 1,0) | is 9 2
}

@test "list prints what is set, with its type" {
    mapnew 1x1 | mapattr set -l ground opacity=0.5 depth=3 note=$'a\tb' | mapattr list -l ground | tr '\t' ' ' |
        grep -v '^name' | is 'opacity field 0.5' 'depth int 3' 'note string a\tb'
}

@test "--tile takes a range or a whole tileset" {
    noise 64 16 1 > set.png
    mapnew 1x1 --tileset set.png | mapattr set --tile 'set:*' cost=2 | mapattr set --tile set:1-2 cost=5 |
        mapattr set --tile 3-4 solid=true | mapattr export | cut -d, -f1,4,5 | tr -d '\r' |
        is tile,cost,solid set:0,2, set:1,5, set:2,5,true set:3,2,true
}

@test "a table of attributes goes out and comes back, as a spreadsheet saves it" {
    mapnew 1x1 | mapattr set --tile swamp note='=1+1' > a.map
    mapattr export a.map > table.csv
    run -1 grep -E '(^|,)"?=1' table.csv
    mapnew 1x1 | mapattr import table.csv | diff - a.map
    printf '\xef\xbb\xbfCosts;;\r\n;;\r\nTile;cost;solid\r\nswamp;7;\r\nwater;3;FALSE\r\n' > saved.csv
    mapattr import saved.csv a.map | mapattr -s <(printf 'get --tile %s\n' 'swamp cost' 'water solid' 'swamp note') |
        is 7 false =1+1
    printf 'tile,cost\ngrass,1\nswmap,2\n' > bad.csv
    refuses 'bad.csv:3*"swmap"*swamp' mapattr import bad.csv a.map
}

@test "animate gives a tile frames, in a map or a tileset file" {
    noise 64 16 1 > set.png
    mapnew 1x1 --tileset set.png | mapconv -o set.tsj
    mapattr -i animate set:1 'set:1@250,set:3' --duration 80 set.tsj
    jq -cS .tiles set.tsj | is '[{"animation":[{"duration":250,"tileid":1},{"duration":80,"tileid":3}],"id":1}]'
    mapattr animate set:1 none -t tsj set.tsj | jq '.tiles[0].animation' | is null
}

@test "a table with semicolons has decimal commas, and a number that may be thousands is refused" {
    mapnew 1x1 | mapattr import <(printf 'tile;cost\ngrass;1,5\n') | mapattr get --tile grass cost | is 1.5
    refuses ':2: 1.200 may be' mapattr import <(printf 'tile;cost\ngrass;1.200\n') < <(mapnew 1x1)
}

@test "colour is color" {
    mapnew 1x1 | mapattr set --tile floor colour=#ff0000 | mapattr -s <(printf 'get --tile floor %s\n' color colour) | is '#ff0000' '#ff0000'
}

@test "among many properties, each is found after others are unset and set again" {
    { seq 40 | sed 's/.*/set p&=&/'; printf '%s\n' 'unset p2' 'unset p40' 'unset p7' 'set p7=again'
      printf 'get %s\n' p1 p2 p7 p39 p40; } > lines
    run -1 mapattr -s lines -o many.map < <(mapnew 1x1)
    [ "$output" = $'1\n\nagain\n39' ]
}

@test "a script finds a tile by the name that an earlier line gave it" {
    printf '%s\n' 'set --tile desert a=4' 'set --tile grass name=lawn' 'set --tile lawn a=2' \
        'set --tile swamp name=grass' 'set --tile grass a=3' > lines
    mapnew 1x1 | mapattr -s lines | mapattr get --tile 1-3 a | is 2 4 3
}

@test "Tiled's name for a field does not quietly become a property" {
    mapnew 2x2 | mappaint object add o 1,1 > a.map
    refuses 'type: *field "class"*type:string=npc' mapattr set --object o type=npc a.map
    refuses 'field "position"' mapattr set --object o x=3 a.map
    refuses 'field "background"' mapattr set backgroundcolor=#ff0000 a.map
    refuses 'field "offset"' mapattr set -l ground offsetx=3 a.map
    mapattr set --object o type:string=npc a.map | mapattr set --object o type=boss | mapattr get --object o type | is boss
}
