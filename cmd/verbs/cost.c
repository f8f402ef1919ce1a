/* The verbs that ask how a walker gets about. */
#include "edit/assign.h"
#include "move/range.h"
#include "verbs/record.h"
#include "verbs/tools.h"

struct cost_args {
    struct tp_point start;
    double budget;
};

static bool mark_cells(struct tp_map *map, const char *name, struct tp_rect bounds,
                       const tp_reached_list *cells, struct tp_error *err)
{
    struct tp_layer *layer = tp_start_mark(map, name, bounds, err);
    bool sound = layer != NULL;
    for (const struct tp_reached *at = cells->items; sound && at < cells->items + cells->count;
         at++)
        sound =
            tp_layer_set_value(layer, tp_rect_index(bounds, at->cell.x, at->cell.y), at->cost, err);
    return sound;
}

static void print_cells(const tp_reached_list *cells, const struct cli_reply *reply)
{
    struct record record = record_begin(reply);
    for (size_t i = 0; i < cells->count; i++) {
        record_int(&record, "x", cells->items[i].cell.x);
        record_int(&record, "y", cells->items[i].cell.y);
        record_real(&record, "cost", cells->items[i].cost);
        record_end_row(&record);
    }
    record_end(&record);
}

static bool range(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                  struct tp_error *err)
{
    const struct cost_args *args = parsed;
    struct tp_rect bounds;
    tp_reached_list cells = { 0 };
    bool sound = tp_map_bounds(map, &bounds, err) &&
                 tp_find_range(map, bounds, args->start, args->budget, &cells, err);
    if (sound && reply->mark)
        sound = mark_cells(map, reply->mark, bounds, &cells, err);
    else if (sound)
        print_cells(&cells, reply);
    free(cells.items);
    return sound;
}

/* clang-format off */
static const struct cli_verb verbs[] = {
    { .name = "range", .ask = range, .marks = true,
      .help = "print \"x y cost\" for each cell that the budget reaches",
      .args = { CLI_POSITION(struct cost_args, start),
                CLI_REAL(struct cost_args, budget, "BUDGET", 0, INFINITY) } },
    { 0 }
};

const struct cli_tool cost_tool = {
    .name = "mapcost", .summary = "find where a walker can go",
    .example = "mapnew 9x9 --fill grass | mapcost range 4,4 8\n"
               "mapnew 9x9 --fill desert | mapcost range 4,4 8 --mark reach",
    .verbs = verbs, .args_size = sizeof(struct cost_args),
};
/* clang-format on */
