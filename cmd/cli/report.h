/* All that goes to standard error. Text from a map cannot steer the terminal. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <time.h>

#include "cli/cli.h"

void cli_report_error(const char *tool, const struct tp_error *err);

TP_PRINTF(2, 3) void cli_report_note(const char *tool, const char *format, ...);

/* Shows how far a job has got, if it is slow and standard error is a terminal. */
struct cli_meter {
    const char *tool;
    struct timespec start;
    int shown; /* the percentage, or 0 while nothing is showing */
};

struct tp_progress cli_meter_start(struct cli_meter *meter, const char *tool);
void cli_meter_stop(struct cli_meter *meter);

#endif
