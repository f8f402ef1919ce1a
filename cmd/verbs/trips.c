#include "verbs/trips.h"

#include "base/number.h"
#include "cli/input.h"

enum { MAX_FIELDS = 7 }; /* that matter: a scenario's line ends with W H x1 y1 x2 y2 length */

static const char separators[] = " \t,;\"";

/* A spreadsheet's #N/A or #REF! is a bad query, and skipping it would shift the answers. */
static bool is_comment(const char *text)
{
    return *text == '#' && !(text[1] >= 'A' && text[1] <= 'Z');
}

/* Keeps the last fields of the line, and returns how many it has. One that is no number is NaN. */
static size_t split_numbers(const char *line, double fields[MAX_FIELDS])
{
    size_t count = 0;
    for (; *(line += strspn(line, separators)) && !is_comment(line);
         line += strcspn(line, separators), count++) {
        memmove(fields, fields + 1, (MAX_FIELDS - 1) * sizeof *fields);
        const char *end = tp_scan_real(line, &fields[MAX_FIELDS - 1]);
        if (!end || !strchr(separators, *end))
            fields[MAX_FIELDS - 1] = NAN;
    }
    return count;
}

static bool take_trip(const double *numbers, const struct tp_board *board, trip_list *trips,
                      struct tp_error *err)
{
    struct tp_point ends[2];
    for (size_t i = 0; i < 2; i++, numbers += 2) {
        if (!tp_is_integer_value(numbers[0]) || !tp_is_integer_value(numbers[1]))
            return tp_fail(err, "expected whole numbers for x1 y1 x2 y2");
        ends[i] = (struct tp_point){ (int32_t)numbers[0], (int32_t)numbers[1] };
        if (!tp_rect_holds(board->window, ends[i]))
            return tp_fail_outside(tp_rect_of_point(ends[i]), board->window, err);
    }
    if (tp_board_is_solid(board, tp_board_place(board, ends[0])))
        return tp_fail(err, "the start, %d,%d, is solid", ends[0].x, ends[0].y);
    return tp_list_push(trips, ((struct tp_trip){ ends[0], ends[1], 0 }), err);
}

static bool read_line(const char *line, bool is_scenario, const struct tp_board *board,
                      trip_list *trips, struct tp_error *err)
{
    double fields[MAX_FIELDS] = { 0 };
    const size_t count = split_numbers(line, fields);
    bool has_numbers = false;
    for (size_t i = MAX_FIELDS - TP_MIN(count, MAX_FIELDS); i < MAX_FIELDS; i++)
        has_numbers |= !isnan(fields[i]);
    if (count == 0 || (!has_numbers && trips->count == 0))
        return true; /* a heading */
    if (is_scenario ? count < MAX_FIELDS + 2 : count != 4)
        return tp_fail(err, "found %zu field%s, expected %s", count, tp_plural(count),
                       is_scenario ? "a scenario's 9" : "x1 y1 x2 y2");
    if (is_scenario && (fields[0] != board->window.width || fields[1] != board->window.height))
        return tp_fail(err, "the scenario is for a map of %gx%g, and this one is %dx%d", fields[0],
                       fields[1], board->window.width, board->window.height);
    return take_trip(fields + (is_scenario ? 2 : MAX_FIELDS - 4), board, trips, err);
}

bool read_trips(const char *path, const struct tp_board *board, trip_list *trips,
                struct tp_error *err)
{
    struct tp_input text;
    bool sound = cli_read_file(path, &text, err) && tp_input_heed_mark(&text, err),
         is_scenario = false;
    if (sound && text.available == 0)
        sound = tp_fail(err, "there are no queries");
    char *line;
    size_t length;
    while (sound && (sound = tp_input_line(&text, &line, &length, err)) && line) {
        if (trips->count == 0 && tp_starts_with(tp_skip_space(line), "version"))
            is_scenario = true;
        else
            sound = read_line(line, is_scenario, board, trips, err);
    }
    if (!sound) {
        tp_error_at(err, text.line, 0);
        tp_error_in_file(err, cli_input_name(path));
    }
    tp_input_release(&text);
    return sound;
}
