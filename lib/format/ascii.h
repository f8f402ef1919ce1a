/* One layer as ASCII art: a character to a cell, and nothing else. A character means what the
 * legend says, or else the tile whose glyph it is; a space is an empty cell. */
#ifndef TP_FORMAT_ASCII_H
#define TP_FORMAT_ASCII_H

#include "format/ground.h"

/* Reads the lines as tiles of this map, heeding the option "legend". Release the rows even after a
 * failure. */
TP_MUST_CHECK bool tp_ascii_scan(struct tp_map *map, struct tp_lines lines,
                                 struct tp_options options, struct tp_ragged *rows,
                                 struct tp_error *err);

#endif
