/* The source is painted a block at a time on the stack, so no size of it needs more memory. */
#include "image/scale.h"

#include <string.h>

#include "base/limits.h"

enum { BLOCK_WIDTH = 1024, BLOCK_HEIGHT = 32, SUMS_WIDTH = 256, SUMS_HEIGHT = 32 };

static const double slack = 1e-9; /* so that a third of 300 is 100 */

typedef float sum __attribute__((vector_size(16))); /* the colour times the alpha, and the alpha */
typedef uint8_t four_bytes __attribute__((vector_size(4), aligned(1), may_alias));
typedef int32_t four_ints __attribute__((vector_size(16)));

/* The source's row or column under the centre of ours. A tie takes the earlier, as in Tiled. */
static int32_t under(int32_t place, double scale, int32_t count)
{
    return (int32_t)fmin((place + 0.5) / scale - slack, count - 1);
}

static inline void pick(uint8_t *to, const uint8_t *from, const uint16_t *columns, size_t count,
                        size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + columns[i] * size, size);
}

/* `band` takes all its pixels from one block, and `columns` says from which. */
static void pick_block(const struct tp_scaling *scaling, const struct tp_band *block,
                       const uint16_t *columns, const struct tp_band *band)
{
    const size_t width = (size_t)band->width;
    int32_t last = -1;
    scaling->source.paint(scaling->source.painter, block);
    for (int32_t y = band->top; y < band->top + band->height; y++) {
        const int32_t row = under(y, scaling->scale.y, scaling->source.size.height);
        uint8_t *to = tp_band_at(band, band->left, y);
        const uint8_t *from = tp_band_at(block, block->left, row);
        if (row == last)
            memcpy(to, to - band->stride, width * band->format);
        else if (band->format == TP_INDEXED) /* a constant size spares a call for each pixel */
            pick(to, from, columns, width, TP_INDEXED);
        else if (band->format == TP_RGB)
            pick(to, from, columns, width, TP_RGB);
        else
            pick(to, from, columns, width, TP_RGBA);
        last = row;
    }
}

static void paint_picked(const void *painter, const struct tp_band *band)
{
    const struct tp_scaling *scaling = painter;
    const struct tp_vector scale = scaling->scale;
    const struct tp_size size = scaling->source.size;
    uint8_t pixels[BLOCK_WIDTH * BLOCK_HEIGHT * TP_RGBA];
    uint16_t columns[BLOCK_WIDTH] = { 0 };
    const struct tp_size most = {
        (int32_t)fmax(fmin((BLOCK_WIDTH - 1) * scale.x, BLOCK_WIDTH), 1),
        (int32_t)fmax((BLOCK_HEIGHT - 1) * scale.y, 1),
    };
    for (int32_t x = band->left; x < band->left + band->width; x += most.width) {
        const int32_t width = TP_MIN(most.width, band->left + band->width - x),
                      left = under(x, scale.x, size.width);
        for (int32_t i = 0; i < width; i++)
            columns[i] = (uint16_t)(under(x + i, scale.x, size.width) - left);
        for (int32_t y = band->top; y < band->top + band->height; y += most.height) {
            const struct tp_band part =
                tp_band_part(band, (struct tp_rect){ x, y, width, most.height });
            const int32_t top = under(y, scale.y, size.height),
                          bottom = under(y + part.height - 1, scale.y, size.height);
            const struct tp_band block =
                tp_band_on(pixels, band->format,
                           (struct tp_rect){ left, top, columns[width - 1] + 1, bottom - top + 1 });
            pick_block(scaling, &block, columns, &part);
        }
    }
}

struct averager {
    const struct tp_scaling *scaling;
    sum colors[TP_PALETTE_SIZE];
    struct tp_rect part; /* of our picture, whose sums these are */
    sum sums[SUMS_HEIGHT][SUMS_WIDTH];
};

