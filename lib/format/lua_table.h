/* Writes nested Lua tables. A key is a word of ours, or NULL for an item of a list. */
#ifndef TP_FORMAT_LUA_TABLE_H
#define TP_FORMAT_LUA_TABLE_H

#include "model/field.h"

struct tp_lua {
    struct tp_output *out;
    size_t depth;
};

void tp_lua_open(struct tp_lua *lua, const char *key);
void tp_lua_close(struct tp_lua *lua);

void tp_lua_number(struct tp_lua *lua, const char *key, double value);
void tp_lua_string(struct tp_lua *lua, const char *key, const char *text);
void tp_lua_point(struct tp_lua *lua, const char *key, double x, double y);

/* One of a thing's fields, with each part under the name that Tiled gives it. */
void tp_lua_field(struct tp_lua *lua, const struct tp_field *field, const void *thing);

/* The same for each of these fields, by our names, that the thing has. */
#define TP_LUA_FIELDS(lua, schema, thing, ...) \
    tp_lua_fields(lua, schema, thing, (const char *const[]){ __VA_ARGS__, NULL })
void tp_lua_fields(struct tp_lua *lua, const struct tp_schema *schema, const void *thing,
                   const char *const *names);

void tp_lua_properties(struct tp_lua *lua, const struct tp_meta *meta);

#endif
