#include "base/nearest.h"

#include <ctype.h>
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"

enum { COMPARED = 48, SUGGESTED = 3 };

/* Edits that turn one name into the other, ignoring case. */
static size_t distance(const char *a, const char *b)
{
    const size_t a_length = strnlen(a, COMPARED), b_length = strnlen(b, COMPARED);
    size_t row[COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const size_t replaced = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = TP_MIN(replaced, TP_MIN(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

bool tp_is_slip(const char *typed, const char *name)
{
    size_t same = 0;
    while (typed[same] && typed[same] == name[same])
        same++;
    const char *a = typed + same, *b = name + same;
    if (TP_MAX(strlen(typed), strlen(name)) < 4 || tp_is_digit(*a) || tp_is_digit(*b) || *a == *b)
        return false;
    return distance(a, b) <= 1 ||
           (*a && *b && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0);
}

void tp_nearest_offer(struct tp_nearest *nearest, const char *name)
{
    size_t at = TP_MIN(nearest->offered, TP_NEAREST_KEPT);
    if (!name || !*name)
        return;
    for (size_t i = 0; i < at; i++)
        if (strcmp(nearest->best[i].name, name) == 0)
            return;

    const size_t away = *nearest->typed ? distance(nearest->typed, name) : COMPARED;
    for (; at > 0 && nearest->best[at - 1].distance > away; at--)
        if (at < TP_NEAREST_KEPT)
            nearest->best[at] = nearest->best[at - 1];
    if (at < TP_NEAREST_KEPT) {
        nearest->best[at].name = name;
        nearest->best[at].distance = away;
    }
    nearest->offered++;
}

static void join(const struct tp_nearest *nearest, size_t count, const char *last_joint, char *list,
                 size_t size)
{
    list[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(list);
        const char *joint = i + 1 == count ? last_joint : ", ";
        snprintf(list + used, size - used, "%s\"%.40s\"", i ? joint : "", nearest->best[i].name);
    }
}

void tp_nearest_hint(const struct tp_nearest *nearest, const char *plural, struct tp_error *err)
{
    const size_t kept = TP_MIN(nearest->offered, TP_NEAREST_KEPT);
    const size_t tolerated = strlen(nearest->typed) / 4 + 1;
    size_t close = 0;
    while (close < TP_MIN(kept, SUGGESTED) && nearest->best[close].distance <= tolerated)
        close++;

    char list[sizeof err->hint];
    join(nearest, close ? close : kept, close ? " or " : " and ", list, sizeof list);
    if (close > 0)
        tp_error_hint(err, "did you mean %s?", list);
    else if (kept == 0)
        tp_error_hint(err, "there are no %s", plural);
    else
        tp_error_hint(err, "the %s %s %s", plural, kept < nearest->offered ? "include" : "are",
                      list);
}

bool tp_parse_word(const char *typed, const char *const *words, int *index, struct tp_error *err)
{
    *index = tp_word_index(words, typed);
    if (*index >= 0)
        return true;
    struct tp_nearest nearest = { .typed = typed };
    for (; *words; words++)
        tp_nearest_offer(&nearest, *words);
    tp_error_set(err, "\"%s\" is not one of the choices", typed);
    tp_nearest_hint(&nearest, "choices", err);
    return false;
}
