#include "edit/stencil.h"

bool tp_stencil_lay(struct tp_stencil *stencil, struct tp_map *map, const tp_where *where,
                    struct tp_error *err)
{
    struct tp_rect bounds;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i], *kept;
        const size_t count = tp_rect_count(layer->area);
        if (layer->kind != TP_LAYER_TILES || count == 0)
            continue;
        if (!(kept = tp_list_add(&stencil->before, err)) ||
            !(kept->tiles = tp_alloc(count, sizeof(tp_tile), err)))
            return false;
        kept->parent = layer;
        kept->area = layer->area;
        memcpy(kept->tiles, layer->tiles, count * sizeof(tp_tile));
    }
    return tp_map_bounds(map, &bounds, err) &&
           tp_mask_find(map, where, bounds, &stencil->mask, err);
}

void tp_stencil_lift(struct tp_stencil *stencil, const struct tp_map *map)
{
    for (size_t i = 0; stencil->mask.flags && i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i],
                              *before = &(const struct tp_layer){ 0 };
        for (size_t j = 0; j < stencil->before.count; j++)
            before = stencil->before.items[j].parent == layer ? &stencil->before.items[j] : before;
        for (size_t j = 0; layer->kind == TP_LAYER_TILES && j < tp_rect_count(layer->area); j++)
            if (!tp_mask_passes(&stencil->mask, tp_rect_point(layer->area, j)))
                layer->tiles[j] = tp_layer_tile(before, tp_rect_point(layer->area, j));
    }
    for (size_t i = 0; i < stencil->before.count; i++)
        free(stencil->before.items[i].tiles);
    tp_free_all(stencil->before.items, stencil->mask.flags);
}
