#include "move/path.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "move/jumps.h"
#include "move/landmarks.h"

enum { TRIPS_AT_ONCE = 8, SAMPLED_TRIPS = 24 };

/* Surveying takes about as long as expanding this many nodes for each cell of the board. */
static const double survey_work = 1.5;

/* Among equal estimates, this favours the node that is nearer the goal. */
static const double tie_break = 1 + 1e-11;

/* What every search on a board shares. */
struct guide {
    const struct tp_board *board;
    struct tp_jumps jumps;
    struct tp_landmarks landmarks;
    bool is_square; /* and does not wrap, so that distances are quick to work out */
};

struct node {
    double cost;
    tp_place parent;
    uint16_t search; /* the node means nothing unless this is the current one */
    uint8_t way;     /* in which it was entered */
    bool is_done;
};

/* One thread's state, which lasts from one search to the next. */
struct seeker {
    const struct guide *guide;
    struct node *nodes;
    uint16_t search;
    tp_heap heap;
    tp_place goal;
    struct tp_point goal_cell;
    uint32_t goal_bits[TP_STRAIGHT_WAYS];
    size_t expanded;
    bool failed;
    struct tp_error *err;
};

static inline double estimate(const struct seeker *seeker, tp_place place)
{
    const struct guide *guide = seeker->guide;
    const struct tp_board *board = guide->board;
    const struct tp_point cell = tp_board_cell(board, place);
    const int32_t x = abs(cell.x - seeker->goal_cell.x), y = abs(cell.y - seeker->goal_cell.y);
    const double diagonal = board->rules->moves != board->rules->sides ? M_SQRT2 : 2;
    const double steps = guide->is_square
                             ? TP_MAX(x, y) + (diagonal - 1) * TP_MIN(x, y)
                             : tp_rules_distance(board->rules, cell, seeker->goal_cell, M_SQRT2);
    const double known =
        guide->landmarks.bearings ? tp_landmarks_bound(&guide->landmarks, place, seeker->goal) : 0;
    return TP_MAX(steps * board->least_cost, known);
}

static inline void offer(struct seeker *seeker, tp_place parent, tp_place place, double cost,
                         unsigned way)
{
    struct node *node = &seeker->nodes[place];
    if (node->search == seeker->search && node->cost <= cost * (1 + 1e-13))
        return;
    *node = (struct node){ cost, parent, seeker->search, (uint8_t)way, false };
    const double rest = estimate(seeker, place);
    seeker->failed |= rest < INFINITY &&
                      !tp_heap_push(&seeker->heap, cost + rest * tie_break, place, seeker->err);
}

static void step_from(struct seeker *seeker, tp_place from)
{
    const struct tp_board *board = seeker->guide->board;
    const int32_t *offsets = tp_board_offsets(board, from);
    const struct node here = seeker->nodes[from];
    if (board->stops && board->stops[from] && here.parent != from)
        return;
    for (unsigned exits = board->exits[from]; exits; exits &= exits - 1) {
        const unsigned way = (unsigned)__builtin_ctz(exits);
        const tp_place to = tp_board_step(board, from, offsets[way]);
        offer(seeker, from, to, here.cost + tp_board_cost(board, to) * board->lengths[way], way);
    }
}

/* A cell on the way from the node that is being expanded. */
struct probe {
    tp_place origin, place;
    uint32_t x, y; /* from the corner of the rim */
    double cost;
};

static inline void jump_straight(struct seeker *seeker, struct probe from, unsigned way)
{
    const struct tp_board *board = seeker->guide->board;
    const uint32_t bit = tp_jumps_bit(&seeker->guide->jumps, way, from.x, from.y);
    const uint32_t to_halt = tp_jumps_scan(&seeker->guide->jumps, way, bit);
    const uint32_t steps = TP_MIN(to_halt - 1, seeker->goal_bits[way / 2] - bit - 1) + 1;
    const tp_place to = from.place + steps * (uint32_t)board->offsets[0][way];
    if (!tp_board_is_solid(board, to))
        offer(seeker, from.origin, to, from.cost + steps * board->least_cost, way);
}

/* The cells along a diagonal never become nodes: what is seen from them is offered directly. */
static inline __attribute__((always_inline)) void jump_diagonally(struct seeker *seeker,
                                                                  struct probe at, unsigned way)
{
    const struct tp_board *board = seeker->guide->board;
    while (board->exits[at.place] >> way & 1) {
        at.place += (uint32_t)board->offsets[0][way];
        at.x += way < TP_S ? 1 : UINT32_MAX;
        at.y += way == TP_SE || way == TP_SW ? 1 : UINT32_MAX;
        at.cost += M_SQRT2 * board->least_cost;
        if (at.place == seeker->goal) {
            offer(seeker, at.origin, at.place, at.cost, way);
            return;
        }
        jump_straight(seeker, at, way - 1);
        jump_straight(seeker, at, (way + 1) % TP_DIRECTIONS);
    }
}

