/* Mazes, grown as a tree from the newest cell or from any. On squares the rooms are every other
 * cell; on hexagons, where that would let two passages touch, any cell may be carved. */
#include <string.h>

#include "gen/kinds.h"

enum { HEX_SIDES = 6, SIDES = 4 };

/* Its places have a rim of two cells, the inner of which is the maze's outer wall. */
enum { RIM = 2, OUTSIDE = TP_NOTHING };

struct carver {
    struct tp_labyrinth maze;
    struct tp_dice dice;
    struct tp_size size; /* within the rim */
    uint32_t stride;
    uint8_t *cells;
    uint32_t *growing; /* the places that may still have a way on */
};

static uint32_t place_of(const struct carver *carver, int32_t x, int32_t y)
{
    return (uint32_t)(y + RIM) * carver->stride + (uint32_t)(x + RIM);
}

static inline unsigned pick_way(struct tp_dice *dice, unsigned ways)
{
    /* The set bits of each number below 16, two bits apiece, over and over to twelve of them. */
    static const uint32_t choices[16] = { 0,        0x000000, 0x555555, 0x444444,
                                          0xaaaaaa, 0x888888, 0x999999, 0x924924,
                                          0xffffff, 0xcccccc, 0xdddddd, 0xd34d34,
                                          0xeeeeee, 0xe38e38, 0xe79e79, 0xe4e4e4 };
    return choices[ways] >> 2 * tp_roll_below(dice, 12) & 3;
}

/* Squares */

static inline uint32_t carve_square(struct carver *carver, uint32_t from)
{
    const uint32_t steps[SIDES] = { -carver->stride, 1, carver->stride, -1U };
    unsigned ways = 0;
    for (unsigned way = 0; way < SIDES; way++)
        ways |= (unsigned)(carver->cells[from + 2 * steps[way]] == TP_WALL) << way;
    if (!ways)
        return 0;
    const uint32_t step = steps[pick_way(&carver->dice, ways)];
    carver->cells[from + step] = carver->cells[from + 2 * step] = TP_FLOOR;
    return from + 2 * step;
}

static void braid_square(struct carver *carver, uint32_t place)
{
    const uint32_t steps[SIDES] = { -carver->stride, 1, carver->stride, -1U };
    unsigned open = 0, walls = 0;
    for (unsigned way = 0; way < SIDES; way++) {
        open += carver->cells[place + steps[way]] == TP_FLOOR;
        walls |= (unsigned)(carver->cells[place + steps[way]] == TP_WALL) << way;
    }
    if (open == 1 && tp_roll_chance(&carver->dice, carver->maze.braid))
        carver->cells[place + steps[pick_way(&carver->dice, walls)]] = TP_FLOOR;
}

/* Hexagons */

/* The ways go clockwise. The maze's rows count from its outer wall. */
static uint32_t hex_step(const struct carver *carver, uint32_t from, unsigned way)
{
    const uint32_t stride = carver->stride, shift = (from / stride + 1 - RIM) % 2;
    const uint32_t steps[HEX_SIDES] = { shift - stride,     1,   shift + stride,
                                        shift + stride - 1, -1U, shift - stride - 1 };
    return from + steps[way % HEX_SIDES];
}

static unsigned open_sides(const struct carver *carver, uint32_t place)
{
    unsigned open = 0;
    for (unsigned way = 0; way < HEX_SIDES; way++)
        open |= (unsigned)(carver->cells[hex_step(carver, place, way)] == TP_FLOOR) << way;
    return open;
}

static uint32_t carve_hexagon(struct carver *carver, uint32_t from)
{
    uint32_t choices[HEX_SIDES], count = 0;
    for (unsigned way = 0; way < HEX_SIDES; way++) {
        const uint32_t to = choices[count] = hex_step(carver, from, way);
        count += carver->cells[to] == TP_WALL && __builtin_popcount(open_sides(carver, to)) == 1;
    }
    const uint32_t to = count > 0 ? choices[tp_roll_below(&carver->dice, count)] : 0;
    carver->cells[to] = count > 0 ? TP_FLOOR : OUTSIDE;
    return to;
}

/* Any wall beside a dead end touches another passage, or it would have been carved. Those straight
 * ahead are tried first, since one at the side would only widen the passage. */
static void braid_hexagon(struct carver *carver, uint32_t place)
{
    static const unsigned turns[] = { 3, 2, 4, 1, 5 };
    const unsigned open = open_sides(carver, place);
    if (__builtin_popcount(open) != 1 || !tp_roll_chance(&carver->dice, carver->maze.braid))
        return;
    for (size_t i = 0; i < TP_COUNT(turns); i++) {
        const uint32_t wall = hex_step(carver, place, (unsigned)__builtin_ctz(open) + turns[i]);
        if (carver->cells[wall] == TP_WALL) {
            carver->cells[wall] = TP_FLOOR;
            return;
        }
    }
}

