/* A hand is a set of pieces: those that a cell may still be. The same few hands come up again and
 * again, so each is kept once, a cell holds only its number, and what is worked out for a hand is
 * remembered. Most steps of wave function collapse are then two look-ups, however many the pieces.
 */
#ifndef TP_GEN_HANDS_H
#define TP_GEN_HANDS_H

#include "base/memory.h"
#include "gen/dice.h"
#include "gen/pool.h"

enum { TP_SIDES = 4 }; /* clockwise from the north */

/* Two pieces may lie side by side if the edges that meet have the same number. */
struct tp_piece {
    uint32_t edges[TP_SIDES];
    double weight; /* above 0 */
};

struct tp_pieces { /* free the list's items */
    TP_LIST(struct tp_piece) list;
    size_t edge_count;
};

enum { TP_EMPTY_HAND = 0 };
enum { TP_DOUBTS = 64, TP_MEETING_BITS = 15 };

struct tp_hand {
    uint32_t beside[TP_SIDES]; /* the hand of all that fits there, or TP_ABSENT until it is asked */
    uint32_t doubt; /* below TP_DOUBTS: 0 with one piece left, and more with more choice */
};

struct tp_meeting {
    uint32_t a, b, both;
};

/* A failure is remembered, and from then on every answer is the empty hand. */
struct tp_hands { /* all zeros is none */
    const struct tp_pieces *pieces;
    struct tp_pool sets; /* a bit for each piece */
    TP_LIST(struct tp_hand) list;
    uint32_t full;
    struct tp_meeting *meetings; /* the latest of those that share a slot */

    uint32_t *by_edge[TP_SIDES], *edge_starts[TP_SIDES]; /* the pieces that have each edge there */
    uint32_t *scratch;
    uint64_t work; /* about as many steps as it has all taken */
    bool failed;
    struct tp_error *err;
};

/* Release them even after a failure. */
TP_MUST_CHECK bool tp_hands_open(struct tp_hands *hands, const struct tp_pieces *pieces,
                                 struct tp_error *err);

void tp_hands_release(struct tp_hands *hands);

typedef bool tp_piece_test(const void *context, uint32_t piece);

uint32_t tp_hand_of_all(struct tp_hands *hands, tp_piece_test *test, const void *context);
uint32_t tp_hand_of_one(struct tp_hands *hands, uint32_t piece);
uint32_t tp_hand_without(struct tp_hands *hands, uint32_t hand, uint32_t piece);

/* The same hand among others, which are for the same pieces. */
uint32_t tp_hand_copy(struct tp_hands *to, const struct tp_hands *from, uint32_t hand);

uint32_t tp_hand_first(const struct tp_hands *hands, uint32_t hand);

/* By weight. */
uint32_t tp_hand_draw(const struct tp_hands *hands, uint32_t hand, struct tp_dice *dice);

/* The slow halves of the two below. */
uint32_t tp_hand_find_beside(struct tp_hands *hands, uint32_t hand, unsigned side);
uint32_t tp_hand_find_both(struct tp_hands *hands, uint32_t a, uint32_t b);

static inline uint32_t tp_hand_beside(struct tp_hands *hands, uint32_t hand, unsigned side)
{
    const uint32_t known = hands->list.items[hand].beside[side];
    return known != TP_ABSENT ? known : tp_hand_find_beside(hands, hand, side);
}

/* The pieces that are in both. */
static inline uint32_t tp_hand_both(struct tp_hands *hands, uint32_t a, uint32_t b)
{
    struct tp_meeting *meeting =
        &hands->meetings[(a * 0x9e3779b1U + b * 0x85ebca6bU) >> (32 - TP_MEETING_BITS)];
    if (meeting->a != a || meeting->b != b)
        *meeting = (struct tp_meeting){ a, b, tp_hand_find_both(hands, a, b) };
    return meeting->both;
}

#endif
