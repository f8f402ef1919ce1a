/* Effects over a finished picture. */
#ifndef TP_IMAGE_TONE_H
#define TP_IMAGE_TONE_H

#include "image/picture.h"

struct tp_effects {       /* all zeros is none */
    struct tp_color tint; /* is multiplied in, as strongly as its alpha says */
    double fade;          /* from 0 to 1, toward the colour below */
    struct tp_rgba fade_color;
};

struct tp_toner {
    struct tp_picture source;
    uint8_t levels[3][UINT8_MAX + 1]; /* by channel, what each becomes */
    struct tp_palette palette;
};

/* Fills the toner, which the result borrows. */
struct tp_picture tp_picture_tone(struct tp_toner *toner, struct tp_picture source,
                                  struct tp_effects effects);

#endif
