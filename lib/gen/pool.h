/* Runs of words that are all of one length, each kept once and known by its number. */
#ifndef TP_GEN_POOL_H
#define TP_GEN_POOL_H

#include "base/table.h"

struct tp_pool { /* start as { .length = words } */
    size_t length;
    uint32_t *words;
    size_t count, capacity;
    struct tp_table numbers; /* by hash */
};

/* It is valid until the next run is added. */
static inline const uint32_t *tp_pool_run(const struct tp_pool *pool, size_t number)
{
    return pool->words + number * pool->length;
}

/* Finds the run, which must not be one of the pool's own, or else adds it. */
TP_MUST_CHECK bool tp_pool_number(struct tp_pool *pool, const void *run, uint32_t *number,
                                  struct tp_error *err);

void tp_pool_release(struct tp_pool *pool);

#endif
