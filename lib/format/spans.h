/* Where the parts of a well-formed XML or JSON document lie in its text, which neither expat nor
 * jansson tells. Nothing is decoded. */
#ifndef TP_FORMAT_SPANS_H
#define TP_FORMAT_SPANS_H

#include "base/memory.h"

enum tp_span_kind {
    TP_SPAN_WORD,    /* a value with no parts, or a comment */
    TP_SPAN_PAIR,    /* an attribute or a member: its one part is its value */
    TP_SPAN_ELEMENT, /* its two parts are its attributes and its content */
    TP_SPAN_ATTRIBUTES,
    TP_SPAN_CONTENT, /* from the end of the attributes to the end of the element */
    TP_SPAN_OBJECT,
    TP_SPAN_ARRAY,
};

struct tp_part {
    enum tp_span_kind kind;
    const char *start, *end;
    const char *name; /* of a pair or an element */
    size_t name_size;
    const char *middle; /* where a pair's value, or an element's content, starts */
};

typedef TP_LIST(struct tp_part) tp_part_list;

/* The text must end with a NUL. The result is empty if there is no root. */
struct tp_part tp_xml_root(const char *text);
struct tp_part tp_json_root(const char *text);

static inline struct tp_part tp_attributes_of(struct tp_part element)
{
    return (struct tp_part){ .kind = TP_SPAN_ATTRIBUTES,
                             .start = element.name + element.name_size,
                             .end = element.middle };
}

/* Lists what stands directly in a part. Content that is text, and an array of numbers, has none. */
TP_MUST_CHECK bool tp_list_parts(struct tp_part whole, tp_part_list *parts, struct tp_error *err);

#endif
