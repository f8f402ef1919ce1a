/* The cells of a path, in order. */
#include "base/limits.h"
#include "base/number.h"
#include "cli/input.h"
#include "format/rows.h"
#include "verbs/render.h"

struct stop {
    struct tp_point cell;
    double cost;
    size_t place;
};

static int by_cost(const void *a, const void *b)
{
    const struct stop *first = a, *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

/* Among cells that cost nothing, the numbers do not tell the order. Each is the nearest to the one
 * before; and since the start has none before it, that stretch is followed back from its far end.
 */
static void untie(const struct tp_grid *grid, struct stop *stops, ptrdiff_t from, ptrdiff_t end,
                  ptrdiff_t step)
{
    for (ptrdiff_t i = from + step; i != end; i += step) {
        const struct tp_point last = tp_grid_axial(grid, stops[i - step].cell);
        ptrdiff_t best = i;
        int64_t least = INT64_MAX;
        for (ptrdiff_t j = i; j != end && stops[j].cost == stops[i].cost && least > 1; j += step) {
            const struct tp_point own = tp_grid_axial(grid, stops[j].cell);
            const int64_t gap = llabs((int64_t)own.x - last.x) + llabs((int64_t)own.y - last.y);
            best = gap < least ? j : best;
            least = TP_MIN(gap, least);
        }
        const struct stop nearest = stops[best];
        stops[best] = stops[i];
        stops[i] = nearest;
    }
}

bool render_path_of_layer(const struct tp_map *map, const struct tp_layer *layer,
                          tp_point_list *path, struct tp_error *err)
{
    TP_LIST(struct stop) stops = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < tp_rect_count(layer->area); i++)
        sound =
            isnan(tp_layer_value(layer, i)) ||
            tp_list_push(
                &stops,
                ((struct stop){ tp_rect_point(layer->area, i), tp_layer_value(layer, i), i }), err);
    if (sound && stops.count > 1) {
        ptrdiff_t paid = 0, count = (ptrdiff_t)stops.count;
        qsort(stops.items, stops.count, sizeof *stops.items, by_cost);
        while (paid + 1 < count && stops.items[paid].cost == stops.items[0].cost)
            paid++;
        untie(&map->grid, stops.items, paid, -1, -1);
        untie(&map->grid, stops.items, paid, count, 1);
    }
    for (size_t i = 0; sound && i < stops.count; i++)
        sound = tp_list_push(path, stops.items[i].cell, err);
    free(stops.items);
    return sound;
}

bool render_path_of_file(const char *file, tp_point_list *path, struct tp_error *err)
{
    static const char *const names[] = { "x", "y", "cost", NULL };
    struct tp_input text;
    struct tp_table_rows rows = { 0 };
    bool sound = cli_read_file(file, &text, err) &&
                 tp_table_rows_read(&rows, &text, (struct tp_columns){ names, 2, true }, err) &&
                 (rows.list.count > 0 || tp_fail(err, "the path has no cells"));
    for (size_t i = 0; sound && i < rows.list.count; i++) {
        const struct tp_row *row = &rows.list.items[i];
        int64_t x, y;
        sound = ((tp_parse_int(row->fields[0], -TP_MAX_COORDINATE, TP_MAX_COORDINATE, &x) &&
                  tp_parse_int(row->fields[1], -TP_MAX_COORDINATE, TP_MAX_COORDINATE, &y)) ||
                 tp_fail(err, "found \"%s\" and \"%s\", expected a cell's x and y", row->fields[0],
                         row->fields[1])) &&
                tp_list_push(path, ((struct tp_point){ (int32_t)x, (int32_t)y }), err);
        if (!sound)
            tp_error_at(err, row->line, 0);
    }
    if (!sound)
        tp_error_in_file(err, cli_input_name(file));
    tp_table_rows_release(&rows);
    tp_input_release(&text);
    return sound;
}
