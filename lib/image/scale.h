/* A picture at another size. */
#ifndef TP_IMAGE_SCALE_H
#define TP_IMAGE_SCALE_H

#include "image/picture.h"

struct tp_scaling {
    struct tp_picture source;
    struct tp_vector scale; /* across and down */
    bool is_rough;          /* shrinking picks pixels, where it would average them */
};

/* Enlarging repeats pixels. The sides are rounded down, but never to 0. It borrows the scaling. */
TP_MUST_CHECK bool tp_picture_scale(const struct tp_scaling *scaling, struct tp_picture *scaled,
                                    struct tp_error *err);

/* Around the pixels that a part of the source goes into. */
struct tp_rect tp_scaled_rect(struct tp_vector scale, struct tp_rect part);

#endif
