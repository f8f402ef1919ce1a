/* A rule's input, turned into tests on the cells of a map. */
#ifndef TP_EDIT_AUTOMAP_MATCH_H
#define TP_EDIT_AUTOMAP_MATCH_H

#include "edit/adopt.h"
#include "edit/automap_rules.h"

enum { TP_MATCH_RUN = 32 }; /* places in a row that are tried at once */

struct tp_matcher { /* all zeros matches nowhere */
    TP_LIST(struct tp_alternative) alternatives;
    const struct tp_rule_map_options *options;
    struct tp_size map_size;
};

/* The targets must have their layers. The matcher knows only those tiles that the adoption's host
 * has by now. It replaces any earlier one, and is to be released even after a failure. */
TP_MUST_CHECK bool tp_matcher_build(struct tp_matcher *matcher, const struct tp_rule_layers *layers,
                                    const struct tp_rule *rule, const struct tp_adoption *adoption,
                                    struct tp_error *err);

/* Bit N stands for the place N cells to the right of `start`. Gives those of the `places` where the
 * rule matches. */
uint32_t tp_matcher_try(const struct tp_matcher *matcher, struct tp_point start, uint32_t places);

void tp_matcher_release(struct tp_matcher *matcher);

#endif
