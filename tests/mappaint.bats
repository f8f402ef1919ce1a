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

@test "a name that two tilesets share is ambiguous" {
    printf 'tileset basic\ntileset mine\ntile wall\nlayer a\n' | native 1x1 > two.map
    refuses 'more than one tileset has a tile "wall"' mappaint set 0,0 wall two.map
    mappaint set 0,0 mine:wall two.map | mapconv -t csv | is 1025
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
