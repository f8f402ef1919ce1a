/* Bytes from a file descriptor or from memory, with look-ahead. A large map is decoded as it
 * arrives, so it is never held twice. */
#ifndef TP_BASE_INPUT_H
#define TP_BASE_INPUT_H

#include <stddef.h>

#include "base/error.h"

struct tp_input {
    char *next;       /* the unread bytes, followed by a NUL and TP_INPUT_SLACK readable ones */
    size_t available; /* how many of them are buffered */
    bool ended;       /* nothing will follow those */
    bool converted;   /* from UTF-16 */
    bool line_open;   /* the line last taken had no line end */
    int line;         /* the number of the line last taken */
    char *buffer;
    size_t capacity;
    int descriptor;
};

enum { TP_INPUT_SLACK = 16 };

/* The descriptor stays the caller's to close. */
struct tp_input tp_input_from(int descriptor);

/* Takes a copy of the bytes. */
TP_MUST_CHECK bool tp_input_from_memory(struct tp_input *in, const void *bytes, size_t size,
                                        struct tp_error *err);

/* Reads until `size` bytes are available or the input ends; SIZE_MAX reads it all.
 * This may move `next`. */
TP_MUST_CHECK bool tp_input_fill(struct tp_input *in, size_t size, struct tp_error *err);

static inline void tp_input_skip(struct tp_input *in, size_t size)
{
    in->next += size;
    in->available -= size;
}

/* Heeds a byte order mark at the start: drops UTF-8's, and converts UTF-16 to UTF-8. */
TP_MUST_CHECK bool tp_input_heed_mark(struct tp_input *in, struct tp_error *err);

/* Takes the next line, without its line end or trailing space. `*line` is NULL at the end of the
 * input; otherwise it is the caller's to change until the next call. */
TP_MUST_CHECK bool tp_input_line(struct tp_input *in, char **line, size_t *length,
                                 struct tp_error *err);

void tp_input_release(struct tp_input *in);

#endif
