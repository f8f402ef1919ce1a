/* Questions, a line to type in, and lists. */
#include <stdio.h>

#include "base/text.h"
#include "mapedit/screen.h"

static bool cancels(uint32_t code)
{
    return code == ESCAPE || code == HANG_UP || code == CONTROL('C');
}

/* Returns the columns that the text took. */
static int put_row(int y, const char *text, struct pen pen)
{
    const int width = screen_size().width,
              used = screen_write((struct tp_point){ 0, y }, text, pen, width);
    for (int x = used; x < width; x++)
        screen_put((struct tp_point){ x, y }, ' ', pen, 1);
    return used;
}

void screen_write_at_bottom(const char *text, bool is_trouble)
{
    const struct tp_size size = screen_size();
    const struct pen pen = { .ink = tp_rgba_of_argb(is_trouble ? 0xffff6060 : 0),
                             .is_bold = is_trouble };
    const int rows =
        TP_MIN((tp_utf8_column(text, text + strlen(text)) - 2) / TP_MAX(size.width, 1) + 1, 4);
    for (int y = size.height - rows; y < size.height; y++) {
        put_row(y, text, pen);
        for (int x = 0; x < size.width && *text; x++)
            text += tp_larger(tp_utf8_decode(text, &(uint32_t){ 0 }), 1);
    }
}

char screen_ask(const char *question, const char *letters)
{
    for (;;) {
        put_row(screen_size().height - 1, question, (struct pen){ .is_bold = true });
        screen_show();
        const uint32_t code = screen_wait(-1).code;
        if (cancels(code))
            return 0;
        if (code > ' ' && code < 0x7f && strchr(letters, (int)code | ' '))
            return (char)(code | ' ');
    }
}

static size_t before(const char *text, size_t place)
{
    return place > 0 ? tp_utf8_prefix(text, place - 1) : 0;
}

static size_t after(const char *text, size_t place)
{
    return place + (text[place] ? tp_larger(tp_utf8_decode(text + place, &(uint32_t){ 0 }), 1) : 0);
}

static void show_line(const char *prompt, char *text, size_t place)
{
    const struct tp_size size = screen_size();
    const int y = size.height - 1, left = put_row(y, prompt, (struct pen){ .is_bold = true });
    size_t first = place;
    for (int room = size.width - left - 1; room > 0 && first > 0; room--)
        first = before(text, first);
    screen_write((struct tp_point){ left, y }, text + first, (struct pen){ 0 }, size.width - left);
    uint32_t under = ' ';
    if (text[place])
        tp_utf8_decode(text + place, &under);
    screen_put((struct tp_point){ left + tp_utf8_column(text + first, text + place) - 1, y }, under,
               (struct pen){ .is_reversed = true }, 2);
    screen_show();
}

bool screen_read_line(const char *prompt, char *text, size_t size)
{
    char line[1024] = "", typed[TP_UTF8_SIZE];
    for (size_t place = 0;;) {
        if (!screen_has_keys_waiting())
            show_line(prompt, line, place);
        const uint32_t code = screen_wait(-1).code;
        if (cancels(code) || (code == BACKSPACE && !*line))
            return false;
        if (code == ENTER)
            return *line && snprintf(text, size, "%s", line) > 0;
        if (code == UP)
            snprintf(line, sizeof line, "%s", text);
        size_t first = code == BACKSPACE ? before(line, place) : code == CONTROL('U') ? 0 : place;
        const size_t end = code == DELETE ? after(line, place) : place;
        const size_t length =
            code < NO_KEY && !tp_is_control(code) ? tp_utf8_encode(typed, code) : 0;
        if ((first < end || length > 0) && strlen(line) + length < TP_MIN(size, sizeof line)) {
            memmove(line + first + length, line + end, strlen(line + end) + 1);
            memcpy(line + first, typed, length);
            first += length;
        }
        place = code == LEFT                ? before(line, place)
                : code == RIGHT             ? after(line, place)
                : code == HOME              ? 0
                : code == END || code == UP ? strlen(line)
                                            : first;
    }
}

static void show_list(const char *title, const char *lines, int64_t top, int64_t chosen)
{
    screen_clear();
    put_row(0, title, (struct pen){ .is_reversed = true });
    for (int64_t row = 0; *lines && row - top + 1 < screen_size().height; row++) {
        char line[512];
        const size_t length = strcspn(lines, "\n");
        snprintf(line, sizeof line, "%.*s", (int)TP_MIN(length, sizeof line), lines);
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        if (row >= top)
            put_row((int)(row - top + 1), line, (struct pen){ .is_reversed = row == chosen });
        lines += length + (lines[length] ? 1 : 0);
    }
    screen_show();
}

bool screen_list(const char *title, const char *lines, size_t *chosen)
{
    int64_t count = 0, row = chosen ? (int64_t)*chosen : 0;
    for (const char *at = lines; *at; at++)
        count += *at == '\n' || !at[1];
    for (;;) {
        const int64_t page = TP_MAX(screen_size().height - 1, 1),
                      last_top = TP_MAX(count - page, 0);
        row = tp_clamp(row, 0, chosen ? TP_MAX(count - 1, 0) : last_top);
        const int64_t top = chosen ? tp_clamp(row - page / 2, 0, last_top) : row;
        show_list(title, lines, top, chosen ? row : -1);
        const struct key key = screen_wait(-1);
        const int64_t by = key.code == UP || key.code == WHEEL_UP       ? -1
                           : key.code == DOWN || key.code == WHEEL_DOWN ? 1
                           : key.code == FAR_UP                         ? -page
                           : key.code == FAR_DOWN                       ? page
                                                                        : 0;
        row = key.code == PRESS ? top + key.place.y - 1 : row + by;
        if (by != 0 || key.code == NO_KEY || key.code == RELEASE || key.code == DRAG)
            continue;
        const bool picks = chosen && (key.code == ENTER || key.code == ' ' || key.code == PRESS) &&
                           row >= 0 && row < count;
        if (picks)
            *chosen = (size_t)row;
        return picks;
    }
}
