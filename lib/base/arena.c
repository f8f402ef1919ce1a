#include "base/arena.h"

#include <string.h>

#include "base/memory.h"

enum { BLOCK_SIZE = 32 << 10, ALIGNMENT = 8 };

struct tp_arena_block {
    struct tp_arena_block *older;
    _Alignas(ALIGNMENT) char bytes[];
};

void *tp_arena_alloc(struct tp_arena *arena, size_t size, struct tp_error *err)
{
    size += -size % ALIGNMENT;
    if (!arena->newest || size > arena->capacity - arena->used) {
        const size_t capacity = TP_MAX(size, BLOCK_SIZE);
        struct tp_arena_block *block = tp_alloc(1, sizeof *block + capacity, err);
        if (!block)
            return NULL;
        block->older = arena->newest;
        *arena = (struct tp_arena){ .newest = block, .capacity = capacity };
    }
    arena->used += size;
    return arena->newest->bytes + arena->used - size;
}

char *tp_arena_text(struct tp_arena *arena, const char *text, size_t length, struct tp_error *err)
{
    char *copy = tp_arena_alloc(arena, length + 1, err);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void tp_arena_release(struct tp_arena *arena)
{
    while (arena->newest) {
        struct tp_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
