#include "cli/script.h"

#include "cli/input.h"
#include "model/batch.h"

bool cli_script_load(struct cli_script *script, const char *path, struct tp_error *err)
{
    script->name = cli_input_name(path);
    const bool sound =
        cli_read_file(path, &script->text, err) && tp_input_heed_mark(&script->text, err);
    if (!sound)
        tp_error_in_file(err, script->name);
    return sound;
}

/* Undoes one word's quoting where it lies, and returns what follows it, or NULL. */
static char *take_word(char *at, struct tp_error *err)
{
    char *next = at, quote = '\0';
    for (; *at && (quote || !tp_is_space(*at)); at++) {
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
            *next++ = *++at;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = quote ? (char)'\0' : *at;
        else
            *next++ = *at;
    }
    if (quote) {
        tp_error_set(err, "a %c quote is never closed", quote);
        return NULL;
    }
    at += *at != '\0';
    *next = '\0';
    return at;
}

bool cli_split_words(char *line, cli_word_list *words, struct tp_error *err)
{
    words->count = 0;
    const char *fault = tp_utf8_fault(line);
    if (fault)
        return tp_fail(err, "the byte 0x%02x is not UTF-8", (uint8_t)*fault) ||
               tp_hint(err, "save the file as UTF-8");
    if (!tp_list_push(words, line, err))
        return false;
    while (*(line += strspn(line, " \t\v\f")) && *line != '#')
        if (!tp_list_push(words, line, err) || !(line = take_word(line, err)))
            return false;
    return true;
}

/* Small edits that follow one another share a batch. */
static bool prepare_for(const struct cli_verb *verb, struct tp_map *map, struct tp_batch *batch,
                        struct tp_error *err)
{
    const bool is_local = verb && verb->is_local;
    if (!is_local)
        tp_attribute_stock_release(&batch->attributes);
    if (is_local || (verb && verb->batches))
        map->batch = batch;
    else
        tp_map_end_batch(map);
    return tp_map_allow_slack(map, is_local, err);
}

bool cli_script_run(const struct cli_script *script, const struct cli_command *outer,
                    struct tp_map *map, struct cli_reply *reply, struct cli_script_outcome *outcome,
                    struct tp_error *err)
{
    struct cli_command command = { .tool = outer->tool, .outer = outer };
    cli_word_list words = { 0 };
    struct tp_batch batch = { 0 };
    struct tp_input lines;
    char *line = NULL;
    size_t length;
    bool sound = tp_input_from_memory(&lines, script->text.next, script->text.available, err);
    while (sound && (sound = tp_input_line(&lines, &line, &length, err)) && line) {
        sound = cli_split_words(line, &words, err);
        if (!sound || words.count == 1)
            continue;
        const size_t answered = reply->out->size;
        sound = cli_command_parse(&command, (int)words.count, words.items, err) &&
                prepare_for(command.verb, map, &batch, err) &&
                cli_command_perform(&command, map, reply, err);
        /* A blank answer keeps its line, so that the later ones do not shift. */
        if (sound && !cli_command_edits(&command) && reply->out->size == answered)
            tp_put(reply->out, command.shared.json ? "null\n" : "\n");
        if (sound)
            *(cli_command_edits(&command) ? &outcome->edited : &outcome->answered) = true;
        if (sound && cli_command_edits(&command))
            cli_reply_drop_state(reply);
    }
    tp_map_end_batch(map);
    sound = sound && tp_map_allow_slack(map, false, err);
    if (!sound) {
        tp_error_at(err, lines.line, 0);
        tp_error_in_file(err, script->name);
    }
    cli_reply_drop_state(reply);
    tp_input_release(&lines);
    free(words.items);
    cli_command_release(&command);
    return sound;
}

void cli_script_release(struct cli_script *script)
{
    tp_input_release(&script->text);
}
