/* Caves: noise, smoothed by a cellular automaton, with tunnels dug between what it leaves apart. */
#include <string.h>

#include "gen/kinds.h"
#include "gen/spread.h"

enum { LEAST_SIDE = 5, LEAST_POCKET = 16, WORD = 64 };

/* A bit for each cell, set for rock. Past the last column, the bits are set. */
struct rock {
    uint64_t *words;
    size_t stride;
    struct tp_size size;
};

/* Each binary digit of the share either halves the chance of a set bit, or that of a clear one. */
static uint64_t roll_bits(struct tp_dice *dice, double share)
{
    const unsigned digits = (unsigned)TP_MIN(share * 256 + 0.5, 255);
    uint64_t bits = 0;
    for (unsigned digit = 0; digit < 8; digit++)
        bits = digits >> digit & 1 ? bits | tp_roll(dice) : bits & tp_roll(dice);
    return bits;
}

static void close_border(struct rock rock)
{
    const size_t last = (size_t)rock.size.height - 1;
    for (size_t x = 0; x < rock.stride; x++)
        rock.words[x] = rock.words[last * rock.stride + x] = UINT64_MAX;
    for (size_t y = 1; y < last; y++) {
        rock.words[y * rock.stride] |= 1;
        rock.words[(y + 1) * rock.stride - 1] |= UINT64_MAX << (rock.size.width - 1) % WORD;
    }
}

struct sum { /* of three bits, in each of 64 places */
    uint64_t ones, twos;
};

static inline struct sum add(uint64_t a, uint64_t b, uint64_t c)
{
    return (struct sum){ a ^ b ^ c, (a & b) | (c & (a ^ b)) };
}

/* What spills from one row's end into the next changes only the border. */
static inline struct sum add_across(const uint64_t *word)
{
    return add(*word << 1 | word[-1] >> (WORD - 1), *word, *word >> 1 | word[1] << (WORD - 1));
}

/* A cell becomes rock if five or more of the nine around it are. */
static void smooth(struct rock rock, uint64_t *restrict next)
{
    for (size_t i = rock.stride; i < rock.stride * (size_t)(rock.size.height - 1); i++) {
        const struct sum above = add_across(rock.words + i - rock.stride),
                         level = add_across(rock.words + i),
                         below = add_across(rock.words + i + rock.stride);
        const struct sum low = add(above.ones, level.ones, below.ones),
                         high = add(above.twos, level.twos, below.twos);
        const uint64_t twos = low.twos ^ high.ones, carry = low.twos & high.ones;
        next[i] = (high.twos & carry) | ((high.twos | carry) & (twos | low.ones));
    }
}

TP_VECTORISED static void unpack_row(const uint64_t *words, size_t count, uint8_t *restrict parts)
{
    for (size_t first = 0; first < count; first += 32) {
        const uint32_t bits = (uint32_t)(words[first / WORD] >> first % WORD);
        for (uint32_t x = 0; x < (uint32_t)TP_MIN(32, count - first); x++)
            parts[first + x] = bits >> x & 1 ? TP_WALL : TP_FLOOR;
    }
}

static bool grow_caves(struct tp_sketch *sketch, struct tp_cave cave, struct tp_error *err)
{
    const struct tp_size size = tp_rect_size(sketch->area);
    const size_t stride = ((size_t)size.width + WORD - 1) / WORD;
    const size_t count = stride * (size_t)size.height;
    uint64_t *words = tp_alloc(2 * count + 2, sizeof *words, err); /* with a spare at each end */
    if (!words)
        return false;
    struct rock rock = { words + 1, stride, size };
    for (size_t i = 0; i < count; i++)
        rock.words[i] = roll_bits(&sketch->dice, cave.walls);
    close_border(rock);
    for (int32_t generation = 1; generation <= cave.smoothing; generation++) {
        uint64_t *next = words + 1 + (size_t)generation % 2 * count;
        smooth(rock, next);
        rock.words = next;
        close_border(rock);
    }
    for (int32_t y = 0; y < size.height; y++)
        unpack_row(rock.words + (size_t)y * stride, (size_t)size.width,
                   tp_sketch_at(sketch, TP_GROUND, 0, y));
    free(words);
    return true;
}

