#include "format/drawn_tiles.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/base64.h"
#include "base/blob.h"
#include "base/path.h"
#include "base/text.h"
#include "image/drawn.h"
#include "image/png_write.h"

enum { COLUMNS = 16 };

bool tp_is_builtin_sheet(const char *path)
{
    return fnmatch("tilepipe-basic-[0-9]*x[0-9]*-??????.png", tp_path_name(tp_or_empty(path)), 0) ==
           0;
}

/* A "color" that is not one means something else to the map's owner. */
static bool is_plain(const struct tp_entry *entry)
{
    const char *color = tp_properties_text(&entry->meta.properties, "color");
    return !tp_image_is_given(&entry->image) &&
           (color ? tp_parse_color(color, &(struct tp_color){ 0 })
                  : tp_properties_text(&entry->meta.properties, "glyph") != NULL);
}

static bool draw_plain(struct tp_image *picture, struct tp_footprint footprint,
                       const struct tp_entry *entry, struct tp_error *err)
{
    return tp_draw_plain(picture, footprint, tp_properties_text(&entry->meta.properties, "color"),
                         tp_properties_text(&entry->meta.properties, "glyph"), err);
}

static bool draw_sheet(struct tp_image *sheet, const struct tp_tileset *tileset,
                       struct tp_footprint footprint, struct tp_error *err)
{
    const struct tp_size tile = footprint.size;
    const int32_t count = (int32_t)tp_clamp(tileset->entry_end, TP_EDGED_END, TP_BUILTIN_SPAN);
    const int32_t rows = (count - 1) / COLUMNS + 1;
    if (!tp_image_allocate(sheet, (struct tp_size){ COLUMNS * tile.width, rows * tile.height },
                           err))
        return false;
    for (int32_t id = 0; id < count; id++) {
        const struct tp_entry *entry = tp_tileset_entry(tileset, id);
        const bool is_added = !tp_builtin_is_drawn(id);
        if (is_added && (!entry || !is_plain(entry)))
            continue;
        struct tp_image picture;
        if (!(is_added ? draw_plain(&picture, footprint, entry, err)
                       : tp_draw_builtin(&picture, footprint, id, err)))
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
    return tp_image_write_png(sheet, &file->contents, err);
}

/* The name holds a hash of the pixels, so sheets of other grids and releases never clash. */
static bool give_sheet(const struct tp_map *map, struct tp_tileset *tileset, struct tp_export *to,
                       struct tp_error *err)
{
    const struct tp_footprint footprint = tp_grid_footprint(&map->grid);
    struct tp_image sheet;
    bool sound = draw_sheet(&sheet, tileset, footprint, err);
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

bool tp_export_plain_tile(const struct tp_map *map, struct tp_entry *entry, bool *drawn,
                          struct tp_error *err)
{
    if (!(*drawn = is_plain(entry)))
        return true;
    struct tp_image picture = { 0 };
    struct tp_output png = { 0 }, base64 = { 0 };
    bool sound = draw_plain(&picture, tp_grid_footprint(&map->grid), entry, err) &&
                 tp_image_write_png(&picture, &png, err);
    tp_put_base64(&base64, png.bytes, png.size);
    const char *data = sound ? tp_output_text(&base64, err) : NULL;
    sound = data && tp_set_text(&entry->image.data, data, err) &&
            tp_set_text(&entry->image.format, "png", err);
    entry->image.size = picture.size;
    tp_output_release(&base64);
    tp_output_release(&png);
    free(picture.pixels);
    return sound;
}
