#include "image/picture.h"

#include <string.h>

static void paint_image(const void *painter, const struct tp_band *band)
{
    for (int32_t y = 0; y < band->height; y++)
        memcpy(band->pixels + (size_t)y * band->stride, tp_image_row(painter, band->top + y),
               (size_t)band->width * TP_RGBA);
}

struct tp_picture tp_picture_of_image(const struct tp_image *image)
{
    return (struct tp_picture){
        .size = image->size, .format = TP_RGBA, .paint = paint_image, .painter = image
    };
}

bool tp_image_write_png(const struct tp_image *image, struct tp_output *out, struct tp_error *err)
{
    const struct tp_picture picture = tp_picture_of_image(image);
    return tp_picture_write_png(&picture, (struct tp_progress){ 0 }, out, err) &&
           tp_output_flush(out, err);
}
