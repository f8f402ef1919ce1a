/* One map under examination, for the files that each hold a kind of check. */
#ifndef TP_CHECK_INSPECTION_H
#define TP_CHECK_INSPECTION_H

#include "check/check.h"
#include "model/event.h"
#include "move/footing.h"

struct tp_placed_object {
    const struct tp_layer *layer;
    const struct tp_object *object;
    struct tp_resolved resolved;
    struct tp_cover cover;
};

struct tp_inspection {
    struct tp_map *map;
    const struct tp_rulebook *book;
    struct tp_shelf *shelf;
    struct tp_dossier *dossier;
    struct tp_findings *findings;
    struct tp_error *err;

    struct tp_rect bounds;
    int32_t *tile_counts;                     /* by link */
    TP_LIST(struct tp_placed_object) objects; /* that could be resolved */
    tp_event_list events;
    struct tp_program *programs; /* by event; empty for one that does not parse */
    struct tp_names variables;
    struct tp_table changed_cells; /* by events */

    bool is_walkable; /* and the next two are ready */
    struct tp_rules rules;
    struct tp_footing footing;
    struct tp_error why_not_walkable;
};

/* Given its first six members, gets the map ready to be asked about. End it even after a failure.
 */
TP_MUST_CHECK bool tp_inspection_begin(struct tp_inspection *inspection);

/* Returns `sound`, unless a finding was lost. */
TP_MUST_CHECK bool tp_inspection_end(struct tp_inspection *inspection, bool sound);

/* Each reports what it finds, and fails only for lack of memory. */
TP_MUST_CHECK bool tp_check_references(struct tp_inspection *inspection);
TP_MUST_CHECK bool tp_parse_events(struct tp_inspection *inspection);
TP_MUST_CHECK bool tp_check_events(struct tp_inspection *inspection);
void tp_check_conflicts(const struct tp_inspection *inspection);
void tp_check_shape_demands(const struct tp_inspection *inspection);
TP_MUST_CHECK bool tp_check_cell_demands(struct tp_inspection *inspection);

/* Why the player cannot be put at this position, or NULL if nothing is wrong with it. */
const char *tp_arrival_fault(struct tp_inspection *inspection, struct tp_point cell);

bool tp_is_meant(struct tp_objects_meant meant, const struct tp_placed_object *placed);

static inline struct tp_site tp_site_of_object(const struct tp_placed_object *placed)
{
    return tp_site_of_cell(placed->layer, placed->cover.middle);
}

static inline struct tp_site tp_site_of_event(const struct tp_event *event)
{
    return tp_site_of_cell(event->layer, event->cover.middle);
}

/* As in `object "door"`, or `object #12` if it has no name. */
struct tp_title {
    char text[96];
};

struct tp_title tp_title_of(const struct tp_object *object);

#endif
