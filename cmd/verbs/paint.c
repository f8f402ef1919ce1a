/* The verbs that change the tiles on one layer. */
#include "edit/paint.h"
#include "verbs/automap.h"
#include "verbs/tools.h"

struct paint_args {
    struct tp_layer *layer; /* --layer, or the lowest tile layer */
    struct tp_point cell;
    struct tp_rect area;
    tp_tile tile;
    const char *file;
    int64_t seed;
};

static bool paint_cell(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return tp_paint_rect(map, args->layer, tp_rect_of_point(args->cell), args->tile, err);
}

static bool paint_rect(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return tp_paint_rect(map, args->layer, args->area, args->tile, err);
}

static bool automap(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return apply_automap(map, args->file, (uint64_t)args->seed, err);
}

/* clang-format off */
static const struct cli_verb verbs[] = {
    { .name = "set", .run = paint_cell, .help = "put a tile in one cell",
      .args = { CLI_POSITION(struct paint_args, cell), CLI_TILE(struct paint_args, tile) } },
    { .name = "rect", .run = paint_rect, .help = "fill a rectangle with one tile",
      .args = { CLI_RECT(struct paint_args, area), CLI_TILE(struct paint_args, tile) } },
    { .name = "automap", .run = automap, .help = "apply Tiled's Automapping rules",
      .args = { CLI_TEXT(struct paint_args, file, "RULES") } },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "seed", .help = "seed for random choices",
      .value = CLI_INT(struct paint_args, seed, "N", 0, INFINITY, NULL) },
    { .name = "layer", .letter = 'l', .help = "layer to paint on (default the lowest tile layer)",
      .value = CLI_LAYER(struct paint_args, layer) },
    { 0 }
};

const struct cli_tool paint_tool = {
    .name = "mappaint", .summary = "change a map's cells",
    .example = "mapnew 8x8 --fill grass | mappaint rect 1,1,3,2 wall > room.map\n"
               "mappaint -i set 2,2 door room.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct paint_args),
};
/* clang-format on */
