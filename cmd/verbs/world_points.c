/* Reads a file of points. A plain list may be of millions, so it does not go by way of a table. */
#include <ctype.h>

#include "cli/input.h"
#include "format/ground.h"
#include "format/rows.h"
#include "verbs/world.h"

static const char separators[] = " \t,;\"";

static const char *skip_separators(const char *text)
{
    return text + strspn(text, separators);
}

/* Whether the line has no more to say. A spreadsheet's #N/A is not a comment. */
static bool is_spent(const char *text)
{
    text = skip_separators(text);
    return strchr("\r\n", *text) || (*text == '#' && !isupper((uint8_t)text[1]));
}

static bool is_plain_heading(const char *line)
{
    const char *x = skip_separators(line), *y = *x ? skip_separators(x + 1) : x;
    return tolower((uint8_t)*x) == 'x' && tolower((uint8_t)*y) == 'y' && is_spent(y + 1);
}

static bool scan_point(const char *line, struct tp_xy *spot)
{
    const char *rest = tp_scan_length(skip_separators(line), &spot->on[0]);
    return rest && rest != skip_separators(rest) &&
           (rest = tp_scan_length(skip_separators(rest), &spot->on[1])) && is_spent(rest);
}

/* Sets `*is_list` once it has begun as one. What fails before that may be a table's heading. */
static bool read_list(struct tp_lines lines, point_list *points, bool *is_list,
                      struct tp_error *err)
{
    while (tp_lines_next(&lines)) {
        struct tp_xy spot;
        const bool is_point = scan_point(lines.start, &spot);
        if (is_point && !tp_list_push(points, spot, err))
            return false;
        if (is_point || (!*is_list && is_plain_heading(lines.start))) {
            *is_list = true;
        } else if (!is_spent(lines.start)) {
            tp_error_set(err, "found \"%.*s\", expected two numbers such as 12.5 -3",
                         (int)TP_MIN(lines.end - lines.start, 80), lines.start);
            tp_error_at(err, lines.number, 0);
            return false;
        }
    }
    return true;
}

static bool take_row(const struct tp_row *row, point_list *points, struct tp_error *err)
{
    struct tp_xy spot;
    for (int axis = 0; axis < TP_AXES; axis++) {
        const char *end = tp_scan_length(row->fields[axis], &spot.on[axis]);
        if (!end || *end) {
            tp_error_set(err, "found \"%s\", expected a number such as -12.5", row->fields[axis]);
            tp_error_at(err, row->line, 0);
            return false;
        }
    }
    return tp_list_push(points, spot, err);
}

/* If it has no heading either, the error stays the one that it has as a list. */
static bool read_table(struct tp_input *text, point_list *points, struct tp_error *err)
{
    static const char *const names[] = { "x", "y", NULL };
    struct tp_table_rows rows = { 0 };
    struct tp_error as_table;
    bool sound =
        tp_table_rows_read(&rows, text, (struct tp_columns){ names, TP_AXES, false }, &as_table);
    if (!sound && as_table.line > 0)
        *err = as_table;
    for (size_t i = 0; sound && i < rows.list.count; i++)
        sound = take_row(&rows.list.items[i], points, err);
    tp_table_rows_release(&rows);
    return sound;
}

bool world_read_points(const char *path, point_list *points, struct tp_error *err)
{
    struct tp_input text;
    struct tp_lines lines;
    bool is_list = false;
    const bool sound =
        cli_read_file(path, &text, err) && tp_input_heed_mark(&text, err) &&
        tp_lines_of_input(&lines, &text, err) &&
        (read_list(lines, points, &is_list, err) || (!is_list && read_table(&text, points, err))) &&
        (points->count > 0 || tp_fail(err, "there are no points"));
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    tp_input_release(&text);
    return sound;
}
