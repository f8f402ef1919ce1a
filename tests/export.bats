# Compiling a level: c, raw, lua, godot and rects.
load common

# Text that would end a string or a comment in one language or another.
AWKWARD=$'"\\\n*/ ??/ ]] é\t1%s'
AWKWARD_QUOTED='"\"\\\n*/ ??/ ]] é\t1%s"'

strictly() {
    gcc -std=c99 -Wall -Wextra -pedantic -Werror "$@"
}

# runs HEADER...: compiles and runs standard input as the body of main.
runs() {
    { printf '#include "%s"\n' "$@"; printf '#include <stdio.h>\nint main(void) {\n%s\n}\n' "$(cat)"; } > game.c
    strictly game.c -o game && ./game
}

# raw CELLS OPTION...: the bytes of a grid, in hexadecimal.
raw() {
    printf '%b' "$1" | mapconv -f csv | mapconv -t raw "${@:2}" | od -An -v -tx1 | xargs
}

# sheet NAME FIRST WIDTH HEIGHT [CONTENTS]: a tileset of two rows of two tiles of that size.
sheet() {
    noise $(($3 * 2)) $(($4 * 2)) 1 > "$1.png"
    printf '<tileset firstgid="%s" name="%s" tilewidth="%s" tileheight="%s"><image source="%s.png"/>%s</tileset>\n' \
        "$2" "$1" "$3" "$4" "$1" "${5:-}"
}

lua_like_tiled() {
    mapconv "$1" -o ours.lua
    tiled --embed-tilesets --export-map lua "$1" tiled.lua
    lua5.4 "$TESTS/same_table.lua" ours.lua tiled.lua
}

godot_cells() {
    mapconv -t godot | lua5.4 "$TESTS/godot_cells.lua"
}

@test "a header has the cells, and the attributes by tile and by cell" {
    native 3x2 > a.map <<'END'
tile grass cost=2.5 pal=3
layer ground
1 10 6
1 10+h .
layer top
|  =|
|   |
data depth
-4 . 300
0 0 0
END
    mapconv --name cave a.map -o cave.h
    runs cave.h <<'END' | is '3 2 10 1 10' '2.5 3 1 wall' '1 0' '-4 1 300'
printf("%d %d %d %d %d\n", CAVE_WIDTH, CAVE_HEIGHT, (int)cave_layer_ground[0][1],
       (cave_layer_ground[1][1] & TILEPIPE_FLIP_H) != 0, (int)TILEPIPE_TILE(cave_layer_ground[1][1]));
printf("%g %d %d %s\n", cave_tile_cost[1], cave_tile_pal[1], cave_tile_solid[6], cave_tile_name[10]);
printf("%d %d\n", cave_cell_solid[0][1], cave_cell_solid[0][2]);
printf("%d %d %d\n", cave_layer_depth[0][0], cave_layer_depth[0][1] == TILEPIPE_NO_VALUE, cave_layer_depth[0][2]);
END
}

@test "a header has animation as frames, and as a table in which a still tile follows itself" {
    printf 'tileset t\ntile 0\ntile 1 frames=1,100;2,150;4,200\nlayer a\n2\n' | native 1x1 | mapconv -t c > map.h
    runs map.h <<'END' | is '0 1 3 5 4 2 ' '1 2: 2/100 3/150 5/200'
for (int i = 0; i < MAP_TILE_COUNT; i++) printf("%d ", map_next_tile[i]);
printf("\n%d %d:", MAP_ANIMATION_COUNT, (int)map_animations[0].tile);
for (unsigned i = 0; i < map_animations[0].frame_count; i++)
    printf(" %d/%d", (int)map_frames[i].tile, (int)map_frames[i].milliseconds);
puts("");
END
}

