/* The tables of mapworld, and the verbs that start a world and change one square. */
#include "verbs/world.h"

#include "base/nearest.h"
#include "edit/tilesets.h"
#include "verbs/tools.h"

static bool set_attribute(struct tp_map *map, const char *name, const char *value,
                          struct tp_error *err)
{
    return tp_properties_set(&map->meta.properties, name, tp_type_of_spelling(value), value, err);
}

static bool start(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct world_args *args = parsed;
    if (map->layers.count > 0)
        return tp_fail(err, "new starts a world, and this map has layers already");
    if (!args->wrap != !args->girth)
        return tp_fail(err, "--wrap and --girth go together") ||
               tp_hint(err, "a cylinder that is 1024 around is --wrap x --girth 1024");
    const struct tp_link *link = tp_add_tileset(map, args->tileset, (struct tp_cutting){ 0 }, err);
    struct tp_world world = { 0 };
    map->grid.size = (struct tp_size){ 1, 1 };
    if (link && !tp_rect_is_empty(tp_rect_of_size(link->tileset->tile_size)))
        map->grid.tile_size = link->tileset->tile_size;
    const bool sound =
        link &&
        tp_map_add_layer(map, TP_LAYER_SQUARES, args->layer ? args->layer : "world", NULL, err) &&
        (!args->wrap || (set_attribute(map, "wrap", tp_wrap_names[args->wrap], err) &&
                         set_attribute(map, "girth", args->girth, err))) &&
        tp_world_open(&world, map, NULL, err);
    tp_world_close(&world);
    return sound;
}

static bool find_address(const struct tp_world *world, const struct world_args *args,
                         struct tp_address *address, struct tp_error *err)
{
    struct tp_square square = { .scale = (int32_t)args->scale };
    struct tp_xy spot;
    if (!tp_world_check_scale(world, square.scale, err))
        return false;
    if (*args->square == '@' && tp_parse_xy(args->square + 1, &spot))
        return tp_address_at(world, square.scale, tp_world_fold(world, spot), address) ||
               tp_fail(err, "at %s, squares of scale %d are past the limit of 64 bits for I and J",
                       args->square + 1, square.scale);
    if (!tp_square_parse_indices(&square, args->square))
        return tp_fail(err, "found \"%s\", expected I,J as two whole numbers of 64 bits",
                       args->square) ||
               tp_hint(err, "for the square that holds a point, write @X,Y");
    *address = tp_address_of(&square);
    return true;
}

static bool set_emissions(struct tp_square *square, enum tp_note note, struct tp_strings given,
                          struct tp_error *err)
{
    char *joined = NULL;
    bool sound = true;
    for (size_t i = 0; sound && i < given.count; i++)
        sound = tp_append_text(&joined, i > 0 ? "|" : "", err) &&
                tp_append_text(&joined, given.items[i], err);
    sound = sound && (!joined || tp_square_set_note(square, note, joined, err));
    free(joined);
    return sound;
}

static bool put(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct tp_world world;
    struct tp_address address;
    struct tp_square *square;
    if (!tp_world_open(&world, map, args->layer, err))
        return false;
    const bool sound = tp_world_resume(&world, err) && find_address(&world, args, &address, err) &&
                       (square = tp_world_put(&world, address, args->tile, err)) &&
                       (!args->name || tp_square_set_note(square, TP_NOTE_NAME, args->name, err)) &&
                       (!args->description ||
                        tp_square_set_note(square, TP_NOTE_DESCRIPTION, args->description, err)) &&
                       set_emissions(square, TP_NOTE_NOISE, args->noises, err) &&
                       set_emissions(square, TP_NOTE_SMELL, args->smells, err);
    tp_world_pause(&world);
    return sound;
}

static bool take_away(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct tp_world world;
    struct tp_address address = { 0 };
    const bool sound = tp_world_open(&world, map, args->layer, err) &&
                       find_address(&world, args, &address, err) &&
                       (tp_world_remove(&world, address) ||
                        tp_fail(err, "there is no square %d %lld,%lld", address.scale,
                                (long long)address.index[0], (long long)address.index[1]) ||
                        tp_hint(err, "\"mapworld at X,Y\" names the square at a point"));
    tp_world_close(&world);
    return sound;
}

static bool parse_direction(const struct cli_value *value, const char *text, struct tp_map *map,
                            void *slot, struct tp_error *err)
{
    (void)value, (void)map;
    return world_parse_direction(text, slot) ||
           tp_parse_word(text, world_direction_names, &(int){ 0 }, err);
}

static const struct cli_type direction = { .label = "DIRECTION", .parse = parse_direction };

/* clang-format off */
#define TEXT(member, label) CLI_TEXT(struct world_args, member, label)
#define SCALE(label, usual) \
    CLI_INT(struct world_args, scale, label, TP_MIN_SCALE, TP_MAX_SCALE, usual)

static const struct cli_option new_options[] = {
    { .name = "wrap", .help = "join the edges, as a cylinder or a torus",
      .value = CLI_CHOICE(struct world_args, wrap, "AXES", tp_wrap_names, NULL) },
    { .name = "girth", .help = "how far it is around", .value = TEXT(girth, "N|WxH") },
    { .name = "tileset", .help = "basic, a sheet of tiles, or a Tiled tileset",
      .value = CLI_TEXT_OR(struct world_args, tileset, "SOURCE", "basic") },
    { 0 }
};

