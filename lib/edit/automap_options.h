/* The properties that steer Automapping. Their names ignore case, and others are passed over. */
#ifndef TP_EDIT_AUTOMAP_OPTIONS_H
#define TP_EDIT_AUTOMAP_OPTIONS_H

#include "base/rect.h"
#include "model/property.h"
#include "model/tile.h"

struct tp_rule_options {
    struct tp_point period, phase; /* ModX and ModY, OffsetX and OffsetY */
    double probability;
    bool disabled, ignores_lock, avoids_overlap;
};

struct tp_rule_map_options {
    bool in_order, deletes_tiles, matches_outside, overflows, wraps;
    int32_t radius;
    struct tp_rule_options of_rules;
};

struct tp_input_options {
    bool blank_is_empty;
    tp_tile heeded; /* the bits of a cell that are compared */
};

TP_MUST_CHECK bool tp_read_rule_map_options(const struct tp_properties *properties, bool is_legacy,
                                            struct tp_rule_map_options *options,
                                            struct tp_error *err);

TP_MUST_CHECK bool tp_read_input_options(const struct tp_properties *properties,
                                         struct tp_input_options *options, struct tp_error *err);

/* These two leave as it is whatever the properties do not state. */
TP_MUST_CHECK bool tp_read_rule_options(const struct tp_properties *properties,
                                        struct tp_rule_options *options, struct tp_error *err);
TP_MUST_CHECK bool tp_read_probability(const struct tp_properties *properties, double *probability,
                                       struct tp_error *err);

bool tp_is_output_option(const struct tp_property *property);

#endif
