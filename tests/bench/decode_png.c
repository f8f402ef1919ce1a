/* decode_png PICTURE
 * Decodes a PNG into RGBA pixels with libpng, and does nothing with them. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

int main(int argc, char **argv)
{
    png_image image = { .version = PNG_IMAGE_VERSION };
    struct tp_error err;
    void *pixels = NULL;
    if (argc == 2 && png_image_begin_read_from_file(&image, argv[1])) {
        image.format = PNG_FORMAT_RGBA;
        /* The tools' own allocator, so that its huge pages are no advantage to them. */
        pixels = tp_alloc((size_t)image.width * image.height, 4, &err);
    }
    const bool sound = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    if (!sound)
        fprintf(stderr, "decode_png: %s\n", image.message);
    free(pixels);
    return sound ? 0 : 2;
}
