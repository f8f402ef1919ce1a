/* From a proof's moves between nodes to the player's steps between cells. */
#include "event/proof.h"

struct speller {
    const struct tp_plan *plan;
    tp_order_list *orders;
    tp_place *queue;
    uint8_t *ways; /* by place: 1 more than the direction that leads toward the goal */
    struct tp_error *err;
};

static bool add_order(const struct speller *speller, struct tp_order order)
{
    tp_order_list *orders = speller->orders;
    struct tp_order *last = orders->count > 0 ? &orders->items[orders->count - 1] : NULL;
    if (!last || last->kind != TP_ORDER_STEP || order.kind != TP_ORDER_STEP ||
        last->subject != order.subject)
        return tp_list_push(orders, order, speller->err);
    last->amount++;
    return true;
}

/* Within one node, where every cell is joined to the rest by steps that go both ways. */
static bool walk(const struct speller *speller, const struct tp_land *land, tp_place at,
                 tp_place goal)
{
    const struct tp_board *board = &land->board;
    size_t count = 0;
    speller->ways[speller->queue[count++] = goal] = UINT8_MAX;
    for (size_t done = 0; !speller->ways[at]; done++) {
        const tp_place from = speller->queue[done];
        for (unsigned way = 0; way < TP_DIRECTIONS; way++) {
            const unsigned back = (way + TP_DIRECTIONS / 2) % TP_DIRECTIONS;
            const tp_place to = tp_board_step(board, from, tp_board_offsets(board, from)[way]);
            if (board->rules->moves >> way & 1 && land->nodes[to] == land->nodes[goal] &&
                !speller->ways[to] && board->exits[to] >> back & 1)
                speller->ways[speller->queue[count++] = to] = (uint8_t)(back + 1);
        }
    }
    bool sound = true;
    while (sound && at != goal) {
        const unsigned way = speller->ways[at] - 1U;
        sound = add_order(speller, (struct tp_order){ TP_ORDER_STEP, way, 1 });
        at = tp_board_step(board, at, tp_board_offsets(board, at)[way]);
    }
    while (count > 0)
        speller->ways[speller->queue[--count]] = 0;
    return sound;
}

static bool spell(const struct speller *speller, const struct tp_move *move, struct tp_point at)
{
    const struct tp_plan *plan = speller->plan;
    const struct tp_land *land = &plan->lands[plan->nodes.items[move->from].stage];
    if (!walk(speller, land, tp_board_place(&land->board, at),
              tp_board_place(&land->board, move->cell)))
        return false;
    for (uint32_t i = move->outside.first; i < move->outside.end; i++)
        if (!add_order(speller, (struct tp_order){ TP_ORDER_SET, plan->effects.items[i].variable,
                                                   plan->effects.items[i].amount }))
            return false;
    return add_order(speller, move->way == TP_DIRECTIONS
                                  ? (struct tp_order){ TP_ORDER_ACT, move->event, 0 }
                                  : (struct tp_order){ TP_ORDER_STEP, move->way, 1 });
}

bool tp_proof_orders(const struct tp_proof *proof, tp_order_list *orders, struct tp_error *err)
{
    const struct tp_plan *plan = &proof->plan;
    struct speller speller = { .plan = plan, .orders = orders, .err = err };
    size_t places = 0;
    for (size_t i = 0; proof->trail.count > 0 && i < plan->quest->stages.count; i++)
        places = TP_MAX(places, plan->lands[i].board.size);
    bool sound = (speller.queue = tp_alloc(places, sizeof *speller.queue, err)) &&
                 (speller.ways = tp_alloc(places, 1, err));
    for (size_t i = 1; sound && i < proof->trail.count; i++) {
        const struct tp_move *move = &plan->moves.items[proof->trail.items[i]];
        sound = plan->nodes.items[move->from].is_passing ||
                spell(&speller, move, plan->moves.items[proof->trail.items[i - 1]].landing);
    }
    tp_free_all(speller.queue, speller.ways);
    return sound;
}
