# The library that games link, through its public header. install.bats builds against a copy.
load common

# ask MAP CALL...: the answers to those calls.
ask() {
    printf '%s\n' "${@:2}" | ask_library file "$1"
}

meadow() {
    native 5x3 > meadow.map <<'END'
tileset basic
layer ground
|_:_#_|
|_.__#|
|_~__#|
object hero at=0,0 solid=true
object wolf at=3,2 class=beast
END
}

@test "a Tiled map gives its layers, cells, objects and properties" {
    cat > things.tsx <<'END'
<tileset name="things" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <tile id="0"/>
 <tile id="2" type="loot"><properties><property name="name" value="gem"/><property name="worth" value="9"/></properties></tile>
</tileset>
END
    echo '<template><object name="imp" type="foe" width="16" height="16"><properties>
          <property name="life" value="3"/></properties></object></template>' > imp.tx
    tmx 3 2 > a.tmx <<END
<properties><property name="music" value="march"/></properties>
<tileset firstgid="5" source="things.tsx"/>
<group name="land">$(csv_layer floor 3 2 5,0,2147483655,6,6,99 'opacity="0.5" offsetx="2" offsety="-3" parallaxx="0.25"')</group>
<objectgroup name="cast" class="actors" visible="0">
 <properties><property name="team" value="red"/></properties>
 <object id="4" template="imp.tx" x="32" y="16"/>
 <object id="7" name="prize" gid="7" x="0" y="32" width="16" height="16"/>
</objectgroup>
END
    ask a.tmx outline layer 'layer cast' 'layer roof' | is \
        'a.tmx orthogonal 0,0,3,2 16x16 3 2' \
        '1 floor tile class= group=0 visible=1 opacity=0.5 offset=2,-3 parallax=0.25,1' \
        '2 cast object class=actors group=-1 visible=0 opacity=1 offset=0,0 parallax=1,1' \
        'error: no layer named "roof"'
    ask a.tmx 'tile 1 0 0' 'tile 1 2 0' 'tile 1 '{'1 0','3 0','-1 -1'} 'tile '{0,9}' 0 0' | uniq | is \
        '5 things:0 name= flips=0000' '2147483655 things:2 name=gem flips=1000' '0 :0 name= flips=0000'
    ask a.tmx 'object imp' 'object #7' | is \
        '0 #4 imp rectangle class=foe layer=2 tile=0 cell=2,1 32,16,16,16' \
        '1 #7 prize rectangle class=loot layer=2 tile=7 cell=0,1 0,32,16,16'
    ask a.tmx 'property '{'music map','team layer 2','worth tile 7','life object 0','worth object 1'} \
        'property '{'team map','team layer 9','worth tile 5','life object 9'} | uniq |
        is march red 9 3 9 '(none)'
}

@test "attributes are decided as the tools decide them, and data layers give their numbers" {
    meadow
    ask meadow.map 'attribute cost '{'0 1','1 0','1 1'} 'attribute solid '{'0 0','0 1','1 2'} 'attribute magic 0 0' |
        is 1 4 2 1 0 1 nan
    [[ $(ask meadow.map 'attribute cost 5 0') == 'error: '*5,0*outside* ]]
    mapcost range 0,1 2 --mark near meadow.map > near.map
    layer=$(ask near.map 'layer near' | cut -d ' ' -f 1)
    ask near.map "value $layer "{'0 2','1 1','4 0'} 'value 0 0 0' | is 1 2 nan nan
}

@test "every format that keeps a map loads, from a file and from memory" {
    meadow
    for format in text binary tmx tmj; do
        mapconv -t $format meadow.map > "meadow.$format"
        for way in file memory; do
            printf '%s\n' 'attribute cost 1 0' walker 'path 0 1 2 1' | ask_library $way "meadow.$format" |
                is 4 '0,1=0 1,1=2 2,1=3'
        done
    done
    printf 'ab\nba\n' > art.txt
    echo 'attribute solid 1 0' | ask_library memory art.txt format=ascii option=legend value=a=floor,b=wall | is 1
    refuses 'no format has the option "legned"' ask_library file art.txt option=legned value=a=floor
}

