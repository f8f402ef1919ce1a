/* A script is verbs, one to a line with their options, quoted as in a shell. # starts a comment. */
#ifndef CLI_SCRIPT_H
#define CLI_SCRIPT_H

#include "base/input.h"
#include "cli/command.h"

struct cli_script { /* all zeros is an empty one */
    const char *name;
    struct tp_input text;
};

/* "-" is standard input. Release the script even after a failure. */
TP_MUST_CHECK bool cli_script_load(struct cli_script *script, const char *path,
                                   struct tp_error *err);

typedef TP_LIST(char *) cli_word_list;

/* Takes one line apart where it lies. The first word stands for the program's name. */
TP_MUST_CHECK bool cli_split_words(char *line, cli_word_list *words, struct tp_error *err);

struct cli_script_outcome {
    bool edited, answered;
};

/* The options of `outer` are the defaults of each line. Answers go to the reply. */
TP_MUST_CHECK bool cli_script_run(const struct cli_script *script, const struct cli_command *outer,
                                  struct tp_map *map, struct cli_reply *reply,
                                  struct cli_script_outcome *outcome, struct tp_error *err);

void cli_script_release(struct cli_script *script);

#endif
