/* Reading, saving and recovering the map. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/input.h"
#include "cli/output.h"
#include "mapedit/editor.h"
#include "model/clone.h"

static bool name_recovery(struct document *document, struct tp_error *err)
{
    const char *path = document->path ? document->path : "mapedit", *name = tp_path_name(path);
    struct tp_output text = { 0 };
    tp_put_format(&text, "%.*s.%s.recovery", (int)(name - path), path, name);
    const bool sound =
        tp_output_text(&text, err) && tp_set_text(&document->recovery, text.bytes, err);
    tp_output_release(&text);
    return sound;
}

static bool is_a_pipe_or_file(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && !S_ISCHR(status.st_mode);
}

/* A format that cannot be written is found out now, and not after an hour's work. */
static bool choose_path(struct document *document, const char *file, struct tp_error *err)
{
    const struct cli_shared *shared = &document->command->shared;
    const bool has_output = !cli_is_standard(shared->output);
    document->path = has_output ? shared->output : cli_is_standard(file) ? NULL : file;
    document->is_piped = !has_output && (!document->path || is_a_pipe_or_file(STDOUT_FILENO));
    if (shared->to && !tp_format_named(shared->to, TP_FOR_WRITING, err))
        return false;
    if (has_output)
        return shared->to || !*tp_path_extension(shared->output) ||
               tp_format_for_file(shared->output, err);
    if (document->is_piped && !document->read_as->write)
        document->path = NULL;
    return !document->path || document->read_as->write ||
           tp_fail(err, "%s can be read but not written", document->read_as->name) ||
           tp_hint(err, "say where to save it, with -o FILE");
}

bool document_open(struct editor *editor, const struct cli_command *command)
{
    struct document *document = &editor->document;
    struct tp_error *err = &editor->err;
    const char *file = command->files.count > 0 ? command->files.items[0] : NULL;
    if (command->files.count > 1 || command->shared.all_levels)
        return tp_fail(err, "one map is edited at a time");
    struct cli_input input;
    size_t level;
    document->command = command;
    if (!cli_is_standard(file) && access(file, F_OK) != 0 && errno == ENOENT)
        return tp_fail(err, "there is no file \"%s\"", file) ||
               tp_hint(err, "to start a map: mapnew 40x20 --fill grass | mapedit -o FILE");
    if (!cli_is_standard(file) && cli_is_standard(command->shared.output))
        stat(file, &document->seen);
    else if (command->shared.output)
        stat(command->shared.output, &document->seen);
    struct tp_map *map = cli_input_open(&input, command, file, err) &&
                                 tp_source_find(&input.source, command->shared.level, &level, err)
                             ? cli_input_read(&input, level, err)
                             : NULL;
    document->read_as = input.source.format;
    cli_input_close(&input);
    /* A verb that reads standard input must not take the terminal's keys. */
    const int nothing = open("/dev/null", O_RDONLY);
    if (nothing > STDIN_FILENO && dup2(nothing, STDIN_FILENO) >= 0)
        close(nothing);
    return map && tp_history_begin(&editor->history, map, err) &&
           choose_path(document, file, err) && name_recovery(document, err);
}

void document_offer_recovery(struct editor *editor)
{
    struct document *document = &editor->document;
    if (access(document->recovery, F_OK) != 0)
        return;
    const char answer = screen_ask(
        "Unsaved work was left. r: recover it  d: delete it  l: leave it for now", "rdl");
    if (answer == 'd')
        unlink(document->recovery);
    struct tp_map *map = answer == 'r' ? tp_map_load(document->recovery, &editor->err) : NULL;
    if (answer != 'r' ||
        !complain(editor, map && tp_map_rebase(map, map_of(editor)->folder, &editor->err) &&
                              tp_set_text(&map->path, map_of(editor)->path, &editor->err))) {
        tp_map_free(map);
        return;
    }
    tp_map_free(editor->history.map);
    editor->history.map = map;
    document->owns_recovery = settle(editor, true, (struct tp_extent){ 0 });
    take_stock(editor);
    say(editor, "Recovered; u goes back to the map as it was saved");
}

