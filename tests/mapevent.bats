load common

# hall ROW STATEMENT...: a map of one row, with the player at its left end.
hall() {
    printf '%s\n' 'layer ground' "|$1|" 'object start at=0,0' "${@:2}" | native "${#1}x1"
}

# play MOVES MAP [OPTION...]: what happens, as "what text" with commas between.
play() {
    mapevent run <(echo "$1") "${@:2}" | cut -f1,2 | tr '\t' ' ' | sed 's/ $//' | paste -sd ,
}

verdict() {
    { mapevent prove "$@" || [ $? = 1 ]; } | sed -n 1p
}

@test "add, set and remove keep a table of events, in order" {
    mapnew 8x8 | mapevent add b --at 1,2,3,1 --when 'not met' --do "say 'Hi'; set met" |
        mapevent add c --on start --do 'emit music' | mapevent add a --at 5,5 --on action --once --before b > a.map
    mapevent list a.map | tr '\t' '|' | is 'a|5|5|1|1|action|||yes|1' \
        "b|1|2|3|1|step|not met|say 'Hi'; set met|no|2" 'c|0|0|1|1|start||emit music|no|0'
    mapevent set a --at 6,6 --always --rename d --do win a.map | mapevent remove b | mapevent remove c |
        grep '^event' | is 'event d at=6,6 on=action do=win'
    refuses 'already an event named "b"' mapevent add b --at 0,0 a.map
    refuses 'no event named "bb"*b' mapevent remove bb a.map
    refuses '9,9 is outside the map' mapevent add e --at 9,9 a.map
}

@test "an error in a condition or an action points at its column" {
    add() { mapnew 4x4 | mapevent add e --at 0,0 "$@"; }
    refuses 'when: column 11: found ")", expected a variable' add --when 'asked and )'
    refuses 'when: column 3: found "&&"*hint: write and' add --when 'a && b'
    refuses 'when: column 8: the condition ends' add --when '(a or b'
    refuses 'do: column 8: there is no action "sya"*say' add --do 'set a; sya hi'
    refuses 'do: column 5: this quote is never closed' add --do "say 'hi"
    refuses 'do: column 7: found "x", expected a whole number' add --do 'add a x'
    refuses 'do: column 10: no tile named "wal"*wall' add --do 'tile 1,1 wal'
    refuses 'do: column 11: too many words' add --do 'say hello there'
}

@test "not binds tighter than and, and that than or" {
    holds() { hall __ "event e at=1,0 when=\"$1\" do=win" 'event s at=0,0 on=start do="set a; set n 3"' > a.map; play e a.map; }
    for condition in 'a or b and c' 'not b and a' 'not (a and b)' 'n > 2 and n <= 3 and n != 4' 'n == 3' '2 < n' 'n >= a'; do
        [[ $(holds "$condition") == *won ]]
    done
    for condition in '(a or b) and c' 'not a or b' 'n < 3' 'not n = 3'; do
        [[ $(holds "$condition") == *playing ]]
    done
}

@test "a table goes out and comes back, as CSV or JSON" {
    mapevent export "$ROOT/samples/rescue.map" > events.csv
    head -n 2 events.csv | is name,x,y,w,h,on,when,do,once,number \
        "plea,3,3,2,1,step,\"not asked\",\"say 'They have locked my father in the dungeon!'; set asked\",false,1"
    mapevent export "$ROOT/samples/rescue.map" -o events.json
    jq -c '.[2] | [.name, .x, .once]' events.json | is '["bars",15,true]'
    mapnew 20x9 | mapevent import events.csv | mapevent export | diff - events.csv
    mapnew 20x9 | mapevent import events.json | mapevent export | diff - events.csv
    mapevent import events.csv "$ROOT/samples/rescue.map" | diff - <(mapconv "$ROOT/samples/rescue.map")
}

@test "a table as a spreadsheet saves it reads the same" {
    printf '\xef\xbb\xbfOur events;;\r\n\r\nDo;Note;Y;X;Name;Once\r\n"say ""Hi"";\r\nwin";x;2;1.0;a;TRUE\r\n;;;;;\r\n' > a.csv
    mapnew 4x4 | mapevent import a.csv | mapevent list | tr '\t' '|' | is 'a|1|2|1|1|step||say "Hi";\nwin|yes|1'
    printf 'name,x,y,do\na,1,1,win\nb,1,one,win\n' > b.csv
    refuses 'b.csv:3: y: found "one"' mapevent import b.csv < <(mapnew 4x4)
    printf 'name,x,y,do\na,1,1,warp 2,2\n' > c.csv
    refuses 'c.csv:2: the row has 5 fields*double quotes' mapevent import c.csv < <(mapnew 4x4)
    refuses 'no row is a heading with the columns name, x, y, do' mapevent import <(echo name,x,y) < <(mapnew 4x4)
}

