#include "render/sprite.h"

#include <string.h>

#include "base/limits.h"

static uint8_t to_byte(double fraction)
{
    return (uint8_t)lround(fraction * UINT8_MAX);
}

struct tp_look tp_look_of(const struct tp_layer *layer, double opacity)
{
    double red = 1, green = 1, blue = 1, alpha = 1;
    for (; layer; layer = layer->parent) {
        opacity *= layer->opacity;
        if (layer->tint.given) {
            red *= layer->tint.rgba.red / 255.0;
            green *= layer->tint.rgba.green / 255.0;
            blue *= layer->tint.rgba.blue / 255.0;
            alpha *= layer->tint.rgba.alpha / 255.0;
        }
    }
    /* Tiled's painter counts opacity in 256ths, and rounds down twice. */
    const int steps = (int)(fmin(fmax(opacity, 0), 1) * 256);
    return (struct tp_look){ { to_byte(red), to_byte(green), to_byte(blue), to_byte(alpha) },
                             (uint8_t)(steps * 255 / 256) };
}

/* Divides the product by 255 as Tiled's painter does, which now and then rounds a half down. */
static uint8_t scaled(unsigned value, unsigned by)
{
    const unsigned product = value * by;
    return (uint8_t)((product + (product >> 8) + 128) >> 8);
}

/* Tiled multiplies the tint into the pixel laid over white, so a faint pixel comes out lighter. */
static uint8_t tinted(uint8_t color, uint8_t alpha, uint8_t tint)
{
    return scaled(scaled(color, alpha) + 255U - alpha, tint);
}

/* Tiled holds a colour multiplied by its alpha, in eight bits, and fades that. This is the colour
 * that gives the same product with the faded alpha. */
static uint8_t faded(uint8_t color, uint8_t alpha, uint8_t opacity)
{
    const unsigned left = scaled(alpha, opacity);
    const unsigned wanted = left ? (scaled(color, alpha) * (unsigned)opacity + left / 2) / left : 0;
    return (uint8_t)TP_MIN(wanted, UINT8_MAX);
}

static void fade(struct tp_rgba *pixels, size_t count, uint8_t opacity)
{
    for (struct tp_rgba *pixel = pixels; pixel < pixels + count; pixel++)
        if (pixel->alpha > 0 && TP_MIN(pixel->alpha, opacity) < UINT8_MAX)
            *pixel = (struct tp_rgba){ faded(pixel->red, pixel->alpha, opacity),
                                       faded(pixel->green, pixel->alpha, opacity),
                                       faded(pixel->blue, pixel->alpha, opacity),
                                       scaled(pixel->alpha, opacity) };
}

static void apply_tint(struct tp_rgba *pixels, size_t count, struct tp_rgba tint)
{
    for (struct tp_rgba *pixel = pixels; pixel < pixels + count; pixel++)
        *pixel = (struct tp_rgba){ tinted(pixel->red, pixel->alpha, tint.red),
                                   tinted(pixel->green, pixel->alpha, tint.green),
                                   tinted(pixel->blue, pixel->alpha, tint.blue),
                                   scaled(pixel->alpha, tint.alpha) };
}

static void sample(struct tp_sprite *sprite, struct tp_view view, const struct tp_warp *warp)
{
    const struct tp_rect place = sprite->place, part = view.part;
    for (int32_t y = 0; y < place.height; y++) {
        struct tp_rgba *row = sprite->pixels + (size_t)y * (size_t)place.width;
        if (tp_warp_only_moves(warp)) {
            memcpy(row, tp_image_row(view.image, part.y + y) + part.x,
                   (size_t)part.width * sizeof *row);
            continue;
        }
        for (int32_t x = 0; x < place.width; x += TP_TRACED_AT_ONCE) {
            int32_t places[TP_TRACED_AT_ONCE];
            const int32_t count = TP_MIN(place.width - x, TP_TRACED_AT_ONCE);
            tp_warp_trace(warp, tp_rect_size(part), (struct tp_pixel){ place.x + x, place.y + y },
                          (size_t)count, places);
            for (int32_t i = 0; i < count; i++)
                if (places[i] >= 0)
                    row[x + i] = tp_image_row(
                        view.image,
                        part.y + places[i] / part.width)[part.x + places[i] % part.width];
        }
    }
}

static enum tp_solidity solidity_of(const struct tp_rgba *pixels, size_t count)
{
    uint8_t lowest = UINT8_MAX, partial = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = TP_MIN(lowest, pixels[i].alpha);
        partial |= (uint8_t)(pixels[i].alpha + 1) & 0xfe;
    }
    if (lowest == UINT8_MAX)
        return TP_OPAQUE;
    return partial ? TP_TRANSLUCENT : TP_MASKED;
}

static uint64_t silhouette_of(const struct tp_sprite *sprite)
{
    const size_t count = sprite->solidity == TP_OPAQUE ? 0 : tp_rect_count(sprite->place);
    uint64_t words[2] = { tp_hash(&sprite->place, sizeof sprite->place) };
    for (size_t first = 0; first < count; first += 64) {
        words[1] = 0;
        for (size_t i = first; i < TP_MIN(first + 64, count); i++)
            words[1] = words[1] << 1 | (sprite->pixels[i].alpha != 0);
        words[0] = tp_hash(words, sizeof words);
    }
    return words[0];
}

