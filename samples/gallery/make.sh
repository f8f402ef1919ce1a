#!/bin/bash
# Draws three seeds of each kind side by side. The tools must be on the PATH.
set -euo pipefail
cd "$(dirname "$0")"

# level SEED EDITS KIND SIZE [OPTION...]: with those edits made, and a gap to its right.
level() {
    mapgen --seed "$1" "${@:3}" | mappaint -s <(printf '%s\n' "$2" "resize $((${4%x*} + 1))x${4#*x}")
}

# draw NAME EDITS KIND SIZE [OPTION...]
draw() {
    level 1 "${@:2}" | mappaint join <(level 2 "${@:2}") | mappaint join <(level 3 "${@:2}") |
        maprender > "$1.png"
}

draw cave autotile cave 40x30 --tile-size 8x8
draw dungeon autotile dungeon 41x31 --locks 2 --tile-size 8x8
draw prefabs autotile dungeon 41x31 --prefabs rooms --prefab-share 0.4 --tile-size 8x8
draw maze autotile maze 41x21 --braid 0.3 --tile-size 8x8
draw hexagons '' maze 41x27 --orientation hexagonal --tile-size 8x8
draw terrain autotile terrain 48x36 --scale 24 --tile-size 8x8
draw island autotile terrain 48x36 --scale 24 --island --tile-size 8x8
draw town $'autotile\nautotile -l roofs' town 44x30 --tile-size 8x8
draw platform autotile platform 44x30 --tile-size 8x8
draw wfc autotile wfc 40x30 --sample isles.map --symmetry all
