#include "move/sight.h"

#include "base/limits.h"

enum { MARGIN = 3 }; /* cells beyond the ends of a line that it, or a neighbour's, may touch */
enum { OPAQUE = 1, ON_MAP = 2, LIT = 4 /* by a line to its centre */ };

/* All points here are axial, so that the rows are straight on every grid. */
struct view {
    const struct tp_rules *rules;
    const struct tp_grid *grid;
    bool is_hex;
    struct tp_rect window; /* in cells; it passes the edges of the map */
    uint8_t *cells;
    uint8_t beyond; /* stands for any cell outside the window */
};

/* A wedge whose row at each depth runs from depth * out, in steps of across, to column `depth`. */
struct sector {
    struct tp_point out, across;
};

static const struct sector square_sectors[] = {
    { { 1, 0 }, { 0, 1 } },   { { 1, 0 }, { 0, -1 } },  { { -1, 0 }, { 0, 1 } },
    { { -1, 0 }, { 0, -1 } }, { { 0, 1 }, { 1, 0 } },   { { 0, 1 }, { -1, 0 } },
    { { 0, -1 }, { 1, 0 } },  { { 0, -1 }, { -1, 0 } },
};
static const struct sector hex_sectors[] = {
    { { 1, 0 }, { -1, 1 } },  { { 0, 1 }, { -1, 0 } }, { { -1, 1 }, { 0, -1 } },
    { { -1, 0 }, { 1, -1 } }, { { 0, -1 }, { 1, 0 } }, { { 1, -1 }, { 0, 1 } },
};

static size_t sectors_of(const struct view *view, const struct sector **sectors)
{
    *sectors = view->is_hex ? hex_sectors : square_sectors;
    return view->is_hex ? TP_COUNT(hex_sectors) : TP_COUNT(square_sectors);
}

static struct tp_point in_sector(struct tp_point eye, const struct sector *sector, int32_t depth,
                                 int32_t column)
{
    return (struct tp_point){ eye.x + depth * sector->out.x + column * sector->across.x,
                              eye.y + depth * sector->out.y + column * sector->across.y };
}

static inline uint8_t *flags_at(struct view *view, struct tp_point point)
{
    const struct tp_point cell = tp_grid_of_axial(view->grid, point);
    return tp_rect_holds(view->window, cell)
               ? &view->cells[tp_rect_index(view->window, cell.x, cell.y)]
               : &view->beyond;
}

static int64_t square_of_distance(const struct view *view, struct tp_point a, struct tp_point b)
{
    const int64_t x = a.x - b.x, y = a.y - b.y;
    return x * x + y * y + (view->is_hex ? x * y : 0);
}

static bool open_view(struct view *view, const struct tp_rules *rules, struct tp_rect cells,
                      struct tp_error *err)
{
    *view = (struct view){ .rules = rules, .grid = &rules->map->grid, .beyond = OPAQUE };
    view->is_hex = view->grid->orientation == TP_HEXAGONAL;
    view->window = (struct tp_rect){ cells.x - MARGIN, cells.y - MARGIN, cells.width + 2 * MARGIN,
                                     cells.height + 2 * MARGIN };
    const struct tp_rect held = tp_rules_around(rules, cells, MARGIN);
    struct tp_attribute *opaque =
        tp_attribute_open_for(rules->map, "opaque", rules->walker.viewpoint, err);
    double *values = opaque ? tp_alloc((size_t)held.width, sizeof *values, err) : NULL;
    bool sound = values && (view->cells = tp_alloc(tp_rect_count(view->window), 1, err));
    for (int32_t y = held.y; sound && y < held.y + held.height; y++) {
        uint8_t *row = view->cells + tp_rect_index(view->window, held.x, y);
        sound = tp_rules_read_row(rules, opaque, (struct tp_rect){ held.x, y, held.width, 1 },
                                  values, err);
        for (int32_t x = 0; x < held.width; x++)
            row[x] = values[x] != 0 ? ON_MAP | OPAQUE : ON_MAP;
    }
    free(values);
    tp_attribute_close(opaque);
    return sound;
}

/* One line at a time */

