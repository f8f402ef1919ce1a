#include "format/source.h"

#include <unistd.h>

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "base/text.h"

enum { DETECTION_SIZE = 64 << 10 };

/* A format that content cannot give away is implied by any option of its own. */
static const struct tp_format *implied_by(struct tp_options options)
{
    for (const struct tp_format *const *format = tp_formats; *format; format++)
        for (size_t i = 0; (*format)->read && !(*format)->detect && i < options.count; i++)
            if (tp_format_has_option(*format, options.items[i].name))
                return *format;
    return NULL;
}

static const struct tp_format *detect(const struct tp_input *in, struct tp_options options,
                                      struct tp_error *err)
{
    /* How much has arrived depends on timing, and the result must not. */
    const size_t size = TP_MIN(in->available, DETECTION_SIZE);
    const char next = in->next[size];
    const struct tp_format *const *format = tp_formats;
    in->next[size] = '\0';
    while (*format && !((*format)->detect && (*format)->detect(in->next, size)))
        format++;
    in->next[size] = next;
    const struct tp_format *found = *format ? *format : implied_by(options);
    if (!found) {
        tp_error_set(err, "this is not a map in any known format");
        tp_error_hint(err, "a native map begins with \"tilepipe 1\"; name another format with -f");
    }
    return found;
}

static bool choose_format(struct tp_source *source, struct tp_error *err)
{
    struct tp_input *in = source->in;
    if (!tp_input_heed_mark(in, err) || !tp_input_fill(in, DETECTION_SIZE, err))
        return false;
    if (in->ended && tp_skip_space(in->next) == in->next + in->available)
        return tp_fail(err, "the input is empty") ||
               tp_hint(err, "if it comes down a pipe, an earlier command has failed");
    if (!source->format)
        source->format = detect(in, source->options, err);
    return source->format != NULL;
}

bool tp_source_open(struct tp_source *source, struct tp_error *err)
{
    if (!choose_format(source, err))
        return false;
    if (!source->format->levels)
        return true;
    source->project =
        source->format->levels->open(source->in, source->folder, &source->levels, err);
    return source->project &&
           (source->levels.count > 0 || tp_fail(err, "there are no levels in it"));
}

bool tp_source_find(const struct tp_source *source, const char *name, size_t *level,
                    struct tp_error *err)
{
    *level = 0;
    if (!name)
        return source->levels.count <= 1 ||
               tp_fail(err, "there are %zu levels, and none was chosen", source->levels.count) ||
               tp_hint(err, "give --level NAME, or --all-levels -o DIR");
    if (source->levels.count == 0)
        return tp_fail(err, "--level does not apply to %s, which holds one map",
                       source->format->name);

    struct tp_nearest nearest = { .typed = name };
    for (; *level < source->levels.count; ++*level) {
        if (strcmp(source->levels.items[*level].name, name) == 0)
            return true;
        tp_nearest_offer(&nearest, source->levels.items[*level].name);
    }
    tp_error_set(err, "no level named \"%s\"", name);
    tp_nearest_hint(&nearest, "levels", err);
    return false;
}

struct tp_map *tp_source_read(struct tp_source *source, size_t level, struct tp_error *err)
{
    if (source->project)
        return source->format->levels->read(source->project, level, source->options, err);
    struct tp_map *map = tp_map_new(source->folder, &tp_file_loader, err);
    if (map && source->format->read(map, source->in, source->options, err))
        return map;
    tp_map_free(map);
    return NULL;
}

void tp_source_close(struct tp_source *source)
{
    if (source->project)
        source->format->levels->close(source->project);
    for (size_t i = 0; i < source->levels.count; i++)
        free(source->levels.items[i].name);
    free(source->levels.items);
    source->levels = (tp_level_list){ 0 };
    source->project = NULL;
}

struct tp_map *tp_map_read(struct tp_source *source, struct tp_error *err)
{
    size_t level;
    const bool found = tp_source_open(source, err) &&
                       tp_source_find(source, tp_option(source->options, "level"), &level, err);
    struct tp_map *map = found ? tp_source_read(source, level, err) : NULL;
    tp_source_close(source);
    return map;
}

struct tp_map *tp_map_load(const char *path, struct tp_error *err)
{
    const int descriptor = tp_open_regular(path, err);
    if (descriptor < 0)
        return NULL;
    struct tp_input in = tp_input_from(descriptor);
    char *folder = tp_folder_of_file(path, err);
    struct tp_source source = { .in = &in, .folder = folder };
    const bool is_map =
        folder && choose_format(&source, err) &&
        (source.format->read || tp_fail(err, "this holds many levels, not one map"));
    struct tp_map *map = is_map ? tp_source_read(&source, 0, err) : NULL;
    if (map)
        map->path = realpath(path, NULL);
    else
        tp_error_in_file(err, path);
    free(folder);
    tp_input_release(&in);
    close(descriptor);
    return map;
}
