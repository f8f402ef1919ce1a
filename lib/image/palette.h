/* The colours of a picture, for as long as a byte can number them. */
#ifndef TP_IMAGE_PALETTE_H
#define TP_IMAGE_PALETTE_H

#include <stddef.h>

#include "base/color.h"

enum { TP_PALETTE_SIZE = 256, TP_PALETTE_SLOT_BITS = 11 };

struct tp_palette { /* all zeros is an empty one */
    size_t count;
    uint32_t colors[TP_PALETTE_SIZE];          /* as ARGB, and 0 for any that is transparent */
    uint16_t slots[1 << TP_PALETTE_SLOT_BITS]; /* by hash, each number plus 1 */
};

/* These take `count` pixels of `size` bytes: 3 for RGB, and 4 for RGBA. */

/* Returns false when they do not all fit. */
bool tp_palette_add(struct tp_palette *palette, const void *pixels, size_t size, size_t count);

/* Every colour must be in the palette. The numbers may overwrite the start of the pixels. */
void tp_palette_number(const struct tp_palette *palette, const void *pixels, size_t size,
                       size_t count, uint8_t *numbers);

/* Returns false when they do not all fit. */
bool tp_palette_merge(struct tp_palette *palette, const struct tp_palette *other);

/* Puts the colours in a fixed order, with the least opaque first. */
void tp_palette_sort(struct tp_palette *palette);

#endif
