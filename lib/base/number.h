/* Numbers to and from text, always with a decimal point, whatever the locale.
 * A tp_scan_ function reads a number at the start of `text` and returns where it ends, or NULL;
 * a tp_parse_ function accepts only a string that is one number and nothing else. */
#ifndef TP_BASE_NUMBER_H
#define TP_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TP_NUMBER_SIZE = 32 }; /* holds any formatted number and its NUL */

static inline bool tp_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

const char *tp_scan_int(const char *text, int64_t *value);

/* Decimal and finite only: no "nan", "inf" or hexadecimal. */
const char *tp_scan_real(const char *text, double *value);

bool tp_parse_int(const char *text, int64_t low, int64_t high, int64_t *value);
bool tp_parse_real(const char *text, double *value);

/* "true" or "false" in any case, "1" or "0". */
bool tp_parse_bool(const char *text, bool *value);

/* Exactly `count` integers with `separator` between them, as in "3,4" or "40x15". */
bool tp_parse_ints(const char *text, char separator, int32_t *values, size_t count);

/* Both return the length. A real gets the fewest digits that read back as the same value. */
size_t tp_format_int(char *text, int64_t value);
size_t tp_format_real(char text[TP_NUMBER_SIZE], double value);

#endif
