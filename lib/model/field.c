#include "model/field.h"

#include <stdio.h>

#include "base/color.h"
#include "base/nearest.h"
#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "model/tile.h"

/* Any TP_LIST. Members are copied to and from it, since their own types differ. */
struct any_list {
    char *items;
    size_t count, capacity;
};

static const size_t part_sizes[] = {
    [TP_FIELD_BOOL] = sizeof(bool),
    [TP_FIELD_INT] = sizeof(int32_t),
    [TP_FIELD_REAL] = sizeof(double),
    [TP_FIELD_ENUM] = sizeof(enum tp_field_kind),
    [TP_FIELD_COLOR] = sizeof(struct tp_color),
    [TP_FIELD_TILE] = sizeof(tp_tile),
    [TP_FIELD_STRING] = sizeof(char *),
    [TP_FIELD_PATH] = sizeof(char *),
};

static size_t group_size(const struct tp_field *field)
{
    return field->parts * part_sizes[field->kind];
}

static size_t member_size(const struct tp_field *field)
{
    return field->repeats ? sizeof(struct any_list) : group_size(field);
}

static char separator_of(const struct tp_field *field)
{
    return field->separator ? field->separator : ',';
}

static struct any_list list_of(const struct tp_field *field, const void *thing)
{
    struct any_list list;
    memcpy(&list, (const char *)thing + field->offset, sizeof list);
    return list;
}

const struct tp_field *tp_field_find(const struct tp_schema *schema, const void *thing,
                                     const char *name)
{
    for (const struct tp_field *field = schema->fields; field->name; field++)
        if (*field->name == *name && strcmp(field->name, name) == 0)
            return tp_field_applies(field, thing) ? field : NULL;
    return NULL;
}

static const char *scan_number(const struct tp_field *field, const char *text, void *slot)
{
    double value;
    text = tp_scan_real(text, &value);
    if (!text || (field->low < field->high && (value < field->low || value > field->high)))
        return NULL;
    if (field->kind == TP_FIELD_REAL)
        *(double *)slot = value;
    else if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value)
        *(int32_t *)slot = (int32_t)value;
    else
        return NULL;
    return text;
}

static const char *scan_group(const struct tp_field *field, const char *text, char *slot)
{
    for (size_t part = 0; text && part < field->parts; part++) {
        if (part > 0 && *text++ != separator_of(field))
            return NULL;
        text = scan_number(field, text, slot + part * part_sizes[field->kind]);
    }
    return text;
}

static bool fail_numbers(const struct tp_field *field, size_t count, const char *text,
                         struct tp_error *err)
{
    char shape[64] = "", range[64] = "";
    const char *kind = field->kind == TP_FIELD_INT ? "whole number" : "number";
    if (count == 1)
        snprintf(shape, sizeof shape, "a %s", kind);
    else
        snprintf(shape, sizeof shape, "%zu %ss joined by \"%c\"", count, kind, separator_of(field));
    if (field->low < field->high)
        snprintf(range, sizeof range, "%s from %.10g to %.10g", count == 1 ? "" : ", each",
                 field->low, field->high);
    return tp_fail(err, "found \"%.60s\", expected %s%s", text, shape, range);
}

static bool parse_part(const struct tp_field *field, const char *text, void *slot,
                       struct tp_error *err)
{
    switch (field->kind) {
    case TP_FIELD_BOOL:
        return tp_parse_bool(text, slot) ||
               tp_fail(err, "found \"%s\", expected true or false", text);
    case TP_FIELD_COLOR:
        return tp_parse_color(text, slot) ||
               tp_fail(err, "found \"%s\", expected a colour as #rrggbb or #aarrggbb", text);
    case TP_FIELD_TILE: {
        const char *end = tp_scan_tile(text, slot);
        return (end && !*end) || tp_fail(err, "found \"%s\", expected a tile's number", text);
    }
    case TP_FIELD_ENUM: {
        int index;
        return tp_parse_word(text, field->words, &index, err) && memcpy(slot, &index, sizeof index);
    }
    case TP_FIELD_STRING:
    case TP_FIELD_PATH:
        return tp_set_text(slot, *text ? text : NULL, err);
    default: {
        const char *end = scan_number(field, tp_skip_space(text), slot);
        return (end && !*tp_skip_space(end)) || fail_numbers(field, 1, text, err);
    }
    }
}

/* Groups are parted by semicolons, or by spaces as in a Tiled file. */
static bool parse_list(const struct tp_field *field, const char *text, void *thing,
                       struct tp_error *err)
{
    struct any_list list = { 0 };
    for (text = tp_skip_space(text); *text;) {
        char *group =
            tp_list_extend(&list.items, &list.count, &list.capacity, group_size(field), err);
        const char *end = group ? scan_group(field, text, group) : NULL;
        if (!end || (*end && *end != ';' && !tp_is_space(*end))) {
            free(list.items);
            return group && fail_numbers(field, field->parts, text, err);
        }
        text = tp_skip_space(end + (*end == ';'));
    }
    free(list_of(field, thing).items);
    memcpy((char *)thing + field->offset, &list, sizeof list);
    return true;
}

bool tp_field_parse_part(const struct tp_schema *schema, const struct tp_field *field, size_t part,
                         void *thing, const char *text, struct tp_error *err)
{
    ((struct tp_meta *)thing)->stated |= tp_field_bit(schema, field);
    char *slot = (char *)thing + field->offset + part * part_sizes[field->kind];
    return parse_part(field, text, slot, err);
}

