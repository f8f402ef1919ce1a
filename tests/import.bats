# Reading Ogmo levels, Tiled worlds, Moving AI maps and REXPaint pictures.
# shellcheck disable=SC2016  # jq programs
load common

# ogmo_project [FILTER]: game.ogmo, with a sheet of 2x2 tiles of 8 pixels.
ogmo_project() {
    noise 16 16 1 > sheet.png
    jq -n '{ ogmoVersion: "3.4.0", levelPaths: ["."], anglesRadians: true,
        levelValues: [{ name: "sky", definition: "Color" }, { name: "tune", definition: "Filepath" }],
        layers: [{ name: "main", folder: ".", legend: { "0": "#00000000", a: "#ff8000ff" } }],
        entities: [{ name: "bat", size: { x: 8, y: 8 }, origin: { x: 4, y: 8 },
                     values: [{ name: "speed", definition: "Float" }] }],
        tilesets: [{ label: "sheet", path: "sheet.png", tileWidth: 8, tileHeight: 8 }] }
        | '"${1:-.}" > game.ogmo
}

# ogmo_level MEMBERS [FILTER]: 3x2 cells, and one layer that has these members.
ogmo_level() {
    jq -n '{ width: 24, height: 16, offsetX: 0, layers: [{ name: "main", gridCellWidth: 8,
        gridCellHeight: 8, gridCellsX: 3, gridCellsY: 2, '"$1"' }] } | '"${2:-.}"
}

@test "Ogmo's four ways to list tiles give the same cells" {
    ogmo_project
    same() { ogmo_level "tileset: \"sheet\", $1" | mapconv -t csv | is 1,0,2 0,4,3; }
    same 'data: [0, -1, 1, -1, 3, 2]'
    same 'data2D: [[0, -1, 1], [-1, 3, 2]]'
    same 'dataCoords: [[0, 0], [-1], [1, 0], [-1], [1, 1], [0, 1]]'
    same 'dataCoords2D: [[[0, 0], [-1], [1, 0]], [[-1], [1, 1], [0, 1]]]'
}

@test "Ogmo's flags mirror and turn tiles" {
    ogmo_project
    for flags in 'tileFlags: [4, 2, 1, 7, 0, 0]' 'tileFlags2D: [[4, 2, 1], [7, 0, 0]]'; do
        ogmo_level "tileset: \"sheet\", data: [0, 0, 0, -1, 0, 0], $flags" | mapconv -t csv |
            is $((0x80000001)),$((0x40000001)),$((0x20000001)) 0,1,1
    done
}

@test "an Ogmo sheet has a gap before its first tile, which may differ by axis" {
    ogmo_project '.tilesets[0] += { tileSeparationX: 1, tileSeparationY: 2, tileMarginY: 1 }'
    noise 19 24 2 > sheet.png
    ogmo_level 'tileset: "sheet", data: [0, 3, -1, -1, -1, -1]' | maprender > ours.png
    printf '%s sheet.png\n' '0 0 8 1 0 1 3' '8 0 8 1 0 10 13' | compose 24 16 listed.png
    same_picture ours.png listed.png 0
}

@test "the Ogmo project's copy of a sheet stands in for a missing file" {
    noise 16 16 1 > copy.png
    ogmo_project ".tilesets[0].image = \"data:image/png;base64,$(base64 -w 0 copy.png)\""
    rm sheet.png
    ogmo_level 'tileset: "sheet", data: [3, -1, -1, -1, -1, -1]' | maprender > ours.png
    compose 24 16 listed.png <<< '0 0 8 1 0 8 8 copy.png'
    same_picture ours.png listed.png 0
}

@test "Ogmo's tile ids need no image at all" {
    ogmo_project
    rm sheet.png
    ogmo_level 'tileset: "sheet", data: [3, -1, 90, -1, -1, -1]' | mapconv -t csv | is 4,0,91 0,0,0
}

