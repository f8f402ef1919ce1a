#include "model/condition.h"

#include <ctype.h>
#include <strings.h>

#include "base/limits.h"
#include "base/number.h"

struct parser {
    const char *text;
    struct tp_text token; /* the next one; empty at the end */
    int depth;
    struct tp_names *variables;
    tp_condition *terms;
    struct tp_error *err;
};

static const struct {
    const char *spelling;
    enum tp_operator op;
} comparisons[] = {
    { "<", TP_LESS },     { "<=", TP_AT_MOST },  { "==", TP_EQUAL }, { "=", TP_EQUAL },
    { "!=", TP_UNEQUAL }, { ">=", TP_AT_LEAST }, { ">", TP_MORE },
};

static bool is_word(struct tp_text token, const char *word)
{
    return token.size == strlen(word) && strncasecmp(token.bytes, word, token.size) == 0;
}

bool tp_parse_comparison(struct tp_text word, enum tp_operator *op)
{
    for (size_t i = 0; i < TP_COUNT(comparisons); i++) {
        if (is_word(word, comparisons[i].spelling)) {
            *op = comparisons[i].op;
            return true;
        }
    }
    return false;
}

/* Letters of any script may be in a name. Other kinds of space, dash and quote may not. */
static size_t name_length(const char *text)
{
    size_t length = 0;
    for (;;) {
        uint32_t code;
        const size_t size = tp_utf8_decode(text + length, &code);
        const bool is_sign = code < 0xc0 || (code >= 0x2000 && code <= 0x3003);
        if (size == 0 ||
            (code < 0x80 ? !isalnum((int)code) && code != '_' && code != '.' : is_sign))
            return length;
        length += size;
    }
}

static bool is_value(struct tp_text word)
{
    return tp_is_digit(word.bytes[*word.bytes == '-' || *word.bytes == '+']) ||
           is_word(word, "true") || is_word(word, "false");
}

static bool is_name(struct tp_text word)
{
    return word.size > 0 && name_length(word.bytes) >= word.size && !is_value(word) &&
           !is_word(word, "and") && !is_word(word, "or") && !is_word(word, "not");
}

bool tp_blame_column(const char *text, const char *place, struct tp_error *err)
{
    return tp_while(err, "column %d", tp_utf8_column(text, place));
}

bool tp_parse_variable(struct tp_text word, struct tp_names *variables, uint32_t *number,
                       struct tp_error *err)
{
    if (!is_name(word))
        return tp_fail(err, "found \"%.*s\", expected a variable", (int)word.size, word.bytes) ||
               tp_hint(err, "a name has letters, digits, _ and dots, and begins with no digit");
    return tp_names_add(variables, word, number, err);
}

bool tp_parse_value(struct tp_text word, int32_t *value, struct tp_error *err)
{
    int64_t number = is_word(word, "true");
    if (!number && !is_word(word, "false") &&
        (tp_scan_int(word.bytes, &number) != word.bytes + word.size || number > TP_MAX_VALUE ||
         number < -TP_MAX_VALUE))
        return tp_fail(err, "found \"%.*s\", expected a whole number from %d to %d", (int)word.size,
                       word.bytes, -TP_MAX_VALUE, TP_MAX_VALUE);
    *value = (int32_t)number;
    return true;
}

static void advance(struct parser *parser)
{
    const char *start = tp_skip_space(parser->token.bytes + parser->token.size);
    const size_t sign = (*start == '-' || *start == '+') && tp_is_digit(start[1]);
    size_t size = sign + name_length(start + sign);
    if (size == 0)
        size = strspn(start, "<=>!&|");
    if (size == 0 && *start)
        size = tp_larger(tp_utf8_decode(start, &(uint32_t){ 0 }), 1);
    parser->token = (struct tp_text){ start, size };
}

static bool take(struct parser *parser, const char *word)
{
    const bool is_next = is_word(parser->token, word);
    if (is_next)
        advance(parser);
    return is_next;
}

static bool fail_token(const struct parser *parser, const char *expected)
{
    const struct tp_text token = parser->token;
    if (token.size == 0)
        tp_error_set(parser->err, "the condition ends, expected %s", expected);
    else
        tp_error_set(parser->err, "found \"%.*s\", expected %s", (int)token.size, token.bytes,
                     expected);
    if (token.size > 0 && strchr("&|!", *token.bytes))
        tp_error_hint(parser->err, "write and, or and not as words");
    return false;
}

