/* Colours, spelled as Tiled spells them: #rrggbb, or #aarrggbb with the alpha first. */
#ifndef TP_BASE_COLOR_H
#define TP_BASE_COLOR_H

#include <stdbool.h>
#include <stdint.h>

struct tp_rgba {
    uint8_t red, green, blue, alpha; /* not premultiplied */
};

struct tp_color { /* all zeros is no colour */
    struct tp_rgba rgba;
    bool given;
};

enum { TP_COLOR_SIZE = sizeof "#aarrggbb" };

/* The # may be left out, #rgb is short for #rrggbb, and "" is no colour. */
bool tp_parse_color(const char *text, struct tp_color *color);

void tp_format_color(char text[TP_COLOR_SIZE], struct tp_color color);

static inline struct tp_rgba tp_rgba_of_argb(uint32_t argb)
{
    return (struct tp_rgba){ (uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                             (uint8_t)(argb >> 24) };
}

static inline uint32_t tp_argb_of(struct tp_rgba rgba)
{
    return (uint32_t)rgba.alpha << 24 | (uint32_t)rgba.red << 16 | (uint32_t)rgba.green << 8 |
           rgba.blue;
}

#endif
