load common

# rule_map SIZE: rules.map, from standard input. Beside the built-in tiles it has Tiled's special
# ones: ! Negate, ? Ignore, * NonEmpty, 0 Empty and o Other.
rule_map() {
    {
        printf '%s\n' "${2:+map $2}" 'tileset basic' 'tileset special'
        printf 'tile %s glyph="%s" MatchType=%s\n' not '!' Negate any '?' Ignore some '*' NonEmpty \
            none 0 Empty other o Other
        cat
    } | native "$1" > rules.map
}

# layer STATEMENT ROW...
layer() {
    echo "layer $1"
    printf '|%s|\n' "${@:2}"
}

# simple_rule INPUT OUTPUT [OPTIONS]: rules.map, with one row from the layer "a" to the layer "b".
simple_rule() {
    { layer input_a "$1"; layer output_b "$2"; } | rule_map "${#1}x1" "${3:-}"
}

# level ROW...: a map with these rows as its layer "a".
level() {
    layer a "$@" | native "${#1}x$#"
}

# rows LAYER: that layer's rows, of the map on standard input.
rows() {
    awk -v name="$1" '/^layer/ { wanted = $2 == name } wanted && gsub(/\|/, "")'
}

# mapped LAYER ROW...: that layer, after rules.map has been applied to those rows.
mapped() {
    level "${@:2}" | mappaint automap rules.map | rows "$1"
}

same_layers() {
    for name in "${@:3}"; do
        diff <(mapconv -t csv -l "$name" "$1") <(mapconv -t csv -l "$name" "$2")
    done
}

@test "a rule writes its output wherever its input is found, on a layer that is made for it" {
    simple_rule '.~' ' :'
    mapped b '.~~.' '~..~' | is ' :  ' '   :'
    mapped a '.~~.' | is '.~~.'
    level '....' | mappaint automap rules.map | diff - <(level '....' | mapconv)
}

@test "a match is found at any place in a long row" {
    simple_rule '~~' '::'
    for start in 0 30 31 32 63 68; do
        mapnew 70x1 --fill grass | sed 's/^layer .*/layer a/' | mappaint rect "$start,0,2,1" water |
            mappaint automap rules.map | rows b | is "$(printf '%*s::%*s' "$start" '' $((68 - start)) '')"
    done
}

@test "cells that touch at a corner are one rule, and rules run from the top and then the left" {
    { layer input_a '. ' ' ~'; layer output_b ': ' '  '; } | rule_map 2x2
    mapped b '..' '.~' | is ': ' '  '
    { layer input_a '  . .' '.    '; layer output_b '  : T' '#    '; } | rule_map 5x2
    mapped b . | is '#'
}

@test "layers of one index give a choice of tiles, inputnot forbids, and one index is enough" {
    { layer input_a '. '; layer input_a ': '; layer InputNot_a ' #'; layer OUTPUT_b 'T '; } | rule_map 2x1
    mapped b '.:#.~:' | is 'T  T  '
    { layer input1_a '.~'; layer input2_a '#:'; layer output_b 'T '; } | rule_map 2x1
    mapped b '.~#:.:#~' | is 'T T     '
}

@test "every target must match, a missing one is empty, and of namesakes the lowest is used" {
    { layer input_a .; layer input_c 0; layer output_b T; } | rule_map 1x1
    mapped b '.#' | is 'T '
    { layer a '...'; layer c ' # '; layer c '#  '; } | native 3x1 | mappaint automap rules.map | rows b | is 'T T'
}

@test "the special tiles match empty, non-empty and other cells, negate, connect and erase" {
    simple_rule 0 T && mapped b '. #' | is ' T '
    simple_rule '*' T && mapped b '. #' | is 'T T'
    simple_rule .o 'T ' && mapped b '.. .#' | is ' T T '
    simple_rule .o0 'T  ' && mapped b '.  .# ' | is '   T  '
    simple_rule '.?#' 'T  ' && mapped b '.~#.~~' | is 'T     '
    { layer input_a .; layer input_a '!'; layer output_b T; } | rule_map 1x1
    mapped b '. #' | is ' TT'
    { layer input_a '#'; layer output_a 0; } | rule_map 1x1
    mapped a '.#.' | is '. .'
}

