/* Pictures as a terminal shows them. Each ends with the cursor on a new line. */
#ifndef TP_IMAGE_TERMINAL_H
#define TP_IMAGE_TERMINAL_H

#include "image/picture.h"

/* Sets the colour of what follows, or of its background. With no alpha it is the terminal's own. */
void tp_put_terminal_color(struct tp_output *out, struct tp_rgba color, bool is_background);

/* Two pixels to a character, in true colour. */
TP_MUST_CHECK bool tp_picture_write_blocks(const struct tp_picture *picture, struct tp_output *out,
                                           struct tp_error *err);

TP_MUST_CHECK bool tp_picture_write_kitty(const struct tp_picture *picture, struct tp_output *out,
                                          struct tp_error *err);

TP_MUST_CHECK bool tp_picture_write_sixel(const struct tp_picture *picture, struct tp_output *out,
                                          struct tp_error *err);

#endif
