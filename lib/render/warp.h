/* Where an image lands once it is mirrored, stretched, turned and moved. */
#ifndef TP_RENDER_WARP_H
#define TP_RENDER_WARP_H

#include "model/lookup.h"
#include "render/box.h"

/* The point (x, y) of the image lands at origin + x * right + y * down. */
struct tp_warp {
    struct tp_vector origin, right, down;
};

static inline struct tp_warp tp_warp_to(double x, double y)
{
    return (struct tp_warp){ { x, y }, { 1, 0 }, { 0, 1 } };
}

static inline bool tp_warp_only_moves(const struct tp_warp *warp)
{
    return warp->right.x == 1 && warp->right.y == 0 && warp->down.x == 0 && warp->down.y == 1;
}

/* Fits a tile's image into a box whose bottom-left corner is at 0,0, with the tile's flips and its
 * tileset's offset. */
struct tp_warp tp_warp_of_tile(const struct tp_grid *grid, const struct tp_located *tile,
                               struct tp_size image, struct tp_vector box);

/* The same, and then turned clockwise about 0,0. */
struct tp_warp tp_warp_turned(struct tp_warp warp, double degrees);

/* The pixels whose centres the image may cover. */
struct tp_box tp_warp_box(const struct tp_warp *warp, struct tp_size image);

/* For a run of pixels that starts at `first`, finds the nearest pixel of the image to each one's
 * centre: its place in the image's array, or -1 outside the image. */
void tp_warp_trace(const struct tp_warp *warp, struct tp_size image, struct tp_pixel first,
                   size_t count, int32_t *places);

enum { TP_TRACED_AT_ONCE = 256 }; /* a length of run that suits the stack */

#endif
