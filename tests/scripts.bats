# A script keeps indexes from line to line. Whatever it keeps, it must give what its lines give when
# each is a command of its own.
load common

# shuffled SEED COUNT PATTERN...: lines in which each @ is a name, each % a digit and each ? a tile.
shuffled() {
    printf '%s\n' "${@:3}" | awk -v seed="$1" -v count="$2" '{ patterns[NR] = $0 } END {
        srand(seed)
        split("wall door swamp bog gate", tiles)
        for (i = 0; i < count; i++) {
            line = patterns[1 + int(rand() * NR)]
            while (sub(/@/, substr("abcdefgh", 1 + int(rand() * 8), 1), line)) continue
            while (sub(/%/, 1 + int(rand() * 8), line)) continue
            while (sub(/\?/, tiles[1 + int(rand() * 5)], line)) continue
            print line
        }
    }'
}

# A map whose objects refer to one another in every way that there is.
tangle() {
    native 10x10 <<'MAP'
map boss:object=2
tile grass cost=2
objects things role=collision owner:object=3
object a id=1 at=1,1 friend:object=2
object b id=2 at=2,2 cost=5 friend:object=2
object c id=3 at=3,3,2,2 friend:object=5
object d id=4 at=0,0
objects events
event e id=5 at=5,5 do="warp a; tile b wall"
event f id=6 at=6,6 do="tile e door; tile c gate; warp h" friend:object=4
event g id=7 at=7,7 do="say a; warp f"
MAP
}

# agrees TOOL PATTERN...: lines that are refused are left out.
agrees() {
    for seed in 1 2 3 4; do
        tangle | mappaint layer add ground | mappaint fill grass -o start.mapb
        cp start.mapb a.mapb
        shuffled "$seed" 100 "${@:2}" | while read -r line; do
            if eval "$1 -i $line a.mapb" 2> /dev/null; then echo "$line"; fi
        done > lines
        [ "$(wc -l < lines)" -ge 10 ]
        diff <(mapconv -t text a.mapb) <("$1" -s lines -t text start.mapb)
    done
}

@test "objects are added, moved and removed, between strokes that heed them" {
    agrees mappaint 'object remove @' "object remove '#%'" 'object add @ %,%' 'object add @ %,% -l things' \
        'object move @ %,%' 'set @ ?' 'rect 0,0,%,% ? --where solid' "rect 0,0,%,% ? --where 'cost > 2'" \
        'flip h'
}

@test "events are added, changed, reordered and removed" {
    agrees mapevent "add @ --at %,% --do 'warp @'" "set @ --do 'tile @ ?'" 'set @ --rename @' \
        'set @ --before @' 'remove @' 'remove @'
}

@test "objects and tiles are renamed, and actions follow them" {
    agrees mapattr 'set --object @ name=@' 'set --object @ name=@' "set --object @ 'do=tile @ ?; warp @'" \
        'set --tile ? name=?' 'set --tile ? name=?' 'set --object @ id=%' 'unset --object @ friend'
}

@test "each path is for its own walker" {
    tangle | mappaint layer add ground | mappaint scatter wall --density 0.2 |
        mapattr set --tile wall solid.ghost=false | mapattr set --object d class=foe > a.map
    shuffled 1 60 'path %,% %,%' 'path @ %,%' 'path %,% %,% --moves 8' 'path %,% %,% --moves 8 --cut-corners' \
        'path %,% %,% --unit ghost' 'path %,% %,% --zoc foe' | while read -r line; do
        if eval "mapcost $line a.map" >> expected 2> /dev/null; then echo "$line"; fi
    done > lines
    [ "$(wc -l < lines)" -ge 15 ]
    mapcost -s lines a.map | diff expected -
}
