#include "format/lua_table.h"

#include "base/number.h"
#include "base/text.h"
#include "format/draft.h"

enum { INDENT = 2 };

static void begin(struct tp_lua *lua, const char *key)
{
    tp_put_repeated(lua->out, ' ', lua->depth * INDENT);
    if (key) {
        tp_put(lua->out, key);
        tp_put(lua->out, " = ");
    }
}

static void end(struct tp_lua *lua)
{
    tp_put(lua->out, lua->depth > 0 ? ",\n" : "\n");
}

void tp_lua_open(struct tp_lua *lua, const char *key)
{
    begin(lua, key);
    tp_put(lua->out, "{\n");
    lua->depth++;
}

void tp_lua_close(struct tp_lua *lua)
{
    lua->depth--;
    begin(lua, NULL);
    tp_put_char(lua->out, '}');
    end(lua);
}

void tp_lua_number(struct tp_lua *lua, const char *key, double value)
{
    begin(lua, key);
    tp_put_real(lua->out, value);
    end(lua);
}

void tp_lua_string(struct tp_lua *lua, const char *key, const char *text)
{
    begin(lua, key);
    tp_put_literal(lua->out, tp_or_empty(text), TP_DECIMAL);
    end(lua);
}

void tp_lua_point(struct tp_lua *lua, const char *key, double x, double y)
{
    begin(lua, key);
    tp_put(lua->out, "{ x = ");
    tp_put_real(lua->out, x);
    tp_put(lua->out, ", y = ");
    tp_put_real(lua->out, y);
    tp_put(lua->out, " }");
    end(lua);
}

static void put_truth(struct tp_lua *lua, const char *key, bool truth)
{
    begin(lua, key);
    tp_put(lua->out, truth ? "true" : "false");
    end(lua);
}

static void put_color(struct tp_lua *lua, const char *key, struct tp_color color)
{
    if (!color.given)
        return;
    begin(lua, key);
    tp_put_format(lua->out, "{ %d, %d, %d", color.rgba.red, color.rgba.green, color.rgba.blue);
    if (color.rgba.alpha != UINT8_MAX)
        tp_put_format(lua->out, ", %d", color.rgba.alpha);
    tp_put(lua->out, " }");
    end(lua);
}

void tp_lua_field(struct tp_lua *lua, const struct tp_field *field, const void *thing)
{
    const void *member = (const char *)thing + field->offset;
    for (size_t part = 0; part < field->parts; part++) {
        const char *key = field->tiled[part];
        switch (field->kind) {
        case TP_FIELD_BOOL:
            put_truth(lua, key, *(const bool *)member);
            break;
        case TP_FIELD_INT:
            tp_lua_number(lua, key, ((const int32_t *)member)[part]);
            break;
        case TP_FIELD_REAL:
            tp_lua_number(lua, key, ((const double *)member)[part]);
            break;
        case TP_FIELD_ENUM:
            tp_lua_string(lua, key, field->words[*(const int *)member]);
            break;
        case TP_FIELD_COLOR:
            put_color(lua, key, *(const struct tp_color *)member);
            break;
        case TP_FIELD_TILE:
            tp_lua_number(lua, key, *(const uint32_t *)member);
            break;
        case TP_FIELD_STRING:
        case TP_FIELD_PATH:
            tp_lua_string(lua, key, *(char *const *)member);
            break;
        }
    }
}

void tp_lua_fields(struct tp_lua *lua, const struct tp_schema *schema, const void *thing,
                   const char *const *names)
{
    for (; *names; names++) {
        const struct tp_field *field = tp_field_find(schema, thing, *names);
        if (field)
            tp_lua_field(lua, field, thing);
    }
}

static void put_members(struct tp_output *out, const struct tp_properties *members, bool named);

static void put_value(struct tp_output *out, const struct tp_property *property)
{
    const char *text = tp_or_empty(property->value);
    const bool is_number = property->type == TP_TYPE_INT || property->type == TP_TYPE_FLOAT;
    int64_t whole;
    double real;
    bool truth;
    if (tp_type_has_members(property->type))
        put_members(out, &property->members, property->type == TP_TYPE_CLASS);
    else if (property->type == TP_TYPE_OBJECT && tp_parse_int(text, 0, INT32_MAX, &whole))
        tp_put_format(out, "{ id = %d }", (int)whole);
    else if (is_number && tp_parse_int(text, INT64_MIN, INT64_MAX, &whole))
        tp_put_int(out, whole);
    else if (is_number && tp_parse_real(text, &real))
        tp_put_real(out, real);
    else if (property->type == TP_TYPE_BOOL && tp_parse_bool(text, &truth))
        tp_put(out, truth ? "true" : "false");
    else
        tp_put_literal(out, text, TP_DECIMAL);
}

static void put_members(struct tp_output *out, const struct tp_properties *members, bool named)
{
    tp_put_char(out, '{');
    for (size_t i = 0; i < members->count; i++) {
        tp_put(out, i > 0 ? ", " : " ");
        if (named) {
            tp_put_char(out, '[');
            tp_put_literal(out, tp_or_empty(members->items[i].name), TP_DECIMAL);
            tp_put(out, "] = ");
        }
        put_value(out, &members->items[i]);
    }
    tp_put(out, members->count > 0 ? " }" : "}");
}

void tp_lua_properties(struct tp_lua *lua, const struct tp_meta *meta)
{
    begin(lua, "properties");
    put_members(lua->out, &meta->properties, true);
    end(lua);
}
