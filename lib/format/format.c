#include "format/format.h"

#include <strings.h>

#include "base/nearest.h"
#include "base/path.h"
#include "base/text.h"

extern const struct tp_format tp_format_tmx, tp_format_tmj, tp_format_csv;

const struct tp_format *const tp_formats[] = {
    &tp_format_text, &tp_format_binary, &tp_format_tmx, &tp_format_tmj, &tp_format_csv, NULL,
};

enum { DETECTION_SIZE = 64 << 10 };

const struct tp_format *tp_format_named(const char *name, enum tp_use use, struct tp_error *err)
{
    struct tp_nearest nearest = { .typed = name };
    for (const struct tp_format *const *format = tp_formats; *format; format++) {
        if (!tp_format_serves(*format, use))
            continue;
        if (strcasecmp((*format)->name, name) == 0)
            return *format;
        tp_nearest_offer(&nearest, (*format)->name);
    }
    tp_error_set(err, "\"%s\" is not a format that can be %s", name,
                 use == TP_FOR_READING ? "read" : "written");
    tp_nearest_hint(&nearest, "formats", err);
    return NULL;
}

const struct tp_format *tp_format_for_file(const char *path, struct tp_error *err)
{
    const char *extension = tp_path_extension(path);
    for (const struct tp_format *const *format = tp_formats; *format; format++)
        for (size_t i = 0; (*format)->write && i < TP_COUNT((*format)->extensions); i++)
            if ((*format)->extensions[i] && strcasecmp((*format)->extensions[i], extension) == 0)
                return *format;
    tp_error_set(err, "no format that can be written has the extension \"%s\"", extension);
    tp_error_hint(err, "choose one with -t FORMAT, or end the name with .map");
    return NULL;
}

static const struct tp_format *detect(const struct tp_input *in, struct tp_error *err)
{
    for (const struct tp_format *const *format = tp_formats; *format; format++)
        if ((*format)->detect && (*format)->detect(in->next, in->available))
            return *format;
    tp_error_set(err, "this is not a map in any known format");
    tp_error_hint(err, "a native map begins with \"tilepipe 1\"; name another format with -f");
    return NULL;
}

static bool choose_format(struct tp_input *in, const struct tp_format **format,
                          struct tp_error *err)
{
    if (!tp_input_heed_mark(in, err) || !tp_input_fill(in, DETECTION_SIZE, err))
        return false;
    if (in->ended && tp_skip_space(in->next) == in->next + in->available)
        return tp_fail(err, "the input is empty") ||
               tp_hint(err, "if it comes down a pipe, an earlier command has failed");
    if (!*format)
        *format = detect(in, err);
    return *format != NULL;
}

struct tp_map *tp_map_read(struct tp_input *in, const char *folder, const struct tp_format **format,
                           struct tp_error *err)
{
    struct tp_map *map =
        choose_format(in, format, err) ? tp_map_new(folder, &tp_file_loader, err) : NULL;
    if (map && (*format)->read(map, in, err))
        return map;
    tp_map_free(map);
    return NULL;
}