@test "a header has the objects and the events" {
    native 4x4 <<'END' | mapconv -t c > map.h
object start at=1,2 lives=3
object other class=event
event plea at=2,1,2,3 on=enter when="not asked" do="say 'Hi'" once=true
END
    runs map.h <<'END' | is '2 start 1,2 16 lives 3' "1 plea 2,1,2,3 enter|not asked|say 'Hi'|1"
const struct tilepipe_object *o = map_objects;
const struct tilepipe_property *p = &map_properties[o->first_property];
const struct tilepipe_event *e = map_events;
printf("%d %s %d,%d %g %s %g\n", MAP_OBJECT_COUNT, o->name, o->cell_x, o->cell_y, o->x, p->name, p->number);
printf("%d %s %d,%d,%d,%d %s|%s|%s|%d\n", MAP_EVENT_COUNT, e->name, e->x, e->y, e->width, e->height,
       e->on, e->when, e->actions, e->once);
END
}

@test "a header compiles alone, twice, beside another, and with nothing in it" {
    echo 'tileset none' | native 1x1 | mapconv -t c --name 1-1 > bare.h
    mapnew 2x2 -t c --name int > full.h
    strictly -c -x c bare.h -o bare.o
    runs bare.h full.h bare.h <<< 'printf("%d\n", MAP_1_1_OBJECT_COUNT + (INT_WIDTH < 0));' | is 0
}

@test "names and text stay inert in C, however long or alike" {
    native 1x1 <<END | mapconv -t c > map.h
tile grass "a b"=1 a-b=2 huge:float=1e25
layer "a b"
1
layer A-B
2
layer $AWKWARD_QUOTED
layer while
object $AWKWARD_QUOTED long=$(printf 'é%.0s' {1..3000})
END
    runs map.h <<'END' | cmp - <(printf '%s 1 2 1 2 1e+25 6000' "$AWKWARD")
int length = 0;
while (map_properties[0].text[length]) length++;
printf("%s %d %d %d %d %g %d", map_objects[0].name, map_layer_a_b[0][0], map_layer_a_b_2[0][0],
       map_tile_a_b[1], map_tile_a_b_2[1], map_tile_huge[1], length);
END
}

@test "raw cells are bytes, numbered as Tiled counts unless told otherwise" {
    raw '0,1\n2,255\n' | is '00 01 02 ff'
    raw '0,1,2\n' --base 128 --empty 7 | is '07 80 81'
    raw '258,1\n' --cell id:16 | is '02 01 01 00'
    raw '258,1\n' --cell id:12 --byte-order big | is '01 02 00 01'
    raw '536870913\n' --cell d:1,id:31 | is '03 00 00 00'
}

@test "the presets are the consoles' map entries" {
    printf 'tile water pal=5 priority=true\nlayer a\n1 6+h 6+v\n' | native 3x1 > a.map
    mapconv -t raw --preset gba a.map | od -An -tx2 --endian little | xargs | is '0000 5405 5805'
    mapconv -t raw --preset snes a.map | od -An -tx2 --endian little | xargs | is '0000 7405 b405'
    raw '1,256\n' --preset gb | is '00 ff'
}

@test "a data layer fills the field of its name, or is written by itself" {
    printf 'tile grass pal=1\nlayer a\n1 1\ndata pal\n. 9\n' | native 2x1 > a.map
    mapconv -t raw --cell id:4,pal:4 a.map | od -An -tx1 | xargs | is '11 91'
    mapconv -t raw -l pal a.map | od -An -tx1 | xargs | is '00 09'
}

@test "raw cells come by columns, or in blocks that are filled out" {
    raw '1,2,3\n4,5,6\n' --order columns | is '01 04 02 05 03 06'
    raw '1,2,3\n4,5,6\n7,8,9\n' --blocks 2x2 | is '01 02 04 05 03 00 06 00 07 08 00 00 09 00 00 00'
}

@test "257 tiles as 8-bit cells, or a flip with no bit, is an error that names the cell" {
    refuses 'cell 256,0: id is 256*8 bits' mapconv -t raw --preset gb < <(seq -s, 257)
    refuses 'cell 1,1: the tile is flipped (+d)' mapconv -t raw --preset gba <<< $'1,1\n1,536870913'
    refuses '--cell: found "id"' mapconv -t raw --cell id <<< 1,1
    refuses 'limit of 32 bits' mapconv -t raw --cell id:30,pal:3 <<< 1,1
}

