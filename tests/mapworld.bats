# Worlds: squares of many scales.
load common

# world [OPTION...]: a world of the rows "scale i j tile" on standard input.
world() {
    cat > rows.txt
    mapworld new "$@" | mapworld import rows.txt
}

# Lines with spaces for their tabs.
are() {
    tr '\t' ' ' | is "$@"
}

@test "the example's 13 squares raster to the example's picture, and come back as 13" {
    needs_shared examples
    mapworld new | mapworld import "$SHARED/examples/world.tsv" > a.map
    mapworld raster -512,-512,1024,1024 --scale 6 a.map > cells.map
    mapconv -t ascii cells.map | diff - "$SHARED/examples/world.txt"
    mapworld from-map --at -512,-512 --scale 6 cells.map | mapworld list | wc -l | is 13
}

@test "no shared corners, smaller wins, and from-map then raster is the identity" {
    world_properties 3000
}

@test "a walk never crosses a solid square, and a route is open and near the cheapest" {
    world_travel 300 | awk '{ exit !($1 < 1 && $2 < 1.1) }'
}

@test "a square includes its low edges, and the smaller rules" {
    printf '%s\n' '3 0 0 grass' '0 1 1 wall' | world > a.map
    printf '%s\n' x,y -4,-4 '3.999 3.999' 4,0 '0.5;0.5' '1.5 1 # on an edge' 0.49999999999,1 | mapworld batch - a.map |
        are '3 0 0 grass' '3 0 0 grass' - '0 1 1 wall' '3 0 0 grass' '3 0 0 grass'
    mapworld at 1,1 --json a.map | jq -c '.[0]' | is '{"scale":0,"i":1,"j":1,"tile":"wall","name":""}'
    run -1 mapworld at 0,4 a.map
    printf 'Y,who,X\n3,me,-4\n-4,you,4\n' | mapworld batch - a.map | cut -f4 | is grass -
    refuses 'input):1: found "NaN,4"' mapworld batch - a.map <<< $'NaN,4\n1,1'
    refuses 'input):2: found "3,4,5"' mapworld batch - a.map <<< $'1,1\n3,4,5'
}

@test "arithmetic is exact at the smallest scale inside the largest, and at the last index" {
    mapworld new | mapworld put 40 1,0 grass | mapworld put -16 @1099511627776.00001,0 wall |
        mapworld put 40 9223372036854775807,-9223372036854775808 road > a.map
    # The wall runs from 2^40 + 2^-17 up to 2^40 + 3 * 2^-17.
    printf '1099511627776.%s 0\n' 00000762939453124 00000762939453125 00002288818359374 00002288818359375 |
        mapworld batch - a.map | cut -f4 | is grass wall wall grass
    mapworld list a.map | sed -n 2p | are '-16 72057594037927937 0 wall'
    run -1 mapworld walk 600000000000,0 e --steps 200 a.map
    [[ ${lines[-1]} == $'1099511627776\t0\t'* ]]
    mapworld distance -0.0000152587890625,0 1099511627776,0 a.map | is 1099511627776.0000152587890625
    mapworld at 10141204801825835210874114015232,-10141204801825835211973625643008 a.map | cut -f4 | is road
    mapworld route 1099511627775,0 1099511627777,0 a.map | tail -n 1 | awk '{ exit !($3 >= 2 && $3 < 2.001) }'
    refuses 'past the limit of 64 bits' mapworld put -16 @1e20,0 wall a.map
    refuses 'from -16 to 40' mapworld put 41 0,0 wall a.map
}

@test "put changes the square that is there, and remove takes it away" {
    mapworld new | mapworld put 2 @5,-3 grass --name lawn --describe Green. | mapworld put 2 1,-1 swamp --name '' > a.map
    mapworld list a.map | are '2 1 -1 swamp  Green.'
    mapworld remove 2 @2,-6 a.map | mapworld list | wc -l | is 0
    refuses 'there is no square 2 0,0' mapworld remove 2 0,0 a.map
    refuses 'found "0.5,0"*write @X,Y' mapworld put 0 0.5,0 wall a.map
    refuses 'noise: found "a bell", expected DISTANCE:TEXT' mapworld put 0 0,0 wall --noise 'a bell' a.map
    refuses 'not a world*mapworld new' mapworld list < <(mapnew 2x2)
}

@test "a script's questions see its changes" {
    mapworld new > a.map
    printf '%s\n' 'put 4 0,0 grass' 'at 0,0' 'put 0 0,0 road' 'at 0,0' 'remove 0 0,0' 'at 0,0' |
        mapworld -s - -i a.map | cut -f4 | is grass road grass
}

