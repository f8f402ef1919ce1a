/* Random quests, and the rules of play written plainly from the manual. */
#ifndef TESTS_PLAIN_QUEST_H
#define TESTS_PLAIN_QUEST_H

#include "event/game.h"
#include "property.h"

enum { WIDTH = 7, HEIGHT = 4, MAPS = 2, VARIABLES = 6, EXTERNAL = VARIABLES - 1, MAX_EVENTS = 16 };

struct plain_test {
    int variable, op, number, other; /* `other` is a variable in place of the number, or -1 */
    bool is_denied;
};

struct plain_deed {
    enum tp_deed_kind kind;
    int a, x, y, amount; /* `a` is the variable, the glyph or the map */
};

struct plain_event {
    int map, x, y, width, test_count, deed_count;
    enum tp_trigger on;
    bool once, needs_all;
    struct plain_test tests[2];
    struct plain_deed deeds[3];
};

struct plain_state {
    char cells[MAPS][HEIGHT][WIDTH];
    int8_t values[VARIABLES], map, x, y, ending;
    bool fired[MAX_EVENTS], is_wild; /* a wild one has run past what this search can hold */
};

static struct {
    struct plain_state start;
    struct plain_event events[MAX_EVENTS];
    int event_count, map_count, height;
    bool has_diagonals, has_external, has_fired[MAX_EVENTS];
} plain;

static const char *const plain_operators[] = { "", "<", "<=", "==", "!=", ">=", ">" };
static const int plain_x[] = { 0, 1, 1, 1, 0, -1, -1, -1 },
                 plain_y[] = { -1, -1, 0, 1, 1, 1, 0, -1 };

static inline bool plain_is_ready(const struct plain_state *state, int index, enum tp_trigger on)
{
    const struct plain_event *event = &plain.events[index];
    int passed = 0;
    for (int i = 0; i < event->test_count; i++) {
        const struct plain_test test = event->tests[i];
        const int a = (int)state->values[test.variable],
                  b = test.other < 0 ? test.number : state->values[test.other];
        const bool results[] = { a != 0, (a < b), a <= b, a == b, a != b, a >= b, (a > b) };
        passed += results[test.op] != test.is_denied;
    }
    return event->on == on && event->map == state->map && !state->fired[index] &&
           (event->needs_all || event->test_count == 0 ? passed == event->test_count : passed > 0);
}

static inline void plain_fire(struct plain_state *state, int index)
{
    const struct plain_event *event = &plain.events[index];
    state->fired[index] = event->once;
    plain.has_fired[index] = true;
    for (int i = 0; i < event->deed_count && state->ending == TP_PLAYING; i++) {
        const struct plain_deed deed = event->deeds[i];
        if (deed.kind == TP_SET || deed.kind == TP_ADD) {
            state->values[deed.a] =
                (int8_t)(deed.amount + (deed.kind == TP_ADD ? state->values[deed.a] : 0));
            state->is_wild |= abs(state->values[deed.a]) > 40;
        } else if (deed.kind == TP_TILE) {
            state->cells[event->map][deed.y][deed.x] = (char)deed.a;
        } else if (deed.kind == TP_WARP) {
            state->map = (int8_t)deed.a, state->x = (int8_t)deed.x, state->y = (int8_t)deed.y;
        } else if (deed.kind != TP_SAY) {
            state->ending = deed.kind == TP_WIN ? TP_WON : TP_LOST;
        }
    }
}

static inline void plain_arrive(struct plain_state *state, int from)
{
    for (int entries = 0; state->map != from && !(state->is_wild |= entries > 50); entries++) {
        from = (int)state->map;
        for (int i = 0; i < plain.event_count && state->map == from && state->ending == TP_PLAYING;
             i++)
            if (plain_is_ready(state, i, TP_ON_START))
                plain_fire(state, i);
    }
}

static inline struct plain_state plain_begin(void)
{
    struct plain_state state = plain.start;
    plain_arrive(&state, -1);
    return state;
}

static inline bool plain_covers(const struct plain_event *event, int x, int y)
{
    return y == event->y && x >= event->x && x < event->x + event->width;
}

/* A door is a ledge here: it blocks its east side, and with it both corners of that side. */
static inline bool plain_enters(const struct plain_state *state, int way)
{
    const int x = state->x + plain_x[way % 8], y = state->y + plain_y[way % 8];
    const char glyph =
        x >= 0 && x < WIDTH && y >= 0 && y < plain.height ? state->cells[state->map][y][x] : '#';
    return glyph != '#' && !(glyph == '+' && plain_x[way % 8] < 0);
}

