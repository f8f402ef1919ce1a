/* Wave function collapse: a piece for each cell of a grid, so that all fit their neighbours.
 *
 * The cell with the least choice is decided, and what that rules out spreads. At a dead end it
 * takes back its last few choices. If that is not enough it forgets a patch around the place, which
 * grows each time that it fails there, until it is the whole grid and the search is exhaustive. */
#ifndef TP_GEN_WAVE_H
#define TP_GEN_WAVE_H

#include "gen/hands.h"

/* Call tp_wave_open; narrow or excuse any cells; call tp_wave_collapse; read the pieces; and in
 * every case call tp_wave_release. */
struct tp_wave {
    struct tp_hands hands;
    struct tp_rect area; /* at 0,0 */
    bool wraps;
    uint32_t *cells; /* by rows: the hand of each */
    uint8_t
        *links; /* a bit for each side that has a neighbour, and 4 up if that is round an edge */
    uint32_t steps[2 * TP_SIDES]; /* to the neighbour, by side; and then what wrapping adds */
};

TP_MUST_CHECK bool tp_wave_open(struct tp_wave *wave, const struct tp_pieces *pieces,
                                struct tp_size size, bool wraps, struct tp_error *err);

static inline void tp_wave_narrow(struct tp_wave *wave, size_t cell, uint32_t hand)
{
    wave->cells[cell] = tp_hand_both(&wave->hands, wave->cells[cell], hand);
}

/* Leaves a cell out: it need fit nothing, and its piece means nothing. */
void tp_wave_excuse(struct tp_wave *wave, size_t cell);

struct tp_outcome {
    enum { TP_COLLAPSED, TP_CORNERED, TP_IMPOSSIBLE, TP_GIVEN_UP } kind;
    struct tp_point cell; /* if it is cornered: one where nothing fits, before any choice is made */
};

/* `effort` is in millions of steps. */
TP_MUST_CHECK bool tp_wave_collapse(struct tp_wave *wave, uint64_t seed, int64_t effort,
                                    struct tp_outcome *outcome, struct tp_error *err);

static inline uint32_t tp_wave_piece(const struct tp_wave *wave, size_t cell)
{
    return tp_hand_first(&wave->hands, wave->cells[cell]);
}

void tp_wave_release(struct tp_wave *wave);

#endif
