#include "gen/collapse.h"

#include "gen/pool.h"
#include "gen/sketch.h"

enum {
    DOUBTS = 64,
    NEWEST = 64,
    FIRST_PATIENCE = 8,
    DISTRICT = 8,
    FORGETTINGS = 3,
    TRAIL_WORDS = 1 << 12
};

struct choice {
    uint32_t cell, piece;
    size_t mark; /* the length of the trail before it */
};

struct solver {
    struct tp_wave *wave;
    struct tp_dice dice;
    uint32_t count;
    size_t words;

    /* The sets before any choice was made, of which few differ */
    struct tp_pool first_sets;
    uint32_t *firsts; /* by cell */

    /* The cells to decide. One may be in several lists, and counts only in that of its doubt. */
    TP_LIST(uint32_t) agenda[DOUBTS];
    uint64_t filled;    /* a bit for each list that has any */
    uint8_t *listed_in; /* by cell */
    uint32_t scanned;   /* each cell before this is decided or listed */

    TP_LIST(struct choice) choices;
    bool is_exhaustive; /* taking them all back would leave only what is known to be so */
    size_t setbacks, patience, deepest;

    struct tp_rect districts;
    uint8_t *failures; /* by district */
    size_t forgotten;  /* cells, in this attempt */
    unsigned attempt;
};

/* The agenda */

/* 0 for a cell that is decided. Many choices are told apart less finely than few. */
static inline uint32_t doubt_at(const struct solver *solver, uint32_t cell)
{
    const size_t others = tp_set_count(tp_wave_set(solver->wave, cell), solver->words) - 1;
    return (uint32_t)TP_MIN(TP_MIN(others, 28 + others / 8), DOUBTS - 1);
}

/* Going by least choice can close a ring round a hole that nothing fills. Going by rows cannot, but
 * it gives the map a grain, so it is the second resort. */
static inline bool goes_by_rows(const struct solver *solver)
{
    return solver->attempt % 2;
}

static inline void enlist(struct solver *solver, uint32_t cell)
{
    const uint32_t doubt = doubt_at(solver, cell);
    if (doubt > 0 && goes_by_rows(solver))
        solver->scanned = TP_MIN(solver->scanned, cell);
    if (doubt == 0 || doubt == solver->listed_in[cell] || goes_by_rows(solver))
        return;
    solver->listed_in[cell] = (uint8_t)doubt;
    solver->filled |= 1ULL << doubt;
    if (solver->agenda[doubt].count < solver->agenda[doubt].capacity)
        solver->agenda[doubt].items[solver->agenda[doubt].count++] = cell;
    else
        solver->wave->failed |= !tp_list_push(&solver->agenda[doubt], cell, solver->wave->err);
}

TP_VECTORISED static void enlist_changed(struct solver *solver, size_t first, size_t end)
{
    for (size_t entry = first; entry < end; entry++)
        enlist(solver, tp_wave_trail_cell(solver->wave, entry));
}

/* Returns false when all are decided. Among equals it takes one of the newest, which are near the
 * last and so in the cache; but by chance, or the map would show the way that it grew. */
TP_VECTORISED static bool find_next(struct solver *solver, uint32_t *cell)
{
    while (solver->filled) {
        const uint32_t doubt = (uint32_t)__builtin_ctzll(solver->filled);
        uint32_t *cells = solver->agenda[doubt].items;
        const size_t last = --solver->agenda[doubt].count;
        solver->filled &= ~((uint64_t)(last == 0) << doubt);
        if (doubt_at(solver, cells[last]) == doubt) {
            uint32_t *picked =
                &cells[last - tp_roll_below(&solver->dice, TP_MIN(last + 1, NEWEST))];
            *cell = *picked;
            *picked = cells[last];
        } else {
            *cell = cells[last];
        }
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
    const size_t end = solver->wave->trail.count;
    tp_wave_undo(solver->wave, mark);
    enlist_changed(solver, mark, end);
}

enum verdict { IS_NOT, IS };

/* At a dead end it leaves all as it was, and returns false. */
static bool suppose(struct solver *solver, struct choice choice, enum verdict verdict)
{
    struct tp_wave *wave = solver->wave;
    uint64_t *set = tp_wave_set(wave, choice.cell);
    tp_wave_announce(wave, choice.cell);
    if (verdict == IS) {
        memset(set, 0, solver->words * sizeof *set);
        tp_set_add(set, choice.piece);
    } else {
        tp_set_remove(set, choice.piece);
    }
    if (!tp_wave_spread(wave, TP_FOR_NOW)) {
        undo(solver, choice.mark);
        return false;
    }
    enlist_changed(solver, choice.mark, wave->trail.count);
    return true;
}

static void commit(struct solver *solver)
{
    solver->wave->trail.count = solver->wave->told = 0;
    solver->choices.count = solver->setbacks = solver->deepest = 0;
    solver->is_exhaustive = false;
}

static uint32_t cell_of(const struct solver *solver, struct tp_rect patch, size_t index)
{
    const struct tp_point cell = tp_rect_point(patch, index);
    return (uint32_t)tp_wrapped_index(solver->wave->area, cell.x, cell.y);
}

static struct tp_rect next_patch(struct solver *solver)
{
    const struct tp_rect area = solver->wave->area;
    const struct tp_point middle = tp_rect_point(area, solver->wave->stuck);
    uint8_t *failures =
        &solver
             ->failures[tp_rect_index(solver->districts, middle.x / DISTRICT, middle.y / DISTRICT)];
    const int32_t radius = (2 + *failures % 2) << *failures / 2;
    const int axes = solver->wave->wrapped_axes;
    /* Where it wraps, the map is taken to be centred on the patch. */
    const struct tp_rect bounds = { axes & 1 ? middle.x - area.width / 2 : 0,
                                    axes & 2 ? middle.y - area.height / 2 : 0, area.width,
                                    area.height };
    const struct tp_rect patch =
        tp_rect_overlap(tp_rect_grown(tp_rect_of_point(middle), radius), bounds);
    ++*failures;
    solver->forgotten += tp_rect_count(patch);
    return solver->forgotten > FORGETTINGS * (size_t)solver->count ? area : patch;
}

static void start_over(struct solver *solver)
{
    solver->attempt++;
    solver->patience *= 2;
    solver->forgotten = 0;
    solver->is_exhaustive = true;
    memset(solver->failures, 0, tp_rect_count(solver->districts));
    memset(solver->listed_in, 0, solver->count);
    for (; solver->filled; solver->filled &= solver->filled - 1)
        solver->agenda[__builtin_ctzll(solver->filled)].count = 0;
}

/* The cells around a patch fit what was there before, so spreading into it cannot fail. */
static void forget_patch(struct solver *solver)
{
    struct tp_wave *wave = solver->wave;
    const struct tp_rect patch = next_patch(solver);
    const size_t count = tp_rect_count(patch);
    commit(solver);
    if (count == solver->count)
        start_over(solver);
    for (size_t i = 0; i < count; i++) {
        const uint32_t cell = cell_of(solver, patch, i);
        memcpy(tp_wave_set(wave, cell), tp_pool_run(&solver->first_sets, solver->firsts[cell]),
               solver->words * sizeof *wave->sets);
    }
    for (size_t i = 0; i < count; i++)
        if (!tp_rect_holds(tp_rect_grown(patch, -1), tp_rect_point(patch, i)))
            tp_wave_consult_neighbours(wave, cell_of(solver, patch, i));
    tp_wave_spread(wave, TP_FOR_GOOD);
    for (size_t i = 0; i < count; i++)
        enlist(solver, cell_of(solver, patch, i));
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
        if (suppose(solver, last, IS_NOT))
            return true;
    }
    if (solver->choices.count == 0 && solver->is_exhaustive)
        return false;
    forget_patch(solver);
    return true;
}

