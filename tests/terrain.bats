load common

wang() {
    python3 "$TESTS/wang.py" "$@"
}

as_json() {
    mapconv --embed --encoding csv -t tmj
}

# strokes SEED TERRAIN...: a script that paints with them at random, on 20x20 cells.
strokes() {
    awk -v seed="$1" -v names="${*:2}" -f "$TESTS/random.awk" -f /dev/stdin <<'END'
function cell() { return below(20) "," below(20) }
BEGIN {
    count = split(names, terrains, " ")
    for (i = 0; i < 60; i++) {
        kind = below(4)
        shape = kind == 0 ? "set " cell() : kind == 1 ? "line " cell() " " cell() : \
            (kind == 2 ? "rect " : "ellipse ") cell() "," 1 + below(7) "," 1 + below(7)
        print "terrain", terrains[1 + below(count)], shape, "--edges", below(2) ? "inside" : "outside"
    }
}
END
}

@test "painted terrain has no mismatched edge, in corner, edge and mixed sets" {
    for kind in 'corner 3' 'edge 3' 'mixed 2'; do
        # shellcheck disable=SC2086  # a type and a count
        wang set $kind > set.tsj
        for seed in 1 2 3; do
            mapnew 20x20 --tileset set.tsj --fill 1 | mappaint -s <(strokes $seed a b b) | as_json | wang seams | is 1482
        done
    done
}

@test "nor in a real set, which lacks most pairs of terrains" {
    needs_shared corpus
    for seed in 1 2 3 4 5 6; do
        mapnew 20x20 --tileset "$SHARED/corpus/tiled-examples/desert.tsx" --fill 30 |
            mappaint -s <(strokes $seed Desert Brick Cobblestone Dirt) | as_json | wang seams | is 1482
    done
}

@test "a painted cell is all of its terrain, and the change is drawn around it" {
    wang set corner 2 > set.tsj
    mapnew 5x3 --tileset set.tsj --fill 1 | mappaint terrain b set 1,1 | as_json > a.tmj
    for x in 0 1 2 3; do wang at $x 1 < a.tmj; done | is 02020101 02020202 01010202 01010101
    wang at 2 2 < a.tmj | is 01010102
}

@test "a line of an edge terrain is a road" {
    wang set edge 2 > set.tsj
    mapnew 4x3 --tileset set.tsj --fill 1 | mappaint terrain b line 0,1 2,1 2,2 | as_json > a.tmj
    for cell in '1 1' '2 1' '1 0'; do
        # shellcheck disable=SC2086  # two numbers
        wang at $cell < a.tmj
    done | is 10201020 10102020 10101010
}

@test "an unknown terrain gets the nearest names" {
    wang set edge 2 > set.tsj
    refuses '"c"*"a"' mappaint terrain c set 0,0 < <(mapnew 1x1 --tileset set.tsj)
}

@test "autotile dresses plain tiles with a terrain set" {
    wang set corner 2 > set.tsj
    mapnew 20x20 --tileset set.tsj | mappaint fill '1*3,16' | mappaint autotile 1=a 16=b | as_json | wang seams | is 1482
}

@test "autotile picks from runs of 16 and 47 by a cell's like neighbours" {
    noise 128 128 1 > sheet.png
    mapnew 4x4 --tileset sheet.png | mappaint rect 1,1,2,2 64 > a.map
    # East and south are 2 + 4, south and west 4 + 8, north and east 1 + 2, north and west 1 + 8.
    mappaint autotile 64=16@1 a.map | mapconv -t csv | is 0,0,0,0 0,7,13,0 0,4,10,0 0,0,0,0
    mapnew 5x5 --tileset sheet.png | mappaint rect 1,1,3,3 64 | mappaint autotile 64=47@1 | mapconv -t csv |
        sed -n 3p | cut -d, -f3 | is 47
    mapnew 3x3 --tileset sheet.png | mappaint set 1,1 64 | mappaint autotile 64=47@1 | mapconv -t csv | is 0,0,0 0,1,0 0,0,0
}

@test "built-in water gains shores, is still water, and loses them when the land goes" {
    mapnew 5x5 --fill grass | mappaint terrain water rect 1,1,3,3 > pond.map
    mapconv -t csv pond.map | tr , '\n' | sort -u | wc -l | is 10
    mapattr get --at 1,1 solid pond.map | is true
    mappaint replace water desert pond.map | mapconv -t ascii | is ..... .:::. .:::. .:::. .....
    mappaint terrain water fill pond.map | mapconv -t csv | tr , '\n' | sort -u | wc -l | is 1
}

@test "an edge terrain that fills the map goes on past its border" {
    wang set edge 2 > set.tsj
    mapnew 3x2 --tileset set.tsj | mappaint terrain b fill | mapconv -t csv | is 16,16,16 16,16,16
}
