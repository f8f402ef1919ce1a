/* Changes to a map's events, and the numbers that stand for them in a layer. */
#ifndef TP_EDIT_EVENTS_H
#define TP_EDIT_EVENTS_H

#include "edit/objects.h"
#include "model/event.h"

struct tp_event_draft { /* what is NULL or empty is left as it is */
    const char *name, *on, *when, *actions, *once;
    struct tp_rect cells;
    const char *folder; /* that the paths in the actions start from */
};

/* Takes a name or "#ID". */
TP_MUST_CHECK bool tp_find_event(struct tp_map *map, const char *name,
                                 struct tp_found_object *found, struct tp_error *err);

/* Appends an event that does nothing, to the layer of this name or else to the end of the table. */
TP_MUST_CHECK bool tp_add_event(struct tp_map *map, const char *layer,
                                struct tp_found_object *added, struct tp_error *err);

/* An event that already covers just those cells keeps its shape. */
TP_MUST_CHECK bool tp_revise_event(struct tp_map *map, struct tp_found_object found,
                                   const struct tp_event_draft *draft, struct tp_error *err);

/* Fails if it does not parse. */
TP_MUST_CHECK bool tp_check_event(struct tp_map *map, struct tp_found_object found,
                                  struct tp_error *err);

/* Moves it in the table, to just before another. Both addresses are then out of date. */
TP_MUST_CHECK bool tp_put_event_before(struct tp_map *map, struct tp_found_object found,
                                       struct tp_found_object other, struct tp_error *err);

/* The rectangle around the cells that it covers, on the map or off it. */
static inline struct tp_rect tp_event_box(const struct tp_event *event)
{
    const struct tp_rect box = tp_cover_box(&event->cover, event->cover.bounds);
    return tp_rect_is_empty(box) ? tp_rect_of_point(event->cover.middle) : box;
}

/* Numbers events from 1, with one number for those that share cells, and 0 for those that have
 * none. The caller frees the result. Any `layer` gets the number of each cell. */
TP_MUST_CHECK int32_t *tp_number_events(const struct tp_map *map, const tp_event_list *events,
                                        struct tp_layer *layer, struct tp_error *err);

#endif
