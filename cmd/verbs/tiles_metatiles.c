/* Makes a map of blocks, a table of their cells, and a sheet of their pictures. */
#include "cli/job.h"
#include "edit/metatiles.h"
#include "edit/resheet.h"
#include "render/render.h"
#include "verbs/tiles_input.h"
#include "verbs/tiles_output.h"

struct grouping {
    struct tiles_batch batch;
    const struct tiles_args *args;
    struct tiles_document source;
    struct tp_metatiles metatiles;
    const struct tp_format *map_format, *table_format;
};

/* An option of a format needs to suit only one of the two outputs. */
static bool choose_formats(struct grouping *grouping, struct tp_error *err)
{
    const struct cli_command *command = grouping->batch.command;
    const struct tp_format *read_as = grouping->source.format;
    const char *table = grouping->args->table;
    if (table && !(grouping->table_format = tp_format_for_file(table, err)))
        return tp_while(err, "--table");
    return (grouping->map_format = tiles_map_format(command, read_as, err)) &&
           (cli_check_choices(command, read_as, grouping->map_format, err) ||
            (table && cli_check_choices(command, read_as, grouping->table_format, err)));
}

static bool find(struct grouping *grouping, struct tp_error *err)
{
    const struct tp_map *map = grouping->source.map;
    const char *name = grouping->args->layer;
    const struct tp_layer *only = NULL;
    return ((!name || ((only = tp_map_find_layer(map, name, err)) &&
                       tp_layer_expect(only, TP_LAYER_TILES, err))) &&
            tp_metatiles_find(&grouping->metatiles, map, only, err)) ||
           tiles_blame(&grouping->source, err);
}

static bool check_target(const struct grouping *grouping, const char *path, struct tp_error *err)
{
    return tiles_check_unread(grouping->batch.command, path, err) &&
           tiles_check_unneeded(grouping->source.map, path, err);
}

/* The renderer draws it, so a block looks just as its cells did. */
static bool add_sheet(struct grouping *grouping, struct tp_error *err)
{
    const struct tp_metatiles *metatiles = &grouping->metatiles;
    struct tp_tileset *tileset = metatiles->map->links.items[0].tileset;
    struct tp_atlas atlas = {
        .tile = tileset->tile_size,
        .layout = tp_layout_for(tp_metatile_count(metatiles), (int32_t)grouping->args->columns),
    };
    struct tp_map *blocks = tp_metatiles_lay_out(metatiles, grouping->source.map, metatiles->size,
                                                 atlas.layout.width, err);
    struct tp_scene *scene =
        blocks ? tp_scene_new(blocks, &(struct tp_render_options){ 0 }, err) : NULL;
    bool sound =
        scene || tp_while(err, "drawing the blocks") || tiles_blame(&grouping->source, err);
    if (sound) {
        const struct tp_picture picture = tp_scene_picture(scene);
        atlas.image.size = picture.size;
        tp_tileset_fit_atlas(tileset, &atlas);
        sound = tiles_name_sheet(metatiles->map, tileset, grouping->args->sheet, err) &&
                tiles_add_sheet(&grouping->batch, &picture, err);
    }
    tp_scene_free(scene);
    tp_map_free(blocks);
    return sound;
}

static bool add_table(struct grouping *grouping, struct tp_error *err)
{
    const struct tp_size row = { (int32_t)grouping->metatiles.blocks.length, 1 };
    struct tp_map *table =
        tp_metatiles_lay_out(&grouping->metatiles, grouping->source.map, row, 1, err);
    const bool sound = table ? tiles_add_map(&grouping->batch, table, grouping->table_format,
                                             grouping->args->table, err)
                             : tp_while(err, "the table of blocks");
    tp_map_free(table);
    return sound;
}

bool tiles_metatiles(const struct cli_command *command, struct cli_reply *reply,
                     struct tp_error *err)
{
    (void)reply;
    const struct tiles_args *args = command->parsed;
    struct grouping grouping = { .batch = { .command = command },
                                 .args = args,
                                 .metatiles = { .size = args->block } };
    const bool sound = tiles_check_usage(command, 0, err) &&
                       tiles_open(&grouping.source, command, tiles_file(command, 0), err) &&
                       choose_formats(&grouping, err) &&
                       check_target(&grouping, args->sheet, err) &&
                       check_target(&grouping, args->table, err) && find(&grouping, err) &&
                       (!args->sheet || add_sheet(&grouping, err)) &&
                       (!args->table || add_table(&grouping, err)) &&
                       tiles_add_map(&grouping.batch, grouping.metatiles.map, grouping.map_format,
                                     command->shared.output, err) &&
                       tiles_commit(&grouping.batch, err);
    tiles_close(&grouping.batch);
    tp_blocks_release(&grouping.metatiles.blocks);
    tp_map_free(grouping.metatiles.map);
    tiles_release(&grouping.source);
    return sound;
}
