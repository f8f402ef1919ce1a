#include "verbs/tiles_input.h"

#include <unistd.h>

#include "base/nearest.h"
#include "base/path.h"
#include "edit/tilesets.h"
#include "image/atlas.h"
#include "model/embed.h"
#include "render/art.h"

char *tiles_stem(const char *path, struct tp_error *err)
{
    const char *name = cli_is_standard(path) || tp_utf8_fault(path) ? "tiles" : tp_path_name(path);
    return tp_copy_text(name, strlen(name) - strlen(tp_path_extension(name)), err);
}

struct tp_map *tiles_new_map(struct tp_error *err)
{
    char *folder = tp_folder_named(".", err);
    struct tp_map *map = folder ? tp_map_new(folder, &tp_file_loader, err) : NULL;
    free(folder);
    return map;
}

struct tp_link *tiles_add_tileset(struct tp_map *map, const char *path, struct tp_error *err)
{
    struct tp_link *link = tp_map_add_last_link(map, err);
    return link && (link->tileset = tp_tileset_new(err)) &&
                   (link->tileset->name = tiles_stem(path, err))
               ? link
               : NULL;
}

static bool decode(struct tp_input *bytes, struct tp_image *picture, struct tp_error *err)
{
    return tp_input_fill(bytes, SIZE_MAX, err) &&
           (bytes->available > 0 || tp_fail(err, "it is empty, expected a picture")) &&
           tp_image_decode(bytes->next, bytes->available, picture, err);
}

bool tiles_read_picture(const char *path, struct tp_image *picture, struct tp_error *err)
{
    struct tp_input bytes;
    const bool sound = cli_read_file(path, &bytes, err) && decode(&bytes, picture, err);
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    tp_input_release(&bytes);
    return sound;
}

bool tiles_cut(struct tp_tileset *tileset, struct tp_size tile, const struct tiles_args *args,
               struct tp_error *err)
{
    const struct tp_size sheet = tileset->image.size;
    if (tile.width == 0)
        return tp_fail(err, "a picture does not say how large its tiles are") ||
               tp_hint(err, "give --tile-size WxH, or a tileset or a map in place of the picture");
    tileset->tile_size = tile;
    tileset->margin = (int32_t)args->margin;
    tileset->spacing = (int32_t)args->spacing;
    const struct tp_size layout = tp_tileset_layout(tileset, sheet);
    tileset->columns = layout.width;
    tileset->count = layout.width * layout.height;
    return tileset->count > 0 ||
           tp_fail(err, "a sheet of %dx%d pixels has no room for a tile of %dx%d", sheet.width,
                   sheet.height, tile.width, tile.height) ||
           tp_hint(err, "check --tile-size and --margin");
}

static bool read_plain_sheet(struct tiles_document *document, const struct cli_command *command,
                             struct cli_input *input, struct tp_error *err)
{
    document->is_picture = true;
    if (command->verb->survey == tiles_prune)
        return tp_fail(err, "this is a picture, and prune needs the maps that use it");
    if (command->shared.in_place)
        return tp_fail(err, "-i rewrites maps and tilesets, and this is a picture") ||
               tp_hint(err, "name the output with -o");
    if (!decode(&input->bytes, &document->sheet, err) || !(document->map = tiles_new_map(err)) ||
        !(document->link = tiles_add_tileset(document->map, input->path, err)))
        return false;
    document->link->tileset->image.size = document->sheet.size;
    /* Colours are the same however the sheet is cut. */
    return command->verb->survey == tiles_palette ||
           tiles_cut(document->link->tileset, ((struct tiles_args *)command->parsed)->tile_size,
                     command->parsed, err);
}

static bool check_own_measures(const struct tiles_args *args, struct tp_error *err)
{
    return (args->tile_size.width == 0 && args->margin == 0 && args->spacing == 0) ||
           tp_fail(err, "--tile-size, --margin and --spacing are for a plain picture, and a "
                        "tileset has its own");
}

bool tiles_read(struct tiles_document *document, const struct cli_command *command,
                struct cli_input *input, struct tp_error *err)
{
    *document = (struct tiles_document){ .path = input->path, .format = input->source.format };
    /* Every other tool takes a picture for a map, with a pixel to a cell. */
    if (strcmp(document->format->name, "image") == 0 && command->verb->survey != tiles_metatiles)
        return read_plain_sheet(document, command, input, err) || tiles_blame(document, err);
    size_t level;
    return (check_own_measures(command->parsed, err) &&
            tp_source_find(&input->source, command->shared.level, &level, err) &&
            (document->map = cli_input_read(input, level, err)) &&
            (!command->shared.embed || tp_map_embed(document->map, err))) ||
           tiles_blame(document, err);
}

bool tiles_open(struct tiles_document *document, const struct cli_command *command,
                const char *path, struct tp_error *err)
{
    *document = (struct tiles_document){ .path = path, .format = &tp_format_text };
    if (tiles_names_builtin(path))
        return check_own_measures(command->parsed, err) && (document->map = tiles_new_map(err)) &&
               tp_add_tileset(document->map, tp_builtin_name, (struct tp_cutting){ 0 }, err);
    struct cli_input input;
    const bool sound =
        cli_input_open(&input, command, path, err) && tiles_read(document, command, &input, err);
    cli_input_close(&input);
    return sound;
}

