#include "base/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"

/* Large enough to make system calls rare, small enough to stay in the cache. */
enum { DRAIN_SIZE = 128 << 10, FIRST_CAPACITY = 256 };

struct tp_output tp_output_to(int descriptor)
{
    return (struct tp_output){ .drains = true, .descriptor = descriptor };
}

static void send(struct tp_output *out, const char *bytes, size_t size)
{
    while (size > 0 && !out->failure) {
        const ssize_t sent = write(out->descriptor, bytes, size);
        if (sent >= 0) {
            bytes += sent;
            size -= (size_t)sent;
        } else if (errno != EINTR) {
            out->failure = errno;
        }
    }
}

static void drain(struct tp_output *out)
{
    send(out, out->bytes, out->size);
    out->size = 0;
}

char *tp_output_room(struct tp_output *out, size_t size)
{
    if (out->drains && out->size + size > DRAIN_SIZE)
        drain(out);
    if (!out->bytes || size > out->capacity - out->size) {
        const size_t capacity = TP_MAX(out->size + size, 2 * out->capacity + FIRST_CAPACITY);
        char *bytes = out->failure ? NULL : realloc(out->bytes, capacity);
        if (bytes) {
            out->bytes = bytes;
            out->capacity = capacity;
        } else if (!out->failure) {
            out->failure = ENOMEM;
        }
    }
    return out->failure ? NULL : out->bytes + out->size;
}

void tp_put_bytes(struct tp_output *out, const void *bytes, size_t size)
{
    if (out->drains && size >= DRAIN_SIZE / 2) {
        drain(out);
        send(out, bytes, size);
        return;
    }
    char *room = tp_output_room(out, size);
    if (room && size > 0) {
        memcpy(room, bytes, size);
        out->size += size;
    }
}

void tp_put(struct tp_output *out, const char *text)
{
    tp_put_bytes(out, text, strlen(text));
}

void tp_put_char(struct tp_output *out, char c)
{
    tp_put_bytes(out, &c, 1);
}

void tp_put_repeated(struct tp_output *out, char c, size_t count)
{
    char *room = tp_output_room(out, count);
    if (room) {
        memset(room, c, count);
        out->size += count;
    }
}

void tp_put_int(struct tp_output *out, int64_t value)
{
    char *room = tp_output_room(out, TP_NUMBER_SIZE);
    if (room)
        out->size += tp_format_int(room, value);
}

void tp_put_real(struct tp_output *out, double value)
{
    char *room = tp_output_room(out, TP_NUMBER_SIZE);
    if (room)
        out->size += tp_format_real(room, value);
}

void tp_put_format(struct tp_output *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *room = tp_output_room(out, length + 1);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
    out->size += length;
}

static void put_control(struct tp_output *out, uint32_t code)
{
    switch (code) {
    case '\n':
        tp_put(out, "\\n");
        break;
    case '\t':
        tp_put(out, "\\t");
        break;
    case '\r':
        tp_put(out, "\\r");
        break;
    default:
        tp_put_format(out, "\\u%04x", code);
    }
}

void tp_put_escaped(struct tp_output *out, const char *text, const char *specials)
{
    const char *plain = text; /* the start of what needs no escape and is not yet written */
    while (*text) {
        uint32_t code;
        const size_t length = tp_utf8_decode(text, &code);
        if (length == 0 || tp_is_control(code)) {
            tp_put_bytes(out, plain, (size_t)(text - plain));
            put_control(out, code);
            plain = text + TP_MAX(length, 1);
        } else if (length == 1 && strchr(specials, *text)) {
            tp_put_bytes(out, plain, (size_t)(text - plain));
            tp_put_char(out, '\\');
            plain = text;
        }
        text += TP_MAX(length, 1);
    }
    tp_put_bytes(out, plain, (size_t)(text - plain));
}

void tp_put_quoted(struct tp_output *out, const char *text)
{
    tp_put_char(out, '"');
    tp_put_escaped(out, text, "\"\\");
    tp_put_char(out, '"');
}

bool tp_output_flush(struct tp_output *out, struct tp_error *err)
{
    if (out->drains)
        drain(out);
    if (out->failure == ENOMEM)
        return tp_fail_memory(err);
    return !out->failure || tp_fail_system(err, out->failure, "cannot write");
}

char *tp_output_text(struct tp_output *out, struct tp_error *err)
{
    char *end = tp_output_room(out, 1);
    if (!end) {
        tp_error_set(err, "out of memory");
        return NULL;
    }
    *end = '\0';
    return out->bytes;
}

void tp_output_release(struct tp_output *out)
{
    free(out->bytes);
    out->bytes = NULL;
    out->size = out->capacity = 0;
}
