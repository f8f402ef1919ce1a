#include "gen/wave.h"

#include <string.h>

#include "gen/sketch.h"

enum { FIRST_PATIENCE = 8, DISTRICT = 8, LONGEST_TRAIL = 1 << 18, SPARE_BYTES = 32 << 20 };

bool tp_wave_open(struct tp_wave *wave, const struct tp_pieces *pieces, struct tp_size size,
                  bool wraps, struct tp_error *err)
{
    const struct tp_rect area = tp_rect_of_size(size);
    const uint32_t width = (uint32_t)size.width, count = (uint32_t)tp_rect_count(area);
    *wave = (struct tp_wave){ .area = area,
                              .wraps = wraps,
                              .steps = { -width, 1, width, -1U, count, -width, -count, width } };
    if (!tp_hands_open(&wave->hands, pieces, err) ||
        !(wave->cells = tp_alloc(count, sizeof *wave->cells, err)) ||
        !(wave->links = tp_alloc(count, 1, err)))
        return false;
    for (int32_t y = 0, i = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++, i++) {
            const int edges =
                (y == 0) | (x == size.width - 1) << 1 | (y == size.height - 1) << 2 | (x == 0) << 3;
            wave->links[i] = (uint8_t)(wraps ? 0xf | edges << TP_SIDES : 0xf & ~edges);
            wave->cells[i] = wave->hands.full;
        }
    }
    return true;
}

static inline bool has_neighbour(const struct tp_wave *wave, uint32_t cell, unsigned side)
{
    return wave->links[cell] >> side & 1;
}

static inline uint32_t neighbour(const struct tp_wave *wave, uint32_t cell, unsigned side)
{
    return cell + wave->steps[side] +
           (wave->links[cell] >> (TP_SIDES + side) & 1 ? wave->steps[TP_SIDES + side] : 0);
}

void tp_wave_excuse(struct tp_wave *wave, size_t cell)
{
    for (unsigned side = 0; side < TP_SIDES; side++)
        if (has_neighbour(wave, (uint32_t)cell, side))
            wave->links[neighbour(wave, (uint32_t)cell, side)] &=
                (uint8_t) ~(1U << (side + TP_SIDES / 2) % TP_SIDES);
    wave->links[cell] = 0;
    wave->cells[cell] = tp_hand_of_one(&wave->hands, 0);
}

void tp_wave_release(struct tp_wave *wave)
{
    tp_hands_release(&wave->hands);
    tp_free_all(wave->cells, wave->links);
}

struct change {
    uint32_t cell, old_hand;
};

struct choice {
    uint32_t cell, piece;
    size_t mark; /* the length of the trail before it */
};

struct solver {
    struct tp_wave *wave;
    struct tp_hands *hands;
    struct tp_dice dice;
    uint32_t count;
    uint32_t *firsts; /* by cell: its hand before any choice was made */

    /* The cells whose neighbours have yet to hear that they changed */
    uint32_t *ring, head, waiting;
    bool *is_waiting;
    uint32_t stuck; /* where the last dead end was */

    /* The cells to decide. One may be in several lists, and counts only in that of its doubt. */
    TP_LIST(uint32_t) agenda[TP_DOUBTS];
    uint64_t filled;    /* a bit for each list that has any */
    uint8_t *listed_in; /* by cell */
    uint32_t scanned;   /* each cell before this is decided or listed */

    TP_LIST(struct change) trail;
    TP_LIST(struct choice) choices;
    bool is_exhaustive; /* taking back every choice would leave the cells as they first were */
    size_t setbacks, patience, deepest;

    struct tp_rect districts;
    uint8_t *failures; /* by district */
    size_t most_hands;
};

/* Spreading */

static inline void announce(struct solver *solver, uint32_t cell)
{
    if (solver->is_waiting[cell])
        return;
    const uint32_t tail = solver->head + solver->waiting++;
    solver->ring[tail < solver->count ? tail : tail - solver->count] = cell;
    solver->is_waiting[cell] = true;
}

/* Returns false if that leaves it nothing. */
static inline bool change(struct solver *solver, uint32_t cell, uint32_t hand)
{
    const struct change made = { cell, solver->wave->cells[cell] };
    if (hand == TP_EMPTY_HAND) {
        solver->stuck = cell;
        return false;
    }
    if (solver->trail.count < solver->trail.capacity)
        solver->trail.items[solver->trail.count++] = made;
    else
        solver->hands->failed |= !tp_list_push(&solver->trail, made, solver->hands->err);
    solver->wave->cells[cell] = hand;
    announce(solver, cell);
    return true;
}

