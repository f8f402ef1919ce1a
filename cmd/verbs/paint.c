/* mappaint's tables. */
#include "verbs/paint.h"

#include "base/limits.h"
#include "verbs/tools.h"

static bool is_shape_word(const char *word)
{
    return is_points(word) || tp_word_index(paint_shape_names, word) >= 0;
}

static const struct cli_type points = { .label = "X,Y...", .is_extra = is_points };
static const struct cli_type shapes = { .label = "SHAPE...", .is_extra = is_shape_word };

/* clang-format off */
#define TEXT(member, label) CLI_TEXT(struct paint_args, member, label)
#define FLAG(member) CLI_FLAG(struct paint_args, member)
#define CHOICE(member, label, words, usual) CLI_CHOICE(struct paint_args, member, label, words, usual)
#define LIST(type) { CLI_MEMBER(type, struct paint_args, words, struct tp_strings) }
#define CELL CLI_POSITION(struct paint_args, cell)
#define AREA CLI_RECT(struct paint_args, area)
#define BRUSH { CLI_MEMBER(cli_brush, struct paint_args, brush, const char *) }
#define OPTIONS(...) .options = (const struct cli_option[]){ __VA_ARGS__, { 0 } }

#define OUTLINE { .name = "outline", .help = "only its edge", .value = FLAG(outline) }
#define ALL_LAYERS { .name = "all-layers", .help = "on every tile layer", .value = FLAG(all_layers) }
#define OPAQUE { .name = "opaque", .help = "let empty cells erase", .value = FLAG(opaque) }
#define UPRIGHT { .name = "upright", .help = "do not turn the pictures", .value = FLAG(upright) }
#define TURNING \
    { .name = "flip", .help = "mirror it", .value = CHOICE(flip, "AXES", paint_flips, NULL) }, \
    { .name = "rotate", .help = "then turn it", .value = CHOICE(rotate, "DEGREES", paint_rotations, NULL) }, \
    UPRIGHT
#define CUTTING \
    { .name = "tile-size", .help = "of an image's tiles", .value = CLI_SIZE(struct paint_args, size) }, \
    { .name = "margin", .help = "pixels around them", \
      .value = CLI_INT(struct paint_args, margin, "N", 0, TP_MAX_SIDE, NULL) }, \
    { .name = "spacing", .help = "pixels between them", \
      .value = CLI_INT(struct paint_args, spacing, "N", 0, TP_MAX_SIDE, NULL) }

static const struct cli_option turning_options[] = { TURNING, { 0 } };
static const struct cli_option cutting_options[] = { CUTTING, { 0 } };
static const struct cli_option outline_options[] = { OUTLINE, { 0 } };
static const struct cli_option layers_options[] = { ALL_LAYERS, { 0 } };
static const struct cli_option upright_options[] = { UPRIGHT, { 0 } };

