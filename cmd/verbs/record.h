/* An answer as rows of named values: lines with tabs between the values, or an array of JSON
 * objects. Call record_begin, then for each row its values and record_end_row, then record_end. */
#ifndef VERBS_RECORD_H
#define VERBS_RECORD_H

#include "cli/cli.h"

struct record {
    struct tp_output *out;
    bool json;
    bool is_csv; /* may be set once it has begun */
    bool has_rows, has_values;
};

struct record record_begin(const struct cli_reply *reply);

void record_text(struct record *record, const char *name, const char *text);
void record_int(struct record *record, const char *name, int64_t value);
/* A number that is spelled already. */
void record_number(struct record *record, const char *name, const char *digits);
/* NaN is "-" in a line, and null in JSON. */
void record_real(struct record *record, const char *name, double value);

/* In a line it is "yes" or "no". */
void record_bool(struct record *record, const char *name, bool value);

void record_size(struct record *record, const char *name, struct tp_size size);

void record_end_row(struct record *record);
void record_end(struct record *record);

#endif
