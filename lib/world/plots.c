#include "world/plots.h"

#include "base/text.h"
#include "model/lookup.h"

enum { QUARTERS = 4, WHOLE_CHILD = QUARTERS, PILES };

struct tp_plot_node {
    uint32_t first, count; /* the run of `quarters` that lie inside it; a leaf has none */
    uint32_t children;     /* the first of four, by rows; 0 until it is divided */
    uint32_t ruler;        /* the place of the smallest square that covers it all, or TP_ABSENT */
};

struct visit {
    struct tp_plots *plots;
    struct tp_tract tract; /* folded, and within the bounds */
    struct tp_xy lap;      /* what unfolds it again */
    tp_plot_visitor *visitor;
    void *context;
    struct tp_error *err;
};

static bool read_quantity(const struct tp_located *tile, const char *name, double *value,
                          struct tp_error *err)
{
    const char *text = tile->entry ? tp_properties_text(&tile->entry->meta.properties, name) : NULL;
    return !text || (tp_parse_quantity(text, value) && *value >= 0) ||
           tp_fail(err, "%s is \"%s\", expected a number of 0 or more, true or false", name,
                   text) ||
           tp_while_tile(tile, err);
}

static bool price_tile(struct tp_map *map, tp_tile number, double *cost, struct tp_error *err)
{
    struct tp_located tile;
    double solid = tp_unflipped(number) == TP_EMPTY;
    *cost = 1;
    if (!tp_map_locate(map, number, &tile, err) || !read_quantity(&tile, "solid", &solid, err) ||
        !read_quantity(&tile, "cost", cost, err))
        return false;
    *cost = solid != 0 ? INFINITY : *cost;
    return true;
}

static bool price_tiles(struct tp_plots *plots, struct tp_error *err)
{
    const struct tp_world *world = plots->world;
    for (size_t i = 0; i < world->layer->squares.count; i++)
        if (!tp_tile_index_add(&plots->tiles, &world->layer->squares.items[i].tile, 1, err))
            return false;
    if (!(plots->costs = tp_alloc(plots->tiles.tiles.count, sizeof *plots->costs, err)))
        return false;
    for (size_t i = 0; i < plots->tiles.tiles.count; i++) {
        if (!price_tile(world->map, plots->tiles.tiles.items[i], &plots->costs[i], err))
            return false;
        plots->least_cost = fmin(plots->least_cost, plots->costs[i]);
    }
    return true;
}

/* The root starts on a corner of the largest quarters, so that all quarters are nodes. */
static void place_root(struct tp_plots *plots)
{
    const struct tp_layer *layer = plots->world->layer;
    int largest = TP_MIN_SCALE;
    for (size_t i = 0; i < layer->squares.count; i++)
        largest = TP_MAX(largest, layer->squares.items[i].scale);
    plots->scale = largest;
    for (int axis = 0; axis < TP_AXES; axis++) {
        plots->corner.on[axis] = plots->bounds.low.on[axis] & -tp_side(largest - 1);
        while (tp_side(plots->scale) < plots->bounds.high.on[axis] - plots->corner.on[axis])
            plots->scale++;
    }
}

