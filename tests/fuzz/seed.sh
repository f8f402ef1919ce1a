#!/usr/bin/env bash
# Fills the working directory with the files that the targets name, and seeds/TARGET with inputs.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
samples=$here/../../samples

# seed TARGET: keeps standard input as one of its seeds.
seed() {
    mkdir -p "seeds/$1"
    count=$((count + 1))
    cat > "seeds/$1/$count"
}

# seed_each TARGET TEXT...
seed_each() {
    for text in "${@:2}"; do seed "$1" < <(printf '%b' "$text"); done
}

count=0
cp "$here"/files/* .
mapnew 2x2 --fill swamp | mappaint set 0,0 wall | maprender --scale 0.5 > sheet.png
mapnew 2x2 --tileset sheet.png --tile-size 8x8 | mapconv -o shared.tsx
mappaint rect 1,1,2,1 water hall.map | mappaint object move start 2,2 > other.map
mapworld new | mapworld put 6 0,0 forest --name wood > wood.map


for map in "$here/../data/everything.map" hall.map wood.map "$samples/rescue.map"; do
    for target in text draw check export merge; do seed $target < "$map"; done
    seed binary < <(mapconv -t binary --root . "$map")
done
for encoding in csv xml base64 zlib zstd; do
    for infinite in false true; do
        for format in tmx tmj; do
            [ $format$encoding != tmjxml ] || continue
            sed "s/^map /&infinite=$infinite /" hall.map | mapconv -t $format --encoding $encoding > a
            seed $format < a
            seed rewrite < a
        done
    done
done
for format in tmx tmj; do
    seed $format < <(mapconv -t $format --root . "$here/../data/everything.map")
done
seed tmx < shared.tsx
seed template < guard.tx
seed_each template '{ "type": "template", "object": { "name": "a", "polygon": [{ "x": 1, "y": 2 }] } }'
mapnew 2x2 | sed '$i object template=FILE position=1,1' > guarded.map
seed tmj < <(mapconv -t tsj shared.tsx)
seed ldtk < project.ldtk
seed ogmo < level.json
seed project < game.ogmo
seed_each world '{ "maps": [{ "fileName": "hall.map", "x": -48, "y": 7 }], "type": "world" }' \
    '{ "patterns": [{ "regexp": "^\\\\w_(\\\\d{1,2})_([\\\\-\\\\d]+)\\\\.map$", "multiplierX": 32, "offsetY": 5 }] }'
cp hall.map m_1_-2.map
seed_each grids '1,2,3\n4,0,6\n' '\xef\xbb\xbfTitle\r\n\r\n1;2;\r\n-1;"4";\r\n' '1 2\t3\n' '###\n#.#\n' \
    'type octile\nheight 2\nwidth 3\nmap\n.G@\nTWS\n'
seed_each basic '10 REM a level\n20 DATA 1,0,2 : PRINT "x"\ndata 0, 3, 1\n'
seed_each xp '\xff\xff\xff\xff\x01\0\0\0\x01\0\0\0\x02\0\0\0@\0\0\0\xff\0\0\0\0\x80 \0\0\0\0\0\0\xff\0\xff'
seed image < sheet.png
seed image < <(pngtopam sheet.png | pamcut 0 0 4 4 | pnmtojpeg)
seed image < <(maprender -t gif --size 4 hall.map)
seed_each image 'GIMP Palette\nName: Day\nColumns: 2\n# c\n  0  10 255\tSky\n' '74b450\n#E8F0F8\n'

seed_each event 'asked and not (keys >= 2 or rescued != -1)' \
    "say 'It\\\\'s shut'; set a 2; clear b; add keys -1; tile 1,1 door ground; warp other.map 1,1; emit x; win"
seed_each where 'floor and near wall within 2 and not in 0,0,4,4' 'd > 3 or (cost <= 2 and not solid)'
seed_each words 'wall*8,brick+hv*0.5,basic:3' 'id:10,h,v,d:3' 'x=wall,.=floor' 'wall@600,water' \
    'tint:color=#102030' 'stats:class={"hp": [3, "4"]}'
seed_each script '# A comment\nrect 1,1,2,2 "wall*2,brick" --where "not door"\nline 0,0 5,2 road --walkable\nflood 1,1 water\n' \
    'polygon 0,0 5,0 0,2 tree -l up\nellipse 1,0,5,3 swamp\nscatter chest --count 2 --spacing 2\nascii 1,1 "T T| T"\n' \
    'terrain water line 0,0 4,2 ellipse 1,1,3,2\nautotile\nreplace floor grass\nerase 1,1\n' \
    'stamp other.map 1,1 --flip h --rotate 90\ncopy 0,0,3,3 4,0\nmove 0,0,2,2 1,1\nshift 2,1 --wrap\nflip v\nrotate 90\n' \
    'crop 0,0,9,3\nresize 12x4 --anchor center --fill water\njoin other.map --side below\n' \
    'layer add top\nlayer merge top ground\nlayer rename ground g\nlayer hide g\nlayer move up bottom\nlayer remove d\n' \
    'object add o 1,1,2,2 --shape ellipse\nobject move o 2,0\nobject remove o\ntileset add sheet.png --tile-size 8x8\ntileset remove sheet --force\n'
seed_each moves 'go 0,2 # the key\nn; east 5\nset keys 2\nact door\nact @2\ngo 8,1\n'
seed events < <(mapevent export hall.map)
seed events < <(mapevent export --json hall.map)
seed tables < <(mapattr export hall.map)
seed_each tables 'tile;cost\r\nfloor;1,5\r\n' 'old,new\nfloor,swamp\n' '0 0 5 2\n1 1 8 1\n' \
    'version 1\n0\thall.map\t9\t3\t0\t0\t2\t2\t4\n' '1\t1\t0\n2\t1\t1\n'
seed rules < rules.json
ln -sf FILE list.txt
seed automap < shore.map
seed_each automap '# rules\n[*.map]\nshore.map\n'
seed squares < <(sed s/cave/floor/ "$samples/world/places.tsv" | head -n 4)
seed_each squares '0 0\n1.5,-2 # a point\n'
