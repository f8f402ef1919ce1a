/* Where a tool's result goes. A path of NULL or "-" is standard output. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/file.h"
#include "cli/command.h"

/* Call cli_sink_open, write to `out`, call cli_sink_commit if all went well, and in every case call
 * cli_sink_close. A file is replaced only by the commit, even if a signal ends the tool. */
struct cli_sink {
    const char *path; /* NULL for standard output */
    struct tp_replacement file;
    struct tp_output out;
    bool held;                /* while this is set, a commit does nothing */
    struct cli_sink *earlier; /* is still open, and must be closed after this one */
};

TP_MUST_CHECK bool cli_sink_open(struct cli_sink *sink, const char *path, struct tp_error *err);

/* With `precious`, the new bytes reach the disk before the old ones are let go. */
TP_MUST_CHECK bool cli_sink_commit(struct cli_sink *sink, bool precious, struct tp_error *err);

void cli_sink_close(struct cli_sink *sink);

/* All those steps, for bytes that are at hand. */
TP_MUST_CHECK bool cli_send(const struct tp_output *bytes, const char *path, struct tp_error *err);

/* Rebases the map's paths for where it is going, and writes it; with -i, as a revision. */
TP_MUST_CHECK bool cli_write_map(const struct cli_command *command, struct tp_map *map,
                                 const struct tp_format *format, const char *path,
                                 struct tp_error *err);

/* The same, for a sink that is open. It is committed, and stays the caller's to close. */
TP_MUST_CHECK bool cli_sink_write_map(const struct cli_command *command, struct tp_map *map,
                                      const struct tp_format *format, struct cli_sink *sink,
                                      struct tp_error *err);

#endif
