/* Makes the user's tiles look and be as solid as the parts that they play, so that the picture
 * tells the truth, and painting over the level later changes what can be walked on. */
#ifndef TP_GEN_SOLIDS_H
#define TP_GEN_SOLIDS_H

#include "gen/art.h"

struct tp_solids { /* start as { .art = art } */
    const struct tp_cast *art;
    struct tp_table wholes, edges; /* by tile, a bit for each part that it shows */
    tp_tile usual[TP_PARTS];       /* the likeliest whole tile of each part's terrain */
};

/* Release them even after a failure. */
TP_MUST_CHECK bool tp_solids_begin(struct tp_solids *solids, const struct tp_sketch *sketch,
                                   struct tp_error *err);

/* For a layer that has just been dressed, and had the cells `plain` before. A wall that its
 * neighbours have drowned, or a doorway that they have bricked up, gets a whole tile of its own;
 * and what was no terrain is put back. */
TP_MUST_CHECK bool tp_solids_mend(struct tp_solids *solids, const tp_tile *plain,
                                  const struct tp_layer *layer, struct tp_error *err);

/* Sets "solid" on the tiles that need it and do not state it. */
TP_MUST_CHECK bool tp_solids_mark(const struct tp_solids *solids, struct tp_error *err);

void tp_solids_release(struct tp_solids *solids);

#endif
