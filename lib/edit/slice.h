/* Cuts a picture into cells, and finds the distinct tiles among them. Pixels are compared exactly,
 * except that all transparent ones are alike. A wholly transparent cell is empty. */
#ifndef TP_EDIT_SLICE_H
#define TP_EDIT_SLICE_H

#include "edit/blocks.h"
#include "image/atlas.h"
#include "model/layer.h"

/* Set the first three members; call tp_slicer_begin, tp_slicer_learn for any tiles that exist
 * already, tp_slicer_cut, and in every case tp_slicer_release. */
struct tp_slicer {
    struct tp_size tile;
    bool flips;        /* a mirrored or turned copy of a tile is that tile */
    tp_tile first_new; /* the number for the first tile that was not learnt */

    struct tp_blocks seen;
    TP_LIST(tp_tile) meanings;   /* beside those */
    TP_LIST(uint32_t) new_tiles; /* their places among those */
    uint32_t *cell, *turned;     /* scratch space */
};

TP_MUST_CHECK bool tp_slicer_begin(struct tp_slicer *slicer, struct tp_error *err);

/* Of two tiles that look alike the first counts, and one of another size never does. */
TP_MUST_CHECK bool tp_slicer_learn(struct tp_slicer *slicer, const struct tp_image *picture,
                                   tp_tile tile, struct tp_error *err);

/* Fills the layer, whose first cell starts at `corner`. Beyond the picture all is transparent. */
TP_MUST_CHECK bool tp_slicer_cut(struct tp_slicer *slicer, const struct tp_image *picture,
                                 struct tp_point corner, struct tp_layer *layer,
                                 struct tp_error *err);

/* Puts the new tiles on an atlas that has room for them. */
void tp_slicer_draw(const struct tp_slicer *slicer, const struct tp_atlas *atlas);

void tp_slicer_release(struct tp_slicer *slicer);

#endif
