# shellcheck shell=bash
heading 'Painting, as whole processes'

within_200_ms() {
    local ours
    ours=$(milliseconds "$2")
    row "$1" "$ours ms" '' "$ours" ' ms' '<=' 200
}

beside_passing() {
    local ours peer
    peer=$(milliseconds "mapconv large.$format")
    ours=$(milliseconds "mappaint $1 large.$format")
    row "$1 on 4096x4096 in .$format, beside mapconv" "$ours ms" "$peer ms" "$(calculate "$ours / $peer")" x '<=' 2
}

awk -v seed=1 -f "$BENCH/../random.awk" -f /dev/stdin > edits <<'END'
BEGIN {
    for (i = 0; i < 100000; i++) {
        x = below(1000)
        y = below(1000)
        print i % 3 == 0 ? "set " x "," y : i % 3 == 1 ? "rect " x "," y ",4,3" : "line " x "," y " " x + 5 "," y + 2,
            one_of("wall water road")
    }
}
END
mapnew 1024x1024 --fill grass > plain.map
within_200_ms 'A script of 100,000 small edits' 'mappaint -s edits plain.map'

make_map "$EXAMPLES/desert.tmx" 4096x4096 1 zlib | mappaint frame 0,0,4096,4096 30 -o large.mapb
mapconv large.mapb -o large.map
for format in map mapb; do
    beside_passing 'flood 0,0 31'
    beside_passing 'replace 30 31'
    beside_passing "fill 32 --where '30 and near 31'"
done

mapnew 1024x1024 --tileset "$EXAMPLES/desert.tsx" --fill 30 -o sand.mapb
within_200_ms 'terrain, an ellipse of 1024x1024' 'mappaint terrain Brick ellipse 0,0,1024,1024 sand.mapb'
mappaint fill '30*3,10' sand.mapb -o speckled.mapb
within_200_ms 'autotile, 1024x1024 of noise' 'mappaint autotile 30=Desert 10=Brick speckled.mapb'
rm large.map large.mapb
