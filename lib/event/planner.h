/* What the files that build a plan share: plan.c leads, plan_cast.c chooses the events and
 * variables, plan_land.c makes nodes of cells, and plan_moves.c makes moves of events. */
#ifndef TP_EVENT_PLANNER_H
#define TP_EVENT_PLANNER_H

#include "event/plan.h"

/* A cell of one layer that events put tiles on. */
struct tp_slot {
    struct tp_layer *layer;
    TP_LIST(tp_tile) tiles; /* the first is there at the start; its variable picks one */
    uint32_t variable;      /* TP_ABSENT if the choice never matters to a walker */
    uint32_t next;          /* on the same cell, or TP_ABSENT */
};

struct tp_gate { /* a cell that has slots */
    struct tp_whereabouts at;
    uint32_t first_slot;
    tp_claim entries[TP_DIRECTIONS]; /* that a step in each direction may enter it */
};

struct tp_trap { /* a step event on one of its cells */
    uint64_t key;
    uint32_t event;
};

struct tp_pending { /* a passing node whose moves are still to be made */
    uint32_t node;
    size_t event;
    struct tp_whereabouts at;
};

typedef TP_LIST(int32_t) tp_value_list;
typedef TP_LIST(uint32_t) tp_number_list;

struct tp_planner {
    struct tp_plan *plan;
    const struct tp_quest *quest;
    enum tp_plan_scope scope;
    struct tp_error *err;

    TP_LIST(struct tp_slot) slots;
    TP_LIST(struct tp_gate) gates;
    struct tp_table gate_places;
    TP_LIST(struct tp_trap) traps; /* by cell, and then in table order */
    struct tp_table trap_places;   /* the first on each cell */

    bool *is_cast;               /* by event: whether the plan has it */
    uint32_t *variables;         /* the plan's number for each of the quest's, or TP_ABSENT */
    tp_value_list *samples;      /* for an external variable, a value of each kind; else empty */
    tp_number_list met_on_entry; /* the external variables that start events read */

    TP_LIST(struct tp_pending) moments;
    struct tp_table moment_places, move_places;
    int32_t *assumed;      /* by the quest's variable: the sample that is being tried */
    tp_number_list varied; /* the external variables that it is being tried for */
    tp_number_list guards;
};

static inline uint64_t tp_cell_key(const struct tp_planner *planner, struct tp_whereabouts at)
{
    return (uint64_t)at.stage << 32 |
           tp_board_place(&planner->plan->lands[at.stage].board, at.cell);
}

/* Before the cast is chosen: the gates, and the variables of the slots that matter. */
TP_MUST_CHECK bool tp_plan_gates(struct tp_planner *planner);

/* The slot's variable and its value, after a "tile" deed. The variable may be TP_ABSENT. */
struct tp_effect tp_tile_effect(const struct tp_planner *planner, const struct tp_deed *deed);

/* Leaves in `traps` only those of the events that it chooses. */
TP_MUST_CHECK bool tp_plan_cast(struct tp_planner *planner);

TP_MUST_CHECK bool tp_plan_nodes(struct tp_planner *planner);
TP_MUST_CHECK bool tp_plan_steps(struct tp_planner *planner, size_t stage);

/* Something that the player tries, and the events of which the first that is ready then fires. */
struct tp_attempt {
    struct tp_move move; /* as it is if none fires */
    const struct tp_trap *events;
    size_t count;
};

TP_MUST_CHECK bool tp_plan_attempt(struct tp_planner *planner, struct tp_attempt attempt);

/* The moves of action events and of start events, and the one that leaves the origin. */
TP_MUST_CHECK bool tp_plan_other_moves(struct tp_planner *planner);

TP_MUST_CHECK bool tp_plan_add_node(struct tp_planner *planner, struct tp_station node,
                                    uint32_t *number);

#endif
