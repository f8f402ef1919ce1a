/* Objects as Automapping sees them: where they lie, and how a rule's are copied to a match. */
#ifndef TP_EDIT_AUTOMAP_OBJECTS_H
#define TP_EDIT_AUTOMAP_OBJECTS_H

#include "edit/adopt.h"

/* The cells that the object's box touches, and at least one. As in Tiled, its rotation, its points
 * and its layer's offset do not count. */
TP_MUST_CHECK bool tp_automap_object_box(struct tp_map *map, const struct tp_object *object,
                                         struct tp_rect *box, struct tp_error *err);

struct tp_object_order {
    const struct tp_object *original; /* the guest's */
    struct tp_layer *layer;           /* the host's */
};

typedef TP_LIST(struct tp_object_order) tp_object_orders;

/* Copies objects so that they lie by the host's cell `to` as they do by the guest's cell `from`.
 * Where they refer to one another so do the copies, which take their ids from `*next_id`. */
TP_MUST_CHECK bool tp_automap_copy_objects(struct tp_adoption *adoption,
                                           const tp_object_orders *orders, struct tp_point from,
                                           struct tp_point to, int32_t *next_id,
                                           struct tp_error *err);

#endif
