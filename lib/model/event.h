/* A map's events: as they are written, and taken apart to be played. */
#ifndef TP_MODEL_EVENT_H
#define TP_MODEL_EVENT_H

#include "model/condition.h"
#include "model/cover.h"

/* Owns nothing; valid until the map's objects next change. A text that is not given is "". */
struct tp_event {
    struct tp_layer *layer;
    struct tp_object *object;
    const char *name, *on, *when, *actions, *once;
    struct tp_cover cover;
};

/* Leaves the event with no object if this is not one. */
TP_MUST_CHECK bool tp_event_of(struct tp_map *map, struct tp_found_object found,
                               struct tp_event *event, struct tp_error *err);

typedef TP_LIST(struct tp_event) tp_event_list;

/* In table order: by layers from the lowest, and then as each lists them. An object may be an event
 * through its template or its tile. The caller frees the items, even after a failure. */
TP_MUST_CHECK bool tp_map_list_events(struct tp_map *map, tp_event_list *events,
                                      struct tp_error *err);

/* Puts the event's name before an error. Returns false. */
bool tp_while_event(const struct tp_event *event, struct tp_error *err);

enum tp_trigger { TP_ON_STEP, TP_ON_ACTION, TP_ON_START };

extern const char *const tp_trigger_names[];

enum tp_deed_kind { TP_SAY, TP_EMIT, TP_SET, TP_ADD, TP_TILE, TP_WARP, TP_WIN, TP_LOSE };

struct tp_deed { /* an action, understood; "clear" is a TP_SET */
    enum tp_deed_kind kind;
    char *text;  /* what is said or emitted, or the map of a warp, which may be NULL */
    char *place; /* of a warp to another map, as it was written */
    uint32_t variable;
    int32_t amount;
    struct tp_point cell;
    struct tp_layer *layer;
    tp_tile tile;
    size_t stage; /* of a warp, for a quest to fill in */
};

static inline bool tp_deed_ends(const struct tp_deed *deed)
{
    return deed->kind == TP_WIN || deed->kind == TP_LOSE;
}

/* Whether a "set" or an "add" can make some part of the condition go its way. */
bool tp_deed_favours(const struct tp_deed *deed, const tp_condition *condition);

struct tp_program { /* all zeros is an empty one */
    enum tp_trigger on;
    bool once;
    tp_condition when;
    TP_LIST(struct tp_deed) deeds;
};

/* Adds the event's variables to `variables`. Release the program even after a failure. */
TP_MUST_CHECK bool tp_event_parse(struct tp_map *map, const struct tp_event *event,
                                  struct tp_names *variables, struct tp_program *program,
                                  struct tp_error *err);

bool tp_program_has(const struct tp_program *program, enum tp_deed_kind kind);

void tp_program_release(struct tp_program *program);

#endif