static int32_t latest(const struct parser *parser)
{
    return (int32_t)parser->terms->count - 1;
}

static bool add_term(struct parser *parser, enum tp_operator op, int32_t a, int32_t b)
{
    if (parser->terms->count == TP_MAX_TERMS)
        return tp_fail(parser->err, "the condition is past the limit of %d terms", TP_MAX_TERMS);
    return tp_list_push(parser->terms, ((struct tp_term){ op, a, b }), parser->err);
}

static bool parse_operand(struct parser *parser)
{
    int32_t value;
    uint32_t variable;
    bool sound;
    if (is_value(parser->token))
        sound = tp_parse_value(parser->token, &value, parser->err) &&
                add_term(parser, TP_NUMBER, value, 0);
    else if (is_name(parser->token))
        sound = tp_names_add(parser->variables, parser->token, &variable, parser->err) &&
                add_term(parser, TP_VARIABLE, (int32_t)variable, 0);
    else
        sound = fail_token(parser, "a variable or a number");
    if (sound)
        advance(parser);
    return sound;
}

static bool parse_comparison(struct parser *parser)
{
    if (!parse_operand(parser))
        return false;
    const int32_t left = latest(parser);
    enum tp_operator op;
    if (!tp_parse_comparison(parser->token, &op))
        return true;
    advance(parser);
    return parse_operand(parser) && add_term(parser, op, left, latest(parser));
}

static bool parse_chain(struct parser *parser, enum tp_operator op);

static bool parse_factor(struct parser *parser)
{
    if (++parser->depth > TP_MAX_DEPTH)
        return tp_fail(parser->err, "the condition is nested past the limit of %d deep",
                       TP_MAX_DEPTH);
    bool sound;
    if (take(parser, "not"))
        sound = parse_factor(parser) && add_term(parser, TP_NOT, latest(parser), 0);
    else if (take(parser, "("))
        sound =
            parse_chain(parser, TP_OR) && (take(parser, ")") || fail_token(parser, "and, or or )"));
    else
        sound = parse_comparison(parser);
    parser->depth--;
    return sound;
}

static bool parse_chain(struct parser *parser, enum tp_operator op)
{
    int32_t left = -1;
    do {
        if (!(op == TP_OR ? parse_chain(parser, TP_AND) : parse_factor(parser)) ||
            (left >= 0 && !add_term(parser, op, left, latest(parser))))
            return false;
        left = latest(parser);
    } while (take(parser, op == TP_OR ? "or" : "and"));
    return true;
}

bool tp_condition_parse(const char *text, struct tp_names *variables, tp_condition *condition,
                        struct tp_error *err)
{
    struct parser parser = { text, { text, 0 }, 0, variables, condition, err };
    advance(&parser);
    return parser.token.size == 0 ||
           (parse_chain(&parser, TP_OR) &&
            (parser.token.size == 0 || fail_token(&parser, "and, or or a comparison"))) ||
           tp_blame_column(text, parser.token.bytes, err);
}

bool tp_compare(enum tp_operator op, int32_t a, int32_t b)
{
    const bool results[] = {
        [TP_AND] = a && b,   [TP_OR] = a || b,      [TP_LESS] = (a < b),    [TP_AT_MOST] = a <= b,
        [TP_EQUAL] = a == b, [TP_UNEQUAL] = a != b, [TP_AT_LEAST] = a >= b, [TP_MORE] = (a > b),
    };
    return results[op];
}

static int32_t value_of(const struct tp_term *terms, int32_t place, const int32_t *values)
{
    const struct tp_term term = terms[place];
    if (term.op == TP_NUMBER || term.op == TP_VARIABLE)
        return term.op == TP_NUMBER ? term.a : values[term.a];
    const int32_t a = value_of(terms, term.a, values);
    if (term.op == TP_NOT)
        return !a;
    return tp_compare(term.op, a, value_of(terms, term.b, values));
}

bool tp_condition_holds(const tp_condition *condition, const int32_t *values)
{
    return condition->count == 0 ||
           value_of(condition->items, (int32_t)condition->count - 1, values) != 0;
}