/* A line goes on, and turns only toward a side that a corner has just stopped hiding. */
static unsigned ways_on(const struct tp_board *board, tp_place place, unsigned way)
{
    unsigned ways = 1U << way;
    if (tp_board_is_solid(board, place + (uint32_t)board->offsets[0][(way + 3) % 8]))
        ways |= 1U << (way + 1) % 8 | 1U << (way + 2) % 8;
    if (tp_board_is_solid(board, place + (uint32_t)board->offsets[0][(way + 5) % 8]))
        ways |= 1U << (way + 7) % 8 | 1U << (way + 6) % 8;
    return ways;
}

static void jump_from(struct seeker *seeker, tp_place from)
{
    const struct tp_board *board = seeker->guide->board;
    const struct node here = seeker->nodes[from];
    const struct probe probe = { from, from, from % board->stride, from / board->stride,
                                 here.cost };
    const unsigned ways =
        board->exits[from] & (here.parent == from ? UINT8_MAX : ways_on(board, from, here.way));
#pragma GCC unroll 8
    for (unsigned way = 0; way < TP_DIRECTIONS; way++) {
        if (ways >> way & 1 && way % 2 == 0)
            jump_straight(seeker, probe, way);
        else if (ways >> way & 1)
            jump_diagonally(seeker, probe, way);
    }
}

static bool begin_search(struct seeker *seeker, struct tp_point goal, struct tp_error *err)
{
    const struct tp_board *board = seeker->guide->board;
    if (!seeker->nodes && !(seeker->nodes = tp_alloc(board->size, sizeof *seeker->nodes, err)))
        return false;
    if (seeker->search == UINT16_MAX) {
        memset(seeker->nodes, 0, board->size * sizeof *seeker->nodes);
        seeker->search = 0;
    }
    seeker->search++;
    seeker->heap.count = 0;
    seeker->err = err;
    seeker->goal_cell = goal;
    seeker->goal = tp_board_place(board, goal);
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way += 2)
        seeker->goal_bits[way / 2] = tp_jumps_bit(
            &seeker->guide->jumps, way, seeker->goal % board->stride, seeker->goal / board->stride);
    return true;
}

static bool seek(struct seeker *seeker, struct tp_trip *trip, struct tp_error *err)
{
    const struct tp_board *board = seeker->guide->board;
    const tp_place start = tp_board_place(board, trip->start);
    trip->cost = INFINITY;
    if (!begin_search(seeker, trip->goal, err))
        return false;
    if (!tp_board_is_solid(board, seeker->goal))
        offer(seeker, start, start, 0, 0);
    while (seeker->heap.count > 0 && !seeker->failed) {
        const tp_place place = tp_heap_pop(&seeker->heap).place;
        if (place == seeker->goal) {
            trip->cost = seeker->nodes[place].cost;
            break;
        }
        if (seeker->nodes[place].is_done)
            continue;
        seeker->nodes[place].is_done = true;
        seeker->expanded++;
        (seeker->guide->jumps.width > 0 ? jump_from : step_from)(seeker, place);
    }
    return !seeker->failed;
}

static void release_seeker(struct seeker *seeker)
{
    free(seeker->nodes);
    free(seeker->heap.items);
}

static bool prepare_guide(struct guide *guide, const struct tp_board *board, struct tp_error *err)
{
    *guide = (struct guide){ .board = board };
    guide->is_square =
        !tp_grid_is_staggered(&board->rules->map->grid) && !board->wraps_x && !board->wraps_y;
    return !tp_jumps_suit(board) || tp_jumps_build(&guide->jumps, board, err);
}

/* Lists the cells from a node back to just short of its parent. A jump ends with its straight part.
 */
static bool retrace(const struct seeker *seeker, tp_place place, tp_reached_list *path,
                    struct tp_error *err)
{
    const struct tp_board *board = seeker->guide->board;
    const struct node node = seeker->nodes[place];
    const struct tp_point end = tp_board_cell(board, node.parent);
    struct tp_reached at = { tp_board_cell(board, place), node.cost, 0 };
    do {
        if (!tp_list_push(path, ((struct tp_reached){ at.cell, tp_shown_cost(at.cost), 0 }), err))
            return false;
        const int32_t x = end.x - at.cell.x, y = end.y - at.cell.y;
        at.cell.x += abs(x) >= abs(y) ? (x > 0) - (x < 0) : 0;
        at.cell.y += abs(y) >= abs(x) ? (y > 0) - (y < 0) : 0;
        at.cost -= board->least_cost * (abs(x) == abs(y) ? M_SQRT2 : 1);
    } while (seeker->guide->jumps.width > 0 && !tp_same_point(at.cell, end));
    return true;
}