/* Joining. All the caves but the largest eat into the rock at one pace, and where one meets another
 * that it is not yet joined to, their two trails are dug. One that has reached the largest stops.
 * So the tunnels are short, and no cell is visited twice. */

enum { ROCK, OPEN, BORDER, FIRST_WAY }; /* a trail's mark is the way in which it came, plus this */

struct digger {
    struct tp_sketch *sketch;
    struct tp_spread *spread;
    uint32_t steps[4];
    uint8_t *marks;    /* by place */
    uint32_t *owners;  /* by place: the cave that got there first, of which the largest is 0 */
    uint32_t *leaders; /* by cave */
    uint32_t apart;    /* how many tunnels are yet to be dug */
    uint32_t waiting;  /* how many of the spread's places are now a queue */
};

static void dig_back(struct digger *digger, uint32_t place)
{
    const struct tp_rect inside = tp_rect_grown(digger->sketch->area, -1);
    for (; digger->marks[place] >= FIRST_WAY;
         place -= digger->steps[digger->marks[place] - FIRST_WAY]) {
        const struct tp_point cell = tp_spread_cell(digger->spread, place);
        const struct tp_rect bite = { cell.x - tp_roll_chance(&digger->sketch->dice, 0.5), cell.y,
                                      2, 2 };
        tp_sketch_fill(digger->sketch, TP_GROUND, tp_rect_overlap(bite, inside), TP_FLOOR);
    }
}

static void eat_around(struct digger *digger, uint32_t from)
{
    const uint32_t owner = digger->owners[from];
    for (size_t way = 0; way < TP_COUNT(digger->steps); way++) {
        const uint32_t to = from + digger->steps[way];
        if (digger->marks[to] == ROCK) {
            digger->marks[to] = (uint8_t)(FIRST_WAY + way);
            digger->owners[to] = owner;
            digger->spread->places[digger->waiting++] = to;
        } else if (digger->marks[to] != BORDER && digger->owners[to] != owner) {
            const uint32_t a = tp_leader_of(digger->leaders, owner),
                           b = tp_leader_of(digger->leaders, digger->owners[to]);
            if (a == b)
                continue;
            digger->leaders[TP_MAX(a, b)] = TP_MIN(a, b);
            digger->apart--;
            dig_back(digger, from);
            dig_back(digger, to);
        }
    }
}

/* Fills in the pockets, and queues the cells of the caves that are to be joined to the largest. */
static void sort_caves(struct digger *digger)
{
    struct tp_spread *spread = digger->spread;
    for (size_t i = 0; i < spread->regions.count; i++) {
        const struct tp_stretch cave = spread->regions.items[i];
        if (cave.first == spread->largest.first)
            continue;
        if (cave.count >= LEAST_POCKET) {
            digger->apart++;
            digger->leaders[digger->apart] = digger->apart;
        }
        for (uint32_t j = cave.first; j < cave.first + cave.count; j++) {
            const uint32_t place = spread->places[j];
            const struct tp_point cell = tp_spread_cell(spread, place);
            if (cave.count < LEAST_POCKET) {
                *tp_sketch_at(digger->sketch, TP_GROUND, cell.x, cell.y) = TP_WALL;
            } else {
                digger->owners[place] = digger->apart;
                spread->places[digger->waiting++] = place;
            }
        }
    }
}

