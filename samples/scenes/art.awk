# Paints the picture that `name` says, as a map whose cells are pixels.

function wave(x, period, phase) {
    return sin(6.2832 * x / period + phase)
}

# From 0 to 1, and the same in every awk.
function speck(x, y) {
    return (x * x * 73 + y * 151 + x * y * 29 + x * 41 + y * y * 17) % 211 / 211
}

function sky(x, y) {
    if ((x - 232) ^ 2 + (y - 34) ^ 2 < 110)
        return "*"
    return substr("abcdef", 1 + int((y + (x + y) % 2 * 2) / 14), 1)
}

function peak(x) {
    return 26 - 9 * wave(x, 128, 1) - 13 * (2 * sqrt(wave(x, 256 / 1.5, 0) ^ 2) - 1) - 2 * wave(x, 16, 0)
}

function mountains(x, y,    depth, lit) {
    depth = y - peak(x)
    lit = peak(x + 3 + depth / 3) < peak(x + depth / 3 - 3)
    return depth < 0 ? " " : y < 19 + 3 * wave(x, 8, 0) ? (lit ? "*" : "g") : lit ? "h" : "i"
}

function woods(x, y,    top) {
    top = 9 - 4 * wave(x, 96, 0) - 3 * sqrt(wave(x, 12, 0) ^ 2)
    return y < top ? " " : y > 19 ? "k" : y < top + 2 + 3 * speck(x, 0) ? "j" : "k"
}

# A leaning trunk, a round crown, and fronds that hang from it.
function willows(x, y,    across, crown, hem) {
    across = x - 70
    crown = across ^ 2 < 3000 ? 44 - sqrt(3000 - across ^ 2) * 0.75 : 999
    hem = 62 + 50 * speck(int(x / 2), 7) - (across ^ 2 < 200 ? 25 : 0)
    if (y > 134 + 3 * wave(x, 120, 3) - 6 * speck(x, 3) ^ 3)
        return y > 140 ? "l" : "m"
    if (y > crown && y < hem && (y < 48 || x % 4 < 2))
        return speck(x, int(y / 4)) + (y - crown) / 90 + across / 200 < 0.55 ? "o" : speck(x, int(y / 6)) < 0.6 ? "n" : "m"
    across += 5 * wave(y, 150, 0)
    return y > 40 && across ^ 2 < (3 + (y / 100) ^ 5) ^ 2 ? (across < -1 ? "q" : "p") : " "
}

function ripple(x, y, frame) {
    x = (x + int(y / 4) * 7 + (int(y / 4) % 2 ? frame : 8 - frame) * 2) % 16
    return y % 4 == 1 && x < 5 ? (x < 2 && y % 8 == 1 ? "t" : "s") : "r"
}

# Eight frames of open water, and under them eight of surf on sand.
function waves(x, y,    frame, edge) {
    frame = int(x / 16)
    if (y < 16)
        return ripple(x % 16, y, frame)
    y -= 16
    edge = 7 + 4 * wave(frame, 8, 0) + wave(x, 16, frame / 2.5)
    return y > edge + 4 ? ripple(x % 16, y, frame) : y > edge + 1.5 ? "s" : y > edge ? "*" : y > 3 + wave(x, 16, 0) ? "v" : "u"
}

BEGIN {
    split("sky 320 80 mountains 256 64 woods 192 22 willows 240 150 waves 128 32", sizes, " ")
    for (i = 1; sizes[i] != name; i += 3)
        continue
    printf "tilepipe 1\nsize %dx%d\nmap tile-size=1x1\ntileset paint\n", sizes[i + 1], sizes[i + 2]
    count = split("a 6f9fd8 b 86b2e2 c a0c4ea d bcd6ee e dfe2ea f f6e4d4 * fbf6ea g cdd6ec h 8f9cc4 i 7482ae " \
                  "j 4f8470 k 3c6a62 l 1f4438 m 2a6048 n 4a8a44 o 8cc55a p 492b30 q 704232 " \
                  "r 3c82c8 s 5aa2dc t a8def2 u edcd87 v d8b474", colors, " ")
    for (j = 1; j < count; j += 2)
        printf "tile c%d glyph=%s color=#%s\n", j, colors[j], colors[j + 1]
    print "layer pixels"
    for (y = 0; y < sizes[i + 2]; y++) {
        row = ""
        for (x = 0; x < sizes[i + 1]; x++)
            row = row (name == "sky" ? sky(x, y) : name == "mountains" ? mountains(x, y) : \
                       name == "woods" ? woods(x, y) : name == "willows" ? willows(x, y) : waves(x, y))
        print "|" row "|"
    }
    print "end"
}
