/* Adds tilesets to a map. */
#ifndef TP_EDIT_TILESETS_H
#define TP_EDIT_TILESETS_H

#include "model/map.h"

/* `source` is "basic", a Tiled tileset file, or an image to cut into tiles of the map's size.
 * A path starts from the map's folder. The new link is borrowed, until the next one is added. */
TP_MUST_CHECK struct tp_link *tp_add_tileset(struct tp_map *map, const char *source,
                                             struct tp_error *err);

#endif
