#include "model/action.h"

#include "base/memory.h"
#include "base/text.h"

static bool is_quote(char c)
{
    return c == '\'' || c == '"';
}

static const char *end_of_word(const char *start)
{
    const char *at = start + 1;
    if (!is_quote(*start))
        return start + strcspn(start, "; \t\n\v\f\r");
    while (*at && *at != *start)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

bool tp_action_next(const char **text, struct tp_action *action)
{
    const char *at = *text + strspn(*text, "; \t\n\v\f\r");
    for (action->count = 0; *at && *at != ';'; action->count++) {
        const struct tp_word word = { at, end_of_word(at) };
        if (action->count < TP_MAX_ACTION_WORDS)
            action->words[action->count] = word;
        at = tp_skip_space(word.end);
    }
    *text = at;
    return action->count > 0;
}

bool tp_word_is(struct tp_word word, const char *text)
{
    return (size_t)(word.end - word.start) == strlen(text) && tp_starts_with(word.start, text);
}

char *tp_word_text(struct tp_word word, struct tp_error *err)
{
    char *text = tp_copy_text(word.start, (size_t)(word.end - word.start), err);
    if (!text || !is_quote(*word.start))
        return text;
    char *next = text;
    for (const char *at = word.start + 1; at < word.end && *at != *word.start; at++) {
        at += at[0] == '\\' && at + 1 < word.end;
        *next++ = *at;
    }
    *next = '\0';
    return text;
}

void tp_put_word(struct tp_output *out, const char *text)
{
    if (*text && !is_quote(*text) && !*end_of_word(text)) {
        tp_put(out, text);
        return;
    }
    tp_put_char(out, '\'');
    for (; *text; text++) {
        if (*text == '\'' || *text == '\\')
            tp_put_char(out, '\\');
        tp_put_char(out, *text);
    }
    tp_put_char(out, '\'');
}
