/* Pulls a route taut. The search turns at every border: here the turns that do not pay are dropped,
 * and the rest slide to where they pay most. */
#include "world/route.h"

enum {
    ROUNDS = 6,
    BEND_BITS = 14, /* to which a new waypoint is placed along its leg */
    HALVINGS = 9,   /* of the distance that a waypoint is moved by */
    LEAST_NUDGE = 4 /* ticks */
};

static const double rounding = 1e-12; /* the share of a cost that means nothing */
static const double must_save = 1 - 1e-9,
                    may_lose = 1 + 1e-4; /* allowances for moving a waypoint */

/* Measures are in ticks from its start. */
struct leg {
    struct tp_xy start;
    struct tp_tract around;
    double run[TP_AXES];
    double slack; /* more than rounding could put it out by */
};

struct passage { /* as shares of a leg's length; the exit comes first if it misses */
    double entry, exit;
};

struct pricing {
    struct leg leg;
    double mean_cost;  /* so far, of a unit of its length */
    double too_costly; /* a mean at which there is no need to go on */
};

struct bending {
    struct leg leg;
    double middle_cost;
    double share; /* of the way to the border nearest the middle at which the cost changes */
};

static struct leg leg_between(struct tp_xy start, struct tp_xy end)
{
    struct leg leg = { .start = start };
    for (int axis = 0; axis < TP_AXES; axis++) {
        leg.around.low.on[axis] = TP_MIN(start.on[axis], end.on[axis]);
        leg.around.high.on[axis] = TP_MAX(start.on[axis], end.on[axis]) + 1;
        leg.run[axis] = (double)(end.on[axis] - start.on[axis]);
        leg.slack += fabs(leg.run[axis]) * 0x1p-50;
    }
    return leg;
}

/* `grain` is a power of two. */
static tp_length rounded(tp_length length, tp_length grain)
{
    return (length + grain / 2) & -grain;
}

/* In round numbers, so that a point that is meant for a border is on it and not a tick aside. */
static struct tp_xy part_way(const struct leg *leg, double share)
{
    const double length = fmax(1, fmax(fabs(leg->run[0]), fabs(leg->run[1])));
    const tp_length grain = (tp_length)1 << TP_MAX(ilogb(length) - BEND_BITS, 0);
    struct tp_xy spot = leg->start;
    for (int axis = 0; axis < TP_AXES; axis++)
        spot.on[axis] = rounded(spot.on[axis] + (tp_length)(leg->run[axis] * share), grain);
    return spot;
}

/* Through the tract, with its edges moved out by so much. */
static struct passage passage_through(const struct leg *leg, struct tp_tract tract,
                                      double low_margin, double high_margin)
{
    struct passage passage = { 0, 1 };
    for (int axis = 0; axis < TP_AXES; axis++) {
        /* A leg with no run along an axis meets only nodes that hold it on that one. */
        if (leg->run[axis] == 0)
            continue;
        const double low = (double)(tract.low.on[axis] - leg->start.on[axis]) - low_margin;
        const double high = (double)(tract.high.on[axis] - leg->start.on[axis]) + high_margin;
        const double at_low = low / leg->run[axis], at_high = high / leg->run[axis];
        passage.entry = TP_MAX(passage.entry, TP_MIN(at_low, at_high));
        passage.exit = TP_MIN(passage.exit, TP_MAX(at_low, at_high));
    }
    return passage;
}

/* Low edges are moved out, which closes the corner between two solid squares. High ones are moved
 * in by a hair, since one may stand on them. */
static bool touches(const struct leg *leg, struct tp_tract tract)
{
    const struct passage passage =
        passage_through(leg, tract, 0.25 + leg->slack, leg->slack - 0x1p-10);
    return passage.entry <= passage.exit;
}

static enum tp_visit add_plot(const struct tp_plot *plot, void *context, struct tp_error *err)
{
    (void)err;
    struct pricing *pricing = context;
    const struct passage passage = passage_through(&pricing->leg, plot->tract, 0, 0);
    const double share = fmax(passage.exit - passage.entry, 0);
    if (share == 0 && !touches(&pricing->leg, plot->tract))
        return TP_VISIT_PAST;
    if (plot->is_leaf)
        pricing->mean_cost += isinf(plot->cost) ? INFINITY : plot->cost * share;
    return pricing->mean_cost > pricing->too_costly ? TP_VISIT_DONE : TP_VISIT_ON;
}

