load common

@test "rect paints the rectangle and nothing around it" {
    mapnew 4x3 | mappaint rect 1,1,2,1 7 | mapconv --to csv | is 0,0,0,0 0,7,7,0 0,0,0,0
}

@test "a rectangle clips at the edges, and one wholly outside is an error" {
    mapnew 3x2 | mappaint rect -1,1,3,9 7 | mapconv -t csv | is 0,0,0 7,7,0
    refuses '3,0,2,2 is outside the map*from 0,0 to 2,1' mappaint rect 3,0,2,2 7 < <(mapnew 3x2)
    refuses '0,-1 is outside the map' mappaint set 0,-1 7 < <(mapnew 3x2)
    refuses 'a width and a height of 1 or more' mappaint rect 0,0,0,1 7 < <(mapnew 3x2)
}

@test "a tile is a name, a number, or an id in a tileset, with any flips" {
    printf 'set %s\n' '0,0 wall' '1,0 10' '2,0 basic:9' '3,0 basic:wall+h' '4,0 0' > paint
    mapnew 5x1 --fill grass | mappaint -s paint | mapconv -t csv | is 10,10,10,2147483658,0
}

@test "a name that two tilesets share is ambiguous, but the built-in one gives way" {
    printf 'tileset basic\ntileset mine\ntile wall\nlayer a\n' | native 1x1 > two.map
    mappaint set 0,0 wall two.map | mapconv -t csv | is 1025
    mappaint set 0,0 basic:wall two.map | mapconv -t csv | is 10
    printf 'tileset mine\ntile wall\ntileset yours\ntile wall\nlayer a\n' | native 1x1 > two.map
    refuses 'more than one tileset has a tile "wall"' mappaint set 0,0 wall two.map
}

@test "a position may be an object's name" {
    printf 'layer a\nobject door at=2,0\n' | native 3x1 | mappaint set door 7 | mapconv -t csv | is 0,0,7
    refuses 'found "1;1", expected a position' mappaint set '1;1' 7 < <(mapnew 2x2)
}

@test "an unknown layer writes no map and lists the layers that exist" {
    refuses 'no layer named "roof"*hint: *ground' mappaint --layer roof rect 0,0,1,1 7 < <(mapnew 4x3)
}

@test "layers that share a name are told apart by group or by id" {
    printf 'group a\nlayer x id=1\nendgroup\ngroup b\nlayer x id=2\nendgroup\n' | native 1x1 > twins.map
    refuses "more than one layer is named \"x\"*'#1' or '#2'" mappaint -l x set 0,0 7 twins.map
    mappaint -l b/x set 0,0 7 twins.map | mapconv -t csv -l '#2' | is 7
    refuses 'the group layer "a" is not one of the tile layers' mappaint -l a set 0,0 7 twins.map
}

@test "an infinite map grows to hold what is painted" {
    mapnew 1x1 --infinite --fill 5 | mappaint set -1,0 7 | mapconv -t csv > grown.csv
    wc -l < grown.csv | is 16
    head -n 1 grown.csv | cut -d, -f15-18 | is 0,7,5,0
    refuses 'limit of 32768 cells a side' mappaint set 99999,0 7 < <(mapnew 1x1 --infinite)
}

@test "csv needs a layer named when there are several" {
    refuses 'holds one layer*-l*"a" and "b"' mapconv -t csv < <(mapnew 1x1 --layers a,b)
}

# art ROW...: a map with these rows of glyphs.
art() {
    { printf 'tileset basic\nlayer ground\n'; printf '|%s|\n' "$@"; } | native "${#1}x$#"
}

rows() {
    grep '^|' | tr -d '|'
}

count() {
    rows | tr -cd "$1" | wc -c
}

@test "frame, fill and erase" {
    mapnew 5x4 | mappaint fill grass | mappaint frame 0,0,4,4 wall | mappaint erase 1,1,2,1 | rows |
        is '####.' '#  #.' '#..#.' '####.'
    mapnew 3x2 --fill grass | mappaint frame -1,-1,3,9 wall | rows | is .#. .#.
}

