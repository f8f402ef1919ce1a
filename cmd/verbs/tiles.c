/* The tables of maptiles. */
#include "verbs/tiles.h"

#include "base/limits.h"
#include "verbs/tools.h"

enum { MAX_BORDER = 256, MAX_SCALE = 32 };

/* Most verbs share these options, so help shows them once. Here is who heeds each. */
static const struct {
    const char *option, *const verbs[7];
} heeded[] = {
    { "sheet", { "slice", "pack", "prune", "extrude", "metatiles", "palette" } },
    { "columns", { "slice", "pack", "sheet", "metatiles" } },
    { "tileset", { "slice", "split", "prune", "extrude", "sheet", "palette" } },
    { "tile-size", { "slice", "pack", "split", "extrude", "sheet" } },
    { "margin", { "slice", "split", "extrude", "sheet" } },
    { "spacing", { "slice", "split", "extrude", "sheet" } },
};

static bool check_options(const struct cli_command *command, struct tp_error *err)
{
    const char *verb = command->verb->name;
    for (size_t i = 0; i < command->options.count; i++)
        for (size_t j = 0; j < TP_COUNT(heeded); j++)
            if (strcmp(command->options.items[i].option->name, heeded[j].option) == 0 &&
                tp_word_index(heeded[j].verbs, verb) < 0)
                return tp_fail(err, "--%s does not apply to %s", heeded[j].option, verb);
    return true;
}

bool tiles_check_usage(const struct cli_command *command, unsigned abilities, struct tp_error *err)
{
    const struct cli_shared *shared = &command->shared;
    const char *verb = command->verb->name;
    if (shared->all_levels)
        return tp_fail(err, "--all-levels does not apply to %s", verb) ||
               tp_hint(err, "choose one with --level, or save them all with mapconv first");
    if (shared->json && !(abilities & TILES_JSON))
        return tp_fail(err, "--json does not apply, as this prints no answer");
    if (shared->in_place && !(abilities & TILES_IN_PLACE))
        return tp_fail(err, "-i does not apply, as this rewrites no map") ||
               tp_hint(err, "name the output with -o");
    if (command->files.count <= 1 || shared->in_place || (abilities & TILES_MANY_FILES))
        return check_options(command, err);
    return tp_fail(err, "there are too many files for %s, from \"%s\" on", verb,
                   command->files.items[1]) ||
           tp_hint(err, abilities & TILES_IN_PLACE ? "add -i to rewrite them all"
                                                   : "to name the output, write -o FILE");
}

/* clang-format off */
static const struct cli_option slice_options[] = {
    { .name = "offset", .help = "where the first whole tile starts",
      .value = CLI_TEXT(struct tiles_args, offset, "X,Y") },
    { .name = "flips", .help = "find mirrored and turned copies",
      .value = CLI_FLAG(struct tiles_args, flips) },
    { .name = "crop", .help = "leave out partial tiles at the edges",
      .value = CLI_FLAG(struct tiles_args, crop) },
    { 0 }
};

static const struct cli_option pack_options[] = {
    { .name = "border", .help = "extrude each tile by this many pixels",
      .value = CLI_INT(struct tiles_args, border, "N", 0, MAX_BORDER, NULL) },
    { 0 }
};

static const struct cli_option split_options[] = {
    { .name = "skip-blank", .help = "leave out wholly transparent tiles",
      .value = CLI_FLAG(struct tiles_args, skip_blank) },
    { 0 }
};

static const struct cli_option prune_options[] = {
    { .name = "keep", .help = "keep this tile too; may be repeated",
      .value = CLI_TEXTS(struct tiles_args, keep, "TILE") },
    { .name = "thin-terrains", .help = "drop unused tiles from terrain sets too",
      .value = CLI_FLAG(struct tiles_args, thin_terrains) },
    { 0 }
};

static const struct cli_option extrude_options[] = {
    { .name = "border", .help = "how many pixels",
      .value = CLI_INT(struct tiles_args, border, "N", 0, MAX_BORDER, "1") },
    { 0 }
};

