#include "edit/brush.h"

#include <string.h>

#include "base/blob.h"
#include "base/number.h"
#include "base/text.h"

static bool add_variant(struct tp_map *map, char *text, struct tp_brush *brush,
                        struct tp_error *err)
{
    char *star = strrchr(text, '*');
    double weight = 1;
    if (star && (!tp_parse_real(star + 1, &weight) || weight < 0 || weight > 1e100))
        return tp_fail(err, "found the weight \"%s\", expected a number of 0 or more", star + 1);
    if (brush->count == TP_MAX_VARIANTS)
        return tp_fail(err, "the brush is past the limit of %d variants", TP_MAX_VARIANTS);
    if (star)
        *star = '\0';
    brush->ends[brush->count] = weight + (brush->count > 0 ? brush->ends[brush->count - 1] : 0);
    return tp_map_parse_tile(map, tp_skip_space(text), &brush->tiles[brush->count++], err);
}

bool tp_brush_parse(struct tp_map *map, const char *text, struct tp_brush *brush,
                    struct tp_error *err)
{
    brush->count = 1;
    /* A tile's own name may have those characters in it. */
    const bool is_one = tp_map_parse_tile(map, text, brush->tiles, err);
    if (is_one || !strpbrk(text, ",*"))
        return is_one;
    char *copy = tp_copy_text(text, strlen(text), err);
    bool sound = copy != NULL;
    brush->count = 0;
    for (char *rest = copy; sound && rest;)
        sound = add_variant(map, strsep(&rest, ","), brush, err);
    free(copy);
    if (!sound ||
        (brush->ends[brush->count - 1] == 0 && !tp_fail(err, "the brush's weights are all 0")))
        return false;
    for (size_t i = 0; i < brush->count; i++)
        brush->ends[i] /= brush->ends[brush->count - 1];
    return true;
}

struct tp_kind tp_kind_of(const struct tp_map *map, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(map, tile);
    const bool is_flipped = tile & TP_FLIPS;
    const int32_t forms = !is_flipped && link && link->tileset && link->tileset->builtin
                              ? tp_builtin_edges_of((int32_t)tile - link->first)
                              : 0;
    return (struct tp_kind){ tile, is_flipped ? UINT32_MAX : ~TP_FLIPS,
                             forms ? (tp_tile)(link->first + forms) : 0,
                             forms ? TP_BLOB_SHAPES : 0 };
}

TP_VECTORISED static void flag_tiles(const tp_tile *tiles, size_t count, struct tp_kind kind,
                                     uint8_t *restrict flags)
{
    for (size_t i = 0; i < count; i++)
        flags[i] |= tp_is_of_kind(kind, tiles[i]);
}

void tp_flag_kind(const struct tp_layer *layer, struct tp_kind kind, struct tp_rect row,
                  uint8_t *flags)
{
    const struct tp_rect held = tp_rect_overlap(row, layer->area);
    const size_t before = (size_t)(held.width > 0 ? held.x - row.x : row.width),
                 count = (size_t)held.width;
    if (count > 0)
        flag_tiles(layer->tiles + tp_rect_index(layer->area, held.x, held.y), count, kind,
                   flags + before);
    if (kind.tile == TP_EMPTY) {
        memset(flags, true, before);
        memset(flags + before + count, true, (size_t)row.width - before - count);
    }
}
