#!/bin/sh
# Builds a town from prefabs, variants and terrain. The tools must be on the PATH.
set -eu
cd "$(dirname "$0")"

mapnew 44x28 --layers ground,things,roofs | mapattr set -l roofs role=overhead |
    mappaint --seed "${1:-1}" -s town.paint > town.map
maprender town.map > town.png
