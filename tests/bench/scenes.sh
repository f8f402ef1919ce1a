# shellcheck shell=bash
heading 'Real maps, beside tmxrasterizer'

# For each map that Tiled draws: how many times faster we are, and with --compress small, that and our size.
awk -F '\t' '$2 ~ /^tm[xj]$/ && $7 == "ok" { print $1 }' "$SHARED/corpus/INDEX.tsv" | while read -r name; do
    map=$SHARED/corpus/$name
    peer=$(RUNS=3 milliseconds "tmxrasterizer --no-smoothing '$map' peer.png")
    fast=$(RUNS=5 milliseconds "maprender '$map' ours.png")
    small=$(RUNS=3 milliseconds "maprender '$map' ours.png --compress small")
    echo "$peer $fast $small $(wc -c < peer.png) $(wc -c < ours.png) $name"
done > corpus.txt
mean() { awk "{ sum += log($1) } END { printf \"%.2f\", exp(sum / NR) }" corpus.txt; }
least() { awk "{ print $1 }" corpus.txt | sort -g | awk 'NR == 1 { printf "%.2f", $1 }'; }
# shellcheck disable=SC2016  # awk's fields
{
    row "All $(wc -l < corpus.txt), geometric mean" '' '' "$(mean '$1 / $2')" x '>=' 10
    row '... the least' '' '' "$(least '$1 / $2')" x '>=' 4
    row '--compress small, mean size' '' '' "$(mean '$5 / $4')" x '<=' 0.7
    row '... the share of maps past 0.7x' '' '' "$(calculate "100 * $(awk '$5 > 0.7 * $4' corpus.txt | wc -l) / $(wc -l < corpus.txt)")" % '<=' 0
    row '... the least speed' '' '' "$(least '$1 / $3')" x '>=' 1
}
grep manaworld/maps corpus.txt | while read -r peer ours _ _ _ name; do
    row "The Mana World's ${name##*/}" "$ours ms" "$peer ms" "$(calculate "$peer / $ours")" x '>=' 30
done

large() {
    race "$1" 30 'maprender large.tmx ours.png' 'tmxrasterizer --no-smoothing large.tmx peer.png'
    same_picture ours.png peer.png 2
}
make_map "$EXAMPLES/isometric_grass_and_water.tmx" 128x128 1 zlib > large.tmx
large 'Isometric, 8192x4096 pixels'
make_map "$EXAMPLES/hexagonal-mini.tmx" 512x512 1 zlib > large.tmx
large 'Hexagonal, 7175x4611 pixels'
make_map "$EXAMPLES/desert.tmx" 192x192 3 zlib | mapattr set -l 'layer 2' opacity=0.5 | mapattr set -l 'layer 3' opacity=0.3 -o large.tmx
large 'Translucent, 6144x6144 pixels in 3 layers'

heading 'Large pictures and small views'
make_map "$EXAMPLES/desert.tmx" 2048x2048 1 zlib | mapconv -o large.mapb
ours=$(megabytes maprender large.mapb) peer=$(megabytes mapinfo large.mapb)
row '65,536x65,536 pixels: memory, beside mapinfo' "$ours MB" "$peer MB" "$(calculate "$ours - $peer")" ' MB' '<=' 64
for side in 64 4096; do make_map "$EXAMPLES/desert.tmx" "${side}x$side" 2 zlib | mapconv -o "$side.mapb"; done
ours=$(time_view 4096.mapb above) peer=$(time_view 64.mapb above)
row 'A 640x480 view of 4096x4096 cells, beside one of 64x64' "$ours us" "$peer us" "$(calculate "$ours / $peer")" x '<=' 1.5
mapnew 64x64 --fill floor | mappaint scatter 'wall,brick' --density 0.15 | mappaint scatter chest --density 0.02 |
    mappaint rect 31,31,3,3 floor > hall.map
ours=$(time_view hall.map inside)
row 'First-person frames of 640x480' "$ours us" '' "$(calculate "1e6 / $ours")" '/s' '>=' 500
rm large.* 64.mapb 4096.mapb
