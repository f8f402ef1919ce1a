# The island of Harrowmere, as a table of squares. The land is a function of x and y. From the
# largest scale down, a square goes wherever that function says more than the larger squares do,
# and small squares are spent only near the town, which is at 0,0.

function floor(value) { return value < int(value) ? int(value) - 1 : int(value) }
function abs(value) { return value < 0 ? -value : value }
function far(x, y, cx, cy) { return sqrt((x - cx) ^ 2 + (y - cy) ^ 2) }

# Smooth, from about -1 to 1, with bumps of about that size.
function bumps(x, y, size) {
    x /= size; y /= size
    return (sin(x + 1.7 * sin(0.8 * y + 1)) + sin(1.1 * y + 1.5 * sin(0.7 * x + 4)) + \
            0.5 * sin(2.3 * x + 1.9 * y + 2) + 0.5 * sin(2.1 * x - 2.7 * y)) / 2.2
}

# The distance to the line from one point to another.
function beside(x, y, ax, ay, bx, by,    share) {
    share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ^ 2 + (by - ay) ^ 2)
    share = share < 0 ? 0 : share > 1 ? 1 : share
    return far(x, y, ax + share * (bx - ax), ay + share * (by - ay))
}

# Positive in the hollows of the mountain north-west of the town.
function cave(x, y,    room, way) {
    room = 40 - far(x, y, -300, -236)
    if (30 - far(x, y, -404, -176) > room) room = 30 - far(x, y, -404, -176)
    if (26 - far(x, y, -204, -292) > room) room = 26 - far(x, y, -204, -292)
    way = beside(x, y, -190, -100, -300, -236)
    if (beside(x, y, -300, -236, -404, -176) < way) way = beside(x, y, -300, -236, -404, -176)
    if (beside(x, y, -300, -236, -204, -292) < way) way = beside(x, y, -300, -236, -204, -292)
    room += 7 * bumps(x, y, 16)
    return room > 10 - way ? room : 10 - way
}

function terrain(x, y,    near, coast, ridge, river, dry, gorge, hollow) {
    near = far(x, y, 0, 0)
    coast = 1 - far(x / 3500, y / 2500, 0, 0) + 0.17 * bumps(x, y, 620)
    river = abs(x - 96 + 0.12 * y - 30 * sin(y / 70) - 260 * sin(y / 900) ^ 3)
    ridge = beside(x, y, -2100, 250, -650, -620)
    if (beside(x, y, -650, -620, 700, -1500) < ridge) ridge = beside(x, y, -650, -620, 700, -1500)
    ridge += near < 900 ? 36 * bumps(x, y, 70) - 190 * (1 - near / 900) : 0
    ridge += 130 * bumps(x, y, 260) * (near < 900 ? near / 900 : 1)
    dry = beside(x, y, 560, 150, 2300, 700) - (x < 1500 ? 220 + x * 0.3 : 670)
    dry += 30 * bumps(x, y, 60) + (x > 500 ? (x - 500) / 9 * bumps(x, y, 230) : 0)
    gorge = abs(y - 0.3 * x + 30 - (30 + x / 14) * sin(0.52 * sqrt(abs(x)))) / (0.3 + abs(x) / 380)

    if (coast < 0) return "water"
    if (y > -760 && river < 11 + abs(y) / 34) return abs(y) < 6 ? "bridge" : "water"
    if (coast < 0.045) return "desert"
    if (near < 700 && (hollow = cave(x, y)) > 0 && ridge < 500)
        return far(x, y, -312, -244) < 17 ? "water" : "cave"
    if (near < 700 && hollow > -11 && ridge < 480) return "rock"
    if (ridge < 130) return "snow"
    if (ridge < 480) return "mountain"
    if (dry < -24 && x < 2500 && gorge < 9) return "canyon"
    if (dry < -24 && x < 2560 && gorge < 24) return "cliff"
    if (dry < 0) return "desert"
    if (abs(y) < 6 && x > -72 && x < 230 || beside(x, y, 230, 0, 330, 60) < 6 ||
        beside(x, y, -72, 0, -190, -100) < 6) return "road"
    if (far(x, y, -1150, 1450) + 200 * bumps(x, y, 240) < 520) return "swamp"
    if (near > 130 && bumps(x + 900, y, 480) + (near < 700 ? 0.9 * bumps(x, y, 64) : 0) > 0.3) return "forest"
    return "grass"
}

# What the squares so far show at a point.
function shown(x, y, scale,    key) {
    for (; scale <= TOP; scale++)
        if ((key = scale "\t" floor(x / 2 ^ scale + 0.5) "\t" floor(y / 2 ^ scale + 0.5)) in squares)
            return squares[key]
    return "water"
}

function consider(scale, i, j,    side, tile, gain, strays, quarter, x, y, truth, now) {
    side = 2 ^ scale
    tile = terrain(i * side, j * side)
    for (quarter = 0; quarter < 4; quarter++) {
        x = (i + quarter % 2 / 2 - 0.25) * side
        y = (j + int(quarter / 2) / 2 - 0.25) * side
        truth = terrain(x, y)
        now = shown(x, y, scale + 1)
        gain += (truth == tile) - (truth == now)
        strays += now != truth && now != tile
    }
    # The smallest squares also cover what is left of the larger ones' mistakes.
    if (gain >= 2 || scale == TOP || strays && (scale == 6 || scale == 3))
        print scale "\t" i "\t" j "\t" (squares[scale "\t" i "\t" j] = tile)
}

BEGIN {
    TOP = 11
    for (scale = TOP; scale >= 3; scale--) {
        across = scale >= 6 ? 4096 : scale == 5 ? 1024 : 512
        for (j = -int(across * 0.75 / 2 ^ scale); j * 2 ^ scale <= across * 0.75; j++)
            for (i = -int(across / 2 ^ scale); i * 2 ^ scale <= across; i++)
                consider(scale, i, j)
    }
}