static void mark_cells(struct digger *digger)
{
    const struct tp_rect area = digger->sketch->area;
    const size_t stride = digger->spread->stride;
    memset(digger->marks, BORDER, stride * (size_t)(area.height + 2));
    for (int32_t y = 1; y < area.height - 1; y++) {
        const uint8_t *parts = tp_sketch_at(digger->sketch, TP_GROUND, 0, y);
        uint8_t *restrict marks = digger->marks + (size_t)(y + 1) * stride + 1;
        for (int32_t x = 1; x < area.width - 1; x++)
            marks[x] = parts[x] == TP_WALL ? ROCK : OPEN;
    }
}

static bool join_caves(struct tp_sketch *sketch, struct tp_spread *spread, struct tp_error *err)
{
    const size_t total = tp_rect_count(tp_rect_grown(sketch->area, 1));
    struct digger digger = { sketch, spread, .steps = { -spread->stride, 1, spread->stride, -1U } };
    const bool sound =
        (digger.marks = tp_alloc(total, 1, err)) &&
        (digger.owners = tp_alloc(total, sizeof *digger.owners, err)) &&
        (digger.leaders = tp_alloc(spread->regions.count, sizeof *digger.leaders, err));
    if (sound) {
        sort_caves(&digger);
        mark_cells(&digger);
    }
    for (uint32_t next = 0; digger.apart > 0; next++)
        if (tp_leader_of(digger.leaders, digger.owners[spread->places[next]]) != 0)
            eat_around(&digger, spread->places[next]);
    tp_free_all(digger.marks, digger.owners, digger.leaders);
    return sound;
}

/* Rock stays only where it is part of a square of four. Rock that touches floor only at its
 * corners stays too, or it would leave a cell that nothing leads to. */
static void drop_thin_walls(struct tp_sketch *sketch)
{
    const ptrdiff_t down = sketch->area.width;
    for (int32_t y = 1; y < sketch->area.height - 1; y++) {
        for (int32_t x = 1; x < sketch->area.width - 1; x++) {
            uint8_t *part = tp_sketch_at(sketch, TP_GROUND, x, y);
            bool is_thick = part[-1] == TP_WALL && part[1] == TP_WALL && part[-down] == TP_WALL &&
                            part[down] == TP_WALL && *part == TP_WALL;
            for (ptrdiff_t corner = 0; corner < 4; corner++) {
                const uint8_t *square = part - corner % 2 - corner / 2 * down;
                is_thick |= square[0] == TP_WALL && square[1] == TP_WALL &&
                            square[down] == TP_WALL && square[down + 1] == TP_WALL;
            }
            *part = is_thick ? TP_WALL : TP_FLOOR;
        }
    }
}

bool tp_sketch_cave(struct tp_sketch *sketch, struct tp_cave cave, struct tp_error *err)
{
    const struct tp_size size = tp_rect_size(sketch->area);
    if (!tp_expect_size(size, (struct tp_size){ LEAST_SIDE, LEAST_SIDE }, "a cave", err) ||
        !tp_sketch_add_tier(sketch, TP_GROUND, TP_WALL, err) || !grow_caves(sketch, cave, err))
        return false;
    /* The automaton may have left nothing open. */
    tp_sketch_fill(sketch, TP_GROUND,
                   (struct tp_rect){ size.width / 2 - 1, size.height / 2 - 1, 3, 3 }, TP_FLOOR);
    struct tp_spread spread = { 0 };
    bool sound = tp_spread_over(&spread, sketch->tiers[TP_GROUND], size, err) &&
                 join_caves(sketch, &spread, err);
    if (sound && sketch->wants_thick_walls)
        drop_thin_walls(sketch);
    sound = sound && tp_spread_over(&spread, sketch->tiers[TP_GROUND], size, err);
    if (sound) {
        sketch->start = tp_spread_cell(&spread, spread.places[0]);
        sketch->exit = tp_spread_cell(&spread, spread.places[spread.largest.count - 1]);
        *tp_sketch_at(sketch, TP_GROUND, sketch->exit.x, sketch->exit.y) = TP_STAIRS;
    }
    tp_spread_release(&spread);
    return sound;
}
