/* A PNG file that is being written: png_write.c does its chunks, and png_bands.c its pixels. */
#ifndef TP_IMAGE_PNG_FILE_H
#define TP_IMAGE_PNG_FILE_H

#include "image/png_error.h"
#include "image/png_write.h"

struct tp_png_file {
    png_structp png;
    png_infop info;
    struct tp_output *out;
    struct tp_png_manner manner;
    const struct tp_palette *palette; /* or NULL */
    uint32_t sequence;                /* the number of the next chunk of an animation */
};

/* Compresses the picture, which has the file's format unless the file has a palette. */
TP_MUST_CHECK bool tp_png_put_picture(struct tp_png_file *file, const struct tp_picture *picture,
                                      struct tp_error *err);

/* The next piece of that. */
TP_MUST_CHECK bool tp_png_put_data(struct tp_png_file *file, const uint8_t *bytes, size_t size,
                                   struct tp_error *err);

#endif
