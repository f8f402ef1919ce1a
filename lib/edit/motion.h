/* A way to carry a rectangle of cells somewhere else, perhaps turned or mirrored, and what that
 * does to a cell, a tile, an object and a layer's contents. */
#ifndef TP_EDIT_MOTION_H
#define TP_EDIT_MOTION_H

#include "edit/adopt.h"
#include "edit/where.h"
#include "model/retarget.h"

struct tp_turning {
    tp_tile flips; /* as of a tile: D first, then H and V */
    bool upright;  /* pictures keep their way up */
};

#define TP_QUARTER_TURN (TP_FLIP_D | TP_FLIP_H) /* clockwise */

struct tp_motion {
    struct tp_grid from, to;
    struct tp_rect area;    /* on the first grid */
    struct tp_point corner; /* of where it goes, on the second */
    struct tp_turning turning;
    bool wraps; /* round the second grid's edges */
};

/* Fails if the grids are too unlike, or the turn does not suit them. */
TP_MUST_CHECK bool tp_motion_check(const struct tp_motion *motion, struct tp_error *err);

/* Staggered rows or columns keep their places beside one another, so some may stick out by one. */
struct tp_point tp_motion_cell(const struct tp_motion *motion, struct tp_point cell);

/* The rectangle around where the area goes. */
struct tp_rect tp_motion_bounds(const struct tp_motion *motion);

/* The cell that an object's name stands for. One whose template or tileset is missing has one too.
 */
struct tp_point tp_object_middle(struct tp_map *map, const struct tp_layer *layer,
                                 const struct tp_object *object);

/* Moves an object of `map`, which has the second grid. It was on the cell `middle`, and its layer
 * lay `lift` pixels further from the ground than the one that it is on now. */
TP_MUST_CHECK bool tp_motion_object(const struct tp_motion *motion, struct tp_map *map,
                                    struct tp_found_object found, struct tp_point middle,
                                    struct tp_vector lift, struct tp_error *err);

/* Of a layer from the lowest tile layer, in pixels. */
struct tp_vector tp_layer_lift(const struct tp_map *map, const struct tp_layer *layer);

/* For the events of `map`: moves the targets that are in the area or, if `everywhere`, all. */
struct tp_retarget tp_motion_retarget(struct tp_motion *motion, struct tp_map *map,
                                      bool everywhere);

struct tp_carriage {
    const struct tp_motion *motion;
    struct tp_adoption *adoption; /* NULL within one map */
    const struct tp_mask *mask;   /* of where cells may go; may be NULL */
    bool is_opaque;               /* an empty cell erases what it lands on */
};

/* Between two tile layers or two data layers, which must not share their cells. What lands outside
 * the second's area is left out. */
TP_MUST_CHECK bool tp_carry_cells(const struct tp_carriage *carriage, const struct tp_layer *from,
                                  struct tp_layer *to, struct tp_error *err);

#endif
