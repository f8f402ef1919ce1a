/* The words and key=value pairs of the text format, read and written. */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "format/text.h"

/* What ends a bare word, by where it stands. */
static const char word_stops[] = " \t", key_stops[] = " \t=:", member_stops[] = " \t}]";

static void forget_pairs(struct tp_scanner *scanner)
{
    for (size_t i = 0; i < scanner->pairs.count; i++)
        tp_properties_release(&scanner->pairs.items[i].members);
    scanner->pairs.count = 0;
}

bool tp_scanner_start(struct tp_scanner *scanner, const char *line, size_t length, int line_number,
                      struct tp_error *err)
{
    forget_pairs(scanner);
    scanner->line = scanner->at = line;
    scanner->line_number = line_number;
    /* No word is longer than its spelling, so with this much room none of them ever moves. */
    scanner->words.size = 0;
    if (!tp_output_room(&scanner->words, 2 * length + TP_UTF8_SIZE))
        return tp_fail_memory(err);
    const char *fault = tp_utf8_fault(line);
    return !fault || tp_fail(err, "the byte 0x%02x is not UTF-8", (uint8_t)*fault) ||
           tp_hint(err, "save the file as UTF-8") || tp_scanner_blame(scanner, fault, err);
}

bool tp_scanner_blame(const struct tp_scanner *scanner, const char *place, struct tp_error *err)
{
    tp_error_at(err, scanner->line_number, tp_utf8_column(scanner->line, place));
    return false;
}

static bool fail_expected(const struct tp_scanner *scanner, const char *place, const char *wanted,
                          struct tp_error *err)
{
    if (*place)
        tp_error_set(err, "found \"%.*s\", expected %s",
                     (int)TP_MIN(strcspn(place + 1, word_stops) + 1, 60), place, wanted);
    else
        tp_error_set(err, "the line ends where %s is expected", wanted);
    return tp_scanner_blame(scanner, place, err);
}

bool tp_scanner_has_more(struct tp_scanner *scanner)
{
    scanner->at = tp_skip_space(scanner->at);
    return *scanner->at && *scanner->at != '#';
}

bool tp_scanner_has_word(struct tp_scanner *scanner)
{
    if (!tp_scanner_has_more(scanner))
        return false;
    const char *at = scanner->at;
    if (*at == '"')
        for (at++; *at && *at != '"'; at++)
            at += at[0] == '\\' && at[1];
    return at[strcspn(at, " \t=")] != '=';
}

static bool scan_escape(struct tp_scanner *scanner, struct tp_error *err)
{
    static const char letters[] = "ntr\"\\", meanings[] = "\n\t\r\"\\";
    const char *start = scanner->at, *letter = start[1] ? strchr(letters, start[1]) : NULL;
    if (letter) {
        tp_put_char(&scanner->words, meanings[letter - letters]);
        scanner->at += 2;
        return true;
    }
    char digits[5] = "", bytes[TP_UTF8_SIZE];
    if (start[1] == 'u' && strspn(start + 2, "0123456789abcdefABCDEF") >= 4)
        memcpy(digits, start + 2, 4);
    const uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    if (code == 0 || (code >= 0xd800 && code < 0xe000))
        return fail_expected(scanner, start, "\\n, \\t, \\r, \\\", \\\\ or \\uXXXX", err) ||
               tp_hint(err, "between quotes, a backslash is written twice");
    tp_put_bytes(&scanner->words, bytes, tp_utf8_encode(bytes, code));
    scanner->at += strlen("\\uXXXX");
    return true;
}

static bool scan_quoted(struct tp_scanner *scanner, struct tp_error *err)
{
    const char *opening = scanner->at++;
    for (;;) {
        const size_t plain = strcspn(scanner->at, "\"\\");
        tp_put_bytes(&scanner->words, scanner->at, plain);
        scanner->at += plain;
        if (*scanner->at == '\0')
            return tp_fail(err, "this quote is never closed") ||
                   tp_scanner_blame(scanner, opening, err);
        if (*scanner->at == '"')
            break;
        if (!scan_escape(scanner, err))
            return false;
    }
    scanner->at++;
    return true;
}

