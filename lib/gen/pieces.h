/* The pieces of a puzzle, and which of them may lie beside a cell that is one of a set. A set is an
 * array of words, with a bit for each piece. */
#ifndef TP_GEN_PIECES_H
#define TP_GEN_PIECES_H

#include <string.h>

#include "base/memory.h"
#include "gen/dice.h"

enum { TP_SIDES = 4 }; /* clockwise from the north */
enum { TP_SET_WORD = 64, TP_TABLED_WORDS = 4 };

/* Two pieces may lie side by side if the edges that meet have the same number. */
struct tp_piece {
    uint32_t edges[TP_SIDES];
    double weight; /* above 0 */
};

struct tp_pieces { /* all zeros is none; fill in the first two, and then prepare it */
    TP_LIST(struct tp_piece) list;
    size_t edge_count;

    size_t words;    /* in a set: 2, 4, or more */
    uint64_t *table; /* for few pieces: by a set's byte and its value, what fits at each side */
    uint32_t *by_edge[TP_SIDES], *edge_starts[TP_SIDES]; /* the pieces that have each edge there */
};

/* Release them even after a failure. */
TP_MUST_CHECK bool tp_pieces_prepare(struct tp_pieces *pieces, struct tp_error *err);

void tp_pieces_release(struct tp_pieces *pieces);

static inline void tp_set_add(uint64_t *set, size_t piece)
{
    set[piece / TP_SET_WORD] |= 1ULL << piece % TP_SET_WORD;
}

static inline void tp_set_remove(uint64_t *set, size_t piece)
{
    set[piece / TP_SET_WORD] &= ~(1ULL << piece % TP_SET_WORD);
}

static inline size_t tp_set_count(const uint64_t *set, size_t words)
{
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += (size_t)__builtin_popcountll(set[i]);
    return count;
}

/* Neither of these takes an empty set. The second chooses by weight. */
uint32_t tp_set_first(const uint64_t *set);
uint32_t tp_set_draw(const struct tp_pieces *pieces, const uint64_t *set, struct tp_dice *dice);

/* Gives a set for each side, to which the neighbour there must be cut down, and returns about how
 * many steps that took. The neighbours already fit `old`, unless it is the same as `set`. */
size_t tp_pieces_beside(const struct tp_pieces *pieces, const uint64_t *old, const uint64_t *set,
                        uint64_t *restrict fitting);

/* The same from the table, with no branch that depends on the set. `words` is the pieces' own. */
static inline void tp_pieces_look_up(const struct tp_pieces *pieces, size_t words,
                                     const uint64_t *set, uint64_t *restrict fitting)
{
    uint64_t sum[TP_SIDES * TP_TABLED_WORDS] = { 0 };
    for (size_t byte = 0; 8 * byte < pieces->list.count; byte++) {
        const size_t value = set[byte / 8] >> byte % 8 * 8 & UINT8_MAX;
        const uint64_t *row = pieces->table + (byte << 8 | value) * TP_SIDES * words;
        for (size_t i = 0; i < TP_SIDES * words; i++)
            sum[i] |= row[i];
    }
    memcpy(fitting, sum, TP_SIDES * words * sizeof *sum);
}

#endif
