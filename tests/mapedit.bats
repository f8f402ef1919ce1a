# mapedit, driven through a real terminal.
load common

# The leak checker spins for ever if a second hang-up comes while it runs.
[ -z "${ASAN_OPTIONS:-}" ] || export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0

mux() {
    tmux -u -S "$BATS_TEST_TMPDIR/tmux" -f /dev/null "$@"
}

teardown() {
    mux kill-server 2> /dev/null || true
}

# Waits until the command succeeds.
soon() {
    for _ in {1..200}; do
        "$@" > /dev/null 2>&1 && return
        sleep 0.05
    done
    mux capture-pane -p
    "$@"
}

is_on_screen() {
    mux capture-pane -p | grep -F -- "$1"
}

sees() {
    soon is_on_screen "$1"
}

# Runs a command line, and then leaves its status in a file, and the terminal's modes around it in others.
start() {
    rm -f status
    mux new-session -d -x 90 -y 26 env "PATH=$PATH" LC_ALL=C.UTF-8 bash -o pipefail -c \
        "stty -g > before; $1; echo \$? > ended; stty -g > after; mv ended status; sleep 60"
    sees "${2:-? shows the keys}"
}

keys() {
    mux send-keys "$@"
}

verb() {
    keys -l ":$1"
    keys Enter
}

ends_with() {
    soon test -e status
    is "$1" < status
    cmp before after
}

leaves() {
    keys W
    ends_with 0
}

rows() {
    mapconv -t ascii "$@"
}

@test "the pencil, a line, a rectangle and a flood paint, and the file is saved" {
    mapnew 8x5 --fill grass > a.map
    start 'mapedit a.map'
    keys / wall Enter Space r Right Right Space Right Down Space l Down Down Space Right Right Right Right Space
    sees 'a.map * | line | ground | 7,3 wall'
    keys / water Enter f Up Space
    leaves
    rows a.map | is '#~##~~~~' '~~##~~~~' '~~~~~~~~' '~~~#####' '~~~~~~~~'
}

@test "undo goes all the way back, through strokes and verbs, and redo all the way forward" {
    mapnew 6x3 --fill grass > a.map
    cp a.map first.map
    start 'mapedit a.map'
    keys / wall Enter d Right Right Down d
    verb 'resize 4x4 --fill water'
    verb 'layer add top'
    verb 'set --tile wall cost=9'
    verb 'add exit --at @ --do win'
    verb 'w last.map'
    sees 'Saved last.map'
    keys u u u u u
    sees 'a.map | pencil'
    verb 'w undone.map'
    sees 'Saved undone.map'
    diff first.map undone.map
    keys U U U U U
    leaves
    diff a.map last.map
    rows -l ground a.map | is '###.' '..#.' .... '~~~~'
    mapevent list a.map | cut -f1-3 | is $'exit\t2\t1'
}

@test "any change can be undone, whatever it does to the layers" {
    history_properties 150
}

@test "a verb that fails changes nothing and says why, and one that asks is answered" {
    mapnew 3x1 --fill floor | mappaint object add start 0,0 | mapevent add exit --at 2,0 --do win > a.map
    start 'mapedit a.map'
    verb 'set a=1 orientation=sideways'
    sees 'sideways'
    verb 'get --at 0,0 cost'
    sees 'a.map | pencil'
    verb 'event prove'
    sees winnable
    keys Escape
    verb 'get a'
    sees Nothing
    keys q
    ends_with 0
}

@test "cells are selected, copied and stamped with what stands on them" {
    mapnew 5x2 --fill grass | mappaint ascii 0,0 '#~|:%' | mappaint object add well 1,1 > a.map
    start 'mapedit a.map'
    keys s Right Down c Right Right Up v x
    leaves
    rows a.map | is '#~. ~' ':%.:%'
    grep -o 'at=.*' a.map | is at=1,1 at=4,1
}

@test "the mouse picks from the palette and the map, and drags the pencil" {
    mapnew 6x2 --fill grass | mappaint set 5,1 water > a.map
    start 'mapedit a.map'
    mouse() { keys -l "$(printf '\e[<%s' "$@")"; }
    mouse '0;72;5M' '0;72;5m'
    mouse '0;1;1M' '32;7;1M' '0;7;1m'
    mouse '2;11;2M' '2;11;2m' '0;1;2M' '0;1;2m'
    leaves
    rows a.map | is '::::..' '~....~'
}

@test "F1 to F4 show and edit one layer, and the list reaches the rest" {
    mapnew 2x1 --layers a,b,c,d,e --fill grass > a.map
    start 'mapedit a.map'
    keys F2 / wall Enter Space
    sees '| b only |'
    keys F6 Down Down Down Enter Right Space F5
    sees '| e | 1,0'
    keys : 'layer add f' Enter
    sees '| f | 1,0'
    leaves
    mapconv -t csv -l b a.map | is 10,0
    mapconv -t csv -l e a.map | is 0,10
}

@test "the terrain brush mends edges, as mappaint does" {
    mapnew 4x4 --fill grass > a.map
    mappaint terrain water line 1,1 2,1 a.map > expected.map
    start 'mapedit a.map'
    keys t / water Enter Right Down d Right d
    leaves
    diff <(mapconv -t csv a.map) <(mapconv -t csv expected.map)
}

