/* Names the files of --all-levels. A level's name is the user's text, so it is reduced to one that
 * stays in the folder, is not hidden, and clashes with no other even where case is ignored. */
#ifndef CLI_LEVEL_FILES_H
#define CLI_LEVEL_FILES_H

#include "base/output.h"
#include "base/table.h"

struct cli_level_files { /* start as { .folder = folder } */
    const char *folder;
    struct tp_output path;
    struct tp_table taken;
};

/* Makes the folder if need be. The result is valid until the next call. */
TP_MUST_CHECK const char *cli_level_file(struct cli_level_files *files, const char *level,
                                         const char *extension, struct tp_error *err);

void cli_level_files_release(struct cli_level_files *files);

#endif
