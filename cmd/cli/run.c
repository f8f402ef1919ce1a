/* A tool from start to end: read, run the verb or the script, write. */
#include <signal.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/complete.h"
#include "cli/help.h"
#include "cli/job.h"
#include "cli/level_files.h"
#include "cli/output.h"
#include "cli/report.h"
#include "cli/shortage.h"
#include "model/embed.h"

enum status { YES, NO, TROUBLE };

/* One map, and where it came from and is going. */
struct task {
    struct tp_map *map;
    const char *input, *level;
    const struct tp_format *read_as; /* NULL for a map that the verb creates */
    const char *output;
    struct tp_maps world;
};

static const char *file_of(const struct task *task)
{
    return cli_is_standard(task->input) ? "-" : task->input;
}

static const struct tp_format *output_format(const struct cli_job *job,
                                             const struct tp_format *read_as)
{
    if (job->command.shared.in_place)
        return read_as;
    if (job->format)
        return job->format;
    return read_as == &tp_format_binary ? &tp_format_binary : &tp_format_text;
}

static bool write_result(const struct cli_job *job, const struct task *task, struct tp_error *err)
{
    const struct cli_command *command = &job->command;
    const struct tp_format *format = output_format(job, task->read_as);
    return cli_check_choices(command, task->read_as, format, err) &&
           cli_write_map(command, task->map, format,
                         command->shared.in_place ? task->input : task->output, err);
}

static bool answer(struct cli_job *job, const struct task *task, struct tp_error *err)
{
    const char *extension = tp_path_extension(tp_or_empty(task->output)),
               *to = job->command.shared.to;
    struct cli_meter meter;
    struct cli_sink sink;
    bool sound = cli_sink_open(&sink, task->output, err);
    struct cli_reply reply = {
        .out = &sink.out,
        .file = file_of(task),
        .format = to || !*extension ? to : extension + 1,
        .to_terminal = isatty(sink.out.descriptor),
        .progress = cli_meter_start(&meter, job->command.tool->name),
        .world = task->world,
        .output = sink.path,
        .is_named_as_file = job->command.shared.output_is_argument,
    };
    sound = sound && cli_command_perform(&job->command, task->map, &reply, err);
    /* If the writing failed, committing says so and names the right file. */
    if (sink.out.failure || (sound && !((reply.no || reply.went_elsewhere) && sink.path)))
        sound = cli_sink_commit(&sink, false, err);
    cli_reply_drop_state(&reply);
    cli_meter_stop(&meter);
    cli_sink_close(&sink);
    job->no |= reply.no;
    job->reply.troubled |= reply.troubled;
    return sound;
}

static bool run_script(struct cli_job *job, const struct task *task, struct tp_error *err)
{
    const struct cli_shared *shared = &job->command.shared;
    struct tp_output answers = { 0 };
    struct cli_reply reply = { .out = &answers, .file = file_of(task) };
    struct cli_script_outcome did = { 0 };
    bool sound = cli_script_run(&job->script, &job->command, task->map, &reply, &did, err) &&
                 tp_output_flush(&answers, err);
    if (sound && did.edited && did.answered && !shared->in_place && cli_is_standard(task->output))
        sound =
            tp_fail(err, "the script both changes the map and answers, and only one of those can "
                         "go to standard output") ||
            tp_hint(err, "save the map with -o FILE or -i");
    if (sound && (did.edited || !did.answered))
        sound = cli_choose_format(job, err) && write_result(job, task, err);
    else if (sound)
        sound = cli_check_answering(&job->command, err);
    if (sound && did.answered)
        sound = cli_send(&answers, did.edited ? NULL : task->output, err);
    tp_output_release(&answers);
    job->no |= reply.no;
    return sound;
}

