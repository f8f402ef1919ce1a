#include "render/outlines.h"

#include "render/scene.h"

enum { QUARTER_POINTS = 12 }; /* on a rounded corner */

static struct tp_outline *begin(struct tp_outlines *outlines, struct tp_outline outline,
                                struct tp_error *err)
{
    outline.first = outlines->points.count;
    outline.low = (struct tp_vector){ INFINITY, INFINITY };
    outline.high = (struct tp_vector){ -INFINITY, -INFINITY };
    return tp_list_push(&outlines->list, outline, err)
               ? &outlines->list.items[outlines->list.count - 1]
               : NULL;
}

static bool add_point(struct tp_outlines *outlines, struct tp_vector point, struct tp_error *err)
{
    struct tp_outline *last = &outlines->list.items[outlines->list.count - 1];
    last->low = (struct tp_vector){ fmin(last->low.x, point.x), fmin(last->low.y, point.y) };
    last->high = (struct tp_vector){ fmax(last->high.x, point.x), fmax(last->high.y, point.y) };
    last->count++;
    return tp_list_push(&outlines->points, point, err);
}

struct tracer {
    struct tp_outlines *outlines;
    const struct tp_grid *grid; /* NULL for a shape that stands upright */
    struct tp_vector position, turn;
};

/* The point is from the object's position. As in Tiled, it is projected and then turned. */
static bool trace(const struct tracer *tracer, struct tp_vector point, struct tp_error *err)
{
    if (tracer->grid) {
        const struct tp_vector origin = tp_grid_project(tracer->grid, (struct tp_vector){ 0 }),
                               seen = tp_grid_project(tracer->grid, point);
        point = (struct tp_vector){ seen.x - origin.x, seen.y - origin.y };
    }
    return add_point(tracer->outlines,
                     (struct tp_vector){
                         tracer->position.x + point.x * tracer->turn.x - point.y * tracer->turn.y,
                         tracer->position.y + point.x * tracer->turn.y + point.y * tracer->turn.x },
                     err);
}

static bool trace_box(const struct tracer *tracer, struct tp_vector corner, struct tp_vector size,
                      struct tp_vector radius, struct tp_error *err)
{
    const int steps = radius.x > 0 ? QUARTER_POINTS : 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const struct tp_vector center = { corner.x +
                                              (quarter % 3 == 0 ? size.x - radius.x : radius.x),
                                          corner.y + (quarter < 2 ? size.y - radius.y : radius.y) };
        for (int step = 0; step <= steps; step++) {
            const struct tp_vector way = tp_turn_by(90 * (quarter + (double)step / QUARTER_POINTS));
            if (!trace(
                    tracer,
                    (struct tp_vector){ center.x + way.x * radius.x, center.y + way.y * radius.y },
                    err))
                return false;
        }
    }
    return true;
}

static bool trace_shape(struct tracer *tracer, const struct tp_map *map,
                        const struct tp_resolved *resolved, struct tp_error *err)
{
    const struct tp_object *object = &resolved->object;
    struct tp_vector size = object->size, corner = { 0 }, radius = { 0 };
    if (object->tile != TP_EMPTY) {
        const struct tp_vector alignment = tp_object_alignment(&map->grid, resolved->tile.tileset);
        size = size.x != 0 ? size : tp_tile_extent(map, &resolved->tile);
        corner = (struct tp_vector){ -alignment.x * size.x, -alignment.y * size.y };
    }
    tracer->grid = object->tile != TP_EMPTY || object->shape == TP_SHAPE_TEXT ? NULL : &map->grid;
    for (size_t i = 0; i < object->points.count; i++)
        if (!trace(tracer, object->points.items[i], err))
            return false;
    if (object->points.count > 0)
        return true;
    if (object->shape == TP_SHAPE_POINT || (size.x == 0 && size.y == 0))
        return trace(tracer, corner, err);
    if (object->shape == TP_SHAPE_ELLIPSE)
        radius = (struct tp_vector){ size.x / 2, size.y / 2 };
    if (object->shape == TP_SHAPE_CAPSULE)
        radius.x = radius.y = fmin(size.x, size.y) / 2;
    return trace_box(tracer, corner, size, radius, err);
}

static bool outline_object(struct tp_outlines *outlines, struct tp_placed_map placed,
                           const struct tp_layer *layer, const struct tp_resolved *resolved,
                           struct tp_error *err)
{
    const struct tp_object *object = &resolved->object;
    const struct tp_vector offset = tp_layer_total_offset(layer),
                           seen = tp_grid_project(&placed.map->grid, object->position);
    const struct tp_outline outline = {
        .is_closed = object->shape != TP_SHAPE_POLYLINE,
        .color = tp_object_is_event(object) ? tp_rgba_of_argb(0xffffc629)
                 : layer->color.given       ? layer->color.rgba
                                            : tp_rgba_of_argb(0xff56d8ff),
        .width = 1,
        .name = object->name ? object->name : tp_resolved_class(resolved),
        .parallax = tp_layer_parallax(layer),
    };
    struct tracer tracer = { outlines,
                             NULL,
                             { (double)placed.place.x + offset.x + seen.x,
                               (double)placed.place.y + offset.y + seen.y },
                             tp_turn_by(object->rotation) };
    return begin(outlines, outline, err) && trace_shape(&tracer, placed.map, resolved, err);
}

bool tp_outline_objects(struct tp_outlines *outlines, struct tp_placed_map placed,
                        const struct tp_showing *showing, struct tp_noting noting,
                        struct tp_error *err)
{
    for (size_t i = 0; i < placed.map->layers.count; i++) {
        const struct tp_layer *layer = placed.map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count && tp_shows_layer(showing, layer); j++) {
            struct tp_resolved resolved;
            if (!tp_object_resolve(placed.map, &layer->objects.items[j], &resolved, err) ||
                ((tp_object_is_event(&resolved.object) ? noting.events : noting.objects) &&
                 tp_shows_object(showing, &resolved.object) &&
                 !outline_object(outlines, placed, layer, &resolved, err)))
                return false;
        }
    }
    return true;
}

/* It is in short pieces, so that a band need not look at them all. */
bool tp_outline_path(struct tp_outlines *outlines, const struct tp_map *map,
                     const tp_point_list *path, struct tp_error *err)
{
    enum { PIECE = 64 };
    const struct tp_outline line = { .color = tp_heat_color(0, UINT8_MAX),
                                     .width = 3,
                                     .parallax = tp_layer_parallax(NULL) };
    struct tp_vector last = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < path->count; i++) {
        const struct tp_point cell = path->items[i];
        const bool follows = i > 0 && tp_is_a_step(path->items[i - 1], cell);
        if (!follows || i % PIECE == 0)
            sound = begin(outlines, line, err) && (!follows || add_point(outlines, last, err));
        last = tp_seen_center(map, (struct tp_vector){ cell.x, cell.y });
        sound = sound && add_point(outlines, last, err);
    }
    /* A pale dot at the start, and a dark one at the end. */
    for (size_t end = 0; sound && path->count > 0 && end < 2; end++) {
        const struct tp_point cell = path->items[end * (path->count - 1)];
        struct tp_outline *dot = begin(outlines, line, err);
        sound = dot &&
                add_point(outlines, tp_seen_center(map, (struct tp_vector){ cell.x, cell.y }), err);
        if (sound)
            dot->color = end ? tp_heat_color(0.45, UINT8_MAX) : tp_rgba_of_argb(UINT32_MAX);
    }
    return sound;
}
