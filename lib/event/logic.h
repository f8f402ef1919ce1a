/* Claims about variables, in the one form that the prover reasons about: "at least", "both" and
 * "not". They can be judged on exact values, or on spans of the values that may be. */
#ifndef TP_EVENT_LOGIC_H
#define TP_EVENT_LOGIC_H

#include "base/memory.h"
#include "base/table.h"

/* Twice the place of a clause, plus 1 if it is denied. Claims that are built alike are equal. */
typedef uint32_t tp_claim;

enum { TP_ALWAYS, TP_NEVER };
enum { TP_MAX_CLAIM = 1 << 14 }; /* clauses in one, with those that it shares counted each time */

struct tp_clause {
    enum tp_clause_kind {
        TP_TRUTH,
        TP_BOTH,     /* the claims a and b */
        TP_REACHES,  /* the variable a is at least the number b */
        TP_OUTWEIGHS /* the variable a is at least the variable b */
    } kind;
    uint32_t a;
    int32_t b;
    uint32_t size;
};

/* A failure is remembered and later claims are nonsense, so a builder checks once. */
struct tp_logic { /* start as { .err = err } */
    TP_LIST(struct tp_clause) clauses;
    struct tp_table places;
    bool failed, too_large;
    struct tp_error *err;
};

static inline tp_claim tp_not(tp_claim claim)
{
    return claim ^ 1;
}

tp_claim tp_both(struct tp_logic *logic, tp_claim a, tp_claim b);
tp_claim tp_reaches(struct tp_logic *logic, uint32_t variable, int32_t number);
tp_claim tp_outweighs(struct tp_logic *logic, uint32_t variable, uint32_t other);

static inline tp_claim tp_either(struct tp_logic *logic, tp_claim a, tp_claim b)
{
    return tp_not(tp_both(logic, tp_not(a), tp_not(b)));
}

static inline uint32_t tp_claim_size(const struct tp_logic *logic, tp_claim claim)
{
    return claim <= TP_NEVER ? 1 : logic->clauses.items[claim / 2].size;
}

void tp_logic_release(struct tp_logic *logic);

bool tp_claim_holds(const struct tp_logic *logic, tp_claim claim, const int32_t *values);

/* Calls `visit` for each variable that the claim reads, perhaps more than once. */
void tp_claim_visit(const struct tp_logic *logic, tp_claim claim,
                    void (*visit)(uint32_t variable, void *context), void *context);

struct tp_interval {
    int64_t low, high;
};

enum tp_odds { TP_SURELY = 1, TP_SURELY_NOT = 2, TP_PERHAPS = TP_SURELY | TP_SURELY_NOT };

enum tp_odds tp_claim_odds(const struct tp_logic *logic, tp_claim claim,
                           const struct tp_interval *spans);

/* Narrows the spans to values for which the claim may hold. */
void tp_claim_assume(const struct tp_logic *logic, tp_claim claim, struct tp_interval *spans);

enum tp_trend { TP_MAY_RISE = 1, TP_MAY_FALL = 2 };

struct tp_shift {
    const struct tp_interval *before, *after;
    const uint8_t *trends; /* of each variable */
};

/* Whether the change could take the claim from true to false. */
bool tp_claim_may_fall(const struct tp_logic *logic, tp_claim claim, const struct tp_shift *change);

#endif
