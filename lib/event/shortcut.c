#include "event/shortcut.h"

enum { MAX_ENTRIES = 64 }; /* a node with more is no doorway, and too slow to study */

bool tp_judge_open(struct tp_judge *judge, const struct tp_plan *plan, struct tp_error *err)
{
    *judge = (struct tp_judge){ .plan = plan };
    return tp_future_open(&judge->future, plan, err) &&
           (judge->after = tp_alloc(plan->variable_count, sizeof *judge->after, err)) &&
           (judge->known = tp_alloc(plan->variable_count, sizeof *judge->known, err)) &&
           (judge->trends = tp_alloc(plan->variable_count, 1, err)) &&
           tp_sweep_open(&judge->homing, plan, err) && tp_sweep_open(&judge->live, plan, err) &&
           tp_sweep_open(&judge->kept, plan, err) && tp_sweep_open(&judge->near, plan, err) &&
           tp_sweep_open(&judge->far, plan, err);
}

void tp_judge_close(struct tp_judge *judge)
{
    tp_future_close(&judge->future);
    tp_sweep_close(&judge->homing);
    tp_sweep_close(&judge->live);
    tp_sweep_close(&judge->kept);
    tp_sweep_close(&judge->near);
    tp_sweep_close(&judge->far);
    tp_free_all(judge->after, judge->known, judge->trends);
}

static void apply(const struct tp_plan *plan, const struct tp_move *move, struct tp_interval *spans)
{
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = plan->effects.items[i];
        const struct tp_interval base =
            effect.adds ? spans[effect.variable] : (struct tp_interval){ 0 };
        spans[effect.variable] =
            (struct tp_interval){ base.low + effect.amount, base.high + effect.amount };
    }
}

static unsigned trend_of(struct tp_effect effect, struct tp_interval span)
{
    const struct tp_interval from = effect.adds ? (struct tp_interval){ 0 } : span;
    return (effect.amount > from.low ? TP_MAY_RISE : 0U) |
           (effect.amount < from.high ? TP_MAY_FALL : 0U);
}

void tp_judge_consider(struct tp_judge *judge, const int32_t *values, const struct tp_move *move)
{
    const struct tp_plan *plan = judge->plan;
    const struct tp_interval *spans = judge->future.spans;
    judge->move = move;
    judge->skips_nodes = false;
    judge->kept.count = 0;
    tp_future_foresee(&judge->future, values, move->from, move->event);
    memcpy(judge->after, spans, plan->variable_count * sizeof *spans);
    memset(judge->trends, 0, plan->variable_count);
    apply(plan, move, judge->after);
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = plan->effects.items[i];
        judge->trends[effect.variable] = (uint8_t)trend_of(effect, spans[effect.variable]);
    }
}

/* Whether it is one of the future's moves, of some other event. */
static bool may_happen(const struct tp_judge *judge, const struct tp_move *move)
{
    return judge->future.is_possible[move - judge->plan->moves.items] &&
           move->event != judge->move->event;
}

/* Harmless */

static bool changes_nothing(const struct tp_plan *plan, const struct tp_move *move,
                            const struct tp_interval *spans)
{
    for (uint32_t i = move->effects.first; i < move->effects.end; i++)
        if (trend_of(plan->effects.items[i], spans[plan->effects.items[i].variable]))
            return false;
    return move->ending == TP_PLAYING;
}

static bool is_free_after(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return changes_nothing(judge->plan, move, judge->after) &&
           tp_plan_odds(judge->plan, move->guard, judge->after) == TP_SURELY;
}

