/* The registry of map formats. Detection, options, help and the tests all walk it, so no tool
 * names a format. */
#ifndef TP_FORMAT_FORMAT_H
#define TP_FORMAT_FORMAT_H

#include "base/input.h"
#include "base/output.h"
#include "base/text.h"
#include "model/map.h"

/* An option that a format takes. One name means one thing in every format that has it. */
struct tp_format_option {
    const char *name;
    const char *label; /* of its value, as help shows it; NULL if it takes none */
    const char *help;
    const char *const *words; /* that its value may be; NULL if it may be anything */
};

struct tp_choice {
    const char *name, *value;
};

struct tp_options { /* what the user chose, "layer" included; borrowed */
    const struct tp_choice *items;
    size_t count;
};

/* The last value given, "" for an option that takes none, or NULL. */
const char *tp_option(struct tp_options options, const char *name);

/* A file that an output needs beside it. The name is ours, and never comes from a map. */
struct tp_side_file {
    char name[64];
    struct tp_output contents;
};

struct tp_export {
    struct tp_output *out;
    struct tp_options options;
    const char *name; /* for what the output defines: a file's name less its extension, or "map" */
    TP_LIST(struct tp_side_file) side_files; /* the writer adds to it, and the caller saves them */
};

struct tp_level {
    char *name;
    struct tp_pixel place; /* of its top-left corner in the world */
};

typedef TP_LIST(struct tp_level) tp_level_list;

/* For a format that holds many maps. */
struct tp_level_reader {
    /* Lists the levels, and returns what the other two need, or NULL. The input and the folder
     * outlive it. The caller frees the list and its names, even after a failure. */
    void *(*open)(struct tp_input *in, const char *folder, tp_level_list *levels,
                  struct tp_error *err);
    struct tp_map *(*read)(void *project, size_t level, struct tp_options options,
                           struct tp_error *err);
    void (*close)(void *project);
};

/* What survives being written. */
enum tp_keeps { TP_KEEPS_PART, TP_KEEPS_TILESET, TP_KEEPS_ALL };

/* A file as it was, and what we would write for it before and after an edit. Each ends with a NUL.
 */
struct tp_revision {
    struct tp_text original, before, after;
};

struct tp_format {
    const char *name;
    const char *summary;
    const char *extensions[2];
    bool binary; /* not for a terminal */
    enum tp_keeps keeps;
    const struct tp_format_option *options; /* may be NULL; ends with a row of zeros */

    /* Sees up to 64 kB of the input, and then a NUL. NULL if only -f can choose the format. */
    bool (*detect)(const char *start, size_t size);

    /* A format that is read has one of these two. `read` fills a new map. */
    bool (*read)(struct tp_map *map, struct tp_input *in, struct tp_options options,
                 struct tp_error *err);
    const struct tp_level_reader *levels;

    /* NULL in an import-only format. The map's paths already start from the output's folder. It
     * fails before it writes anything. Unless the format is native, it may leave the map fit only
     * to be freed. */
    bool (*write)(struct tp_map *map, struct tp_export *to, struct tp_error *err);

    /* Carries an edit into the original's own layout, or returns false. May be NULL. */
    bool (*revise)(const struct tp_revision *revision, struct tp_output *out);
};

extern const struct tp_format *const tp_formats[]; /* in the order of detection; ends with NULL */
extern const struct tp_format tp_format_text, tp_format_binary;

/* Follows a map's references to tilesets, templates and images. */
extern const struct tp_loader tp_file_loader;

enum tp_use { TP_FOR_READING, TP_FOR_WRITING };

static inline bool tp_format_serves(const struct tp_format *format, enum tp_use use)
{
    return use == TP_FOR_READING ? format->read || format->levels : format->write != NULL;
}

TP_MUST_CHECK const struct tp_format *tp_format_named(const char *name, enum tp_use use,
                                                      struct tp_error *err);

/* The format to write, by a file's extension in any case. */
TP_MUST_CHECK const struct tp_format *tp_format_for_file(const char *path, struct tp_error *err);

bool tp_format_has_option(const struct tp_format *format, const char *name);

/* Frees the side files. */
void tp_export_release(struct tp_export *to);

#endif
