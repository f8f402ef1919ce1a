/* JSON values that know the way to themselves, so that an error can name it, and the taking of an
 * object's members into C variables. */
#ifndef TP_FORMAT_JSON_SPOT_H
#define TP_FORMAT_JSON_SPOT_H

#include "base/color.h"
#include "base/limits.h"
#include "base/rect.h"
#include "format/json.h"

struct tp_spot {                  /* owns nothing, and is valid for as long as its parent is */
    json_t *value;                /* NULL if it is absent or null */
    const struct tp_spot *parent; /* NULL for the root */
    const char *key;              /* NULL for an item of an array */
    size_t index;
};

struct tp_spot tp_spot_member(const struct tp_spot *object, const char *key);
struct tp_spot tp_spot_item(const struct tp_spot *array, size_t index);

/* Of an array's items; 0 for anything else. */
static inline size_t tp_spot_count(const struct tp_spot *array)
{
    return json_array_size(array->value);
}

/* Puts a path such as "levels[0].pxWid" before the message. Returns false. */
bool tp_spot_blame(const struct tp_spot *spot, struct tp_error *err);

/* Says what is there instead of what was expected. Returns false. */
bool tp_spot_fail(const struct tp_spot *spot, const char *expected, struct tp_error *err);

TP_MUST_CHECK bool tp_spot_int(const struct tp_spot *spot, int32_t low, int32_t high,
                               int32_t *number, struct tp_error *err);

enum tp_want_kind {
    TP_WANT_BOOL,
    TP_WANT_INT,
    TP_WANT_REAL,
    TP_WANT_TEXT, /* borrowed */
    TP_WANT_COLOR,
    TP_WANT_POINT,  /* an array that begins with x and y, or an object that has them */
    TP_WANT_VECTOR, /* likewise */
    TP_WANT_ARRAY,  /* into a spot, which is empty if the array is absent */
};

struct tp_want {
    const char *key;
    enum tp_want_kind kind;
    void *into;
    bool needed;
    int32_t low, high; /* for numbers */
};

/* clang-format off */
#define TP_WANT(key, into, needed, low, high)     \
    { key, _Generic(into,                         \
        bool *: TP_WANT_BOOL,                     \
        int32_t *: TP_WANT_INT,                   \
        double *: TP_WANT_REAL,                   \
        const char **: TP_WANT_TEXT,              \
        struct tp_color *: TP_WANT_COLOR,         \
        struct tp_point *: TP_WANT_POINT,         \
        struct tp_vector *: TP_WANT_VECTOR,       \
        struct tp_spot *: TP_WANT_ARRAY), into, needed, low, high }
/* clang-format on */

/* The variable's type says what the member must be. An optional one that is absent leaves the
 * variable as it was. Numbers are bounded, so that the sum of a few cannot overflow. */
#define TP_NEEDED(key, into) TP_WANT(key, into, true, -TP_MAX_COORDINATE, TP_MAX_COORDINATE)
#define TP_OPTIONAL(key, into) TP_WANT(key, into, false, -TP_MAX_COORDINATE, TP_MAX_COORDINATE)
#define TP_NEEDED_IN(key, into, low, high) TP_WANT(key, into, true, low, high)
#define TP_OPTIONAL_IN(key, into, low, high) TP_WANT(key, into, false, low, high)

/* As in tp_take(level, err, TP_NEEDED("width", &width), TP_OPTIONAL("name", &name)). */
#define tp_take(object, err, ...) \
    tp_take_members(object, (const struct tp_want[]){ __VA_ARGS__, { 0 } }, err)

TP_MUST_CHECK bool tp_take_members(const struct tp_spot *object, const struct tp_want *wants,
                                   struct tp_error *err);

/* A JSON file that another refers to. It keeps its text, which the cuts point into. */
struct tp_json_file { /* all zeros is an empty one */
    struct tp_input in;
    struct tp_json json;
};

extern const struct tp_cut_rule tp_cut_nothing;

/* Release the result even after a failure. */
TP_MUST_CHECK bool tp_json_file_load(struct tp_json_file *file, const char *path,
                                     struct tp_cut_rule rule, struct tp_error *err);

void tp_json_file_release(struct tp_json_file *file);

#endif
