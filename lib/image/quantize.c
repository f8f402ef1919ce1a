#include "image/quantize.h"

#include <gif_lib.h>

#include "base/memory.h"

static bool shows(struct tp_rgba pixel)
{
    return pixel.alpha > UINT8_MAX / 2;
}

/* giflib cuts the colours into boxes, by five bits a channel. Each box then gets the mean of its
 * pixels, so a colour that is alone in its box stays exact. */
static bool reduce(const struct tp_rgba *pixels, size_t count, struct tp_quantized *result,
                   struct tp_error *err)
{
    uint8_t *red = tp_alloc(count, 4, err), *green = red + count, *blue = green + count,
            *boxes = blue + count;
    if (!red)
        return false;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        red[used] = pixels[i].red;
        green[used] = pixels[i].green;
        blue[used] = pixels[i].blue;
        used += shows(pixels[i]);
    }
    GifColorType colors[TP_PALETTE_SIZE];
    int box_count = TP_PALETTE_SIZE - 1;
    const bool sound = GifQuantizeBuffer((unsigned)used, 1, &box_count, red, green, blue, boxes,
                                         colors) == GIF_OK;
    struct { uint64_t red, green, blue, count; } sums[TP_PALETTE_SIZE] = { 0 };
    for (size_t i = 0, next = 0; sound && i < count; i++) {
        const uint8_t number = shows(pixels[i]) ? (uint8_t)(boxes[next++] + 1) : 0;
        result->numbers[i] = number;
        sums[number].red += pixels[i].red;
        sums[number].green += pixels[i].green;
        sums[number].blue += pixels[i].blue;
        sums[number].count++;
    }
    result->count = TP_PALETTE_SIZE;
    for (size_t i = 1; i < TP_PALETTE_SIZE; i++) {
        const uint64_t all = TP_MAX(sums[i].count, 1);
        result->colors[i] = (struct tp_rgba){ (uint8_t)(sums[i].red / all), (uint8_t)(sums[i].green / all),
                                              (uint8_t)(sums[i].blue / all), UINT8_MAX };
    }
    free(red);
    return sound || tp_fail_memory(err);
}

bool tp_quantize(const struct tp_band *band, struct tp_quantized *result, struct tp_error *err)
{
    const size_t count = tp_rect_count(tp_band_rect(band));
    struct tp_rgba *pixels = tp_alloc(count, sizeof *pixels, err);
    *result = (struct tp_quantized){ .numbers = pixels ? tp_alloc(count, 1, err) : NULL };
    bool sound = result->numbers != NULL;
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
