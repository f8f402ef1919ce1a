#include "verbs/tiles_output.h"

#include <strings.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/job.h"
#include "cli/report.h"
#include "image/png_write.h"
#include "model/usage.h"

/* Some formats measure a map's images as they write it. The new sheet is not in place by then, and
 * an older one may be, so the map is given a loader that knows of it. */
static struct {
    struct tp_loader loader;
    const char *path;
    struct tp_size size;
} coming;

static bool is_same_file(const char *folder, const char *path, const char *typed)
{
    struct tp_error ignored;
    char *here = tp_folder_named(".", &ignored);
    const bool same = here && tp_same_path(folder ? folder : here, path, here, typed);
    free(here);
    return same;
}

static bool measure_coming(const struct tp_image_ref *image, const char *folder,
                           struct tp_size *size, struct tp_error *err)
{
    if (!image->source || !is_same_file(folder, image->source, coming.path))
        return tp_file_loader.measure_image(image, folder, size, err);
    *size = coming.size;
    return true;
}

/* Each file of a batch stays open to the end, and a game may have thousands of maps. */
static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
}

/* However its path is spelled, a file has one folder and one name in it. */
static bool check_once(struct tiles_batch *batch, const struct cli_sink *sink, struct tp_error *err)
{
    const char *target = sink->file.target, *typed = sink->path ? sink->path : "-";
    const char *name = target ? tp_path_name(target) : typed;
    char *folder = tp_folder_of_file(target ? target : "/", err);
    if (!folder)
        return false;
    const uint64_t key = tp_hash(folder, strlen(folder)) * 31 + tp_hash(name, strlen(name));
    free(folder);
    if (tp_table_get(&batch->targets, key) == TP_ABSENT)
        return tp_table_put(&batch->targets, key, true, err);
    return tp_fail(err, "\"%s\" would be written twice", typed) ||
           tp_hint(err, "name each file once, and give each output a name of its own");
}

static struct cli_sink *add_sink(struct tiles_batch *batch, const char *path, struct tp_error *err)
{
    struct cli_sink *sink = tp_alloc(1, sizeof *sink, err);
    if (!sink || !tp_list_push(&batch->sinks, sink, err)) {
        free(sink);
        return NULL;
    }
    allow_many_files();
    if (!cli_sink_open(sink, path, err) || !check_once(batch, sink, err))
        return NULL;
    sink->held = true;
    /* What cannot be taken back waits in memory. */
    sink->out.drains = sink->file.temporary != NULL;
    return sink;
}

static bool put_picture(const struct cli_command *command, struct cli_sink *sink,
                        const struct tp_picture *picture, struct tp_error *err)
{
    const char *extension = tp_path_extension(tp_or_empty(sink->path));
    if (*extension && strcasecmp(extension, ".png") != 0)
        return tp_fail(err, "pictures are written as PNG, not as \"%s\"", sink->path) ||
               tp_hint(err, "end the name with .png; a new sheet goes to --sheet, its map to -o");
    if (isatty(sink->out.descriptor))
        return tp_fail(err, "a PNG picture is not for a terminal") ||
               tp_hint(err, "add -o picture.png, or send it down a pipe");
    struct cli_meter meter;
    const bool sound = tp_picture_write_png(
        picture, (struct tp_png_manner){ .progress = cli_meter_start(&meter, command->tool->name) },
        &sink->out, err);
    cli_meter_stop(&meter);
    if (!sound && sink->path)
        tp_error_in_file(err, sink->path);
    return sound;
}

bool tiles_add_sheet(struct tiles_batch *batch, const struct tp_picture *sheet,
                     struct tp_error *err)
{
    const char *path = ((const struct tiles_args *)batch->command->parsed)->sheet;
    coming.loader = tp_file_loader;
    coming.loader.measure_image = measure_coming;
    coming.path = path;
    coming.size = sheet->size;
    struct cli_sink *sink = add_sink(batch, path, err);
    return sink && put_picture(batch->command, sink, sheet, err);
}

bool tiles_add_map(struct tiles_batch *batch, struct tp_map *map, const struct tp_format *format,
                   const char *path, struct tp_error *err)
{
    /* The tool's --tileset hides that of the formats which hold only one. */
    struct cli_command command = *batch->command;
    struct tp_choice choice = { "tileset", ((const struct tiles_args *)command.parsed)->tileset };
    if (format->keeps == TP_KEEPS_TILESET && map->links.count > 1 && choice.value) {
        command.choices.items = &choice;
        command.choices.count = 1;
    }
    if (coming.path)
        map->loader = &coming.loader;
    struct cli_sink *sink = add_sink(batch, path, err);
    const bool sound = sink && cli_sink_write_map(&command, map, format, sink, err);
    if (sink && !sound && sink->path)
        tp_error_in_file(err, sink->path);
    return sound;
}

