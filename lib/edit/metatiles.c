#include "edit/metatiles.h"

#include "base/limits.h"
#include "base/text.h"
#include "image/atlas.h"
#include "model/copy.h"
#include "model/lookup.h"

/* The blocks that hold these cells. They are aligned to 0,0, even where an infinite map is not. */
static struct tp_rect blocks_over(struct tp_rect cells, struct tp_size size)
{
    const int32_t left = (int32_t)tp_floor_div(cells.x, size.width);
    const int32_t top = (int32_t)tp_floor_div(cells.y, size.height);
    return (struct tp_rect){
        left, top, (int32_t)tp_floor_div(cells.x + cells.width - 1, size.width) + 1 - left,
        (int32_t)tp_floor_div(cells.y + cells.height - 1, size.height) + 1 - top
    };
}

static void take_block(const struct tp_layer *layer, struct tp_point block, struct tp_size size,
                       tp_tile *cells)
{
    for (int32_t y = block.y * size.height; y < (block.y + 1) * size.height; y++)
        for (int32_t x = block.x * size.width; x < (block.x + 1) * size.width; x++)
            *cells++ = tp_layer_tile(layer, (struct tp_point){ x, y });
}

/* Groups are left behind, so what they do to the layer passes to its copy. */
static struct tp_layer *add_layer(struct tp_map *map, const struct tp_layer *original,
                                  struct tp_error *err)
{
    struct tp_layer *layer = tp_layer_copy_empty(original, err);
    if (!layer || !tp_list_push(&map->layers, layer, err)) {
        tp_layer_free(layer);
        return NULL;
    }
    layer->digits = 0;
    layer->shift = (struct tp_point){ 0 };
    layer->offset = tp_layer_total_offset(original);
    for (const struct tp_layer *group = original->parent; group; group = group->parent) {
        layer->visible &= group->visible;
        layer->opacity *= group->opacity;
    }
    return tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), err) ? layer : NULL;
}

static bool group_layer(struct tp_metatiles *metatiles, const struct tp_layer *original,
                        struct tp_rect blocks, tp_tile *cells, struct tp_error *err)
{
    struct tp_layer *layer = add_layer(metatiles->map, original, err);
    bool sound = layer != NULL;
    for (size_t i = 0; sound && i < tp_rect_count(blocks); i++) {
        take_block(original, tp_rect_point(blocks, i), metatiles->size, cells);
        sound = tp_blocks_add(&metatiles->blocks, cells, &layer->tiles[i], err);
    }
    return sound;
}

static bool add_tileset(const struct tp_metatiles *metatiles, struct tp_error *err)
{
    struct tp_link *link = tp_map_add_last_link(metatiles->map, err);
    if (!link || !(link->tileset = tp_tileset_new(err)))
        return false;
    link->tileset->tile_size = metatiles->map->grid.tile_size;
    struct tp_output list = { 0 };
    bool sound = tp_set_text(&link->tileset->name, "metatiles", err);
    for (size_t id = 0; sound && id < tp_metatile_count(metatiles); id++) {
        list.size = 0;
        for (size_t i = 0; i < metatiles->blocks.length; i++) {
            tp_put_repeated(&list, ',', i > 0);
            tp_put_int(&list, tp_block(&metatiles->blocks, id + 1)[i]);
        }
        struct tp_entry *entry = tp_tileset_enter(link->tileset, (int32_t)id, err);
        sound =
            entry && tp_output_text(&list, err) &&
            tp_properties_add(&entry->meta.properties, "tiles", TP_TYPE_STRING, list.bytes, err);
    }
    tp_output_release(&list);
    return sound;
}

static bool check_grid(const struct tp_grid *grid, struct tp_size size, struct tp_error *err)
{
    if (grid->orientation != TP_ORTHOGONAL)
        return tp_fail(err, "the map is %s, and metatiles need an orthogonal one",
                       tp_orientation_names[grid->orientation]);
    if (tp_rect_count(tp_rect_of_size(size)) > TP_MAX_SIDE)
        return tp_fail(err, "a block of %dx%d is past the limit of %d cells", size.width,
                       size.height, TP_MAX_SIDE);
    return TP_MAX(size.width * grid->tile_size.width, size.height * grid->tile_size.height) <=
               TP_MAX_SIDE ||
           tp_fail(err, "a block of %dx%d is past the limit of %d pixels a side", size.width,
                   size.height, TP_MAX_SIDE);
}

