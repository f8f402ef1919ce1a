#include "base/table.h"

#include "base/memory.h"
#include "base/text.h"

enum { FIRST_BITS = 6 };

static bool grow(struct tp_table *table, struct tp_error *err)
{
    struct tp_table grown = { .count = table->count };
    grown.shift = table->slots ? table->shift - 1 : 64 - FIRST_BITS;
    grown.capacity = (size_t)1 << (64 - grown.shift);
    grown.slots = tp_alloc(grown.capacity, sizeof *grown.slots, err);
    if (!grown.slots)
        return false;

    for (size_t i = 0; table->slots && i < table->capacity; i++)
        if (table->slots[i].value_after != 0)
            *tp_table_probe(&grown, table->slots[i].key) = table->slots[i];
    free(table->slots);
    *table = grown;
    return true;
}

bool tp_table_put(struct tp_table *table, uint64_t key, uint32_t value, struct tp_error *err)
{
    /* A table kept sparse finds nearly every key at the first try. */
    if (table->count * 3 >= table->capacity && !grow(table, err))
        return false;
    struct tp_table_slot *slot = tp_table_probe(table, key);
    table->count += slot->value_after == 0;
    *slot = (struct tp_table_slot){ key, value + 1 };
    return true;
}

bool tp_table_claim(struct tp_table *table, uint64_t key, uint32_t value, struct tp_error *err)
{
    const uint32_t old = tp_table_get(table, key);
    return tp_table_put(table, key, old == TP_ABSENT || old == value ? value : TP_SEVERAL, err);
}

void tp_table_release(struct tp_table *table)
{
    free(table->slots);
    *table = (struct tp_table){ 0 };
}

uint64_t tp_hash(const void *bytes, size_t size)
{
    const uint8_t *byte = bytes;
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ byte[i]) * 0x100000001b3U;
    return hash;
}

uint64_t tp_hash_text(const char *text)
{
    return tp_hash(tp_or_empty(text), strlen(tp_or_empty(text)));
}
