#include "render/blit.h"

#include <endian.h>
#include <string.h>

#include "render/mix.h"

/* Rows of tiles are short, and a call to memcpy would cost more than the copying. So the loops
 * here move a vector at a time, and end with one that overlaps the one before. */
typedef uint8_t vector __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint32_t pixel32 __attribute__((aligned(1), may_alias));

#define INLINE static inline __attribute__((always_inline))

enum { LONG_ROW = 256 };

INLINE void copy(uint8_t *restrict to, const uint8_t *restrict color, size_t size)
{
    if (size < sizeof(vector) || size > LONG_ROW) {
        memcpy(to, color, size);
        return;
    }
    const size_t last = size - sizeof(vector);
    for (size_t i = 0; i < last; i += sizeof(vector)) {
        *(vector *)(to + i) = *(const vector *)(color + i);
        __asm__(""); /* or the compiler would turn the loop back into that call */
    }
    *(vector *)(to + last) = *(const vector *)(color + last);
}

INLINE void mask_vector(uint8_t *to, const uint8_t *color, const uint8_t *alpha)
{
    const vector mask = *(const vector *)alpha;
    *(vector *)to = (*(vector *)to & ~mask) | (*(const vector *)color & mask);
}

INLINE void mask(uint8_t *restrict to, const uint8_t *color, const uint8_t *alpha, size_t size)
{
    if (size < sizeof(vector)) {
        for (size_t i = 0; i < size; i++)
            to[i] = alpha[i] ? color[i] : to[i];
        return;
    }
    const size_t last = size - sizeof(vector);
    for (size_t i = 0; i < last; i += sizeof(vector))
        mask_vector(to + i, color + i, alpha + i);
    mask_vector(to + last, color + last, alpha + last);
}

INLINE void mask_by_own_alpha(uint8_t *restrict to, const uint8_t *color, size_t size)
{
    for (size_t i = 0; i < size / TP_RGBA; i++) {
        const uint32_t above = ((const pixel32 *)color)[i], below = ((pixel32 *)to)[i];
        ((pixel32 *)to)[i] = le32toh(above) >> 24 ? above : below;
    }
}

INLINE void blend_on_opaque(uint8_t *restrict to, const uint8_t *color, const uint8_t *alpha,
                            size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const uint16_t sum = (uint16_t)(color[i] * alpha[i] + to[i] * (255 - alpha[i]) + 128);
        to[i] = (uint8_t)((uint16_t)(sum + (sum >> 8)) >> 8); /* divides by 255, and rounds */
    }
}

INLINE uint32_t blend_channel(uint32_t below, uint32_t above, unsigned shift, float share)
{
    const float from = (float)(int32_t)(below >> shift & 0xff);
    const float to = (float)(int32_t)(above >> shift & 0xff);
    return (uint32_t)(int32_t)(from + (to - from) * share + 0.5F) << shift;
}

INLINE void blend_on_any(uint8_t *restrict to, const uint8_t *color, size_t size, float opacity)
{
    for (size_t i = 0; i < size / TP_RGBA; i++) {
        const uint32_t below = le32toh(((pixel32 *)to)[i]),
                       above = le32toh(((const pixel32 *)color)[i]);
        const float cover = (float)(int32_t)(above >> 24) * opacity;
        const float total = cover + (float)(int32_t)(below >> 24) * (1 - cover * (1.0F / 255));
        const float share = cover / (total + 1e-9F);
        ((pixel32 *)to)[i] = htole32(
            blend_channel(below, above, 0, share) | blend_channel(below, above, 8, share) |
            blend_channel(below, above, 16, share) | (uint32_t)(int32_t)(total + 0.5F) << 24);
    }
}

struct row { /* the bytes of a sprite, and where they go */
    uint8_t *to;
    const uint8_t *color, *alpha;
    size_t size;
    float opacity;
};

INLINE void lay_row(struct row row, enum tp_solidity solidity, enum tp_pixel_format format,
                    enum tp_blend_mode mode)
{
    if (mode != TP_BLEND_NORMAL)
        tp_mix(mode, row.to, row.color, row.size / TP_RGBA, row.opacity);
    else if (solidity == TP_OPAQUE)
        copy(row.to, row.color, row.size);
    else if (solidity == TP_MASKED && format == TP_RGBA)
        mask_by_own_alpha(row.to, row.color, row.size);
    else if (solidity == TP_MASKED)
        mask(row.to, row.color, row.alpha, row.size);
    else if (format == TP_RGB)
        blend_on_opaque(row.to, row.color, row.alpha, row.size);
    else
        blend_on_any(row.to, row.color, row.size, row.opacity);
}

/* Widens a short run to a vector, as far as the sprite's transparent margins allow. */
INLINE struct tp_inked_run widened(struct tp_inked_run run, uint32_t low, uint32_t high)
{
    if (run.end - run.first >= sizeof(vector) || high - low < sizeof(vector) ||
        run.solidity == TP_TRANSLUCENT)
        return run;
    const uint32_t first = TP_MIN(run.first, high - (uint32_t)sizeof(vector));
    return (struct tp_inked_run){ first, first + (uint32_t)sizeof(vector), TP_MASKED };
}

