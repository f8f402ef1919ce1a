/* Makes a map that needs no other file but its images. */
#ifndef TP_MODEL_EMBED_H
#define TP_MODEL_EMBED_H

#include "model/map.h"

/* Copies every template into its objects, and every tileset into the map. */
TP_MUST_CHECK bool tp_map_embed(struct tp_map *map, struct tp_error *err);

/* Copies its template into one object, which must have one. */
TP_MUST_CHECK bool tp_object_detach(struct tp_map *map, struct tp_object *object,
                                    struct tp_error *err);

#endif