@test "an Ogmo grid is a data layer, even with short rows or an overstated size" {
    ogmo_project
    ogmo_level 'grid: ["0", "1", "a", "0", "0", "7"], gridCellsX: 4' > flat.json
    mapconv -t csv -l main flat.json | is 0,1,97 0,0,7
    ogmo_level 'grid2D: [["0", "1", "a"], ["7"]]' | mapconv -t csv -l main | is 0,1,97 7,0,0
    maprender flat.json > flat.png
    pixel flat.png 16 0 | is '255 128 0 255'
}

@test "Ogmo's entities are placed by their origins, and values keep their types" {
    ogmo_project
    mkdir levels
    ogmo_level 'entities: [{ name: "bat", x: 12, y: 16, nodes: [{ x: 1, y: 2 }], values: { speed: 2 } }]' \
        '.values = { sky: "#11223380", tune: "proj:a.ogg" }' > levels/a.json
    mapconv levels/a.json -o levels/a.map
    grep 'bat.* at=1,1.* class=bat.* speed:float=2' levels/a.map
    grep 'sky=#80112233 tune:file=../a.ogg' levels/a.map
    mapattr get --json --object bat nodes levels/a.map | is '[{"x":1,"y":2}]'
}

@test "an Ogmo decal turns and mirrors about its centre" {
    ogmo_project
    decal() {
        ogmo_level "decals: [{ texture: \"sheet.png\", x: 12, y: 8, $1 }]" | maprender > ours.png
        compose 24 16 listed.png <<< "4 0 16 1 $2 0 0 sheet.png"
        same_picture ours.png listed.png 0
    }
    decal 'scaleX: 1' 0
    decal 'scaleX: -1' 1
    decal 'rotation: 3.141592653589793' 3
}

@test "an Ogmo level needs one project, which --project can name" {
    ogmo_level 'entities: []' > a.json
    refuses 'no .ogmo project*--project FILE' mapconv a.json
    ogmo_project
    cp game.ogmo other.ogmo
    refuses 'could be game.ogmo or other.ogmo' mapconv a.json
    mapconv --project other.ogmo a.json | grep '^objects main'
    refuses 'this is an Ogmo project*open one of its levels' mapconv game.ogmo
}

@test "a wrong value in an Ogmo level is named by its path" {
    ogmo_project
    refuses 'layers\[0].data: found 1 item, but*needs 6' \
        mapconv < <(ogmo_level 'tileset: "sheet", data: [0]')
    refuses 'layers\[0].data2D\[1]\[0]: the tile lies outside' \
        mapconv < <(ogmo_level 'tileset: "sheet", data2D: [[], [4]]')
    refuses 'entities\[0]: the project has no entity named "rat"' \
        mapconv < <(ogmo_level 'entities: [{ name: "rat", x: 0, y: 0 }]')
}

@test "every real Ogmo level is read and drawn" {
    needs_shared corpus
    mapfile -t levels < <(awk -F '\t' '$2 == "ogmo" { print $1 }' "$SHARED/corpus/INDEX.tsv")
    ((${#levels[@]} > 10))
    for level in "${levels[@]}"; do
        mapconv "$SHARED/corpus/$level" -o a.map
        maprender a.map > a.png
    done
}

@test "a world's levels are named after their files, with folders where two would be alike" {
    mkdir east west
    mapnew 1x1 > east/cave.map
    mapnew 2x2 > west/cave.map
    tmx 3 3 < /dev/null > west/town.tmx
    jq -n '{ maps: [{ fileName: ("east/cave.map", "west/cave.map", "west/town.tmx") }] }
        | .maps[2] += { x: -48, y: 7 }' > a.world
    list_levels < a.world | is 'east/cave 0 0' 'west/cave 0 0' 'town -48 7'
    mapconv --level west/cave a.world | grep '^size 2x2'
    mapconv --level town a.world | grep '^size 3x3'
}

@test "a world's patterns are Perl's, and match the files beside it" {
    mapnew 2x2 | tee m_1_-2.map m_10_3.map m_1_3xmap > m_d_d.map
    jq -n '{ patterns: [{ regexp: "^\\w_(\\d{1,2})_([\\-\\d]+)\\.map$",
        multiplierX: 32, multiplierY: 10, offsetX: 5 }] }' > a.world
    list_levels < a.world | is 'm_1_-2 37 -20' 'm_10_3 325 30'
    mapconv --level m_10_3 a.world | grep '^size 2x2'
}

