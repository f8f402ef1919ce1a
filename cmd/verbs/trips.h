/* The questions of "mapcost batch": lines of "x1 y1 x2 y2", or a Moving AI scenario. */
#ifndef VERBS_TRIPS_H
#define VERBS_TRIPS_H

#include "move/path.h"

typedef TP_LIST(struct tp_trip) trip_list;

/* Each is checked against the board. The caller frees the items, even after a failure. */
TP_MUST_CHECK bool read_trips(const char *path, const struct tp_board *board, trip_list *trips,
                              struct tp_error *err);

#endif
