/* What a rule map's layers are for, as their names say, and what the tiles on them mean. */
#ifndef TP_EDIT_AUTOMAP_LAYERS_H
#define TP_EDIT_AUTOMAP_LAYERS_H

#include "base/names.h"
#include "edit/automap_options.h"
#include "model/map.h"

/* Those before TP_MATCH_TILE are Tiled's special tiles, by their ids in its own tileset. */
enum tp_match_type {
    TP_MATCH_NEGATE,
    TP_MATCH_IGNORE,
    TP_MATCH_NON_EMPTY,
    TP_MATCH_EMPTY,
    TP_MATCH_OTHER,
    TP_MATCH_TILE,
    TP_MATCH_BLANK,
};

/* A layer that rules name, on the map that they are applied to. */
struct tp_target {
    const char *name;
    enum tp_layer_kind kind;
    bool is_read, is_written;

    /* Left for whoever applies the rules */
    struct tp_layer *layer;              /* NULL if the map lacks it, and it is only read */
    struct tp_layer *snapshot;           /* if set, this is read instead */
    const struct tp_layer *last_written; /* the output whose properties it was last given */
};

enum { TP_NO_INDEX }; /* the number of the index in "output_Ground" */

struct tp_input_layer {
    const struct tp_layer *layer;
    uint32_t index, target;
    bool is_not;
    struct tp_input_options options;
};

struct tp_output_layer {
    const struct tp_layer *layer;
    uint32_t index, target;
    tp_rect_list boxes; /* the cells under each of its objects */
};

struct tp_rule_layers { /* all zeros is none; borrows from the rule map */
    struct tp_map *rule_map;
    struct tp_rule_map_options options;
    TP_LIST(struct tp_target) targets;
    struct tp_names indexes;
    TP_LIST(struct tp_input_layer) inputs;   /* by index, and then by target */
    TP_LIST(struct tp_output_layer) outputs; /* lowest first */
    TP_LIST(const struct tp_layer *) option_layers;
    const struct tp_layer *regions, *input_regions, *output_regions; /* each may be NULL */
    struct tp_table match_types;                                     /* by tile, unflipped */
};

/* Release the layers even after a failure. */
TP_MUST_CHECK bool tp_rule_layers_read(struct tp_rule_layers *layers, struct tp_map *rule_map,
                                       struct tp_error *err);

void tp_rule_layers_release(struct tp_rule_layers *layers);

static inline bool tp_rules_are_legacy(const struct tp_rule_layers *layers)
{
    return layers->regions || layers->input_regions;
}

/* For a cell of an input or an output layer. */
static inline enum tp_match_type tp_match_type_of(const struct tp_rule_layers *layers, tp_tile tile)
{
    const uint32_t type = tp_table_get(&layers->match_types, tp_unflipped(tile));
    return type == TP_ABSENT ? TP_MATCH_BLANK : (enum tp_match_type)type;
}

/* Puts the layer's name before an error. Returns false. */
bool tp_while_rule_layer(const struct tp_layer *layer, struct tp_error *err);

#endif
