/* Where a tool's maps come from. A path of NULL or "-" is standard input. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/command.h"
#include "format/source.h"

static inline bool cli_is_standard(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

const char *cli_input_name(const char *path);

/* Whether writing to the path would replace a file that is being read. */
bool cli_is_an_input(const struct cli_command *command, const char *path);

/* Reads a whole file, which may be a pipe since the user gave it. Release the text even after a
 * failure. */
TP_MUST_CHECK bool cli_read_file(const char *path, struct tp_input *text, struct tp_error *err);

/* Call cli_input_open, cli_input_read for each level wanted, and in every case cli_input_close. */
struct cli_input {
    const char *path;
    struct tp_input bytes;
    char *folder;
    bool folder_guessed;
    struct tp_source source;
};

/* Heeds -f, --root and the options of formats. */
TP_MUST_CHECK bool cli_input_open(struct cli_input *input, const struct cli_command *command,
                                  const char *path, struct tp_error *err);

/* The caller owns the result. */
TP_MUST_CHECK struct tp_map *cli_input_read(struct cli_input *input, size_t level,
                                            struct tp_error *err);

void cli_input_close(struct cli_input *input);

/* All of those steps, for the level that --level names. */
TP_MUST_CHECK struct tp_map *cli_read_map(const struct cli_command *command, const char *path,
                                          struct tp_error *err);

/* A path to the same file, even for standard input, unless that is a pipe. */
static inline const char *cli_path_of(const char *path)
{
    return cli_is_standard(path) ? "/dev/stdin" : path;
}

/* The folder that the paths in a file start from. The caller frees it. */
TP_MUST_CHECK char *cli_folder_of(const char *path, struct tp_error *err);

#endif
