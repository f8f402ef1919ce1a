#include "format/import_pile.h"

#include <stdio.h>

#include "base/number.h"

static bool holds_objects(size_t storey)
{
    return storey % 2 == 1;
}

static struct tp_layer *layer_of(struct tp_pile *pile, size_t storey, struct tp_error *err)
{
    if (!pile->storeys[storey])
        pile->storeys[storey] =
            tp_import_layer(pile->import, holds_objects(storey) ? TP_LAYER_OBJECTS : TP_LAYER_TILES,
                            pile->style, pile->suffix, err);
    return pile->storeys[storey];
}

bool tp_pile_begin(struct tp_pile *pile, struct tp_error *err)
{
    const struct tp_size cell = pile->import->map->grid.tile_size, level = pile->import->pixels;
    pile->first_layer = pile->import->map->layers.count;
    pile->block = (struct tp_size){ TP_MAX(pile->tile_size.width, cell.width),
                                    TP_MAX(pile->tile_size.height, cell.height) };
    pile->blocks = (struct tp_rect){ 0, 0, level.width / pile->block.width + 1,
                                     level.height / pile->block.height + 1 };
    return layer_of(pile, 0, err) &&
           (pile->heights = tp_alloc(tp_rect_count(pile->blocks), sizeof *pile->heights, err));
}

/* The blocks at the edge stand for all that lies beyond it too. */
static struct tp_rect block_at(const struct tp_pile *pile, int32_t x, int32_t y)
{
    return tp_rect_of_point(
        (struct tp_point){ (int32_t)tp_clamp(x / pile->block.width, 0, pile->blocks.width - 1),
                           (int32_t)tp_clamp(y / pile->block.height, 0, pile->blocks.height - 1) });
}

/* Claims the lowest storey on which the tile is drawn after all that it may cover. */
static size_t claim_storey(struct tp_pile *pile, struct tp_rect pixels, bool fits_cell)
{
    const struct tp_rect under =
        tp_rect_union(block_at(pile, pixels.x, pixels.y),
                      block_at(pile, pixels.x + pixels.width - 1, pixels.y + pixels.height - 1));
    size_t height = 0;
    for (int32_t y = under.y; y < under.y + under.height; y++)
        for (int32_t x = under.x; x < under.x + under.width; x++)
            height = tp_larger(height, pile->heights[tp_rect_index(pile->blocks, x, y)]);

    /* Objects are drawn in order, so one may join those that it covers. */
    const size_t for_cell = height + holds_objects(height);
    const size_t for_object = holds_objects(height) ? height : tp_larger(height, 2) - 1;
    const size_t storey = fits_cell && for_cell < TP_PILE_STOREYS ? for_cell : for_object;
    for (int32_t y = under.y; y < under.y + under.height; y++)
        for (int32_t x = under.x; x < under.x + under.width; x++)
            pile->heights[tp_rect_index(pile->blocks, x, y)] = (uint8_t)(storey + 1);
    return storey;
}

/* Whether some cell would draw the tile just there, from its bottom-left corner. */
static bool find_cell(const struct tp_grid *grid, struct tp_rect pixels, struct tp_point *cell)
{
    const struct tp_size size = grid->tile_size;
    const int32_t bottom = pixels.y + pixels.height;
    *cell = (struct tp_point){ pixels.x / size.width, bottom / size.height - 1 };
    return pixels.x % size.width == 0 && bottom % size.height == 0 &&
           tp_rect_holds(tp_rect_of_size(grid->size), *cell);
}

static bool is_in_view(const struct tp_pile *pile, struct tp_rect pixels)
{
    pixels.x += pile->style->offset.x;
    pixels.y += pile->style->offset.y;
    return !tp_rect_is_empty(tp_rect_overlap(pixels, tp_rect_of_size(pile->import->pixels)));
}

bool tp_pile_place(struct tp_pile *pile, struct tp_placement placement, struct tp_error *err)
{
    const struct tp_rect pixels = placement.pixels;
    if (tp_unflipped(placement.tile) == TP_EMPTY || !is_in_view(pile, pixels))
        return true;
    struct tp_point cell;
    const bool fits_cell =
        find_cell(&pile->import->map->grid, pixels, &cell) && placement.opacity == 1;
    struct tp_layer *layer = layer_of(pile, claim_storey(pile, pixels, fits_cell), err);
    if (!layer)
        return false;
    if (layer->kind == TP_LAYER_TILES) {
        layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)] = placement.tile;
        return true;
    }
    struct tp_object *object =
        tp_import_object(layer, placement.tile, (struct tp_vector){ pixels.x, pixels.y },
                         (struct tp_vector){ pixels.width, pixels.height }, err);
    if (object)
        object->opacity = placement.opacity;
    return object != NULL;
}

/* The layers joined the map as they came to be needed, and are now put in order and numbered. */
bool tp_pile_finish(struct tp_pile *pile, struct tp_error *err)
{
    struct tp_layer **layers = pile->import->map->layers.items + pile->first_layer;
    size_t count = 0;
    for (size_t storey = 0; storey < TP_PILE_STOREYS; storey++)
        if (pile->storeys[storey])
            layers[count++] = pile->storeys[storey];
    for (size_t i = 1; i < count; i++) {
        char number[TP_NUMBER_SIZE];
        snprintf(number, sizeof number, ".%zu", i + 1);
        if (!tp_append_text(&layers[i]->name, number, err))
            return false;
    }
    return true;
}

void tp_pile_release(struct tp_pile *pile)
{
    free(pile->heights);
}
