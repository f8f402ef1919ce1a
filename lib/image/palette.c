#include "image/palette.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

/* The colour's slot, or the empty one where it would go. */
static size_t slot_of(const struct tp_palette *palette, uint32_t color)
{
    size_t slot = color * 0x9e3779b1U >> (32 - TP_PALETTE_SLOT_BITS);
    while (palette->slots[slot] && palette->colors[palette->slots[slot] - 1] != color)
        slot = (slot + 1) % TP_COUNT(palette->slots);
    return slot;
}

static bool add(struct tp_palette *palette, uint32_t color)
{
    const size_t slot = slot_of(palette, color);
    if (palette->slots[slot])
        return true;
    if (palette->count == TP_PALETTE_SIZE)
        return false;
    palette->colors[palette->count++] = color;
    palette->slots[slot] = (uint16_t)palette->count;
    return true;
}

static uint32_t color_at(const uint8_t *pixel, size_t size)
{
    const struct tp_rgba rgba = { pixel[0], pixel[1], pixel[2], size == 4 ? pixel[3] : UINT8_MAX };
    return rgba.alpha ? tp_argb_of(rgba) : 0;
}

bool tp_palette_add(struct tp_palette *palette, const void *pixels, size_t size, size_t count)
{
    uint32_t last = 1; /* which no pixel is, as transparent ones are all 0 */
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = color_at((const uint8_t *)pixels + i * size, size);
        if (color != last && !add(palette, last = color))
            return false;
    }
    return true;
}

void tp_palette_number(const struct tp_palette *palette, const void *pixels, size_t size,
                       size_t count, uint8_t *numbers)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = color_at((const uint8_t *)pixels + i * size, size);
        numbers[i] = (uint8_t)(palette->slots[slot_of(palette, color)] - 1);
    }
}

bool tp_palette_merge(struct tp_palette *palette, const struct tp_palette *other)
{
    for (size_t i = 0; i < other->count; i++)
        if (!add(palette, other->colors[i]))
            return false;
    return true;
}

static int by_value(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void tp_palette_sort(struct tp_palette *palette)
{
    qsort(palette->colors, palette->count, sizeof *palette->colors, by_value);
    memset(palette->slots, 0, sizeof palette->slots);
    for (size_t i = 0; i < palette->count; i++)
        palette->slots[slot_of(palette, palette->colors[i])] = (uint16_t)(i + 1);
}
