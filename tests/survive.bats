# Whatever goes wrong, the old file stays whole; and input that would exhaust the machine is refused.
load common

# amid MISHAP COMMAND...: see mishap.c. Its status is in $status, and it fails if nothing struck.
amid() {
    rm -f struck
    status=0
    MISHAP=$1 LD_PRELOAD=${BUILD:-$ROOT/build}/tests/mishap.so TILEPIPE_THREADS=1 \
        ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 "${@:2}" 2> errors || status=$?
    [ -e struck ]
}

# survives KIND STRIDE EXTENSION: at each step of an edit in place, the file ends up as it was, with
# the cause given, or else rightly changed.
survives() {
    cp "$TESTS"/fuzz/files/hall.map .
    mapconv hall.map -o "old.$3"
    cp "old.$3" "new.$3"
    mappaint -i flip h "new.$3"
    local step=1 failures=0
    while cp "old.$3" "a.$3" && amid "$1 $step" mappaint -i flip h "a.$3"; do
        echo "$3, step $step: $status $(cat errors)"
        case $1,$status in
        *,0) cmp "new.$3" "a.$3" ;;
        kill,137) cmp "old.$3" "a.$3" && rm .tilepipe-* ;;
        memory,2) cmp "old.$3" "a.$3" && grep -q memory errors ;;
        disk,2) cmp "old.$3" "a.$3" && grep -q "a.$3: cannot write: No space left" errors ;;
        *) false ;;
        esac || return
        [ -z "$(find . -name '.tilepipe-*')" ]
        ((failures += status != 0, step += $2))
    done
    ((failures > 5))
}

@test "a full disk leaves the old file whole, and nothing beside it" {
    for extension in map mapb tmx; do survives disk 1 $extension; done
}

@test "a kill at any step of saving leaves the old file whole" {
    for extension in map tmj; do survives kill 1 $extension; done
}

@test "a failed allocation leaves the old file whole, or does no harm" {
    survives memory 13 map
    survives memory 53 tmx
    survives memory 97 tmj
}

@test "a failed allocation in a mere attempt is not taken for its answer" {
    mkdir sub
    native 1x1 <<< 'map tune:file=a.ogg' > sub/a.map
    for step in {1..40}; do
        amid "memory $step" mapconv sub/a.map -o a.map
        ((status == 2)) || grep -F tune:file=sub/a.ogg a.map
    done
}

@test "a read-only folder or file is left as it was" {
    mkdir locked
    mapnew 2x2 | tee locked/a.map b.map > old.map
    chmod a-w locked b.map
    # Root is not bound by permissions until it gives that right up.
    plainly=()
    ((EUID > 0)) || plainly=(setpriv --bounding-set -dac_override)
    "${plainly[@]}" test ! -w b.map || skip 'permissions cannot be made to bind here'
    refuses 'locked/a.map: cannot write in its folder: Permission denied' \
        "${plainly[@]}" mappaint -i fill wall locked/a.map
    refuses 'b.map: cannot write: Permission denied' "${plainly[@]}" mappaint -i fill wall b.map
    chmod u+w locked
    cmp old.map locked/a.map
    cmp old.map b.map
}

# The same as "refuses", in a gigabyte. A sanitizer's address space is far more than that.
# The benchmarks ask for the times in a file.
refuses_capped() {
    local cap=1048576 start=$EPOCHREALTIME
    [ -z "${ASAN_OPTIONS:-}" ] || cap=unlimited
    # shellcheck disable=SC2016  # for the inner shell
    refuses "$1" sh -c 'ulimit -v "$0" && exec timeout 30 "$@"' "$cap" "${@:2}"
    printf '%s\t%s\t%s\n' "$BATS_TEST_DESCRIPTION" "$start" "$EPOCHREALTIME" >> "${REFUSAL_TIMES:-/dev/null}"
}

