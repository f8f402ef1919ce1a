# A quest of 1,500 events on 512x512 cells: a tree of 64 rooms, 30 locked doors that each have a key
# of their own somewhere before them, 1,000 chests, and talk. Set `seed`; `trap` to "ledge", "key"
# or "lever" plants a soft-lock, and `toll` makes the chests' gold matter.
function cell_in(room,    x, y) {
    do {
        x = room % 8 * 64 + 3 + int(rand() * 56)
        y = int(room / 8) * 64 + 3 + int(rand() * 56)
    } while ((x, y) in taken)
    taken[x, y]
    return x "," y
}

function event(name, at, rest) {
    events[++event_count] = "event " name " at=" at " " rest
}

function room_before(count) {
    return order[int(rand() * count)]
}

BEGIN {
    srand(seed)
    order[0] = 27
    joined[27]
    for (rooms = 1; rooms < 64;) {
        from = room_before(rooms)
        way = int(rand() * 4)
        dx = (way == 0) - (way == 1)
        dy = (way == 2) - (way == 3)
        to = from + dx + 8 * dy
        if (from % 8 + dx < 0 || from % 8 + dx > 7 || to < 0 || to > 63 || to in joined)
            continue
        joined[order[rooms] = to]
        x = from % 8 * 64 + 31 + 32 * dx
        y = int(from / 8) * 64 + 31 + 32 * dy
        if (rooms % 2 == 0 && ++doors <= 30) {
            key = doors == 9 && trap == "key" ? "key8" : "key" doors
            event("key" doors, cell_in(room_before(rooms)), "once=true do=\"add key" doors " 1\"")
            event("door" doors, x "," y, "on=action once=true when=\"" key " >= 1 or " \
                  "key" doors " >= 1\" do=\"add " key " -1; tile " x "," y " door\"")
            event("seal" doors, cell_in(to), "on=action do=\"set seal" doors "\"")
            seals = seals (doors > 1 ? " and " : "") "seal" doors
            if (doors == 20 && trap == "lever")
                event("lever", cell_in(to), "on=action do=\"tile " x "," y " wall\"")
        } else {
            gaps[x, y] = rooms == 63 && trap == "ledge" ? ">" : "_"
            ledge = dx > 0 ? "e" : dx < 0 ? "w" : dy > 0 ? "s" : "n"
        }
        rooms++
    }
    for (i = 1; i <= 1000; i++)
        event("chest" i, cell_in(room_before(64)), "on=action once=true do=\"add gold " 1 + int(rand() * 50) "\"")
    event("goal", cell_in(order[63]), "when=\"" seals (toll ? " and gold >= 20000" : "") "\" do=win")
    for (i = 1; event_count < 1500; i++)
        event("talk" i, cell_in(room_before(64)), "on=action when=\"not met" i "\" do=\"say Hello; set met" i "\"")

    print "tilepipe 1\nsize 512x512\ntileset basic\ntile stairs blocks=" ledge "\nlayer ground"
    for (y = 0; y < 512; y++) {
        row = ""
        for (x = 0; x < 512; x++)
            row = row ((x, y) in gaps ? gaps[x, y] : x % 64 == 63 || y % 64 == 63 ? "#" : "_")
        print "|" row "|"
    }
    print "object start at=" cell_in(27)
    for (i = 1; i <= event_count; i++)
        print events[i]
    print "end"
}