/* How much of the source's row or column `theirs` lies under ours. */
static float share(int32_t theirs, int32_t ours, double scale)
{
    return (float)fmax(fmin((theirs + 1) * scale, ours + 1) - fmax(theirs * scale, ours), 0);
}

static inline sum weighed(const uint8_t *pixel, float alpha)
{
    sum color = __builtin_convertvector(
        __builtin_convertvector(*(const four_bytes *)pixel, four_ints), sum);
    color[3] = 1;
    return color * alpha;
}

/* It may read one byte past a row of TP_RGB. */
TP_VECTORISED static void add_row(sum *restrict columns, const struct tp_band *block, int32_t y,
                                  const sum *colors, float weight)
{
    const uint8_t *row = tp_band_at(block, block->left, y);
    const size_t width = (size_t)block->width;
    for (size_t x = 0; block->format == TP_INDEXED && x < width; x++)
        columns[x] += colors[row[x]] * weight;
    for (size_t x = 0; block->format == TP_RGB && x < width; x++)
        columns[x] += weighed(row + x * TP_RGB, UINT8_MAX * weight);
    for (size_t x = 0; block->format == TP_RGBA && x < width; x++)
        columns[x] += weighed(row + x * TP_RGBA, (float)row[x * TP_RGBA + 3] * weight);
}

static struct tp_rect unscaled_rect(struct tp_vector scale, struct tp_rect part)
{
    return tp_scaled_rect((struct tp_vector){ 1 / scale.x, 1 / scale.y }, part);
}

static void add_block(struct averager *averager, const struct tp_band *block)
{
    const struct tp_vector scale = averager->scaling->scale;
    const struct tp_rect all = averager->part,
                         ours = tp_rect_overlap(tp_scaled_rect(scale, tp_band_rect(block)), all);
    struct {
        int32_t first, last;
        float first_share, last_share;
    } spans[SUMS_WIDTH];
    for (int32_t i = 0; i < ours.width; i++) {
        const struct tp_rect theirs = unscaled_rect(scale, (struct tp_rect){ ours.x + i, 0, 1, 1 });
        const int32_t first =
                          (int32_t)tp_clamp(theirs.x, block->left, block->left + block->width - 1),
                      last = (int32_t)tp_clamp(theirs.x + theirs.width - 1, first,
                                               block->left + block->width - 1);
        spans[i].first = first - block->left;
        spans[i].last = last - block->left;
        spans[i].first_share = share(first, ours.x + i, scale.x);
        spans[i].last_share = last > first ? share(last, ours.x + i, scale.x) : 0;
    }
    for (int32_t y = ours.y; y < ours.y + ours.height; y++) {
        sum columns[BLOCK_WIDTH], *sums = &averager->sums[y - all.y][ours.x - all.x];
        const struct tp_rect theirs = unscaled_rect(scale, (struct tp_rect){ 0, y, 1, 1 });
        memset(columns, 0, (size_t)block->width * sizeof *columns);
        for (int32_t row = TP_MAX(theirs.y, block->top);
             row < TP_MIN(theirs.y + theirs.height, block->top + block->height); row++)
            add_row(columns, block, row, averager->colors, share(row, y, scale.y));
        for (int32_t i = 0; i < ours.width; i++) {
            sum between = { 0 };
            for (int32_t x = spans[i].first + 1; x < spans[i].last; x++)
                between += columns[x];
            sums[i] += columns[spans[i].first] * spans[i].first_share + between * (float)scale.x +
                       columns[spans[i].last] * spans[i].last_share;
        }
    }
}

