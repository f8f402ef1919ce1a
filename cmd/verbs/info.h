/* The parts of mapinfo, whose table is in info.c. */
#ifndef VERBS_INFO_H
#define VERBS_INFO_H

#include "cli/cli.h"

struct info_args {
    bool deps;
    const char *target;
    int64_t bits;
    struct tp_size screen;
};

/* info_summary.c */
bool info_summarise(struct tp_map *map, struct cli_reply *reply, struct tp_error *err);
bool info_list_deps(struct tp_map *map, const char *target, struct cli_reply *reply,
                    struct tp_error *err);

/* info_tiles.c */
bool info_count_tiles(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                      struct tp_error *err);
bool info_print_used(const void *parsed, struct cli_reply *reply, struct tp_error *err);
bool info_print_unused(const void *parsed, struct cli_reply *reply, struct tp_error *err);

#endif
