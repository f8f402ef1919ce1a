# Reading LDtk projects.
# shellcheck disable=SC2016  # jq programs
load common

# project FILTER: a project whose level "One" is 3x2 cells of 8 pixels, changed by a jq filter.
# Its sheet is 20 pixels wide, so LDtk counts three tiles a row where Tiled counts two.
project() {
    [ -e sheet.png ] || noise 20 16 1 masked > sheet.png
    jq -n 'def layer($name; $type): { __identifier: $name, __type: $type, __cWid: 3, __cHei: 2,
            __gridSize: 8, __opacity: 1, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, layerDefUid: 1,
            __tilesetDefUid: 2, __tilesetRelPath: "sheet.png", gridTiles: [], autoLayerTiles: [] };
        def tile($x; $y; $column; $row): { px: [$x, $y], src: [8 * $column, 8 * $row], f: 0 };
        def tiles($name; list): layer($name; "Tiles") + { gridTiles: [list] };
        def int_grid($name; list): layer($name; "IntGrid") + { intGridCsv: [list] };
        def entity(more): layer("Things"; "Entities") + { entityInstances:
            [{ __identifier: "Chest", defUid: 3, px: [16, 16], __pivot: [0.5, 1] } + more] };
        def field($name; $type; $value): { __identifier: $name, __type: $type, __value: $value };
        def layers(list): .levels[0].layerInstances = [list];
        { jsonVersion: "1.5.3",
          defs: {
            layers: [{ uid: 1, intGridValues: [{ value: 5, identifier: "lava", color: "#FF4000" },
                                               { value: 1, identifier: null, color: "#102030" }] }],
            tilesets: [{ uid: 2, identifier: "Sheet", relPath: "sheet.png", pxWid: 20, pxHei: 16,
                         tileGridSize: 8 }],
            entities: [{ uid: 3, width: 8, height: 8 }] },
          levels: [{ identifier: "One", pxWid: 24, pxHei: 16, layerInstances: [] }] } | '"$1"
}

# like_listed PROJECT LEVEL TOLERANCE: within the level, its tile lists paint the same picture.
# Entities and the background are in no such list, and are left out.
like_listed() {
    local level='(.levels[], .worlds[]?.levels[]) | select(.identifier == $level)'
    local left top width height
    read -r left top width height < <(jq -r --arg level "$2" "$level"' | [
        (.layerInstances | (map(-.__pxTotalOffsetX), map(-.__pxTotalOffsetY)) | . + [0] | max + 0),
        .pxWid, .pxHei] | @tsv' "$1")
    jq --arg level "$2" '('"$level"') |= (.bgRelPath = null | .layerInstances[].entityInstances = [])' \
        "$1" > bare.ldtk
    maprender --level "$2" --root "$(dirname "$1")" bare.ldtk | pngtopam -alphapam |
        pamcut "$left" "$top" "$width" "$height" | pamtopng > ours.png
    jq -r --arg level "$2" --arg folder "$(dirname "$1")" -f "$TESTS/ldtk_tiles.jq" "$1" |
        compose "$width" "$height" listed.png
    same_picture ours.png listed.png "$3"
}

@test "a tile's number comes from its place on the sheet, with its mirrors" {
    project 'layers(tiles("Ground"; tile(0; 0; 1; 0), tile(8; 0; 0; 1) + { f: 1 },
                                    tile(16; 8; 1; 1) + { f: 2 }))' | mapconv -t csv |
        is 2,$((0x80000003)),0 0,0,$((0x40000004))
}

@test "the first layer is the top one, and stacked tiles go on further layers" {
    project 'layers(tiles("Top"; tile(0; 0; 0; 0)),
        tiles("Ground"; tile(0; 0; 0; 0), tile(0; 0; 1; 0), tile(8; 0; 1; 1)))' > a.ldtk
    mapconv a.ldtk | awk '$1 == "layer" { print $2 }' | is Ground Ground.2 Top
    mapconv -t csv -l Ground a.ldtk | is 1,4,0 0,0,0
    mapconv -t csv -l Ground.2 a.ldtk | is 2,0,0 0,0,0
}

