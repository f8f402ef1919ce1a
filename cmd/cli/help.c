#include "cli/help.h"

#include "cli/command.h"
#include "format/format.h"
#include "public/tilepipe.h"

enum { HELP_COLUMN = 29, SCREEN_WIDTH = 80 };

/* What any of a tool's verbs can do. */
struct abilities {
    bool reads, writes_maps, answers, marks, passes;
};

static struct abilities abilities_of(const struct cli_tool *tool)
{
    struct abilities can = { 0 };
    for (const struct cli_verb *verb = tool->verbs; cli_is_verb(verb); verb++) {
        can.reads |= !verb->creates;
        can.writes_maps |= verb->run || verb->marks || verb->saves;
        can.answers |= !verb->run && !verb->draws && !verb->creates;
        can.passes |= verb->passes;
        can.marks |= verb->marks;
    }
    return can;
}

bool cli_option_matters(const struct cli_tool *tool, const char *name)
{
    const struct abilities can = abilities_of(tool);
    const struct {
        const char *name;
        bool matters;
    } rules[] = {
        { "in-place", can.reads && can.writes_maps },
        { "to", can.writes_maps },
        { "layer", can.writes_maps },
        { "input-format", can.reads },
        { "root", can.reads },
        { "level", can.reads },
        { "all-levels", can.reads && !tool->verbs->files },
        { "embed", can.reads && can.writes_maps },
        { "script", tool->verbs->name && !tool->first_verb_is_default && !tool->verbs->survey },
        { "json", can.answers },
        { "mark", can.marks },
        { "pass", can.passes },
        { "seed", false },
        { "completion", false },
    };
    for (size_t i = 0; i < TP_COUNT(rules); i++)
        if (strcmp(rules[i].name, name) == 0)
            return rules[i].matters;
    return true;
}

/* Writes words from the help column on, breaking lines to fit the screen. */
static void put_wrapped(struct tp_output *out, size_t column, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, " ");
        if (column >= HELP_COLUMN && column + 1 + length >= SCREEN_WIDTH) {
            tp_put_char(out, '\n');
            column = 0;
        }
        const size_t spaces = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        tp_put_repeated(out, ' ', spaces);
        tp_put_bytes(out, text, length);
        column += spaces + length;
        text = tp_skip_space(text + length);
    }
    tp_put_char(out, '\n');
}

/* `start` is where the line began in the output. */
static void put_explanation(struct tp_output *out, size_t start, const char *text)
{
    const bool overflows = out->size - start + 2 > HELP_COLUMN;
    tp_put_repeated(out, '\n', overflows);
    put_wrapped(out, overflows ? 0 : out->size - start, text);
}

static void put_option(const struct cli_option *option, struct tp_output *out)
{
    const struct cli_value *value = &option->value;
    const size_t start = out->size;
    if (option->letter)
        tp_put_format(out, "  -%c, --%s", option->letter, option->name);
    else
        tp_put_format(out, "      --%s", option->name);
    if (value->type != &cli_flag)
        tp_put_format(out, " %s", cli_label(value));

    struct tp_output text = { 0 };
    struct tp_error ignored;
    tp_put(&text, option->help);
    for (size_t i = 0; value->words && value->words[i]; i++)
        tp_put_format(&text, "%s %s", i ? "," : ":", value->words[i]);
    if (value->fallback)
        tp_put_format(&text, " (default %s)", value->fallback);
    put_explanation(out, start, tp_or_empty(tp_output_text(&text, &ignored)));
    tp_output_release(&text);
}

static void put_options(const struct cli_option *table, struct tp_output *out)
{
    for (; table && table->name; table++)
        put_option(table, out);
}

/* Each is shown once, after the first format that has it. */
static void put_format_options(struct tp_output *out)
{
    tp_put(out, "\nOptions of formats, which every tool takes:\n");
    for (const struct tp_format *const *format = tp_formats; *format; format++) {
        for (const struct tp_format_option *option = (*format)->options; option && option->name;
             option++) {
            const struct tp_format *const *first = tp_formats;
            while (!tp_format_has_option(*first, option->name))
                first++;
            const struct cli_option shown = cli_option_of_format(option);
            if (first == format)
                put_option(&shown, out);
        }
    }
}

static void put_formats(const char *heading, enum tp_use use, struct tp_output *out)
{
    struct tp_output names = { 0 };
    struct tp_error ignored;
    for (const struct tp_format *const *format = tp_formats; *format; format++)
        if (tp_format_serves(*format, use))
            tp_put_format(&names, "%s ", (*format)->name);
    tp_put(out, heading);
    put_wrapped(out, strlen(heading), tp_or_empty(tp_output_text(&names, &ignored)));
    tp_output_release(&names);
}

void cli_put_usage(const struct cli_tool *tool, struct tp_output *out)
{
    tp_put_format(out, "usage: %s [OPTION...]", tool->name);
    if (tool->verbs->name)
        tp_put(out, tool->first_verb_is_default ? " [VERB ARGUMENT...]" : " VERB ARGUMENT...");
    else
        cli_put_synopsis(tool->verbs, out);
    if (tool->verbs->files)
        tp_put_format(out, " %s", tool->verbs->files);
    tp_put(out, !abilities_of(tool).reads || tool->verbs->files ? "\n"
                : tool->verbs->survey                           ? " [FILE...]\n"
                                                                : " [FILE]\n");
}

void cli_put_help(const struct cli_tool *tool, struct tp_output *out)
{
    tp_put_format(out, "%s: %s\n", tool->name, tool->summary);
    cli_put_usage(tool, out);
    tp_put(out, tool->verbs->name ? "\nVerbs:\n" : "");
    for (const struct cli_verb *verb = tool->verbs; verb->name; verb++) {
        const size_t start = out->size;
        tp_put_char(out, ' ');
        cli_put_synopsis(verb, out);
        put_explanation(out, start, verb->help);
        /* Verbs that come together and share their options show them once. */
        if (verb->options != verb[1].options)
            put_options(verb->options, out);
    }

    tp_put(out, "\nOptions:\n");
    put_options(tool->options, out);
    for (const struct cli_option *option = cli_shared_options; option->name; option++)
        if (cli_option_matters(tool, option->name) &&
            !cli_option_named(tool->options, option->name))
            put_option(option, out);

    if (tool->lists_formats)
        put_format_options(out);
    tp_put_char(out, '\n');
    if (abilities_of(tool).reads)
        put_formats("Formats read:", TP_FOR_READING, out);
    if (abilities_of(tool).writes_maps)
        put_formats("Formats written:", TP_FOR_WRITING, out);
    tp_put_format(out, "Manual:%*sman %s\n\nExamples:\n", HELP_COLUMN - (int)strlen("Manual:"), "",
                  tool->name);
    for (const char *line = tool->example; *line;) {
        const size_t length = strcspn(line, "\n");
        tp_put_format(out, "  %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

void cli_put_version(const struct cli_tool *tool, struct tp_output *out)
{
    tp_put_format(out, "%s (tilepipe) %s\n", tool->name, TILEPIPE_VERSION);
}