static const struct cli_option put_options[] = {
    { .name = "name", .help = "a name that can stand for its centre", .value = TEXT(name, "NAME") },
    { .name = "describe", .help = "what is seen there", .value = TEXT(description, "TEXT") },
    { .name = "noise", .help = "what is heard within that distance; may be repeated",
      .value = CLI_TEXTS(struct world_args, noises, "DISTANCE:TEXT") },
    { .name = "smell", .help = "what is smelt, likewise",
      .value = CLI_TEXTS(struct world_args, smells, "DISTANCE:TEXT") },
    { 0 }
};

static const struct cli_option import_options[] = {
    { .name = "glyphs", .help = "tiles that the table's glyphs stand for",
      .value = TEXT(glyphs, "GLYPH=TILE,...") },
    { 0 }
};

static const struct cli_option walk_options[] = {
    { .name = "steps", .help = "how many to take",
      .value = CLI_INT(struct world_args, steps, "N", 1, WORLD_MAX_STEPS, "1") },
    { 0 }
};

static const struct cli_option raster_options[] = {
    { .name = "scale", .help = "a cell's side is 2^S", .value = SCALE("S", "0") },
    { 0 }
};

static const struct cli_option from_map_options[] = {
    { .name = "scale", .help = "a cell's side is 2^S", .value = SCALE("S", "0") },
    { .name = "at", .help = "where its top-left corner goes",
      .value = CLI_TEXT_OR(struct world_args, corner, "X,Y", "0,0") },
    { .name = "into", .help = "set it into this world", .value = TEXT(into, "WORLD") },
    { .name = "flatten", .help = "take each cell's topmost tile, not one layer's",
      .value = CLI_FLAG(struct world_args, flatten) },
    { .name = "spill", .help = "use fewer squares, which may reach beyond the map",
      .value = CLI_FLAG(struct world_args, spill) },
    { 0 }
};

static const struct cli_option explore_options[] = {
    { .name = "from", .help = "where to begin (default the square named start, or 0,0)",
      .value = TEXT(start, "X,Y") },
    { 0 }
};

static const struct cli_verb verbs[] = {
    { .name = "new", .run = start, .creates = true, .options = new_options,
      .help = "start a world with no squares" },
    { .name = "put", .run = put, .options = put_options,
      .args = { SCALE("SCALE", NULL), TEXT(square, "I,J"), CLI_TILE(struct world_args, tile) },
      .help = "add or change a square; @X,Y is the one that holds that point" },
    { .name = "remove", .run = take_away, .args = { SCALE("SCALE", NULL), TEXT(square, "I,J") },
      .help = "remove a square" },
    { .name = "list", .ask = world_list, .exports = true,
      .formats = (const char *const[]){ "tsv", "csv", "json", NULL },
      .help = "\"scale i j tile ...\" for each square" },
    { .name = "import", .run = world_import, .options = import_options,
      .args = { TEXT(file, "TABLE") }, .help = "put the squares of such a table" },
    { .name = "at", .ask = world_at, .args = { TEXT(start, "X,Y") },
      .help = "the square that rules there, or exit with 1" },
    { .name = "batch", .ask = world_batch, .args = { TEXT(file, "POINTS") },
      .help = "the same for each line \"x y\" of a file" },
    { .name = "look", .ask = world_look, .args = { TEXT(start, "X,Y") },
      .help = "what is seen, heard and smelt there" },
    { .name = "distance", .ask = world_distance, .args = { TEXT(start, "A"), TEXT(goal, "B") },
      .help = "the straight distance between two points" },
    { .name = "walk", .ask = world_walk, .options = walk_options,
      .args = { TEXT(start, "X,Y"),
                { CLI_MEMBER(direction, struct world_args, way, enum tp_direction) } },
      .help = "\"x y scale i j tile\" after each step" },
    { .name = "route", .ask = world_route, .args = { TEXT(start, "A"), TEXT(goal, "B") },
      .help = "\"x y length cost\" at each turn of a cheap way" },
    { .name = "raster", .run = world_raster, .options = raster_options,
      .args = { TEXT(tract, "X,Y,W,H") }, .help = "a tile map of that rectangle" },
    { .name = "from-map", .run = world_from_map, .options = from_map_options,
      .help = "turn a tile map into squares" },
    { .name = "explore", .ask = world_explore, .options = explore_options,
      .help = "walk the world at a prompt" },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "layer", .letter = 'l', .help = "square layer to use, or tile layer for from-map",
      .value = TEXT(layer, "LAYER") },
    /* The shared option, which from-map must know of. */
    { .name = "in-place", .letter = 'i', .help = "rewrite each FILE in its own format",
      .value = CLI_FLAG(struct world_args, in_place) },
    { 0 }
};

const struct cli_tool world_tool = {
    .name = "mapworld", .summary = "one world at every scale, from a continent to a doorway",
    .example = "mapworld new | mapworld put 10 0,0 grass > land.map\n"
               "mapworld -i put 2 @40,0 floor --name inn --noise '60:a fiddle' land.map\n"
               "mapworld look 0,0 land.map\n"
               "mapworld walk -400,0 east --steps 6 land.map\n"
               "mapworld raster 24,-8,32,16 --scale 0 land.map | maprender > inn.png",
    .options = options, .verbs = verbs, .args_size = sizeof(struct world_args),
};
/* clang-format on */
