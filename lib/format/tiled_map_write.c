/* A Tiled map, its layers and their objects. */
#include "base/text.h"
#include "format/tiled_write.h"
#include "model/object.h"

static void build_shape(struct tp_builder *builder, struct tp_node *node,
                        const struct tp_object *object)
{
    struct tp_node *marker = tp_node_child(node, tp_shape_names[object->shape]);
    if (!marker)
        marker = tp_build_node(builder, node, tp_shape_names[object->shape]);
    if (object->shape == TP_SHAPE_TEXT)
        tp_build_content(builder, marker, tp_or_empty(object->label.text));
    if (object->shape != TP_SHAPE_POLYGON && object->shape != TP_SHAPE_POLYLINE)
        return;
    for (size_t i = 0; i < object->points.count; i++) {
        tp_put_repeated(&builder->value, ' ', i > 0);
        tp_put_real(&builder->value, object->points.items[i].x);
        tp_put_char(&builder->value, ',');
        tp_put_real(&builder->value, object->points.items[i].y);
    }
    tp_build_value(builder, marker, "points", true);
}

static void build_objects(struct tp_builder *builder, struct tp_node *parent,
                          const struct tp_layer *layer)
{
    const struct tp_schema *schema = &tp_object_schema;
    const uint32_t least = tp_fields_named(schema, "position");
    const uint32_t usual =
        builder->json ? tp_fields_named(schema, "name class position size rotation visible")
                      : least;
    for (size_t i = 0; i < layer->objects.count; i++) {
        const struct tp_object *object = &layer->objects.items[i];
        struct tp_node *node = tp_build_node(builder, parent, "object");
        tp_build_thing(builder, node, schema, object,
                       object->template_path ? least | tp_object_overrides(object) : usual);
        if (object->shape != TP_SHAPE_RECTANGLE)
            build_shape(builder, node, object);
        tp_build_extras(builder, node, &object->meta);
    }
}

struct tp_node *tp_build_layer(struct tp_builder *builder, struct tp_node *parent,
                               const struct tp_map *map, const struct tp_layer *layer)
{
    const struct tp_schema *schema = &tp_layer_schema;
    size_t element = 0;
    while (tp_tiled_layer_kinds[element] != layer->kind)
        element++;
    struct tp_node *node = tp_build_node(builder, parent, tp_tiled_layer_elements[element]);

    /* Tiled takes a JSON layer without these as hidden. In XML, it would take an image layer's
     * x and y for its offset if that were left out. */
    uint32_t forced =
        builder->json ? tp_fields_named(schema, "draw-order name shift visible opacity image") : 0;
    if (layer->kind == TP_LAYER_IMAGE && !tp_same_point(layer->shift, (struct tp_point){ 0 }))
        forced |= tp_fields_named(schema, "offset");
    tp_build_thing(builder, node, schema, layer, forced);
    tp_build_image_data(builder, node, &layer->image);
    if (layer->kind == TP_LAYER_TILES)
        tp_build_cells(builder, node, map, layer);
    build_objects(builder, node, layer);
    return node;
}

/* Builds the layers of a group, from the one at `next`, and returns the place after them. */
static size_t build_layers(struct tp_builder *builder, struct tp_node *parent,
                           const struct tp_map *map, const struct tp_layer *group, size_t next)
{
    while (next < map->layers.count && map->layers.items[next]->parent == group) {
        const struct tp_layer *layer = map->layers.items[next++];
        struct tp_node *node = tp_build_layer(builder, parent, map, layer);
        next = build_layers(builder, node, map, layer, next);
        tp_build_extras(builder, node, &layer->meta);
    }
    return next;
}

static void build_link(struct tp_builder *builder, struct tp_node *parent,
                       const struct tp_link *link)
{
    struct tp_node *node = tp_build_node(builder, parent, "tileset");
    tp_build_thing(builder, node, &tp_link_schema, link, tp_fields_named(&tp_link_schema, "first"));
    if (link->source)
        tp_build_extras(builder, node, &link->meta);
    else
        tp_build_tileset(builder, node, link->tileset);
}

void tp_build_map(struct tp_builder *builder, const struct tp_map *map, const char *mark)
{
    const struct tp_schema *schema = &tp_map_schema;
    uint32_t forced = tp_fields_named(schema, "orientation render-order size tile-size infinite");
    if (builder->json)
        forced |= tp_fields_named(schema, "compression-level");
    if (tp_grid_is_staggered(&map->grid))
        forced |= tp_fields_named(schema, "stagger-axis stagger-index");
    if (map->grid.orientation == TP_HEXAGONAL)
        forced |= tp_fields_named(schema, "hex-side");

    struct tp_node *node = tp_build_node(builder, NULL, "map");
    builder->says_class = tp_same_text(map->notes.format_version, "1.9");
    tp_build_thing(builder, node, schema, map, forced);
    if (mark)
        tp_build_text(builder, node, tp_tiled_mark, mark);
    for (size_t i = 0; i < map->links.count; i++)
        build_link(builder, node, &map->links.items[i]);
    build_layers(builder, node, map, NULL, 0);
    tp_build_extras(builder, node, &map->meta);
}
