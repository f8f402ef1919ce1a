#include "gen/hands.h"

#include <string.h>

enum { WORD = 32 };

/* Goes through the pieces of a set. Start it as { set, length }. */
struct dealer {
    const uint32_t *set;
    size_t length, next;
    uint32_t rest; /* of the word before `next` */
    uint32_t piece;
};

static inline bool deal(struct dealer *dealer)
{
    while (!dealer->rest) {
        if (dealer->next == dealer->length)
            return false;
        dealer->rest = dealer->set[dealer->next++];
    }
    dealer->piece = (uint32_t)(dealer->next - 1) * WORD + (uint32_t)__builtin_ctz(dealer->rest);
    dealer->rest &= dealer->rest - 1;
    return true;
}

static struct dealer dealer_of(const struct tp_hands *hands, uint32_t hand)
{
    return (struct dealer){ .set = tp_pool_run(&hands->sets, hand), .length = hands->sets.length };
}

/* Entropy of the second order, which unlike Shannon's needs no logarithm, and so no library whose
 * last digit may differ. It is counted in quarters of a bit. */
static uint32_t doubt_of(struct tp_hands *hands, uint32_t hand)
{
    double sum = 0, squares = 0;
    size_t count = 0;
    for (struct dealer dealer = dealer_of(hands, hand); deal(&dealer); count++) {
        const double weight = hands->pieces->list.items[dealer.piece].weight;
        sum += weight;
        squares += weight * weight;
    }
    hands->work += count / 2;
    if (count <= 1)
        return 0;
    int bits;
    const double rest = frexp(sum * sum / squares, &bits);
    return (uint32_t)tp_clamp(4 * bits + (int)(8 * rest) - 7, 1, TP_DOUBTS - 1);
}

/* The number of the hand that is in the scratch space. */
static uint32_t keep(struct tp_hands *hands)
{
    uint32_t hand = TP_EMPTY_HAND;
    hands->work += 4 + hands->sets.length / 4;
    hands->failed =
        hands->failed || !tp_pool_number(&hands->sets, hands->scratch, &hand, hands->err);
    if (!hands->failed && hand == hands->list.count) {
        const struct tp_hand known = { { TP_ABSENT, TP_ABSENT, TP_ABSENT, TP_ABSENT },
                                       doubt_of(hands, hand) };
        hands->failed = !tp_list_push(&hands->list, known, hands->err);
    }
    return hands->failed ? TP_EMPTY_HAND : hand;
}

static void clear(struct tp_hands *hands)
{
    memset(hands->scratch, 0, hands->sets.length * sizeof *hands->scratch);
}

static void add(struct tp_hands *hands, uint32_t piece)
{
    hands->scratch[piece / WORD] |= 1U << piece % WORD;
}

static void load(struct tp_hands *hands, const uint32_t *set)
{
    memcpy(hands->scratch, set, hands->sets.length * sizeof *set);
}

uint32_t tp_hand_of_all(struct tp_hands *hands, tp_piece_test *test, const void *context)
{
    clear(hands);
    for (uint32_t piece = 0; piece < hands->pieces->list.count; piece++)
        if (!test || test(context, piece))
            add(hands, piece);
    return keep(hands);
}

uint32_t tp_hand_of_one(struct tp_hands *hands, uint32_t piece)
{
    clear(hands);
    add(hands, piece);
    return keep(hands);
}

uint32_t tp_hand_without(struct tp_hands *hands, uint32_t hand, uint32_t piece)
{
    load(hands, tp_pool_run(&hands->sets, hand));
    hands->scratch[piece / WORD] &= ~(1U << piece % WORD);
    return keep(hands);
}

uint32_t tp_hand_copy(struct tp_hands *to, const struct tp_hands *from, uint32_t hand)
{
    load(to, tp_pool_run(&from->sets, hand));
    return keep(to);
}

uint32_t tp_hand_first(const struct tp_hands *hands, uint32_t hand)
{
    struct dealer dealer = dealer_of(hands, hand);
    deal(&dealer);
    return dealer.piece;
}

