/* A hash table from 64-bit keys to 32-bit numbers, most often places in a list. */
#ifndef TP_BASE_TABLE_H
#define TP_BASE_TABLE_H

#include <stddef.h>

#include "base/error.h"
#include "base/random.h"

#define TP_ABSENT UINT32_MAX       /* the one number that cannot be stored */
#define TP_SEVERAL (TP_ABSENT - 1) /* see tp_table_claim */

struct tp_table_slot {
    uint64_t key;
    uint32_t value_after; /* the value plus 1, so that zeroed memory is empty */
};

struct tp_table { /* all zeros is an empty one */
    struct tp_table_slot *slots;
    size_t count, capacity;
    unsigned shift; /* 64 less the bits of a slot's number */
};

/* The key's slot, or the empty one where it would go. The table must have slots. */
static inline struct tp_table_slot *tp_table_probe(const struct tp_table *table, uint64_t key)
{
    size_t at = (size_t)(((key ^ key >> 29) * 0x9e3779b97f4a7c15U) >> table->shift);
    while (table->slots[at].value_after != 0 && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static inline uint32_t tp_table_get(const struct tp_table *table, uint64_t key)
{
    return table->slots ? tp_table_probe(table, key)->value_after - 1 : TP_ABSENT;
}

TP_MUST_CHECK bool tp_table_put(struct tp_table *table, uint64_t key, uint32_t value,
                                struct tp_error *err);

/* As tp_table_put, but a key that has another value already gets TP_SEVERAL. */
TP_MUST_CHECK bool tp_table_claim(struct tp_table *table, uint64_t key, uint32_t value,
                                  struct tp_error *err);

void tp_table_release(struct tp_table *table);

/* A key for a run of bytes. Two runs may share one, so the finder compares what it finds. */
uint64_t tp_hash(const void *bytes, size_t size);

/* NULL is taken as "". */
uint64_t tp_hash_text(const char *text);

static inline uint64_t tp_hash_real(double value)
{
    return tp_hash(&(double){ value + 0 }, sizeof value); /* the sum turns -0 into 0 */
}

/* A key for two keys in this order, with its bits so well mixed that such keys can be summed. */
static inline uint64_t tp_hash_both(uint64_t first, uint64_t second)
{
    return tp_seed_for(first, second);
}

static inline uint64_t tp_pair_key(int32_t high, int32_t low)
{
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

#endif
