#include "world/walk.h"

#include "world/senses.h"

/* A point that moves along a line, from plot to plot. Distances are measured along one axis, so a
 * diagonal's are exact too. */
struct ray {
    struct tp_plots *plots;
    struct tp_xy start;
    int heading[TP_AXES]; /* 1, 0 or -1 */
    tp_length gone;
    struct tp_plot plot; /* that it is in, or has come up against */
};

struct search {
    int scale;
    bool has_smaller;
};

static enum tp_visit find_smaller(const struct tp_plot *plot, void *context, struct tp_error *err)
{
    (void)err;
    struct search *search = context;
    search->has_smaller = plot->ruler && plot->ruler->scale < search->scale;
    return search->has_smaller ? TP_VISIT_DONE : TP_VISIT_ON;
}

/* The longest side, up to the ruler's, that has no square of a shorter one within its reach. */
static bool measure_stride(const struct ray *ray, tp_length *stride, struct tp_error *err)
{
    for (struct search search = { .scale = ray->plot.ruler->scale };; search.scale--) {
        *stride = tp_side(search.scale);
        if (!tp_plots_visit(ray->plots, tp_tract_around(ray->start, *stride), find_smaller, &search,
                            err))
            return false;
        if (!search.has_smaller)
            return true;
    }
}

static struct tp_xy point_at(const struct ray *ray, tp_length distance)
{
    const struct tp_xy moved = { { ray->heading[0] * distance, ray->heading[1] * distance } };
    return tp_xy_plus(ray->start, moved);
}

/* The plot that touches the ray's point: ahead of it on the axes whose bits are set, and on any
 * other behind. */
static bool plot_beside(const struct ray *ray, unsigned ahead, struct tp_plot *plot,
                        struct tp_error *err)
{
    struct tp_xy spot = point_at(ray, ray->gone);
    for (int axis = 0; axis < TP_AXES; axis++)
        spot.on[axis] -= ray->heading[axis] == (ahead >> axis & 1 ? -1 : 1);
    return tp_plot_at(ray->plots, spot, plot, err);
}

static tp_length way_out(const struct ray *ray)
{
    tp_length nearest = -1;
    for (int axis = 0; axis < TP_AXES; axis++) {
        const struct tp_xy *edge =
            ray->heading[axis] > 0 ? &ray->plot.tract.high : &ray->plot.tract.low;
        const tp_length distance = (edge->on[axis] - ray->start.on[axis]) * ray->heading[axis];
        if (ray->heading[axis] != 0 && (nearest < 0 || distance < nearest))
            nearest = distance;
    }
    return nearest;
}

/* Moves into the next plot. At a corner, one that is solid on either hand stops it. */
static bool cross_plot(struct ray *ray, struct tp_error *err)
{
    enum { ON_X = 1, ON_BOTH = 3 };
    const bool is_diagonal = ray->heading[0] != 0 && ray->heading[1] != 0;
    ray->gone = way_out(ray);
    for (unsigned ahead = is_diagonal ? ON_X : ON_BOTH; ahead <= ON_BOTH; ahead++) {
        if (!plot_beside(ray, ahead, &ray->plot, err))
            return false;
        if (isinf(ray->plot.cost))
            break;
    }
    return true;
}

/* Moves on to where another square rules, or to the first edge of a plot at or past the limit. */
static bool cross_square(struct ray *ray, tp_length limit, struct tp_error *err)
{
    const struct tp_square *ruler = ray->plot.ruler;
    do {
        if (!cross_plot(ray, err))
            return false;
    } while (ray->plot.ruler == ruler && ray->gone < limit);
    return true;
}

/* How far short of a bar a walker stays: in the middle of the last square, if the two are alike.
 * The edge of the world is let nearer, or a world of one square could not be walked at all. */
static tp_length berth(tp_length stride, const struct tp_square *bar)
{
    return bar ? TP_MIN(stride, tp_side(bar->scale)) / 2 : stride / 4;
}

static bool choose_distance(struct ray *ray, tp_length stride, tp_length *distance,
                            struct tp_error *err)
{
    const tp_length longest = stride + stride / 2;
    tp_length entry, exit;
    if (!cross_square(ray, longest, err))
        return false;
    /* A corner that is cut by a single tick has no middle to stop in. */
    do {
        entry = ray->gone;
        if (isinf(ray->plot.cost) || entry >= longest) {
            const bool is_barred = isinf(ray->plot.cost);
            *distance = TP_MIN(stride, entry - (is_barred ? berth(stride, ray->plot.ruler) : 0));
            return true;
        }
        if (!cross_square(ray, 2 * longest + 1, err))
            return false;
        exit = ray->gone;
    } while (exit - entry < 2);

    if (entry + exit <= 2 * longest)
        *distance = (entry + exit) / 2;
    else if (entry <= stride)
        *distance = TP_MAX(stride, entry + stride / 2);
    else
        *distance = entry - stride / 2;
    return true;
}

bool tp_world_step(struct tp_plots *plots, struct tp_xy start, enum tp_direction way,
                   struct tp_step *step, struct tp_error *err)
{
    const struct tp_point heading = tp_direction_step(way);
    struct ray ray = { .plots = plots, .start = start, .heading = { heading.x, heading.y } };
    struct tp_plot last;
    tp_length stride, distance;
    if (!tp_plot_to_start_in(plots, start, &ray.plot, err) || !measure_stride(&ray, &stride, err) ||
        !choose_distance(&ray, stride, &distance, err))
        return false;
    const struct tp_xy end = point_at(&ray, TP_MAX(distance, 0));
    if (!tp_plot_at(plots, end, &last, err))
        return false;
    *step = (struct tp_step){ tp_world_fold(plots->world, end), last.ruler,
                              tp_xy_norm(tp_xy_minus(end, start)),
                              distance > 0 ? NULL : ray.plot.ruler };
    return true;
}
