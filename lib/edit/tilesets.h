/* Changes to a map's list of tilesets. */
#ifndef TP_EDIT_TILESETS_H
#define TP_EDIT_TILESETS_H

#include "model/map.h"

struct tp_cutting { /* of an image into tiles; a size of all zeros is the map's own */
    struct tp_size tile_size;
    int32_t margin, spacing;
};

/* `source` is "basic", a Tiled tileset file, or an image. A path starts from the map's folder. The
 * new link is borrowed, until the next one is added. */
TP_MUST_CHECK struct tp_link *tp_add_tileset(struct tp_map *map, const char *source,
                                             struct tp_cutting cutting, struct tp_error *err);

/* Takes a tileset's name, or that of its file, which need not exist. */
TP_MUST_CHECK struct tp_link *tp_find_tileset(struct tp_map *map, const char *name,
                                              struct tp_error *err);

/* If the map uses its tiles, that is an error unless it `erases` them. */
TP_MUST_CHECK bool tp_remove_tileset(struct tp_map *map, struct tp_link *link, bool erases,
                                     struct tp_error *err);

/* Each tile becomes the new tileset's tile of the same name or, if it has no name there, the same
 * id. */
TP_MUST_CHECK bool tp_replace_tileset(struct tp_map *map, struct tp_link *link, const char *source,
                                      struct tp_cutting cutting, struct tp_error *err);

#endif
