#include "move/flood.h"

#include <string.h>

#include "base/heap.h"
#include "move/bucket.h"

/* By buckets. Each spans the least that a step can cost, so no cell in one can better another in
 * it, and they may be taken in any order. They form a ring that a step cannot go round. */

enum { MAX_BUCKETS = 1 << 12, LOOK_AHEAD = 12, SIFT_AHEAD = 48 };

struct ring {
    const struct tp_board *board;
    double *costs;
    double limit, buckets_per_cost;
    struct tp_bucket *buckets;
    struct tp_bucket bettered; /* the cells that this turn has found cheaper ways to */
    size_t mask;               /* the number of buckets, less 1 */
    uint8_t *pending;          /* each cell's exits, until they have been taken */
};

static size_t buckets_needed(const struct tp_board *board)
{
    const double span = board->most_cost * M_SQRT2 / board->least_cost + 3;
    size_t count = 1;
    while ((double)count < span && count <= MAX_BUCKETS)
        count *= 2;
    return board->least_cost > 1e-100 && count <= MAX_BUCKETS ? count : 0;
}

/* Lists the neighbours that are better reached from here, and returns the end of the list. Whether
 * one is is a toss-up, so nothing branches on it. */
static inline __attribute__((always_inline)) tp_place *
spread(const struct tp_board *board, double *costs, tp_place from, bool is_plain, tp_place *next)
{
    const int32_t *offsets = is_plain ? board->offsets[0] : tp_board_offsets(board, from);
    const double here = costs[from];
    const unsigned exits = board->exits[from];
#pragma GCC unroll 8
    for (unsigned way = 0; way < TP_DIRECTIONS; way++) {
        const tp_place to =
            is_plain ? from + (uint32_t)offsets[way] : tp_board_step(board, from, offsets[way]);
        const double entering =
            is_plain ? board->grade_costs[board->grades[to]] : tp_board_cost(board, to);
        const double cost = here + entering * (is_plain && way % 2 == 0 ? 1 : board->lengths[way]);
        /* Costs that are not negative compare as their bits do, and bits are quicker to choose
         * among. */
        uint64_t new_bits, old_bits;
        memcpy(&new_bits, &cost, sizeof cost);
        memcpy(&old_bits, &costs[to], sizeof cost);
        new_bits |= (uint64_t)(exits >> way & 1) - 1;
        *next = to;
        next += new_bits < old_bits;
        old_bits = TP_MIN(new_bits, old_bits);
        memcpy(&costs[to], &old_bits, sizeof cost);
    }
    return next;
}

/* Drops the cells that a cheaper way reached after they were put in. Returns how many are left. */
static size_t sift(uint8_t *pending, const struct tp_bucket *bucket)
{
    tp_place *kept = bucket->start;
    for (const tp_place *at = bucket->start, *end = bucket->next; at < end; at++) {
        __builtin_prefetch(&pending[at[TP_MIN(SIFT_AHEAD, end - at - 1)]]);
        const tp_place place = *kept = *at;
        kept += pending[place] != 0;
        pending[place] = 0;
    }
    return (size_t)(kept - bucket->start);
}

static inline __attribute__((always_inline)) bool empty_bucket(struct ring *ring, size_t turn,
                                                               bool is_plain, struct tp_error *err)
{
    const struct tp_board *board = ring->board;
    struct tp_bucket *bucket = &ring->buckets[turn & ring->mask];
    const size_t count = sift(ring->pending, bucket), stride = board->stride;
    if (!tp_bucket_reserve(&ring->bettered, TP_DIRECTIONS * count + 1, err))
        return false;
    const tp_place *places = bucket->next = bucket->start;
    tp_place *end = ring->bettered.start;
    double *costs = ring->costs;
    for (size_t i = 0; i < count; i++) {
        const tp_place soon = places[TP_MIN(i + LOOK_AHEAD, count - 1)];
        for (size_t near = soon - stride; near <= soon + stride; near += stride) {
            __builtin_prefetch(&costs[near]);
            __builtin_prefetch(&board->grades[near]);
        }
        __builtin_prefetch(&board->exits[soon]);
        end = spread(board, costs, places[i], is_plain, end);
    }
    for (const tp_place *at = ring->bettered.start; at < end; at++) {
        const size_t due = (size_t)(int64_t)(costs[*at] * ring->buckets_per_cost);
        if (!tp_bucket_push(&ring->buckets[TP_MAX(due, turn + 1) & ring->mask], *at, err))
            return false;
    }
    return true;
}

TP_VECTORISED static bool turn_ring(struct ring *ring, struct tp_error *err)
{
    const bool is_plain = tp_board_is_plain(ring->board);
    bool sound = true;
    for (size_t turn = 0, idle = 0;
         sound && idle <= ring->mask && (double)turn <= ring->limit * ring->buckets_per_cost;
         turn++) {
        idle = tp_bucket_count(&ring->buckets[turn & ring->mask]) == 0 ? idle + 1 : 0;
        if (idle == 0)
            sound = is_plain ? empty_bucket(ring, turn, true, err)
                             : empty_bucket(ring, turn, false, err);
    }
    return sound;
}

