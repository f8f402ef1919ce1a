/* JSON by jansson, except for the long arrays of cells. As jansson values those would take forty
 * bytes a cell and most of the time, so they are cut out first and left as text. */
#ifndef TP_FORMAT_JSON_H
#define TP_FORMAT_JSON_H

#include <jansson.h>

#include "base/input.h"
#include "base/memory.h"

struct tp_cut { /* what stands between an array's brackets, borrowed from the input */
    const char *text;
    size_t size;
};

struct tp_json { /* all zeros is an empty one */
    json_t *root;
    TP_LIST(struct tp_cut) cuts;
};

/* Which arrays are cut: those whose key is among `arrays`, where the keys that lead there are all
 * among `containers`. Both lists end with NULL. */
struct tp_cut_rule {
    const char *const *containers, *const *arrays;
};

/* Reads the rest of the input. Release the result even after a failure. */
TP_MUST_CHECK bool tp_json_read(struct tp_json *json, struct tp_input *in, struct tp_cut_rule rule,
                                struct tp_error *err);

/* From a string's opening quote to its closing one, or to the end of the text. */
const char *tp_json_string_end(const char *at);

/* Whether the text begins an object that has this key. The text may stop anywhere. */
bool tp_json_has_key(const char *text, const char *key);

/* The array that a value stands in for, or NULL if it is an ordinary value. */
const struct tp_cut *tp_json_cut(const struct tp_json *json, const json_t *value);

void tp_json_release(struct tp_json *json);

#endif
