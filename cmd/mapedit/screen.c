#define NCURSES_NOMACROS 1
#define NCURSES_WIDECHAR 1

#include "mapedit/screen.h"

#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

#include "base/number.h"
#include "base/text.h"
#include "cli/terminal.h"

/* Curses merges the mouse's reports when they come quickly, and knows no drags. So they are asked
 * for in xterm's SGR form, and read here. */
static const char mouse_on[] = "\033[?1002h\033[?1006h", mouse_off[] = "\033[?1006l\033[?1002l",
                  mouse_report[] = "\033[<";
enum { KEY_MOUSE_REPORT = KEY_MAX + 1000 };

static FILE *terminal;
static SCREEN *screen;
static int old_stderr = -1;
static bool has_color;
static volatile sig_atomic_t is_hung_up;

static void note_hang_up(int signal_number)
{
    (void)signal_number;
    is_hung_up = true;
}

/* Curses is not safe in a handler, but the process is lost anyway, and the terminal need not be. */
static void restore_and_die(int signal_number)
{
    fputs(mouse_off, terminal); /* NOLINT(bugprone-signal-handler,cert-sig30-c) */
    endwin();                   /* NOLINT(bugprone-signal-handler,cert-sig30-c) */
    raise(signal_number);
}

static void catch_signals(void)
{
    static const int stops[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM },
                     crashes[] = { SIGSEGV, SIGBUS, SIGABRT, SIGFPE };
    for (size_t i = 0; i < TP_COUNT(stops); i++) {
        sigaction(stops[i], &(struct sigaction){ .sa_handler = note_hang_up }, NULL);
        sigaction(
            crashes[i],
            &(struct sigaction){ .sa_handler = restore_and_die, .sa_flags = (int)SA_RESETHAND },
            NULL);
    }
}

bool screen_open(struct tp_error *err)
{
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    if (!(terminal = fopen("/dev/tty", "r+")))
        return tp_fail_system(err, errno, "there is no terminal to edit on") ||
               tp_hint(err, "a script can change a map with mappaint");
    catch_signals();
    if (!(screen = newterm(NULL, terminal, terminal))) {
        fclose(terminal);
        return tp_fail(err, "the terminal \"%s\" is unknown", tp_or_empty(getenv("TERM"))) ||
               tp_hint(err, "set TERM, as to xterm-256color");
    }
    raw();
    noecho();
    nonl();
    curs_set(0);
    keypad(stdscr, TRUE);
    set_escdelay(25);
    typeahead(-1);
    has_color =
        cli_wants_color() && has_colors() && start_color() == OK && use_default_colors() == OK;
    define_key(mouse_report, 0);
    if (tigetstr("kmous"))
        fputs(mouse_on, terminal);
    define_key(mouse_report, KEY_MOUSE_REPORT);
    fflush(terminal);
    const int notes = memfd_create("notes", 0);
    if (notes >= 0 && (old_stderr = dup(STDERR_FILENO)) >= 0)
        dup2(notes, STDERR_FILENO);
    close(notes);
    return true;
}

void screen_close(void)
{
    if (old_stderr >= 0 && dup2(old_stderr, STDERR_FILENO) >= 0)
        close(old_stderr);
    fputs(mouse_off, terminal);
    fflush(terminal);
    endwin();
    delscreen(screen);
    fclose(terminal);
}

void screen_take_notes(char *text, size_t size)
{
    const ssize_t count = old_stderr >= 0 ? pread(STDERR_FILENO, text, size - 1, 0) : 0;
    text[TP_MAX(count - 1, 0)] = '\0';
    if (count > 0 && ftruncate(STDERR_FILENO, 0) == 0)
        lseek(STDERR_FILENO, 0, SEEK_SET);
}

struct tp_size screen_size(void)
{
    return (struct tp_size){ COLS, LINES };
}

bool screen_has_color(void)
{
    return has_color;
}

void screen_clear(void)
{
    erase();
}

void screen_show(void)
{
    refresh();
}

/* Of the six levels in xterm's cube of colours. Those are so far apart that a dull colour would
 * come out grey, so it is first taken further from the mean of its channels. */
static int step_of(int level, int mean)
{
    level = TP_MIN(level + (level - mean) / 2, UINT8_MAX);
    return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
}

static int color_number(struct tp_rgba color)
{
    const int red = color.red, green = color.green, blue = color.blue,
              mean = (red + green + blue) / 3;
    if (color.alpha <= UINT8_MAX / 4)
        return -1;
    if (COLORS > 1 << 16)
        return TP_MAX(red << 16 | green << 8 | blue, 8);
    if (COLORS < 256)
        return (red > 127) | (green > 127) << 1 | (blue > 127) << 2;
    if (abs(red - green) < 20 && abs(green - blue) < 28)
        return 232 + (int)tp_clamp((mean - 3) / 10, 0, 23);
    return 16 + 36 * step_of(red, mean) + 6 * step_of(green, mean) + step_of(blue, mean);
}

