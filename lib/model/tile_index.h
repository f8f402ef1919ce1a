/* Numbers the distinct cells of a layer 0, 1, 2..., so that whatever is worked out for a kind of
 * cell (a glyph, a sprite, a cost) is worked out once and then found in an array. */
#ifndef TP_MODEL_TILE_INDEX_H
#define TP_MODEL_TILE_INDEX_H

#include "base/memory.h"
#include "base/table.h"
#include "model/tile.h"

struct tp_tile_index {      /* all zeros is an empty one */
    TP_LIST(tp_tile) tiles; /* by number, in the order they were added */
    uint32_t *near;         /* by key, each number plus 1 */
    uint32_t near_count;
    struct tp_table far; /* the keys too large for that */
};

/* With the flips at the bottom, the tiles of ordinary maps have small keys. */
static inline uint32_t tp_tile_key(tp_tile tile)
{
    return tile << 4 | tile >> 28;
}

/* TP_ABSENT for a tile that was never added. */
static inline uint32_t tp_tile_index_find(const struct tp_tile_index *index, tp_tile tile)
{
    const uint32_t key = tp_tile_key(tile);
    return __builtin_expect(key < index->near_count, 1) ? index->near[key] - 1
                                                        : tp_table_get(&index->far, key);
}

/* Adds those that are new. */
TP_MUST_CHECK bool tp_tile_index_add(struct tp_tile_index *index, const tp_tile *tiles,
                                     size_t count, struct tp_error *err);

void tp_tile_index_release(struct tp_tile_index *index);

#endif
