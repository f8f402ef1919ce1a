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
    struct {
        tp_tile first, end;
        bool by_number;
    } respelled;
    bool pins_names; /* a position that is an object's name becomes that object's cell, moved */
    /* Is given NULL for the lowest tile layer, and returns the name to use. */
    const char *(*layer)(void *context, const char *name);
    /* Is given a name that is used as a position. Returns the name to use, or NULL for its cell. */
    const char *(*object)(void *context, const char *name, struct tp_point cell);
};

/* An action that makes no sense is left alone, as is an object that is no event. */
TP_MUST_CHECK bool tp_object_retarget(struct tp_object *object, const struct tp_retarget *change,
                                      struct tp_error *err);

/* For each object of `change->from`. */
TP_MUST_CHECK bool tp_map_retarget(const struct tp_retarget *change, struct tp_error *err);

/* Makes actions give the cells of the objects that lie in the area, or else outside it, in place of
 * names that are about to go or to be shared. */
TP_MUST_CHECK bool tp_map_pin_objects(struct tp_map *map, struct tp_rect area, bool inside,
                                      struct tp_error *err);

/* The same for one name, or with `new` it is changed to that. */
TP_MUST_CHECK bool tp_map_rename_in_actions(struct tp_map *map, const char *old, const char *new,
                                            struct tp_error *err);

/* Makes actions spell the tiles from `first` up to `end` by number, before their names change, or
 * else by name again. */
TP_MUST_CHECK bool tp_map_respell_tiles(struct tp_map *map, tp_tile first, tp_tile end,
                                        bool by_number, struct tp_error *err);

/* Changes every use of a tile: in cells, objects, squares and actions. The changer is asked once
 * for all the cells of a layer that are alike. An object whose tile is erased becomes a rectangle.
 */
TP_MUST_CHECK bool tp_map_change_tiles(struct tp_map *map, tp_tile_changer *change, void *context,
                                       struct tp_error *err);

#endif
