/* What a sample map teaches: every square window of it, as a piece that fits where it overlaps. */
#ifndef TP_GEN_SAMPLE_H
#define TP_GEN_SAMPLE_H

#include "gen/pieces.h"
#include "gen/pool.h"
#include "model/map.h"

enum { TP_MAX_WINDOW = 8 };

enum tp_symmetry { TP_AS_DRAWN, TP_MIRRORED, TP_ANY_WAY_ROUND };

struct tp_sample {                     /* all zeros is none */
    TP_LIST(struct tp_layer *) layers; /* the map's tile layers */
    struct tp_pool stacks;             /* a tile for each of those */
    int32_t side;
    struct tp_pool windows; /* by piece: a stack for each cell, by rows */
    struct tp_pieces pieces;
};

/* How many windows there are across and down a map that wraps on these axes. */
static inline struct tp_size tp_window_corners(struct tp_size size, int32_t side, int axes)
{
    return (struct tp_size){ size.width - (axes & 1 ? 0 : side - 1),
                             size.height - (axes & 2 ? 0 : side - 1) };
}

/* Windows go round the edges that the map wraps. Release it even after a failure. */
TP_MUST_CHECK bool tp_sample_study(struct tp_sample *sample, const struct tp_map *map, int32_t side,
                                   enum tp_symmetry symmetry, struct tp_error *err);

void tp_sample_release(struct tp_sample *sample);

#endif
