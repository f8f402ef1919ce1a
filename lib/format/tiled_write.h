/* Builds the tree of a Tiled file, to be written as XML or as JSON:
 *   tiled_thing_write.c    what every part has: fields, properties, and things we do not know
 *   tiled_map_write.c      the map, its layers and their objects
 *   tiled_cells_write.c    the cells of a tile layer
 *   tiled_tileset_write.c  tilesets
 * A failure is remembered, and from then on nodes are NULL and calls on them do nothing. */
#ifndef TP_FORMAT_TILED_WRITE_H
#define TP_FORMAT_TILED_WRITE_H

#include "format/tiled.h"

struct tp_builder { /* start with `json` and `err` */
    bool json;
    struct tp_error *err;
    bool failed;
    bool says_class; /* for the type of a tile or an object, as Tiled 1.9 did */
    struct tp_tree tree;
    struct tp_output value;
    TP_LIST(struct tp_block *) to_pack; /* cells that wait to be compressed */
};

/* With a NULL parent it makes the root, unless there has been a failure. */
struct tp_node *tp_build_node(struct tp_builder *builder, struct tp_node *parent, const char *name);

/* These replace an attribute of the same name. */
void tp_build_text(struct tp_builder *builder, struct tp_node *node, const char *name,
                   const char *text);
void tp_build_int(struct tp_builder *builder, struct tp_node *node, const char *name,
                  int64_t value);

/* Takes what has been put in `builder->value`. In JSON it is bare unless it `is_text`. */
void tp_build_value(struct tp_builder *builder, struct tp_node *node, const char *name,
                    bool is_text);

void tp_build_content(struct tp_builder *builder, struct tp_node *node, const char *text);

/* A bit for each of the fields named, with spaces between. */
uint32_t tp_fields_named(const struct tp_schema *schema, const char *names);

/* Adds the properties, and the fields that are `forced` or are not at their defaults. */
void tp_build_thing(struct tp_builder *builder, struct tp_node *node,
                    const struct tp_schema *schema, const void *thing, uint32_t forced);

/* Comes last for each thing. */
void tp_build_extras(struct tp_builder *builder, struct tp_node *node, const struct tp_meta *meta);

void tp_build_image_data(struct tp_builder *builder, struct tp_node *node,
                         const struct tp_image_ref *image);

/* The map must have been disguised. */
void tp_build_map(struct tp_builder *builder, const struct tp_map *map, const char *mark);

/* Fills a node that is made already. */
void tp_build_tileset(struct tp_builder *builder, struct tp_node *node,
                      const struct tp_tileset *tileset);

/* `map` is NULL for a tile's collision shapes. Returns the layer's node, still without extras. */
struct tp_node *tp_build_layer(struct tp_builder *builder, struct tp_node *parent,
                               const struct tp_map *map, const struct tp_layer *layer);

void tp_build_cells(struct tp_builder *builder, struct tp_node *node, const struct tp_map *map,
                    const struct tp_layer *layer);

/* For tp_build_finish. Packing is left until then so that all the cores can share it. */
void tp_build_pack_cells(struct tp_builder *builder);
void tp_build_release_cells(struct tp_builder *builder);

/* Writes the tree, unless building it failed, and releases the builder. */
TP_MUST_CHECK bool tp_build_finish(struct tp_builder *builder, struct tp_output *out);

#endif
