/* Draws a map as Tiled does. A scene is the map made ready: every kind of tile is turned, tinted
 * and put in the picture's pixel format once, so that painting is mostly copying rows. */
#ifndef TP_RENDER_RENDER_H
#define TP_RENDER_RENDER_H

#include "base/text.h"
#include "image/picture.h"
#include "model/map.h"

struct tp_render_options { /* all zeros draws what a player would see */
    bool hide_objects, hide_images;
    struct tp_strings shown, hidden; /* layers or groups, in any case; none shown means all */
    const struct tp_layer *overlay;  /* a data layer to lay over the rest as a heat map */
};

/* Loads the images that the picture needs. The map must not change while the scene lives. */
TP_MUST_CHECK struct tp_scene *
tp_scene_new(struct tp_map *map, const struct tp_render_options *options, struct tp_error *err);

/* Valid while the scene lives. */
struct tp_picture tp_scene_picture(const struct tp_scene *scene);

/* Accepts NULL. */
void tp_scene_free(struct tp_scene *scene);

#endif
