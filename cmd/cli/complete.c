/* The ways to finish a word of a command line, from a tool's tables. */
#include "cli/complete.h"

#include "cli/help.h"

/* An unfinished line, as far as it can be made out. */
struct line {
    const struct cli_command *command;
    const char *leading[2]; /* the first words that are not options, or "" */
    size_t plain_count;     /* of all such words */
    bool options_ended;
    const struct cli_verb *verb; /* NULL until it is known */
    size_t arg_count;            /* of the words after it */
    const char *awaiting;        /* the name of the option whose value is being typed */
    bool has_script;             /* which holds the verbs */
    const char *word;            /* that is being typed */
    size_t kept;                 /* its bytes that are no part of a value, as "--to=" */
    struct tp_output *out;
};

/* The labels of the values that are paths. */
static const char *const file_labels[] = { "ART",    "FILE",    "FILE|LAYER", "MAP",
                                           "MOVES",  "OUT",     "PALETTE",    "POINTS",
                                           "PREFAB", "QUERIES", "RULES",      "SCRIPT",
                                           "SOURCE", "TABLE",   "WORLD",      NULL };

/* `word` begins with a dash, and the option's spelling ends after `length` bytes. */
static const struct cli_option *option_spelled(const struct cli_command *command, const char *word,
                                               size_t length)
{
    for (size_t i = 0; i < command->known.count; i++) {
        const struct cli_option *option = command->known.items[i];
        if (word[1] == '-'
                ? strlen(option->name) == length - 2 && tp_starts_with(word + 2, option->name)
                : length == 2 && word[1] == option->letter)
            return option;
    }
    return NULL;
}

static void take_word(struct line *line, const char *word)
{
    if (line->awaiting) {
        line->awaiting = NULL;
    } else if (line->options_ended || !cli_is_option(word)) {
        if (line->plain_count < TP_COUNT(line->leading))
            line->leading[line->plain_count] = word;
        line->plain_count++;
    } else {
        const size_t length = strcspn(word, "=");
        const struct cli_option *option = option_spelled(line->command, word, length);
        line->options_ended = strcmp(word, "--") == 0;
        line->has_script |= option && strcmp(option->name, "script") == 0;
        if (option && option->value.type != &cli_flag && !word[length])
            line->awaiting = option->name;
    }
}

static void find_verb(struct line *line)
{
    const struct cli_tool *tool = line->command->tool;
    for (const struct cli_verb *verb = tool->verbs; cli_is_verb(verb) && !line->verb; verb++) {
        const size_t named = verb->name && *line->leading[0]
                                 ? cli_words_naming(verb, line->leading[0], line->leading[1])
                                 : 0;
        if (named > 0 || !verb->name) {
            line->verb = verb;
            line->arg_count = line->plain_count - named;
        }
    }
    if (!line->verb && tool->first_verb_is_default && line->plain_count > 0)
        line->verb = tool->verbs;
}

static void offer(const struct line *line, const char *dashes, struct tp_text text,
                  const char *help)
{
    const size_t start = line->out->size;
    tp_put_format(line->out, "%.*s%s%.*s%s%s\n", (int)line->kept, line->word, dashes,
                  (int)text.size, text.bytes, help ? "\t" : "", tp_or_empty(help));
    struct tp_error ignored;
    const char *written = tp_output_text(line->out, &ignored);
    if (written && !tp_starts_with(written + start, line->word))
        line->out->size = start;
}

static void offer_words(const struct line *line, const char *const *words)
{
    for (; words && *words; words++)
        offer(line, "", tp_text_of(*words), NULL);
}

/* The first word of a verb that has two is offered once, with no help. */
static void offer_verbs(const struct line *line)
{
    const struct cli_verb *verbs = line->command->tool->verbs;
    const char *first = line->leading[0];
    for (const struct cli_verb *verb = verbs; verb->name; verb++) {
        const size_t length = strcspn(verb->name, " ");
        const char *second = verb->name[length] ? verb->name + length + 1 : NULL;
        const struct cli_verb *namesake = verbs;
        while (strncmp(namesake->name, verb->name, length + 1) != 0)
            namesake++;
        if (line->plain_count == 0 && namesake == verb)
            offer(line, "", (struct tp_text){ verb->name, length }, second ? NULL : verb->help);
        else if (line->plain_count == 1 && second && cli_words_naming(verb, first, second) > 0)
            offer(line, "", tp_text_of(second), verb->help);
    }
}

