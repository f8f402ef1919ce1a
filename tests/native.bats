# The native format, in both encodings.
load common

dunes() {
    cat << 'END'
tilepipe 1
size 12x5
tileset basic

# The dunes are slow going.
tile desert glyph=: cost=4
tile grass  glyph=.
tile wall   glyph=#

layer ground
|############|
|#....::::..#|
|#....::::..#|
|#..........#|
|############|

object start at=1,1
event plea at=3,3 when="not asked" do="say 'Save my father!'; set asked"
end
END
}

@test "a map typed by hand reads as it looks" {
    dunes | mapconv -t csv | sed -n 1,2p | is 10,10,10,10,10,10,10,10,10,10,10,10 10,1,1,1,1,2,2,2,2,1,1,10
    dunes | mapattr get --object plea 'do' | is "say 'Save my father!'; set asked"
    dunes | mapattr get --object plea class | is event
    dunes | mapattr get --object plea position | is 48,48
}

# These four files are format 1 as it was released. They never change, and every version reads them.
@test "maps that use every feature come back byte for byte, from text and from binary" {
    cp "$TESTS"/data/{everything,endless}.map{,b} .
    for name in everything endless; do
        mapconv $name.map | cmp - $name.map
        mapconv -t text $name.mapb | cmp - $name.map
        mapconv -t binary $name.map | mapconv -t text | cmp - $name.map
    done
}

@test "every truncation of those files is refused, and every changed byte of the binary ones" {
    native_properties "$TESTS"/data/{everything,endless}.map{,b}
}

@test "random maps survive both encodings, and damage to them is refused" {
    native_properties 300
}

@test "a comment stays with the statement after it, through tools and encodings" {
    dunes | mapconv -t binary | mappaint set 1,1 water | mapattr set --tile desert cost=5 |
        mapconv -t text | grep -A1 dunes | is '# The dunes are slow going.' 'tile desert glyph=: cost=5'
}

@test "comments after a statement or among rows are kept too" {
    printf 'layer a # about a\n|.| # first\n# between\n|.|\n' | native 1x2 | mapconv |
        grep -B3 '^layer' | is '# about a' '# first' '# between' 'layer a'
}

@test "changing one cell changes its row and at most one legend line" {
    mapnew 6x3 --fill grass | mappaint set 0,0 wall+h | mappaint set 1,0 wall+v > before.map
    mappaint set 0,0 tree+d before.map > after.map
    run -1 diff before.map after.map
    grep '^[<>]' <<< "$output" | is '< |ab....|' '> legend c tree+d' '> |cb....|'
}

@test "a tile whose glyph is taken is lent another" {
    mapnew 2x1 --fill grass | mappaint set 1,0 water | mapattr set --tile water glyph=. > taken.map
    grep -E '^(legend|\|)' taken.map | is 'legend a grass' '|a.|'
    mapconv -t csv taken.map | is 1,6
}

@test "a layer with more kinds of tile than glyphs is aligned numbers, which never narrow" {
    seq 0 119 | awk '{ print "set " $1 % 60 "," int($1 / 60), $1 }' > paint
    mapnew 60x2 | mappaint -s paint > many.map
    grep -c '^  \.   1   2 .*  59$' many.map | is 1
    mappaint rect 40,1,20,1 7 many.map | grep -c '^  \.   1   2 ' | is 1
    mapconv -t csv many.map | is "$(seq -s, 0 59)" "$(seq -s, 60 119)"
}

@test "rows of numbers need not be aligned" {
    printf 'layer a\n1 2+h\n  . \t 0\ndata d\n1 .\n-2 .5\n' | native 2x2 > loose.map
    mapconv -t csv loose.map | is 1,2147483650 0,0
    mapconv -t csv -l d loose.map | is 1, -2,0.5
}

@test "id counters are stored only when they are not the highest id plus one" {
    printf 'map next-layer-id=4 next-object-id=9\nobjects o id=3\nobject id=7\n' | native 1x1 |
        mapconv | grep '^map' | is 'map next-object-id=9'
}

@test "a file reads the same however an editor saved it" {
    dunes | mapconv > clean.map
    { printf '\xef\xbb\xbf'; dunes; } | mapconv | cmp - clean.map
    dunes | sed 's/$/\r/' | mapconv | cmp - clean.map
    dunes | tr '\n' '\r' | mapconv | cmp - clean.map
    dunes | sed 's/$/ \t/; s/^/  /' | mapconv | cmp - clean.map
    dunes | iconv -t UTF-16 | mapconv | cmp - clean.map
    dunes | head -c -1 | mapconv | cmp - clean.map
}

