#include "event/game.h"

static const struct tp_stage *stage_of(const struct tp_game *game)
{
    return game->quest->stages.items[game->at.stage];
}

static bool is_ready(const struct tp_game *game, const struct tp_quest_event *event,
                     enum tp_trigger on)
{
    return event->program.on == on && (event->fired == TP_ABSENT || !game->values[event->fired]) &&
           tp_condition_holds(&event->program.when, game->values);
}

static bool covers(const struct tp_quest_event *event, struct tp_point cell)
{
    return event->cells.count > 0 && tp_rect_holds(event->written.cover.bounds, cell) &&
           bsearch(&cell, event->cells.items, event->cells.count, sizeof cell, tp_by_rows);
}

int32_t *tp_game_variable(const struct tp_game *game, const char *name, struct tp_error *err)
{
    const uint32_t variable = tp_names_find(&game->quest->variables, tp_text_of(name));
    if (variable == TP_ABSENT)
        tp_error_set(err, "no event has a variable named \"%s\"", name);
    return variable == TP_ABSENT ? NULL : &game->values[variable];
}

bool tp_game_store(const struct tp_game *game, int32_t *variable, int64_t value,
                   struct tp_error *err)
{
    if (llabs(value) > TP_MAX_VALUE)
        return tp_fail(err, "%s would pass the limit of %d",
                       game->quest->variables.list.items[variable - game->values], TP_MAX_VALUE);
    *variable = (int32_t)value;
    return true;
}

static bool perform(struct tp_game *game, const struct tp_deed *deed, struct tp_error *err)
{
    if (deed->kind == TP_SET || deed->kind == TP_ADD) {
        int32_t *variable = &game->values[deed->variable];
        return tp_game_store(game, variable,
                             (int64_t)deed->amount + (deed->kind == TP_ADD ? *variable : 0), err);
    }
    if (deed->kind == TP_TILE) {
        deed->layer->tiles[tp_rect_index(deed->layer->area, deed->cell.x, deed->cell.y)] =
            deed->tile;
    } else if (deed->kind == TP_WARP) {
        game->at = (struct tp_whereabouts){ deed->stage, deed->cell };
    } else if (tp_deed_ends(deed)) {
        game->ending = deed->kind == TP_WIN ? TP_WON : TP_LOST;
    }
    return true;
}

static bool fire(struct tp_game *game, const struct tp_quest_event *event, struct tp_error *err)
{
    if (event->fired != TP_ABSENT)
        game->values[event->fired] = 1;
    if (game->tell)
        game->tell(game, event, NULL);
    for (size_t i = 0; game->ending == TP_PLAYING && i < event->program.deeds.count; i++) {
        if (!perform(game, &event->program.deeds.items[i], err))
            return tp_while_event(&event->written, err);
        if (game->tell)
            game->tell(game, event, &event->program.deeds.items[i]);
    }
    return true;
}

/* Fires the start events of each map that the player comes to, until one is not left. */
static bool arrive(struct tp_game *game, size_t from, struct tp_error *err)
{
    for (int entries = 0; game->at.stage != from; entries++) {
        const struct tp_stage *stage = stage_of(game);
        from = game->at.stage;
        if (entries == TP_MAX_ENTRIES)
            return tp_fail(err, "start events have warped the player %d times without a stop",
                           entries);
        for (size_t i = stage->first_event;
             i < stage->event_end && game->ending == TP_PLAYING && game->at.stage == from; i++)
            if (is_ready(game, &game->quest->events.items[i], TP_ON_START) &&
                !fire(game, &game->quest->events.items[i], err))
                return false;
    }
    return true;
}

bool tp_game_prepare(struct tp_game *game, struct tp_error *err)
{
    game->at = game->quest->start;
    game->ending = TP_PLAYING;
    game->values = tp_alloc(game->quest->variables.list.count, sizeof *game->values, err);
    return game->values != NULL;
}

bool tp_game_begin(struct tp_game *game, struct tp_error *err)
{
    return (game->values || tp_game_prepare(game, err)) && arrive(game, SIZE_MAX, err);
}

void tp_game_release(struct tp_game *game)
{
    free(game->values);
}

bool tp_game_act(struct tp_game *game, const struct tp_quest_event *event, struct tp_error *err)
{
    return fire(game, event, err) && arrive(game, event->stage, err);
}

bool tp_game_enter(struct tp_game *game, struct tp_point cell, struct tp_error *err)
{
    const struct tp_stage *stage = stage_of(game);
    game->at.cell = cell;
    for (const struct tp_binned *near = tp_bins_first(&stage->bins, cell); near;
         near = tp_bins_next(&stage->bins, near)) {
        const struct tp_quest_event *event =
            &game->quest->events.items[stage->first_event + near->item];
        if (covers(event, cell) && is_ready(game, event, TP_ON_STEP))
            return tp_game_act(game, event, err);
    }
    return true;
}

bool tp_game_step(struct tp_game *game, enum tp_direction way, bool *moved, struct tp_error *err)
{
    const struct tp_stage *stage = stage_of(game);
    return tp_footing_allows(&stage->footing, game->at.cell, way, moved, err) &&
           (!*moved || tp_game_enter(game, tp_rules_next(&stage->rules, game->at.cell, way), err));
}

bool tp_game_offers(const struct tp_game *game, const struct tp_quest_event *event)
{
    const struct tp_rules *rules = &stage_of(game)->rules;
    if (event->stage != game->at.stage || !is_ready(game, event, TP_ON_ACTION))
        return false;
    bool is_near = covers(event, game->at.cell);
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
        is_near |=
            rules->moves >> way & 1 && covers(event, tp_rules_next(rules, game->at.cell, way));
    return is_near;
}

const struct tp_quest_event *tp_game_first_offer(const struct tp_game *game, const char *name)
{
    const struct tp_stage *stage = stage_of(game);
    const struct tp_quest_event *first = NULL;
    for (enum tp_direction way = 0; game->ending == TP_PLAYING && way <= TP_DIRECTIONS; way++) {
        const struct tp_point cell = way < TP_DIRECTIONS && stage->rules.moves >> way & 1
                                         ? tp_rules_next(&stage->rules, game->at.cell, way)
                                         : game->at.cell;
        for (const struct tp_binned *near = tp_bins_first(&stage->bins, cell); near;
             near = tp_bins_next(&stage->bins, near)) {
            const struct tp_quest_event *event =
                &game->quest->events.items[stage->first_event + near->item];
            if ((!first || event < first) && covers(event, cell) &&
                is_ready(game, event, TP_ON_ACTION) &&
                (!name || strcmp(event->written.name, name) == 0))
                first = event;
        }
    }
    return first;
}
