/* Draws a map as Tiled does. A scene is the map made ready: every kind of tile is turned, tinted
 * and put in the picture's pixel format once, so that painting is mostly copying rows. */
#ifndef TP_RENDER_RENDER_H
#define TP_RENDER_RENDER_H

#include "base/text.h"
#include "image/picture.h"
#include "model/map.h"
#include "world/length.h"

enum { TP_MIN_PIXEL_SCALE = -21, TP_MAX_PIXEL_SCALE = 80 };

struct tp_world_view { /* all zeros is the whole world, at a size that suits a screen */
    struct tp_tract tract;
    bool has_pixel_scale;
    int pixel_scale; /* a pixel's side is 2 to this power */
};

struct tp_render_options { /* all zeros draws what a player would see */
    bool hide_objects, hide_images;
    struct tp_strings shown, hidden; /* layers or groups, in any case; none shown means all */
    const struct tp_layer *overlay;  /* a data layer to lay over the rest as a heat map */
    struct tp_world_view view;       /* of a square layer */
};

/* Loads the images that the picture needs. The map must not change while the scene lives. */
TP_MUST_CHECK struct tp_scene *
tp_scene_new(struct tp_map *map, const struct tp_render_options *options, struct tp_error *err);

/* Valid while the scene lives. */
struct tp_picture tp_scene_picture(const struct tp_scene *scene);

/* Accepts NULL. */
void tp_scene_free(struct tp_scene *scene);

#endif