/* A cost above the budget is given as infinite. */
static bool price_leg(struct tp_plots *plots, struct tp_xy start, struct tp_xy end, double budget,
                      double *cost, struct tp_error *err)
{
    const double length = tp_xy_norm(tp_xy_minus(end, start));
    *cost = 0;
    if (length == 0)
        return true;
    struct pricing pricing = { leg_between(start, end), 0, budget / length * (1 + rounding) };
    const bool sound = tp_plots_visit(plots, pricing.leg.around, add_plot, &pricing, err);
    *cost = pricing.mean_cost > pricing.too_costly ? INFINITY : pricing.mean_cost * length;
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

/* Moves the waypoint there if its two legs then cost at most that many times what they do now. */
static bool try_spot(struct tp_plots *plots, struct tp_waypoint *point, struct tp_xy spot,
                     double allowance, struct tp_error *err)
{
    const double budget = (point[0].cost + point[1].cost) * allowance;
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

/* A power of two that is about the length of the shorter of its legs. */
static tp_length reach_of(const struct tp_waypoint *point)
{
    const double shorter = fmin(tp_xy_norm(tp_xy_minus(point[0].spot, point[-1].spot)),
                                tp_xy_norm(tp_xy_minus(point[1].spot, point[0].spot)));
    return shorter > 0 ? tp_side(TP_MIN(ilogb(shorter), TP_MAX_SCALE)) : 0;
}

/* Moves a waypoint to the roundest numbers that cost next to nothing more, as they read better. */
static bool tidy(struct tp_plots *plots, struct tp_waypoint *point, struct tp_error *err)
{
    for (int axis = 0; axis < TP_AXES; axis++) {
        const tp_length was = point->spot.on[axis];
        for (tp_length grain = reach_of(point);
             grain > 1 && was % grain != 0 && point->spot.on[axis] == was; grain /= 2) {
            struct tp_xy spot = point->spot;
            spot.on[axis] = rounded(was, grain);
            if (!try_spot(plots, point, spot, may_lose, err))
                return false;
        }
    }
    return true;
}

/* Borders run along the axes, so those are the ways that a turn can slide. */
static bool slide(struct tp_plots *plots, struct tp_waypoint *point, struct tp_error *err)
{
    tp_length nudge = reach_of(point);
    for (int i = 0; i < HALVINGS && nudge >= LEAST_NUDGE; i++, nudge /= 2) {
        for (int way = 0; way < 2 * TP_AXES; way++) {
            struct tp_xy spot = point->spot;
            spot.on[way / 2] += way % 2 ? nudge : -nudge;
            if (!try_spot(plots, point, spot, must_save, err))
                return false;
        }
    }
    return true;
}

static enum tp_visit find_bend(const struct tp_plot *plot, void *context, struct tp_error *err)
{
    (void)err;
    struct bending *bending = context;
    const struct passage passage = passage_through(&bending->leg, plot->tract, 0, 0);
    const double share = passage.exit < 0.5 ? passage.exit : passage.entry;
    if (passage.entry >= passage.exit)
        return TP_VISIT_PAST;
    if (plot->is_leaf && plot->cost != bending->middle_cost &&
        fabs(share - 0.5) < fabs(bending->share - 0.5))
        bending->share = share;
    return TP_VISIT_ON;
}

/* Appends the leg from the route's end to that waypoint. Where it crosses from one cost to another
 * it had better bend, as light does, so it gets a waypoint there to be slid. */
static bool add_bent_leg(struct tp_plots *plots, tp_route *route, struct tp_waypoint end,
                         struct tp_error *err)
{
    const struct tp_xy start = route->items[route->count - 1].spot;
    struct bending bending = { .leg = leg_between(start, end.spot) };
    struct tp_plot middle;
    if (!tp_plot_at(plots, part_way(&bending.leg, 0.5), &middle, err))
        return false;
    bending.middle_cost = middle.cost;
    if (!tp_plots_visit(plots, bending.leg.around, find_bend, &bending, err))
        return false;
    if (bending.share == 0)
        return tp_list_push(route, end, err);

    struct tp_waypoint bend = { .spot = part_way(&bending.leg, bending.share) };
    double rest;
    if (!price_leg(plots, start, bend.spot, 2 * end.cost, &bend.cost, err) ||
        !price_leg(plots, bend.spot, end.spot, 2 * end.cost, &rest, err))
        return false;
    if (isinf(bend.cost + rest))
        return tp_list_push(route, end, err);
    end.cost = rest;
    return tp_list_push(route, bend, err) && tp_list_push(route, end, err);
}

static bool add_bends(struct tp_plots *plots, tp_route *route, struct tp_error *err)
{
    tp_route bent = { 0 };
    bool sound = tp_list_push(&bent, route->items[0], err);
    for (size_t i = 1; sound && i < route->count; i++)
        sound = add_bent_leg(plots, &bent, route->items[i], err);
    free(route->items);
    *route = bent;
    return sound;
}

bool tp_route_tighten(struct tp_plots *plots, tp_route *route, struct tp_error *err)
{
    bool sound = drop_turns(plots, route, err);
    for (int round = 0; sound && round < ROUNDS; round++) {
        sound = add_bends(plots, route, err);
        for (size_t i = 1; sound && i + 1 < route->count; i++)
            sound = slide(plots, &route->items[i], err);
        sound = sound && drop_turns(plots, route, err);
    }
    for (size_t i = 1; sound && i + 1 < route->count; i++)
        sound = tidy(plots, &route->items[i], err);
    return sound && drop_turns(plots, route, err);
}
