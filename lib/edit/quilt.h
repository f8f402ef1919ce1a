/* A patch of cells as a terrain set sees it: a terrain at each corner and edge, which the cells
 * around it share. So long as each cell has a tile for its own eight, no two can mismatch. */
#ifndef TP_EDIT_QUILT_H
#define TP_EDIT_QUILT_H

#include "edit/wang.h"

enum { TP_QUILT_MARGIN = 9 }; /* cells around those painted, which mending may change */

enum tp_patch_flags {
    TP_PATCH_JOINS = 1,   /* its tile is of the set, or is to be */
    TP_PATCH_CHANGES = 2, /* it needs a tile chosen */
};

struct tp_quilt { /* all zeros is an empty one */
    const struct tp_wang *wang;
    struct tp_rect area;              /* in the grid's squared coordinates */
    uint8_t *cells;                   /* flags, by rows */
    size_t stride;                    /* of the spots, which are twice as dense as the cells */
    uint8_t *terrains;                /* by spot */
    bool *is_firm;                    /* by spot: mending may not change it */
    ptrdiff_t offsets[TP_FIT_PLACES]; /* from a cell's own spot */
};

/* Release it even after a failure. */
TP_MUST_CHECK bool tp_quilt_open(struct tp_quilt *quilt, const struct tp_wang *wang,
                                 struct tp_rect area, struct tp_error *err);

void tp_quilt_release(struct tp_quilt *quilt);

static inline size_t tp_quilt_spot(const struct tp_quilt *quilt, struct tp_point cell)
{
    return (2 * (size_t)(cell.y - quilt->area.y) + 1) * quilt->stride +
           2 * (size_t)(cell.x - quilt->area.x) + 1;
}

static inline tp_pattern tp_quilt_pattern(const struct tp_quilt *quilt, size_t spot)
{
    tp_pattern pattern = 0;
    for (unsigned place = 0; place < TP_FIT_PLACES; place++)
        pattern |= (tp_pattern)quilt->terrains[spot + (size_t)quilt->offsets[place]] << 8 * place;
    return pattern;
}

/* Changes a spot's terrain, and so each cell that shares it. */
void tp_quilt_set(struct tp_quilt *quilt, size_t spot, uint8_t terrain);

/* Changes the spots nearest to the trouble until the set has a tile for every cell that changes. If
 * it cannot, `*stuck` is a cell that has none. */
TP_MUST_CHECK bool tp_quilt_mend(struct tp_quilt *quilt, bool *mended, struct tp_point *stuck,
                                 struct tp_error *err);

#endif
