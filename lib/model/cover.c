#include "model/cover.h"

#include <string.h>

#include "base/number.h"

static struct tp_vector plus(struct tp_vector a, struct tp_vector b)
{
    return (struct tp_vector){ a.x + b.x, a.y + b.y };
}

static struct tp_vector minus(struct tp_vector a, struct tp_vector b)
{
    return (struct tp_vector){ a.x - b.x, a.y - b.y };
}

/* Objects turn in the picture, which is not the same as turning in object space. */
static struct tp_vector turned(const struct tp_cover *cover, struct tp_vector place, double sine)
{
    if (cover->cosine == 1)
        return place;
    const struct tp_vector arm =
        minus(tp_grid_project(cover->grid, place), tp_grid_project(cover->grid, cover->origin));
    return tp_grid_moved(cover->grid, cover->origin,
                         (struct tp_vector){ arm.x * cover->cosine - arm.y * sine,
                                             arm.x * sine + arm.y * cover->cosine });
}

static void measure_tile(struct tp_cover *cover, const struct tp_map *map,
                         const struct tp_resolved *resolved)
{
    const struct tp_grid *grid = cover->grid;
    const struct tp_tileset *tileset = resolved->tile.tileset;
    const struct tp_vector alignment = tp_object_alignment(grid, tileset);
    struct tp_vector size = resolved->object.size;
    if (size.x <= 0 || size.y <= 0)
        size = tp_tile_extent(map, &resolved->tile);
    cover->shape = TP_SHAPE_RECTANGLE;
    if (grid->orientation == TP_ISOMETRIC) {
        /* It stands upright on a slanted floor, so it is over the one cell at its feet. */
        cover->origin = tp_grid_moved(
            grid, cover->origin,
            (struct tp_vector){ (0.5 - alignment.x) * size.x,
                                (1 - alignment.y) * size.y - grid->tile_size.height / 2.0 });
        return;
    }
    cover->low = (struct tp_vector){ -alignment.x * size.x, -alignment.y * size.y };
    cover->high = plus(cover->low, size);
}

static void measure(struct tp_cover *cover, const struct tp_map *map,
                    const struct tp_resolved *resolved)
{
    if (resolved->object.tile != TP_EMPTY) {
        measure_tile(cover, map, resolved);
    } else if (cover->shape == TP_SHAPE_POLYGON || cover->shape == TP_SHAPE_POLYLINE) {
        for (size_t i = 0; i < cover->point_count; i++) {
            const struct tp_vector point = cover->points[i];
            const struct tp_vector low = i ? cover->low : point, high = i ? cover->high : point;
            cover->low = (struct tp_vector){ fmin(low.x, point.x), fmin(low.y, point.y) };
            cover->high = (struct tp_vector){ fmax(high.x, point.x), fmax(high.y, point.y) };
        }
    } else if (cover->shape != TP_SHAPE_POINT) {
        const struct tp_vector size = resolved->object.size;
        cover->low = (struct tp_vector){ fmin(size.x, 0), fmin(size.y, 0) };
        cover->high = (struct tp_vector){ fmax(size.x, 0), fmax(size.y, 0) };
    }
}

static void thicken(double *low, double *high, double pitch)
{
    const double lack = fmax(pitch - (*high - *low), 0);
    *low -= lack / 2;
    *high += lack / 2;
}

static struct tp_rect bounds_of(const struct tp_cover *cover)
{
    struct tp_rect bounds = { 0 };
    for (unsigned corner = 0; corner < 4; corner++) {
        const struct tp_vector arm = { corner & 1 ? cover->high.x : cover->low.x,
                                       corner & 2 ? cover->high.y : cover->low.y };
        const struct tp_point cell =
            tp_grid_lattice_cell(cover->grid, turned(cover, plus(cover->origin, arm), cover->sine));
        bounds = tp_rect_union(bounds, (struct tp_rect){ cell.x - 1, cell.y - 1, 3, 3 });
    }
    return bounds;
}

struct tp_cover tp_cover_of(const struct tp_map *map, const struct tp_layer *layer,
                            const struct tp_resolved *resolved)
{
    const struct tp_object *object = &resolved->object;
    const struct tp_vector turn = tp_turn_by(object->rotation);
    struct tp_cover cover = {
        .grid = &map->grid,
        .shape = object->shape,
        .origin = tp_grid_moved(&map->grid, object->position,
                                minus(tp_layer_total_offset(layer), tp_map_ground_offset(map))),
        .cosine = turn.x,
        .sine = turn.y,
        .points = object->points.items,
        .point_count = object->points.count,
    };
    measure(&cover, map, resolved);

    const struct tp_vector size = minus(cover.high, cover.low);
    const struct tp_vector center = plus(cover.low, (struct tp_vector){ size.x / 2, size.y / 2 });
    cover.middle =
        tp_grid_cell_at(cover.grid, turned(&cover, plus(cover.origin, center), cover.sine));
    const struct tp_vector pitch = tp_grid_lattice(cover.grid).pitch;
    const struct tp_size tile = cover.grid->tile_size;
    const bool is_one_tile =
        object->tile != TP_EMPTY && size.x <= tile.width && size.y <= tile.height;
    if (is_one_tile ||
        (size.x <= pitch.x && size.y <= pitch.y && cover.shape != TP_SHAPE_POLYLINE)) {
        cover.shape = TP_SHAPE_POINT;
        cover.bounds = tp_rect_of_point(cover.middle);
        return cover;
    }
    thicken(&cover.low.x, &cover.high.x, pitch.x);
    thicken(&cover.low.y, &cover.high.y, pitch.y);
    cover.bounds = bounds_of(&cover);
    return cover;
}