@test "a world refuses a pattern that it cannot use, and another world as a map" {
    pattern() { jq -n --arg text "$1" '{ patterns: [{ regexp: $text }] }' | mapconv; }
    refuses 'patterns\[0]: the pattern has 1 capture, expected 2' pattern '(\d+)'
    refuses 'malformed' pattern '(\d+'
    refuses 'not supported' pattern '(a)(b)\1'
    refuses 'too many repetitions' pattern '((a{999}){999}){999}'
    echo '{ "maps": [{ "fileName": "a.world" }] }' > a.world
    refuses 'holds many levels' mapconv a.world
}

@test "a real world's level is the map that it names" {
    needs_shared corpus
    cd "$SHARED/corpus"
    cmp <(mapconv --level map_p0-n1 pytiled-parser/world_tests/both/world.world) \
        <(mapconv pytiled-parser/world_tests/both/map_p0-n1.json)
}

# movingai WIDTH HEIGHT ROW...
movingai() {
    printf 'type octile\r\nheight %s\r\nwidth %s\r\nmap\r\n' "$2" "$1"
    printf '%s\r\n' "${@:3}"
}

@test "Moving AI's ground and swamp cost 1, and the rest is solid" {
    movingai 7 1 .GS@OTW | mapconv > a.map
    for x in 0 1 2; do mapattr get --at "$x,0" cost a.map; done | is 1 1 1
    for x in {0..6}; do mapattr get --at "$x,0" solid a.map; done |
        is false false false true true true true
}

@test "a Moving AI map that disagrees with its header is refused" {
    refuses ':6:1: the row has 1 cell, but the width is 2' mapconv < <(movingai 2 2 .. .)
    refuses ':5:2: this is not a terrain' mapconv < <(movingai 2 1 .x)
    refuses "ends after 1 of the map's 2 rows" mapconv < <(movingai 2 2 ..)
    refuses 'more rows than the height' mapconv < <(movingai 2 1 .. ..)
    refuses 'past the limit' mapconv < <(movingai 99999 1 .)
}

@test "a real Moving AI map has floor just where it has dots" {
    needs_shared movingai
    for map in "$SHARED"/movingai/*.map; do
        cmp <(mapconv "$map" | sed -n 's/^|\(.*\)|$/\1/p' | tr -c '_\n' x | tr _ .) \
            <(tr -d '\r' < "$map" | awk 'NR > 4' | tr -c '.\n' x)
    done
}

# Each argument as four bytes, the lowest first.
words() {
    for word; do
        printf '%b' "$(printf '\\x%02x' $((word & 255)) $((word >> 8 & 255)) \
            $((word >> 16 & 255)) $((word >> 24 & 255)))"
    done
}

# A layer of 2x2: down the first column, and then down the second.
xp_layer() {
    words 2 2
    words 64 && printf '\377\0\0\0\0\200'
    words 1 && printf '\0\0\0\1\2\3'
    words 32 && printf '\0\0\0\377\0\377'
    words 64 && printf '\377\0\0\0\0\200'
}

@test "a REXPaint cell is a tile with its glyph and colours, or empty on magenta" {
    { words -1 2 && xp_layer && xp_layer; } | gzip > a.xp
    mapconv -t csv -l layer2 a.xp | is 1,0 2,1
    mapattr get --tile 2 glyph a.xp | is ☺
    mapattr get --tile 1 color a.xp | is '#000080'
    mapattr get --tile 1 foreground a.xp | is '#ff0000'
    { words 1 && xp_layer; } | gzip | mapconv -t csv | is 1,0 2,1
}

@test "a REXPaint file that is not the size that it says is refused" {
    refuses 'unpacks to more than 1 layer of 2x2' \
        mapconv < <({ words -1 1 2 2 && head -c 9000000 /dev/zero; } | gzip)
    refuses 'unpacks to less than 2 layers' mapconv < <({ words -1 2 && xp_layer; } | gzip)
    refuses 'unpacks to less' mapconv < <(words -1 1 4000 4000 0 | gzip)
    refuses 'past the limit' mapconv < <(words -1 9 16000 16000 0 | gzip)
}
