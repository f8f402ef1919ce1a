/* Many small allocations that are released together, such as a parsed document's. */
#ifndef TP_BASE_ARENA_H
#define TP_BASE_ARENA_H

#include <stddef.h>

#include "base/error.h"

struct tp_arena { /* all zeros is an empty one */
    struct tp_arena_block *newest;
    size_t used, capacity; /* of the newest block */
};

/* Zeroed memory, aligned for pointers and doubles. */
TP_MUST_CHECK void *tp_arena_alloc(struct tp_arena *arena, size_t size, struct tp_error *err);

TP_MUST_CHECK char *tp_arena_text(struct tp_arena *arena, const char *text, size_t length,
                                  struct tp_error *err);

void tp_arena_release(struct tp_arena *arena);

#endif
