/* Tiled's maps, tilesets and templates. XML and JSON both become a tree, which these files read:
 *   tiled.c               the registry's entries, and opening a file of either kind
 *   tiled_thing_read.c    what every part has: fields, properties, and things we do not know
 *   tiled_map_read.c      the map, its layers and their objects
 *   tiled_cells_read.c    the cells of a tile layer
 *   tiled_tileset_read.c  tilesets
 * For writing, see tiled_export.c and tiled_write.h. */
#ifndef TP_FORMAT_TILED_H
#define TP_FORMAT_TILED_H

#include "format/format.h"
#include "format/tree.h"
#include "model/field.h"

extern const char *const tp_tiled_layer_elements[];
extern const enum tp_layer_kind tp_tiled_layer_kinds[]; /* beside those */

/* The attribute by which a map says that it has not been through Tiled, which would drop it. */
extern const char tp_tiled_mark[];

TP_MUST_CHECK bool tp_tiled_write_map(struct tp_map *map, struct tp_export *to, bool json,
                                      struct tp_error *err);
TP_MUST_CHECK bool tp_tiled_write_tileset(struct tp_map *map, struct tp_export *to, bool json,
                                          struct tp_error *err);

/* For tp_file_loader. */
TP_MUST_CHECK struct tp_tileset *tp_tiled_load_tileset(const char *path, struct tp_error *err);
TP_MUST_CHECK bool tp_tiled_load_template(struct tp_template *loaded, struct tp_error *err);

/* Each of the following places its errors at the node. */

/* Reads the schema's fields, and the properties. */
TP_MUST_CHECK bool tp_tiled_read_thing(struct tp_node *node, const struct tp_schema *schema,
                                       void *thing, struct tp_error *err);

/* Comes last for each thing: keeps as extras all that was not used of the node. */
TP_MUST_CHECK bool tp_tiled_keep_rest(struct tp_node *node, struct tp_meta *meta,
                                      struct tp_error *err);

/* Leaves `*value` alone if the attribute is absent. */
TP_MUST_CHECK bool tp_tiled_read_int(struct tp_node *node, const char *name, int32_t *value,
                                     struct tp_error *err);

/* Takes a picture that is held in the file itself. */
TP_MUST_CHECK bool tp_tiled_read_image_data(struct tp_node *node, struct tp_image_ref *image,
                                            struct tp_error *err);

/* Tiled 1.9 alone called the type of a tile or an object its class. */
TP_MUST_CHECK bool tp_tiled_read_old_class(struct tp_node *node, char **class_name,
                                           struct tp_error *err);

TP_MUST_CHECK bool tp_tiled_read_map(struct tp_node *node, struct tp_map *map,
                                     struct tp_error *err);

TP_MUST_CHECK bool tp_tiled_read_link(struct tp_node *node, struct tp_link *link,
                                      struct tp_error *err);

TP_MUST_CHECK bool tp_tiled_read_tileset(struct tp_node *node, struct tp_tileset *tileset,
                                         struct tp_error *err);

TP_MUST_CHECK bool tp_tiled_read_object(struct tp_node *node, struct tp_object *object,
                                        struct tp_error *err);

/* Reads the objects, but not the layer's own fields. */
TP_MUST_CHECK bool tp_tiled_read_objects(struct tp_node *node, struct tp_layer *layer,
                                         struct tp_error *err);

TP_MUST_CHECK bool tp_tiled_read_cells(struct tp_node *node, const struct tp_map *map,
                                       struct tp_layer *layer, struct tp_error *err);

#endif