@test "a world survives the other tools and formats, and a trip through CSV" {
    mapworld new --wrap x --girth 64 | mapworld put -3 5,-7 door --describe $'"Shut",\n\tit says.' --smell '3:tar' > a.map
    for format in binary tmx tmj; do
        mapconv -t "$format" a.map | mapattr set --tile door cost=3 | mapworld list | diff - <(mapworld list a.map)
    done
    mapworld list a.map -o a.csv
    mapworld new --wrap x --girth 64 | mapworld import a.csv | diff - a.map
}

@test "import takes headings and glyphs, and names the row that is wrong" {
    printf 'Tile;J;I;Scale;Name\r\n~;2;1;-1;pond\r\n*;0;0;3;\r\n' > a.csv
    mapworld new | mapworld import a.csv --glyphs '*=swamp' | mapworld list | are '-1 1 2 water pond' '3 0 0 swamp'
    refuses 'rows.txt:2: i is "1.5"' world <<< $'0 0 0 grass\n0 1.5 0 grass'
    refuses 'rows.txt:1: *"gras"*did you mean "grass"' world <<< '0 0 0 gras'
}

@test "look gives the description, then what carries, nearest first" {
    echo '8 0 0 grass' | world | mapworld put 8 0,0 grass --describe 'A heath.' |
        mapworld put 1 0,-10 floor --noise '19:a bell' --noise '18:a mouse' |
        mapworld put 1 -2,2 floor --smell '50:peat' | mapworld put 1 -9,2 floor --smell '50:peat' > a.map
    mapworld look 0,0 a.map | are 'sight A heath. here 0' 'smell peat southwest 4.242641' 'noise a bell north 19'
    mapworld look -4,4 a.map | are 'sight floor here 0' 'smell peat here 0'
}

@test "a world that wraps has one square for each place, and short ways round" {
    printf '%s\n' '6 0 0 grass' '2 8 0 road' '2 -8 0 floor' | world --wrap x --girth 64 > a.map
    mapworld list a.map | wc -l | is 2
    printf '%s 0\n' 30 -31 97 | mapworld batch - a.map | cut -f4 | is floor floor floor
    mapworld distance -30,0 31,4 a.map | is 5
    mapworld distance 0,-30 0,30 a.map | is 60
    mapworld route 28,0 -28,0 a.map | are '28 0 0 0' '-28 0 8 12'
    mapworld walk 28,0 e a.map | are '-32 0 2 -8 0 floor'
    mapworld raster 0,0,64,1 a.map | mapattr get wrap | is x
    echo '6 0 0 grass' | world --wrap xy --girth 64x128 | mapworld distance -30,-62 31,62 | is 5
    refuses 'scale 7 do not fit*up to 6' mapworld put 7 0,0 grass a.map
    refuses '--wrap and --girth go together' mapworld new --wrap x
}

@test "distance is true for decimals too" {
    mapworld new | mapworld distance 0.1,0.1 0.4,0.5 | is 0.5
}

@test "a walk takes strides in the wild and paces in town, and stops at a wall" {
    printf '%s\n' '6 '{0,1,2}' 0 grass' '0 '{128,129,130}' 0 road' '0 131 0 wall' | world > a.map
    run -1 mapworld walk 0,0 east --steps 99 a.map
    echo "$output" | cut -f1 | sed -n 1p | is 64
    echo "$output" | cut -f1,6 | tail -n 3 | are '128 road' '129 road' '130 road'
    mapworld walk 0.1,0.25 E a.map | cut -f2 | is 0.25
    refuses 'the start, 131,0, is solid' mapworld walk 131,0 w a.map
    refuses 'did you mean "north"' mapworld walk 0,0 nroth a.map
}

@test "nobody slips between two walls that meet at a corner" {
    printf '%s\n' '0 0 0 road' '0 1 1 road' '0 1 0 wall' '0 0 1 wall' | world > a.map
    run -1 mapworld walk 0,0 se a.map
    run -1 mapworld route 0,0 1,1 a.map
    [ -z "$output" ]
}

@test "a route goes straight, round a lake, and bends as light does" {
    echo '10 0 0 road' | world > a.map
    mapworld route -300,-400 0,0 a.map | are '-300 -400 0 0' '0 0 500 500'
    # By two corners of the lake it is 2 * 40 + 64.
    mapworld put 6 0,0 water a.map | mapworld route -56,0 56,0 | tail -n 1 | awk '{ exit !($4 >= 144 && $4 < 144.5) }'
    # Sines of 4/5 and 3/5 suit costs of 3 and 4, so the cheapest is 50 * 3 + 50 * 4.
    printf '%s\n' '8 0 0 forest' '8 1 0 desert' | world | mapworld route 98,0 168,70 | tail -n 1 |
        awk '{ exit !($4 >= 350 && $4 < 350.5) }'
}

