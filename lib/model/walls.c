#include "model/walls.h"

#include "model/attribute.h"

bool tp_is_scenery(const struct tp_layer *layer)
{
    bool is_shown = layer->kind == TP_LAYER_TILES;
    for (const struct tp_layer *part = layer; part; part = part->parent)
        is_shown &= part->visible;
    return is_shown && !tp_layer_has_role(layer, "overhead");
}

static void face_walls(const struct tp_layer *layer, struct tp_rect area, tp_tile *walls)
{
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++)
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++, walls++)
            if (*walls != TP_EMPTY && tp_layer_tile(layer, cell) != TP_EMPTY)
                *walls = tp_layer_tile(layer, cell);
}

tp_tile *tp_find_walls(struct tp_map *map, struct tp_rect area, struct tp_error *err)
{
    if (tp_grid_is_staggered(&map->grid)) {
        tp_error_set(err, "walls are cubes, which do not fit a %s grid",
                     tp_orientation_names[map->grid.orientation]);
        return NULL;
    }
    struct tp_attribute *opaque = tp_attribute_open(map, "opaque", err);
    double *values = opaque ? tp_alloc((size_t)area.width, sizeof *values, err) : NULL;
    tp_tile *walls = values ? tp_alloc(tp_rect_count(area), sizeof *walls, err) : NULL;
    bool sound = walls != NULL;
    for (int32_t y = area.y; sound && y < area.y + area.height; y++) {
        sound =
            tp_attribute_read(opaque, (struct tp_rect){ area.x, y, area.width, 1 }, values, err);
        for (int32_t x = 0; x < area.width; x++)
            walls[tp_rect_index(area, area.x + x, y)] = values[x] != 0 ? TP_BARE_WALL : TP_EMPTY;
    }
    for (size_t i = 0; sound && i < map->layers.count; i++)
        if (tp_is_scenery(map->layers.items[i]))
            face_walls(map->layers.items[i], area, walls);
    tp_attribute_close(opaque);
    tp_free_all(values, sound ? NULL : walls);
    return sound ? walls : NULL;
}
