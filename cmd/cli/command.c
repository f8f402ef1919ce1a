#include "cli/command.h"

#include <strings.h>
#include <unistd.h>

#include "base/nearest.h"
#include "base/number.h"
#include "base/path.h"

/* clang-format off */
const struct cli_option cli_shared_options[] = {
    { .name = "output", .letter = 'o', .help = "write to this file, in its extension's format",
      .value = CLI_TEXT(struct cli_shared, output, "FILE") },
    { .name = "in-place", .letter = 'i', .help = "rewrite each FILE in its own format",
      .value = CLI_FLAG(struct cli_shared, in_place) },
    { .name = "to", .letter = 't', .help = "write this format",
      .value = CLI_TEXT(struct cli_shared, to, "FORMAT") },
    { .name = "input-format", .letter = 'f', .help = "read this format, whatever the content says",
      .value = CLI_TEXT(struct cli_shared, input_format, "FORMAT") },
    { .name = "layer", .letter = 'l', .help = "layer to write, in a format that holds only one",
      .value = CLI_TEXT(struct cli_shared, layer, "LAYER") },
    { .name = "script", .letter = 's', .help = "run the verbs in this file, all or nothing",
      .value = CLI_TEXT(struct cli_shared, script, "SCRIPT") },
    { .name = "root", .help = "folder that the input's paths start from",
      .value = CLI_TEXT(struct cli_shared, root, "DIR") },
    { .name = "level", .help = "level to read, from a project or a world",
      .value = CLI_TEXT(struct cli_shared, level, "NAME") },
    { .name = "all-levels", .help = "do each level, into the folder that -o names",
      .value = CLI_FLAG(struct cli_shared, all_levels) },
    { .name = "embed", .help = "copy tilesets and templates into the map",
      .value = CLI_FLAG(struct cli_shared, embed) },
    { .name = "mark", .help = "pass the map on, with the answer as this data layer",
      .value = CLI_TEXT(struct cli_shared, mark, "NAME") },
    { .name = "pass", .help = "pass the map on as it ends up, and print no answer",
      .value = CLI_FLAG(struct cli_shared, pass) },
    { .name = "json", .help = "answer in JSON", .value = CLI_FLAG(struct cli_shared, json) },
    { .name = "seed", .help = "seed for random choices",
      .value = CLI_INT(struct cli_shared, seed, "N", 0, INFINITY, NULL) },
    { .name = "completion", .help = "print the script that completes this tool in a shell",
      .value = CLI_TEXT(struct cli_shared, completion, "SHELL") },
    { .name = "help", .letter = 'h', .help = "show this help",
      .value = CLI_FLAG(struct cli_shared, help) },
    { .name = "version", .help = "show the version", .value = CLI_FLAG(struct cli_shared, version) },
    { 0 }
};
/* clang-format on */

enum { FIRST_LONG = 256 }; /* what getopt_long returns for the first long option */

