/* Steps that are as long as the squares nearby are large. */
#ifndef TP_WORLD_WALK_H
#define TP_WORLD_WALK_H

#include "world/plots.h"

struct tp_step {
    struct tp_xy end;              /* folded */
    const struct tp_square *ruler; /* there */
    double length;                 /* 0 if the way is barred */
    const struct tp_square *bar;   /* what bars it; NULL for the edge of the world */
};

/* A step crosses one border at most, and never touches a solid square or passes one's corner. It is
 * an error if nobody could stand at the start. */
TP_MUST_CHECK bool tp_world_step(struct tp_plots *plots, struct tp_xy start, enum tp_direction way,
                                 struct tp_step *step, struct tp_error *err);

#endif