@test "a line has both ends, is the same from either, and may keep to sides" {
    mapnew 7x3 --fill grass > a.map
    mappaint line 0,0 6,2 wall a.map | rows | is '##.....' '..###..' '.....##'
    cmp <(mappaint line 0,0 5,2 wall a.map) <(mappaint line 5,2 0,0 wall a.map)
    mapnew 7x3 --fill wall | mappaint line 0,0 6,2 floor --walkable > b.map
    count _ < b.map | is 9
    mapcost path 0,0 6,2 b.map | wc -l | is 9
    mappaint line -90000,1 90000,1 wall a.map | rows | is ....... '#######' .......
}

@test "an ellipse holds the cells whose centres are in it" {
    mapnew 7x5 --fill grass | mappaint ellipse 0,0,7,5 wall | rows |
        is .#####. '#######' '#######' '#######' .#####.
    mapnew 7x5 --fill grass | mappaint ellipse 0,0,7,5 wall --outline | rows |
        is .#####. '#.....#' '#.....#' '#.....#' .#####.
}

@test "a polygon is filled up to its edge" {
    mapnew 5x5 --fill grass | mappaint polygon 0,0 4,0 0,4 wall | rows | is '#####' '####.' '###..' '##...' '#....'
    mapnew 5x5 --fill grass | mappaint polygon '0,0;4,0;0,4' wall --outline | rows |
        is '#####' '#..#.' '#.#..' '##...' '#....'
    refuses 'outside the map' mappaint polygon 9,9 12,9 9,12 wall < <(mapnew 5x5)
}

@test "flood stops at other tiles and does not slip through corners, but follows a map that wraps" {
    art ..#. .#.. '#...' | mappaint flood 0,0 water | rows | is '~~#.' '~#..' '#...'
    art .#. .#. | mapattr set wrap=x | mappaint flood 0,0 water | rows | is '~#~' '~#~'
    art .. .. | mappaint flood 0,0 'grass,water' | count '.~' | is 4
}

@test "replace keeps flips, and remap changes tiles all at once" {
    mapnew 3x1 --fill 1 | mappaint set 1,0 1+h | mappaint set 2,0 2 > a.map
    mappaint replace 1 5 a.map | mapconv -t csv | is 5,2147483653,2
    mappaint replace 1+h 5 a.map | mapconv -t csv | is 1,5,2
    printf 'grass,desert\ndesert,grass\n' > swap.csv
    mappaint remap swap.csv a.map | mapconv -t csv | is 2,2147483650,1
    printf '\xef\xbb\xbfNew;Old\r\n2;1\r\n1;2\r\n\r\n' > saved.csv
    mappaint remap saved.csv a.map | mapconv -t csv | is 2,2147483650,1
    refuses '*:2: an earlier row changes grass' mappaint remap <(printf 'grass,2\ngrass,3\n') a.map
}

@test "a brush's variants come by their weights, and an edit elsewhere does not reshuffle them" {
    mapnew 100x100 | mappaint fill 'grass*8,wall,water' > a.map
    # The standard deviation is 30.
    walls=$(count '#' < a.map)
    ((walls > 880 && walls < 1120))
    cmp <(mappaint crop 20,30,9,9 a.map) \
        <(mapnew 50x50 | mappaint rect 20,30,9,9 'grass*8,wall,water' | mappaint crop 20,30,9,9)
    run -1 cmp a.map <(mapnew 100x100 | mappaint fill 'grass*8,wall,water' --seed 1)
    refuses 'weight' mappaint fill 'grass*-1' a.map
}

@test "scatter paints exactly so many cells, so far apart" {
    mapnew 20x20 --fill grass > a.map
    mappaint scatter tree --count 37 a.map | count T | is 37
    mappaint scatter tree --count 9 --spacing 4 a.map | rows |
        awk '{ for (x = 1; x <= 20; x++) if (substr($0, x, 1) == "T") { xs[++n] = x; ys[n] = NR } }
            END { for (i in xs) for (j in xs) near += (xs[i] - xs[j]) ^ 2 < 16 && (ys[i] - ys[j]) ^ 2 < 16; print n, near }' |
        is '9 9'
    refuses '400' mappaint scatter tree --count 401 a.map
}

@test "ascii paints glyphs, and spaces leave cells alone" {
    mapnew 4x2 --fill grass > a.map
    mappaint ascii 1,0 '# #|~' a.map | rows | is '.#.#' '.~..'
    printf 'x x\r\nx\r\n' > art.txt
    mappaint ascii 2,0 art.txt --legend x=wall --opaque a.map | rows | is '..# ' '..# '
    refuses 'art.txt:1:1*"x"' mappaint ascii 0,0 art.txt a.map
}

