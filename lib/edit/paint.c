#include "edit/paint.h"

#include "edit/patch.h"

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

TP_VECTORISED static void put_tile(tp_tile *restrict tiles, size_t count, tp_tile tile,
                                   const uint8_t *flags)
{
    for (size_t i = 0; !flags && i < count; i++)
        tiles[i] = tile;
    for (size_t i = 0; flags && i < count; i++)
        tiles[i] = flags[i] ? tile : tiles[i];
}

static void paint_run(const struct tp_stroke *stroke, const struct tp_mask *mask,
                      struct tp_run_of_cells run)
{
    const struct tp_rect part =
        tp_rect_overlap((struct tp_rect){ run.x, run.y, run.count, 1 }, stroke->layer->area);
    if (part.width == 0)
        return;
    tp_tile *tiles = stroke->layer->tiles + tp_rect_index(stroke->layer->area, part.x, part.y);
    const uint8_t *flags =
        mask->flags ? mask->flags + tp_rect_index(mask->area, part.x, part.y) : NULL;
    if (stroke->brush->count == 1) {
        put_tile(tiles, (size_t)part.width, stroke->brush->tiles[0], flags);
        return;
    }
    const uint64_t seed = tp_brush_seed(stroke->brush, stroke->seed);
    for (int32_t x = 0; x < part.width; x++)
        if (!flags || flags[x])
            tiles[x] = tp_brush_pick(stroke->brush, seed, (struct tp_point){ part.x + x, part.y });
}

bool tp_paint(const struct tp_stroke *stroke, const struct tp_figure *figure, struct tp_error *err)
{
    struct tp_layer *layer = stroke->layer;
    const bool erases = stroke->brush->count == 1 && stroke->brush->tiles[0] == TP_EMPTY;
    struct tp_mask mask = { 0 };
    const bool sound = tp_layer_expect(layer, TP_LAYER_TILES, err) &&
                       tp_mask_find(stroke->map, stroke->where, figure->bounds, &mask, err) &&
                       (erases || tp_map_grow_layer(stroke->map, layer, figure->bounds, err));
    size_t painted = 0;
    for (size_t i = 0; sound && i < figure->runs.count; i++) {
        paint_run(stroke, &mask, figure->runs.items[i]);
        painted += (size_t)figure->runs.items[i].count;
    }
    /* With every row changed, there is nothing left for the old notation to keep steady. */
    if (sound && !mask.flags && painted == tp_rect_count(layer->area) &&
        tp_same_rect(figure->bounds, layer->area)) {
        layer->digits = 0;
        tp_layer_forget_glyphs(layer, TP_EMPTY);
    }
    free(mask.flags);
    return sound;
}

bool tp_paint_flood(const struct tp_stroke *stroke, struct tp_point start, struct tp_error *err)
{
    struct tp_patch patch;
    struct tp_mask mask = { 0 };
    uint8_t *flags = NULL;
    const bool sound = tp_patch_find(&patch, stroke->map, stroke->layer, start, err) &&
                       tp_mask_find(stroke->map, stroke->where, patch.bounds, &mask, err) &&
                       tp_map_grow_layer(stroke->map, stroke->layer, patch.bounds, err) &&
                       (flags = tp_alloc(patch.row_words, 64, err));
    const struct tp_rect bounds = patch.bounds;
    for (int32_t y = bounds.y; sound && y < bounds.y + bounds.height; y++) {
        const struct tp_mask row = { { bounds.x, y, bounds.width, 1 },
                                     flags + (bounds.x - patch.area.x) };
        tp_patch_flags(&patch, y, flags);
        for (int32_t x = 0; mask.flags && x < bounds.width; x++)
            row.flags[x] &= mask.flags[tp_rect_index(bounds, bounds.x + x, y)];
        paint_run(stroke, &row, (struct tp_run_of_cells){ bounds.x, y, bounds.width });
    }
    tp_free_all(patch.bits, mask.flags, flags);
    return sound;
}

