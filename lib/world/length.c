#include "world/length.h"

#include "base/number.h"
#include "base/text.h"

enum {
    TICK_BITS = -TP_TICK_SCALE, /* which is also how many decimals a tick has */
    MAX_EXPONENT = 99,
};

/* Beyond every square, and yet the difference of two such lengths can be held. */
static const tp_length max_units = (tp_length)3 << 102;

/* The digits of a decimal, which may have a point among them. */
struct decimal {
    const char *digits;
    int64_t whole_count, count;
};

/* 0 before the first digit and after the last. */
static int digit_at(const struct decimal *decimal, int64_t place)
{
    if (place < 0 || place >= decimal->count)
        return 0;
    return decimal->digits[place + (place >= decimal->whole_count)] - '0';
}

static const char *scan_decimal(const char *text, struct decimal *decimal)
{
    *decimal = (struct decimal){ .digits = text };
    for (; tp_is_digit(*text); text++)
        decimal->count = ++decimal->whole_count;
    if (*text == '.')
        for (text++; tp_is_digit(*text); text++)
            decimal->count++;
    return decimal->count > 0 ? text : NULL;
}

/* Long division by ten for each digit from `point` on, from the last to the first. */
static int64_t fraction_ticks(const struct decimal *decimal, int64_t point)
{
    int64_t ticks = 0;
    bool is_inexact = false;
    for (int64_t place = decimal->count; place-- > point;) {
        ticks += (int64_t)digit_at(decimal, place) << TICK_BITS;
        is_inexact |= ticks % 10 != 0;
        ticks /= 10;
    }
    return ticks | is_inexact;
}

const char *tp_scan_length(const char *text, tp_length *length)
{
    const bool negative = *text == '-';
    struct decimal decimal;
    int64_t exponent = 0;
    text = scan_decimal(text + (negative || *text == '+'), &decimal);
    if (text && (*text == 'e' || *text == 'E'))
        text = tp_scan_int(text + 1, &exponent);
    if (!text || exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT)
        return NULL;

    const int64_t point = decimal.whole_count + exponent;
    tp_length units = 0;
    for (int64_t place = 0; place < point; place++)
        if ((units = units * 10 + digit_at(&decimal, place)) > max_units)
            return NULL;
    const tp_length ticks = (units << TICK_BITS) + fraction_ticks(&decimal, point);
    *length = negative ? -ticks : ticks;
    return text;
}

static char *put_whole(char *text, tp_length units)
{
    if (units <= INT64_MAX)
        return text + tp_format_int(text, (int64_t)units);
    text = put_whole(text, units / 10);
    *text = (char)('0' + units % 10);
    return text + 1;
}

void tp_format_length(char text[TP_LENGTH_SIZE], tp_length length)
{
    const int64_t unit = (int64_t)tp_side(0);
    if (length < 0) {
        *text++ = '-';
        length = -length;
    }
    text = put_whole(text, length >> TICK_BITS);
    int64_t rest = (int64_t)(length & (unit - 1)), leeway = rest & 1;
    if (rest > 0)
        *text++ = '.';
    /* Digits stop once those so far, rounded down or up, are less than the leeway from the truth.
     */
    while (rest > 0) {
        const int64_t digit = rest * 10 / unit;
        rest = rest * 10 % unit;
        leeway *= 10;
        const bool rounds_up = unit - rest < leeway && unit - rest < rest;
        *text++ = (char)('0' + digit + rounds_up);
        rest = rounds_up || rest < leeway ? 0 : rest;
    }
    *text = '\0';
}

static bool parse_lengths(const char *text, tp_length *lengths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text = tp_scan_length(tp_skip_space(text), &lengths[i]);
        if (!text || *text++ != (i + 1 < count ? ',' : '\0'))
            return false;
    }
    return true;
}

bool tp_parse_xy(const char *text, struct tp_xy *spot)
{
    return parse_lengths(text, spot->on, TP_AXES);
}

bool tp_parse_tract(const char *text, struct tp_tract *tract, struct tp_error *err)
{
    tp_length numbers[4];
    if (!parse_lengths(text, numbers, TP_COUNT(numbers)) || numbers[2] <= 0 || numbers[3] <= 0)
        return tp_fail(err, "found \"%s\", expected a rectangle such as -512,-512,1024,1024", text);
    tract->low = (struct tp_xy){ { numbers[0], numbers[1] } };
    tract->high = tp_xy_plus(tract->low, (struct tp_xy){ { numbers[2], numbers[3] } });
    return true;
}
