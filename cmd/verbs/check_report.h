/* Findings as people and as CI services read them. */
#ifndef VERBS_CHECK_REPORT_H
#define VERBS_CHECK_REPORT_H

#include "check/finding.h"
#include "verbs/record.h"

enum report_style { AS_TEXT, AS_JSON, AS_SARIF, AS_GITHUB };

extern const char *const report_styles[];

/* Call report_begin, report_finding for each, and report_end. */
struct report {
    enum report_style style;
    struct record record;
};

struct report report_begin(enum report_style style, struct tp_output *out);

/* `level` may be NULL. */
void report_finding(struct report *report, const char *file, const char *level,
                    const struct tp_finding *finding, enum tp_severity severity);

void report_end(struct report *report);

#endif