@test "raster leaves cells outside the world empty and solid, and refuses a vast one" {
    echo '1 0 0 road' | world > a.map
    mapworld raster -1.5,0,3,0.5 --scale -1 a.map | mapconv -t csv | is 0,7,7,7,7,0
    mapworld raster -2,0,4,1 a.map | mapattr get --at 0,0 solid | is true
    refuses 'past the limit of 32768 a side*larger scale' mapworld raster 0,0,1e12,1 a.map
}

@test "from-map needs squares only for outlines, and sets rooms into a world" {
    mapnew 200x200 --fill grass > field.map
    [ "$(mapworld from-map field.map | mapworld list | wc -l)" -lt 4000 ]
    mapworld from-map --spill field.map | mapworld list | wc -l | is 1
    printf '%s\n' 'layer a' '|###|' '|#_ |' 'object cell at=1,1 description=Damp.' | native 3x2 > town.map
    printf '%s\n' '8 0 0 grass' '-2 48 0 water' | world > a.map
    mapworld from-map town.map --into a.map --at 11,-1 --scale 1 > b.map
    mapworld raster 9,-1,10,4 --scale 1 b.map | mapconv -t ascii | is '.###.' '.#_..'
    mapworld at 12,0 b.map | cut -f4 | is wall
    mapworld look cell b.map | cut -f2 | is Damp.
    refuses '-i would replace the tile map' mapworld from-map -i town.map --into a.map
}

@test "explore walks and reads, and text cannot steer the terminal" {
    printf '%s\n' '0 '{0,1,2}' 0 road' '0 3 0 wall' | world |
        mapworld put 0 2,0 road --name well --describe $'Deep\e[2J.' --noise '1.5:drips' > a.map
    printf '%s\n' 'e 9' 'go 0,0' quit look | mapworld explore a.map | grep -v '^Ways' | is \
        'road (0,0)' 'You hear drips, 1.5 to the east.' \
        'You walk 2 east.' 'The way is barred by wall.' 'well (2,0)' 'Deep\u001b[2J.' 'You hear drips here.' \
        'You travel 2.' 'road (0,0)' 'You hear drips, 1.5 to the east.'
    run -2 mapworld explore a.map <<< $'look\ndance'
    [[ $output == *':2: there is no command "dance"'* ]]
    refuses 'give the world as a FILE' mapworld explore < a.map
}

@test "maprender fits a world to a screen, and draws a square as its tile" {
    printf '%s\n' '40 0 0 grass' '0 0 0 door' '0 1 0 wall' | world > a.map
    maprender a.map > whole.png
    size_of whole.png | is 1024x1024
    maprender --region -0.5,-0.5,3,1 --pixel-scale -4 a.map > ours.png
    printf 'layer a\n|+#.|\n' | native 3x1 | maprender > expected.png
    same_picture ours.png expected.png 0
    refuses 'no square layer is drawn' maprender --pixel-scale 0 < <(mapnew 1x1)
    refuses 'has no squares' maprender < <(mapworld new)
}

@test "the sample's pictures are of the sample, and its places can be reached" {
    cp -r "$ROOT/samples/world" made
    grep ^maprender made/make.sh | (cd made && sh -e)
    for picture in island valley town; do
        same_picture "made/$picture.png" "$ROOT/samples/world/$picture.png" 0
    done
    printf 'route start %s\n' taproom cells hoard gorge summit | mapworld -s - made/world.map
}

@test "a table's separator is that of its first row" {
    mapworld new | mapworld import <(printf '0,0,0,.\n0,1,0,;\n') 2> /dev/null | mapworld list | wc -l | is 2
}

@test "from-map does not open a solid cell" {
    refuses 'cell 1,0 is solid but' mapworld from-map < <(mapnew 3x1 --fill floor | mapattr set --at 1,0 solid=true)
}

@test "a script's puts and removes agree, and each look hears only what is near" {
    { seq 0 40 | sed 's/.*/put 0 &00,0 floor --noise 5:bell&/'
      printf '%s\n' 'remove 0 100,0' 'put 0 200,0 wall' 'put 0 100,0 road' 'put 0 4000,0 wall'; } > lines
    mapworld new | mapworld -s lines > bells.map
    mapworld list bells.map | grep -c 'floor\|wall\|road' | is 41
    run -1 mapworld -s <(printf 'look %s,0\n' 203 103 3995) bells.map
    grep -o 'bell[0-9]*' <<< "$output" | is bell2 bell40
}
