# Turns a file of samples/basic/ into C: a colour for each character, and the pictures as strings.

function fail(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why > "/dev/stderr"
    failed = 1
    exit 1
}

/^# / || /^$/ { next }

$1 == "color" {
    known[$2] = 1
    colors = colors sprintf("    ['%s'] = %s, \\\n", $2 == "'" ? "\\'" : $2,
                            $3 == "none" ? "0" : "0xff" substr($3, 2))
    next
}

$1 == "picture" {
    if (count++ == 1)
        height = rows
    if (rows != height)
        fail("the picture before this one has " rows " rows, not " height)
    pictures = pictures (count > 1 ? ", \\\n" : "")
    rows = 0
    next
}

/^\|.*\|$/ {
    row = substr($0, 2, length($0) - 2)
    if (!width)
        width = length(row)
    if (length(row) != width)
        fail("this row has " length(row) " pixels, not " width)
    for (x = 1; x <= width; x++)
        if (!(substr(row, x, 1) in known))
            fail("no colour is named " substr(row, x, 1))
    pictures = pictures " \"" row "\""
    rows++
    next
}

{ fail("expected a colour, a picture or a row") }

END {
    if (failed)
        exit 1
    if (rows != height)
        fail("the last picture has " rows " rows, not " height)
    name = FILENAME
    gsub(/.*\/|\..*/, "", name)
    name = toupper(name)
    printf "#define %s_WIDTH %d\n#define %s_HEIGHT %d\n", name, width, name, height
    printf "#define %s_COLORS \\\n%s\n#define %s_PICTURES \\\n%s\n", name, colors, name, pictures
}