static bool perform(struct cli_job *job, const struct task *task, struct tp_error *err)
{
    struct cli_command *command = &job->command;
    if (command->shared.embed && !tp_map_embed(task->map, err))
        return false;
    if (!command->verb)
        return run_script(job, task, err);
    if (cli_command_edits(command)) {
        struct cli_reply reply = { .file = file_of(task) };
        const bool sound =
            cli_command_perform(command, task->map, &reply, err) && write_result(job, task, err);
        cli_reply_drop_state(&reply);
        job->no |= reply.no;
        return sound;
    }
    if (!cli_check_choices(command, task->read_as, NULL, err))
        return false;
    if (!command->verb->gathers)
        return answer(job, task, err);
    job->reply.file = file_of(task);
    job->reply.level = task->level;
    return cli_command_perform(command, task->map, &job->reply, err);
}

static bool create(struct cli_job *job, struct tp_error *err)
{
    char *folder = tp_folder_named(".", err);
    const struct task task = { .map = folder ? tp_map_new(folder, &tp_file_loader, err) : NULL,
                               .output = job->command.shared.output };
    const bool sound = task.map && perform(job, &task, err);
    tp_map_free(task.map);
    free(folder);
    return sound;
}

static bool do_level(struct cli_job *job, struct cli_input *input, size_t level, const char *output,
                     struct tp_error *err)
{
    const tp_level_list *levels = &input->source.levels;
    const struct task task = {
        .map = cli_input_read(input, level, err),
        .input = input->path,
        .level = levels->count > 0 ? levels->items[level].name : NULL,
        .read_as = input->source.format,
        .output = output,
    };
    const bool sound = task.map && perform(job, &task, err);
    tp_map_free(task.map);
    return sound || (task.map && task.level && tp_while(err, "level \"%s\"", task.level));
}

static const char *output_extension(const struct cli_job *job, const struct tp_format *read_as)
{
    const struct cli_command *command = &job->command;
    if (command->verb && command->verb->draws)
        return tp_same_text(command->shared.to, "gif") ? ".gif" : ".png";
    if (command->verb && !cli_command_edits(command))
        return command->shared.json ? ".json" : ".tsv";
    return tp_or_empty(output_format(job, read_as)->extensions[0]);
}

static bool do_all_levels(struct cli_job *job, struct cli_input *input, struct tp_error *err)
{
    const tp_level_list *levels = &input->source.levels;
    const bool gathers = job->command.verb && job->command.verb->gathers;
    if (levels->count == 0 && !gathers)
        return tp_fail(err, "--all-levels does not apply to %s, which holds one map",
                       input->source.format->name);
    struct cli_level_files files = { .folder = job->command.shared.output };
    bool sound = job->command.verb || cli_choose_format(job, err);
    for (size_t i = 0; sound && i < TP_MAX(levels->count, 1); i++) {
        const char *output = gathers
                                 ? ""
                                 : cli_level_file(&files, levels->items[i].name,
                                                  output_extension(job, input->source.format), err);
        sound = output && do_level(job, input, i, output, err);
    }
    cli_level_files_release(&files);
    return sound;
}

/* One picture of all the levels, each in its place. */
static bool draw_world(struct cli_job *job, struct cli_input *input, struct tp_error *err)
{
    const tp_level_list *levels = &input->source.levels;
    struct tp_placed_map *maps = tp_alloc(levels->count, sizeof *maps, err);
    bool sound = maps != NULL;
    for (size_t i = 0; sound && i < levels->count; i++) {
        maps[i] = (struct tp_placed_map){ cli_input_read(input, i, err), levels->items[i].place };
        sound = maps[i].map != NULL;
    }
    sound = sound && perform(job,
                             &(struct task){ .map = maps[0].map,
                                             .input = input->path,
                                             .read_as = input->source.format,
                                             .output = job->command.shared.output,
                                             .world = { maps, levels->count } },
                             err);
    for (size_t i = 0; maps && i < levels->count; i++)
        tp_map_free(maps[i].map);
    free(maps);
    return sound;
}