static const struct cli_verb verbs[] = {
    { .name = "set", .run = paint_set, .is_local = true, .args = { CELL, BRUSH }, .help = "paint one cell" },
    { .name = "rect", .run = paint_rect, .is_local = true, .args = { AREA, BRUSH }, .help = "paint a rectangle" },
    { .name = "frame", .run = paint_frame, .is_local = true, .args = { AREA, BRUSH }, .help = "paint its edge" },
    { .name = "line", .run = paint_line, .is_local = true, .help = "paint a line",
      .args = { CELL, CLI_POSITION(struct paint_args, other_cell), BRUSH },
      OPTIONS({ .name = "walkable", .help = "with no diagonal steps", .value = FLAG(by_sides) }) },
    { .name = "ellipse", .run = paint_ellipse, .is_local = true, .args = { AREA, BRUSH }, .options = outline_options,
      .help = "paint an ellipse" },
    { .name = "polygon", .run = paint_polygon, .is_local = true, .args = { LIST(points), BRUSH },
      .options = outline_options, .help = "paint a polygon" },
    { .name = "flood", .run = paint_flood, .args = { CELL, BRUSH },
      .help = "paint the like cells that are joined to this one" },
    { .name = "fill", .run = paint_fill, .args = { BRUSH }, .help = "paint every cell" },
    { .name = "erase", .run = paint_erase, .args = { TEXT(other, "X,Y[,W,H]") }, .help = "empty cells" },
    { .name = "replace", .run = paint_replace, .args = { TEXT(other, "OLD"), TEXT(brush, "NEW") },
      .options = layers_options, .help = "paint over one tile" },
    { .name = "remap", .run = paint_remap, .args = { TEXT(file, "TABLE") }, .options = layers_options,
      .help = "change many tiles, by rows of \"old,new\"" },
    { .name = "scatter", .run = paint_scatter, .args = { BRUSH }, .help = "paint cells at random",
      OPTIONS({ .name = "count", .help = "so many",
                .value = CLI_INT(struct paint_args, count, "N", 1, TP_MAX_LAYER_CELLS, NULL) },
              { .name = "density", .help = "or each with this chance (default 0.1)",
                .value = CLI_REAL(struct paint_args, density, "P", 1e-12, 1) },
              { .name = "spacing", .help = "at least so far apart",
                .value = CLI_INT(struct paint_args, spacing, "N", 1, TP_MAX_SIDE, NULL) }) },
    { .name = "ascii", .run = paint_ascii, .args = { CELL, TEXT(file, "ART") },
      .help = "paint glyphs, from a file or as 'ROW|ROW'",
      OPTIONS({ .name = "legend", .help = "what they stand for", .value = TEXT(legend, "C=TILE,...") },
              OPAQUE) },

    { .name = "terrain", .run = paint_terrain, .args = { TEXT(name, "NAME"), LIST(shapes) },
      .help = "paint shapes with a terrain, and mend their edges",
      OPTIONS({ .name = "edges", .help = "where", .value = CHOICE(verge, "PLACE", paint_verges, NULL) }) },
    { .name = "autotile", .run = paint_autotile, .help = "give plain tiles edges",
      .args = { CLI_ANY_PAIRS(struct paint_args, words, "[TILE=TERRAIN...]") } },
    { .name = "automap", .run = paint_automap, .args = { TEXT(file, "RULES") },
      .help = "apply Tiled's Automapping rules" },

    { .name = "stamp", .run = paint_stamp, .args = { TEXT(file, "PREFAB"), CELL },
      .help = "put another map on this one", OPTIONS(TURNING, OPAQUE) },
    { .name = "copy", .run = paint_copy, .args = { AREA, CELL }, .options = turning_options,
      .help = "copy cells, and what is on them" },
    { .name = "move", .run = paint_move, .args = { AREA, CELL }, .options = turning_options,
      .help = "move them" },
    { .name = "crop", .run = paint_crop, .args = { AREA }, .help = "keep only these cells" },
    { .name = "resize", .run = paint_resize, .args = { CLI_SIZE(struct paint_args, size) },
      .help = "add or cut off cells",
      OPTIONS({ .name = "anchor", .help = "what stays put", .value = CHOICE(anchor, "PLACE", paint_anchors, NULL) },
              { .name = "fill", .help = "paint the new cells", .value = TEXT(fill, "BRUSH") }) },
    { .name = "shift", .run = paint_shift, .args = { TEXT(other, "X,Y") }, .help = "slide everything",
      OPTIONS({ .name = "wrap", .help = "round the edges", .value = FLAG(wraps) }) },
    { .name = "flip", .run = paint_flip, .args = { TEXT(other, "h|v") }, .options = upright_options,
      .help = "mirror the map" },
    { .name = "rotate", .run = paint_rotate, .args = { TEXT(other, "DEGREES") },
      .options = upright_options, .help = "turn it clockwise" },
    { .name = "join", .run = paint_join, .args = { TEXT(file, "MAP") }, .help = "put another beside it",
      OPTIONS({ .name = "side", .help = "which", .value = CHOICE(side, "SIDE", paint_sides, NULL) }) },

    { .name = "layer add", .run = layer_add, .args = { TEXT(name, "NAME") }, .help = "add a layer",
      OPTIONS({ .name = "kind", .help = "of", .value = CHOICE(kind, "KIND", paint_layer_kinds, NULL) },
              { .name = "image", .help = "that shows this", .value = TEXT(image, "FILE") },
              { .name = "place", .help = "as for \"layer move\"",
                .value = CLI_TEXT_OR(struct paint_args, place, "PLACE", "top") }) },
    { .name = "layer remove", .run = layer_remove, .args = { TEXT(name, "LAYER") }, .help = "remove one" },
    { .name = "layer rename", .run = layer_rename, .args = { TEXT(name, "LAYER"), TEXT(other, "NAME") },
      .help = "rename one" },
    { .name = "layer move", .run = layer_move, .args = { TEXT(name, "LAYER"), TEXT(other, "PLACE") },
      .help = "top, bottom, up, down, above:L, below:L, in:GROUP" },
    { .name = "layer merge", .run = layer_merge, .args = { TEXT(name, "LAYER"), TEXT(other, "INTO") },
      .help = "make two into one" },
    { .name = "layer show", .run = layer_show, .args = { TEXT(name, "LAYER") }, .help = "show one" },
    { .name = "layer hide", .run = layer_hide, .args = { TEXT(name, "LAYER") }, .help = "hide one" },

    { .name = "object add", .run = object_add, .args = { TEXT(name, "NAME"), TEXT(other, "X,Y[,W,H]") },
      .batches = true, .help = "add an object",
      OPTIONS({ .name = "class", .help = "of this class", .value = TEXT(class_name, "CLASS") },
              { .name = "shape", .help = "of", .value = CHOICE(shape, "SHAPE", tp_shape_names, NULL) },
              { .name = "points", .help = "on through these cells", .value = TEXT(points, "X,Y;...") },
              { .name = "text", .help = "that says this", .value = TEXT(text, "TEXT") },
              { .name = "tile", .help = "that shows this", .value = TEXT(tile, "TILE") },
              { .name = "template", .help = "from Tiled's", .value = TEXT(template, "FILE") }) },
    { .name = "object remove", .run = object_remove, .args = { TEXT(name, "NAME") },
      .batches = true, .help = "remove one" },
    { .name = "object move", .run = object_move, .args = { TEXT(name, "NAME"), CELL },
      .batches = true, .help = "move one" },

    { .name = "tileset add", .run = tileset_add, .args = { TEXT(file, "SOURCE") },
      .options = cutting_options, .help = "add basic, an image or a Tiled tileset" },
    { .name = "tileset remove", .run = tileset_remove, .args = { TEXT(name, "NAME") }, .help = "remove one",
      OPTIONS({ .name = "force", .help = "and erase its tiles", .value = FLAG(force) }) },
    { .name = "tileset replace", .run = tileset_replace, .options = cutting_options,
      .args = { TEXT(name, "NAME"), TEXT(file, "SOURCE") }, .help = "put another in its place" },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "layer", .letter = 'l', .help = "layer to paint on (default the lowest tile layer)",
      .value = TEXT(layer, "LAYER") },
    { .name = "where", .help = "paint only where, as in 'grass and near water'",
      .value = TEXT(where, "TEST") },
    { .name = "seed", .help = "seed for random choices",
      .value = CLI_INT(struct paint_args, seed, "N", 0, INFINITY, NULL) },
    { 0 }
};

const struct cli_tool paint_tool = {
    .name = "mappaint", .summary = "change a map's cells, layers, objects and tilesets",
    .example = "mapnew 16x9 --fill grass | mappaint terrain water ellipse 2,2,7,5 |\n"
               "  mappaint scatter 'forest*3,swamp' --where 'grass and near water' > pond.map\n"
               "mappaint -i object add start 12,4 pond.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct paint_args),
};
/* clang-format on */
