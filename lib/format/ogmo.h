/* What the parts of the Ogmo Editor 3 reader share. */
#ifndef TP_FORMAT_OGMO_H
#define TP_FORMAT_OGMO_H

#include "format/import.h"

/* A project's templates of one kind, which its levels refer to by name. */
struct tp_ogmo_templates {
    const char *noun, *name_key;
    struct tp_spot list;
    struct tp_table places; /* by the hash of the name */
};

struct tp_ogmo_project { /* all zeros is an empty one; it must not move once it is loaded */
    char *path, *folder;
    struct tp_json_file file;
    struct tp_spot root, level_values;
    struct tp_ogmo_templates layers, entities, tilesets;
    bool in_radians;
};

/* Loads the file that is `chosen` or, given NULL, the one in `folder` or the nearest above it.
 * Release the result even after a failure. */
TP_MUST_CHECK bool tp_ogmo_project_load(struct tp_ogmo_project *project, const char *chosen,
                                        const char *folder, struct tp_error *err);

void tp_ogmo_project_release(struct tp_ogmo_project *project);

/* Says that an error is in the project's file, and not the level's. Returns false. */
bool tp_ogmo_blame_project(const struct tp_ogmo_project *project, struct tp_error *err);

/* The template whose name is the user's member `key`. */
TP_MUST_CHECK bool tp_ogmo_look_up(const struct tp_ogmo_templates *templates,
                                   const struct tp_spot *user, const char *key,
                                   struct tp_spot *template, struct tp_error *err);

/* Ogmo puts a colour's alpha last. */
bool tp_ogmo_parse_color(const char *text, struct tp_color *color);

struct tp_ogmo_level {
    struct tp_import import;
    struct tp_ogmo_project project;
    bool has_tiles;
};

/* Adds the owner's values as properties, typed by a list of value templates. */
TP_MUST_CHECK bool tp_ogmo_read_values(const struct tp_ogmo_level *level,
                                       const struct tp_spot *owner, const json_t *templates,
                                       struct tp_properties *properties, struct tp_error *err);

/* A layer of entities or of decals. */
TP_MUST_CHECK bool tp_ogmo_read_objects(struct tp_ogmo_level *level, const struct tp_spot *spot,
                                        const char *name, struct tp_error *err);

#endif
