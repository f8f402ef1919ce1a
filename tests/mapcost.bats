load common

corridor() {
    printf 'layer ground\n|%s|\n' "$1" | native "${#1}x1"
}

@test "8 points cross 4 grass cells, or 2 of desert, or 2 of grass and 1 of desert" {
    corridor ...... | mapcost range 0,0 8 | is $'0\t0\t0' $'1\t0\t2' $'2\t0\t4' $'3\t0\t6' $'4\t0\t8'
    corridor .::::: | mapcost range 0,0 8 | cut -f1,3 | xargs | is '0 0 1 4 2 8'
    corridor ...:.. | mapcost range 0,0 8 | cut -f1,3 | xargs | is '0 0 1 2 2 4 3 8'
}

@test "walls stop a walker, and doors do not" {
    corridor '_+_#_' | mapcost range 0,0 99 | cut -f1 | xargs | is '0 1 2'
}

@test "fractions add up as they do on paper" {
    corridor _____ | mapattr set --tile floor cost=0.1 | mapcost range 0,0 0.3 | cut -f3 | is 0 0.1 0.2 0.3
}

@test "--json gives the same cells" {
    corridor .: | mapcost range 0,0 8 --json | jq -c . | is '[{"x":0,"y":0,"cost":0},{"x":1,"y":0,"cost":4}]'
}

@test "--mark passes the map on, and replaces an earlier mark" {
    corridor .... | mapcost range 0,0 4 --mark r | mapcost range 3,0 2 --mark r > marked.map
    grep -c '^data' marked.map | is 1
    mapconv -t csv -l r marked.map | is ,,2,0
    mapconv -t csv marked.map | is 1,1,1,1
}

@test "--mark refuses the names of attributes and of other layers" {
    refuses 'a data layer named "cost" would decide' mapcost range 0,0 1 --mark cost < <(corridor .)
    refuses 'the tile layer "ground"' mapcost range 0,0 1 --mark ground < <(corridor .)
}

@test "a start that is off the map or solid is an error, and so is a negative cost" {
    refuses '5,0 is outside the map' mapcost range 5,0 1 < <(corridor .)
    refuses 'the start, 0,0, is solid' mapcost range 0,0 1 < <(corridor '#')
    refuses '1,0 costs -1' mapcost range 0,0 1 < <(printf 'data cost\n1 -1\n' | native 2x1)
}

@test "hexagons have six neighbours and staggered cells four, by their row's parity" {
    near() { mapnew 5x5 --orientation "${@:2}" | mapcost range "$1" 1 | awk '$3 { print $1 "," $2 }' | xargs; }
    near 2,2 hexagonal | is '1,1 2,1 1,2 3,2 1,3 2,3'
    near 2,1 hexagonal | is '2,0 3,0 1,1 3,1 2,2 3,2'
    near 2,2 hexagonal --stagger-index even | is '2,1 3,1 1,2 3,2 2,3 3,3'
    near 2,2 hexagonal --stagger-axis x | is '1,1 2,1 3,1 1,2 3,2 2,3'
    near 2,2 hexagonal --stagger-axis x --stagger-index even | is '2,1 1,2 3,2 1,3 2,3 3,3'
    near 2,2 staggered | is '1,1 2,1 1,3 2,3'
    near 2,2 isometric | is '2,1 1,2 3,2 2,3'
}

# plan ROW...: a map of these rows.
plan() {
    { echo 'layer ground'; printf '|%s|\n' "$@"; echo "${MORE:-}"; } | native "${#1}x$#"
}

# The answer's lines on one, each with commas.
brief() {
    tr '\t' , | xargs
}

@test "path lists both ends and the cost so far, and goes round what is dearer" {
    plan _:_ ___ | mapcost path 0,0 2,0 | brief | is '0,0,0 0,1,1 1,1,2 2,1,3 2,0,4'
    plan _._ ___ | mapcost path 0,0 2,0 | brief | is '0,0,0 1,0,2 2,0,3'
    plan _ | mapcost path 0,0 0,0 --json | jq -c . | is '[{"x":0,"y":0,"cost":0}]'
}