@test "import changes namesakes, takes the table's order, and removes only with --replace" {
    hall ___ 'event a at=1,0 do=win note=kept' 'event b at=1,0 do=lose' 'event c at=2,0 do=win' > a.map
    printf 'name,x,y,do\nd,2,0,lose\nb,1,0,lose\na,2,0,win\n' > a.csv
    mapevent import a.csv a.map | mapevent list | cut -f1,2 | xargs | is 'd 2 b 1 c 2 a 2'
    mapevent import a.csv --replace a.map > b.map
    mapevent list b.map | cut -f1 | xargs | is 'd b a'
    mapattr get --object a note b.map | is kept
}

@test "exported text never becomes a formula" {
    mapnew 2x2 | mapevent add '=cmd()' --at 0,0 --when '-1 < a' | mapevent add "'@x" --at 1,1 > a.map
    mapevent export a.map | cut -d, -f1,7 | is name,when "'=cmd(),\"'-1 < a\"" "''@x,"
    mapnew 2x2 | mapevent import <(mapevent export a.map) | diff - a.map
}

@test "--mark gives one number to events that share cells" {
    hall ______ 'event a at=0,0,2,1 do=win' 'event b at=5,0 do=win' 'event c at=2,0,2,1 do=win' 'event d at=1,0,2,1 do=win' > a.map
    mapevent --mark events a.map | mapconv -t csv -l events | is 1,1,1,1,0,2
    mapevent export a.map | cut -d, -f10 | xargs | is 'number 1 2 1 1'
}

@test "a step fires only the first event that is ready, and starting on one fires none" {
    hall __ 'event a at=0,0,2,1 once=true do="say a"' 'event b at=1,0 do="add n 2"' > a.map
    play 'e w e w; n' a.map | is 'event a,say a,event b,set n=2,blocked n,end playing'
}

@test "an action is chosen from on or beside its cells, and a changed tile stays so" {
    hall '__#_' 'event open at=2,0 on=action do="tile 2,0 floor; emit creak"' 'event out at=3,0 do="win; say never"' > a.map
    play 'act open; e; act; go out' a.map | is 'blocked open,event open,tile 2,0,emit creak,event out,win,end won'
    mapevent run <(echo e act) --pass a.map | grep '^|' | is '|____|'
    refuses ':1: found "jump", expected a move' mapevent run <(echo e jump) a.map
}

@test "a warp fires start events and no step event, and actions stay on their own map" {
    mkdir cave
    hall __ 'event down at=1,0 do="warp cave/b.map 1,0; tile 0,0 water"' 'event hello at=0,0 on=start do="add visits 1"' > a.map
    hall __ 'event trap at=1,0 do=lose' 'event echo at=0,0 on=start when=visits do="say boo"' \
        'event up at=0,0 do="warp ../a.map 1,0"' > cave/b.map
    play 'e w w' a.map | is 'event hello,set visits=1,event down,warp,tile 0,0,event echo,say boo,event up,warp,event hello,set visits=2,blocked w,end playing'
}

@test "a warp's map is typed from here, and saved from the map's folder" {
    mkdir maps
    mapnew 2x2 > maps/a.map
    mapevent -i add e --at 0,0 --do 'warp maps/b.map 1,1' maps/a.map
    grep '^event' maps/a.map | is 'event e at=0,0 do="warp b.map 1,1"'
}

@test "events made in Tiled play too, and other games' events are left alone" {
    echo '<objectgroup><object name="start" x="8" y="8"/>
        <object name="theirs" type="event" x="16" y="0" width="16" height="16"/>
        <object name="ours" type="event" x="16" y="0"><polygon points="0,0 40,0 0,40"/>
        <properties><property name="do" value="win"/></properties></object></objectgroup>' | tmx 4 4 > a.tmx
    mapevent list a.tmx | cut -f1 | is ours
    play e a.tmx | is 'event ours,win,end won'
}

@test "the graph joins each event to those that it enables" {
    mapevent graph "$ROOT/samples/rescue.map" | grep -e '->' | is '  e0 -> e2 [label="asked"];' '  e3 -> e1 [label="rescued"];'
    hall _ 'event "a\"\\N" at=0,0 do=win' | mapevent graph | grep -F 'e0 [label="a\"\\N"'
}

