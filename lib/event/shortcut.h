/* Tells when the search may make one move and pass over all the others. Thirty keys can be picked
 * up in a billion orders, and one order will do if nothing hangs on it.
 *
 * Take the future in which the move's event never fires. The move is harmless if it leaves the
 * player in place, and whatever happens in that future could happen just the same after it.
 * Then it loses no way to win. It is inevitable if, from anywhere in that future, the player can
 * still go back and make it. Then it hides no soft-lock either: what is stuck before it is stuck
 * after it too. Both are judged with caution, so a "no" costs only time. */
#ifndef TP_EVENT_SHORTCUT_H
#define TP_EVENT_SHORTCUT_H

#include "event/future.h"

struct tp_judge { /* all zeros is a closed one */
    const struct tp_plan *plan;
    const struct tp_move *move;
    struct tp_future future;
    struct tp_interval *after; /* the future's spans, with the move made */
    struct tp_interval *known; /* scratch space */
    uint8_t *trends;
    bool skips_nodes; /* the move closes off some where nothing can be done but get stuck */
    struct tp_sweep homing, live, kept, near, far;
};

/* Close it even after a failure. */
TP_MUST_CHECK bool tp_judge_open(struct tp_judge *judge, const struct tp_plan *plan,
                                 struct tp_error *err);

void tp_judge_close(struct tp_judge *judge);

/* Takes up a move that the player can walk to and make, with these values. */
void tp_judge_consider(struct tp_judge *judge, const int32_t *values, const struct tp_move *move);

bool tp_judge_is_harmless(struct tp_judge *judge);
bool tp_judge_is_inevitable(struct tp_judge *judge);

#endif
