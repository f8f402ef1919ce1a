# shellcheck shell=bash

# rough SIDE: costs.csv and rough.mapb, with costs of 1 to 9 and, as tile 10, a tenth walls.
rough() {
    awk -v side="$1" 'BEGIN {
        srand(1)
        for (y = 0; y < side; y++)
            for (x = 0; x < side; x++) {
                is_middle = (x - int(side / 2)) ^ 2 + (y - int(side / 2)) ^ 2 <= 2
                printf "%d%s", is_middle ? 1 : 1 + int(rand() * 10), x + 1 < side ? "," : "\n"
            }
    }' > costs.csv
    for cost in {1..9}; do echo "set --tile $cost cost=$cost solid=false opaque=false"; done > costs.txt
    mapattr -s costs.txt costs.csv -o rough.mapb
}

python=${PYTHON:-/usr/bin/python3}
version=$("$python" -c 'import scipy; print(scipy.__version__)')
[[ $version == 1.10.* ]] && goal=20 || goal=8
heading "A field, as our whole process beside the solve alone of SciPy $version"
for side in 1024 4096; do
    rough "$side"
    for moves in 4 8; do
        field="mapcost field $((side / 2)),$((side / 2)) --moves $moves --mark d rough.mapb"
        $field | mapconv -t csv -l d | sed 's/^,/inf,/; s/,$/,inf/; s/,,/,inf,/g; s/,,/,inf,/g' > ours.csv
        peer=$("$python" "$BENCH/peers/scipy_field.py" costs.csv "$moves" ours.csv)
        ours=$(milliseconds "$field")
        row "${side}x$side, $moves moves" "$ours ms" "$peer ms" "$(calculate "$peer / $ours")" x '>=' "$goal"
    done
done

heading 'A small question through the library, on 4096x4096 cells beside ourselves on 65x65'
mv rough.mapb large.mapb
rough 65
mv rough.mapb small.mapb
for question in 'range 20' 'sight 20'; do
    # shellcheck disable=SC2086  # two arguments
    ours=$(time_nearby large.mapb $question) peer=$(time_nearby small.mapb $question)
    row "$question" "$ours us" "$peer us" "$(calculate "$ours / $peer")" x '<=' 1.5
done

heading "Moving AI's queries, as our whole process beside libtcod's A*, in microseconds a query"
cc -O2 "$BENCH/peers/tcod_paths.c" -ltcod -o tcod_paths
all=1 one=1 count=0
for map in "$SHARED"/movingai/*.map; do
    queries=$(($(wc -l < "$map.scen") - 1))
    batch="mapcost batch '$map.scen' --moves 8 '$map'"
    peer=$(./tcod_paths "$map" "$map.scen")
    ours=$(calculate "$(milliseconds "$batch") * 1000 / $queries")
    alone=$(calculate "$(TILEPIPE_THREADS=1 milliseconds "$batch") * 1000 / $queries")
    printf '| %s | %s, or %s on one thread | %s | %sx | | |\n' "$(basename "$map" .map)" "$ours" "$alone" \
        "$peer" "$(calculate "$peer / $ours")"
    all+=" * $peer / $ours" one+=" * $peer / $alone" count=$((count + 1))
done
row 'Geometric mean' '' '' "$(calculate "($all) ^ (1 / $count)")" x '>=' 160
row '... on one thread' '' '' "$(calculate "($one) ^ (1 / $count)")" x '>=' 80
