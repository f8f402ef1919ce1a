/* Bytes on their way to a file descriptor, or piling up in memory. A failure is remembered and
 * later writes are dropped, so a writer checks once, with tp_output_flush, when it has finished. */
#ifndef TP_BASE_OUTPUT_H
#define TP_BASE_OUTPUT_H

#include <stddef.h>

#include "base/error.h"

struct tp_output { /* all zeros collects in memory */
    char *bytes;
    size_t size, capacity;
    bool drains; /* to `descriptor`, whenever the buffer fills */
    int descriptor;
    int failure; /* an errno value, or 0 */
};

/* The descriptor stays the caller's to close. */
struct tp_output tp_output_to(int descriptor);

/* Room for `size` bytes, or NULL after a failure. Add what you used to `out->size`. */
char *tp_output_room(struct tp_output *out, size_t size);

void tp_put_bytes(struct tp_output *out, const void *bytes, size_t size);
void tp_put(struct tp_output *out, const char *text);
void tp_put_char(struct tp_output *out, char c);
void tp_put_repeated(struct tp_output *out, char c, size_t count);
void tp_put_int(struct tp_output *out, int64_t value);
void tp_put_real(struct tp_output *out, double value);
TP_PRINTF(2, 3) void tp_put_format(struct tp_output *out, const char *format, ...);

/* Writes control characters as \n, \t, \r or \u00XX, so that the text stays on one line and
 * cannot steer a terminal. The characters in `specials` get a backslash before them. */
void tp_put_escaped(struct tp_output *out, const char *text, const char *specials);

/* In double quotes, with those escapes: a string in both our text format and JSON. */
void tp_put_quoted(struct tp_output *out, const char *text);

/* Sends on what is buffered, and reports any failure so far. */
TP_MUST_CHECK bool tp_output_flush(struct tp_output *out, struct tp_error *err);

/* What has collected in memory, as a string that is valid until the next write. */
TP_MUST_CHECK char *tp_output_text(struct tp_output *out, struct tp_error *err);

/* Frees the buffer without flushing it. */
void tp_output_release(struct tp_output *out);

#endif
