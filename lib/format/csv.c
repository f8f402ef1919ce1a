/* One layer as a grid of numbers: written with commas, and read however it was saved. */
#include <csv.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "format/number_grid.h"
#include "format/numbering.h"

enum { MAX_DETECTED_TITLES = 16 };

struct splitter {
    struct csv_parser parser;
    char stated_separator;                /* by a "sep=" line or by the first row; else 0 */
    char separator;                       /* of the current line */
    TP_LIST(struct tp_grid_field) fields; /* of the current line */
    struct tp_grid_field latest;
    bool has_latest;
};

static void note_field(void *bytes, size_t size, void *context)
{
    struct splitter *splitter = context;
    const char *text = size > 0 ? tp_skip_space(bytes) : "";
    const char *end = tp_scan_int(text, &splitter->latest.number);
    /* A column with blanks in it is saved as reals by some programs. */
    if (end && tp_starts_with(end, ".0"))
        end += strlen(".0");
    if (end && !*tp_skip_space(end))
        splitter->latest.kind = TP_NUMBER_FIELD;
    else
        splitter->latest.kind = *text ? TP_TEXT_FIELD : TP_BLANK_FIELD;
    splitter->has_latest = true;
}

static struct tp_text trimmed(const char *start, const char *end)
{
    while (start < end && tp_is_space(*start))
        start++;
    while (start < end && tp_is_space(end[-1]))
        end--;
    return (struct tp_text){ start, (size_t)(end - start) };
}

static struct tp_text unquoted(const char *start, const char *end)
{
    const struct tp_text text = trimmed(start, end);
    const bool quoted = text.size >= 2 && text.bytes[0] == '"' && text.bytes[text.size - 1] == '"';
    return quoted ? trimmed(text.bytes + 1, text.bytes + text.size - 1) : text;
}

/* libcsv does not say where a field is, so it is fed up to one separator at a time. Returns the
 * separator that ends the field, or `end`, or NULL if memory ran out. */
static const char *parse_field(struct splitter *splitter, const char *at, const char *end)
{
    splitter->latest.kind = TP_BLANK_FIELD;
    splitter->has_latest = false;
    for (;;) {
        const char *separator = memchr(at, splitter->separator, (size_t)(end - at));
        const size_t size = (size_t)((separator ? separator + 1 : end) - at);
        if (csv_parse(&splitter->parser, at, size, note_field, NULL, splitter) < size)
            return NULL;
        if (!separator) {
            csv_fini(&splitter->parser, note_field, NULL, splitter);
            return end;
        }
        if (splitter->has_latest)
            return separator;
        at += size;
    }
}

/* Commas may be decimal ones among semicolons, and any separator may have spaces after it. */
static char guess_separator(struct tp_text line)
{
    for (const char *separator = ";,\t"; *separator; separator++)
        if (memchr(line.bytes, *separator, line.size))
            return *separator;
    return ' ';
}

static bool split_line(struct splitter *splitter, const struct tp_lines *lines,
                       struct tp_error *err)
{
    struct tp_text line = { lines->start, (size_t)(lines->end - lines->start) };
    splitter->separator =
        splitter->stated_separator ? splitter->stated_separator : guess_separator(line);
    csv_set_delim(&splitter->parser, (unsigned char)splitter->separator);
    splitter->fields.count = 0;
    if (splitter->separator != '\t')
        line = trimmed(lines->start, lines->end);

    const char *const end = line.bytes + line.size;
    for (const char *at = line.bytes; line.size > 0 && at <= end;) {
        if (splitter->fields.count > TP_MAX_SIDE)
            break; /* enough for the grid to refuse the row */
        if (splitter->separator == ' ')
            at = trimmed(at, end).bytes;
        const char *stop = parse_field(splitter, at, end);
        if (!stop)
            return tp_fail_memory(err);
        splitter->latest.place = unquoted(at, stop);
        if (!tp_list_push(&splitter->fields, splitter->latest, err))
            return false;
        at = stop + 1;
    }
    return true;
}

