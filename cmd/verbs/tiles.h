/* The verbs of maptiles. Each reads and writes several files, so each is a survey that saves. */
#ifndef VERBS_TILES_H
#define VERBS_TILES_H

#include "cli/command.h"

struct tiles_args {
    const char *sheet, *tileset, *layer;
    struct tp_size tile_size;
    int64_t margin, spacing; /* of a plain sheet that is read */
    int64_t columns, border; /* of a sheet that is written */

    const char *offset; /* slice */
    bool flips, crop;
    bool skip_blank; /* split */
    int64_t scale;   /* sheet */
    bool ids;
    struct tp_strings keep; /* prune */
    bool thin_terrains;
    struct tp_size block; /* metatiles */
    const char *table;
    const char *swap, *from; /* palette */
    struct tp_strings replace;
};

typedef bool tiles_verb(const struct cli_command *command, struct cli_reply *reply,
                        struct tp_error *err);

tiles_verb tiles_slice, tiles_pack, tiles_split, tiles_sheet, tiles_prune, tiles_extrude,
    tiles_metatiles, tiles_palette;

enum tiles_ability { TILES_MANY_FILES = 1, TILES_IN_PLACE = 2, TILES_JSON = 4 };

/* Refuses the shared options, and the extra files, that a verb without these has no use for. */
TP_MUST_CHECK bool tiles_check_usage(const struct cli_command *command, unsigned abilities,
                                     struct tp_error *err);

/* NULL for standard input. */
static inline const char *tiles_file(const struct cli_command *command, size_t place)
{
    return place < command->files.count ? command->files.items[place] : NULL;
}

#endif
