/* For the formats that are nothing but a grid. Each becomes one layer, "ground", on the built-in
 * tileset, and its size is known only once all of it has been read. */
#ifndef TP_FORMAT_GROUND_H
#define TP_FORMAT_GROUND_H

#include "format/format.h"

TP_MUST_CHECK bool tp_ground_add_tileset(struct tp_map *map, struct tp_error *err);

/* Gives the map its size and an empty layer, if the limits allow. */
TP_MUST_CHECK struct tp_layer *tp_ground_add_layer(struct tp_map *map, struct tp_size size,
                                                   struct tp_error *err);

/* Lines as they stand. Unlike tp_input_line, this keeps trailing space, which here can be cells. */
struct tp_lines {            /* start as { .rest = text } */
    const char *rest;        /* ends with a NUL */
    const char *start, *end; /* of the line last taken, without its line end */
    int number;
};

/* Reads the input to its end, and refuses it if it is not text. */
TP_MUST_CHECK bool tp_lines_of_input(struct tp_lines *lines, struct tp_input *in,
                                     struct tp_error *err);

/* False when no line is left. */
bool tp_lines_next(struct tp_lines *lines);

/* Places an error at that byte of the line. Returns false. */
bool tp_lines_blame(const struct tp_lines *lines, const char *place, struct tp_error *err);

struct tp_ragged { /* rows of any lengths; all zeros is none */
    TP_LIST(uint32_t) cells;
    TP_LIST(size_t) row_ends;
};

/* Where a row begins in `cells`. The row after the last is the one being read. */
static inline size_t tp_ragged_start(const struct tp_ragged *rows, size_t row)
{
    return row > 0 ? rows->row_ends.items[row - 1] : 0;
}

static inline size_t tp_ragged_length(const struct tp_ragged *rows, size_t row)
{
    const size_t end = row < rows->row_ends.count ? rows->row_ends.items[row] : rows->cells.count;
    return end - tp_ragged_start(rows, row);
}

/* Both hold the rows to the limits. */
TP_MUST_CHECK bool tp_ragged_add(struct tp_ragged *rows, uint32_t cell, struct tp_error *err);
TP_MUST_CHECK bool tp_ragged_end_row(struct tp_ragged *rows, struct tp_error *err);

void tp_ragged_release(struct tp_ragged *rows);

#endif
