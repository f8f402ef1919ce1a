/* mapgen's tables. */
#include "verbs/gen.h"

#include "gen/sample.h"
#include "verbs/tools.h"

enum kind { CAVE, DUNGEON, MAZE, TERRAIN, TOWN, PLATFORM, WFC };

static bool generate(const struct cli_command *command, struct cli_reply *reply,
                     struct tp_error *err)
{
    static gen_maker *const makers[] = {
        [CAVE] = gen_cave, [DUNGEON] = gen_dungeon,   [MAZE] = gen_maze, [TERRAIN] = gen_terrain,
        [TOWN] = gen_town, [PLATFORM] = gen_platform, [WFC] = gen_wfc,
    };
    (void)reply;
    return gen_save_all(command, makers[command->verb - command->tool->verbs], err);
}

static const char *const symmetries[] = { "none", "mirror", "all", NULL };

/* clang-format off */
#define TEXT(member, label) CLI_TEXT(struct gen_args, member, label)
#define FLAG(member) CLI_FLAG(struct gen_args, member)
#define INT(member, least, most, usual) CLI_INT(struct gen_args, member, "N", least, most, usual)
#define SHARE(member, usual) \
    { CLI_MEMBER(cli_real, struct gen_args, member, double), .label = "P", .high = 1, .fallback = (usual) }
#define KIND(word, summary, ...) \
    { .name = (word), .help = (summary), .survey = generate, .creates = true, .saves = true, \
      .args = { CLI_SIZE(struct gen_args, size) }, \
      .options = (const struct cli_option[]){ __VA_ARGS__, { 0 } } }

#define PREFABS(what) \
    { .name = "prefabs", .help = "use the maps in this folder as " what, .value = TEXT(prefabs, "DIR") }, \
    { .name = "prefab-share", .help = "for this share of them", .value = SHARE(prefab_share, "0.7") }
#define WRAP { .name = "wrap", .help = "make opposite edges meet", .value = FLAG(wraps) }

static const struct cli_verb verbs[] = {
    [CAVE] = KIND("cave", "caves, joined into one",
        { .name = "walls", .help = "share that begins as rock", .value = SHARE(walls, "0.48") },
        { .name = "smooth", .help = "rounds of smoothing", .value = INT(smoothing, 0, 100, "4") }),
    [DUNGEON] = KIND("dungeon", "rooms and corridors",
        { .name = "room-size", .help = "longest side", .value = INT(room_size, 3, 255, "11") },
        { .name = "loops", .help = "chance of a spare corridor", .value = SHARE(loops, "0.2") },
        { .name = "locks", .help = "add locked doors, keys and a win", .value = INT(locks, 0, 10000, NULL) },
        PREFABS("rooms")),
    [MAZE] = KIND("maze", "a maze, on squares or hexagons",
        { .name = "braid", .help = "share of dead ends to open", .value = SHARE(braid, NULL) },
        { .name = "branching", .help = "0 winds, 1 forks", .value = SHARE(branching, NULL) },
        { .name = "passage", .help = "width of a passage", .value = INT(passage, 1, 255, NULL) },
        { .name = "wall", .help = "thickness of a wall", .value = INT(wall, 1, 255, NULL) }),
    [TERRAIN] = KIND("terrain", "sea and land, with rivers and roads",
        { .name = "scale", .help = "cells from hill to hill", .value = INT(scale, 4, 4096, "40") },
        { .name = "sea", .help = "share of the map", .value = SHARE(sea, "0.3") },
        { .name = "mountains", .help = "share of the land", .value = SHARE(mountains, "0.12") },
        { .name = "rivers", .help = "chance of each", .value = SHARE(rivers, "0.7") },
        { .name = "roads", .help = "chance of each", .value = SHARE(roads, "0.7") },
        { .name = "island", .help = "put sea all round", .value = FLAG(island) },
        { .name = "origin", .help = "make this chunk of an endless world", .value = TEXT(origin, "X,Y") },
        WRAP,
        { .name = "heights", .help = "add the data layer \"height\"", .value = FLAG(heights) }),
    [TOWN] = KIND("town", "streets and houses",
        { .name = "density", .help = "share of lots built on", .value = SHARE(density, "0.75") },
        PREFABS("houses")),
    [PLATFORM] = KIND("platform", "a level seen from the side",
        { .name = "jump-height", .help = "cells up", .value = INT(jump_height, 1, 64, "3") },
        { .name = "jump-length", .help = "cells along", .value = INT(jump_length, 1, 64, "4") },
        { .name = "gaps", .help = "share of stretches with a pit", .value = SHARE(gaps, "0.5") }),
    [WFC] = KIND("wfc", "more of a sample, by wave function collapse",
        { .name = "sample", .help = "the map to learn from", .value = TEXT(sample, "MAP") },
        { .name = "pattern", .help = "side of the windows that it keeps",
          .value = INT(pattern, 2, TP_MAX_WINDOW, "3") },
        { .name = "symmetry", .help = "turn them too",
          .value = CLI_CHOICE(struct gen_args, symmetry, "WAYS", symmetries, NULL) },
        { .name = "terrain", .help = "or use the set that has this terrain", .value = TEXT(terrain, "NAME") },
        { .name = "into", .help = "fill only the empty cells of this map", .value = TEXT(into, "MAP") },
        WRAP,
        { .name = "effort", .help = "give up after so many million steps",
          .value = INT(effort, 1, INT32_MAX, NULL) }),
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "seed", .help = "seed for random choices", .value = INT(seed, 0, INFINITY, NULL) },
    { .name = "count", .help = "make so many, into -o 'level-%03d.map'",
      .value = INT(count, 1, 1000000, NULL) },
    FIRST_TILESET_OPTIONS(struct gen_args),
    { .name = "tiles", .help = "what plays each part, as in wall=3,floor=7",
      .value = CLI_TEXTS(struct gen_args, tiles, "PART=TILE,...") },
    { .name = "orientation", .help = "kind of grid",
      .value = CLI_CHOICE(struct gen_args, orientation, "KIND", gen_orientation_names, NULL) },
    { 0 }
};

const struct cli_tool gen_tool = {
    .name = "mapgen", .summary = "generate levels that can always be played",
    .example = "mapgen cave 64x40 --seed 7 | mappaint autotile | maprender > cave.png\n"
               "mapgen dungeon 61x41 --locks 3 --count 10 -o 'level-%03d.map'\n"
               "mapgen maze 21x21 | mapgen wfc 80x40 --sample - > more.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct gen_args),
};
/* clang-format on */
