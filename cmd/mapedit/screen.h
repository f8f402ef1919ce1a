/* The terminal, as a grid of coloured characters and a source of keys. All text is shown
 * harmlessly. */
#ifndef MAPEDIT_SCREEN_H
#define MAPEDIT_SCREEN_H

#include "base/color.h"
#include "base/error.h"
#include "base/rect.h"

enum special_key {                    /* after Unicode's characters */
                   NO_KEY = 0x110000, /* time has passed, or the window has changed */
                   HANG_UP,           /* the terminal is gone, or a signal says to stop */
                   UP,
                   RIGHT,
                   DOWN,
                   LEFT,
                   FAR_UP,
                   FAR_RIGHT,
                   FAR_DOWN,
                   FAR_LEFT,
                   HOME,
                   END,
                   DELETE,
                   PRESS,
                   DRAG,
                   RELEASE,
                   OTHER_PRESS,
                   WHEEL_UP,
                   WHEEL_DOWN,
                   F1,
                   F2,
                   F3,
                   F4,
                   F5,
                   F6,
};

enum { ENTER = '\r', ESCAPE = '\033', BACKSPACE = '\b' };

#define CONTROL(letter) ((letter) - 'A' + 1)

struct key {
    uint32_t code;
    struct tp_point place; /* of the mouse */
};

struct pen { /* all zeros is the terminal's own colours */
    struct tp_rgba ink, paper;
    bool is_bold, is_reversed;
};

/* Uses the controlling terminal, whatever standard input and output are. What is written to
 * standard error meanwhile is kept for screen_take_notes. */
TP_MUST_CHECK bool screen_open(struct tp_error *err);
void screen_close(void);
void screen_take_notes(char *text, size_t size);

struct tp_size screen_size(void);
bool screen_has_color(void);

/* Nothing shows until screen_show, which sends only what has changed. */
void screen_clear(void);
void screen_show(void);

/* Both return the columns that they took, at most `room`. */
int screen_put(struct tp_point place, uint32_t glyph, struct pen pen, int room);
int screen_write(struct tp_point place, const char *text, struct pen pen, int room);

/* Two pixels, one above the other. */
void screen_put_pixels(struct tp_point place, struct tp_rgba upper, struct tp_rgba lower);

struct key screen_wait(int milliseconds); /* -1 is for ever */
bool screen_has_keys_waiting(void);

/* Dialogues. Each is cancelled by Escape or a hang-up. */

/* On the last line, and as many before it as the text needs. */
void screen_write_at_bottom(const char *text, bool is_trouble);

/* Returns one of the letters, or 0. */
char screen_ask(const char *question, const char *letters);

/* The arrow up recalls what `text` held. */
bool screen_read_line(const char *prompt, char *text, size_t size);

/* Shows lines that can be scrolled. With `chosen`, one is picked, starting from that one. */
bool screen_list(const char *title, const char *lines, size_t *chosen);

#endif
