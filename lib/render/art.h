/* The sprites of a scene. Each image is read once, and each kind of sprite is made once. */
#ifndef TP_RENDER_ART_H
#define TP_RENDER_ART_H

#include "render/sprite.h"

struct tp_art {           /* start as { .map = map } */
    struct tp_map *map;   /* may be changed for another, which then shares the images */
    int64_t milliseconds; /* by which tiles are animated */
    bool keeps_frames;    /* or else they are, by tp_art_turn_to */
    TP_LIST(struct tp_sprite *) sprites;
    TP_LIST(struct tp_sprite_key) keys; /* beside the sprites */
    struct tp_table sprite_places;
    TP_LIST(struct tp_sheet) sheets;
    struct tp_table sheet_places;
};

/* Images that are announced by the first two are read together, on many threads, by the third. */
void tp_art_expect_tile(struct tp_art *art, const struct tp_located *tile);
void tp_art_expect_image(struct tp_art *art, const struct tp_image_ref *image);
TP_MUST_CHECK bool tp_art_read_expected(struct tp_art *art, struct tp_error *err);

/* Each of these gives a sprite that the art owns. */

/* A cell's tile, placed from the cell's anchor. */
TP_MUST_CHECK const struct tp_sprite *tp_art_cell(struct tp_art *art, tp_tile tile,
                                                  struct tp_look look, struct tp_error *err);

/* A tile's picture as it is, with its top-left corner at 0,0. `number` names it in an error. */
TP_MUST_CHECK const struct tp_sprite *tp_art_tile(struct tp_art *art, const struct tp_located *tile,
                                                  tp_tile number, struct tp_look look,
                                                  struct tp_error *err);

/* A whole image likewise. */
TP_MUST_CHECK const struct tp_sprite *tp_art_image(struct tp_art *art,
                                                   const struct tp_image_ref *image,
                                                   struct tp_look look, struct tp_error *err);

/* An image that is at hand likewise. */
TP_MUST_CHECK const struct tp_sprite *tp_art_drawing(struct tp_art *art,
                                                     const struct tp_image *image,
                                                     struct tp_look look, struct tp_error *err);

/* A patch of colour in the shape of a cell, placed from the cell's anchor. */
TP_MUST_CHECK const struct tp_sprite *tp_art_patch(struct tp_art *art, struct tp_rgba fill,
                                                   struct tp_rgba edge, struct tp_error *err);

/* A copy of a tile's own picture, whatever its frames. The caller frees the pixels. A tile that
 * does not exist has a size of 0x0. */
TP_MUST_CHECK bool tp_art_copy_picture(struct tp_art *art, const struct tp_tileset *tileset,
                                       int32_t id, struct tp_image *copy, struct tp_error *err);

/* How far, in pixels, any tile of the map's may reach out of its cell. */
int64_t tp_most_overhang(struct tp_map *map);

/* Makes each animated sprite show its frame. If given `haunts`, by sprite, it adds to `stale` those
 * of the ones that changed. */
void tp_art_turn_to(struct tp_art *art, int64_t milliseconds, const struct tp_box *haunts,
                    struct tp_box *stale);

/* Lets go of the images, once no more sprites are wanted. */
void tp_art_close(struct tp_art *art);

void tp_art_release(struct tp_art *art);

#endif
