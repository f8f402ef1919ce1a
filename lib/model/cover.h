/* Which cells an object lies over: those whose centres it holds. A shape thinner than a cell
 * counts as one cell thick, so that a point or a fence covers the cells that it is drawn in. */
#ifndef TP_MODEL_COVER_H
#define TP_MODEL_COVER_H

#include "model/object.h"

/* Owns nothing; valid until the object next changes. */
struct tp_cover {
    struct tp_rect bounds;  /* no cell outside these is covered */
    struct tp_point middle; /* the cell that the object's name stands for */

    const struct tp_grid *grid;
    enum tp_shape shape;
    struct tp_vector origin;    /* in object space */
    struct tp_vector low, high; /* the corners of the shape's box, from the origin, unturned */
    double cosine, sine;
    const struct tp_vector *points;
    size_t point_count;
};

struct tp_cover tp_cover_of(const struct tp_map *map, const struct tp_layer *layer,
                            const struct tp_resolved *resolved);

bool tp_cover_holds(const struct tp_cover *cover, struct tp_point cell);

typedef TP_LIST(struct tp_point) tp_point_list;

/* Appends, by rows, the cells that it holds within `bounds`. */
TP_MUST_CHECK bool tp_cover_list_cells(const struct tp_cover *cover, struct tp_rect bounds,
                                       tp_point_list *cells, struct tp_error *err);

/* The least rectangle around those, but it may be loose around a shape of millions of cells. */
struct tp_rect tp_cover_box(const struct tp_cover *cover, struct tp_rect bounds);

/* Reads "X,Y", or an object's name. */
TP_MUST_CHECK bool tp_map_parse_position(struct tp_map *map, const char *text,
                                         struct tp_point *position, struct tp_error *err);

/* The same as one cell, or "X,Y,W,H". */
TP_MUST_CHECK bool tp_map_parse_cells(struct tp_map *map, const char *text, struct tp_rect *cells,
                                      struct tp_error *err);

#endif
