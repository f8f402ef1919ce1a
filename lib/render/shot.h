/* A finished picture or film: a scene or a maze, then scaled, annotated and toned. */
#ifndef TP_RENDER_SHOT_H
#define TP_RENDER_SHOT_H

#include "image/film.h"
#include "image/tone.h"
#include "render/maze.h"
#include "render/notes.h"

struct tp_sizing {        /* the first of these that is not 0 decides; all zeros keeps the size */
    int32_t longest_side; /* only shrinks */
    int32_t tile_side;
    double scale;
    struct tp_size window; /* to fit in */

    int32_t most_enlarged; /* to fill that window, by a whole number */
    bool is_rough;         /* shrinking picks pixels, where it would average them */
};

struct tp_tour {               /* what moves in a film */
    const tp_point_list *walk; /* of the eye, or else the first actor; may be NULL */
    bool pans, follows;        /* the camera goes to `goal`, or with the walker */
    struct tp_vector goal;

    /* Each of these may be 0, for the usual */
    double speed; /* cells a second */
    double rate;  /* frames a second */
    int64_t milliseconds;
    bool is_steady; /* frames come at that rate even while nothing changes */
};

/* All is borrowed for as long as the shot lives. The camera starts at the framing's `low`. */
struct tp_shot_options {
    struct tp_render_options scene;
    const struct tp_eye *eye; /* for a view from inside; otherwise NULL */
    struct tp_maze_options maze;
    struct tp_sizing sizing;
    struct tp_noting noting;
    struct tp_effects effects;
    struct tp_tour tour; /* if the scene is animated */
};

enum { TP_USUAL_RATE = 25 };

TP_MUST_CHECK struct tp_shot *
tp_shot_new(struct tp_maps maps, const struct tp_shot_options *options, struct tp_error *err);

/* Valid while the shot lives. A still is a film of one frame, whose picture is ready. */
struct tp_film tp_shot_film(struct tp_shot *shot);

/* Where a place among the scene's pixels is in the picture. */
struct tp_vector tp_shot_find(const struct tp_shot *shot, struct tp_vector place);

/* Accepts NULL. */
void tp_shot_free(struct tp_shot *shot);

#endif
