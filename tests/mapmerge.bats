# Three-way merges.
load common

# Each reads statements, for a map of this size.
base() { native "${1:-4x1}" > base.map; }
ours() { native "${1:-4x1}" > ours.map; }
theirs() { native "${1:-4x1}" > theirs.map; }

# edits OURS THEIRS: makes each side from the base by a sed script.
edits() {
    sed "$1" base.map > ours.map
    sed "$2" base.map > theirs.map
}

# paints OURS THEIRS: the same by mappaint, with semicolons between the verbs.
paints() {
    tr ';' '\n' <<< "$1" | mappaint -s - base.map > ours.map
    tr ';' '\n' <<< "$2" | mappaint -s - base.map > theirs.map
}

statements() {
    sed '1,2d; $d; /^tileset basic$/d; /^$/d' "$@"
}

# The merge is clean, and these are its statements.
merges_to() {
    mapmerge base.map ours.map theirs.map > merged.map
    statements merged.map | is "$@"
}

# The merge has these conflicts, and mapcheck fails it.
clashes() {
    run -1 --separate-stderr mapmerge base.map ours.map theirs.map -o merged.map
    # shellcheck disable=SC2154  # set by run
    sed '1d; s/^conflict\t//' <<< "$stderr" | has_rows "$@"
    run -1 mapcheck merged.map
    [ "$(grep -c 'error: .*\[merge-conflict\]' <<< "$output")" = $# ]
}

cells() {
    grep -E '^[0-9,]+$' "$1"
}

island() {
    printf '%s\n' 'layer a' '|~~~~~~|' '|~.T.^~|' '|~:..#~|' '|~~~~~~|' 'object start at=1,1' | base 6x4
}

@test "disjoint edits merge to the map that has both, and clashes lose nothing" {
    merge_properties 500
}

@test "two designers paint one compressed layer, and -i changes nothing else in the file" {
    mapnew 6x2 --fill grass -o base.tmx --encoding zlib
    sed -i 's/^ <layer/<!-- the lawn -->\n\t\t<layer/' base.tmx
    cp base.tmx ours.tmx
    mappaint -i rect 0,0,2,2 wall ours.tmx
    mappaint set 5,1 water base.tmx -o theirs.tmx --encoding csv
    mapmerge -i base.tmx ours.tmx theirs.tmx
    mapconv ours.tmx -t csv | is 10,10,1,1,1,1 10,10,1,1,1,6
    diff <(grep '<' base.tmx) <(grep '<' ours.tmx)
}

@test "a binary map stays binary, and either side may be piped" {
    mapnew 2x1 --fill grass -o base.mapb
    mappaint set 0,0 wall base.mapb > ours.mapb
    mappaint set 1,0 water base.mapb | mapmerge base.mapb ours.mapb - > merged
    head -c 5 merged | tail -c 4 | grep -q MAPB
    mapconv merged -t csv | is 10,6
}

@test "two branches each add an object with the same id: both survive, and references follow" {
    printf '%s\n' 'objects o' 'object old id=1 at=0,0' | base
    edits '/^end/i object door id=2 at=1,0\nobject lever id=3 at=1,0 opens:object=2' \
        '/^end/i object gate id=2 at=2,0\nobject crank id=3 at=2,0 opens=[:object=2] near:object=1
        /^objects/i map first:object=3'
    merges_to 'map first:object=5' 'objects o' 'object old at=0,0 id=1' 'object door at=1,0 id=2' \
        'object lever at=1,0 id=3 opens:object=2' 'object gate at=2,0 id=4' \
        'object crank at=2,0 id=5 opens=[:object=4] near:object=1'
}

@test "an id that one side used and let go is not used again" {
    printf '%s\n' 'objects o' 'object old id=1 at=0,0' | base
    edits '/^objects/i map next-object-id=9' '/^end/i object gate id=2 at=2,0'
    merges_to 'objects o' 'object old at=0,0 id=1' 'object gate at=2,0 id=9'
}

@test "both add a layer with the same id, and the counter goes past both" {
    printf '%s\n' 'map next-layer-id=5' 'objects a id=1' | base
    edits 's/=5/=7/; /^end/i objects b id=5' 's/=5/=6/; /^end/i objects c id=5'
    merges_to 'objects a id=1' 'objects b id=5' 'objects c id=7'
}

@test "objects merge by field and property, with no ids, and one that both added is there once" {
    printf '%s\n' 'objects o' 'object chest at=0,0 gold=1 loot={a=1 b=1} lid=up' 'object at=1,0 class=coin' \
        'object at=2,0 class=coin' | base
    edits 's/chest at=0,0/chest at=3,0/; s/a=1/a=2/; /at=1,0/d; /^end/i object both at=0,0' \
        's/gold=1/gold=5/; s/b=1/b=2/; s/ lid=up//; s/2,0 class=coin/& worth=2/; /^end/i object both at=0,0'
    merges_to 'objects o' 'object chest at=3,0 gold=5 loot={a=2 b=2}' 'object at=2,0 class=coin worth=2' 'object both at=0,0'
}

@test "an object that is removed stays, as a conflict, if the other side changed it or refers to it" {
    printf '%s\n' 'objects o' 'object a id=1 at=0,0' 'object b id=2 at=1,0' 'object c id=3 at=2,0' | base
    edits '/^object /d' 's/at=0,0/& hp=3/; /^objects/i map boss:object=2'
    clashes 'object|o|a|0,0,1,1|-|-|(removed)|(changed)' 'object|o|b|1,0,1,1|-|-|(removed)|(referred to)'
    grep '^object [abc] ' merged.map | is 'object a at=0,0 id=1 hp=3' 'object b at=1,0 id=2'
}

@test "events keep each side's order, and go on naming a layer that the other side renamed" {
    printf '%s\n' 'layer a' '|....|' 'objects o' 'event one at=0,0 do=win' 'event two at=0,0 do=lose' | base
    mappaint layer rename a floor base.map | mappaint layer add under --place bottom > ours.map
    mapevent add first --before one --at 1,0 --do 'tile 1,0 wall a; tile 2,0 wall' base.map | mapevent set two --once > theirs.map
    merges_to 'layer under' '|    |' 'layer floor' '|....|' 'objects o' \
        'event first at=1,0 do="tile 1,0 wall floor; tile 2,0 wall floor"' 'event one at=0,0 do=win' 'event two at=0,0 do=lose once=true'
}

@test "layers that are added, renamed, reordered and removed merge with paint on them" {
    printf '%s\n' 'layer a' '|....|' 'layer b' '|##  |' 'layer c' '|  TT|' 'layer d' '|~   |' | base
    paints 'layer rename a floor; layer move c bottom; layer add ours' \
        'set 0,0 road; set 0,0 key -l c; layer remove d; layer add theirs --place above:a'
    merges_to 'layer c' '|k TT|' 'layer floor' '|-...|' 'layer theirs' '|    |' 'layer b' '|##  |' 'layer ours' '|    |'
}

@test "a layer that is removed stays whole, with its group, if the other side worked on it" {
    printf '%s\n' 'group g' 'layer a' '|....|' 'objects o' 'object x at=0,0' 'endgroup' | base
    paints 'set 0,0 wall; object add y 1,0' 'layer remove g'
    clashes 'layer|-|g|-|-|-|(changed)|(removed)' 'layer|-|g/a|-|-|-|(changed)|(removed)' 'layer|-|g/o|-|-|-|(changed)|(removed)'
    mappaint layer remove conflicts merged.map | cmp - ours.map
}

@test "a layer that each side moves its own way is a conflict, and groups never hold one another" {
    printf '%s\n' 'objects a' 'objects b' 'objects c' 'objects d' 'objects e' | base
    paints 'layer move a top' 'layer move a above:c'
    clashes 'layer|-|a|-|place|bottom|above e|above c'
    printf '%s\n' 'group a' 'endgroup' 'group b' 'endgroup' | base
    paints 'layer move a in:b' 'layer move b in:a'
    clashes 'layer|-|b|-|place|above a|bottom|bottom of a'
    statements merged.map | head -n 2 | is 'group b' 'group a'
}

@test "both add a tileset with the same firstgid, and its files are nowhere to be found" {
    sheet() { echo "<tileset firstgid=\"$1\" source=\"../sets/$2.tsx\"/>"; }
    { sheet 1 a; csv_layer g 3 1 1,1,1; } | tmx 3 1 > base
    { sheet 1 a; sheet 9 b; csv_layer g 3 1 10,1,1; } | tmx 3 1 > ours
    { sheet 1 a; sheet 9 c; csv_layer g 3 1 1,1,2147483659; echo '<objectgroup><object id="1" gid="9"/></objectgroup>'; } | tmx 3 1 > theirs
    mapmerge -i base ours theirs
    grep -oE 'firstgid[^/]*/sets/.|gid="[0-9]+" ' ours | is 'firstgid="1" source="../sets/a' 'firstgid="9" source="../sets/b' \
        'firstgid="65545" source="../sets/c' 'gid="65545" '
    grep -q "10,1,$((0x80000000 + 65547))" ours
}

@test "one of two sheets grows wider: the other's cells keep their tiles, and so do its own" {
    sheets() {
        echo "<tileset firstgid=\"1\" name=\"a\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"$(($1 * 2))\" columns=\"$1\">
            <image source=\"a.png\" width=\"$(($1 * 16))\" height=\"32\"/></tileset>
            <tileset firstgid=\"$(($1 * 2 + 1))\" source=\"b.tsx\"/>"
    }
    { sheets 2; csv_layer g 5 1 3,5,0,0,0; } | tmx 5 1 > base.tmx
    { sheets 3; csv_layer g 5 1 4,7,3,0,0; } | tmx 5 1 > wider.tmx
    { sheets 2; csv_layer g 5 1 3,5,0,4,6; } | tmx 5 1 > painted.tmx
    for sides in 'wider.tmx painted.tmx' 'painted.tmx wider.tmx'; do
        # shellcheck disable=SC2086  # two files
        mapmerge base.tmx $sides -o merged.tmx
        cells merged.tmx | is 4,7,3,5,8
        grep -oE '(firstgid|columns)="[0-9]+"' merged.tmx | is 'firstgid="1"' 'columns="3"' 'firstgid="7"'
    done
}

@test "both add a tile with the same id, and the tiles in actions follow" {
    printf '%s\n' 'tileset own' 'tile sand glyph=s' 'layer a' '|ssss|' | base
    edits 's/|s/|L/; /^layer/i tile lava glyph=L' \
        's/s|/I|/; /^layer/i tile ice glyph=I
        /^end/i event e at=0,0 do="tile 0,0 2; tile 1,0 ice"'
    merges_to 'tileset own' 'tile sand id=0 glyph=s' 'tile lava id=1 glyph=L' 'tile ice id=2 glyph=I' 'layer a' '|LssI|' \
        'objects objects' 'event e at=0,0 do="tile 0,0 ice; tile 1,0 ice"'
}

@test "tiles' attributes and terrains merge, and so do two copies of a shared tileset" {
    printf '%s\n' 'tileset basic' 'tile swamp cost=6' 'terrains t' 'terrain dirt' | base
    edits 's/cost=6/& wet=true/; /^end/i fit 1 1,0,0,0,0,0,0,0' \
        's/tile swamp cost=6/tile road cost=3/; s/dirt/mud/; /^end/i fit 2 0,1,0,0,0,0,0,0'
    merges_to 'tile swamp wet=true' 'tile road cost=3' 'terrains t' 'terrain mud' 'fit 1 1,0,0,0,0,0,0,0' 'fit 2 0,1,0,0,0,0,0,0'

    mapconv base.map -o t.tsx
    mapnew 1x1 --tileset t.tsx > base.map
    mapattr set --tile swamp cost=9 base.map > ours.map
    mapattr set --tile road cost=4 base.map > theirs.map
    mapmerge base.map ours.map theirs.map > merged.map
    printf 'get --tile %s cost\n' swamp road | mapattr -s - merged.map | is 9 4
}

@test "a tileset that is removed goes, unless the other side has begun to use it" {
    printf '%s\n' 'tileset basic' 'tileset source=b.tsx first=2000' 'layer a' '1 1 1 1' | base
    edits '/b.tsx/d' 's/^1/2/'
    merges_to 'layer a digits=1' '2 1 1 1'
    edits '/b.tsx/d' 's/^1/2001/'
    clashes 'tileset|-|b.tsx|-|-|-|(removed)|(used)'
    grep -q '^tileset source=b.tsx first=2000' merged.map
}

@test "one branch resizes and the other paints: the paint, objects and targets go with the cells" {
    island
    paints 'resize 8x5 --anchor se' 'set 3,2 road; object add key 3,1'
    mapevent -i add e --at 2,2 --do 'tile 4,2 door' theirs.map
    expected=('layer a' '|        |' '|  ~~~~~~|' '|  ~.T.^~|' '|  ~:.-#~|' '|  ~~~~~~|' 'objects objects'
        'object start at=3,2' 'object key at=5,2' 'event e at=4,3 do="tile 6,3 door"')
    merges_to "${expected[@]}"
    mapmerge base.map theirs.map ours.map | statements | is "${expected[@]}"
}

@test "one branch adds columns while the other crops rows" {
    island
    paints 'resize 7x4 --anchor e --fill sky' 'crop 0,1,6,3; set 1,1 road'
    clashes 'map|-|-|-|size|6x4|7x4, with work that would be cut off|6x3'
    paints 'resize 7x4 --anchor e' 'crop 0,1,6,3; set 1,1 road'
    merges_to 'layer a' '| ~.T.^~|' '| ~-..#~|' '| ~~~~~~|' 'objects objects' 'object start at=2,0'
}

@test "cells that cannot be lined up for certain are a conflict, which keeps both maps" {
    island
    for move in 'shift 1,0' 'flip h' 'rotate 180'; do
        paints "$move" 'set 3,2 road'
        clashes 'map|-|-|-|size|6x4|6x4, shifted or turned|6x4'
    done
    mappaint layer remove conflicts merged.map | cmp - ours.map
    sed -n '/^layer "a (theirs)"/,/^$/p' merged.map | grep '^|' | diff - <(grep '^|' theirs.map)
    paints 'rotate 90' 'object add key 1,2'
    clashes 'map|-|-|-|size|6x4|4x6, with no sure anchor|6x4'
    paints 'crop 0,0,4,4' 'set 5,0 road'
    clashes 'map|-|-|-|size|6x4|4x4|6x4, with work that would be cut off'
    mapnew 6x4 --fill grass > base.map
    paints 'crop 1,0,4,4' 'set 2,2 road'
    clashes 'map|-|-|-|size|6x4|4x4, with no sure anchor|6x4'
}

@test "a turn merges with changes that have no place" {
    island
    mapattr set --object start hp=3 base.map > ours.map
    mappaint rotate 90 --upright base.map > theirs.map
    merges_to 'layer a' '|~~~~|' '|~:.~|' '|~.T~|' '|~..~|' '|~#^~|' '|~~~~|' 'objects objects' 'object start at=2,1 hp=3'
}

@test "infinite maps grow both ways, and data and square layers merge" {
    printf '%s\n' 'map infinite=true' 'layer a area=0,0,1,1' '|.|' | base
    paints 'set -20,-3 wall' 'set 40,2 water'
    mapmerge base.map ours.map theirs.map -o merged.tmx
    mapconv merged.tmx -t csv | awk -F , '{ for (i = 1; i <= NF; i++) if ($i) print i - 33, NR - 17, $i }' |
        is '-20 -3 10' '0 0 1' '40 2 6'

    printf '%s\n' 'data d' '1 2 3 .' 'squares s' 'square 0 0,0 tile=grass' 'square 1 5,5 tile=grass' | base
    edits 's/^1 2/. 2/; s/0,0 tile=grass/0,0 tile=road/' 's/3 \./3 4.5/; s/0,0 tile=grass/& deep=1/; s/1 5,5/2 7,7/'
    merges_to 'data d numbers=real digits=3' '  .   2   3 4.5' 'squares s' 'square 0 0,0 tile=road deep=1' 'square 2 7,7 tile=grass'
}

@test "comments, legends and unknown XML are kept from both sides" {
    printf '%s\n' 'layer a' 'extra string @mood calm' 'extra element . <old/>' '|....|' | base
    edits 's/calm/wild/; /^layer/i # Ours
        /^|/i extra element . <x/>' \
        '/<old/d; s/\.|/w|/; s/^end/# Theirs\nend/; /^|/i extra element . <y/>\n# A mirror\nlegend w wall+h'
    merges_to '# Ours' 'layer a' 'extra string @mood wild' 'extra element . <x/>' 'extra element . <y/>' \
        '# A mirror' 'legend w wall+h' '|...w|' '# Theirs'
}

@test "a conflict keeps both versions, and is resolved as the manual says" {
    printf '%s\n' 'map music=calm' 'layer ground' '|....|' | base
    edits 's/calm/drums/; s/|..../|###./' 's/calm/flute/; s/|..../|.~ -/'
    clashes 'cells|ground|-|1,0,2,1|2|grass|wall|(several)' 'map|-|-|-|music|calm|drums|flute'
    grep -qx 'object "map: music" at=0,0 class=merge-conflict base=calm ours=drums theirs=flute' merged.map
    mappaint layer remove conflicts merged.map | statements | is 'map music=drums' 'layer ground' '|###-|'

    mappaint -i layer remove markers merged.map
    run -1 mapcheck merged.map
    mappaint -i layer merge 'ground (theirs)' ground merged.map
    mappaint -i layer remove conflicts merged.map
    grep '^|' merged.map | is '|#~#-|'
    mapcheck merged.map
}

@test "a map with conflicts opens in Tiled, and they are still there once Tiled has saved it" {
    mapnew 4x1 --fill grass -o base.tmx
    mappaint rect 0,0,2,1 wall base.tmx -o ours.tmx
    mappaint set 0,0 water base.tmx | mappaint erase 1,0 -o theirs.tmx
    run -1 --separate-stderr mapmerge -i --json base.tmx ours.tmx theirs.tmx
    jq -c '.[] | [.rect, .ours]' <<< "$stderr" | is '[[0,0,2,1],"wall"]'
    tiled --export-map json ours.tmx saved.tmj
    jq -c '.layers[1].layers | map(.name), .[0].data' saved.tmj | is '["ground (theirs)","ground (erased by theirs)","markers"]' '[6,0,0,0]'
    run -1 mapcheck saved.tmj
    [[ $output == *'[merge-conflict]' ]]
}

@test "a conflict's text cannot steer the terminal" {
    echo 'map a=1' | base
    edits 's/a=1/a="\\u001b[2J"/' 's/a=1/a=2/'
    clashes 'map|-|-|-|a|1|\u001b[2J|2'
}

@test "paths that theirs brings are respelled from its folder, unless it is only a copy" {
    mkdir maps far
    noise 1 1 1 > maps/sea.png
    printf '%s\n' 'tileset source=t.tsx' 'image sky image=sky.png' | native 1x1 > maps/base.map
    mappaint layer add sea --kind image --image maps/sea.png maps/base.map > far/moved.map
    mapconv far/moved.map -o maps/copy.map
    mv maps/copy.map far
    for theirs in moved copy; do
        cp maps/base.map maps/ours.map
        mapmerge -i maps/base.map maps/ours.map far/$theirs.map
        grep -oE '(source|image)=[^ ]*' maps/ours.map | is source=t.tsx image=sky.png image=sea.png
    done
}

@test "a path that theirs brings is left as it is if it leads nowhere from there" {
    mkdir far
    mapnew 1x1 > base.map
    sed '/^end/i image sky image=sky.png' base.map > far/theirs
    mapmerge base.map base.map far/theirs | grep -qx 'image sky image=sky.png'
}

@test "trouble leaves ours as it was" {
    printf '1,2\n' > base.csv
    printf '3,2\n' > ours.csv
    printf '4,2\n' > theirs.csv
    refuses 'found 2 maps, expected three*BASE OURS THEIRS' mapmerge base.csv ours.csv
    refuses 'gone.csv: cannot open' mapmerge -i base.csv ours.csv gone.csv
    refuses 'the input is empty' mapmerge - ours.csv theirs.csv < /dev/null
    refuses '1 conflict*ours.csv: *hint: ' mapmerge -i base.csv ours.csv theirs.csv
    is 3,2 < ours.csv
}

@test "git merges two designers' tilesets, objects and paint, in a folder away from its own files" {
    repository
    mkdir maps sets
    for name in a b c; do
        echo "<tileset name=\"$name\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"4\" columns=\"2\">
            <image source=\"$name.png\" width=\"32\" height=\"32\"/></tileset>" > sets/$name.tsx
        noise 32 32 1 > sets/$name.png
    done
    mapnew 4x1 --tileset sets/a.tsx --fill 1 -o maps/m.tmx --encoding zlib
    commit base
    git branch other
    work() {
        mappaint -i tileset add "sets/$1.tsx" maps/m.tmx
        printf '%s\n' "set $2 $1:1" "object add $1 $2" | mappaint -i -s - maps/m.tmx
        commit "$1"
    }
    work b 0,0
    git switch -q other
    work c 3,0
    git switch -q main
    git merge -q --no-edit other
    [ -z "$(git status --porcelain)" ]
    mapcheck --strict maps/m.tmx
    mapconv maps/m.tmx -t csv | is 6,1,1,10
    grep -oE 'source="[^"]*"|compression="[a-z]*"|<object id="." name="."' maps/m.tmx | is 'source="../sets/a.tsx"' \
        'source="../sets/b.tsx"' 'source="../sets/c.tsx"' 'compression="zlib"' '<object id="1" name="b"' '<object id="2" name="c"'
}

@test "git stops at a conflict, and merges a map that both branches added" {
    repository
    mkdir maps
    mapnew 2x1 --fill grass -o maps/m.tmx
    commit base
    git branch other
    work() {
        mappaint -i set 0,0 "$1" maps/m.tmx
        mapnew 2x1 | mappaint set "$2" "$1" > maps/new.map
        commit "$1"
    }
    work wall 0,0
    git switch -q other
    work water 1,0
    git switch -q main
    run -1 git merge other
    [[ $output == *'maps/m.tmx: 1 conflict'* ]]
    git status --porcelain | is 'UU maps/m.tmx' 'M  maps/new.map'
    grep '^|' maps/new.map | is '|#~|'
    git diff --cached maps/m.tmx | is '* Unmerged path maps/m.tmx'
    run -1 mapcheck maps/m.tmx
    mappaint -i layer remove conflicts maps/m.tmx
    mapcheck maps/m.tmx
}
