/* The positions, tiles and layers that an event's actions name are references like any other. This
 * keeps them true when a map is edited, and leaves the rest of the text as it was typed. */
#ifndef TP_MODEL_RETARGET_H
#define TP_MODEL_RETARGET_H

#include "model/object.h"

typedef bool tp_tile_changer(void *context, tp_tile *tile, struct tp_error *err);

struct tp_retarget {          /* any of the functions may be NULL */
    struct tp_map *from, *to; /* that give tiles their names, before and after */
    void *context;
    tp_tile_changer *tile;
    struct tp_point (*cell)(void *context, struct tp_point cell); /* on the event's own map */
    bool pins_names; /* a position that is an object's name becomes that object's cell, moved */
    /* Is given NULL for the lowest tile layer, and returns the name to use. */
    const char *(*layer)(void *context, const char *name);
};

/* An action that makes no sense is left alone, as is an object that is no event. */
TP_MUST_CHECK bool tp_object_retarget(struct tp_object *object, const struct tp_retarget *change,
                                      struct tp_error *err);

/* For each object of `change->from`. */
TP_MUST_CHECK bool tp_map_retarget(const struct tp_retarget *change, struct tp_error *err);

/* Changes every use of a tile: in cells, objects, squares and actions. The changer is asked once
 * for all the cells of a layer that are alike. An object whose tile is erased becomes a rectangle.
 */
TP_MUST_CHECK bool tp_map_change_tiles(struct tp_map *map, tp_tile_changer *change, void *context,
                                       struct tp_error *err);

#endif
