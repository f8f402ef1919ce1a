#include "base/text.h"

/* The least character that needs each number of bytes. */
static const uint32_t least_code[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };

const char *tp_skip_space(const char *text)
{
    while (tp_is_space(*text))
        text++;
    return text;
}

int tp_word_index(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

size_t tp_utf8_decode(const char *text, uint32_t *code)
{
    const uint8_t lead = (uint8_t)text[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead > 0xf4)
        return 0;

    const size_t length = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (text[i] & 0x3f);
    }
    const bool surrogate = value >= 0xd800 && value < 0xe000;
    if (value < least_code[length] || value > 0x10ffff || surrogate)
        return 0;
    *code = value;
    return length;
}

size_t tp_utf8_encode(char text[TP_UTF8_SIZE], uint32_t code)
{
    size_t length = 1;
    while (length < 4 && code >= least_code[length + 1])
        length++;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(length == 1 ? code : code | 0xff00U >> length);
    text[length] = '\0';
    return length;
}

int tp_utf8_column(const char *line, const char *place)
{
    int column = 1;
    for (; line < place && column < INT32_MAX; line++)
        column += (*line & 0xc0) != 0x80;
    return column;
}

const char *tp_utf8_fault(const char *text)
{
    uint32_t code;
    for (size_t length; *text; text += length) {
        length = tp_utf8_decode(text, &code);
        if (length == 0)
            return text;
    }
    return NULL;
}
