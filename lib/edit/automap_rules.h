/* Cuts a rule map into its rules: the patches of cells that touch at a side or a corner. */
#ifndef TP_EDIT_AUTOMAP_RULES_H
#define TP_EDIT_AUTOMAP_RULES_H

#include "edit/automap_layers.h"
#include "model/cover.h"

struct tp_rule_area {
    tp_point_list cells; /* of the rule map */
    struct tp_rect box;
};

struct tp_rule {
    struct tp_rule_area input, output;
    struct tp_rect box; /* around both */
    struct tp_rule_options options;
};

typedef TP_LIST(struct tp_rule) tp_rule_list;

/* Lists the rules in the order that they run. Release the list even after a failure. */
TP_MUST_CHECK bool tp_find_rules(const struct tp_rule_layers *layers, tp_rule_list *rules,
                                 struct tp_error *err);

void tp_rule_list_release(tp_rule_list *rules);

/* The cell that stands for the rule: a match is known by where this one falls on the map. */
static inline struct tp_point tp_rule_origin(const struct tp_rule *rule)
{
    return (struct tp_point){ rule->input.box.x, rule->input.box.y };
}

#endif
