/* How the cells of a board hang together. Two cells are joined if a step leads either way. */
#ifndef TP_MOVE_REGIONS_H
#define TP_MOVE_REGIONS_H

#include "move/board.h"

struct tp_region {
    struct tp_point first; /* by rows */
    size_t size;
};

struct tp_regions { /* all zeros is none; free the numbers and the list's items */
    uint32_t
        *numbers; /* by place: from 1 in the order of their first cells, and 0 where it is solid */
    TP_LIST(struct tp_region) list;
};

/* Free the result even after a failure. */
TP_MUST_CHECK bool tp_find_regions(const struct tp_board *board, struct tp_regions *regions,
                                   struct tp_error *err);

/* Lists, by rows, the cells that would split their region if they became solid. The caller frees
 * the items, even after a failure. */
TP_MUST_CHECK bool tp_find_chokepoints(const struct tp_board *board, tp_point_list *cells,
                                       struct tp_error *err);

#endif
