/* Undo and redo for any change to a map. A twin of the map is kept as it was last recorded, and
 * each step holds only how the two differed, so memory follows what was changed. */
#ifndef TP_EDIT_HISTORY_H
#define TP_EDIT_HISTORY_H

#include "model/map.h"

/* Call tp_history_begin, then tp_history_record after each change, and in every case
 * tp_history_release. After any other failure, the map is whole but the history is unfit for use.
 */
struct tp_history {
    struct tp_map *map; /* is owned, and may be replaced by an undo or a redo */
    struct tp_map *twin;
    TP_LIST(struct tp_history_step) steps;
    size_t done;
    uint64_t last_state;
    uint64_t remakes; /* how often the map has been replaced */
};

/* Takes over the map, even after a failure. */
TP_MUST_CHECK bool tp_history_begin(struct tp_history *history, struct tp_map *map,
                                    struct tp_error *err);

struct tp_extent { /* what a change is known to be within, which saves time; all zeros is anything
                    */
    const struct tp_layer *layer; /* nothing changed but its cells */
    struct tp_rect cells;         /* no cell changed in any other row; may be empty */
};

/* A change to a layer's cells that left them as they were is no step. */
TP_MUST_CHECK bool tp_history_record(struct tp_history *history, struct tp_extent extent,
                                     struct tp_error *err);

/* Makes the last step one with the step before, for undoing and redoing. */
void tp_history_join(struct tp_history *history);

/* Puts the map back as it was last recorded, and keeps what could be redone. */
TP_MUST_CHECK bool tp_history_revert(struct tp_history *history, struct tp_error *err);

/* Each does nothing if there is no such step. */
TP_MUST_CHECK bool tp_history_undo(struct tp_history *history, struct tp_error *err);
TP_MUST_CHECK bool tp_history_redo(struct tp_history *history, struct tp_error *err);

/* A number that is the same whenever undoing or redoing has come back to the same map. */
uint64_t tp_history_state(const struct tp_history *history);

void tp_history_release(struct tp_history *history);

#endif
