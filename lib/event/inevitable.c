/* Whether a move can always be made later. By induction: each move of the future lets the player
 * get back, at any later time, to the move that is being judged or to some node that was passed
 * before. */
#include "event/judge.h"

enum { MAX_ENTRIES = 64 }; /* a node with more is no doorway, and too slow to study */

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
    tp_apply_to_spans(plan, entry, judge->known);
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
        if (tp_may_happen(judge, entry) && entry->ending == TP_PLAYING &&
            entry->from != entry->to && !is_sure_after(judge, entry, step))
            return false;
    }
    return true;
}

static bool avoids_near(const struct tp_move *move, const void *context)
{
    const struct tp_judge *judge = context;
    return tp_may_happen(judge, move) &&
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

bool tp_judge_all_recoverable(struct tp_judge *judge)
{
    const struct tp_plan *plan = judge->plan;
    memcpy(judge->known, judge->future.spans, plan->variable_count * sizeof *judge->known);
    judge->live.count = 0;
    tp_sweep_from(&judge->homing, judge->move->from);
    tp_sweep_spread(&judge->homing, TP_BACKWARD, TP_ABSENT, is_sure, judge);
    for (size_t i = 0; i < plan->moves.count; i++) {
        const struct tp_move *step = &plan->moves.items[i];
        if (tp_may_happen(judge, step) && step->ending == TP_PLAYING &&
            !plan->nodes.items[step->from].is_passing &&
            (plan->effort->left < 0 || !is_recoverable(judge, step)))
            return false;
    }
    return true;
}

/* A win that is counted on must stay in reach after the move too, which only a survey can tell. */
bool tp_judge_is_inevitable(struct tp_judge *judge)
{
    const struct tp_move *move = judge->move;
    const tp_claim open = move->ending == TP_WON ? move->passable : move->guard;
    return tp_plan_odds(judge->plan, open, judge->future.spans) == TP_SURELY &&
           (judge->counts_on_win ? tp_judge_survey(judge, judge->future.values, move->from, true)
                                 : tp_judge_all_recoverable(judge));
}
