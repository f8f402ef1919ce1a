/* The inside of a scene, which is a list of passes over the picture:
 *   scene.c    makes the passes from the map's layers
 *   overlay.c  makes the pass of a heat map
 *   economy.c  finds the work that painting can leave out
 *   paint.c    paints them on a band */
#ifndef TP_RENDER_SCENE_H
#define TP_RENDER_SCENE_H

#include "model/tile_index.h"
#include "render/art.h"
#include "render/render.h"

/* A sprite that is not on the grid: an object's tile, or an image layer. */
struct tp_figure {
    const struct tp_sprite *sprite;
    struct tp_warp warp;
    struct tp_box box;
    bool repeat_x, repeat_y;
    double order; /* the lower is drawn first */
    size_t place; /* in its layer, which settles a tie */
};

enum { TP_MAX_CAPS = 4 };

/* Draws cells, or else figures. */
struct tp_pass {
    enum tp_blend_mode mode;

    struct tp_rect area;
    const tp_tile *tiles;
    tp_tile *own_tiles;     /* those same, if they belong to no layer */
    struct tp_pixel origin; /* where the grid's 0,0 is in the picture */
    struct tp_tile_index index;
    const struct tp_sprite **sprites; /* by the number that the index gives; NULL for empty */
    struct tp_rect reach;             /* of them all, from an anchor */
    const struct tp_pass *caps[TP_MAX_CAPS]; /* later passes that may hide its tiles */
    size_t cap_count;

    TP_LIST(struct tp_figure) figures;
};

struct tp_scene {
    const struct tp_map *map;
    struct tp_rect bounds; /* in cells */
    struct tp_box box;     /* the picture, in the grid's pixels */
    struct tp_art art;
    TP_LIST(struct tp_pass) passes;
    bool opaque; /* every pixel is painted over, so a band need not be cleared */
    enum tp_pixel_format format;
    struct tp_palette palette;
};

/* NULL for an empty cell. */
static inline const struct tp_sprite *tp_pass_sprite(const struct tp_pass *pass,
                                                     struct tp_point cell)
{
    if (!tp_rect_holds(pass->area, cell))
        return NULL;
    const tp_tile tile = pass->tiles[tp_rect_index(pass->area, cell.x, cell.y)];
    return tile == TP_EMPTY ? NULL : pass->sprites[tp_tile_index_find(&pass->index, tile)];
}

/* Appends a pass over these cells, with an index of them and room for their sprites. */
TP_MUST_CHECK struct tp_pass *tp_scene_add_cells(struct tp_scene *scene, const tp_tile *tiles,
                                                 struct tp_rect area, struct tp_vector offset,
                                                 struct tp_error *err);

TP_MUST_CHECK bool tp_scene_add_overlay(struct tp_scene *scene, const struct tp_layer *layer,
                                        struct tp_error *err);

/* Comes after the last pass is added: chooses the pixel format and encodes the sprites. */
TP_MUST_CHECK bool tp_scene_economise(struct tp_scene *scene, struct tp_error *err);

void tp_scene_paint(const void *painter, const struct tp_band *band);

#endif