/* Returns false at a dead end. Unless it `keeps_trail`, nothing can be taken back. */
static bool spread(struct solver *solver, bool keeps_trail)
{
    const struct tp_wave *wave = solver->wave;
    struct tp_hands *hands = solver->hands;
    bool fits = true;
    for (; solver->waiting > 0; hands->work++) {
        const uint32_t cell = solver->ring[solver->head], hand = wave->cells[cell];
        solver->head = solver->head + 1 < solver->count ? solver->head + 1 : 0;
        solver->waiting--;
        solver->is_waiting[cell] = false;
#pragma GCC unroll 4
        for (unsigned side = 0; side < TP_SIDES; side++) {
            if (!fits || !has_neighbour(wave, cell, side))
                continue;
            const uint32_t next = neighbour(wave, cell, side), old = wave->cells[next];
            const uint32_t left = tp_hand_both(hands, old, tp_hand_beside(hands, hand, side));
            fits = left == old || change(solver, next, left);
        }
        solver->trail.count = keeps_trail ? solver->trail.count : 0;
    }
    return fits;
}

/* The agenda */

static uint32_t doubt_at(const struct solver *solver, uint32_t cell)
{
    return solver->hands->list.items[solver->wave->cells[cell]].doubt;
}

static void enlist(struct solver *solver, uint32_t cell)
{
    const uint32_t doubt = doubt_at(solver, cell);
    if (doubt == 0 || doubt == solver->listed_in[cell])
        return;
    solver->listed_in[cell] = (uint8_t)doubt;
    solver->filled |= 1ULL << doubt;
    solver->hands->failed |= !tp_list_push(&solver->agenda[doubt], cell, solver->hands->err);
}

/* Returns false when all are decided. Among equals it is chance that picks, or the map would show
 * the order that it grew in. */
static bool find_next(struct solver *solver, uint32_t *cell)
{
    while (solver->filled && !solver->hands->failed) {
        const uint32_t doubt = (uint32_t)__builtin_ctzll(solver->filled);
        uint32_t *cells = solver->agenda[doubt].items;
        const size_t last = --solver->agenda[doubt].count;
        uint32_t *picked = &cells[last - tp_roll_below(&solver->dice, TP_MIN(last + 1, 64))];
        *cell = *picked;
        *picked = cells[last];
        solver->filled &= ~((uint64_t)(last == 0) << doubt);
        if (solver->listed_in[*cell] == doubt)
            solver->listed_in[*cell] = 0;
        if (doubt_at(solver, *cell) == doubt)
            return true;
    }
    while (solver->scanned < solver->count && doubt_at(solver, solver->scanned) == 0)
        solver->scanned++;
    *cell = solver->scanned;
    return *cell < solver->count;
}

/* Choosing, and taking back */

static void undo(struct solver *solver, size_t mark)
{
    const size_t end = solver->trail.count;
    for (size_t i = end; i-- > mark;)
        solver->wave->cells[solver->trail.items[i].cell] = solver->trail.items[i].old_hand;
    for (size_t i = mark; i < end; i++)
        enlist(solver, solver->trail.items[i].cell);
    solver->trail.count = mark;
}

/* At a dead end it leaves all as it was, and returns false. */
static bool try_hand(struct solver *solver, uint32_t cell, uint32_t hand)
{
    const size_t mark = solver->trail.count;
    if (!change(solver, cell, hand) || !spread(solver, true)) {
        undo(solver, mark);
        return false;
    }
    for (size_t i = mark; i < solver->trail.count; i++)
        enlist(solver, solver->trail.items[i].cell);
    return true;
}

static void commit(struct solver *solver)
{
    solver->trail.count = solver->choices.count = solver->setbacks = solver->deepest = 0;
    solver->is_exhaustive = false;
}

/* The cells around a patch fitted what was there before, so filling it again cannot fail at once.
 */
static void forget_patch(struct solver *solver)
{
    struct tp_wave *wave = solver->wave;
    const struct tp_rect area = wave->area;
    const struct tp_point middle = tp_rect_point(area, solver->stuck);
    uint8_t *failures =
        &solver
             ->failures[tp_rect_index(solver->districts, middle.x / DISTRICT, middle.y / DISTRICT)];
    const int32_t radius = (2 + *failures % 2) << *failures / 2;
    struct tp_rect patch = tp_rect_grown(tp_rect_of_point(middle), radius);
    patch = wave->wraps ? (struct tp_rect){ patch.x, patch.y, TP_MIN(patch.width, area.width),
                                            TP_MIN(patch.height, area.height) }
                        : tp_rect_overlap(patch, area);
    const bool is_whole = tp_rect_count(patch) == solver->count;
    *failures += !is_whole;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < tp_rect_count(patch); i++) {
            const struct tp_point at = tp_rect_point(patch, i);
            const uint32_t cell = (uint32_t)tp_wrapped_index(area, at.x, at.y);
            if (pass == 1) {
                enlist(solver, cell);
                continue;
            }
            wave->cells[cell] = solver->firsts[cell];
            for (unsigned side = 0; side < TP_SIDES; side++)
                if (has_neighbour(wave, cell, side))
                    announce(solver, neighbour(wave, cell, side));
        }
        spread(solver, false);
    }
    commit(solver);
    solver->is_exhaustive = is_whole;
    solver->patience *= is_whole ? 2 : 1;
}