static void average(struct averager *averager, const struct tp_band *band)
{
    const struct tp_picture *source = &averager->scaling->source;
    const struct tp_vector scale = averager->scaling->scale;
    const struct tp_rect theirs =
        tp_rect_overlap(unscaled_rect(scale, tp_band_rect(band)), tp_rect_of_size(source->size));
    uint8_t pixels[BLOCK_WIDTH * BLOCK_HEIGHT * TP_RGBA];
    averager->part = tp_band_rect(band);
    memset(averager->sums, 0, (size_t)band->height * sizeof *averager->sums);
    for (int32_t y = theirs.y; y < theirs.y + theirs.height; y += BLOCK_HEIGHT) {
        for (int32_t x = theirs.x; x < theirs.x + theirs.width; x += BLOCK_WIDTH) {
            const struct tp_band block = tp_band_on(
                pixels, source->format,
                tp_rect_overlap((struct tp_rect){ x, y, BLOCK_WIDTH, BLOCK_HEIGHT }, theirs));
            source->paint(source->painter, &block);
            add_block(averager, &block);
        }
    }
    /* A side that was kept from being 0 reaches past the source. */
    const float filled =
        (float)(fmin(source->size.width * scale.x, 1) * fmin(source->size.height * scale.y, 1));
    for (int32_t y = 0; y < band->height; y++) {
        for (int32_t x = 0; x < band->width; x++) {
            const sum total = averager->sums[y][x];
            sum mean = total / (total[3] + 1e-12F);
            mean[3] = total[3] / filled;
            const four_bytes pixel = __builtin_convertvector(
                __builtin_convertvector(mean + 0.5F, four_ints), four_bytes);
            uint8_t *to = tp_band_at(band, band->left + x, band->top + y);
            if (band->format == TP_RGB)
                memcpy(to, &pixel, TP_RGB);
            else
                memcpy(to, &pixel, TP_RGBA);
        }
    }
}

static void paint_averaged(const void *painter, const struct tp_band *band)
{
    struct averager averager;
    const struct tp_picture *source = &(averager.scaling = painter)->source;
    for (size_t i = 0; source->format == TP_INDEXED && i < source->palette->count; i++) {
        const struct tp_rgba color = tp_rgba_of_argb(source->palette->colors[i]);
        averager.colors[i] = weighed((const uint8_t *)&color, color.alpha);
    }
    for (int32_t y = band->top; y < band->top + band->height; y += SUMS_HEIGHT) {
        for (int32_t x = band->left; x < band->left + band->width; x += SUMS_WIDTH) {
            const struct tp_band part =
                tp_band_part(band, (struct tp_rect){ x, y, SUMS_WIDTH, SUMS_HEIGHT });
            average(&averager, &part);
        }
    }
}

struct tp_rect tp_scaled_rect(struct tp_vector scale, struct tp_rect part)
{
    const double far = TP_MAX_PICTURE_SIDE;
    const int32_t left = (int32_t)fmin(part.x * scale.x + slack, far),
                  top = (int32_t)fmin(part.y * scale.y + slack, far);
    return (struct tp_rect){
        left, top, (int32_t)fmin(ceil((part.x + part.width) * scale.x - slack), far) - left,
        (int32_t)fmin(ceil((part.y + part.height) * scale.y - slack), far) - top
    };
}

bool tp_picture_scale(const struct tp_scaling *scaling, struct tp_picture *scaled,
                      struct tp_error *err)
{
    const struct tp_vector scale = scaling->scale;
    const double width = fmax(floor(scaling->source.size.width * scale.x + slack), 1),
                 height = fmax(floor(scaling->source.size.height * scale.y + slack), 1);
    *scaled = scaling->source;
    if (scale.x == 1 && scale.y == 1)
        return true;
    if (fmax(width, height) > TP_MAX_PICTURE_SIDE)
        return tp_fail(err, "the picture would be %.0fx%.0f, past the limit of %d pixels a side",
                       width, height, TP_MAX_PICTURE_SIDE);
    const bool averages = !scaling->is_rough && fmin(scale.x, scale.y) < 1;
    scaled->size = (struct tp_size){ (int32_t)width, (int32_t)height };
    scaled->format = averages ? tp_picture_direct_format(&scaling->source) : scaled->format;
    scaled->period = (int32_t)fmin(scaled->period * scale.y, height);
    scaled->paint = averages ? paint_averaged : paint_picked;
    scaled->painter = scaling;
    return true;
}
