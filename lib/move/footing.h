/* Single steps, by the same rules as a board, on a map whose tiles may change between them. */
#ifndef TP_MOVE_FOOTING_H
#define TP_MOVE_FOOTING_H

#include "move/rules.h"

struct tp_footing { /* all zeros is a closed one */
    const struct tp_rules *rules;
    struct tp_attribute *solid, *blocks;
};

/* Close it even after a failure. */
TP_MUST_CHECK bool tp_footing_open(struct tp_footing *footing, const struct tp_rules *rules,
                                   struct tp_error *err);

void tp_footing_close(struct tp_footing *footing);

/* A bit for each direction of a step that may enter the cell, which may be off the map. */
TP_MUST_CHECK bool tp_footing_entries(const struct tp_footing *footing, struct tp_point cell,
                                      uint8_t *entries, struct tp_error *err);

/* A step can be taken if the next cell can be entered in each of these directions: its own and, for
 * a diagonal that cuts no corner, the two beside it. */
static inline uint8_t tp_step_needs(const struct tp_rules *rules, enum tp_direction way)
{
    const uint8_t own = (uint8_t)(1U << way);
    return rules->sides & own || rules->walker.cuts_corners
               ? own
               : own | tp_turned(own, 1) | tp_turned(own, TP_DIRECTIONS - 1);
}

TP_MUST_CHECK bool tp_footing_allows(const struct tp_footing *footing, struct tp_point from,
                                     enum tp_direction way, bool *allowed, struct tp_error *err);

#endif
