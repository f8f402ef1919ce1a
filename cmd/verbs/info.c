/* The verbs that describe a map. */
#include "verbs/info.h"

#include "format/packing.h"
#include "model/lookup.h"
#include "verbs/record.h"
#include "verbs/tools.h"

enum { FEWEST_COMFORTABLE = 1000, MOST_COMFORTABLE = 5000 }; /* tiles drawn in a frame */

static bool describe(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                     struct tp_error *err)
{
    const struct info_args *args = parsed;
    if (args->target && !args->deps)
        return tp_fail(err, "--target names the target of --deps");
    return args->deps ? info_list_deps(map, args->target, reply, err)
                      : info_summarise(map, reply, err);
}

static double pixels_in(struct tp_size size)
{
    return (double)size.width * size.height;
}

static bool add_pixels(struct tp_map *map, struct tp_link *link, double *pixels,
                       struct tp_error *err)
{
    const struct tp_tileset *tileset = tp_link_load(map, link, map->folder, err);
    if (!tileset)
        return false;
    const int32_t on_sheet = tp_sheet_count(map, tileset);
    *pixels += on_sheet * pixels_in(tileset->tile_size);
    for (size_t i = 0; on_sheet == 0 && i < tileset->entries.count; i++) {
        const struct tp_entry *entry = &tileset->entries.items[i];
        struct tp_size size =
            tp_rect_is_empty(entry->part) ? entry->image.size : tp_rect_size(entry->part);
        if (!tp_image_is_given(&entry->image))
            size = map->grid.tile_size;
        else if (size.width == 0 && !map->loader->measure_image(
                                        &entry->image, tp_tileset_folder(map, tileset), &size, err))
            return false;
        *pixels += pixels_in(size);
    }
    return true;
}

static bool compare_memory(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                           struct tp_error *err)
{
    const double pixel_bytes = (double)((const struct info_args *)parsed)->bits / 8;
    struct tp_rect bounds;
    double cells = 0, pixels = 0;
    if (!tp_map_bounds(map, &bounds, err))
        return false;
    for (size_t i = 0; i < map->links.count; i++)
        if (!add_pixels(map, &map->links.items[i], &pixels, err))
            return false;
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            cells += (double)(tp_rect_count(map->layers.items[i]->area) *
                              tp_packed_size(tp_packing_for(map->layers.items[i])));

    const struct tp_box box = tp_grid_box(&map->grid, bounds);
    const double art = ceil(pixels * pixel_bytes);
    const double bitmap =
        ceil((double)(box.right - box.left) * (double)(box.bottom - box.top) * pixel_bytes);
    tp_put_format(reply->out,
                  reply->json
                      ? "{\"cells\":%.0f,\"tilesets\":%.0f,\"tiles\":%.0f,\"bitmap\":%.0f}\n"
                      : "cells\t%.0f\ntilesets\t%.0f\ntiles\t%.0f\nbitmap\t%.0f\n",
                  cells, art, cells + art, bitmap);
    return true;
}

/* `advance` is from one cell to the next, across and down. */
static void put_fit(struct record *record, struct tp_size screen, struct tp_size tile,
                    struct tp_vector advance, bool is_own)
{
    const double columns = screen.width / advance.x, rows = screen.height / advance.y;
    const int64_t count = (int64_t)(ceil(columns) * ceil(rows));
    record_size(record, "tile_size", tile);
    record_int(record, "tiles", count);
    record_bool(record, "even", columns == floor(columns) && rows == floor(rows));
    record_bool(record, "comfortable", count >= FEWEST_COMFORTABLE && count <= MOST_COMFORTABLE);
    record_text(record, "whose", is_own ? "map" : "usual");
    record_end_row(record);
}

static bool fit_screen(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                       struct tp_error *err)
{
    static const int32_t usual_sides[] = { 8, 16, 24, 32, 48, 64 };
    (void)err;
    const struct tp_size screen = ((const struct info_args *)parsed)->screen,
                         own = map->grid.tile_size;
    struct tp_vector advance = tp_grid_lattice(&map->grid).pitch;
    if (map->grid.orientation == TP_ISOMETRIC)
        advance = (struct tp_vector){ own.width, own.height / 2.0 };
    struct record record = record_begin(reply);
    put_fit(&record, screen, own, advance, true);
    for (size_t i = 0; i < TP_COUNT(usual_sides); i++) {
        const int32_t side = usual_sides[i];
        if (advance.x != side || advance.y != side)
            put_fit(&record, screen, (struct tp_size){ side, side },
                    (struct tp_vector){ side, side }, false);
    }
    record_end(&record);
    return true;
}

/* clang-format off */
static const struct cli_option summary_options[] = {
    { .name = "deps", .help = "print the files that it needs instead, as Make rules",
      .value = CLI_FLAG(struct info_args, deps) },
    { .name = "target", .help = "what those rules make (default the map)",
      .value = CLI_TEXT(struct info_args, target, "FILE") },
    { 0 }
};

static const struct cli_option memory_options[] = {
    { .name = "bits", .help = "bits in a pixel",
      .value = CLI_INT(struct info_args, bits, "N", 1, 128, "32") },
    { 0 }
};

static const struct cli_verb verbs[] = {
    { .name = "summary", .ask = describe, .gathers = true, .options = summary_options,
      .help = "describe each map; this is the default" },
    { .name = "tiles", .ask = info_count_tiles, .gathers = true, .finish = info_print_used,
      .help = "count the uses of each tile, across all the maps" },
    { .name = "unused", .ask = info_count_tiles, .gathers = true, .finish = info_print_unused,
      .help = "list the tiles that none of the maps uses" },
    { .name = "memory", .ask = compare_memory, .options = memory_options,
      .help = "bytes for the map as tiles, and as one bitmap" },
    { .name = "screen", .ask = fit_screen, .help = "how many tiles of each size fill a screen",
      .args = { CLI_SIZE(struct info_args, screen) } },
    { 0 }
};

const struct cli_tool info_tool = {
    .name = "mapinfo", .summary = "describe maps, and list the files they need",
    .example = "mapnew 40x15 --fill grass -o field.map\n"
               "mapinfo field.map\n"
               "mapinfo screen 640x480 field.map",
    .verbs = verbs, .first_verb_is_default = true, .args_size = sizeof(struct info_args),
};
/* clang-format on */
