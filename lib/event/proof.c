#include "event/proof.h"

#include "event/future.h"

enum { MILLION = 1000000, SURVEY_EFFORT = 5 * MILLION };

const char *const tp_verdict_names[] = { "winnable", "softlock", "unwinnable", "undecided", NULL };

bool tp_prove(const struct tp_quest *quest, int64_t effort, struct tp_proof *proof,
              struct tp_error *err)
{
    *proof = (struct tp_proof){ .effort = { .left = effort * MILLION } };
    if (tp_plan_build(&proof->plan, quest, TP_WHAT_MATTERS, &proof->effort, err) &&
        tp_search_verdict(&proof->plan, &proof->verdict, &proof->trail, err))
        return true;
    proof->verdict = TP_UNDECIDED;
    proof->trail.count = 0;
    proof->limit = *err;
    return proof->effort.gave_up;
}

void tp_proof_release(struct tp_proof *proof)
{
    tp_plan_release(&proof->plan);
    free(proof->trail.items);
}

/* The best that the future holds for each event. Returns how many may fire. */
static size_t foresee_fates(struct tp_future *future, const int32_t *zeros, enum tp_prospect *fates)
{
    const struct tp_plan *plan = future->plan;
    size_t firing = 0;
    tp_future_foresee(future, zeros, TP_ORIGIN, TP_ABSENT);
    for (size_t i = 0; i < plan->moves.count; i++) {
        const struct tp_move *move = &plan->moves.items[i];
        if (move->event == TP_ABSENT || fates[move->event] == TP_FIRES ||
            !tp_sweep_has(&future->reach, move->from) ||
            tp_plan_odds(plan, move->access, future->spans) == TP_SURELY_NOT)
            continue;
        const bool fires = future->is_possible[i];
        fates[move->event] = fires ? TP_FIRES : TP_NEVER_READY;
        firing += fires;
    }
    return firing;
}

enum tp_prospect *tp_find_fates(const struct tp_quest *quest, enum tp_verdict verdict,
                                struct tp_error *err)
{
    const size_t count = quest->events.count;
    struct tp_effort effort = { .left = (int64_t)TP_USUAL_EFFORT * MILLION };
    struct tp_plan plan = { 0 };
    struct tp_future future = { 0 };
    int32_t *zeros = NULL;
    enum tp_prospect *fates = tp_alloc(count, sizeof *fates, err),
                     *exact = tp_alloc(count, sizeof *exact, err);
    bool sound = fates && exact && tp_plan_build(&plan, quest, TP_EVERY_EVENT, &effort, err) &&
                 tp_future_open(&future, &plan, err) &&
                 (zeros = tp_alloc(plan.variable_count, sizeof *zeros, err));
    for (size_t i = 0; effort.gave_up && i < count; i++)
        fates[i] = TP_FIRES;
    if (sound) {
        const size_t firing = foresee_fates(&future, zeros, fates);
        effort.left = SURVEY_EFFORT;
        sound = tp_search_fates(&plan, exact, firing, err);
    }
    for (size_t i = 0; sound && i < count; i++)
        fates[i] = fates[i] == TP_FIRES ? exact[i] : fates[i];
    for (size_t i = 0; fates && verdict == TP_UNWINNABLE && i < plan.moves.count; i++) {
        const uint32_t event = plan.moves.items[i].event;
        if (plan.moves.items[i].ending == TP_WON && fates[event] == TP_FIRES)
            fates[event] = quest->events.items[event].program.when.count > 0 ? TP_NEVER_READY
                                                                             : TP_OUT_OF_REACH;
    }
    tp_future_close(&future);
    tp_plan_release(&plan);
    tp_free_all(zeros, exact);
    if (sound || effort.gave_up)
        return fates;
    free(fates);
    return NULL;
}
