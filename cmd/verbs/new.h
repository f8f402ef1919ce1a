/* The first step of a new map, which mapgen takes too. */
#ifndef VERBS_NEW_H
#define VERBS_NEW_H

#include "base/limits.h"
#include "cli/cli.h"

struct first_tileset {
    const char *source;
    struct tp_size tile_size;
    int64_t margin, spacing;
};

/* Rows of a table of options, for an argument struct that has the member `tileset`. */
/* clang-format off */
#define FIRST_TILESET_OPTIONS(args) \
    { .name = "tileset", .help = "basic, a sheet of tiles, or a Tiled tileset", \
      .value = CLI_TEXT_OR(args, tileset.source, "SOURCE", "basic") }, \
    { .name = "tile-size", .help = "a cell's pixels (default the tileset's, or 16x16)", \
      .value = CLI_SIZE(args, tileset.tile_size) }, \
    { .name = "margin", .help = "pixels around a sheet's tiles", \
      .value = CLI_INT(args, tileset.margin, "N", 0, TP_MAX_SIDE, NULL) }, \
    { .name = "spacing", .help = "pixels between them", \
      .value = CLI_INT(args, tileset.spacing, "N", 0, TP_MAX_SIDE, NULL) }
/* clang-format on */

/* Unless a tile size is given, the cells get one to suit the tileset. */
TP_MUST_CHECK bool add_first_tileset(struct tp_map *map, const struct first_tileset *wish,
                                     struct tp_error *err);

#endif
