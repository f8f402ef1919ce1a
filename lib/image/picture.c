#include "image/picture.h"

#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"

enum { SHARE_PIXELS = 1 << 16, BLOCK_WIDTH = 512, BLOCK_HEIGHT = 32 };

struct tp_band tp_band_part(const struct tp_band *band, struct tp_rect rect)
{
    const struct tp_rect part = tp_rect_overlap(tp_band_rect(band), rect);
    struct tp_band within = tp_band_on(band->pixels, band->format, part);
    within.stride = band->stride;
    if (!tp_rect_is_empty(part))
        within.pixels = tp_band_at(band, part.x, part.y);
    return within;
}

void tp_band_clear(const struct tp_band *band)
{
    for (size_t y = 0; y < (size_t)band->height; y++)
        memset(band->pixels + y * band->stride, 0, (size_t)band->width * band->format);
}

void tp_band_copy(const struct tp_band *to, const struct tp_band *from)
{
    for (size_t y = 0; y < (size_t)to->height; y++)
        memcpy(to->pixels + y * to->stride, from->pixels + y * from->stride,
               (size_t)to->width * to->format);
}

static void paint_image(const void *painter, const struct tp_band *band)
{
    const struct tp_band whole = tp_band_of_image(painter),
                         part = tp_band_part(&whole, tp_band_rect(band));
    tp_band_copy(band, &part);
}

struct tp_picture tp_picture_of_image(const struct tp_image *image)
{
    return (struct tp_picture){
        .size = image->size, .format = TP_RGBA, .paint = paint_image, .painter = image
    };
}

static void paint_part(const void *painter, const struct tp_band *band)
{
    const struct tp_clipping *clipping = painter;
    struct tp_band moved = *band;
    moved.left += clipping->part.x;
    moved.top += clipping->part.y;
    clipping->whole->paint(clipping->whole->painter, &moved);
}

struct tp_picture tp_picture_of_part(const struct tp_clipping *clipping)
{
    struct tp_picture picture = *clipping->whole;
    picture.size = tp_rect_size(clipping->part);
    picture.paint = paint_part;
    picture.painter = clipping;
    return picture;
}

enum tp_pixel_format tp_picture_direct_format(const struct tp_picture *picture)
{
    if (picture->format != TP_INDEXED)
        return picture->format;
    for (size_t i = 0; i < picture->palette->count; i++)
        if (tp_rgba_of_argb(picture->palette->colors[i]).alpha < UINT8_MAX)
            return TP_RGBA;
    return TP_RGB;
}

/* Each row is widened where it lies, from its end. */
void tp_picture_paint(const struct tp_picture *picture, const struct tp_band *band)
{
    struct tp_band narrow = *band;
    narrow.format = picture->format;
    picture->paint(picture->painter, &narrow);
    if (narrow.format == band->format)
        return;
    struct tp_rgba colors[TP_PALETTE_SIZE];
    for (size_t i = 0; narrow.format == TP_INDEXED && i < picture->palette->count; i++)
        colors[i] = tp_rgba_of_argb(picture->palette->colors[i]);
    for (size_t y = 0; y < (size_t)band->height; y++) {
        uint8_t *row = band->pixels + y * band->stride;
        size_t x = (size_t)band->width;
        if (narrow.format == TP_RGB)
            while (x-- > 0)
                ((struct tp_rgba *)row)[x] =
                    (struct tp_rgba){ row[3 * x], row[3 * x + 1], row[3 * x + 2], UINT8_MAX };
        else if (band->format == TP_RGB)
            while (x-- > 0)
                memcpy(row + x * TP_RGB, &colors[row[x]], TP_RGB);
        else
            while (x-- > 0)
                memcpy(row + x * TP_RGBA, &colors[row[x]], TP_RGBA);
    }
}

struct sharing {
    const struct tp_picture *picture;
    const struct tp_band *band;
    int32_t rows;
};

static bool paint_share(void *context, struct tp_turn turn, struct tp_error *err)
{
    (void)err;
    const struct sharing *sharing = context;
    const struct tp_band *band = sharing->band;
    const struct tp_band share = tp_band_part(
        band, (struct tp_rect){ band->left, band->top + (int32_t)turn.index * sharing->rows,
                                band->width, sharing->rows });
    tp_picture_paint(sharing->picture, &share);
    return true;
}

void tp_picture_paint_large(const struct tp_picture *picture, const struct tp_band *band)
{
    if (tp_rect_is_empty(tp_band_rect(band)))
        return;
    struct sharing sharing = { picture, band, TP_MAX(SHARE_PIXELS / band->width, BLOCK_HEIGHT) };
    const size_t count = (size_t)((band->height - 1) / sharing.rows) + 1;
    const bool sound =
        tp_loop_run(&(struct tp_loop){ count, tp_threads_for(count), &sharing, paint_share, NULL },
                    &(struct tp_error){ 0 });
    (void)sound; /* no turn fails */
}

bool tp_picture_hold(const struct tp_picture *picture, struct tp_image *image, struct tp_error *err)
{
    if (!tp_image_allocate(image, picture->size, err))
        return false;
    const struct tp_band band = tp_band_of_image(image);
    tp_picture_paint_large(picture, &band);
    return true;
}

static bool survey_rows(const struct tp_picture *picture, size_t number, struct tp_palette *palette)
{
    uint8_t pixels[BLOCK_WIDTH * BLOCK_HEIGHT * TP_RGBA];
    for (int32_t x = 0; x < picture->size.width; x += BLOCK_WIDTH) {
        const struct tp_rect block = tp_rect_overlap(
            (struct tp_rect){ x, (int32_t)number * BLOCK_HEIGHT, BLOCK_WIDTH, BLOCK_HEIGHT },
            tp_rect_of_size(picture->size));
        const struct tp_band band = tp_band_on(pixels, picture->format, block);
        picture->paint(picture->painter, &band);
        if (!tp_palette_add(palette, pixels, band.format, tp_rect_count(block)))
            return false;
    }
    return true;
}

struct survey {
    const struct tp_picture *picture;
    struct tp_palette *palettes; /* by thread */
};

/* Failing is how the survey stops early. */
static bool survey_turn(void *context, struct tp_turn turn, struct tp_error *err)
{
    const struct survey *survey = context;
    return survey_rows(survey->picture, turn.index + 1, &survey->palettes[turn.thread]) ||
           tp_fail(err, "too many colours for a palette");
}

bool tp_picture_find_palette(const struct tp_picture *picture, struct tp_palette *palette)
{
    if (picture->format == TP_INDEXED) {
        *palette = *picture->palette;
        return true;
    }
    /* The first rows most often settle it, before any thread is started. */
    if (!survey_rows(picture, 0, palette))
        return false;
    struct tp_error ignored;
    const size_t count = (size_t)((picture->size.height - 1) / BLOCK_HEIGHT);
    const size_t threads =
        tp_threads_for(tp_rect_count(tp_rect_of_size(picture->size)) / SHARE_PIXELS);
    struct survey survey = { picture, tp_alloc(threads, sizeof *survey.palettes, &ignored) };
    bool fits =
        survey.palettes &&
        tp_loop_run(&(struct tp_loop){ count, threads, &survey, survey_turn, NULL }, &ignored);
    for (size_t i = 0; fits && i < threads; i++)
        fits = tp_palette_merge(palette, &survey.palettes[i]);
    free(survey.palettes);
    tp_palette_sort(palette);
    return fits;
}
