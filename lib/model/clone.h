/* Copies of a whole map. What it refers to in other files is loaded again when the copy needs it.
 */
#ifndef TP_MODEL_CLONE_H
#define TP_MODEL_CLONE_H

#include "model/map.h"

/* Each layer has its area but no array of cells, which the caller must give it before using it. */
TP_MUST_CHECK struct tp_map *tp_map_clone_outline(const struct tp_map *original,
                                                  struct tp_error *err);

/* Gives such a layer a copy of those of the original's cells that lie in its area. */
TP_MUST_CHECK bool tp_layer_clone_cells(struct tp_layer *copy, const struct tp_layer *original,
                                        struct tp_error *err);

/* With `part`, all other cells are left out. */
TP_MUST_CHECK struct tp_map *tp_map_clone(const struct tp_map *original, const struct tp_rect *part,
                                          struct tp_error *err);

#endif
