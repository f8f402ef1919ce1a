/* An editor's grid of numbers, each of which has a name and a colour, as a data layer. */
#ifndef TP_FORMAT_IMPORT_VALUES_H
#define TP_FORMAT_IMPORT_VALUES_H

#include "format/import.h"

struct tp_meaning {
    int32_t value;
    const char *name; /* borrowed; may be NULL */
    struct tp_color color;
};

struct tp_value_grid {
    struct tp_size size, cell_size; /* its cells are no smaller than the map's */
    int32_t *values;                /* in rows; 0 where nothing was painted */
    TP_LIST(struct tp_meaning) meanings;
    bool shown; /* by a tile layer of those colours */
};

/* Gives a grid that has its size an array of zeros, if the limits allow. */
TP_MUST_CHECK bool tp_value_grid_allocate(struct tp_value_grid *grid, struct tp_error *err);

/* Each of the map's cells takes the value under its centre. */
TP_MUST_CHECK bool tp_import_values(struct tp_import *import, const struct tp_layer_style *style,
                                    const struct tp_value_grid *grid, struct tp_error *err);

void tp_value_grid_release(struct tp_value_grid *grid);

#endif
