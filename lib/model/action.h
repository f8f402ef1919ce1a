/* The syntax of an event's actions: words, with semicolons between actions. A word in single or
 * double quotes may hold anything, and there a backslash takes the next character as it is. */
#ifndef TP_MODEL_ACTION_H
#define TP_MODEL_ACTION_H

#include "base/output.h"

enum { TP_MAX_ACTION_WORDS = 4 };

struct tp_word {
    const char *start, *end; /* in the text of the actions, quotes included */
};

struct tp_action {
    struct tp_word words[TP_MAX_ACTION_WORDS];
    size_t count; /* may be more than were kept */
};

/* The word that `text` begins with. */
struct tp_word tp_word_at(const char *text);

/* Takes the next action from `*text`, and returns false when none is left. A quote that is never
 * closed runs to the end. */
bool tp_action_next(const char **text, struct tp_action *action);

bool tp_word_is(struct tp_word word, const char *text);

/* False for one whose quote runs to the end. */
bool tp_word_is_closed(struct tp_word word);

/* The word without its quotes. The caller frees it. */
TP_MUST_CHECK char *tp_word_text(struct tp_word word, struct tp_error *err);

/* Writes text as one word, in quotes if it needs them. */
void tp_put_word(struct tp_output *out, const char *text);

/* Respells the map in each "warp MAP X,Y", as tp_path_rebase does. */
TP_MUST_CHECK bool tp_actions_rebase(char **actions, const char *from, const char *to,
                                     struct tp_error *err);

#endif
