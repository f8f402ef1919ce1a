/* Finds the cells in which two layers differ, and gathers those that touch into rectangles. */
#ifndef TP_EDIT_DIFF_CELLS_H
#define TP_EDIT_DIFF_CELLS_H

#include "base/table.h"
#include "model/layer.h"

/* A tile's number or a data layer's value; NaN if the cell is empty, or there is no layer. */
static inline double tp_cell_content(const struct tp_layer *layer, struct tp_point cell)
{
    if (layer && layer->kind == TP_LAYER_DATA)
        return tp_cell_value(layer, cell);
    const tp_tile tile = layer ? tp_layer_tile(layer, cell) : TP_EMPTY;
    return tile == TP_EMPTY ? NAN : (double)tile;
}

static inline bool tp_same_content(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* Is given some cells of one row. A false result stops the walk. */
typedef bool tp_run_visitor(void *context, struct tp_rect run);

/* Visits each run of cells that differ, by rows. Either layer may be NULL. */
bool tp_visit_unlike(const struct tp_layer *a, const struct tp_layer *b, tp_run_visitor *visit,
                     void *context);

bool tp_same_cells(const struct tp_layer *a, const struct tp_layer *b);
size_t tp_count_unlike(const struct tp_layer *a, const struct tp_layer *b);

/* Cells that touch, by a side or a corner. */
struct tp_blot {
    struct tp_rect box;
    size_t count;          /* 0 once it has become part of another */
    struct tp_point first; /* one of its cells */
    unsigned mixed;        /* a bit for each of the layers in which its cells are not all alike */
    uint32_t part_of;      /* an earlier blot that it was found to touch, or else itself */
};

enum { TP_BLOT_LAYERS = 3 };

struct tp_blot_run {
    struct tp_rect cells;
    uint32_t blot;
};

struct tp_blots { /* start with only the layers set, any of which may be NULL */
    const struct tp_layer *layers[TP_BLOT_LAYERS];
    TP_LIST(struct tp_blot) list;
    TP_LIST(struct tp_blot_run) above, row;
    size_t passed; /* of the runs above, those that lie left of the latest */
};

/* Runs must come by rows, each from the left. */
TP_MUST_CHECK bool tp_blots_add(struct tp_blots *blots, struct tp_rect run, struct tp_error *err);

void tp_blots_release(struct tp_blots *blots);

#endif
