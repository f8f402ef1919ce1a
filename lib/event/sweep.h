/* The nodes of a plan that some kind of move leads to from others, found breadth first. */
#ifndef TP_EVENT_SWEEP_H
#define TP_EVENT_SWEEP_H

#include "event/plan.h"

/* Open it once; then for each use, call tp_sweep_from for a node and tp_sweep_spread. */
struct tp_sweep { /* all zeros is a closed one */
    const struct tp_plan *plan;
    uint32_t *found, count; /* in order */
    uint32_t *places;       /* by node: where it is among those, if it is */
    uint32_t *moves;        /* by node: the move by which it was found */
};

typedef bool tp_move_test(const struct tp_move *move, const void *context);

static inline bool tp_sweep_open(struct tp_sweep *sweep, const struct tp_plan *plan,
                                 struct tp_error *err)
{
    const size_t count = plan->nodes.count;
    uint32_t *block = tp_alloc(3 * count, sizeof *block, err);
    if (block)
        *sweep = (struct tp_sweep){ plan, block, 0, block + count, block + 2 * count };
    return block != NULL;
}

static inline void tp_sweep_close(struct tp_sweep *sweep)
{
    free(sweep->found);
}

static inline bool tp_sweep_has(const struct tp_sweep *sweep, uint32_t node)
{
    return sweep->places[node] < sweep->count && sweep->found[sweep->places[node]] == node;
}

static inline void tp_sweep_add(struct tp_sweep *sweep, uint32_t node)
{
    if (!tp_sweep_has(sweep, node))
        sweep->found[sweep->places[node] = sweep->count++] = node;
}

static inline void tp_sweep_from(struct tp_sweep *sweep, uint32_t node)
{
    sweep->count = 0;
    tp_sweep_add(sweep, node);
}

enum tp_heading { TP_FORWARD, TP_BACKWARD };

/* A search for a way between two nodes is best begun at the end that has fewer moves: a hall has
 * one to each of its coins. */
static inline enum tp_heading tp_quicker_heading(const struct tp_plan *plan, uint32_t from,
                                                 uint32_t to)
{
    const struct tp_run out = tp_moves_of(&plan->leaving, from),
                        in = tp_moves_of(&plan->entering, to);
    return out.end - out.first < in.end - in.first ? TP_FORWARD : TP_BACKWARD;
}

/* Follows the moves that pass the test and do not end the game, until it finds `goal`, which may
 * be TP_ABSENT. Returns whether it did. */
static inline bool tp_sweep_spread(struct tp_sweep *sweep, enum tp_heading heading, uint32_t goal,
                                   tp_move_test *test, const void *context)
{
    const struct tp_plan *plan = sweep->plan;
    const struct tp_move_index *index = heading == TP_FORWARD ? &plan->leaving : &plan->entering;
    for (uint32_t done = 0; done < sweep->count; done++) {
        if (goal != TP_ABSENT && tp_sweep_has(sweep, goal))
            return true;
        const struct tp_run run = tp_moves_of(index, sweep->found[done]);
        plan->effort->left -= run.end - run.first;
        for (uint32_t i = run.first; i < run.end; i++) {
            const struct tp_move *move = &plan->moves.items[index->moves[i]];
            const uint32_t next = heading == TP_FORWARD ? move->to : move->from;
            if (move->ending == TP_PLAYING && !tp_sweep_has(sweep, next) && test(move, context)) {
                tp_sweep_add(sweep, next);
                sweep->moves[next] = index->moves[i];
            }
        }
    }
    return false;
}

#endif
