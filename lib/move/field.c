#include "move/field.h"

#include "move/bucket.h"
#include "move/flood.h"

/* Where a cell costs the same whole number from every side, the first step to reach it is the
 * cheapest. So each cell is queued once, and no costs are compared. */

enum { LOOK_AHEAD = 8 };

struct wave {
    const struct tp_board *board;
    uint8_t *fresh; /* each cell's cost until it is reached, and then TP_SOLID_GRADE */
    int32_t *costs; /* by place */
    struct tp_bucket buckets[TP_WHOLE_GRADES], reached;
};

static bool wave_suits(const struct tp_board *board)
{
    return tp_board_is_plain(board) && board->rules->moves == board->rules->sides &&
           board->has_whole_costs && !board->has_one_ways && !board->stops &&
           board->least_cost >= 1 && board->most_cost * board->size < INT32_MAX;
}

/* Lists the new neighbours first and queues them after, so that nothing branches on being new. */
static bool advance(struct wave *wave, struct tp_bucket *bucket, int32_t cost, struct tp_error *err)
{
    const size_t count = tp_bucket_count(bucket);
    const tp_place stride = wave->board->stride, *places = bucket->start;
    if (!tp_bucket_reserve(&wave->reached, 8 * count, err))
        return false;
    uint8_t *fresh = wave->fresh;
    int32_t *costs = wave->costs;
    uint32_t *next = wave->reached.start;
    for (size_t i = 0; i < count; i++) {
        const tp_place from = places[i],
                       around[] = { from - stride, from - 1, from + 1, from + stride };
        __builtin_prefetch(&costs[places[TP_MIN(i + LOOK_AHEAD, count - 1)]], 1);
        costs[from] = cost;
#pragma GCC unroll 4
        for (size_t way = 0; way < TP_COUNT(around); way++) {
            const uint8_t step = fresh[around[way]];
            fresh[around[way]] = TP_SOLID_GRADE;
            next[0] = around[way];
            next[1] = step;
            next += step == TP_SOLID_GRADE ? 0 : 2;
        }
    }
    bucket->next = bucket->start;
    for (const uint32_t *pair = wave->reached.start; pair < next; pair += 2)
        if (!tp_bucket_push(&wave->buckets[((uint32_t)cost + pair[1]) % TP_WHOLE_GRADES], pair[0],
                            err))
            return false;
    return true;
}

static bool run_wave(struct wave *wave, const tp_point_list *sources, struct tp_error *err)
{
    const struct tp_board *board = wave->board;
    memcpy(wave->fresh, board->grades, board->size);
    for (tp_place place = 0; place < board->size; place++)
        wave->costs[place] = TP_NO_INTEGER;
    for (size_t i = 0; i < sources->count; i++) {
        const tp_place place = tp_board_place(board, sources->items[i]);
        wave->fresh[place] = TP_SOLID_GRADE;
        if (!tp_bucket_push(wave->buckets, place, err))
            return false;
    }
    for (int32_t cost = 0, last = 0; cost - last <= board->most_cost; cost++) {
        struct tp_bucket *bucket = &wave->buckets[cost % TP_WHOLE_GRADES];
        last = tp_bucket_count(bucket) > 0 ? cost : last;
        if (last == cost && !advance(wave, bucket, cost, err))
            return false;
    }
    return true;
}

static bool find_by_wave(const struct tp_board *board, const tp_point_list *sources,
                         struct tp_layer *field, struct tp_error *err)
{
    struct wave wave = { .board = board };
    const bool sound =
        (wave.fresh = tp_alloc_to_fill(board->size, 1, err)) &&
        (field->integers = wave.costs = tp_alloc_to_fill(board->size, sizeof(int32_t), err)) &&
        run_wave(&wave, sources, err);
    for (size_t i = 0; i < TP_WHOLE_GRADES; i++)
        free(wave.buckets[i].start);
    free(wave.reached.start);
    free(wave.fresh);
    return sound;
}

/* Returns whether they are all whole numbers that a layer of integers can hold. */
TP_VECTORISED static bool round_costs(double *costs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double cost = tp_shown_cost(costs[i]);
        costs[i] = cost < INFINITY ? cost : NAN;
    }
    for (size_t i = 0; i < count; i++)
        if (!isnan(costs[i]) && !tp_is_integer_value(costs[i]))
            return false;
    return true;
}

static bool find_by_flood(const struct tp_board *board, const tp_point_list *sources,
                          struct tp_layer *field, struct tp_error *err)
{
    struct tp_costs found;
    const bool sound = tp_flood(
        board, (struct tp_flood){ sources->items, sources->count, INFINITY, 0 }, &found, err);
    field->reals = found.costs;
    field->numbers = sound && round_costs(found.costs, board->size) ? TP_INTEGERS : TP_REALS;
    for (size_t i = 0; field->numbers == TP_INTEGERS && i < board->size; i++) {
        const int32_t whole = isnan(found.costs[i]) ? TP_NO_INTEGER : (int32_t)found.costs[i];
        memcpy((char *)field->cells + i * sizeof whole, &whole, sizeof whole);
    }
    return sound;
}

/* The search's own array becomes the layer's: fresh memory costs more than moving the rows. */
static void drop_rim(const struct tp_board *board, struct tp_layer *field)
{
    const struct tp_rect area = field->area = board->window;
    const size_t size = tp_layer_cell_size(field);
    char *cells = field->cells;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        memmove(cells + tp_rect_index(area, area.x, y) * size,
                cells + tp_board_place(board, (struct tp_point){ area.x, y }) * size,
                (size_t)area.width * size);
}

struct tp_layer *tp_find_field(const struct tp_board *board, const tp_point_list *sources,
                               struct tp_error *err)
{
    struct tp_layer *field = tp_layer_new(TP_LAYER_DATA, err);
    if (field && (wave_suits(board) ? find_by_wave : find_by_flood)(board, sources, field, err)) {
        drop_rim(board, field);
        return field;
    }
    tp_layer_free(field);
    return NULL;
}
