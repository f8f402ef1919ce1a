# shellcheck shell=bash
heading 'mappaint set on 4096x4096x3 cells from pipe to pipe, beside cat on 4 bytes a cell'

head -c $((4096 * 4096 * 3 * 4)) /dev/urandom > cells

piped() {
    local ours peer
    mapconv large.tmx -t "$2" > large
    peer=$(milliseconds 'cat cells | cat > /dev/null')
    ours=$(milliseconds 'cat large | mappaint set 5,5 3 | cat > /dev/null')
    row "$1" "$ours ms" "$peer ms" "$(calculate "$ours / $peer")" x '<=' "$3"
}

make_map "$EXAMPLES/desert.tmx" 4096x4096 3 zlib > large.tmx
piped 'Binary, 1 byte a cell' binary 3
piped 'Text, glyphs' text 6
make_map "$EXAMPLES/orthogonal-outside.tmx" 4096x4096 3 zlib > large.tmx
piped 'Binary, 2 bytes a cell' binary 3
piped 'Text, numbers with flips' text 6
rm cells large