@test "tiles off the grid, outside the level or in deep stacks are drawn in the order listed" {
    for seed in 1 2 3; do
        project 'layers(tiles("Ground"; range(150) | (. * . * 7919 + '$seed' * 104729) % 1009 |
            tile(. % 5 * 8 - 8 + (if . % 7 < 2 then . % 11 - 5 else 0 end);
                 . % 3 * 8 - (. % 13 / 10 | floor); . % 2; (. / 2 | floor) % 2) + { f: (. % 4) }))' > a.ldtk
        like_listed a.ldtk One 0
        maprender a.ldtk > whole.png
        size_of whole.png | is 24x16
    done
    project 'layers(tiles("Ground"; range(5000) | tile(0; 0; . % 2; 0)))' > deep.ldtk
    like_listed deep.ldtk One 0
}

@test "a tile's own alpha and its layer's opacity and offset all apply" {
    project 'layers(tiles("Mist"; tile(8; 8; 1; 0) + { a: 0.5 }, tile(8; 8; 0; 1))
        + { __opacity: 0.75, __pxTotalOffsetX: -3, __pxTotalOffsetY: 2 })' > a.ldtk
    like_listed a.ldtk One 2
}

@test "the map takes the finest grid, and coarser layers stay where they were" {
    project 'layers(int_grid("Fine"; 1, (range(23) | 0)) + { __gridSize: 4, __cWid: 6, __cHei: 4 },
        tiles("Ground"; tile(8; 8; 1; 0)), int_grid("Coarse"; 0, 5, 0, 0, 0, 1))' > a.ldtk
    mapconv -t csv -l Coarse a.ldtk | is 0,0,5,5,0,0 0,0,5,5,0,0 0,0,0,0,1,1 0,0,0,0,1,1
    like_listed a.ldtk One 0
}

@test "an IntGrid is a data layer that names its values, and shows their colours" {
    project 'layers(int_grid("Floor"; 0, 5, 0, 1, 0, 0))' > a.ldtk
    mapconv -t csv -l Floor a.ldtk | is 0,5,0 1,0,0
    mapconv a.ldtk | grep -F 'name.5=lava color.5=#ff4000 color.1=#102030'
    maprender a.ldtk > a.png
    pixel a.png 8 0 | is '255 64 0 255'
    pixel a.png 0 0 | is '0 0 0 0'
}

@test "auto-tiles take the place of an IntGrid's colours" {
    project 'layers(int_grid("Floor"; 5, 5, 0, 0, 0, 0) + { autoLayerTiles: [tile(0; 0; 1; 0)] })' > a.ldtk
    mapconv -t csv -l Floor a.ldtk | is 5,5,0 0,0,0
    mapconv -t csv -l Floor.tiles a.ldtk | is 2,0,0 0,0,0
}

@test "an IntGrid named cost decides only the cells that were painted" {
    project 'layers(int_grid("cost"; 0, 5, 0, 0, 0, 0))' > a.ldtk
    mapattr get --at 1,0 cost a.ldtk | is 5
    mapattr get --at 0,0 cost a.ldtk | is 1
}

@test "the sparse IntGrid of old versions counts its values from 0" {
    project 'layers(layer("Floor"; "IntGrid") + { intGrid: [{ coordId: 4, v: 0 }] })' |
        mapconv -t csv -l Floor | is 0,0,0 0,1,0
}

@test "an entity is an object around its pivot, with typed fields" {
    project 'layers(entity({ iid: "c-1", width: 16, fieldInstances: [
        field("gold"; "Int"; 7), field("weight"; "Float"; 2), field("open"; "Bool"; false),
        field("tint"; "Color"; "#FF0000"), field("note"; "FilePath"; "a.txt"),
        field("code"; "String"; "12"), field("none"; "Int"; null),
        field("loot"; "Array<LocalEnum.Item>"; ["Bow", "Axe"]),
        field("exit"; "Point"; { cx: 2, cy: 1 })] }))' | mapconv > a.map
    mapattr get --json --object Chest loot a.map | is '["Bow","Axe"]'
    mapattr get --json --object Chest exit a.map | is '{"cx":2,"cy":1}'
    mapattr get --json --object Chest code a.map | is '"12"'
    grep 'Chest.* at=1,1,2,1.* class=Chest.* iid=c-1 gold=7 weight:float=2 open=false tint=#FF0000 note:file=a.txt' a.map
    run -1 grep none a.map
}