TP_VECTORISED void tp_blit(const struct tp_band *band, const struct tp_sprite *sprite,
                           struct tp_pixel at, enum tp_blend_mode mode)
{
    const struct tp_rect place = sprite->place;
    const int64_t left = at.x + place.x - band->left, top = at.y + place.y - band->top;
    const int64_t first_row = TP_MAX(-top, 0), end_row = TP_MIN(band->height - top, place.height);
    const int64_t first_column = TP_MAX(-left, 0),
                  end_column = TP_MIN(band->width - left, place.width);
    if (first_row >= end_row || first_column >= end_column)
        return;

    const enum tp_pixel_format format = band->format;
    const size_t stride = band->stride, pitch = (size_t)place.width * format;
    const uint32_t low = (uint32_t)first_column * format, high = (uint32_t)end_column * format;
    uint8_t *to =
        band->pixels + (size_t)(top + first_row) * stride + (size_t)(left + first_column) * format;
    const uint8_t *color = sprite->color, *alpha = sprite->alpha;
    const struct tp_inked_run *runs = sprite->runs;
    const float opacity = (float)sprite->opacity / UINT8_MAX;
    if (!runs && mode == TP_BLEND_NORMAL) {
        for (size_t y = (size_t)first_row; y < (size_t)end_row; y++, to += stride)
            copy(to, color + y * pitch + low, high - low);
        return;
    }
    for (size_t y = (size_t)first_row; y < (size_t)end_row; y++, to += stride) {
        struct tp_inked_run run = { low, high, TP_OPAQUE };
        if (runs)
            run = (struct tp_inked_run){ TP_MAX(runs[y].first, low), TP_MIN(runs[y].end, high),
                                         runs[y].solidity };
        if (run.first >= run.end)
            continue;
        if (runs && mode == TP_BLEND_NORMAL)
            run = widened(run, low, high);
        const size_t start = y * pitch + run.first;
        lay_row((struct row){ to + (run.first - low), color + start, alpha ? alpha + start : NULL,
                              run.end - run.first, opacity },
                run.solidity, format, mode);
    }
}

INLINE void gather(const struct tp_sprite *sprite, const int32_t *places, size_t count, size_t size,
                   uint8_t *restrict color, uint8_t *restrict alpha)
{
    for (size_t i = 0; i < count; i++) {
        const size_t start = (size_t)places[i] * size;
        if (places[i] < 0)
            memset(color + i * size, 0, size);
        else
            memcpy(color + i * size, sprite->color + start, size);
        if (size != TP_RGBA)
            memset(alpha + i * size,
                   places[i] < 0   ? 0
                   : sprite->alpha ? sprite->alpha[start]
                                   : UINT8_MAX,
                   size);
    }
}

TP_VECTORISED void tp_blit_warped(const struct tp_band *band, const struct tp_sprite *sprite,
                                  const struct tp_warp *warp, struct tp_box box,
                                  enum tp_blend_mode mode)
{
    const enum tp_pixel_format format = band->format;
    const struct tp_rect part = tp_box_within(box, tp_band_rect(band));
    const struct tp_size size = tp_rect_size(sprite->place);
    uint8_t color[TP_TRACED_AT_ONCE * TP_RGBA] = { 0 }, alpha[TP_TRACED_AT_ONCE * TP_RGB] = { 0 };
    const bool is_upright = warp->right.y == 0 && warp->down.x == 0;
    for (int32_t x = part.x; x < part.x + part.width; x += TP_TRACED_AT_ONCE) {
        int32_t places[TP_TRACED_AT_ONCE], middle = 0;

        const size_t count = (size_t)TP_MIN(part.x + part.width - x, TP_TRACED_AT_ONCE);
        for (int32_t y = part.y, last = -1; y < part.y + part.height; y++, last = middle) {
            /* An upright picture that is stretched shows each of its rows many times. */
            if (is_upright)
                tp_warp_trace(warp, size, (struct tp_pixel){ x + (int64_t)count / 2, y }, 1,
                              &middle);
            if (!is_upright || middle < 0 || middle != last) {
                tp_warp_trace(warp, size, (struct tp_pixel){ x, y }, count, places);
                /* A constant size lets each pixel be moved without a call. */
                if (format == TP_INDEXED)
                    gather(sprite, places, count, TP_INDEXED, color, alpha);
                else if (format == TP_RGB)
                    gather(sprite, places, count, TP_RGB, color, alpha);
                else
                    gather(sprite, places, count, TP_RGBA, color, alpha);
            }
            lay_row((struct row){ tp_band_at(band, x, y), color, alpha, count * format,
                                  (float)sprite->opacity / UINT8_MAX },
                    TP_MAX(sprite->solidity, TP_MASKED), format, mode);
        }
    }
}
