/* Follows a map's references to other files. */
#include "format/tiled.h"
#include "image/image.h"

static bool measure_image(const struct tp_image_ref *image, const char *folder,
                          struct tp_size *size, struct tp_error *err)
{
    return tp_image_measure((struct tp_image_source){ folder, image->source, image->data }, size,
                            err);
}

const struct tp_loader tp_file_loader = {
    .load_tileset = tp_tiled_load_tileset,
    .load_template = tp_tiled_load_template,
    .measure_image = measure_image,
};
