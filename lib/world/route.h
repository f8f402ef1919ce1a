/* A cheap way between two points, in straight legs at any angle. A leg costs its length in each
 * square times the square's cost. */
#ifndef TP_WORLD_ROUTE_H
#define TP_WORLD_ROUTE_H

#include "world/plots.h"

struct tp_waypoint {
    struct tp_xy spot; /* not folded, so that a leg is the straight line from the one before */
    double cost;       /* of that leg */
};

typedef TP_LIST(struct tp_waypoint) tp_route; /* free its items */

/* Fills an empty route, both ends included, or leaves it empty if there is no way. It is an error
 * if nobody could stand at the start. */
TP_MUST_CHECK bool tp_world_route(struct tp_plots *plots, struct tp_xy start, struct tp_xy goal,
                                  tp_route *route, struct tp_error *err);

/* Drops and moves the waypoints between the ends, wherever that makes the route cheaper. */
TP_MUST_CHECK bool tp_route_tighten(struct tp_plots *plots, tp_route *route, struct tp_error *err);

#endif
