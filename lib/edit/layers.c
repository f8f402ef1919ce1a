#include "edit/layers.h"

#include "base/limits.h"
#include "edit/motion.h"

size_t tp_layer_place(const struct tp_map *map, const struct tp_layer *layer)
{
    size_t place = 0;
    while (map->layers.items[place] != layer)
        place++;
    return place;
}

bool tp_layer_is_within(const struct tp_layer *layer, const struct tp_layer *other)
{
    while (layer && layer != other)
        layer = layer->parent;
    return layer != NULL;
}

/* The place after the layer and all that it holds. */
static size_t end_of(const struct tp_map *map, const struct tp_layer *layer)
{
    size_t end = tp_layer_place(map, layer) + 1;
    while (end < map->layers.count && tp_layer_is_within(map->layers.items[end], layer))
        end++;
    return end;
}

static struct tp_spot_in_stack next_to(const struct tp_map *map, const struct tp_layer *layer,
                                       bool is_up)
{
    struct tp_spot_in_stack spot = { is_up ? TP_AT_TOP : TP_AT_BOTTOM, layer->parent };
    const size_t place = tp_layer_place(map, layer);
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->parent == layer->parent &&
            (is_up ? i > place && spot.side == TP_AT_TOP : i < place))
            spot = (struct tp_spot_in_stack){ is_up ? TP_ABOVE : TP_BELOW, map->layers.items[i] };
    return spot;
}

bool tp_parse_spot(const struct tp_map *map, const char *text, const struct tp_layer *layer,
                   struct tp_spot_in_stack *spot, struct tp_error *err)
{
    const bool is_in = tp_starts_with(text, "in:"), is_above = tp_starts_with(text, "above:");
    *spot =
        (struct tp_spot_in_stack){ strcmp(text, "bottom") == 0 ? TP_AT_BOTTOM : TP_AT_TOP, NULL };
    if (is_in || is_above || tp_starts_with(text, "below:")) {
        spot->side = is_in ? TP_AT_TOP : is_above ? TP_ABOVE : TP_BELOW;
        return (spot->of = tp_map_find_layer(map, strchr(text, ':') + 1, err)) &&
               (!is_in || tp_layer_expect(spot->of, TP_LAYER_GROUP, err));
    }
    if (layer && (strcmp(text, "up") == 0 || strcmp(text, "down") == 0))
        *spot = next_to(map, layer, *text == 'u');
    else if (strcmp(text, "top") != 0 && spot->side != TP_AT_BOTTOM)
        return tp_fail(err,
                       "found \"%s\", expected top, bottom, %sabove:LAYER, below:LAYER or in:GROUP",
                       text, layer ? "up, down, " : "");
    return true;
}

struct renaming {
    const char *unnamed; /* the name for an action that names no layer, or NULL to leave it so */
    const char *old, *new;
};

static const char *rename_in_action(void *context, const char *name)
{
    const struct renaming *renaming = context;
    return !name                                               ? renaming->unnamed
           : renaming->old && strcmp(name, renaming->old) == 0 ? renaming->new
                                                               : name;
}

static bool rename_in_actions(struct tp_map *map, struct renaming renaming, struct tp_error *err)
{
    return (!renaming.unnamed && !renaming.old) ||
           tp_map_retarget(
               &(struct tp_retarget){
                   .from = map, .to = map, .context = &renaming, .layer = rename_in_action },
               err);
}

static struct tp_layer *lowest_of(const struct tp_map *map)
{
    struct tp_error ignored;
    return tp_map_find_layer(map, NULL, &ignored);
}

static void reverse(struct tp_layer **layers, size_t first, size_t end)
{
    for (; first + 1 < end; first++, end--) {
        struct tp_layer *lower = layers[first];
        layers[first] = layers[end - 1];
        layers[end - 1] = lower;
    }
}

static size_t depth_of(const struct tp_layer *layer)
{
    return layer ? 1 + depth_of(layer->parent) : 0;
}

bool tp_move_layer(struct tp_map *map, struct tp_layer *layer, struct tp_spot_in_stack spot,
                   struct tp_error *err)
{
    if (spot.of && tp_layer_is_within(spot.of, layer))
        return tp_fail(err, "a layer cannot be placed by itself, or by one that it holds");
    const struct tp_layer *lowest = lowest_of(map);
    const size_t first = tp_layer_place(map, layer), end = end_of(map, layer);
    size_t to = spot.side == TP_AT_TOP ? map->layers.count : 0;
    if (spot.of)
        to = spot.side == TP_AT_TOP || spot.side == TP_ABOVE
                 ? end_of(map, spot.of)
                 : tp_layer_place(map, spot.of) + (spot.side == TP_AT_BOTTOM);
    layer->parent = tp_spot_group(spot);
    for (size_t i = first; i < end; i++)
        if (depth_of(map->layers.items[i]) > TP_MAX_DEPTH + 1)
            return tp_fail(err, "groups are nested past the limit of %d deep", TP_MAX_DEPTH);
    /* Two runs that lie side by side change places. */
    const size_t low = TP_MIN(to, first), middle = to <= first ? first : end,
                 high = TP_MAX(to, end);
    reverse(map->layers.items, low, middle);
    reverse(map->layers.items, middle, high);
    reverse(map->layers.items, low, high);
    return rename_in_actions(
        map,
        (struct renaming){ .unnamed = lowest && lowest != lowest_of(map) ? lowest->name : NULL },
        err);
}