@test "the samples can be won, and their walkthroughs replay" {
    for map in "$ROOT"/samples/{rescue,adventure/town}.map; do
        mapevent prove "$map" --moves-out moves | sed -n 1p | is winnable
        mapevent run moves "$map" | tail -n 1 | cut -f2 | is won
    done
    mapevent prove "$ROOT/samples/rescue.map" | cut -s -f5 | xargs | is 'plea bars father thanks'
    verdict "$ROOT"/samples/adventure/*.map | is winnable
}

@test "one key and two doors, of which only one leads on, is a soft-lock" {
    run -1 mapevent prove "$ROOT/samples/adventure-broken/town.map" --moves-out moves
    [[ $output == softlock*cellar-door*stuck* ]]
    mapevent run moves "$ROOT/samples/adventure-broken/town.map" | tail -n 4 | cut -f2 | xargs | is 'cellar-door keys=0 2,6 playing'
}

@test "a ledge that leaves the key behind is a soft-lock, and a death is not" {
    printf 'tile door blocks=e\nlayer ground\n|__+_|\nobject start at=1,0\nevent key at=0,0 do="set key"\nevent out at=3,0 when=key do=win\n' |
        native 4x1 > a.map
    verdict a.map | is softlock
    mapevent add pit --at 2,0 --when 'not key' --do lose a.map | verdict | is winnable
}

@test "an unwinnable quest names the conditions never met, and what is out of reach" {
    hall '___#_' 'event key at=4,0 do="set key"' 'event out at=2,0 when=key do=win' > a.map
    run -1 mapevent prove a.map
    cut -f1,5,6 <<< "$output" | is unwinnable $'never\tkey\tout of reach' $'never\tout\tcondition never met: key'
    mapevent prove a.map --json | jq -c '[.verdict, .evidence[1].event]' | grep -Fx '["unwinnable","out"]' || [ "${PIPESTATUS[*]}" = '1 0 0' ]
}

@test "a variable that the game sets can be declared" {
    hall __ 'event out at=1,0 when="gold >= 70 and beaten" do=win' > a.map
    verdict a.map | is unwinnable
    verdict a.map --external gold,beaten --moves-out moves | is winnable
    mapevent run moves a.map | tail -n 1 | cut -f2 | is won
    mapattr set external=gold,beaten a.map | verdict | is winnable
}

@test "counting without end is undecided, unless the count stops mattering" {
    hall ___ 'event up at=0,0 on=action do="add a 2"' 'event out at=2,0 when="a == 7" do=win' > a.map
    verdict a.map | is unwinnable
    run -1 mapevent prove --effort 1 < <(mapevent add down --at 1,0 --on action --do 'add a -2' a.map)
    [[ $output == undecided*'limit of effort'* ]]
}

@test "a quest with no start, or a warp to nowhere, is trouble" {
    refuses 'no object named "start"*--from' mapevent prove < <(mapnew 2x2)
    refuses 'event "e": warp b.map: cannot open' mapevent prove < <(hall __ 'event e at=1,0 do="warp b.map 0,0"')
}

@test "1,500 events with 30 keys are proved, and each planted soft-lock is found" {
    big() { awk -v seed=1 -v trap="$1" -f "$TESTS/bench/big_quest.awk"; }
    big none | verdict | is winnable
    for trap in ledge key lever; do
        big "$trap" | verdict | is softlock
    done
}

@test "thousands of things to collect take little effort, even beside an exit that wants them all" {
    # hoard SIDE TRIGGER: a room with gold on every cell between the start and the exit
    hoard() {
        awk -v side="$1" -v on="$2" 'BEGIN {
            print "object start at=0,0"
            for (i = 1; i < side * side - 1; i++)
                printf "event e%d at=%d,%d on=%s once=true do=\"add gold 1\"\n", i, i % side, i / side, on
            printf "event out at=%d,%d when=\"gold >= %d\" do=win\n", side - 1, side - 1, i - 1
        }' | native "$1x$1"
    }
    hoard 70 action | verdict --effort 20 | is winnable
    hoard 25 step > a.map
    verdict a.map --effort 20 --moves-out moves | is winnable
    mapevent run moves a.map | tail -n 1 | cut -f2 | is won
    }

@test "a key that turns the only way on into the exit does not hide a trap beyond it" {
    printf '%s\n' 'tile door blocks=e' 'layer ground' '|__#|' '|#+#|' 'object start at=0,0' \
        'event key at=1,0 on=action do="set key"' 'event out at=1,0 when=key do=win' \
        'event gate at=2,1 on=action when=key do="tile 2,1 floor"' | native 3x2 | verdict | is softlock
}

@test "the prover agrees with a search of every state on random quests, and its evidence replays" {
    quest_properties 4000 > verdicts
    awk '/^(winnable|softlock|unwinnable)/ && $2 > 200' verdicts | wc -l | is 3
}

@test "a piped map that warps lead back to must say which file it is" {
    town=$ROOT/samples/adventure/town.map
    mapevent remove smith "$town" | refuses 'looks like the file that this map came from*--as' mapevent prove
    mapevent remove smith "$town" | verdict --as "$town" | is unwinnable
}

@test "an event may come from its tile" {
    printf '%s\n' 'tile key class=event do="set key"' 'layer ground' '|___|' 'object start at=0,0' \
        'object at=1,0 tile=key' 'event out at=2,0 when=key do=win' | native 3x1 | verdict | is winnable
}

@test "thirty optional things do not slow a quest that has two endings" {
    for plain in '' 'gems < 25'; do
        for x in {1..30}; do echo "event g$x at=$x,0 on=action once=true do=\"add gems 1\""; done > gems
        hall "$(printf '_%.0s' {0..31})" "$(cat gems)" 'event good at=31,0 when="gems >= 25" do=win' \
            "event plain at=31,0 when=\"$plain\" do=win" | verdict --effort 1 | is winnable
    done
}