static inline bool plain_step(struct plain_state *state, int way)
{
    if (!plain_enters(state, way) ||
        (way % 2 &&
         !(plain.has_diagonals && plain_enters(state, way - 1) && plain_enters(state, way + 1))))
        return false;
    state->x = (int8_t)(state->x + plain_x[way]), state->y = (int8_t)(state->y + plain_y[way]);
    for (int i = 0; i < plain.event_count; i++) {
        if (plain_covers(&plain.events[i], state->x, state->y) &&
            plain_is_ready(state, i, TP_ON_STEP)) {
            plain_fire(state, i);
            plain_arrive(state, plain.events[i].map);
            break;
        }
    }
    return true;
}

static inline bool plain_act(struct plain_state *state, int index)
{
    bool is_near = plain_covers(&plain.events[index], state->x, state->y);
    for (int way = 0; way < 8; way += plain.has_diagonals ? 1 : 2)
        is_near |=
            plain_covers(&plain.events[index], state->x + plain_x[way], state->y + plain_y[way]);
    if (!is_near || !plain_is_ready(state, index, TP_ON_ACTION))
        return false;
    plain_fire(state, index);
    plain_arrive(state, plain.events[index].map);
    return true;
}

/* Making one up */

static inline struct plain_deed random_deed(int map)
{
    static const enum tp_deed_kind kinds[] = {
        TP_SET,  TP_SET,  TP_SET,  TP_SET,  TP_ADD, TP_ADD,
        TP_TILE, TP_TILE, TP_WARP, TP_WARP, TP_SAY, TP_LOSE
    };
    struct plain_deed deed = { kinds[below(TP_COUNT(kinds))], between(0, EXTERNAL - 1),
                               between(0, WIDTH - 1), between(0, plain.height - 1),
                               below(2) ? 1 : between(-1, 2) };
    if (deed.kind == TP_TILE)
        deed.a = (int)"__#+"[below(4)];
    else if (deed.kind == TP_WARP)
        deed.a = below(2) ? map : between(0, plain.map_count - 1);
    else if (deed.kind == TP_SET && deed.amount >= 0 && below(12) == 0)
        deed.a = EXTERNAL;
    return deed;
}

static inline struct plain_test random_test(void)
{
    struct plain_test test = { between(0, plain.has_external ? EXTERNAL : 3),
                               below(2) ? 0 : between(1, 6), between(0, 2), -1, below(3) == 0 };
    test.other = test.op > 0 && test.variable != EXTERNAL && below(8) == 0 ? between(0, 3) : -1;
    return test;
}

static inline struct plain_event *add_plain_event(void)
{
    struct plain_event *event = &plain.events[plain.event_count++];
    *event = (struct plain_event){ .map = between(0, plain.map_count - 1),
                                   .x = between(0, WIDTH - 1),
                                   .y = between(0, plain.height - 1),
                                   .width = 1,
                                   .deed_count = 1,
                                   .on = below(2),
                                   .once = below(3) > 0,
                                   .needs_all = below(4) > 0 };
    event->width += event->x + 1 < WIDTH && below(5) == 0;
    return event;
}

static inline void add_any_event(void)
{
    struct plain_event *event = add_plain_event();
    event->on = below(7) ? event->on : TP_ON_START;
    event->deed_count = between(1, 3);
    for (event->test_count = 0; event->test_count < 2 && below(3);)
        event->tests[event->test_count++] = random_test();
    for (int i = 0; i < event->deed_count; i++) {
        event->deeds[i] = random_deed(event->map);
        event->once |= event->deeds[i].kind == TP_ADD && below(8) > 0;
    }
}

/* A key and what it opens, in one of the ways that designers write them. */
static inline void add_lock(int key)
{
    struct plain_event *pickup = add_plain_event(), *door = add_plain_event();
    const int x = door->x = between(1, WIDTH - 1), y = door->y, style = between(0, 3);
    pickup->deeds[0] = (struct plain_deed){ pickup->once ? TP_ADD : TP_SET, key, .amount = 1 };
    pickup->x = between(0, x - 1);
    door->width = door->test_count = 1;
    door->tests[0] = (struct plain_test){ key, .other = -1, .is_denied = style == 0 };
    for (int row = 0; row < plain.height; row++)
        plain.start.cells[door->map][row][x] = row == y && style <= 1 ? '_' : '#';
    door->on = style == 0 ? TP_ON_STEP : TP_ON_ACTION;
    door->once &= style > 1;
    door->deeds[0] = style == 0 ? (struct plain_deed){ TP_WARP, door->map, x - 1, y, 0 }
                     : style == 1
                         ? (struct plain_deed){ TP_WARP, plain.map_count - 1 - door->map, x, y, 0 }
                         : (struct plain_deed){ TP_TILE, '_', x, y, 0 };
    door->deeds[1] = (struct plain_deed){ TP_ADD, key, .amount = -1 };
    door->deed_count += style == 3;
}

