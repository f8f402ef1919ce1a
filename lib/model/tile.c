#include "model/tile.h"

#include "base/number.h"
#include "base/text.h"

static const char flip_letters[] = "hvdr"; /* from the top bit down */

size_t tp_format_flips(char text[TP_FLIPS_SIZE], tp_tile tile)
{
    size_t length = 0;
    if (tile & TP_FLIPS)
        text[length++] = '+';
    for (size_t i = 0; flip_letters[i]; i++)
        if (tile & TP_FLIP_H >> i)
            text[length++] = flip_letters[i];
    text[length] = '\0';
    return length;
}

size_t tp_format_tile(char text[TP_TILE_SIZE], tp_tile tile)
{
    const size_t length = tp_format_int(text, tp_unflipped(tile));
    return length + tp_format_flips(text + length, tile);
}

const char *tp_scan_flips(const char *text, tp_tile *tile)
{
    const size_t count = *text == '+' ? strspn(text + 1, flip_letters) : 0;
    for (size_t i = 1; i <= count; i++)
        *tile |= TP_FLIP_H >> (strchr(flip_letters, text[i]) - flip_letters);
    return count > 0 ? text + 1 + count : text;
}

const char *tp_scan_tile(const char *text, tp_tile *tile)
{
    int64_t number;
    text = tp_is_digit(*text) ? tp_scan_int(text, &number) : NULL;
    if (!text || number > UINT32_MAX)
        return NULL;
    *tile = (tp_tile)number;
    text = tp_scan_flips(text, tile);
    if (tp_unflipped(*tile) == TP_EMPTY)
        *tile = TP_EMPTY;
    return text;
}

size_t tp_scan_glyph(const char *text, uint32_t *glyph)
{
    const size_t length = tp_utf8_decode(text, glyph);
    return tp_is_control(*glyph) || *glyph == ' ' || *glyph == '|' ? 0 : length;
}