bool tp_metatiles_find(struct tp_metatiles *metatiles, const struct tp_map *source,
                       const struct tp_layer *only, struct tp_error *err)
{
    const struct tp_size size = metatiles->size, tile = source->grid.tile_size;
    struct tp_rect bounds;
    if (!check_grid(&source->grid, size, err) || !tp_map_bounds(source, &bounds, err) ||
        !(metatiles->map = tp_map_new(source->folder, source->loader, err)))
        return false;
    const struct tp_rect blocks = blocks_over(bounds, size);
    metatiles->map->grid.size = tp_rect_size(blocks);
    metatiles->map->grid.tile_size =
        (struct tp_size){ size.width * tile.width, size.height * tile.height };
    metatiles->blocks.length = tp_rect_count(tp_rect_of_size(size));

    tp_tile *cells = tp_alloc(metatiles->blocks.length, sizeof *cells, err);
    bool sound = cells && tp_blocks_add(&metatiles->blocks, cells, &(uint32_t){ 0 }, err);
    for (size_t i = 0; sound && i < source->layers.count; i++) {
        const struct tp_layer *layer = source->layers.items[i];
        if (only ? layer == only : layer->kind == TP_LAYER_TILES)
            sound = group_layer(metatiles, layer, blocks, cells, err);
    }
    free(cells);
    return sound &&
           (tp_metatile_count(metatiles) > 0 || tp_fail(err, "there are no tiles to group")) &&
           add_tileset(metatiles, err);
}

static bool copy_links(struct tp_map *map, const struct tp_map *source, struct tp_error *err)
{
    for (size_t i = 0; i < source->links.count; i++) {
        const struct tp_link *original = &source->links.items[i];
        struct tp_link *link = tp_map_add_link(map, err);
        if (!link || !tp_set_text(&link->source, original->source, err) ||
            (!link->source && !(link->tileset = tp_tileset_copy(original->tileset, err))))
            return false;
        link->first = original->first;
    }
    return true;
}

static void put_blocks(const struct tp_metatiles *metatiles, struct tp_size shape, int32_t columns,
                       struct tp_layer *layer)
{
    for (int32_t i = 0; i < (int32_t)tp_metatile_count(metatiles); i++) {
        const tp_tile *cells = tp_block(&metatiles->blocks, (size_t)i + 1);
        for (int32_t y = 0; y < shape.height; y++, cells += shape.width)
            memcpy(layer->tiles + tp_rect_index(layer->area, i % columns * shape.width,
                                                i / columns * shape.height + y),
                   cells, (size_t)shape.width * sizeof *cells);
    }
}

struct tp_map *tp_metatiles_lay_out(const struct tp_metatiles *metatiles,
                                    const struct tp_map *source, struct tp_size shape,
                                    int32_t columns, struct tp_error *err)
{
    const struct tp_size layout = tp_layout_for(tp_metatile_count(metatiles), columns);
    struct tp_map *map = tp_map_new(source->folder, source->loader, err);
    if (!map)
        return NULL;
    map->folder_guessed = source->folder_guessed;
    map->grid.tile_size = source->grid.tile_size;
    map->grid.size =
        (struct tp_size){ layout.width * shape.width,
                          (int32_t)TP_MIN((int64_t)layout.height * shape.height, INT32_MAX) };
    struct tp_layer *layer =
        tp_map_add_layer(map, TP_LAYER_TILES, metatiles->map->layers.items[0]->name, NULL, err);
    if (!layer || !tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), err) ||
        !copy_links(map, source, err)) {
        tp_map_free(map);
        return NULL;
    }
    put_blocks(metatiles, shape, layout.width, layer);
    return map;
}
