/* Merges two versions of a map, for a user or for git. */
#include "edit/merge.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/job.h"
#include "cli/output.h"
#include "cli/report.h"
#include "format/rewrite.h"
#include "verbs/diff_report.h"
#include "verbs/diff_versions.h"
#include "verbs/tools.h"

struct merge_args {
    const char *path;
    bool in_place, json; /* are shared options, listed again so that help is true of them */
};

/* That is how git says that both sides added the file. An empty pipe is still a failure upstream.
 */
static bool is_nothing(const char *path)
{
    struct stat status;
    return strcmp(path, "/dev/null") == 0 ||
           (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0);
}

static bool list_conflicts(const struct cli_command *command, const char *name,
                           const struct tp_changes *conflicts, struct tp_error *err)
{
    const size_t count = conflicts->list.count;
    if (count > 0 && !command->shared.json)
        cli_report_note("mapmerge", "%s: %zu conflict%s; see \"man mapmerge\" to resolve %s", name,
                        count, tp_plural(count), count == 1 ? "it" : "them");
    struct tp_output out = tp_output_to(STDERR_FILENO);
    struct record record =
        record_begin(&(struct cli_reply){ .out = &out, .json = command->shared.json });
    report_conflicts(&record, conflicts);
    record_end(&record);
    const bool sound = tp_output_flush(&out, err);
    tp_output_release(&out);
    return sound;
}

/* Any side file is left out: it would lie beside the copy, not the map, and the branch that needs
 * it has it. */
static bool rewrite_copy(const struct cli_command *command, struct tp_map *map,
                         const struct tp_format *format, const char *path, struct tp_error *err)
{
    struct tp_input original;
    struct tp_output bytes = { 0 };
    struct tp_export to = { .out = &bytes, .options = cli_format_options(command), .name = "map" };
    const bool sound =
        cli_read_file(path, &original, err) &&
        tp_map_rewrite(map, format, (struct tp_text){ original.next, original.available }, &to,
                       err) &&
        tp_output_flush(&bytes, err) && cli_send(&bytes, path, err);
    tp_export_release(&to);
    tp_output_release(&bytes);
    tp_input_release(&original);
    return sound;
}

static bool save(const struct versions *versions, const struct tp_format *chosen,
                 struct tp_error *err)
{
    const struct cli_command *command = versions->command;
    const char *ours = versions->paths[TP_OURS];
    const struct tp_format *own = versions->inputs[TP_OURS].source.format;
    const struct tp_format *native = own == &tp_format_binary ? own : &tp_format_text;
    const struct tp_format *format = command->shared.in_place ? own : chosen ? chosen : native;
    const bool is_copy =
        versions->homes[TP_OURS] || tp_starts_with(tp_path_name(ours), ".merge_file_");
    if (!cli_check_choices(command, own, format, err))
        return false;
    if (command->shared.in_place && is_copy && format != native)
        return rewrite_copy(command, versions->maps[TP_OURS], format, ours, err);
    return cli_write_map(command, versions->maps[TP_OURS], format,
                         command->shared.in_place ? ours : command->shared.output, err);
}

static bool merge(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const char *const *files = command->files.items;
    const char *home = ((const struct merge_args *)command->parsed)->path;
    if (command->files.count != TP_SIDES)
        return tp_fail(err, "found %zu map%s, expected three", command->files.count,
                       tp_plural(command->files.count)) ||
               tp_hint(err, "the form is: mapmerge BASE OURS THEIRS");
    struct versions versions = { command,
                                 { files[TP_BASE], files[TP_OURS], files[TP_THEIRS] },
                                 { is_nothing(files[TP_BASE]) },
                                 .homes = { home, home, home } };
    const char *name = home ? home : cli_input_name(files[TP_OURS]);
    struct cli_job job = { .command = *command };
    struct tp_changes conflicts = { 0 };
    const bool sound = cli_choose_format(&job, err) && versions_open(&versions, err) &&
                       versions_read(&versions, command->shared.level, true, err) &&
                       tp_merge(versions.maps[TP_BASE], versions.maps[TP_OURS],
                                versions.maps[TP_THEIRS], &conflicts, err) &&
                       list_conflicts(command, name, &conflicts, err) &&
                       save(&versions, job.format, err);
    if (!sound)
        tp_error_in_file(err, name);
    reply->no = conflicts.list.count > 0;
    tp_changes_release(&conflicts);
    versions_close(&versions);
    return sound;
}

/* clang-format off */
static const struct cli_verb verbs[] = {
    { .survey = merge, .saves = true, .files = "BASE OURS THEIRS" }, { 0 }
};

static const struct cli_option options[] = {
    { .name = "in-place", .letter = 'i', .help = "write the result over OURS, in its own format",
      .value = CLI_FLAG(struct merge_args, in_place) },
    { .name = "json", .help = "list the conflicts in JSON",
      .value = CLI_FLAG(struct merge_args, json) },
    { .name = "path", .help = "the three are copies of this map, as git's %P",
      .value = CLI_TEXT(struct merge_args, path, "FILE") },
    { 0 }
};

const struct cli_tool merge_tool = {
    .name = "mapmerge", .summary = "merge two versions of a map, given the one they began from",
    .example = "mapnew 12x8 --fill grass > base.map\n"
               "mappaint rect 1,1,3,3 water base.map > ours.map\n"
               "mappaint line 0,6 11,6 road base.map > theirs.map\n"
               "mapmerge base.map ours.map theirs.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct merge_args),
};
/* clang-format on */