# png WIDTH HEIGHT: a PNG of that declared size, with a few rows of data.
png() {
    python3 - "$@" << 'END'
import struct, sys, zlib
def chunk(tag, body):
    return struct.pack('>I', len(body)) + tag + body + struct.pack('>I', zlib.crc32(tag + body))
header = struct.pack('>IIBBBBB', int(sys.argv[1]), int(sys.argv[2]), 8, 6, 0, 0, 0)
sys.stdout.buffer.write(b'\x89PNG\r\n\x1a\n' + chunk(b'IHDR', header) +
                        chunk(b'IDAT', zlib.compress(bytes(99999))) + chunk(b'IEND', b''))
END
}

@test "a tiny file that declares a huge map is refused" {
    csv_layer a 100000 100000 1 | tmx 100000 100000 > a.tmx
    refuses_capped 'past the limit of 32768' mapconv a.tmx
    csv_layer a 16384 16384 1 | tmx 16384 16384 > a.tmx
    refuses_capped 'layer "a"*16384x16384' mapconv a.tmx
    jq -n '{ width: 16384, height: 16384, tilewidth: 8, tileheight: 8, orientation: "orthogonal",
        layers: [{ type: "tilelayer", name: "a", width: 16384, height: 16384, data: [1] }] }' > a.tmj
    refuses_capped 'layer "a"*16384x16384' mapconv a.tmj
    printf '%s\n' 'layer a' '|#|' | native 16384x16384 > a.map
    refuses_capped 'layer "a"*16384' mapconv a.map
    printf 'type octile\nheight 16384\nwidth 16384\nmap\n.\n' > a.map
    refuses_capped '16384' mapconv a.map
    jq '.levels[0] |= (.pxWid = 8e6 | .pxHei = 8e6)' "$TESTS/fuzz/files/project.ldtk" > a.ldtk
    refuses_capped 'past the limit' mapconv a.ldtk
    printf '<layer name="a"><data encoding="csv">%s%s</data></layer>' \
        '<chunk x="0" y="0" width="1" height="1">1</chunk>' \
        '<chunk x="30000" y="30000" width="1" height="1">1</chunk>' |
        tmx 1 1 'orientation="orthogonal" tilewidth="8" tileheight="8" infinite="1"' > a.tmx
    refuses_capped 'past the limit' mapconv a.tmx
}

@test "a tiny file that declares a huge image is refused" {
    native 1x1 <<< $'tileset s image=s.png tile-size=8x8\nlayer a\n1' > a.map
    png 100000 100000 > s.png
    refuses_capped 's.png*past the limit' maprender a.map
    png 16384 16384 > s.png
    refuses_capped 's.png: *@(16384x16384|Not enough image data)' maprender a.map
    printf 'GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\x80\0\0\0\0\0\0\2\0;' > s.gif
    refuses_capped 'past the limit' maptiles palette s.gif
}

@test "a compression bomb is refused" {
    for method in gzip zstd; do
        printf '<layer name="a" width="2" height="2"><data encoding="base64" compression="%s">%s</data></layer>' \
            $method "$(head -c 50M /dev/zero | $method | base64)" | tmx 2 2 > a.tmx
        refuses_capped 'layer "a"*more than' mapconv a.tmx
    done
}

@test "entities and deep nesting are refused, in every format that has them" {
    { echo '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>'; tmx 1 1 <<< '&b;'; } > a.tmx
    refuses_capped 'entit' mapconv a.tmx
    deep() { yes "$1" | head -n 200000 | tr -d '\n' || true; }
    deep '<group>' | tmx 1 1 > a.tmx
    refuses_capped 'past the limit' mapconv a.tmx
    { printf '{ "jsonVersion": "1.5.3", "defs": {}, "levels": '; deep '['; } > a.ldtk
    refuses_capped 'past the limit' mapconv a.ldtk
    { printf 'map a='; deep '{a='; } | native 1x1 > a.map
    refuses_capped 'limit of 64 deep' mapconv a.map
    mapnew 2x2 > a.map
    nested=$(deep '(' | cut -c -50000)
    refuses_capped 'deep' mappaint fill wall --where "${nested}floor" a.map
    refuses_capped 'deep' mapevent add e --at 0,0 --do win --when "${nested}a" a.map
}

