/* A part of a map compiled for searching: for each cell, its cost and the moves that leave it.
 * Cells are known by their place in arrays that have a rim around them, so no search needs to ask
 * where the edges are. */
#ifndef TP_MOVE_BOARD_H
#define TP_MOVE_BOARD_H

#include "move/rules.h"

enum { TP_RIM = 2 };                                        /* as far as a step can go */
enum { TP_WHOLE_GRADES = 128, TP_SOLID_GRADE = UINT8_MAX }; /* 0 to 127 are their own grades */

typedef uint32_t tp_place;

struct tp_board { /* all zeros is an empty one */
    const struct tp_rules *rules;
    struct tp_rect window; /* the cells that it holds, which may pass edges that wrap */
    bool wraps_x, wraps_y; /* the window is a whole axis that wraps */
    uint32_t stride, size; /* of the arrays */

    uint8_t *exits; /* a bit for each direction; even a solid cell has them */
    uint8_t
        *grades; /* each cell's place in `grade_costs`; on a cut board, with a spare at the end */
    double grade_costs[UINT8_MAX + 1];
    double *costs;  /* by cell instead, if there are too many kinds of cost; or NULL */
    uint8_t *stops; /* 1 where a move must end; or NULL */
    double least_cost, most_cost;
    bool has_whole_costs; /* and each is its own grade */
    bool has_one_ways;

    int32_t offsets[2][TP_DIRECTIONS]; /* by the parity of a staggered row or column */
    double lengths[TP_DIRECTIONS];
};

/* Release the board even after a failure. A window that spans an axis that wraps is cut to it. */
TP_MUST_CHECK bool tp_board_build(struct tp_board *board, const struct tp_rules *rules,
                                  struct tp_rect window, struct tp_error *err);

/* The same for a flood, copied from a board of the whole map with no look at the map itself. Exits
 * may lead onto its rim, from which there are none. */
TP_MUST_CHECK bool tp_board_cut(struct tp_board *board, const struct tp_board *whole,
                                struct tp_rect window, struct tp_error *err);

void tp_board_release(struct tp_board *board);

/* As tp_rules_check_start, but quick on a board that holds the cell. */
TP_MUST_CHECK bool tp_board_check_start(const struct tp_board *board, struct tp_point start,
                                        struct tp_error *err);

/* The cell must be in the window. */
static inline tp_place tp_board_place(const struct tp_board *board, struct tp_point cell)
{
    return (uint32_t)(cell.y - board->window.y + TP_RIM) * board->stride +
           (uint32_t)(cell.x - board->window.x + TP_RIM);
}

static inline struct tp_point tp_board_cell(const struct tp_board *board, tp_place place)
{
    return (struct tp_point){ (int32_t)(place % board->stride) - TP_RIM + board->window.x,
                              (int32_t)(place / board->stride) - TP_RIM + board->window.y };
}

static inline bool tp_board_is_solid(const struct tp_board *board, tp_place place)
{
    return board->grades[place] == TP_SOLID_GRADE;
}

static inline double tp_board_cost(const struct tp_board *board, tp_place place)
{
    return board->costs ? board->costs[place] : board->grade_costs[board->grades[place]];
}

/* Whether the same offsets serve everywhere, and the grades say every cost. */
static inline bool tp_board_is_plain(const struct tp_board *board)
{
    return !tp_grid_is_staggered(&board->rules->map->grid) && !board->wraps_x && !board->wraps_y &&
           !board->costs;
}

static inline const int32_t *tp_board_offsets(const struct tp_board *board, tp_place place)
{
    const struct tp_grid *grid = &board->rules->map->grid;
    if (!tp_grid_is_staggered(grid))
        return board->offsets[0];
    const struct tp_point cell = tp_board_cell(board, place);
    return board->offsets[(grid->stagger_axis == TP_AXIS_X ? cell.x : cell.y) & 1];
}

/* From a place on the rim to the one that it stands for. */
tp_place tp_board_fold(const struct tp_board *board, tp_place place);

static inline tp_place tp_board_step(const struct tp_board *board, tp_place place, int32_t offset)
{
    place += (uint32_t)offset;
    return board->wraps_x || board->wraps_y ? tp_board_fold(board, place) : place;
}

/* The most that a cost may be and still be within the budget. Three steps of 0.1 are within 0.3. */
static inline double tp_with_slack(double budget)
{
    return budget * (1 + 1e-12) + 1e-12;
}

/* A cost as it is shown: to six decimals. */
static inline double tp_shown_cost(double cost)
{
    /* Adding 2^52 leaves no room for a fraction, and unlike a call it is done in vectors. */
    const double rounded = (cost * 1e6 + 0x1p52 - 0x1p52) / 1e6;
    return cost < 1e9 ? rounded : cost;
}

#endif
