/* Shows tiles one by one: each in a file of its own, or all in a picture with labels. */
#include <stdio.h>

#include "base/number.h"
#include "cli/job.h"
#include "cli/level_files.h"
#include "image/atlas.h"
#include "verbs/tiles_input.h"
#include "verbs/tiles_output.h"

enum { MOST_OWN_COLUMNS = 32 }; /* a wider sheet is too wide to be shown as it is laid out */

static bool open_only_file(struct tiles_document *document, const struct cli_command *command,
                           struct tp_error *err)
{
    return tiles_check_usage(command, 0, err) &&
           tiles_open(document, command, tiles_file(command, 0), err) &&
           cli_check_choices(command, document->format, NULL, err);
}

static bool check_target(const struct cli_command *command, const struct tiles_document *document,
                         const char *path, struct tp_error *err)
{
    return tiles_check_unread(command, path, err) && tiles_check_unneeded(document->map, path, err);
}

/* Ids are padded, so that a shell lists the files in their order. Unless it `writes`, it only
 * checks the names. */
static bool split(const struct cli_command *command, const struct tiles_document *document,
                  const struct tp_gallery *gallery, bool writes, struct tp_error *err)
{
    const struct tiles_args *args = command->parsed;
    const struct tp_exhibit *tiles = gallery->exhibits.items;
    char highest[TP_NUMBER_SIZE];
    const int digits = (int)tp_format_int(highest, tiles[gallery->exhibits.count - 1].id);
    struct cli_level_files files = { .folder = command->shared.output };
    bool sound = true;
    for (const struct tp_exhibit *tile = tiles; sound && tile < tiles + gallery->exhibits.count;
         tile++) {
        if (args->skip_blank && tp_image_is_blank(&tile->picture))
            continue;
        char stem[256];
        snprintf(stem, sizeof stem, "%0*d%s%s", digits, tile->id, tile->name ? "-" : "",
                 tp_or_empty(tile->name));
        const char *path = cli_level_file(&files, stem, ".png", err);
        sound = path && (writes ? tiles_send_picture(command, path, &tile->picture, err)
                                : check_target(command, document, path, err));
    }
    cli_level_files_release(&files);
    return sound;
}

bool tiles_split(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    (void)reply;
    if (cli_is_standard(command->shared.output))
        return tp_fail(err, "split writes a file for each tile, so it needs -o DIR");
    struct tiles_document document = { 0 };
    struct tp_gallery gallery = { 0 };
    const bool sound =
        open_only_file(&document, command, err) &&
        tiles_choose(&document, ((const struct tiles_args *)command->parsed)->tileset, err) &&
        tiles_gather(&document, &gallery, err) &&
        (gallery.exhibits.count > 0 || tp_fail(err, "the tileset has no tiles") ||
         tiles_blame(&document, err)) &&
        split(command, &document, &gallery, false, err) &&
        split(command, &document, &gallery, true, err);
    tp_gallery_release(&gallery);
    tiles_release(&document);
    return sound;
}

/* An artist's sheet often shows how its tiles join, so its columns are kept. */
static bool fill_gallery(const struct tiles_document *document, const struct tiles_args *args,
                         struct tp_gallery *gallery, struct tp_error *err)
{
    const struct tp_tileset *tileset = document->link->tileset;
    struct tp_size sheet = document->sheet.size;
    if (!tiles_gather(document, gallery, err) ||
        (tp_image_is_given(&tileset->image) &&
         !document->map->loader->measure_image(
             &tileset->image, tp_tileset_folder(document->map, tileset), &sheet, err)))
        return false;
    const int32_t own = tp_tileset_layout(tileset, sheet).width;
    gallery->title = tp_or_empty(tileset->name);
    gallery->first = args->ids ? 0 : document->link->first;
    gallery->columns = args->columns > 0         ? (int32_t)args->columns
                       : own <= MOST_OWN_COLUMNS ? own
                                                 : 0;
    return true;
}

static bool draw_catalog(struct tiles_document *document, const struct tiles_args *args,
                         struct tp_image *catalog, struct tp_error *err)
{
    struct tp_map *map = document->map;
    const bool shows_one = args->tileset || map->links.count == 0;
    const size_t count = shows_one ? 1 : map->links.count;
    struct tp_gallery *galleries = tp_alloc(count, sizeof *galleries, err);
    bool sound = galleries && (!shows_one || tiles_choose(document, args->tileset, err));
    for (size_t i = 0; sound && i < count; i++) {
        document->link = shows_one ? document->link : &map->links.items[i];
        sound = tp_link_load(map, document->link, map->folder, err) &&
                fill_gallery(document, args, &galleries[i], err);
    }
    sound = sound && tp_draw_catalog(catalog, galleries, count, (int32_t)args->scale, err);
    for (size_t i = 0; galleries && i < count; i++)
        tp_gallery_release(&galleries[i]);
    free(galleries);
    return sound || tiles_blame(document, err);
}

bool tiles_sheet(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    (void)reply;
    struct tiles_document document = { 0 };
    struct tp_image catalog = { 0 };
    const bool sound = open_only_file(&document, command, err) &&
                       check_target(command, &document, command->shared.output, err) &&
                       draw_catalog(&document, command->parsed, &catalog, err) &&
                       tiles_send_picture(command, command->shared.output, &catalog, err);
    free(catalog.pixels);
    tiles_release(&document);
    return sound;
}
