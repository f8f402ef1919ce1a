/* Palettes as artists keep them: any number of opaque colours, in an order that matters. */
#ifndef TP_IMAGE_SWATCHES_H
#define TP_IMAGE_SWATCHES_H

#include "base/input.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/table.h"
#include "image/image.h"

struct tp_swatch {
    uint32_t rgb;  /* as 0xrrggbb */
    size_t pixels; /* that were seen to have it */
    char *name;    /* may be NULL */
};

struct tp_swatches { /* all zeros is none */
    TP_LIST(struct tp_swatch) list;
    struct tp_table places; /* of the colours that were counted */
};

static inline uint32_t tp_rgb_of(struct tp_rgba rgba)
{
    return tp_argb_of(rgba) & 0xffffff;
}

/* Adds an image's colours as they are met, whatever their opacity. Pixels that do not show are left
 * out: the transparent, and those of the colour `unseen`. */
TP_MUST_CHECK bool tp_swatches_count(struct tp_swatches *swatches, const struct tp_image *image,
                                     struct tp_color unseen, struct tp_error *err);

/* Gives each pixel that shows the colour that `swaps` has for its own, if any. It keeps its
 * opacity. Returns how many pixels the table spoke of. */
size_t tp_image_recolor(const struct tp_image *image, const struct tp_table *swaps,
                        struct tp_color unseen);

void tp_swatches_release(struct tp_swatches *swatches);

/* Files: GIMP's .gpl, and .hex, which is a colour a line. */

enum tp_swatch_format { TP_SWATCHES_GPL, TP_SWATCHES_HEX };

extern const char *const tp_swatch_format_names[];

/* Whether a file that starts so is in either format. */
bool tp_looks_like_swatches(const char *start);

/* The content tells the format. A colour that is repeated stays so, since places matter. */
TP_MUST_CHECK bool tp_swatches_read(struct tp_swatches *swatches, struct tp_input *in,
                                    struct tp_error *err);

void tp_swatches_write(const struct tp_swatches *swatches, enum tp_swatch_format format,
                       const char *title, struct tp_output *out);

#endif