static bool is_walkable_after(struct tp_judge *judge, uint32_t from, uint32_t to)
{
    tp_sweep_from(&judge->near, from);
    return tp_sweep_spread(&judge->near, TP_FORWARD, to, is_free_after, judge);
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

/* Whether a move that wins could as well be made from that node. */
static bool wins_from(const struct tp_plan *plan, const struct tp_move *move, uint32_t node)
{
    const struct tp_run run = tp_moves_of(&plan->leaving, node);
    plan->effort->left -= run.end - run.first;
    for (uint32_t i = run.first; move->ending == TP_WON && i < run.end; i++) {
        const struct tp_move *twin = &plan->moves.items[plan->leaving.moves[i]];
        if (twin->ending == TP_WON && twin->guard == move->guard)
            return true;
    }
    return false;
}

/* A move that is lost is no loss if it does nothing, and leads only to where nothing can be done
 * or to where the player can walk anyway. The exit that wins once all keys are held is such. */
static bool is_no_loss(struct tp_judge *judge, const struct tp_move *lost)
{
    const struct tp_plan *plan = judge->plan;
    if (!changes_nothing(plan, lost, judge->future.spans))
        return false;
    if (is_walkable_after(judge, lost->from, lost->to))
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
                !wins_from(plan, move, lost->from))
                return false;
        }
    }
    return true;
}

static bool may_be_lost(const struct tp_judge *judge, const struct tp_move *move)
{
    const struct tp_shift change = { judge->future.spans, judge->after, judge->trends };
    judge->plan->effort->left -= tp_claim_size(&judge->plan->logic, move->guard);
    return may_happen(judge, move) && move->ending != TP_LOST &&
           tp_claim_may_fall(&judge->plan->logic, move->guard, &change);
}

static bool is_kept(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return (judge->future.is_possible[move - judge->plan->moves.items] &&
            !may_be_lost(judge, move)) ||
           is_free_after(move, judge);
}

