#include "image/quantize.h"

#include <gif_lib.h>

#include "base/memory.h"

static bool shows(struct tp_rgba pixel)
{
    return pixel.alpha > UINT8_MAX / 2;
}

enum { SHADES = 1 << 15, REFINEMENTS = 3 };

struct total {
    uint64_t red, green, blue, count;
};

static size_t shade_of(struct tp_rgba pixel)
{
    return (size_t)(pixel.red >> 3) << 10 | (size_t)(pixel.green >> 3) << 5 | pixel.blue >> 3;
}

static void add(struct total *total, struct total more)
{
    *total = (struct total){ total->red + more.red, total->green + more.green,
                             total->blue + more.blue, total->count + more.count };
}

static struct tp_rgba mean_of(struct total total)
{
    const uint64_t count = TP_MAX(total.count, 1);
    return (struct tp_rgba){ (uint8_t)(total.red / count), (uint8_t)(total.green / count),
                             (uint8_t)(total.blue / count), UINT8_MAX };
}

static uint8_t nearest_to(struct tp_rgba color, const struct tp_rgba *colors)
{
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 1; i < TP_PALETTE_SIZE; i++) {
        const int red = color.red - colors[i].red, green = color.green - colors[i].green,
                  blue = color.blue - colors[i].blue;
        const uint32_t ranked = (uint32_t)(red * red + green * green + blue * blue) << 8 | i;
        least = TP_MIN(least, ranked);
    }
    return (uint8_t)least;
}

/* giflib cuts the shades, of five bits a channel, into boxes. Each colour then moves a few times to
 * the mean of the pixels that are nearest to it, so one that is alone in its box stays exact. */
static bool reduce(const struct tp_rgba *pixels, size_t count, struct tp_quantized *result,
                   struct tp_error *err)
{
    struct {
        struct total totals[SHADES];
        uint8_t red[SHADES], green[SHADES], blue[SHADES], numbers[SHADES];
    } *shades = tp_alloc(1, sizeof *shades, err);
    if (!shades)
        return false;
    for (size_t i = 0; i < count; i++)
        if (shows(pixels[i]))
            add(&shades->totals[shade_of(pixels[i])],
                (struct total){ pixels[i].red, pixels[i].green, pixels[i].blue, 1 });
    unsigned used = 0;
    for (size_t i = 0; i < SHADES; i++) {
        const struct tp_rgba mean = mean_of(shades->totals[i]);
        shades->red[used] = mean.red;
        shades->green[used] = mean.green;
        shades->blue[used] = mean.blue;
        used += shades->totals[i].count > 0;
    }
    GifColorType boxes[TP_PALETTE_SIZE] = { { 0 } };
    const bool sound =
        GifQuantizeBuffer(used, 1, &(int){ TP_PALETTE_SIZE - 1 }, shades->red, shades->green,
                          shades->blue, shades->numbers, boxes) == GIF_OK;
    for (size_t i = 1; i < TP_PALETTE_SIZE; i++)
        result->colors[i] =
            (struct tp_rgba){ boxes[i - 1].Red, boxes[i - 1].Green, boxes[i - 1].Blue, UINT8_MAX };
    for (int turn = 0; turn < REFINEMENTS; turn++) {
        struct total totals[TP_PALETTE_SIZE] = { { 0 } };
        for (size_t i = 0; i < SHADES; i++)
            if (shades->totals[i].count > 0)
                add(&totals[shades->numbers[i] =
                                nearest_to(mean_of(shades->totals[i]), result->colors)],
                    shades->totals[i]);
        for (size_t i = 1; i < TP_PALETTE_SIZE; i++)
            result->colors[i] = totals[i].count > 0 ? mean_of(totals[i]) : result->colors[i];
    }
    for (size_t i = 0; i < count; i++)
        result->numbers[i] = shows(pixels[i]) ? shades->numbers[shade_of(pixels[i])] : 0;
    result->count = TP_PALETTE_SIZE;
    free(shades);
    return sound || tp_fail_memory(err);
}

bool tp_quantize(const struct tp_band *band, struct tp_quantized *result, struct tp_error *err)
{
    const size_t count = tp_rect_count(tp_band_rect(band));
    struct tp_rgba *pixels = tp_alloc(count, sizeof *pixels, err);
    *result = (struct tp_quantized){ .numbers = pixels ? tp_alloc(count, 1, err) : NULL };
    bool sound = pixels && result->numbers;
    if (sound) {
        const struct tp_band copy = tp_band_on(pixels, TP_RGBA, tp_band_rect(band));
        tp_band_copy(&copy, band);
        for (size_t i = 0; i < count; i++)
            pixels[i].alpha = shows(pixels[i]) ? UINT8_MAX : 0;
    }
    struct tp_palette palette = { 0 };
    if (sound && tp_palette_add(&palette, &result->colors[0], TP_RGBA, 1) &&
        tp_palette_add(&palette, pixels, TP_RGBA, count)) {
        tp_palette_number(&palette, pixels, TP_RGBA, count, result->numbers);
        for (; result->count < palette.count; result->count++)
            result->colors[result->count] = tp_rgba_of_argb(palette.colors[result->count]);
    } else {
        sound = sound && reduce(pixels, count, result, err);
    }
    free(pixels);
    return sound;
}
