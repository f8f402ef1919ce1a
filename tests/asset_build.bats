# The sample game's Makefile, hook and workflow.
load common

in_game() {
    unset MAKEFLAGS
    mkdir 'my game'
    tar -c -C "$ROOT/samples/game" --exclude build . | tar -x -C 'my game'
    cd 'my game' || return
}

# remade_after COMMAND...: what a build then writes, on one line.
remade_after() {
    find . -type f -exec touch -d '2001-01-01' {} +
    "$@"
    make -s -j 4
    find build -type f -newermt 2002-01-01 ! -name '*.d' -printf '%f\n' | sort | xargs
}

# The bridge is the only way to the exit.
burn_bridge() {
    mappaint replace bridge water -i levels/garden.map
}

# step NAME: the commands of that step of the workflow.
step() {
    awk -v name="      - name: $1" '/^      - / { is_it = $0 == name } is_it && sub(/^ *run: [|]?|^          /, "")' \
        .github/workflows/levels.yml
}

@test "the levels are generated, edited, drawn and compiled, the same with any number of jobs" {
    in_game
    make -s
    mv build serial
    make -s -j 16
    diff -r serial build
    make -q
    size_of build/garden.png | is 576x288
    mapinfo tiles build/crypt.mapb | awk '$4 == "chest" { print $3 }' | is 5
    # A compiled level needs no tileset file.
    rm tilesets/*.tsx
    mapattr get --at 12,7 solid build/orchard.mapb | is true
    printf '%s\n' game begin 'enter 2 3' act 'enter 15 3' status | ask_library file build/garden.mapb | tail -n 1 |
        is 'won garden.mapb 15,3 offer='
}

@test "a change rebuilds only the levels that it touches" {
    in_game
    make -s -j 4
    remade_after true | is ''
    remade_after touch tilesets/crypt.tsx | is 'crypt.checked crypt.map crypt.mapb crypt.png'
    remade_after touch tilesets/garden.png |
        is 'garden.checked garden.mapb garden.png orchard.checked orchard.map orchard.mapb orchard.png'
    remade_after touch levels/garden.map | is 'garden.checked garden.mapb garden.png'
    remade_after touch levels/orchard.paint | is 'orchard.checked orchard.map orchard.mapb orchard.png'
    remade_after touch rules.json | is "$(echo {crypt,garden,orchard}.{checked,mapb})"
}

@test "a level that fails is drawn but not compiled, and fails again the next time" {
    in_game
    burn_bridge
    echo 'dungeon 0x0' > levels/crypt.gen
    for _ in first second; do
        run -2 make -s -k -j 4
        [[ $output == *'levels/garden.map: '*'[reachable]'* ]]
        echo build/*.{png,mapb} | is 'build/garden.png build/orchard.png build/orchard.mapb'
    done
}

@test "the hook judges what is staged, not the files at hand" {
    in_game
    repository
    git config core.hooksPath hooks
    commit 'The game'
    cp levels/garden.map ../sound.map

    burn_bridge
    git add levels/garden.map
    cp ../sound.map levels/garden.map
    run -1 git commit -m 'Staged, and mended only in the file'
    [[ $output == *'levels/garden.map: '*'[reachable]'* ]]

    git add levels/garden.map
    burn_bridge
    echo '# The end.' >> levels/crypt.paint
    git commit -qm 'Broken only in the file' levels/crypt.paint
    run -1 git commit -am 'All of it'

    git checkout -q levels
    mapattr set --tile bridge solid=true -i tilesets/garden.tsx
    run -1 git commit -am 'A tileset that breaks a level'
    [[ $output == *'levels/garden.map: '*'[reachable]'* ]]
    git log --format=%s | is 'Broken only in the file' 'The game'
    [ ! -e build ]
}

@test "the workflow passes sound levels, and marks a broken one's file" {
    in_game
    step 'Check the levels' | bash -e
    burn_bridge
    touch -d tomorrow levels/garden.map
    run -2 bash -e <(step 'Check the levels')
    [[ $output == *'::error file=levels/garden.map'* ]]
    step 'Draw the previews' | bash -e
    echo build/*.png | is 'build/crypt.png build/garden.png build/orchard.png'
}
