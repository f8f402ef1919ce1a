/* The positions, tiles and layers that an event's actions name are references like any other. This
 * keeps them true when a map is edited, and leaves the rest of the text as it was typed. */
#ifndef TP_MODEL_RETARGET_H
#define TP_MODEL_RETARGET_H

#include "model/object.h"

struct tp_retarget {          /* any of the functions may be NULL */
    struct tp_map *from, *to; /* that give tiles their names, before and after */
    void *context;
    bool (*tile)(void *context, tp_tile *tile, struct tp_error *err);
    struct tp_point (*cell)(void *context, struct tp_point cell); /* on the event's own map */
    /* Is given NULL for the lowest tile layer, and returns the name to use. */
    const char *(*layer)(void *context, const char *name);
};

/* An action that makes no sense is left alone, as is an object that is no event. */
TP_MUST_CHECK bool tp_object_retarget(struct tp_object *object, const struct tp_retarget *change,
                                      struct tp_error *err);

/* For each object of `change->from`. */
TP_MUST_CHECK bool tp_map_retarget(const struct tp_retarget *change, struct tp_error *err);

#endif
