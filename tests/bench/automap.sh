# shellcheck shell=bash
heading "Automapping, as our whole process beside Tiled's engine alone"

# Tiled looks for its rules beside the map.
echo "$EXAMPLES/sewer_automap/rules.txt" > rules.txt
make_map "$EXAMPLES/sewer_automap/sewers.tmx" 512x512 1 csv | sed 's/name="layer 1"/name="set"/' > sewers.tmx
peer=$("$BENCH/../tiled_automap.sh" sewers.tmx peer.tmx)
ours=$(milliseconds 'mappaint automap rules.txt sewers.tmx -o ours.tmx')
for layer in Ground Over Over2; do
    cmp <(mapconv -t csv -l "$layer" ours.tmx) <(mapconv -t csv -l "$layer" peer.tmx)
done
row 'The sewer rules on 512x512' "$ours ms" "$peer ms" "$(calculate "$peer / $ours")" x '>=' 5
