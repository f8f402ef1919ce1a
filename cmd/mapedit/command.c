/* Runs the verbs of mappaint, mapattr and mapevent through their own tables. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/nearest.h"
#include "base/number.h"
#include "cli/script.h"
#include "cli/shortage.h"
#include "mapedit/editor.h"
#include "verbs/tools.h"

enum { MOST_WORDS = 256 };

static const struct cli_tool *const tools[] = { &paint_tool, &attr_tool, &event_tool };

bool settle(struct editor *editor, bool sound, struct tp_extent extent)
{
    struct tp_error trouble;
    sound = complain(editor, sound && cli_check_memory(&editor->err));
    if (!(sound ? tp_history_record(&editor->history, extent, &trouble)
                : tp_history_revert(&editor->history, &trouble))) {
        editor->err = trouble;
        editor->document.saved_state = UINT64_MAX;
        editor->state = BROKEN;
    }
    if (!sound)
        take_stock(editor);
    return sound;
}

/* By its id, which tells it from any namesake. */
static void address_layer(const struct editor *editor, char address[TP_NUMBER_SIZE])
{
    snprintf(address, TP_NUMBER_SIZE, "#%d",
             layer_of(editor) ? tp_map_layer_id(map_of(editor), layer_of(editor)) : 0);
}

/* The verbs from "set" up to "automap" paint on one layer. */
static bool paints_on_a_layer(const struct cli_command *command)
{
    const struct cli_verb *verb = paint_tool.verbs;
    while (verb != command->verb && strcmp(verb->name, "automap") != 0)
        verb++;
    for (size_t i = 0; i < command->options.count; i++)
        if (strstr(command->options.items[i].option->name, "layer"))
            return false;
    return strcmp(verb->name, "automap") != 0;
}

/* Like a line of a script, it has no FILE. */
static bool parse(struct editor *editor, struct cli_command *command, const char *layer,
                  size_t count, char **words)
{
    if (!cli_command_parse(command, (int)count, words, &editor->err))
        return false;
    if (command->files.count > 0 || command->shared.output || command->shared.in_place ||
        !command->verb)
        return tp_fail(&editor->err,
                       "a verb here works on the map that is open, and takes no FILE");
    const struct cli_given on_layer = { cli_option_named(command->tool->options, "layer"), layer };
    return (!paints_on_a_layer(command) ||
            tp_list_push(&command->options, on_layer, &editor->err)) &&
           cli_command_bind(command, map_of(editor), &editor->err);
}

bool run_painting(struct editor *editor, struct tp_extent extent, const char *const *words)
{
    char layer[TP_NUMBER_SIZE], *copies[MOST_WORDS];
    size_t count = 0;
    while (words[count])
        count++;
    memcpy(copies, words, count * sizeof *words);
    address_layer(editor, layer);
    struct cli_command command = { .tool = &paint_tool };
    const bool sound =
        complain(editor, parse(editor, &command, layer, count, copies)) &&
        settle(editor, cli_command_perform(&command, map_of(editor), NULL, &editor->err), extent);
    cli_command_release(&command);
    return sound;
}

/* A verb that reads its maps itself finds this one on standard input. */
static bool survey(struct editor *editor, struct cli_command *command, struct cli_reply *reply)
{
    struct tp_map *map = map_of(editor);
    struct tp_output out = tp_output_to(memfd_create("map", 0));
    const struct cli_given as = { cli_option_named(command->verb->options, "as"), map->path };
    command->shared.root = map->folder;
    const bool sound =
        tp_format_binary.write(map, &(struct tp_export){ .out = &out }, &editor->err) &&
        tp_output_flush(&out, &editor->err) && lseek(out.descriptor, 0, SEEK_SET) == 0 &&
        dup2(out.descriptor, STDIN_FILENO) >= 0 &&
        (!as.option || !as.value || tp_list_push(&command->options, as, &editor->err)) &&
        cli_command_bind(command, NULL, &editor->err) &&
        command->verb->survey(command, reply, &editor->err);
    close(out.descriptor);
    tp_output_release(&out);
    return sound;
}

static void move_to_layer(struct editor *editor, const char *name)
{
    const struct tp_map *map = map_of(editor);
    const struct tp_layer *layer = tp_map_layer_named(map, TP_LAYER_TILES, name);
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i] == layer)
            editor->layer = i;
}

