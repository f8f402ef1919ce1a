/* The built-in tileset as an image file, for programs that do not know it. */
#ifndef TP_FORMAT_BUILTIN_SHEET_H
#define TP_FORMAT_BUILTIN_SHEET_H

#include "format/format.h"

/* Gives the built-in tileset the image, tile size, columns and count of an ordinary sheet that
 * suits the map's grid. The sheet becomes a side file, unless it is in the map's folder already.
 * A map that has been through this is fit only for exporting. */
TP_MUST_CHECK bool tp_export_builtin_sheet(struct tp_map *map, struct tp_export *to,
                                           struct tp_error *err);

/* Whether an image's path is that of such a sheet. */
bool tp_is_builtin_sheet(const char *path);

#endif