const struct cli_option *cli_option_named(const struct cli_option *table, const char *name)
{
    for (; table && table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

struct cli_option cli_option_of_format(const struct tp_format_option *option)
{
    return (struct cli_option){
        .name = option->name,
        .help = option->help,
        .value = { .type = option->label ? &cli_text : &cli_flag,
                   .label = option->label,
                   .words = option->words },
    };
}

void cli_put_synopsis(const struct cli_verb *verb, struct tp_output *out)
{
    if (verb->name)
        tp_put_format(out, " %s", verb->name);
    for (size_t i = 0; i < CLI_MAX_ARGS && verb->args[i].type; i++)
        tp_put_format(out, " %s", cli_label(&verb->args[i]));
}

/* The place in `known` of the option whose name is the first `length` bytes, or the count. */
static size_t find_known(const struct cli_command *command, const char *name, size_t length)
{
    size_t i = 0;
    while (i < command->known.count && (strncmp(command->known.items[i]->name, name, length) != 0 ||
                                        command->known.items[i]->name[length]))
        i++;
    return i;
}

static bool learn(struct cli_command *command, const struct cli_option *table, struct tp_error *err)
{
    for (; table && table->name; table++) {
        if (find_known(command, table->name, strlen(table->name)) < command->known.count)
            continue;
        const bool has_value = table->value.type != &cli_flag;
        const struct option entry = { table->name, has_value, NULL,
                                      FIRST_LONG + (int)command->known.count };
        if (!tp_list_push(&command->long_options, entry, err) ||
            !tp_list_push(&command->known, table, err))
            return false;
        if (table->letter)
            strncat(command->letters, (char[]){ table->letter, has_value ? ':' : '\0', '\0' },
                    sizeof command->letters - strlen(command->letters) - 1);
    }
    return true;
}

static bool learn_formats(struct cli_command *command, struct tp_error *err)
{
    for (const struct tp_format *const *format = tp_formats; *format; format++)
        for (const struct tp_format_option *option = (*format)->options; option && option->name;
             option++)
            if (!tp_list_push(&command->format_options, cli_option_of_format(option), err))
                return false;
    return tp_list_add(&command->format_options, err) &&
           learn(command, command->format_options.items, err);
}

/* A tool's own option hides a format's of the same name. */
static bool is_for_format(const struct cli_command *command, const struct cli_option *option)
{
    for (size_t i = 0; i < command->format_options.count; i++)
        if (option == &command->format_options.items[i])
            return true;
    return false;
}

static bool prepare(struct cli_command *command, struct tp_error *err)
{
    /* Words come back in their order, and a missing value is told from an unknown option. */
    memcpy(command->letters, "-:", sizeof "-:");
    bool sound =
        learn(command, cli_shared_options, err) && learn(command, command->tool->options, err);
    for (const struct cli_verb *verb = command->tool->verbs; sound && cli_is_verb(verb); verb++)
        sound = learn(command, verb->options, err);
    return sound && (command->outer || learn_formats(command, err)) &&
           tp_list_add(&command->long_options, err) &&
           (command->parsed = tp_alloc(1, TP_MAX(command->tool->args_size, 1), err));
}

static bool fail_option(const struct cli_command *command, const char *word, struct tp_error *err)
{
    struct tp_nearest nearest = { .typed = word + strspn(word, "-") };
    for (size_t i = 0; i < command->known.count; i++)
        tp_nearest_offer(&nearest, command->known.items[i]->name);
    tp_error_set(err, "there is no option %s", word);
    if (nearest.best[0].distance <= 3 && word[2])
        return tp_hint(err, "did you mean --%s?", nearest.best[0].name);
    return tp_hint(err, "\"%s --help\" lists the options", command->tool->name);
}

static bool note_option(struct cli_command *command, int code, const char *word,
                        struct tp_error *err)
{
    /* getopt_long accepts abbreviations, but each new option would then break some script. */
    if (word[1] == '-' &&
        find_known(command, word + 2, strcspn(word + 2, "=")) == command->known.count)
        return fail_option(command, word, err);
    if (code == ':')
        return tp_fail(err, "the option %s needs a value", word);
    if (code == '?')
        return word[1] == '-'
                   ? tp_fail(err, "the option %.*s takes no value", (int)strcspn(word, "="), word)
                   : fail_option(command, word, err);
    size_t place = code >= FIRST_LONG ? (size_t)(code - FIRST_LONG) : 0;
    while (code < FIRST_LONG && command->known.items[place]->letter != code)
        place++;
    const struct cli_given given = { command->known.items[place], tp_or_empty(optarg) };
    const struct tp_choice choice = { given.option->name, given.value };
    if (is_for_format(command, given.option))
        return tp_list_push(&command->choices, choice, err);
    return tp_list_push(&command->options, given, err) &&
           (given.option->letter != 'l' || tp_list_push(&command->choices, choice, err));
}

bool cli_is_option(const char *word)
{
    return word[0] == '-' && word[1] && !tp_is_digit(word[1 + (word[1] == '.')]);
}

/* Leaves every word that is not an option in `files`, for now. */
static bool sort_words(struct cli_command *command, int count, char **words, struct tp_error *err)
{
    /* A call with nothing to parse makes it start afresh, so that optind can be moved. */
    optind = 0;
    getopt_long(1, words, command->letters, command->long_options.items, NULL);
    for (bool options_ended = false; optind < count;) {
        const char *word = words[optind];
        if (options_ended || !cli_is_option(word)) {
            if (!tp_list_push(&command->files, words[optind++], err))
                return false;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            optind++;
        } else if (!note_option(command,
                                getopt_long(count, words, command->letters,
                                            command->long_options.items, NULL),
                                word, err)) {
            return false;
        }
    }
    return true;
}

size_t cli_words_naming(const struct cli_verb *verb, const char *first, const char *second)
{
    const char *name = tp_or_empty(verb->name);
    const size_t length = strlen(first);
    if (*name != *first || strncmp(name, first, length) != 0)
        return 0;
    return !name[length]                                                   ? 1
           : name[length] == ' ' && strcmp(name + length + 1, second) == 0 ? 2
                                                                           : 0;
}

static size_t find_verb(struct cli_command *command, const char *first, const char *second,
                        struct tp_error *err)
{
    const struct cli_verb *verbs = command->tool->verbs;
    for (command->verb = verbs; cli_is_verb(command->verb); command->verb++) {
        const size_t count = cli_words_naming(command->verb, first, second);
        if (count > 0)
            return count;
    }
    struct tp_nearest nearest = { .typed = first }, within = { .typed = second };
    for (const struct cli_verb *verb = verbs; cli_is_verb(verb); verb++) {
        const bool is_of_family =
            *first && tp_starts_with(verb->name, first) && verb->name[strlen(first)] == ' ';
        tp_nearest_offer(is_of_family ? &within : &nearest,
                         verb->name + (is_of_family ? strlen(first) + 1 : 0));
    }
    if (within.offered > 0)
        tp_error_set(err, *second ? "there is no verb \"%s %s\"" : "%s needs a second word%s",
                     first, second);
    else
        tp_error_set(err, *first ? "there is no verb \"%s\"" : "a verb is needed%s", first);
    tp_nearest_hint(within.offered > 0 ? &within : &nearest,
                    within.offered > 0 ? "choices" : "verbs", err);
    return 0;
}

static bool fail_usage(const struct cli_command *command, struct tp_error *err)
{
    struct tp_output synopsis = { 0 };
    struct tp_error ignored;
    cli_put_synopsis(command->verb, &synopsis);
    tp_error_hint(err, "the form is: %s%s%s", command->tool->name,
                  tp_or_empty(tp_output_text(&synopsis, &ignored)),
                  command->verb->creates || command->outer ? "" : " [FILE]");
    tp_output_release(&synopsis);
    return false;
}

static bool is_picture_name(const char *path)
{
    static const char *const kinds[] = {
        ".png", ".apng", ".gif", ".jpg", ".jpeg", ".bmp", ".webp"
    };
    for (size_t i = 0; i < TP_COUNT(kinds); i++)
        if (strcasecmp(tp_path_extension(path), kinds[i]) == 0)
            return true;
    return false;
}

/* Moves the verb's arguments out of `files`, from the word at `next`. */
static bool take_args(struct cli_command *command, size_t next, struct tp_error *err)
{
    const char **words = command->files.items;
    const size_t count = command->files.count;
    command->files.count = 0;
    for (size_t i = 0; i < CLI_MAX_ARGS && command->verb->args[i].type; i++) {
        const struct cli_value *arg = &command->verb->args[i];
        const bool is_last = i + 1 == CLI_MAX_ARGS || !arg[1].type;
        const size_t had = command->args.count;
        for (; next < count && (arg->type->is_extra || command->args.count == had); next++) {
            const bool fits = !arg->type->is_extra ||
                              (arg->type->is_extra(words[next]) && (is_last || next + 1 < count));
            if (!fits && !is_last)
                break;
            if (!fits)
                words[command->files.count++] = words[next];
            else if (!tp_list_push(&command->args, words[next], err))
                return false;
        }
        command->arg_starts[i] = had;
        command->arg_starts[i + 1] = command->args.count;
        if (command->args.count == had && !arg->may_be_none)
            return tp_fail(err, "%s is missing", cli_label(arg)) || fail_usage(command, err);
    }
    while (next < count)
        words[command->files.count++] = words[next++];

    if (command->verb->draws && command->files.count == 2 && !command->shared.output &&
        is_picture_name(words[1])) {
        command->shared.output = words[--command->files.count];
        command->shared.output_is_argument = true;
    }
    const size_t allowed = command->verb->creates || command->outer ? 0 : 1;
    return command->files.count <= allowed ||
           ((command->shared.in_place || cli_takes_many(command->verb)) && allowed) ||
           tp_fail(err, "there are too many arguments, from \"%s\" on", words[allowed]) ||
           (command->verb->name ? fail_usage(command, err)
                                : tp_hint(err, "to name the output, write -o FILE"));
}

static bool bind_value(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *parsed, struct tp_error *err)
{
    return (value->type->needs_map && !map) ||
           value->type->parse(value, text, map, (char *)parsed + value->offset, err);
}

/* Gathers what was given for the option at the end of `lists`, defaults first. */
static bool gather(struct cli_command *command, const struct cli_command *from, const char *name,
                   struct tp_error *err)
{
    for (size_t i = 0; from && i < from->options.count; i++)
        if (strcmp(from->options.items[i].option->name, name) == 0 &&
            !tp_list_push(&command->lists, from->options.items[i].value, err))
            return false;
    return true;
}

static bool bind_options(struct cli_command *command, const struct cli_option *table,
                         struct tp_map *map, void *parsed, struct tp_error *err)
{
    for (; table && table->name; table++) {
        const struct cli_value *value = &table->value;
        const size_t first = command->lists.count;
        if (!gather(command, command->outer, table->name, err) ||
            !gather(command, command, table->name, err))
            return false;
        const size_t count = command->lists.count - first;
        const char *text = count > 0 ? command->lists.items[first + count - 1] : value->fallback;
        if (!value->type->parse) {
            const struct tp_strings list = { count ? command->lists.items + first : NULL, count };
            memcpy((char *)parsed + value->offset, &list, sizeof list);
        } else if ((text || value->type == &cli_layer) &&
                   !bind_value(value, text, map, parsed, err)) {
            return !value->type->needs_map && tp_while(err, "--%s", table->name);
        }
    }
    return true;
}

/* Lists point into `lists`, so it is given all the room that it can need before any is made. */
static bool clear_lists(struct cli_command *command, struct tp_error *err)
{
    const size_t most =
        command->options.count + (command->outer ? command->outer->options.count : 0);
    while (command->lists.capacity < most)
        if (!tp_list_add(&command->lists, err))
            return false;
    command->lists.count = 0;
    return true;
}

bool cli_option_applies(const struct cli_command *command, const struct cli_verb *verb,
                        const char *name)
{
    if (strcmp(name, "mark") == 0)
        return verb->marks;
    if (strcmp(name, "json") == 0)
        return !verb->run && !verb->draws && !verb->creates;
    if (strcmp(name, "pass") == 0)
        return verb->passes;
    if (cli_option_named(cli_shared_options, name))
        return !command->outer || strcmp(name, "layer") == 0 || strcmp(name, "seed") == 0;
    return cli_option_named(command->tool->options, name) || cli_option_named(verb->options, name);
}

/* One that only some other verb takes may still be meant for a format. */
static bool check_option(struct cli_command *command, struct cli_given given, struct tp_error *err)
{
    const char *name = given.option->name;
    const struct cli_verb *verb = command->verb;
    const bool applies = cli_option_applies(command, verb, name);
    if (!applies && cli_option_named(command->format_options.items, name))
        return tp_list_push(&command->choices, ((struct tp_choice){ name, given.value }), err);
    return applies || tp_fail(err, "--%s does not apply to %s%s", name,
                              verb->name ? verb->name : command->tool->name,
                              command->outer ? " in a script" : "");
}

/* Otherwise it is more likely a mistyped verb. */
static bool is_likely_a_file(const char *word)
{
    return !*word || strpbrk(word, "./-") || access(word, F_OK) == 0;
}

bool cli_command_parse(struct cli_command *command, int count, char **words, struct tp_error *err)
{
    command->options.count = command->choices.count = command->args.count = command->files.count =
        0;
    command->shared = (struct cli_shared){ 0 };
    command->verb = NULL;
    if ((!command->parsed && !prepare(command, err)) || !sort_words(command, count, words, err) ||
        !clear_lists(command, err))
        return false;
    if ((command->options.count > 0 ||
         (command->outer && (command->outer->shared.json || command->outer->shared.mark))) &&
        !bind_options(command, cli_shared_options, NULL, &command->shared, err))
        return false;

    const bool has_verbs = command->tool->verbs->name != NULL;
    if (!command->outer &&
        (command->shared.help || command->shared.version || command->shared.completion))
        return true;
    if (!command->outer && command->shared.script) {
        if (!has_verbs)
            return tp_fail(err, "--script runs verbs, and %s has none", command->tool->name);
        return command->files.count <= 1 || command->shared.in_place ||
               tp_fail(err,
                       "with --script the verbs go in the script, and only one FILE may follow");
    }
    const char *first = has_verbs && command->files.count > 0 ? command->files.items[0] : "";
    const size_t named =
        find_verb(command, first, command->files.count > 1 ? command->files.items[1] : "", err);
    if (named == 0 && command->tool->first_verb_is_default && !command->outer &&
        is_likely_a_file(first))
        command->verb = command->tool->verbs;
    else if (named == 0)
        return false;
    if (command->outer && cli_takes_many(command->verb))
        return tp_fail(err, "%s reads many maps, so it cannot be in a script", first);
    if (!take_args(command, has_verbs ? named : 0, err))
        return false;
    for (size_t i = 0; i < command->options.count; i++)
        if (!check_option(command, command->options.items[i], err))
            return false;
    if (!command->verb->marks)
        command->shared.mark = NULL;
    command->shared.pass &= command->verb->passes;
    return true;
}

bool cli_command_bind(struct cli_command *command, struct tp_map *map, struct tp_error *err)
{
    memset(command->parsed, 0, command->tool->args_size);
    if (!clear_lists(command, err) ||
        !bind_options(command, command->tool->options, map, command->parsed, err) ||
        !bind_options(command, command->verb->options, map, command->parsed, err))
        return false;
    for (size_t i = 0; i < CLI_MAX_ARGS && command->verb->args[i].type; i++) {
        const struct cli_value *arg = &command->verb->args[i];
        const size_t first = command->arg_starts[i];
        if (arg->type->is_extra) {
            const size_t count = command->arg_starts[i + 1] - first;
            const struct tp_strings list = { count > 0 ? command->args.items + first : NULL,
                                             count };
            memcpy((char *)command->parsed + arg->offset, &list, sizeof list);
        } else if (!bind_value(arg, command->args.items[first], map, command->parsed, err)) {
            return !arg->type->needs_map && tp_while(err, "%s", cli_label(arg));
        }
    }
    return true;
}

bool cli_command_perform(struct cli_command *command, struct tp_map *map, struct cli_reply *reply,
                         struct tp_error *err)
{
    if (!cli_command_bind(command, map, err))
        return false;
    if (command->verb->run)
        return command->verb->run(map, command->parsed, err);
    reply->json = command->shared.json;
    reply->mark = command->shared.mark;
    reply->passes = command->shared.pass;
    return command->verb->ask(map, command->parsed, reply, err);
}

void cli_command_release(struct cli_command *command)
{
    free(command->options.items);
    free(command->args.items);
    free(command->files.items);
    free(command->long_options.items);
    free(command->known.items);
    free(command->choices.items);
    free(command->format_options.items);
    free(command->lists.items);
    free(command->parsed);
}