@test "templates and rule files that include each other are refused" {
    echo '<template><object template="b.tx"/></template>' > a.tx
    echo '<template><object template="a.tx"/></template>' > b.tx
    native 1x1 <<< 'object template=a.tx position=1,1' > a.map
    refuses_capped 'a.tx:1:11: a template cannot be made from another' mapconv --embed a.map
    echo b.txt > a.txt
    echo a.txt > b.txt
    refuses_capped 'includes itself' mappaint automap a.txt < <(mapnew 1x1)
}

@test "rule lists that each name the next one twice are refused, and do not double for ever" {
    cp "$TESTS/fuzz/files/shore.map" .
    for step in {1..40}; do printf '%s.txt\n' $((step + 1)) $((step + 1)) > "$step.txt"; done
    echo shore.map > 41.txt
    refuses_capped 'past the limit' mappaint automap 1.txt < <(mapnew 1x1)
}

@test "a tileset, an image or a template that is a device or a pipe is refused" {
    mkfifo pipe
    for path in /dev/zero pipe; do
        for statements in "tileset source=$path" "tileset s image=$path tile-size=8x8"; do
            printf '%s\n' "$statements" 'layer a' 1 | native 1x1 > a.map
            refuses_capped 'not a regular file' maprender a.map
        done
        native 1x1 <<< "object template=$path position=1,1" > a.map
        refuses_capped 'not a regular file' mapconv --embed a.map
    done
}

@test "paths with spaces, accents, capitals and Windows separators work as plain ones do" {
    mkdir -p 'Mes cartes/Été 1' plain
    noise 16 16 1 | tee 'Mes cartes/Été 1/Forêt.PNG' > plain/a.png
    mapnew 1x1 --tileset plain/a.png --tile-size 8x8 -o plain/a.tsx
    sed 's|a.png|Forêt.PNG|; s/$/ \r/' plain/a.tsx > 'Mes cartes/Été 1/Sol.TSX'
    level() { { echo "<tileset firstgid=\"1\" source=\"$1\"/>"; csv_layer a 2 1 4,2; } | tmx 2 1; }
    level a.tsx > plain/a.tmx
    { printf '\xef\xbb\xbf'; level '.\Été 1\Sol.TSX' | sed 's/$/\r/' | head -c -2; } > 'Mes cartes/Là.TMX'
    mappaint -i set 0,0 3 'Mes cartes/Là.TMX' plain/a.tmx
    mapconv 'Mes cartes/Là.TMX' -o 'Ici même.MAPB'
    maprender 'Ici même.MAPB' | cmp - <(maprender plain/a.tmx)
}

@test "an event far larger than any map is refused if typed, and is quick to handle in a file" {
    mapnew 4x4 > a.map
    refuses_capped 'past the limit' mapevent add e --at 1,1,1,155555555 --do win a.map
    for shape in 'shape=rectangle' 'shape=ellipse rotation=30' 'shape=polyline points=0,0;9e8,9e8'; do
        printf '%s\n' 'layer a' 'object start at=0,0' "event e position=16,16 size=9e8x9e8 $shape do=win" |
            native 4x4 > a.map
        for command in 'mapevent list' 'mapevent export' 'mapevent prove' 'mapevent graph' mapcheck maprender \
            'maprender --show objects,events' 'mappaint fill wall --where "in e"' 'mappaint flip h' \
            'mappaint crop 0,0,2,2' 'mapconv -t c' 'mapinfo' 'mapworld from-map' 'mapdiff <(mapnew 4x4)'; do
            echo "$shape: $command"
            eval "timeout 20 $command a.map" > /dev/null || [ $? = 1 ]
        done
    done
}
