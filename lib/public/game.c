/* A quest played by a game's own code. */
#include "event/game.h"

#include "format/source.h"
#include "public/handle.h"

_Static_assert(TILEPIPE_NW == (int)TP_NW && TILEPIPE_LOST == (int)TP_LOST,
               "directions and endings are passed on as they are");

struct tilepipe_game {
    struct tp_kept_walker kept;
    struct tp_quest quest;
    struct tp_game play;
    TP_LIST(struct tilepipe_map *) maps; /* by stages; the first is the caller's */
    void (*listen)(const struct tilepipe_news *news, void *context);
    void *context;
    bool has_begun, is_telling;
};

static void describe(const struct tilepipe_game *game, const struct tp_deed *deed,
                     struct tilepipe_news *news)
{
    static const enum tilepipe_news_kind kinds[] = {
        [TP_SAY] = TILEPIPE_SAY, [TP_EMIT] = TILEPIPE_EMIT, [TP_SET] = TILEPIPE_SET,
        [TP_ADD] = TILEPIPE_SET, [TP_TILE] = TILEPIPE_TILE, [TP_WARP] = TILEPIPE_WARP,
        [TP_WIN] = TILEPIPE_WIN, [TP_LOSE] = TILEPIPE_LOSE,
    };
    news->kind = kinds[deed->kind];
    if (news->kind == TILEPIPE_SAY || news->kind == TILEPIPE_EMIT) {
        news->text = tp_or_empty(deed->text);
    } else if (news->kind == TILEPIPE_SET) {
        news->text = game->quest.variables.list.items[deed->variable];
        news->value = game->play.values[deed->variable];
    } else if (news->kind == TILEPIPE_TILE) {
        news->map = game->maps.items[deed->stage];
        news->cell = tp_cell_of(deed->cell);
        news->layer = tp_index_of_layer(news->map->model, deed->layer);
        news->tile = deed->tile;
    }
}

static void tell(const struct tp_game *play, const struct tp_quest_event *event,
                 const struct tp_deed *deed)
{
    struct tilepipe_game *game = play->listener;
    struct tilepipe_news news = { .kind = TILEPIPE_EVENT,
                                  .event = event->written.name,
                                  .text = "",
                                  .map = game->maps.items[play->at.stage],
                                  .cell = tp_cell_of(play->at.cell),
                                  .layer = TILEPIPE_NONE };
    if (deed)
        describe(game, deed, &news);
    news.map->tile_changes += news.kind == TILEPIPE_TILE;
    game->is_telling = true;
    if (game->listen)
        game->listen(&news, game->context);
    game->is_telling = false;
}

static bool add_maps(struct tilepipe_game *game, struct tilepipe_map *first, struct tp_error *err)
{
    bool sound = tp_list_push(&game->maps, first, err);
    for (size_t i = 1; sound && i < game->quest.stages.count; i++) {
        struct tp_map *model = game->quest.stages.items[i]->map;
        tp_map_number_objects(model);
        sound = tp_list_add(&game->maps, err) && (game->maps.items[i] = tp_handle_new(model, err));
    }
    return sound;
}

static bool prepare(struct tilepipe_game *game, struct tilepipe_map *map,
                    struct tilepipe_setup setup, struct tp_error *err)
{
    if (!tp_keep_walker(&game->kept, map->model, &setup.gait, err))
        return false;
    game->quest = (struct tp_quest){ .walker = game->kept.walker, .load = tp_map_load };
    game->play = (struct tp_game){ .quest = &game->quest, .tell = tell, .listener = game };
    game->listen = setup.listen;
    game->context = setup.context;
    return tp_quest_add(&game->quest, map->model, map->model->path, true, err) &&
           tp_quest_link(&game->quest, setup.from ? setup.from : setup.gait.object, err) &&
           add_maps(game, map, err) && tp_game_prepare(&game->play, err);
}