@test "a level is chosen by name, and a map in memory is told where its files are" {
    mkdir world
    mapnew 2x2 --fill grass -o world/west.tmx
    mapnew 3x1 --fill desert -o world/east.tmx
    echo '{ "type": "world", "maps": [{ "fileName": "west.tmx", "x": 0, "y": 0 },
                                      { "fileName": "east.tmx", "x": 32, "y": 0 }] }' > world/all.world
    echo 'attribute cost 2 0' | ask_library file world/all.world level=east | is 4
    echo 'attribute cost 1 1' | ask_library memory world/all.world level=west folder=world | is 2
    refuses 'there are 2 levels' ask_library file world/all.world
    refuses 'no level named "north"' ask_library file world/all.world level=north
}

@test "a map that cannot be loaded says where and why" {
    printf 'tilepipe 1\nsize wide\nend\n' > bad.map
    refuses 'bad.map:2: ' ask_library file bad.map
    refuses 'gone.map*No such file' ask_library file gone.map
    refuses 'empty' ask_library memory /dev/null
}

@test "ranges and paths heed costs, walls, and the walker's gait" {
    meadow
    ask meadow.map 'walker object=hero' 'range 0 0 3' 'path 0 0 2 0' 'path 0 0 4 0' 'path 2 2 2 2' | is \
        '0,0=0 0,1=1 1,1=3 0,2=2' '0,0=0 1,0=4 2,0=5' '(none)' '2,2=0'
    ask meadow.map 'walker diagonals' 'path 2 2 3 1' 'path 3 1 4 0' 'walker diagonals cuts' 'path 3 1 4 0' |
        is '2,2=0 3,1=1.41421' '(none)' '3,1=0 4,0=1.41421'
    # Beside the wolf a move ends, so 3,2 itself is not reached.
    ask meadow.map 'walker fears=beast' 'range 2 0 3' | is '2,0=0 1,1=3 2,1=1 3,1=2 2,2=2'
    mapattr set --tile water solid.duck=false -i meadow.map
    ask meadow.map 'walker unit=duck' 'path 0 2 2 2' | is '0,2=0 1,2=1 2,2=2'
}

@test "a bad question is an error, and the walker goes on" {
    meadow
    ask meadow.map walker 'range 0 0 3' 'range 0 1 -1' 'path 0 1 9 9' 'path -1 0 0 1' 'path 0 1 0 2' |
        sed 's/ [a-z]* outside.*/ outside/' | is 'error: the start, 0,0, is solid' \
        'error: the budget is -1, expected 0 or more' 'error: 9,9 outside' 'error: -1,0 outside' '0,1=0 0,2=1'
}

@test "thousands of short questions on a large map do not each pay for the map" {
    mapnew 2048x2048 --fill floor -o plain.mapb
    seq 2000 | awk 'BEGIN { print "walker diagonals" } { for (y = 1; y <= 5; y++) print "path", $1, y, $1 + 1, y
                                                          print "range", $1, 9, 0 }' |
        timeout 30 ask_library file plain.mapb > answers
    wc -l < answers | is 12000
    tail -n 2 answers | is '2000,5=0 2001,5=1' '2000,9=0'
}