/* Returns false once it is certain that there is no way out. */
static bool recover(struct solver *solver)
{
    if (solver->choices.count > solver->deepest) {
        solver->deepest = solver->choices.count;
        solver->setbacks = 0;
    }
    while (solver->choices.count > 0 && solver->setbacks++ < solver->patience) {
        const struct choice last = solver->choices.items[--solver->choices.count];
        undo(solver, last.mark);
        if (try_hand(solver, last.cell,
                     tp_hand_without(solver->hands, solver->wave->cells[last.cell], last.piece)))
            return true;
    }
    if (solver->choices.count == 0 && solver->is_exhaustive)
        return false;
    forget_patch(solver);
    return true;
}

/* Memory */

static void keep_hand(struct tp_hands *fresh, const struct tp_hands *old, uint32_t *numbers,
                      uint32_t *hand)
{
    if (numbers[*hand] == TP_EMPTY_HAND)
        numbers[*hand] = tp_hand_copy(fresh, old, *hand);
    *hand = numbers[*hand];
}

static void allow_hands(struct solver *solver)
{
    const size_t size = solver->hands->sets.length * sizeof(uint32_t) + 64;
    solver->most_hands =
        2 * solver->hands->list.count + (SPARE_BYTES + 16 * (size_t)solver->count) / size;
}

/* With thousands of pieces, new hands never stop coming. This drops those that no cell holds. */
static void sweep_hands(struct solver *solver)
{
    struct tp_hands *old = solver->hands, fresh = { 0 };
    uint32_t *numbers = tp_alloc(old->list.count, sizeof *numbers, old->err);
    if (numbers && tp_hands_open(&fresh, old->pieces, old->err)) {
        for (uint32_t cell = 0; cell < solver->count; cell++) {
            keep_hand(&fresh, old, numbers, &solver->wave->cells[cell]);
            keep_hand(&fresh, old, numbers, &solver->firsts[cell]);
        }
        for (size_t i = 0; i < solver->trail.count; i++)
            keep_hand(&fresh, old, numbers, &solver->trail.items[i].old_hand);
        fresh.work += old->work;
    } else {
        fresh.failed = true;
    }
    free(numbers);
    tp_hands_release(old);
    *old = fresh;
    allow_hands(solver);
}

/* The search */

static bool rule_out_the_hopeless(struct solver *solver)
{
    for (uint32_t cell = 0; cell < solver->count; cell++) {
        solver->stuck = cell;
        if (solver->wave->cells[cell] == TP_EMPTY_HAND)
            return false;
        announce(solver, cell);
    }
    return spread(solver, false);
}

static struct tp_outcome search(struct solver *solver, uint64_t most_work)
{
    struct tp_wave *wave = solver->wave;
    struct tp_hands *hands = solver->hands;
    if (!rule_out_the_hopeless(solver))
        return (struct tp_outcome){ TP_CORNERED, tp_rect_point(wave->area, solver->stuck) };
    memcpy(solver->firsts, wave->cells, solver->count * sizeof *wave->cells);
    allow_hands(solver);
    for (uint32_t cell; !hands->failed && find_next(solver, &cell);) {
        if (hands->work > most_work)
            return (struct tp_outcome){ .kind = TP_GIVEN_UP };
        if (solver->trail.count > LONGEST_TRAIL)
            commit(solver);
        const struct choice choice = { cell, tp_hand_draw(hands, wave->cells[cell], &solver->dice),
                                       solver->trail.count };
        hands->failed |= !tp_list_push(&solver->choices, choice, hands->err);
        if (!try_hand(solver, cell, tp_hand_of_one(hands, choice.piece)) && !hands->failed &&
            !recover(solver))
            return (struct tp_outcome){ .kind = TP_IMPOSSIBLE };
        if (hands->list.count > solver->most_hands && !hands->failed)
            sweep_hands(solver);
    }
    return (struct tp_outcome){ .kind = TP_COLLAPSED };
}

bool tp_wave_collapse(struct tp_wave *wave, uint64_t seed, int64_t effort,
                      struct tp_outcome *outcome, struct tp_error *err)
{
    const size_t count = tp_rect_count(wave->area);
    struct solver solver = {
        wave,
        &wave->hands,
        { tp_scramble(seed) },
        (uint32_t)count,
        .is_exhaustive = true,
        .patience = FIRST_PATIENCE,
        .districts = { 0, 0, wave->area.width / DISTRICT + 1, wave->area.height / DISTRICT + 1 },
    };
    wave->hands.err = err;
    const bool sound = !wave->hands.failed &&
                       (solver.firsts = tp_alloc(count, sizeof *solver.firsts, err)) &&
                       (solver.ring = tp_alloc(count, sizeof *solver.ring, err)) &&
                       (solver.is_waiting = tp_alloc(count, sizeof *solver.is_waiting, err)) &&
                       (solver.listed_in = tp_alloc(count, 1, err)) &&
                       (solver.failures = tp_alloc(tp_rect_count(solver.districts), 1, err));
    if (sound)
        *outcome = search(&solver, (uint64_t)effort * 1000000);
    for (size_t doubt = 0; doubt < TP_DOUBTS; doubt++)
        free(solver.agenda[doubt].items);
    tp_free_all(solver.firsts, solver.ring, solver.is_waiting, solver.listed_in, solver.failures,
                solver.trail.items, solver.choices.items);
    return sound && !wave->hands.failed;
}
