/* Tiled's Automapping, from the files that hold its rules. */
#ifndef VERBS_AUTOMAP_H
#define VERBS_AUTOMAP_H

#include "model/map.h"

/* `rules` is the path of a list such as rules.txt, or of one rule map. */
TP_MUST_CHECK bool apply_automap(struct tp_map *map, const char *rules, uint64_t seed,
                                 struct tp_error *err);

#endif
