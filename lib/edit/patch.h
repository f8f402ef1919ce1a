/* The cells that a flood reaches, as a bit for each. */
#ifndef TP_EDIT_PATCH_H
#define TP_EDIT_PATCH_H

#include "edit/shape.h"

struct tp_patch {                /* free its bits, even after a failure */
    struct tp_rect area, bounds; /* that the bits cover, and around those that are set */
    size_t row_words;
    uint64_t *bits;
};

/* The cells that are joined to this one by sides, and have its kind of tile on the layer. */
TP_MUST_CHECK bool tp_patch_find(struct tp_patch *patch, const struct tp_map *map,
                                 const struct tp_layer *layer, struct tp_point start,
                                 struct tp_error *err);

/* Writes 0 or 1 for each cell in a row of the area, into room for 64 times `row_words`. */
void tp_patch_flags(const struct tp_patch *patch, int32_t y, uint8_t *flags);

/* Adds the patch that holds `start`. */
TP_MUST_CHECK bool tp_figure_flood(struct tp_figure *figure, const struct tp_layer *layer,
                                   struct tp_point start, struct tp_error *err);

#endif
