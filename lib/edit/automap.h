/* Tiled's Automapping: wherever a map looks like a rule's input, the rule's output is written. */
#ifndef TP_EDIT_AUTOMAP_H
#define TP_EDIT_AUTOMAP_H

#include "model/map.h"

/* Set the first two members; call tp_automap_begin, tp_automap_apply for each rule map in turn, and
 * then tp_automap_end. After a failure the map is partly changed. */
struct tp_automap {
    struct tp_map *map;
    uint64_t seed;

    struct tp_rect area;    /* where rules are tried; on an infinite map it grows with the output */
    size_t first_new_layer; /* this one and those above it were made for output */
    size_t rule_map_count;  /* applied so far */
    int32_t next_object_id;
};

TP_MUST_CHECK bool tp_automap_begin(struct tp_automap *automap, struct tp_error *err);

/* The rule map's paths are respelled for the map's folder. */
TP_MUST_CHECK bool tp_automap_apply(struct tp_automap *automap, struct tp_map *rule_map,
                                    struct tp_error *err);

/* Removes the new layers that are empty. */
void tp_automap_end(struct tp_automap *automap);

#endif
