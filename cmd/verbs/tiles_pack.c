/* Puts loose sprites on a sheet. */
#include "base/limits.h"
#include "cli/job.h"
#include "cli/report.h"
#include "edit/resheet.h"
#include "verbs/tiles_input.h"
#include "verbs/tiles_output.h"

static bool read_sprites(const struct cli_command *command, struct tp_gallery *sprites,
                         struct tp_error *err)
{
    const struct tiles_args *args = command->parsed;
    const struct tp_size most =
        args->tile_size.width > 0 ? args->tile_size : (struct tp_size){ TP_MAX_SIDE, TP_MAX_SIDE };
    for (size_t i = 0; i < TP_MAX(command->files.count, 1); i++) {
        struct tp_exhibit *sprite = tp_list_add(&sprites->exhibits, err);
        if (!sprite || !tiles_read_picture(tiles_file(command, i), &sprite->picture, err))
            return false;
        const struct tp_size size = sprite->picture.size;
        if (size.width > most.width || size.height > most.height) {
            tp_error_set(err, "it is %dx%d pixels, which does not fit a tile of %dx%d", size.width,
                         size.height, most.width, most.height);
            tp_error_in_file(err, cli_input_name(tiles_file(command, i)));
            return args->tile_size.width > 0 &&
                   tp_hint(err, "without --tile-size, tiles are as large as the largest sprite");
        }
    }
    return true;
}

static bool draw(const struct tp_gallery *sprites, const struct tiles_args *args,
                 struct tp_atlas *atlas, struct tp_error *err)
{
    *atlas = (struct tp_atlas){
        .tile = args->tile_size.width > 0 ? args->tile_size : tp_gallery_tile_size(sprites),
        .layout = tp_layout_for(sprites->exhibits.count, (int32_t)args->columns),
        .border = (int32_t)args->border,
    };
    if (!tp_atlas_allocate(atlas, err))
        return false;
    for (size_t i = 0; i < sprites->exhibits.count; i++)
        tp_atlas_put(atlas, i, &sprites->exhibits.items[i].picture);
    tp_atlas_extrude(atlas);
    return true;
}

/* A number at the start only puts the files in order, as "split" has them. */
static const char *name_in(const char *stem)
{
    const char *rest = stem + strspn(stem, "0123456789");
    return !*rest ? "" : rest > stem && *rest == '-' ? rest + 1 : stem;
}

static bool name_tile(const struct cli_command *command, struct tp_tileset *tileset, int32_t id,
                      struct tp_error *err)
{
    const char *path = command->files.items[id];
    char *stem = tiles_stem(path, err);
    if (!stem)
        return false;
    const char *name = name_in(stem);
    const bool is_taken = tp_tileset_entry_named(tileset, name) != NULL;
    if (is_taken)
        cli_report_note(command->tool->name, "%s: the name \"%s\" is taken, so tile %d has none",
                        path, name, id + 1);
    struct tp_entry *entry;
    const bool sound =
        is_taken || !*name ||
        ((entry = tp_tileset_enter(tileset, id, err)) &&
         tp_properties_add(&entry->meta.properties, "name", TP_TYPE_STRING, name, err));
    free(stem);
    return sound;
}

/* The map looks like the sheet, so that it can be viewed as well as saved as a tileset. */
static bool describe(const struct cli_command *command, struct tp_map *map,
                     const struct tp_atlas *atlas, struct tp_error *err)
{
    const struct tp_link *link =
        tiles_add_tileset(map, ((const struct tiles_args *)command->parsed)->sheet, err);
    struct tp_layer *layer =
        link ? tp_map_add_layer(map, TP_LAYER_TILES, "ground", NULL, err) : NULL;
    if (!layer || !tp_map_allocate_cells(map, layer, tp_rect_of_size(atlas->layout), err))
        return false;
    map->grid.size = atlas->layout;
    map->grid.tile_size = atlas->tile;
    tp_tileset_fit_atlas(link->tileset, atlas);
    for (int32_t id = 0; id < (int32_t)TP_MAX(command->files.count, 1); id++) {
        layer->tiles[id] = (tp_tile)(link->first + id);
        if (command->files.count > 0 && !name_tile(command, link->tileset, id, err))
            return false;
    }
    return true;
}

bool tiles_pack(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    (void)reply;
    const struct tiles_args *args = command->parsed;
    struct tp_gallery sprites = { 0 };
    struct tp_atlas atlas = { 0 };
    struct tp_map *map = NULL;
    bool sound = tiles_check_usage(command, TILES_MANY_FILES, err) &&
                 tiles_check_unread(command, args->sheet, err) &&
                 tiles_check_unread(command, command->shared.output, err) &&
                 read_sprites(command, &sprites, err) && draw(&sprites, args, &atlas, err);
    if (sound && args->sheet)
        sound = (map = tiles_new_map(err)) && describe(command, map, &atlas, err) &&
                tiles_save(command, map, map->links.items[0].tileset, &atlas.image, err);
    else if (sound)
        sound = cli_check_choices(command, NULL, NULL, err) &&
                tiles_send_picture(command, command->shared.output, &atlas.image, err);
    tp_map_free(map);
    free(atlas.image.pixels);
    tp_gallery_release(&sprites);
    return sound;
}