@test "--where tests tiles, attributes, nearness and places" {
    art '~....' '.....' '....#' > a.map
    paints() { mappaint fill road --where "$1" a.map | rows | paste -sd ' '; }
    paints 'grass and near water' | is '~-... --... ....#'
    paints 'near wall within 2 and not solid' | is '~.--- ..--- ..--#'
    paints 'opaque or in 1,0,2,1' | is '~--.. ..... ....-'
    paints 'cost = 2 and not (in 0,0,5,2 or near wall)' | is '~.... ..... ---.#'
    paints 'ground = water' | is '-.... ..... ....#'
    refuses '--where*"gras"*grass' mappaint fill road --where 'near gras' a.map
}

@test "--where hides treasure far from the start" {
    mapnew 30x1 --fill grass | mappaint object add start 0,0 | mapcost field start --mark d |
        mappaint scatter chest --count 9 --where 'd > 40' | mapconv -t ascii -l ground | is '.....................$$$$$$$$$'
}

prefab() {
    native 3x2 <<'END'
tileset basic
layer ground
|#+#|
|_ _|
layer roof
|B  |
|   |
object bed at=0,1
event trap at=2,1 do="warp 0,1; tile 1,0 wall"
END
}

@test "stamp brings all of a prefab's layers, objects and events" {
    prefab > hut.map
    mapnew 6x4 --fill grass | mappaint stamp hut.map 2,1 > a.map
    mapconv -t ascii -l ground a.map | is ...... ..#+#. .._._. ......
    mapconv -t csv -l roof a.map | sed -n 2p | is 0,0,13,0,0,0
    printf 'get --object %s\n' 'bed at' 'trap at' 'trap do' | mapattr -s - a.map | is 2,2 4,2 'warp 2,2; tile 3,1 wall'
}

@test "a prefab may be mirrored and turned" {
    prefab > hut.map
    mapnew 3x3 --fill grass | mappaint stamp hut.map 1,0 --rotate 90 --upright > a.map
    mapconv -t ascii -l ground a.map | is '._#' '..+' '._#'
    printf 'get --object %s\n' 'bed at' 'trap at' 'trap do' | mapattr -s - a.map | is 1,0 1,2 'warp 1,0; tile 2,1 wall'
    mapnew 3x2 | mappaint stamp hut.map 0,0 --flip h | mapconv -t csv -l roof | is 0,0,2147483661 0,0,0
}

@test "a stamped prefab looks as it did, whatever tilesets the map has" {
    mkdir parts
    noise 32 32 1 > parts/one.png
    noise 48 16 2 > two.png
    mapnew 2x2 --tileset parts/one.png | mappaint fill 1,2,3,4+h -o parts/prefab.tmx
    mapnew 2x2 --tileset two.png --fill 3 | mappaint stamp parts/prefab.tmx 0,0 | mappaint stamp parts/prefab.tmx 0,0 > a.map
    grep -c ^tileset a.map | is 2
    maprender a.map > a.png
    same_picture a.png <(maprender parts/prefab.tmx) 0
}

@test "copy and move take objects and data along, and may overlap their source" {
    art '#~..' | mappaint object add a 1,0 | mapattr set --at 0,0 depth=3 > a.map
    mappaint move 0,0,2,1 1,0 a.map > moved.map
    mapconv -t ascii -l ground moved.map | is ' #~.'
    printf 'get %s\n' '--object a at' '--at 1,0 depth' | mapattr -s - moved.map | is 2,0 3
    run -1 mapattr get --at 0,0 depth moved.map
    mappaint copy 0,0,2,1 2,0 a.map > copied.map
    mapconv -t ascii -l ground copied.map | is '#~#~'
    grep -o 'at=.*' copied.map | is at=1,0 at=3,0
}

@test "crop, resize, shift and join keep things on their cells" {
    prefab > a.map
    after() { mappaint "$@" a.map > b.map && mapconv -t ascii -l ground b.map && mapattr get --object trap 'do' b.map; }
    after resize 5x2 --anchor e --fill water | is '~~#+#' '~~_ _' 'warp 2,1; tile 3,0 wall'
    after shift 1,1 --wrap | is '__ ' '##+' 'warp 1,0; tile 2,1 wall'
    after flip v --upright | is '_ _' '#+#' 'warp 0,0; tile 1,1 wall'
    mappaint crop 0,1,2,1 a.map | grep -E '^(size|object |event)' | is 'size 2x1' 'object bed at=0,0'
    mappaint join a.map --side above a.map | mapconv -t ascii -l ground | is '#+#' '_ _' '#+#' '_ _'
    refuses '--where does not apply' mappaint flip h --where wall a.map
}