int screen_put(struct tp_point place, uint32_t glyph, struct pen pen, int room)
{
    if (wcwidth((wchar_t)glyph) < 1 || tp_is_control(glyph))
        glyph = glyph < ' ' ? 0x2400 + glyph : 0xfffd;
    const int width = TP_MAX(wcwidth((wchar_t)glyph), 1);
    const int found = has_color ? alloc_pair(color_number(pen.ink), color_number(pen.paper)) : 0;
    int pair = TP_MAX(found, 0);
    cchar_t cell;
    if (width > room)
        return 0;
    setcchar(&cell, (wchar_t[]){ (wchar_t)glyph, 0 },
             (pen.is_bold ? A_BOLD : 0) | (pen.is_reversed ? A_REVERSE : 0), 0, &pair);
    mvadd_wch(place.y, place.x, &cell);
    return width;
}

int screen_write(struct tp_point place, const char *text, struct pen pen, int room)
{
    int used = 0;
    for (uint32_t glyph; *text && used < room;) {
        const size_t length = tp_utf8_decode(text, &glyph);
        used += screen_put((struct tp_point){ place.x + used, place.y }, length ? glyph : 0xfffd,
                           pen, room - used);
        text += TP_MAX(length, 1);
    }
    return used;
}

void screen_put_pixels(struct tp_point place, struct tp_rgba upper, struct tp_rgba lower)
{
    static const char shades[] = " .:-=+*#%@";
    const bool has_upper = color_number(upper) >= 0;
    const int light =
        (3 * (upper.red + lower.red) + 6 * (upper.green + lower.green) + upper.blue + lower.blue) /
        20;
    if (!has_color)
        screen_put(place, (uint8_t)shades[light * 10 / 256], (struct pen){ 0 }, 1);
    else if (has_upper || color_number(lower) >= 0)
        screen_put(
            place, has_upper ? 0x2580 : 0x2584,
            (struct pen){ .ink = has_upper ? upper : lower, .paper = has_upper ? lower : upper },
            1);
}

/* What follows is "BUTTON;COLUMN;ROW", and then M for a press or m for a release. */
static struct key mouse_key(void)
{
    enum { RIGHT_BUTTON = 2, MOVED = 32, WHEEL = 64, MODIFIERS = 4 | 8 | 16 };
    char text[32] = "";
    int32_t numbers[3];
    int last = 0;
    timeout(100);
    for (size_t i = 0; i + 1 < sizeof text && (last = getch()) >= '0' && last <= ';'; i++)
        text[i] = (char)last;
    if (!tp_parse_ints(text, ';', numbers, TP_COUNT(numbers)))
        return (struct key){ .code = NO_KEY };
    const int32_t button = numbers[0] & ~MODIFIERS;
    return (struct key){ last == 'm'              ? (button == 0 ? RELEASE : NO_KEY)
                         : button == 0            ? PRESS
                         : button == MOVED        ? DRAG
                         : button == RIGHT_BUTTON ? OTHER_PRESS
                         : button == WHEEL        ? WHEEL_UP
                         : button == WHEEL + 1    ? WHEEL_DOWN
                                                  : NO_KEY,
                         { numbers[1] - 1, numbers[2] - 1 } };
}

static struct key special_key(wint_t code)
{
    static const uint32_t meanings[][2] = {
        { KEY_UP, UP },          { KEY_RIGHT, RIGHT },         { KEY_DOWN, DOWN },
        { KEY_LEFT, LEFT },      { KEY_SR, FAR_UP },           { KEY_SRIGHT, FAR_RIGHT },
        { KEY_SF, FAR_DOWN },    { KEY_SLEFT, FAR_LEFT },      { KEY_PPAGE, FAR_UP },
        { KEY_NPAGE, FAR_DOWN }, { KEY_HOME, HOME },           { KEY_END, END },
        { KEY_DC, DELETE },      { KEY_BACKSPACE, BACKSPACE }, { KEY_ENTER, ENTER },
    };
    for (size_t i = 0; i < TP_COUNT(meanings); i++)
        if (meanings[i][0] == code)
            return (struct key){ .code = meanings[i][1] };
    if (code >= KEY_F(1) && code <= KEY_F(6))
        return (struct key){ .code = F1 + code - KEY_F(1) };
    return code == KEY_MOUSE_REPORT ? mouse_key() : (struct key){ .code = NO_KEY };
}

/* Curses is never left to wait long, since it would not tell of a signal or a terminal that is
 * gone. */
struct key screen_wait(int milliseconds)
{
    enum { GLANCE = 200 };
    for (;;) {
        struct pollfd watched = { .fd = fileno(terminal) };
        wint_t code;
        if (is_hung_up || (poll(&watched, 1, 0) > 0 && watched.revents & (POLLHUP | POLLERR)))
            return (struct key){ .code = HANG_UP };
        timeout(milliseconds < 0 ? GLANCE : milliseconds);
        const int kind = get_wch(&code);
        if (kind == KEY_CODE_YES)
            return special_key(code);
        if (kind == OK)
            return (struct key){ .code = code == 0x7f ? BACKSPACE : code == '\n' ? ENTER : code };
        if (milliseconds >= 0)
            return (struct key){ .code = NO_KEY };
    }
}

bool screen_has_keys_waiting(void)
{
    return poll(&(struct pollfd){ .fd = fileno(terminal), .events = POLLIN }, 1, 0) > 0;
}
