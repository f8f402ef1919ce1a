/* The ground of a world as plots that do not overlap, each of which one square rules or none does.
 * They are the leaves of a quadtree: no square is a node of one, but each of its quarters is. A
 * node is divided only when a visit first needs that, so a short walk surveys little. */
#ifndef TP_WORLD_PLOTS_H
#define TP_WORLD_PLOTS_H

#include "model/tile_index.h"
#include "world/world.h"

struct tp_plots {
    const struct tp_world *world;
    struct tp_tract bounds;
    struct tp_xy corner; /* of the root */
    int scale;           /* likewise */
    TP_LIST(struct tp_plot_node) nodes;
    uint32_t *quarters, *spare; /* each a square's place times 4, plus which quarter it is */
    uint8_t *piles;             /* scratch space, beside those */
    struct tp_tile_index tiles;
    double *costs; /* by the number that `tiles` gives */
    double least_cost;
};

/* A node, as a visit meets it. */
struct tp_plot {
    struct tp_tract tract; /* on the lap of the world that the visit is on */
    uint32_t id;
    bool is_leaf;
    const struct tp_square *ruler; /* of a leaf; NULL outside all squares */
    double cost;                   /* of a unit of way across a leaf; infinite if there is none */
};

/* The world's squares must not change until the plots are released, which they must be even after
 * a failure. */
TP_MUST_CHECK bool tp_plots_survey(struct tp_plots *plots, const struct tp_world *world,
                                   struct tp_error *err);

void tp_plots_release(struct tp_plots *plots);

enum tp_visit {
    TP_VISIT_ON,   /* into this node, or from a leaf to the next */
    TP_VISIT_PAST, /* leaving out what is in this node */
    TP_VISIT_DONE,
    TP_VISIT_FAILED, /* the visitor has filled the error */
};

typedef enum tp_visit tp_plot_visitor(const struct tp_plot *plot, void *context,
                                      struct tp_error *err);

/* Meets the nodes that overlap a tract, which may cross the seam of a world that wraps, but not
 * go many times around it. Nothing is met beyond the world's bounds. */
TP_MUST_CHECK bool tp_plots_visit(struct tp_plots *plots, struct tp_tract tract,
                                  tp_plot_visitor *visit, void *context, struct tp_error *err);

/* The leaf that holds a point. Beyond the world's bounds it has only an infinite cost. */
TP_MUST_CHECK bool tp_plot_at(struct tp_plots *plots, struct tp_xy spot, struct tp_plot *plot,
                              struct tp_error *err);

/* The same, but it is an error if nobody could stand there. */
TP_MUST_CHECK bool tp_plot_to_start_in(struct tp_plots *plots, struct tp_xy spot,
                                       struct tp_plot *plot, struct tp_error *err);

#endif
