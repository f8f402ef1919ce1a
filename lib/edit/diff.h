/* What changed between two maps, in meaning: how a map is stored, and the numbers that it gives to
 * its tiles, layers and objects, make no difference. */
#ifndef TP_EDIT_DIFF_H
#define TP_EDIT_DIFF_H

#include "base/arena.h"
#include "edit/diff_match.h"
#include "model/map.h"

/* A part of a map, as its user would name it. */
struct tp_subject {
    const char *kind;   /* "map", "tileset", "tile", "layer", "cells", "object" and so on */
    const char *within; /* its layer or tileset; may be NULL, as may the next */
    const char *name;
    struct tp_rect cells; /* where it lies; empty if it has no place */
    size_t count;         /* of those cells, how many are meant; 0 unless the kind is "cells" */
};

enum tp_fate { TP_ADDED, TP_REMOVED, TP_CHANGED, TP_FATES };

extern const char *const tp_fate_names[];

struct tp_change {
    struct tp_subject subject;
    enum tp_fate fate;            /* of the subject */
    const char *attribute;        /* NULL if it is about the subject as a whole */
    const char *values[TP_SIDES]; /* NULL on a side that has none */
};

struct tp_changes { /* all zeros is none */
    TP_LIST(struct tp_change) list;
    struct tp_arena texts;

    bool wants_spots;   /* may be set beforehand, to have the next filled */
    tp_rect_list spots; /* just the cells that differ, and those under objects that do */
};

/* Both maps still draw as they did, but are renumbered, and so are not fit to be saved. Release the
 * changes even after a failure. */
TP_MUST_CHECK bool tp_diff(struct tp_map *before, struct tp_map *after, struct tp_changes *changes,
                           struct tp_error *err);

void tp_changes_release(struct tp_changes *changes);

#endif
