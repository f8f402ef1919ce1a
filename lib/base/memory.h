/* Allocation that reports failure as an error, and growable arrays. Everything is plain malloc
 * underneath and is released with free. */
#ifndef TP_BASE_MEMORY_H
#define TP_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#include "base/error.h"

/* Zeroed memory for `count` items; a count of 0 is allowed. */
TP_MUST_CHECK void *tp_alloc(size_t count, size_t size, struct tp_error *err);

/* The same, but not zeroed, for an array that the caller fills at once. One of a few megabytes
 * comes sooner this way, since even its two ends are on huge pages. */
TP_MUST_CHECK void *tp_alloc_to_fill(size_t count, size_t size, struct tp_error *err);

/* For a block that will all be used. Faulting a large one in by small pages takes longer than
 * filling it from a pipe. tp_alloc does this itself. */
void tp_prefer_huge_pages(char *block, size_t size);

TP_MUST_CHECK char *tp_copy_text(const char *text, size_t length, struct tp_error *err);

/* Replaces the string in `*slot` with a copy of `text`, which may be NULL. */
TP_MUST_CHECK bool tp_set_text(char **slot, const char *text, struct tp_error *err);

/* Adds to the end of the string in `*slot`, which may be NULL. */
TP_MUST_CHECK bool tp_append_text(char **slot, const char *text, struct tp_error *err);

/* As free, for each of its arguments. */
#define tp_free_all(...) \
    tp_free_each((void *[]){ __VA_ARGS__ }, TP_COUNT(((void *[]){ __VA_ARGS__ })))

static inline void tp_free_each(void *const *blocks, size_t count)
{
    while (count > 0)
        free(blocks[--count]);
}

static inline void tp_swap_bytes(void *first, void *second, size_t size)
{
    for (char *a = first, *b = second; size-- > 0; a++, b++) {
        const char held = *a;
        *a = *b;
        *b = held;
    }
}

/* Exchanges the values of two variables of one type. */
#define tp_swap(a, b) tp_swap_bytes(&(a), &(b), sizeof *(true ? &(a) : &(b)))

/* A growable array. All zeros is an empty one; free its `items`. */
#define TP_LIST(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Appends a zeroed item and gives its address, or NULL. Earlier items may move. */
#define tp_list_add(list, err) \
    tp_list_extend(&(list)->items, &(list)->count, &(list)->capacity, sizeof *(list)->items, err)

/* Appends a value, and says whether it could. */
#define tp_list_push(list, value, err) \
    (tp_list_add(list, err) && ((list)->items[(list)->count - 1] = (value), true))

TP_MUST_CHECK void *tp_list_extend(void *items_slot, size_t *count, size_t *capacity, size_t size,
                                   struct tp_error *err);

#endif
