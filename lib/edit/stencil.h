/* Limits any edit of tile layers to the cells that pass a test, by putting the others back after.
 */
#ifndef TP_EDIT_STENCIL_H
#define TP_EDIT_STENCIL_H

#include "edit/where.h"

struct tp_stencil { /* all zeros is none */
    struct tp_mask mask;
    TP_LIST(struct tp_layer) before; /* each is only the cells, and as its parent the real layer */
};

/* No layer may be removed until it is lifted, which it must be even after a failure. */
TP_MUST_CHECK bool tp_stencil_lay(struct tp_stencil *stencil, struct tp_map *map,
                                  const tp_where *where, struct tp_error *err);

void tp_stencil_lift(struct tp_stencil *stencil, const struct tp_map *map);

#endif
