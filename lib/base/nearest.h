/* Hints for a mistyped name: start with what was typed, offer every name that exists, and then
 * ask for the hint. */
#ifndef TP_BASE_NEAREST_H
#define TP_BASE_NEAREST_H

#include <stddef.h>

#include "base/error.h"

enum { TP_NEAREST_KEPT = 13 };

struct tp_nearest { /* start as { .typed = name }, or with "" to list the names in order */
    const char *typed;
    struct {
        const char *name; /* borrowed */
        size_t distance;
    } best[TP_NEAREST_KEPT]; /* the closest first */
    size_t offered;
};

/* Ignores NULL and empty names. */
void tp_nearest_offer(struct tp_nearest *nearest, const char *name);

/* Sets the hint to the close names or, with none close, to "the PLURAL are ...". */
void tp_nearest_hint(const struct tp_nearest *nearest, const char *plural, struct tp_error *err);

/* Whether one letter is wrong, missing or extra, or two are swapped, or only the case differs.
 * Short names and numbered ones are too much alike to tell. */
bool tp_is_slip(const char *typed, const char *name);

/* Finds `typed` in a list that ends with NULL, or fails with such a hint. */
TP_MUST_CHECK bool tp_parse_word(const char *typed, const char *const *words, int *index,
                                 struct tp_error *err);

#endif