/* A writer may leave a map fit only to be freed, so it gets a copy. */
static bool write_copy(struct editor *editor, const struct tp_format *format, const char *path,
                       bool in_place)
{
    struct cli_command command = *editor->document.command;
    struct tp_map *copy = tp_map_clone(map_of(editor), NULL, &editor->err);
    command.shared.in_place = in_place;
    const bool sound = copy && cli_write_map(&command, copy, format, path, &editor->err);
    tp_map_free(copy);
    return sound;
}

static const struct tp_format *format_for(struct editor *editor, const char *path)
{
    const struct document *document = &editor->document;
    if (document->command->shared.to && (!path || path == document->command->shared.output))
        return tp_format_named(document->command->shared.to, TP_FOR_WRITING, &editor->err);
    if (path && *tp_path_extension(path))
        return tp_format_for_file(path, &editor->err);
    return document->read_as == &tp_format_binary ? &tp_format_binary : &tp_format_text;
}

static bool is_as_seen(const struct stat *now, const struct stat *seen)
{
    return now->st_ino == seen->st_ino && now->st_size == seen->st_size &&
           now->st_mtim.tv_sec == seen->st_mtim.tv_sec &&
           now->st_mtim.tv_nsec == seen->st_mtim.tv_nsec;
}

bool document_save(struct editor *editor, const char *path)
{
    struct document *document = &editor->document;
    const bool is_own = !path || tp_same_text(path, document->path);
    path = is_own ? document->path : path;
    if (!path)
        return complain(
            editor,
            tp_fail(&editor->err,
                    "this map came down a pipe: W passes it on, and \":w FILE\" saves a copy"));
    struct stat now;
    const bool exists = stat(path, &now) == 0,
               is_untouched = exists && is_own && is_as_seen(&now, &document->seen);
    if (exists && !is_untouched &&
        screen_ask(is_own ? "The file has changed since it was read. Overwrite it? y/n"
                          : "That file exists. Overwrite it? y/n",
                   "yn") != 'y')
        return false;
    const bool is_source = is_own && path != document->command->shared.output;
    const struct tp_format *format = is_source ? document->read_as : format_for(editor, path);
    if (!complain(editor, format && write_copy(editor, format, path, is_source && exists)))
        return false;
    say(editor, "Saved %s", path);
    if (is_own) {
        stat(path, &document->seen);
        document->saved_state = tp_history_state(&editor->history);
        if (document->owns_recovery)
            document->owns_recovery = unlink(document->recovery) != 0;
    }
    return true;
}

/* An earlier recovery file that was left for now is not written over. */
static bool leave_recovery(struct editor *editor)
{
    struct document *document = &editor->document;
    const struct tp_error cause = editor->err;
    bool sound = true;
    while (sound && !document->owns_recovery && access(document->recovery, F_OK) == 0)
        sound = tp_append_text(&document->recovery, "2", &editor->err);
    if (!sound || !write_copy(editor, &tp_format_binary, document->recovery, false))
        return tp_while(&editor->err, "%.200s, and the changes cannot be kept", cause.message);
    editor->err = cause;
    return tp_hint(&editor->err, "the changes are in %.200s", document->recovery);
}

bool document_close(struct editor *editor)
{
    const struct document *document = &editor->document;
    if (editor->state == ACCEPTED && document->is_piped) {
        const struct tp_format *format = format_for(editor, NULL);
        /* The work must outlive a pipe that has closed meanwhile. */
        signal(SIGPIPE, SIG_IGN);
        editor->state = format && write_copy(editor, format, NULL, false) ? ACCEPTED : BROKEN;
    }
    if (editor->state == BROKEN)
        return is_changed(editor) && leave_recovery(editor);
    if (document->owns_recovery && editor->state == ACCEPTED)
        unlink(document->recovery);
    return true;
}
