# What the shared runner gives every tool.
load common

@test "options may stand anywhere, and a negative position is not one" {
    mapnew 2x1 --layers a,b > two.map
    mappaint set 1,0 -l b 7 two.map | mapconv -lb --to=csv | is 0,7
    mapnew --infinite 1x1 | mappaint set -3,-4 7 | mapattr get --at -3,-4 cost | is 1
    cp two.map ./-odd.map
    mapconv -l a -t csv -- -odd.map | is 0,0
}

@test "mistyped verbs, options, layers, tiles and formats get the nearest names" {
    mapnew 2x2 > a.map
    refuses 'no verb "rcet"*did you mean*"rect"' mappaint rcet 0,0,1,1 wall a.map
    refuses 'no option --layr*did you mean --layer' mappaint --layr x set 0,0 wall a.map
    refuses 'no option --lay*' mappaint --lay ground set 0,0 wall a.map
    refuses 'no layer named "grund"*did you mean "ground"' mappaint -l grund set 0,0 wall a.map
    refuses 'no tile named "wal"*did you mean "wall"' mappaint set 0,0 wal a.map
    refuses '"txt" is not a format*did you mean*"text"' mapconv -t txt a.map
}

@test "bad usage says what is wrong, before any input is read" {
    refuses 'a verb is needed*"set"' mappaint < /dev/null
    refuses 'BRUSH is missing*the form is: mappaint set X,Y BRUSH' mappaint set 0,0 < /dev/null
    refuses 'too many arguments, from "b.map" on' mappaint set 0,0 wall a.map b.map
    refuses 'option -o needs a value' mapconv -o < /dev/null
    refuses 'option --json takes no value' mapcost --json=1 range 0,0 1 < /dev/null
    refuses 'found "1,2,3", expected a rectangle' mappaint rect 1,2,3 wall < /dev/null
    refuses '--json does not apply to set' mappaint --json set 0,0 wall < /dev/null
    refuses '-i needs a FILE' mappaint -i set 0,0 wall < /dev/null
    refuses 'add --mark NAME' mapcost -i range 0,0 1 a.map
}

@test "every tool has help with examples, and a version" {
    for path in "${BIN:-$ROOT/bin}"/*; do
        run -0 "$path" --help
        [[ $output == *'usage: '*'Examples:'* ]]
        awk 'length > 80 { exit 1 }' <<< "$output"
        "$path" --version | grep -Eqx "${path##*/} \(tilepipe\) [0-9.]+"
    done
}

@test "standard output is binary if the input was, and -o chooses by extension in any case" {
    mapnew 2x2 -o a.MAPB
    mappaint set 0,0 wall a.MAPB > b
    head -c 5 b | tail -c 4 | cmp - <(printf MAPB)
    mapconv b -o b.map
    head -n 1 b.map | is 'tilepipe 1'
    refuses 'c.xyz: no format*".xyz"' mapconv b -o c.xyz
}

@test "the content decides the format, not the name, and -f overrules" {
    csv_layer a 1 1 5 | tmx 1 1 > tiled.map
    mapconv -t csv tiled.map | is 5
    refuses 'tiled.map:1' mapconv -f text tiled.map
}

@test "-i rewrites each file in its own format, and one bad file spares the rest" {
    mapnew 1x1 -o a.map
    mapnew 1x1 -o b.mapb
    echo nonsense > bad.map
    refuses 'bad.map: this is not a map' mappaint -i set 0,0 wall a.map bad.map b.mapb
    grep -qxF '|#|' a.map
    mapconv -f binary -t csv b.mapb | is 10
    is nonsense < bad.map
}

@test "-i keeps permissions and follows links" {
    mapnew 1x1 > real.map
    chmod 640 real.map
    ln -s real.map link.map
    mappaint -i set 0,0 wall link.map
    [ -L link.map ]
    stat -c %a real.map | is 640
    mapconv -t csv real.map | is 10
}

