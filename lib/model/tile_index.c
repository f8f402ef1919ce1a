#include "model/tile_index.h"

#include <string.h>

enum { FIRST_NEAR_KEYS = 1 << 9, MAX_NEAR_KEYS = 1 << 18 };

static bool reach(struct tp_tile_index *index, uint32_t key, struct tp_error *err)
{
    uint32_t count = FIRST_NEAR_KEYS;
    while (count <= key)
        count *= 2;
    uint32_t *near = tp_alloc(count, sizeof *near, err);
    if (!near)
        return false;
    if (index->near)
        memcpy(near, index->near, index->near_count * sizeof *near);
    free(index->near);
    index->near = near;
    index->near_count = count;
    return true;
}

static bool add_new(struct tp_tile_index *index, tp_tile tile, struct tp_error *err)
{
    const uint32_t key = tp_tile_key(tile), number = (uint32_t)index->tiles.count;
    tp_tile *listed = tp_list_add(&index->tiles, err);
    if (!listed)
        return false;
    *listed = tile;
    if (key >= MAX_NEAR_KEYS)
        return tp_table_put(&index->far, key, number, err);
    if (key >= index->near_count && !reach(index, key, err))
        return false;
    index->near[key] = number + 1;
    return true;
}

static size_t count_known(const struct tp_tile_index *index, const tp_tile *tiles, size_t count)
{
    size_t known = 0;
    while (known < count && tp_tile_index_find(index, tiles[known]) != TP_ABSENT)
        known++;
    return known;
}

bool tp_tile_index_add(struct tp_tile_index *index, const tp_tile *tiles, size_t count,
                       struct tp_error *err)
{
    for (size_t i = 0; (i += count_known(index, tiles + i, count - i)) < count;)
        if (!add_new(index, tiles[i], err))
            return false;
    return true;
}

void tp_tile_index_release(struct tp_tile_index *index)
{
    free(index->tiles.items);
    free(index->near);
    tp_table_release(&index->far);
    *index = (struct tp_tile_index){ 0 };
}
