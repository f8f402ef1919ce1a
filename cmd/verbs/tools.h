/* The tools' tables, each in the file of its name. */
#ifndef VERBS_TOOLS_H
#define VERBS_TOOLS_H

#include "cli/cli.h"

extern const struct cli_tool gen_tool;
extern const struct cli_tool check_tool, event_tool, attr_tool, conv_tool, cost_tool, info_tool,
    new_tool, paint_tool, render_tool, tiles_tool, world_tool;
extern const struct cli_tool diff_tool, merge_tool;

#endif
