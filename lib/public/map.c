/* What a map holds: layers, cells, objects and attributes. */
#include "public/handle.h"

struct tilepipe_outline tilepipe_map_outline(const struct tilepipe_map *map)
{
    const struct tp_map *model = map->model;
    return (struct tilepipe_outline){
        .path = tp_or_empty(model->path),
        .orientation = tp_orientation_names[model->grid.orientation],
        .bounds = { map->bounds.x, map->bounds.y, map->bounds.width, map->bounds.height },
        .tile_width = model->grid.tile_size.width,
        .tile_height = model->grid.tile_size.height,
        .layer_count = model->layers.count,
        .object_count = map->objects.count,
    };
}

static const struct tp_layer *layer_at(const struct tilepipe_map *map, size_t index)
{
    return index < map->model->layers.count ? map->model->layers.items[index] : NULL;
}

static bool fail_index(const char *thing, size_t count, struct tp_error *err)
{
    return tp_fail(err, "there is no such %s among the map's %zu", thing, count);
}

size_t tilepipe_find_layer(const struct tilepipe_map *map, const char *name,
                           struct tilepipe_error *error)
{
    struct tp_error err;
    const struct tp_layer *layer = tp_map_find_layer(map->model, name, &err);
    if (!layer)
        tp_publish(&err, error);
    return tp_index_of_layer(map->model, layer);
}

bool tilepipe_get_layer(const struct tilepipe_map *map, size_t index, struct tilepipe_layer *layer,
                        struct tilepipe_error *error)
{
    struct tp_error err;
    const struct tp_layer *own = layer_at(map, index);
    if (!own)
        return fail_index("layer", map->model->layers.count, &err) || tp_publish(&err, error);
    *layer = (struct tilepipe_layer){
        .name = tp_or_empty(own->name),
        .class_name = tp_or_empty(own->class_name),
        .kind = tp_layer_kind_names[own->kind],
        .group = tp_index_of_layer(map->model, own->parent),
        .visible = own->visible,
        .opacity = own->opacity,
        .offset_x = own->offset.x,
        .offset_y = own->offset.y,
        .parallax_x = own->parallax.x,
        .parallax_y = own->parallax.y,
    };
    return true;
}

uint32_t tilepipe_tile_at(const struct tilepipe_map *map, size_t layer, struct tilepipe_cell cell)
{
    const struct tp_layer *own = layer_at(map, layer);
    return own && own->kind == TP_LAYER_TILES ? tp_layer_tile(own, tp_point_of(cell)) : TP_EMPTY;
}

double tilepipe_value_at(const struct tilepipe_map *map, size_t layer, struct tilepipe_cell cell)
{
    const struct tp_layer *own = layer_at(map, layer);
    return own && own->kind == TP_LAYER_DATA ? tp_cell_value(own, tp_point_of(cell)) : NAN;
}

static const char *property_of(const struct tp_located *tile, const char *name)
{
    return tile->entry ? tp_properties_text(&tile->entry->meta.properties, name) : NULL;
}

bool tilepipe_get_tile(struct tilepipe_map *map, uint32_t number, struct tilepipe_tile *tile,
                       struct tilepipe_error *error)
{
    struct tp_error err;
    struct tp_located located = { 0 };
    if (tp_unflipped(number) != TP_EMPTY &&
        !tp_map_locate_known(map->model, number, &located, &err))
        return tp_publish(&err, error);
    *tile = (struct tilepipe_tile){
        .name = tp_or_empty(property_of(&located, "name")),
        .tileset = tp_or_empty(located.tileset ? located.tileset->name : NULL),
        .id = located.id,
        .flip_h = number & TP_FLIP_H,
        .flip_v = number & TP_FLIP_V,
        .flip_d = number & TP_FLIP_D,
        .flip_r = number & TP_FLIP_R,
    };
    return true;
}

