# shellcheck shell=bash
heading 'Comparing two maps of 4096x4096 cells, beside reading one and then the other'

# beside_reading JOB A B
beside_reading() {
    local ours peer
    peer=$(milliseconds "mapattr get size $2; mapattr get size $3")
    ours=$(milliseconds "mapdiff $2 $3 || [ \$? = 1 ]")
    row "$1" "$ours ms" "$peer ms" "$(calculate "$ours / $peer")" x '<=' 1.5
}

# edits SEED COUNT: a script of small rectangles.
edits() {
    awk -v seed="$1" -v count="$2" -f "$BENCH/../random.awk" -f /dev/stdin <<'END'
BEGIN { while (count--) print "rect " below(4090) "," below(4090) ",5,4", 1 + below(48) }
END
}

make_map "$EXAMPLES/desert.tmx" 4096x4096 1 zlib > old.tmx
edits 1 1000 | mappaint -s - old.tmx -o new.tmx
for format in mapb map; do
    mapconv old.tmx -o "old.$format"
    mapconv new.tmx -o "new.$format"
done
for format in mapb map tmx; do
    beside_reading "1,000 edits, in .$format" "old.$format" "new.$format"
done
mappaint fill 7 old.mapb -o filled.mapb
beside_reading 'Nearly every cell changed, in .mapb' old.mapb filled.mapb
awk 'BEGIN { for (i = 1; i <= 48; i++) print i "," i + 100 }' > shift.csv
mappaint remap shift.csv new.map | sed '/^tileset/s/$/ first=101/' | mapconv -o renumbered.mapb
beside_reading '1,000 edits and every tile renumbered, in .mapb' old.mapb renumbered.mapb
rm old.* new.* filled.mapb renumbered.mapb

heading 'Merging, beside ourselves on a quarter of the job'

# crowd COUNT STEP: so many objects and properties, of which a third are changed unless STEP is 0.
crowd() {
    awk -v count="$1" -v step="$2" 'BEGIN {
        printf "tilepipe 1\nsize 1000x1000\nmap"
        for (i = 0; i < count; i++) printf " p%d=%d", i, (i % 3 == step) * step
        print ""
        for (i = 0; i < count; i++) print "object at=" i % 1000 "," int(i / 1000), "hp=" (i % 3 == step) * step
        print "end"
    }' > "crowd$2.map"
}

for count in 50000 200000; do
    for step in 0 1 2; do
        crowd $count $step
    done
    times[count]=$(RUNS=5 milliseconds 'mapmerge crowd0.map crowd1.map crowd2.map')
done
row '200,000 objects with no ids, and as many properties' "${times[200000]} ms" "${times[50000]} ms" \
    "$(calculate "${times[200000]} / ${times[50000]}")" x '<=' 5