/* Only a move from a node that the player still comes to can be missed. */
static bool spares_readers(struct tp_judge *judge, uint32_t variable)
{
    const struct tp_plan *plan = judge->plan;
    const struct tp_run run = tp_moves_of(&plan->reading, variable);
    for (uint32_t i = run.first; i < run.end; i++) {
        const struct tp_move *reader = &plan->moves.items[plan->reading.moves[i]];
        if (!may_be_lost(judge, reader))
            continue;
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
    plan->effort->left -= (int64_t)plan->moves.count / 2;
    for (size_t i = 0; move->way != TP_DIRECTIONS && i < plan->moves.count; i++) {
        const struct tp_move *step = &plan->moves.items[i];
        if (judge->future.is_possible[i] && step->event == move->event &&
            !is_walkable_after(judge, step->from, step->to))
            return false;
    }
    return is_walkable_after(judge, move->to, move->from);
}

/* Inevitable. By induction: each move of the future lets the player get back, at any later time,
 * to the move that is being judged or to some node that was passed before. */

static bool is_sure(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return tp_plan_odds(judge->plan, move->passable, judge->future.spans) == TP_SURELY;
}

static void let_drift(uint32_t variable, void *context)
{
    const struct tp_judge *judge = context;
    judge->known[variable] = tp_drifted(judge->known[variable], judge->future.drifts[variable]);
}

static void forget(uint32_t variable, void *context)
{
    const struct tp_judge *judge = context;
    judge->known[variable] = judge->future.spans[variable];
}

static void visit_variables(struct tp_judge *judge, const struct tp_move *move,
                            void (*visit)(uint32_t variable, void *context))
{
    tp_claim_visit(&judge->plan->logic, move->guard, visit, judge);
    for (uint32_t i = move->effects.first; i < move->effects.end; i++)
        visit(judge->plan->effects.items[i].variable, judge);
}

/* Whether the way back from `step` is sure, given that `entry` led to where it starts. A door that
 * the player came through was open, and may be known to stay so. */
static bool is_sure_after(struct tp_judge *judge, const struct tp_move *entry,
                          const struct tp_move *step)
{
    const struct tp_plan *plan = judge->plan;
    const struct tp_run run = tp_moves_of(&plan->entering, step->from);
    bool is_open = false;
    tp_claim_assume(&plan->logic, entry->guard, judge->known);
    apply(plan, entry, judge->known);
    visit_variables(judge, entry, let_drift);
    plan->effort->left -= 4 * tp_claim_size(&plan->logic, entry->guard) + run.end - run.first;
    for (uint32_t i = run.first; !is_open && i < run.end; i++) {
        const struct tp_move *back = &plan->moves.items[plan->entering.moves[i]];
        is_open = back->from == step->to && back->ending == TP_PLAYING &&
                  tp_plan_odds(plan, back->passable, judge->known) == TP_SURELY;
    }
    visit_variables(judge, entry, forget);
    return is_open;
}

static bool can_be_retraced(struct tp_judge *judge, const struct tp_move *step)
{
    const struct tp_plan *plan = judge->plan;

    const struct tp_run entries = tp_moves_of(&plan->entering, step->from);
    if (entries.end - entries.first > MAX_ENTRIES || step->from == judge->move->from)
        return false;
    for (uint32_t i = entries.first; i < entries.end; i++) {
        const struct tp_move *entry = &plan->moves.items[plan->entering.moves[i]];
        if (may_happen(judge, entry) && entry->ending == TP_PLAYING && entry->from != entry->to &&
            !is_sure_after(judge, entry, step))
            return false;
    }
    return true;
}

static bool avoids_near(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return may_happen(judge, move) &&
           (!tp_sweep_has(&judge->near, move->to) || judge->plan->nodes.items[move->to].is_passing);
}

/* Whether every way to the step passes some node that is sure to be in reach after it. */
static bool leads_back(struct tp_judge *judge, const struct tp_move *step)
{
    tp_sweep_from(&judge->far, judge->move->from);
    return !tp_sweep_spread(&judge->far, TP_FORWARD, step->from, avoids_near, judge);
}

static bool is_any(const struct tp_move *move, const void *context)
{
    (void)move, (void)context;
    return true;
}

/* The nodes from which something that reads the move's variables could be reached. Elsewhere it
 * makes no difference whether it was made. */
static void find_live(struct tp_judge *judge)
{
    const struct tp_plan *plan = judge->plan;
    tp_sweep_from(&judge->live, judge->move->from);
    for (uint32_t i = judge->move->effects.first; i < judge->move->effects.end; i++) {
        const struct tp_run run = tp_moves_of(&plan->reading, plan->effects.items[i].variable);
        for (uint32_t j = run.first; j < run.end; j++)
            tp_sweep_add(&judge->live, plan->moves.items[plan->reading.moves[j]].from);
    }
    tp_sweep_spread(&judge->live, TP_BACKWARD, TP_ABSENT, is_any, NULL);
}

static bool is_recoverable(struct tp_judge *judge, const struct tp_move *step)
{
    if (tp_sweep_has(&judge->homing, step->to) || can_be_retraced(judge, step))
        return true;
    tp_sweep_from(&judge->near, step->to);
    if (tp_sweep_spread(&judge->near, TP_FORWARD, step->from, is_sure, judge) ||
        leads_back(judge, step))
        return true;
    if (judge->live.count == 0)
        find_live(judge);
    return judge->move->ending == TP_PLAYING && !judge->skips_nodes &&
           !tp_sweep_has(&judge->live, step->to);
}

bool tp_judge_is_inevitable(struct tp_judge *judge)
{
    const struct tp_plan *plan = judge->plan;
    if (tp_plan_odds(plan,
                     judge->move->ending == TP_WON ? judge->move->passable : judge->move->guard,
                     judge->future.spans) != TP_SURELY)
        return false;
    memcpy(judge->known, judge->future.spans, plan->variable_count * sizeof *judge->known);
    judge->live.count = 0;
    tp_sweep_from(&judge->homing, judge->move->from);
    tp_sweep_spread(&judge->homing, TP_BACKWARD, TP_ABSENT, is_sure, judge);
    for (size_t i = 0; i < plan->moves.count; i++) {
        const struct tp_move *step = &plan->moves.items[i];
        if (may_happen(judge, step) && step->ending == TP_PLAYING &&
            !plan->nodes.items[step->from].is_passing &&
            (plan->effort->left < 0 || !is_recoverable(judge, step)))
            return false;
    }
    return true;
}