bool tiles_names_builtin(const char *path)
{
    return path && strcmp(path, tp_builtin_name) == 0 && access(path, F_OK) != 0;
}

void tiles_release(struct tiles_document *document)
{
    tp_map_free(document->map);
    free(document->sheet.pixels);
}

bool tiles_blame(const struct tiles_document *document, struct tp_error *err)
{
    if (!cli_is_standard(document->path))
        tp_error_in_file(err, document->path);
    return false;
}

bool tiles_choose(struct tiles_document *document, const char *name, struct tp_error *err)
{
    struct tp_map *map = document->map;
    struct tp_nearest nearest = { .typed = tp_or_empty(name) };
    size_t found = 0;
    for (struct tp_link *link = map->links.items; link < map->links.items + map->links.count;
         link++) {
        if (!tp_link_load(map, link, map->folder, err))
            return tiles_blame(document, err);
        tp_nearest_offer(&nearest, link->tileset->name);
        if (name ? tp_same_text(link->tileset->name, name)
                 : !link->tileset->builtin || map->links.count == 1) {
            document->link = link;
            found++;
        }
    }
    if (found == 1)
        return true;
    if (map->links.count == 0)
        tp_error_set(err, "the map has no tileset");
    else if (!name)
        tp_error_set(err, "the map has %zu tilesets; choose with --tileset", map->links.count);
    else
        tp_error_set(err, "%s named \"%s\"", found ? "more than one tileset is" : "no tileset",
                     name);
    if (nearest.offered > 0)
        tp_nearest_hint(&nearest, "tilesets", err);
    document->link = NULL;
    return tiles_blame(document, err);
}

bool tiles_load_sheet(struct tiles_document *document, struct tp_error *err)
{
    const struct tp_tileset *tileset = document->link->tileset;
    const struct tp_image_source source = { tp_tileset_folder(document->map, tileset),
                                            tileset->image.source, tileset->image.data };
    if (document->sheet.pixels)
        return true;
    if (tp_image_is_given(&tileset->image))
        return tp_image_load(source, &document->sheet, err) ||
               tp_map_hint_missing(document->map, err) || tiles_blame(document, err);
    return tp_fail(err, "the tileset \"%s\" %s", tp_or_empty(tileset->name),
                   tileset->builtin ? "is built in, and cannot be changed" : "has no sheet") ||
           tp_hint(err,
                   "\"maptiles split\" and then \"maptiles pack\" make a sheet of its tiles") ||
           tiles_blame(document, err);
}

static bool copy_picture(const struct tiles_document *document, struct tp_art *art, int32_t id,
                         struct tp_image *copy, struct tp_error *err)
{
    if (!document->is_picture)
        return tp_art_copy_picture(art, document->link->tileset, id, copy, err);
    const struct tp_rect part = tp_tileset_part(document->link->tileset, document->sheet.size, id);
    if (!tp_image_allocate(copy, tp_rect_size(part), err))
        return false;
    tp_image_paste(copy, (struct tp_point){ 0 }, &document->sheet, part);
    return true;
}

/* Adds nothing if there is no such tile. */
static bool add_exhibit(const struct tiles_document *document, struct tp_art *art, int32_t id,
                        struct tp_gallery *gallery, struct tp_error *err)
{
    const struct tp_entry *entry = tp_tileset_entry(document->link->tileset, id);
    struct tp_exhibit exhibit = {
        .id = id, .name = entry ? tp_properties_text(&entry->meta.properties, "name") : NULL
    };
    const bool copied = copy_picture(document, art, id, &exhibit.picture, err);
    const bool exists = copied && tp_image_count(&exhibit.picture) > 0;
    if (exists && tp_list_push(&gallery->exhibits, exhibit, err))
        return true;
    free(exhibit.picture.pixels);
    return copied && !exists;
}

static int by_id(const void *a, const void *b)
{
    const struct tp_exhibit *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

bool tiles_gather(const struct tiles_document *document, struct tp_gallery *gallery,
                  struct tp_error *err)
{
    const struct tp_tileset *tileset = document->link->tileset;
    struct tp_art art = { .map = document->map };
    bool sound = true;
    /* A sheet's ids run on until one has no picture. Those of entries may have gaps. */
    int32_t end = 0;
    while (sound && gallery->exhibits.count == (size_t)end)
        sound = add_exhibit(document, &art, end++, gallery, err);
    for (size_t i = 0; sound && i < tileset->entries.count; i++)
        sound = tileset->entries.items[i].id < end ||
                add_exhibit(document, &art, tileset->entries.items[i].id, gallery, err);
    if (gallery->exhibits.count > 1)
        qsort(gallery->exhibits.items, gallery->exhibits.count, sizeof(struct tp_exhibit), by_id);
    tp_art_release(&art);
    return sound || tiles_blame(document, err);
}
