#include "verbs/automap.h"

bool apply_automap(struct tp_map *map, const char *rules, uint64_t seed, struct tp_error *err)
{
    (void)map, (void)rules, (void)seed;
    return tp_fail(err, "this build cannot apply rules");
}
