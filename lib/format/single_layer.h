/* For the formats that hold only one layer. */
#ifndef TP_FORMAT_SINGLE_LAYER_H
#define TP_FORMAT_SINGLE_LAYER_H

#include "format/format.h"

/* The tile or data layer that the options name, or else the map's only tile layer. */
TP_MUST_CHECK const struct tp_layer *
tp_single_layer(const struct tp_map *map, struct tp_options options, struct tp_error *err);

#endif
