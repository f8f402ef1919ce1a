load common

# sheet WIDTH HEIGHT TILE-ATTRIBUTES [KIND]: an embedded tileset on a sheet of noise.
sheet() {
    noise "$1" "$2" 1 "${4:-opaque}" > sheet.png
    echo "<tileset firstgid=\"1\" name=\"s\" $3><image source=\"sheet.png\"/></tileset>"
}

square='tilewidth="16" tileheight="16"'

random_maps_match() {
    noise 96 96 1 > a.png
    noise 96 96 2 "$1" > b.png
    for seed in $(seq "$2" "$3"); do
        echo "seed $seed"
        awk -v seed="$seed" -v blends="$4" -f "$TESTS/random.awk" -f "$TESTS/random_tmx.awk" > random.tmx
        like_tiled random.tmx $((2 * $4))
    done
}

@test "random maps in every orientation match Tiled exactly" {
    random_maps_match masked 1 60 0
}

@test "random translucent maps match Tiled within 2" {
    random_maps_match translucent 101 140 1
}

@test "the diagonal flip applies first, and swaps a tall tile's sides" {
    { sheet 16 32 'tilewidth="16" tileheight="32"'; csv_layer a 2 2 0,0,2684354561,0; } | tmx 2 2 | maprender > turned.png
    pngtopam -alphapam turned.png | pamcut 0 16 32 16 | pamtopng > ours.png
    pngtopam -alphapam sheet.png | pamflip -cw | pamtopng > expected.png
    same_picture ours.png expected.png 0
}

@test "hexagons mirror and then turn, as in Tiled" {
    { sheet 30 30 'tilewidth="30" tileheight="30"'; csv_layer a 2 2 268435457,536870913,2415919105,805306369; } |
        tmx 2 2 'orientation="hexagonal" tilewidth="30" tileheight="30" hexsidelength="14"' > hex.tmx
    like_tiled hex.tmx 0 12
}

@test "an oblique map leans by its skew" {
    printf 'map orientation=oblique skew=4,2\nlayer a\n| ~|\n|  |\n' | native 2x2 | maprender > a.png
    size_of a.png | is 40x36
    mapnew 1x1 --fill water | maprender > expected.png
    pngtopam -alphapam a.png | pamcut 20 2 16 16 | pamtopng > ours.png
    same_picture ours.png expected.png 0
}

@test "a sheet needs no margin after its last tile" {
    { sheet 256 64 'tilewidth="31" tileheight="31" margin="1" spacing="1"'; csv_layer a 2 1 8,9; } |
        tmx 2 1 'orientation="orthogonal" tilewidth="31" tileheight="31"' > margin.tmx
    like_tiled margin.tmx 0
    { sheet 33 16 "$square spacing=\"1\""; csv_layer a 2 1 1,2; } | tmx 2 1 > spacing.tmx
    like_tiled spacing.tmx 0
}

@test "the last tile of a very wide map is drawn" {
    mapnew 2100x1 | mappaint set 2099,0 brick | maprender > wide.png
    pngtopam -alphapam wide.png | pamcut 33584 0 16 16 | pamtopng > ours.png
    mapnew 1x1 --fill brick | maprender > expected.png
    same_picture ours.png expected.png 0
}

@test "a group's opacity multiplies its layers'" {
    printf 'group g opacity=0.5\nlayer a opacity=0.5\n|.|\nendgroup\n' | native 1x1 | maprender > a.png
    pixel a.png 0 0 | cut -d' ' -f4 | is 63
}

@test "blend modes follow their formulas" {
    mixed() {
        printf 'tileset c\ntile a glyph=" " color=#804020\ntile b color=#40c0ff\nlayer a\n1\nlayer b mode=%s\n2\n' "$1" |
            native 1x1 | maprender > a.png && pixel a.png 0 0
    }
    for mode in multiply screen add darken lighten difference; do mixed $mode; done |
        is '32 48 32 255' '160 208 255 255' '192 255 255 255' '64 64 32 255' '128 192 255 255' '64 128 223 255'
}

@test "tile objects and repeating images match Tiled" {
    { sheet 32 16 "$square" masked; cat; } << 'END' | tmx 5 5 > scene.tmx
<imagelayer name="sky" offsetx="5" repeatx="1"><image source="sheet.png" trans="ff00ff"/></imagelayer>
<objectgroup name="things">
 <object id="1" gid="1" x="10" y="50" width="32" height="32"/>
 <object id="2" gid="2147483650" x="20" y="40"/>
 <object id="3" gid="2" x="50" y="30" width="16" height="16" rotation="90"/>
 <object id="4" gid="2" x="0" y="70" visible="0"/>
</objectgroup>
END
    like_tiled scene.tmx 0
    maprender --hide-object-layers scene.tmx > ours.png
    tmxrasterizer --hide-layer things scene.tmx tiled.png
    same_picture ours.png tiled.png 0
    maprender --hide-image-layers scene.tmx > ours.png
    tmxrasterizer --no-smoothing --hide-layer sky scene.tmx tiled.png
    same_picture ours.png tiled.png 0
}

