#include "edit/blocks.h"

#include <string.h>

#include "base/random.h"

enum { LANES = 4, WORDS_PER_STEP = 2 * LANES };

/* Every pixel of a picture passes through here, and tp_hash takes a byte at a time. This keeps
 * several multiplications in flight, of eight bytes each. */
static uint64_t hash_words(const uint32_t *words, size_t length)
{
    uint64_t lanes[LANES] = { 0 }, hash = 0;
    size_t at = 0;
    for (; at + WORDS_PER_STEP <= length; at += WORDS_PER_STEP) {
        for (size_t i = 0; i < LANES; i++) {
            uint64_t pair;
            memcpy(&pair, words + at + 2 * i, sizeof pair);
            lanes[i] = ((lanes[i] << 29 | lanes[i] >> 35) + pair) * 0x9e3779b97f4a7c15U;
        }
    }
    for (size_t i = 0; i < LANES; i++)
        hash = tp_scramble(hash + lanes[i]);
    for (; at < length; at++)
        hash = tp_scramble(hash + words[at] + 1);
    return hash;
}

/* Leaves in `*key` where the block is, or would go. Blocks that share a hash take the next keys. */
static uint32_t search(const struct tp_blocks *blocks, const uint32_t *block, uint64_t *key)
{
    for (*key = hash_words(block, blocks->length);; ++*key) {
        const uint32_t number = tp_table_get(&blocks->numbers, *key);
        if (number == TP_ABSENT ||
            memcmp(tp_block(blocks, number), block, blocks->length * sizeof *block) == 0)
            return number;
    }
}

uint32_t tp_blocks_find(const struct tp_blocks *blocks, const uint32_t *block)
{
    return search(blocks, block, &(uint64_t){ 0 });
}

bool tp_blocks_add(struct tp_blocks *blocks, const uint32_t *block, uint32_t *number,
                   struct tp_error *err)
{
    uint64_t key;
    if ((*number = search(blocks, block, &key)) != TP_ABSENT)
        return true;
    const size_t size = blocks->length * sizeof *block;
    *number = (uint32_t)blocks->count;
    uint32_t *copy = tp_list_extend(&blocks->words, &blocks->count, &blocks->capacity, size, err);
    if (copy)
        memcpy(copy, block, size);
    return copy && tp_table_put(&blocks->numbers, key, *number, err);
}

void tp_blocks_release(struct tp_blocks *blocks)
{
    free(blocks->words);
    tp_table_release(&blocks->numbers);
}
