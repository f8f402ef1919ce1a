# maprender beyond the plain picture: framing, scaling, actors, notes and many files.
load common

# Tiles of plain colour: red, green and blue, 4 pixels a side.
paints() {
    printf 'map tile-size=4x4\ntileset paints\n'
    printf 'tile %s glyph=%s color=%s\n' red r '#ff0000' green g '#00ff00' blue b '#0000ff'
}

varied() {
    noise 64 32 1 "${1:-opaque}" > set.png
    mapnew 12x9 --tileset set.png "${@:2}" | mappaint fill 1,2,3,4+h,5,6+dv,7,8
}

@test "it stands in for tmxrasterizer, with the same options" {
    varied | mapattr animate 1 2@100,3@50 | mappaint layer add top | mappaint scatter 5 -l top | mappaint layer hide top |
        mapconv -o a.tmx
    for options in '--scale 3' '--tilesize 32' '--size 4000' '--scale 0.25' --ignore-visibility '--hide-layer GROUND' \
        '--hide-layer none' '--advance-animations '{100,101,150,151}; do
        echo "$options"
        # shellcheck disable=SC2086  # an option and its value
        maprender $options --no-smoothing a.tmx ours.png && tmxrasterizer $options --no-smoothing a.tmx tiled.png
        [[ $options == *0.25 ]] || same_picture ours.png tiled.png 0
        size_of ours.png | is "$(size_of tiled.png)"
    done
    refuses 'too many arguments*-o FILE' maprender a.tmx b.tmx
    refuses 'no layer named "gruond"*ground' maprender a.tmx --hide-layer gruond
    refuses 'not as "jpg"' maprender a.tmx a.jpg
}

@test "enlarging repeats pixels, and shrinking averages them" {
    varied > a.map
    maprender a.map | pngtopam | ppmtoppm > a.ppm
    same_picture <(maprender a.map --scale 7) <(pamenlarge 7 a.ppm | pamtopng) 0
    for width in 96 120 12; do
        same_picture <(maprender a.map --size $width) <(pamscale -linear -xsize $width a.ppm | pamtopng) 1
    done
    maprender a.map --scale 0.001 > dot.png
    size_of dot.png | is 1x1
    pixel dot.png 0 0 | cut -d ' ' -f 4 | is 255
}

@test "what is transparent lends no colour to an average" {
    { paints; printf 'layer a\n|r |\n|  |\n'; } | native 2x2 | maprender --size 1 > a.png
    pixel a.png 0 0 | is '255 0 0 64'
}

@test "a region, or a camera's view, is that part of the whole picture" {
    for orientation in orthogonal isometric staggered hexagonal; do
        varied masked --orientation $orientation --tile-size 8x8 > a.map
        maprender a.map whole.png
        maprender a.map view.png --camera 5,4 --view 22x14
        # The centre of the cell is found by painting it alone.
        mappaint erase 0,0,12,9 a.map | mapattr set --at 5,4 dot=1 | maprender --overlay dot | pngtopam -alpha |
            pnmcrop -black -reportfull | awk '{ print -$1 + $5 / 2 - 11, -$3 + $6 / 2 - 7 }' > corner
        # shellcheck disable=SC2046  # two numbers
        same_picture view.png <(part whole.png $(cat corner) 22 14) 0
    done
    varied > a.map
    same_picture <(maprender a.map --region 2,3,4,5) <(part <(maprender a.map) 32 48 64 80) 0
    refuses 'outside the map' maprender a.map --region 12,0,1,1
}

@test "--bounds content shows all of a tall tile, and only the tiles of an infinite map" {
    noise 16 32 1 > tall.png
    mapnew 3x3 | mappaint tileset add tall.png --tile-size 16x32 | mappaint set 1,0 tall:0 | maprender --bounds content > a.png
    same_picture a.png tall.png 0
    mapnew 1x1 --infinite | mappaint set -40,7 wall | maprender --bounds content > b.png
    size_of b.png | is 16x16
    refuses 'nothing to draw' maprender --bounds content < <(mapnew 2x2)
}

@test "a background is a colour or the map's own, and makes the picture opaque" {
    mapnew 2x2 | mapattr set background=#123456 > a.map
    pixel <(maprender a.map) 0 0 | is '0 0 0 0'
    pixel <(maprender a.map --background map) 31 31 | is '18 52 86 255'
    pixel <(maprender a.map --background '#80ff0000') 5 5 | is '255 0 0 128'
    refuses '--background: found "mauve"' maprender a.map --background mauve
}

@test "a layer slides by 1 less its parallax, times the view's distance from the origin" {
    { paints; printf 'group g parallax=0.5,1\nlayer far parallax=0.5,0\n|  r       |\nendgroup\n'; } | native 10x1 > a.map
    # The view's centre is 22,2, so the tile moves from 8,0 by 16.5 and 2, and the view begins at 12,-8.
    maprender a.map --camera 5,0 --view 20x20 | pngtopam -alpha | pnmcrop -black -reportfull | cut -d ' ' -f 1,3 | is '-13 -10'
    mapattr set parallax-origin=22,2 a.map | maprender --camera 5,0 --view 40x20 | pngtopam -alpha |
        pnmcrop -black -reportfull | cut -d ' ' -f 1,3 | is '-6 -8'
}

