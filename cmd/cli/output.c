#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/input.h"
#include "cli/report.h"
#include "cli/shortage.h"
#include "format/rewrite.h"

enum { LARGE_PIPE = 1 << 20 };

/* The latest of the files that are being written aside, for the signal handler to remove. */
static _Atomic(struct cli_sink *) unfinished;

static void remove_unfinished(int signal_number)
{
    for (const struct cli_sink *sink = unfinished; sink; sink = sink->earlier)
        if (sink->file.temporary)
            unlink(sink->file.temporary);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void guard(struct cli_sink *sink)
{
    static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE };
    sink->earlier = unfinished;
    unfinished = sink;
    /* One that is ignored or caught is not fatal: the editor saves its work amid hang-ups. */
    for (size_t i = 0; i < TP_COUNT(fatal); i++) {
        struct sigaction old;
        if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            signal(fatal[i], remove_unfinished);
    }
}

static bool blame_sink(const struct cli_sink *sink, struct tp_error *err)
{
    tp_error_in_file(err, sink->path ? sink->path : "(standard output)");
    return false;
}

bool cli_sink_open(struct cli_sink *sink, const char *path, struct tp_error *err)
{
    *sink = (struct cli_sink){ .file = { .descriptor = -1 }, .out = tp_output_to(STDOUT_FILENO) };
    if (!cli_check_memory(err))
        return false;
    if (cli_is_standard(path))
        return true;
    sink->path = path;
    if (!tp_replacement_begin(&sink->file, path, err))
        return blame_sink(sink, err);
    guard(sink);
    sink->out = tp_output_to(sink->file.descriptor);
    return true;
}

bool cli_sink_commit(struct cli_sink *sink, bool precious, struct tp_error *err)
{
    if (!cli_check_memory(err))
        return false;
    if (sink->held)
        return true;
    if (!tp_output_flush(&sink->out, err))
        return blame_sink(sink, err);
    if (sink->path)
        return tp_replacement_commit(&sink->file, precious, err) || blame_sink(sink, err);
    /* Some file systems report a full disk only on closing, and closing a copy tells as much. */
    const int copy = dup(STDOUT_FILENO);
    return copy < 0 || close(copy) == 0 || tp_fail_system(err, errno, "cannot write") ||
           blame_sink(sink, err);
}

void cli_sink_close(struct cli_sink *sink)
{
    if (unfinished == sink)
        unfinished = sink->earlier;
    tp_replacement_end(&sink->file);
    tp_output_release(&sink->out);
}

bool cli_send(const struct tp_output *bytes, const char *path, struct tp_error *err)
{
    struct cli_sink sink;
    bool sound = cli_sink_open(&sink, path, err);
    if (sound)
        tp_put_bytes(&sink.out, bytes->bytes, bytes->size);
    sound = sound && cli_sink_commit(&sink, false, err);
    cli_sink_close(&sink);
    return sound;
}

/* Fewer turns between two tools make a large map's trip much quicker. Small maps leave the pipe
 * alone, since a user's pipes share a budget. */
static void widen_pipe(const struct tp_map *map, int descriptor)
{
    size_t cells = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        cells += tp_rect_count(map->layers.items[i]->area);
#ifdef F_SETPIPE_SZ
    if (cells >= LARGE_PIPE)
        fcntl(descriptor, F_SETPIPE_SZ, LARGE_PIPE);
#endif
}

static void note_embedded(const char *tool, const struct tp_map *map)
{
    for (size_t i = 0; i < map->links.count; i++)
        if (map->links.items[i].embedded_from)
            cli_report_note(
                tool, "the map now holds its own copy of the tileset \"%s\"; %s is unchanged",
                tp_or_empty(map->links.items[i].tileset->name), map->links.items[i].embedded_from);
}

static bool save_side_file(const char *tool, const struct tp_side_file *file, const char *folder,
                           struct tp_error *err)
{
    char *path = tp_path_resolve(folder, file->name, err);
    const bool sound = path && tp_create_file(path, file->contents.bytes, file->contents.size, err);
    if (sound)
        cli_report_note(tool, "wrote %s, which the output needs", path);
    else if (path)
        tp_error_in_file(err, path);
    free(path);
    return sound;
}

static bool save_side_files(const char *tool, const struct tp_export *to, const char *folder,
                            struct tp_error *err)
{
    for (size_t i = 0; i < to->side_files.count; i++)
        if (!save_side_file(tool, &to->side_files.items[i], folder, err))
            return false;
    return true;
}

static bool rewrite(struct tp_map *map, const struct tp_format *format, const char *path,
                    struct tp_export *to, struct tp_error *err)
{
    if (format == &tp_format_text || format == &tp_format_binary)
        return format->write(map, to, err);
    struct tp_input original;
    const bool sound =
        cli_read_file(path, &original, err) &&
        tp_map_rewrite(map, format, (struct tp_text){ original.next, original.available }, to, err);
    tp_input_release(&original);
    return sound;
}

/* What the output calls itself: its file's name, or else the input's. */
static char *name_output(const struct cli_command *command, const char *path, struct tp_error *err)
{
    if (cli_is_standard(path))
        path = command->files.count > 0 && !cli_is_standard(command->files.items[0])
                   ? command->files.items[0]
                   : "map";
    const char *name = tp_path_name(path);
    return tp_copy_text(name, strlen(name) - strlen(tp_path_extension(name)), err);
}

bool cli_sink_write_map(const struct cli_command *command, struct tp_map *map,
                        const struct tp_format *format, struct cli_sink *sink, struct tp_error *err)
{
    if (format->binary && isatty(sink->out.descriptor))
        return tp_fail(err, "the %s format is not for a terminal", format->name) ||
               tp_hint(err, "send it to a file or a pipe, or look at it with -t text");
    bool placeless;
    char *name = name_output(command, sink->path, err);
    char *folder = name ? tp_folder_of_descriptor(sink->out.descriptor, &placeless, err) : NULL;
    struct tp_export to = { .out = &sink->out,
                            .options = cli_format_options(command),
                            .name = name };
    widen_pipe(map, sink->out.descriptor);
    const bool sound =
        folder &&
        (command->shared.in_place
             ? rewrite(map, format, sink->path, &to, err)
             : tp_map_rebase(map, folder, err) && format->write(map, &to, err)) &&
        cli_check_memory(err) && save_side_files(command->tool->name, &to, folder, err) &&
        cli_sink_commit(sink, sink->path && cli_is_an_input(command, sink->path), err);
    if (sound && !placeless && format->keeps == TP_KEEPS_ALL)
        note_embedded(command->tool->name, map);
    tp_export_release(&to);
    free(folder);
    free(name);
    return sound;
}

bool cli_write_map(const struct cli_command *command, struct tp_map *map,
                   const struct tp_format *format, const char *path, struct tp_error *err)
{
    struct cli_sink sink;
    const bool sound =
        cli_sink_open(&sink, path, err) && cli_sink_write_map(command, map, format, &sink, err);
    cli_sink_close(&sink);
    return sound;
}
