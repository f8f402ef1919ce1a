/* From a grid of cells to few squares. Each cell becomes the square of the mesh's scale that holds
 * its centre, but is left out wherever larger squares already show the same all over it. */
#ifndef TP_WORLD_WEAVE_H
#define TP_WORLD_WEAVE_H

#include "world/raster.h"
#include "world/senses.h"

/* What a cell holds. Only cells of one kind can share a square. */
struct tp_cell_kind {
    tp_tile tile;
    const char *notes[TP_NOTES]; /* NULL for those that it lacks */
};

struct tp_cloth {
    struct tp_mesh mesh;
    const uint32_t *cells;            /* by rows: places in `kinds`, with 0 for an empty cell */
    const struct tp_cell_kind *kinds; /* the first is not used */
    bool may_spill;                   /* squares may reach beyond the mesh, and then are fewer */
};

/* The world's own squares are removed where they would show through the cells. Under an empty cell
 * it stays as it was. After a failure some squares are in place and some not. */
TP_MUST_CHECK bool tp_world_weave(struct tp_world *world, const struct tp_cloth *cloth,
                                  struct tp_error *err);

#endif
