/* What --completion prints: a short script for a shell, or the answer to that script's question. */
#ifndef CLI_COMPLETE_H
#define CLI_COMPLETE_H

#include "cli/command.h"

TP_MUST_CHECK bool cli_put_completion(const struct cli_command *command, struct tp_output *out,
                                      struct tp_error *err);

/* The command's `files` are the words that have been typed, of which the last is unfinished. The
 * first line is "files", "folders" or "none", for the shell to add; then each way to finish the
 * word has a line, with a tab before any help. */
void cli_put_candidates(const struct cli_command *command, struct tp_output *out);

#endif
