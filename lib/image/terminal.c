#include "image/terminal.h"

#include <string.h>

#include "base/base64.h"
#include "base/memory.h"
#include "image/png_write.h"
#include "image/quantize.h"

void tp_put_terminal_color(struct tp_output *out, struct tp_rgba color, bool is_background)
{
    if (color.alpha == 0)
        tp_put(out, is_background ? "\033[49m" : "\033[39m");
    else
        tp_put_format(out, "\033[%d;2;%d;%d;%dm", is_background ? 48 : 38, color.red, color.green,
                      color.blue);
}

static struct tp_rgba all_or_nothing(const struct tp_image *image, int32_t x, int32_t y)
{
    struct tp_rgba pixel =
        y < image->size.height ? tp_image_row(image, y)[x] : (struct tp_rgba){ 0 };
    pixel.alpha = pixel.alpha > UINT8_MAX / 2 ? UINT8_MAX : 0;
    return pixel.alpha ? pixel : (struct tp_rgba){ 0 };
}

static void change_color(struct tp_output *out, struct tp_rgba *now, struct tp_rgba wanted,
                         bool is_background)
{
    if (tp_argb_of(*now) != tp_argb_of(wanted))
        tp_put_terminal_color(out, *now = wanted, is_background);
}

bool tp_picture_write_blocks(const struct tp_picture *picture, struct tp_output *out,
                             struct tp_error *err)
{
    struct tp_image image;
    if (!tp_picture_hold(picture, &image, err))
        return false;
    for (int32_t y = 0; y < image.size.height; y += 2) {
        struct tp_rgba ink = { 0 }, paper = { 0 };
        for (int32_t x = 0; x < image.size.width; x++) {
            const struct tp_rgba upper = all_or_nothing(&image, x, y),
                                 lower = all_or_nothing(&image, x, y + 1);
            change_color(out, &ink, upper.alpha ? upper : lower, false);
            change_color(out, &paper, upper.alpha ? lower : upper, true);
            tp_put(out, upper.alpha ? "▀" : lower.alpha ? "▄" : " ");
        }
        tp_put(out, "\033[0m\n");
    }
    free(image.pixels);
    return true;
}

bool tp_picture_write_kitty(const struct tp_picture *picture, struct tp_output *out,
                            struct tp_error *err)
{
    enum { CHUNK = 4096 / 4 * 3 }; /* the protocol's limit, before base64 */
    struct tp_output png = { 0 };
    const bool sound = tp_picture_write_png(picture, (struct tp_png_manner){ 0 }, &png, err) &&
                       tp_output_flush(&png, err);
    for (size_t sent = 0; sound && sent < png.size; sent += CHUNK) {
        tp_put_format(out, "\033_G%sm=%d;", sent == 0 ? "a=T,f=100,q=2," : "",
                      sent + CHUNK < png.size);
        tp_put_base64(out, png.bytes + sent, TP_MIN(png.size - sent, CHUNK));
        tp_put(out, "\033\\");
    }
    tp_put(out, "\n");
    tp_output_release(&png);
    return sound;
}

/* Each character is a column of six pixels of one colour. */
static void put_sixels(const uint8_t *columns, size_t count, struct tp_output *out)
{
    while (count > 0 && columns[count - 1] == 0)
        count--;
    for (size_t x = 0, run = 0; x < count; x += run) {
        for (run = 1; x + run < count && columns[x + run] == columns[x];)
            run++;
        if (run > 3)
            tp_put_format(out, "!%zu", run);
        tp_put_repeated(out, (char)('?' + columns[x]), run > 3 ? 1 : run);
    }
}

/* `columns` is room for each colour's, and is all zeros before and after. */
static void put_stripe(const struct tp_quantized *image, struct tp_rect stripe, uint8_t *columns,
                       struct tp_output *out)
{
    const size_t width = (size_t)stripe.width;
    bool is_used[TP_PALETTE_SIZE] = { 0 };
    for (size_t y = 0; y < (size_t)stripe.height; y++) {
        const uint8_t *numbers = image->numbers + ((size_t)stripe.y + y) * width;
        for (size_t x = 0; x < width; x++) {
            columns[numbers[x] * width + x] |= (uint8_t)(1U << y);
            is_used[numbers[x]] = true;
        }
    }
    for (size_t i = 1; i < image->count; i++) {
        if (!is_used[i])
            continue;
        tp_put_format(out, "#%zu", i);
        put_sixels(columns + i * width, width, out);
        tp_put_char(out, '$');
        memset(columns + i * width, 0, width);
    }
}

static int percent(uint8_t level)
{
    return (level * 100 + UINT8_MAX / 2) / UINT8_MAX;
}

bool tp_picture_write_sixel(const struct tp_picture *picture, struct tp_output *out,
                            struct tp_error *err)
{
    const struct tp_size size = picture->size;
    struct tp_image image;
    struct tp_quantized numbered = { 0 };
    uint8_t *columns = NULL;
    if (!tp_picture_hold(picture, &image, err))
        return false;
    const struct tp_band band = tp_band_of_image(&image);
    const bool sound = tp_quantize(&band, &numbered, err) &&
                       (columns = tp_alloc((size_t)size.width, TP_PALETTE_SIZE, err));
    if (sound) {
        /* Pixels are square, and those that are not painted are left as they are. */
        tp_put_format(out, "\033P0;1q\"1;1;%d;%d", size.width, size.height);
        for (size_t i = 1; i < numbered.count; i++)
            tp_put_format(out, "#%zu;2;%d;%d;%d", i, percent(numbered.colors[i].red),
                          percent(numbered.colors[i].green), percent(numbered.colors[i].blue));
        for (int32_t y = 0; y < size.height; y += 6) {
            tp_put(out, y > 0 ? "-" : "");
            put_stripe(&numbered, (struct tp_rect){ 0, y, size.width, TP_MIN(size.height - y, 6) },
                       columns, out);
        }
        tp_put(out, "\033\\\n");
    }
    tp_free_all(image.pixels, numbered.numbers, columns);
    return sound;
}
