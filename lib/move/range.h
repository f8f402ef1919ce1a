/* Where a walker can get to on a budget, and what it could hit from there. The time taken follows
 * the size of the answer, not of the map. */
#ifndef TP_MOVE_RANGE_H
#define TP_MOVE_RANGE_H

#include "move/board.h"

struct tp_reached {
    struct tp_point cell;
    double cost; /* NaN for a cell that can only be hit */
    int32_t turn;
};

typedef TP_LIST(struct tp_reached) tp_reached_list;

struct tp_range {
    struct tp_point start;
    double budget;
    int32_t turns; /* 0 for one unbroken move */
};

/* Lists the cells by rows, the start included. The caller frees the items, even after a failure. */
TP_MUST_CHECK bool tp_find_range(const struct tp_rules *rules, struct tp_range range,
                                 tp_reached_list *reached, struct tp_error *err);

/* The same on a board of the whole map, for many questions. The start is on it, and not solid. */
TP_MUST_CHECK bool tp_find_range_on(const struct tp_board *whole, struct tp_range range,
                                    tp_reached_list *reached, struct tp_error *err);

/* Adds the other cells that are from `least` to `most` steps from one of those, over any terrain.
 */
TP_MUST_CHECK bool tp_add_targets(const struct tp_rules *rules, int32_t least, int32_t most,
                                  tp_reached_list *reached, struct tp_error *err);

#endif
