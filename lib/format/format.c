#include "format/format.h"

#include <strings.h>

#include "base/nearest.h"
#include "base/path.h"
#include "base/text.h"

extern const struct tp_format tp_format_ldtk, tp_format_ogmo, tp_format_world, tp_format_movingai,
    tp_format_xp, tp_format_tsx, tp_format_tsj, tp_format_tmx, tp_format_tmj, tp_format_image,
    tp_format_data, tp_format_csv, tp_format_ascii, tp_format_c, tp_format_raw, tp_format_lua,
    tp_format_godot, tp_format_rects, tp_format_obj;

/* clang-format off */
const struct tp_format *const tp_formats[] = {
    &tp_format_text,
    &tp_format_binary,
    &tp_format_ldtk,
    &tp_format_ogmo,
    &tp_format_world,
    &tp_format_movingai,
    &tp_format_xp,
    &tp_format_tsx,
    &tp_format_tsj,
    &tp_format_tmx, /* takes any XML that is left */
    &tp_format_tmj, /* takes any JSON that is left */
    &tp_format_image,
    &tp_format_data,
    &tp_format_csv, /* takes any text that has rows of numbers */
    &tp_format_ascii,
    &tp_format_c,
    &tp_format_raw,
    &tp_format_lua,
    &tp_format_godot,
    &tp_format_rects, &tp_format_obj,
    NULL,
};
/* clang-format on */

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

bool tp_format_has_option(const struct tp_format *format, const char *name)
{
    for (const struct tp_format_option *option = format->options; option && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return true;
    return false;
}

const char *tp_option(struct tp_options options, const char *name)
{
    for (size_t i = options.count; i-- > 0;)
        if (strcmp(options.items[i].name, name) == 0)
            return options.items[i].value;
    return NULL;
}

void tp_export_release(struct tp_export *to)
{
    for (size_t i = 0; i < to->side_files.count; i++)
        tp_output_release(&to->side_files.items[i].contents);
    free(to->side_files.items);
}
