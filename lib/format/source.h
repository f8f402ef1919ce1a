/* An input and the maps in it: one, or the many levels of a project or a world. */
#ifndef TP_FORMAT_SOURCE_H
#define TP_FORMAT_SOURCE_H

#include "format/format.h"

/* Set the first four members, which are borrowed; call tp_source_open, tp_source_read for each map
 * that is wanted, and in every case tp_source_close. */
struct tp_source {
    struct tp_input *in;
    const char *folder;             /* that its paths start from */
    const struct tp_format *format; /* if NULL, the content decides and it is set */
    struct tp_options options;

    tp_level_list levels; /* empty for a format that holds one map */
    void *project;
};

TP_MUST_CHECK bool tp_source_open(struct tp_source *source, struct tp_error *err);

/* The level of this name. NULL stands for the only one there is. */
TP_MUST_CHECK bool tp_source_find(const struct tp_source *source, const char *name, size_t *level,
                                  struct tp_error *err);

/* The caller owns the result. A format that holds one map can be read only once. */
TP_MUST_CHECK struct tp_map *tp_source_read(struct tp_source *source, size_t level,
                                            struct tp_error *err);

void tp_source_close(struct tp_source *source);

/* All of those steps, for the level that the options name. The source's last two members are
 * left empty. */
TP_MUST_CHECK struct tp_map *tp_map_read(struct tp_source *source, struct tp_error *err);

/* The same for a regular file that another file refers to. It must hold a single map, so files
 * cannot include one another without end. */
TP_MUST_CHECK struct tp_map *tp_map_load(const char *path, struct tp_error *err);

#endif
