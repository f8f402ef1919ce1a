/* From squares to a grid of cells, each of which is sampled at its centre. */
#ifndef TP_WORLD_RASTER_H
#define TP_WORLD_RASTER_H

#include "world/world.h"

enum { TP_MAX_LAPS = 1024 }; /* times that a view may go around a world */

/* A grid laid over a world. */
struct tp_mesh {
    struct tp_xy corner;
    int scale; /* of a cell */
    struct tp_size size;
};

/* Enough cells to cover the tract, from its low corner, if the limits allow. */
TP_MUST_CHECK bool tp_mesh_over(struct tp_mesh *mesh, struct tp_tract tract, int scale,
                                struct tp_error *err);

typedef bool tp_patch_painter(void *context, const struct tp_square *square, struct tp_rect cells,
                              struct tp_error *err);

/* Gives each square that holds the centres of some cells to the painter, from the largest, so the
 * last to paint a cell is the one that rules it. */
TP_MUST_CHECK bool tp_world_paint(const struct tp_world *world, const struct tp_mesh *mesh,
                                  tp_patch_painter *paint, void *context, struct tp_error *err);

/* Sets each of the cells, by rows, that some square rules. */
TP_MUST_CHECK bool tp_world_raster(const struct tp_world *world, const struct tp_mesh *mesh,
                                   tp_tile *cells, struct tp_error *err);

#endif
