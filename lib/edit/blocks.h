/* Numbers distinct blocks 0, 1, 2... in the order that they are met. A block is a fixed number of
 * 32-bit words: the pixels of a tile, or the cells of a metatile. */
#ifndef TP_EDIT_BLOCKS_H
#define TP_EDIT_BLOCKS_H

#include "base/memory.h"
#include "base/table.h"

struct tp_blocks { /* start as { .length = length } */
    size_t length; /* in words */
    uint32_t *words;
    size_t count, capacity;
    struct tp_table numbers;
};

/* Borrowed, until the next one is added. */
static inline uint32_t *tp_block(const struct tp_blocks *blocks, size_t number)
{
    return blocks->words + number * blocks->length;
}

/* TP_ABSENT for a block that was never added. */
uint32_t tp_blocks_find(const struct tp_blocks *blocks, const uint32_t *block);

/* Gives its number, whether it is new or not. */
TP_MUST_CHECK bool tp_blocks_add(struct tp_blocks *blocks, const uint32_t *block, uint32_t *number,
                                 struct tp_error *err);

void tp_blocks_release(struct tp_blocks *blocks);

#endif
