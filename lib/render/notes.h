/* What a designer wants to see and a player does not. It is drawn after any scaling, so that lines
 * stay thin and words can be read. */
#ifndef TP_RENDER_NOTES_H
#define TP_RENDER_NOTES_H

#include "model/cover.h"
#include "render/render.h"

struct tp_noting { /* all zeros is only the legend of any heat map */
    bool grid, coords, objects, events, no_legend;
    const tp_point_list *path; /* may be NULL */
};

/* `picture` is the scene's at this scale, and is replaced by one with the notes on it. That borrows
 * the scene and the result. */
TP_MUST_CHECK struct tp_notes *tp_notes_new(const struct tp_scene *scene, struct tp_noting noting,
                                            struct tp_vector scale, struct tp_picture *picture,
                                            struct tp_error *err);

/* Accepts NULL. */
void tp_notes_free(struct tp_notes *notes);

#endif