bool tp_insert_layer(struct tp_map *map, struct tp_layer *layer, struct tp_spot_in_stack spot,
                     struct tp_error *err)
{
    struct tp_layer *blank = tp_map_add_layer(map, layer->kind, NULL, NULL, err);
    tp_layer_free(blank ? blank : layer);
    if (blank)
        map->layers.items[map->layers.count - 1] = layer;
    return blank && tp_move_layer(map, layer, spot, err);
}

static bool drop(struct tp_map *map, struct tp_layer *layer, const char *heir, struct tp_error *err)
{
    const struct tp_layer *lowest = lowest_of(map);
    const size_t first = tp_layer_place(map, layer), end = end_of(map, layer);
    const bool holds_lowest = lowest && tp_layer_is_within(lowest, layer);
    if (!rename_in_actions(map,
                           (struct renaming){ !holds_lowest ? NULL
                                              : heir        ? heir
                                                            : lowest->name,
                                              heir ? layer->name : NULL, heir },
                           err))
        return false;
    /* Ids are never used again. */
    if (tp_map_free_object_id(map) > TP_MAX(map->next_object_id, 1))
        map->next_object_id = tp_map_free_object_id(map);
    if (tp_map_free_layer_id(map) > TP_MAX(map->next_layer_id, 1))
        map->next_layer_id = tp_map_free_layer_id(map);
    for (size_t i = first; i < end; i++)
        tp_layer_free(map->layers.items[i]);
    memmove(map->layers.items + first, map->layers.items + end,
            (map->layers.count - end) * sizeof *map->layers.items);
    map->layers.count -= end - first;
    return true;
}

bool tp_remove_layer(struct tp_map *map, struct tp_layer *layer, struct tp_error *err)
{
    return drop(map, layer, NULL, err);
}

bool tp_rename_layer(struct tp_map *map, struct tp_layer *layer, const char *name,
                     struct tp_error *err)
{
    return rename_in_actions(map, (struct renaming){ NULL, layer->name, name }, err) &&
           tp_set_text(&layer->name, *name ? name : NULL, err);
}

static bool merge_cells(struct tp_map *map, struct tp_layer *from, struct tp_layer *into,
                        struct tp_error *err)
{
    const struct tp_vector a = tp_layer_total_offset(from), b = tp_layer_total_offset(into);
    if (a.x != b.x || a.y != b.y)
        return tp_fail(err, "the two layers have different offsets, so their cells do not line up");
    const bool is_under = tp_layer_place(map, from) < tp_layer_place(map, into);
    if (is_under) {
        const struct tp_layer upper = *into;
        into->cells = from->cells, into->area = from->area, into->numbers = from->numbers;
        from->cells = upper.cells, from->area = upper.area, from->numbers = upper.numbers;
    }
    const struct tp_motion still = { map->grid,  map->grid,
                                     from->area, { from->area.x, from->area.y },
                                     { 0 },      false };
    return tp_map_grow_layer(map, into, from->area, err) &&
           tp_carry_cells(&(struct tp_carriage){ .motion = &still }, from, into, err);
}

static bool merge_objects(struct tp_map *map, struct tp_layer *from, struct tp_layer *into,
                          struct tp_error *err)
{
    const struct tp_vector a = tp_layer_total_offset(from), b = tp_layer_total_offset(into);
    const size_t had = into->objects.count, count = from->objects.count;
    for (size_t i = 0; i < count; i++)
        if (!tp_layer_add_object(into, err))
            return false;
    const size_t first = tp_layer_place(map, from) < tp_layer_place(map, into) ? 0 : had;
    if (count > 0 && first == 0)
        memmove(into->objects.items + count, into->objects.items,
                had * sizeof *into->objects.items);
    for (size_t i = 0; i < count; i++) {
        struct tp_object *object = &into->objects.items[first + i];
        *object = from->objects.items[i];
        object->position =
            tp_grid_moved(&map->grid, object->position, (struct tp_vector){ a.x - b.x, a.y - b.y });
    }
    from->objects.count = 0;
    tp_layer_forget_objects(from);
    tp_layer_forget_objects(into);
    return true;
}

static bool merge_groups(struct tp_map *map, struct tp_layer *from, struct tp_layer *into,
                         struct tp_error *err)
{
    bool sound = true;
    while (sound && end_of(map, from) > tp_layer_place(map, from) + 1)
        sound = tp_move_layer(map, map->layers.items[tp_layer_place(map, from) + 1],
                              (struct tp_spot_in_stack){ TP_AT_TOP, into }, err);
    return sound;
}

bool tp_merge_layers(struct tp_map *map, struct tp_layer *from, struct tp_layer *into,
                     struct tp_error *err)
{
    if (tp_layer_is_within(into, from))
        return tp_fail(err, "a layer cannot be merged into itself, or into one that it holds");
    if (from->kind == TP_LAYER_IMAGE || from->kind == TP_LAYER_SQUARES)
        return tp_fail(err, "%s layers cannot be merged", tp_layer_kind_names[from->kind]);
    if (!tp_same_text(tp_properties_text(&from->meta.properties, "role"),
                      tp_properties_text(&into->meta.properties, "role")))
        return tp_fail(err, "the two layers have different roles, and one would be lost") ||
               tp_hint(err, "set or unset \"role\" with mapattr first");
    return tp_layer_expect(into, from->kind, err) &&
           (tp_layer_has_cells(from)       ? merge_cells
            : from->kind == TP_LAYER_GROUP ? merge_groups
                                           : merge_objects)(map, from, into, err) &&
           drop(map, from, into->name, err);
}
