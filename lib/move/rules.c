#include "move/rules.h"

static bool read_wrap(struct tp_rules *rules, struct tp_error *err)
{
    const struct tp_grid *grid = &rules->map->grid;
    int axes;
    if (!tp_map_wrapped_axes(rules->map, &axes, err))
        return false;
    rules->wraps_x = axes & 1;
    rules->wraps_y = axes & 2;
    const bool by_columns = grid->stagger_axis == TP_AXIS_X;
    return !tp_grid_is_staggered(grid) || !(by_columns ? rules->wraps_x : rules->wraps_y) ||
           (by_columns ? rules->bounds.width : rules->bounds.height) % 2 == 0 ||
           tp_fail(err,
                   "the map wraps, but its staggered %s are odd in number and do not fit together",
                   by_columns ? "columns" : "rows");
}

bool tp_rules_for(struct tp_rules *rules, struct tp_map *map, struct tp_walker walker,
                  struct tp_error *err)
{
    *rules = (struct tp_rules){ .map = map, .walker = walker, .sides = tp_grid_sides(&map->grid) };
    rules->moves =
        walker.diagonals && map->grid.orientation != TP_HEXAGONAL ? UINT8_MAX : rules->sides;
    return tp_map_bounds(map, &rules->bounds, err) &&
           (!tp_rect_is_empty(rules->bounds) || tp_fail(err, "the map has no cells")) &&
           read_wrap(rules, err);
}

/* Returns how many places there are on this axis: two if they are equally near. */
static size_t nearest_places(int32_t from, int32_t to, int32_t period, bool wraps,
                             int32_t places[2])
{
    const int32_t ahead = wraps ? (int32_t)tp_floor_mod(to - from, period) : 0;
    places[0] = !wraps ? to : from + ahead - (2 * ahead > period ? period : 0);
    places[1] = places[0] - period;
    return wraps && 2 * ahead == period ? 2 : 1;
}

size_t tp_rules_images(const struct tp_rules *rules, struct tp_point from, struct tp_point to,
                       struct tp_point images[TP_MAX_IMAGES])
{
    int32_t xs[2], ys[2];
    const size_t across = nearest_places(from.x, to.x, rules->bounds.width, rules->wraps_x, xs);
    const size_t down = nearest_places(from.y, to.y, rules->bounds.height, rules->wraps_y, ys);
    for (size_t i = 0; i < across * down; i++)
        images[i] = (struct tp_point){ xs[i % across], ys[i / across] };
    return across * down;
}

double tp_rules_distance(const struct tp_rules *rules, struct tp_point from, struct tp_point to,
                         double diagonal)
{
    const struct tp_grid *grid = &rules->map->grid;
    struct tp_point images[TP_MAX_IMAGES];
    const struct tp_point start = tp_grid_axial(grid, from);
    double least = INFINITY;
    for (size_t i = tp_rules_images(rules, from, to, images); i-- > 0;) {
        const struct tp_point end = tp_grid_axial(grid, images[i]);
        const int32_t a = abs(end.x - start.x), b = abs(end.y - start.y);
        double steps = a + b;
        if (grid->orientation == TP_HEXAGONAL)
            steps = TP_MAX(TP_MAX(a, b), abs(end.x - start.x + end.y - start.y));
        else if (rules->moves != rules->sides)
            steps = TP_MAX(a, b) + (diagonal - 1) * TP_MIN(a, b);
        least = TP_MIN(least, steps);
    }
    return least;
}

struct tp_rect tp_rules_around(const struct tp_rules *rules, struct tp_rect cells, int32_t reach)
{
    const struct tp_rect grown = tp_rect_grown(cells, reach);
    struct tp_rect limits = rules->bounds;
    if (rules->wraps_x)
        limits = (struct tp_rect){ grown.x, limits.y, grown.width, limits.height };
    if (rules->wraps_y)
        limits = (struct tp_rect){ limits.x, grown.y, limits.width, grown.height };
    return tp_rect_overlap(grown, limits);
}

bool tp_rules_read_row(const struct tp_rules *rules, struct tp_attribute *attribute,
                       struct tp_rect row, double *values, struct tp_error *err)
{
    for (int32_t done = 0; done < row.width;) {
        const struct tp_point start =
            tp_rules_fold(rules, (struct tp_point){ row.x + done, row.y });
        const int32_t count =
            TP_MIN(row.width - done, rules->bounds.x + rules->bounds.width - start.x);
        if (!tp_attribute_read(attribute, (struct tp_rect){ start.x, start.y, count, 1 },
                               values + done, err))
            return false;
        done += count;
    }
    return true;
}

bool tp_rules_check_cell(const struct tp_rules *rules, struct tp_point cell, struct tp_error *err)
{
    return tp_rect_holds(rules->bounds, cell) ||
           tp_fail_outside(tp_rect_of_point(cell), rules->bounds, err);
}

bool tp_rules_check_start(const struct tp_rules *rules, struct tp_point start, struct tp_error *err)
{
    if (!tp_rules_check_cell(rules, start, err))
        return false;
    double is_solid;
    struct tp_attribute *solid =
        tp_attribute_open_for(rules->map, "solid", rules->walker.viewpoint, err);
    const bool sound = solid && tp_attribute_read(solid, tp_rect_of_point(start), &is_solid, err);
    tp_attribute_close(solid);
    return sound && (is_solid == 0 || tp_fail(err, "the start, %d,%d, is solid", start.x, start.y));
}

bool tp_rules_find_class(const struct tp_rules *rules, const char *class_name, tp_point_list *cells,
                         struct tp_error *err)
{
    for (size_t i = 0; i < rules->map->layers.count; i++) {
        const struct tp_layer *layer = rules->map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            struct tp_resolved resolved;
            if (!tp_object_resolve(rules->map, &layer->objects.items[j], &resolved, err))
                return false;
            if (&layer->objects.items[j] == rules->walker.viewpoint.self ||
                !tp_same_text(tp_resolved_class(&resolved), class_name))
                continue;
            const struct tp_cover cover = tp_cover_of(rules->map, layer, &resolved);
            if (!tp_cover_list_cells(&cover, rules->bounds, cells, err))
                return false;
        }
    }
    return true;
}

int tp_by_rows(const void *a, const void *b)
{
    const struct tp_point *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}