@test "a view opens only the images that it shows" {
    printf 'tileset basic\ntileset far tile-size=16x16 image=gone.png\nlayer a\n' | native 99x1 | mappaint set 98,0 1025 > a.map
    maprender a.map --camera 0,0 --view 64x64 > a.png
    refuses gone.png maprender a.map
}

@test "an actor is over the ground, behind what is overhead, and sorted against tall things by its feet" {
    ppmmake '#ffff00' 4 8 | pamtopng > tall.png
    { paints; printf 'layer ground\n|ggg|\n|ggg|\n|ggg|\nlayer roofs role=overhead\n|  b|\n|   |\n|   |\n'; } | native 3x3 |
        mappaint tileset add tall.png --tile-size 4x8 | mappaint set 0,1 tall:0 | mappaint object add post 1,2 --tile tall:0 > a.map
    seen() { pixel <(maprender a.map --actor "red@$1,$2") $((4 * $1 + 1)) $((4 * $2 + 1)); }
    seen 1 0 | is '255 0 0 255'
    seen 2 0 | is '0 0 255 255'
    seen 0 0 | is '255 255 0 255'
    seen 0 1 | is '255 0 0 255'
    seen 1 1 | is '255 255 0 255'
    seen 1 2 | is '255 0 0 255'
    maprender a.map --actor tall:0@2,0 --actor red@-1,0 > edge.png
    size_of edge.png | is 12x12
}

@test "an actor changes no pixel that it does not cover" {
    noise 16 32 2 translucent > tall.png
    mapnew 3x3 --fill grass --layers a,b | mappaint tileset add tall.png --tile-size 16x32 | mappaint fill tall:0 -l b > a.map
    maprender a.map --actor hero@1,1 > with.png
    run -1 same_picture with.png <(maprender a.map) 0
    # The hero's picture is clear at its corners.
    same_picture <(part with.png 16 16 2 2) <(part <(maprender a.map) 16 16 2 2) 0
}

@test "text objects are drawn in their colour and place, and shapes only on request" {
    tmx 8 2 > a.tmx <<'END'
<objectgroup><object name="sign" x="0" y="0" width="128" height="32"><text color="#ff0000" halign="right">Hi</text></object>
<object name="zone" x="8" y="16" width="20" height="12"/></objectgroup>
END
    same_picture <(part <(maprender a.tmx) 0 0 100 32) <(mapnew 25x8 --tile-size 4x4 | maprender) 0
    maprender a.tmx | pngtopam -alphapam | pamtable | tr '|' '\n' | awk '$4 == 255 { print $1, $2, $3 }' | sort -u | is '255 0 0'
    pixel <(maprender a.tmx --show objects) 8 22 | is '86 216 255 255'
    pixel <(maprender a.tmx --show objects --hide-object zone) 8 22 | cut -d ' ' -f 4 | is 56
}

@test "--show marks the grid, what is solid, and events" {
    mapnew 4x4 --fill floor | mappaint set 1,1 wall | mapevent add e --at 3,3 --do win > a.map
    maprender a.map plain.png
    differs() { ! same_picture <(part <(maprender a.map --show "$1") "${@:2}") <(part plain.png "${@:2}") 0 > /dev/null; }
    differs grid 16 5 1 1
    run -1 differs grid 17 1 15 15
    differs solid 20 20 1 1
    run -1 differs solid 32 0 32 64
    differs events 55 55 1 1
    run -1 differs objects 0 0 64 64
    differs coords 0 0 16 16
    differs cost 0 0 16 16
    refuses '--show*"grd"*grid' maprender a.map --show grd
}

@test "a heat map darkens steadily, and its legend keeps out of its way" {
    mapnew 24x12 --fill floor | mapcost range 0,11 8 --mark reach > a.map
    maprender a.map --overlay reach --no-legend > bare.png
    for x in 0 1 2 3 4 5 6 7 8; do pixel bare.png $((16 * x + 4)) 180; done |
        awk '{ light = 3 * $1 + 6 * $2 + $3; if (NR > 1 && light >= last) exit 1; last = light }'
    maprender a.map --overlay reach > legend.png
    run -1 same_picture legend.png bare.png 0
    same_picture <(part legend.png 0 0 160 192) <(part bare.png 0 0 160 192) 0
}

@test "a path is a line, and sight is fog" {
    { paints; printf 'layer a\n|bbgbb|\n|bbbbb|\n'; } | native 5x2 | mapattr set --tile green opaque=true > a.map
    mapcost path 0,1 4,1 --mark m a.map | maprender --overlay m --scale 8 > path.png
    pixel path.png 64 48 | is '255 242 122 255'
    pixel path.png 64 60 | is '0 0 255 255'
    same_picture path.png <(mapcost path 0,1 4,1 a.map | maprender a.map --path - --scale 8) 0
    mapcost sight 0,0 9 --mark m a.map | maprender --overlay m > fog.png
    pixel fog.png 5 1 | is '0 0 255 255'
    (($(pixel fog.png 13 1 | cut -d ' ' -f 3) < 100))
}

