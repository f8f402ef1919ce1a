#include "event/judge.h"

static void note_whole_game(struct tp_judge *judge, const int32_t *zeros)
{
    tp_future_foresee(&judge->future, zeros, TP_ORIGIN, TP_ABSENT);
    for (uint32_t i = 0; i < judge->plan->variable_count; i++) {
        const struct tp_drift drift = judge->future.drifts[i];
        const struct tp_interval span = judge->widest[i] = judge->future.spans[i];
        judge->all_trends[i] =
            (uint8_t)((drift.up > 0 || drift.sets.high > span.low ? TP_MAY_RISE : 0) |
                      (drift.down > 0 || drift.sets.low < span.high ? TP_MAY_FALL : 0));
    }
}

bool tp_judge_open(struct tp_judge *judge, const struct tp_plan *plan, struct tp_error *err)
{
    *judge = (struct tp_judge){ .plan = plan };
    int32_t *zeros = tp_alloc(plan->variable_count, sizeof *zeros, err);
    const bool sound =
        zeros && tp_future_open(&judge->future, plan, err) &&
        (judge->widest = tp_alloc(plan->variable_count, sizeof *judge->widest, err)) &&
        (judge->all_trends = tp_alloc(plan->variable_count, 1, err)) &&
        (judge->after = tp_alloc(plan->variable_count, sizeof *judge->after, err)) &&
        (judge->known = tp_alloc(plan->variable_count, sizeof *judge->known, err)) &&
        (judge->trends = tp_alloc(plan->variable_count, 1, err)) &&
        (judge->losses = tp_alloc(plan->moves.count, 1, err)) &&
        tp_sweep_open(&judge->beat, plan, err) && tp_sweep_open(&judge->homing, plan, err) &&
        tp_sweep_open(&judge->live, plan, err) && tp_sweep_open(&judge->kept, plan, err) &&
        tp_sweep_open(&judge->near, plan, err) && tp_sweep_open(&judge->far, plan, err);
    if (sound)
        note_whole_game(judge, zeros);
    free(zeros);
    return sound;
}

void tp_judge_close(struct tp_judge *judge)
{
    tp_future_close(&judge->future);
    tp_sweep_close(&judge->homing);
    tp_sweep_close(&judge->live);
    tp_sweep_close(&judge->kept);
    tp_sweep_close(&judge->near);
    tp_sweep_close(&judge->far);
    tp_sweep_close(&judge->beat);
    tp_free_all(judge->after, judge->known, judge->trends, judge->losses, judge->widest,
                judge->all_trends);
}

void tp_judge_take_up(struct tp_judge *judge, const struct tp_move *move)
{
    const struct tp_plan *plan = judge->plan;
    const struct tp_future *future = &judge->future;
    judge->move = move;
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = plan->effects.items[i];
        const int32_t value = future->values[effect.variable];
        struct tp_interval *span = &future->spans[effect.variable];
        if (future->drifts[effect.variable].writer == move->event)
            judge->after[effect.variable] = *span = (struct tp_interval){ value, value };
        judge->trends[effect.variable] = (uint8_t)tp_trend_of(effect, *span);
    }
    tp_apply_to_spans(plan, move, judge->after);
}

void tp_judge_put_down(struct tp_judge *judge)
{
    const struct tp_future *future = &judge->future;
    for (uint32_t i = judge->move->effects.first; i < judge->move->effects.end; i++) {
        const uint32_t variable = judge->plan->effects.items[i].variable;
        judge->after[variable] = future->spans[variable] = tp_future_span(future, variable);
        judge->trends[variable] = 0;
    }
    judge->move = &judge->idle;
}

void tp_judge_consider(struct tp_judge *judge, const int32_t *values, const struct tp_move *move)
{
    const size_t variables = judge->plan->variable_count;
    judge->skips_nodes = judge->counts_on_win = judge->is_surveying = false;
    judge->kept.count = 0;
    tp_future_foresee(&judge->future, values, move->from, move->event);
    memcpy(judge->after, judge->future.spans, variables * sizeof *judge->after);
    memset(judge->trends, 0, variables);
    tp_judge_take_up(judge, move);
}

/* Errands */

static bool is_free_and_near(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return tp_sweep_has(&judge->near, move->from) && tp_is_free_after(move, judge);
}

bool tp_judge_survey(struct tp_judge *judge, const int32_t *values, uint32_t node,
                     bool must_be_inevitable)
{
    const uint32_t no_event = (uint32_t)judge->plan->quest->events.count;
    judge->idle =
        (struct tp_move){ .from = node, .to = node, .event = no_event, .guard = TP_ALWAYS };
    tp_judge_consider(judge, values, &judge->idle);
    judge->is_surveying = judge->skips_nodes = true;
    if (must_be_inevitable && !tp_judge_all_recoverable(judge))
        return false;
    memset(judge->losses, 0, judge->plan->moves.count);
    tp_sweep_from(&judge->near, node);
    tp_sweep_spread(&judge->near, TP_FORWARD, TP_ABSENT, tp_is_free_after, judge);
    tp_sweep_from(&judge->beat, node);
    tp_sweep_spread(&judge->beat, TP_BACKWARD, TP_ABSENT, is_free_and_near, judge);
    return true;
}

/* If the move is harmless, nothing else gives that variable another value. */
static bool sets_anew(const struct tp_judge *judge, const struct tp_move *move)
{
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = judge->plan->effects.items[i];
        if (!effect.adds && judge->future.values[effect.variable] != effect.amount)
            return true;
    }
    return false;
}

bool tp_judge_is_errand(struct tp_judge *judge, const struct tp_move *move)
{
    if (move->ending != TP_PLAYING || move->warps || !sets_anew(judge, move) ||
        !tp_sweep_has(&judge->beat, move->from))
        return false;
    tp_judge_take_up(judge, move);
    const bool is_errand =
        tp_plan_odds(judge->plan, move->guard, judge->future.spans) == TP_SURELY &&
        tp_judge_is_harmless(judge);
    tp_judge_put_down(judge);
    return is_errand;
}