static bool is_clear_leaning(struct view *view, struct tp_point from, const struct sector *sector,
                             struct tp_point end, bool leans_out)
{
    for (int64_t depth = 1; depth < end.x; depth++) {
        const int64_t column = (2 * depth * end.y + end.x - !leans_out) / (2 * (int64_t)end.x);
        if (*flags_at(view, in_sector(from, sector, (int32_t)depth, (int32_t)column)) & OPAQUE)
            return false;
    }
    return true;
}

static bool is_clear(struct view *view, struct tp_point from, struct tp_point to)
{
    const struct sector *sector;
    const int32_t x = to.x - from.x, y = to.y - from.y;
    for (size_t left = sectors_of(view, &sector); left > 0; left--, sector++) {
        const int32_t sign = sector->out.x * sector->across.y - sector->out.y * sector->across.x;
        const struct tp_point end = {
            sign * (x * sector->across.y - y * sector->across.x), /* the depth */
            sign * (y * sector->out.x - x * sector->out.y)
        }; /* the column */
        if (end.y >= 0 && end.y <= end.x)
            return is_clear_leaning(view, from, sector, end, true) ||
                   is_clear_leaning(view, from, sector, end, false);
    }
    return false;
}

/* With `is_cast`, the cells that the eye has clear lines to are marked already. */
static bool sees_face(struct view *view, struct tp_point eye, struct tp_point wall, bool is_cast)
{
    for (int32_t i = 0; i < 9; i++) {
        const struct tp_point step = { i % 3 - 1, i / 3 - 1 },
                              near = { wall.x + step.x, wall.y + step.y };
        const uint8_t flags = *flags_at(view, near);
        if ((flags & (ON_MAP | OPAQUE)) == ON_MAP && (!is_cast || flags & LIT) &&
            !(view->is_hex && step.x == step.y) &&
            square_of_distance(view, eye, near) < square_of_distance(view, eye, wall) &&
            (is_cast || is_clear(view, eye, near)))
            return true;
    }
    return false;
}

static bool sees(struct view *view, struct tp_point a, struct tp_point b, bool is_cast)
{
    const bool a_is_opaque = *flags_at(view, a) & OPAQUE, b_is_opaque = *flags_at(view, b) & OPAQUE;
    if (is_cast ? *flags_at(view, b) & LIT : is_clear(view, a, b))
        return true;
    return a_is_opaque != b_is_opaque &&
           (b_is_opaque ? sees_face(view, a, b, is_cast) : sees_face(view, b, a, false));
}

bool tp_find_line(const struct tp_rules *rules, struct tp_point a, struct tp_point b, bool *is_seen,
                  struct tp_error *err)
{
    const struct tp_grid *grid = &rules->map->grid;
    struct tp_point images[TP_MAX_IMAGES];
    bool sound = true;
    *is_seen = false;
    for (size_t i = tp_rules_images(rules, a, b, images); sound && i-- > 0;) {
        struct view view;
        sound = open_view(&view, rules,
                          tp_rect_union(tp_rect_of_point(a), tp_rect_of_point(images[i])), err);
        *is_seen |=
            sound && sees(&view, tp_grid_axial(grid, a), tp_grid_axial(grid, images[i]), false);
        free(view.cells);
    }
    return sound;
}

/* All lines at once, by casting shadows */

struct slope {
    int64_t rise, run;
};

struct beam {
    int32_t depth;
    struct slope low, high;
};

typedef TP_LIST(struct beam) beam_list;

/* Lights the beam's row, and passes on each stretch of it that no opaque cell stops. */
static bool cross_row(struct view *view, struct tp_point eye, const struct sector *sector,
                      struct beam beam, beam_list *beams, struct tp_error *err)
{
    const int64_t depth = beam.depth;
    const int64_t first = (2 * depth * beam.low.rise + beam.low.run) / (2 * beam.low.run);
    const int64_t last = (2 * depth * beam.high.rise + beam.high.run - 1) / (2 * beam.high.run);
    struct beam next = { beam.depth + 1, beam.low, beam.high };
    bool is_open = false;
    for (int64_t column = first; column <= last; column++) {
        uint8_t *flags = flags_at(view, in_sector(eye, sector, beam.depth, (int32_t)column));
        const struct slope edge = { 2 * column - 1, 2 * depth };
        if (column * beam.low.run >= depth * beam.low.rise &&
            column * beam.high.run <= depth * beam.high.rise)
            *flags |= LIT;
        if (*flags & OPAQUE && is_open &&
            !tp_list_push(beams, ((struct beam){ next.depth, next.low, edge }), err))
            return false;
        if (!(*flags & OPAQUE) && !is_open && column > first)
            next.low = edge;
        is_open = !(*flags & OPAQUE);
    }
    return !is_open || tp_list_push(beams, next, err);
}

