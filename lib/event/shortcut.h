/* Tells when the search may make one move and pass over all the others. Thirty keys can be picked
 * up in a billion orders, and one order will do if nothing hangs on it.
 *
 * Take the future in which the move's event never fires. The move is harmless if it leaves the
 * player in place, and whatever happens in that future could happen just the same after it.
 * Then it loses no way to win. It is inevitable if, from anywhere in that future, the player can
 * still go back and make it. Then it hides no soft-lock either: what is stuck before it is stuck
 * after it too. Both are judged with caution, so a "no" costs only time.
 *
 * A future costs as much as the whole plan, so a thousand chests cannot each have their own. A
 * survey takes one future in which everything fires. It serves for any event, once the variables
 * that only that event writes are held still. A move that passes by it is an errand. */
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
    struct tp_interval *widest; /* the spans of the whole game */
    uint8_t *all_trends;        /* and its trends */
    bool skips_nodes;   /* the move closes off some where nothing can be done but get stuck */
    bool counts_on_win; /* or it closes off any nodes, but by opening a win */
    struct tp_sweep homing, live, kept, near, far;

    bool is_surveying;
    struct tp_move idle;  /* the move that a survey takes up */
    struct tp_sweep beat; /* the nodes among which the player can walk whatever happens */
    uint8_t *losses;      /* by move: what the survey has found of losing it */
};

/* Close it even after a failure. */
TP_MUST_CHECK bool tp_judge_open(struct tp_judge *judge, const struct tp_plan *plan,
                                 struct tp_error *err);

void tp_judge_close(struct tp_judge *judge);

/* Takes up a move that the player can walk to and make, with these values. */
void tp_judge_consider(struct tp_judge *judge, const int32_t *values, const struct tp_move *move);

bool tp_judge_is_harmless(struct tp_judge *judge);
bool tp_judge_is_inevitable(struct tp_judge *judge);

/* Takes the place of tp_judge_consider. Returns false if no errand from there could be inevitable,
 * and they must be. The values must stay as they are while errands are judged. */
bool tp_judge_survey(struct tp_judge *judge, const int32_t *values, uint32_t node,
                     bool must_be_inevitable);

/* Whether the move is a shortcut that can never be undone, now and after any other moves. */
bool tp_judge_is_errand(struct tp_judge *judge, const struct tp_move *move);

#endif