uint32_t tp_hand_draw(const struct tp_hands *hands, uint32_t hand, struct tp_dice *dice)
{
    const struct tp_piece *pieces = hands->pieces->list.items;
    double total = 0;
    struct dealer dealer = dealer_of(hands, hand);
    while (deal(&dealer))
        total += pieces[dealer.piece].weight;
    double left = total * tp_chance_share(tp_roll(dice));
    for (dealer = dealer_of(hands, hand); left >= 0 && deal(&dealer);)
        left -= pieces[dealer.piece].weight;
    return dealer.piece;
}

uint32_t tp_hand_find_beside(struct tp_hands *hands, uint32_t hand, unsigned side)
{
    const unsigned facing = (side + TP_SIDES / 2) % TP_SIDES;
    const uint32_t *starts = hands->edge_starts[facing], *others = hands->by_edge[facing];
    clear(hands);
    for (struct dealer dealer = dealer_of(hands, hand); deal(&dealer); hands->work++) {
        const uint32_t edge = hands->pieces->list.items[dealer.piece].edges[side];
        uint32_t i = starts[edge];
        /* All the pieces with one edge go in together, so the first speaks for the rest. */
        if (i < starts[edge + 1] && !(hands->scratch[others[i] / WORD] >> others[i] % WORD & 1))
            for (; i < starts[edge + 1]; i++)
                add(hands, others[i]);
    }
    const uint32_t beside = keep(hands);
    return hands->list.items[hand].beside[side] = beside;
}

uint32_t tp_hand_find_both(struct tp_hands *hands, uint32_t a, uint32_t b)
{
    const uint32_t *first = tp_pool_run(&hands->sets, a), *second = tp_pool_run(&hands->sets, b);
    uint32_t *restrict both = hands->scratch, only_first = 0, only_second = 0;
    for (size_t i = 0, length = hands->sets.length; i < length; i++) {
        both[i] = first[i] & second[i];
        only_first |= both[i] ^ first[i];
        only_second |= both[i] ^ second[i];
    }
    return !only_first ? a : !only_second ? b : keep(hands);
}

/* A counting sort. */
static bool sort_by_edge(struct tp_hands *hands, unsigned side)
{
    const struct tp_pieces *pieces = hands->pieces;
    uint32_t *starts = hands->edge_starts[side] =
        tp_alloc(pieces->edge_count + 1, sizeof *starts, hands->err);
    if (!starts ||
        !(hands->by_edge[side] = tp_alloc(pieces->list.count, sizeof(uint32_t), hands->err)))
        return false;
    for (size_t i = 0; i < pieces->list.count; i++)
        starts[pieces->list.items[i].edges[side]]++;
    for (size_t edge = 1; edge <= pieces->edge_count; edge++)
        starts[edge] += starts[edge - 1];
    for (uint32_t i = 0; i < pieces->list.count; i++)
        hands->by_edge[side][--starts[pieces->list.items[i].edges[side]]] = i;
    return true;
}

bool tp_hands_open(struct tp_hands *hands, const struct tp_pieces *pieces, struct tp_error *err)
{
    const size_t length = pieces->list.count / WORD + 1;
    *hands = (struct tp_hands){ pieces, { .length = length }, .err = err };
    if (!(hands->scratch = tp_alloc(length, sizeof *hands->scratch, err)) ||
        !(hands->meetings = tp_alloc(1 << TP_MEETING_BITS, sizeof *hands->meetings, err)))
        return false;
    for (unsigned side = 0; side < TP_SIDES; side++)
        if (!sort_by_edge(hands, side))
            return false;
    keep(hands);
    hands->full = tp_hand_of_all(hands, NULL, NULL);
    return !hands->failed;
}

void tp_hands_release(struct tp_hands *hands)
{
    tp_pool_release(&hands->sets);
    tp_free_all(hands->list.items, hands->meetings, hands->scratch);
    for (unsigned side = 0; side < TP_SIDES; side++)
        tp_free_all(hands->by_edge[side], hands->edge_starts[side]);
}
