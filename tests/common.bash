# What every test file loads. `make test` sets BIN, BUILD and SHARED.
# shellcheck shell=bash
bats_require_minimum_version 1.5.0

TESTS=$BATS_TEST_DIRNAME
ROOT=$(dirname "$TESTS")
PATH=${BIN:-$ROOT/bin}:${BUILD:-$ROOT/build}/tests:$TESTS:$PATH
export QT_QPA_PLATFORM=offscreen

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -m 700 .tiled
    export XDG_RUNTIME_DIR=$PWD/.tiled XDG_CONFIG_HOME=$PWD/.tiled
}

needs_shared() {
    [ -d "${SHARED:-}/$1" ] || skip "there is no \$SHARED/$1"
}

# Compares standard input with the arguments, which are its lines.
is() {
    diff -u <(printf '%s\n' "$@") -
}

# refuses PATTERN COMMAND...: it exits with 2, writes nothing, and its error matches the glob.
refuses() {
    local pattern=$1 output stderr
    shift
    run -2 --separate-stderr "$@"
    echo "$stderr"
    [ -z "$output" ]
    # shellcheck disable=SC2053  # the pattern is meant as a glob
    [[ $stderr == *$pattern* ]]
}

# A native map of this size, with standard input as its statements.
native() {
    printf 'tilepipe 1\nsize %s\n%s\nend\n' "$1" "$(cat)"
}

# tmx WIDTH HEIGHT [ATTRIBUTES]: a Tiled map of 16x16 tiles, with standard input as its contents.
tmx() {
    printf '<map version="1.8" width="%s" height="%s" %s>\n%s\n</map>\n' "$1" "$2" \
        "${3:-orientation=\"orthogonal\" tilewidth=\"16\" tileheight=\"16\"}" "$(cat)"
}

# csv_layer NAME WIDTH HEIGHT CELLS [ATTRIBUTES]
csv_layer() {
    printf '<layer name="%s" width="%s" height="%s" %s><data encoding="csv">%s</data></layer>\n' \
        "$1" "$2" "$3" "${5:-}" "$4"
}

# noise WIDTH HEIGHT SEED [opaque|masked|translucent]: a PNG of random pixels.
noise() {
    LC_ALL=C awk -v width="$1" -v height="$2" -v seed="$3" -v kind="${4:-opaque}" \
        -f "$TESTS/random.awk" -f "$TESTS/noise.awk" | pamtopng
}

size_of() {
    pngcheck "$1" | grep -oE '[0-9]+x[0-9]+' | tail -n 1
}

# pixel PICTURE X Y: its red, green, blue and alpha.
pixel() {
    pngtopam -alphapam "$1" | pamtable | awk -F '|' -v x="$2" -v y="$3" 'NR == y + 1 { print $(x + 1) }' |
        awk '{ print NF == 2 ? $1 " " $1 " " $1 " " $2 : $1 " " $2 " " $3 " " $4 }'
}

# like_tiled MAP TOLERANCE [STRAYS]
like_tiled() {
    maprender "$1" > ours.png
    tmxrasterizer --no-smoothing "$1" tiled.png
    same_picture ours.png tiled.png "$2" "${3:-0}"
}

# Runs a command line with a terminal as its input and output.
on_terminal() {
    script --quiet --return --command "$1" /dev/null < /dev/null
}

# part PICTURE X Y WIDTH HEIGHT: that rectangle, as a PNG.
part() {
    pngtopam -alphapam "$1" | pamcut "${@:2}" | pamtopng
}

# Makes this folder a git repository, set up by the lines in mapmerge's manual.
repository() {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    git init -q -b main
    git config user.name Designer
    git config user.email designer@example.org
    sed -n '/^\.Sh GIT/,/^\.Ed/p' "$ROOT/man/mapmerge.1" | sed '1,/^\.Bd/d; $d; s/\\(aq/'"'"'/g' | bash -e
}

commit() {
    git add -A && git commit -qm "$1"
}

# Compares standard input with the arguments, taking tabs for bars.
has_rows() {
    tr '\t' '|' | is "$@"
}

# The displays of a page's section, as a user would type them.
examples() {
    sed -n "/^\.Sh $2/,/^\.Sh [^$2]/p" "$ROOT/man/$1" | sed -n '/^\.Bd/,/^\.Ed/p' |
        sed '/^\.[BE]d/d; s/\\e/\\/g; s/\\(aq/'"'"'/g'
}

# The README's command lines, but for those that build and install.
readme_commands() {
    # shellcheck disable=SC2016  # backquotes that are meant as they stand
    sed -n '/^```sh$/,/^```$/p' "$ROOT/README.md" | grep -vE '^(```|make |export )'
}
