/* Tiles that are drawn rather than read from a file, each to fit the cell's outline. */
#ifndef TP_IMAGE_DRAWN_H
#define TP_IMAGE_DRAWN_H

#include "image/image.h"

/* Whether the built-in tileset has a picture with this id. */
bool tp_builtin_is_drawn(int32_t id);

/* Each of these makes an image, whose pixels the caller frees. */

/* Ground covers the outline, and things such as trees stand upright in the middle of it. */
TP_MUST_CHECK bool tp_draw_builtin(struct tp_image *image, struct tp_footprint footprint,
                                   int32_t id, struct tp_error *err);

/* A patch of `fill` inside a line of `edge`. */
TP_MUST_CHECK bool tp_draw_patch(struct tp_image *image, struct tp_footprint footprint,
                                 struct tp_rgba fill, struct tp_rgba edge, struct tp_error *err);

/* A tile that has only these two, as text. Either may be NULL; with neither it is white, as in
 * Tiled. */
TP_MUST_CHECK bool tp_draw_plain(struct tp_image *image, struct tp_footprint footprint,
                                 const char *color, const char *glyph, struct tp_error *err);

#endif
