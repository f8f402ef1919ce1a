#include "move/rings.h"

#include "move/bucket.h"

/* A bucket spans the least that a step can cost, so its cells may be taken in any order. The
 * buckets form a ring that a step cannot go round.
 *
 * The front of a large flood outgrows the processor's cache, so each band of rows has a ring of its
 * own, and the band that is furthest behind runs for a stint of turns. A few cells near a band's
 * edge are thus taken too soon, and are taken again when a cheaper way arrives. */

enum { MAX_RING = 1 << 12, BAND_ROWS = 256, STINT = 16, HANDFUL = 64 };

#define NO_TURN SIZE_MAX

typedef double four_costs __attribute__((vector_size(32), aligned(8), may_alias));
typedef int32_t four_ints __attribute__((vector_size(16)));
typedef int64_t four_masks __attribute__((vector_size(32)));
typedef tp_place eight_places __attribute__((vector_size(32), aligned(4), may_alias));

struct rings {
    const struct tp_board *board;
    double *costs;
    double turns_per_cost;
    unsigned band_shift; /* from a place to its band */
    size_t band_count, ring_size;
    struct tp_bucket *buckets;
    size_t *first_turns;               /* by band: when its earliest cell is due, or NO_TURN */
    eight_places steps[UINT8_MAX + 1]; /* by a set of directions: their offsets, side by side */
};

static double turns_in_ring(const struct tp_board *board)
{
    return board->most_cost * M_SQRT2 / board->least_cost + 3 + STINT;
}

bool tp_rings_suit(const struct tp_board *board, struct tp_flood flood)
{
    return flood.turns == 0 && !board->stops && board->least_cost > 1e-100 &&
           turns_in_ring(board) <= MAX_RING;
}

static size_t turn_due(const struct rings *rings, tp_place place)
{
    return (size_t)(int64_t)(rings->costs[place] * rings->turns_per_cost);
}

static struct tp_bucket *bucket_of(const struct rings *rings, size_t band, size_t turn)
{
    return &rings->buckets[band * rings->ring_size + (turn & (rings->ring_size - 1))];
}

static inline bool enqueue(struct rings *rings, tp_place place, struct tp_error *err)
{
    const size_t band = place >> rings->band_shift, due = turn_due(rings, place);
    if (due < rings->first_turns[band])
        rings->first_turns[band] = due;
    return tp_bucket_push(bucket_of(rings, band, due), place, err);
}

/* Lists the neighbours that are better reached from these cells, and returns how many. Whether one
 * is is a toss-up, so nothing branches on it. */
static size_t spread(const struct rings *rings, const tp_place *places, size_t count,
                     tp_place *bettered)
{
    const struct tp_board *board = rings->board;
    double *costs = rings->costs;
    size_t found = 0;
    for (const tp_place *from = places; from < places + count; from++) {
        const int32_t *offsets = tp_board_offsets(board, *from);
        for (unsigned exits = board->exits[*from]; exits; exits &= exits - 1) {
            const int way = __builtin_ctz(exits);
            const tp_place to = bettered[found] = tp_board_step(board, *from, offsets[way]);
            const double cost = costs[*from] + tp_board_cost(board, to) * board->lengths[way];
            found += cost < costs[to];
            costs[to] = TP_MIN(cost, costs[to]);
        }
    }
    return found;
}

/* Takes the neighbours a row at a time, and returns the directions of those that it bettered. */
static inline uint8_t better_rows(const struct tp_board *board, double *costs, tp_place from)
{
    static const four_masks ways[] = { { 1 << TP_NW, 1 << TP_N, 1 << TP_NE },
                                       { 1 << TP_W, 0, 1 << TP_E },
                                       { 1 << TP_SW, 1 << TP_S, 1 << TP_SE } };
    static const four_costs lengths[] = { { M_SQRT2, 1, M_SQRT2 },
                                          { 1, 0, 1 },
                                          { M_SQRT2, 1, M_SQRT2 } };
    const double here = costs[from], *prices = board->grade_costs;
    const uint32_t exits = board->exits[from];
    const size_t stride = board->stride;
    const uint8_t *all_grades = board->grades;
    four_masks bettered = { 0 };
    for (size_t row = 0, left = from - stride - 1; row < TP_COUNT(ways); row++, left += stride) {
        const uint8_t *grades = all_grades + left;
        const four_ints whole = { grades[0], grades[1], grades[2], grades[3] };
        const four_costs entering =
            board->has_whole_costs
                ? (four_costs){ whole[0], whole[1], whole[2], whole[3] }
                : (four_costs){ prices[grades[0]], prices[grades[1]], prices[grades[2]] };
        four_costs *known = (four_costs *)&costs[left];
        /* A closed way offers NaN. It is tested by halves, which any processor can compare. */
        const four_masks is_closed =
            (four_masks)(((eight_places)(ways[row] | ways[row] << 32) & exits) == 0);
        const four_costs offered =
            (four_costs)((four_masks)(here + entering * lengths[row]) | is_closed);
        const four_masks is_better = offered < *known;
        *known =
            (four_costs)(((four_masks)offered & is_better) | ((four_masks)*known & ~is_better));
        bettered |= is_better & ways[row];
    }
    return (uint8_t)(bettered[0] | bettered[1] | bettered[2]);
}

