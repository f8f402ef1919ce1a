#include "format/json_spot.h"

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "base/output.h"

static const char *const no_keys[] = { NULL };
const struct tp_cut_rule tp_cut_nothing = { no_keys, no_keys };

static json_t *unless_null(json_t *value)
{
    return json_is_null(value) ? NULL : value;
}

struct tp_spot tp_spot_member(const struct tp_spot *object, const char *key)
{
    return (struct tp_spot){ unless_null(json_object_get(object->value, key)), object, key, 0 };
}

struct tp_spot tp_spot_item(const struct tp_spot *array, size_t index)
{
    return (struct tp_spot){ unless_null(json_array_get(array->value, index)), array, NULL, index };
}

static void put_path(struct tp_output *out, const struct tp_spot *spot)
{
    if (!spot->parent)
        return;
    put_path(out, spot->parent);
    if (spot->key)
        tp_put_format(out, "%s%s", out->size > 0 ? "." : "", spot->key);
    else
        tp_put_format(out, "[%zu]", spot->index);
}

bool tp_spot_blame(const struct tp_spot *spot, struct tp_error *err)
{
    struct tp_output out = { 0 };
    put_path(&out, spot);
    const char *path = tp_output_text(&out, err);
    if (path && *path)
        tp_error_prefix(err, "%s", path);
    tp_output_release(&out);
    return false;
}

static const char *kind_of(const json_t *value)
{
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (json_is_array(value))
        return "an array";
    return value ? "an object" : "nothing";
}

bool tp_spot_fail(const struct tp_spot *spot, const char *expected, struct tp_error *err)
{
    if (json_is_string(spot->value))
        tp_error_set(err, "found \"%.40s\", expected %s", json_string_value(spot->value), expected);
    else if (json_is_number(spot->value))
        tp_error_set(err, "found %.15g, expected %s", json_number_value(spot->value), expected);
    else
        tp_error_set(err, "found %s, expected %s", kind_of(spot->value), expected);
    return tp_spot_blame(spot, err);
}

static bool take_number(const struct tp_spot *spot, const struct tp_want *want, double *number,
                        struct tp_error *err)
{
    const bool whole = want->kind == TP_WANT_INT || want->kind == TP_WANT_POINT;
    *number = json_number_value(spot->value);
    if (json_is_number(spot->value) && *number >= want->low && *number <= want->high &&
        (!whole || *number == floor(*number)))
        return true;
    char expected[3 * TP_NUMBER_SIZE];
    snprintf(expected, sizeof expected, "a %snumber from %d to %d", whole ? "whole " : "",
             want->low, want->high);
    return tp_spot_fail(spot, expected, err);
}

bool tp_spot_int(const struct tp_spot *spot, int32_t low, int32_t high, int32_t *number,
                 struct tp_error *err)
{
    const struct tp_want want = { .kind = TP_WANT_INT, .low = low, .high = high };
    double real;
    if (!take_number(spot, &want, &real, err))
        return false;
    *number = (int32_t)real;
    return true;
}

static bool take_pair(const struct tp_spot *spot, const struct tp_want *want, struct tp_error *err)
{
    const bool named = json_is_object(spot->value);
    if (!named && !json_is_array(spot->value))
        return tp_spot_fail(spot, "a pair of numbers", err);
    const struct tp_spot x = named ? tp_spot_member(spot, "x") : tp_spot_item(spot, 0);
    const struct tp_spot y = named ? tp_spot_member(spot, "y") : tp_spot_item(spot, 1);
    struct tp_vector pair;
    if (!take_number(&x, want, &pair.x, err) || !take_number(&y, want, &pair.y, err))
        return false;
    if (want->kind == TP_WANT_POINT)
        *(struct tp_point *)want->into = (struct tp_point){ (int32_t)pair.x, (int32_t)pair.y };
    else
        *(struct tp_vector *)want->into = pair;
    return true;
}

static bool take(const struct tp_spot *spot, const struct tp_want *want, struct tp_error *err)
{
    const char *text = json_string_value(spot->value);
    switch (want->kind) {
    case TP_WANT_BOOL:
        *(bool *)want->into = json_is_true(spot->value);
        return json_is_boolean(spot->value) || tp_spot_fail(spot, "true or false", err);
    case TP_WANT_INT:
        return tp_spot_int(spot, want->low, want->high, want->into, err);
    case TP_WANT_REAL:
        return take_number(spot, want, want->into, err);
    case TP_WANT_TEXT:
        *(const char **)want->into = text;
        return text || tp_spot_fail(spot, "a string", err);
    case TP_WANT_COLOR:
        return (text && tp_parse_color(text, want->into)) || tp_spot_fail(spot, "a colour", err);
    case TP_WANT_ARRAY:
        return json_is_array(spot->value) || tp_spot_fail(spot, "an array", err);
    default:
        return take_pair(spot, want, err);
    }
}

bool tp_take_members(const struct tp_spot *object, const struct tp_want *wants,
                     struct tp_error *err)
{
    if (!json_is_object(object->value))
        return tp_spot_fail(object, "an object", err);
    for (const struct tp_want *want = wants; want->key; want++) {
        const struct tp_spot member = tp_spot_member(object, want->key);
        if (want->kind == TP_WANT_ARRAY)
            *(struct tp_spot *)want->into = member;
        if ((member.value || want->needed) && !take(&member, want, err))
            return false;
    }
    return true;
}

bool tp_json_file_load(struct tp_json_file *file, const char *path, struct tp_cut_rule rule,
                       struct tp_error *err)
{
    const int descriptor = tp_open_regular(path, err);
    if (descriptor < 0)
        return false;
    file->in = tp_input_from(descriptor);
    const bool sound =
        tp_input_heed_mark(&file->in, err) && tp_json_read(&file->json, &file->in, rule, err);
    if (!sound)
        tp_error_in_file(err, path);
    close(descriptor);
    return sound;
}

void tp_json_file_release(struct tp_json_file *file)
{
    tp_json_release(&file->json);
    tp_input_release(&file->in);
}
