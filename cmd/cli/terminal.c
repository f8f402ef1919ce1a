#include "cli/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"

enum { PATIENCE = 500 }; /* milliseconds, which allows for a distant host */

static int32_t measure(unsigned told, const char *variable, int32_t usual)
{
    int64_t set;
    return told > 0                                                           ? (int32_t)told
           : tp_parse_int(tp_or_empty(getenv(variable)), 1, UINT16_MAX, &set) ? (int32_t)set
                                                                              : usual;
}

struct cli_window cli_measure_window(void)
{
    struct winsize told = { 0 };
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &told);
    const struct tp_size characters = { measure(told.ws_col, "COLUMNS", 80),
                                        measure(told.ws_row, "LINES", 24) };
    return (struct cli_window){ characters,
                                { told.ws_xpixel ? told.ws_xpixel : 8 * characters.width,
                                  told.ws_ypixel ? told.ws_ypixel : 16 * characters.height } };
}

/* Every terminal answers the request for its attributes, "ESC [ ? 62 ; 4 ; 22 c", where 4 stands
 * for sixels. One that has kitty's graphics answers the query for those first. */
static enum cli_graphics converse(int terminal)
{
    static const char question[] = "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\\033[c\r\033[K";
    char answer[256] = "";
    const char *attributes = NULL;
    if (write(terminal, question, sizeof question - 1) < 0)
        return CLI_NO_GRAPHICS;
    for (size_t size = 0; size + 1 < sizeof answer && !(attributes && answer[size - 1] == 'c');
         size++) {
        if (poll(&(struct pollfd){ .fd = terminal, .events = POLLIN }, 1, PATIENCE) <= 0 ||
            read(terminal, answer + size, 1) != 1)
            break;
        attributes = strstr(answer, "\033[?");
    }
    if (strstr(answer, "i=31;OK"))
        return CLI_KITTY;
    return attributes && (strstr(attributes, ";4;") || strstr(attributes, ";4c")) ? CLI_SIXEL
                                                                                  : CLI_NO_GRAPHICS;
}

enum cli_graphics cli_ask_for_graphics(void)
{
    const char *name = ttyname(STDOUT_FILENO);
    const int terminal = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    struct termios before;
    enum cli_graphics graphics = CLI_NO_GRAPHICS;
    /* A job in the background would be stopped for reading. */
    if (terminal >= 0 && tcgetpgrp(terminal) == getpgrp() && tcgetattr(terminal, &before) == 0) {
        struct termios quiet = before;
        quiet.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
        quiet.c_cc[VMIN] = 1;
        tcsetattr(terminal, TCSANOW, &quiet);
        graphics = converse(terminal);
        tcsetattr(terminal, TCSANOW, &before);
    }
    if (terminal >= 0)
        close(terminal);
    return graphics;
}

bool cli_wants_color(void)
{
    return !*tp_or_empty(getenv("NO_COLOR")) && !tp_same_text(getenv("TERM"), "dumb");
}
