/* Whether a quest can be won, and whether the player can get stuck. */
#ifndef TP_EVENT_PROOF_H
#define TP_EVENT_PROOF_H

#include "event/search.h"

extern const char *const tp_verdict_names[];

/* In millions of steps. The most keeps every count within 32 bits. */
#define TP_USUAL_EFFORT 500
#define TP_MAX_EFFORT 100000

struct tp_proof { /* all zeros is an empty one */
    enum tp_verdict verdict;
    struct tp_error limit; /* why it is undecided */
    struct tp_effort effort;
    struct tp_plan plan;
    tp_trail trail; /* the walkthrough, or the way into the soft-lock */
};

/* The proof borrows the quest. Release it even after a failure. */
TP_MUST_CHECK bool tp_prove(const struct tp_quest *quest, int64_t effort, struct tp_proof *proof,
                            struct tp_error *err);

void tp_proof_release(struct tp_proof *proof);

/* The fate of each event, for the caller to free. One that is said never to fire never does. In a
 * small quest the converse is true too. `verdict` may be TP_UNDECIDED. */
TP_MUST_CHECK enum tp_prospect *tp_find_fates(const struct tp_quest *quest, enum tp_verdict verdict,
                                              struct tp_error *err);

/* A move as the player makes it. */
struct tp_order {
    enum { TP_ORDER_STEP, TP_ORDER_ACT, TP_ORDER_SET } kind;
    uint32_t subject; /* the direction, the event, or the external variable */
    int32_t amount;   /* of steps, or the value */
};

typedef TP_LIST(struct tp_order) tp_order_list;

/* Spells the trail out cell by cell. The caller frees the items, even after a failure. */
TP_MUST_CHECK bool tp_proof_orders(const struct tp_proof *proof, tp_order_list *orders,
                                   struct tp_error *err);

#endif
