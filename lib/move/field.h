/* The cost from some cells to every other, in the form of a data layer. */
#ifndef TP_MOVE_FIELD_H
#define TP_MOVE_FIELD_H

#include "move/board.h"

/* The layer covers the board's window and belongs to no map; the caller frees it. Its costs are as
 * they are shown, and a cell that nothing reaches has no value. */
TP_MUST_CHECK struct tp_layer *tp_find_field(const struct tp_board *board,
                                             const tp_point_list *sources, struct tp_error *err);

#endif
