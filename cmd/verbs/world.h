/* What mapworld's verbs share:
 *   world.c          the tables, and the verbs that change one square
 *   world_table.c    list and import
 *   world_convert.c  raster and from-map
 *   world_query.c    the other questions, and world_points.c their files of points
 *   world_atlas.c    what those have in common
 *   world_explore.c  the prompt */
#ifndef VERBS_WORLD_H
#define VERBS_WORLD_H

#include "verbs/record.h"
#include "world/plots.h"
#include "world/senses.h"

enum { WORLD_MAX_STEPS = 1 << 24 };

struct world_args {
    const char *layer;

    int wrap;
    const char *girth, *tileset;

    int64_t scale;
    const char *square; /* "I,J" or "@X,Y" */
    tp_tile tile;
    const char *name, *description;
    struct tp_strings noises, smells;

    const char *file, *glyphs;
    const char *start, *goal;
    enum tp_direction way;
    int64_t steps;

    const char *tract, *corner, *into;
    bool flatten, spill, in_place;
};

/* A world that is ready for questions. The lines of a script share one, until the map changes. */
struct atlas {
    struct tp_world world; /* indexed */
    char *layer;           /* as it was asked for; may be NULL */
    struct tp_plots plots; /* once they have been asked for */
    bool has_plots;
    struct tp_emitters emitters; /* likewise */
    struct tp_tile_index tiles;
    TP_LIST(char *) tile_names; /* by the number that `tiles` gives */
};

/* The reply owns the result. */
TP_MUST_CHECK struct atlas *atlas_for(struct tp_map *map, const struct world_args *args,
                                      struct cli_reply *reply, struct tp_error *err);

TP_MUST_CHECK struct tp_plots *atlas_plots(struct atlas *atlas, struct tp_error *err);

/* As tp_world_sense. */
TP_MUST_CHECK bool atlas_sense(struct atlas *atlas, struct tp_xy spot, struct tp_sensations *found,
                               struct tp_error *err);

/* As users would write it. The atlas owns the result. */
TP_MUST_CHECK const char *atlas_tile_name(struct atlas *atlas, tp_tile tile, struct tp_error *err);

/* The square's description, or else its tile's, or else the name of the one or the other. */
TP_MUST_CHECK const char *atlas_describe(struct atlas *atlas, const struct tp_square *square,
                                         struct tp_error *err);

/* Scale, indices, tile and the first so many notes. A line leaves out blanks at its end. */
TP_MUST_CHECK bool record_square(struct record *record, struct atlas *atlas,
                                 const struct tp_square *square, enum tp_note note_end,
                                 struct tp_error *err);

/* A length or a cost, to six decimals or six digits, whichever says more. */
double world_shown(double measure);

extern const char *const world_direction_names[]; /* in full */

/* Either the short name or the full one, in any case. */
bool world_parse_direction(const char *text, enum tp_direction *way);

typedef TP_LIST(struct tp_xy) point_list; /* free its items, even after a failure */

/* From lines of two numbers, or from a table that has the columns x and y. */
TP_MUST_CHECK bool world_read_points(const char *path, point_list *points, struct tp_error *err);

/* The verbs that are not in world.c */

typedef bool world_edit(struct tp_map *map, const void *parsed, struct tp_error *err);
typedef bool world_query(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                         struct tp_error *err);

world_edit world_import, world_raster, world_from_map;
world_query world_list, world_at, world_batch, world_look, world_distance, world_walk, world_route,
    world_explore;

#endif