@test "a tint multiplies, and a fade goes toward a colour" {
    { paints; printf 'tile grey glyph=x color=#c8c8c8\nlayer a\n|x |\n'; } | native 2x1 > a.map
    pixel <(maprender a.map --tint '#ff8000') 0 0 | is '200 100 0 255'
    pixel <(maprender a.map --fade 0.25 --show grid) 2 2 | is '150 150 150 255'
    pixel <(maprender a.map --fade 1 --fade-to white) 0 0 | is '255 255 255 255'
    pixel <(maprender a.map --fade 1 --fade-to white) 6 0 | cut -d ' ' -f 4 | is 0
}

@test "a world is its maps in their places" {
    varied | mapconv -o a.tmx
    mappaint flip h a.tmx -o b.tmx
    echo '{"type":"world","maps":[{"fileName":"a.tmx","x":-50,"y":10},{"fileName":"b.tmx","x":100,"y":-30}]}' > all.world
    like_tiled all.world 0
    refuses '--level NAME' maprender all.world --region 0,0,1,1
}

@test "--compress small keeps every pixel in fewer bytes" {
    cp "$ROOT/samples/town/town.map" .
    maprender town.map fast.png
    maprender town.map small.png --compress small
    pngcheck -q small.png
    same_picture fast.png small.png 0
    (($(wc -c < small.png) < $(wc -c < fast.png)))
}

@test "--split and --per-layer write pictures that add up to the whole" {
    varied | mappaint layer add '../top' | mappaint scatter 5 -l ../top > a.map
    maprender a.map whole.png
    maprender a.map --split 100 -o piece.png
    printf '%s\n' piece* | is piece-{0,1}-{0,1}.png
    same_picture piece-1-1.png <(part whole.png 100 100 92 44) 0
    maprender a.map --per-layer layers
    printf '%s\n' layers/* | is layers/01-ground.png layers/02-.._top.png
    same_picture layers/02-* <(maprender a.map -l ../top) 0
}

@test "a pyramid's top tiles are the picture, and each lower one is a quarter of it" {
    varied | mappaint resize 40x20 --fill 3,4 > a.map
    maprender a.map whole.png
    maprender a.map --pyramid web
    find web -type f | sort | is web/0/0/0.png web/1/{0,1}/0.png web/2/{0,1,2}/{0,1}.png web/index.html
    pngcheck -q web/*/*/*.png
    same_picture web/2/1/0.png <(part whole.png 256 0 256 256) 0
    same_picture <(part web/0/0/0.png 0 0 160 80) <(maprender a.map --scale 0.25) 1
}

@test "a pyramid's page pans and zooms in a browser, and the map's text stays text" {
    command -v chromium > /dev/null || skip 'there is no chromium'
    sly='</script><img src=x onerror=document.title=1><!--'
    mapnew 128x128 --fill grass | mapattr set "title=$sly" | mappaint object add "$sly" 64,64 | maprender --pyramid web
    cat >> web/index.html <<'END'
<pre id="log"></pre><script>
const log = text => document.getElementById('log').textContent += `\n> ${text}`;
const send = (kind, clientX, clientY, more) => document.getElementById('view').dispatchEvent(
    new (kind == 'wheel' ? WheelEvent : PointerEvent)(kind, { clientX, clientY, bubbles: true, ...more }));
const finest = () => Math.max(...[...document.images].map(image => image.getAttribute('src')[0]));
const label = document.querySelector('span'), first = finest();
log(`text ${label.textContent == document.title && document.title.length}`);
send('wheel', innerWidth / 2, innerHeight / 2, { deltaY: -600 });
log(`zoom ${first < 3} ${finest()}`);
const before = label.offsetLeft;
send('pointerdown', 100, 100); send('pointermove', 170, 100); send('pointerup', 170, 100);
log(`pan ${label.offsetLeft - before}`);
setTimeout(() => log(`loaded ${[...document.images].every(image => image.naturalWidth == 256)}\n`), 2000);
</script>
END
    ((EUID)) || as_root=--no-sandbox
    timeout 60 chromium --headless ${as_root:+"$as_root"} --disable-gpu --disable-background-networking --disable-component-update \
        --no-first-run --user-data-dir=profile --virtual-time-budget=5000 --dump-dom "file://$PWD/web/index.html" 2> /dev/null |
        sed -n 's/^&gt; //p' | is "text ${#sly}" 'zoom true 3' 'pan 70' 'loaded true'
}

@test "the sample scenes are what their script makes" {
    cp -r "$ROOT/samples/scenes" .
    scenes/make.sh
    for film in lake shore maze; do
        cmp <(giftopnm -image=all "scenes/$film.gif") <(giftopnm -image=all "$ROOT/samples/scenes/$film.gif")
    done
}
