/* Says what changed between two maps, to a user or to git. */
#include <strings.h>
#include <unistd.h>

#include "base/names.h"
#include "base/path.h"
#include "cli/job.h"
#include "cli/output.h"
#include "cli/report.h"
#include "verbs/diff_picture.h"
#include "verbs/diff_report.h"
#include "verbs/diff_versions.h"
#include "verbs/tools.h"

struct diff_args {
    bool stat;
    const char *png;
};

/* The arguments that git gives to a diff driver. The last two come only with a rename. */
enum {
    GIT_PATH,
    GIT_OLD_FILE,
    GIT_NEW_FILE = 4,
    GIT_ARGS = 7,
    GIT_NEW_PATH = 7,
    GIT_RENAME_ARGS = 9
};

static bool save_picture(const struct versions *versions, const struct tp_changes *changes,
                         const char *path, struct tp_error *err)
{
    struct cli_meter meter;
    struct cli_sink sink;
    const struct tp_progress progress = cli_meter_start(&meter, "mapdiff");
    const bool sound = cli_sink_open(&sink, path, err) &&
                       draw_changes(versions->maps[TP_BEFORE], versions->maps[TP_AFTER], changes,
                                    progress, &sink.out, err) &&
                       cli_sink_commit(&sink, false, err);
    cli_meter_stop(&meter);
    cli_sink_close(&sink);
    return sound;
}

/* `label` is for the rows, and may be NULL. */
static bool compare_level(struct versions *versions, const char *label, struct record *record,
                          struct cli_reply *reply, struct tp_error *err)
{
    const struct diff_args *args = versions->command->parsed;
    struct tp_changes changes = { .wants_spots = args->png != NULL };
    bool sound =
        versions_read(versions, label ? label : versions->command->shared.level, !label, err) &&
        tp_diff(versions->maps[TP_BEFORE], versions->maps[TP_AFTER], &changes, err) &&
        (!args->png || save_picture(versions, &changes, args->png, err));
    if (sound && args->stat)
        sound = report_totals(record, label, &changes, err);
    else if (sound)
        report_changes(record, label, &changes);
    reply->no |= changes.list.count > 0;
    tp_changes_release(&changes);
    return sound;
}

/* Between two projects, those of either; otherwise none. */
static bool list_levels(const struct versions *versions, struct tp_names *names,
                        struct tp_error *err)
{
    bool has_many = false;
    for (enum tp_side side = TP_BEFORE; side <= TP_AFTER; side++) {
        if (versions->is_open[side] && !versions->inputs[side].source.project)
            return true;
        has_many |= versions->inputs[side].source.levels.count > 1;
    }
    for (enum tp_side side = TP_BEFORE; has_many && side <= TP_AFTER; side++) {
        const tp_level_list *levels = &versions->inputs[side].source.levels;
        for (size_t i = 0; i < levels->count; i++)
            if (!tp_names_add(names, tp_text_of(levels->items[i].name), &(uint32_t){ 0 }, err))
                return false;
    }
    return true;
}

static bool compare(struct versions *versions, struct cli_reply *reply, struct tp_error *err)
{
    const struct cli_command *command = versions->command;
    const struct diff_args *args = command->parsed;
    struct tp_names levels = { 0 };
    for (enum tp_side side = TP_BEFORE; side <= TP_AFTER; side++)
        versions->is_absent[side] = strcmp(versions->paths[side], "/dev/null") == 0;
    bool sound = versions_open(versions, err) &&
                 cli_check_choices(command, versions->inputs[TP_BEFORE].source.format,
                                   versions->inputs[TP_AFTER].source.format, err) &&
                 (command->shared.level || args->png || list_levels(versions, &levels, err));
    struct record record = record_begin(reply);
    for (size_t i = 0; sound && i < TP_MAX(levels.list.count, 1); i++)
        sound = compare_level(versions, levels.list.count > 0 ? levels.list.items[i] : NULL,
                              &record, reply, err);
    record_end(&record);
    /* A picture on standard output has it to itself. */
    if (args->png && cli_is_standard(args->png) && cli_is_standard(command->shared.output))
        reply->out->size = 0;
    tp_names_release(&levels);
    versions_close(versions);
    return sound;
}

static void put_path(struct tp_output *out, const char *before, const char *path)
{
    tp_put(out, before);
    tp_put_escaped(out, path, "");
}

/* Git takes any status but 0 for a crash, and shows no more files; so one that cannot be read is
 * only reported. A lone path is one that is unmerged. */
static void serve_git(const struct cli_command *command, struct cli_reply *reply)
{
    const char *const *words = command->files.items;
    const char *old = words[GIT_PATH],
               *now = command->files.count == GIT_RENAME_ARGS ? words[GIT_NEW_PATH] : old;
    if (!reply->json) {
        put_path(reply->out, command->files.count == 1 ? "* Unmerged path " : "mapdiff a/", old);
        if (command->files.count > 1)
            put_path(reply->out, " b/", now);
        tp_put_char(reply->out, '\n');
    }
    if (command->files.count == 1)
        return;
    struct versions versions = { command,
                                 { words[GIT_OLD_FILE], words[GIT_NEW_FILE] },
                                 .homes = { old, now } };
    struct tp_error fault;
    const size_t start = reply->out->size;
    if (!compare(&versions, reply, &fault)) {
        reply->out->size = start;
        cli_report_error("mapdiff", &fault);
    }
    reply->no = false;
}

static bool check_picture(const struct cli_command *command, const char *path, struct tp_error *err)
{
    const char *extension = tp_path_extension(path);
    if (cli_is_standard(path))
        return !isatty(STDOUT_FILENO) || tp_fail(err, "a PNG picture is not for a terminal") ||
               tp_hint(err, "give --png a file's name, or send it down a pipe");
    return (!cli_is_an_input(command, path) &&
            (!*extension || strcasecmp(extension, ".png") == 0)) ||
           tp_fail(err, "--png would write a picture over \"%s\"", path) ||
           tp_hint(err, "the form is: mapdiff --png OUT.png A B");
}

static bool diff(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const struct diff_args *args = command->parsed;
    const size_t count = command->files.count;
    if (args->png && !check_picture(command, args->png, err))
        return false;
    if (count == GIT_ARGS || count == GIT_RENAME_ARGS ||
        (count == 1 && getenv("GIT_DIFF_PATH_TOTAL"))) {
        serve_git(command, reply);
        return true;
    }
    if (count != 2)
        return tp_fail(err, "found %zu map%s, expected two", count, tp_plural(count)) ||
               tp_hint(err, "the form is: mapdiff A B, where - is standard input");
    struct versions versions = { command,
                                 .paths = { command->files.items[0], command->files.items[1] } };
    return compare(&versions, reply, err);
}

/* clang-format off */
static const struct cli_verb verbs[] = { { .survey = diff, .files = "A B" }, { 0 } };

static const struct cli_option options[] = {
    { .name = "stat", .help = "only count what is added, removed and changed",
      .value = CLI_FLAG(struct diff_args, stat) },
    { .name = "png", .help = "also draw both maps, with the changes marked",
      .value = CLI_TEXT(struct diff_args, png, "OUT") },
    { 0 }
};

const struct cli_tool diff_tool = {
    .name = "mapdiff", .summary = "say what changed between two maps",
    .example = "mapnew 12x8 --fill grass > old.map\n"
               "mappaint rect 2,2,4,3 water old.map -o new.tmx\n"
               "mapdiff old.map new.tmx --png changes.png || echo 'They differ.'",
    .options = options, .verbs = verbs, .args_size = sizeof(struct diff_args),
};
/* clang-format on */