/* Several of these can be taken in any order, unless something else gets in the way. */
static inline void add_chest(void)
{
    struct plain_event *chest = add_plain_event();
    chest->once = true;
    chest->x /= between(1, 2);
    chest->deeds[0] = (struct plain_deed){ below(3) ? TP_ADD : TP_SET, between(0, 3), .amount = 1 };
}

static inline void write_plain_event(FILE *file, int index)
{
    const struct plain_event *event = &plain.events[index];
    fprintf(file, "event e%d at=%d,%d,%d,1 on=%s once=%s when=\"", index, event->x, event->y,
            event->width, tp_trigger_names[event->on], event->once ? "true" : "false");
    for (int i = 0; i < event->test_count; i++) {
        const struct plain_test test = event->tests[i];
        fprintf(file, "%s%sv%d %s",
                i == 0             ? ""
                : event->needs_all ? " and "
                                   : " or ",
                test.is_denied ? "not " : "", test.variable, plain_operators[test.op]);
        if (test.op > 0)
            fprintf(file, test.other < 0 ? "%d" : "v%d", test.other < 0 ? test.number : test.other);
    }
    fputs("\" do=\"", file);
    for (int i = 0; i < event->deed_count; i++) {
        const struct plain_deed deed = event->deeds[i];
        if (deed.kind == TP_SET || deed.kind == TP_ADD)
            fprintf(file, "%s v%d %d;", deed.kind == TP_SET ? "set" : "add", deed.a, deed.amount);
        else if (deed.kind == TP_TILE)
            fprintf(file, "tile %d,%d %s;", deed.x, deed.y,
                    deed.a == '_'   ? "floor"
                    : deed.a == '#' ? "wall"
                                    : "door");
        else if (deed.kind == TP_WARP)
            fprintf(file, "warp %d.map %d,%d;", deed.a, deed.x, deed.y);
        else
            fputs(deed.kind == TP_SAY   ? "say hello;"
                  : deed.kind == TP_WIN ? "win;"
                                        : "lose;",
                  file);
    }
    fputs("\"\n", file);
}

static inline void write_plain_map(int map)
{
    const char *name = map ? "1.map" : "0.map";
    remove(name); /* which is quicker than emptying it */
    FILE *file = fopen(name, "w");
    CHECK(file);
    fprintf(file,
            "tilepipe 1\nsize %dx%d\nmap external=%s\ntileset basic\ntile door blocks=e\nlayer "
            "ground\n",
            WIDTH, plain.height, plain.has_external ? "v5" : "none");
    for (int y = 0; y < plain.height; y++)
        fprintf(file, "|%.*s|\n", WIDTH, plain.start.cells[map][y]);
    fputs(map == 0 ? "object start at=0,0\n" : "", file);
    for (int i = 0; i < plain.event_count; i++)
        if (plain.events[i].map == map)
            write_plain_event(file, i);
    CHECK(fputs("end\n", file) >= 0 && fclose(file) == 0);
}

/* Writes 0.map, and perhaps 1.map. */
static inline void make_quest(void)
{
    memset(&plain, 0, sizeof plain);
    plain.map_count = below(3) ? 1 : MAPS;
    plain.height = between(1, HEIGHT);
    plain.has_diagonals = below(4) == 0;
    plain.has_external = below(5) == 0;
    for (int i = 0; i < MAPS * HEIGHT * WIDTH; i++)
        plain.start.cells[i / WIDTH / HEIGHT][i / WIDTH % HEIGHT][i % WIDTH] =
            below(9) ? '_' : "#+"[below(2)];
    plain.start.cells[0][0][0] = '_';
    for (int locks = between(0, 4), others = between(locks ? 0 : 2, 6); locks + others > 0;) {
        if (below((uint32_t)(locks + others)) < (uint32_t)locks)
            add_lock(below(4) ? --locks : (locks--, 0));
        else
            others--, add_any_event();
    }
    for (int chests = below(2) ? between(2, 5) : 0;
         chests > 0 && plain.event_count < MAX_EVENTS - 2; chests--)
        add_chest();
    struct plain_event *goal = add_plain_event();
    goal->x = below(2) ? WIDTH - goal->width : goal->x;
    goal->deeds[0].kind = TP_WIN;
    goal->tests[0] = below(2) ? random_test() : (struct plain_test){ between(0, 2), .other = -1 };
    goal->test_count = between(0, 1);
    if (below(4) == 0) { /* a second ending */
        plain.events[plain.event_count++] = *goal;
        goal[1].tests[0].is_denied ^= true;
        goal[1].test_count = between(0, 1);
    }
    for (int map = 0; map < plain.map_count; map++)
        write_plain_map(map);
}

#endif
