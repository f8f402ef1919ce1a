/* Small helpers for UTF-8 strings. */
#ifndef TP_BASE_TEXT_H
#define TP_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TP_UTF8_SIZE = 5 }; /* holds any character and a NUL */

struct tp_text { /* borrowed */
    const char *bytes;
    size_t size;
};

struct tp_strings { /* borrowed */
    const char *const *items;
    size_t count;
};

static inline struct tp_text tp_text_of(const char *string)
{
    return (struct tp_text){ string, strlen(string) };
}

/* The model keeps an empty string as NULL. */
static inline const char *tp_or_empty(const char *text)
{
    return text ? text : "";
}

static inline bool tp_same_text(const char *a, const char *b)
{
    return strcmp(tp_or_empty(a), tp_or_empty(b)) == 0;
}

static inline bool tp_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool tp_is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Whether a terminal would act on this character rather than show it. */
static inline bool tp_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

static inline const char *tp_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

const char *tp_skip_space(const char *text);

/* The place of `word` in a list that ends with NULL, or -1. */
int tp_word_index(const char *const *words, const char *word);

/* Reads one character and returns its length in bytes, or 0 if it is malformed. */
size_t tp_utf8_decode(const char *text, uint32_t *code);

/* Returns the length, not counting the NUL that it adds. */
size_t tp_utf8_encode(char text[TP_UTF8_SIZE], uint32_t code);

/* The column, from 1 and in characters, of a byte of a line. */
int tp_utf8_column(const char *line, const char *place);

/* The length of as many whole characters as fit in `most` bytes. */
static inline size_t tp_utf8_prefix(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

/* The first byte that is not UTF-8, or NULL. */
const char *tp_utf8_fault(const char *text);

#endif
