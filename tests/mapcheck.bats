load common

# room STATEMENT...: a walled room of 5x4 cells.
room() {
    printf '%s\n' 'layer ground' '|#####|' '|#___#|' '|#__~#|' '|#####|' "$@" | native 5x4
}

# finds STATUS ARGUMENT...: prints what mapcheck reports, if it exits so.
finds() {
    local status=0
    mapcheck "${@:2}" || status=$?
    [ "$status" = "$1" ]
}

# demands RULES MAP: the findings against those rules.
demands() {
    finds 1 --rules <(echo "$1") "$2"
}

@test "a sound map gives nothing" {
    run -0 mapcheck "$ROOT"/samples/{keep,rescue,adventure/*}.map --entry "$ROOT/samples/adventure/town.map"
    [ -z "$output" ]
}

@test "what Tiled lets through is caught: unknown tiles, missing images, doubled ids, dangling references" {
    noise 32 16 1 > sheet.png
    tmx 2 1 > a.tmx <<XML
<tileset firstgid="1" name="s" tilewidth="16" tileheight="16"><image source="sheet.png" width="64" height="16"/></tileset>
$(csv_layer ground 2 1 2,3)
<imagelayer name="sky"><image source="gone.png"/></imagelayer>
<objectgroup name="things"><object id="1" name="a" x="8" y="8"/><object id="1" name="b" x="24" y="8">
<properties><property name="opens" type="object" value="7"/></properties></object>
<object id="2" x="99" y="8"/></objectgroup>
XML
    finds 1 a.tmx | sed 's/png: .* \[/png [/' | is \
        'a.tmx: warning: image sheet.png is 32x16, but is declared as 64x16 [stale-image-size]' \
        'a.tmx: ground 1,0: error: tile 3 is unknown: the tileset "s" has no id 2 [unknown-tile]' \
        'a.tmx: sky: error: image gone.png [missing-image]' \
        'a.tmx: things 1,0: error: object "b" has the id 1, as has the one at 0,0 [duplicate-id]' \
        'a.tmx: things 1,0: error: object "b": opens refers to object #7, which is not there [dangling-reference]' \
        'a.tmx: things 6,0: warning: object #2 lies outside the map [off-map]'
}

@test "a shared tileset's faults are reported for each map, and a missing one hides no more" {
    echo '<tileset name="s" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>' > s.tsx
    { echo '<tileset firstgid="1" source="s.tsx"/>'; csv_layer g 1 1 5; } | tmx 1 1 | tee a.tmx > b.tmx
    sed s/s.tsx/t.tsx/ a.tmx > c.tmx
    finds 1 ./?.tmx | grep -oE '^[^:]*|\[.*\]$' | xargs | is './a.tmx [missing-image] ./b.tmx [missing-image] ./c.tmx [missing-file]'
}

@test "a start in a wall, a warp to nowhere or into a wall, and an event that does not parse are errors" {
    room > b.map
    room 'object start at=0,0' 'event a at=1,1 do="warp 3,2"' 'event b at=2,1 do="warp b.map 4,0"' \
        'event c at=3,1 do="warp b.map 9,9"' 'event d at=1,2 do="warp c.map 1,1"' 'event e at=2,2 when="a b" do=win' > a.map
    finds 1 a.map | cut -d' ' -f3- | sed 's/open.*\[/open [/' | is \
        '2,2: error: event "e": when: column 3: found "b", expected and, or or a comparison [bad-event]' \
        '0,0: error: the start, 0,0, is solid [bad-start]' \
        '1,1: error: event "a": warp 3,2: the cell is solid [bad-warp]' \
        '2,1: error: event "b": warp b.map 4,0: the cell is solid [bad-warp]' \
        '3,1: error: event "c": warp b.map 9,9: the cell is outside the map [bad-warp]' \
        '1,2: error: event "d": warp c.map 1,1: cannot open [bad-warp]'
}

@test "the likely slips are warnings, which fail only with --strict" {
    room 'object start at=1,1' 'event a at=2,1 do="say a"' 'event b at=2,1 do="say b"' 'event c at=0,0 do="say c"' > a.map
    room 'event d at=1,1 when="met or rich" do="say d"' > b.map
    room 'event e at=1,1 do="set met"' > c.map
    finds 0 a.map b.map c.map | is \
        'a.map: objects 2,1: warning: event "b" never fires, as event "a" comes first [hidden-event]' \
        "a.map: objects 0,0: warning: event \"c\" is out of the player's reach [out-of-reach]" \
        'b.map: objects 1,1: warning: event "d" reads rich, which no event sets [unset-variable]'
    finds 1 --strict a.map
    finds 0 --strict --external rich b.map c.map
}

@test "a quest is proved from its entry, or if one map is all of it" {
    finds 1 --entry "$ROOT/samples/adventure-broken/town.map" | grep 'castle.map: objects 2,6: error: .*cellar-door.*\[softlock]'
    room 'object start at=1,1' 'event out at=2,1 when=key do=win' > a.map
    finds 0 a.map
    mapevent -i add key --at 0,0 --do 'set key' a.map
    finds 1 a.map | grep 'a.map: error: the quest cannot be won.*\[unwinnable]'
    room 'event in at=1,1 do="set key; warp a.map 1,1"' > b.map
    finds 0 a.map b.map 2>&1 | grep 'not proved.*--entry'
    echo '{ "entry": "a.map" }' > rules.json
    finds 1 --rules rules.json b.map
}

@test "a file that is not a map is reported with the rest, and is trouble" {
    room 'object start at=0,0' > a.map
    head -n 4 a.map > b.map
    finds 2 b.map a.map c.map | grep -o '\[.*\]$' | xargs | is '[unreadable] [bad-start] [unreadable]'
}

@test "rules can demand layers, sizes and tilesets" {
    room 'layer top' '|     |' '|     |' '|     |' '|     |' > a.map
    finds 0 a.map --rules <(echo '{ "layers": ["ground", "top"], "size": { "min": "5x4", "max": "9x9" },
        "tile-size": "16x16", "orientation": "orthogonal", "tilesets": ["basic"], "no-empty": true, "sealed-border": true }')
    demands '{ "layers": ["top", "ground", "sky"], "size": "5x5", "tile-size": "8x8", "orientation": "isometric", "tilesets": [] }' a.map | is \
        'a.map: ground: error: the layer should be above "top" [layers]' \
        'a.map: error: no layer named "sky" [layers]' \
        'a.map: error: the map is 5x4, expected 5x5 [size]' \
        'a.map: error: the tiles are 16x16, expected 8x8 [tile-size]' \
        'a.map: error: the map is orthogonal, expected isometric [orientation]' \
        'a.map: error: the tileset "basic" is not allowed [tilesets]'
}

@test "rules can forbid tiles, stacks, empty cells and gaps in the border" {
    room 'layer top' '|     |' '|     |' '|   T |' '|     |' 'event out at=1,0 do=win' |
        mappaint rect 1,0,2,1 floor | mappaint set 1,2 0 > a.map
    demands '{ "banned-tiles": "water", "no-stack": [["tree", "water"]], "no-empty": ["ground"], "sealed-border": true }' a.map | is \
        'a.map: ground 3,2: error: the tile water is banned [banned-tiles]' \
        'a.map: top 3,2: error: tree shares the cell with water on "ground" [no-stack]' \
        'a.map: ground 1,2: error: the cell is empty [no-empty]' \
        'a.map: ground 2,0: error: the border is open here [sealed-border]'
    finds 0 a.map --rules <(echo '{ "banned-tiles": "watter" }') | grep 'warning: none of the maps has a tile "watter"'
}

@test "rules can demand that objects be reachable, counted, aligned and described" {
    room 'object start at=1,1' 'object a at=3,1 class=chest solid=true loot=gold' 'object b at=4,3 class=chest loot=7' \
        'object c class=chest position=35,38 shape=point' > a.map
    demands '{ "reachable": { "class": "chest", "within": 1 }, "counts": [{ "class": "chest", "max": 2 }, { "object": "start", "min": 1 }],
        "on-grid": ["chest"], "properties": [{ "class": "chest", "name": "loot", "type": "string", "one-of": ["gem"] }] }' a.map |
        cut -d' ' -f2- | is \
        'objects 4,3: error: object "b" cannot be reached from start [reachable]' \
        'objects 2,2: error: object "c" costs 2 to reach from start, expected at most 1 [reachable]' \
        'error: found 3 objects of the class chest, expected at most 2 [counts]' \
        'objects 2,2: error: object "c" is off the grid, at 35,38 in pixels [on-grid]' \
        'objects 3,1: error: object "a": loot is "gold", which is not one of the values allowed [properties]' \
        'objects 4,3: error: object "b": loot is of the type int, expected string [properties]' \
        'objects 2,2: error: object "c" has no property loot [properties]'
    mapattr -i set music=theme12.ogg a.map
    finds 0 a.map --rules <(cat <<< '{ "properties": { "name": "music", "pattern": "theme\\d+\\.ogg" } }')
    demands '{ "properties": { "name": "music", "pattern": "theme" } }' a.map | grep 'does not match theme'
}

@test "any rule's severity can be set, and an unknown rule is an error" {
    room 'object start at=0,0' > a.map
    finds 0 a.map --rules <(echo '{ "severity": { "bad-start": "warning" } }') | grep ': warning: '
    finds 0 a.map --rules <(echo '{ "severity": { "bad-start": "off" } }') | wc -l | is 0
    refuses 'unknown rule*"sealed-boarder"*sealed-border' mapcheck a.map --rules <(echo '{ "sealed-boarder": true }')
    refuses 'severity*"bad-stat"*bad-start' mapcheck a.map --rules <(echo '{ "severity": { "bad-stat": "off" } }')
    refuses 'counts\[0]*"most"' mapcheck a.map --rules <(echo '{ "counts": [{ "most": 1 }] }')
}

@test "findings can be JSON, SARIF or GitHub's commands, and names in them stay text" {
    room 'object "a\n::stop-commands::%" at=9,1' > 'a b,c.map'
    mapcheck --format json ./*.map | jq -c '.[] | [.file, .layer, .x, .y, .severity, .rule]' |
        is '["./a b,c.map","objects",9,1,"warning","off-map"]'
    mapcheck --format sarif ./*.map | jq -c '[.version, (.runs[0].results[] | .ruleId, .level, .locations[0].physicalLocation.artifactLocation.uri)]' |
        is '["2.1.0","off-map","warning","./a%20b%2Cc.map"]'
    mapcheck --format github ./*.map |
        is '::warning file=./a b%2Cc.map,title=off-map::objects 9,1: object "a\n::stop-commands::%25" lies outside the map'
}

@test "the real maps that Tiled opens give no errors, but for one that has an id twice" {
    needs_shared corpus
    cd "$SHARED/corpus"
    mapfile -t maps < <(awk -F '\t' 'NR > 1 && $7 != "fails" { print $1 }' INDEX.tsv)
    finds 1 "${maps[@]}" | grep ': error: ' | grep -oE '^[^:]*|\[.*\]$' | xargs | is 'pytmx/formosa-base64.tmx [duplicate-id]'
    grep -c '<object id="5"' pytmx/formosa-base64.tmx | is 2
}

@test "levels that are each a game do not lend one another their keys, and each may be an entry" {
    mapgen dungeon 31x21 --locks 2 -o good.map
    mapevent remove key1 good.map -o bad.map
    finds 1 --strict good.map bad.map 2> notes | grep -o '^[a-z.]*\|\[.*\]$' | xargs | is 'bad.map [unset-variable]'
    grep -o '[a-z.]*: its win is not proved' notes | is 'bad.map: its win is not proved'
    finds 1 --entry bad.map --entry good.map | grep 'bad.map: error: .*\[unwinnable]'
    finds 1 --entry good.map bad.map --entry bad.map | grep 'bad.map: error: .*\[unwinnable]'
}

@test "an object that must be reached must be there, but a class may be empty" {
    room 'object start at=1,1' > a.map
    finds 1 a.map --rules <(echo '{ "reachable": { "object": "exit" } }') |
        is 'a.map: error: there is no object "exit" to reach [reachable]'
    finds 0 a.map --rules <(echo '{ "reachable": { "class": "chest" } }')
}
