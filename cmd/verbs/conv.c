/* Converting is what every tool does on its way out, so this one does nothing else. */
#include "verbs/tools.h"

static bool pass_on(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    (void)map, (void)parsed, (void)err;
    return true;
}

/* clang-format off */
static const struct cli_verb verbs[] = { { .run = pass_on }, { 0 } };

const struct cli_tool conv_tool = {
    .name = "mapconv", .summary = "convert a map to another format",
    .example = "mapnew 8x4 --fill grass | mapconv -o field.mapb\n"
               "mapconv -t csv field.mapb",
    .verbs = verbs, .lists_formats = true,
};
/* clang-format on */
