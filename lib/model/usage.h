/* What a map draws on: which tiles, how often, and which other files. */
#ifndef TP_MODEL_USAGE_H
#define TP_MODEL_USAGE_H

#include "model/lookup.h"

typedef bool tp_tile_counter(const struct tp_located *tile, size_t count, void *context,
                             struct tp_error *err);

/* Tells of each tile that a cell, an object, a square or an event's action uses. A tile may be told
 * of more than once. One that is in no tileset is left out. */
TP_MUST_CHECK bool tp_map_count_tiles(struct tp_map *map, tp_tile_counter *counter, void *context,
                                      struct tp_error *err);

struct tp_file_list {      /* all zeros is an empty one */
    TP_LIST(char *) paths; /* absolute, each once */
    struct tp_table places;
};

/* Adds the tilesets, templates and images that the map needs, and any further files that it was
 * read from. One that is missing is listed, though what it would have named cannot be. */
TP_MUST_CHECK bool tp_map_list_files(struct tp_map *map, struct tp_file_list *files,
                                     struct tp_error *err);

void tp_file_list_release(struct tp_file_list *files);

#endif
