/* A dungeon before it is dug: plots that tile the map, and where one may be entered from the next.
 * A line of rock runs between any two plots and is crossed only at a gate, so whatever is dug
 * within them, there is no way round a gate that is locked. The lines are at even coordinates. */
#ifndef TP_GEN_FLOORPLAN_H
#define TP_GEN_FLOORPLAN_H

#include "gen/kinds.h"

struct tp_room_plot {
    struct tp_rect inside;          /* within its lines */
    const struct tp_prefab *prefab; /* may be NULL */
    uint32_t zone;                  /* the number of the last lock on the way to it, or 0 */
    uint32_t key;                   /* the number of the lock whose key lies here, or 0 */
    uint32_t gates;                 /* how many */
};

struct tp_doorway {
    uint32_t plots[2];   /* the second is east or south of the first */
    struct tp_rect line; /* the part of it that they share */
    bool faces_east;
    uint32_t lock; /* from 1, in the order that they can be opened; or 0 */
};

struct tp_floorplan { /* all zeros is none; free the two lists' items */
    TP_LIST(struct tp_room_plot) plots;
    TP_LIST(struct tp_doorway) gates;
    uint32_t start, exit; /* plots */
};

/* The least size, of those near this one, that has room for the locks and for some prefab. */
struct tp_size tp_least_floor(struct tp_size size, struct tp_dungeon dungeon);

/* The size must be at least that. Free the plan even after a failure. */
TP_MUST_CHECK bool tp_plan_floor(struct tp_floorplan *plan, struct tp_size size,
                                 struct tp_dungeon dungeon, struct tp_dice *dice,
                                 struct tp_error *err);

#endif
