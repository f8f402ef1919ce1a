/* Whether a move loses no way to win. */
#include "event/judge.h"

static bool changes_nothing(const struct tp_plan *plan, const struct tp_move *move,
                            const struct tp_interval *spans)
{
    for (uint32_t i = move->effects.first; i < move->effects.end; i++)
        if (tp_trend_of(plan->effects.items[i], spans[plan->effects.items[i].variable]))
            return false;
    return move->ending == TP_PLAYING;
}

bool tp_is_free_after(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return changes_nothing(judge->plan, move, judge->after) &&
           tp_plan_odds(judge->plan, move->guard, judge->after) == TP_SURELY;
}

static bool is_walkable_after(struct tp_judge *judge, uint32_t from, uint32_t to)
{
    const enum tp_heading heading = tp_quicker_heading(judge->plan, from, to);
    tp_sweep_from(&judge->near, heading == TP_FORWARD ? from : to);
    return tp_sweep_spread(&judge->near, heading, heading == TP_FORWARD ? to : from,
                           tp_is_free_after, judge);
}

static bool commutes(struct tp_effect effect, struct tp_drift others)
{
    if (others.sets.low > others.sets.high)
        return effect.adds || others.down + others.up == 0;
    return !effect.adds && others.down + others.up == 0 && others.sets.low == effect.amount &&
           others.sets.high == effect.amount;
}

static bool strays(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return judge->future.is_possible[move - judge->plan->moves.items] &&
           !tp_sweep_has(&judge->near, move->to);
}

static bool can_win_at(const struct tp_plan *plan, uint32_t node, tp_claim guard)
{
    const struct tp_run run = tp_moves_of(&plan->leaving, node);
    plan->effort->left -= run.end - run.first;
    for (uint32_t i = run.first; i < run.end; i++) {
        const struct tp_move *move = &plan->moves.items[plan->leaving.moves[i]];
        if (move->ending == TP_WON && move->guard == guard)
            return true;
    }
    return false;
}

/* Whether a move that wins, or one that is made on the spot, could as well be made from that node.
 * The judged event is an exception: what follows it is not in this future, and may hang on where it
 * fired. */
static bool has_twin_at(const struct tp_judge *judge, const struct tp_move *move, uint32_t node)
{
    const struct tp_plan *plan = judge->plan;
    if (move->ending == TP_WON)
        return can_win_at(plan, node, move->guard);
    if (move->to != move->from || move->warps || move->event == judge->move->event)
        return false;
    const struct tp_run run = tp_moves_of(&plan->firing, move->event);
    plan->effort->left -= run.end - run.first;
    for (uint32_t i = run.first; i < run.end; i++) {
        const struct tp_move *twin = &plan->moves.items[plan->firing.moves[i]];
        if (twin->from == node && twin->guard == move->guard)
            return true;
    }
    return false;
}

static bool never_falls(const struct tp_judge *judge, tp_claim claim)
{
    const struct tp_shift any_change = { judge->widest, judge->widest, judge->all_trends };
    judge->plan->effort->left -= tp_claim_size(&judge->plan->logic, claim);
    return !tp_claim_may_fall(&judge->plan->logic, claim, &any_change);
}

static bool stays_passable(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return tp_plan_odds(judge->plan, move->passable, judge->after) == TP_SURELY &&
           never_falls(judge, move->passable);
}

/* The step onto an exit that wants every coin is lost only by turning into a win. If that win stays
 * open and in reach for good, it matters not what lay beyond. */
static bool turns_into_win(struct tp_judge *judge, const struct tp_move *lost)
{
    const struct tp_plan *plan = judge->plan;
    if (!can_win_at(plan, lost->from, tp_not(lost->guard)) ||
        !never_falls(judge, tp_not(lost->guard)))
        return false;
    judge->counts_on_win = true;
    tp_sweep_from(&judge->far, judge->move->from);
    return tp_sweep_spread(&judge->far, TP_FORWARD, lost->from, stays_passable, judge);
}

/* A move that is lost is no loss if it does nothing, and leads only to where nothing new can be
 * done or to where the player can walk anyway. The exit that wins once all keys are held is such.
 */
