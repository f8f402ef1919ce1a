/* A picture that is never held whole: whoever wants it asks for bands of rows, on many threads. One
 * picture may be made from another, so that pictures form a pipeline as the tools do. */
#ifndef TP_IMAGE_PICTURE_H
#define TP_IMAGE_PICTURE_H

#include "base/output.h"
#include "image/image.h"
#include "image/palette.h"

enum tp_pixel_format { TP_INDEXED = 1, TP_RGB = 3, TP_RGBA = 4 }; /* each is its size in bytes */

struct tp_band { /* room for any rectangle of a picture */
    enum tp_pixel_format format;
    int32_t left, top, width, height;
    uint8_t *pixels;
    size_t stride; /* bytes from one row to the next */
};

static inline struct tp_rect tp_band_rect(const struct tp_band *band)
{
    return (struct tp_rect){ band->left, band->top, band->width, band->height };
}

static inline uint8_t *tp_band_at(const struct tp_band *band, int64_t x, int64_t y)
{
    return band->pixels + (size_t)(y - band->top) * band->stride +
           (size_t)(x - band->left) * band->format;
}

/* With no gaps between its rows. */
static inline struct tp_band tp_band_on(void *pixels, enum tp_pixel_format format,
                                        struct tp_rect rect)
{
    return (struct tp_band){
        format, rect.x, rect.y, rect.width, rect.height, pixels, (size_t)rect.width * format
    };
}

static inline struct tp_band tp_band_of_image(const struct tp_image *image)
{
    return tp_band_on(image->pixels, TP_RGBA, tp_rect_of_size(image->size));
}

/* What the band holds of the rectangle, which may be nothing. */
struct tp_band tp_band_part(const struct tp_band *band, struct tp_rect rect);

void tp_band_clear(const struct tp_band *band);

/* Between two bands of one format and size. */
void tp_band_copy(const struct tp_band *to, const struct tp_band *from);

struct tp_picture {
    struct tp_size size;
    enum tp_pixel_format format;
    const struct tp_palette *palette; /* for TP_INDEXED */
    int32_t period; /* bands are quickest to paint when their height is a multiple of this */

    /* Sets every pixel of the band, which has the picture's format. */
    void (*paint)(const void *painter, const struct tp_band *band);
    const void *painter;
};

/* It borrows the image. */
struct tp_picture tp_picture_of_image(const struct tp_image *image);

struct tp_clipping {
    const struct tp_picture *whole;
    struct tp_rect part; /* within it */
};

/* It borrows the clipping. */
struct tp_picture tp_picture_of_part(const struct tp_clipping *clipping);

/* TP_RGB if no pixel can be transparent, or else TP_RGBA. */
enum tp_pixel_format tp_picture_direct_format(const struct tp_picture *picture);

/* Paints a band whose format is the picture's or a wider one. */
void tp_picture_paint(const struct tp_picture *picture, const struct tp_band *band);

/* The same, on many threads if the band is large. */
void tp_picture_paint_large(const struct tp_picture *picture, const struct tp_band *band);

/* The caller frees the pixels. */
TP_MUST_CHECK bool tp_picture_hold(const struct tp_picture *picture, struct tp_image *image,
                                   struct tp_error *err);

/* Fills an empty palette with the picture's colours, or returns false if they are too many. */
bool tp_picture_find_palette(const struct tp_picture *picture, struct tp_palette *palette);

/* Told how much of a long job is done, from 0 to 1. */
struct tp_progress {
    void (*report)(void *listener, double done); /* may be NULL */
    void *listener;
};

static inline void tp_progress_report(struct tp_progress progress, size_t done, size_t all)
{
    if (progress.report)
        progress.report(progress.listener, (double)done / (double)all);
}

#endif
