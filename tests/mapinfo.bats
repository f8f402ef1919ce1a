load common

two_maps() {
    mkdir 'my art'
    noise 64 16 1 > 'my art/set.png'
    echo '<tileset name="Set" tilewidth="16" tileheight="16"><image source="set.png"/>
        <tile id="0"><animation><frame tileid="2" duration="9"/></animation></tile></tileset>' > 'my art/set.tsx'
    mapnew 3x1 --tileset 'my art/set.tsx' --fill 1 | mappaint set 0,0 1+h -o a.map
    mapnew 2x1 --tileset 'my art/set.tsx' --fill 1 | mappaint set 0,0 2 | mapconv --embed -o b.tmx
}

@test "the summary gives the size, objects, events, tilesets and layers" {
    printf 'tileset basic\ntileset source=gone.tsx\ngroup g\nlayer a visible=false\n|. |\nendgroup\nobject at=0,0\nevent do=win\n' |
        native 2x1 > a.map
    mapinfo a.map | tr '\t' ' ' | is 'size 2x1' 'tile-size 16x16' 'orientation orthogonal' 'objects 1' 'events 1' \
        'tileset basic 1 28 built-in' 'tileset  1025 0 gone.tsx missing' \
        'layer g group 0' 'layer g/a tile 1 hidden' 'layer objects object 2'
    mapinfo --json < a.map | jq -c '[.width, .events, .layers[1].name, .tilesets[1].missing]' | is '[2,1,"g/a",true]'
}

@test "several maps are each named, and a mistyped verb is not taken for one" {
    two_maps
    mapinfo a.map b.tmx | grep ^file | cut -f2 | is a.map b.tmx
    mapinfo --json a.map b.tmx | jq .width | is 3 2
    refuses 'no verb "unsued"*"unused"' mapinfo unsued a.map
}

@test "tiles are counted across maps, flipped or not, and an animation's frames are not unused" {
    two_maps
    mapinfo tiles a.map b.tmx | cut -f1-3 | is $'Set\t0\t4' $'Set\t1\t1'
    mapinfo unused a.map b.tmx | cut -f1,2 | is $'Set\t3'
    mapinfo unused --json a.map | jq -c 'map(.id)' | is '[1,3]'
}

@test "objects and events use tiles too" {
    printf 'object tile=key\nevent do="tile 0,0 door"\n' | native 1x1 | mapinfo tiles | cut -f4 | is door key
}

@test "nothing is called unused when one of the maps cannot be read" {
    two_maps
    refuses 'gone.map: cannot open' mapinfo unused a.map gone.map
}

@test "--deps gives rules that make a picture again when its sheet changes" {
    two_maps
    mapinfo --deps a.map | is 'a.map: my\ art/set.tsx my\ art/set.png' 'my\ art/set.tsx:' 'my\ art/set.png:'
    mapinfo --deps --target a.png a.map > a.d
    printf 'a.png:\n\tmaprender a.map -o a.png\ninclude a.d\n' > Makefile
    make -s a.png
    make -q a.png
    touch -d '+1 minute' 'my art/set.png'
    run -1 make -q a.png
}

@test "a file's name cannot put commands into the rules" {
    # shellcheck disable=SC2016  # the dollar is meant as it stands
    printf 'image i image="$(shell touch ran)#.png"\n' | native 1x1 > a.map
    mapinfo --deps --target x a.map > Makefile
    make -s x
    [ ! -e ran ]
    refuses 'Make cannot name' mapinfo --deps --target x < <(echo 'image i image="a;touch ran"' | native 1x1)
}

@test "100x100 cells of 100 large tiles take a hundredth of one bitmap" {
    ppmmake red 640 640 | pnmtopng > sheet.png
    mapnew 100x100 --tileset sheet.png --tile-size 64x64 --fill 100 > a.map
    mapinfo memory a.map | is $'cells\t10000' $'tilesets\t1638400' $'tiles\t1648400' $'bitmap\t163840000'
    mapinfo memory --bits 8 --json a.map | jq .bitmap | is 40960000
}

@test "screen counts the tiles in a frame, for the map's size and the usual ones" {
    mapnew 1x1 | mapinfo screen 640x480 | tr '\t' ' ' | is '16x16 1200 yes yes map' '8x8 4800 yes yes usual' \
        '24x24 540 no no usual' '32x32 300 yes no usual' '48x48 140 no no usual' '64x64 80 no no usual'
}