static void report_failure(const struct cli_tool *tool, struct tp_error *err)
{
    cli_blame_memory(err);
    cli_report_error(tool->name, err);
    cli_watch_memory(); /* the next file may be smaller */
}

/* Reports its own failure. */
static bool do_file(struct cli_job *job, const char *path)
{
    const struct cli_command *command = &job->command;
    const bool wants_all = command->shared.all_levels ||
                           (command->verb && command->verb->gathers && !command->shared.level);
    struct tp_error err;
    struct cli_input input;
    size_t level;
    bool sound = cli_input_open(&input, command, path, &err), found = true;
    if (sound && wants_all)
        sound = do_all_levels(job, &input, &err);
    else if (sound && command->verb && command->verb->draws && !command->shared.level &&
             input.source.levels.count > 1)
        sound = draw_world(job, &input, &err);
    else if (sound)
        sound = (found = tp_source_find(&input.source, command->shared.level, &level, &err)) &&
                do_level(job, &input, level, command->shared.output, &err);

    if (!sound && !cli_is_standard(path))
        tp_error_in_file(&err, path);
    if (!sound)
        report_failure(command->tool, &err);
    for (size_t i = 0; !found && !command->shared.level && i < input.source.levels.count; i++)
        cli_report_note("level", "%s", input.source.levels.items[i].name);
    cli_input_close(&input);
    return sound;
}

static bool finish_gathering(struct cli_job *job, struct tp_error *err)
{
    const struct cli_verb *verb = job->command.verb;
    job->reply.json = job->command.shared.json;
    const bool sound = verb->survey
                           ? verb->survey(&job->command, &job->reply, err)
                           : !verb->finish || verb->finish(job->command.parsed, &job->reply, err);
    job->no |= job->reply.no;
    return sound && tp_output_flush(&job->gathered, err) &&
           (verb->saves || cli_send(&job->gathered, job->command.shared.output, err));
}

/* Sets `*reported` if there is no error left to report. */
static bool run(struct cli_job *job, bool *reported, struct tp_error *err)
{
    const struct cli_command *command = &job->command;
    if (command->shared.help || command->shared.version) {
        (command->shared.help ? cli_put_help : cli_put_version)(command->tool, &job->gathered);
        return tp_output_flush(&job->gathered, err) && cli_send(&job->gathered, NULL, err);
    }
    if (command->shared.completion)
        return cli_put_completion(command, &job->gathered, err) &&
               tp_output_flush(&job->gathered, err) && cli_send(&job->gathered, NULL, err);
    if (!cli_check_usage(job, err))
        return false;
    if (command->verb && command->verb->creates && !command->verb->survey)
        return create(job, err);

    job->reply = (struct cli_reply){ .out = &job->gathered, .several = command->files.count > 1 };
    if (command->verb && command->verb->survey)
        return finish_gathering(job, err);
    /* One bad file does not keep the others from being rewritten. */
    for (size_t i = 0; i < TP_MAX(command->files.count, 1); i++)
        *reported |= !do_file(job, command->files.count > 0 ? command->files.items[i] : NULL);
    return !*reported && (!command->verb || !command->verb->gathers || finish_gathering(job, err));
}

int cli_run(const struct cli_tool *tool, int argc, char **argv)
{
    /* A closed pipe ends a tool quietly, whatever its parent chose; a file too large is an error.
     */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    cli_watch_memory();

    struct cli_job job = { .command = { .tool = tool } };
    struct tp_error err;
    bool reported = false;
    const bool sound = cli_command_parse(&job.command, argc, argv, &err) &&
                       run(&job, &reported, &err) && cli_check_memory(&err);
    if (!sound && !reported)
        report_failure(tool, &err);

    cli_reply_drop_state(&job.reply);
    tp_output_release(&job.gathered);
    cli_script_release(&job.script);
    cli_command_release(&job.command);
    if (!sound || job.reply.troubled)
        return TROUBLE;
    return job.no ? NO : YES;
}
