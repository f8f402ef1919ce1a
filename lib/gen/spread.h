/* The regions that can be walked among some parts, each in order of distance from its first cell.
 * lib/move finds regions too, but on a map, and a sketch is not one yet. */
#ifndef TP_GEN_SPREAD_H
#define TP_GEN_SPREAD_H

#include "gen/sketch.h"

struct tp_stretch { /* of `places` */
    uint32_t first, count;
};

struct tp_spread {    /* all zeros is none; it may be used again for cells of the same size */
    uint32_t stride;  /* a place is in rows that have a rim of one cell all round */
    uint32_t *places; /* of every passable cell; it has room for all the others too */
    uint8_t *unseen;  /* by place */
    struct tp_stretch largest;
    TP_LIST(struct tp_stretch) regions;
};

/* Release it even after a failure. */
TP_MUST_CHECK bool tp_spread_over(struct tp_spread *spread, const uint8_t *parts,
                                  struct tp_size size, struct tp_error *err);

static inline struct tp_point tp_spread_cell(const struct tp_spread *spread, uint32_t place)
{
    return (struct tp_point){ (int32_t)(place % spread->stride) - 1,
                              (int32_t)(place / spread->stride) - 1 };
}

void tp_spread_release(struct tp_spread *spread);

/* For sets that are being joined, in which each member names another and the leader itself. */
static inline uint32_t tp_leader_of(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member)
        member = leaders[member] = leaders[leaders[member]];
    return member;
}

#endif
