/* Lines, areas and small lettering, drawn over a band of TP_RGB or TP_RGBA and clipped to it. */
#ifndef TP_IMAGE_INK_H
#define TP_IMAGE_INK_H

#include "base/text.h"
#include "image/picture.h"

enum { TP_LETTER_WIDTH = 6, TP_LETTER_HEIGHT = 9 }; /* with the gaps between them */

/* The font has 5x7 dots, and only ASCII: an accent is dropped, and the rest are question marks. */
bool tp_font_has_dot(uint32_t glyph, int32_t x, int32_t y);

struct tp_rgba tp_laid_over(struct tp_rgba above, struct tp_rgba below);

/* Each pixel counts by its alpha. */
struct tp_rgba tp_mean_color(const struct tp_image *image, struct tp_rect part);

void tp_ink_rect(const struct tp_band *band, struct tp_rect rect, struct tp_rgba color);

/* It has round ends and smooth edges. */
void tp_ink_line(const struct tp_band *band, struct tp_vector from, struct tp_vector to,
                 double width, struct tp_rgba color);

struct tp_polygon {
    const struct tp_vector *points;
    size_t count;
    struct tp_vector scale,
        origin; /* each point is multiplied by the one, and added to the other */
};

void tp_ink_polygon(const struct tp_band *band, const struct tp_polygon *polygon,
                    struct tp_rgba color);

static inline int32_t tp_text_width(const char *text)
{
    return (tp_utf8_column(text, text + strlen(text)) - 1) * TP_LETTER_WIDTH;
}

/* One line, of at most so many letters. Returns the rest of the text. */
const char *tp_ink_text(const struct tp_band *band, struct tp_point corner, const char *text,
                        int32_t most, struct tp_rgba color);

/* White on a dark plate, so that it can be read over anything. The plate is a pixel wider. */
void tp_ink_label(const struct tp_band *band, struct tp_point corner, const char *text);

#endif
