/* The cells of a shape, as runs along rows. They may overlap. */
#ifndef TP_EDIT_SHAPE_H
#define TP_EDIT_SHAPE_H

#include "model/cover.h"

struct tp_run_of_cells {
    int32_t x, y, count;
};

/* Start as { .map = map }, add to it, and free the items of its runs. What lies off a finite map is
 * left out, and a figure that lies wholly off it is an error. */
struct tp_figure {
    const struct tp_map *map;
    TP_LIST(struct tp_run_of_cells) runs;
    struct tp_rect bounds; /* around them all */
};

enum tp_fill { TP_FILLED, TP_OUTLINE };

TP_MUST_CHECK bool tp_figure_rect(struct tp_figure *figure, struct tp_rect cells, enum tp_fill fill,
                                  struct tp_error *err);

TP_MUST_CHECK bool tp_figure_ellipse(struct tp_figure *figure, struct tp_rect cells,
                                     enum tp_fill fill, struct tp_error *err);

/* Through each point in turn. If it `keeps_to_sides`, each cell shares a side with the next. */
TP_MUST_CHECK bool tp_figure_line(struct tp_figure *figure, const tp_point_list *points,
                                  bool keeps_to_sides, struct tp_error *err);

/* Its outline is part of it. */
TP_MUST_CHECK bool tp_figure_polygon(struct tp_figure *figure, const tp_point_list *points,
                                     enum tp_fill fill, struct tp_error *err);

TP_MUST_CHECK bool tp_figure_add_run(struct tp_figure *figure, struct tp_run_of_cells run,
                                     struct tp_error *err);

#endif