struct tilepipe_game *tilepipe_game_new(struct tilepipe_map *map,
                                        const struct tilepipe_setup *setup,
                                        struct tilepipe_error *error)
{
    struct tp_error err;
    struct tilepipe_game *game = tp_alloc(1, sizeof *game, &err);
    if (game && prepare(game, map, setup ? *setup : (struct tilepipe_setup){ 0 }, &err))
        return game;
    tilepipe_game_free(game);
    tp_publish(&err, error);
    return NULL;
}

bool tilepipe_game_begin(struct tilepipe_game *game, struct tilepipe_error *error)
{
    struct tp_error err;
    if (game->has_begun)
        return tp_fail(&err, "the game has begun already") || tp_publish(&err, error);
    game->has_begun = true;
    return tp_game_begin(&game->play, &err) || tp_publish(&err, error);
}

void tilepipe_game_free(struct tilepipe_game *game)
{
    if (!game)
        return;
    for (size_t i = 1; i < game->maps.count; i++)
        tp_handle_free(game->maps.items[i]);
    tp_game_release(&game->play);
    tp_quest_release(&game->quest);
    tp_free_all(game->maps.items, game->kept.unit, game->kept.feared_class, game);
}

struct tilepipe_status tilepipe_game_status(const struct tilepipe_game *game)
{
    const struct tp_quest_event *offer = tp_game_first_offer(&game->play, NULL);
    return (struct tilepipe_status){ .map = game->maps.items[game->play.at.stage],
                                     .cell = tp_cell_of(game->play.at.cell),
                                     .ending = (enum tilepipe_ending)game->play.ending,
                                     .offer = offer ? offer->written.name : NULL };
}

static bool check_move(const struct tilepipe_game *game, struct tp_error *err)
{
    if (game->is_telling)
        return tp_fail(err, "a listener cannot move the player");
    return game->has_begun || tp_fail(err, "the game has not begun") ||
           tp_hint(err, "call tilepipe_game_begin first");
}

bool tilepipe_game_step(struct tilepipe_game *game, enum tilepipe_direction way, bool *moved,
                        struct tilepipe_error *error)
{
    struct tp_error err;
    bool has_moved = false;
    const bool sound =
        check_move(game, &err) &&
        ((unsigned)way < TP_DIRECTIONS || tp_fail(&err, "%d is not a direction", (int)way)) &&
        (game->play.ending != TP_PLAYING ||
         tp_game_step(&game->play, (enum tp_direction)way, &has_moved, &err));
    if (moved)
        *moved = has_moved;
    return sound || tp_publish(&err, error);
}

bool tilepipe_game_act(struct tilepipe_game *game, const char *event, bool *acted,
                       struct tilepipe_error *error)
{
    struct tp_error err;
    const bool may_move = check_move(game, &err);
    const struct tp_quest_event *offer = may_move ? tp_game_first_offer(&game->play, event) : NULL;
    if (acted)
        *acted = offer != NULL;
    return (may_move && (!offer || tp_game_act(&game->play, offer, &err))) ||
           tp_publish(&err, error);
}

bool tilepipe_game_enter(struct tilepipe_game *game, struct tilepipe_cell cell,
                         struct tilepipe_error *error)
{
    struct tp_error err;
    const struct tp_rules *rules = &game->quest.stages.items[game->play.at.stage]->rules;
    return (check_move(game, &err) && tp_rules_check_cell(rules, tp_point_of(cell), &err) &&
            (game->play.ending != TP_PLAYING ||
             tp_game_enter(&game->play, tp_point_of(cell), &err))) ||
           tp_publish(&err, error);
}

bool tilepipe_game_get(const struct tilepipe_game *game, const char *variable, int32_t *value,
                       struct tilepipe_error *error)
{
    struct tp_error err;
    const int32_t *held = tp_game_variable(&game->play, variable, &err);
    *value = held ? *held : 0;
    return held || tp_publish(&err, error);
}

bool tilepipe_game_set(struct tilepipe_game *game, const char *variable, int32_t value,
                       struct tilepipe_error *error)
{
    struct tp_error err;
    int32_t *held = tp_game_variable(&game->play, variable, &err);
    return (held && tp_game_store(&game->play, held, value, &err)) || tp_publish(&err, error);
}
