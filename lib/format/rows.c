#include "format/rows.h"

#include <csv.h>
#include <strings.h>

#include "base/text.h"
#include "format/ground.h"

struct reader {
    struct tp_table_rows *rows;
    struct tp_columns columns;
    TP_LIST(const char *) fields;  /* of the row being read */
    size_t places[TP_MAX_COLUMNS]; /* of each column among those */
    size_t width;                  /* of the heading; 0 until it is found */
    bool is_unnamed;
    int row_line; /* 0 between rows */
    bool failed;
    struct tp_error *err;
};

static bool looks_like_formula(const char *text)
{
    text += strspn(text, "' ");
    return *text && strchr("=+-@\t\r", *text);
}

void tp_put_csv_text(struct tp_output *out, const char *text)
{
    const bool is_quoted = text[strcspn(text, ",;\"\t\r\n ")] != '\0';
    tp_put(out, is_quoted ? "\"" : "");
    tp_put(out, looks_like_formula(text) ? "'" : "");
    for (; *text; text++)
        tp_put_repeated(out, *text, *text == '"' ? 2 : 1);
    tp_put(out, is_quoted ? "\"" : "");
}

static void take_field(void *bytes, size_t size, void *context)
{
    struct reader *reader = context;
    const char *text =
        reader->failed ? NULL
                       : tp_arena_text(&reader->rows->text, size ? bytes : "", size, reader->err);
    reader->failed =
        !text || !tp_list_push(&reader->fields, text + (*text == '\'' && looks_like_formula(text)),
                               reader->err);
}

static bool is_named(const char *field, const char *name)
{
    field = tp_skip_space(field);
    return strncasecmp(field, name, strlen(name)) == 0 && !*tp_skip_space(field + strlen(name));
}

/* Notes where the columns are. */
static bool is_heading(struct reader *reader)
{
    const size_t count = reader->fields.count;
    for (size_t i = 0; reader->columns.names[i]; i++) {
        size_t *place = &reader->places[i];
        for (*place = 0;
             *place < count && !is_named(reader->fields.items[*place], reader->columns.names[i]);)
            ++*place;
        if (!(reader->rows->has[i] = *place < count) && i < reader->columns.needed)
            return false;
        *place = *place < count ? *place : SIZE_MAX;
    }
    return true;
}

static bool keep_fields(struct reader *reader, size_t count, struct tp_strings *kept)
{
    const char **copy = tp_arena_alloc(&reader->rows->text, count * sizeof *copy, reader->err);
    *kept = (struct tp_strings){ copy, count };
    return copy && memcpy(copy, reader->fields.items, count * sizeof *copy);
}

static bool take_row(struct reader *reader)
{
    size_t count = reader->fields.count;
    while (count > 0 && !*tp_skip_space(reader->fields.items[count - 1]))
        count--;
    if (count == 0 || (reader->is_unnamed && tp_starts_with(reader->fields.items[0], "# ")))
        return true;
    if (reader->width == 0) {
        reader->width = is_heading(reader) ? reader->fields.count : 0;
        return reader->width == 0 || keep_fields(reader, reader->width, &reader->rows->heading);
    }
    if (count > reader->width || (reader->is_unnamed && count < reader->columns.needed))
        return tp_fail(reader->err, "the row has %zu field%s, expected %zu", count,
                       tp_plural(count),
                       count > reader->width ? reader->width : reader->columns.needed) ||
               (count > reader->width &&
                tp_hint(reader->err, "a field with the separator in it needs double quotes"));
    struct tp_row *row = tp_list_add(&reader->rows->list, reader->err);
    for (size_t i = 0; row && reader->columns.names[i]; i++) {
        row->line = reader->row_line;
        row->fields[i] = reader->places[i] < count ? reader->fields.items[reader->places[i]] : "";
    }
    return row && keep_fields(reader, count, &row->all);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct reader *reader = context;
    reader->failed = reader->failed || !take_row(reader);
    reader->fields.count = 0;
    reader->row_line = reader->failed ? reader->row_line : 0;
}