@test "a mirrored or turned map renders as the mirrored or turned picture" {
    noise 64 16 3 > set.png
    mapnew 5x3 --tileset set.png | mappaint fill 1,2+h,3+dv,4+d > a.map
    for change in 'flip h:-lr' 'flip v:-tb' 'rotate 90:-cw' 'rotate 180:-r180' 'rotate 270:-ccw'; do
        # shellcheck disable=SC2086  # a verb and its argument
        mappaint ${change%:*} a.map | maprender > ours.png
        maprender a.map | pngtopam | pamflip "${change#*:}" | pamtopng > expected.png
        same_picture ours.png expected.png 0
    done
}

@test "four quarter turns or two flips change nothing, and a flood reaches what a walk does" {
    paint_properties 400
}

@test "layers are added, moved, renamed, merged, hidden and removed" {
    names() { grep -E '^ *(layer|data|objects|image|group|endgroup)\b' | awk '{ print $1 ($2 ? ":" $2 : "") }' | xargs; }
    noise 8 8 1 > sky.png
    printf 'layer %s\n' 'add g --kind group' 'add top --place in:g' 'add d --kind data --place bottom' \
        'add sky --image sky.png --place below:ground' 'add things --kind object' > script
    art .. | mappaint -s script > a.map
    names < a.map | is 'data:d image:sky layer:ground group:g layer:top endgroup objects:things'
    mappaint layer move g bottom a.map | mappaint layer remove sky | mappaint layer rename d e | names |
        is 'group:g layer:top endgroup data:e layer:ground objects:things'
    mappaint set 1,0 wall -l top a.map | mappaint layer merge top ground | mapconv -t ascii -l ground | is .#
    mappaint layer hide g a.map | mapattr get -l g visible | is false
    refuses 'already a layer named "ground"' mappaint layer add ground a.map
    refuses 'itself' mappaint layer move g in:g a.map
    refuses 'not one of the data layers' mappaint layer merge d ground a.map
}

@test "events follow a layer that is renamed" {
    mapnew 1x1 --layers a,b | mapevent add e --at 0,0 --do 'tile 0,0 wall b' | mappaint layer rename b c |
        mapattr get --object e 'do' | is 'tile 0,0 wall c'
}

@test "objects of each shape are put on their cells" {
    printf 'object add %s\n' 'a 1,2 --class npc' 'b 1,1,2,3 --shape ellipse' 'c 0,0 --shape point' \
        'd 0,0 --shape polyline --points 2,0;2,1' 'e 3,3 --tile chest' 'f 0,0,4,1 --text Hello' > script
    mapnew 4x4 | mappaint -s script | mappaint object move b 2,0 | mappaint object remove f | mapconv -o a.tmj
    jq -c '.layers[1].objects[] | [.name, .x, .y, .width, .height, .polyline[2]?.y // .gid // .ellipse // .point // .type]' a.tmj |
        is '["a",16,32,16,16,"npc"]' '["b",32,0,32,48,true]' '["c",8,8,0,0,true]' '["d",8,8,0,0,16]' '["e",48,64,16,16,16]'
}

@test "a tileset in use is removed only by force, and one is replaced by names" {
    noise 32 16 1 > mine.png
    art '#.' | mappaint tileset add mine.png | mappaint set 1,0 mine:1 > a.map
    refuses 'uses*--force' mappaint tileset remove mine a.map
    mappaint tileset remove mine --force a.map | mapconv -t csv | is 10,0
    mapnew 1x1 --tileset mine.png | mapattr set --tile mine:1 name=wall | mapconv -o mine.tsx
    art '##' | mappaint tileset replace basic mine.tsx | maprender > a.png
    same_picture a.png <(mapnew 2x1 --tileset mine.png --fill 2 | maprender) 0
    refuses 'cell 2,0*the new tileset has none' mappaint tileset replace basic mine.tsx < <(art '#:%')
}

