/* A loop whose turns run on several threads and are delivered in order. */
#ifndef TP_BASE_PARALLEL_H
#define TP_BASE_PARALLEL_H

#include <stddef.h>

#include "base/error.h"

enum { TP_MAX_THREADS = 64, TP_SLOTS_PER_THREAD = 3 };

struct tp_turn {
    size_t index;  /* of the turn */
    size_t thread; /* below `threads`: picks scratch space that lasts for the call */
    size_t slot;   /* below `threads` * TP_SLOTS_PER_THREAD: picks space that lasts to delivery */
};

typedef bool tp_turn_function(void *context, struct tp_turn turn, struct tp_error *err);

struct tp_loop {
    size_t count;
    size_t threads; /* at least 1 */
    void *context;
    tp_turn_function *work;
    tp_turn_function *deliver; /* optional; called after `work`, one turn at a time, in order */
};

/* How many threads suit `count` turns: one a core, or as TILEPIPE_THREADS says. */
size_t tp_threads_for(size_t count);

/* Stops at a failure, and reports that of the earliest turn, as one thread would. */
TP_MUST_CHECK bool tp_loop_run(const struct tp_loop *loop, struct tp_error *err);

#endif