@test "with no path it exits with 1, and --mark still passes the map on" {
    run -1 mapcost path 0,0 2,0 < <(plan '_#_')
    [ -z "$output" ]
    run -1 mapcost path 0,0 1,0 --mark way < <(plan '_#_')
    mapconv -t csv -l way <<< "$output" | is ,,
    refuses '9,0 is outside the map' mapcost path 0,0 9,0 < <(plan _)
}

@test "a diagonal costs the root of 2 times as much, and cuts a corner only if asked" {
    plan __ _. | mapcost path 0,0 1,1 --moves 8 | brief | is '0,0,0 1,1,2.828427'
    plan '_#' __ | mapcost path 0,0 1,1 --moves 8 | brief | is '0,0,0 0,1,1 1,1,2'
    plan '_#' __ | mapcost path 0,0 1,1 --moves 8 --cut-corners | brief | is '0,0,0 1,1,1.414214'
    refuses 'need --moves 8' mapcost range 0,0 1 --cut-corners < <(plan _)
}

@test "cells that cost 0 are free" {
    plan _..._ | mapattr set --tile grass cost=0 | mapcost range 0,0 0 | cut -f1 | xargs | is '0 1 2 3'
}

@test "a field starts from a cell, from several, or from every object of a class" {
    MORE=$'object a at=0,0 class=well\nobject b at=4,0 class=well solid=true' plan '_____#_' > a.map
    mapcost field a a.map | brief | is '0,0,0 1,0,1 2,0,2 3,0,3'
    mapcost field a --also 3,0 --also 6,0 --mark d a.map | mapconv -t csv -l d | is 0,1,1,0,,,0
    mapcost field class=well --mark d a.map | mapconv -t csv -l d | is 0,1,2,1,0,,
    refuses 'no object on the map has the class "pit"' mapcost field class=pit a.map
}

@test "points that a turn leaves unspent are lost" {
    plan _..._ | mapcost range 0,0 3 --turns 3 | brief | is '0,0,0,0 1,0,2,1 2,0,4,2 3,0,6,3 4,0,7,3'
    plan _..._ | mapcost range 0,0 3 --turns 2 --mark turn | mapconv -t csv -l turn | is 0,1,2,,
}

@test "--attack adds the cells within reach of those, over walls too" {
    plan '__#___' | mapcost range 0,0 1 --attack 2,3 | brief | is '0,0,0 1,0,1 2,0,- 3,0,- 4,0,-'
    refuses 'expected MIN,MAX' mapcost range 0,0 1 --attack 3,2 < <(plan _)
}

@test "a unit prefers its own attributes" {
    plan '_~~.' | mapattr set --tile water solid.boat=false cost.boat=0.5 |
        mapattr set --tile grass solid.boat=true > a.map
    mapcost field 0,0 a.map | brief | is 0,0,0
    mapcost field 0,0 --unit boat a.map | brief | is '0,0,0 1,0,0.5 2,0,1'
}

@test "a solid object blocks others, and a zone of control ends a move" {
    MORE=$'object me at=0,0 solid=true\nobject orc at=2,1 class=foe solid=true' plan _____ '##_##' > a.map
    mapcost range me 9 a.map | cut -f1,2 | brief | is '0,0 1,0 2,0 3,0 4,0'
    mapcost range me 9 --zoc foe a.map | cut -f1,2 | brief | is '0,0 1,0 2,0'
    mapcost range me 9 --zoc foe --turns 2 a.map | cut -f4 | xargs | is '0 1 1 2 2'
}

@test "a closed side lets a walker out and not in" {
    plan '_+_' | mapattr set --tile door blocks=e > a.map
    mapcost path 0,0 2,0 a.map | brief | is '0,0,0 1,0,1 2,0,2'
    run -1 mapcost path 2,0 0,0 a.map
}

