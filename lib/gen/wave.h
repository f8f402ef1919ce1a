/* For each cell of a grid, the pieces that it may still be. When a cell loses some, its neighbours
 * lose those that no longer fit, and so on; and all of it can be taken back. */
#ifndef TP_GEN_WAVE_H
#define TP_GEN_WAVE_H

#include "gen/pieces.h"

struct tp_wave { /* all zeros is none */
    const struct tp_pieces *pieces;
    struct tp_rect area; /* at 0,0 */
    int wrapped_axes;    /* 1 for x, plus 2 for y */
    uint64_t *sets;      /* by cell */
    uint8_t
        *links; /* a bit for each side that has a neighbour, and 4 up if that is round an edge */
    uint32_t steps[2 * TP_SIDES]; /* to the neighbour, by side; and then what wrapping adds */

    /* Each entry is a cell's number and then the set that it had. From `told` on, the neighbours
     * have yet to hear, so the one list is both the history and the queue. */
    TP_LIST(uint64_t) trail; /* counted in entries */
    size_t told;
    bool *is_waiting;
    uint64_t *full;    /* the set of all the pieces */
    uint64_t *fitting; /* scratch space */

    uint32_t stuck; /* the cell that was last left with nothing */
    uint64_t work;  /* in steps */
    bool failed;    /* for want of memory, which `err` tells */
    struct tp_error *err;
};

/* Every cell may be any piece. Release it even after a failure. */
TP_MUST_CHECK bool tp_wave_open(struct tp_wave *wave, const struct tp_pieces *pieces,
                                struct tp_size size, int wrapped_axes, struct tp_error *err);

void tp_wave_release(struct tp_wave *wave);

static inline uint64_t *tp_wave_set(const struct tp_wave *wave, size_t cell)
{
    return wave->sets + cell * wave->pieces->words;
}

static inline uint32_t tp_wave_trail_cell(const struct tp_wave *wave, size_t entry)
{
    return (uint32_t)wave->trail.items[entry * (1 + wave->pieces->words)];
}

/* Leaves a cell out: it need fit nothing, and its piece means nothing. */
void tp_wave_excuse(struct tp_wave *wave, size_t cell);

/* Fits all the cells to one another, however their sets have been cut down so far. It returns as
 * tp_wave_spread does. */
bool tp_wave_settle(struct tp_wave *wave);

/* Call it before cutting down a cell's set. */
void tp_wave_announce(struct tp_wave *wave, uint32_t cell);

/* Call it when a cell has got pieces back, and then spread for good. */
void tp_wave_consult_neighbours(struct tp_wave *wave, uint32_t cell);

enum tp_spreading { TP_FOR_NOW, TP_FOR_GOOD }; /* the second leaves no trail */

/* Returns false if some cell is left with nothing, or on a failure. */
bool tp_wave_spread(struct tp_wave *wave, enum tp_spreading spreading);

/* Goes back to when the trail was this long. Its entries can be read until the next is made. */
void tp_wave_undo(struct tp_wave *wave, size_t mark);

#endif