struct tp_sprite *tp_sprite_new(struct tp_view view, struct tp_warp warp, struct tp_look look,
                                struct tp_error *err)
{
    const struct tp_box box = tp_warp_box(&warp, tp_rect_size(view.part));
    const int64_t far = TP_MAX_COORDINATE;
    if (box.left < -far || box.top < -far || box.right > far || box.bottom > far) {
        tp_error_set(err, "a tile reaches past the limit of %d pixels from its cell",
                     TP_MAX_COORDINATE);
        return NULL;
    }
    const struct tp_size size = { (int32_t)(box.right - box.left),
                                  (int32_t)(box.bottom - box.top) };
    struct tp_image image;
    struct tp_sprite *sprite = tp_alloc(1, sizeof *sprite, err);
    if (!sprite || !tp_image_allocate(&image, size, err)) {
        free(sprite);
        return NULL;
    }
    sprite->place = sprite->reach =
        (struct tp_rect){ (int32_t)box.left, (int32_t)box.top, size.width, size.height };
    sprite->pixels = image.pixels;
    sample(sprite, view, &warp);
    if (tp_argb_of(look.tint) != UINT32_MAX)
        apply_tint(sprite->pixels, tp_image_count(&image), look.tint);
    sprite->opacity = look.opacity;
    sprite->solidity = look.opacity < UINT8_MAX
                           ? TP_TRANSLUCENT
                           : solidity_of(sprite->pixels, tp_image_count(&image));
    sprite->silhouette = silhouette_of(sprite);
    return sprite;
}

static struct tp_inked_run run_of(const struct tp_rgba *row, uint32_t width,
                                  enum tp_pixel_format format)
{
    uint32_t first = 0, end = width;
    while (first < end && row[first].alpha == 0)
        first++;
    while (end > first && row[end - 1].alpha == 0)
        end--;
    return (struct tp_inked_run){ first * format, end * format,
                                  solidity_of(row + first, end - first) };
}

static inline void spread_alpha(const struct tp_rgba *pixels, size_t count, size_t size,
                                uint8_t *restrict alpha)
{
    for (size_t i = 0; i < count; i++)
        memset(alpha + i * size, pixels[i].alpha, size);
}

static bool encode_alpha(struct tp_sprite *sprite, enum tp_pixel_format format,
                         struct tp_error *err)
{
    const size_t count = tp_rect_count(sprite->place), width = (size_t)sprite->place.width;
    sprite->alpha = format == TP_RGBA ? NULL : tp_alloc(count, format, err);
    sprite->runs = tp_alloc((size_t)sprite->place.height, sizeof *sprite->runs, err);
    if ((!sprite->alpha && format != TP_RGBA) || !sprite->runs)
        return false;
    if (format == TP_INDEXED) /* a constant size lets the loop be vectorised */
        spread_alpha(sprite->pixels, count, TP_INDEXED, sprite->alpha);
    else if (format == TP_RGB)
        spread_alpha(sprite->pixels, count, TP_RGB, sprite->alpha);
    for (size_t y = 0; y < (size_t)sprite->place.height; y++) {
        sprite->runs[y] = run_of(sprite->pixels + y * width, (uint32_t)width, format);
        if (sprite->opacity < UINT8_MAX)
            sprite->runs[y].solidity = TP_TRANSLUCENT;
        sprite->headroom +=
            (size_t)sprite->headroom == y && sprite->runs[y].first == sprite->runs[y].end;
    }
    return true;
}

bool tp_sprite_encode(struct tp_sprite *sprite, enum tp_pixel_format format,
                      const struct tp_palette *palette, struct tp_error *err)
{
    const size_t count = tp_rect_count(sprite->place);
    /* Where alphas pile up, rounding each to a byte would show, so there the blending fades it. */
    if (sprite->solidity == TP_TRANSLUCENT && format != TP_RGBA)
        fade(sprite->pixels, count, sprite->opacity);
    if (sprite->solidity != TP_OPAQUE && !encode_alpha(sprite, format, err))
        return false;
    /* No format is wider than the pixels, so they are encoded where they lie. */
    uint8_t *color = (uint8_t *)sprite->pixels;
    if (format == TP_INDEXED)
        tp_palette_number(palette, sprite->pixels, TP_RGBA, count, color);
    for (size_t i = 0; format == TP_RGB && i < count; i++)
        memmove(color + i * TP_RGB, color + i * TP_RGBA, TP_RGB);
    sprite->color = color;
    sprite->pixels = NULL;
    return true;
}

void tp_sprite_free(struct tp_sprite *sprite)
{
    if (!sprite)
        return;
    if (!sprite->animation)
        tp_free_all(sprite->pixels, sprite->color, sprite->alpha, sprite->runs);
    free(sprite->frames);
    free(sprite);
}