/* The search */

static bool keep_firsts(struct solver *solver)
{
    const struct tp_wave *wave = solver->wave;
    const size_t size = solver->words * sizeof *wave->sets;
    solver->first_sets.length = size / sizeof(uint32_t);
    for (size_t cell = 0; cell < solver->count; cell++) {
        if (cell > 0 && memcmp(tp_wave_set(wave, cell), tp_wave_set(wave, cell - 1), size) == 0)
            solver->firsts[cell] = solver->firsts[cell - 1];
        else if (!tp_pool_number(&solver->first_sets, tp_wave_set(wave, cell),
                                 &solver->firsts[cell], wave->err))
            return false;
    }
    return true;
}

/* Each attempt after the second leans more to the commonest pieces, which are the easiest to go on
 * from: a dull map is better than none. */
static uint32_t choose_piece(struct solver *solver, uint32_t cell)
{
    const struct tp_pieces *pieces = solver->wave->pieces;
    const uint64_t *set = tp_wave_set(solver->wave, cell);
    uint32_t best = tp_set_draw(pieces, set, &solver->dice);
    for (unsigned draws = 1U << solver->attempt / 2 % 6; draws > 1; draws--) {
        const uint32_t other = tp_set_draw(pieces, set, &solver->dice);
        best = pieces->list.items[other].weight > pieces->list.items[best].weight ? other : best;
    }
    return best;
}

static enum tp_outcome search(struct solver *solver, uint64_t effort)
{
    struct tp_wave *wave = solver->wave;
    if (!tp_wave_settle(wave))
        return TP_CORNERED;
    wave->failed = !keep_firsts(solver);
    for (uint32_t cell; !wave->failed && find_next(solver, &cell);) {
        if (wave->work > effort)
            return TP_GIVEN_UP;
        if (wave->trail.count * solver->words > TRAIL_WORDS * solver->patience)
            commit(solver);
        const struct choice choice = { cell, choose_piece(solver, cell), wave->trail.count };
        wave->failed = !tp_list_push(&solver->choices, choice, wave->err);
        if (!wave->failed && !suppose(solver, choice, IS) && !wave->failed && !recover(solver))
            return TP_IMPOSSIBLE;
    }
    return TP_COLLAPSED;
}

bool tp_collapse(struct tp_wave *wave, uint64_t seed, uint64_t effort, enum tp_outcome *outcome,
                 struct tp_error *err)
{
    const size_t count = tp_rect_count(wave->area);
    struct solver solver = {
        .wave = wave,
        .dice = { tp_scramble(seed) },
        .count = (uint32_t)count,
        .words = wave->pieces->words,
        .is_exhaustive = true,
        .patience = FIRST_PATIENCE,
        .districts = { 0, 0, wave->area.width / DISTRICT + 1, wave->area.height / DISTRICT + 1 },
    };
    wave->err = err;
    const bool sound = (solver.firsts = tp_alloc(count, sizeof *solver.firsts, err)) &&
                       (solver.listed_in = tp_alloc(count, 1, err)) &&
                       (solver.failures = tp_alloc(tp_rect_count(solver.districts), 1, err));
    if (sound)
        *outcome = search(&solver, effort);
    for (size_t doubt = 0; doubt < DOUBTS; doubt++)
        free(solver.agenda[doubt].items);
    tp_pool_release(&solver.first_sets);
    tp_free_all(solver.firsts, solver.listed_in, solver.failures, solver.choices.items);
    return sound && !wave->failed;
}
