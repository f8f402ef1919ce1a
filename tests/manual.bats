# The manual and the README say what the tools do.
load common

tools() {
    (cd "${BIN:-$ROOT/bin}" && printf '%s\n' *)
}

@test "each page has its tool's options and verbs, and no others" {
    shared=$(grep '^\.It Fl' "$ROOT/man/tilepipe.7" | grep -oE ' -[a-z-]+' | sed 's/^ /-/')
    for tool in $(tools); do
        echo "$tool"
        diff <("$tool" --help | grep -oE '^  (-., |    )--[a-z-]+' | cut -c7- | sort -u - <(echo "$shared")) \
            <(grep '^\.It Fl' "$ROOT/man/$tool.1" | grep -oE ' -[a-z-]+' | sed 's/^ /-/' | sort -u - <(echo "$shared"))
        diff <("$tool" --help | sed -n '/^Verbs:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' | sort -u) \
            <(sed -n '/^\.Sh DESCRIPTION/,/^\.Sh [^DV]/s/^\.It Cm \([a-z][a-z-]*\).*/\1/p' "$ROOT/man/$tool.1" | sort -u)
    done
}

@test "each verb is in an example" {
    for tool in $(tools); do
        examples "$tool.1" EXAMPLES > text
        "$tool" --help | sed -nE '/^Verbs:/,/^$/s/^  ([a-z-]+( [a-z]+)?)( .*|$)/\1/p' | while read -r verb; do
            grep -qw "$verb" text || { echo "$tool $verb has no example"; exit 1; }
        done
    done
}

@test "mapconv's page has every format" {
    for format in $(mapconv --help | sed -n '/^Formats/,/^Manual/p' | sed '$d; s/^Formats[a-z ]*://'); do
        grep -qE "^\.It Cm (.* )?$format( |\$)" "$ROOT/man/mapconv.1"
    done
}

@test "the examples in each page and each --help run" {
    for tool in $(tools); do
        for text in "$(examples "$tool.1" EXAMPLES)" "$("$tool" --help | sed '1,/^Examples:/d')"; do
            echo "$text"
            [[ $text == *"$tool"* ]]
            # The editor's need a terminal, and someone to leave it.
            if [ "$tool" = mapedit ]; then
                TERM=xterm timeout 60 script --quiet --return --command "set -e; $text" /dev/null > output \
                    < <(while printf W; do sleep 0.1; done 3>&-)
            else
                bash -e -o pipefail -c "$text" > output
            fi
        done
    done
    examples tilepipe.7 DESCRIPTION | bash -e -o pipefail
    examples tilepipe.5 DESCRIPTION | mapattr get --at 5,1 cost | is 6
}

@test "the README's pipelines run, and its picture is what they make" {
    cp -r "$ROOT/samples" .
    readme_commands | grep -v '^cp ' | bash -e -o pipefail > output
    same_picture keep.png "$ROOT/samples/keep.png" 0
    cmp lake.gif "$ROOT/samples/scenes/lake.gif"
    cmp maze.gif "$ROOT/samples/scenes/maze.gif"
}

@test "the manual's table of built-in tiles is true" {
    sed -n 's/^\.It \([0-9]*\) Ta \([a-z]*\) Ta .* Ta \([^ ]*\) Ta \(.*\)/\1 \2 \3 \4/p' "$ROOT/man/tilepipe.7" > tiles
    wc -l < tiles | is 28
    while read -r number name cost other; do
        [[ $other == solid* ]] && solid=true || solid=false
        [[ $other == *opaque ]] && opaque=true || opaque=false
        mapnew 1x1 --fill "$number" > a.map
        printf 'get %s\n' "--tile $number name" '--at 0,0 '{cost,solid,opaque} | mapattr -s - a.map |
            is "$name" "${cost/\\&/1}" "$solid" "$opaque"
    done < tiles
}
