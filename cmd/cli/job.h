/* One run of a tool: usage.c checks what was asked for, and run.c does it. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/input.h"
#include "cli/script.h"

struct cli_job {
    struct cli_command command;
    struct cli_script script;
    const struct tp_format *format; /* that -t or -o chose for a map, if either did */

    struct tp_output gathered; /* the answer of a verb that takes many files */
    struct cli_reply reply;    /* to that verb */
    bool no;
};

/* Finds what mistakes it can before any input is read, and loads any script. */
TP_MUST_CHECK bool cli_check_usage(struct cli_job *job, struct tp_error *err);

/* Sets `format`, if -t or -o names one. */
TP_MUST_CHECK bool cli_choose_format(struct cli_job *job, struct tp_error *err);

/* Keeps an answer from being written where a map was meant to go. */
TP_MUST_CHECK bool cli_check_answering(const struct cli_command *command, struct tp_error *err);

/* An option that nothing heeds is a mistake. Either format may be NULL. */
TP_MUST_CHECK bool cli_check_choices(const struct cli_command *command,
                                     const struct tp_format *read_as,
                                     const struct tp_format *written_as, struct tp_error *err);

#endif