static const char *scan_until(struct tp_scanner *scanner, const char *stops, struct tp_error *err)
{
    const char *word = scanner->words.bytes + scanner->words.size;
    if (*scanner->at != '"') {
        const size_t length = strcspn(scanner->at, stops);
        tp_put_bytes(&scanner->words, scanner->at, length);
        scanner->at += length;
    } else if (!scan_quoted(scanner, err)) {
        return NULL;
    } else if (!strchr(stops, *scanner->at)) {
        fail_expected(scanner, scanner->at, "a space after the closing quote", err);
        return NULL;
    }
    tp_put_char(&scanner->words, '\0');
    return word;
}

const char *tp_scan_word(struct tp_scanner *scanner, const char *wanted, struct tp_error *err)
{
    if (tp_scanner_has_word(scanner))
        return scan_until(scanner, word_stops, err);
    fail_expected(scanner, scanner->at, wanted, err);
    return NULL;
}

/* Reads up to the value: "KEY=", "KEY:TYPE=" or "KEY:TYPE:CUSTOM=". */
static bool scan_key(struct tp_scanner *scanner, struct tp_pair *pair, struct tp_error *err)
{
    pair->key = scan_until(scanner, key_stops, err);
    if (!pair->key)
        return false;
    pair->typed = scanner->at[0] == ':' && scanner->at[1] && !tp_is_space(scanner->at[1]);
    if (pair->typed) {
        const char *place = ++scanner->at, *type = scan_until(scanner, key_stops, err);
        if (!type || !tp_parse_type(type, &pair->type, err))
            return tp_scanner_blame(scanner, place, err);
    }
    if (pair->typed && *scanner->at == ':') {
        scanner->at++;
        pair->custom_type = scan_until(scanner, key_stops, err);
        if (!pair->custom_type)
            return false;
    }
    if (*scanner->at != '=' || scanner->at == pair->place)
        return fail_expected(scanner, pair->place, "KEY=VALUE", err) ||
               tp_hint(err, "no space goes around the =, and a value with spaces needs \"quotes\"");
    scanner->at++;
    return true;
}

static bool scan_value(struct tp_scanner *scanner, struct tp_pair *pair, size_t depth,
                       struct tp_error *err);

static bool scan_members(struct tp_scanner *scanner, struct tp_pair *owner, size_t depth,
                         struct tp_error *err)
{
    const char *opening = scanner->at++;
    const bool is_list = *opening == '[';
    if (depth == TP_MAX_DEPTH)
        return tp_fail(err, "properties are nested past the limit of %d deep", TP_MAX_DEPTH) ||
               tp_scanner_blame(scanner, opening, err);
    while (*(scanner->at = tp_skip_space(scanner->at)) != (is_list ? ']' : '}')) {
        if (strchr("}]", *scanner->at))
            return tp_fail(err, "this \"%c\" is never closed", *opening) ||
                   tp_scanner_blame(scanner, opening, err);
        struct tp_pair member = { .place = scanner->at };
        bool sound = (is_list && *scanner->at != ':') || scan_key(scanner, &member, err);
        if (is_list)
            member.key = NULL;
        sound = sound && scan_value(scanner, &member, depth + 1, err) &&
                tp_pair_move(&member, &owner->members, err);
        tp_properties_release(&member.members);
        if (!sound)
            return false;
    }
    scanner->at++;
    return true;
}

static bool scan_value(struct tp_scanner *scanner, struct tp_pair *pair, size_t depth,
                       struct tp_error *err)
{
    const char *start = scanner->at;
    /* A bracket that stands alone is a glyph. */
    const bool nests = (*start == '{' || *start == '[') && start[1] && !tp_is_space(start[1]);
    if (nests ? !scan_members(scanner, pair, depth, err)
              : !(pair->value = scan_until(scanner, depth ? member_stops : word_stops, err)))
        return false;

    enum tp_type seen = *start == '{' ? TP_TYPE_CLASS : TP_TYPE_LIST;
    if (!nests)
        seen = *start == '"' ? TP_TYPE_STRING : tp_type_of_spelling(pair->value);
    if (!pair->typed)
        pair->type = seen;
    if (pair->type != seen && (nests || tp_type_has_members(pair->type)))
        return tp_fail(err, "the value is not of the type %s", tp_type_names[pair->type]) ||
               tp_scanner_blame(scanner, start, err);
    return true;
}

