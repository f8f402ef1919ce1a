# shellcheck shell=bash
heading 'mapedit on 4096x4096 cells in two layers, from a key to the end of its redrawing'

make_map "$EXAMPLES/desert.tmx" 4096x4096 2 zlib | mapconv -o large.mapb
python3 "$BENCH/time_keys.py" large.mapb | while read -r ours name; do
    row "$name" "$ours ms" '' "$ours" ' ms' '<=' 16
done
rm large.mapb
