/* The blend modes other than the normal one, as the W3C's Compositing and Blending defines them. */
#ifndef TP_RENDER_MIX_H
#define TP_RENDER_MIX_H

#include "model/layer.h"

/* Both rows are `count` pixels of RGBA. */
void tp_mix(enum tp_blend_mode mode, uint8_t *below, const uint8_t *above, size_t count,
            float opacity);

#endif