@test "a map without its end is refused, and so is one with more after it" {
    refuses ':18: the map stops before its "end" line' mapconv < <(dunes | sed '$d')
    refuses ':20: there is more after "end"' mapconv < <(dunes && dunes)
    refuses 'more after the end' mapconv -t text < <(mapnew 1x1 -t binary && mapnew 1x1 -t binary)
}

@test "mistakes are named with their line and column" {
    dunes | sed '12s/::::/:Z::/' > bad.map
    refuses 'bad.map:12:8: no tile has the glyph "Z"*hint: add the line "legend Z TILE"' mapconv bad.map
    dunes | sed '12s/::::/:::/' > bad.map
    refuses 'bad.map:12:13: row 1 of layer "ground" has 11 cells, but the layer is 12 wide' mapconv bad.map
    dunes | sed 12d > bad.map
    refuses 'bad.map:10: layer "ground" has 4 rows, but it is 5 high' mapconv bad.map
    dunes | sed 's/^layer ground/layer ground opacity=half/' > bad.map
    refuses 'bad.map:10:14: opacity: found "half", expected a number' mapconv bad.map
    dunes | sed 's/^layer/layr/' > bad.map
    refuses 'bad.map:10: there is no statement "layr"*did you mean "layer"' mapconv bad.map
    dunes | sed 's/^tile grass/tile gras/' > bad.map
    refuses 'bad.map:7: *no tile named "gras"*did you mean "grass"' mapconv bad.map
    dunes | sed 's/set asked"/set asked/' > bad.map
    refuses 'bad.map:18:39: this quote is never closed' mapconv bad.map
    dunes | sed 's/plea/pl\xe9a/' > bad.map
    refuses 'bad.map:18:9: the byte 0xe9 is not UTF-8' mapconv bad.map
}

@test "a later version of the format is refused by name" {
    refuses 'version 2 of the format' mapconv < <(dunes | sed '1s/1/2/')
}

@test "a map is passed on whole although its tileset is missing" {
    printf 'tileset source=gone.tsx\n\nlayer a\nlegend x 900\n|x|\n' | native 1x1 > lost.map
    mapconv lost.map | cmp - lost.map
    mappaint set 0,0 901 lost.map | mapconv -t csv | is 901
    refuses 'cannot open*gone.tsx' maprender lost.map
}

@test "binary cells are as narrow as the layer allows" {
    size() { mapnew 100x100 --fill "$1" -t binary | wc -c; }
    (($(size 255) / 10000 == 1 && $(size 256) / 10000 == 2 && $(size 4095+h) / 10000 == 2))
    (($(size 65536) / 10000 == 4 && $(size 4096+h) / 10000 == 4))
}

@test "a reader written from the manual finds the cells of a binary map, and can add a section" {
    mapnew 3x2 --layers low,high | mappaint set 1,0 300 | mappaint -l high set 2,1 wall+v |
        mapattr set --at 0,1 depth=-200 | mapconv -o small.mapb
    read_mapb small.mapb extended.mapb | is 'size 3x2' 'low 0 300 0 0 0 0' \
        'high 0 0 0 0 0 1073741834' 'depth . . . -200 . .'
    run -1 cmp -s extended.mapb small.mapb
    mapconv extended.mapb | cmp - small.mapb
}

@test "sizes past the limits are refused by name" {
    refuses 'limit of 32768 cells a side' mapconv < <(native 32769x1 <<< '')
    refuses 'limit of 268435456 cells a layer' mapconv < <(native 32768x8193 <<< '')
    refuses 'limit of 4096 layers' mapconv < <(yes objects | head -n 4097 | native 1x1)
    refuses 'limit of 64 deep' mapconv < <(yes group | head -n 66 | native 1x1)
    refuses 'limit of 64 deep' mapconv < <(printf 'map a=%s' "$(printf '[%.0s' {1..70})" | native 1x1)
    refuses 'limit of 1073741824 cells' mapconv < <(yes layer | head -n 5 | native 16384x16384)
}

@test "rows typed without their bars are not taken for comments" {
    refuses ':4: this line is a comment*between bars' mapconv < <(printf 'layer a\n###\n#.#\n###\n' | native 3x3)
    refuses 'between bars' mapconv < <(printf 'layer a\n...\n' | native 3x1)
}

@test "at= and a size in pixels do not silently override each other" {
    refuses 'size: this cannot go with at=' mapconv < <(echo 'object a size=32x32 at=1,1' | native 3x3)
}

@test "a data layer's integers are exact to 32 bits" {
    printf 'data d\n2147483647 -2147483647 16777217\n' | native 3x1 | mapconv -t binary | mapconv -t csv -l d |
        is 2147483647,-2147483647,16777217
}