static bool cast(struct view *view, struct tp_point eye, int32_t deepest, struct tp_error *err)
{
    const struct sector *sector;
    beam_list beams = { 0 };
    bool sound = true;
    *flags_at(view, eye) |= LIT;
    for (size_t left = sectors_of(view, &sector); sound && left > 0; left--, sector++) {
        sound = tp_list_push(&beams, ((struct beam){ 1, { 0, 1 }, { 1, 1 } }), err);
        while (sound && beams.count > 0) {
            const struct beam beam = beams.items[--beams.count];
            sound = beam.depth > deepest || cross_row(view, eye, sector, beam, &beams, err);
        }
    }
    free(beams.items);
    return sound;
}

static bool is_within(const struct view *view, struct tp_point a, struct tp_point b, double radius)
{
    const int32_t x = a.x - b.x, y = a.y - b.y;
    return view->is_hex ? TP_MAX(TP_MAX(abs(x), abs(y)), abs(x + y)) <= radius
                        : (double)square_of_distance(view, a, b) <= radius * radius;
}

static bool list_seen(struct view *view, struct tp_rect cells, struct tp_point eye, double radius,
                      tp_point_list *seen, struct tp_error *err)
{
    const bool is_in_the_dark = *flags_at(view, eye) & OPAQUE;
    for (struct tp_point cell = { cells.x, cells.y }; cell.y < cells.y + cells.height; cell.y++) {
        const uint8_t *flags = view->cells + tp_rect_index(view->window, cells.x, cell.y);
        for (cell.x = cells.x; cell.x < cells.x + cells.width; cell.x++, flags++) {
            const struct tp_point point = tp_grid_axial(view->grid, cell);
            if ((*flags != ON_MAP || is_in_the_dark) && is_within(view, eye, point, radius) &&
                (*flags & LIT || sees(view, eye, point, true)) &&
                !tp_list_push(seen, tp_rules_fold(view->rules, cell), err))
                return false;
        }
    }
    return true;
}

bool tp_find_sight(const struct tp_rules *rules, struct tp_point eye, double radius,
                   tp_point_list *seen, struct tp_error *err)
{
    const struct tp_grid *grid = &rules->map->grid;
    const int32_t deepest = (int32_t)TP_MIN(radius, 4 * TP_MAX_SIDE);
    const int32_t reach = tp_grid_is_staggered(grid) ? 2 * deepest + 2 : deepest;
    const struct tp_size half = { rules->wraps_x ? rules->bounds.width / 2 : reach,
                                  rules->wraps_y ? rules->bounds.height / 2 : reach };
    const struct tp_rect cells =
        tp_rect_overlap(tp_rules_around(rules, tp_rect_of_point(eye), reach),
                        (struct tp_rect){ eye.x - half.width, eye.y - half.height,
                                          2 * half.width + 1, 2 * half.height + 1 });
    struct view view;
    const bool sound = open_view(&view, rules, cells, err) &&
                       cast(&view, tp_grid_axial(grid, eye), deepest + 1, err) &&
                       list_seen(&view, cells, tp_grid_axial(grid, eye), radius, seen, err);
    free(view.cells);
    if (!sound || seen->count == 0 || !(rules->wraps_x || rules->wraps_y))
        return sound;

    qsort(seen->items, seen->count, sizeof *seen->items, tp_by_rows);
    size_t kept = 1;
    for (size_t i = 1; i < seen->count; i++)
        if (!tp_same_point(seen->items[i], seen->items[kept - 1]))
            seen->items[kept++] = seen->items[i];
    seen->count = kept;
    return true;
}
