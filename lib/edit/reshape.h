/* Changes to the whole of a map. Objects, events' targets and data layers go with the cells. */
#ifndef TP_EDIT_RESHAPE_H
#define TP_EDIT_RESHAPE_H

#include "edit/motion.h"

/* Makes a finite map of these cells, which may lie partly outside it. Objects that this leaves
 * wholly outside are removed. */
TP_MUST_CHECK bool tp_reframe(struct tp_map *map, struct tp_rect frame, struct tp_error *err);

/* What leaves a finite map is lost, unless it `wraps` round. */
TP_MUST_CHECK bool tp_shift(struct tp_map *map, struct tp_point by, bool wraps,
                            struct tp_error *err);

TP_MUST_CHECK bool tp_turn(struct tp_map *map, struct tp_turning turning, struct tp_error *err);

#endif
