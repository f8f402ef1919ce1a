# shellcheck shell=bash
heading 'Rendering, beside tmxrasterizer'

large_render() {
    make_map "$EXAMPLES/$1.tmx" "$2" "$3" zlib > large.tmx
    race "8192x8192 pixels of $1" 40 'maprender large.tmx -o ours.png' \
        'tmxrasterizer --no-smoothing large.tmx peer.png'
    same_picture ours.png peer.png 0
    local ours peer
    ours=$(wc -c < ours.png) peer=$(wc -c < peer.png)
    row '... its file' "$ours B" "$peer B" "$(calculate "$ours / $peer")" x '<=' 1.1
    ours=$(megabytes maprender large.tmx -o ours.png)
    row '... its memory' "$ours MB" "$(megabytes tmxrasterizer large.tmx peer.png) MB" "$ours" ' MB' '<=' 64
}

large_render desert 256x256 1
large_render orthogonal-outside 512x512 2
race desert.tmx 10 "maprender '$EXAMPLES/desert.tmx' -o ours.png" \
    "tmxrasterizer --no-smoothing '$EXAMPLES/desert.tmx' peer.png"