@test "an empty, truncated or corrupt stream exits with 2 and leaves the old file" {
    mapnew 9x9 --fill grass -o whole.map
    mapconv whole.map -o whole.mapb
    : > empty
    head -c 60 whole.map > cut.map
    head -c 200 whole.mapb > cut.mapb
    { head -c 200 whole.mapb; printf X; tail -c +202 whole.mapb; } > changed.mapb
    mkdir out
    echo precious | tee out/old.map > out/old.png
    for input in empty cut.map cut.mapb changed.mapb; do
        refuses "standard input" mappaint set 0,0 wall -o out/old.map < "$input"
        refuses "standard input" maprender -o out/old.png < "$input"
    done
    cat out/* | is precious precious
    find out -type f | wc -l | is 2
}

@test "a failure upstream fails the whole pipeline" {
    run -2 sh -c 'mapnew 2x2 --fill nothing | mappaint set 0,0 wall | mapconv'
    [[ $output == *'mapconv: (standard input): the input is empty'* ]]
}

@test "a failed write is trouble, and leaves the old file" {
    run -2 sh -c 'mapnew 9x9 > /dev/full'
    [[ $output == *'cannot write: No space left'* ]]
    run -2 sh -c 'mapnew 9x9 --fill grass | maprender > /dev/full'
    [[ $output == *'(standard output): cannot write'* ]]
    mapnew 1x1 -o small.map
    run -2 sh -c 'ulimit -f 1; mapnew 99x99 -o small.map'
    mapconv -t csv small.map | is 0
}

@test "a closed pipe ends a tool quietly" {
    run sh -c 'trap "" PIPE; mapnew 2000x2000 | head -n 1'
    [ "$output" = 'tilepipe 1' ]
}

@test "paths are rebased between folders, through files, redirections and pipes" {
    mkdir -p art maps out/deep
    noise 32 16 1 > art/sheet.png
    mapnew 1x1 --tileset art/sheet.png --fill 2 > maps/a.map
    grep -o 'image=[^ ]*' maps/a.map | is image=../art/sheet.png
    mapconv < maps/a.map > out/deep/b.map
    grep -o 'image=[^ ]*' out/deep/b.map | is image=../../art/sheet.png
    mapconv out/deep/b.map | grep -o 'image=[^ ]*' | is image=art/sheet.png
    mapconv out/deep/b.map -o art/c.mapb
    (cd / && maprender "$OLDPWD/art/c.mapb") | cmp - <(maprender maps/a.map)
}

@test "file properties and warps are rebased too, and absolute paths are not" {
    mkdir 'my maps'
    native 1x1 > 'my maps/a.map' << 'END'
map music:file=a.ogg fixed:file=/srv/a.ogg plain=a.ogg
event e do="say 'warp x 1,1'; warp b.map 1,1; warp 2,2"
END
    mapconv 'my maps/a.map' | grep -E '^(map|event)' | is \
        'map music:file="my maps/a.ogg" fixed:file=/srv/a.ogg plain=a.ogg' \
        "event e do=\"say 'warp x 1,1'; warp 'my maps/b.map' 1,1; warp 2,2\""
}

@test "a piped map's paths start from the working directory, or from --root" {
    mkdir maps
    noise 16 16 1 > maps/sheet.png
    mapnew 1x1 --tileset maps/sheet.png --fill 1 -o maps/a.map
    refuses 'cannot open*sheet.png*hint: *--root' maprender < <(cat maps/a.map)
    maprender --root maps < <(cat maps/a.map) | cmp - <(maprender maps/a.map)
}

@test "a script runs its lines in order, with their options, quotes and comments" {
    printf '%s\r\n' '# a room' 'rect 0,0,3,1 wall' '' "set 1,0 door -l 'the top' # over it" > room
    mapnew 3x1 --layers 'low,the top' | mappaint -s room > room.map
    mapconv -t csv -l low room.map | is 10,10,10
    mapconv -t csv -l 'the top' room.map | is 0,11,0
    mappaint -l 'the top' -s - room.map <<< 'set 0,0 key' | mapconv -t csv -l 'the top' | is 17,11,0
}

@test "a script is all or nothing, and its errors give the line" {
    mapnew 2x1 > a.map
    printf 'set 0,0 wall\nset 5,5 wall\n' > bad
    refuses 'bad:2: 5,5 is outside the map' mappaint -i -s bad a.map
    mapconv -t csv a.map | is 0,0
    refuses ':1: --output does not apply to set in a script' mappaint -s - a.map <<< 'set 0,0 1 -o x'
}

@test "a script's answers are printed, but never mixed with a map" {
    mapnew 1x1 > a.map
    printf 'set a=1\nget a\n' > both
    refuses 'both changes the map and answers' mapattr -s both a.map
    mapattr -i -s both a.map | is 1
    printf 'get a\nget size --json\n' | mapattr -s - a.map | is 1 '"1x1"'
}

@test "binary data never goes to a terminal, and no tool waits on one" {
    run -2 on_terminal 'mapnew 2x2 -t binary'
    [[ $output == *'not for a terminal'* ]]
    run -2 on_terminal 'mapconv'
    [[ $output == *'usage: mapconv'* ]]
}

@test "errors are coloured on a terminal unless NO_COLOR is set" {
    TERM=xterm NO_COLOR='' run -2 on_terminal 'mapnew 0x0'
    [[ $output == *$'\e['* ]]
    TERM=xterm NO_COLOR=1 run -2 on_terminal 'mapnew 0x0'
    [[ $output != *$'\e'* ]]
}

@test "a map's text cannot steer the terminal" {
    printf '# \033[2J\nmap note="\\u001b[2J"\nlayer "\\u001b]0;x\\u0007"\n' | native 1x1 > sly.map
    run bash -c 'mapconv sly.map; mapattr get note sly.map; mappaint -l y set 0,0 1 sly.map'
    [[ $output == *'\u001b]0;x'* && $output != *$'\e'* ]]
}

@test "a map opens only regular files" {
    mkfifo pipe.tsx
    printf 'tileset source=pipe.tsx\nlayer a\n1\n' | native 1x1 > a.map
    refuses 'pipe.tsx": it is not a regular file' timeout 10 maprender a.map
}

@test "an answer never takes the place of a map" {
    mapnew 2x2 -o a.map
    cp a.map plain
    refuses '"a.map" is for a map*--mark' mapcost range 0,0 1 a.map -o a.map
    refuses '"plain" is for a map' mapattr get nothing plain -o plain
    refuses '"b.mapb" is for a map' mapattr -s <(echo get size) a.map -o b.mapb
    cmp a.map plain
}

@test "an option that nothing would heed is an error" {
    refuses '--layer does not apply' mapconv -l ground < <(mapnew 1x1)
    refuses '--encoding does not apply to text written as text' mapconv --encoding zlib < <(mapnew 1x1)
    refuses '--level does not apply' mapconv --level one < <(mapnew 1x1)
    mapnew 1x1 -o a.map
    refuses 'BRUSH is missing before the file "a.map"' mappaint set 0,0 a.map < /dev/null
}
