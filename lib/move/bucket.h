/* Places that wait for the same turn, in no order. */
#ifndef TP_MOVE_BUCKET_H
#define TP_MOVE_BUCKET_H

#include "move/board.h"

struct tp_bucket { /* all zeros is an empty one; free its start */
    tp_place *next, *end, *start;
};

static inline size_t tp_bucket_count(const struct tp_bucket *bucket)
{
    return (size_t)(bucket->next - bucket->start);
}

/* Makes room for that many more. */
static inline bool tp_bucket_reserve(struct tp_bucket *bucket, size_t more, struct tp_error *err)
{
    if (__builtin_expect(bucket->next && (size_t)(bucket->end - bucket->next) >= more, 1))
        return true;
    const size_t count = tp_bucket_count(bucket), room = 2 * (count + more) + 30;
    tp_place *start = reallocarray(bucket->start, room, sizeof *start);
    if (!start)
        return tp_fail_memory(err);
    *bucket = (struct tp_bucket){ start + count, start + room, start };
    return true;
}

static inline bool tp_bucket_push(struct tp_bucket *bucket, tp_place place, struct tp_error *err)
{
    if (!tp_bucket_reserve(bucket, 1, err))
        return false;
    *bucket->next++ = place;
    return true;
}

#endif
