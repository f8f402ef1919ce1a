#include "model/visit.h"

static bool visit_layer(struct tp_layer *layer, tp_visitor *visit, void *context)
{
    bool sound = visit(&tp_layer_schema, layer, context);
    for (size_t i = 0; sound && i < layer->objects.count; i++)
        sound = visit(&tp_object_schema, &layer->objects.items[i], context);
    for (size_t i = 0; sound && i < layer->squares.count; i++)
        sound = visit(&tp_square_schema, &layer->squares.items[i], context);
    return sound;
}

bool tp_tileset_visit(struct tp_tileset *tileset, tp_visitor *visit, void *context)
{
    bool sound = visit(&tp_tileset_schema, tileset, context);
    for (size_t i = 0; sound && i < tileset->entries.count; i++) {
        struct tp_entry *entry = &tileset->entries.items[i];
        sound = visit(&tp_entry_schema, entry, context) &&
                (!entry->collision || visit_layer(entry->collision, visit, context));
    }
    for (size_t i = 0; sound && i < tileset->terrain_sets.count; i++) {
        struct tp_terrain_set *set = &tileset->terrain_sets.items[i];
        sound = visit(&tp_terrain_set_schema, set, context);
        for (size_t j = 0; sound && j < set->terrains.count; j++)
            sound = visit(&tp_terrain_schema, &set->terrains.items[j], context);
    }
    return sound;
}

bool tp_map_visit(struct tp_map *map, tp_visitor *visit, void *context)
{
    bool sound = visit(&tp_map_schema, map, context);
    for (size_t i = 0; sound && i < map->links.count; i++) {
        struct tp_link *link = &map->links.items[i];
        sound = link->source ? visit(&tp_link_schema, link, context)
                             : tp_tileset_visit(link->tileset, visit, context);
    }
    for (size_t i = 0; sound && i < map->layers.count; i++)
        sound = visit_layer(map->layers.items[i], visit, context);
    return sound;
}