size_t tilepipe_find_object(struct tilepipe_map *map, const char *name,
                            struct tilepipe_error *error)
{
    struct tp_error err;
    struct tp_found_object found;
    if (!tp_map_find_object(map->model, name, &found, &err)) {
        tp_publish(&err, error);
        return TILEPIPE_NONE;
    }
    size_t index = 0;
    while (map->objects.items[index].object != found.object)
        index++;
    return index;
}

static bool resolve(struct tilepipe_map *map, size_t index, struct tp_resolved *resolved,
                    struct tp_error *err)
{
    return index < map->objects.count
               ? tp_object_resolve(map->model, map->objects.items[index].object, resolved, err)
               : fail_index("object", map->objects.count, err);
}

bool tilepipe_get_object(struct tilepipe_map *map, size_t index, struct tilepipe_object *object,
                         struct tilepipe_error *error)
{
    struct tp_error err;
    struct tp_resolved resolved;
    if (!resolve(map, index, &resolved, &err))
        return tp_publish(&err, error);
    const struct tp_layer *layer = map->objects.items[index].layer;
    const struct tp_object *own = &resolved.object;
    *object = (struct tilepipe_object){
        .name = tp_or_empty(own->name),
        .class_name = tp_or_empty(tp_resolved_class(&resolved)),
        .shape = tp_shape_names[own->shape],
        .layer = tp_index_of_layer(map->model, layer),
        .id = own->id,
        .tile = own->tile,
        .cell = tp_cell_of(tp_cover_of(map->model, layer, &resolved).middle),
        .x = own->position.x,
        .y = own->position.y,
        .width = own->size.x,
        .height = own->size.y,
        .rotation = own->rotation,
        .visible = own->visible,
    };
    return true;
}

const char *tilepipe_map_property(const struct tilepipe_map *map, const char *name)
{
    return tp_properties_text(&map->model->meta.properties, name);
}

const char *tilepipe_layer_property(const struct tilepipe_map *map, size_t layer, const char *name)
{
    const struct tp_layer *own = layer_at(map, layer);
    return own ? tp_properties_text(&own->meta.properties, name) : NULL;
}

const char *tilepipe_tile_property(struct tilepipe_map *map, uint32_t tile, const char *name)
{
    struct tp_error ignored;
    struct tp_located located;
    return tp_map_locate(map->model, tile, &located, &ignored) ? property_of(&located, name) : NULL;
}

const char *tilepipe_object_property(struct tilepipe_map *map, size_t object, const char *name)
{
    struct tp_error ignored;
    struct tp_resolved resolved;
    const struct tp_property *property =
        resolve(map, object, &resolved, &ignored) ? tp_resolved_property(&resolved, name) : NULL;
    return property ? tp_or_empty(property->value) : NULL;
}

/* Opening one looks at every object, so it is kept for the next cell. */
static struct tp_attribute *attribute_named(struct tilepipe_map *map, const char *name,
                                            struct tp_error *err)
{
    uint32_t number;
    if (!tp_names_add(&map->attribute_names, tp_text_of(name), &number, err))
        return NULL;
    while (map->attributes.count <= number)
        if (!tp_list_add(&map->attributes, err))
            return NULL;
    struct tp_attribute **kept = &map->attributes.items[number];
    if (!*kept)
        *kept = tp_attribute_open(map->model, map->attribute_names.list.items[number], err);
    return *kept;
}

bool tilepipe_attribute_at(struct tilepipe_map *map, const char *name, struct tilepipe_cell cell,
                           double *value, struct tilepipe_error *error)
{
    struct tp_error err;
    const struct tp_rect cells = tp_rect_of_point(tp_point_of(cell));
    const bool is_on_map = map->model->infinite ? tp_check_cells(cells, &err)
                                                : tp_rect_holds(map->bounds, tp_point_of(cell)) ||
                                                      tp_fail_outside(cells, map->bounds, &err);
    struct tp_attribute *attribute = is_on_map ? attribute_named(map, name, &err) : NULL;
    return (attribute && tp_attribute_read(attribute, cells, value, &err)) ||
           tp_publish(&err, error);
}
