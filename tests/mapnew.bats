load common

@test "a new map is empty, with one layer called ground, on the built-in tileset" {
    mapnew 3x2 | is 'tilepipe 1' 'size 3x2' 'tileset basic' '' 'layer ground' '|   |' '|   |' end
}

@test "--fill fills only the lowest layer" {
    mapnew 2x1 --fill water --layers sea,boats > a.map
    mapconv -t csv -l sea a.map | is 6,6
    mapconv -t csv -l boats a.map | is 0,0
}

@test "the built-in tiles keep their numbers and attributes" {
    number=0
    for name in grass desert swamp forest mountain water road bridge floor wall door tree brick \
        sky stairs chest key hero; do
        number=$((number + 1))
        mapnew 1x1 --fill "$name" -t csv | is $number
    done
    ask() { mapnew 1x1 --fill "$1" | mapattr get --at 0,0 "$2"; }
    { ask grass cost; ask desert cost; ask floor cost; ask road cost; } | is 2 4 1 1
    { ask wall solid; ask water solid; ask door solid; } | is true true false
    { ask wall opaque; ask water opaque; } | is true false
}

@test "a sheet is cut into tiles of the map's size" {
    noise 40 16 1 > things.png
    mapnew 1x1 --tileset things.png --tile-size 8x8 --fill things:6 | maprender > tile.png
    pngtopam -alphapam things.png | pamcut 8 8 8 8 | pamtopng > expected.png
    same_picture tile.png expected.png 0
    refuses 'no tile with id 10*from 0 to 9' mapnew 1x1 --tileset things.png --tile-size 8x8 --fill things:10
    refuses 'is 40x16 pixels*tiles of 32x32' mapnew 1x1 --tileset things.png --tile-size 32x32
}

@test "a Tiled tileset stays a reference, and gives the tile size" {
    echo '<tileset name="Set" tilewidth="24" tileheight="12"/>' > set.tsx
    mapnew 1x1 --tileset set.tsx | sed -n 3,4p | is 'map tile-size=24x12' 'tileset source=set.tsx'
    refuses 'cannot open*gone.tsx' mapnew 1x1 --tileset gone.tsx
}

@test "each orientation gets a grid that suits it" {
    drawn() { mapnew 4x4 --fill grass --orientation "$@" | maprender > a.png && size_of a.png; }
    { drawn orthogonal; drawn isometric; drawn staggered; drawn hexagonal; } | is 64x64 128x64 144x40 72x52
    drawn hexagonal --stagger-axis x --tile-size 20x16 --hex-side 10 | is 65x72
}

@test "sizes are checked" {
    refuses 'expected a size such as 40x15' mapnew 0x5
    refuses 'limit of 32768' mapnew 40000x1
    refuses 'limit of 268435456 cells' mapnew 32768x32768
    refuses '"a" is named twice' mapnew 1x1 --layers a,a
}

@test "a sheet is cut with its margin and spacing" {
    noise 21 10 1 > sheet.png
    mapnew 1x1 --tileset sheet.png --tile-size 8x8 --margin 1 --spacing 3 --fill 2 | maprender > a.png
    same_picture a.png <(part sheet.png 12 1 8 8) 0
}
