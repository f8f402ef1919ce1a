/* Known costs from a few far-flung cells to all others. By the triangle inequality they bound the
 * cost between any two cells far more tightly than a straight line does, where walls are in the
 * way. */
#ifndef TP_MOVE_LANDMARKS_H
#define TP_MOVE_LANDMARKS_H

#include "move/board.h"

enum { TP_LANDMARKS = 8 };

struct tp_bearings {
    float costs[TP_LANDMARKS]; /* from each landmark */
};

struct tp_landmarks {             /* all zeros is none; free the bearings */
    struct tp_bearings *bearings; /* by place */
    float margin;                 /* more than their rounding can add to a bound */
    bool both_ways;               /* going costs the same as coming back */
};

bool tp_landmarks_suit(const struct tp_board *board);

/* Chooses them among the cells that `seed` leads to. */
TP_MUST_CHECK bool tp_landmarks_build(struct tp_landmarks *landmarks, const struct tp_board *board,
                                      struct tp_point seed, struct tp_error *err);

/* No way between the two costs less. It is infinite if they show that there is none. */
static inline float tp_landmarks_bound(const struct tp_landmarks *landmarks, tp_place from,
                                       tp_place to)
{
    const float *near = landmarks->bearings[from].costs, *far = landmarks->bearings[to].costs;
    float bound = 0;
    for (size_t i = 0; i < TP_LANDMARKS; i++) {
        const float gap = landmarks->both_ways ? fabsf(far[i] - near[i]) : far[i] - near[i];
        bound = gap > bound ? gap : bound; /* which passes over infinity less infinity */
    }
    return bound - landmarks->margin;
}

#endif
