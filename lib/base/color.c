#include "base/color.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool tp_parse_color(const char *text, struct tp_color *color)
{
    const char *digits = text + (*text == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (*text && (digits[count] || (count != 3 && count != 6 && count != 8)))
        return false;

    uint32_t argb = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3)
        argb = ((argb & 0xf00) << 8 | (argb & 0xf0) << 4 | (argb & 0xf)) * 0x11;
    if (count == 3 || count == 6)
        argb |= 0xff000000;
    *color = (struct tp_color){ tp_rgba_of_argb(argb), count > 0 };
    return true;
}

void tp_format_color(char text[TP_COLOR_SIZE], struct tp_color color)
{
    if (!color.given)
        text[0] = '\0';
    else if (color.rgba.alpha == UINT8_MAX)
        snprintf(text, TP_COLOR_SIZE, "#%06x", tp_argb_of(color.rgba) & 0xffffff);
    else
        snprintf(text, TP_COLOR_SIZE, "#%08x", tp_argb_of(color.rgba));
}