@test "an entity's tile is fitted to its box as its definition says" {
    fitted() {
        project '.defs.entities[0].tileRenderMode = "'"$1"'" | layers(entity({ width: 16,
            __tile: { tilesetUid: 2, x: 3, y: 1, w: 8, h: 8 } }))' | maprender > ours.png
        shift
        printf '%s 8 8 1 0 3 1 sheet.png\n' "$@" | compose 24 16 listed.png
        same_picture ours.png listed.png 0
    }
    fitted FitInside 12
    fitted FullSizeCropped 12
    fitted Repeat 8 16
}

@test "a level keeps its fields, its background, and its layers' parallax and visibility" {
    project '.defs.layers[0].parallaxFactorX = 0.25 | layers(tiles("Far"; empty) + { visible: false })
        | .levels[0] += { __bgColor: "#123456", fieldInstances: [field("music"; "String"; "cave")],
            bgRelPath: "sheet.png",
            __bgPos: { topLeftPx: [4, 0], scale: [1, 1], cropRect: [0, 2, 20, 14] } }' > a.ldtk
    mapconv a.ldtk > a.map
    mapattr get music a.map | is cave
    grep 'background=#123456' a.map
    grep 'layer Far.* visible=false.* parallax=0.75,1' a.map
    maprender a.map > ours.png
    compose 24 16 listed.png <<< '4 0 20 1 0 0 2 sheet.png'
    same_picture ours.png listed.png 0
}

@test "enum tags and custom data are found by LDtk's own tile ids" {
    project '.defs.tilesets[0] += { enumTags: [{ enumValueId: "solid", tileIds: [2, 3] }],
        customData: [{ tileId: 4, data: "hello" }] }' > a.ldtk
    mapattr get --tile Sheet:2 solid a.ldtk | is true
    mapattr get --tile Sheet:3 customData a.ldtk | is hello
}

@test "a missing image stops only drawing, and the icon atlas does not even do that" {
    project '.defs.tilesets[0].relPath = "gone.aseprite" | layers(tiles("A"; tile(0; 0; 1; 1)))' > a.ldtk
    mapconv -t csv a.ldtk | is 4,0,0 0,0,0
    refuses gone.aseprite maprender a.ldtk
    project '.defs.tilesets[0] += { relPath: null, cachedPixelData: { averageColors: "0000f1a2" } }
        | layers(entity({ __tile: { tilesetUid: 2, x: 0, y: 0, w: 8, h: 8 } }),
                 tiles("A"; tile(0; 0; 1; 0)))' | maprender > icons.png
    pixel icons.png 0 0 | is '17 170 34 255'
}

@test "a level in a file of its own is read through its project" {
    mkdir levels
    project 'layers(int_grid("Floor"; 1, 2, 3, 4, 5, 6)) | .levels[0]' > levels/one.ldtkl
    project '.levels[0] += { layerInstances: null, externalRelPath: "levels/one.ldtkl" }' > a.ldtk
    mapconv -t csv -l Floor a.ldtk | is 1,2,3 4,5,6
    mapinfo --deps a.ldtk | grep -F levels/one.ldtkl
    refuses "hint: open the project's .ldtk file" mapconv levels/one.ldtkl
    rm levels/one.ldtkl
    refuses 'cannot open*one.ldtkl' mapconv a.ldtk
}

@test "levels take their world's name only where two share one" {
    project '.levels[0] as $one | .levels = [] | .worlds = [
        { identifier: "Day", levels: [$one, $one + { identifier: "Two" }] },
        { identifier: "Night", levels: [$one + { pxWid: 40 }] }]' > a.ldtk
    mapconv --level Night/One a.ldtk | grep '^size 3x1'
    mapconv --level Two a.ldtk | grep '^size 2x1'
    refuses 'no level named "One"' mapconv --level One a.ldtk
}

@test "with several levels and none named, they are listed" {
    project '.levels += [.levels[0] + { identifier: "Two" }]' > a.ldtk
    refuses 'hint: *--level*level: One*level: Two' mapconv a.ldtk
}

