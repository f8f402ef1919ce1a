load common

# part PICTURE X Y WIDTH HEIGHT
part() {
    pngtopam -alphapam "$1" | pamcut "$2" "$3" "$4" "$5" | pamtopng
}

# Lays pictures side by side.
beside() {
    local picture parts=()
    for picture; do
        pngtopam -alphapam "$picture" > "$picture.pam"
        parts+=("$picture.pam")
    done
    pamcat -leftright "${parts[@]}" | pamtopng
}

# flipped PICTURE PAMFLIP-OPTION
flipped() {
    pngtopam -alphapam "$1" | pamflip "$2" | pamtopng
}

# Tiled draws the map as this picture.
looks_like() {
    tmxrasterizer --no-smoothing "$1" tiled.png
    same_picture tiled.png "$2" 0
}

# A tileset file with 12 tiles of 8x8 on s.png, and standard input as its other contents.
tsx() {
    noise 32 24 1 > s.png
    printf '<tileset name="s" tilewidth="8" tileheight="8"><image source="s.png"/>%s</tileset>\n' "$(cat)"
}

# level CELLS [MORE]: a Tiled map of one row, which uses s.tsx.
level() {
    local commas=${1//[^,]/}
    { echo '<tileset firstgid="1" source="s.tsx"/>'; csv_layer a $((${#commas} + 1)) 1 "$1"; echo "${2:-}"; } |
        tmx $((${#commas} + 1)) 1 'orientation="orthogonal" tilewidth="8" tileheight="8"'
}

# scattered WIDTH HEIGHT TILE-SIZE SEED [KIND] [FLIPS]: a picture of six tiles, strewn at random.
scattered() {
    local width=${3%x*} height=${3#*x} cells
    noise $((width * 3)) $((height * 2)) "$4" "${5:-opaque}" > six.png
    cells=$(awk -v seed="$4" -v count=$(($1 * $2)) -v flips="${6:-0}" -f "$TESTS/random.awk" -f <(echo 'BEGIN {
        for (i = 0; i < count; i++) printf "%s%.0f", i ? "," : "", 1 + below(6) + one_of(flips) * 2 ^ 29 }'))
    { echo "<tileset firstgid=\"1\" name=\"six\" tilewidth=\"$width\" tileheight=\"$height\"><image source=\"six.png\"/></tileset>"
        csv_layer a "$1" "$2" "$cells"
    } | tmx "$1" "$2" "orientation=\"orthogonal\" tilewidth=\"$width\" tileheight=\"$height\"" | maprender
}

@test "slice numbers tiles as it meets them, and leaves transparent cells empty" {
    noise 8 8 1 > a.png
    noise 8 8 2 > b.png
    noise 8 8 3 | pngtopam | pnmtopng -force -alpha <(pgmmake 0 8 8) > clear.png
    beside a.png b.png clear.png a.png > picture.png
    maptiles slice picture.png --tile-size 8x8 --sheet out.png | mapconv -t csv | is 1,2,0,1
    same_picture out.png <(beside a.png b.png) 0
}

@test "slice then render is the picture" {
    for seed in 1 2 3 4 5 6; do
        size=$((seed + 2))x$((seed % 2 ? seed + 2 : 5)) kinds=(opaque masked translucent)
        scattered 7 5 "$size" "$seed" "${kinds[seed % 3]}" "0 2 4 6$( ((seed % 2)) && echo ' 1 3 5 7')" > picture.png
        maptiles slice --tile-size "$size" --sheet out.png < picture.png | maprender > back.png
        same_picture back.png picture.png 0
        maptiles slice picture.png --tile-size "$size" --flips --sheet out.png | maprender > back.png
        same_picture back.png picture.png 0
        size_of out.png | is "$((${size%x*} * 3))x$((${size#*x} * 2))"
    done
}

@test "--flips finds all eight ways to turn a tile, as Tiled draws them" {
    noise 8 8 1 > 0.png
    for way in -lr -tb -r180 -cw -ccw -xy -xform=transpose,leftright,topbottom; do
        flipped 0.png "$way" > "0$way.png"
    done
    beside 0.png 0-*.png > picture.png
    maptiles slice picture.png --tile-size 8x8 --flips --sheet out.png -o out.tmx
    same_picture out.png 0.png 0
    looks_like out.tmx picture.png
}

@test "slice guesses the tile size and the offset" {
    for size in 8x8 16x16 12x20; do
        scattered 14 24 "$size" 1 > whole.png
        maptiles slice whole.png | cut -f 1-4 | sed -n 1p | is "$size"$'\t0\t0\t6'
        part whole.png 3 5 100 180 > cut.png
        maptiles slice cut.png --json | jq -c '.[0] | [.x, .y]' | is "[$((${size%x*} - 3)),$((${size#*x} - 5))]"
    done
    maptiles slice cut.png --crop --sheet out.png 2> note | maprender > back.png
    is 'maptiles: guessed --tile-size 12x20 --offset 9,15' < note
    same_picture back.png <(part cut.png 9 15 84 160) 0
    scattered 9 9 1x1 1 | pngtopam | pamenlarge 24 | pamtopng | maptiles slice | sed -n 1p | cut -f 1 | is 24x24
    noise 40 40 1 translucent > photo.png
    refuses 'photo.png: no part of the picture repeats*--tile-size' maptiles slice photo.png --sheet out.png
}

@test "partial tiles are padded, and a better offset is only suggested" {
    scattered 12 12 8x8 1 > whole.png
    part whole.png 3 5 90 80 > cut.png
    maptiles slice cut.png --tile-size 8x8 --offset 5,3 --sheet out.png 2> note | maprender > back.png
    grep -qF "96x88 pixels, with the picture's 90x80 at 3,5" note
    same_picture <(part back.png 3 5 90 80) cut.png 0
    pixel back.png 2 5 | is '0 0 0 0'
    maptiles slice cut.png --tile-size 8x8 --sheet out.png 2> note | maprender > back.png
    grep -qF -- '--offset 5,3 would give fewer tiles' note
    same_picture <(part back.png 0 0 90 80) cut.png 0
}

@test "--tileset matches a sheet, a tileset or basic, and strangers go to --sheet" {
    tsx <<< '' > s.tsx
    part s.png 8 8 8 8 > 6.png
    flipped 6.png -lr > mirrored.png
    beside 6.png mirrored.png > picture.png
    maptiles slice picture.png --tileset s.tsx --flips | mapconv -t csv | is 6,2147483654
    refuses 'picture.png:*1,0*no tile that looks like this*--flips' maptiles slice picture.png --tileset s.tsx
    maptiles slice picture.png --tileset s.png --tile-size 8x8 --sheet new.png -o out.tmx
    mapconv -t csv out.tmx | is 6,13
    looks_like out.tmx picture.png
    mapnew 2x1 --fill road | maprender | maptiles slice --tileset basic | mapconv -t csv | is 7,7
}

@test "paths lead to the sheet from wherever the map goes" {
    mkdir art maps
    scattered 3 3 8x8 1 > picture.png
    maptiles slice picture.png --tile-size 8x8 --sheet art/s.png > maps/a.map
    grep -qF ../art/s.png maps/a.map
    maptiles extrude -i --sheet art/wide.png maps/a.map
    same_picture <(maprender maps/a.map) picture.png 0
}

@test "an export measures the new sheet, and not the one that it replaces" {
    noise 16 8 1 > picture.png
    noise 64 64 2 > out.png
    maptiles slice picture.png --tile-size 8x8 --sheet out.png -t tmj --profile phaser |
        jq '.tilesets[0].tilecount' | is 2
}

@test "a failure leaves every file as it was" {
    noise 16 8 1 > picture.png
    echo old > out.png
    slice=(maptiles slice picture.png --tile-size 8x8)
    refuses 'missing/a.map: cannot write' "${slice[@]}" --sheet out.png -o missing/a.map
    refuses 'would replace a file that is being read' "${slice[@]}" --sheet picture.png
    refuses 'would be written twice' "${slice[@]}" --sheet out.png -t text -o ./out.png
    refuses 'pictures are written as PNG' "${slice[@]}" --sheet out.jpg
    refuses 'nowhere to go*--sheet' "${slice[@]}"
    refuses 'out.png: this is not a PNG' maptiles pack picture.png out.png
    refuses '--columns does not apply to prune' maptiles prune --columns 3 a.map
    is old < out.png
    find . -type f ! -name 'separate-stderr*' | sort | is ./out.png ./picture.png
}

@test "no picture goes to a terminal" {
    noise 8 8 1 > a.png
    for verb in 'pack a.png' 'sheet basic' 'extrude a.png --tile-size 8x8' 'palette a.png --replace f0f=000'; do
        run -2 on_terminal "maptiles $verb"
        [[ $output == *'not for a terminal'* ]]
    done
}

@test "pack stands sprites at the bottom left, and names them after their files" {
    noise 8 8 1 > 1-wall.png
    noise 4 6 2 > key.png
    maptiles pack 1-wall.png key.png --sheet out.png -o out.tsx
    size_of out.png | is 16x8
    same_picture <(part out.png 0 0 8 8) 1-wall.png 0
    same_picture <(part out.png 8 2 4 6) key.png 0
    mapnew 2x1 --tileset out.tsx --fill key | mappaint set 1,0 wall | mapconv -t csv | is 2,1
    refuses '1-wall.png: it is 8x8*4x6' maptiles pack key.png 1-wall.png --tile-size 4x6
}

@test "split heeds margin and spacing, and pack undoes it" {
    noise 28 19 1 > spaced.png
    maptiles split spaced.png --tile-size 8x8 --margin 2 --spacing 1 -o spaced
    same_picture spaced/5.png <(part spaced.png 20 11 8 8) 0
    tsx <<< '' > s.tsx
    maptiles split s.tsx -o tiles
    same_picture <(maptiles pack tiles/*.png --columns 4) s.png 0
    refuses 's.png: a picture does not say how large*--tile-size' maptiles split s.png -o tiles
}

@test "no name steers split out of its folder, or over a file that is needed" {
    tsx <<< '<tile id="0"><properties><property name="name" value="../../up"/></properties></tile>' > s.tsx
    maptiles split s.tsx -o tiles
    [ -f tiles/00-.._.._up.png ]
    noise 8 8 1 > 1.png
    echo '<tileset name="c"><tile id="0"><image source="1.png"/></tile><tile id="1"><image source="s.png"/></tile></tileset>' > c.tsx
    refuses '1.png" would replace a file that is still needed' maptiles split c.tsx -o .
    [ ! -e 0.png ]
}

@test "prune keeps frames and terrain sets whole, and renumbers them" {
    tsx > s.tsx << 'END'
<tile id="2"><properties><property name="cost" value="3"/></properties></tile>
<tile id="5"><animation><frame tileid="7" duration="9"/><frame tileid="5" duration="9"/></animation></tile>
<tile id="7"><animation><frame tileid="1" duration="9"/></animation></tile>
<wangsets><wangset name="w" type="corner" tile="9"><wangcolor name="c" color="#ff0000" tile="-1" probability="1"/>
<wangtile tileid="11" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
END
    level 6,0,2147483654 > a.tmx
    maptiles prune a.tmx --sheet out.png -o out.tmj
    jq -c '.layers[0].data, (.tilesets[0] | [.tiles[] | [.id, .animation[].tileid]],
        [.wangsets[0] | .tile, .wangtiles[].tileid])' out.tmj | is '[2,0,2147483650]' '[[1,2,1],[2,0]]' '[3,4]'
    same_picture <(part out.png 0 8 8 8) <(part s.png 24 16 8 8) 0
    maptiles prune a.tmx --sheet out.png --thin-terrains --keep s:2 -t tmj |
        jq -c '.tilesets[0] | [.tilecount, .tiles[0].id, .wangsets[0].tile]' | is '[4,1,-1]'
}

@test "prune counts and renumbers objects, events' tiles and glyphs" {
    tsx <<< '<tile id="9"><properties><property name="name" value="gate"/></properties></tile>' > s.tsx
    level 3,3 '<objectgroup name="o"><object id="1" gid="5" x="0" y="8"/></objectgroup>' |
        mapevent add e --at 0,0 --do 'tile 0,0 8; tile 1,0 s:11+h; tile 1,0 gate' > a.map
    maptiles prune a.map --sheet out.png > out.map
    grep -qF 'tile 0,0 s:2; tile 1,0 s:4+h; tile 1,0 gate' out.map
    mapconv -t tmj out.map | jq -c '[.layers[0].data[], .layers[1].objects[0].gid]' | is '[1,1,2]'
    diff <(grep '^|' a.map) <(grep '^|' out.map)
}

@test "prune rewrites the maps that share a tileset, and its file only if given" {
    tsx <<< '' > s.tsx
    level 4,12 > a.tmx
    level 12,7 | mapconv -o b.tmj
    tmxrasterizer --no-smoothing a.tmx a.png
    tmxrasterizer --no-smoothing b.tmj b.png
    cp a.tmx alone.tmx
    cksum s.png s.tsx > sums
    refuses 'would replace a file that is still needed' maptiles prune -i --sheet s.png a.tmx b.tmj
    refuses 'no map that was given uses' maptiles prune -i --sheet s.png s.tsx
    maptiles prune -i --sheet alone.png alone.tmx
    cksum s.png s.tsx | diff sums -
    looks_like alone.tmx a.png

    maptiles prune -i --sheet s.png a.tmx b.tmj s.tsx
    size_of s.png | is 24x8
    grep -qF 'source="s.tsx"' a.tmx
    looks_like a.tmx a.png
    looks_like b.tmj b.png
}

@test "prune takes more maps than a process may have open by default" {
    tsx <<< '' > s.tsx
    level 9 | tee {1..150}.tmx > /dev/null
    (ulimit -Sn 100 && maptiles prune -i --sheet s.png s.tsx ./*.tmx)
    mapconv -t csv 150.tmx | is 1
}

@test "one bad map keeps prune from changing any" {
    tsx <<< '' > s.tsx
    level 4 > a.tmx
    level 1,40 > unknown.tmx
    echo '<template><tileset firstgid="1" source="s.tsx"/><object gid="9" width="8" height="8"/></template>' > t.tx
    level 2 '<objectgroup name="o"><object id="1" template="t.tx" x="0" y="8"/></objectgroup>' > made.tmx
    level 2 '<tileset firstgid="13" source="s.tsx"/>' > twice.tmx
    cksum ./*.* > sums
    refuses 'twice.tmx:*"s.tsx" twice' maptiles prune -i --sheet out.png s.tsx twice.tmx
    refuses 'unknown.tmx:*1,0*no tile with id 39' maptiles prune -i --sheet s.png s.tsx a.tmx unknown.tmx
    refuses 'made.tmx:*t.tx*--embed' maptiles prune -i --sheet s.png s.tsx a.tmx made.tmx
    refuses 'built in' maptiles prune --sheet out.png <(mapnew 1x1)
    cksum ./*.* | diff sums -
    same_picture <(maptiles prune --embed --sheet out.png made.tmx | maprender) <(maprender made.tmx) 0
}

@test "prune takes a tileset with no sheet, and keeps colour tiles off a sheet" {
    tsx <<< '<tile id="20"><properties><property name="color" value="#ff0000"/></properties></tile>' > s.tsx
    level 1,2,3,4,5,21 | maptiles prune --sheet out.png | maprender > back.png
    pixel back.png 44 4 | is '255 0 0 255'
    echo '<tileset name="s"><tile id="0"><image source="x.png"/></tile><tile id="4"><image source="s.png"/></tile></tileset>' > s.tsx
    level 5 | maptiles prune | mapconv -t tmj | jq -c '.tilesets[0].tiles[] | [.id, .image]' | is '[0,"s.png"]'
}

@test "prune and extrude leave the render of random maps unchanged" {
    noise 96 96 1 > a.png
    noise 96 96 2 masked > b.png
    for seed in $(seq 1 12); do
        echo "seed $seed"
        awk -v seed="$seed" -v blends=0 -f "$TESTS/random.awk" -f "$TESTS/random_tmx.awk" > random.tmx
        maprender random.tmx > before.png
        names=$(mapinfo tiles random.tmx | cut -f 1 | uniq)
        for name in ${names:?}; do
            maptiles extrude -i --tileset "$name" --border $((seed % 3)) --sheet "$name-wide.png" random.tmx
            same_picture <(maprender random.tmx) before.png 0
            maptiles prune -i --tileset "$name" --sheet "$name-few.png" random.tmx
            same_picture <(maprender random.tmx) before.png 0
        done
    done
    looks_like random.tmx before.png
}

@test "extrude repeats edges and corners, and prune keeps them" {
    tsx <<< '' > s.tsx
    maptiles extrude -i --border 2 --sheet wide.png s.tsx
    size_of wide.png | is 48x36
    same_picture <(part wide.png 14 14 8 8) <(part s.png 8 8 8 8) 0
    same_picture <(part wide.png 12 14 1 8) <(part s.png 8 8 1 8) 0
    pixel wide.png 23 23 | is "$(pixel s.png 15 15)"
    same_picture <(maptiles extrude s.png --tile-size 8x8 --border 2) wide.png 0
    level 6 | maptiles prune --sheet one.png > /dev/null
    same_picture one.png <(part wide.png 12 12 12 12) 0
}

@test "sheet shows each tile, and its labels tell numbers from ids and names" {
    noise 8 8 1 > a.png
    maptiles sheet a.png --tile-size 8x8 --scale 2 > numbers.png
    same_picture <(part numbers.png 6 21 16 16) <(pngtopam a.png | pamenlarge 2 | pamtopng) 0
    run ! same_picture numbers.png <(maptiles sheet a.png --tile-size 8x8 --scale 2 --ids) 0
    maptiles sheet basic | pngcheck
}

@test "metatiles share blocks, pad the edges, and look as the cells did" {
    printf '%s\n' 1,2,1,2,3 7,9,7,9,3 0,0,6,6,3 | mapconv -f csv > a.map
    maptiles metatiles a.map --table blocks.csv -t csv | is 1,1,2 0,3,4
    is 1,2,7,9 3,0,3,0 6,6,0,0 3,0,0,0 < blocks.csv
    maptiles metatiles a.map | mapattr get --tile 3 tiles | is 6,6,0,0
    maptiles metatiles a.map --size 5x1 --sheet blocks.png -o blocks.tmx
    looks_like blocks.tmx <(maprender a.map)
    refuses 'need an orthogonal' maptiles metatiles <(mapnew 2x2 --orientation hexagonal)
}

stripes() {
    echo 'P3 4 1 255  255 0 0  0 128 0  255 0 0  0 0 255' | pamtopng > day.png
}

@test "palette counts colours as netpbm does" {
    noise 9 9 1 > a.png
    diff <(maptiles palette a.png | cut -f 1,2 | sort) \
        <(pngtopam a.png | ppmhist -noheader | awk '{ printf "#%02x%02x%02x\t%d\n", $1, $2, $3, $5 }' | sort)
}

@test "palette reads and writes .gpl and .hex" {
    stripes
    maptiles palette day.png -t hex | is ff0000 008000 0000ff
    maptiles palette day.png -o day.gpl
    is 'GIMP Palette' 'Name: day' '#' $'255   0   0\tff0000' $'  0 128   0\t008000' $'  0   0 255\t0000ff' < day.gpl
    printf '\xef\xbb\xbfGIMP Palette\r\nChannels: RGBA\r\n# note\r\n\r\n1 2 3 255 deep sea\r\n' |
        maptiles palette | is $'#010203\t0\tdeep sea'
    printf '112233\r\n#AABBCC\r\n112233' | maptiles palette -t hex | is 112233 aabbcc 112233
    printf 'GIMP Palette\n1 2 300\n' > bad.gpl
    refuses 'bad.gpl:2: found "1 2 300"' maptiles palette bad.gpl
    printf '112233\n#44556\n' > bad.hex
    refuses 'bad.hex:2: found "#44556"' maptiles palette bad.hex
}

@test "palette swaps colours all at once, place for place" {
    stripes
    printf '%s\n' 008000 ff0000 > from.hex
    printf '%s\n' ff0000 008000 > to.hex
    maptiles palette day.png --from from.hex --swap to.hex --replace '#00f=010203' |
        pngtopam | pamtable | xargs | is '0 128 0|255 0 0| 0 128 0| 1 2 3'
    refuses 'to.hex has 2 colours, but the sheet has 3' maptiles palette day.png --swap to.hex
    noise 4 1 1 translucent > glass.png
    printf '%s\n' 000001 000002 000003 000004 > four.hex
    pixel <(maptiles palette glass.png --swap four.hex) 1 0 | is "0 0 2 $(pixel glass.png 1 0 | cut -d ' ' -f 4)"
}

@test "palette recolours a map's sheet, but not its transparent colour" {
    stripes
    echo '<tileset name="s" tilewidth="4" tileheight="1"><image source="day.png" trans="ff0000"/></tileset>' > s.tsx
    printf '%s\n' 111111 222222 > night.hex
    mapnew 1x1 --tileset s.tsx --fill 1 | maptiles palette --swap night.hex --sheet night.png | maprender > back.png
    pngtopam -alpha back.png | pamdepth 255 | pamtable | xargs | is '0 255 0 255'
    pixel night.png 3 0 | is '34 34 34 255'
}
