/* Roads. The map is cut into blocks with a crossroads in each, and the cheapest way is paved from
 * each to its neighbours. No search leaves its two blocks, so the work follows the cells. */
#include "base/parallel.h"
#include "gen/land.h"
#include "move/flood.h"

enum { LEAST_BLOCK = 16, TRIED_SITES = 12, DETOUR = 5 };

/* What it costs to build over each part. An old road is cheap, so that new ones join it. */
static const uint8_t prices[TP_PARTS] = {
    [TP_ROAD] = 3,   [TP_BRIDGE] = 3, [TP_GRASS] = 4,     [TP_DESERT] = 5, [TP_BEACH] = 6,
    [TP_FOREST] = 7, [TP_SWAMP] = 10, [TP_MOUNTAIN] = 16, [TP_SNOW] = 24,  [TP_WATER] = 30,
};

struct site {
    struct tp_point cell;
    bool exists;
    bool leads[2]; /* east and south */
};

struct network {
    const struct tp_country *country;
    struct tp_rect blocks;
    struct site *sites; /* by block */
    uint64_t seed;
    size_t parity; /* of the rows of blocks that are being paved */
};

static struct tp_rect cells_of(const struct network *network, int32_t x, int32_t y)
{
    const struct tp_rect area = network->country->sketch->area, blocks = network->blocks;
    const int32_t left = x * area.width / blocks.width, top = y * area.height / blocks.height;
    return (struct tp_rect){ left, top, (x + 1) * area.width / blocks.width - left,
                             (y + 1) * area.height / blocks.height - top };
}

static struct site choose_site(const struct tp_country *country, struct tp_rect block)
{
    struct tp_sketch *sketch = country->sketch;
    struct site site = { 0 };
    block = tp_rect_grown(block, -TP_MIN(block.width, block.height) / 5);
    for (int tried = 0; !site.exists && tried < TRIED_SITES; tried++) {
        site.cell = tp_rect_point(block, tp_roll_below(&sketch->dice, tp_rect_count(block)));
        site.exists = *tp_sketch_at(sketch, TP_GROUND, site.cell.x, site.cell.y) == TP_GRASS;
    }
    for (size_t way = 0; way < TP_COUNT(site.leads); way++)
        site.leads[way] = tp_roll_chance(&sketch->dice, country->land.roads);
    return site;
}

/* lib/move searches maps, so the window becomes one: a layer of costs, and one that closes the sea.
 * Patches of rough going make a road wander where it would otherwise be a ruled line. */
static bool price_window(const struct network *network, struct tp_rect window, struct tp_map *map,
                         struct tp_error *err)
{
    const struct tp_country *country = network->country;
    struct tp_layer *costs, *solids;
    map->grid.size = tp_rect_size(window);
    if (!(costs = tp_map_add_layer(map, TP_LAYER_DATA, "cost", NULL, err)) ||
        !(solids = tp_map_add_layer(map, TP_LAYER_DATA, "solid", NULL, err)) ||
        !tp_map_allocate_cells(map, costs, tp_rect_of_size(map->grid.size), err) ||
        !tp_map_allocate_cells(map, solids, costs->area, err))
        return false;
    for (int32_t y = window.y, i = 0; y < window.y + window.height; y++) {
        for (int32_t x = window.x; x < window.x + window.width; x++, i++) {
            const size_t place = tp_rect_index(country->sketch->area, x, y);
            const uint8_t part = country->sketch->tiers[TP_GROUND][place];
            const uint64_t rough =
                tp_chance_at(network->seed, (struct tp_point){ (x + y / 3) / 3, y / 3 });
            costs->integers[i] =
                prices[part] + (prices[part] > prices[TP_ROAD] ? (int32_t)(rough % 2) * 3 : 0);
            solids->integers[i] = country->heights[place] < 0;
        }
    }
    return true;
}

/* Goes back from the goal, always to the neighbour that is cheapest to reach. */
static void pave_back(const struct network *network, const struct tp_board *board,
                      const double *costs, struct tp_rect window, struct tp_point goal)
{
    tp_place place =
        tp_board_place(board, (struct tp_point){ goal.x - window.x, goal.y - window.y });
    for (bool goes_on = !isinf(costs[place]); goes_on;) {
        const struct tp_point cell = tp_board_cell(board, place);
        uint8_t *part =
            tp_sketch_at(network->country->sketch, TP_GROUND, window.x + cell.x, window.y + cell.y);
        const tp_place from = place;
        *part = *part == TP_WATER || *part == TP_BRIDGE ? TP_BRIDGE : TP_ROAD;
        for (unsigned exits = board->exits[from]; exits; exits &= exits - 1) {
            const tp_place next =
                tp_board_step(board, from, board->offsets[0][__builtin_ctz(exits)]);
            place = costs[next] < costs[place] ? next : place;
        }
        goes_on = place != from;
    }
}