@test "Tiled's own special tileset needs no file, and no image is read" {
    local sheet='tileset sheet tile-size=16x16 image=gone.png image-size=32x32'
    printf '%s\n' 'tileset source=":/automap-tiles.tsx"' "$sheet first=11" 'layer input_a' '4 12' \
        'layer output_a' '13 .' | native 2x1 > rules.map
    printf '%s\n' "$sheet" 'layer a' '. 2 1 2' | native 4x1 | mappaint automap rules.map |
        mapconv -t csv | is 3,2,1,2
}

@test "tiles are equal by tileset and id, and only the tilesets that are written are added" {
    printf '%s\n' 'tileset new' 'tile moss glyph=m' 'tileset idle' 'tile ash glyph=a' 'tileset basic' \
        "$(layer input_a '# a ~')" "$(layer output_a 'm T a')" | native 5x1 > rules.map
    level '.#' | mappaint automap rules.map > out.map
    rows a < out.map | is .m
    awk '/^tileset/ { print $2 }' out.map | is basic new
}

@test "a rule finds a tile that it has itself brought to the map" {
    printf '%s\n' 'map MatchInOrder=true' 'tileset basic' 'tileset new' 'tile moss glyph=m' \
        "$(layer input_a '#.' && layer input_a 'm ' && layer output_a ' m')" | native 2x1 > rules.map
    mapped a '#...' | is '#mmm'
}

@test "flips count unless the input layer ignores them, and AutoEmpty makes a blank mean empty" {
    printf 'layer a\n10 10+h 10+v 10+d 10+r\n' | native 5x1 > flips.map
    while read -r option expected; do
        { layer "input_a $option=true" '#'; layer output_b T; } | rule_map 1x1
        mappaint automap rules.map flips.map | rows b | tr ' ' - | is "$expected"
    done <<< 'unknown T----
        IgnoreHorizontalFlip TT---
        ignoreverticalflip T-T--
        IgnoreDiagonalFlip T--T-
        IgnoreHexRotate120 T---T'
    { layer 'input_a AutoEmpty=true' '. .'; layer input_c ' ? '; layer output_b ' T '; } | rule_map 3x1
    mapped b '. .#.' | is ' T   '
}

@test "rules see the map as it was, unless they match in order" {
    { layer input_a '~.'; layer output_a ' ~'; } > spread
    rule_map 2x1 < spread
    mapped a '.~...' | is '.~~..'
    rule_map 2x1 MatchInOrder=true < spread
    mapped a '.~...' | is '.~~~~'
}

@test "beyond the border a rule finds nothing, empty cells, the nearest cell, or the far side" {
    simple_rule '0#' ' T' && mapped b '#. #' | is '   T'
    simple_rule '0#' ' T' MatchOutsideMap=true && mapped b '#. #' | is 'T  T'
    simple_rule '##' ' T' OverflowBorder=true && mapped b '#..~' | is 'T   '
    simple_rule '~#' ':T' 'OverflowBorder=true WrapBorder=true' && mapped b '#..~' | is 'T  :'
}

@test "Mod and Offset thin out the matches, and a rectangle gives options to the rules that it encloses" {
    simple_rule . T 'ModX=3 OffsetX=1 ModY=2'
    mapped b ...... ...... ...... | is ' T  T ' '      ' ' T  T '
    {
        layer input_a '. ## ~'
        layer output_b 'T :: B'
        printf '%s\n' 'objects rule_options' 'object at=0,0,3,1 Disabled=true' 'object at=5,0 ModX=2'
    } | rule_map 6x1
    mapped b '.##~~~' | is ' :: B '
}

@test "NoOverlappingOutput keeps a rule off its own output" {
    simple_rule .. ':T' && mapped b ..... | is '::::T'
    simple_rule .. ':T' NoOverlappingOutput=true && mapped b ..... | is ':T:T '
    simple_rule .. ':T' NoOverlappingRules=1 && mapped b ..... | is ':T:T '
}

@test "DeleteTiles clears the output wherever the input has a tile" {
    simple_rule . T DeleteTiles=yes
    { layer a '.# '; layer b '~~~'; } | native 3x1 | mappaint automap rules.map | rows b | is 'T ~'
}

