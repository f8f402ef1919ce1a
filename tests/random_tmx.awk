# A random Tiled map on the sheets a.png and b.png, which are 96x96. With `blends` set, its layers
# may be translucent. It keeps clear of where Tiled 1.8 is unsteady or wrong: flipped tiles on half
# pixels, infinite isometric maps, and staggered maps of one row or column.

function cell(    flips) {
    if (!below(4))
        return 0
    # A hexagon's turns are left out, as their edges may differ by a pixel.
    flips = below(2) ? 0 : orientation == "hexagonal" ? 4 * below(4) : 2 * below(8)
    return sprintf("%.0f", flips * 268435456 + one_of("1 101") + below(9))
}

function cells(count,    text) {
    for (text = cell(); --count > 0;)
        text = text "," cell()
    return text
}

function looks(    text) {
    if (!below(3))
        text = text sprintf(" offsetx=\"%s\" offsety=\"%s\"", below(21) - 10 + 0.3 * below(2),
                            below(21) - 10)
    if (!below(4))
        text = text sprintf(" tintcolor=\"#%06x\"", below(16777216))
    if (blends && below(2))
        text = text sprintf(" opacity=\"%s\"", below(11) / 10)
    return text (below(10) ? "" : " visible=\"0\"")
}

function layer(name) {
    printf "<layer name=\"%s\" width=\"%d\" height=\"%d\"%s><data encoding=\"csv\">", name, width,
           height, looks()
    if (infinite)
        printf "<chunk x=\"%d\" y=\"%d\" width=\"5\" height=\"3\">%s</chunk>", below(40) - 20,
               below(40) - 20, cells(15)
    else
        printf "%s", cells(width * height)
    print "</data></layer>"
}

function tileset(first, image, fitted) {
    printf "<tileset firstgid=\"%d\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" spacing=\"%d\"" \
           " margin=\"%d\">", first, image, fitted ? tile_width : 4 + 2 * below(12),
           fitted ? tile_height : 4 + 2 * below(12), below(3), below(3)
    if (!fitted && below(2))
        printf "<tileoffset x=\"%d\" y=\"%d\"/>", below(13) - 6, below(13) - 6
    printf "<image source=\"%s\"%s/></tileset>\n", image, below(4) ? "" : " trans=\"ff00ff\""
}

BEGIN {
    orientation = one_of("orthogonal orthogonal isometric staggered hexagonal")
    width = 1 + (orientation ~ /hex|stag/) + below(7)
    height = 1 + (orientation ~ /hex|stag/) + below(7)
    tile_width = 8 + 2 * below(9) + (orientation == "orthogonal" && below(2))
    tile_height = 8 + 2 * below(9) + (orientation == "orthogonal" && below(2))
    infinite = orientation != "isometric" && !below(4)
    printf "<map orientation=\"%s\" renderorder=\"%s\" width=\"%d\" height=\"%d\" tilewidth=\"%d\"" \
           " tileheight=\"%d\" infinite=\"%d\" hexsidelength=\"%d\" staggeraxis=\"%s\"" \
           " staggerindex=\"%s\">\n", orientation, one_of("right-down right-up left-down left-up"),
           width, height, tile_width, tile_height, infinite, 2 * below(4), one_of("x y"),
           one_of("odd even")
    tileset(1, "a.png", 1)
    tileset(101, "b.png", below(2))
    layer("low")
    printf "<group name=\"group\"%s>\n", looks()
    layer("middle")
    layer("high")
    print "</group></map>"
}
