/* What the files of mapgen's verbs share. */
#ifndef VERBS_GEN_H
#define VERBS_GEN_H

#include "cli/command.h"
#include "verbs/new.h"

struct gen_args {
    struct tp_size size;
    int64_t seed, count;
    struct first_tileset tileset;
    struct tp_strings tiles;
    int orientation;

    /* Options of some verbs */
    double walls, braid, branching, loops, prefab_share, density, gaps;
    double sea, mountains, rivers, roads;
    int64_t smoothing, passage, wall, room_size, locks, scale, jump_height, jump_length;
    int64_t pattern, effort;
    const char *prefabs, *origin, *sample, *into, *terrain;
    bool island, wraps, heights;
    int symmetry;
};

/* Makes one map, from nothing but the command and the seed, on any thread. The caller owns it. */
typedef struct tp_map *gen_maker(const struct cli_command *command, uint64_t seed,
                                 struct tp_error *err);

gen_maker gen_cave, gen_dungeon, gen_maze, gen_terrain, gen_town, gen_platform, gen_wfc;

extern const char *const gen_orientation_names[];

/* A map with the size, the grid and the tileset that were asked for, and no layers. */
TP_MUST_CHECK struct tp_map *gen_blank_map(const struct gen_args *args, struct tp_error *err);

/* The last value that was typed for one of the tool's own options, or NULL. */
const char *gen_given(const struct cli_command *command, const char *name);

/* Makes as many as --count says, and writes each where it belongs. */
TP_MUST_CHECK bool gen_save_all(const struct cli_command *command, gen_maker *make,
                                struct tp_error *err);

#endif
