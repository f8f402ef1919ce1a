/* A plan as a maze in three dimensions: each opaque cell is a cube. */
#ifndef TP_MODEL_WALLS_H
#define TP_MODEL_WALLS_H

#include "model/map.h"

#define TP_BARE_WALL TP_FLIP_H /* of an opaque cell that has no tile */

/* Whether a player sees its tiles underfoot or as walls. */
bool tp_is_scenery(const struct tp_layer *layer);

/* For each cell of the area, by rows: its topmost tile of scenery if it is opaque, and otherwise
 * TP_EMPTY. The caller frees them. */
TP_MUST_CHECK tp_tile *tp_find_walls(struct tp_map *map, struct tp_rect area, struct tp_error *err);

#endif
