#include "event/logic.h"

static tp_claim intern(struct tp_logic *logic, struct tp_clause clause)
{
    const uint64_t key =
        (uint64_t)clause.kind << 62 | (uint64_t)clause.a << 32 | (uint32_t)clause.b;
    uint32_t place = tp_table_get(&logic->places, key);
    if (place != TP_ABSENT)
        return 2 * place;
    logic->too_large |= clause.size > TP_MAX_CLAIM;
    if (logic->clauses.count == 0)
        logic->failed |= !tp_list_add(&logic->clauses, logic->err); /* TP_ALWAYS */
    place = (uint32_t)logic->clauses.count;
    logic->failed = logic->failed || logic->too_large ||
                    !tp_list_push(&logic->clauses, clause, logic->err) ||
                    !tp_table_put(&logic->places, key, place, logic->err);
    return logic->failed ? TP_NEVER : 2 * place;
}

tp_claim tp_both(struct tp_logic *logic, tp_claim a, tp_claim b)
{
    const tp_claim low = TP_MIN(a, b), high = TP_MAX(a, b);
    if (low == TP_NEVER || low == tp_not(high))
        return TP_NEVER;
    if (low == TP_ALWAYS || low == high)
        return high;
    return intern(logic,
                  (struct tp_clause){ TP_BOTH, low, (int32_t)high,
                                      tp_claim_size(logic, a) + tp_claim_size(logic, b) + 1 });
}

tp_claim tp_reaches(struct tp_logic *logic, uint32_t variable, int32_t number)
{
    return intern(logic, (struct tp_clause){ TP_REACHES, variable, number, 1 });
}

tp_claim tp_outweighs(struct tp_logic *logic, uint32_t variable, uint32_t other)
{
    return variable == other
               ? TP_ALWAYS
               : intern(logic, (struct tp_clause){ TP_OUTWEIGHS, variable, (int32_t)other, 1 });
}

void tp_logic_release(struct tp_logic *logic)
{
    free(logic->clauses.items);
    tp_table_release(&logic->places);
}

bool tp_claim_holds(const struct tp_logic *logic, tp_claim claim, const int32_t *values)
{
    if (claim <= TP_NEVER)
        return claim == TP_ALWAYS;
    const struct tp_clause clause = logic->clauses.items[claim / 2];
    const bool holds =
        clause.kind == TP_BOTH
            ? tp_claim_holds(logic, clause.a, values) &&
                  tp_claim_holds(logic, (tp_claim)clause.b, values)
            : values[clause.a] >= (clause.kind == TP_REACHES ? clause.b : values[clause.b]);
    return holds != (claim & 1);
}

void tp_claim_visit(const struct tp_logic *logic, tp_claim claim,
                    void (*visit)(uint32_t variable, void *context), void *context)
{
    if (claim <= TP_NEVER)
        return;
    const struct tp_clause clause = logic->clauses.items[claim / 2];
    if (clause.kind == TP_BOTH) {
        tp_claim_visit(logic, clause.a, visit, context);
        tp_claim_visit(logic, (tp_claim)clause.b, visit, context);
        return;
    }
    visit(clause.a, context);
    if (clause.kind == TP_OUTWEIGHS)
        visit((uint32_t)clause.b, context);
}

/* Denial swaps the two bits of odds, and of a trend. */
static unsigned denied_if(tp_claim claim, unsigned bits)
{
    return claim & 1 ? (bits & 1) << 1 | bits >> 1 : bits;
}

static unsigned odds_of_both(unsigned a, unsigned b)
{
    return (a & b & TP_SURELY) | ((a | b) & TP_SURELY_NOT);
}

static unsigned odds_of_comparison(struct tp_clause clause, const struct tp_interval *spans)
{
    const struct tp_interval a = spans[clause.a];
    const struct tp_interval b =
        clause.kind == TP_REACHES ? (struct tp_interval){ clause.b, clause.b } : spans[clause.b];
    return (a.high >= b.low ? TP_SURELY : 0U) | (a.low < b.high ? TP_SURELY_NOT : 0U);
}

enum tp_odds tp_claim_odds(const struct tp_logic *logic, tp_claim claim,
                           const struct tp_interval *spans)
{
    if (claim <= TP_NEVER)
        return claim == TP_ALWAYS ? TP_SURELY : TP_SURELY_NOT;
    const struct tp_clause clause = logic->clauses.items[claim / 2];
    return denied_if(claim, clause.kind == TP_BOTH
                                ? odds_of_both(tp_claim_odds(logic, clause.a, spans),
                                               tp_claim_odds(logic, (tp_claim)clause.b, spans))
                                : odds_of_comparison(clause, spans));
}

void tp_claim_assume(const struct tp_logic *logic, tp_claim claim, struct tp_interval *spans)
{
    if (claim <= TP_NEVER)
        return;
    const struct tp_clause clause = logic->clauses.items[claim / 2];
    const bool is_denied = claim & 1;
    if (clause.kind == TP_REACHES && is_denied) {
        spans[clause.a].high = TP_MIN(spans[clause.a].high, (int64_t)clause.b - 1);
    } else if (clause.kind == TP_REACHES) {
        spans[clause.a].low = TP_MAX(spans[clause.a].low, clause.b);
    } else if (clause.kind == TP_BOTH && !is_denied) {
        tp_claim_assume(logic, clause.a, spans);
        tp_claim_assume(logic, (tp_claim)clause.b, spans);
    } else if (clause.kind == TP_BOTH && tp_claim_odds(logic, clause.a, spans) == TP_SURELY) {
        tp_claim_assume(logic, tp_not((tp_claim)clause.b), spans);
    } else if (clause.kind == TP_BOTH &&
               tp_claim_odds(logic, (tp_claim)clause.b, spans) == TP_SURELY) {
        tp_claim_assume(logic, tp_not(clause.a), spans);
    }
}

struct course {
    unsigned before, after, trend;
};

static struct course course_of(const struct tp_logic *logic, tp_claim claim,
                               const struct tp_shift *change)
{
    const struct tp_clause clause = logic->clauses.items[claim / 2];
    struct course course;
    if (clause.kind == TP_BOTH) {
        const struct course a = course_of(logic, clause.a, change);
        const struct course b = course_of(logic, (tp_claim)clause.b, change);
        course = (struct course){ odds_of_both(a.before, b.before), odds_of_both(a.after, b.after),
                                  a.trend | b.trend };
    } else {
        const unsigned against = clause.kind == TP_OUTWEIGHS ? change->trends[clause.b] : 0;
        course = (struct course){ odds_of_comparison(clause, change->before),
                                  odds_of_comparison(clause, change->after),
                                  change->trends[clause.a] | denied_if(1, against) };
    }
    if (course.before == TP_SURELY || course.after == TP_SURELY_NOT)
        course.trend &= ~(unsigned)TP_MAY_RISE;
    if (course.before == TP_SURELY_NOT || course.after == TP_SURELY)
        course.trend &= ~(unsigned)TP_MAY_FALL;
    return (struct course){ denied_if(claim, course.before), denied_if(claim, course.after),
                            denied_if(claim, course.trend) };
}

bool tp_claim_may_fall(const struct tp_logic *logic, tp_claim claim, const struct tp_shift *change)
{
    return claim > TP_NEVER && course_of(logic, claim, change).trend & TP_MAY_FALL;
}
