#include "format/property_json.h"

#include "base/number.h"
#include "base/text.h"

void tp_put_typed_json(struct tp_output *out, enum tp_type type, const char *text)
{
    const bool is_number = type == TP_TYPE_INT || type == TP_TYPE_FLOAT || type == TP_TYPE_OBJECT;
    int64_t whole;
    double real;
    bool truth;
    if (is_number && tp_parse_int(text, INT64_MIN, INT64_MAX, &whole))
        tp_put_int(out, whole);
    else if (is_number && tp_parse_real(text, &real))
        tp_put_real(out, real);
    else if (type == TP_TYPE_BOOL && tp_parse_bool(text, &truth))
        tp_put(out, truth ? "true" : "false");
    else
        tp_put_quoted(out, text);
}

void tp_put_property_json(struct tp_output *out, const struct tp_property *property)
{
    if (!tp_type_has_members(property->type)) {
        tp_put_typed_json(out, property->type, tp_or_empty(property->value));
        return;
    }
    const bool is_list = property->type == TP_TYPE_LIST;
    tp_put_char(out, is_list ? '[' : '{');
    for (size_t i = 0; i < property->members.count; i++) {
        tp_put_repeated(out, ',', i > 0);
        if (!is_list) {
            tp_put_quoted(out, tp_or_empty(property->members.items[i].name));
            tp_put_char(out, ':');
        }
        tp_put_property_json(out, &property->members.items[i]);
    }
    tp_put_char(out, is_list ? ']' : '}');
}