@test "the sample town is what its script makes, and every door can be reached" {
    cp -r "$ROOT/samples/town" .
    town/make.sh
    diff town/town.map "$ROOT/samples/town/town.map"
    same_picture town/town.png "$ROOT/samples/town/town.png" 0
    mapcost field start --mark d town/town.map | mappaint fill key -l things --where 'door and d >= 0' |
        mapconv -t ascii -l things | tr -cd k | wc -c | is 7
}

@test "a second scatter does not land on the first" {
    mapnew 40x40 --fill grass | mappaint scatter chest --count 3 | mappaint scatter key --count 3 | count k$ | is 6
}

@test "remap finds edged forms" {
    mapnew 4x3 --fill grass | mappaint terrain water rect 1,1,2,1 | mappaint remap <(echo water,swamp) | rows | is .... .%%. ....
}

@test "a prefab's tiles keep their attributes, and so do the map's" {
    mapnew 1x1 --fill floor | mapattr set --tile floor solid=true > trap.map
    mapnew 3x1 --fill floor | mappaint stamp trap.map 0,0 | mappaint stamp trap.map 1,0 | mappaint set 2,0 floor > a.map
    printf 'get --at %s solid\n' 0,0 1,0 2,0 | mapattr -s - a.map | is true true false
    grep -c ^tileset a.map | is 2
}

@test "events stay true when what they name is copied, cut off, renamed, replaced or removed" {
    noise 64 64 1 > set.png
    mapnew 6x2 --fill floor --layers a,b | mappaint object add pad 1,1 | mapevent add go --at 5,0 --do 'warp pad; tile 2,0 door b' |
        mapevent add intro --on start --do 'add gold 1' > a.map
    becomes() { "${@:2}" a.map | mapattr get --object go 'do' | is "$1"; }
    becomes 'warp 1,1; tile 2,0 door b' mappaint copy 0,0,2,2 3,0
    becomes 'warp 1,1; tile 2,0 door b' mappaint object remove pad
    becomes 'warp -1,1; tile 0,0 door b' mappaint crop 2,0,4,2
    becomes 'warp mat; tile 2,0 door b' mapattr set --object pad name=mat
    becomes 'warp pad; tile 2,0 gate b' mapattr set --tile door name=gate
    becomes 'warp pad; tile 2,0 door c' mapattr set -l b name=c
    becomes 'warp pad; tile 2,0 set:10 b' mappaint tileset replace basic set.png
    mappaint copy 0,0,2,2 3,0 a.map | grep -c '^event intro' | is 1
}

@test "references to a removed object are cleared" {
    printf 'layer a\nobject lever at=0,0 id=1 opens:object=2\nobject gate at=0,0 id=2\n' | native 1x1 |
        mappaint object remove gate | mapattr get --object lever opens | is 0
}

@test "an isometric map's pictures stay upright, and an infinite map turns in place" {
    mapnew 2x1 --orientation isometric --fill 1 | mappaint set 0,0 2 | mappaint rotate 90 | mapconv -t csv | is 2 1
    mapnew 2x1 --infinite --fill 1 | mappaint set 0,0 2 | mappaint flip h --upright | mapconv -t csv | head -n 1 | cut -d, -f1-3 | is 1,2,0
}

@test "a script finds objects by their names as it adds, moves and removes them" {
    seq 0 29 | sed 's/.*/object add o& &,0/' > lines
    printf '%s\n' 'object move o20 20,1' 'object remove o3' 'object move o20 20,2' \
        'object add o3 3,3' 'object add last 0,3' 'object move o3 3,4' >> lines
    mapnew 30x5 | mappaint -s lines > many.map
    printf 'get --object %s at\n' o20 o3 o29 | mapattr -s - many.map | is 20,2 3,4 29,0
    printf '%s\n' 'set --object o5 a=1' 'set --object o6 name=o5' 'set --object o5 a=2' > lines
    run -2 mapattr -s lines many.map
    [[ $output == *'more than one object is named "o5"'* ]]
}

@test "a script that paints an infinite map outward gives what its lines give one by one" {
    printf '%s\n' 'set 20,0 wall' 'set 37,-3 door' 'rect -40,2,3,30 water' 'set 50,1 wall' 'set 66,1 road' \
        'flip h' 'line -70,0 -90,9 road' 'set -100,0 tree --where "near road within 11"' 'set 1,50 key' > lines
    mapnew 2x2 --infinite --fill grass | tee start.map > a.map
    while read -r line; do eval "mappaint -i $line a.map"; done < lines
    mappaint -s lines start.map | cmp - a.map
}
