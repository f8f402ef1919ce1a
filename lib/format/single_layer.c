#include "format/single_layer.h"

#include "base/nearest.h"

const struct tp_layer *tp_single_layer(const struct tp_map *map, struct tp_options options,
                                       struct tp_error *err)
{
    const char *name = tp_option(options, "layer");
    const struct tp_layer *layer = tp_map_find_layer(map, name, err);
    if (!layer || (layer->kind != TP_LAYER_DATA && !tp_layer_expect(layer, TP_LAYER_TILES, err)))
        return NULL;

    struct tp_nearest names = { .typed = "" };
    size_t count = 0;
    for (size_t i = 0; !name && i < map->layers.count; i++) {
        if (map->layers.items[i]->kind == TP_LAYER_TILES) {
            tp_nearest_offer(&names, map->layers.items[i]->name);
            count++;
        }
    }
    if (count <= 1)
        return layer;
    tp_error_set(err, "this format holds one layer, and the map has %zu; choose with -l", count);
    tp_nearest_hint(&names, "tile layers", err);
    return NULL;
}
