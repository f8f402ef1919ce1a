/* Plays a file of moves. */
#include <strings.h>

#include "base/limits.h"
#include "base/nearest.h"
#include "base/number.h"
#include "cli/input.h"
#include "event/game.h"
#include "model/action.h"
#include "move/path.h"
#include "verbs/event.h"

struct player {
    struct tp_game game;
    struct record record;
    struct tp_output text; /* scratch space */
    const char *rest;      /* of the line */
    char *word;            /* the last that was taken */
    struct tp_error *err;
};

static void report(struct player *player, const char *what, const char *text)
{
    record_text(&player->record, "what", what);
    record_text(&player->record, "text", text);
    record_whereabouts(&player->record, player->game.quest, player->game.at);
    record_end_row(&player->record);
}

static void tell(const struct tp_game *game, const struct tp_quest_event *event,
                 const struct tp_deed *deed)
{
    static const char *const kinds[] = {
        "say", "emit", "set", "set", "tile", "warp", "win", "lose"
    };
    struct player *player = game->listener;
    struct tp_error ignored;
    player->text.size = 0;
    if (!deed)
        tp_put(&player->text, event->written.name);
    else if (deed->kind == TP_SAY || deed->kind == TP_EMIT)
        tp_put(&player->text, deed->text);
    else if (deed->kind == TP_SET || deed->kind == TP_ADD)
        tp_put_format(&player->text, "%s=%d", game->quest->variables.list.items[deed->variable],
                      game->values[deed->variable]);
    else if (deed->kind == TP_TILE)
        tp_put_format(&player->text, "%d,%d", deed->cell.x, deed->cell.y);
    report(player, deed ? kinds[deed->kind] : "event", tp_output_text(&player->text, &ignored));
}

static bool has_word(struct player *player)
{
    player->rest = tp_skip_space(player->rest);
    return *player->rest && !strchr("#;", *player->rest);
}

static bool take_word(struct player *player, const char *expected)
{
    if (!has_word(player))
        return tp_fail(player->err, "expected %s", expected);
    const struct tp_word word = tp_word_at(player->rest);
    free(player->word);
    player->rest = word.end;
    return (player->word = tp_word_text(word, player->err)) != NULL;
}

/* Sets `*goes_on` unless the player was stopped, or taken elsewhere. */
static bool step(struct player *player, enum tp_direction way, bool *goes_on)
{
    struct tp_game *game = &player->game;
    const struct tp_whereabouts from = game->at;
    const struct tp_rules *rules = &game->quest->stages.items[from.stage]->rules;
    if (!(rules->moves >> way & 1))
        return tp_fail(player->err, "there is no move %s on this map", tp_direction_names[way]) ||
               (!rules->walker.diagonals &&
                tp_hint(player->err, "cells that touch at a corner need --moves 8"));
    if (!tp_game_step(game, way, goes_on, player->err))
        return false;
    if (!*goes_on)
        report(player, "blocked", tp_direction_names[way]);
    *goes_on &= game->ending == TP_PLAYING && game->at.stage == from.stage &&
                tp_same_point(game->at.cell, tp_rules_next(rules, from.cell, way));
    return true;
}

static bool walk(struct player *player, enum tp_direction way)
{
    int64_t count = 1;
    if (has_word(player) && tp_is_digit(*player->rest) &&
        (!take_word(player, "a count") ||
         !(tp_parse_int(player->word, 1, TP_MAX_SIDE, &count) ||
           tp_fail(player->err, "found \"%s\", expected a count from 1 to %d", player->word,
                   TP_MAX_SIDE))))
        return false;
    for (bool goes_on; count-- > 0 && player->game.ending == TP_PLAYING;)
        if (!step(player, way, &goes_on))
            return false;
    return true;
}

static bool go(struct player *player)
{
    const struct tp_rules *rules = &player->game.quest->stages.items[player->game.at.stage]->rules;
    struct tp_trip trip = { .start = player->game.at.cell };
    struct tp_board board = { 0 };
    tp_reached_list path = { 0 };
    bool sound = take_word(player, "a position") &&
                 tp_map_parse_position(rules->map, player->word, &trip.goal, player->err) &&
                 tp_rules_check_cell(rules, trip.goal, player->err) &&
                 tp_board_build(&board, rules, rules->bounds, player->err) &&
                 tp_find_path(&board, trip, &path, player->err);
    if (sound && path.count == 0)
        report(player, "blocked", player->word);
    bool goes_on = true;
    for (size_t i = 1; sound && goes_on && i < path.count; i++) {
        enum tp_direction way = 0;
        while (!(rules->moves >> way & 1) ||
               !tp_same_point(tp_rules_next(rules, player->game.at.cell, way), path.items[i].cell))
            way++;
        sound = step(player, way, &goes_on);
    }
    tp_board_release(&board);
    free(path.items);
    return sound;
}

