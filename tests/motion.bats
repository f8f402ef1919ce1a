# maprender's animations, its view from inside, and what it shows on a terminal.
load common

# Every frame of a film, as ffmpeg decodes it.
frames() {
    ffmpeg -v error -i "$1" -vsync passthrough -f rawvideo -pix_fmt rgba -
}

times() {
    ffprobe -v error -show_entries packet=duration_time -of csv=p=0 "$1" | awk '{ print $1 * 1000 }' | xargs
}

# Sets the colour of transparent pixels aside, since decoders differ on it.
seen() {
    od -An -v -tu1 -w4 | awk '{ print $4 ? $0 : "" }' | cksum
}

raw() {
    maprender "$@" | pngtopam -alphapam | pamchannel -tupletype RGB_ALPHA 0 1 2 3 | sed '1,/^ENDHDR$/d'
}

flickering() {
    noise 16 4 1 "$1" | pngtopam -alphapam | pamdepth 3 | pamdepth 255 | pamtopng > set.png
    mapnew 5x4 --tileset set.png --tile-size 4x4 --fill 1 | mapattr animate 2 2@100,3@200 | mapattr animate 4 4@150,1@50 |
        mappaint set 1,1 2 | mappaint set 3,2 4+h
}

@test "an animation covers one whole loop, with a frame for each change" {
    for kind in opaque masked; do
        flickering $kind > a.map
        for film in a.png a.gif; do
            maprender a.map --animate -o $film
            times $film | is '100 50 50 100 50 50 150 50'
            frames $film | seen | is "$(for time in 0 100 150 200 300 350 400 550; do
                raw a.map --advance-animations $((time + 1)); done | seen)"
        done
        pngcheck -q a.png
    done
}

@test "a frame holds only what changed" {
    flickering opaque | maprender --animate > a.png
    # The width, height, x and y of the second frame.
    LC_ALL=C grep -abo fcTL a.png | sed -n '2s/:.*//p' | xargs -I {} od -An -j {} -N 24 -w24 -tu4 --endian=big a.png |
        awk '{ print $3, $4, $5, $6 }' | is '4 4 4 4'
}

@test "translucent frames survive in a PNG, and a GIF of many colours is close" {
    flickering translucent > a.map
    maprender a.map --animate --duration 150 > a.png
    frames a.png | seen | is "$({ raw a.map; raw a.map --advance-animations 101; } | seen)"
    pamgradient red green blue white 64 64 | pamtopng > smooth.png
    mapnew 1x1 --tileset smooth.png --tile-size 64x64 --fill 1 | maprender -o a.gif
    same_picture <(giftopnm a.gif | pamtopng) smooth.png 32
}

@test "a pan goes from the camera's view to the goal's, with parallax" {
    cp "$ROOT"/samples/scenes/{lake.map,*.png} .
    maprender lake.map --camera 10,4 --view 80x144 --pan 14,4 --duration 120 --animate > a.png
    frames a.png | seen | is "$(for x in 10 12 14; do raw lake.map --camera $x,4 --view 80x144; done | seen)"
}

@test "an actor walks what mapcost path prints or marks, and the view may follow" {
    mapnew 4x2 --fill floor | mappaint set 1,0 wall | mapattr set --tile floor cost=0 > a.map
    walk=(--actor hero --frames --speed 1 --fps 1)
    stills() { for cell in 2,0 2,1 1,1 0,1 0,0; do raw a.map --actor "hero@$cell" "$@"; done; }
    mapcost path 2,0 0,0 a.map | maprender a.map --path - "${walk[@]}" 2> note | cmp - <(stills)
    grep -F -- '-s 64x32 -r 1' note
    mapattr set --at 0,0 cost=1 a.map | mapcost path 2,0 0,0 --mark way | maprender --path way "${walk[@]}" --view 40x40 |
        cmp - <(stills --view 40x40)
    refuses 'nobody to walk' maprender a.map --animate --path <(echo 0,0)
    refuses ':2: found "x" and "1"' maprender a.map --path <(printf '0\t0\nx\t1\n')
}

@test "frames that are redrawn in part are right when scaled and annotated" {
    flickering masked > a.map
    for scale in 3 0.7; do
        maprender a.map --frames --fps 10 --scale $scale --show grid --tint night |
            cmp - <(for time in 1 101 201 301 401 501; do raw a.map --advance-animations $time --scale $scale --show grid --tint night; done)
    done
}

@test "a loop too long to draw is refused at once" {
    noise 16 4 1 > set.png
    mapnew 2x1 --tileset set.png --tile-size 4x4 | mappaint ascii 0,0 'ab|' --legend a=1,b=2 |
        mapattr animate 1 1@3,2@4 | mapattr animate 2 3@1000003,4@1000033 > a.map
    refuses 'limit of 100000 frames*--duration' maprender a.map --animate
}

room() {
    native 5x5 <<'END'
tileset paints
tile red glyph=r color=#ff0000 opaque=true
tile green glyph=g color=#00ff00 opaque=true
tile blue glyph=b color=#0000ff opaque=true
tile floor glyph=. color=#ffffff
tile gold color=#ffff00
layer a
|rrrrr|
|b...g|
|b...g|
|b...g|
|rrrrr|
END
}

# Which channels of a pixel are lit.
hue() {
    pixel "$@" | awk '{ print ($1 > 60) ($2 > 60) ($3 > 60) }'
}

