/* An answer that is cells, each with a number: printed as records, or put in the map for --mark. */
#ifndef VERBS_CELLS_H
#define VERBS_CELLS_H

#include "move/range.h"
#include "verbs/record.h"

/* Each is marked with its cost, or with its turn if those are shown; one that is only hit, with -1.
 */
TP_MUST_CHECK bool answer_reached(const struct tp_rules *rules, const tp_reached_list *cells,
                                  bool shows_turns, const struct cli_reply *reply,
                                  struct tp_error *err);

/* Each is marked with 1. */
TP_MUST_CHECK bool answer_points(const struct tp_rules *rules, const tp_point_list *cells,
                                 const struct cli_reply *reply, struct tp_error *err);

/* A mark takes the field's cells, and leaves it zeros. */
TP_MUST_CHECK bool answer_field(struct tp_map *map, struct tp_layer *field,
                                const struct cli_reply *reply, struct tp_error *err);

#endif
