#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "base/number.h"

struct progress {
    const struct tp_loop *loop;
    size_t slot_count;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t advanced;
    size_t started, delivered;
    size_t end; /* the count, or the earliest turn that failed */
    bool finished[TP_MAX_THREADS * TP_SLOTS_PER_THREAD];
    bool delivering;
    struct tp_error *err;
};

struct worker {
    struct progress *progress;
    size_t number;
    pthread_t thread;
};

size_t tp_threads_for(size_t count)
{
    const char *setting = getenv("TILEPIPE_THREADS");
    int64_t threads;
    if (!setting || !tp_parse_int(setting, 1, INT32_MAX, &threads)) {
        cpu_set_t cores;
        threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    }
    return (size_t)tp_clamp(threads, 1, count ? (int64_t)TP_MIN(count, TP_MAX_THREADS) : 1);
}

/* Makes one call with the lock released. */
static void call(struct worker *worker, tp_turn_function *function, size_t index)
{
    struct progress *progress = worker->progress;
    const struct tp_turn turn = { index, worker->number, index % progress->slot_count };
    struct tp_error err;

    pthread_mutex_unlock(&progress->lock);
    const bool succeeded = function(progress->loop->context, turn, &err);
    pthread_mutex_lock(&progress->lock);
    if (!succeeded && index < progress->end) {
        progress->end = index;
        *progress->err = err;
        pthread_cond_broadcast(&progress->advanced);
    }
}

/* Whoever finds the next turn finished delivers it, so no thread sits waiting to deliver. */
static void deliver_finished(struct worker *worker)
{
    struct progress *progress = worker->progress;
    while (!progress->delivering && progress->delivered < progress->end &&
           progress->finished[progress->delivered % progress->slot_count]) {
        progress->delivering = true;
        call(worker, progress->loop->deliver, progress->delivered);
        progress->delivering = false;
        progress->finished[progress->delivered++ % progress->slot_count] = false;
        pthread_cond_broadcast(&progress->advanced);
    }
}

static void *take_turns(void *argument)
{
    struct worker *worker = argument;
    struct progress *progress = worker->progress;
    const bool ordered = progress->loop->deliver != NULL;

    pthread_mutex_lock(&progress->lock);
    while (progress->started < progress->end) {
        if (ordered && progress->started - progress->delivered == progress->slot_count) {
            pthread_cond_wait(&progress->advanced, &progress->lock);
            continue;
        }
        const size_t index = progress->started++;
        call(worker, progress->loop->work, index);
        if (ordered) {
            progress->finished[index % progress->slot_count] = true;
            deliver_finished(worker);
        }
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

bool tp_loop_run(const struct tp_loop *loop, struct tp_error *err)
{
    struct progress progress = {
        .loop = loop,
        .slot_count = loop->threads * TP_SLOTS_PER_THREAD,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
        .end = loop->count,
        .err = err,
    };

    /* If a thread cannot be started, the others do its share. */
    struct worker workers[TP_MAX_THREADS] = { { .progress = &progress } };
    size_t running = 1;
    for (; running < loop->threads; running++) {
        struct worker *worker = &workers[running];
        *worker = (struct worker){ .progress = &progress, .number = running };
        if (pthread_create(&worker->thread, NULL, take_turns, worker) != 0)
            break;
    }
    take_turns(&workers[0]);
    while (--running > 0)
        pthread_join(workers[running].thread, NULL);
    return progress.end == loop->count;
}
