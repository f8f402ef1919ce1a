/* A tool from start to end: read, run the verb or the script, write. */
#include <signal.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/files.h"
#include "cli/help.h"
#include "cli/report.h"
#include "cli/script.h"

enum status { YES, NO, TROUBLE };

struct job {
    struct cli_command command;
    struct cli_script script;
    const struct tp_format *format; /* that -t or -o chose for a map, if either did */
    bool no;
};

static bool choose_format(struct job *job, struct tp_error *err)
{
    const struct cli_shared *shared = &job->command.shared;
    if (shared->to)
        return (job->format = tp_format_named(shared->to, TP_FOR_WRITING, err)) != NULL;
    if (!shared->output || !*tp_path_extension(shared->output))
        return true;
    job->format = tp_format_for_file(shared->output, err);
    if (!job->format)
        tp_error_in_file(err, shared->output);
    return job->format != NULL;
}

static bool check_in_place(const struct cli_command *command, struct tp_error *err)
{
    if (command->shared.output || command->shared.to)
        return tp_fail(err,
                       "-i rewrites each FILE in its own format, so it cannot go with -o or -t");
    for (size_t i = 0; i < command->files.count; i++)
        if (cli_is_standard(command->files.items[i]))
            return tp_fail(err, "-i cannot rewrite standard input");
    return command->files.count > 0 || tp_fail(err, "-i needs a FILE to rewrite");
}

/* Text that is not UTF-8 could not be saved in a map. A file's name may be anything. */
static bool check_encoding(const struct cli_command *command, struct tp_error *err)
{
    for (size_t i = 0; i < command->args.count; i++)
        if (tp_utf8_fault(command->args.items[i]))
            return tp_fail(err, "the argument \"%s\" is not UTF-8", command->args.items[i]);
    return true;
}

/* Finds what mistakes it can before any input is read. */
static bool check(struct job *job, struct tp_error *err)
{
    struct cli_command *command = &job->command;
    const struct cli_shared *shared = &command->shared;
    if (!check_encoding(command, err) || (shared->in_place && !check_in_place(command, err)))
        return false;
    if (shared->script) {
        if (cli_is_standard(shared->script) &&
            (command->files.count == 0 || cli_is_standard(command->files.items[0])))
            return tp_fail(err, "the script and the map cannot both come from standard input");
        return cli_script_load(&job->script, shared->script, err);
    }
    if (!cli_command_bind(command, NULL, err))
        return false;
    if (cli_command_edits(command))
        return (!shared->json ||
                tp_fail(err, "--mark passes the map on, so it cannot go with --json")) &&
               choose_format(job, err);
    if (!shared->in_place && (!shared->to || command->verb->draws))
        return true;
    return tp_fail(err, "%s is for a map, and this prints an answer",
                   shared->in_place ? "-i" : "-t") ||
           (command->verb->marks && tp_hint(err, "add --mark NAME to put the answer in the map"));
}

static struct tp_map *blank_map(struct tp_error *err)
{
    char *folder = tp_folder_named(".", err);
    struct tp_map *map = folder ? tp_map_new(folder, &tp_file_loader, err) : NULL;
    free(folder);
    return map;
}

static bool write_result(const struct job *job, struct tp_map *map, const char *path,
                         const struct tp_format *read_as, struct tp_error *err)
{
    const struct cli_command *command = &job->command;
    const struct tp_format *native = read_as == &tp_format_binary ? read_as : &tp_format_text;
    if (!command->shared.in_place)
        return cli_write_map(command, map, job->format ? job->format : native,
                             command->shared.output, err);
    if (!read_as->write)
        return tp_fail(err, "the %s format cannot be written, so -i cannot rewrite this file",
                       read_as->name) ||
               tp_hint(err, "save it as a native map with -o NAME.map");
    return cli_write_map(command, map, read_as, path, err);
}

static bool answer(struct job *job, struct tp_map *map, struct tp_error *err)
{
    const struct cli_shared *shared = &job->command.shared;
    const char *extension = tp_path_extension(tp_or_empty(shared->output));
    struct cli_meter meter;
    struct cli_sink sink;
    bool sound = cli_sink_open(&sink, shared->output, err);
    struct cli_reply reply = {
        .out = &sink.out,
        .format = shared->to || !*extension ? shared->to : extension + 1,
        .to_terminal = isatty(sink.out.descriptor),
        .progress = cli_meter_start(&meter, job->command.tool->name),
    };
    sound = sound && cli_command_perform(&job->command, map, &reply, err);
    /* If the writing failed, committing says so and names the right file. */
    sound = (sound || sink.out.failure) && cli_sink_commit(&sink, false, err);
    cli_meter_stop(&meter);
    cli_sink_close(&sink);
    job->no |= reply.no;
    return sound;
}

