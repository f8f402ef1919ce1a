/* A quest being played, a move at a time. mapevent(1) has the rules. */
#ifndef TP_EVENT_GAME_H
#define TP_EVENT_GAME_H

#include "event/quest.h"

enum tp_ending { TP_PLAYING, TP_WON, TP_LOST };

enum { TP_MAX_ENTRIES = 4096 }; /* into maps, one after another, by warps in start events */

/* Set the first three members; call tp_game_begin, make moves, and in every case call
 * tp_game_release. Playing changes the tiles of the quest's maps. */
struct tp_game {
    const struct tp_quest *quest;
    /* Told of each event as it fires, with no deed, and then of each deed. May be NULL. */
    void (*tell)(const struct tp_game *game, const struct tp_quest_event *event,
                 const struct tp_deed *deed);
    void *listener;

    int32_t *values; /* of the variables */
    struct tp_whereabouts at;
    enum tp_ending ending;
};

/* Optional: it lets variables be set before tp_game_begin fires the start events. */
TP_MUST_CHECK bool tp_game_prepare(struct tp_game *game, struct tp_error *err);

TP_MUST_CHECK bool tp_game_begin(struct tp_game *game, struct tp_error *err);

void tp_game_release(struct tp_game *game);

/* Its place among the values. */
TP_MUST_CHECK int32_t *tp_game_variable(const struct tp_game *game, const char *name,
                                        struct tp_error *err);

/* Sets such a place, if the value is within the limit. */
TP_MUST_CHECK bool tp_game_store(const struct tp_game *game, int32_t *variable, int64_t value,
                                 struct tp_error *err);

/* Puts the player on a cell of the same map, and fires the step event there. */
TP_MUST_CHECK bool tp_game_enter(struct tp_game *game, struct tp_point cell, struct tp_error *err);

/* Sets `*moved` unless the way is barred. */
TP_MUST_CHECK bool tp_game_step(struct tp_game *game, enum tp_direction way, bool *moved,
                                struct tp_error *err);

/* Whether it is an action event that the player could choose now. */
bool tp_game_offers(const struct tp_game *game, const struct tp_quest_event *event);

/* The first such event of this name or, given NULL, of any; or NULL. */
const struct tp_quest_event *tp_game_first_offer(const struct tp_game *game, const char *name);

/* The event must be on offer. */
TP_MUST_CHECK bool tp_game_act(struct tp_game *game, const struct tp_quest_event *event,
                               struct tp_error *err);

#endif
