/* What the parts of the LDtk reader share. */
#ifndef TP_FORMAT_LDTK_H
#define TP_FORMAT_LDTK_H

#include "format/import.h"

/* A project's definitions of one kind, which its levels refer to by uid. */
struct tp_ldtk_definitions {
    const char *noun;
    struct tp_spot list;
    struct tp_table places; /* by uid */
};

struct tp_ldtk_project {
    struct tp_spot root, defs;
    struct tp_ldtk_definitions layers, entities, tilesets;
};

/* One level, on its way to being a map. */
struct tp_ldtk_level {
    struct tp_import import;
    const struct tp_ldtk_project *project;
    const struct tp_json *json; /* that holds the level */
};

/* The definition whose uid is the user's member `key`. */
TP_MUST_CHECK bool tp_ldtk_look_up(const struct tp_ldtk_definitions *definitions,
                                   const struct tp_spot *user, const char *key,
                                   struct tp_spot *definition, struct tp_error *err);

TP_MUST_CHECK bool tp_ldtk_read_level(struct tp_ldtk_level *level, const struct tp_spot *spot,
                                      struct tp_error *err);

/* Adds all the project's tilesets, in its order, so that every level numbers their tiles alike. */
TP_MUST_CHECK bool tp_ldtk_read_tilesets(struct tp_ldtk_level *level, struct tp_error *err);

/* Gives a tile of a tileset that has no image its average colour, to be drawn in its stead. */
TP_MUST_CHECK bool tp_ldtk_stand_in(struct tp_held_set atlas, const struct tp_spot *definition,
                                    tp_tile tile, struct tp_error *err);

TP_MUST_CHECK bool tp_ldtk_read_entities(struct tp_ldtk_level *level, const struct tp_spot *layer,
                                         const struct tp_layer_style *style, struct tp_error *err);

/* The iid and the fields of a level or an entity. */
TP_MUST_CHECK bool tp_ldtk_read_fields(const struct tp_spot *owner,
                                       struct tp_properties *properties, struct tp_error *err);

#endif
