#include "move/flood.h"

#include "base/heap.h"
#include "move/rings.h"

/* Where rings do not suit, a heap does. A cell's key is its turn and then what that turn has spent,
 * in one number. */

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
    double *costs = tp_alloc_to_fill(board->size + 1, sizeof *costs, err);
    for (tp_place place = 0; costs && place <= board->size; place++)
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
    if (tp_rings_suit(board, flood))
        return tp_flood_by_rings(board, flood, result->costs, err);
    return flood_by_heap(board, flood, *result, err);
}