bool tiles_commit(struct tiles_batch *batch, struct tp_error *err)
{
    /* A full disk must show before any file is replaced. */
    for (size_t i = 0; i < batch->sinks.count; i++) {
        struct cli_sink *sink = batch->sinks.items[i];
        if (!tp_output_flush(&sink->out, err)) {
            tp_error_in_file(err, tp_or_empty(sink->path));
            return false;
        }
    }
    for (size_t i = 0; i < batch->sinks.count; i++) {
        struct cli_sink *sink = batch->sinks.items[i];
        sink->held = false;
        sink->out.drains = true;
        if (!cli_sink_commit(sink, sink->path && cli_is_an_input(batch->command, sink->path), err))
            return false;
    }
    return true;
}

void tiles_close(struct tiles_batch *batch)
{
    while (batch->sinks.count > 0) {
        struct cli_sink *sink = batch->sinks.items[--batch->sinks.count];
        cli_sink_close(sink);
        free(sink);
    }
    free(batch->sinks.items);
    tp_table_release(&batch->targets);
}

const struct tp_format *tiles_map_format(const struct cli_command *command,
                                         const struct tp_format *read_as, struct tp_error *err)
{
    struct cli_job job = { .command = *command };
    if (command->shared.in_place)
        return read_as;
    if (!cli_choose_format(&job, err))
        return NULL;
    if (job.format)
        return job.format;
    return read_as == &tp_format_binary ? &tp_format_binary : &tp_format_text;
}

bool tiles_save(const struct cli_command *command, struct tp_map *map, struct tp_tileset *tileset,
                const struct tp_image *sheet, struct tp_error *err)
{
    const struct tiles_args *args = command->parsed;
    const struct tp_format *format = tiles_map_format(command, NULL, err);
    const struct tp_picture picture = tp_picture_of_image(sheet);
    struct tiles_batch batch = { .command = command };
    const bool sound = format && cli_check_choices(command, NULL, format, err) &&
                       (!tileset || (tiles_name_sheet(map, tileset, args->sheet, err) &&
                                     tiles_add_sheet(&batch, &picture, err))) &&
                       tiles_add_map(&batch, map, format, command->shared.output, err) &&
                       tiles_commit(&batch, err);
    tiles_close(&batch);
    return sound;
}

bool tiles_send_picture(const struct cli_command *command, const char *path,
                        const struct tp_image *picture, struct tp_error *err)
{
    const char *format = command->shared.to;
    if (format && strcasecmp(format, "png") != 0)
        return tp_fail(err, "pictures are written as PNG, not as \"%s\"", format);
    const struct tp_picture whole = tp_picture_of_image(picture);
    struct cli_sink sink;
    const bool sound = cli_sink_open(&sink, path, err) &&
                       put_picture(command, &sink, &whole, err) &&
                       cli_sink_commit(&sink, sink.path && cli_is_an_input(command, path), err);
    cli_sink_close(&sink);
    return sound;
}

bool tiles_name_sheet(const struct tp_map *map, struct tp_tileset *tileset, const char *path,
                      struct tp_error *err)
{
    if (cli_is_standard(path) || !*path || tp_utf8_fault(path))
        return tp_fail(err, "--sheet: a map cannot refer to \"%s\"", path) ||
               tp_hint(err, "give the name of a file, in UTF-8");
    struct tp_image_ref *image = &tileset->image;
    char *here = tp_folder_named(".", err);
    const bool sound = here && tp_set_text(&image->data, NULL, err) &&
                       tp_set_text(&image->format, NULL, err) &&
                       tp_set_text(&image->source, path, err) &&
                       tp_path_rebase(&image->source, here, tp_tileset_folder(map, tileset), err);
    free(here);
    return sound;
}

bool tiles_check_unneeded(struct tp_map *map, const char *path, struct tp_error *err)
{
    if (cli_is_standard(path) || access(path, F_OK) != 0)
        return true;
    struct tp_file_list files = { 0 };
    bool sound = tp_map_list_files(map, &files, err);
    for (size_t i = 0; sound && i < files.paths.count; i++)
        sound = !is_same_file("/", files.paths.items[i], path) ||
                tp_fail(err, "writing \"%s\" would replace a file that is still needed", path) ||
                tp_hint(err, "choose another name");
    tp_file_list_release(&files);
    return sound;
}

bool tiles_check_unread(const struct cli_command *command, const char *path, struct tp_error *err)
{
    return cli_is_standard(path) || !cli_is_an_input(command, path) ||
           tp_fail(err, "writing \"%s\" would replace a file that is being read", path) ||
           tp_hint(err, "choose another name");
}
