/* Pulls a route taut. The search turns at every border; here those turns go, and the rest slide. */
#include "world/route.h"

enum {
    ROUNDS = 6,
    HALVINGS = 9,   /* of the distance that a waypoint is moved by */
    LEAST_NUDGE = 4 /* ticks */
};

static const double rounding = 1e-12; /* the share of a cost that means nothing */

/* A leg whose cost is being added up. Measures are in ticks from its start. */
struct leg {
    struct tp_xy start;
    double run[TP_AXES];
    double slack;      /* more than rounding could put it out by */
    double mean_cost;  /* so far, of a unit of its length */
    double too_costly; /* a mean at which there is no need to go on */
};

/* The share of the leg that lies in the tract, with its edges moved out by so much. It is negative
 * if the two do not even touch. */
static double share_within(const struct leg *leg, struct tp_tract tract, double low_margin,
                           double high_margin)
{
    double entry = 0, exit = 1;
    for (int axis = 0; axis < TP_AXES; axis++) {
        /* A leg with no run along an axis meets only nodes that hold it on that one. */
        if (leg->run[axis] == 0)
            continue;
        const double low = (double)(tract.low.on[axis] - leg->start.on[axis]) - low_margin;
        const double high = (double)(tract.high.on[axis] - leg->start.on[axis]) + high_margin;
        const double at_low = low / leg->run[axis], at_high = high / leg->run[axis];
        entry = fmax(entry, fmin(at_low, at_high));
        exit = fmin(exit, fmax(at_low, at_high));
    }
    return exit - entry;
}

/* Low edges are moved out, which closes the corner between two solid squares. High ones are moved
 * in by a hair, since one may stand on them. */
static enum tp_visit add_plot(const struct tp_plot *plot, void *context, struct tp_error *err)
{
    (void)err;
    struct leg *leg = context;
    const bool touches =
        share_within(leg, plot->tract, 0.25 + leg->slack, leg->slack - 0x1p-10) >= 0;
    if (!touches && !plot->is_leaf)
        return TP_VISIT_PAST;
    if (touches && plot->is_leaf)
        leg->mean_cost += isinf(plot->cost)
                              ? INFINITY
                              : plot->cost * fmax(share_within(leg, plot->tract, 0, 0), 0);
    return leg->mean_cost > leg->too_costly ? TP_VISIT_DONE : TP_VISIT_ON;
}

/* Any cost above the budget may be given as another that is above it. */
static bool price_leg(struct tp_plots *plots, struct tp_xy start, struct tp_xy end, double budget,
                      double *cost, struct tp_error *err)
{
    const struct tp_xy run = tp_xy_minus(end, start);
    const double length = tp_xy_norm(run);
    struct leg leg = { .start = start,
                       .run = { (double)run.on[0], (double)run.on[1] },
                       .slack = length * (double)tp_side(0) * 0x1p-50,
                       .too_costly = budget / length * (1 + rounding) };
    struct tp_tract around;
    for (int axis = 0; axis < TP_AXES; axis++) {
        around.low.on[axis] = TP_MIN(start.on[axis], end.on[axis]);
        around.high.on[axis] = TP_MAX(start.on[axis], end.on[axis]) + 1;
    }
    const bool sound = length == 0 || tp_plots_visit(plots, around, add_plot, &leg, err);
    *cost = leg.mean_cost > leg.too_costly ? INFINITY : leg.mean_cost * length;
    return sound;
}

/* Tries a straight leg in place of every `span` legs in turn. */
static bool cut_corners(struct tp_plots *plots, tp_route *route, size_t span, struct tp_error *err)
{
    struct tp_waypoint *points = route->items;
    size_t kept = 1;
    for (size_t next = 1; next < route->count; next++) {
        const size_t last = TP_MIN(next + span, route->count) - 1;
        double winding = 0, straight = INFINITY;
        for (size_t i = next; i <= last; i++)
            winding += points[i].cost;
        if (last > next &&
            !price_leg(plots, points[kept - 1].spot, points[last].spot, winding, &straight, err))
            return false;
        if (isfinite(straight)) {
            points[kept++] = (struct tp_waypoint){ points[last].spot, straight };
            next = last;
        } else {
            points[kept++] = points[next];
        }
    }
    route->count = kept;
    return true;
}

static bool drop_turns(struct tp_plots *plots, tp_route *route, struct tp_error *err)
{
    for (size_t had = 0; had != route->count;) {
        had = route->count;
        for (size_t span = 2; span <= 4; span++)
            if (!cut_corners(plots, route, span, err))
                return false;
    }
    return cut_corners(plots, route, route->count, err);
}

/* Moves the waypoint there if that is cheaper. It has another on each side. */
static bool try_spot(struct tp_plots *plots, struct tp_waypoint *point, struct tp_xy spot,
                     struct tp_error *err)
{
    const double budget = (point[0].cost + point[1].cost) * (1 - 1e3 * rounding);
    double before, after = INFINITY;
    struct tp_plot plot;
    if (!tp_plot_at(plots, spot, &plot, err))
        return false;
    if (isinf(plot.cost) || budget == 0)
        return true;
    if (!price_leg(plots, point[-1].spot, spot, budget, &before, err) ||
        (isfinite(before) && !price_leg(plots, spot, point[1].spot, budget - before, &after, err)))
        return false;
    if (isfinite(after)) {
        point[0] = (struct tp_waypoint){ spot, before };
        point[1].cost = after;
    }
    return true;
}

/* Borders run along the axes, so those are the ways that a turn can slide. */
static bool slide(struct tp_plots *plots, struct tp_waypoint *point, struct tp_error *err)
{
    const double shorter = fmin(tp_xy_norm(tp_xy_minus(point[0].spot, point[-1].spot)),
                                tp_xy_norm(tp_xy_minus(point[1].spot, point[0].spot)));
    tp_length nudge = shorter > 0 ? tp_side(TP_MIN(ilogb(shorter), TP_MAX_SCALE)) : 0;
    for (int i = 0; i < HALVINGS && nudge >= LEAST_NUDGE; i++, nudge /= 2) {
        for (int way = 0; way < 2 * TP_AXES; way++) {
            struct tp_xy spot = point->spot;
            spot.on[way / 2] += way % 2 ? nudge : -nudge;
            if (!try_spot(plots, point, spot, err))
                return false;
        }
    }
    return true;
}

bool tp_route_tighten(struct tp_plots *plots, tp_route *route, struct tp_error *err)
{
    bool sound = drop_turns(plots, route, err);
    for (int round = 0; sound && round < ROUNDS; round++) {
        for (size_t i = 1; sound && i + 1 < route->count; i++)
            sound = slide(plots, &route->items[i], err);
        sound = sound && drop_turns(plots, route, err);
    }
    return sound;
}