/* It is fed a line at a time, so that each row is known by the line that it begins on. */
static bool parse(struct reader *reader, struct tp_lines lines, char separator)
{
    struct csv_parser parser;
    reader->rows->separator = separator;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    while (!reader->failed && tp_lines_next(&lines)) {
        const size_t size = (size_t)(lines.end - lines.start);
        reader->row_line = reader->row_line ? reader->row_line : lines.number;
        if (csv_parse(&parser, lines.start, size, take_field, end_row, reader) < size ||
            csv_parse(&parser, "\n", 1, take_field, end_row, reader) < 1)
            reader->failed = !tp_fail_memory(reader->err);
    }
    csv_free(&parser);
    if (!reader->failed && reader->row_line && reader->width > 0)
        reader->failed = !tp_fail(reader->err, "a double quote in this row is never closed");
    if (reader->failed)
        tp_error_at(reader->err, reader->row_line, 0);
    reader->row_line = 0;
    reader->fields.count = 0;
    return !reader->failed;
}

static bool check_encoding(const char *text, struct tp_error *err)
{
    const char *fault = tp_utf8_fault(text);
    struct tp_lines lines = { .rest = text };
    while (fault && lines.rest <= fault)
        tp_lines_next(&lines);
    return !fault || tp_fail(err, "the byte 0x%02x is not UTF-8", (uint8_t)*fault) ||
           tp_hint(err, "save the table as CSV UTF-8") || tp_lines_blame(&lines, fault, err);
}

static bool parse_unnamed(struct reader *reader, struct tp_lines lines)
{
    struct tp_lines first = lines;
    while (tp_lines_next(&first) && (first.start == first.end || tp_starts_with(first.start, "# ")))
        continue;
    const char *separator = strpbrk(first.start, "\t;,");
    const size_t length = (size_t)(first.end - first.start);
    for (; reader->columns.names[reader->width]; reader->width++)
        reader->rows->has[reader->places[reader->width] = reader->width] = true;
    reader->is_unnamed = true;
    /* The first row tells, since a later one may have another separator as a glyph. */
    if (memchr(first.start, '\t', length))
        return parse(reader, lines, '\t');
    return parse(reader, lines, separator && separator < first.end ? *separator : ' ');
}

static bool fail_heading(struct tp_columns columns, struct tp_error *err)
{
    struct tp_output names = { 0 };
    for (size_t i = 0; i < columns.needed; i++)
        tp_put_format(&names, "%s%s", i ? ", " : "", columns.names[i]);
    if (tp_output_flush(&names, err))
        tp_error_set(err, "no row is a heading with the columns %.*s", (int)names.size,
                     names.bytes);
    tp_output_release(&names);
    return false;
}

bool tp_table_rows_read(struct tp_table_rows *rows, struct tp_input *in, struct tp_columns columns,
                        struct tp_error *err)
{
    struct reader reader = { .rows = rows, .columns = columns, .err = err };
    struct tp_lines lines;
    bool sound = tp_input_heed_mark(in, err) && tp_lines_of_input(&lines, in, err) &&
                 check_encoding(lines.rest, err) &&
                 (*tp_skip_space(lines.rest) || tp_fail(err, "the table is empty"));
    /* The separator is the one that makes a heading. */
    for (const char *separator = ",;\t"; sound && *separator && reader.width == 0; separator++)
        sound = parse(&reader, lines, *separator);
    if (sound && reader.width == 0)
        sound = columns.may_be_unnamed ? parse_unnamed(&reader, lines) : fail_heading(columns, err);
    free(reader.fields.items);
    return sound;
}

void tp_table_rows_release(struct tp_table_rows *rows)
{
    free(rows->list.items);
    tp_arena_release(&rows->text);
}
