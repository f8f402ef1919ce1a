/* The states that a plan can reach, and which of them can still be won. A state is the values of
 * the variables and an area: the nodes among which the player can walk freely, there and back. */
#ifndef TP_EVENT_SEARCH_H
#define TP_EVENT_SEARCH_H

#include "event/plan.h"

enum tp_verdict { TP_WINNABLE, TP_SOFTLOCK, TP_UNWINNABLE, TP_UNDECIDED };

typedef TP_LIST(uint32_t) tp_trail; /* moves, one after another from the origin */

/* The trail ends with a win, or with the step into a soft-lock, or is empty. Running out of effort
 * is a failure. The caller frees the trail's items, even after one. */
TP_MUST_CHECK bool tp_search_verdict(const struct tp_plan *plan, enum tp_verdict *verdict,
                                     tp_trail *trail, struct tp_error *err);

enum tp_prospect { TP_OUT_OF_REACH, TP_NEVER_READY, TP_FIRES };

/* Visits every state, to raise the fate of each event to what it is. It stops early once
 * `most` of them have fired. */
TP_MUST_CHECK bool tp_search_fates(const struct tp_plan *plan, enum tp_prospect *fates, size_t most,
                                   struct tp_error *err);

#endif
