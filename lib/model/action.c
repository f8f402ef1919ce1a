#include "model/action.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

static bool is_quote(char c)
{
    return c == '\'' || c == '"';
}

static const char *closing_quote(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != *start)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at;
}

static const char *end_of_word(const char *start)
{
    if (!is_quote(*start))
        return start + strcspn(start, "; \t\n\v\f\r");
    const char *end = closing_quote(start);
    return end + (*end != '\0');
}

struct tp_word tp_word_at(const char *text)
{
    return (struct tp_word){ text, end_of_word(text) };
}

bool tp_action_next(const char **text, struct tp_action *action)
{
    const char *at = *text + strspn(*text, "; \t\n\v\f\r");
    for (action->count = 0; *at && *at != ';'; action->count++) {
        const struct tp_word word = tp_word_at(at);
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

bool tp_word_is_closed(struct tp_word word)
{
    return !is_quote(*word.start) || *closing_quote(word.start);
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

bool tp_actions_rebase(char **actions, const char *from, const char *to, struct tp_error *err)
{
    struct tp_output respelled = { 0 };
    const char *copied = *actions;
    bool sound = true;
    struct tp_action action;
    for (const char *rest = *actions; sound && tp_action_next(&rest, &action);) {
        if (action.count != 3 || !tp_word_is(action.words[0], "warp"))
            continue;
        char *path = tp_word_text(action.words[1], err);
        sound = path && tp_path_rebase(&path, from, to, err);
        tp_put_bytes(&respelled, copied, (size_t)(action.words[1].start - copied));
        tp_put_word(&respelled, tp_or_empty(path));
        copied = action.words[1].end;
        free(path);
    }
    tp_put(&respelled, copied);
    const char *text = sound ? tp_output_text(&respelled, err) : NULL;
    sound = text && tp_set_text(actions, text, err);
    tp_output_release(&respelled);
    return sound;
}
