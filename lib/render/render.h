/* Draws maps as Tiled does. A scene is the maps made ready: every kind of tile is turned, tinted
 * and put in the picture's pixel format once, so that painting is mostly copying rows. Places are
 * in the pixels of the grid, before any scaling. */
#ifndef TP_RENDER_RENDER_H
#define TP_RENDER_RENDER_H

#include "image/picture.h"
#include "render/showing.h"
#include "world/length.h"

enum { TP_MIN_PIXEL_SCALE = -21, TP_MAX_PIXEL_SCALE = 80 };

struct tp_world_view { /* all zeros is the whole world, at a size that suits a screen */
    struct tp_tract tract;
    bool has_pixel_scale;
    int pixel_scale; /* a pixel's side is 2 to this power */
};

struct tp_framing {
    enum tp_bounds { TP_BOUNDS_MAP, TP_BOUNDS_CONTENT, TP_BOUNDS_REGION, TP_BOUNDS_CAMERA } bounds;
    struct tp_rect region;      /* in cells */
    struct tp_size view;        /* of the camera, which alone shows parallax */
    struct tp_vector low, high; /* between which the view's centre stays */
    struct tp_world_view world; /* of a square layer */
};

struct tp_actor {
    tp_tile tile;
    struct tp_vector place; /* that of the centre of a cell, if it stands on one */
};

/* What is all zeros draws what a player would see. The parts that speak of cells are for the first
 * map. All is borrowed for as long as the scene lives. */
struct tp_render_options {
    struct tp_showing showing;
    struct tp_framing framing;
    struct tp_color background;
    bool has_map_background;

    int64_t milliseconds; /* by which tiles are animated */
    bool is_animated;     /* every frame is made ready, for tp_scene_turn_to */
    const struct tp_actor *actors;
    size_t actor_count;

    const struct tp_layer *overlay; /* a data layer, as a heat map */
    const struct tp_layer *sight;   /* another, with fog where it has no value */
    bool shows_solid, shows_cost;
};

/* The centre of a cell as it is seen. A fraction is on the way to the next cell. */
struct tp_vector tp_seen_center(const struct tp_map *map, struct tp_vector cell);

struct tp_point tp_cell_seen_at(const struct tp_map *map, struct tp_vector place);

/* The square layer that a picture would be of, or NULL if it would be of cells. */
struct tp_layer *tp_world_to_draw(const struct tp_map *map, const struct tp_showing *showing,
                                  bool is_asked_for);

/* Loads the images that the picture needs. The maps must not change while the scene lives. */
TP_MUST_CHECK struct tp_scene *tp_scene_of_maps(struct tp_maps maps,
                                                const struct tp_render_options *options,
                                                struct tp_error *err);

TP_MUST_CHECK struct tp_scene *
tp_scene_new(struct tp_map *map, const struct tp_render_options *options, struct tp_error *err);

/* Valid while the scene lives. */
struct tp_picture tp_scene_picture(const struct tp_scene *scene);

struct tp_moment {
    int64_t milliseconds;
    struct tp_vector camera;
    struct tp_vector walker; /* the first actor's place */
};

/* Returns the part of the picture that this may have changed. */
struct tp_rect tp_scene_turn_to(struct tp_scene *scene, struct tp_moment moment);

/* The milliseconds after which all animated tiles begin again together; 0 if there are none. */
int64_t tp_scene_loop(const struct tp_scene *scene);

/* When some tile next changes; INT64_MAX if none does. */
int64_t tp_scene_next_change(const struct tp_scene *scene, int64_t milliseconds);

/* Accepts NULL. */
void tp_scene_free(struct tp_scene *scene);

#endif
