/* For jump point search, on squares that all cost the same, with diagonals that cut no corners.
 * Of the many equal ways between two cells it tries only the one that goes diagonally first, and
 * that can turn only just past a corner. So a straight line is scanned, 56 cells at a time, for the
 * first cell that is solid or just past a corner. */
#ifndef TP_MOVE_JUMPS_H
#define TP_MOVE_JUMPS_H

#include <endian.h>
#include <string.h>

#include "move/board.h"

enum { TP_STRAIGHT_WAYS = 4 };

struct tp_jumps {           /* all zeros is none */
    uint32_t width, height; /* of the board, with its rim */
    uint8_t
        *halts[TP_STRAIGHT_WAYS]; /* a bit for each cell, in the order that the way meets them */
};

bool tp_jumps_suit(const struct tp_board *board);

/* Release them even after a failure. */
TP_MUST_CHECK bool tp_jumps_build(struct tp_jumps *jumps, const struct tp_board *board,
                                  struct tp_error *err);

void tp_jumps_release(struct tp_jumps *jumps);

/* A cell's bit for a straight direction. The cell is measured from the corner of the rim. */
static inline uint32_t tp_jumps_bit(const struct tp_jumps *jumps, enum tp_direction way, uint32_t x,
                                    uint32_t y)
{
    if (way == TP_E || way == TP_W)
        return y * jumps->width + (way == TP_E ? x : jumps->width - 1 - x);
    return x * jumps->height + (way == TP_S ? y : jumps->height - 1 - y);
}

/* The steps from that bit to the next cell where a line halts. */
static inline uint32_t tp_jumps_scan(const struct tp_jumps *jumps, enum tp_direction way,
                                     uint32_t bit)
{
    for (uint32_t next = bit + 1;; next += 56) {
        uint64_t word;
        memcpy(&word, jumps->halts[way / 2] + next / 8, sizeof word);
        word = le64toh(word) >> next % 8;
        if (word)
            return next - bit + (uint32_t)__builtin_ctzll(word);
    }
}

#endif
