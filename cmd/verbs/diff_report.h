/* Changes and conflicts, as rows. */
#ifndef VERBS_DIFF_REPORT_H
#define VERBS_DIFF_REPORT_H

#include "edit/diff.h"
#include "verbs/record.h"

/* Each row begins with `level`, unless that is NULL. */

void report_changes(struct record *record, const char *level, const struct tp_changes *changes);
void report_conflicts(struct record *record, const struct tp_changes *conflicts);

/* A row for each kind of thing in each layer or tileset, with how many are added and so on. */
TP_MUST_CHECK bool report_totals(struct record *record, const char *level,
                                 const struct tp_changes *changes, struct tp_error *err);

#endif
