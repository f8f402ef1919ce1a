#include "edit/slice.h"

#include <string.h>

/* The simplest come first. Those that swap x and y come last, as they suit only square tiles. */
static const tp_tile all_flips[] = {
    TP_FLIP_H,
    TP_FLIP_V,
    TP_FLIP_H | TP_FLIP_V,
    TP_FLIP_D | TP_FLIP_H,
    TP_FLIP_D | TP_FLIP_V,
    TP_FLIP_D,
    TP_FLIP_D | TP_FLIP_H | TP_FLIP_V,
};

static struct tp_image image_of(const struct tp_slicer *slicer, void *block)
{
    return (struct tp_image){ slicer->tile, block };
}

/* Does nothing if the cell in hand has a meaning already. */
static bool define(struct tp_slicer *slicer, tp_tile tile, struct tp_error *err)
{
    uint32_t place;
    return tp_blocks_add(&slicer->seen, slicer->cell, &place, err) &&
           (place < slicer->meanings.count || tp_list_push(&slicer->meanings, tile, err));
}

bool tp_slicer_begin(struct tp_slicer *slicer, struct tp_error *err)
{
    struct tp_image blank;
    if (!tp_image_allocate(&blank, slicer->tile, err))
        return tp_while(err, "a tile");
    slicer->seen.length = tp_image_count(&blank);
    slicer->cell = (void *)blank.pixels;
    slicer->turned = tp_alloc(slicer->seen.length, sizeof *slicer->turned, err);
    return slicer->turned && define(slicer, TP_EMPTY, err);
}

/* Painting programs leave all sorts of colours where nothing shows. */
TP_VECTORISED static void copy_visible(uint32_t *restrict to, const struct tp_rgba *restrict from,
                                       size_t stride, struct tp_size size)
{
    uint32_t alpha;
    memcpy(&alpha, &(struct tp_rgba){ .alpha = UINT8_MAX }, sizeof alpha);
    for (int32_t y = 0; y < size.height; y++, to += size.width) {
        for (size_t x = 0; x < (size_t)size.width; x++) {
            uint32_t pixel;
            memcpy(&pixel, from + (size_t)y * stride + x, sizeof pixel);
            to[x] = pixel & alpha ? pixel : 0;
        }
    }
}

static void take_cell(struct tp_slicer *slicer, const struct tp_image *picture,
                      struct tp_point corner)
{
    const struct tp_rect part = { corner.x, corner.y, slicer->tile.width, slicer->tile.height };
    const struct tp_image padded = image_of(slicer, slicer->turned);
    if (!tp_rect_contains(tp_rect_of_size(picture->size), part)) {
        memset(slicer->turned, 0, slicer->seen.length * sizeof *slicer->turned);
        tp_image_paste(&padded, (struct tp_point){ 0 }, picture, part);
        picture = &padded;
        corner = (struct tp_point){ 0 };
    }
    copy_visible(slicer->cell, tp_image_row(picture, corner.y) + corner.x,
                 (size_t)picture->size.width, slicer->tile);
}

bool tp_slicer_learn(struct tp_slicer *slicer, const struct tp_image *picture, tp_tile tile,
                     struct tp_error *err)
{
    if (!tp_same_size(picture->size, slicer->tile))
        return true;
    take_cell(slicer, picture, (struct tp_point){ 0 });
    return define(slicer, tile, err);
}

/* Works out the tile that would look like the cell in hand once it had these flips. */
static void undo_flips(struct tp_slicer *slicer, tp_tile flips)
{
    const struct tp_rect box = tp_rect_of_size(slicer->tile);
    const uint32_t *pixel = slicer->cell;
    for (int32_t y = 0; y < box.height; y++) {
        const int32_t down = flips & TP_FLIP_V ? box.height - 1 - y : y;
        for (int32_t x = 0; x < box.width; x++) {
            const int32_t across = flips & TP_FLIP_H ? box.width - 1 - x : x;
            slicer->turned[flips & TP_FLIP_D ? tp_rect_index(box, down, across)
                                             : tp_rect_index(box, across, down)] = *pixel++;
        }
    }
}

/* TP_EMPTY if the cell in hand is no copy of any tile. */
static tp_tile find_flipped(struct tp_slicer *slicer)
{
    for (size_t i = 0; i < TP_COUNT(all_flips); i++) {
        if ((all_flips[i] & TP_FLIP_D) && slicer->tile.width != slicer->tile.height)
            break;
        undo_flips(slicer, all_flips[i]);
        const uint32_t place = tp_blocks_find(&slicer->seen, slicer->turned);
        if (place != TP_ABSENT && !(slicer->meanings.items[place] & TP_FLIPS))
            return slicer->meanings.items[place] | all_flips[i];
    }
    return TP_EMPTY;
}

/* A flipped copy is remembered as it looks, so that only its first sighting costs a search. */
static bool identify(struct tp_slicer *slicer, tp_tile *tile, struct tp_error *err)
{
    const uint32_t place = tp_blocks_find(&slicer->seen, slicer->cell);
    if (place != TP_ABSENT) {
        *tile = slicer->meanings.items[place];
        return true;
    }
    if (slicer->flips && (*tile = find_flipped(slicer)) != TP_EMPTY)
        return define(slicer, *tile, err);
    *tile = slicer->first_new + (tp_tile)slicer->new_tiles.count;
    if (*tile > TP_MAX_TILE)
        return tp_fail(err, "the picture is past the limit of %d tiles", TP_MAX_TILE);
    return tp_list_push(&slicer->new_tiles, (uint32_t)slicer->seen.count, err) &&
           define(slicer, *tile, err);
}

bool tp_slicer_cut(struct tp_slicer *slicer, const struct tp_image *picture, struct tp_point corner,
                   struct tp_layer *layer, struct tp_error *err)
{
    tp_tile *tile = layer->tiles;
    for (int32_t y = 0; y < layer->area.height; y++) {
        for (int32_t x = 0; x < layer->area.width; x++) {
            take_cell(slicer, picture,
                      (struct tp_point){ corner.x + x * slicer->tile.width,
                                         corner.y + y * slicer->tile.height });
            if (!identify(slicer, tile++, err))
                return false;
        }
    }
    return true;
}

void tp_slicer_draw(const struct tp_slicer *slicer, const struct tp_atlas *atlas)
{
    for (size_t i = 0; i < slicer->new_tiles.count; i++) {
        const struct tp_image tile =
            image_of(slicer, tp_block(&slicer->seen, slicer->new_tiles.items[i]));
        tp_atlas_put(atlas, i, &tile);
    }
}

void tp_slicer_release(struct tp_slicer *slicer)
{
    tp_blocks_release(&slicer->seen);
    tp_free_all(slicer->meanings.items, slicer->new_tiles.items, slicer->cell, slicer->turned);
}
