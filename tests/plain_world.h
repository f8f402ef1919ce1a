/* A random map, and the plainest way to answer questions about it, which shares nothing with
 * lib/move: neighbours are found by looking at where cells are drawn. */
#ifndef TESTS_PLAIN_WORLD_H
#define TESTS_PLAIN_WORLD_H

#include "format/source.h"
#include "model/object.h"
#include "move/rules.h"
#include "property.h"

enum { MAX_CELLS = 8 * 600 };

static struct world {
    struct tp_map *map;
    struct tp_rules rules;
    int32_t width, height, count;
    bool wraps_x, wraps_y, diagonals, cuts;
    double cost[MAX_CELLS];
    bool solid[MAX_CELLS], opaque[MAX_CELLS], feared[MAX_CELLS];
    unsigned blocks[MAX_CELLS];
    int32_t next[MAX_CELLS][TP_DIRECTIONS]; /* -1 for none */
    bool is_side[TP_DIRECTIONS], is_move[TP_DIRECTIONS];
} world;

static struct tp_point cell_of(int32_t i)
{
    return (struct tp_point){ i % world.width, i / world.width };
}

static int32_t index_of(struct tp_point cell)
{
    cell.x = world.wraps_x ? (cell.x + 4 * world.width) % world.width : cell.x;
    cell.y = world.wraps_y ? (cell.y + 4 * world.height) % world.height : cell.y;
    return tp_rect_holds((struct tp_rect){ 0, 0, world.width, world.height }, cell)
               ? cell.y * world.width + cell.x
               : -1;
}

/* On a staggered grid the neighbour that way is the nearest cell that is drawn in that direction.
 */
static struct tp_point neighbour(struct tp_point cell, int way)
{
    static const int xs[] = { 0, 1, 1, 1, 0, -1, -1, -1 }, ys[] = { -1, -1, 0, 1, 1, 1, 0, -1 };
    const struct tp_grid *grid = &world.map->grid;
    struct tp_point best = { cell.x + xs[way], cell.y + ys[way] };
    double nearest = INFINITY;
    for (int i = 0; tp_grid_is_staggered(grid) && i < 25; i++) {
        const struct tp_point other = { cell.x + i % 5 - 2, cell.y + i / 5 - 2 };
        const struct tp_pixel from = tp_grid_anchor(grid, cell), to = tp_grid_anchor(grid, other);
        const double away = hypot((double)(to.x - from.x), (double)(to.y - from.y));
        if ((to.x > from.x) - (to.x < from.x) == xs[way] &&
            (to.y > from.y) - (to.y < from.y) == ys[way] && away < nearest) {
            nearest = away;
            best = other;
        }
    }
    return best;
}

static double random_cost(uint32_t style)
{
    switch (style) {
    case 0:
        return between(1, 9);
    case 1:
        return between(0, 4) / 2.0;
    case 2:
        return between(1, 3000) / 1000.0;
    case 3:
        return below(9) ? 0.25 : 5000;
    default:
        return style == 4 ? 2.5 : 1;
    }
}

static void put_data(struct tp_output *text, const char *name, const double *values,
                     const bool *truths)
{
    tp_put_format(text, "data %s\n", name);
    for (int32_t i = 0; i < world.count; i++)
        tp_put_format(text, "%.17g%c", values ? values[i] : truths[i],
                      (i + 1) % world.width ? ' ' : '\n');
}

static void put_cells(struct tp_output *text, bool is_plain)
{
    const uint32_t style = is_plain ? 4 + below(2) : below(6), walls = below(40),
                   ledges = is_plain || below(2) ? 0 : 15;
    tp_put(text,
           "tileset t\ntile 0 blocks=n\ntile 1 blocks=e,sw\ntile 2 blocks=SE,s,w\nlayer ledges\n");
    for (int32_t i = 0; i < world.count; i++) {
        static const unsigned sides[] = { 0, 1 << TP_N, 1 << TP_E | 1 << TP_SW,
                                          1 << TP_SE | 1 << TP_S | 1 << TP_W };
        const int32_t tile = below(100) < ledges ? between(1, 3) : 0;
        world.cost[i] = random_cost(style);
        world.solid[i] = below(100) < walls;
        world.opaque[i] = below(100) < walls;
        world.blocks[i] = sides[tile];
        tp_put_format(text, "%d%c", tile, (i + 1) % world.width ? ' ' : '\n');
    }
    put_data(text, "cost.boat", world.cost, NULL);
    put_data(text, "solid", NULL, world.solid);
    put_data(text, "opaque", NULL, world.opaque);
}

