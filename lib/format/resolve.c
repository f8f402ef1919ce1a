#include "format/resolve.h"

#include "base/text.h"
#include "model/embed.h"
#include "model/lookup.h"

/* An image that cannot be read keeps the size that it was declared to have. */
static void measure(const struct tp_map *map, struct tp_image_ref *image)
{
    struct tp_size size;
    struct tp_error ignored;
    if (tp_image_is_given(image) && map->loader->measure_image(image, map->folder, &size, &ignored))
        image->size = size;
}

static bool measure_tileset(const struct tp_map *map, struct tp_tileset *tileset,
                            struct tp_error *err)
{
    for (size_t i = 0; i < tileset->entries.count; i++)
        measure(map, &tileset->entries.items[i].image);
    measure(map, &tileset->image);
    if (tileset->image.size.width <= 0)
        return true;

    const struct tp_size layout = tp_tileset_layout(tileset, tileset->image.size);
    if (!tp_check_size(layout, err))
        return tp_while(err, "the sheet of tileset \"%s\"", tp_or_empty(tileset->name));
    tileset->columns = layout.width;
    tileset->count = layout.width * layout.height;
    return true;
}

bool tp_measure_tilesets(const struct tp_map *map, struct tp_error *err)
{
    for (size_t i = 0; i < map->links.count; i++)
        if (!measure_tileset(map, map->links.items[i].tileset, err))
            return false;
    return true;
}

bool tp_export_resolve(struct tp_map *map, struct tp_error *err)
{
    tp_map_number_layers(map);
    tp_map_number_objects(map);
    return tp_map_embed(map, err) && tp_measure_tilesets(map, err);
}

bool tp_expect_image_file(const struct tp_image_ref *image, struct tp_error *err)
{
    return image->source || !image->data ||
           tp_fail(err, "an image is held in the map itself, and this format needs a file") ||
           tp_hint(err, "save it as a PNG, and name that as the image");
}
