/* Deep copies of the parts of a map. Paths and tile numbers are copied as they stand. */
#ifndef TP_MODEL_COPY_H
#define TP_MODEL_COPY_H

#include "model/field.h"
#include "model/map.h"

/* Each of these four overwrites what `copy` held, without freeing it. Even after a failure the
 * copy can be released. */

/* Only the fields and the meta are made its own: any other pointers are still the original's. */
TP_MUST_CHECK bool tp_thing_copy(const struct tp_schema *schema, void *copy, const void *original,
                                 size_t size, struct tp_error *err);

TP_MUST_CHECK bool tp_object_copy(struct tp_object *copy, const struct tp_object *original,
                                  struct tp_error *err);

TP_MUST_CHECK bool tp_entry_copy(struct tp_entry *copy, const struct tp_entry *original,
                                 struct tp_error *err);

/* A tileset with a file of its own is left to be loaded again. */
TP_MUST_CHECK bool tp_link_copy(struct tp_link *copy, const struct tp_link *original,
                                struct tp_error *err);

/* It belongs to no map or group, and has no cells, objects or squares. */
TP_MUST_CHECK struct tp_layer *tp_layer_copy_empty(const struct tp_layer *original,
                                                   struct tp_error *err);

TP_MUST_CHECK struct tp_tileset *tp_tileset_copy(const struct tp_tileset *original,
                                                 struct tp_error *err);

#endif