struct tp_pathfinder {
    struct guide guide;
    struct seeker seeker;
};

struct tp_pathfinder *tp_pathfinder_new(const struct tp_board *board, struct tp_error *err)
{
    struct tp_pathfinder *finder = tp_alloc(1, sizeof *finder, err);
    if (finder && prepare_guide(&finder->guide, board, err)) {
        finder->seeker.guide = &finder->guide;
        return finder;
    }
    tp_pathfinder_free(finder);
    return NULL;
}

bool tp_pathfinder_find(struct tp_pathfinder *finder, struct tp_trip trip, tp_reached_list *path,
                        struct tp_error *err)
{
    struct seeker *seeker = &finder->seeker;
    seeker->failed = false;
    bool sound = seek(seeker, &trip, err);
    for (tp_place place = seeker->goal; sound && !isinf(trip.cost);
         place = seeker->nodes[place].parent) {
        sound = retrace(seeker, place, path, err);
        if (seeker->nodes[place].parent == place)
            break;
    }
    for (size_t i = 0; i < path->count / 2; i++) {
        const struct tp_reached later = path->items[i];
        path->items[i] = path->items[path->count - 1 - i];
        path->items[path->count - 1 - i] = later;
    }
    return sound;
}

void tp_pathfinder_free(struct tp_pathfinder *finder)
{
    if (!finder)
        return;
    release_seeker(&finder->seeker);
    tp_jumps_release(&finder->guide.jumps);
    free(finder);
}

bool tp_find_path(const struct tp_board *board, struct tp_trip trip, tp_reached_list *path,
                  struct tp_error *err)
{
    struct tp_pathfinder *finder = tp_pathfinder_new(board, err);
    const bool sound = finder && tp_pathfinder_find(finder, trip, path, err);
    tp_pathfinder_free(finder);
    return sound;
}

struct batch {
    struct tp_trip *trips;
    size_t count;
    struct {
        _Alignas(64) struct seeker seeker; /* apart, so that threads share no line of the cache */
    } threads[TP_MAX_THREADS];
};

static bool cost_some(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct batch *batch = context;
    for (size_t i = turn.index * TRIPS_AT_ONCE;
         i < TP_MIN((turn.index + 1) * TRIPS_AT_ONCE, batch->count); i++)
        if (isnan(batch->trips[i].cost) &&
            !seek(&batch->threads[turn.thread].seeker, &batch->trips[i], err))
            return false;
    return true;
}

/* A few of the trips, taken evenly, tell how hard the rest are. The count is of work and not of
 * time, so the choice is the same on every run. */
static bool survey_if_it_pays(struct batch *batch, struct guide *guide, struct tp_error *err)
{
    struct seeker *seeker = &batch->threads[0].seeker;
    const size_t step = batch->count / SAMPLED_TRIPS;
    const struct tp_trip *hardest = batch->trips;
    size_t most = 0;
    if (step < 2 || !tp_landmarks_suit(guide->board))
        return true;
    for (size_t i = step / 2; i < batch->count; i += step) {
        const size_t before = seeker->expanded;
        if (!seek(seeker, &batch->trips[i], err))
            return false;
        hardest = seeker->expanded - before > most ? &batch->trips[i] : hardest;
        most = TP_MAX(most, seeker->expanded - before);
    }
    return (double)(seeker->expanded * step) < 2 * survey_work * guide->board->size ||
           tp_landmarks_build(&guide->landmarks, guide->board, hardest->start, err);
}

bool tp_cost_trips(const struct tp_board *board, struct tp_trip *trips, size_t count,
                   struct tp_error *err)
{
    struct guide guide;
    struct batch batch = { .trips = trips, .count = count };
    const size_t turns = (count + TRIPS_AT_ONCE - 1) / TRIPS_AT_ONCE;
    const struct tp_loop loop = { turns, tp_threads_for(turns), &batch, cost_some, NULL };
    for (size_t i = 0; i < count; i++)
        trips[i].cost = NAN;
    for (size_t i = 0; i < loop.threads; i++)
        batch.threads[i].seeker.guide = &guide;
    const bool sound = prepare_guide(&guide, board, err) &&
                       survey_if_it_pays(&batch, &guide, err) && tp_loop_run(&loop, err);
    for (size_t i = 0; i < loop.threads; i++)
        release_seeker(&batch.threads[i].seeker);
    tp_jumps_release(&guide.jumps);
    free(guide.landmarks.bearings);
    return sound;
}
