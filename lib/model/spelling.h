/* Some names may rightly mean nothing on a map, as a unit that has no costs of its own there. Such
 * a name is refused only if it is one slip of the fingers from a name that the map has. */
#ifndef TP_MODEL_SPELLING_H
#define TP_MODEL_SPELLING_H

#include "model/map.h"

enum tp_vocabulary { TP_ATTRIBUTE_NAMES, TP_UNIT_NAMES, TP_CLASS_NAMES };

/* Accepts NULL. */
TP_MUST_CHECK bool tp_map_check_spelling(struct tp_map *map, enum tp_vocabulary vocabulary,
                                         const char *typed, struct tp_error *err);

#endif
