/* One state of a plan at a time, with its exact values: where the player can walk, and what a move
 * leads to. */
#ifndef TP_EVENT_POSITION_H
#define TP_EVENT_POSITION_H

#include "event/search.h"
#include "event/sweep.h"

struct tp_position { /* all zeros is a closed one */
    const struct tp_plan *plan;
    int32_t *values; /* and after them the node, so that the whole is a state's key */
    struct tp_sweep ahead, area;

    /* Told of each move that is made, and of each that is tried at a passing node. May be NULL. */
    bool (*note)(void *listener, const struct tp_move *move, bool is_made, struct tp_error *err);
    void *listener;
};

/* It starts at the origin. Close it even after a failure. */
TP_MUST_CHECK bool tp_position_open(struct tp_position *position, const struct tp_plan *plan,
                                    struct tp_error *err);

void tp_position_close(struct tp_position *position);

static inline uint32_t tp_position_node(const struct tp_position *position)
{
    return (uint32_t)position->values[position->plan->variable_count];
}

/* Whether the move would leave every variable as it is. */
bool tp_position_ignores(const struct tp_position *position, const struct tp_move *move);

void tp_position_find_area(struct tp_position *position);

/* Walks to a node of the area. */
TP_MUST_CHECK bool tp_position_walk(struct tp_position *position, uint32_t node,
                                    struct tp_error *err);

/* Makes the move, unless it is NULL, and then those that follow unasked. */
TP_MUST_CHECK bool tp_position_make(struct tp_position *position, const struct tp_move *move,
                                    enum tp_ending *ending, struct tp_error *err);

#endif
