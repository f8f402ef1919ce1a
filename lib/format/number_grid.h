/* A grid of numbers in a text file. A format supplies a scanner, which finds the rows and their
 * fields; this makes a map of them, or changes the numbers where they stand. */
#ifndef TP_FORMAT_NUMBER_GRID_H
#define TP_FORMAT_NUMBER_GRID_H

#include "format/ground.h"

struct tp_grid_field {
    struct tp_text place; /* in the line, without the spaces and quotes around it */
    enum tp_grid_field_kind { TP_BLANK_FIELD, TP_NUMBER_FIELD, TP_TEXT_FIELD } kind;
    int64_t number;
};

struct tp_number_grid;

/* Takes a field of the current line. */
TP_MUST_CHECK bool tp_number_grid_add(struct tp_number_grid *grid, const struct tp_lines *lines,
                                      struct tp_grid_field field, struct tp_error *err);

/* Ends the line's row, if it had any fields. */
TP_MUST_CHECK bool tp_number_grid_end_row(struct tp_number_grid *grid, const struct tp_lines *lines,
                                          struct tp_error *err);

/* Forgets the rows so far, none of which may have a number. */
void tp_number_grid_restart(struct tp_number_grid *grid);

typedef bool tp_grid_scanner(struct tp_number_grid *grid, struct tp_lines *lines,
                             struct tp_error *err);

/* These are a format's `read` and `revise`. */
TP_MUST_CHECK bool tp_number_grid_read(tp_grid_scanner *scan, struct tp_map *map,
                                       struct tp_input *in, struct tp_options options,
                                       struct tp_error *err);
bool tp_number_grid_revise(tp_grid_scanner *scan, const struct tp_revision *revision,
                           struct tp_output *out);

#endif
