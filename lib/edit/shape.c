#include "edit/shape.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

static struct tp_rect limits_of(const struct tp_map *map)
{
    return map->infinite ? tp_rect_grown((struct tp_rect){ 0 }, TP_MAX_COORDINATE)
                         : tp_rect_of_size(map->grid.size);
}

bool tp_figure_add_run(struct tp_figure *figure, struct tp_run_of_cells run, struct tp_error *err)
{
    const struct tp_rect kept =
        tp_rect_overlap((struct tp_rect){ run.x, run.y, run.count, 1 }, limits_of(figure->map));
    figure->bounds = tp_rect_union(figure->bounds, kept);
    return kept.width == 0 ||
           tp_list_push(&figure->runs, ((struct tp_run_of_cells){ kept.x, kept.y, kept.width }),
                        err);
}

/* Gives the part of a figure's box that can be painted. */
static bool begin(const struct tp_figure *figure, struct tp_rect box, struct tp_rect *seen,
                  struct tp_error *err)
{
    *seen = tp_rect_overlap(box, limits_of(figure->map));
    return !figure->map->infinite || tp_check_size(tp_rect_size(*seen), err);
}

static bool end(const struct tp_figure *figure, struct tp_rect box, size_t runs_before,
                struct tp_error *err)
{
    return figure->runs.count > runs_before || tp_fail_outside(box, limits_of(figure->map), err);
}

/* A row of a figure that is as far in from both sides of its box, and perhaps hollow. */
static bool add_row(struct tp_figure *figure, struct tp_rect box, int32_t y, int32_t inset,
                    int32_t hollow_inset, struct tp_error *err)
{
    if (hollow_inset >= box.width - hollow_inset)
        return tp_figure_add_run(
            figure, (struct tp_run_of_cells){ box.x + inset, y, box.width - 2 * inset }, err);
    return tp_figure_add_run(
               figure, (struct tp_run_of_cells){ box.x + inset, y, hollow_inset - inset }, err) &&
           tp_figure_add_run(figure,
                             (struct tp_run_of_cells){ box.x + box.width - hollow_inset, y,
                                                       hollow_inset - inset },
                             err);
}

/* An outline is the cells that lack a neighbour on some side. */
static bool add_convex(struct tp_figure *figure, struct tp_rect box, enum tp_fill fill,
                       int32_t (*inset_of)(struct tp_size size, int32_t row), struct tp_error *err)
{
    const size_t had = figure->runs.count;
    const struct tp_size size = tp_rect_size(box);
    struct tp_rect seen;
    bool sound = begin(figure, box, &seen, err);
    for (int32_t y = seen.y; sound && y < seen.y + seen.height; y++) {
        const int32_t row = y - box.y, inset = inset_of(size, row);
        const bool is_whole = fill == TP_FILLED || row == 0 || row == box.height - 1;
        const int32_t above = is_whole ? box.width : inset_of(size, row - 1),
                      below = is_whole ? 0 : inset_of(size, row + 1);
        sound = add_row(figure, box, y, inset, TP_MAX(inset + 1, TP_MAX(above, below)), err);
    }
    return sound && end(figure, box, had, err);
}

static int32_t no_inset(struct tp_size size, int32_t row)
{
    (void)size, (void)row;
    return 0;
}

/* The cells whose centres are inside; but no row is left empty, and the middle ones are whole. */
static int32_t ellipse_inset(struct tp_size size, int32_t row)
{
    const double down = (2.0 * row + 1 - size.height) / size.height;
    const int32_t inset = (int32_t)ceil(size.width / 2.0 * (1 - sqrt(1 - down * down)) - 0.5);
    return abs(2 * row + 1 - size.height) <= 1 ? 0 : TP_MIN(inset, (size.width - 1) / 2);
}

bool tp_figure_rect(struct tp_figure *figure, struct tp_rect cells, enum tp_fill fill,
                    struct tp_error *err)
{
    return add_convex(figure, cells, fill, no_inset, err);
}

bool tp_figure_ellipse(struct tp_figure *figure, struct tp_rect cells, enum tp_fill fill,
                       struct tp_error *err)
{
    return add_convex(figure, cells, fill, ellipse_inset, err);
}

static bool add_cell(struct tp_figure *figure, struct tp_point axial, struct tp_error *err)
{
    const struct tp_point cell = tp_grid_of_axial(&figure->map->grid, axial);
    return tp_figure_add_run(figure, (struct tp_run_of_cells){ cell.x, cell.y, 1 }, err);
}

static int32_t share_of(int32_t span, int32_t step, int32_t steps)
{
    return (int32_t)tp_floor_div(2 * (int64_t)span * step + steps, 2 * (int64_t)TP_MAX(steps, 1));
}

