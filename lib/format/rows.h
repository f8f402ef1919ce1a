/* A table of text as a spreadsheet saves it: with commas, semicolons or tabs, and perhaps titles
 * above it and blank rows within. */
#ifndef TP_FORMAT_ROWS_H
#define TP_FORMAT_ROWS_H

#include "base/arena.h"
#include "base/input.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"

enum { TP_MAX_COLUMNS = 16 };

struct tp_row {
    int line;
    const char *fields[TP_MAX_COLUMNS]; /* in the order that was asked for; "" if blank or absent */
    struct tp_strings all;              /* as they stand, up to the last that is not blank */
};

struct tp_table_rows { /* all zeros is none */
    TP_LIST(struct tp_row) list;
    bool has[TP_MAX_COLUMNS]; /* whether the table has each column */
    struct tp_strings heading;
    char separator;
    struct tp_arena text;
};

struct tp_columns {
    const char *const *names; /* ends with NULL */
    size_t needed;            /* the first so many must be there */
    bool may_be_unnamed;      /* a table with no heading has them in this order */
};

/* A heading names the columns in any order and any case; others are passed over. Release the rows
 * even after a failure. */
TP_MUST_CHECK bool tp_table_rows_read(struct tp_table_rows *rows, struct tp_input *in,
                                      struct tp_columns columns, struct tp_error *err);

void tp_table_rows_release(struct tp_table_rows *rows);

/* Writes a field of CSV. Text that a spreadsheet would take for a formula gets an apostrophe before
 * it, which reading takes away. */
void tp_put_csv_text(struct tp_output *out, const char *text);

#endif