/* On ground this uneven A* would look at most of the window, and a flood does that sooner. */
static bool pave(const struct network *network, struct tp_point from, struct tp_point to,
                 struct tp_rect limits, struct tp_error *err)
{
    const struct tp_rect window = tp_rect_overlap(
        tp_rect_grown(tp_rect_union(tp_rect_of_point(from), tp_rect_of_point(to)), DETOUR), limits);
    const struct tp_point source = { from.x - window.x, from.y - window.y };
    const struct tp_flood flood = { &source, 1, INFINITY, 0 };
    struct tp_map *map = tp_map_new("/", NULL, err);
    struct tp_rules rules;
    struct tp_board board = { 0 };
    struct tp_costs field = { 0 };
    const bool sound = map && price_window(network, window, map, err) &&
                       tp_rules_for(&rules, map, (struct tp_walker){ 0 }, err) &&
                       tp_board_build(&board, &rules, rules.bounds, err) &&
                       tp_flood(&board, flood, &field, err);
    if (sound)
        pave_back(network, &board, field.costs, window, to);
    tp_free_all(field.costs, field.turns);
    tp_board_release(&board);
    tp_map_free(map);
    return sound;
}

/* A row touches only itself and the next, so every other row can be paved at once. */
static bool pave_row(void *context, struct tp_turn turn, struct tp_error *err)
{
    const struct network *network = context;
    const int32_t y = (int32_t)(2 * turn.index + network->parity);
    for (int32_t x = 0; x < network->blocks.width; x++) {
        const struct site site = network->sites[tp_rect_index(network->blocks, x, y)];
        for (int32_t way = 0; site.exists && way < 2; way++) {
            const struct tp_point next = { x + !way, y + way };
            if (!site.leads[way] || !tp_rect_holds(network->blocks, next))
                continue;
            const struct site other =
                network->sites[tp_rect_index(network->blocks, next.x, next.y)];
            const struct tp_rect limits =
                tp_rect_union(cells_of(network, x, y), cells_of(network, next.x, next.y));
            if (other.exists && !pave(network, site.cell, other.cell, limits, err))
                return false;
        }
    }
    return true;
}

/* A road should lead somewhere: a paved square is where the game can put its village. */
static void clear_site(const struct tp_sketch *sketch, struct tp_point cell)
{
    const struct tp_rect square =
        tp_rect_overlap(tp_rect_grown(tp_rect_of_point(cell), 1), sketch->area);
    if (*tp_sketch_at(sketch, TP_GROUND, cell.x, cell.y) != TP_ROAD)
        return;
    for (size_t i = 0; i < tp_rect_count(square); i++) {
        cell = tp_rect_point(square, i);
        uint8_t *part = tp_sketch_at(sketch, TP_GROUND, cell.x, cell.y);
        *part = *part == TP_WATER || *part == TP_BRIDGE ? *part : TP_COBBLES;
    }
}

/* A small map has smaller blocks, or it would often have no road at all. */
static int32_t count_blocks(const struct tp_country *country, int32_t cells)
{
    return TP_MAX(cells / TP_MAX(country->land.scale * 3 / 4, LEAST_BLOCK),
                  (int32_t)tp_clamp(cells / LEAST_BLOCK, 2, 3));
}

bool tp_lay_roads(const struct tp_country *country, struct tp_error *err)
{
    struct tp_sketch *sketch = country->sketch;

    struct network network = {
        country,
        .blocks = { 0, 0, count_blocks(country, sketch->area.width),
                    count_blocks(country, sketch->area.height) },
        .seed = tp_roll(&sketch->dice),
    };
    if (!(network.sites = tp_alloc(tp_rect_count(network.blocks), sizeof *network.sites, err)))
        return false;
    for (size_t i = 0; i < tp_rect_count(network.blocks); i++) {
        const struct tp_point block = tp_rect_point(network.blocks, i);
        network.sites[i] = choose_site(country, cells_of(&network, block.x, block.y));
    }
    bool sound = true;
    for (; sound && network.parity < 2; network.parity++) {
        const size_t rows = ((size_t)network.blocks.height + 1 - network.parity) / 2;
        sound = tp_loop_run(
            &(struct tp_loop){ rows, tp_threads_for(rows), &network, pave_row, NULL }, err);
    }
    for (size_t i = 0; i < tp_rect_count(network.blocks); i++)
        if (network.sites[i].exists)
            clear_site(sketch, network.sites[i].cell);
    free(network.sites);
    return sound;
}
