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
