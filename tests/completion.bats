# Completion, in real shells.
load common

setup_file() {
    mkdir "$BATS_FILE_TMPDIR"/{bash,zsh,fish}
    for tool in mappaint mapconv mapcost mapinfo mapnew maprender; do
        $tool --completion bash > "$BATS_FILE_TMPDIR/bash/$tool"
        $tool --completion zsh > "$BATS_FILE_TMPDIR/zsh/_$tool"
        $tool --completion fish > "$BATS_FILE_TMPDIR/fish/$tool.fish"
    done
}

# offers TOOL WORD...: the kind of path and the words that may finish the last, on one line.
offers() {
    "$1" --completion words -- "${@:2}" | cut -f 1 | xargs
}

# Each row is what is typed before the tab key, and the words that the line then has.
completes_in() {
    mkdir -p work/tilesets
    touch work/{'old mill.map',keep.map,tiles.tsx,recipe}
    cat > table <<'END'
mappaint rec|mappaint rect
mappaint layer ren|mappaint layer rename
mappaint -l ground --seed=3 rec|mappaint -l ground --seed=3 rect
mappaint rect 1,1,2,2 ke|mappaint rect 1,1,2,2 ke
mappaint rect 1,1,2,2 wall ke|mappaint rect 1,1,2,2 wall keep.map
mapcost range --tu|mapcost range --turns
mapcost path --tu|mapcost path --tu
mapnew --orientation hex|mapnew --orientation hexagonal
mapconv -t bi|mapconv -t binary
mapconv --to=bi|mapconv --to=binary
mapconv -f ld|mapconv -f ldtk
mapconv -t ld|mapconv -t ld
mapconv -t ke|mapconv -t ke
mapconv old|mapconv old mill.map
mapconv --output=ke|mapconv --output=keep.map
mapconv --root til|mapconv --root tilesets/
mapinfo ke|mapinfo keep.map
mapinfo mem|mapinfo memory
maprender -t gi|maprender -t gif
mapnew 2x2 > ke|mapnew 2x2 > keep.map
END
    cd work || return
    sed 's/|.*//' ../table | type_tabs.py "$1" "$BATS_FILE_TMPDIR/$1" | diff <(sed 's/.*|//' ../table) -
}

@test "bash completes verbs, options, choices, formats and files" {
    completes_in bash
}

@test "zsh completes verbs, options, choices, formats and files" {
    completes_in zsh
}

@test "fish completes verbs, options, choices, formats and files" {
    completes_in fish
}

@test "every verb and option that a tool's help lists is offered" {
    for tool in "${BIN:-$ROOT/bin}"/*; do
        "$tool" --help > help
        sed -nE '/^Verbs:/,/^$/s/^  ([a-z][a-z-]*( [a-z]+)?)( .*|$)/\1/p' help > verbs
        "$tool" --completion words -- -- > options
        firsts=$(offers "$tool" '')
        while read -r first second; do
            [[ " $firsts " == *" $first "* ]]
            [[ -z $second || " $(offers "$tool" "$first" '') " == *" $second "* ]]
            "$tool" --completion words -- "$first" ${second:+"$second"} -- >> options
        done < verbs
        grep -oE '^  (-., |    )--[a-z-]+' help | cut -c7- | sort -u | comm -23 - <(cut -f 1 options | sort -u) |
            diff /dev/null -
    done
}

@test "only what fits the place is offered" {
    offers mapcost range --m | is 'none --mark --moves'
    offers mapcost line --m | is 'none --moves'
    offers mapcost --moves '' | is 'none 4 8'
    offers mapcost batch '' | is files
    offers mapcost range -3,4 5 '' | is files
    offers mapcost -s script '' | is files
    offers mapconv -- --t | is files
    offers mapconv --byte-order '' | is 'none little big'
    offers mapnew 4x4 '' | is none
    offers mappaint lay | is 'none layer'
    offers mappaint nonsense '' | is none
    refuses 'tcsh*bash' mapconv --completion tcsh
}
