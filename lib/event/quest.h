/* Maps that warps join, with their events taken apart and their variables numbered. */
#ifndef TP_EVENT_QUEST_H
#define TP_EVENT_QUEST_H

#include "base/bins.h"
#include "model/event.h"
#include "move/footing.h"

struct tp_stage {
    struct tp_map *map;
    char *path; /* absolute and free of links; NULL for a map from a pipe */
    char *name; /* that path from the working directory, or "-" */
    bool is_borrowed;
    struct tp_rules rules;
    struct tp_footing footing;
    size_t first_event, event_end;
    struct tp_bins bins; /* of those events, counted from the first */
};

struct tp_quest_event {
    struct tp_event written;
    struct tp_program program;
    size_t stage;
    uint32_t fired; /* the variable of a "once" event, or TP_ABSENT */
    tp_point_list cells;
};

struct tp_whereabouts {
    size_t stage;
    struct tp_point cell;
};

/* Set the first three members; call tp_quest_add for one map or more, then tp_quest_link, and in
 * every case tp_quest_release. */
struct tp_quest {
    struct tp_walker walker;
    struct tp_map *(*load)(const char *path, struct tp_error *err); /* a map that a warp names */
    bool is_unplayed;                                               /* so it needs no start */

    TP_LIST(struct tp_stage *) stages;
    TP_LIST(struct tp_quest_event) events; /* by stages, each in table order */
    struct tp_names variables;
    struct tp_names externals; /* the variables that the game's own code sets */
    struct tp_whereabouts start;
};

/* `path` may be NULL. The quest takes over the map unless it `is_borrowed`, even after a failure.
 */
TP_MUST_CHECK bool tp_quest_add(struct tp_quest *quest, struct tp_map *map, const char *path,
                                bool is_borrowed, struct tp_error *err);

/* Loads every map that warps lead to. The player starts at the position `from` of the first map or,
 * if that is NULL, at the first object named "start" on a map that was added. */
TP_MUST_CHECK bool tp_quest_link(struct tp_quest *quest, const char *from, struct tp_error *err);

void tp_quest_release(struct tp_quest *quest);

/* Adds names that commas or spaces part, as the map attribute "external" holds them. */
TP_MUST_CHECK bool tp_add_externals(struct tp_names *externals, const char *list,
                                    struct tp_error *err);

/* Whether the map has an object of this name, or several. */
bool tp_map_has_object(struct tp_map *map, const char *name);

bool tp_quest_has_win(const struct tp_quest *quest);

static inline bool tp_quest_is_external(const struct tp_quest *quest, uint32_t variable)
{
    return tp_names_find(&quest->externals, tp_text_of(quest->variables.list.items[variable])) !=
           TP_ABSENT;
}

#endif
