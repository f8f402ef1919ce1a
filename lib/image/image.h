/* Images that are held whole, and reading them from files. */
#ifndef TP_IMAGE_IMAGE_H
#define TP_IMAGE_IMAGE_H

#include "base/color.h"
#include "base/error.h"
#include "base/rect.h"

struct tp_image { /* all zeros is an empty one; free its pixels */
    struct tp_size size;
    struct tp_rgba *pixels; /* by rows */
};

/* Makes a transparent image, if the limit allows. */
TP_MUST_CHECK bool tp_image_allocate(struct tp_image *image, struct tp_size size,
                                     struct tp_error *err);

static inline size_t tp_image_count(const struct tp_image *image)
{
    return tp_rect_count(tp_rect_of_size(image->size));
}

static inline struct tp_rgba *tp_image_row(const struct tp_image *image, int32_t y)
{
    return image->pixels + (size_t)y * (size_t)image->size.width;
}

struct tp_image_source {
    const char *folder, *path; /* as a map in that folder would write it */
    const char *base64;        /* the file's contents, when there is no path */
};

/* From the bytes of a file. After a failure the image is empty. */
TP_MUST_CHECK bool tp_image_decode(const void *bytes, size_t size, struct tp_image *image,
                                   struct tp_error *err);

TP_MUST_CHECK bool tp_image_load(struct tp_image_source source, struct tp_image *image,
                                 struct tp_error *err);

/* Quicker than loading, and quiet about damage after the header. */
TP_MUST_CHECK bool tp_image_measure(struct tp_image_source source, struct tp_size *size,
                                    struct tp_error *err);

/* The kinds of file, each in a source file of its own. A decoder sets the size, and unless told
 * `size_only` allocates and fills the pixels, which the caller frees even after a failure. */

struct tp_encoded {
    const uint8_t *bytes;
    size_t size;
    bool size_only;
};

TP_MUST_CHECK bool tp_png_decode(struct tp_encoded file, struct tp_image *image,
                                 struct tp_error *err);
TP_MUST_CHECK bool tp_jpeg_decode(struct tp_encoded file, struct tp_image *image,
                                  struct tp_error *err);
TP_MUST_CHECK bool tp_gif_decode(struct tp_encoded file, struct tp_image *image,
                                 struct tp_error *err);

/* For a decoder's read function: takes the next bytes, if there are that many. */
bool tp_encoded_take(struct tp_encoded *file, void *bytes, size_t size);

#endif
