/* Pixels as numbers in a palette, for formats that have nothing else. */
#ifndef TP_IMAGE_QUANTIZE_H
#define TP_IMAGE_QUANTIZE_H

#include "image/picture.h"

struct tp_quantized {                       /* free the numbers, even after a failure */
    struct tp_rgba colors[TP_PALETTE_SIZE]; /* the first is for pixels less than half opaque */
    size_t count;
    uint8_t *numbers; /* by rows */
};

/* The band is TP_RGBA. Its colours are kept exactly if they fit. */
TP_MUST_CHECK bool tp_quantize(const struct tp_band *band, struct tp_quantized *result,
                               struct tp_error *err);

#endif