/* Verbs may each have their own option of one name. */
static const struct cli_option *option_named(const struct line *line, const char *name)
{
    const struct cli_command *command = line->command;
    const struct cli_option *option =
        cli_option_named(line->verb ? line->verb->options : NULL, name);
    option = option ? option : cli_option_named(command->tool->options, name);
    for (size_t i = 0; !option; i++)
        if (strcmp(command->known.items[i]->name, name) == 0)
            option = command->known.items[i];
    return option;
}

static bool is_worth_offering(const struct line *line, const char *name)
{
    const struct cli_command *command = line->command;
    const struct cli_tool *tool = command->tool;
    if (line->verb && cli_option_named(line->verb->options, name))
        return true;
    if (cli_option_named(tool->options, name))
        return true;
    if (!cli_option_named(cli_shared_options, name))
        return tool->lists_formats && cli_option_named(command->format_options.items, name);
    if (line->verb && line->verb->formats && strcmp(name, "to") == 0)
        return true;
    return cli_option_matters(tool, name) &&
           (!line->verb || cli_option_applies(command, line->verb, name));
}

static void offer_options(const struct line *line)
{
    for (size_t i = 0; i < line->command->known.count; i++) {
        const struct cli_option *option = option_named(line, line->command->known.items[i]->name);
        if (is_worth_offering(line, option->name))
            offer(line, "--", tp_text_of(option->name), option->help);
    }
}

static void offer_formats(const struct line *line, enum tp_use use)
{
    if (use == TP_FOR_WRITING && line->verb && line->verb->formats) {
        offer_words(line, line->verb->formats);
        return;
    }
    for (const struct tp_format *const *format = tp_formats; *format; format++)
        if (tp_format_serves(*format, use))
            offer(line, "", tp_text_of((*format)->name), (*format)->summary);
}

static void offer_value(const struct line *line, const struct cli_value *value)
{
    const char *label = cli_label(value);
    tp_put(line->out, tp_word_index(file_labels, label) >= 0 ? "files\n"
                      : strcmp(label, "DIR") == 0            ? "folders\n"
                                                             : "none\n");
    offer_words(line, value->words);
}

static void offer_for_option(const struct line *line, const char *name)
{
    offer_value(line, &option_named(line, name)->value);
    if (strcmp(name, "to") == 0)
        offer_formats(line, TP_FOR_WRITING);
    else if (strcmp(name, "input-format") == 0)
        offer_formats(line, TP_FOR_READING);
}

/* Where there may be many arguments of a kind, any word from there on may be FILE. */
static void offer_argument(const struct line *line)
{
    const struct cli_value *args = line->verb->args;
    size_t place = 0;
    while (place < CLI_MAX_ARGS && place < line->arg_count && args[place].type &&
           !args[place].type->is_extra)
        place++;
    if (place < CLI_MAX_ARGS && args[place].type && !args[place].type->is_extra)
        offer_value(line, &args[place]);
    else
        tp_put(line->out, line->verb->creates ? "none\n" : "files\n");
}

void cli_put_candidates(const struct cli_command *command, struct tp_output *out)
{
    const size_t count = command->files.count;
    struct line line = { .command = command,
                         .leading = { "", "" },
                         .word = count > 0 ? command->files.items[count - 1] : "",
                         .out = out };
    for (size_t i = 0; i + 1 < count; i++)
        take_word(&line, command->files.items[i]);
    find_verb(&line);

    const bool is_option = !line.awaiting && !line.options_ended && line.word[0] == '-';
    const size_t length = strcspn(line.word, "=");
    const struct cli_option *joined =
        is_option && line.word[length] ? option_spelled(command, line.word, length) : NULL;
    if (joined && joined->value.type != &cli_flag) {
        line.kept = length + 1;
        offer_for_option(&line, joined->name);
    } else if (line.awaiting) {
        offer_for_option(&line, line.awaiting);
    } else if (is_option) {
        tp_put(out, "none\n");
        offer_options(&line);
    } else if (line.has_script) {
        tp_put(out, "files\n");
    } else if (line.verb) {
        offer_argument(&line);
    } else {
        tp_put(out, command->tool->first_verb_is_default ? "files\n" : "none\n");
        offer_verbs(&line);
    }
}
