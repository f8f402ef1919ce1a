# shellcheck shell=bash
heading 'Slicing 8192x8192 pixels, beside libpng decoding them'

# large_slice EXAMPLE CELLS TILE-SIZE [OPTION]
large_slice() {
    make_map "$EXAMPLES/$1.tmx" "$2" 1 zlib | maprender -o large.png
    local ours peer
    peer=$(RUNS=5 milliseconds 'decode_png large.png')
    ours=$(RUNS=5 milliseconds "maptiles slice large.png --tile-size $3 ${4:-} --sheet sheet.png -o sliced.map")
    row "$1, tiles of $3${4:+, $4}" "$ours ms" "$peer ms" "$(calculate "$ours / $peer")" x '<=' 1.5
    maprender sliced.map -o back.png
    same_picture back.png large.png 0
}

large_slice desert 256x256 32x32
large_slice orthogonal-outside 512x512 16x16 --flips
large_slice orthogonal-outside 512x512 8x8
