/* A command line, or a line of a script, taken apart by a tool's tables. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <getopt.h>

#include "cli/cli.h"
#include "format/format.h"

/* The options that every tool has. */
struct cli_shared {
    const char *input_format, *to, *output, *layer, *script, *root, *mark, *level, *completion;
    int64_t seed;
    bool output_is_argument; /* as in "maprender MAP PICTURE" */
    bool in_place, all_levels, embed, pass, json, help, version;
};

extern const struct cli_option cli_shared_options[];

struct cli_given {
    const struct cli_option *option; /* one of that name, from any of the tool's tables */
    const char *value;
};

/* It borrows the words that it is parsed from, and can be used for one line after another. */
struct cli_command { /* start as { .tool = tool } */
    const struct cli_tool *tool;
    const struct cli_command *outer; /* for a script's line: its options are the defaults */

    struct cli_shared shared;
    const struct cli_verb *verb; /* NULL when a script holds the verbs */
    TP_LIST(struct cli_given) options;
    TP_LIST(const char *) args, files;
    size_t arg_starts[CLI_MAX_ARGS + 1]; /* where among `args` each of the verb's begins */
    TP_LIST(struct tp_choice) choices;   /* the options that are for a format, and --layer */

    /* Kept from line to line */
    TP_LIST(struct option) long_options;
    TP_LIST(const struct cli_option *) known; /* beside those */
    TP_LIST(struct cli_option) format_options;
    char letters[128];
    TP_LIST(const char *) lists; /* the items of the struct's lists */
    void *parsed;                /* the tool's argument struct */
};

/* `words[0]` is passed over, as a program's name is. With --help, --version or --completion, it
 * stops at the options, and leaves all other words in `files`. */
TP_MUST_CHECK bool cli_command_parse(struct cli_command *command, int count, char **words,
                                     struct tp_error *err);

/* Fills `parsed` for the verb. With no map, it checks only what needs none. */
TP_MUST_CHECK bool cli_command_bind(struct cli_command *command, struct tp_map *map,
                                    struct tp_error *err);

/* Binds and runs the verb. `reply` is for a query. */
TP_MUST_CHECK bool cli_command_perform(struct cli_command *command, struct tp_map *map,
                                       struct cli_reply *reply, struct tp_error *err);

/* Whether the map is what comes out, rather than an answer. */
static inline bool cli_command_edits(const struct cli_command *command)
{
    return command->verb->run || command->shared.mark || command->shared.pass;
}

static inline struct tp_options cli_format_options(const struct cli_command *command)
{
    return (struct tp_options){ command->choices.items, command->choices.count };
}

void cli_command_release(struct cli_command *command);

/* A format's option, as if it were in a tool's table. It has no member to fill. */
struct cli_option cli_option_of_format(const struct tp_format_option *option);

/* Accepts a NULL table. */
const struct cli_option *cli_option_named(const struct cli_option *table, const char *name);

/* How many of the words are the verb's name, which may be one word or two; 0 if they are not. */
size_t cli_words_naming(const struct cli_verb *verb, const char *first, const char *second);

/* Whether the word is an option, or the "--" that ends them. */
bool cli_is_option(const char *word);

/* Whether the verb takes this option of the tool's, of a verb's, or of the shared ones. */
bool cli_option_applies(const struct cli_command *command, const struct cli_verb *verb,
                        const char *name);

static inline const char *cli_label(const struct cli_value *value)
{
    return value->label ? value->label : value->type->label;
}

static inline bool cli_is_verb(const struct cli_verb *verb)
{
    return verb->run || verb->ask || verb->survey;
}

static inline bool cli_takes_many(const struct cli_verb *verb)
{
    return verb && (verb->gathers || verb->survey);
}

/* Writes the verb and its arguments as help shows them, each after a space. */
void cli_put_synopsis(const struct cli_verb *verb, struct tp_output *out);

#endif
