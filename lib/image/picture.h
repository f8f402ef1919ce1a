/* A picture that is never held whole: whoever wants it asks for bands of rows, on many threads. */
#ifndef TP_IMAGE_PICTURE_H
#define TP_IMAGE_PICTURE_H

#include "base/output.h"
#include "image/image.h"
#include "image/palette.h"

enum tp_pixel_format { TP_INDEXED = 1, TP_RGB = 3, TP_RGBA = 4 }; /* each is its size in bytes */

struct tp_band {
    enum tp_pixel_format format;
    int32_t width, top, height;
    uint8_t *pixels;
    size_t stride; /* bytes from one row to the next */
};

struct tp_picture {
    struct tp_size size;
    enum tp_pixel_format format;
    const struct tp_palette *palette; /* for TP_INDEXED */
    int32_t period; /* bands are quickest to paint when their height is a multiple of this */

    /* Sets every pixel of the band. */
    void (*paint)(const void *painter, const struct tp_band *band);
    const void *painter;
};

/* It borrows the image. */
struct tp_picture tp_picture_of_image(const struct tp_image *image);

/* Told how much of a long job is done, from 0 to 1. */
struct tp_progress {
    void (*report)(void *listener, double done); /* may be NULL */
    void *listener;
};

/* A picture of at most 256 colours gets a palette, whatever its format. The bytes written do not
 * depend on the number of threads. */
TP_MUST_CHECK bool tp_picture_write_png(const struct tp_picture *picture,
                                        struct tp_progress progress, struct tp_output *out,
                                        struct tp_error *err);

/* The same, and then flushes the output. */
TP_MUST_CHECK bool tp_image_write_png(const struct tp_image *image, struct tp_output *out,
                                      struct tp_error *err);

#endif
