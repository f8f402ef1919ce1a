/* Text objects, in the built-in font, so that they look the same on every machine. */
#ifndef TP_RENDER_LETTERING_H
#define TP_RENDER_LETTERING_H

#include "image/image.h"
#include "model/layer.h"

/* Lays the text out in a box of this size, from whose corner the image's is at `corner`. What does
 * not fit runs over. The caller frees the pixels. */
TP_MUST_CHECK bool tp_draw_label(const struct tp_label *label, struct tp_vector box,
                                 struct tp_image *image, struct tp_vector *corner,
                                 struct tp_error *err);

#endif
