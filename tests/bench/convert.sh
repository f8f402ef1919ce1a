# shellcheck shell=bash
heading 'Converting 2048x2048 cells in two layers, beside tiled --export-map'

# converted JOB STYLE FROM TO GOAL
converted() {
    local ours peer
    make_map "$EXAMPLES/orthogonal-outside.tmx" 2048x2048 2 "$2" > "large.$3"
    race "$1" "$5" "mapconv large.$3 -o ours.$4" "tiled --export-map $4 large.$3 peer.$4"
    cmp <(mapconv -t csv -l 'layer 2' "ours.$4") <(mapconv -t csv -l 'layer 2' "peer.$4")
    ours=$(megabytes mapconv "large.$3" -o "ours.$4")
    peer=$(megabytes tiled --export-map "$4" "large.$3" "peer.$4")
    row '... its memory' "$ours MB" "$peer MB" "$(calculate "$ours / $peer")" x '<=' 0.25
    rm ours.* peer.*
}

converted 'CSV TMX to JSON' csv tmx json 15
converted 'zlib TMX to JSON' zlib tmx json 5
converted 'JSON arrays to TMX' json json tmx 3
race 'desert.tmx to JSON' 10 "mapconv '$EXAMPLES/desert.tmx' -o ours.json" \
    "tiled --export-map json '$EXAMPLES/desert.tmx' peer.json"