@test "overlays show costs, and a range that follows the cursor" {
    mapnew 6x1 --fill grass | mappaint set 3,0 desert > a.map
    start 'mapedit a.map'
    keys o
    sees ' 2 2 2 4 2 2'
    keys o o o Right
    sees ' 2 0 2 6 810'
}

@test "a Tiled map is saved in its own layout, and shows its pictures' colours" {
    ppmmake '#ff0000' 32 16 | pamtopng > set.png
    mapnew 3x2 --tileset set.png --fill 1 -o a.tmx
    cp a.tmx first.tmx
    start 'TERM=xterm-256color mapedit a.tmx'
    mux capture-pane -p -e | grep -F $'\e[38;5;196m'
    keys ']' Space w
    sees 'Saved a.tmx'
    keys Down Space
    leaves
    diff <(mappaint -i rect 0,0,1,2 2 first.tmx && cat first.tmx) a.tmx
}

@test "in a pipeline it passes the map on, and quitting fails the pipeline" {
    start 'mapnew 2x1 --fill grass | mapedit | mapconv -t ascii > out'
    keys / wall Enter Space
    leaves
    is '#.' < out
    teardown
    start 'mapnew 2x1 --fill grass | mapedit > out'
    keys q n
    ends_with 1
    [ ! -s out ]
}

@test "it asks before dropping changes, and before overwriting a file that has changed" {
    mapnew 2x1 --fill grass > a.map
    start 'mapedit a.map'
    keys / wall Enter Space q
    sees 'Save the changes?'
    keys Escape
    mappaint -i set 1,0 water a.map
    keys w
    sees 'has changed since'
    keys n q n
    ends_with 0
    rows a.map | is '.~'
}

@test "play walks by the rules, fires events, shows variables, and leaves the map as it was" {
    mapnew 6x1 --fill floor | mappaint set 3,0 wall | mappaint object add start 0,0 |
        mapevent add key --at 1,0 --once --do "say 'A key!'; add keys 1" |
        mapevent add door --at 3,0 --on action --when keys --do 'tile 3,0 door' | mapevent add exit --at 5,0 --do win > a.map
    start 'mapedit a.map'
    keys P Right
    sees '"A key!"'
    keys Right Right Right
    sees '2,0 e | Space: door | keys=1'
    keys 3
    sees ▀▀▀▀
    keys Space Up Up Up
    sees 'You have won'
    keys P
    sees 'a.map | pencil'
    sees '#!___!'
    keys q
    ends_with 0
}

@test "in play, tiles animate and the hero goes behind what is overhead" {
    mapnew 3x1 --fill floor --layers a,b | mappaint set 2,0 water | mappaint set 1,0 roof -l b |
        mapattr set -l b role=overhead | mapattr animate water water@300,swamp@300 > a.map
    start 'mapedit a.map'
    keys P
    sees '@ RR~~'
    sees '@ RR%%'
    keys Right
    sees '__RR'
}

@test "a hang-up leaves a recovery file, which is offered next time" {
    mapnew 2x1 --fill grass > a.map
    start 'mapedit a.map'
    keys / wall Enter Space
    sees 'a.map *'
    teardown
    soon test -s .a.map.recovery
    rows a.map | is ..
    start 'mapedit a.map' 'Unsaved work'
    keys r
    leaves
    rows a.map | is '#.'
    [ ! -e .a.map.recovery ]
}

@test "more hang-ups do not stop the recovery file from being written" {
    mapnew 2000x2000 --fill grass -o a.mapb
    # shellcheck disable=SC2016  # for the inner shell
    start 'sh -c "echo \$\$ > id; exec mapedit a.mapb"'
    keys / wall Enter Space
    sees 'a.mapb *'
    id=$(cat id)
    while kill -HUP "$id" 2> /dev/null; do :; done
    ends_with 2
    mapattr get --at 0,0 solid .a.mapb.recovery | is true
}

@test "a signal restores the terminal" {
    mapnew 2x1 --fill grass > a.map
    # shellcheck disable=SC2016  # for the inner shell
    start 'sh -c "echo \$\$ > id; exec mapedit a.map"'
    kill "$(cat id)"
    ends_with 2
    mux display -p '#{alternate_on} #{mouse_any_flag}' | is '0 0'
}

@test "it follows a resize, scrolls, and shows control characters harmlessly" {
    mapnew 200x100 --fill grass | mappaint object add $'\e]0;sly\a' 150,80 > a.map
    start 'mapedit a.map'
    mux resize-window -x 40 -y 10
    keys g 150,80 Enter
    sees '␛]0;sly␇'
    mux capture-pane -p | sed -n 9p | grep -F '150,80'
    keys '?'
    sees "mapedit's keys"
}

@test "with no terminal, or a format that it could not save, it says so" {
    mapnew 2x1 > a.map
    refuses 'no terminal' setsid mapedit a.map
    printf 'type octile\nheight 1\nwidth 1\nmap\n.\n' > a.txt
    on_terminal 'mapedit a.txt' > said || true
    grep -F -- '-o FILE' said
}

@test "a file that is not there says how to start one" {
    refuses 'there is no file "new.map"*hint: *mapnew' mapedit new.map
}
