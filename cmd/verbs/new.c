/* Starts a map. */
#include "verbs/new.h"

#include "base/limits.h"
#include "edit/paint.h"
#include "edit/tilesets.h"
#include "model/lookup.h"
#include "verbs/tools.h"

struct new_args {
    struct tp_size size;
    struct first_tileset tileset;
    const char *fill, *layers;
    int orientation, stagger_axis, stagger_index;
    int64_t hex_side;
    bool infinite;
};

bool add_first_tileset(struct tp_map *map, const struct first_tileset *wish, struct tp_error *err)
{
    struct tp_grid *grid = &map->grid;
    const bool is_sized = wish->tile_size.width > 0;
    if (is_sized)
        grid->tile_size = wish->tile_size;
    const struct tp_link *link = tp_add_tileset(
        map, wish->source,
        (struct tp_cutting){ .margin = (int32_t)wish->margin, .spacing = (int32_t)wish->spacing },
        err);
    if (!link) {
        /* The usual hint is about the paths in a map, and this one was typed. */
        if (tp_starts_with(err->message, "cannot open"))
            tp_error_hint(err, "a tileset is \"basic\", an image, or a Tiled .tsx or .tsj file");
        return false;
    }

    const struct tp_tileset *tileset = link->tileset;
    const struct tp_size own =
        tileset->grid_size.width > 0 ? tileset->grid_size : tileset->tile_size;
    const bool has_diamonds =
        grid->orientation == TP_ISOMETRIC || grid->orientation == TP_STAGGERED;
    if (!is_sized && tileset->builtin && has_diamonds)
        grid->tile_size.width *= 2;
    else if (!is_sized && TP_MIN(own.width, own.height) > 0 &&
             TP_MAX(own.width, own.height) <= TP_MAX_SIDE)
        grid->tile_size = own;
    return true;
}

static bool add_layer(struct tp_map *map, const char *name, struct tp_error *err)
{
    if (!*name || tp_utf8_fault(name))
        return tp_fail(err, "--layers: a name is empty or not UTF-8");
    if (tp_map_layer_named(map, TP_LAYER_TILES, name))
        return tp_fail(err, "--layers: \"%s\" is named twice", name);
    struct tp_layer *layer = tp_map_add_layer(map, TP_LAYER_TILES, name, NULL, err);
    return layer && tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), err);
}

static bool add_layers(struct tp_map *map, const char *list, struct tp_error *err)
{
    char *names = tp_copy_text(list, strlen(list), err);
    bool sound = names != NULL;
    for (char *rest = names; sound && rest;)
        sound = add_layer(map, tp_skip_space(strsep(&rest, ",")), err);
    free(names);
    return sound;
}

static bool create(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct new_args *args = parsed;
    struct tp_grid *grid = &map->grid;
    map->infinite = args->infinite;
    grid->size = args->size;
    grid->orientation = (enum tp_orientation)args->orientation;
    grid->stagger_axis = (enum tp_axis)args->stagger_axis;
    grid->stagger_index = (enum tp_parity)args->stagger_index;
    if (!tp_check_size(args->size, err) || !add_first_tileset(map, &args->tileset, err) ||
        !add_layers(map, args->layers, err))
        return false;
    grid->hex_side = args->hex_side > 0 ? (int32_t)args->hex_side : tp_grid_usual_hex_side(grid);

    tp_tile tile;
    return !args->fill ||
           (tp_map_parse_tile(map, args->fill, &tile, err) &&
            tp_paint_rect(map, map->layers.items[0], tp_rect_of_size(args->size), tile, err));
}

/* clang-format off */
static const struct cli_verb verbs[] = {
    { .run = create, .creates = true, .args = { CLI_SIZE(struct new_args, size) } },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "fill", .help = "fill the lowest layer with this tile",
      .value = CLI_TEXT(struct new_args, fill, "TILE") },
    { .name = "layers", .help = "tile layers, lowest first",
      .value = CLI_TEXT_OR(struct new_args, layers, "A,B,C", "ground") },
    FIRST_TILESET_OPTIONS(struct new_args),
    { .name = "orientation", .help = "kind of grid",
      .value = CLI_CHOICE(struct new_args, orientation, "KIND", tp_orientation_names, "orthogonal") },
    { .name = "stagger-axis", .help = "y shifts every other row, x every other column",
      .value = CLI_CHOICE(struct new_args, stagger_axis, "AXIS", tp_axis_names, "y") },
    { .name = "stagger-index", .help = "which are shifted",
      .value = CLI_CHOICE(struct new_args, stagger_index, "PARITY", tp_parity_names, "odd") },
    { .name = "hex-side", .help = "a hexagon's straight side in pixels (default half the tile)",
      .value = CLI_INT(struct new_args, hex_side, "N", 1, TP_MAX_SIDE, NULL) },
    { .name = "infinite", .help = "let the map grow wherever it is painted",
      .value = CLI_FLAG(struct new_args, infinite) },
    { 0 }
};

const struct cli_tool new_tool = {
    .name = "mapnew", .summary = "start a map",
    .example = "mapnew 40x15 --fill grass > field.map\n"
               "mapnew 12x12 --orientation hexagonal --layers land,units -o board.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct new_args),
};
/* clang-format on */
