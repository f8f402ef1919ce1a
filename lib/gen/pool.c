#include "gen/pool.h"

#include <string.h>

#include "base/memory.h"

bool tp_pool_number(struct tp_pool *pool, const void *run, uint32_t *number, struct tp_error *err)
{
    const size_t size = pool->length * sizeof *pool->words;
    uint64_t key = tp_hash(run, size);
    for (; (*number = tp_table_get(&pool->numbers, key)) != TP_ABSENT; key++)
        if (memcmp(tp_pool_run(pool, *number), run, size) == 0)
            return true;
    *number = (uint32_t)pool->count;
    uint32_t *added = tp_list_extend(&pool->words, &pool->count, &pool->capacity, size, err);
    return added && tp_table_put(&pool->numbers, key, *number, err) && memcpy(added, run, size);
}

void tp_pool_release(struct tp_pool *pool)
{
    free(pool->words);
    tp_table_release(&pool->numbers);
}