static void link_world(bool fears)
{
    const struct tp_grid *grid = &world.map->grid;
    for (int way = 0; way < TP_DIRECTIONS; way++) {
        world.is_side[way] = way % 2 == tp_grid_is_staggered(grid);
        if (grid->orientation == TP_HEXAGONAL)
            world.is_side[way] = way % 4 != (grid->stagger_axis == TP_AXIS_X ? 2 : 0);
        world.is_move[way] =
            world.is_side[way] || (world.diagonals && grid->orientation != TP_HEXAGONAL);
        for (int32_t i = 0; i < world.count; i++)
            world.next[i][way] = index_of(neighbour(cell_of(i), way));
    }
    struct tp_layer *foes = tp_map_add_layer(world.map, TP_LAYER_OBJECTS, "foes", NULL, &err);
    for (int32_t left = fears ? between(1, 4) : 0; left > 0; left--) {
        const int32_t i = between(0, world.count - 1);
        struct tp_object *foe = foes ? tp_layer_add_object(foes, &err) : NULL;
        CHECK(foe && tp_set_text(&foe->class_name, "foe", &err));
        tp_object_place(grid, foe, tp_rect_of_point(cell_of(i)));
        world.feared[i] = true;
        for (int way = 0; way < TP_DIRECTIONS; way++)
            if (world.is_move[way] && world.next[i][way] >= 0)
                world.feared[world.next[i][way]] = true;
    }
}

/* A third of them are plain enough for jumping. */
static void make_world(struct tp_size largest)
{
    static const char *const wraps[] = { "none", "x", "y", "xy" };
    const bool is_plain = !below(3), fears = !is_plain && !below(3);
    const uint32_t wrap = is_plain || below(2) ? 0 : below(4);
    world = (struct world){ .wraps_x = wrap & 1,
                            .wraps_y = wrap & 2,
                            .diagonals = is_plain || below(2) };
    world.cuts = world.diagonals && !is_plain && below(2);
    world.width = wrap ? 2 * between(1, largest.width / 2) : between(1, largest.width);
    world.height = wrap ? 2 * between(1, largest.height / 2) : between(1, largest.height);
    world.count = world.width * world.height;

    struct tp_output text = { 0 };
    tp_put_format(&text,
                  "tilepipe 1\nsize %dx%d\nmap orientation=%s hex-side=8 stagger-axis=%s "
                  "stagger-index=%s wrap=%s\n",
                  world.width, world.height, tp_orientation_names[below(is_plain ? 2 : 5)],
                  tp_axis_names[below(2)], tp_parity_names[below(2)], wraps[wrap]);
    put_cells(&text, is_plain);
    tp_put(&text, "end\n");
    struct tp_input in;
    CHECK(tp_input_from_memory(&in, text.bytes, text.size, &err));
    CHECK(world.map = tp_map_read(&(struct tp_source){ .in = &in, .folder = "/" }, &err));
    tp_input_release(&in);
    tp_output_release(&text);
    link_world(fears);
    const struct tp_walker walker = {
        world.diagonals, world.cuts, fears ? "foe" : NULL, { .unit = "boat" }
    };
    CHECK(tp_rules_for(&world.rules, world.map, walker, &err));
}

static bool lets_in(int32_t i, int way)
{
    const unsigned facing = world.is_side[way] ? 1U << (way + 4) % 8 : 7U << (way + 3) % 8;
    return i >= 0 && !world.solid[i] && !(world.blocks[i] & (facing | facing >> 8));
}

/* The cost of a step, or infinity. */
static double step_cost(int32_t from, int way)
{
    const int32_t to = world.next[from][way];
    const int left = (way + 7) % 8, right = (way + 1) % 8;
    if (!world.is_move[way] || !lets_in(to, way))
        return INFINITY;
    if (world.is_side[way])
        return world.cost[to];
    const bool is_clear =
        lets_in(world.next[from][left], left) && lets_in(world.next[from][right], right);
    return world.cuts || is_clear ? world.cost[to] * sqrt(2) : INFINITY;
}

/* Dijkstra's method with no heap. The sources are the cells whose costs are 0 to begin with. */
static void spread_costs(double *costs)
{
    bool is_done[MAX_CELLS] = { false }, is_source[MAX_CELLS];
    for (int32_t i = 0; i < world.count; i++)
        is_source[i] = costs[i] == 0;
    for (;;) {
        int32_t best = -1;
        for (int32_t i = 0; i < world.count; i++)
            best = !is_done[i] && costs[i] < (best < 0 ? INFINITY : costs[best]) ? i : best;
        if (best < 0)
            return;
        is_done[best] = true;
        for (int way = 0; (is_source[best] || !world.feared[best]) && way < TP_DIRECTIONS; way++)
            if (step_cost(best, way) < INFINITY)
                costs[world.next[best][way]] =
                    fmin(costs[world.next[best][way]], costs[best] + step_cost(best, way));
    }
}

static void costs_from(int32_t start, double *costs)
{
    for (int32_t i = 0; i < world.count; i++)
        costs[i] = i == start ? 0 : INFINITY;
    spread_costs(costs);
}

static int32_t random_open_cell(void)
{
    const int32_t first = between(0, world.count - 1);
    for (int32_t i = 0; i < world.count; i++)
        if (!world.solid[(first + i) % world.count])
            return (first + i) % world.count;
    return -1;
}

#endif
