/* Sets attributes by name: the built-in fields of a thing, its properties, and those of cells. */
#ifndef TP_EDIT_ASSIGN_H
#define TP_EDIT_ASSIGN_H

#include <string.h>

#include "model/field.h"
#include "model/map.h"

struct tp_setting {
    const char *key, *value; /* with no value, the attribute is taken away */
    bool typed;              /* a property of this type, even if a field has its name */
    enum tp_type type;
    const char *custom_type; /* may be NULL */
    const char *folder;      /* that a path in the value starts from */
};

/* A property that exists keeps its type, unless the setting states another. */
TP_MUST_CHECK bool tp_assign(struct tp_map *map, const struct tp_schema *schema, void *thing,
                             const struct tp_setting *setting, struct tp_error *err);

/* A tile's colour may be spelled either way. */
static inline const char *tp_tile_attribute_name(const char *key)
{
    return strcmp(key, "colour") == 0 ? "color" : key;
}

TP_MUST_CHECK bool tp_assign_tile(struct tp_map *map, tp_tile tile,
                                  const struct tp_setting *setting, struct tp_error *err);

/* Writes into the data layer that the key names, which is made if need be. */
TP_MUST_CHECK bool tp_assign_cells(struct tp_map *map, struct tp_rect cells,
                                   const struct tp_setting *setting, struct tp_error *err);

/* A data layer over `area` for a query's answer, full of zeros. It takes the place of an
 * earlier one of that name. */
TP_MUST_CHECK struct tp_layer *tp_start_mark(struct tp_map *map, const char *name,
                                             struct tp_rect area, enum tp_numbers numbers,
                                             struct tp_error *err);

#endif
