/* Dressing with a run of tiles that has one for each way of joining the neighbours. */
#include "base/blob.h"
#include "edit/terrain.h"

static bool is_dressed(struct tp_sheet_dress dress, tp_tile tile)
{
    return tp_is_of_kind(dress.plain, tile) || tp_unflipped(tile) - dress.first < dress.count;
}

static bool is_friend(struct tp_sheet_dress dress, tp_tile tile)
{
    const tp_tile id = tp_unflipped(tile) - dress.basic;
    const int32_t plain = id < TP_EDGED_END ? tp_builtin_plain((int32_t)id) : TP_BASIC_TILES;
    return plain < TP_BASIC_TILES && dress.friends >> plain & 1;
}

/* Past the edge of a finite map, a shape goes on. */
static unsigned find_joins(const struct tp_stroke *stroke, struct tp_sheet_dress dress,
                           struct tp_point cell)
{
    static const struct tp_point steps[] = { { 0, -1 }, { 1, -1 }, { 1, 0 },  { 1, 1 },
                                             { 0, 1 },  { -1, 1 }, { -1, 0 }, { -1, -1 } };
    const struct tp_map *map = stroke->map;
    const struct tp_point square = tp_grid_squared(&map->grid, cell);
    unsigned joined = 0;
    for (unsigned way = 0; way < TP_DIRECTIONS; way++) {
        const struct tp_point next = tp_grid_of_squared(
            &map->grid, (struct tp_point){ square.x + steps[way].x, square.y + steps[way].y });
        const tp_tile tile = tp_layer_tile(stroke->layer, next);
        const bool joins =
            is_dressed(dress, tile) ||
            (tile == TP_EMPTY
                 ? !map->infinite && !tp_rect_holds(tp_rect_of_size(map->grid.size), next)
                 : is_friend(dress, tile));
        joined |= (unsigned)joins << way;
    }
    return joined;
}

bool tp_dress_with_sheet(const struct tp_stroke *stroke, struct tp_sheet_dress dress,
                         struct tp_rect area, struct tp_error *err)
{
    struct tp_layer *layer = stroke->layer;
    struct tp_mask mask = { 0 };
    tp_tile forms[UINT8_MAX + 1];
    for (unsigned joined = 0; joined <= UINT8_MAX; joined++) {
        const uint8_t *shape = memchr(tp_blob_shapes, tp_blob_shape(joined), TP_BLOB_SHAPES);
        forms[joined] = dress.first + (dress.count == TP_BLOB_SHAPES
                                           ? (tp_tile)(shape - tp_blob_shapes)
                                           : (joined & 1) | (joined >> 1 & 2) | (joined >> 2 & 4) |
                                                 (joined >> 3 & 8));
    }
    /* A built-in tile with no edge is the plain one, which keeps its glyph. */
    if (dress.first == dress.plain.first_form)
        forms[UINT8_MAX] = dress.plain.tile;
    area = tp_rect_overlap(area, layer->area);
    const bool sound = tp_layer_expect(layer, TP_LAYER_TILES, err) &&
                       (stroke->map->grid.orientation != TP_HEXAGONAL ||
                        tp_fail(err, "edges made for squares do not fit hexagons")) &&
                       tp_mask_find(stroke->map, stroke->where, area, &mask, err);
    for (struct tp_point cell = { area.x, area.y }; sound && cell.y < area.y + area.height;
         cell.y++)
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++)
            if (is_dressed(dress, tp_layer_tile(layer, cell)) && tp_mask_passes(&mask, cell))
                layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)] =
                    forms[find_joins(stroke, dress, cell)];
    free(mask.flags);
    return sound;
}

bool tp_dress_builtin(const struct tp_stroke *stroke, tp_tile only, struct tp_rect area,
                      struct tp_error *err)
{
    const struct tp_map *map = stroke->map;
    for (size_t i = 0; i < map->links.count * TP_COUNT(tp_edged_tiles); i++) {
        const struct tp_link *link = &map->links.items[i / TP_COUNT(tp_edged_tiles)];
        const struct tp_edged *edged = &tp_edged_tiles[i % TP_COUNT(tp_edged_tiles)];
        if (!link->tileset || !link->tileset->builtin)
            continue;
        const struct tp_kind plain = tp_kind_of(map, (tp_tile)(link->first + edged->plain));
        const struct tp_sheet_dress dress = { plain, edged->friends, plain.first_form,
                                              TP_BLOB_SHAPES, (tp_tile)link->first };
        if (plain.form_count > 0 && (only == TP_EMPTY || only == plain.tile) &&
            !tp_dress_with_sheet(stroke, dress, area, err))
            return false;
    }
    return true;
}
