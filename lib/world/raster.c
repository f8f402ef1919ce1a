#include "world/raster.h"

#include "base/limits.h"

enum { SCALES = TP_MAX_SCALE - TP_MIN_SCALE + 1 };

typedef TP_LIST(uint32_t) place_list;

/* The cells along one axis. */
struct gauge {
    tp_length first_center, girth;
    int scale;
    int32_t count;
};

/* Where a square lies along a gauge, from its first centre, on each lap of the world in turn. */
struct laps {
    const struct gauge *gauge;
    tp_length low, side;
    bool ended;
};

/* How many cells it takes to cover the length. */
static tp_length cells_in(tp_length length, int scale)
{
    return -tp_sides_in(-length, scale);
}

bool tp_mesh_over(struct tp_mesh *mesh, struct tp_tract tract, int scale, struct tp_error *err)
{
    const tp_length width = cells_in(tp_tract_span(tract, 0), scale);
    const tp_length height = cells_in(tp_tract_span(tract, 1), scale);
    if (TP_MAX(width, height) > TP_MAX_SIDE)
        return tp_fail(err, "at scale %d that is %.10gx%.10g, past the limit of %d a side", scale,
                       (double)width, (double)height, TP_MAX_SIDE) ||
               tp_hint(err, "choose a larger scale, or a smaller rectangle");
    *mesh = (struct tp_mesh){ tract.low, scale, { (int32_t)width, (int32_t)height } };
    return tp_check_size(mesh->size, err);
}

static struct laps laps_of(const struct gauge *gauge, int64_t index, int scale)
{
    const tp_length side = tp_side(scale);
    const tp_length center = tp_fold(index * side, gauge->girth);
    struct laps laps = { gauge, center - side / 2 - gauge->first_center, side, false };
    laps.low -= gauge->girth;
    return laps;
}

/* Finds the next run of cells whose centres the square holds. */
static bool next_lap(struct laps *laps, struct tp_span *cells)
{
    const struct gauge *gauge = laps->gauge;
    while (!laps->ended) {
        const tp_length first = TP_MAX(cells_in(laps->low, gauge->scale), 0);
        const tp_length end = TP_MIN(cells_in(laps->low + laps->side, gauge->scale), gauge->count);
        laps->low += gauge->girth;
        laps->ended = gauge->girth == 0 || end == gauge->count;
        if (first < end) {
            *cells = (struct tp_span){ (int32_t)first, (int32_t)end };
            return true;
        }
    }
    return false;
}

static bool is_in_view(const struct gauge gauges[TP_AXES], const struct tp_square *square)
{
    struct laps across = laps_of(&gauges[0], square->i, square->scale);
    struct tp_span cells;
    if (!next_lap(&across, &cells))
        return false;
    struct laps down = laps_of(&gauges[1], square->j, square->scale);
    return next_lap(&down, &cells);
}

static bool paint_laps(const struct gauge gauges[TP_AXES], const struct tp_square *square,
                       tp_patch_painter *paint, void *context, struct tp_error *err)
{
    struct tp_span x, y;
    for (struct laps down = laps_of(&gauges[1], square->j, square->scale); next_lap(&down, &y);)
        for (struct laps across = laps_of(&gauges[0], square->i, square->scale);
             next_lap(&across, &x);)
            if (!paint(context, square,
                       (struct tp_rect){ x.first, y.first, x.end - x.first, y.end - y.first }, err))
                return false;
    return true;
}

static bool lay_gauge(struct gauge *gauge, const struct tp_world *world, const struct tp_mesh *mesh,
                      int axis, struct tp_error *err)
{
    const tp_length girth = world->girth.on[axis];
    *gauge = (struct gauge){ tp_fold(mesh->corner.on[axis] + tp_side(mesh->scale - 1), girth),
                             girth, mesh->scale, axis == 0 ? mesh->size.width : mesh->size.height };
    return girth == 0 || gauge->count <= tp_sides_in(girth * TP_MAX_LAPS, mesh->scale) ||
           tp_fail(err, "the view is past the limit of %d times around the world", TP_MAX_LAPS);
}

bool tp_world_paint(const struct tp_world *world, const struct tp_mesh *mesh,
                    tp_patch_painter *paint, void *context, struct tp_error *err)
{
    const struct tp_square *squares = world->layer->squares.items;
    struct gauge gauges[TP_AXES] = { 0 };
    place_list in_view[SCALES] = { 0 }; /* the largest first */
    bool sound =
        lay_gauge(&gauges[0], world, mesh, 0, err) && lay_gauge(&gauges[1], world, mesh, 1, err);
    for (uint32_t place = 0; sound && place < world->layer->squares.count; place++)
        if (is_in_view(gauges, &squares[place]))
            sound = tp_list_push(&in_view[TP_MAX_SCALE - squares[place].scale], place, err);
    for (const place_list *list = in_view; list < in_view + SCALES; list++) {
        for (size_t i = 0; sound && i < list->count; i++)
            sound = paint_laps(gauges, &squares[list->items[i]], paint, context, err);
        free(list->items);
    }
    return sound;
}

struct tile_canvas {
    tp_tile *cells;
    struct tp_rect area;
};

static bool fill(void *context, const struct tp_square *square, struct tp_rect cells,
                 struct tp_error *err)
{
    (void)err;
    const struct tile_canvas *canvas = context;
    const tp_tile tile = square->tile;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        tp_tile *row = canvas->cells + tp_rect_index(canvas->area, cells.x, y);
        for (int32_t x = 0; x < cells.width; x++)
            row[x] = tile;
    }
    return true;
}

bool tp_world_raster(const struct tp_world *world, const struct tp_mesh *mesh, tp_tile *cells,
                     struct tp_error *err)
{
    struct tile_canvas canvas = { .area = tp_rect_of_size(mesh->size) };
    canvas.cells = cells;
    return tp_world_paint(world, mesh, fill, &canvas, err);
}
