/* An image that is ready to be laid on a band: turned, tinted, and in the picture's pixel format.
 */
#ifndef TP_RENDER_SPRITE_H
#define TP_RENDER_SPRITE_H

#include "image/image.h"
#include "image/picture.h"
#include "render/warp.h"

/* What a layer, with its groups, does to the colours of all that it draws. */
struct tp_look {
    struct tp_rgba tint;
    uint8_t opacity;
};

/* Accepts NULL, for no layer. */
struct tp_look tp_look_of(const struct tp_layer *layer, double opacity);

enum tp_solidity {
    TP_OPAQUE,
    TP_MASKED, /* each pixel is opaque or not there at all */
    TP_TRANSLUCENT,
};

struct tp_inked_run { /* the part of a row, in bytes, that is not transparent */
    uint32_t first, end;
    enum tp_solidity solidity;
};

struct tp_sprite {
    struct tp_rect place; /* from the point that it is drawn at */
    enum tp_solidity solidity;
    uint8_t opacity;     /* left for the blending to apply, in TP_RGBA */
    uint64_t silhouette; /* a hash of the place and of which pixels are there */

    int32_t headroom; /* the rows at its top that are transparent */

    struct tp_rgba *pixels; /* until it is encoded */
    /* and afterwards: */
    uint8_t *color;
    uint8_t *alpha;            /* for each byte of `color`; NULL if it is opaque, or has its own */
    struct tp_inked_run *runs; /* for each row; NULL if it is opaque */

    /* An animated sprite borrows all of the above from the frame that it shows. */
    size_t number;                    /* among the art's */
    struct tp_rect reach;             /* around the places of all its frames */
    const struct tp_entry *animation; /* or NULL */
    const struct tp_sprite **frames;
};

struct tp_view { /* a part of an image */
    const struct tp_image *image;
    struct tp_rect part;
};

TP_MUST_CHECK struct tp_sprite *tp_sprite_new(struct tp_view view, struct tp_warp warp,
                                              struct tp_look look, struct tp_error *err);

/* For TP_INDEXED the sprite must not be translucent, and the palette must have what shows of it. */
TP_MUST_CHECK bool tp_sprite_encode(struct tp_sprite *sprite, enum tp_pixel_format format,
                                    const struct tp_palette *palette, struct tp_error *err);

/* Whether nothing of `lower` shows when both are drawn at one point. */
static inline bool tp_sprite_hides(const struct tp_sprite *upper, const struct tp_sprite *lower)
{
    if (upper->silhouette == lower->silhouette)
        return upper->solidity != TP_TRANSLUCENT;
    return upper->solidity == TP_OPAQUE && tp_rect_contains(upper->place, lower->place);
}

/* Accepts NULL. */
void tp_sprite_free(struct tp_sprite *sprite);

#endif
