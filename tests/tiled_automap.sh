#!/usr/bin/env bash
# tiled_automap.sh MAP RESULT: has Tiled apply the rules.txt beside MAP, and prints how many
# milliseconds its engine took. Tiled has no command for that, so an extension does it in the editor.
set -euo pipefail

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir -p "$home/tiled/extensions" "$home/mapeditor.org"
# Otherwise the editor goes to the network as it starts.
printf '%s\n' '[Install]' CheckForUpdates=false DisplayNews=false > "$home/mapeditor.org/tiled.conf"
cat > "$home/tiled/extensions/automap.js" << EOF
tiled.assetOpened.connect(function (map) {
    const start = Date.now();
    map.autoMap();
    const spent = Date.now() - start;
    tiled.mapFormat("tmx").write(map, "$(realpath "$2")");
    const file = new TextFile("$home/milliseconds", TextFile.WriteOnly);
    file.writeLine(spent);
    file.commit();
});
EOF

QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_RUNTIME_DIR=$home \
    timeout 120 tiled --new-instance "$(realpath "$1")" > "$home/log" 2>&1 &
editor=$!
until [ -s "$home/milliseconds" ]; do
    kill -0 "$editor" 2> /dev/null || { cat "$home/log" >&2; exit 2; }
    sleep 0.1
done
kill "$editor"
wait "$editor" || true
cat "$home/milliseconds"