static const struct cli_option sheet_options[] = {
    { .name = "scale", .help = "enlarge the tiles this many times",
      .value = CLI_INT(struct tiles_args, scale, "N", 1, MAX_SCALE, NULL) },
    { .name = "ids", .help = "show ids, which count from 0 in each tileset",
      .value = CLI_FLAG(struct tiles_args, ids) },
    { 0 }
};

static const struct cli_option metatiles_options[] = {
    { .name = "size", .help = "a block's size in cells",
      .value = { CLI_MEMBER(cli_size, struct tiles_args, block, struct tp_size),
                 .fallback = "2x2" } },
    { .name = "table", .help = "write the blocks here, one a row, in any map format",
      .value = CLI_TEXT(struct tiles_args, table, "FILE") },
    { 0 }
};

static const struct cli_option palette_options[] = {
    { .name = "swap", .help = "give each colour the one at its place in this",
      .value = CLI_TEXT(struct tiles_args, swap, "PALETTE") },
    { .name = "from", .help = "the colours to swap (default those listed)",
      .value = CLI_TEXT(struct tiles_args, from, "PALETTE") },
    { .name = "replace", .help = "swap one colour; may be repeated",
      .value = CLI_TEXTS(struct tiles_args, replace, "OLD=NEW") },
    { 0 }
};

static const struct cli_verb verbs[] = {
    { .name = "slice", .survey = tiles_slice, .saves = true, .options = slice_options,
      .help = "turn a picture into distinct tiles and a map; with no --sheet or --tileset, "
              "suggest its grid" },
    { .name = "pack", .survey = tiles_pack, .saves = true, .options = pack_options,
      .help = "put loose sprites on a sheet" },
    { .name = "split", .survey = tiles_split, .saves = true, .options = split_options,
      .help = "save each tile in the folder that -o names" },
    { .name = "prune", .survey = tiles_prune, .saves = true, .options = prune_options,
      .help = "drop the tiles that these maps do not use" },
    { .name = "extrude", .survey = tiles_extrude, .saves = true, .options = extrude_options,
      .help = "repeat each tile's edges outward, against seams" },
    { .name = "sheet", .survey = tiles_sheet, .saves = true, .options = sheet_options,
      .help = "draw each tile with its number and name" },
    { .name = "metatiles", .survey = tiles_metatiles, .saves = true, .options = metatiles_options,
      .help = "find a map's distinct blocks, and make a map of them" },
    { .name = "palette", .survey = tiles_palette, .saves = true, .options = palette_options,
      .help = "\"color pixels name\" for each colour, or with -t gpl or -t hex a palette" },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "sheet", .help = "write the new sheet to this PNG file",
      .value = CLI_TEXT(struct tiles_args, sheet, "FILE") },
    { .name = "columns", .help = "tiles in a row of what is drawn",
      .value = CLI_INT(struct tiles_args, columns, "N", 1, TP_MAX_SIDE, NULL) },
    { .name = "tileset", .help = "which of a map's tilesets; for slice, the file of one to match",
      .value = CLI_TEXT(struct tiles_args, tileset, "NAME") },
    { .name = "tile-size", .help = "a tile's size in pixels, where FILE is a picture",
      .value = CLI_SIZE(struct tiles_args, tile_size) },
    { .name = "margin", .help = "pixels before the first tile of a plain sheet",
      .value = CLI_INT(struct tiles_args, margin, "N", 0, TP_MAX_SIDE, NULL) },
    { .name = "spacing", .help = "pixels between its tiles",
      .value = CLI_INT(struct tiles_args, spacing, "N", 0, TP_MAX_SIDE, NULL) },
    { .name = "layer", .letter = 'l', .help = "layer that slice makes, or metatiles reads",
      .value = CLI_TEXT(struct tiles_args, layer, "LAYER") },
    { 0 }
};

const struct cli_tool tiles_tool = {
    .name = "maptiles", .summary = "slice, pack, prune and recolour tilesets",
    .example = "mapnew 9x6 --fill grass | mappaint rect 2,2,4,2 water | maprender > lake.png\n"
               "maptiles slice lake.png --tile-size 16x16 --sheet tiles.png > lake.map\n"
               "maptiles sheet lake.map -o numbers.png",
    .options = options, .verbs = verbs, .args_size = sizeof(struct tiles_args),
};
/* clang-format on */
