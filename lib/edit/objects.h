/* Adding, placing and removing objects. */
#ifndef TP_EDIT_OBJECTS_H
#define TP_EDIT_OBJECTS_H

#include "model/cover.h"

/* The object layer of this name. With NULL it is the topmost one, which is made if there is none.
 */
TP_MUST_CHECK struct tp_layer *tp_find_object_layer(struct tp_map *map, const char *name,
                                                    struct tp_error *err);

/* As tp_object_place, but allowing for the layer's offset. Cells wholly off the map are refused. */
TP_MUST_CHECK bool tp_put_on_cells(const struct tp_map *map, struct tp_found_object found,
                                   struct tp_rect cells, struct tp_error *err);

/* Its id is never used again, so a reference to it cannot come to mean another. */
void tp_remove_object(struct tp_map *map, struct tp_found_object found);

/* The same, but first actions that name it are given its cell, and references to it are cleared. */
TP_MUST_CHECK bool tp_retire_object(struct tp_map *map, struct tp_found_object found,
                                    struct tp_error *err);

/* The first half of tp_remove_object, for many objects at once. Nothing moves until
 * tp_layer_close_vacancies. */
void tp_vacate_object(struct tp_map *map, struct tp_found_object found);

#endif
