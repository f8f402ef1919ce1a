#include "edit/tilesets.h"

#include <strings.h>

#include "base/path.h"
#include "base/text.h"
#include "model/lookup.h"

static bool names_a_tileset_file(const char *path)
{
    static const char *const extensions[] = { ".tsx", ".tsj", ".xml", ".json", ".tmx", ".tmj" };
    for (size_t i = 0; i < TP_COUNT(extensions); i++)
        if (strcasecmp(tp_path_extension(path), extensions[i]) == 0)
            return true;
    return false;
}

static bool cut_sheet(const struct tp_map *map, struct tp_tileset *tileset, const char *path,
                      struct tp_error *err)
{
    const char *name = tp_path_name(path);
    struct tp_image_ref *image = &tileset->image;
    tileset->name = tp_copy_text(name, strlen(name) - strlen(tp_path_extension(name)), err);
    if (!tileset->name || !tp_set_text(&image->source, path, err) ||
        !map->loader->measure_image(image, map->folder, &image->size, err))
        return false;
    tileset->tile_size = map->grid.tile_size;
    const struct tp_size layout = tp_tileset_layout(tileset, image->size);
    if (tp_rect_count(tp_rect_of_size(layout)) - 1 >= TP_MAX_TILE)
        return tp_fail(err, "the sheet \"%s\" is %dx%d pixels, which does not suit tiles of %dx%d",
                       path, image->size.width, image->size.height, tileset->tile_size.width,
                       tileset->tile_size.height) ||
               tp_hint(err, "give the size of its tiles with --tile-size");
    tileset->columns = layout.width;
    tileset->count = layout.width * layout.height;
    return true;
}

struct tp_link *tp_add_tileset(struct tp_map *map, const char *source, struct tp_error *err)
{
    struct tp_link *link = tp_map_add_last_link(map, err);
    if (!link)
        return NULL;

    bool sound;
    if (strcmp(source, tp_builtin_name) == 0)
        sound = (link->tileset = tp_tileset_new_builtin(err)) != NULL;
    else if (names_a_tileset_file(source))
        sound =
            tp_set_text(&link->source, source, err) && tp_link_load(map, link, map->folder, err);
    else
        sound = (link->tileset = tp_tileset_new(err)) && cut_sheet(map, link->tileset, source, err);
    return sound ? link : NULL;
}