@test "layers are shown and hidden by name or group, in any case, and hiding wins" {
    printf 'layer low\n|.|\ngroup Up\nlayer high\n|~|\nendgroup\n' | native 1x1 > a.map
    mapnew 1x1 --fill grass | maprender > grass.png
    maprender --hide-layer up a.map | cmp - grass.png
    maprender --show-layer LOW a.map | cmp - grass.png
    maprender --show-layer low --show-layer high --hide-layer high a.map | cmp - grass.png
    refuses 'no layer named "hihg"*"high"' maprender --hide-layer hihg a.map
}

@test "an animated tile shows its first frame" {
    printf 'tile grass frames=5,100;0,100\nlayer a\n|.|\n' | native 1x1 | maprender |
        cmp - <(mapnew 1x1 --fill water | maprender)
}

@test "a tile with no picture is drawn from its colour and glyph" {
    printf 'tileset mine\ntile lava color=#ff4000 glyph=L\nlayer a\n|L|\n' | native 1x1 | maprender > a.png
    pixel a.png 0 0 | is '255 64 0 255'
    pngtopam a.png | ppmhist -noheader | wc -l | is 2
}

@test "an overlay tints only the cells that have values, low ones lighter" {
    mapnew 3x1 --fill floor > plain.map
    maprender plain.map > plain.png
    mapcost range 0,0 1 --mark r plain.map | maprender --overlay r > heat.png
    pixel heat.png 40 8 | is "$(pixel plain.png 40 8)"
    read -r _ near _ < <(pixel heat.png 8 8)
    read -r _ far _ < <(pixel heat.png 24 8)
    ((near > far + 100))
    refuses 'the tile layer "ground" is not one of the data layers' maprender --overlay ground plain.map
}

@test "a picture has a palette if it has at most 256 colours, and alpha only if it needs it" {
    kind() { maprender -o a.png && pngcheck a.png | grep -oE '[0-9]+-bit [A-Za-z+]+'; }
    mapnew 2x2 --fill grass | kind | is '8-bit palette'
    mapnew 9x9 --fill grass | mapcost range 0,0 4 --mark r | maprender --overlay r -o a.png
    pngcheck a.png | grep -q palette
    { sheet 32 16 "$square"; csv_layer a 2 1 1,2; } | tmx 2 1 | kind | is '24-bit RGB'
    { sheet 32 16 "$square"; csv_layer a 3 1 1,2,0; } | tmx 3 1 | kind | is '32-bit RGB+alpha'
}

@test "a picture of many bands is right, and the same on any number of threads" {
    { sheet 64 48 'tilewidth="16" tileheight="24"' translucent; csv_layer a 90 70 "$(seq 6300 | awk '{ print $1 % 9 }' | paste -sd,)"; } |
        tmx 90 70 > big.tmx
    like_tiled big.tmx 2
    pngcheck -q ours.png
    for threads in 1 7; do
        TILEPIPE_THREADS=$threads maprender big.tmx | cmp - ours.png
    done
}

@test "sheets may be any kind of PNG, or JPEG, or GIF" {
    noise 16 16 1 | pngtopam | pnmquant -quiet 16 > few.ppm
    pnmtopng -interlace few.ppm > a.png
    pamdepth 65535 few.ppm | pamtopng > b.png
    ppmtopgm few.ppm | pamdepth 3 | pnmtopng > c.png
    pnmtopng -transparent "$(ppmhist -noheader few.ppm | awk 'NR == 1 { printf "rgb:%02x/%02x/%02x", $1, $2, $3 }')" few.ppm > d.png
    pamtogif -quiet -interlace -transparent black few.ppm > e.gif
    pnmtojpeg few.ppm > f.jpg
    for image in a.png b.png c.png d.png e.gif f.jpg; do
        { echo "<tileset firstgid=\"1\" $square><image source=\"$image\"/></tileset>"; csv_layer a 1 1 1; } | tmx 1 1 > a.tmx
        like_tiled a.tmx 0
    done
}

@test "a missing, damaged or foreign image is an error that names it" {
    noise 16 16 1 > s.png
    mapnew 1x1 --tileset s.png --fill 1 > a.map
    truncate -s 200 s.png
    refuses 's.png: cannot read the PNG: it is cut short' maprender a.map
    printf 'RIFF....WEBPVP8 ' > s.png
    refuses 's.png: this is a WebP image' maprender a.map
    rm s.png
    refuses 'cannot open "*/s.png"' maprender a.map
}

@test "an unknown tile is an error that names it and its cell" {
    refuses 'layer "ground", cell 1,2: tile 500 is unknown' maprender < <(mapnew 3x3 | mappaint set 1,2 500)
}

@test "a picture is never written under another kind's name" {
    refuses 'not as "jpg"' maprender -o a.jpg < <(mapnew 1x1)
    [ ! -e a.jpg ]
}

@test "a preview never replaces the sheet that it is drawn with" {
    noise 16 16 1 | tee town.png > was.png
    mapnew 2x2 --tileset town.png --fill 1 -o town.tmx
    refuses 'would replace town.png, which the map is drawn with' maprender town.tmx -o town.png
    cmp was.png town.png
    maprender town.tmx -o was.png
}

@test "a picture's bytes do not depend on where the system puts our memory" {
    [ -z "${ASAN_OPTIONS:-}" ] || skip 'a sanitizer keeps addresses fixed'
    mapnew 1x1 --fill grass > a.map
    seq 700 | xargs -I {} maprender a.map -o {}.png
    cksum ./*.png | cut -d ' ' -f 1 | sort -u | wc -l | is 1
}
