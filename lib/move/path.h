/* Cheapest ways between two cells, by A*. It jumps where the board allows, and when there are many
 * hard questions it first surveys landmarks. Every answer is exact either way. */
#ifndef TP_MOVE_PATH_H
#define TP_MOVE_PATH_H

#include "move/board.h"
#include "move/range.h"

/* Both ends are in the board's window, and the start is not solid. */
struct tp_trip {
    struct tp_point start, goal;
    double cost; /* the answer; infinite if there is no way */
};

/* Lists the cells of a cheapest way, both ends included, or none if there is no way. The caller
 * frees the items, even after a failure. */
TP_MUST_CHECK bool tp_find_path(const struct tp_board *board, struct tp_trip trip,
                                tp_reached_list *path, struct tp_error *err);

/* The same for one question after another, each of which then costs only its own search. It holds
 * on to the board. */
TP_MUST_CHECK struct tp_pathfinder *tp_pathfinder_new(const struct tp_board *board,
                                                      struct tp_error *err);

TP_MUST_CHECK bool tp_pathfinder_find(struct tp_pathfinder *finder, struct tp_trip trip,
                                      tp_reached_list *path, struct tp_error *err);

/* Accepts NULL. */
void tp_pathfinder_free(struct tp_pathfinder *finder);

/* Sets the cost of each, on all cores. */
TP_MUST_CHECK bool tp_cost_trips(const struct tp_board *board, struct tp_trip *trips, size_t count,
                                 struct tp_error *err);

#endif
