#include "verbs/record.h"

#include "format/rows.h"

struct record record_begin(const struct cli_reply *reply)
{
    tp_put(reply->out, reply->json ? "[" : "");
    return (struct record){ .out = reply->out, .json = reply->json };
}

static void next_value(struct record *record, const char *name)
{
    if (record->json) {
        tp_put(record->out, record->has_values ? ",\"" : record->has_rows ? ",\n{\"" : "\n{\"");
        tp_put(record->out, name);
        tp_put(record->out, "\":");
    } else if (record->has_values) {
        tp_put_char(record->out, record->is_csv ? ',' : '\t');
    }
    record->has_values = true;
}

void record_text(struct record *record, const char *name, const char *text)
{
    next_value(record, name);
    if (record->json)
        tp_put_quoted(record->out, tp_or_empty(text));
    else if (record->is_csv)
        tp_put_csv_text(record->out, tp_or_empty(text));
    else
        tp_put_escaped(record->out, tp_or_empty(text), "\\");
}

void record_int(struct record *record, const char *name, int64_t value)
{
    next_value(record, name);
    tp_put_int(record->out, value);
}

void record_number(struct record *record, const char *name, const char *digits)
{
    next_value(record, name);
    tp_put(record->out, digits);
}

void record_real(struct record *record, const char *name, double value)
{
    next_value(record, name);
    if (isnan(value))
        tp_put(record->out, record->json ? "null" : "-");
    else
        tp_put_real(record->out, value);
}

void record_bool(struct record *record, const char *name, bool value)
{
    static const char *const words[2][2] = { { "no", "yes" }, { "false", "true" } };
    next_value(record, name);
    tp_put(record->out, words[record->json || record->is_csv][value]);
}

void record_size(struct record *record, const char *name, struct tp_size size)
{
    next_value(record, name);
    tp_put_format(record->out, record->json ? "[%d,%d]" : "%dx%d", size.width, size.height);
}

void record_end_row(struct record *record)
{
    tp_put_char(record->out, record->json ? '}' : '\n');
    record->has_values = false;
    record->has_rows = true;
}

void record_end(struct record *record)
{
    tp_put(record->out, !record->json ? "" : record->has_rows ? "\n]\n" : "]\n");
}
