#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "image/image.h"

struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    struct tp_error *err;
};

static void fail(j_common_ptr jpeg)
{
    struct decoder *decoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    tp_error_set(decoder->err, "%s", message);
    longjmp(decoder->escape, 1);
}

/* libjpeg would only warn of missing data, and fill the rest with grey. */
static void hear(j_common_ptr jpeg, int level)
{
    (void)level;
    if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER)
        fail(jpeg);
}

static bool try_reading(struct decoder *decoder, const struct tp_encoded *file,
                        struct tp_image *image)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    if (setjmp(decoder->escape))
        return false;
    jpeg_create_decompress(&decoder->jpeg);
    jpeg_mem_src(jpeg, file->bytes, file->size);
    jpeg_read_header(jpeg, TRUE);
    image->size = (struct tp_size){ (int32_t)jpeg->image_width, (int32_t)jpeg->image_height };
    if (file->size_only)
        return true;
    if (!tp_image_allocate(image, image->size, decoder->err))
        return false;

    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (JSAMPROW)tp_image_row(image, (int32_t)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return true;
}

bool tp_jpeg_decode(struct tp_encoded file, struct tp_image *image, struct tp_error *err)
{
    struct decoder decoder = { .err = err };
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.jpeg.client_data = &decoder;
    decoder.errors.error_exit = fail;
    decoder.errors.emit_message = hear;
    const bool sound = try_reading(&decoder, &file, image);
    jpeg_destroy_decompress(&decoder.jpeg);
    return sound;
}
