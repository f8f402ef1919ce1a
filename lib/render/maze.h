/* The plan seen from inside. Places are in cells, so the centre of cell 0,0 is at 0.5,0.5. */
#ifndef TP_RENDER_MAZE_H
#define TP_RENDER_MAZE_H

#include "render/render.h"

struct tp_eye {
    struct tp_vector place;
    double heading; /* degrees clockwise from north */
};

struct tp_maze_options {
    enum tp_wall_style { TP_WALLS_TEXTURED, TP_WALLS_FLAT, TP_WALLS_WIRE } style;
    bool has_minimap;
    struct tp_size view;
    struct tp_rect range; /* the cells that the eye stays in */
};

/* Of the scene's options it heeds what is shown, the time, the actors and the background, which is
 * the sky. Aim it before it is painted. */
TP_MUST_CHECK struct tp_maze *tp_maze_new(struct tp_map *map, struct tp_maze_options options,
                                          const struct tp_render_options *scene,
                                          struct tp_error *err);

bool tp_maze_is_wall(const struct tp_maze *maze, struct tp_point cell);

void tp_maze_aim(struct tp_maze *maze, struct tp_eye eye);

/* Valid while the maze lives. */
struct tp_picture tp_maze_picture(const struct tp_maze *maze);

/* Accepts NULL. */
void tp_maze_free(struct tp_maze *maze);

#endif
