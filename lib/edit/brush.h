/* What is painted, and what is looked for. */
#ifndef TP_EDIT_BRUSH_H
#define TP_EDIT_BRUSH_H

#include "base/random.h"
#include "model/lookup.h"

enum { TP_MAX_VARIANTS = 64 };

/* A tile, or several of which each cell gets one by weight. */
struct tp_brush {
    size_t count;
    tp_tile tiles[TP_MAX_VARIANTS];
    double ends[TP_MAX_VARIANTS]; /* of each one's share, from 0 to 1 */
};

/* Reads a tile, or "TILE*WEIGHT,..." in which a weight may be left out. */
TP_MUST_CHECK bool tp_brush_parse(struct tp_map *map, const char *text, struct tp_brush *brush,
                                  struct tp_error *err);

/* Two brushes choose independently, so that a second scatter does not land on the first. */
static inline uint64_t tp_brush_seed(const struct tp_brush *brush, uint64_t seed)
{
    for (size_t i = 0; i < brush->count; i++)
        seed = tp_seed_for(seed, brush->tiles[i]);
    return seed;
}

static inline tp_tile tp_brush_pick(const struct tp_brush *brush, uint64_t seed,
                                    struct tp_point cell)
{
    const double share = tp_chance_share(tp_chance_at(seed, cell));
    size_t place = 0;
    for (size_t i = 0; i + 1 < brush->count; i++)
        place += share >= brush->ends[i];
    return brush->tiles[place];
}

/* A tile however it is flipped, unless it was given flips; and a built-in one in its edged forms.
 */
struct tp_kind {
    tp_tile tile, mask;
    tp_tile first_form, form_count;
};

struct tp_kind tp_kind_of(const struct tp_map *map, tp_tile tile);

static inline bool tp_is_of_kind(struct tp_kind kind, tp_tile tile)
{
    return ((tile & kind.mask) == kind.tile) |
           (tp_unflipped(tile) - kind.first_form < kind.form_count);
}

/* Sets each of `flags` that is beside a cell of the kind, in one row of a tile layer. */
void tp_flag_kind(const struct tp_layer *layer, struct tp_kind kind, struct tp_rect row,
                  uint8_t *flags);

#endif
