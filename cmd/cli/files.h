/* Where a tool's map comes from, and where its result goes. A path of "-" is the standard stream.
 */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "base/file.h"
#include "cli/command.h"
#include "format/source.h"

static inline bool cli_is_standard(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

const char *cli_input_name(const char *path);

/* Unlike a path in a map, one that the user gave may name a pipe. Returns -1 after a failure. */
TP_MUST_CHECK int cli_open_input(const char *path, struct tp_error *err);
void cli_close_input(int descriptor);

/* Heeds -f and --root, and tells which format it read. The caller owns the result. */
TP_MUST_CHECK struct tp_map *cli_read_map(const struct cli_command *command, const char *path,
                                          const struct tp_format **format, struct tp_error *err);

/* Call cli_sink_open, write to `out`, call cli_sink_commit if all went well, and in every case call
 * cli_sink_close. A file is replaced only by the commit, even if a signal ends the tool. */
struct cli_sink {
    const char *path; /* NULL for standard output */
    struct tp_replacement file;
    struct tp_output out;
};

TP_MUST_CHECK bool cli_sink_open(struct cli_sink *sink, const char *path, struct tp_error *err);

/* With `precious`, the new bytes reach the disk before the old ones are let go. */
TP_MUST_CHECK bool cli_sink_commit(struct cli_sink *sink, bool precious, struct tp_error *err);

void cli_sink_close(struct cli_sink *sink);

/* Rebases the map's paths for where it is going, and writes it. */
TP_MUST_CHECK bool cli_write_map(const struct cli_command *command, struct tp_map *map,
                                 const struct tp_format *format, const char *path,
                                 struct tp_error *err);

#endif