static bool is_no_loss(struct tp_judge *judge, const struct tp_move *lost)
{
    const struct tp_plan *plan = judge->plan;
    if (!changes_nothing(plan, lost, judge->future.spans))
        return false;
    tp_sweep_from(&judge->near, lost->from);
    if (tp_sweep_spread(&judge->near, TP_FORWARD, lost->to, tp_is_free_after, judge))
        return true;
    judge->skips_nodes = true;
    tp_sweep_from(&judge->far, lost->to);
    tp_sweep_spread(&judge->far, TP_FORWARD, TP_ABSENT, strays, judge);
    for (uint32_t i = 0; i < judge->far.count; i++) {
        const struct tp_run run = tp_moves_of(&plan->leaving, judge->far.found[i]);
        for (uint32_t j = run.first; j < run.end; j++) {
            const struct tp_move *move = &plan->moves.items[plan->leaving.moves[j]];
            if (judge->future.is_possible[plan->leaving.moves[j]] && move->ending != TP_LOST &&
                !changes_nothing(plan, move, judge->future.spans) &&
                !has_twin_at(judge, move, lost->from))
                return turns_into_win(judge, lost);
        }
    }
    return true;
}

/* Judged with no variable held still, so that the answer serves every errand. */
static bool is_never_a_loss(struct tp_judge *judge, const struct tp_move *lost)
{
    enum { UNJUDGED, NO_LOSS, LOSS };
    uint8_t *loss = &judge->losses[lost - judge->plan->moves.items];
    if (*loss == UNJUDGED) {
        const struct tp_move *errand = judge->move;
        tp_judge_put_down(judge);
        *loss = is_no_loss(judge, lost) ? NO_LOSS : LOSS;
        tp_judge_take_up(judge, errand);
    }
    return *loss == NO_LOSS;
}

static bool may_be_lost(const struct tp_judge *judge, const struct tp_move *move)
{
    const struct tp_shift change = { judge->future.spans, judge->after, judge->trends };
    judge->plan->effort->left -= tp_claim_size(&judge->plan->logic, move->guard);
    return tp_may_happen(judge, move) && move->ending != TP_LOST &&
           tp_claim_may_fall(&judge->plan->logic, move->guard, &change);
}

static bool is_kept(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return (judge->future.is_possible[move - judge->plan->moves.items] &&
            !may_be_lost(judge, move)) ||
           tp_is_free_after(move, judge);
}

/* Only a move from a node that the player still comes to can be missed. */
static bool spares_readers(struct tp_judge *judge, uint32_t variable)
{
    const struct tp_plan *plan = judge->plan;
    const struct tp_run run = tp_moves_of(&plan->reading, variable);
    for (uint32_t i = run.first; i < run.end; i++) {
        const struct tp_move *reader = &plan->moves.items[plan->reading.moves[i]];
        if (!may_be_lost(judge, reader) || (judge->is_surveying && is_never_a_loss(judge, reader)))
            continue;
        if (judge->is_surveying)
            return false;
        if (judge->kept.count == 0) {
            tp_sweep_from(&judge->kept, judge->move->from);
            tp_sweep_spread(&judge->kept, TP_FORWARD, TP_ABSENT, is_kept, judge);
        }
        if (tp_sweep_has(&judge->kept, reader->from) && !is_no_loss(judge, reader))
            return false;
    }
    return true;
}

bool tp_judge_is_harmless(struct tp_judge *judge)
{
    const struct tp_plan *plan = judge->plan;
    const struct tp_move *move = judge->move;
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = plan->effects.items[i];
        if (!commutes(effect, judge->future.drifts[effect.variable]) ||
            !spares_readers(judge, effect.variable))
            return false;
    }
    /* Any step that would have fired the event later must be possible without it. */
    const struct tp_run run = tp_moves_of(&plan->firing, move->event);
    for (uint32_t i = run.first; move->way != TP_DIRECTIONS && i < run.end; i++) {
        const struct tp_move *step = &plan->moves.items[plan->firing.moves[i]];
        if (judge->future.is_possible[plan->firing.moves[i]] &&
            !is_walkable_after(judge, step->from, step->to))
            return false;
    }
    return is_walkable_after(judge, move->to, move->from);
}
