/* Places that wait their turn, the lowest key first. */
#ifndef TP_BASE_HEAP_H
#define TP_BASE_HEAP_H

#include "base/memory.h"

struct tp_waiting {
    double key;
    uint32_t place;
};

typedef TP_LIST(struct tp_waiting) tp_heap; /* free its items */

static inline void tp_heap_lift(struct tp_waiting *items, size_t hole, struct tp_waiting item)
{
    for (; hole > 0 && items[(hole - 1) / 2].key > item.key; hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
}

static inline bool tp_heap_push(tp_heap *heap, double key, uint32_t place, struct tp_error *err)
{
    if (heap->count < heap->capacity)
        heap->count++;
    else if (!tp_list_add(heap, err))
        return false;
    tp_heap_lift(heap->items, heap->count - 1, (struct tp_waiting){ key, place });
    return true;
}

/* The hole sinks to the bottom, which takes no branch that is hard to foresee, and the last item,
 * which most likely belongs there, rises from it. */
static inline struct tp_waiting tp_heap_pop(tp_heap *heap)
{
    struct tp_waiting *items = heap->items;
    const struct tp_waiting lowest = items[0];
    const size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += items[child + 1].key < items[child].key && child + 1 < count;
        items[hole] = items[child];
    }
    tp_heap_lift(items, hole, items[count]);
    return lowest;
}

#endif
