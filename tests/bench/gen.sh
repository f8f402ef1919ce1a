# shellcheck shell=bash
# Two peers are in no package, and are timed only if the environment says where they are:
#   ROT_JS    the folder of rot.js, as npm installs it
#   WFC_PEER  a program that is given a sample in CSV and a side, and prints its milliseconds
heading 'Generating, as our whole process beside the work alone of each peer'

# beside JOB GOAL PEER_MILLISECONDS COMMAND
beside() {
    local ours
    ours=$(milliseconds "$4")
    if [ -n "$3" ]; then
        row "$1" "$ours ms" "$3 ms" "$(calculate "$3 / $ours")" x '>=' "$2"
    else
        printf '| %s | %s ms | not run | | >= %sx | |\n' "$1" "$ours" "$2"
    fi
}

rot() {
    [ -z "${ROT_JS:-}" ] || node "$BENCH/peers/rot.js" "$ROT_JS" "$@"
}

mapnew 18x16 --fill wall | mappaint -s <(printf 'rect %s floor\n' 1,1,6,4 10,2,6,6 2,8,4,6 9,11,7,4 \
    0,3,18,1 4,0,1,16 12,0,1,16 0,12,18,1) | mapattr set wrap=xy > rooms.map
mapconv rooms.map -o rooms.csv
wfc='wfc --sample rooms.map --symmetry all'
for race in '48 2' '128 3' '256 5'; do
    side=${race% *}
    beside "wfc, ${side}x$side" "${race#* }" "$([ -z "${WFC_PEER:-}" ] || "$WFC_PEER" rooms.csv "$side")" \
        "mapgen $wfc ${side}x$side"
done
failures=0
for seed in $(seq 100); do
    # shellcheck disable=SC2086  # a kind and its options
    mapgen $wfc 256x256 --seed "$seed" > /dev/null || failures=$((failures + 1))
done
row '... runs that fail, of 100' $failures '' $failures '' '<=' 0

beside 'cave, 512x512' 10 "$(rot cave 512)" 'mapgen cave 512x512'
beside 'maze, 512x512' 2 "$(rot maze 512)" 'mapgen maze 512x512'
cc -O2 "$BENCH/peers/tcod_noise.c" -ltcod -o tcod_noise
beside 'terrain, 2048x2048' 4 "$(./tcod_noise 2048)" 'mapgen terrain 2048x2048'

heading 'Generating ten times the cells: 3238x3238 beside 1024x1024, or for wfc 810x810 beside 256x256'
for kind in cave dungeon maze terrain town platform "$wfc"; do
    [ "$kind" = "$wfc" ] && sizes=(256x256 810x810) || sizes=(1024x1024 3238x3238)
    small=$(milliseconds "mapgen $kind ${sizes[0]}")
    large=$(RUNS=5 milliseconds "mapgen $kind ${sizes[1]}")
    row "${kind%% *}" "$large ms" "$small ms" "$(calculate "$large / $small")" x '<=' 12
done
