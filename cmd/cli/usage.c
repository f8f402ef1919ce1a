/* The mistakes in a command line that only its parts together show. */
#include <unistd.h>

#include "base/path.h"
#include "cli/help.h"
#include "cli/job.h"

bool cli_choose_format(struct cli_job *job, struct tp_error *err)
{
    const struct cli_shared *shared = &job->command.shared;
    if (shared->to)
        return (job->format = tp_format_named(shared->to, TP_FOR_WRITING, err)) != NULL;
    if (!shared->output || shared->all_levels || !*tp_path_extension(shared->output))
        return true;
    job->format = tp_format_for_file(shared->output, err);
    if (!job->format)
        tp_error_in_file(err, shared->output);
    return job->format != NULL;
}

static bool is_heeded(const struct cli_command *command, const char *name,
                      const struct tp_format *read_as, const struct tp_format *written_as)
{
    if (strcmp(name, "layer") == 0)
        return cli_option_named(command->tool->options, name) ||
               (written_as && written_as->keeps == TP_KEEPS_PART);
    return (read_as && tp_format_has_option(read_as, name)) ||
           (written_as && tp_format_has_option(written_as, name));
}

bool cli_check_choices(const struct cli_command *command, const struct tp_format *read_as,
                       const struct tp_format *written_as, struct tp_error *err)
{
    for (size_t i = 0; i < command->choices.count; i++) {
        const char *name = command->choices.items[i].name;
        if (!is_heeded(command, name, read_as, written_as))
            return tp_fail(err, "--%s does not apply to %s%s%s", name,
                           read_as ? read_as->name : command->tool->name,
                           written_as ? " written as " : "", written_as ? written_as->name : "") ||
                   tp_hint(err, "mapconv(1) says which formats take it");
    }
    return true;
}

static bool check_in_place(const struct cli_command *command, struct tp_error *err)
{
    const struct cli_shared *shared = &command->shared;
    if (shared->output || shared->to || shared->all_levels)
        return tp_fail(err,
                       "-i rewrites each FILE in its own format, so it cannot go with -o or -t");
    for (size_t i = 0; i < command->files.count; i++)
        if (cli_is_standard(command->files.items[i]))
            return tp_fail(err, "-i cannot rewrite standard input");
    return command->files.count > 0 || tp_fail(err, "-i needs a FILE to rewrite");
}

static bool check_args(const struct cli_command *command, struct tp_error *err)
{
    /* Text that is not UTF-8 could not be saved in a map. A file's name may be anything. */
    for (size_t i = 0; i < command->args.count; i++)
        if (tp_utf8_fault(command->args.items[i]))
            return tp_fail(err, "the argument \"%s\" is not UTF-8", command->args.items[i]);
    if (command->args.count == 0 || command->files.count > 0)
        return true;
    const char *last = command->args.items[command->args.count - 1];
    const struct cli_value *arg = &command->verb->args[CLI_MAX_ARGS - 1];
    while (!arg->type)
        arg--;
    return !(arg->type->needs_map || arg->type == &cli_brush) || !*tp_path_extension(last) ||
           access(last, F_OK) != 0 ||
           tp_fail(err, "%s is missing before the file \"%s\"", cli_label(arg), last);
}

bool cli_check_answering(const struct cli_command *command, struct tp_error *err)
{
    const struct cli_shared *shared = &command->shared;
    struct tp_error unknown;
    const struct tp_format *format =
        shared->output ? tp_format_for_file(shared->output, &unknown) : NULL;
    const bool names_a_map = format && format->keeps != TP_KEEPS_PART &&
                             strcmp(tp_path_extension(shared->output), ".json") != 0;
    if (shared->output && (names_a_map || cli_is_an_input(command, shared->output)))
        tp_error_set(err, "\"%s\" is for a map, and an answer would take its place",
                     shared->output);
    else if (command->verb &&
             (shared->in_place || (shared->to && !command->verb->draws && !command->verb->exports)))
        tp_error_set(err, "%s is for a map, and this prints an answer",
                     shared->in_place ? "-i" : "-t");
    else
        return true;
    if (command->verb && command->verb->passes)
        return tp_hint(err, "add --pass for the map as it ends up");
    return command->verb && command->verb->marks &&
           tp_hint(err, "add --mark NAME to put the answer in the map");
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

static bool check_verb(struct cli_job *job, struct tp_error *err)
{
    struct cli_command *command = &job->command;
    if (!cli_command_bind(command, NULL, err))
        return false;
    if (!cli_command_edits(command))
        return command->verb->saves || cli_check_answering(command, err);
    return (!command->shared.json ||
            tp_fail(err, "--%s passes the map on, so it cannot go with --json",
                    command->shared.mark ? "mark" : "pass")) &&
           cli_choose_format(job, err);
}

bool cli_check_usage(struct cli_job *job, struct tp_error *err)
{
    const struct cli_command *command = &job->command;
    const struct cli_shared *shared = &command->shared;
    if (!check_args(command, err) || (shared->in_place && !check_in_place(command, err)))
        return false;
    if (shared->all_levels && shared->level)
        return tp_fail(err, "give either --level or --all-levels");
    if (shared->all_levels && cli_is_standard(shared->output) && !cli_takes_many(command->verb))
        return tp_fail(err, "--all-levels writes a file for each, so it needs -o DIR");
    if (!shared->script)
        return check_verb(job, err) && check_not_waiting(command, err);
    if (cli_is_standard(shared->script) &&
        (command->files.count == 0 || cli_is_standard(command->files.items[0])))
        return tp_fail(err, "the script and the map cannot both come from standard input");
    return cli_script_load(&job->script, shared->script, err) && check_not_waiting(command, err);
}