@test "a locked layer is left alone, unless the rule ignores locks" {
    { layer a .; echo 'group g locked=true'; layer b '~'; echo endgroup; } | native 1x1 > locked.map
    simple_rule . T && mappaint automap rules.map locked.map | rows b | is '~'
    simple_rule . T IgnoreLock=true && mappaint automap rules.map locked.map | rows b | is T
}

@test "one indexed output is drawn by weight, and the unindexed one always applies" {
    {
        layer input_a .
        layer output_c '#'
        layer 'output1_b Probability=3' T
        layer output2_b :
        layer 'output3_b Probability=0' '~'
        layer output4_b ' '
    } | rule_map 1x1
    mapnew 100x100 --fill grass | sed 's/^layer .*/layer a/' | mappaint automap rules.map > out.map
    rows c < out.map | tr -cd '#' | wc -c | is 10000
    rows b < out.map | tr -cd 'T:' | wc -c | is 10000
    trees=$(rows b < out.map | tr -cd T | wc -c)
    ((trees > 7300 && trees < 7700))
}

@test "chance follows the seed and the position, so an edit reshuffles nothing else" {
    simple_rule . T Probability=0.25
    mapnew 100x100 --fill grass | sed 's/^layer .*/layer a/' > field.map
    mappaint automap rules.map field.map | rows b > first
    trees=$(tr -cd T < first | wc -c)
    ((trees > 2300 && trees < 2700))
    mappaint rect 0,0,100,1 wall field.map | mappaint automap rules.map | rows b | sed 1d | diff - <(sed 1d first)
    run -1 cmp first <(mappaint automap rules.map --seed 5 field.map | rows b)
}

@test "in a legacy rule a blank is any other tile, and matching is in order" {
    { layer regions '##'; layer input_a '~ '; layer output_a ' ~'; } | rule_map 2x1
    mapped a '~.. .' | is '~~~ .'
    { layer regions_input '#  '; layer regions_output ' # '; layer input_a '.##'; layer output_b 'TTT'; } | rule_map 3x1
    mapped b '.~~' | is ' T '
}

@test "objects are copied to each match, with their references and actions, and layers pass on properties" {
    {
        layer input_a ' #'
        echo 'objects output_things theme=dark'
        echo 'object lever id=7 at=1,0 opens:object=8'
        echo 'event gate id=8 at=1,0 do="tile 1,0 floor"'
    } | rule_map 2x1 DeleteTiles=true
    level '#.' '.#' | mappaint automap rules.map > out.map
    sed -n '/^objects/,$p' out.map | is 'objects things theme=dark' \
        'object lever at=0,0 id=1 opens:object=2' 'event gate at=0,0 id=2 do="tile 0,0 floor"' \
        'object lever at=1,1 id=3 opens:object=4' 'event gate at=1,1 id=4 do="tile 1,1 floor"' end
    mappaint automap rules.map out.map | grep -c lever | is 2
}

@test "an infinite map grows, and later rule maps see what has grown" {
    { layer input_a ' #'; layer output_a '~ '; } | rule_map 2x1
    mv rules.map first.map
    { layer input_a ' ~'; layer output_a 'T '; } | rule_map 2x1
    printf '%s\n' first.map rules.map > rules.txt
    { echo 'map infinite=true'; layer a '#'; } | native 1x1 | mappaint automap rules.txt |
        mapattr get --at -2,0 opaque | is true
}

@test "a staggered or hexagonal map is matched by its rows and columns" {
    for grid in staggered hexagonal; do
        { layer input_a . '#'; layer output_b ' ' T; } | rule_map 1x2 "orientation=$grid"
        { echo "map orientation=$grid"; layer a '. ' '#.' ' #'; } | native 2x3 |
            mappaint automap rules.map | rows b | is '  ' 'T ' ' T'
    done
}

