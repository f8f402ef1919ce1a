/* The inside of a scene, which is a list of passes over the picture:
 *   scene.c    makes the passes from the maps' layers
 *   props.c    makes those that are not on the grid
 *   overlay.c  makes those that tint cells by a number
 *   framing.c  decides what part of them the picture shows
 *   economy.c  finds the work that painting can leave out
 *   clock.c    moves them on from one frame to the next
 *   paint.c    paints them on a band */
#ifndef TP_RENDER_SCENE_H
#define TP_RENDER_SCENE_H

#include "model/tile_index.h"
#include "render/art.h"
#include "render/render.h"

/* A sprite that is not on the grid: an object's tile or text, or an image layer. */
struct tp_prop {
    const struct tp_sprite *sprite;
    struct tp_size size; /* that the warp is for; another frame is stretched to it */
    struct tp_warp warp;
    struct tp_box box;
    bool repeat_x, repeat_y;
    bool stands;  /* on the ground, so that an actor may be behind it */
    double order; /* the lower is drawn first */
    size_t place; /* in its layer, which settles a tie */
};

enum { TP_MAX_CAPS = 4, TP_PROPS_IN_BUNCH = 64 };

/* Draws cells, or else props. */
struct tp_pass {
    struct tp_map *map;
    const struct tp_layer *layer; /* may be NULL */
    enum tp_blend_mode mode;
    bool is_overhead;
    struct tp_vector parallax;
    struct tp_pixel origin; /* of its own pixels, among the scene's */
    struct tp_pixel shift;  /* from its own pixels to the picture's, just now */
    struct tp_box limits;   /* in its own pixels; it draws nothing outside them */

    struct tp_rect area, seen; /* the cells that `tiles` holds, and those that may be in view */
    const tp_tile *tiles;
    tp_tile *own_tiles; /* those same, if they belong to no layer */
    struct tp_tile_index index;
    const struct tp_sprite **sprites; /* by the number that the index gives; NULL for empty */
    struct tp_rect reach;             /* of them all, from an anchor */
    const struct tp_pass *caps[TP_MAX_CAPS]; /* later passes that may hide its tiles */
    size_t cap_count;

    TP_LIST(struct tp_prop) props;
    struct tp_box *bunches; /* around each so many of them */
};

struct tp_player { /* an actor, made ready */
    const struct tp_sprite *sprite;
    struct tp_vector hold;  /* from its place to its anchor */
    struct tp_pixel anchor; /* among the scene's pixels */
};

struct tp_heat {                  /* what a legend must say */
    const struct tp_layer *layer; /* NULL if there is no heat map */
    struct tp_extremes extremes;
};

struct tp_scene {
    struct tp_placed_map *maps;
    size_t map_count;
    struct tp_render_options options;
    struct tp_box box;       /* the picture, among the scene's pixels */
    struct tp_vector camera; /* just now */
    struct tp_art art;
    TP_LIST(struct tp_pass) passes;
    TP_LIST(struct tp_player) players;
    struct tp_heat heat;
    struct tp_layer *costs; /* of the cells in view, if they are shown */
    struct tp_box *haunts;  /* by sprite: around where an animated one is drawn */
    bool opaque;            /* every pixel is painted over, so a band need not be cleared */
    enum tp_pixel_format format;
    struct tp_palette palette;
};

/* NULL for an empty cell. */
static inline const struct tp_sprite *tp_pass_sprite(const struct tp_pass *pass,
                                                     struct tp_point cell)
{
    if (!tp_rect_holds(pass->seen, cell))
        return NULL;
    const tp_tile tile = pass->tiles[tp_rect_index(pass->area, cell.x, cell.y)];
    return tile == TP_EMPTY ? NULL : pass->sprites[tp_tile_index_find(&pass->index, tile)];
}

static inline struct tp_size tp_scene_size(const struct tp_scene *scene)
{
    return (struct tp_size){ (int32_t)(scene->box.right - scene->box.left),
                             (int32_t)(scene->box.bottom - scene->box.top) };
}

/* Making passes. Each is borrowed until the next is added. */

/* It moves, and is blended, as the layer is. With NULL it lies on the map's ground. */
TP_MUST_CHECK struct tp_pass *tp_scene_add_pass(struct tp_scene *scene, struct tp_placed_map placed,
                                                const struct tp_layer *layer, struct tp_error *err);

/* Makes an index of its seen cells, and room for their sprites. */
TP_MUST_CHECK bool tp_pass_index(struct tp_pass *pass, struct tp_error *err);

/* Those of its layer's objects or image. */
TP_MUST_CHECK bool tp_pass_add_props(struct tp_scene *scene, struct tp_pass *pass,
                                     struct tp_error *err);

TP_MUST_CHECK bool tp_scene_add_backgrounds(struct tp_scene *scene, struct tp_error *err);
TP_MUST_CHECK bool tp_scene_add_squares(struct tp_scene *scene, struct tp_layer *layer,
                                        struct tp_error *err);
TP_MUST_CHECK bool tp_scene_add_overlays(struct tp_scene *scene, struct tp_error *err);

/* Of a heat map, from 0 for its lowest value to 1. */
double tp_heat_share(double value, struct tp_extremes extremes);
struct tp_rgba tp_heat_color(double share, uint8_t alpha);

/* Framing */

/* The first comes before the passes are added, and the second after. */
TP_MUST_CHECK bool tp_scene_frame(struct tp_scene *scene, struct tp_error *err);
TP_MUST_CHECK bool tp_scene_fit_content(struct tp_scene *scene, struct tp_error *err);

/* With those of its groups. Accepts NULL. */
struct tp_vector tp_layer_parallax(const struct tp_layer *layer);

/* From the scene's pixels to the picture's, for what has this parallax. */
struct tp_pixel tp_scene_shift(const struct tp_scene *scene, struct tp_vector parallax);

void tp_scene_aim(struct tp_scene *scene, struct tp_vector camera);

/* All of the pass's own pixels that the picture may ever show. */
struct tp_box tp_pass_window(const struct tp_scene *scene, const struct tp_pass *pass);

/* Those of `cells` that may show, if nothing reaches more than `overhang` pixels out of a cell. */
struct tp_rect tp_pass_cells_in_view(const struct tp_scene *scene, const struct tp_pass *pass,
                                     struct tp_rect cells, int64_t overhang);

/* Tells of each sprite of a pass, and the box among its own pixels that it is drawn in. */
typedef void tp_sprite_visitor(void *context, const struct tp_sprite *sprite, struct tp_box box);
void tp_pass_visit(const struct tp_pass *pass, tp_sprite_visitor *visit, void *context);

/* Comes after the last pass is added: chooses the pixel format and encodes the sprites. */
TP_MUST_CHECK bool tp_scene_economise(struct tp_scene *scene, struct tp_error *err);

TP_MUST_CHECK bool tp_scene_find_haunts(struct tp_scene *scene, struct tp_error *err);

void tp_player_put(struct tp_player *player, struct tp_vector place);

void tp_scene_paint(const void *painter, const struct tp_band *band);

#endif
