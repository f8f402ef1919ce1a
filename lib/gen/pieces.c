#include "gen/pieces.h"

struct members {
    const uint32_t *next, *end;
};

static inline struct members with_edge(const struct tp_pieces *pieces, unsigned side, uint32_t edge)
{
    const uint32_t *starts = pieces->edge_starts[side % TP_SIDES];
    const uint32_t *all = pieces->by_edge[side % TP_SIDES];
    return (struct members){ all + starts[edge], all + starts[edge + 1] };
}

static inline struct members facing(const struct tp_pieces *pieces, size_t piece, unsigned side)
{
    return with_edge(pieces, side + TP_SIDES / 2, pieces->list.items[piece].edges[side]);
}

static inline bool holds(const uint64_t *set, size_t piece)
{
    return set[piece / TP_SET_WORD] >> piece % TP_SET_WORD & 1;
}

static inline size_t lowest(size_t word, uint64_t bits)
{
    return word * TP_SET_WORD + (size_t)__builtin_ctzll(bits);
}

/* All the pieces with one edge come and go together, so the first speaks for the rest. */
static inline void allow_beside(const struct tp_pieces *pieces, size_t piece, uint64_t *fitting)
{
    for (unsigned side = 0; side < TP_SIDES; side++, fitting += pieces->words) {
        struct members others = facing(pieces, piece, side);
        if (others.next < others.end && !holds(fitting, *others.next))
            while (others.next < others.end)
                tp_set_add(fitting, *others.next++);
    }
}

static inline void forbid_beside(const struct tp_pieces *pieces, size_t lost, const uint64_t *set,
                                 uint64_t *fitting)
{
    for (unsigned side = 0; side < TP_SIDES; side++, fitting += pieces->words) {
        struct members others = facing(pieces, lost, side),
                       alike = with_edge(pieces, side, pieces->list.items[lost].edges[side]);
        if (others.next == others.end || !holds(fitting, *others.next))
            continue;
        while (alike.next < alike.end && !holds(set, *alike.next))
            alike.next++;
        while (alike.next == alike.end && others.next < others.end)
            tp_set_remove(fitting, *others.next++);
    }
}

/* It goes through the pieces that were lost or those that are left, whichever are fewer. So all
 * that ever happens to a cell takes no longer than to go through the pieces once. */
TP_VECTORISED size_t tp_pieces_beside(const struct tp_pieces *pieces, const uint64_t *old,
                                      const uint64_t *set, uint64_t *restrict fitting)
{
    const size_t words = pieces->words, left = tp_set_count(set, words);
    const size_t lost = tp_set_count(old, words) - left;
    const bool goes_by_loss = lost > 0 && lost < left;
    memset(fitting, goes_by_loss ? UINT8_MAX : 0, TP_SIDES * words * sizeof *fitting);
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = goes_by_loss ? old[word] & ~set[word] : set[word]; bits;
             bits &= bits - 1) {
            if (goes_by_loss)
                forbid_beside(pieces, lowest(word, bits), set, fitting);
            else
                allow_beside(pieces, lowest(word, bits), fitting);
        }
    }
    return words / 4 + (goes_by_loss ? lost : left);
}

uint32_t tp_set_first(const uint64_t *set)
{
    size_t word = 0;
    while (!set[word])
        word++;
    return (uint32_t)lowest(word, set[word]);
}

uint32_t tp_set_draw(const struct tp_pieces *pieces, const uint64_t *set, struct tp_dice *dice)
{
    double left = 0;
    size_t piece = 0;
    for (size_t word = 0; word < pieces->words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1)
            left += pieces->list.items[lowest(word, bits)].weight;
    left *= tp_chance_share(tp_roll(dice));
    for (size_t word = 0; word < pieces->words; word++)
        for (uint64_t bits = set[word]; bits && left >= 0; bits &= bits - 1)
            left -= pieces->list.items[piece = lowest(word, bits)].weight;
    return (uint32_t)piece;
}

/* A counting sort. */
static bool sort_by_edge(struct tp_pieces *pieces, unsigned side, struct tp_error *err)
{
    uint32_t *starts = pieces->edge_starts[side] =
        tp_alloc(pieces->edge_count + 1, sizeof *starts, err);
    if (!starts || !(pieces->by_edge[side] = tp_alloc(pieces->list.count, sizeof *starts, err)))
        return false;
    for (size_t i = 0; i < pieces->list.count; i++)
        starts[pieces->list.items[i].edges[side]]++;
    for (size_t edge = 1; edge <= pieces->edge_count; edge++)
        starts[edge] += starts[edge - 1];
    for (uint32_t i = 0; i < pieces->list.count; i++)
        pieces->by_edge[side][--starts[pieces->list.items[i].edges[side]]] = i;
    return true;
}

/* Each row is that of one piece, joined to the row of the value without it. */
static bool fill_table(struct tp_pieces *pieces, struct tp_error *err)
{
    const size_t length = TP_SIDES * pieces->words, bytes = (pieces->list.count + 7) / 8;
    if (!(pieces->table = tp_alloc(bytes << 8, length * sizeof *pieces->table, err)))
        return false;
    for (size_t piece = 0; piece < pieces->list.count; piece++) {
        uint64_t *rows = pieces->table + (piece / 8 << 8) * length;
        const size_t own = (size_t)1 << piece % 8;
        allow_beside(pieces, piece, rows + own * length);
        for (size_t rest = 1; rest < own; rest++)
            for (size_t i = 0; i < length; i++)
                rows[(own + rest) * length + i] = rows[own * length + i] | rows[rest * length + i];
    }
    return true;
}

bool tp_pieces_prepare(struct tp_pieces *pieces, struct tp_error *err)
{
    pieces->words = (pieces->list.count + 2 * (size_t)TP_SET_WORD - 1) / TP_SET_WORD / 2 * 2;
    for (unsigned side = 0; side < TP_SIDES; side++)
        if (!sort_by_edge(pieces, side, err))
            return false;
    return pieces->words > TP_TABLED_WORDS || fill_table(pieces, err);
}

void tp_pieces_release(struct tp_pieces *pieces)
{
    tp_free_all(pieces->list.items, pieces->table);
    for (unsigned side = 0; side < TP_SIDES; side++)
        tp_free_all(pieces->by_edge[side], pieces->edge_starts[side]);
}
