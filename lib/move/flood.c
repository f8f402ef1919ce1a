#include "move/flood.h"

#include <string.h>

#include "move/heap.h"

/* By buckets. Each spans the least that a step can cost, so no cell in one can better another in
 * it, and they may be taken in any order. They form a ring that a step cannot go round. */

enum { MAX_BUCKETS = 1 << 12, FIRST_BUCKET_ROOM = 64, LOOK_AHEAD = 12 };

struct bucket {
    tp_place *next, *end, *start;
};

struct ring {
    const struct tp_board *board;
    double *costs;
    double limit, buckets_per_cost;
    struct bucket *buckets;
    size_t mask;      /* the number of buckets, less 1 */
    uint8_t *pending; /* each cell's exits, until they have been taken */
};

static size_t buckets_needed(const struct tp_board *board)
{
    const double span = board->most_cost * M_SQRT2 / board->least_cost + 3;
    size_t count = 1;
    while ((double)count < span && count <= MAX_BUCKETS)
        count *= 2;
    return board->least_cost > 1e-100 && count <= MAX_BUCKETS ? count : 0;
}

/* A bucket always has room for one more, so a cell can be written before it is known to be wanted.
 */
static bool widen(struct bucket *bucket, struct tp_error *err)
{
    const size_t count = (size_t)(bucket->next - bucket->start),
                 room = TP_MAX(2 * count, FIRST_BUCKET_ROOM);
    tp_place *start = reallocarray(bucket->start, room, sizeof *start);
    if (!start)
        return tp_fail_memory(err);
    *bucket = (struct bucket){ start + count, start + room, start };
    return true;
}

/* Whether a step is any better is a toss-up, so nothing here branches on it. `way_step` is 2 when
 * only every other direction is a move. */
static inline __attribute__((always_inline)) bool spread(const struct ring *ring, tp_place from,
                                                         size_t turn, unsigned way_step,
                                                         bool is_plain, struct tp_error *err)
{
    const struct tp_board *board = ring->board;
    const int32_t *offsets = is_plain ? board->offsets[0] : tp_board_offsets(board, from);
    double *costs = ring->costs;
    const double here = costs[from];
    const unsigned exits = board->exits[from];
#pragma GCC unroll 8
    for (unsigned way = 0; way < TP_DIRECTIONS; way += way_step) {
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
        const bool is_better = new_bits < old_bits;
        old_bits = is_better ? new_bits : old_bits;
        memcpy(&costs[to], &old_bits, sizeof cost);

        const size_t due = (size_t)(int64_t)(cost * ring->buckets_per_cost);
        struct bucket *bucket = &ring->buckets[TP_MAX(due, turn + 1) & ring->mask];
        *bucket->next = to;
        bucket->next += is_better;
        if (__builtin_expect(bucket->next == bucket->end, 0) && !widen(bucket, err))
            return false;
    }
    return true;
}

/* Drops the cells that a cheaper way has reached since they were put in. Returns how many are left.
 */
static size_t sift(const struct ring *ring, const struct bucket *bucket)
{
    size_t kept = 0;
    for (const tp_place *at = bucket->start; at < bucket->next; at++) {
        const tp_place place = *at;
        bucket->start[kept] = place;
        kept += ring->pending[place] != 0;
        ring->pending[place] = 0;
    }
    return kept;
}

static inline __attribute__((always_inline)) bool empty_bucket(const struct ring *shared,
                                                               size_t turn, unsigned way_step,
                                                               bool is_plain, struct tp_error *err)
{
    const struct ring ring = *shared;
    struct bucket *bucket = &ring.buckets[turn & ring.mask];
    const size_t count = sift(&ring, bucket), stride = ring.board->stride;
    const tp_place *places = bucket->start;
    for (size_t i = 0; i < count; i++) {
        const tp_place soon = places[TP_MIN(i + LOOK_AHEAD, count - 1)];
        for (size_t near = soon - stride; near <= soon + stride; near += stride) {
            __builtin_prefetch(&ring.costs[near]);
            __builtin_prefetch(&ring.board->grades[near]);
        }
        if (!spread(&ring, places[i], turn, way_step, is_plain, err))
            return false;
    }
    bucket->next = bucket->start;
    return true;
}

TP_VECTORISED static bool turn_ring(const struct ring *ring, struct tp_error *err)
{
    const struct tp_board *board = ring->board;
    const bool is_plain = !tp_grid_is_staggered(&board->rules->map->grid) && !board->wraps_x &&
                          !board->wraps_y && !board->costs;
    const bool has_diagonals = board->rules->moves != board->rules->sides;
    bool sound = true;
    for (size_t turn = 0, idle = 0;
         sound && idle <= ring->mask && (double)turn <= ring->limit * ring->buckets_per_cost;
         turn++) {
        const struct bucket *bucket = &ring->buckets[turn & ring->mask];
        idle = bucket->next == bucket->start ? idle + 1 : 0;
        if (idle > 0)
            continue;
        if (!is_plain)
            sound = empty_bucket(ring, turn, 1, false, err);
        else
            sound = has_diagonals ? empty_bucket(ring, turn, 1, true, err)
                                  : empty_bucket(ring, turn, 2, true, err);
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
    for (size_t i = 0; sound && i < count; i++)
        sound = widen(&ring.buckets[i], err);
    for (size_t i = 0; sound && i < flood.source_count; i++) {
        *ring.buckets->next++ = tp_board_place(board, flood.sources[i]);
        sound = ring.buckets->next < ring.buckets->end || widen(ring.buckets, err);
    }
    sound = sound && memcpy(ring.pending, board->exits, board->size) && turn_ring(&ring, err);
    for (tp_place place = 0; ring.limit < INFINITY && place < board->size; place++)
        costs[place] = costs[place] <= ring.limit ? costs[place] : INFINITY;

    for (size_t i = 0; ring.buckets && i < count; i++)
        free(ring.buckets[i].start);
    free(ring.buckets);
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