@test "--solid-layer makes a layer's tiles solid" {
    MORE=$'layer fence\n| . |' plan ___ > a.map
    mapcost path 0,0 2,0 a.map
    run -1 mapcost path 0,0 2,0 --solid-layer fence a.map
    refuses 'no layer named "fense"*fence' mapcost regions --solid-layer fense a.map
}

@test "a map that wraps is crossed by its edges" {
    plan '_#_' '###' '_##' > a.map
    mapattr set wrap=x a.map | mapcost field 0,0 | brief | is '0,0,0 2,0,1'
    mapattr set wrap=y a.map | mapcost field 0,0 | brief | is '0,0,0 0,2,1'
    mapattr set wrap=xy a.map | mapcost regions | brief | is 1,3,0,0
}

@test "batch answers in order, however the queries are typed" {
    plan '__.#_' > a.map
    printf '0 0 2 0\n0 0 4 0\n2 0 0 0\n' | mapcost batch - a.map | is 3 - 2
    printf '\xef\xbb\xbfx1,y1,x2,y2\r\n0,0,2,0\r\n\r\n0,0,4,0' | mapcost batch - a.map --json | is '[3,null]'
    echo $'0 0 1 0\n0 0 1' > short.txt
    refuses ':2: expected whole numbers' mapcost batch - a.map <<< $'0,0,1,0\n#N/A,0,1,0'
    refuses 'short.txt:2: found 3 fields' mapcost batch short.txt a.map
}

@test "every length of the Moving AI benchmarks is matched" {
    needs_shared movingai
    for map in "$SHARED"/movingai/*.map; do
        mapcost batch "$map.scen" --moves 8 "$map" | paste - <(tail -n +2 "$map.scen" | cut -f9)
    done | awk '$1 != "-" && ($1 - $2) ^ 2 < 0.01 ^ 2 { matched++ } END { print matched, NR }' |
        is '21549 21549'
}

@test "sight shows a wall and not what is behind it, and line agrees" {
    plan '__#__' > a.map
    mapcost sight 0,0 9 a.map | brief | is '0,0 1,0 2,0'
    mapcost sight 0,0 1 --mark seen a.map | mapconv -t csv -l seen | is 1,1,,,
    mapcost line 0,0 2,0 a.map | is yes
    run -1 mapcost line 4,0 0,0 a.map --json
    [ "$output" = false ]
}

@test "regions have sizes, and a door between two rooms is a chokepoint" {
    plan '__#__#_' '__+__#_' '__#__#_' > a.map
    mapcost regions a.map | brief | is '1,13,0,0 2,3,6,0'
    mapcost regions --mark r a.map | mapconv -t csv -l r | head -n 1 | is 1,1,,1,1,,2
    mapcost chokepoints a.map | brief | is '1,1 2,1 3,1 6,1'
}

@test "every search agrees with plain ones, on random maps of every kind" {
    move_properties 600
}

@test "each line of a script has its own walker, who is in the way of the others" {
    mapnew 40x1 --fill floor | mappaint -s <(seq 0 2 38 | sed 's/.*/object add o& &,0/') |
        mapattr -s <(seq 0 2 38 | sed 's/.*/set --object o& solid=true/') > row.map
    printf 'range %s 9\n' o16 o18 | mapcost -s - row.map | cut -f 1 | is 15 16 17 17 18 19
}

@test "a unit or a class that the map lacks is no trouble, unless it looks mistyped" {
    mapnew 3x1 --fill water | mapattr set --tile water solid.boat=false solid.raft1=false |
        mappaint object add shark 2,0 --class enemy > a.map
    for slip in bota bot boats Boat coat; do
        refuses "unit \"$slip\"*did you mean \"boat\"" mapcost regions --unit "$slip" a.map
    done
    refuses 'class "enemey"*did you mean "enemy"' mapcost range 0,0 9 --unit boat --zoc enemey a.map
    mapcost range 0,0 9 --unit boat --zoc guard a.map | wc -l | is 3
    for other in foot raft2; do
        refuses solid mapcost range 0,0 9 --unit "$other" a.map
    done
}
