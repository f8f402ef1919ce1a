# The formats that are nothing but a grid: csv, data, ascii and image.
load common

# reads TEXT OPTION...: the cells of TEXT, with its escapes undone, on one line.
reads() {
    printf '%b' "$1" | mapconv "${@:2}" | mapconv -t csv | xargs
}

# picture WIDTH HEIGHT SAMPLES: red, green and blue for each pixel, as a PPM.
picture() {
    echo "P3 $1 $2 255 $3"
}

@test "a grid of numbers reads the same however it was saved" {
    for text in '1,0,3\n4,5,6\n' '1;0;3\n4;5;6' '1\t0\t3\n4\t5\t6\n' '  1  0 3\n  4  5 6 \n' \
        '"1","0","3"\r\n"4","5","6"\r\n' '\xef\xbb\xbf1, 0, 3\r4, 5, 6\r' '1,0,3,\n4,5,6\n\n\n' \
        '1,0,3,,\n4,5,6,,\n,,,,\n' 'Level 1\n\n1,0,3\n4,5,6\n' '"Cave, east",,\n,,\n1,0,3\n4,5,6\n' \
        ',,\n1,0,3\n4,5,6\n' 'sep=|\n1|0|3\n4|5|6\n' '1,,3\n4,5,6\n' '1.0,,3.0\n4.0,5.0,6.0\n'; do
        echo "$text"
        reads "$text" | is '1,0,3 4,5,6'
    done
}

@test "where blanks are the empty cells, blank rows and columns are part of the map" {
    reads ',,,\n,7,,\n7,7,7,\n' | is '0,0,0,0 0,7,0,0 7,7,7,0'
}

@test "flips stay in the top bits" {
    echo 2147483658,10 | mapconv | grep -q 'wall+h'
}

@test "Tiled's own CSV export, with ids from 0 and -1 for empty, is not shifted" {
    noise 48 16 1 > sheet.png
    { echo '<tileset firstgid="1" name="s" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>'
        csv_layer a 2 2 1,0,3,2147483650; } | tmx 2 2 > a.tmx
    tiled --export-map csv a.tmx tiled.csv
    mapconv -t csv tiled.csv | is 1,0 3,2147483650
    mapconv a.tmx | mapconv -t csv --base 0 | diff - tiled.csv
    reads '0,1\n' --base 0 | is 1,2
}

@test "a ragged row, a word or an impossible number is refused with its place" {
    refuses ':3:1: this row has 2 cells*have 3' mapconv <<< $'title\n1,2,3\n4,5'
    refuses ':2:1: this row has 4 cells*have 3' mapconv <<< $'1,2,3\n4,5,6,7'
    refuses ':1:3: found "x"' mapconv <<< $'1,x,3\n4,5,6'
    refuses ':2:3: found "1,5"' mapconv <<< $'1;2\n3;1,5'
    refuses ':1:3: no tile has the number -5' mapconv <<< '1,-5'
    refuses 'no tile has the number 4294967296' mapconv <<< '1,4294967296'
    refuses 'no rows of numbers' mapconv -f csv <<< 'only words'
    refuses 'limit of 32768' mapconv < <(seq -s, 40000)
}

@test "--tiles says what each number means, both ways" {
    reads '0,1\n2,-1\n' --tiles sky,brick,wall+h | is '14,13 2147483658,0'
    refuses ':1:3: found 2*0 to 1' mapconv --tiles sky,brick <<< 0,2
    refuses '--tiles: no tile named "brik"*brick' mapconv --tiles sky,brik <<< 0,1
    echo 14,13,10 | mapconv > a.map
    mapconv -t csv --tiles wall,sky,brick a.map | is 1,2,0
    refuses 'cell 2,0: tile 10 has no number' mapconv -t csv --tiles sky,brick a.map
}

@test "the first tiles of two tilesets are two different numbers" {
    printf 'tileset a\ntile x\ntileset b\ntile y\nlayer g\n1 2\n' | native 2x1 > two.map
    mapconv -t csv two.map | is 1,2
    mapconv -t csv --base 0 two.map | is 0,1
    mapconv -t raw --preset gb two.map | od -An -tu1 | xargs | is '0 1'
}

@test "-i changes only the numbers that changed" {
    printf '\xef\xbb\xbfCave 1\r\n"1"; 02;3;\r\n4;"5";6;\r\n\r\n' > a.csv
    mappaint -i set 1,1 wall a.csv
    cmp a.csv <(printf '\xef\xbb\xbfCave 1\r\n"1"; 02;3;\r\n4;"10";6;\r\n\r\n')
    printf '10 REM cave\n20 DATA 0, 1 : REM top\n30 DATA 1, 1\n' > a.bas
    mappaint -i --tiles sky,brick set 1,0 sky a.bas
    is '10 REM cave' '20 DATA 0, 0 : REM top' '30 DATA 1, 1' < a.bas
}

