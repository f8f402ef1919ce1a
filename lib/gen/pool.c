#include "gen/pool.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

/* No word waits for the one before, as each byte does in tp_hash. */
static uint64_t hash_of(const uint32_t *run, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash += tp_scramble((uint64_t)i << 32 | run[i]);
    return hash;
}

bool tp_pool_number(struct tp_pool *pool, const uint32_t *run, uint32_t *number,
                    struct tp_error *err)
{
    const size_t size = pool->length * sizeof *run;
    uint64_t key = hash_of(run, pool->length);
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
