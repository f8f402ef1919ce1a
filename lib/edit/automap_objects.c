#include "edit/automap_objects.h"

#include "base/limits.h"
#include "base/number.h"
#include "model/retarget.h"

/* The cells that a stretch of pixels touches, along one axis. */
static struct tp_span touched(double start, double length, double pitch)
{
    const double far = TP_MAX_COORDINATE;
    const double first = fmax(-far, fmin(floor(start / pitch), far));
    const double end = fmax(first + 1, fmin(ceil((start + length) / pitch), far));
    return (struct tp_span){ (int32_t)first, (int32_t)end };
}

bool tp_automap_object_box(struct tp_map *map, const struct tp_object *object, struct tp_rect *box,
                           struct tp_error *err)
{
    struct tp_resolved resolved;
    if (!tp_object_resolve(map, object, &resolved, err))
        return false;
    const struct tp_lattice lattice = tp_grid_lattice(&map->grid);
    const struct tp_vector place = resolved.object.position, size = resolved.object.size;
    const struct tp_vector alignment = resolved.tile.tileset
                                           ? tp_object_alignment(&map->grid, resolved.tile.tileset)
                                           : (struct tp_vector){ 0 };
    const struct tp_span columns =
        touched(place.x - alignment.x * size.x - lattice.origin.x, size.x, lattice.pitch.x);
    const struct tp_span rows =
        touched(place.y - alignment.y * size.y - lattice.origin.y, size.y, lattice.pitch.y);
    *box = (struct tp_rect){ columns.first, rows.first, columns.end - columns.first,
                             rows.end - rows.first };
    return true;
}

/* The id of that object's copy. It is 0, for none, if the object is not among those copied. */
static int32_t id_of_copy(const tp_object_orders *orders, const char *original_id, int32_t first_id)
{
    int64_t id;
    if (!tp_parse_int(original_id, 1, INT32_MAX, &id))
        return 0;
    for (size_t i = 0; i < orders->count; i++)
        if (orders->items[i].original->id == id)
            return first_id + (int32_t)i;
    return 0;
}

static bool refer_to_copies(struct tp_properties *properties, const tp_object_orders *orders,
                            int32_t first_id, struct tp_error *err)
{
    for (size_t i = 0; i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        if (!refer_to_copies(&property->members, orders, first_id, err))
            return false;
        if (property->type != TP_TYPE_OBJECT || !property->value)
            continue;
        char id[TP_NUMBER_SIZE];
        id[tp_format_int(id, id_of_copy(orders, property->value, first_id))] = '\0';
        if (!tp_set_text(&property->value, id, err))
            return false;
    }
    return true;
}

static bool need_ids(const tp_object_orders *orders)
{
    for (size_t i = 0; i < orders->count; i++)
        if (tp_properties_refer_to_objects(&orders->items[i].original->meta.properties))
            return true;
    return false;
}

static struct tp_point shift_cell(void *context, struct tp_point cell)
{
    const struct tp_point *shift = context;
    return (struct tp_point){ cell.x + shift->x, cell.y + shift->y };
}

bool tp_automap_copy_objects(struct tp_adoption *adoption, const tp_object_orders *orders,
                             struct tp_point from, struct tp_point to, int32_t *next_id,
                             struct tp_error *err)
{
    struct tp_map *host = adoption->host;
    const struct tp_vector start = tp_grid_center(&adoption->guest->grid, from);
    const struct tp_vector end = tp_grid_center(&host->grid, to);
    struct tp_point shift = { to.x - from.x, to.y - from.y };
    const struct tp_retarget move = { host, host, &shift, .cell = shift_cell };
    const int32_t first_id = *next_id;
    const bool numbered = need_ids(orders);
    if (numbered && orders->count > (size_t)(INT32_MAX - first_id))
        return tp_fail(err, "the map has no ids left for more objects");

    for (size_t i = 0; i < orders->count; i++) {
        const struct tp_object_order order = orders->items[i];
        struct tp_object *copy = tp_adopt_object(adoption, order.original, order.layer, err);
        if (!copy || !tp_object_retarget(copy, &move, err) ||
            !refer_to_copies(&copy->meta.properties, orders, first_id, err))
            return false;
        copy->id = numbered ? tp_take_id(next_id) : 0;
        copy->position.x += end.x - start.x;
        copy->position.y += end.y - start.y;
    }
    if (numbered)
        host->next_object_id = *next_id;
    return true;
}
