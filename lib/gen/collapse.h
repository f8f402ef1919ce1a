/* Wave function collapse: a piece for each cell of a grid, so that all fit their neighbours.
 *
 * A cell with the least choice is decided, and what that rules out spreads. At a dead end it takes
 * back its last few choices. If that is not enough it forgets a patch around the place, which grows
 * each time that it fails there, until it is the whole grid and the search is exhaustive. */
#ifndef TP_GEN_COLLAPSE_H
#define TP_GEN_COLLAPSE_H

#include "gen/wave.h"

enum tp_outcome {
    TP_COLLAPSED,  /* each cell's set has one piece */
    TP_CORNERED,   /* nothing fits at the wave's `stuck`, before any choice is made */
    TP_IMPOSSIBLE, /* every choice was tried */
    TP_GIVEN_UP,
};

/* The wave's sets may have been cut down, with nothing announced. `effort` is in steps. */
TP_MUST_CHECK bool tp_collapse(struct tp_wave *wave, uint64_t seed, uint64_t effort,
                               enum tp_outcome *outcome, struct tp_error *err);

#endif
