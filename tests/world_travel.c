/* Walks and routes agree with a plain reading of the squares. It prints how the routes' costs
 * compare with the best on a fine grid: their mean ratio, and the worst. */
#include "base/heap.h"
#include "plain_squares.h"
#include "world/route.h"
#include "world/senses.h"
#include "world/walk.h"

enum {
    FINE = 2,
    NODES = SIDE * FINE,
    LEAP = 3
}; /* a move on the grid is up to LEAP nodes each way */

static double cell_costs[SIDE][SIDE];
static double total_ratio, worst_ratio, route_count;

static double cost_at(const struct plain *plain, struct tp_vector at)
{
    const int64_t x = (int64_t)floor(at.x) + SIDE / 2, y = (int64_t)floor(at.y) + SIDE / 2;
    if ((!plain->wraps[0] && (x < 0 || x >= SIDE)) || (!plain->wraps[1] && (y < 0 || y >= SIDE)))
        return INFINITY;
    return cell_costs[tp_floor_mod(y, SIDE)][tp_floor_mod(x, SIDE)];
}

static struct tp_vector along(struct tp_vector from, struct tp_vector to, double share)
{
    return (struct tp_vector){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

/* The share of the way at which a line first meets a whole number, after that share. */
static double next_crossing(double from, double to, double share)
{
    const double at = from + (to - from) * (share + 1e-12);
    return from == to ? 1 : ((to > from ? floor(at) + 1 : ceil(at) - 1) - from) / (to - from);
}

/* Cell by cell. A line cannot pass between two solid cells that share a corner. */
static double line_cost(const struct plain *plain, struct tp_vector from, struct tp_vector to)
{
    struct tp_vector last = from;
    double mean = 0, done = 0;
    while (done < 1 - 1e-12) {
        const double next =
            fmin(1, fmin(next_crossing(from.x, to.x, done), next_crossing(from.y, to.y, done)));
        const struct tp_vector at = along(from, to, (done + next) / 2);
        mean += cost_at(plain, at) * (next - done);
        if (isinf(cost_at(plain, (struct tp_vector){ at.x, last.y })) &&
            isinf(cost_at(plain, (struct tp_vector){ last.x, at.y })))
            return INFINITY;
        last = at;
        done = next;
    }
    return mean * hypot(to.x - from.x, to.y - from.y);
}

static struct tp_vector node_point(int64_t x, int64_t y)
{
    return (struct tp_vector){ ((double)x + 0.5) / FINE - SIDE / 2.0,
                               ((double)y + 0.5) / FINE - SIDE / 2.0 };
}

static double grid_cost(const struct plain *plain, uint32_t start, uint32_t goal)
{
    static double costs[NODES * NODES];
    tp_heap heap = { 0 };
    for (size_t i = 0; i < TP_COUNT(costs); i++)
        costs[i] = i == start ? 0 : INFINITY;
    CHECK(tp_heap_push(&heap, 0, start, &err));
    for (struct tp_waiting at; heap.count > 0 && (at = tp_heap_pop(&heap)).place != goal;) {
        const int64_t x = at.place % NODES, y = at.place / NODES;
        for (int64_t v = y - LEAP; at.key == costs[at.place] && v <= y + LEAP; v++) {
            for (int64_t u = x - LEAP; u <= x + LEAP; u++) {
                const uint32_t next =
                    (uint32_t)(tp_floor_mod(v, NODES) * NODES + tp_floor_mod(u, NODES));
                const double cost =
                    costs[next] <= at.key
                        ? INFINITY
                        : at.key + line_cost(plain, node_point(x, y), node_point(u, v));
                if (cost < costs[next])
                    CHECK(tp_heap_push(&heap, costs[next] = cost, next, &err));
            }
        }
    }
    free(heap.items);
    return costs[goal];
}

static void a_route_is_open_and_cheap(const struct plain *plain, struct tp_plots *plots)
{
    const uint32_t first = below(NODES * NODES), last = below(NODES * NODES);
    const struct tp_vector start = node_point(first % NODES, first / NODES);
    const struct tp_xy goal = xy_of(plain, node_point(last % NODES, last / NODES));
    tp_route route = { 0 };
    if (isinf(cost_at(plain, start)) || first == last)
        return;
    CHECK(tp_world_route(plots, xy_of(plain, start), goal, &route, &err));
    const double best = grid_cost(plain, first, last);
    CHECK(isinf(best) == (route.count == 0));
    double cost = 0;
    for (size_t i = 1; i < route.count; i++) {
        const double leg = line_cost(plain, cells_of(plain, route.items[i - 1].spot),
                                     cells_of(plain, route.items[i].spot));
        CHECK(fabs(leg - ldexp(route.items[i].cost, -plain->cell_scale)) < 1e-6);
        cost += leg;
    }
    if (route.count > 0) {
        CHECK(tp_xy_norm(tp_world_offset(&plain->world, route.items[route.count - 1].spot, goal)) ==
              0);
        total_ratio += cost / best;
        worst_ratio = fmax(worst_ratio, cost / best);
        route_count++;
    }
    free(route.items);
}

/* Looks at every sixteenth of a cell on the way. */
static void check_step(const struct plain *plain, struct tp_vector from, struct tp_point heading,
                       double distance)
{
    const struct plain_square *ruler = plain_ruler(plain, from);
    int borders = 0;
    CHECK(distance <= 1.5 * ruler->side);
    for (int i = 0; i <= distance * 16; i++) {
        const struct tp_vector at = { from.x + heading.x * i / 16.0,
                                      from.y + heading.y * i / 16.0 };
        const struct tp_vector past = { at.x + heading.x / 1024.0, at.y + heading.y / 1024.0 };
        CHECK(isfinite(cost_at(plain, at)));
        const struct plain_square *next = i < distance * 16 ? plain_ruler(plain, past) : ruler;
        borders += next != ruler;
        ruler = next;
    }
    CHECK(borders <= 1);
}

static void a_walk_crosses_one_border_and_nothing_solid(const struct plain *plain,
                                                        struct tp_plots *plots)
{
    struct tp_vector at = random_point(SIDE / 2);
    for (int left = isinf(cost_at(plain, at)) ? 0 : 30; left > 0; left--) {
        const enum tp_direction way = below(TP_DIRECTIONS);
        const struct tp_point heading = tp_direction_step(way);
        struct tp_step step;
        CHECK(tp_world_step(plots, xy_of(plain, at), way, &step, &err));
        const double distance =
            ldexp(step.length, -plain->cell_scale) / hypot(heading.x, heading.y);
        const struct tp_vector end = cells_of(plain, step.end);
        CHECK(fabs(remainder(at.x + heading.x * distance - end.x, SIDE)) < 1e-9 &&
              fabs(remainder(at.y + heading.y * distance - end.y, SIDE)) < 1e-9);
        CHECK(step.ruler->tile == plain_tile(plain, end) && isfinite(cost_at(plain, end)));
        CHECK(isfinite(line_cost(plain, at,
                                 along(at, (struct tp_vector){ at.x + heading.x, at.y + heading.y },
                                       round(distance * 0x1p30) / 0x1p30))));
        check_step(plain, at, heading, distance * (1 - 1e-12));
        at = end;
    }
}

static void property(void)
{
    struct plain plain;
    struct tp_plots plots;
    open_plain(&plain);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            cell_costs[y][x] = tile_costs[plain_tile(
                &plain, (struct tp_vector){ x - SIDE / 2.0, y - SIDE / 2.0 })];
    CHECK(tp_plots_survey(&plots, &plain.world, &err));
    for (int i = 0; i < 4; i++)
        a_walk_crosses_one_border_and_nothing_solid(&plain, &plots);
    a_route_is_open_and_cheap(&plain, &plots);
    tp_plots_release(&plots);
    close_plain(&plain);
}

int main(int argc, char **argv)
{
    const int status = try_seeds(argc, argv, property);
    printf("%.4f %.4f\n", total_ratio / route_count, worst_ratio);
    return status;
}