/* It is the same from either end. On hexagons, a line whose two axes both grow takes one at a time.
 */
static bool add_segment(struct tp_figure *figure, struct tp_point from, struct tp_point to,
                        bool keeps_to_sides, struct tp_error *err)
{
    const struct tp_grid *grid = &figure->map->grid;
    const bool is_backward = from.y != to.y ? from.y > to.y : from.x > to.x;
    const struct tp_point a = tp_grid_axial(grid, is_backward ? to : from),
                          b = tp_grid_axial(grid, is_backward ? from : to);
    const struct tp_point span = { b.x - a.x, b.y - a.y };
    const bool by_sides =
        grid->orientation == TP_HEXAGONAL ? (span.x < 0) == (span.y < 0) : keeps_to_sides;
    const int32_t across = abs(span.x), down = abs(span.y),
                  steps = by_sides ? across + down : TP_MAX(across, down);
    bool sound = true;
    for (int32_t step = 0; sound && step <= steps; step++) {
        const int32_t x = share_of(span.x, step, steps);
        const int32_t y =
            by_sides ? (step - abs(x)) * (span.y < 0 ? -1 : 1) : share_of(span.y, step, steps);
        sound = add_cell(figure, (struct tp_point){ a.x + x, a.y + y }, err);
    }
    return sound;
}

static bool find_box(const tp_point_list *points, struct tp_rect *box, struct tp_error *err)
{
    enum { MAX_SPAN = 1 << 20 };
    *box = (struct tp_rect){ 0 };
    for (size_t i = 0; i < points->count; i++)
        *box = tp_rect_union(*box, tp_rect_of_point(points->items[i]));
    return TP_MAX(box->width, box->height) <= MAX_SPAN ||
           tp_fail(err, "the points are past the limit of %d cells apart", MAX_SPAN);
}

bool tp_figure_line(struct tp_figure *figure, const tp_point_list *points, bool keeps_to_sides,
                    struct tp_error *err)
{
    const size_t had = figure->runs.count;
    struct tp_rect box, seen;
    bool sound = find_box(points, &box, err) && begin(figure, box, &seen, err);
    for (size_t i = 0; sound && i + 1 < points->count; i++)
        sound = add_segment(figure, points->items[i], points->items[i + 1], keeps_to_sides, err);
    return sound && end(figure, box, had, err);
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Fills between the crossings of one line of cells, in coordinates where edges are straight. */
static bool fill_line(struct tp_figure *figure, const tp_point_list *points, int32_t y,
                      struct tp_rect seen, double *crossings, struct tp_error *err)
{
    const struct tp_grid *grid = &figure->map->grid;
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++) {
        const struct tp_point a = tp_grid_axial(grid, points->items[i]),
                              b = tp_grid_axial(grid, points->items[(i + 1) % points->count]);
        if ((a.y <= y) != (b.y <= y))
            crossings[count++] = a.x + (double)(y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    qsort(crossings, count, sizeof *crossings, by_size);
    bool sound = true;
    for (size_t i = 0; sound && i + 1 < count; i += 2) {
        const int32_t first = (int32_t)fmax(ceil(crossings[i]), seen.x),
                      last = (int32_t)fmin(floor(crossings[i + 1]), seen.x + seen.width);
        if (!tp_grid_is_staggered(grid))
            sound = tp_figure_add_run(figure,
                                      (struct tp_run_of_cells){ first, y, last - first + 1 }, err);
        for (int32_t x = first; sound && tp_grid_is_staggered(grid) && x <= last; x++)
            sound = add_cell(figure, (struct tp_point){ x, y }, err);
    }
    return sound;
}

bool tp_figure_polygon(struct tp_figure *figure, const tp_point_list *points, enum tp_fill fill,
                       struct tp_error *err)
{
    if (points->count < 3)
        return tp_fail(err, "the polygon has %zu point%s, expected 3 or more", points->count,
                       tp_plural(points->count));
    const size_t had = figure->runs.count;
    struct tp_rect box, seen = { 0 };
    double *crossings = tp_alloc(points->count, sizeof *crossings, err);
    bool sound = crossings && find_box(points, &box, err) &&
                 begin(figure, tp_rect_grown(box, 1), &seen, err);
    for (size_t i = 0; sound && i < points->count; i++)
        sound = add_segment(figure, points->items[i], points->items[(i + 1) % points->count], false,
                            err);
    seen = tp_grid_box_in(&figure->map->grid, seen, tp_grid_axial);
    for (int32_t y = seen.y; sound && fill == TP_FILLED && y < seen.y + seen.height; y++)
        sound = fill_line(figure, points, y, seen, crossings, err);
    free(crossings);
    return sound && end(figure, box, had, err);
}
