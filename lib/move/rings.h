/* A flood that keeps its cells in buckets, which is quick where the dearest step is not thousands
 * of times the cheapest. */
#ifndef TP_MOVE_RINGS_H
#define TP_MOVE_RINGS_H

#include "move/flood.h"

bool tp_rings_suit(const struct tp_board *board, struct tp_flood flood);

/* `costs` is 0 at the sources and infinite elsewhere, and has one spare place after the board's. */
TP_MUST_CHECK bool tp_flood_by_rings(const struct tp_board *board, struct tp_flood flood,
                                     double *costs, struct tp_error *err);

#endif
