/* Tiles that an editor draws one over another, at any pixel, sorted into as few layers as draw the
 * same picture. Those that fit a cell go on tile layers, and the rest become tile objects. */
#ifndef TP_FORMAT_IMPORT_PILE_H
#define TP_FORMAT_IMPORT_PILE_H

#include "format/import.h"

/* Tile layers take turns with object layers. The top one is of objects, so it holds any number. */
enum { TP_PILE_STOREYS = 32 };

/* Set the first four members; call tp_pile_begin, tp_pile_place for each tile from the lowest up,
 * tp_pile_finish if all went well, and in every case tp_pile_release. */
struct tp_pile {
    struct tp_import *import;
    const struct tp_layer_style *style;
    const char *suffix; /* of each layer's name; after the first, a number follows it */
    struct tp_size tile_size;

    struct tp_layer *storeys[TP_PILE_STOREYS]; /* NULL until one is needed */
    size_t first_layer;                        /* its place among the map's */
    struct tp_size block;                      /* in pixels; a tile touches four at most */
    struct tp_rect blocks;
    uint8_t *heights; /* for each block, the highest storey that draws on it, plus 1 */
};

struct tp_placement {
    tp_tile tile;
    struct tp_rect pixels; /* on the layer, before its offset */
    double opacity;
};

TP_MUST_CHECK bool tp_pile_begin(struct tp_pile *pile, struct tp_error *err);

/* A tile that lies wholly outside the level is left out. */
TP_MUST_CHECK bool tp_pile_place(struct tp_pile *pile, struct tp_placement placement,
                                 struct tp_error *err);

TP_MUST_CHECK bool tp_pile_finish(struct tp_pile *pile, struct tp_error *err);

void tp_pile_release(struct tp_pile *pile);

#endif
