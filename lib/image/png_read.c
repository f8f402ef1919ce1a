#include <stdlib.h>

#include "image/image.h"
#include "image/png_error.h"

static void take_bytes(png_structp png, png_bytep bytes, size_t size)
{
    if (!tp_encoded_take(png_get_io_ptr(png), bytes, size))
        png_error(png, "it is cut short");
}

/* Through our own call, so that a program which watches for failures sees these too. */
static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    (void)png;
    return malloc(size);
}

/* Colours are taken as stored, with no gamma correction, which is how Tiled and games show them. */
static bool read_pixels(png_structp png, png_infop info, bool size_only, struct tp_image *image,
                        struct tp_error *err)
{
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); /* each chunk has its own check */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    image->size = (struct tp_size){ (int32_t)png_get_image_width(png, info),
                                    (int32_t)png_get_image_height(png, info) };
    if (size_only)
        return true;
    if (!tp_image_allocate(image, image->size, err))
        return false;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < image->size.height; y++)
            png_read_row(png, (png_bytep)tp_image_row(image, y), NULL);
    return true;
}

static bool try_reading(png_structp png, png_infop info, struct tp_encoded *file,
                        struct tp_image *image, struct tp_error *err)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, file, take_bytes);
    return read_pixels(png, info, file->size_only, image, err);
}

bool tp_png_decode(struct tp_encoded file, struct tp_image *image, struct tp_error *err)
{
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, err, tp_png_fail,
                                               tp_png_ignore, NULL, allocate, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const bool sound = info ? try_reading(png, info, &file, image, err) : tp_fail_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    return sound;
}
