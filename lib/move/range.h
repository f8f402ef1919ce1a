/* Where a walker can get to. A step to a neighbour that shares a side costs what the entered cell
 * does, and solid cells are never entered. */
#ifndef TP_MOVE_RANGE_H
#define TP_MOVE_RANGE_H

#include "model/map.h"

struct tp_reached {
    struct tp_point cell;
    double cost;
};

typedef TP_LIST(struct tp_reached) tp_reached_list;

/* Lists the cells within the budget by rows, the start included. The caller frees the items. */
TP_MUST_CHECK bool tp_find_range(struct tp_map *map, struct tp_rect bounds, struct tp_point start,
                                 double budget, tp_reached_list *reached, struct tp_error *err);

#endif
