#include "event/future.h"

static const int64_t endless = (int64_t)1 << 40;

bool tp_future_open(struct tp_future *future, const struct tp_plan *plan, struct tp_error *err)
{
    const size_t variables = plan->variable_count;
    *future = (struct tp_future){ .plan = plan };
    return tp_sweep_open(&future->reach, plan, err) &&
           (future->is_possible = tp_alloc(plan->moves.count, sizeof(bool), err)) &&
           (future->spans = tp_alloc(variables, sizeof *future->spans, err)) &&
           (future->drifts = tp_alloc(variables, sizeof *future->drifts, err)) &&
           (future->has_added = tp_alloc(plan->quest->events.count, sizeof(bool), err)) &&
           (future->changed = tp_alloc(variables, sizeof *future->changed, err)) &&
           (future->is_changed = tp_alloc(variables, sizeof(bool), err));
}

void tp_future_close(struct tp_future *future)
{
    tp_sweep_close(&future->reach);
    tp_free_all(future->is_possible, future->spans, future->drifts, future->has_added,
                future->changed, future->is_changed);
}

static void note_effect(struct tp_future *future, const struct tp_move *move,
                        struct tp_effect effect)
{
    struct tp_drift *drift = &future->drifts[effect.variable];
    int64_t *reach = effect.amount < 0 ? &drift->down : &drift->up;
    drift->writer =
        drift->writer == TP_ABSENT || drift->writer == move->event ? move->event : TP_SEVERAL;
    if (!effect.adds)
        drift->sets = (struct tp_interval){ TP_MIN(drift->sets.low, effect.amount),
                                            TP_MAX(drift->sets.high, effect.amount) };
    else if (effect.amount != 0 && !future->plan->quest->events.items[move->event].program.once)
        *reach = endless;
    else if (!future->has_added[move->event])
        *reach = TP_MIN(*reach + abs(effect.amount), endless);

    const struct tp_interval old = future->spans[effect.variable];
    const struct tp_interval span = tp_future_span(future, effect.variable);
    future->spans[effect.variable] = span;
    if ((span.low != old.low || span.high != old.high) && !future->is_changed[effect.variable]) {
        future->is_changed[effect.variable] = true;
        future->changed[future->changed_count++] = effect.variable;
    }
}

static void try_moves(struct tp_future *future, const struct tp_move_index *index, uint32_t key)
{
    const struct tp_plan *plan = future->plan;
    const struct tp_run run = tp_moves_of(index, key);
    plan->effort->left -= run.end - run.first;
    for (uint32_t i = run.first; i < run.end; i++) {
        const struct tp_move *move = &plan->moves.items[index->moves[i]];
        if (future->is_possible[index->moves[i]] || !tp_sweep_has(&future->reach, move->from) ||
            tp_plan_odds(plan, move->guard, future->spans) == TP_SURELY_NOT)
            continue;
        future->is_possible[index->moves[i]] = true;
        if (move->ending != TP_PLAYING ||
            (move->event == future->barred && move->event != TP_ABSENT))
            continue;
        tp_sweep_add(&future->reach, move->to);
        for (uint32_t j = move->effects.first; j < move->effects.end; j++)
            note_effect(future, move, plan->effects.items[j]);
        if (move->event != TP_ABSENT)
            future->has_added[move->event] = true;
    }
}

void tp_future_foresee(struct tp_future *future, const int32_t *values, uint32_t node,
                       uint32_t barred)
{
    const struct tp_plan *plan = future->plan;
    future->values = values;
    future->barred = barred;
    memset(future->is_possible, 0, plan->moves.count);
    memset(future->has_added, 0, plan->quest->events.count);
    for (uint32_t i = 0; i < plan->variable_count; i++) {
        future->spans[i] = (struct tp_interval){ values[i], values[i] };
        future->drifts[i] = (struct tp_drift){ .sets = { endless, -endless }, .writer = TP_ABSENT };
    }
    plan->effort->left -=
        (int64_t)(plan->variable_count + (plan->moves.count + plan->quest->events.count) / 16);
    tp_sweep_from(&future->reach, node);
    for (uint32_t done = 0; done < future->reach.count || future->changed_count > 0;) {
        if (done < future->reach.count) {
            try_moves(future, &plan->leaving, future->reach.found[done++]);
        } else {
            const uint32_t variable = future->changed[--future->changed_count];
            future->is_changed[variable] = false;
            try_moves(future, &plan->reading, variable);
        }
    }
}
