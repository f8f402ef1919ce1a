/* Tiles that we draw ourselves, as images for programs that cannot. */
#ifndef TP_FORMAT_DRAWN_TILES_H
#define TP_FORMAT_DRAWN_TILES_H

#include "format/format.h"

/* Gives the built-in tileset the image, tile size, columns and count of an ordinary sheet that
 * suits the map's grid. The sheet becomes a side file, unless it is in the map's folder already.
 * A map that has been through this is fit only for exporting. */
TP_MUST_CHECK bool tp_export_builtin_sheet(struct tp_map *map, struct tp_export *to,
                                           struct tp_error *err);

/* Gives a tile of a collection that has only a colour or a glyph an image, held in the map. Sets
 * `*drawn` to whether it was such a tile. */
TP_MUST_CHECK bool tp_export_plain_tile(const struct tp_map *map, struct tp_entry *entry,
                                        bool *drawn, struct tp_error *err);

/* Whether an image's path is that of such a sheet. */
bool tp_is_builtin_sheet(const char *path);

#endif
