/* Changes the tiles of a layer. Shapes clip at a map's edges, and make an infinite map grow. */
#ifndef TP_EDIT_PAINT_H
#define TP_EDIT_PAINT_H

#include "model/map.h"

/* Narrows `cells` to those on the map, and makes the layer hold them. A rectangle that lies wholly
 * outside is an error. */
TP_MUST_CHECK bool tp_paint_prepare(const struct tp_map *map, struct tp_layer *layer,
                                    struct tp_rect *cells, struct tp_error *err);

TP_MUST_CHECK bool tp_paint_rect(const struct tp_map *map, struct tp_layer *layer,
                                 struct tp_rect cells, tp_tile tile, struct tp_error *err);

#endif
