# shellcheck shell=bash

# squares COUNT LOWEST: a table of so many squares over 20 scales, each scale in a patch around 0,0
# that is a thousand of its squares wide. So every scale is tried, and most in vain.
squares() {
    awk -v count="$1" -v lowest="$2" 'BEGIN {
        for (n = 0; n < count; n++) {
            place = int(n / 20) * 7919 % 1000000
            print lowest + n % 20 "\t" place % 1000 - 500 "\t" int(place / 1000) - 500 "\t" 1 + n % 7
        }
    }' > squares.tsv
    mapworld new | mapworld import squares.tsv
}

squares 1000000 0 > million.map
squares 1000000 20 > vast.map
squares 250000 0 > quarter.map
awk 'BEGIN {
    srand(1)
    for (n = 0; n < 3000000; n++)
        printf "%.2f %.2f\n", (rand() - 0.5) * 1000 * 2 ^ (n % 20), (rand() - 0.5) * 1000 * 2 ^ (n % 20)
}' > points.txt

heading 'A million squares over 20 scales, as whole processes'
ours=$(RUNS=3 milliseconds 'mapworld batch points.txt million.map')
row 'Look-ups, with reading the world and 3 million points' "$ours ms" '' \
    "$(calculate "3000 / $ours")" ' million/s' '>=' 1
ours=$(megabytes mapworld at 0,0 million.map) peer=$(megabytes mapworld at 0,0 quarter.map)
row 'Memory, beside a quarter of the squares' "$ours MB" "$peer MB" "$(calculate "$ours / $peer")" x '<=' 4.4
peer=$ours ours=$(megabytes mapworld at 0,0 vast.map)
row '... for 2^40 times the area' "$ours MB" "$peer MB" "$(calculate "$ours / $peer")" x '<=' 1.05

peer=$(RUNS=5 milliseconds 'mapinfo million.map')
ours=$(RUNS=5 milliseconds 'mapworld raster -128,-128,256,256 million.map')
row 'A raster of 256x256, beside only reading the world' "$ours ms" "$peer ms" \
    "$(calculate "$ours / $peer")" x '<=' 1.3
squares 2000 0 > few.map
peer=$(milliseconds 'mapnew 4096x4096 --fill grass -t binary')
ours=$(milliseconds 'mapworld raster -65536,-65536,131072,131072 --scale 5 few.map -t binary')
row 'A raster of 4096x4096 from 2,000 squares, beside mapnew' "$ours ms" "$peer ms" \
    "$(calculate "$ours / $peer")" x '<=' 3
