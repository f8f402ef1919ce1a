/* Two maps side by side, with the places where they differ outlined and the rest faded. */
#ifndef VERBS_DIFF_PICTURE_H
#define VERBS_DIFF_PICTURE_H

#include "edit/diff.h"
#include "image/picture.h"

/* The changes must have their spots. A map with no cells has no picture, and takes no room. */
TP_MUST_CHECK bool draw_changes(struct tp_map *before, struct tp_map *after,
                                const struct tp_changes *changes, struct tp_progress progress,
                                struct tp_output *out, struct tp_error *err);

#endif