bool tp_plots_survey(struct tp_plots *plots, const struct tp_world *world, struct tp_error *err)
{
    const uint32_t count = (uint32_t)world->layer->squares.count * QUARTERS;
    const struct tp_plot_node root = { .count = count, .ruler = TP_ABSENT };
    *plots = (struct tp_plots){ .world = world,
                                .bounds = tp_world_bounds(world),
                                .least_cost = INFINITY };
    if (!price_tiles(plots, err) || !tp_list_push(&plots->nodes, root, err) ||
        !(plots->quarters = tp_alloc(count, sizeof *plots->quarters, err)) ||
        !(plots->spare = tp_alloc(count, sizeof *plots->spare, err)) ||
        !(plots->piles = tp_alloc(count, sizeof *plots->piles, err)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        plots->quarters[i] = i;
    place_root(plots);
    return true;
}

void tp_plots_release(struct tp_plots *plots)
{
    tp_free_all(plots->nodes.items, plots->quarters, plots->spare, plots->piles, plots->costs);
    tp_tile_index_release(&plots->tiles);
}

/* Which child of the node with that middle the quarter is in. */
static uint8_t child_holding(const struct tp_world *world, uint32_t quarter, struct tp_xy middle)
{
    const struct tp_square *square = &world->layer->squares.items[quarter / QUARTERS];
    const struct tp_xy center = tp_address_center(tp_address_of(square));
    uint8_t child = 0;
    for (int axis = 0; axis < TP_AXES; axis++) {
        const tp_length inside = center.on[axis] - !(quarter >> axis & 1);
        child |= (uint8_t)((tp_fold(inside, world->girth.on[axis]) >= middle.on[axis]) << axis);
    }
    return child;
}

/* Deals the node's quarters out to its children. Their order is kept, so that of two squares with
 * one address it is the later that rules. */
static bool divide(struct tp_plots *plots, uint32_t id, struct tp_xy middle, int scale,
                   struct tp_error *err)
{
    const struct tp_plot_node node = plots->nodes.items[id];
    const struct tp_square *squares = plots->world->layer->squares.items;
    uint32_t *quarters = plots->quarters + node.first;
    uint32_t rulers[QUARTERS] = { node.ruler, node.ruler, node.ruler, node.ruler };
    uint32_t counts[PILES] = { 0 }, next[PILES] = { 0 };
    if (plots->nodes.count >= TP_ABSENT - QUARTERS)
        return tp_fail_memory(err);
    for (uint32_t i = 0; i < node.count; i++) {
        const uint8_t child = child_holding(plots->world, quarters[i], middle);
        const bool is_whole = squares[quarters[i] / QUARTERS].scale == scale;
        if (is_whole)
            rulers[child] = quarters[i] / QUARTERS;
        counts[plots->piles[i] = is_whole ? WHOLE_CHILD : child]++;
    }
    for (int child = 0; child < QUARTERS; child++) {
        const struct tp_plot_node made = { node.first + next[child], counts[child], 0,
                                           rulers[child] };
        next[child + 1] = next[child] + counts[child];
        if (!tp_list_push(&plots->nodes, made, err))
            return false;
    }
    for (uint32_t i = 0; i < node.count; i++)
        plots->spare[next[plots->piles[i]]++] = quarters[i];
    memcpy(quarters, plots->spare, node.count * sizeof *quarters);
    plots->nodes.items[id].children = (uint32_t)plots->nodes.count - QUARTERS;
    return true;
}

static enum tp_visit meet(const struct visit *visit, uint32_t id, struct tp_tract tract)
{
    const struct tp_plots *plots = visit->plots;
    const struct tp_plot_node *node = &plots->nodes.items[id];
    struct tp_plot plot = {
        .tract = tp_tract_moved(tp_tract_overlap(tract, plots->bounds), visit->lap),
        .id = id,
        .is_leaf = node->count == 0,
        .cost = INFINITY,
    };
    if (plot.is_leaf && node->ruler != TP_ABSENT) {
        plot.ruler = &plots->world->layer->squares.items[node->ruler];
        plot.cost = plots->costs[tp_tile_index_find(&plots->tiles, plot.ruler->tile)];
    }
    return visit->visitor(&plot, visit->context, visit->err);
}

static enum tp_visit descend(const struct visit *visit, uint32_t id, struct tp_xy corner, int scale)
{
    struct tp_plots *plots = visit->plots;
    const tp_length half = tp_side(scale - 1);
    const struct tp_xy middle = { { corner.on[0] + half, corner.on[1] + half } };
    enum tp_visit next = meet(visit, id, tp_tract_around(middle, half));
    if (next != TP_VISIT_ON || plots->nodes.items[id].count == 0)
        return next == TP_VISIT_PAST ? TP_VISIT_ON : next;
    if (!plots->nodes.items[id].children && !divide(plots, id, middle, scale, visit->err))
        return TP_VISIT_FAILED;

    for (uint32_t child = 0; next == TP_VISIT_ON && child < QUARTERS; child++) {
        struct tp_xy low;
        bool is_wanted = true;
        for (int axis = 0; axis < TP_AXES; axis++) {
            const bool is_high = child >> axis & 1;
            low.on[axis] = is_high ? middle.on[axis] : corner.on[axis];
            is_wanted &= is_high ? visit->tract.high.on[axis] > middle.on[axis]
                                 : visit->tract.low.on[axis] < middle.on[axis];
        }
        if (is_wanted)
            next = descend(visit, plots->nodes.items[id].children + child, low, scale - 1);
    }
    return next;
}

/* Visits each lap along this axis and the later ones. */
static enum tp_visit go_around(struct visit *visit, struct tp_tract tract, int axis)
{
    const struct tp_plots *plots = visit->plots;
    if (axis == TP_AXES) {
        const struct tp_xy back = tp_xy_minus((struct tp_xy){ 0 }, visit->lap);
        visit->tract = tp_tract_overlap(tp_tract_moved(tract, back), plots->bounds);
        return tp_tract_is_empty(visit->tract) ? TP_VISIT_ON
                                               : descend(visit, 0, plots->corner, plots->scale);
    }
    const tp_length girth = plots->world->girth.on[axis];
    tp_length *lap = &visit->lap.on[axis];
    enum tp_visit next;
    *lap = tract.low.on[axis] - tp_fold(tract.low.on[axis], girth);
    do {
        next = go_around(visit, tract, axis + 1);
        *lap += girth;
    } while (next == TP_VISIT_ON && girth > 0 && *lap - girth / 2 < tract.high.on[axis]);
    return next;
}

bool tp_plots_visit(struct tp_plots *plots, struct tp_tract tract, tp_plot_visitor *visit,
                    void *context, struct tp_error *err)
{
    struct visit state = { .plots = plots, .visitor = visit, .context = context, .err = err };
    return go_around(&state, tract, 0) != TP_VISIT_FAILED;
}

static enum tp_visit keep_last(const struct tp_plot *plot, void *context, struct tp_error *err)
{
    (void)err;
    *(struct tp_plot *)context = *plot;
    return TP_VISIT_ON;
}

bool tp_plot_at(struct tp_plots *plots, struct tp_xy spot, struct tp_plot *plot,
                struct tp_error *err)
{
    const struct tp_tract tick = { spot, { { spot.on[0] + 1, spot.on[1] + 1 } } };
    *plot = (struct tp_plot){ .is_leaf = true, .cost = INFINITY };
    return tp_plots_visit(plots, tick, keep_last, plot, err);
}

bool tp_plot_to_start_in(struct tp_plots *plots, struct tp_xy spot, struct tp_plot *plot,
                         struct tp_error *err)
{
    char x[TP_LENGTH_SIZE], y[TP_LENGTH_SIZE];
    if (!tp_plot_at(plots, spot, plot, err))
        return false;
    tp_format_length(x, spot.on[0]);
    tp_format_length(y, spot.on[1]);
    return isfinite(plot->cost) || tp_fail(err, "the start, %s,%s, is %s", x, y,
                                           plot->ruler ? "solid" : "outside all squares");
}