@test "the Lua table is the one that Tiled exports" {
    mkdir sub
    (cd sub && sheet far 1 16 16 | sed 's/firstgid="1"//' > far.tsx)
    echo '{"type":"template", "tileset":{"firstgid":7,"source":"far.tsx"}, "object":{"name":"chest",
        "gid":9, "width":16, "height":16, "visible":true, "rotation":0, "properties":[
        {"name":"gold","type":"int","value":5}, {"name":"sound","type":"file","value":"a.ogg"}]}}' > sub/chest.tj
    tmx 2 2 'orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis="x"
        staggerindex="even" nextobjectid="9" backgroundcolor="#80102030"' > a.tmx <<END
<properties><property name="boss" type="object" value="2"/><property name="dark" type="bool" value="true"/></properties>
$(sheet near 1 16 16 '<tile id="1" type="lava"><animation><frame tileid="2" duration="90"/></animation>
  <objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup></tile>')
<tileset firstgid="100" source="sub/far.tsx"/>
<group name="g" opacity="0.5" offsetx="3">$(csv_layer a 2 2 1,0,101,2147483750 'tintcolor="#ff0000"')</group>
<imagelayer name="sky"><image source="near.png" trans="ff00ff"/></imagelayer>
<objectgroup name="things">
<object id="1" template="sub/chest.tj" x="1.5" y="2"><properties><property name="gold" type="int" value="6"/></properties></object>
<object id="2" x="0" y="0"><polygon points="0,0 4,0 2,3.5"/></object>
<object id="3" x="0" y="0" width="9" height="9"><text bold="1" halign="right" color="#00ff00">Hi</text></object>
<object id="4" gid="2" x="0" y="0"/>
</objectgroup>
END
    lua_like_tiled a.tmx
}

