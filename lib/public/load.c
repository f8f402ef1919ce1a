/* Maps from files and from memory. */
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "format/source.h"
#include "public/handle.h"

typedef TP_LIST(struct tp_choice) choice_list;

static bool list_choices(const struct tilepipe_reading *reading, choice_list *choices,
                         struct tp_error *err)
{
    for (const char *const *pair = reading->options; pair && pair[0]; pair += 2) {
        const struct tp_format *const *format = tp_formats;
        while (*format && !tp_format_has_option(*format, pair[0]))
            format++;
        if (!*format)
            return tp_fail(err, "no format has the option \"%s\"", pair[0]);
        if (!pair[1])
            return tp_fail(err, "the option \"%s\" needs a value", pair[0]);
        if (!tp_list_push(choices, ((struct tp_choice){ pair[0], pair[1] }), err))
            return false;
    }
    return !reading->level ||
           tp_list_push(choices, ((struct tp_choice){ "level", reading->level }), err);
}

/* `path` is NULL for bytes in memory. */
static struct tilepipe_map *load(struct tp_input *in, const char *path,
                                 const struct tilepipe_reading *given, struct tp_error *err)
{
    const struct tilepipe_reading reading = given ? *given : (struct tilepipe_reading){ 0 };
    char *folder = path && !reading.folder
                       ? tp_folder_of_file(path, err)
                       : tp_folder_named(reading.folder ? reading.folder : ".", err);
    struct tp_source source = { .in = in, .folder = folder };
    choice_list choices = { 0 };
    const bool sound =
        folder && list_choices(&reading, &choices, err) &&
        (!reading.format || (source.format = tp_format_named(reading.format, TP_FOR_READING, err)));
    source.options = (struct tp_options){ choices.items, choices.count };

    struct tp_map *model = sound ? tp_map_read(&source, err) : NULL;
    if (model && path && !source.format->levels)
        model->path = realpath(path, NULL);
    struct tilepipe_map *map = model ? tp_handle_new(model, err) : NULL;
    if (map)
        tp_map_number_objects(model);
    else
        tp_map_free(model);
    tp_free_all(choices.items, folder);
    return map;
}

struct tilepipe_map *tilepipe_map_open(const char *path, const struct tilepipe_reading *reading,
                                       struct tilepipe_error *error)
{
    struct tp_error err;
    struct tp_input in = tp_input_from(tp_open_regular(path, &err));
    struct tilepipe_map *map = NULL;
    if (in.descriptor >= 0) {
        map = load(&in, path, reading, &err);
        close(in.descriptor);
    }
    tp_input_release(&in);
    if (!map) {
        tp_error_in_file(&err, path);
        tp_publish(&err, error);
    }
    return map;
}

struct tilepipe_map *tilepipe_map_read(const void *bytes, size_t size,
                                       const struct tilepipe_reading *reading,
                                       struct tilepipe_error *error)
{
    struct tp_error err;
    struct tp_input in;
    struct tilepipe_map *map = tp_input_from_memory(&in, size > 0 ? bytes : "", size, &err)
                                   ? load(&in, NULL, reading, &err)
                                   : NULL;
    tp_input_release(&in);
    if (!map)
        tp_publish(&err, error);
    return map;
}

void tilepipe_map_free(struct tilepipe_map *map)
{
    struct tp_map *model = map ? map->model : NULL;
    tp_handle_free(map);
    tp_map_free(model);
}
