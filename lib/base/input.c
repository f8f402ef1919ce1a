#include "base/input.h"

#include <errno.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"

enum { READ_SIZE = 128 << 10 };

struct tp_input tp_input_from(int descriptor)
{
    return (struct tp_input){ .descriptor = descriptor };
}

/* Moves the unread bytes to the front of a buffer of at least `capacity`. */
static bool make_room(struct tp_input *in, size_t capacity, struct tp_error *err)
{
    if (in->available > 0 && in->next != in->buffer)
        memmove(in->buffer, in->next, in->available);
    in->next = in->buffer;
    if (in->buffer && capacity <= in->capacity)
        return true;

    char *buffer = realloc(in->buffer, capacity + 1 + TP_INPUT_SLACK);
    if (!buffer)
        return tp_fail_memory(err);
    in->next = in->buffer = buffer;
    in->capacity = capacity;
    return true;
}

static void add_bytes(struct tp_input *in, size_t size)
{
    in->available += size;
    memset(in->next + in->available, 0, 1 + TP_INPUT_SLACK);
}

bool tp_input_from_memory(struct tp_input *in, const void *bytes, size_t size, struct tp_error *err)
{
    *in = (struct tp_input){ .descriptor = -1, .ended = true };
    if (!make_room(in, size, err))
        return false;
    memcpy(in->next, bytes, size);
    add_bytes(in, size);
    return true;
}

/* For reading a whole file, whose size is known, without growing the buffer step by step. */
static bool make_room_for_file(struct tp_input *in, struct tp_error *err)
{
    struct stat status;
    if (fstat(in->descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size <= in->capacity)
        return true;
    if (!make_room(in, (size_t)status.st_size + READ_SIZE, err))
        return false;
    tp_prefer_huge_pages(in->buffer, in->capacity);
    return true;
}

bool tp_input_fill(struct tp_input *in, size_t size, struct tp_error *err)
{
    if (size == SIZE_MAX && !in->ended && !make_room_for_file(in, err))
        return false;
    while (in->available < size && !in->ended) {
        /* The buffer grows with what arrives, never with what a header claims. */
        const bool cramped = in->capacity - in->available < READ_SIZE / 2;
        if (!make_room(in, cramped ? 2 * in->capacity + READ_SIZE : in->capacity, err))
            return false;

        const ssize_t got =
            read(in->descriptor, in->next + in->available, in->capacity - in->available);
        if (got < 0 && errno != EINTR)
            return tp_fail_system(err, errno, "cannot read");
        in->ended = got == 0;
        add_bytes(in, got > 0 ? (size_t)got : 0);
    }
    return true;
}

static bool convert_utf16(struct tp_input *in, struct tp_error *err)
{
    if (!tp_input_fill(in, SIZE_MAX, err))
        return false;
    struct tp_input converted = { .descriptor = -1, .ended = true, .converted = true };
    if (!make_room(&converted, in->available / 2 * 3, err))
        return false;

    char *end = converted.next;
    size_t room = converted.capacity;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool opened = (intptr_t)converter != -1;
    const bool whole = opened && iconv(converter, &in->next, &in->available, &end, &room) == 0;
    if (opened)
        iconv_close(converter);
    add_bytes(&converted, converted.capacity - room);
    tp_input_release(in);
    *in = converted;
    return whole || tp_fail(err, "the text begins as UTF-16 but cannot be read as such") ||
           tp_hint(err, "save it as UTF-8");
}

bool tp_input_heed_mark(struct tp_input *in, struct tp_error *err)
{
    if (!tp_input_fill(in, 3, err))
        return false;
    if (tp_starts_with(in->next, "\xff\xfe") || tp_starts_with(in->next, "\xfe\xff"))
        return convert_utf16(in, err);
    if (tp_starts_with(in->next, "\xef\xbb\xbf"))
        tp_input_skip(in, 3);
    return true;
}

bool tp_input_line(struct tp_input *in, char **line, size_t *length, struct tp_error *err)
{
    size_t end = 0;
    for (;;) {
        if (!tp_input_fill(in, end + 1, err))
            return false;
        end += strcspn(in->next + end, "\r\n");
        /* A carriage return at the edge of the buffer may be half of a line end. */
        if (in->ended || end + (in->next[end] == '\r') < in->available)
            break;
        if (end > TP_MAX_LINE)
            return tp_fail(err, "a line is longer than the limit of %d bytes", TP_MAX_LINE);
        if (!tp_input_fill(in, in->available + 1, err))
            return false;
    }

    *line = in->available > 0 ? in->next : NULL;
    *length = 0;
    if (!*line)
        return true;
    in->line += in->line < INT32_MAX;
    if (end < in->available && in->next[end] == '\0') {
        tp_error_set(err, "the line holds a NUL byte, so this is not text");
        tp_error_at(err, in->line, (int)end + 1);
        return false;
    }
    const size_t ending = tp_starts_with(in->next + end, "\r\n") ? 2 : end < in->available;
    in->line_open = ending == 0;
    tp_input_skip(in, end + ending);
    while (end > 0 && tp_is_space((*line)[end - 1]))
        end--;
    (*line)[end] = '\0';
    *length = end;
    return true;
}

void tp_input_release(struct tp_input *in)
{
    free(in->buffer);
    in->buffer = in->next = NULL;
    in->available = in->capacity = 0;
}