@test "from inside, each wall is where the eye faces, and its height falls with distance" {
    room > a.map
    for look in 0:100 90:010 w:001; do
        hue <(maprender a.map --first-person "2,2,${look%:*}" --flat --view 40x30) 20 15 | is "${look#*:}"
    done
    height() { maprender a.map --first-person "$1,2,90" --flat --view 400x300 | pngtopam | pamcut 200 0 1 300 | pamtable | awk '$2 && !$1' | wc -l; }
    # The wall is 1.5 and then 2.5 cells away.
    echo $(($(height 2) * 3)) | is $(($(height 1) * 5))
    maprender a.map --first-person 2,2,0 --view 40x30 > a.png
    hue a.png 20 29 | is 111
    hue a.png 20 0 | is 000
    hue <(maprender a.map --first-person 2,2,90 --wire --view 40x30) 20 15 | is 000
    refuses 'inside a wall' maprender a.map --first-person 0,0,0
    refuses 'expected a position and an angle' maprender a.map --first-person 2,2
}

@test "a wall's picture is not mirrored, from any side" {
    pamcat -lr <(ppmmake red 8 16) <(ppmmake blue 8 16) | pamtopng > face.png
    mapnew 3x3 --tileset face.png | mappaint set 1,1 1 | mapattr set --tile 1 opaque=true > a.map
    for eye in 1,2,n 0,1,e 1,0,s 2,1,w; do
        maprender a.map --first-person $eye --view 40x30 > a.png
        echo "$(hue a.png 15 15) $(hue a.png 25 15)" | is '100 001'
    done
}

@test "objects are billboards, which walls hide" {
    room | mappaint object add coin 3,2 --tile gold > a.map
    hue <(maprender a.map --first-person 1,2,e --view 80x60) 40 36 | is 110
    hue <(mappaint set 2,2 red a.map | maprender --first-person 1,2,e --view 80x60) 40 36 | is 100
}

@test "a walk from inside ends where the path does, facing the way it went" {
    room > a.map
    mapcost path 1,2 3,2 a.map | maprender a.map --first-person 1,2,0 --minimap --view 64x48 --path - --frames > film
    cmp <(head -c 12288 film) <(raw a.map --first-person 1,2,0 --minimap --view 64x48)
    cmp <(tail -c 12288 film) <(raw a.map --first-person 3,2,90 --minimap --view 64x48)
}

@test "the mesh has the walls' tops and open sides, facing outward, with their tiles' pictures" {
    noise 32 16 1 > set.png
    mkdir out
    mapnew 3x1 --tileset set.png | mappaint rect 0,0,2,1 2 | mapattr set --tile 2 opaque=true | mapconv -o out/a.obj
    grep -c '^v ' out/a.obj | is 12
    grep '^vt' out/a.obj | is 'vt 0.5 0' 'vt 1 0' 'vt 1 1' 'vt 0.5 1'
    grep map_Kd "out/$(sed -n 's/^mtllib //p' out/a.obj)" | is 'map_Kd ../set.png'
    # The volume that the faces enclose, which the missing floor at y = 0 does not change.
    awk '$1 == "v" { x[++n] = $2; y[n] = $3; z[n] = $4 }
        function six(a, b, c) { return x[a] * (y[b] * z[c] - z[b] * y[c]) - y[a] * (x[b] * z[c] - z[b] * x[c]) + z[a] * (x[b] * y[c] - y[b] * x[c]) }
        $1 == "f" { faces++; volume += six($2 + 0, $3 + 0, $4 + 0) + six($2 + 0, $4 + 0, $5 + 0) }
        END { print faces, volume / 6 }' out/a.obj | is '8 2'
    refuses 'no cell is opaque' mapconv -t obj < <(mapnew 1x1)
}

@test "on a terminal the map is fitted to the window, in half blocks" {
    mapnew 100x10 --fill grass > a.map
    on_terminal 'stty cols 50 rows 20; TERM=xterm maprender a.map' > shown
    grep -c ▀ shown | is 3
    head -n 1 shown | grep -o ▀ | wc -l | is 50
    grep -q $'\e\[38;2;' shown
    on_terminal 'NO_COLOR=1 maprender a.map' | tail -n 1 | is $'. grass\r'
}

@test "a terminal that offers graphics gets them, with every pixel" {
    cp "$ROOT/samples/keep.map" .
    answering() { script --quiet --return --command 'stty cols 80 rows 30; TERM=xterm maprender keep.map' /dev/null < <(sleep 0.2; printf '%b' "$1"; sleep 1); }
    answering '\e_Gi=31;OK\e\\\e[?62c' | tr '\033' '\n' | sed -nE 's/^_G.*m=[01];//p' | base64 -d > kitty.png
    same_picture kitty.png <(maprender keep.map) 0
    answering '\e[?62;4;22c' | sed 's/.*\x1bP/\x1bP/' > sixels
    sixel2png -i sixels -o sixel.png
    same_picture sixel.png <(maprender keep.map) 2
}

@test "--text gives glyphs with rulers and a legend, and map text cannot steer the terminal" {
    mapnew 12x2 --fill grass | mappaint set 11,1 wall | mapattr set --tile wall $'name=\e[2Jx' > a.map
    maprender --text --actor hero@1,0 a.map |
        is '  0         10' '  012345678901' '0 .@..........' '1 ...........#' '' '. grass' '@ hero' '# \u001b[2Jx'
    on_terminal 'TERM=xterm maprender --text a.map' | grep -q $'\e\[48;2;'
}
