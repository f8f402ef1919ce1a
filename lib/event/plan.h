/* A quest boiled down for the prover: nodes where the player may be, and guarded moves between
 * them. A node is a stretch of cells on which nothing happens, a single cell on which something
 * may, or a moment among the start events of a map, which the player passes through unasked. A
 * cell's tile is a variable like any other. */
#ifndef TP_EVENT_PLAN_H
#define TP_EVENT_PLAN_H

#include "event/game.h"
#include "event/logic.h"
#include "move/board.h"

/* How much more work may be done. It is counted and not timed, so a verdict is the same anywhere.
 */
struct tp_effort {
    int64_t left;
    bool gave_up; /* the last failure was a limit, not trouble */
};

#define tp_give_up(effort, ...) ((effort)->gave_up = true, tp_fail(__VA_ARGS__))

static inline bool tp_effort_lasts(struct tp_effort *effort, struct tp_error *err)
{
    return effort->left > 0 || tp_give_up(effort, err,
                                          "the search reached its limit of effort; try a higher "
                                          "--effort, or declare counters and switches --external");
}

struct tp_effect {
    uint32_t variable;
    int32_t amount;
    uint32_t adds; /* or else it sets; a whole word, so that effects can be compared as bytes */
};

struct tp_run { /* of the items of an array */
    uint32_t first, end;
};

struct tp_move {
    uint32_t from, to;
    uint32_t event; /* that fires, or TP_ABSENT */
    tp_claim guard;
    tp_claim access; /* the part of the guard that is not about events */
    /* Trying this leads to `to` or wins, whichever event fires on the way. For a move that wins, it
     * is that some move from the same node does. */
    tp_claim passable;

    enum tp_ending ending;
    bool warps;
    struct tp_run effects; /* each on a variable of its own */

    /* One way to make it */
    struct tp_run outside; /* effects on external variables, by the quest's numbers, to go first */
    struct tp_point cell, landing;
    enum tp_direction way; /* of a step; TP_DIRECTIONS for any other move */
};

struct tp_station {
    size_t stage;
    bool is_passing; /* exactly one move leaves it at a time, and it is made at once */
};

/* The moves that have to do with each node, variable or event. */
struct tp_move_index {
    uint32_t *starts, *moves;
};

static inline struct tp_run tp_moves_of(const struct tp_move_index *index, uint32_t key)
{
    return (struct tp_run){ index->starts[key], index->starts[key + 1] };
}

struct tp_land {           /* a stage's cells */
    struct tp_board board; /* whose exits are the steps that can always be taken */
    uint32_t *nodes;       /* by place; 0 where the player can never be */
};

enum { TP_ORIGIN }; /* the passing node where the game begins */

struct tp_plan { /* all zeros is an empty one */
    const struct tp_quest *quest;
    struct tp_effort *effort;
    struct tp_land *lands;
    struct tp_logic logic;
    TP_LIST(struct tp_station) nodes;
    TP_LIST(struct tp_move) moves;
    TP_LIST(struct tp_effect) effects;
    uint32_t variable_count;
    struct tp_interval *caps; /* beyond which a variable's values make no difference */
    struct tp_move_index leaving, entering, reading, firing;
};

enum tp_plan_scope { TP_WHAT_MATTERS, TP_EVERY_EVENT };

/* Release the plan even after a failure. */
TP_MUST_CHECK bool tp_plan_build(struct tp_plan *plan, const struct tp_quest *quest,
                                 enum tp_plan_scope scope, struct tp_effort *effort,
                                 struct tp_error *err);

void tp_plan_release(struct tp_plan *plan);

/* The value that an effect leaves. */
static inline int64_t tp_plan_result(const struct tp_plan *plan, struct tp_effect effect,
                                     int32_t value)
{
    const struct tp_interval cap = plan->caps[effect.variable];
    return tp_clamp((int64_t)effect.amount + (effect.adds ? value : 0), cap.low, cap.high);
}

/* Both count against the effort. */
static inline bool tp_plan_holds(const struct tp_plan *plan, tp_claim claim, const int32_t *values)
{
    plan->effort->left -= tp_claim_size(&plan->logic, claim);
    return tp_claim_holds(&plan->logic, claim, values);
}

static inline enum tp_odds tp_plan_odds(const struct tp_plan *plan, tp_claim claim,
                                        const struct tp_interval *spans)
{
    plan->effort->left -= tp_claim_size(&plan->logic, claim);
    return tp_claim_odds(&plan->logic, claim, spans);
}

#endif