@test "--all-levels makes a file for each level, and no name leads out of the folder" {
    project '.levels[0] as $one | .levels += [$one + { identifier: ("..", "a b", "a_b", "a:b"), pxWid: 40 }]' > a.ldtk
    mkdir out
    mapconv --all-levels -t tmx -o out/levels a.ldtk
    find out -type f | LC_ALL=C sort | is out/levels/{One,_.,'a b',a_b-2,a_b}.tmx
    grep ' width="3" height="1"' out/levels/a_b-2.tmx
}

@test "-i is refused, since the project cannot be written" {
    project 'layers(tiles("Floor"; tile(0; 0; 1; 0)))' | tee a.ldtk > before.ldtk
    refuses 'ldtk*read*hint: *-o' mappaint -i set 1,1 1 a.ldtk
    cmp a.ldtk before.ldtk
}

@test "a level saved for Tiled looks the same there, colours and loose tiles included" {
    project 'layers(tiles("Top"; tile(0; 0; 1; 0), tile(8; 8; 0; 1)), int_grid("Floor"; 1, 5, 0, 0, 5, 1))' > a.ldtk
    mapconv a.ldtk -o a.tmx
    maprender a.ldtk > ours.png
    tmxrasterizer --no-smoothing a.tmx tiled.png
    same_picture ours.png tiled.png 0
    mapconv a.tmx | diff - <(mapconv a.ldtk)
    mapconv a.tmx -o a.tmj
    like_tiled a.tmj 0
    mapconv a.tmj | diff - <(mapconv a.ldtk)
}

@test "a linear layout puts levels end to end, and any other where they say" {
    places() {
        project '.worldLayout = "'"$1"'" | .levels += [.levels[0]
            + { identifier: "Two", worldX: -1, worldY: 40 }]' | list_levels
    }
    places LinearHorizontal | is 'One 0 0' 'Two 24 0'
    places LinearVertical | is 'One 0 0' 'Two 0 16'
    places Free | is 'One 0 0' 'Two -1 40'
}

@test "a wrong value is named by its path" {
    refuses 'levels\[0].layerInstances\[0].gridTiles\[0].px\[1]: found "up", expected a whole number' \
        mapconv < <(project 'layers(tiles("A"; tile(0; "up"; 0; 0)))')
    refuses 'intGridCsv: found 2 values, but 3x2 cells need 6' \
        mapconv < <(project 'layers(int_grid("A"; 1, 2))')
    refuses 'layerInstances\[0]: the project defines no tileset with the uid 9' \
        mapconv < <(project 'layers(tiles("A"; tile(0; 0; 0; 0)) + { __tilesetDefUid: 9 })')
    refuses 'levels\[0]: *past the limit of 32768 cells a side' \
        mapconv < <(project '.levels[0].pxWid = 100000000')
}

# Each level of the real projects, as its file and its name, where a jq condition holds.
real_levels() {
    awk -F '\t' '$2 == "ldtk" { print $1 }' "$SHARED/corpus/INDEX.tsv" | while read -r file; do
        jq -r --arg file "$SHARED/corpus/$file" \
            "(.levels[], .worlds[]?.levels[]) | select($1)"' | "\($file)\t\(.identifier)"' \
            "$SHARED/corpus/$file"
    done
}

@test "every real level is read, and is drawn the same once it is saved" {
    needs_shared corpus
    mapfile -t levels < <(real_levels true)
    ((${#levels[@]} > 70))
    for level in "${levels[@]}"; do
        echo "$level"
        mapconv --level "${level#*$'\t'}" "${level%$'\t'*}" -o a.map
        mapconv -t binary a.map | mapconv -t text | cmp - a.map
        maprender --level "${level#*$'\t'}" "${level%$'\t'*}" | cmp - <(maprender a.map)
    done
}

@test "every real level looks as its tile lists say" {
    needs_shared corpus
    mapfile -t levels < <(real_levels '.layerInstances and
        all(.layerInstances[]; .__tilesetRelPath or .gridTiles + .autoLayerTiles == [])')
    ((${#levels[@]} > 60))
    for level in "${levels[@]}"; do
        echo "$level"
        like_listed "${level%$'\t'*}" "${level#*$'\t'}" 3
    done
}
