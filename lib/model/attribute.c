#include "model/attribute.h"

#include "base/text.h"
#include "model/cover.h"
#include "model/tile_index.h"

struct covering {
    struct tp_cover cover;
    double value;
};

struct tp_attribute {
    struct tp_map *map;
    const char *name;
    bool is_solid;
    struct tp_tile_index tiles;
    TP_LIST(double) tile_values;        /* by the number that `tiles` gives */
    TP_LIST(struct covering) coverings; /* the objects that set it, lowest first */
};

/* The cells being read, and where their values go. */
struct window {
    struct tp_rect cells;
    double *values;
};

/* Also true of a unit's own version of the attribute, as "cost.boat" is of "cost". */
static bool is_kind(const char *name, const char *kind)
{
    return tp_starts_with(name, kind) && (!name[strlen(kind)] || name[strlen(kind)] == '.');
}

bool tp_is_truth_attribute(const char *name)
{
    return is_kind(name, "solid") || is_kind(name, "opaque");
}

bool tp_is_known_attribute(const char *name)
{
    return is_kind(name, "cost") || tp_is_truth_attribute(name);
}

static bool value_of(const struct tp_property *property, double *value, struct tp_error *err)
{
    *value = NAN;
    return !property || tp_parse_quantity(tp_or_empty(property->value), value) ||
           tp_fail(err, "%s is \"%s\", expected a number, true or false", property->name,
                   tp_or_empty(property->value));
}

static bool note_object(struct tp_attribute *attribute, const struct tp_layer *layer,
                        const struct tp_object *object, struct tp_error *err)
{
    struct tp_resolved resolved;
    struct covering covering;
    if (!tp_object_resolve(attribute->map, object, &resolved, err))
        return false;
    if (!value_of(tp_resolved_property(&resolved, attribute->name), &covering.value, err))
        return tp_while(err, "object \"%s\" (id %d)", tp_or_empty(resolved.object.name),
                        object->id);
    if (isnan(covering.value))
        return true;
    covering.cover = tp_cover_of(attribute->map, layer, &resolved);
    return tp_list_push(&attribute->coverings, covering, err);
}

struct tp_attribute *tp_attribute_open(struct tp_map *map, const char *name, struct tp_error *err)
{
    struct tp_attribute *attribute = tp_alloc(1, sizeof *attribute, err);
    if (!attribute)
        return NULL;
    *attribute = (struct tp_attribute){ .map = map, .name = name };
    attribute->is_solid = strcmp(name, "solid") == 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            if (!note_object(attribute, layer, &layer->objects.items[j], err)) {
                tp_attribute_close(attribute);
                return NULL;
            }
        }
    }
    return attribute;
}

static bool note_tiles(struct tp_attribute *attribute, const tp_tile *tiles, size_t count,
                       struct tp_error *err)
{
    if (!tp_tile_index_add(&attribute->tiles, tiles, count, err))
        return false;
    while (attribute->tile_values.count < attribute->tiles.tiles.count) {
        struct tp_located tile;
        double value = NAN;
        if (!tp_map_locate(attribute->map,
                           attribute->tiles.tiles.items[attribute->tile_values.count], &tile, err))
            return false;
        if (tile.entry &&
            !value_of(tp_properties_find(&tile.entry->meta.properties, attribute->name), &value,
                      err))
            return tp_while_tile(&tile, err);
        if (!tp_list_push(&attribute->tile_values, value, err))
            return false;
    }
    return true;
}

static bool apply_tiles(struct tp_attribute *attribute, const struct tp_layer *layer,
                        struct window window, struct tp_error *err)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const tp_tile *tiles = layer->tiles + tp_rect_index(layer->area, part.x, y);
        double *values = window.values + tp_rect_index(window.cells, part.x, y);
        if (!note_tiles(attribute, tiles, (size_t)part.width, err))
            return false;
        for (int32_t x = 0; x < part.width; x++) {
            const double value =
                attribute->tile_values.items[tp_tile_index_find(&attribute->tiles, tiles[x])];
            values[x] = isnan(value) ? values[x] : value;
        }
    }
    return true;
}

/* Gives one value to the cells where the layer has any tile. */
static void apply_presence(const struct tp_layer *layer, double value, struct window window)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const tp_tile *tiles = layer->tiles + tp_rect_index(layer->area, part.x, y);
        double *values = window.values + tp_rect_index(window.cells, part.x, y);
        for (int32_t x = 0; x < part.width; x++)
            values[x] = tiles[x] != TP_EMPTY ? value : values[x];
    }
}

static void apply_default(const struct tp_attribute *attribute, struct window window)
{
    const struct tp_map *map = attribute->map;
    const bool closes_empty =
        attribute->is_solid &&
        tp_same_text(tp_properties_text(&map->meta.properties, "empty"), "solid");
    double value = NAN;
    if (strcmp(attribute->name, "cost") == 0 || closes_empty)
        value = 1;
    else if (attribute->is_solid || strcmp(attribute->name, "opaque") == 0)
        value = 0;
    for (size_t i = 0; i < tp_rect_count(window.cells); i++)
        window.values[i] = value;
    for (size_t i = 0; closes_empty && i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            apply_presence(map->layers.items[i], 0, window);
}

static void apply_covering(const struct covering *covering, struct window window)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, covering->cover.bounds);
    for (int32_t y = part.y; y < part.y + part.height; y++)
        for (int32_t x = part.x; x < part.x + part.width; x++)
            if (tp_cover_holds(&covering->cover, (struct tp_point){ x, y }))
                window.values[tp_rect_index(window.cells, x, y)] = covering->value;
}

static void apply_data(const struct tp_layer *layer, struct window window)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            const double value = tp_layer_value(layer, tp_rect_index(layer->area, x, y));
            if (!isnan(value))
                window.values[tp_rect_index(window.cells, x, y)] = value;
        }
    }
}

/* The weakest source goes first, and each one overwrites where it speaks. */
bool tp_attribute_read(struct tp_attribute *attribute, struct tp_rect cells, double *values,
                       struct tp_error *err)
{
    struct window window = { .cells = cells };
    window.values = values;
    struct tp_layer *const *layers = attribute->map->layers.items;
    const size_t count = attribute->map->layers.count;

    apply_default(attribute, window);
    for (size_t i = 0; i < count; i++)
        if (layers[i]->kind == TP_LAYER_TILES && !tp_layer_has_role(layers[i], "overhead") &&
            !apply_tiles(attribute, layers[i], window, err))
            return false;
    for (size_t i = 0; attribute->is_solid && i < count; i++)
        if (layers[i]->kind == TP_LAYER_TILES && tp_layer_has_role(layers[i], "collision"))
            apply_presence(layers[i], 1, window);
    for (size_t i = 0; i < attribute->coverings.count; i++)
        apply_covering(&attribute->coverings.items[i], window);
    for (size_t i = 0; i < count; i++)
        if (layers[i]->kind == TP_LAYER_DATA && tp_same_text(layers[i]->name, attribute->name))
            apply_data(layers[i], window);
    return true;
}

void tp_attribute_close(struct tp_attribute *attribute)
{
    if (!attribute)
        return;
    tp_tile_index_release(&attribute->tiles);
    free(attribute->tile_values.items);
    free(attribute->coverings.items);
    free(attribute);
}
