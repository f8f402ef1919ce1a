#!/bin/sh
# Makes the art and the three animations again. The tools must be on the PATH.
set -eu
cd "$(dirname "$0")"

for name in sky mountains woods willows waves; do
    awk -v name=$name -f art.awk | maprender --compress small > $name.png
done
maprender boat.map boat.png --compress small

maprender lake.map --camera 12,4 --view 320x144 --animate --pan 20,4 --duration 3200 --fps 10 -o lake.gif
maprender shore.map --animate -o shore.gif
mapcost path start exit maze.map |
    maprender maze.map --first-person start,e --view 200x128 --animate --path - --fps 8 -o maze.gif
