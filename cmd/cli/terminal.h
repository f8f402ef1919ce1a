/* What the terminal on standard output can show. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/rect.h"

struct cli_window {
    struct tp_size characters, pixels;
};

/* Where there is no terminal to ask, COLUMNS and LINES say, or else it is 80x24. */
struct cli_window cli_measure_window(void);

enum cli_graphics { CLI_NO_GRAPHICS, CLI_KITTY, CLI_SIXEL };

/* Asks the terminal, and waits a moment for its answer. */
enum cli_graphics cli_ask_for_graphics(void);

bool cli_wants_color(void);

#endif
