#include "format/spans.h"

#include "base/text.h"
#include "format/json.h"

static const char *after(const char *at, const char *closer)
{
    const char *found = strstr(at, closer);
    return found ? found + strlen(closer) : at + strlen(at);
}

/* From a "<" that opens no element to the end of what it does open; NULL for an element's tag. */
static const char *after_markup(const char *at)
{
    if (tp_starts_with(at, "<!--"))
        return after(at, "-->");
    if (tp_starts_with(at, "<![CDATA["))
        return after(at, "]]>");
    return at[1] == '?' || at[1] == '!' ? after(at, ">") : NULL;
}

static struct tp_part attribute_at(const char *at)
{
    struct tp_part pair = { .kind = TP_SPAN_PAIR, .start = at, .name = at };
    pair.name_size = strcspn(at, "= \t\r\n");
    pair.middle = at + strcspn(at, "\"'");
    pair.end = *pair.middle ? after(pair.middle + 1, (char[]){ *pair.middle, '\0' }) : pair.middle;
    return pair;
}

static const char *after_attributes(const char *at)
{
    while (!strchr("/>", *tp_skip_space(at)))
        at = attribute_at(tp_skip_space(at)).end;
    return at;
}

static struct tp_part element_at(const char *start)
{
    struct tp_part element = { .kind = TP_SPAN_ELEMENT, .start = start, .name = start + 1 };
    element.name_size = strcspn(element.name, "/> \t\r\n");
    element.middle = after_attributes(element.name + element.name_size);
    const char *at = start;
    for (size_t depth = 0; *at && (at == start || depth > 0);) {
        at = strchrnul(at, '<');
        if (*at && after_markup(at)) {
            at = after_markup(at);
        } else if (*at) {
            const bool closes = at[1] == '/';
            const char *tail = closes ? at : after_attributes(at + strcspn(at, "/> \t\r\n"));
            depth += closes ? (size_t)-1 : *tp_skip_space(tail) != '/';
            at = after(tail, ">");
        }
    }
    element.end = at;
    return element;
}

struct tp_part tp_xml_root(const char *text)
{
    while (*(text = strchrnul(text, '<')) && after_markup(text))
        text = after_markup(text);
    return *text ? element_at(text) : (struct tp_part){ .start = text, .end = text };
}

static struct tp_part value_at(const char *start)
{
    struct tp_part value = { .kind = TP_SPAN_WORD, .start = start };
    const char *at = start;
    if (*start == '{' || *start == '[')
        value.kind = *start == '{' ? TP_SPAN_OBJECT : TP_SPAN_ARRAY;
    if (value.kind == TP_SPAN_WORD && *start != '"')
        at += strcspn(at, ",]} \t\r\n");
    for (size_t depth = 0; (at == start && *at) || depth > 0;) {
        at += strcspn(at, "\"[]{}");
        if (*at == '"')
            at = tp_json_string_end(at);
        else
            depth += *at == '[' || *at == '{' ? 1 : (size_t)-1;
        if (!*at)
            break;
        at++;
    }
    value.end = at;
    return value;
}

struct tp_part tp_json_root(const char *text)
{
    return value_at(strchrnul(text, '{'));
}

static struct tp_part member_at(const char *at)
{
    struct tp_part pair = { .kind = TP_SPAN_PAIR, .start = at, .name = at + 1 };
    const char *quote = tp_json_string_end(at);
    pair.name_size = (size_t)(quote - pair.name);
    pair.middle = tp_skip_space(after(quote, ":"));
    pair.end = value_at(pair.middle).end;
    return pair;
}

/* The next part of a sequence from `at`; it is empty if there is none. */
static struct tp_part next_part(struct tp_part whole, const char *at)
{
    at +=
        strspn(at, whole.kind == TP_SPAN_ATTRIBUTES || whole.kind == TP_SPAN_CONTENT ? " \t\r\n"
                                                                                     : ", \t\r\n");
    const struct tp_part none = { .start = at, .end = at };
    if (at >= whole.end)
        return none;
    switch (whole.kind) {
    case TP_SPAN_ATTRIBUTES:
        return attribute_at(at);
    case TP_SPAN_OBJECT:
        return *at == '"' ? member_at(at) : none;
    case TP_SPAN_ARRAY:
        return *at == '{' ? value_at(at) : none;
    default:
        if (tp_starts_with(at, "<!--"))
            return (struct tp_part){ .kind = TP_SPAN_WORD, .start = at, .end = after_markup(at) };
        return at[0] == '<' && at[1] != '/' && !after_markup(at) ? element_at(at) : none;
    }
}

bool tp_list_parts(struct tp_part whole, tp_part_list *parts, struct tp_error *err)
{
    const char *at = whole.start;
    switch (whole.kind) {
    case TP_SPAN_WORD:
        return true;
    case TP_SPAN_PAIR:
        return tp_list_push(parts,
                            *whole.start == '"'
                                ? value_at(whole.middle)
                                : ((struct tp_part){ .start = whole.middle, .end = whole.end }),
                            err);
    case TP_SPAN_ELEMENT: {
        const struct tp_part content = { .kind = TP_SPAN_CONTENT,
                                         .start = whole.middle,
                                         .end = whole.end };
        return tp_list_push(parts, tp_attributes_of(whole), err) &&
               tp_list_push(parts, content, err);
    }
    case TP_SPAN_CONTENT:
        at = after(at, ">");
        break;
    default:
        at += whole.kind != TP_SPAN_ATTRIBUTES;
    }
    for (struct tp_part part = next_part(whole, at); part.end > part.start;
         part = next_part(whole, part.end))
        if (!tp_list_push(parts, part, err))
            return false;
    return true;
}
