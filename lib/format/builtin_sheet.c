#include "format/builtin_sheet.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/path.h"
#include "base/text.h"
#include "image/drawn.h"
#include "image/picture.h"

enum { COLUMNS = 6 };

bool tp_is_builtin_sheet(const char *path)
{
    return fnmatch("tilepipe-basic-[0-9]*x[0-9]*-??????.png", tp_path_name(tp_or_empty(path)), 0) ==
           0;
}

static bool draw_sheet(struct tp_image *sheet, struct tp_footprint footprint, struct tp_error *err)
{
    const struct tp_size tile = footprint.size;
    const int32_t rows = (tp_builtin_count() - 1) / COLUMNS + 1;
    if (!tp_image_allocate(sheet, (struct tp_size){ COLUMNS * tile.width, rows * tile.height },
                           err))
        return false;
    for (int32_t id = 0; id < tp_builtin_count(); id++) {
        struct tp_image picture;
        if (!tp_draw_builtin(&picture, footprint, id, err))
            return false;
        const struct tp_point corner = { id % COLUMNS * tile.width, id / COLUMNS * tile.height };
        for (int32_t y = 0; y < tile.height; y++)
            memcpy(tp_image_row(sheet, corner.y + y) + corner.x, tp_image_row(&picture, y),
                   (size_t)tile.width * sizeof *picture.pixels);
        free(picture.pixels);
    }
    return true;
}

static bool is_saved(const struct tp_image *sheet, const char *folder, const char *name)
{
    struct tp_image saved;
    struct tp_error ignored;
    const bool same =
        tp_image_load((struct tp_image_source){ folder, name, NULL }, &saved, &ignored) &&
        tp_same_size(saved.size, sheet->size) &&
        memcmp(saved.pixels, sheet->pixels, tp_image_count(sheet) * sizeof *saved.pixels) == 0;
    free(saved.pixels);
    return same;
}

static bool add_side_file(struct tp_export *to, const struct tp_image *sheet, const char *name,
                          struct tp_error *err)
{
    for (size_t i = 0; i < to->side_files.count; i++)
        if (strcmp(to->side_files.items[i].name, name) == 0)
            return true;
    struct tp_side_file *file = tp_list_add(&to->side_files, err);
    if (!file)
        return false;
    snprintf(file->name, sizeof file->name, "%s", name);
    const struct tp_picture picture = tp_picture_of_image(sheet);
    return tp_picture_write_png(&picture, (struct tp_progress){ 0 }, &file->contents, err) &&
           tp_output_flush(&file->contents, err);
}

/* The name holds a hash of the pixels, so sheets of other grids and releases never clash. */
static bool give_sheet(const struct tp_map *map, struct tp_tileset *tileset, struct tp_export *to,
                       struct tp_error *err)
{
    const struct tp_footprint footprint = tp_grid_footprint(&map->grid);
    struct tp_image sheet;
    bool sound = draw_sheet(&sheet, footprint, err);
    if (sound) {
        char name[sizeof to->side_files.items->name];
        snprintf(
            name, sizeof name, "tilepipe-basic-%dx%d-%06x.png", footprint.size.width,
            footprint.size.height,
            (unsigned)(tp_hash(sheet.pixels, tp_image_count(&sheet) * sizeof *sheet.pixels) >> 40));
        tileset->tile_size = footprint.size;
        tileset->columns = COLUMNS;
        tileset->count = COLUMNS * (sheet.size.height / footprint.size.height);
        tileset->image.size = sheet.size;
        sound = tp_set_text(&tileset->image.source, name, err) &&
                (is_saved(&sheet, map->folder, name) || add_side_file(to, &sheet, name, err));
    }
    free(sheet.pixels);
    return sound;
}

bool tp_export_builtin_sheet(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    for (size_t i = 0; i < map->links.count; i++) {
        struct tp_tileset *tileset = map->links.items[i].tileset;
        if (tileset && tileset->builtin && !give_sheet(map, tileset, to, err))
            return false;
    }
    return true;
}