/* A line above the grid is a title if it has more words than numbers, or as many and begins with
 * a word. Otherwise it is the first row, so that a slip in that row is reported and not skipped. */
static enum tp_grid_field_kind line_kind(const struct splitter *splitter)
{
    enum tp_grid_field_kind first = TP_BLANK_FIELD;
    int lead = 0;
    for (size_t i = 0; i < splitter->fields.count; i++) {
        const enum tp_grid_field_kind kind = splitter->fields.items[i].kind;
        first = first == TP_BLANK_FIELD ? kind : first;
        lead += (kind == TP_NUMBER_FIELD) - (kind == TP_TEXT_FIELD);
    }
    if (lead == 0)
        return first;
    return lead > 0 ? TP_NUMBER_FIELD : TP_TEXT_FIELD;
}

static void open_splitter(struct splitter *splitter, const char *text)
{
    *splitter = (struct splitter){ 0 };
    csv_init(&splitter->parser, CSV_APPEND_NULL);
    text += *text == '"';
    if (tp_starts_with(text, "sep=") && !strchr("\r\n", text[strlen("sep=")]))
        splitter->stated_separator = text[strlen("sep=")];
}

static void close_splitter(struct splitter *splitter)
{
    csv_free(&splitter->parser);
    free(splitter->fields.items);
}

static bool add_row(struct tp_number_grid *grid, const struct splitter *splitter,
                    const struct tp_lines *lines, struct tp_error *err)
{
    for (size_t i = 0; i < splitter->fields.count; i++)
        if (!tp_number_grid_add(grid, lines, splitter->fields.items[i], err))
            return false;
    return tp_number_grid_end_row(grid, lines, err);
}

static bool scan_csv(struct tp_number_grid *grid, struct tp_lines *lines, struct tp_error *err)
{
    struct splitter splitter;
    bool sound = true, has_title = false, has_begun = false;
    open_splitter(&splitter, lines->rest);
    while (sound && tp_lines_next(lines) && (sound = split_line(&splitter, lines, err))) {
        const enum tp_grid_field_kind kind = has_begun ? TP_NUMBER_FIELD : line_kind(&splitter);
        has_title |= kind == TP_TEXT_FIELD;
        has_begun = kind == TP_NUMBER_FIELD;
        if (has_begun && splitter.fields.count > 1)
            splitter.stated_separator = splitter.separator;
        if (has_title && !has_begun)
            tp_number_grid_restart(grid);
        else
            sound = add_row(grid, &splitter, lines, err);
    }
    close_splitter(&splitter);
    return sound;
}

/* A single column is left to -f, as it could as well be a picture drawn in digits. */
static bool looks_like_csv(const char *start, size_t size)
{
    struct splitter splitter;
    struct tp_lines lines = { .rest = strlen(start) == size ? start : "" };
    struct tp_error ignored;
    enum tp_grid_field_kind kind = TP_BLANK_FIELD;
    open_splitter(&splitter, start);
    for (int titles = 0; kind != TP_NUMBER_FIELD && titles <= MAX_DETECTED_TITLES &&
                         tp_lines_next(&lines) && split_line(&splitter, &lines, &ignored);
         titles += kind == TP_TEXT_FIELD)
        kind = line_kind(&splitter);
    const bool is_grid = kind == TP_NUMBER_FIELD && splitter.fields.count > 1;
    close_splitter(&splitter);
    return is_grid;
}

static bool read_csv(struct tp_map *map, struct tp_input *in, struct tp_options options,
                     struct tp_error *err)
{
    return tp_number_grid_read(scan_csv, map, in, options, err);
}

static bool write_csv(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return tp_write_number_rows(map, to, "", err);
}

static bool revise_csv(const struct tp_revision *revision, struct tp_output *out)
{
    return tp_number_grid_revise(scan_csv, revision, out);
}

const struct tp_format tp_format_csv = {
    .name = "csv",
    .summary = "one layer as rows of numbers",
    .extensions = { ".csv" },
    .options = tp_numbering_options,
    .detect = looks_like_csv,
    .read = read_csv,
    .write = write_csv,
    .revise = revise_csv,
};
