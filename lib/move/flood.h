/* The cheapest way from some cells to all others. */
#ifndef TP_MOVE_FLOOD_H
#define TP_MOVE_FLOOD_H

#include "move/board.h"

struct tp_flood {
    const struct tp_point *sources; /* in the board's window */
    size_t source_count;
    double budget; /* for each turn; may be infinite */
    int32_t turns; /* 0 for one unbroken move. What a turn leaves unspent is lost */
};

struct tp_costs {   /* by place; free both */
    double *costs;  /* infinite where nothing reaches */
    int32_t *turns; /* if turns were asked for */
};

/* Free the result even after a failure. */
TP_MUST_CHECK bool tp_flood(const struct tp_board *board, struct tp_flood flood,
                            struct tp_costs *result, struct tp_error *err);

#endif