/* Both */

/* The carver is a copy, which the compiler can tell that no cell overlaps. */
static void carve(struct carver carver)
{
    uint32_t count = 1;
    carver.growing[0] = place_of(&carver, 0, 0);
    carver.cells[carver.growing[0]] = TP_FLOOR;
    while (count > 0) {
        const uint32_t turn =
            carver.maze.branching > 0 && tp_roll_chance(&carver.dice, carver.maze.branching)
                ? tp_roll_below(&carver.dice, count)
                : count - 1;
        const uint32_t next = carver.maze.has_hexagons
                                  ? carve_hexagon(&carver, carver.growing[turn])
                                  : carve_square(&carver, carver.growing[turn]);
        if (next)
            carver.growing[count++] = next;
        else
            carver.growing[turn] = carver.growing[--count];
    }
    const int32_t pitch = carver.maze.has_hexagons ? 1 : 2;
    for (int32_t y = 0; carver.maze.braid > 0 && y < carver.size.height; y += pitch)
        for (int32_t x = 0; x < carver.size.width; x += pitch)
            if (carver.cells[place_of(&carver, x, y)] == TP_FLOOR)
                (carver.maze.has_hexagons ? braid_hexagon : braid_square)(&carver,
                                                                          place_of(&carver, x, y));
}

/* Where a row or a column of the carver's begins, once walls and passages are their thickness. */
static int32_t widened(struct tp_labyrinth maze, int32_t line)
{
    return (line / 2 + 1) * maze.wall + (line + 1) / 2 * maze.passage;
}

static void transfer(const struct carver *carver, struct tp_sketch *sketch)
{
    const struct tp_labyrinth maze = carver->maze;
    for (int32_t y = 0; y < carver->size.height; y++) {
        const uint8_t *cells = carver->cells + place_of(carver, 0, y);
        for (int32_t row = widened(maze, y); row < widened(maze, y + 1); row++) {
            uint8_t *parts = tp_sketch_at(sketch, TP_GROUND, 0, row);
            if (maze.wall == 1 && maze.passage == 1)
                memcpy(parts + 1, cells, (size_t)carver->size.width);
            else
                for (int32_t x = 0; x < carver->size.width; x++)
                    memset(parts + widened(maze, x), cells[x],
                           (size_t)(x % 2 ? maze.wall : maze.passage));
        }
    }
    const uint8_t *parts = sketch->tiers[TP_GROUND];
    const uint8_t *last = memrchr(parts, TP_FLOOR, tp_rect_count(sketch->area));
    sketch->start = (struct tp_point){ maze.wall, maze.wall };
    sketch->exit = tp_rect_point(sketch->area, (size_t)(last - parts));
    *tp_sketch_at(sketch, TP_GROUND, sketch->exit.x, sketch->exit.y) = TP_STAIRS;
}

bool tp_sketch_maze(struct tp_sketch *sketch, struct tp_labyrinth maze, struct tp_error *err)
{
    if (maze.has_hexagons && TP_MAX(maze.wall, maze.passage) > 1)
        return tp_fail(err, "on hexagons, walls and passages are one cell thick");
    const int32_t usual = sketch->wants_thick_walls && !maze.has_hexagons ? 2 : 1;
    maze.wall = maze.wall > 0 ? maze.wall : usual;
    maze.passage = maze.passage > 0 ? maze.passage : 1;
    const struct tp_size size = tp_rect_size(sketch->area);
    const int32_t pitch = maze.wall + maze.passage, least = 2 * pitch + maze.wall;
    if (!tp_expect_size(size, (struct tp_size){ least, least }, "this maze", err))
        return false;

    struct carver carver = { maze, sketch->dice, .size = { size.width - 2, size.height - 2 } };
    if (!maze.has_hexagons)
        carver.size = (struct tp_size){ (size.width - maze.wall) / pitch * 2 - 1,
                                        (size.height - maze.wall) / pitch * 2 - 1 };
    carver.stride = (uint32_t)carver.size.width + 2 * RIM;
    const size_t total = (size_t)carver.stride * (size_t)(carver.size.height + 2 * RIM);
    const bool sound = (carver.cells = tp_alloc(total, 1, err)) &&
                       (carver.growing = tp_alloc(total, sizeof *carver.growing, err)) &&
                       tp_sketch_add_tier(sketch, TP_GROUND, TP_WALL, err);
    if (sound) {
        memset(carver.cells, OUTSIDE, total);
        for (int32_t y = 0; y < carver.size.height; y++)
            memset(carver.cells + place_of(&carver, 0, y), TP_WALL, (size_t)carver.size.width);
        carve(carver);
        transfer(&carver, sketch);
    }
    tp_free_all(carver.cells, carver.growing);
    return sound;
}
