/* What a project demands of its maps. All its text is borrowed. */
#ifndef TP_CHECK_RULEBOOK_H
#define TP_CHECK_RULEBOOK_H

#include <regex.h>
#include <stdatomic.h>

#include "base/names.h"
#include "check/finding.h"
#include "move/rules.h"

/* Some layers or classes by name, or all of them. All zeros is none. */
struct tp_selection {
    bool is_all;
    struct tp_strings names;
};

struct tp_objects_meant { /* by either, or both; with neither, every object */
    const char *class_name, *name;
};

struct tp_named_tile {
    const char *name;
    atomic_bool is_known; /* some map has it, so it is no slip of the keyboard */
};

typedef TP_LIST(struct tp_named_tile) tp_named_tile_list;

struct tp_reach_demand {
    struct tp_objects_meant objects;
    const char *from;
    double within;
};

struct tp_count_demand {
    struct tp_objects_meant objects;
    int32_t least, most;
};

struct tp_property_demand {
    const char *name;
    const char *layer;               /* it is that layer's */
    struct tp_objects_meant objects; /* it is theirs; with neither these nor a layer, the map's */
    bool is_optional;
    int type; /* a tp_type, or -1 */
    struct tp_strings values;
    const char *pattern;
    regex_t *regex;
};

struct tp_rulebook {
    enum tp_severity severities[TP_RULES];
    struct tp_walker walker;
    struct tp_names externals;
    int64_t effort;

    struct tp_strings layers;                        /* from the lowest up */
    struct tp_size least_size, most_size, tile_size; /* all zeros for any */
    int orientation;                                 /* or -1 */
    struct tp_strings tilesets;                      /* with no items, any will do */
    bool wants_sealed_border;
    struct tp_selection filled_layers, aligned_classes;
    tp_named_tile_list banned, unstackable; /* the second, in pairs */
    TP_LIST(struct tp_reach_demand) reaches;
    TP_LIST(struct tp_count_demand) counts;
    TP_LIST(struct tp_property_demand) properties;
};

#endif
