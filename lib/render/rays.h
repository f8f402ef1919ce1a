/* The inside of a maze: maze.c builds it from a map, and rays.c looks into it. */
#ifndef TP_RENDER_RAYS_H
#define TP_RENDER_RAYS_H

#include "render/art.h"
#include "render/maze.h"

enum { TP_SEEING_DISTANCE = 48 }; /* in cells; all beyond is dark */

struct tp_billboard { /* a sprite that stands on the floor and faces the eye */
    const struct tp_sprite *sprite;
    struct tp_vector place, size;
    double depth, across; /* from the eye, just now */
};

struct tp_column { /* of the picture: the wall that its ray meets */
    float depth;
    int32_t top, bottom;
    int32_t rim; /* for a wire: how many rows at each end are part of an edge */
    const uint32_t *texels;
    float start, step; /* the texels' row at the picture's top, and from each row to the next */
    uint32_t light;    /* out of 256 */
    size_t face;       /* differs from one wall's side to any other */
};

struct tp_maze {
    struct tp_maze_options options;
    struct tp_art art;
    struct tp_rgba sky;
    struct tp_rect area;
    tp_tile *walls;           /* by cell */
    uint32_t *textures;       /* by cell: the place of its own among the texels */
    unsigned bits;            /* a texture's side is 2 to this power */
    TP_LIST(uint32_t) texels; /* each as a pixel lies in memory */
    TP_LIST(struct tp_billboard) billboards;

    struct tp_eye eye;
    struct tp_vector forward;
    double focus; /* the pixels that a cell's side takes, one cell away */
    struct tp_column *columns;
};

#endif
