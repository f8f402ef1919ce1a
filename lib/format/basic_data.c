/* One layer as the data statements of a BASIC program, a line to a row. */
#include <strings.h>

#include "base/number.h"
#include "base/text.h"
#include "format/number_grid.h"
#include "format/numbering.h"

/* Dialects differ: an apostrophe or a semicolon begins a comment in one or another. */
#define ITEM_ENDS ",:';\r\n"

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static bool has_keyword(const char *at, const char *keyword)
{
    return strncasecmp(at, keyword, strlen(keyword)) == 0;
}

/* What follows the keyword of a data statement, or NULL. Old programs leave out the space, and new
 * ones may have a variable of that name. */
static const char *items_of(const char *statement)
{
    if (!has_keyword(statement, "data"))
        return NULL;
    const char *after = statement + strlen("data"), *items = skip_blanks(after);
    if (items > after)
        return strchr("=(\r\n", *items) ? NULL : items;
    const char *end = items + strspn(items, "-0123456789");
    return *skip_blanks(end) == ',' ? items : NULL;
}

/* The colon that ends a statement, or else the end of what can be run on its line. */
static const char *end_of_statement(const char *at)
{
    while (*(at += strcspn(at, "\":'\r\n")) == '"') {
        at += 1 + strcspn(at + 1, "\"\r\n");
        at += *at == '"';
    }
    return at;
}

/* The items of the line's first data statement from here on, or NULL. */
static const char *find_items(const char *at)
{
    for (;; at++) {
        at += strspn(at, " \t0123456789");
        const bool is_remark = has_keyword(at, "rem") || *at == ';' || *at == '#' || *at == '/';
        if (is_remark || items_of(at))
            return items_of(at);
        at = end_of_statement(at);
        if (*at != ':')
            return NULL;
    }
}

static struct tp_grid_field scan_item(const char *at)
{
    struct tp_grid_field field = { .place = { at, strcspn(at, ITEM_ENDS) } };
    const char *end = tp_scan_int(at, &field.number);
    if (end && skip_blanks(end) == at + field.place.size) {
        field.kind = TP_NUMBER_FIELD;
        field.place.size = (size_t)(end - at);
    } else if (field.place.size > 0) {
        field.kind = TP_TEXT_FIELD;
    }
    return field;
}

static bool scan_line(struct tp_number_grid *grid, const struct tp_lines *lines,
                      struct tp_error *err)
{
    for (const char *at = find_items(lines->start); at;) {
        if (!tp_number_grid_add(grid, lines, scan_item(at), err))
            return false;
        at += strcspn(at, ITEM_ENDS);
        if (*at == ',')
            at = skip_blanks(at + 1);
        else
            at = *at == ':' ? find_items(at + 1) : NULL;
    }
    return tp_number_grid_end_row(grid, lines, err);
}

static bool scan_data(struct tp_number_grid *grid, struct tp_lines *lines, struct tp_error *err)
{
    while (tp_lines_next(lines))
        if (!scan_line(grid, lines, err))
            return false;
    return true;
}

/* Two numbers are asked for, since "Data 1" could be the title of a spreadsheet. */
static bool looks_like_data(const char *start, size_t size)
{
    (void)size;
    for (struct tp_lines lines = { .rest = start }; tp_lines_next(&lines);) {
        const char *items = find_items(lines.start);
        if (!items || scan_item(items).kind != TP_NUMBER_FIELD)
            continue;
        items += strcspn(items, ITEM_ENDS);
        if (*items == ',' && scan_item(skip_blanks(items + 1)).kind == TP_NUMBER_FIELD)
            return true;
    }
    return false;
}

static bool read_data(struct tp_map *map, struct tp_input *in, struct tp_options options,
                      struct tp_error *err)
{
    return tp_number_grid_read(scan_data, map, in, options, err);
}

static bool write_data(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return tp_write_number_rows(map, to, "data ", err);
}

static bool revise_data(const struct tp_revision *revision, struct tp_output *out)
{
    return tp_number_grid_revise(scan_data, revision, out);
}

const struct tp_format tp_format_data = {
    .name = "data",
    .summary = "one layer as BASIC data lines",
    .extensions = { ".bas" },
    .options = tp_numbering_options,
    .detect = looks_like_data,
    .read = read_data,
    .write = write_data,
    .revise = revise_data,
};
