/* Changes to the stack of layers. Events' actions go on naming the layers that they meant. */
#ifndef TP_EDIT_LAYERS_H
#define TP_EDIT_LAYERS_H

#include "model/map.h"

struct tp_spot_in_stack {
    enum { TP_AT_TOP, TP_AT_BOTTOM, TP_ABOVE, TP_BELOW } side;
    struct tp_layer *of; /* for the first two, a group or NULL for the map */
};

/* That holds a layer at the spot, or NULL. */
static inline struct tp_layer *tp_spot_group(struct tp_spot_in_stack spot)
{
    return spot.of && (spot.side == TP_ABOVE || spot.side == TP_BELOW) ? spot.of->parent : spot.of;
}

/* Its place among the map's layers. */
size_t tp_layer_place(const struct tp_map *map, const struct tp_layer *layer);

/* Whether it is that other layer, or somewhere inside it. */
bool tp_layer_is_within(const struct tp_layer *layer, const struct tp_layer *other);

/* Reads "top", "bottom", "above:LAYER", "below:LAYER", "in:GROUP" or, for a layer that is in the
 * map already, "up" or "down". */
TP_MUST_CHECK bool tp_parse_spot(const struct tp_map *map, const char *text,
                                 const struct tp_layer *layer, struct tp_spot_in_stack *spot,
                                 struct tp_error *err);

/* The map takes over the layer, even after a failure. */
TP_MUST_CHECK bool tp_insert_layer(struct tp_map *map, struct tp_layer *layer,
                                   struct tp_spot_in_stack spot, struct tp_error *err);

/* For these two, a group takes what it holds along. */
TP_MUST_CHECK bool tp_move_layer(struct tp_map *map, struct tp_layer *layer,
                                 struct tp_spot_in_stack spot, struct tp_error *err);
TP_MUST_CHECK bool tp_remove_layer(struct tp_map *map, struct tp_layer *layer,
                                   struct tp_error *err);

TP_MUST_CHECK bool tp_rename_layer(struct tp_map *map, struct tp_layer *layer, const char *name,
                                   struct tp_error *err);

/* Moves all that one layer holds into another of its kind, and removes it. In a cell that both
 * fill, the higher one wins. */
TP_MUST_CHECK bool tp_merge_layers(struct tp_map *map, struct tp_layer *from, struct tp_layer *into,
                                   struct tp_error *err);

#endif
