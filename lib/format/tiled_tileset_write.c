/* A Tiled tileset, with its tiles and terrain sets. */
#include "format/tiled_write.h"

static void build_entry(struct tp_builder *builder, struct tp_node *parent,
                        const struct tp_entry *entry)
{
    struct tp_node *node = tp_build_node(builder, parent, "tile");
    tp_build_thing(builder, node, &tp_entry_schema, entry, tp_fields_named(&tp_entry_schema, "id"));
    tp_build_image_data(builder, node, &entry->image);
    if (entry->collision)
        tp_build_extras(builder, tp_build_layer(builder, node, NULL, entry->collision),
                        &entry->collision->meta);
    struct tp_node *animation =
        entry->frames.count > 0 ? tp_build_node(builder, node, "animation") : NULL;
    for (size_t i = 0; i < entry->frames.count; i++) {
        struct tp_node *frame = tp_build_node(builder, animation, "frame");
        tp_build_int(builder, frame, "tileid", entry->frames.items[i].id);
        tp_build_int(builder, frame, "duration", entry->frames.items[i].milliseconds);
    }
    tp_build_extras(builder, node, &entry->meta);
}

static void build_terrain_set(struct tp_builder *builder, struct tp_node *parent,
                              const struct tp_terrain_set *set)
{
    struct tp_node *node = tp_build_node(builder, parent, "wangset");
    tp_build_thing(builder, node, &tp_terrain_set_schema, set,
                   tp_fields_named(&tp_terrain_set_schema, "name type icon"));
    for (size_t i = 0; i < set->terrains.count; i++) {
        const struct tp_terrain *terrain = &set->terrains.items[i];
        struct tp_node *color = tp_build_node(builder, node, "wangcolor");
        tp_build_thing(builder, color, &tp_terrain_schema, terrain,
                       tp_fields_named(&tp_terrain_schema, "name color icon probability"));
        tp_build_extras(builder, color, &terrain->meta);
    }
    for (size_t i = 0; i < set->fits.count; i++) {
        struct tp_node *fit = tp_build_node(builder, node, "wangtile");
        tp_build_int(builder, fit, "tileid", set->fits.items[i].id);
        for (size_t place = 0; place < TP_FIT_PLACES; place++) {
            tp_put_repeated(&builder->value, ',', place > 0);
            tp_put_int(&builder->value, set->fits.items[i].terrains[place]);
        }
        tp_build_value(builder, fit, "wangid", false);
    }
    tp_build_extras(builder, node, &set->meta);
}

static uint32_t forced_fields(const struct tp_builder *builder, const struct tp_tileset *tileset)
{
    const struct tp_schema *schema = &tp_tileset_schema;
    uint32_t forced =
        tp_fields_named(schema, builder->json ? "name tile-size spacing margin" : "name tile-size");
    if (!tp_image_is_given(&tileset->image))
        forced |= tp_fields_named(schema, "count columns");
    if (tileset->grid != TP_EDITOR_ORTHOGONAL || tileset->grid_size.width > 0)
        forced |= tp_fields_named(schema, "grid grid-size");
    if (tileset->may_flip_h || tileset->may_flip_v || tileset->may_rotate ||
        tileset->prefer_untransformed)
        forced |= tp_fields_named(schema, "may-flip-h may-flip-v may-rotate prefer-untransformed");
    return forced;
}

void tp_build_tileset(struct tp_builder *builder, struct tp_node *node,
                      const struct tp_tileset *tileset)
{
    tp_build_thing(builder, node, &tp_tileset_schema, tileset, forced_fields(builder, tileset));
    tp_build_image_data(builder, node, &tileset->image);
    for (size_t i = 0; i < tileset->entries.count; i++)
        build_entry(builder, node, &tileset->entries.items[i]);
    struct tp_node *sets =
        tileset->terrain_sets.count > 0 ? tp_build_node(builder, node, "wangsets") : NULL;
    for (size_t i = 0; i < tileset->terrain_sets.count; i++)
        build_terrain_set(builder, sets, &tileset->terrain_sets.items[i]);
    tp_build_extras(builder, node, &tileset->meta);
}
