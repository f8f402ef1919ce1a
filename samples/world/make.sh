#!/bin/sh
# Makes world.map and its three pictures again. The tools must be on the PATH.
set -eu
cd "$(dirname "$0")"

awk -f land.awk | mapworld import - blank.map -o world.map
mapworld from-map town.map --into world.map --at -26.5,-18.5 -o world.map
mapworld import places.tsv -i world.map

maprender --region -4096,-3072,8192,6144 world.map -o island.png
maprender --region -512,-384,1024,768 world.map -o valley.png
maprender --region -32.5,-24.5,64,48 world.map -o town.png
