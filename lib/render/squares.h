/* Draws a square layer. It has no cells, so the picture is a view of it with pixels of some size.
 */
#ifndef TP_RENDER_SQUARES_H
#define TP_RENDER_SQUARES_H

#include "render/art.h"
#include "render/render.h"

/* The caller frees the image's pixels, even after a failure. */
TP_MUST_CHECK bool tp_draw_squares(struct tp_art *art, struct tp_layer *layer,
                                   const struct tp_world_view *view, struct tp_image *image,
                                   struct tp_error *err);

#endif