/* An event is named by its name or else by its row in the table. */
static bool act(struct player *player)
{
    const struct tp_quest *quest = player->game.quest;
    const struct tp_stage *stage = quest->stages.items[player->game.at.stage];
    const bool is_named = has_word(player);
    if (is_named && !take_word(player, "an event"))
        return false;
    int64_t row = 0;
    if (is_named && *player->word == '@')
        tp_parse_int(player->word + 1, 1, INT32_MAX, &row);
    const bool has_row = row > 0 && (size_t)row <= stage->event_end - stage->first_event;
    const struct tp_quest_event *event =
        has_row   ? &quest->events.items[stage->first_event + (size_t)row - 1]
        : row > 0 ? NULL
                  : tp_game_first_offer(&player->game, is_named ? player->word : NULL);
    if (event && tp_game_offers(&player->game, event))
        return tp_game_act(&player->game, event, player->err);
    struct tp_nearest nearest = { .typed = player->word };
    bool is_known = !is_named || has_row;
    for (size_t i = stage->first_event; row == 0 && !is_known && i < stage->event_end; i++)
        is_known = strcmp(quest->events.items[i].written.name, player->word) == 0;
    if (is_known) {
        report(player, "blocked", is_named ? player->word : "act");
        return true;
    }
    for (size_t i = stage->first_event; i < stage->event_end; i++)
        tp_nearest_offer(&nearest, quest->events.items[i].written.name);
    tp_error_set(player->err, "the player's map has no event named \"%s\"", player->word);
    tp_nearest_hint(&nearest, "events", player->err);
    return false;
}

static bool set(struct player *player)
{
    int32_t *variable = take_word(player, "a variable")
                            ? tp_game_variable(&player->game, player->word, player->err)
                            : NULL;
    if (!variable)
        return false;
    *variable = 1;
    return !has_word(player) || (take_word(player, "a value") &&
                                 tp_parse_value(tp_text_of(player->word), variable, player->err));
}

static bool play_move(struct player *player)
{
    static const char *const long_names[][TP_DIRECTIONS] = {
        { "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest" },
        { "up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left" },
    };
    if (!take_word(player, "a move"))
        return false;
    const char *word = player->word;
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
        if (strcasecmp(word, tp_direction_names[way]) == 0 ||
            strcasecmp(word, long_names[0][way]) == 0 || strcasecmp(word, long_names[1][way]) == 0)
            return walk(player, way);
    if (strcasecmp(word, "go") == 0)
        return go(player);
    if (strcasecmp(word, "act") == 0)
        return act(player);
    if (strcasecmp(word, "set") == 0)
        return set(player);
    return tp_fail(player->err, "found \"%s\", expected a move", word) ||
           tp_hint(
               player->err,
               "the moves are n, e, s, w and the like, go X,Y, act [EVENT] and set NAME [VALUE]");
}

static bool play_file(struct player *player, const char *path)
{
    struct tp_input text;
    char *line;
    size_t length;
    bool sound = cli_read_file(path, &text, player->err) && tp_input_heed_mark(&text, player->err);
    while (sound && player->game.ending == TP_PLAYING &&
           (sound = tp_input_line(&text, &line, &length, player->err)) && line) {
        player->rest = line;
        while (sound && player->game.ending == TP_PLAYING &&
               (player->rest += strspn(player->rest, "; \t"), has_word(player)))
            sound = play_move(player);
    }
    if (!sound) {
        tp_error_at(player->err, text.line, 0);
        tp_error_in_file(player->err, cli_input_name(path));
    }
    tp_input_release(&text);
    return sound;
}

bool event_run(struct tp_map *map, const void *parsed, struct cli_reply *reply,
               struct tp_error *err)
{
    static const char *const endings[] = { "playing", "won", "lost" };
    const struct event_args *args = parsed;
    struct tp_output story = { 0 };
    struct tp_quest quest;
    struct player player = { .game = { .quest = &quest, .tell = tell, .listener = &player },
                             .err = err };
    player.record = record_begin(&(struct cli_reply){ .out = &story, .json = reply->json });
    bool sound =
        event_begin_quest(&quest, args, err) &&
        tp_quest_add(&quest, map, args->as ? args->as : cli_path_of(reply->file), true, err) &&
        tp_quest_link(&quest, args->from, err) && tp_game_begin(&player.game, err) &&
        play_file(&player, args->file);
    if (sound) {
        report(&player, "end", endings[player.game.ending]);
        record_end(&player.record);
    }
    sound = sound && tp_output_flush(&story, err);
    if (sound && !reply->passes)
        tp_put_bytes(reply->out, story.bytes, story.size);
    tp_output_release(&story);
    tp_output_release(&player.text);
    free(player.word);
    tp_game_release(&player.game);
    tp_quest_release(&quest);
    return sound;
}
