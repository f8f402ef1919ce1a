/* What --help and --version print. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

/* Every tool accepts every shared option, but offers only those that can matter to it. */
bool cli_option_matters(const struct cli_tool *tool, const char *name);

void cli_put_usage(const struct cli_tool *tool, struct tp_output *out);
void cli_put_help(const struct cli_tool *tool, struct tp_output *out);
void cli_put_version(const struct cli_tool *tool, struct tp_output *out);

#endif
