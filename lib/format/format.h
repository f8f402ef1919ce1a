/* The registry of map formats. Detection, help and the tests all walk it, so no tool names one. */
#ifndef TP_FORMAT_FORMAT_H
#define TP_FORMAT_FORMAT_H

#include "base/input.h"
#include "base/output.h"
#include "model/map.h"

struct tp_write_options {
    const char *layer; /* for a format that holds only one */
};

struct tp_format {
    const char *name;
    const char *summary;
    const char *extensions[2];
    bool binary; /* not for a terminal */

    /* Sees the start of the input, which ends with a NUL. NULL if the content cannot tell. */
    bool (*detect)(const char *start, size_t size);
    /* Fills a new map. NULL in an export-only format. */
    bool (*read)(struct tp_map *map, struct tp_input *in, struct tp_error *err);
    /* NULL in an import-only format. */
    bool (*write)(const struct tp_map *map, const struct tp_write_options *options,
                  struct tp_output *out, struct tp_error *err);
};

extern const struct tp_format *const tp_formats[]; /* ends with NULL */
extern const struct tp_format tp_format_text, tp_format_binary;

/* Follows a map's references to tilesets, templates and images. */
extern const struct tp_loader tp_file_loader;

enum tp_use { TP_FOR_READING, TP_FOR_WRITING };

static inline bool tp_format_serves(const struct tp_format *format, enum tp_use use)
{
    return use == TP_FOR_READING ? format->read != NULL : format->write != NULL;
}

TP_MUST_CHECK const struct tp_format *tp_format_named(const char *name, enum tp_use use,
                                                      struct tp_error *err);

/* The format to write, by a file's extension in any case. */
TP_MUST_CHECK const struct tp_format *tp_format_for_file(const char *path, struct tp_error *err);

/* The caller owns the result, whose paths start from `folder`. If `*format` is NULL, the content
 * decides and it is set. */
TP_MUST_CHECK struct tp_map *tp_map_read(struct tp_input *in, const char *folder,
                                         const struct tp_format **format, struct tp_error *err);

#endif
