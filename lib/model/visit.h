/* Calls a function for each part of a map that has a schema. A false result stops the walk. */
#ifndef TP_MODEL_VISIT_H
#define TP_MODEL_VISIT_H

#include "model/field.h"
#include "model/map.h"

typedef bool tp_visitor(const struct tp_schema *schema, void *thing, void *context);

/* A tileset with a file of its own is not part of the map: only its link is. */
bool tp_map_visit(struct tp_map *map, tp_visitor *visit, void *context);

bool tp_tileset_visit(struct tp_tileset *tileset, tp_visitor *visit, void *context);

/* The thing's image, or NULL if it is not of a kind that has one. */
static inline struct tp_image_ref *tp_image_of(const struct tp_schema *schema, void *thing)
{
    const struct tp_field *field = tp_field_find(schema, thing, "image");
    return field ? (void *)((char *)thing + field->offset - offsetof(struct tp_image_ref, source))
                 : NULL;
}

#endif
