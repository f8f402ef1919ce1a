/* Lays encoded sprites on a band, clipped to it. Places are in the picture. */
#ifndef TP_RENDER_BLIT_H
#define TP_RENDER_BLIT_H

#include "render/sprite.h"

/* Any mode but the normal one needs a band of TP_RGBA. */
void tp_blit(const struct tp_band *band, const struct tp_sprite *sprite, struct tp_pixel at,
             enum tp_blend_mode mode);

/* The warp places the sprite's own pixels; `box` is its tp_warp_box. */
void tp_blit_warped(const struct tp_band *band, const struct tp_sprite *sprite,
                    const struct tp_warp *warp, struct tp_box box, enum tp_blend_mode mode);

#endif
