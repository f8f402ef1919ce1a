/* A Tiled map, its layers and their objects. */
#include "base/text.h"
#include "format/disguise.h"
#include "format/tiled.h"
#include "model/lookup.h"

static bool read_shape(struct tp_node *node, struct tp_object *object, struct tp_error *err)
{
    const struct tp_schema *schema = &tp_object_schema;
    for (const char *const *name = tp_shape_names + 1; node->first && *name; name++) {
        struct tp_node *marker = tp_node_child(node, *name);
        if (!marker)
            continue;
        if (!tp_field_parse(schema, tp_field_find(schema, object, "shape"), object, *name, err))
            return false;
        const struct tp_field *points = tp_field_find(schema, object, "points");
        if (points)
            return tp_field_parse(schema, points, object,
                                  tp_or_empty(tp_node_attr(marker, "points")), err) ||
                   tp_while(err, "points") || tp_node_blame(marker, err);
        return object->shape != TP_SHAPE_TEXT || !marker->text_size ||
               tp_set_text(&object->label.text, marker->text, err);
    }
    return true;
}

bool tp_tiled_read_object(struct tp_node *node, struct tp_object *object, struct tp_error *err)
{
    return read_shape(node, object, err) &&
           tp_tiled_read_thing(node, &tp_object_schema, object, err) &&
           tp_tiled_read_old_class(node, &object->class_name, err) &&
           tp_tiled_keep_rest(node, &object->meta, err);
}

bool tp_tiled_read_objects(struct tp_node *node, struct tp_layer *layer, struct tp_error *err)
{
    TP_EACH_CHILD (child, node, "object") {
        struct tp_object *object = tp_layer_add_object(layer, err);
        if (!object || !tp_tiled_read_object(child, object, err))
            return false;
    }
    return true;
}

bool tp_tiled_read_link(struct tp_node *node, struct tp_link *link, struct tp_error *err)
{
    /* Properties belong to a tileset, never to the link. */
    struct tp_node bare = { .attrs = node->attrs,
                            .parent = node->parent,
                            .line = node->line,
                            .column = node->column,
                            .member = node->member,
                            .index_after = node->index_after };
    if (!tp_tiled_read_thing(&bare, &tp_link_schema, link, err))
        return false;
    if (link->source)
        return tp_tiled_keep_rest(node, &link->meta, err);
    link->tileset = tp_tileset_new(err);
    return link->tileset && tp_tiled_read_tileset(node, link->tileset, err);
}

static bool read_layers(struct tp_node *node, struct tp_map *map, struct tp_layer *group,
                        struct tp_error *err);

static bool read_image_layer(struct tp_node *node, struct tp_layer *layer, struct tp_error *err)
{
    /* Before offsets, an image layer's x and y in XML were pixels. */
    if (node->source && !tp_node_peek(node, "offsetx")) {
        layer->offset = (struct tp_vector){ layer->shift.x, layer->offset.y + layer->shift.y };
        layer->shift = (struct tp_point){ 0 };
    }
    return tp_tiled_read_image_data(node, &layer->image, err);
}

static bool read_contents(struct tp_node *node, struct tp_map *map, struct tp_layer *layer,
                          struct tp_error *err)
{
    switch (layer->kind) {
    case TP_LAYER_TILES:
        return tp_tiled_read_cells(node, map, layer, err);
    case TP_LAYER_OBJECTS:
        return tp_tiled_read_objects(node, layer, err);
    case TP_LAYER_IMAGE:
        return read_image_layer(node, layer, err);
    default:
        return read_layers(node, map, layer, err);
    }
}

static bool read_layers(struct tp_node *node, struct tp_map *map, struct tp_layer *group,
                        struct tp_error *err)
{
    for (struct tp_node *child = node->first; child; child = child->next) {
        const int index = tp_word_index(tp_tiled_layer_elements, child->name);
        if (index < 0)
            continue;
        struct tp_layer *layer =
            tp_map_add_layer(map, tp_tiled_layer_kinds[index], NULL, group, err);
        if (!layer)
            return tp_node_blame(child, err);
        if (!tp_tiled_read_thing(child, &tp_layer_schema, layer, err) ||
            !read_contents(child, map, layer, err) || !tp_tiled_keep_rest(child, &layer->meta, err))
            return false;
    }
    return true;
}

bool tp_tiled_read_map(struct tp_node *node, struct tp_map *map, struct tp_error *err)
{
    static const char *const required[] = { "width", "height", "tilewidth", "tileheight" };
    for (size_t i = 0; i < TP_COUNT(required); i++)
        if (!tp_node_peek(node, required[i]))
            return tp_fail(err, "this is not a Tiled map: it has no \"%s\"", required[i]) ||
                   tp_node_blame(node, err);
    if (!tp_tiled_read_thing(node, &tp_map_schema, map, err))
        return false;
    if (!tp_check_size(map->grid.size, err))
        return tp_node_blame(node, err);
    TP_EACH_CHILD (child, node, "tileset") {
        struct tp_link *link = tp_map_add_link(map, err);
        if (!link || !tp_tiled_read_link(child, link, err))
            return false;
    }
    if (!read_layers(node, map, NULL, err))
        return false;
    if (map->next_layer_id == tp_map_free_layer_id(map))
        map->next_layer_id = 0;
    if (map->next_object_id == tp_map_free_object_id(map))
        map->next_object_id = 0;
    return tp_reveal(map, tp_node_attr(node, tp_tiled_mark), err) &&
           tp_tiled_keep_rest(node, &map->meta, err);
}
