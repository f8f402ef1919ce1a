#include "base/pattern.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"
#include "base/output.h"

/* regcomp copies whatever is repeated, so repetitions within repetitions multiply its memory. */
enum { MAX_PATTERN_LENGTH = 256, MAX_PATTERN_COPIES = 1024 };

/* POSIX lacks Perl's escapes for classes of characters. */
static const char *class_of_escape(char letter)
{
    switch (letter) {
    case 'd':
    case 'D':
        return "0-9";
    case 'w':
    case 'W':
        return "[:alnum:]_";
    case 's':
    case 'S':
        return "[:space:]";
    default:
        return NULL;
    }
}

static bool put_escape(struct tp_output *out, char letter, bool in_brackets, struct tp_error *err)
{
    const char *members = class_of_escape(letter);
    const bool negated = letter < 'a';
    if (members ? negated && in_brackets : !ispunct((unsigned char)letter) && letter != ' ')
        return tp_fail(err, "the escape \\%c is not supported here", letter ? letter : ' ');
    if (members)
        tp_put_format(out, in_brackets ? "%s" : negated ? "[^%s]" : "[%s]", members);
    else /* a collating symbol is the one spelling that makes any character plain */
        tp_put_format(out, in_brackets ? "[.%c.]" : "[[.%c.]]", letter);
    return true;
}

/* An upper bound on the copies that the repetition at the start of `text` makes. */
static int64_t copies_made(const char *text)
{
    int64_t least = 0, most = 0;
    if (*text != '{')
        return *text == '+' ? 2 : 1;
    const char *end = tp_is_digit(text[1]) ? tp_scan_int(text + 1, &least) : text + 1;
    if (!end || (*end == ',' && tp_is_digit(end[1]) && !tp_scan_int(end + 1, &most)))
        return MAX_PATTERN_COPIES + 1;
    return TP_MIN(TP_MAX(least, most), MAX_PATTERN_COPIES) + 1;
}

static bool translate(const char *perl, struct tp_output *out, struct tp_error *err)
{
    if (strlen(perl) > MAX_PATTERN_LENGTH)
        return tp_fail(err, "the pattern is past the limit of %d bytes", MAX_PATTERN_LENGTH);
    bool in_brackets = false;
    int64_t copies = 1;
    for (const char *at = perl; *at; at++) {
        if (*at == '\\') {
            if (!put_escape(out, *++at, in_brackets, err))
                return false;
            continue;
        }
        if ((copies *= copies_made(at)) > MAX_PATTERN_COPIES)
            return tp_fail(err, "the pattern has too many repetitions");
        in_brackets = in_brackets ? *at != ']' : *at == '[';
        tp_put_char(out, *at);
    }
    return true;
}

bool tp_pattern_compile(const char *perl, regex_t *regex, struct tp_error *err)
{
    struct tp_output out = { 0 };
    const char *posix = translate(perl, &out, err) ? tp_output_text(&out, err) : NULL;
    const int status = posix ? regcomp(regex, posix, REG_EXTENDED) : REG_BADPAT;
    if (posix && status != 0) {
        char reason[sizeof err->hint];
        regerror(status, regex, reason, sizeof reason);
        tp_error_set(err, "the pattern is malformed or not supported: %s", reason);
    }
    tp_output_release(&out);
    return status == 0;
}