@test "a list runs in order, with comments, nested lists, and filters that end with their list" {
    mkdir sub
    for step in '. : one' ': T sub/two' 'T # three'; do
        read -r from to name <<< "$step"
        { layer input_a "$from"; layer output_a "$to"; } | rule_map 1x1
        mv rules.map "$name.map"
    done
    printf '%s\r\n' '# first' '  one.map' '' '// then' 'sub\more.txt' '[*2.map]' three.map > rules.txt
    printf '%s\n' '[cave*]' two.map > sub/more.txt
    level . | tee town1.map cave1.map > cave2.map
    for name in town1 cave1 cave2; do mappaint automap rules.txt $name.map | rows a; done | is : T '#'
    mapconv cave2.map | mappaint automap rules.txt | rows a | is :
}

@test "a bad list is refused at its line" {
    level . > a.map
    refuses 'cannot open "gone.txt"' mappaint automap gone.txt a.map
    printf '%s\n' '# rules' gone.map > rules.txt
    refuses 'rules.txt:2: cannot open*gone.map' mappaint automap rules.txt a.map
    echo other.txt > rules.txt
    printf '%s\n' '' ./rules.txt > other.txt
    refuses 'other.txt:2: the list "rules.txt" includes itself' mappaint automap rules.txt a.map
}

@test "a bad rule map is refused with the layer and the cause" {
    level . > a.map
    refused() { refuses "rules.map: $1" mappaint automap rules.map a.map; }
    layer ground . | rule_map 1x1
    refused 'layer "ground": expected a name such as input_LAYER*hint: *//'
    { layer input_a .; layer //output_b T; } | rule_map 1x1
    refused '*no layer named output_LAYER'
    echo 'objects input_a' | rule_map 1x1
    refused 'layer "input_a": *object layers*tile layers'
    { layer regions .; layer Regions .; } | rule_map 1x1
    refused 'layer "Regions": *only one'
    simple_rule . T ModX=often
    refused 'the option ModX is "often", expected a whole number'
    simple_rule . T WrapBorder=no
    refused 'the option WrapBorder is "no", expected true or false'
    { layer input_a .; layer 'output1_b Probability=-1' T; } | rule_map 1x1
    refused '*layer "output1_b": the option Probability is "-1"'
    printf '%s\n' 'tileset source=gone.tsx' 'layer input_a' '. 1' | native 2x1 > rules.map
    refused 'layer "input_a": cell 1,0: cannot open*gone.tsx'
    { layer input_a .; printf '%s\n' 'objects output_b' 'object position=9000000,0'; } | rule_map 1x1
    refused '*past the limit'
}

@test "Tiled's own cases give Tiled's results" {
    needs_shared corpus/tiled-automap
    plain() { mapconv "$@" | sed -E 's/ (next-layer-)?id=[0-9]+//'; }
    results=("$SHARED"/corpus/tiled-automap/tests/automapping/*/map-result.tmx)
    [ ${#results[@]} -eq 14 ]
    for result in "${results[@]}"; do
        mappaint automap "${result%/*}/rules.txt" "${result%/*}/map.tmx" | plain | diff -u <(plain "$result") -
    done
}

@test "the sewer rules give Tiled's tiles and objects" {
    needs_shared corpus/tiled-examples
    cp -r --no-preserve=mode "$SHARED"/corpus/tiled-examples/sewer_{automap,tileset.png} .
    tiled_automap.sh sewer_automap/sewers.tmx tiled.tmx
    mappaint automap sewer_automap/rules.txt sewer_automap/sewers.tmx -o ours.tmx
    same_layers tiled.tmx ours.tmx Ground Over Over2
    diff <(mapconv tiled.tmx | sed -n 's/ id=[0-9]*//; /^object/p') <(mapconv ours.tmx | grep '^object')
}

@test "the Mana World's cave rules give Tiled's tiles" {
    needs_shared corpus/manaworld
    cp -r --no-preserve=mode "$SHARED"/corpus/manaworld/{rules,tilesets,graphics} .
    echo cave/rule_cave.txt > rules/rules.txt
    tiled_automap.sh rules/example_cave.tmx tiled.tmx
    mappaint automap rules/rules.txt rules/example_cave.tmx -o ours.tmx
    # Not NotSet: several layers of one rule write it, in an order that Tiled 1.8 leaves to chance.
    same_layers tiled.tmx ours.tmx Ground Fringe Over Collision
}
