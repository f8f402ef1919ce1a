/* A three-way merge of maps, by cell, object and property. */
#ifndef TP_EDIT_MERGE_H
#define TP_EDIT_MERGE_H

#include "edit/diff.h"

/* Brings what `theirs` changed since `base` into `ours`. The other two are then fit only to be
 * freed, and so is ours after a failure. Release the conflicts in every case.
 *
 * Where the two clash, ours keeps its own version, or the only one that is left. It then gains a
 * group with the role TP_CONFLICT, which holds their version and an object for each conflict. */
TP_MUST_CHECK bool tp_merge(struct tp_map *base, struct tp_map *ours, struct tp_map *theirs,
                            struct tp_changes *conflicts, struct tp_error *err);

#endif
