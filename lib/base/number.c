#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Up to this many digits, a decimal is an integer and a power of ten that doubles hold exactly,
 * so one division rounds it correctly. */
enum { EXACT_DIGITS = 15 };

static const double powers_of_ten[EXACT_DIGITS + 1] = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
};

/* A game that links the library may have chosen a locale with a decimal comma. */
static locale_t enter_plain_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_plain_locale(locale_t previous)
{
    const locale_t plain = uselocale(previous);
    if (plain != previous)
        freelocale(plain);
}

const char *tp_scan_int(const char *text, int64_t *value)
{
    const bool negative = *text == '-';
    text += negative || *text == '+';
    if (!tp_is_digit(*text))
        return NULL;

    int64_t total = 0;
    for (; tp_is_digit(*text); text++)
        if (__builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, negative ? '0' - *text : *text - '0', &total))
            return NULL;
    *value = total;
    return text;
}

const char *tp_scan_real(const char *text, double *value)
{
    const char *at = text + (*text == '-' || *text == '+');
    uint64_t whole = 0;
    size_t digits = 0, decimals = 0;
    for (; tp_is_digit(*at); at++, digits++)
        whole = whole * 10 + (uint64_t)(*at - '0');
    if (*at == '.')
        for (at++; tp_is_digit(*at); at++, digits++, decimals++)
            whole = whole * 10 + (uint64_t)(*at - '0');
    if (digits == 0)
        return NULL;

    if (digits <= EXACT_DIGITS && *at != 'e' && *at != 'E') {
        *value = (*text == '-' ? -1 : 1) * ((double)whole / powers_of_ten[decimals]);
        return at;
    }
    char *end;
    const locale_t previous = enter_plain_locale();
    *value = strtod(text, &end);
    leave_plain_locale(previous);
    return isfinite(*value) ? end : NULL;
}

bool tp_parse_int(const char *text, int64_t low, int64_t high, int64_t *value)
{
    const char *end = tp_scan_int(text, value);
    return end && *end == '\0' && *value >= low && *value <= high;
}

bool tp_parse_real(const char *text, double *value)
{
    const char *end = tp_scan_real(text, value);
    return end && *end == '\0';
}

bool tp_parse_bool(const char *text, bool *value)
{
    *value = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
    return *value || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
}

bool tp_parse_ints(const char *text, char separator, int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int64_t value;
        text = tp_scan_int(text, &value);
        if (!text || value < INT32_MIN || value > INT32_MAX ||
            *text++ != (i + 1 < count ? separator : '\0'))
            return false;
        values[i] = (int32_t)value;
    }
    return true;
}

/* Writes value / 10^decimals. */
static size_t format_fixed(char *text, int64_t value, size_t decimals)
{
    char reversed[TP_NUMBER_SIZE];
    size_t count = 0, length = 0;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        reversed[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0 || count <= decimals);

    if (value < 0)
        text[length++] = '-';
    while (count > 0) {
        if (count == decimals)
            text[length++] = '.';
        text[length++] = reversed[--count];
    }
    text[length] = '\0';
    return length;
}

size_t tp_format_int(char *text, int64_t value)
{
    return format_fixed(text, value, 0);
}

size_t tp_format_real(char text[TP_NUMBER_SIZE], double value)
{
    /* Nearly every number in a map is a short decimal, which printf is slow to discover. */
    for (size_t decimals = 0; decimals <= 6 && fabs(value) < 1e9; decimals++) {
        const double scaled = round(value * powers_of_ten[decimals]);
        if (scaled / powers_of_ten[decimals] == value)
            return format_fixed(text, (int64_t)scaled, decimals);
    }

    int length = 0;
    const locale_t previous = enter_plain_locale();
    for (int digits = EXACT_DIGITS; digits <= 17; digits++) {
        length = snprintf(text, TP_NUMBER_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    leave_plain_locale(previous);
    return (size_t)length;
}