@test "an infinite map is in chunks in Lua" {
    { sheet s 1 16 16
        echo '<layer name="a" width="2" height="2"><data encoding="csv">
            <chunk x="-17" y="3" width="2" height="1">1,2</chunk></data></layer>'; } |
        tmx 2 2 'orientation="orthogonal" tilewidth="16" tileheight="16" infinite="1"' > a.tmx
    lua_like_tiled a.tmx
}

@test "in Lua the built-in tileset has a sheet, and the next tileset's numbers follow on" {
    noise 16 16 1 > s.png
    printf 'tileset basic\ntileset s tile-size=16x16 image=s.png\nlayer a\n10 1025\n' | native 2x1 | mapconv -o a.lua
    lua5.4 -e 'local map = dofile "a.lua"; local basic, data = map.tilesets[1], map.layers[1].data
        assert(io.open(basic.image) and data[1] == 10)
        assert(data[2] == basic.imagewidth // 16 * (basic.imageheight // 16) + 1)'
}

@test "names and text stay inert in Lua" {
    echo "layer $AWKWARD_QUOTED end=1 $AWKWARD_QUOTED={a=[x $AWKWARD_QUOTED]}" | native 1x1 | mapconv -o a.lua
    lua5.4 -e 'local layer = loadfile("a.lua", "t", {})().layers[1]
        io.write(layer.properties[layer.name].a[2], layer.properties["end"])' | cmp - <(printf '%s1' "$AWKWARD")
}

@test "a Godot scene has each cell's image, place and flips" {
    { sheet a 1 16 16; sheet b 5 16 16; csv_layer g 3 2 1,0,2147483650,1073741827,536870916,8; } | tmx 3 2 |
        godot_cells | is '0,0 0,0 a.png 0:0+' '2,0 32,0 a.png 1:0+h' '0,1 0,16 a.png 0:1+v' \
        '1,1 16,16 a.png 1:1+d' '2,1 32,16 b.png 1:1+'
}

@test "in Godot a tall tile stands in its cell's corner, turned or not" {
    { sheet a 1 16 32; csv_layer g 2 1 1,536870913 'offsetx="5"'; } | tmx 2 1 |
        godot_cells | is '0,0 5,-16 a.png 0:0+' '1,0 21,0 a.png 0:0+d'
}

@test "Godot puts the cells of each kind of grid where Tiled does" {
    corners() {
        { sheet a 1 32 16; csv_layer g 2 2 1,1,1,1; } | tmx 2 2 "tilewidth='32' tileheight='16' $1" |
            godot_cells | cut -d ' ' -f2 | xargs
    }
    corners 'orientation="isometric"' | is '16,0 32,8 0,8 16,16'
    corners 'orientation="staggered"' | is '0,0 32,0 16,8 48,8'
    corners 'orientation="staggered" staggeraxis="x" staggerindex="even"' | is '0,8 16,0 0,24 16,16'
    corners 'orientation="hexagonal" hexsidelength="8" staggerindex="even"' | is '16,0 48,0 0,12 32,12'
    corners 'orientation="hexagonal" hexsidelength="10" staggeraxis="x"' | is '0,0 21,8 0,16 21,24'
    corners 'orientation="hexagonal" hexsidelength="16"' | is '0,0 32,0 16,16 48,16'
}

@test "a Godot scene finds its images from its own folder, and its names are inert" {
    mkdir scenes
    noise 16 16 1 > s.png
    printf 'tileset basic\ntileset s tile-size=16x16 image=s.png\nlayer a/b\n1 1025\nlayer a.b\nlayer %s\n' \
        "$AWKWARD_QUOTED" | native 2x1 | mapconv -o scenes/a.tscn
    lua5.4 "$TESTS/godot_cells.lua" < scenes/a.tscn | cut -d ' ' -f3 | (cd scenes && xargs pngcheck)
    grep TileMapLayer scenes/a.tscn | cut -d '"' -f2 | is a_b a_b_2 '___*_ ??_ ]] é_1_s'
}

@test "what Godot cannot show is refused" {
    refuses 'oblique' mapconv -t godot < <(mapnew 1x1 --orientation oblique)
    refuses 'cell 0,0: Godot cannot turn' mapconv -t godot < <(mapnew 1x1 --orientation hexagonal --fill wall+r)
    refuses 'cell 40000,0: Godot' mapconv -t godot < <(printf 'map infinite=true\nlayer a area=40000,0,1,1\n1\n' | native 1x1)
    refuses 'cell 0,0: tile t:0 has no picture' mapconv -t godot < <(printf 'tileset t\ntile x\nlayer a\n1\n' | native 1x1)
}

@test "a room's walls are four rectangles, and an open field has none" {
    printf '####\n#..#\n#..#\n####\n' | mapconv -f ascii -t rects | jq length | is 4
    mapnew 2x2 -t rects | is '[]'
}

@test "rectangles cover each solid cell once, and no other" {
    for seed in 1 2 3; do
        awk -v seed=$seed 'BEGIN { srand(seed); for (i = 1; i <= 600; i++)
            printf "%s%s", rand() < 0.3 * seed ? "#" : ".", i % 30 ? "" : "\n" }' > art.txt
        diff <(awk -F '' '{ for (x = 1; x <= NF; x++) if ($x == "#") print x - 1, NR - 1 }' art.txt | sort) \
            <(mapconv -f ascii -t rects art.txt |
                jq -r '.[] | "\(range(.x; .x + .width)) \(range(.y; .y + .height))"' | sort)
    done
}

@test "a raw field that looks mistyped is refused, and one that nothing sets is 0" {
    mapnew 1x1 --fill wall > a.map
    refuses 'attribute "soild"*did you mean "solid"' mapconv -t raw --cell id:7,soild:1 a.map
    refuses 'the field "id", not "tile"' mapconv -t raw --cell tile:8 a.map
    mapconv -t raw --cell spare:7,solid:1 a.map | od -An -tu1 | xargs | is 128
}