static bool polygon_holds(const struct tp_cover *cover, struct tp_vector place)
{
    bool inside = false;
    for (size_t i = 0; i < cover->point_count; i++) {
        const struct tp_vector a = cover->points[i];
        const struct tp_vector b = cover->points[(i + 1) % cover->point_count];
        if ((a.y >= place.y) != (b.y >= place.y))
            inside ^= place.x <= a.x + (place.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static bool polyline_holds(const struct tp_cover *cover, struct tp_vector place)
{
    /* The nudge gives a line that runs between two cells to the later one, as a point would be. */
    const struct tp_vector pitch = tp_grid_lattice(cover->grid).pitch;
    const double nudge = 1e-6;
    for (size_t i = 0; i + 1 < cover->point_count; i++) {
        const struct tp_vector to = minus(place, cover->points[i]);
        const struct tp_vector along = minus(cover->points[i + 1], cover->points[i]);
        const double x = to.x / pitch.x - nudge, y = to.y / pitch.y - nudge;
        const double dx = along.x / pitch.x, dy = along.y / pitch.y;
        const double share = fmin(fmax((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
        if (hypot(x - share * dx, y - share * dy) <= 0.5)
            return true;
    }
    return false;
}

bool tp_cover_holds(const struct tp_cover *cover, struct tp_point cell)
{
    const struct tp_vector place =
        minus(turned(cover, tp_grid_center(cover->grid, cell), -cover->sine), cover->origin);
    const double half_x = (cover->high.x - cover->low.x) / 2;
    const double half_y = (cover->high.y - cover->low.y) / 2;
    const double x = place.x - (cover->low.x + half_x), y = place.y - (cover->low.y + half_y);
    const double radius = fmin(half_x, half_y);
    switch (cover->shape) {
    case TP_SHAPE_POINT:
        return tp_same_point(cell, cover->middle);
    case TP_SHAPE_POLYGON:
        return polygon_holds(cover, place);
    case TP_SHAPE_POLYLINE:
        return polyline_holds(cover, place);
    case TP_SHAPE_ELLIPSE:
        return hypot(x / half_x, y / half_y) <= 1;
    case TP_SHAPE_CAPSULE:
        return hypot(fmax(fabs(x) - (half_x - radius), 0), fmax(fabs(y) - (half_y - radius), 0)) <=
               radius;
    default:
        return x > -half_x && x <= half_x && y > -half_y && y <= half_y;
    }
}

bool tp_cover_list_cells(const struct tp_cover *cover, struct tp_rect bounds, tp_point_list *cells,
                         struct tp_error *err)
{
    const struct tp_rect near = tp_rect_overlap(cover->bounds, bounds);
    for (struct tp_point cell = { near.x, near.y }; cell.y < near.y + near.height; cell.y++)
        for (cell.x = near.x; cell.x < near.x + near.width; cell.x++)
            if (tp_cover_holds(cover, cell) && !tp_list_push(cells, cell, err))
                return false;
    return true;
}

/* False too once the patience has run out. */
static bool misses(const struct tp_cover *cover, struct tp_rect line, int32_t *patience)
{
    for (size_t i = 0; i < tp_rect_count(line); i++)
        if (--*patience < 0 || tp_cover_holds(cover, tp_rect_point(line, i)))
            return false;
    return !tp_rect_is_empty(line);
}

struct tp_rect tp_cover_box(const struct tp_cover *cover, struct tp_rect bounds)
{
    struct tp_rect box = tp_rect_overlap(cover->bounds, bounds);
    int32_t patience = 1 << 20;
    while (box.height > 0 &&
           misses(cover, (struct tp_rect){ box.x, box.y, box.width, 1 }, &patience))
        box.y++, box.height--;
    if (tp_rect_is_empty(box))
        return (struct tp_rect){ 0 };
    while (
        misses(cover, (struct tp_rect){ box.x, box.y + box.height - 1, box.width, 1 }, &patience))
        box.height--;
    while (misses(cover, (struct tp_rect){ box.x, box.y, 1, box.height }, &patience))
        box.x++, box.width--;
    while (
        misses(cover, (struct tp_rect){ box.x + box.width - 1, box.y, 1, box.height }, &patience))
        box.width--;
    return box;
}

bool tp_map_parse_position(struct tp_map *map, const char *text, struct tp_point *position,
                           struct tp_error *err)
{
    int32_t numbers[2];
    if (tp_parse_ints(text, ',', numbers, 2)) {
        *position = (struct tp_point){ numbers[0], numbers[1] };
        return tp_check_cells(tp_rect_of_point(*position), err);
    }
    struct tp_found_object found;
    struct tp_resolved resolved;
    if (!tp_map_find_object(map, text, &found, err)) {
        if (!found.object && tp_is_digit(text[*text == '-']))
            tp_error_set(err, "found \"%s\", expected a position as X,Y or an object's name", text);
        return false;
    }
    if (!tp_object_resolve(map, found.object, &resolved, err))
        return false;
    *position = tp_cover_of(map, found.layer, &resolved).middle;
    return true;
}

bool tp_map_parse_cells(struct tp_map *map, const char *text, struct tp_rect *cells,
                        struct tp_error *err)
{
    struct tp_point cell;
    if (strchr(text, ',') != strrchr(text, ','))
        return tp_parse_cells(text, cells, err);
    if (!tp_map_parse_position(map, text, &cell, err))
        return false;
    *cells = tp_rect_of_point(cell);
    return true;
}
