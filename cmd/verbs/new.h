/* The first step of a new map, which mapgen takes too. */
#ifndef VERBS_NEW_H
#define VERBS_NEW_H

#include "model/map.h"

/* Adds the tileset that was typed. Unless `tile_size` is given, the cells get a size to suit it. */
TP_MUST_CHECK bool add_first_tileset(struct tp_map *map, const char *source,
                                     struct tp_size tile_size, struct tp_error *err);

#endif
