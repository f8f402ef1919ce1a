/* What can be seen, by the attribute "opaque". Sight is symmetric: if A sees B, B sees A.
 *
 * The line between two centres crosses one row of cells at each step, and is blocked if the cell
 * nearest to it there is opaque. Where it passes midway between two, it may lean to either side,
 * but to the same one all the way. A clear cell also sees an opaque one if it sees a nearer clear
 * cell that touches it, so that the walls of a room show. A map that wraps is seen the shorter way
 * round. */
#ifndef TP_MOVE_SIGHT_H
#define TP_MOVE_SIGHT_H

#include "move/rules.h"

/* Lists the cells by rows, the eye's included. The radius is a straight distance, or steps on
 * hexagons. The caller frees the items, even after a failure. */
TP_MUST_CHECK bool tp_find_sight(const struct tp_rules *rules, struct tp_point eye, double radius,
                                 tp_point_list *seen, struct tp_error *err);

/* Both cells must be on the map. */
TP_MUST_CHECK bool tp_find_line(const struct tp_rules *rules, struct tp_point a, struct tp_point b,
                                bool *sees, struct tp_error *err);

#endif
