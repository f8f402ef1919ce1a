/* Writes PNG and APNG. The bytes do not depend on the number of threads. */
#ifndef TP_IMAGE_PNG_WRITE_H
#define TP_IMAGE_PNG_WRITE_H

#include "image/film.h"

struct tp_png_manner { /* all zeros is the quickest, and quiet */
    enum tp_png_effort { TP_PNG_FAST, TP_PNG_SMALL } effort;
    struct tp_progress progress;
};

/* A picture of at most 256 colours gets a palette, whatever its format. */
TP_MUST_CHECK bool tp_picture_write_png(const struct tp_picture *picture,
                                        struct tp_png_manner manner, struct tp_output *out,
                                        struct tp_error *err);

/* The same, and then flushes the output. */
TP_MUST_CHECK bool tp_image_write_png(const struct tp_image *image, struct tp_output *out,
                                      struct tp_error *err);

/* It loops, and each frame holds only what changed. */
TP_MUST_CHECK bool tp_film_write_png(const struct tp_film *film, struct tp_png_manner manner,
                                     struct tp_output *out, struct tp_error *err);

#endif