@test "a game hears its events, follows warps, and is won" {
    ask "$ROOT/samples/adventure/town.map" game begin 'enter 3 4' status act act 'enter 14 4' 'step n' outline \
        'enter 12 2' 'act chest' 'get keys' 'step n' 'step n' 'enter 1 1' 'enter 6 0' 'step n' act 'step n' status \
        'enter 6 4' act 'enter 6 1' 'step s' status | is \
        'event welcome [] town.map 6,8' 'say welcome [The crown lies behind two locked doors.] town.map 6,8' \
        'playing town.map 3,4 offer=smith' \
        'event smith [] town.map 3,4' 'say smith [Take this key.] town.map 3,4' 'set smith [keys] town.map 3,4 1' \
        nothing \
        'event to-cave [] town.map 14,3' 'warp to-cave [] cave.map 2,1' 'cave.map orthogonal 0,0,14,7 16x16 3 4' \
        'event chest [] cave.map 12,2' 'say chest [A second key.] cave.map 12,2' 'set chest [keys] cave.map 12,2 2' \
        'tile chest [] cave.map 12,3 layer=1 tile=0' 2 blocked blocked \
        'event to-town [] cave.map 1,1' 'warp to-town [] town.map 14,4' \
        'event to-castle [] town.map 6,0' 'warp to-castle [] castle.map 6,7' blocked \
        'event hall-door [] castle.map 6,7' 'set hall-door [keys] castle.map 6,7 1' \
        'tile hall-door [] castle.map 6,6 layer=0 tile=11' 'playing castle.map 6,6 offer=' \
        'event throne-door [] castle.map 6,4' 'set throne-door [keys] castle.map 6,4 0' \
        'tile throne-door [] castle.map 6,3 layer=0 tile=11' \
        'event crown [] castle.map 6,1' 'say crown [The crown is yours.] castle.map 6,1' 'win crown [] castle.map 6,1' \
        blocked 'won castle.map 6,1 offer='
}

shop() {
    native 4x1 > shop.map <<'END'
tileset basic
layer ground
|__#_|
object start at=0,0
event hello on=start when=regular do="say 'Back again?'"
event till at=1,0 do="emit pay; add coins 1; emit shove"
event gate at=2,0 on=action when="coins >= 6" do="tile 2,0 door"
event pit at=3,0 do=lose
END
}

@test "the game's own code sets variables, before the start and while it listens" {
    shop
    ask shop.map game begin 'get regular' | is 0
    ask shop.map game 'set regular 1' begin 'step e' 'get coins' | grep -v '^event' | is \
        'say hello [Back again?] shop.map 0,0' 'emit till [pay] shop.map 1,0' 'set till [coins] shop.map 1,0 6' \
        'emit till [shove] shop.map 1,0' 'error: a listener cannot move the player' 6
    ask shop.map game 'step e' begin begin 'set gold 1' 'set coins 2000000001' 'step up' | is \
        'error: the game has not begun' 'error: the game has begun already' \
        'error: no event has a variable named "gold"' 'error: coins would pass the limit of 2000000000' \
        'error: 8 is not a direction'
}

@test "walkers, cells and attributes see a tile that an event has changed" {
    shop
    questions=('path 0 0 3 0' 'range 1 0 1' 'attribute solid 2 0' 'tile 0 2 0')
    ask shop.map walker 'game from=1,0' begin "${questions[@]}" 'set coins 6' act "${questions[@]}" \
        'step e' 'step e' status | grep -v '^event' | is \
        '(none)' '0,0=1 1,0=0' 1 '10 basic:9 name=wall flips=0000' 'tile gate [] shop.map 2,0 layer=0 tile=11' \
        '0,0=0 1,0=1 2,0=2 3,0=3' '0,0=1 1,0=0 2,0=1' 0 '11 basic:10 name=door flips=0000' \
        'lose pit [] shop.map 3,0' 'lost shop.map 3,0 offer='
}

@test "the manual has every call of the header, and the library exports those alone" {
    grep -oE '\btilepipe_[a-z_]+\(' "$ROOT/lib/public/tilepipe.h" | tr -d '(' | sort > calls
    sed -n '/^\.Sh DESCRIPTION/,$s/^\.It Fn \(tilepipe_[a-z_]*\).*/\1/p' "$ROOT/man/tilepipe.3" | sort | diff calls -
    nm -D --defined-only "${BUILD:-$ROOT/build}"/libtilepipe.so.* | awk '$2 == "T" { print $3 }' | sort -u | diff calls -
}