static bool send_answers(const struct tp_output *answers, const char *path, struct tp_error *err)
{
    struct cli_sink sink;
    bool sound = cli_sink_open(&sink, path, err);
    if (sound)
        tp_put_bytes(&sink.out, answers->bytes, answers->size);
    sound = sound && cli_sink_commit(&sink, false, err);
    cli_sink_close(&sink);
    return sound;
}

static bool run_script(struct job *job, struct tp_map *map, const char *path,
                       const struct tp_format *read_as, struct tp_error *err)
{
    const struct cli_shared *shared = &job->command.shared;
    struct tp_output answers = { 0 };
    struct cli_reply reply = { .out = &answers };
    struct cli_script_outcome did = { 0 };
    bool sound = cli_script_run(&job->script, &job->command, map, &reply, &did, err) &&
                 tp_output_flush(&answers, err);
    if (sound && did.edited && did.answered && !shared->in_place && cli_is_standard(shared->output))
        sound =
            tp_fail(err, "the script both changes the map and answers, and only one of those can "
                         "go to standard output") ||
            tp_hint(err, "save the map with -o FILE or -i");
    if (sound && (did.edited || !did.answered))
        sound = choose_format(job, err) && write_result(job, map, path, read_as, err);
    if (sound && did.answered)
        sound = send_answers(&answers, did.edited ? NULL : shared->output, err);
    tp_output_release(&answers);
    job->no |= reply.no;
    return sound;
}

static bool process(struct job *job, const char *path, struct tp_error *err)
{
    struct cli_command *command = &job->command;
    const struct tp_format *read_as = &tp_format_text;
    struct tp_map *map = command->verb && command->verb->creates
                             ? blank_map(err)
                             : cli_read_map(command, path, &read_as, err);
    if (!map)
        return false;
    bool sound;
    if (!command->verb) {
        sound = run_script(job, map, path, read_as, err);
    } else if (!cli_command_edits(command)) {
        sound = answer(job, map, err);
    } else {
        struct cli_reply reply = { 0 };
        sound = cli_command_perform(command, map, &reply, err) &&
                write_result(job, map, path, read_as, err);
        job->no |= reply.no;
    }
    if (!sound && !cli_is_standard(path))
        tp_error_in_file(err, path);
    tp_map_free(map);
    return sound;
}

static bool print(void (*put)(const struct cli_tool *, struct tp_output *),
                  const struct cli_tool *tool, struct tp_error *err)
{
    struct tp_output text = { 0 };
    put(tool, &text);
    const bool sound = tp_output_flush(&text, err) && send_answers(&text, NULL, err);
    tp_output_release(&text);
    return sound;
}

static bool check_not_waiting(const struct cli_command *command, struct tp_error *err)
{
    if ((command->verb && command->verb->creates) || command->files.count > 0 ||
        !isatty(STDIN_FILENO))
        return true;
    struct tp_output usage = { 0 };
    cli_put_usage(command->tool, &usage);
    if (tp_output_flush(&usage, err)) {
        tp_error_set(err, "there is no map to read: give a FILE, or pipe one in");
        tp_error_hint(err, "%.*s; see --help", (int)usage.size - 1, usage.bytes);
    }
    tp_output_release(&usage);
    return false;
}

static enum status run(struct job *job, int argc, char **argv)
{
    struct cli_command *command = &job->command;
    struct tp_error err;
    bool sound = cli_command_parse(command, argc, argv, &err);
    const bool only_prints = sound && (command->shared.help || command->shared.version);
    if (only_prints)
        sound = print(command->shared.help ? cli_put_help : cli_put_version, command->tool, &err);
    else
        sound = sound && check(job, &err) && check_not_waiting(command, &err);
    if (!sound)
        cli_report_error(command->tool->name, &err);
    if (!sound || only_prints)
        return sound ? YES : TROUBLE;

    /* One bad file does not keep the others from being rewritten. */
    for (size_t i = 0; i < TP_MAX(command->files.count, 1); i++) {
        if (!process(job, command->files.count > 0 ? command->files.items[i] : NULL, &err)) {
            cli_report_error(command->tool->name, &err);
            sound = false;
        }
    }
    if (!sound)
        return TROUBLE;
    return job->no ? NO : YES;
}

int cli_run(const struct cli_tool *tool, int argc, char **argv)
{
    /* A closed pipe ends a tool quietly, whatever its parent chose; a file too large is an error.
     */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);

    struct job job = { .command = { .tool = tool } };
    const enum status status = run(&job, argc, argv);
    cli_script_release(&job.script);
    cli_command_release(&job.command);
    return (int)status;
}