bool tp_paint_rect(struct tp_map *map, struct tp_layer *layer, struct tp_rect cells, tp_tile tile,
                   struct tp_error *err)
{
    const struct tp_brush brush = { .count = 1, .tiles = { tile } };
    struct tp_figure figure = { .map = map };
    const bool sound =
        tp_figure_rect(&figure, cells, TP_FILLED, err) &&
        tp_paint(&(struct tp_stroke){ .map = map, .layer = layer, .brush = &brush }, &figure, err);
    free(figure.runs.items);
    return sound;
}

/* For the verbs that go over a whole layer. It is grown only if its empty cells are to change. */
static bool begin_sweep(const struct tp_stroke *stroke, bool fills_empty, struct tp_mask *mask,
                        struct tp_error *err)
{
    struct tp_rect bounds;
    return tp_layer_expect(stroke->layer, TP_LAYER_TILES, err) &&
           (!fills_empty || (tp_map_bounds(stroke->map, &bounds, err) &&
                             tp_map_grow_layer(stroke->map, stroke->layer, bounds, err))) &&
           tp_mask_find(stroke->map, stroke->where, stroke->layer->area, mask, err);
}

static tp_tile with_flips_of(tp_tile tile, tp_tile old)
{
    return tile == TP_EMPTY  ? tile
           : tile & TP_FLIPS ? tp_tile_turned(tile, old)
                             : tile | (old & TP_FLIPS);
}

TP_VECTORISED static void swap_kind(tp_tile *tiles, size_t count, struct tp_kind old, tp_tile tile)
{
    const tp_tile kept = tile == TP_EMPTY ? 0 : ~old.mask;
    for (size_t i = 0; i < count; i++)
        tiles[i] = tp_is_of_kind(old, tiles[i]) ? tile | (tiles[i] & kept) : tiles[i];
}

bool tp_paint_replace(const struct tp_stroke *stroke, struct tp_kind old, struct tp_error *err)
{
    const struct tp_layer *layer = stroke->layer;
    const struct tp_brush *brush = stroke->brush;
    const uint64_t seed = tp_brush_seed(stroke->brush, stroke->seed);
    struct tp_mask mask = { 0 };
    const bool sound = begin_sweep(stroke, old.tile == TP_EMPTY, &mask, err);
    const bool is_simple = !mask.flags && brush->count == 1 && !(brush->tiles[0] & TP_FLIPS);
    if (sound && is_simple)
        swap_kind(layer->tiles, tp_rect_count(layer->area), old, brush->tiles[0]);
    for (int32_t y = 0; sound && !is_simple && y < layer->area.height; y++) {
        const size_t first = (size_t)y * (size_t)layer->area.width;
        for (int32_t x = 0; x < layer->area.width; x++) {
            tp_tile *tile = &layer->tiles[first + (size_t)x];
            if (tp_is_of_kind(old, *tile) & (!mask.flags || mask.flags[first + (size_t)x]))
                *tile = with_flips_of(
                    tp_brush_pick(brush, seed,
                                  (struct tp_point){ layer->area.x + x, layer->area.y + y }),
                    *tile & ~old.mask);
        }
    }
    free(mask.flags);
    return sound;
}

tp_tile tp_remapped(const struct tp_table *table, tp_tile tile)
{
    const tp_tile exact = tp_table_get(table, tile),
                  plain = exact == TP_ABSENT ? tp_table_get(table, tp_unflipped(tile)) : exact;
    return exact != TP_ABSENT ? exact : plain != TP_ABSENT ? with_flips_of(plain, tile) : tile;
}

bool tp_paint_remap(const struct tp_stroke *stroke, const struct tp_table *table,
                    struct tp_error *err)
{
    struct tp_mask mask = { 0 };
    const bool sound = begin_sweep(stroke, tp_table_get(table, TP_EMPTY) != TP_ABSENT, &mask, err);
    tp_tile *tiles = stroke->layer->tiles;
    for (size_t i = 0; sound && i < tp_rect_count(stroke->layer->area); i++)
        if (!mask.flags || mask.flags[i])
            tiles[i] = tp_remapped(table, tiles[i]);
    free(mask.flags);
    return sound;
}
