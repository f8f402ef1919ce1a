# Installing, packing, and building a game against the installed copy.
load common

# In the source tree, on the build that is being tested.
make_here() {
    MAKEFLAGS='' DESTDIR='' make -s -C "$ROOT" BIN="${BIN:-bin}" BUILD="${BUILD:-build}" "$@"
}

skip_if_sanitized() {
    if ldd "$(command -v mapnew)" | grep libasan > /dev/null; then
        skip 'this is the sanitized build'
    fi
}

version() {
    mapnew --version | awk '{ print $3 }'
}

# readme_runs_with PREFIX COUNT: its first so many lines run in an empty folder, with no other tools.
readme_runs_with() {
    mkdir empty
    { readme_commands | grep '^cp '; readme_commands | grep -v '^cp ' | head -n "$2"; } |
        (cd empty && PATH=$1/bin:/usr/bin:/bin bash -e -o pipefail > output)
    same_picture empty/keep.png "$ROOT/samples/keep.png" 0
}

find_library_in() {
    PKG_CONFIG_PATH=$(find "$1" -name pkgconfig)
    export PKG_CONFIG_PATH
}

# errand_works PREFIX COMPILER...: the costs are 2 for grass, and 1 for road, floor and door.
errand_works() {
    local samples=$1/share/tilepipe/samples
    # shellcheck disable=SC2046,SC2086  # these are lists of words
    "${@:2}" ${CFLAGS:-} -Wall -Wextra -Wpedantic -Werror "$samples/library/errand.c" \
        $(pkg-config --cflags --libs tilepipe) -o errand
    ./errand "$samples/rescue.map" 16,2 3,3 14,2 16,3 3,3 | is \
        'there is no way to 16,2' \
        '8 steps to 3,3 cost 8' 'plea: "They have locked my father in the dungeon!"' \
        '18 steps to 14,2 cost 18' 'bars: "The mortar gives way."' 'bars: the tile at 15,2 changes' \
        '3 steps to 16,3 cost 3' 'father: "Free at last! Go and tell my daughter."' \
        '21 steps to 3,3 cost 21' 'thanks: "You brought him home. Thank you!"' 'thanks: you win'
}

@test "install puts each kind of file in its place, and uninstall takes those alone away" {
    prefix="$PWD/staging area/opt/tile pipe"
    mkdir -p "$prefix/bin" && touch "$prefix/bin/other"
    (umask 077 && make_here install DESTDIR="$PWD/staging area" PREFIX='/opt/tile pipe')
    for tool in "${BIN:-$ROOT/bin}"/*; do
        tool=${tool##*/}
        "$prefix/bin/$tool" --version
        cmp "$ROOT/man/$tool.1" "$prefix/share/man/man1/$tool.1"
        "$tool" --completion bash | cmp - "$prefix/share/bash-completion/completions/$tool"
        "$tool" --completion zsh | cmp - "$prefix/share/zsh/site-functions/_$tool"
        "$tool" --completion fish | cmp - "$prefix/share/fish/vendor_completions.d/$tool.fish"
    done
    ls "$prefix"/share/man/{man3/tilepipe.3,man5/tilepipe.5,man7/tilepipe.7}
    diff -r -x build "$ROOT/samples" "$prefix/share/tilepipe/samples"
    find "$prefix" ! -perm -o=r | diff /dev/null -
    find_library_in "$prefix"
    pkg-config --cflags tilepipe | xargs printf '%s\n' | is '-I/opt/tile pipe/include'

    make_here uninstall DESTDIR="$PWD/staging area" PREFIX='/opt/tile pipe'
    find . ! -type d | is './staging area/opt/tile pipe/bin/other'
    refuses 'PREFIX must begin with /' make_here install DESTDIR="$PWD/" PREFIX=relative
}

@test "pkg-config is all that a game needs, in C and in C++" {
    make_here install PREFIX="$PWD/prefix"
    find_library_in "$PWD/prefix"
    pkg-config --modversion tilepipe | is "$(version)"
    errand_works prefix cc -std=c99
    errand_works prefix c++ -std=c++11 -x c++
    # shellcheck disable=SC2046,SC2086  # these are lists of words
    examples tilepipe.3 EXAMPLES | cc ${CFLAGS:-} -x c - $(pkg-config --cflags --libs tilepipe) -o example
    ./example | is '0 costs 0' '1 costs 2' '2 costs 6'
}

@test "the package names the libraries that it needs, and works wherever it is unpacked" {
    skip_if_sanitized
    DPKG_DEB_COMPRESSOR_TYPE=none make_here deb DEB_DIR="$PWD"
    package=tilepipe_$(version)_$(dpkg --print-architecture).deb
    dpkg-deb --field "$package" Maintainer | is 'tilepipe <tilepipe@tilepipe.invalid>'
    dpkg-deb --field "$package" Depends > depends
    for library in 'libc6 (>= ' libpng libjansson libncursesw libcsv; do grep -F "$library" depends; done
    dpkg-deb --contents "$package" | awk '{ print $2 }' | uniq | is root/root

    dpkg-deb --raw-extract "$package" root
    (cd root && md5sum --quiet --check DEBIAN/md5sums)
    ls root/usr/share/{man/man1/mapnew.1.gz,zsh/vendor-completions/_mapnew}
    readme_runs_with "$PWD/root/usr" 1000
    find_library_in "$PWD/root"
    export LD_LIBRARY_PATH=${PKG_CONFIG_PATH%/*} PKG_CONFIG_SYSROOT_DIR=$PWD/root
    errand_works root/usr cc
}

@test "a clone of the source archive builds with clang, and its tools outlive it" {
    skip_if_sanitized
    make_here dist BUILD="$PWD"
    tar -xf "tilepipe-$(version).tar.gz"
    (cd "tilepipe-$(version)" && repository && commit 'The source')
    git clone -q "file://$PWD/tilepipe-$(version)" checkout
    env -u BIN -u BUILD -u MAKEFLAGS -u DESTDIR make -s -j "$(nproc)" -C checkout install PREFIX="$PWD/prefix" \
        CC=clang CFLAGS='-O0 -Werror'
    git -C checkout status --porcelain | diff /dev/null -
    rm -rf checkout tilepipe-*
    readme_runs_with "$PWD/prefix" 3
    find_library_in "$PWD/prefix"
    errand_works prefix clang
}

@test "the source archive has every file that git does, and the same bytes each time" {
    SOURCE_DATE_EPOCH=86400 make_here dist BUILD="$PWD/first"
    SOURCE_DATE_EPOCH=86400 make_here dist BUILD="$PWD/second"
    cmp first/* second/*
    TZ=UTC tar -tvf first/* | awk '{ print $2, $4 }' | uniq | is '0/0 1970-01-02'
    [ -e "$ROOT/.git" ] || skip 'this is not a git checkout'
    comm -23 <(git -C "$ROOT" ls-files | sort) \
        <({ tar -tf first/* | cut -d / -f 2-; git -C "$ROOT" ls-files --deleted; } | sort) | diff /dev/null -
}

@test "the version is written in one place" {
    (cd "$ROOT" && grep -rlF "\"$(version)\"" cmd lib man Makefile .ci) | is lib/public/tilepipe.h
}
