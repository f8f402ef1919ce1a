#include "move/landmarks.h"

#include <float.h>

#include "base/parallel.h"
#include "move/flood.h"

enum { MAX_CELLS = 1 << 23 }; /* beyond which they would take too much memory */

struct surveyor {
    const struct tp_board *board;
    struct tp_landmarks *landmarks;
    struct tp_point sites[TP_LANDMARKS];
    double *costs[TP_LANDMARKS];
};

bool tp_landmarks_suit(const struct tp_board *board)
{
    return !board->stops && board->size <= MAX_CELLS && board->most_cost < 1e20;
}

static bool flood_from(const struct tp_board *board, struct tp_point source, double **costs,
                       struct tp_error *err)
{
    struct tp_costs result;
    const bool sound = tp_flood(board, (struct tp_flood){ &source, 1, INFINITY, 0 }, &result, err);
    *costs = result.costs;
    return sound;
}

/* The cells that lie farthest toward each corner of the map and the middle of each side. */
static void choose_sites(struct surveyor *surveyor, const double *costs)
{
    static const struct tp_point thirds[TP_LANDMARKS] = { { 0, 0 }, { 1, 0 }, { 2, 0 }, { 2, 1 },
                                                          { 2, 2 }, { 1, 2 }, { 0, 2 }, { 0, 1 } };
    const struct tp_board *board = surveyor->board;
    const struct tp_rect window = board->window;
    int32_t nearest[TP_LANDMARKS];
    for (size_t i = 0; i < TP_LANDMARKS; i++)
        nearest[i] = INT32_MAX;
    for (int32_t y = 0; y < window.height; y++) {
        const double *row =
            costs + tp_board_place(board, (struct tp_point){ window.x, window.y + y });
        /* Any cell near the best will do, so most are passed over. */
        for (int32_t x = y % 5; x < window.width; x += 5) {
            for (size_t i = 0; !isinf(row[x]) && i < TP_LANDMARKS; i++) {
                const int32_t away = abs(x - thirds[i].x * window.width / 2) +
                                     abs(y - thirds[i].y * window.height / 2);
                if (away < nearest[i]) {
                    nearest[i] = away;
                    surveyor->sites[i] = (struct tp_point){ window.x + x, window.y + y };
                }
            }
        }
    }
}

static bool survey(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct surveyor *surveyor = context;
    return flood_from(surveyor->board, surveyor->sites[turn.index], &surveyor->costs[turn.index],
                      err);
}

static bool record(void *context, struct tp_turn turn, struct tp_error *err)
{
    (void)err;
    struct surveyor *surveyor = context;
    struct tp_landmarks *landmarks = surveyor->landmarks;
    const double *costs = surveyor->costs[turn.index];
    float farthest = 0;
    for (tp_place place = 0; place < surveyor->board->size; place++) {
        const float cost = landmarks->bearings[place].costs[turn.index] = (float)costs[place];
        farthest = cost > farthest && cost < INFINITY ? cost : farthest;
    }
    landmarks->margin = TP_MAX(landmarks->margin, 4 * FLT_EPSILON * farthest);
    free(surveyor->costs[turn.index]);
    surveyor->costs[turn.index] = NULL;
    return true;
}

bool tp_landmarks_build(struct tp_landmarks *landmarks, const struct tp_board *board,
                        struct tp_point seed, struct tp_error *err)
{
    struct surveyor surveyor = { .board = board, .landmarks = landmarks };
    const struct tp_loop loop = { TP_LANDMARKS, tp_threads_for(TP_LANDMARKS), &surveyor, survey,
                                  record };
    for (size_t i = 0; i < TP_LANDMARKS; i++)
        surveyor.sites[i] = seed;
    double *from_seed;
    bool sound = flood_from(board, seed, &from_seed, err);
    if (sound)
        choose_sites(&surveyor, from_seed);
    free(from_seed);
    landmarks->both_ways = board->least_cost == board->most_cost && !board->has_one_ways;
    sound = sound &&
            (landmarks->bearings = tp_alloc(board->size, sizeof *landmarks->bearings, err)) &&
            tp_loop_run(&loop, err);
    for (size_t i = 0; i < TP_LANDMARKS; i++)
        free(surveyor.costs[i]);
    return sound;
}