bool tp_field_parse(const struct tp_schema *schema, const struct tp_field *field, void *thing,
                    const char *text, struct tp_error *err)
{
    if (field->parts == 1)
        return tp_field_parse_part(schema, field, 0, thing, text, err);
    ((struct tp_meta *)thing)->stated |= tp_field_bit(schema, field);
    if (field->repeats)
        return parse_list(field, text, thing, err);
    const char *end = scan_group(field, text, (char *)thing + field->offset);
    return (end && !*end) || fail_numbers(field, field->parts, text, err);
}

static void put_part(const struct tp_field *field, const void *slot, struct tp_output *out)
{
    char text[TP_NUMBER_SIZE];
    int index;
    switch (field->kind) {
    case TP_FIELD_BOOL:
        tp_put(out, *(const bool *)slot ? "true" : "false");
        break;
    case TP_FIELD_INT:
        tp_put_int(out, *(const int32_t *)slot);
        break;
    case TP_FIELD_REAL:
        tp_put_real(out, *(const double *)slot);
        break;
    case TP_FIELD_ENUM:
        memcpy(&index, slot, sizeof index);
        tp_put(out, field->words[index]);
        break;
    case TP_FIELD_COLOR:
        tp_format_color(text, *(const struct tp_color *)slot);
        tp_put(out, text);
        break;
    case TP_FIELD_TILE:
        tp_put_bytes(out, text, tp_format_tile(text, *(const tp_tile *)slot));
        break;
    case TP_FIELD_STRING:
    case TP_FIELD_PATH:
        tp_put(out, tp_or_empty(*(char *const *)slot));
        break;
    }
}

void tp_field_put_part(const struct tp_field *field, size_t part, const void *thing,
                       struct tp_output *out)
{
    put_part(field, (const char *)thing + field->offset + part * part_sizes[field->kind], out);
}

/* Where the parts lie, and how many there are. */
static const char *parts_of(const struct tp_field *field, const void *thing, size_t *count)
{
    *count = field->parts * (field->repeats ? list_of(field, thing).count : 1);
    return field->repeats ? list_of(field, thing).items : (const char *)thing + field->offset;
}

void tp_field_put(const struct tp_field *field, const void *thing, struct tp_output *out)
{
    size_t count;
    const char *slot = parts_of(field, thing, &count);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            tp_put_char(out, i % field->parts ? separator_of(field) : (char)';');
        put_part(field, slot + i * part_sizes[field->kind], out);
    }
}

bool tp_field_is_default(const struct tp_schema *schema, const struct tp_field *field,
                         const void *thing)
{
    if (field->repeats)
        return list_of(field, thing).count == 0;
    const char *slot = (const char *)thing + field->offset;
    const char *usual = (const char *)schema->defaults + field->offset;
    if (field->kind != TP_FIELD_REAL)
        return memcmp(slot, usual, group_size(field)) == 0;
    /* The bytes of -0 are not those of 0. */
    const double *values = (const void *)slot, *usual_values = (const void *)usual;
    for (size_t part = 0; part < field->parts; part++)
        if (values[part] != usual_values[part])
            return false;
    return true;
}

bool tp_thing_is_plain(const struct tp_schema *schema, const void *thing)
{
    for (const struct tp_field *field = schema->fields; field->name; field++)
        if (!field->headed && !tp_field_is_default(schema, field, thing))
            return false;
    return true;
}

uint64_t tp_field_hash(const struct tp_field *field, const void *thing)
{
    size_t count;
    const void *slot = parts_of(field, thing, &count);
    if (field->kind == TP_FIELD_STRING || field->kind == TP_FIELD_PATH)
        return tp_hash_text(*(char *const *)slot);
    if (field->kind != TP_FIELD_REAL)
        return tp_hash(slot, count * part_sizes[field->kind]);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = tp_hash_both(hash, tp_hash_real(((const double *)slot)[i]));
    return hash;
}

void tp_field_swap(const struct tp_schema *schema, const struct tp_field *field, void *thing,
                   void *other)
{
    struct tp_meta *first = thing, *second = other;
    const uint32_t unlike = (first->stated ^ second->stated) & tp_field_bit(schema, field);
    first->stated ^= unlike;
    second->stated ^= unlike;
    tp_swap_bytes((char *)thing + field->offset, (char *)other + field->offset, member_size(field));
}

void tp_field_borrow(const struct tp_field *field, void *thing, const void *lender)
{
    memcpy((char *)thing + field->offset, (const char *)lender + field->offset, member_size(field));
}

bool tp_field_own(const struct tp_field *field, void *thing, struct tp_error *err)
{
    void *slot = (char *)thing + field->offset;
    if (field->repeats) {
        const struct any_list shared = list_of(field, thing);
        struct any_list own = { 0 };
        if (shared.count > 0 && (own.items = tp_alloc(shared.count, group_size(field), err)))
            memcpy(own.items, shared.items,
                   (own.count = own.capacity = shared.count) * group_size(field));
        memcpy(slot, &own, sizeof own);
        return own.count == shared.count;
    }
    if (field->kind != TP_FIELD_STRING && field->kind != TP_FIELD_PATH)
        return true;
    const char *shared = *(char **)slot;
    *(char **)slot = NULL;
    return tp_set_text(slot, shared, err);
}

void tp_thing_release(const struct tp_schema *schema, void *thing)
{
    for (const struct tp_field *field = schema->fields; field->name; field++) {
        void *slot = (char *)thing + field->offset;
        if (field->repeats)
            free(list_of(field, thing).items);
        else if (field->kind == TP_FIELD_STRING || field->kind == TP_FIELD_PATH)
            free(*(char **)slot);
    }
    tp_meta_release(thing);
}
