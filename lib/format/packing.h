/* A layer's cells as little-endian numbers, as narrow as the layer allows. */
#ifndef TP_FORMAT_PACKING_H
#define TP_FORMAT_PACKING_H

#include "model/layer.h"

/* The binary format stores these numbers. */
enum tp_packing {
    TP_TILES_8,
    TP_TILES_16,
    TP_FLIPPED_TILES_16, /* the flips in the top four bits, as they are of 32 */
    TP_TILES_32,
    TP_INTEGERS_8, /* among integers, the lowest stands for no value */
    TP_INTEGERS_16,
    TP_INTEGERS_32,
    TP_REALS_64,
};

enum tp_packing tp_packing_for(const struct tp_layer *layer);

/* Whether it is a packing at all, and one for this kind of layer. */
bool tp_packing_suits(enum tp_packing packing, const struct tp_layer *layer);

size_t tp_packed_size(enum tp_packing packing);

/* Both work on `count` cells, from the one at `first`. The bytes need no alignment. */
void tp_pack(const struct tp_layer *layer, size_t first, size_t count, enum tp_packing packing,
             void *bytes);
void tp_unpack(struct tp_layer *layer, size_t first, size_t count, enum tp_packing packing,
               const void *bytes);

#endif
