/* The options that say how a walker moves, for each tool that has one. */
#ifndef VERBS_WALKER_H
#define VERBS_WALKER_H

#include "cli/cli.h"
#include "move/path.h"

struct walker_args {
    int moves; /* a place in move_counts */
    bool cut_corners;
    const char *unit;
    struct tp_strings solid_layers;
};

extern const char *const move_counts[];

/* Rows of a table of options, for an argument struct that has the member `walker`. */
/* clang-format off */
#define WALKER_OPTIONS(args) \
    { .name = "moves", .help = "neighbours of a square", \
      .value = CLI_CHOICE(args, walker.moves, "N", move_counts, "4") }, \
    { .name = "cut-corners", .help = "let diagonals pass solid cells", \
      .value = CLI_FLAG(args, walker.cut_corners) }, \
    { .name = "unit", .help = "prefer attributes such as cost.NAME and solid.NAME", \
      .value = CLI_TEXT(args, walker.unit, "NAME") }, \
    { .name = "solid-layer", .help = "treat this layer as collision; may be repeated", \
      .value = CLI_TEXTS(args, walker.solid_layers, "LAYER") }

/* The same, for one that has `externals` and `effort`. */
#define PROVER_OPTIONS(args) \
    { .name = "external", .help = "variables that the game's own code sets; may be repeated", \
      .value = CLI_TEXTS(args, externals, "NAME,...") }, \
    { .name = "effort", .help = "give up a proof after so many million steps", \
      .value = CLI_INT(args, effort, "N", 1, TP_MAX_EFFORT, TP_SPELLED(TP_USUAL_EFFORT)) }
/* clang-format on */

TP_MUST_CHECK bool walker_of(const struct walker_args *args, struct tp_walker *walker,
                             struct tp_error *err);

/* The attributes that the lines of a script share, until the map changes. The reply owns them. */
TP_MUST_CHECK struct tp_attribute_stock *stock_for(struct cli_reply *reply, struct tp_error *err);

/* Refuses a unit or a feared class that looks mistyped. */
TP_MUST_CHECK bool check_names(struct tp_map *map, const struct tp_walker *walker,
                               struct cli_reply *reply, struct tp_error *err);

/* For the whole map. It is kept likewise, while the lines ask for the same walker. */
TP_MUST_CHECK struct tp_pathfinder *pathfinder_for(const struct tp_rules *rules,
                                                   struct cli_reply *reply, struct tp_error *err);

#endif
