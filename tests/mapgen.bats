load common

GALLERY=$ROOT/samples/gallery
SIZES=(21x13 22x14 37x20 65x31 19x47)

# holds CLAIMS KIND [OPTION...]: gen_judge finds them true of 20 seeds at each of the sizes.
holds() {
    local size seed=0
    rm -f ./*.mapb
    for size in "${SIZES[@]}"; do
        mapgen "${@:2}" "$size" --seed $((seed += 20)) --count 20 -o %d.mapb
    done
    # shellcheck disable=SC2086  # a claim to a word
    gen_judge $1 -- ./*.mapb
}

glyphs() {
    mapconv -t ascii -l "${1:-ground}"
}

count_of() {
    tr -cd "$1" | wc -c
}

# A corner set of the terrains a, b and c, whose tiles have no attributes.
corner_set() {
    python3 "$TESTS/wang.py" set corner 3 > set.tsj
}

# How many pairs of cells touch, after a line for each pair that does not fit.
seams() {
    mapconv --embed --encoding csv -t tmj | python3 "$TESTS/wang.py" seams
}

# Promises

@test "a cave is one sealed region, however much of it begins as rock" {
    holds 'one-region sealed' cave
    holds 'one-region sealed' cave --walls 0.58 --smooth 2
    holds 'one-region sealed' cave --walls 1
    mapgen cave 200x130 --walls 0.55 | mapcost regions | wc -l | is 1
}

@test "a cave's exit is as far from its start as any cell" {
    mapgen cave 70x40 --seed 3 | mapcost field start --mark far > a.map
    mapconv -t csv -l far a.map | tr , '\n' | sort -n | tail -n 1 | is "$(mapattr get --at exit far a.map)"
}

@test "a dungeon is one sealed region, with doors" {
    holds 'one-region sealed' dungeon
    holds 'one-region sealed' dungeon --room-size 3 --loops 1
    mapgen dungeon 61x41 | glyphs | grep -q +
}

@test "loops give a dungeon ways round" {
    few=$(mapgen dungeon 99x99 --loops 0 | mapcost chokepoints | wc -l)
    none=$(mapgen dungeon 99x99 --loops 1 | mapcost chokepoints | wc -l)
    [ $((none * 4)) -lt "$few" ]
}

@test "a dungeon with locks can always be won and never got stuck in" {
    mapgen dungeon 25x19 --locks 11 --count 50 -o tight-%d.map
    mapgen dungeon 60x41 --locks 4 --loops 1 --count 100 -o looped-%d.map
    mapgen dungeon 60x41 --locks 3 --prefabs "$GALLERY/rooms" --count 50 -o rooms-%d.map
    mapcheck --strict ./*.map
    mapevent prove tight-7.map | sed -n 1p | is winnable
}

@test "each key is needed" {
    for seed in 1 2 3 4; do
        mapgen dungeon 60x41 --locks 3 --loops 1 --seed $seed > a.map
        for key in key1 key2 key3; do
            run -1 mapevent prove < <(mapevent remove $key a.map)
            [ "${lines[0]}" = unwinnable ]
        done
    done
}

@test "playing a dungeon takes its keys and locks away, and leaves one region" {
    mapgen dungeon 45x31 --locks 3 > a.map
    mapcost regions a.map | wc -l | is 4
    mapevent prove --moves-out moves a.map
    mapevent run moves --pass a.map > won.map
    mapcost regions won.map | wc -l | is 1
    glyphs things < a.map | count_of k | is 3
    { glyphs things < won.map; glyphs locks < won.map; } | count_of kF | is 0
}

@test "a dungeon uses prefabs whole, with their events, and joins every one" {
    holds 'one-region sealed' dungeon --prefabs "$GALLERY/rooms" --prefab-share 1
    mkdir rooms
    mappaint object add start 4,4 "$GALLERY/rooms/shrine.map" -o rooms/shrine.tmx 2> /dev/null
    mapgen dungeon 61x41 --prefabs rooms > a.map
    grep -c '^object start' a.map | is 1
    mapevent list a.map | cut -f 2,3 > shrines
    [ "$(wc -l < shrines)" -ge 2 ]
    while read -r x y; do
        mappaint crop $((x - 3)),$((y - 1)),7,3 a.map | glyphs | tr '>' , | is ,,~,~,, ,,,,,,, ,,~,~,,
    done < shrines
}

@test "a prefab that would break a promise is refused by name" {
    mkdir rooms
    refuses 'the folder "rooms" has no maps' mapgen dungeon 40x40 --prefabs rooms
    refuses 'cannot read the folder "nowhere"' mapgen dungeon 40x40 --prefabs nowhere
    mapnew 5x3 --fill floor | mappaint rect 2,0,1,3 wall > rooms/a.map
    refuses 'rooms/a.map: no way leads from 0,0 to 3,0' mapgen dungeon 40x40 --prefabs rooms
    mapnew 6x6 --fill wall | mappaint rect 2,2,2,2 floor > rooms/a.map
    refuses 'rooms/a.map: the room has no opening' mapgen dungeon 40x40 --prefabs rooms
    refuses 'rooms/a.map: the house has no way in from the south' mapgen town 40x40 --prefabs rooms
}

@test "a maze has one way between any two cells, on squares and on hexagons" {
    holds 'tree sealed' maze
    holds 'tree sealed' maze --branching 0.5 --wall 2
    holds 'tree sealed' maze --orientation hexagonal
    holds 'one-region sealed' maze --passage 3
    mapgen maze 41x21 | glyphs | count_of '_>' | is $((2 * 20 * 10 - 1))
}

@test "a maze that is fully braided has no dead end" {
    holds 'no-dead-ends one-region sealed' maze --braid 1
    holds 'no-dead-ends one-region sealed' maze --braid 1 --orientation hexagonal
}

@test "terrain's exit can be reached, and its water runs downhill" {
    holds 'reachable downhill' terrain --heights --scale 20 --rivers 1
    holds 'reachable downhill' terrain --heights --wrap
    holds 'reachable downhill' terrain --heights --island
    holds reachable terrain --origin -70,12345
    holds 'reachable downhill' terrain --heights --sea 1
    holds 'reachable downhill' terrain --heights --sea 0 --mountains 0
}

@test "terrain has every kind of ground, and about the shares that were asked for" {
    mapgen terrain 300x300 | glyphs | fold -w 1 | LC_ALL=C sort -u | tr -d '\n' | cmp - <(printf '%%&,-.:=N^~')
    mapgen terrain 200x200 --sea 0.5 --mountains 0.2 --rivers 0 --roads 0 | glyphs > land
    (($(count_of '~' < land) / 400 - 50 <= 2 && $(count_of '~' < land) / 400 - 50 >= -2))
    (($(count_of '^N' < land) / 400 - 10 <= 2 && $(count_of '^N' < land) / 400 - 10 >= -2))
    count_of ',=-' < land | is 0
    mapgen terrain 200x200 --sea 0 --rivers 1 --roads 0 | glyphs | grep -q '~'
}

@test "an island has sea all round" {
    echo '{ "sealed-border": true }' > rules.json
    mapgen terrain 50x31 --island --sea 0 --count 30 -o %d.map
    mapcheck --rules rules.json ./*.map
}

@test "chunks of any sizes are the cells of one world" {
    mapgen terrain 90x150 --seed 5 --origin -40,-135 > whole.map
    for part in 0,0,40,135 40,0,50,7 33,120,21,30; do
        IFS=, read -r x y width height <<< "$part"
        diff <(mappaint crop $part whole.map | glyphs) \
            <(mapgen terrain "${width}x$height" --seed 5 --origin $((x - 40)),$((y - 135)) | glyphs)
    done
    refuses '--wrap needs the whole map' mapgen terrain 9x9 --origin 0,0 --wrap
    refuses '--origin: found "east"' mapgen terrain 9x9 --origin east
    refuses '--origin: *limit' mapgen terrain 9x9 --origin 2000000000,0
}

@test "terrain that wraps is no steeper across its edges than within them" {
    steepest() {
        mapconv -t csv -l height | awk -F , '
            function note(rise) { most = rise * rise > most ? rise * rise : most }
            { for (x = 1; x <= NF; x++) { if (x > 1) note($x - $(x - 1)); if (NR > 1) note($x - above[x]); above[x] = $x } }
            END { print most }'
    }
    for seed in 1 2 3; do
        mapgen terrain 97x61 --wrap --heights --rivers 0 --seed $seed > a.map
        mapattr get wrap a.map | is xy
        [ "$(mappaint shift 40,30 --wrap a.map | steepest)" -le $((2 * $(steepest < a.map))) ]
    done
}

@test "every door in a town is on a street and under a roof, and nothing is shut in" {
    holds 'one-region doors' town
    mapgen town 19x10 | glyphs | grep -q +
    mapgen town 60x40 | mapattr get -l roofs role | is overhead
    mkdir houses
    cp "$ROOT"/samples/town/{cottage,inn}.map houses
    SIZES=(25x11 64x40 41x70)
    holds 'one-region doors' town --prefabs houses
    mapgen town 80x60 --prefabs houses | mapevent list | grep -q ^welcome
}

@test "a platform level's exit can be reached with the jump that was given" {
    holds jumps=3,4 platform
    for jump in 1,1 1,5 2,2 6,3 4,12; do
        holds jumps=$jump platform --jump-height "${jump%,*}" --jump-length "${jump#*,}" --gaps 0.8
    done
}

@test "and not with a lesser one" {
    mapgen platform 300x16 --jump-height 3 --jump-length 6 -o a.map
    run -1 gen_judge jumps=3,3 -- a.map
    run -1 gen_judge jumps=1,6 -- a.map
}

@test "a size that is too small gives the least, which works" {
    for kind in cave dungeon 'dungeon --locks 5' "dungeon --prefabs $GALLERY/rooms" maze 'maze --wall 3' \
        terrain town platform; do
        # shellcheck disable=SC2086  # a kind and its options
        set -- $kind
        run -2 mapgen "$@" 1x1
        least=${output##*needs at least }
        mapgen "$@" "$least" --count 20 -o %d.map
        mapcheck --strict ./*.map
        [[ $kind == *locks* ]] || gen_judge reachable -- ./*.map
        refuses 'too small' mapgen "$@" "$((${least%x*} - 1))x${least#*x}"
        refuses 'too small' mapgen "$@" "${least%x*}x$((${least#*x} - 1))"
    done
    refuses 'past the limit' mapgen cave 30000x30000
}

# Art

@test "art with no attributes keeps the promises" {
    noise 64 16 1 > sheet.png
    SIZES=(25x15 40x31)
    holds 'one-region sealed' dungeon --tileset sheet.png --tiles wall=1,floor=2
    holds 'tree sealed' maze --tileset sheet.png --tiles wall=1,floor=2
    holds 'reachable' terrain --tileset sheet.png --tiles grass=1,water=2
    holds 'one-region' town --tileset sheet.png --tiles grass=1,road=2,wall=3 --tiles tree=4
    holds jumps=3,4 platform --tileset sheet.png --tiles wall=1
    mapgen dungeon 41x31 --locks 2 --tileset sheet.png --tiles wall=1,floor=2 > a.map
    mapcost regions a.map | wc -l | is 3
    mapevent prove a.map | sed -n 1p | is winnable
}

@test "so does art whose attributes say otherwise" {
    SIZES=(25x15)
    holds 'tree sealed' maze --tiles wall=grass,floor=water
    refuses 'the tile for a door is solid*lock=TILE' mapgen dungeon 30x30 --locks 1 --tiles door=wall
    refuses 'a lock has no tile' mapgen dungeon 30x30 --locks 1 --tiles lock=0
}

@test "and prefabs in such art" {
    noise 64 16 1 > sheet.png
    mkdir rooms
    mapnew 7x5 --tileset sheet.png --fill 1 | mappaint rect 1,1,5,3 3 -o rooms/a.map
    SIZES=(25x15 40x31)
    holds 'one-region sealed' dungeon --tileset sheet.png --tiles wall=1,floor=2 --prefabs rooms
    mapconv -t csv 40.mapb -l ground | grep -q 1,3,3,3,3,3,1
    mapgen dungeon 11x9 --tileset sheet.png --tiles wall=1,floor=2 --prefabs rooms | mapcost regions | cut -f 2 | is 15
}

@test "--tiles takes variants, and changes nothing but the art" {
    mapgen cave 40x30 --tiles 'floor=grass*3,flowers,wall=brick' | glyphs > art
    tr '.*B' '__#' < art | diff - <(mapgen cave 40x30 | glyphs)
    (($(count_of . < art) > 2 * $(count_of '*' < art) && $(count_of '*' < art) > 50))
}

@test "a part with no art is named, as is a mistyped one" {
    noise 64 16 1 > sheet.png
    refuses 'no tile or terrain named "floor"*--tiles floor=TILE,wall=TILE' mapgen cave 9x9 --tileset sheet.png
    refuses '--tiles: *"wal"*did you mean*"wall"' mapgen cave 9x9 --tiles wal=1
    refuses '--tiles: wall: no tile named "brik"' mapgen cave 9x9 --tiles wall=brik
    refuses '--tiles: wall: *has no tile with id 8' mapgen cave 9x9 --tileset sheet.png --tiles floor=1,wall=9
    refuses '--tiles: found "wall", expected PART=TILE' mapgen cave 9x9 --tiles wall
}

@test "terrain sets are used, and every wall shows" {
    corner_set
    for kind in cave dungeon maze; do
        mapgen $kind 20x20 --tileset set.tsj --tiles wall=b,floor=1 > a.map
        seams < a.map | is 1482
        gen_judge one-region sealed -- a.map
        # Tile 1 is all floor, and no other has as much.
        mapconv -t csv -l ground a.map | tr , '\n' | grep -cx 1 | diff - <(mapcost regions a.map | cut -f 2)
    done
}

@test "a wall too thin for its terrain set still shows, and no other cell looks like one" {
    corner_set
    mkdir rooms
    mapnew 5x5 --tileset set.tsj --fill 1 -o rooms/a.map
    for seed in 1 2 3; do
        mapgen dungeon 41x31 --seed $seed --prefabs rooms --tileset set.tsj --tiles wall=b,floor=1 > a.map
        mapconv -t csv -l ground a.map | tr , '\n' | grep -cx 1 | diff - <(mapcost regions a.map | cut -f 2)
    done
}

@test "painting over a level in the user's art changes what can be walked on" {
    noise 64 16 1 > sheet.png
    mapgen cave 30x20 --tileset sheet.png --tiles 'wall=1,2,floor=3' > a.map
    mappaint fill 3 a.map | mapcost regions | cut -f 2 | is 600
    mappaint set start 2 a.map | mappaint set exit 1 > b.map
    for place in start exit; do mapattr get --at "$(mapattr get --object $place at b.map)" solid b.map; done | is true true
}

@test "a tileset that says what is solid stays in its own file" {
    noise 64 16 1 > sheet.png
    mapnew 1x1 --tileset sheet.png | mapattr set --tile 1 solid=true | mapconv -o set.tsx
    mapgen dungeon 30x20 --tileset set.tsx --tiles wall=1,floor=2 | grep '^tileset\|^data' | is 'tileset source=set.tsx'
}

@test "their edges fit from chunk to chunk, and round a map that wraps" {
    corner_set
    land() {
        mapgen terrain "$@" --scale 8 --tileset set.tsj --tiles grass=a,water=b,forest=c
    }
    land 10x20 --origin 10,0 > east.map
    land 10x20 --origin 0,0 | mappaint join east.map | seams | is 1482
    land 20x20 --wrap | mappaint shift 7,7 --wrap | seams | is 1482
}

# Wave function collapse

@test "every window of wfc's map is in its sample, on all layers at once" {
    holds "windows=3,$GALLERY/isles.map" wfc --sample "$GALLERY/isles.map"
    holds "windows=4,$GALLERY/isles.map" wfc --sample "$GALLERY/isles.map" --pattern 4 --wrap
    mapgen wfc 50x40 --sample "$ROOT/samples/town/town.map" --count 4 -o %d.map
    gen_judge "windows=3,$ROOT/samples/town/town.map" -- ./*.map
    run -1 grep -E '^(object|event)' 0.map
    mapattr get -l roofs role 0.map | is overhead
}

@test "wfc's maps differ, and use the whole sample" {
    mapgen wfc 120x120 --sample "$GALLERY/isles.map" --count 2 -o %d.map
    glyphs < 0.map | fold -w 1 | LC_ALL=C sort -u | is '&' . : = '~'
    run -1 cmp <(glyphs < 0.map) <(glyphs < 1.map)
}

@test "wfc finishes a large map from a sample that is full of dead ends" {
    mapnew 15x15 --fill floor | mappaint -s <(printf '%s wall\n' 'frame 1,6,6,8' 'frame 6,1,8,6' \
        'frame 3,8,2,4' 'frame 8,3,4,2') > knot.map
    mapgen wfc 150x150 --sample knot.map --count 3 -o %d.mapb
    gen_judge windows=3,knot.map -- ./*.mapb
}

@test "--symmetry adds the windows that are mirrored or turned" {
    mapnew 3x3 --fill grass | mappaint set 0,0 wall | mappaint set 1,0 water > a.map
    for ways in 'none 1' 'mirror 2' 'all 8'; do
        mapgen wfc 3x3 --sample a.map --symmetry "${ways% *}" --count 80 -o %d.csv
        cksum ./*.csv | cut -d ' ' -f 1 | sort -u | wc -l | is "${ways#* }"
    done
}

@test "wfc solves a small puzzle if and only if it has a solution" {
    gen_properties 3000
}

@test "an impossible request says so" {
    mapnew 4x4 --fill grass | mappaint frame 0,0,4,4 wall > box.map
    refuses 'a map of 9x9 is impossible: nothing can fit at*--pattern' mapgen wfc 9x9 --sample box.map
    mapnew 2x2 | mappaint ascii 0,0 '#.|.#' | mapattr set wrap=xy > chess.map
    mapgen wfc 4x6 --sample chess.map --wrap | glyphs | sort -u | LC_ALL=C sort | is '#.#.' '.#.#'
    refuses 'a map of 5x6 is impossible: every choice' mapgen wfc 5x6 --sample chess.map --wrap
    refuses 'no map was found in 1 million steps*--effort' mapgen wfc 400x400 --sample "$GALLERY/isles.map" --effort 1
    refuses 'box.map: 4x4 is too small*5x5' mapgen wfc 9x9 --sample box.map --pattern 5
    refuses '2x9 is too small*3x3' mapgen wfc 2x9 --sample box.map
}

@test "--into fills only the empty cells, and keeps all else" {
    mapgen wfc 40x30 --sample "$GALLERY/isles.map" --wrap | mappaint erase 0,8,20,12 |
        mappaint object add start 1,1 > holed.map
    mapgen wfc 40x30 --sample "$GALLERY/isles.map" --into holed.map --count 10 -o %d.map
    gen_judge "windows=3,$GALLERY/isles.map" -- [0-9].map
    mappaint erase 0,8,20,12 3.map | grep -v ^map | diff - <(grep -v ^map holed.map)
    mapattr unset wrap 3.map | mapgen wfc 50x33 --sample "$GALLERY/isles.map" --into - > larger.map
    gen_judge "windows=3,$GALLERY/isles.map" -- larger.map
    diff <(mappaint crop 0,0,40,30 larger.map | glyphs) <(glyphs < 3.map)
    refuses '40x20 would cut' mapgen wfc 40x20 --sample "$GALLERY/isles.map" --into holed.map
}

@test "what is there need be like the sample only beside a hole" {
    mapnew 12x12 --fill water | mappaint erase 6,6,4,4 | mappaint set 1,1 brick > a.map
    mapgen wfc 12x12 --sample "$GALLERY/isles.map" --into a.map | glyphs | count_of 'B ' | is 1
    mappaint -i set 5,5 brick a.map
    refuses 'impossible: nothing can fit at [345],[345]' mapgen wfc 12x12 --sample "$GALLERY/isles.map" --into a.map
}

@test "a thing over an empty cell gets the ground that it has in the sample" {
    mapnew 8x8 --fill grass --layers ground,things | mappaint set 4,4 cobbles | mappaint set 4,4 well -l things > a.map
    mapnew 9x9 --layers base,things | mappaint set 6,2 well -l things |
        mapgen wfc 9x9 --sample a.map --into - | mappaint crop 5,2,3,1 | glyphs base | is .,.
}

@test "wfc lays a terrain set so that its edges match" {
    for kind in 'corner 3' 'edge 3' 'mixed 2'; do
        # shellcheck disable=SC2086  # a type and a count
        python3 "$TESTS/wang.py" set $kind > set.tsj
        mapgen wfc 20x20 --tileset set.tsj --wrap > a.map
        mappaint shift 5,5 --wrap a.map | seams | is 1482
    done
    mappaint erase 3,3,9,9 a.map | mapgen wfc 20x20 --into - --terrain b --seed 9 | seams | is 1482
}

@test "wfc refuses options that it would not heed" {
    refuses 'nothing to learn from*--sample' mapgen wfc 9x9
    refuses '--tileset does not apply to wfc' mapgen wfc 9x9 --sample a.map --tileset basic
    refuses '--pattern does not apply to wfc without --sample' mapgen wfc 9x9 --pattern 2
    refuses '--count reads "-" once for each map' mapgen wfc 9x9 --sample - --count 2 -o %d.map
    refuses 'wfc needs straight rows' mapgen wfc 9x9 --sample <(mapgen maze 9x9 --orientation hexagonal)
    refuses '--locks does not apply to cave' mapgen cave 9x9 --locks 1
    refuses 'only a maze can be hexagonal' mapgen cave 9x9 --orientation hexagonal
}

# Seeds and files

@test "a seed gives the same bytes on any number of threads, and another seed another map" {
    for kind in cave dungeon maze terrain town platform "wfc --sample $GALLERY/isles.map"; do
        # shellcheck disable=SC2086  # a kind and its options
        set -- $kind 130x270
        TILEPIPE_THREADS=5 mapgen "$@" --seed 8 --count 2 -o %d.map
        TILEPIPE_THREADS=1 mapgen "$@" --seed 9 | cmp - 9.map
        run -1 cmp <(glyphs < 8.map) <(glyphs < 9.map)
    done
}

@test "the command that a map records makes it again, whatever its words" {
    mapgen --seed 4 maze -t text 9x7 --braid=0.5 | mapattr get command | is 'mapgen maze 9x7 --braid 0.5 --seed 4'
    # shellcheck disable=SC2016  # names that a shell must not act on
    for name in "it's a b" '$(touch oops);*' $'line\nbreak\xff'; do
        cp -r "$GALLERY/rooms" "$name"
        mapgen dungeon 30x20 --prefabs "$name" > a.map
        bash -c "$(mapattr get command --json a.map | jq -r .)" | cmp - a.map
    done
    [ ! -e oops ]
}

@test "--count names each file after its seed, in the format of its extension" {
    mapgen cave 9x9 --seed 98 --count 3 -o '100%%-%03d.tmj' 2> /dev/null
    printf '%s\n' ./*.tmj | is ./100%-{098,099,100}.tmj
    jq .width 100%-099.tmj | is 9
    for name in a.map %s.map %n%d.map 5%.map; do
        refuses '-o needs a %d' mapgen cave 9x9 --count 2 -o $name
    done
    refuses '-o needs a %d' mapgen cave 9x9 --count 2
    refuses 'past the last seed' mapgen cave 9x9 --count 2 --seed 9223372036854775807 -o %d.map
    refuses 'nowhere/0.map: ' mapgen cave 9x9 --count 9 -o nowhere/%d.map
}

@test "the gallery is what its script makes" {
    cp -r "$GALLERY" .
    rm gallery/*.png
    gallery/make.sh
    for picture in "$GALLERY"/*.png; do
        same_picture "gallery/${picture##*/}" "$picture" 0
    done
}