static bool flood_by_buckets(const struct tp_board *board, struct tp_flood flood, double *costs,
                             struct tp_error *err)
{
    const size_t count = buckets_needed(board);
    struct ring ring = { .board = board,
                         .limit = tp_with_slack(flood.budget),
                         .buckets_per_cost = 1 / board->least_cost,
                         .mask = count - 1 };
    ring.costs = costs;
    bool sound = (ring.buckets = tp_alloc(count, sizeof *ring.buckets, err)) &&
                 (ring.pending = tp_alloc(board->size, 1, err));
    for (size_t i = 0; sound && i < flood.source_count; i++)
        sound = tp_bucket_push(ring.buckets, tp_board_place(board, flood.sources[i]), err);
    sound = sound && memcpy(ring.pending, board->exits, board->size) && turn_ring(&ring, err);
    for (tp_place place = 0; ring.limit < INFINITY && place < board->size; place++)
        costs[place] = costs[place] <= ring.limit ? costs[place] : INFINITY;

    for (size_t i = 0; ring.buckets && i < count; i++)
        free(ring.buckets[i].start);
    free(ring.buckets);
    free(ring.bettered.start);
    free(ring.pending);
    return sound;
}

/* By a heap, for all else. A cell's key is its turn and then what that turn has spent, in one
 * number. */

struct march {
    const struct tp_board *board;
    struct tp_flood flood;
    struct tp_costs result;
    double limit, turn_span;
    double *keys; /* the costs themselves, when there are no turns */
    tp_heap heap;
};

static bool march_from(struct march *march, tp_place from, bool is_source, struct tp_error *err)
{
    const struct tp_board *board = march->board;
    const int32_t *offsets = tp_board_offsets(board, from);
    const int32_t turn = march->result.turns ? TP_MAX(march->result.turns[from], 1) : 1;
    const double spent = march->keys[from] - (turn - 1) * march->turn_span;
    const bool is_stopped = board->stops && board->stops[from] && !is_source;
    for (unsigned exits = board->exits[from]; exits; exits &= exits - 1) {
        const int way = __builtin_ctz(exits);
        const tp_place to = tp_board_step(board, from, offsets[way]);
        const double step = tp_board_cost(board, to) * board->lengths[way];
        const bool waits =
            is_stopped || spent + step > march->limit + turn * march->turn_span * 1e-14;
        const double key = waits ? turn * march->turn_span + step : march->keys[from] + step;
        if ((waits && (turn >= march->flood.turns || step > march->limit)) ||
            key >= march->keys[to])
            continue;
        march->keys[to] = key;
        if (march->result.turns) {
            march->result.turns[to] = turn + waits;
            march->result.costs[to] = march->result.costs[from] + step;
        }
        if (!tp_heap_push(&march->heap, key, to, err))
            return false;
    }
    return true;
}

static double *new_costs(const struct tp_board *board, struct tp_flood flood, struct tp_error *err)
{
    double *costs = tp_alloc(board->size, sizeof *costs, err);
    for (tp_place place = 0; costs && place < board->size; place++)
        costs[place] = INFINITY;
    for (size_t i = 0; costs && i < flood.source_count; i++)
        costs[tp_board_place(board, flood.sources[i])] = 0;
    return costs;
}

static bool flood_by_heap(const struct tp_board *board, struct tp_flood flood,
                          struct tp_costs result, struct tp_error *err)
{
    struct march march = {
        board, flood, result, tp_with_slack(flood.budget), 0, result.costs, { 0 }
    };
    if (flood.turns > 0) {
        march.turn_span = 2 * TP_MIN(flood.budget, board->most_cost * 2 * board->size) + 1;
        march.keys = new_costs(board, flood, err);
    }
    bool sound = march.keys != NULL;
    for (size_t i = 0; sound && i < flood.source_count; i++)
        sound = march_from(&march, tp_board_place(board, flood.sources[i]), true, err);
    while (sound && march.heap.count > 0) {
        const struct tp_waiting next = tp_heap_pop(&march.heap);
        sound = next.key > march.keys[next.place] || march_from(&march, next.place, false, err);
    }
    free(march.heap.items);
    if (flood.turns > 0)
        free(march.keys);
    return sound;
}

bool tp_flood(const struct tp_board *board, struct tp_flood flood, struct tp_costs *result,
              struct tp_error *err)
{
    *result = (struct tp_costs){ .costs = new_costs(board, flood, err) };
    if (!result->costs ||
        (flood.turns > 0 && !(result->turns = tp_alloc(board->size, sizeof *result->turns, err))))
        return false;
    if (flood.turns == 0 && !board->stops && buckets_needed(board) > 0)
        return flood_by_buckets(board, flood, result->costs, err);
    return flood_by_heap(board, flood, *result, err);
}
