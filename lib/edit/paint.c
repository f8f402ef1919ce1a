#include "edit/paint.h"

bool tp_paint_prepare(const struct tp_map *map, struct tp_layer *layer, struct tp_rect *cells,
                      struct tp_error *err)
{
    if (!map->infinite) {
        const struct tp_rect bounds = tp_rect_of_size(map->grid.size);
        if (tp_rect_is_empty(tp_rect_overlap(*cells, bounds)))
            return tp_fail_outside(*cells, bounds, err);
        *cells = tp_rect_overlap(*cells, bounds);
    }
    return tp_map_grow_layer(map, layer, *cells, err);
}

bool tp_paint_rect(const struct tp_map *map, struct tp_layer *layer, struct tp_rect cells,
                   tp_tile tile, struct tp_error *err)
{
    if (!tp_layer_expect(layer, TP_LAYER_TILES, err))
        return false;
    if (map->infinite && tile == TP_EMPTY)
        cells = tp_rect_overlap(cells, layer->area);
    if (!tp_paint_prepare(map, layer, &cells, err))
        return false;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        tp_tile *row = layer->tiles + tp_rect_index(layer->area, cells.x, y);
        for (int32_t x = 0; x < cells.width; x++)
            row[x] = tile;
    }
    /* With every row changed, there is nothing left for the old notation to keep steady. */
    if (tp_same_rect(cells, layer->area)) {
        layer->digits = 0;
        tp_layer_forget_glyphs(layer, TP_EMPTY);
    }
    return true;
}
