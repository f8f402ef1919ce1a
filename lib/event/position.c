#include "event/position.h"

bool tp_position_open(struct tp_position *position, const struct tp_plan *plan,
                      struct tp_error *err)
{
    *position = (struct tp_position){ .plan = plan };
    return (position->values = tp_alloc(plan->variable_count + 1, sizeof *position->values, err)) &&
           tp_sweep_open(&position->ahead, plan, err) && tp_sweep_open(&position->area, plan, err);
}

void tp_position_close(struct tp_position *position)
{
    free(position->values);
    tp_sweep_close(&position->ahead);
    tp_sweep_close(&position->area);
}

bool tp_position_ignores(const struct tp_position *position, const struct tp_move *move)
{
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = position->plan->effects.items[i];
        const int32_t value = position->values[effect.variable];
        if (tp_plan_result(position->plan, effect, value) != value)
            return false;
    }
    return true;
}

static bool is_free(const struct tp_move *move, const void *context)
{
    const struct tp_position *position = context;
    return tp_position_ignores(position, move) &&
           tp_plan_holds(position->plan, move->guard, position->values);
}

static bool is_free_ahead(const struct tp_move *move, const void *context)
{
    const struct tp_position *position = context;
    return tp_sweep_has(&position->ahead, move->from) && is_free(move, position);
}

void tp_position_find_area(struct tp_position *position)
{
    tp_sweep_from(&position->ahead, tp_position_node(position));
    tp_sweep_spread(&position->ahead, TP_FORWARD, TP_ABSENT, is_free, position);
    tp_sweep_from(&position->area, tp_position_node(position));
    tp_sweep_spread(&position->area, TP_BACKWARD, TP_ABSENT, is_free_ahead, position);
}

static bool make_one(struct tp_position *position, const struct tp_move *move, struct tp_error *err)
{
    const struct tp_plan *plan = position->plan;
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = plan->effects.items[i];
        const int64_t value = tp_plan_result(plan, effect, position->values[effect.variable]);
        if (llabs(value) > TP_MAX_VALUE)
            return tp_give_up(plan->effort, err, "a variable passes %d", TP_MAX_VALUE);
        position->values[effect.variable] = (int32_t)value;
    }
    position->values[plan->variable_count] = (int32_t)move->to;
    return !position->note || position->note(position->listener, move, true, err);
}

bool tp_position_walk(struct tp_position *position, uint32_t node, struct tp_error *err)
{
    const struct tp_plan *plan = position->plan;
    const uint32_t here = tp_position_node(position);
    const struct tp_run run = tp_moves_of(&plan->leaving, here);
    const bool is_narrow = here != node && tp_quicker_heading(plan, here, node) == TP_FORWARD;
    for (uint32_t i = run.first; is_narrow && i < run.end; i++) {
        const struct tp_move *move = &plan->moves.items[plan->leaving.moves[i]];
        if (move->to == node && move->ending == TP_PLAYING && is_free(move, position))
            return make_one(position, move, err);
    }
    struct tp_sweep *sweep = &position->ahead;
    tp_sweep_from(sweep, node);
    tp_sweep_spread(sweep, TP_BACKWARD, here, is_free, position);
    while (tp_position_node(position) != node)
        if (!make_one(position, &plan->moves.items[sweep->moves[tp_position_node(position)]], err))
            return false;
    return true;
}

static const struct tp_move *forced_move(const struct tp_position *position, struct tp_error *err)
{
    const struct tp_plan *plan = position->plan;
    for (uint32_t i = plan->leaving.starts[tp_position_node(position)];; i++) {
        const struct tp_move *move = &plan->moves.items[plan->leaving.moves[i]];
        if (tp_plan_holds(plan, move->guard, position->values))
            return move;
        if (position->note && !position->note(position->listener, move, false, err))
            return NULL;
    }
}

bool tp_position_make(struct tp_position *position, const struct tp_move *move,
                      enum tp_ending *ending, struct tp_error *err)
{
    const struct tp_station *nodes = position->plan->nodes.items;
    for (int entries = 1;; move = NULL) {
        if ((!move && !(move = forced_move(position, err))) || !make_one(position, move, err))
            return false;
        if ((*ending = move->ending) != TP_PLAYING || !nodes[move->to].is_passing)
            return true;
        if ((entries += nodes[move->to].stage != nodes[move->from].stage) >= TP_MAX_ENTRIES)
            return tp_give_up(position->plan->effort, err,
                              "start events warp the player %d times without a stop", entries);
    }
}