@test "-i keeps ids from 0 for as long as a -1 shows them to be so" {
    echo '0;-1;-1' > a.csv
    mappaint -i set 1,0 wall a.csv
    is '0;9;-1' < a.csv
    refuses 'would drop' mappaint -i set 2,0 wall a.csv
    mappaint -i --base 0 set 2,0 wall a.csv
    is '0;9;9' < a.csv
}

@test "data lines are picked out of a program" {
    cat > game.bas <<'END'
10 REM DATA 9,9,9
20 PRINT "x: DATA 8,8,8" : DATABASE = 3
data = 7
' data 6,6,6
30 DATA 1, 2, 3 ' the roof
40 RESTORE:DATA4,5,6:REM the floor: DATA 7
last: Data 0,0,1
END
    mapconv -t csv game.bas | is 1,2,3 4,5,6 0,0,1
    mapconv -t data game.bas | tee again.bas | is 'data 1,2,3' 'data 4,5,6' 'data 0,0,1'
    mapconv -t csv again.bas | is 1,2,3 4,5,6 0,0,1
    refuses ':2:1: this row has 3 cells' mapconv <<< $'DATA 3,1\nDATA 1,2,3'
    refuses ':2:8: found "wall"' mapconv <<< $'DATA 3,1\nDATA 1,wall'
}

@test "the platformer is 40x15, with 144 bricks" {
    needs_shared examples
    mapconv -f data --tiles sky,brick "$SHARED/examples/platformer.bas" > level.map
    grep -qx 'size 40x15' level.map
    mapconv -t csv level.map | tr , '\n' | grep -cx 13 | is 144
    mapconv -t data --tiles sky,brick level.map | diff - "$SHARED/examples/platformer.bas"
}

@test "ASCII art follows its legend, and short lines are padded" {
    reads '###\r\n#.\r\n\r\n #\r\n\r\n' --legend '#=wall,.=floor' | is '10,10,10 10,9,0 0,0,0 0,10,0'
    reads ',=█ \n' --legend ',=grass,==road, █=wall, =sky' | is 1,7,10,14
    reads '101\n' --legend 1=wall,0=floor | is 10,9,10
    reads '#.~\n' -f ascii | is 10,1,6
}

@test "a glyph that means nothing, or a legend that makes no sense, is refused" {
    refuses ':2:2: no tile has the glyph "é"' mapconv --legend █=wall <<< $'██\n█é'
    refuses ':1:2: the text is not UTF-8' mapconv -f ascii < <(printf '#\xe9\n')
    refuses '--legend: found "#", expected KEY=TILE' mapconv --legend '#' <<< '#'
    refuses '--legend: "#" is given twice' mapconv --legend '#=wall,#=sky' <<< '#'
}

@test "ASCII art reads back, empty edges and all" {
    printf '0,0,0\n10,9,0\n0,0,0\n' > a.csv
    mapconv -t ascii a.csv | is '   ' '#_ ' '   '
    mapconv --legend █=wall,.=floor a.csv -o a.txt
    is '   ' '█. ' '   ' < a.txt
    mapconv --legend █=wall,.=floor a.txt -t csv | diff - a.csv
    refuses 'cell 1,0: the legend has no glyph for tile 1' mapconv --legend .=floor -t ascii <<< 9,1
    refuses 'cell 1,0: the legend has no glyph for tile 0' mapconv --legend ' =sky' -t ascii <<< 14,0
    refuses 'too few glyphs' mapconv -t ascii < <(seq -s, 200)
}

@test "an image has a cell for each pixel, and transparent ones are empty" {
    picture 3 1 '0 0 0  255 255 255  255 0 0' > a.ppm
    pnmtopng -transparent red a.ppm > a.png
    pamtogif -transparent red a.ppm > a.gif
    for image in a.png a.gif; do
        mapconv --legend '#000000=wall,#ffffff=floor' -t csv $image | is 10,9,0
    done
    picture 2 1 '0 0 0  0 0 0' | pnmtojpeg | mapconv --legend '#000=wall,X=wall' -t ascii | is XX
    refuses 'pixel 1,0: the colour #ffffff is not in the legend' mapconv --legend '#000000=wall' a.png
}

@test "with no legend, each colour of an image becomes a tile" {
    picture 3 1 '18 52 86  255 0 0  18 52 86' | pnmtopng | mapconv > a.map
    mapconv -t csv a.map | is 1025,1026,1025
    mapattr get --tile 1025 color a.map | is '#123456'
}
