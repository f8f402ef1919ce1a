/* Groups a map's cells into blocks of one size, as consoles store their levels. Blocks are numbered
 * from 1 as they are met, and one with no tiles is an empty cell. */
#ifndef TP_EDIT_METATILES_H
#define TP_EDIT_METATILES_H

#include "edit/blocks.h"
#include "model/map.h"

struct tp_metatiles { /* set the size; release `blocks`, and free `map` */
    struct tp_size size;
    struct tp_blocks blocks; /* of which number 0 is the empty one */
    /* A cell for each block. Each tile of its one tileset lists its cells in the property "tiles".
     */
    struct tp_map *map;
};

static inline size_t tp_metatile_count(const struct tp_metatiles *metatiles)
{
    return metatiles->blocks.count - 1;
}

/* Takes one layer or, given NULL, every tile layer. They share the blocks. */
TP_MUST_CHECK bool tp_metatiles_find(struct tp_metatiles *metatiles, const struct tp_map *source,
                                     const struct tp_layer *only, struct tp_error *err);

/* A map with the source's tilesets and one layer, which holds each block once. Each takes up cells
 * in this `shape`, and they are laid out in this many `columns`. The caller owns the result. */
TP_MUST_CHECK struct tp_map *tp_metatiles_lay_out(const struct tp_metatiles *metatiles,
                                                  const struct tp_map *source, struct tp_size shape,
                                                  int32_t columns, struct tp_error *err);

#endif