/* The same as `spread`, for a plain board. */
TP_VECTORISED static size_t spread_by_rows(const struct rings *rings, const tp_place *places,
                                           size_t count, tp_place *bettered)
{
    const struct tp_board *board = rings->board;
    const tp_place last = board->size,
                   ahead[] = { -(3 * board->stride), -8U, 8, 3 * board->stride };
    double *costs = rings->costs;
    uint8_t ways[HANDFUL];
    for (size_t i = 0; i < count; i++) {
        for (size_t side = 0; side < TP_COUNT(ahead); side++)
            __builtin_prefetch(&costs[TP_MIN(places[i] + ahead[side], last)]);
        ways[i] = better_rows(board, costs, places[i]);
    }
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        *(eight_places *)&bettered[found] = rings->steps[ways[i]] + places[i];
        found += (size_t)__builtin_popcount(ways[i]);
    }
    return found;
}

static bool take_handful(struct rings *rings, struct tp_bucket *bucket, size_t turn,
                         struct tp_error *err)
{
    tp_place places[HANDFUL] = { 0 }, bettered[HANDFUL * TP_DIRECTIONS];
    const tp_place *end = bucket->next;
    size_t count = 0;
    bucket->next -= TP_MIN(tp_bucket_count(bucket), HANDFUL);
    for (const tp_place *at = bucket->next; at < end; at++) {
        places[count] = *at;
        count += turn_due(rings, *at) == turn; /* or else a cheaper way has reached it since */
    }
    const size_t found =
        (tp_board_is_plain(rings->board) ? spread_by_rows : spread)(rings, places, count, bettered);
    for (size_t i = 0; i < found; i++)
        if (!enqueue(rings, bettered[i], err))
            return false;
    return true;
}

static bool run_stint(struct rings *rings, size_t band, struct tp_error *err)
{
    const size_t first = rings->first_turns[band];
    for (size_t turn = first; turn < first + rings->ring_size; turn++) {
        struct tp_bucket *bucket = bucket_of(rings, band, turn);
        while (tp_bucket_count(bucket) > 0) {
            rings->first_turns[band] = turn;
            if (turn >= first + STINT)
                return true;
            if (!take_handful(rings, bucket, turn, err))
                return false;
        }
    }
    rings->first_turns[band] = NO_TURN;
    return true;
}

static bool run_stints(struct rings *rings, double limit, struct tp_error *err)
{
    for (;;) {
        size_t band = 0;
        for (size_t i = 1; i < rings->band_count; i++)
            band = rings->first_turns[i] < rings->first_turns[band] ? i : band;
        const size_t turn = rings->first_turns[band];
        if (turn == NO_TURN || (double)turn > limit * rings->turns_per_cost)
            return true;
        if (!run_stint(rings, band, err))
            return false;
    }
}

static void lay_out(struct rings *rings, const struct tp_board *board)
{
    *rings = (struct rings){ board, .turns_per_cost = 1 / board->least_cost, .ring_size = 1 };
    while ((double)rings->ring_size < turns_in_ring(board))
        rings->ring_size *= 2;
    while (2U << rings->band_shift <= board->stride * BAND_ROWS)
        rings->band_shift++;
    rings->band_count = (board->size >> rings->band_shift) + 1;
    for (unsigned way = 0; way < TP_DIRECTIONS; way++) {
        for (unsigned earlier = 0; earlier < 1U << way; earlier++) {
            eight_places *steps = &rings->steps[earlier | 1U << way];
            *steps = rings->steps[earlier];
            (*steps)[__builtin_popcount(earlier)] = (tp_place)board->offsets[0][way];
        }
    }
}

bool tp_flood_by_rings(const struct tp_board *board, struct tp_flood flood, double *costs,
                       struct tp_error *err)
{
    struct rings rings;
    lay_out(&rings, board);
    rings.costs = costs;
    const double limit = tp_with_slack(flood.budget);
    const size_t bucket_count = rings.band_count * rings.ring_size;
    bool sound = (rings.buckets = tp_alloc(bucket_count, sizeof *rings.buckets, err)) &&
                 (rings.first_turns = tp_alloc(rings.band_count, sizeof *rings.first_turns, err));
    for (size_t band = 0; sound && band < rings.band_count; band++)
        rings.first_turns[band] = NO_TURN;
    for (size_t i = 0; sound && i < flood.source_count; i++)
        sound = enqueue(&rings, tp_board_place(board, flood.sources[i]), err);
    sound = sound && run_stints(&rings, limit, err);
    for (tp_place place = 0; limit < INFINITY && place < board->size; place++)
        costs[place] = costs[place] <= limit ? costs[place] : INFINITY;

    for (size_t i = 0; rings.buckets && i < bucket_count; i++)
        free(rings.buckets[i].start);
    free(rings.buckets);
    free(rings.first_turns);
    return sound;
}