bool tp_scan_pairs(struct tp_scanner *scanner, struct tp_error *err)
{
    while (tp_scanner_has_more(scanner)) {
        struct tp_pair *pair = tp_list_add(&scanner->pairs, err);
        if (!pair)
            return false;
        pair->place = scanner->at;
        if (!scan_key(scanner, pair, err) || !scan_value(scanner, pair, 0, err))
            return false;
    }
    return true;
}

bool tp_pair_move(struct tp_pair *pair, struct tp_properties *properties, struct tp_error *err)
{
    struct tp_property *property =
        tp_properties_add(properties, pair->key, pair->type, pair->value, err);
    if (!property)
        return false;
    property->members = pair->members;
    pair->members = (struct tp_properties){ 0 };
    return tp_set_text(&property->custom_type, pair->custom_type, err);
}

void tp_scanner_release(struct tp_scanner *scanner)
{
    forget_pairs(scanner);
    free(scanner->pairs.items);
    tp_output_release(&scanner->words);
}

static void put_spelled(struct tp_output *out, const char *text, const char *troubles)
{
    bool bare = *text && !text[strcspn(text, troubles)];
    uint32_t code;
    for (const char *at = text; bare && *at;) {
        const size_t length = tp_utf8_decode(at, &code);
        bare = length > 0 && !tp_is_control(code);
        at += length;
    }
    if (bare)
        tp_put(out, text);
    else
        tp_put_quoted(out, text);
}

static void put_key(struct tp_output *out, const char *key)
{
    put_spelled(out, key, " \"#=:{}[]");
}

static void put_value(struct tp_output *out, const char *value, bool nested)
{
    if (nested || (strchr("{[", value[0]) && value[0] && value[1]))
        put_spelled(out, value, " \"{}[]");
    else
        put_spelled(out, value, " \"");
}

void tp_text_put_word(struct tp_output *out, const char *word)
{
    tp_put_char(out, ' ');
    put_spelled(out, tp_or_empty(word), " \"#=");
}

void tp_text_put_field(struct tp_output *out, const char *key, const char *value)
{
    tp_put_char(out, ' ');
    tp_put(out, key);
    tp_put_char(out, '=');
    put_value(out, value, false);
}

enum standing { ON_LINE, IN_CLASS, IN_LIST };

static void put_property(struct tp_output *out, const struct tp_property *property,
                         enum standing standing, bool must_type)
{
    const char *value = tp_or_empty(property->value);
    const enum tp_type type = property->type, seen = tp_type_of_spelling(value);
    const bool typed = must_type || property->custom_type ||
                       (type != seen && type != TP_TYPE_STRING && !tp_type_has_members(type));
    if (standing != IN_LIST)
        put_key(out, tp_or_empty(property->name));
    if (typed)
        tp_put_format(out, ":%s%s", tp_type_names[type], property->custom_type ? ":" : "");
    if (property->custom_type)
        put_key(out, property->custom_type);
    if (standing != IN_LIST || typed)
        tp_put_char(out, '=');

    if (tp_type_has_members(type)) {
        tp_put_char(out, type == TP_TYPE_LIST ? '[' : '{');
        for (size_t i = 0; i < property->members.count; i++) {
            tp_put_repeated(out, ' ', i > 0);
            put_property(out, &property->members.items[i],
                         type == TP_TYPE_LIST ? IN_LIST : IN_CLASS, false);
        }
        tp_put_char(out, type == TP_TYPE_LIST ? ']' : '}');
    } else if (!typed && (type != seen || (standing == IN_LIST && *value == ':'))) {
        tp_put_quoted(out, value);
    } else {
        put_value(out, value, standing != ON_LINE);
    }
}

void tp_text_put_property(struct tp_output *out, const struct tp_property *property,
                          bool is_field_name)
{
    tp_put_char(out, ' ');
    put_property(out, property, ON_LINE, is_field_name);
}
