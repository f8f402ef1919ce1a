# shellcheck shell=bash
heading 'Proving 1,500 events on 512x512 cells, and checking 1,000 maps'

# within_a_second JOB COMMAND
within_a_second() {
    local ours
    ours=$(milliseconds "$2")
    row "$1" "$ours ms" '' "$ours" ' ms' '<=' 1000
}

# proved JOB VERDICT SETTING
proved() {
    awk -v seed=7 -v "$3" -f "$BENCH/big_quest.awk" > quest.map
    within_a_second "$1" "mapevent prove quest.map | sed -n 1p | grep -x $2"
}

proved '30 keys and doors, 1,000 chests' winnable trap=none
proved "... whose gold the exit asks for" winnable toll=1
proved '... with a ledge that strands' softlock trap=ledge
proved '... with a key that fits two doors' softlock trap=key
proved '... with a lever that shuts a door for good' softlock trap=lever

# many JOB MAP: a thousand copies, beside the files that it needs.
many() {
    rm -rf many
    cp -r "$SHARED/corpus/${2%%/*}" many && chmod -R u+w many
    local map=many/${2#*/}
    for i in {1..1000}; do cp "$map" "${map%.*}-copy$i.tmx"; done
    within_a_second "$1" "mapcheck ${map%.*}-copy*.tmx"
}

many '1,000 of desert.tmx' tiled-examples/desert.tmx
many '1,000 of island.tmx' tiled-examples/rpg/island.tmx
many "1,000 of The Mana World's 009-8.tmx" manaworld/maps/009-8.tmx