static void perform(struct editor *editor, struct cli_command *command)
{
    struct tp_output answer = { 0 };
    struct cli_reply reply = { .out = &answer,
                               .file = map_of(editor)->path ? map_of(editor)->path : "-" };
    const bool sound = (command->verb->survey
                            ? survey(editor, command, &reply)
                            : cli_command_perform(command, map_of(editor), &reply, &editor->err)) &&
                       tp_output_text(&answer, &editor->err);
    cli_reply_drop_state(&reply);
    /* Playing changes tiles, even when only its answer is wanted. */
    settle(editor, sound && cli_command_edits(command), (struct tp_extent){ 0 });
    if (sound && tp_same_text(command->verb->name, "layer add"))
        move_to_layer(editor, command->args.items[0]);
    take_stock(editor);
    const char *end = sound ? strchr(answer.bytes, '\n') : NULL;
    if (sound)
        say(editor, "%.*s", end ? (int)(end - answer.bytes) : 0, answer.bytes);
    if (sound && !end)
        say(editor, cli_command_edits(command) ? "Done" : "Nothing");
    if (end && end[1])
        screen_list("Any key goes back", answer.bytes, NULL);
    tp_output_release(&answer);
}

static bool has_verb(const struct cli_tool *tool, const char *word)
{
    for (const struct cli_verb *verb = tool->verbs; cli_is_verb(verb); verb++)
        if (tp_starts_with(verb->name, word) && strchr(" ", verb->name[strlen(word)]))
            return true;
    return false;
}

/* With no tool named, it is the first that can make sense of the words. */
static void run_words(struct editor *editor, char **words, size_t count)
{
    const struct cli_tool *named = NULL;
    for (size_t i = 0; i < TP_COUNT(tools); i++)
        if (tp_same_text(words[1], tools[i]->name) ||
            tp_same_text(words[1], tools[i]->name + strlen("map")))
            named = tools[i];
    char layer[TP_NUMBER_SIZE];
    struct tp_error first;
    bool has_failed = false, is_done = false;
    address_layer(editor, layer);
    tp_error_set(&first, "there is no verb \"%s\"", words[1]);
    struct tp_nearest nearest = { .typed = words[1] };
    for (size_t i = 0; i < TP_COUNT(tools); i++)
        for (const struct cli_verb *verb = tools[i]->verbs; cli_is_verb(verb); verb++)
            tp_nearest_offer(&nearest, verb->name);
    tp_nearest_hint(&nearest, "verbs", &first);
    for (size_t i = 0; !is_done && i < TP_COUNT(tools); i++) {
        if (named ? named != tools[i] : !has_verb(tools[i], words[1]))
            continue;
        struct cli_command command = { .tool = tools[i] };
        if ((is_done = parse(editor, &command, layer, count - !!named, words + !!named)))
            perform(editor, &command);
        first = has_failed ? first : editor->err;
        has_failed = true;
        cli_command_release(&command);
    }
    if (!is_done)
        editor->err = first;
    complain(editor, is_done);
}

static bool run_own(struct editor *editor, const char *word, const char *argument)
{
    if (strcmp(word, "w") == 0)
        document_save(editor, argument);
    else if (strcmp(word, "help") == 0)
        show_keys();
    else if (strcmp(word, "q") == 0)
        quit(editor);
    else if (strcmp(word, "q!") == 0)
        editor->state = ABANDONED;
    else if (strcmp(word, "wq") == 0 || strcmp(word, "x") == 0)
        accept_map(editor);
    else
        return false;
    return true;
}

/* The word @ is the cursor's cell, and % is the selection. */
void run_typed(struct editor *editor, const char *line)
{
    char cursor[2 * TP_NUMBER_SIZE], selection[4 * TP_NUMBER_SIZE],
        *copy = tp_copy_text(line, strlen(line), &editor->err);
    const struct tp_rect cells = marked_cells(editor);
    cli_word_list words = { 0 };
    snprintf(cursor, sizeof cursor, "%d,%d", editor->cursor.x, editor->cursor.y);
    snprintf(selection, sizeof selection, "%d,%d,%d,%d", cells.x, cells.y, cells.width,
             cells.height);
    if (complain(editor, copy && cli_split_words(copy, &words, &editor->err)) && words.count > 1) {
        for (char **word = words.items + 1; word < words.items + words.count; word++)
            *word = strcmp(*word, "@") == 0 ? cursor : strcmp(*word, "%") == 0 ? selection : *word;
        if (!run_own(editor, words.items[1], words.count > 2 ? words.items[2] : NULL))
            run_words(editor, words.items, words.count);
    }
    tp_free_all(copy, words.items);
}
