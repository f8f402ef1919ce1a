#include "image/guess.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { WINDOW_SIDE = 1024, WINDOWS_ACROSS = 5, PROBE_STEP = 23, VARIETY_BITS = 12 };
enum { LEAST_SIDE = 4, LEAST_USUAL_SIDE = 8, MOST_SIDE = 128, MOST_MULTIPLE = 6 };

/* A tile's quarters are never more varied than it is, so a larger tile must be allowed some more
 * pixels in all: its cost grows with only this power of its area. */
static const double area_power = 0.45;

/* How much worse the rarer kinds of grid are taken to be. */
static const double tiny_handicap = 3, oblong_handicap = 2;
static const double offset_handicap = 1.1, ragged_handicap = 1.1;

static const uint64_t across_base = 0x9e3779b97f4a7c15U, down_base = 0xbf58476d1ce4e5b9U;

struct survey {
    struct tp_size picture;
    struct tp_rect window;
    /* A polynomial hash of all that is above and left of each corner of a pixel. Any block's hash
     * follows from those at its own corners, so a grid costs no more to try than it has cells. */
    uint64_t *sums;
    /* How many pixels differ from a neighbour, before each column and above each row. */
    double detail_before[WINDOW_SIDE + 1], detail_above[WINDOW_SIDE + 1];
    bool column_changes[WINDOW_SIDE], row_changes[WINDOW_SIDE]; /* from the one before */
    uint64_t *set; /* scratch space, for the hashes of one grid */
    struct tp_guesses *guesses;
};

static uint64_t *sums_at(const struct survey *survey, int32_t y)
{
    return survey->sums + (size_t)y * (size_t)(survey->window.width + 1);
}

static uint32_t color_at(const struct tp_image *picture, int32_t x, int32_t y)
{
    const struct tp_rgba pixel = tp_image_row(picture, y)[x];
    return pixel.alpha ? tp_argb_of(pixel) : 0;
}

static void add_up(struct survey *survey, const struct tp_image *picture)
{
    for (int32_t y = 0; y < survey->window.height; y++) {
        uint64_t along = 0;
        survey->detail_above[y + 1] = survey->detail_above[y];
        for (int32_t x = 0; x < survey->window.width; x++) {
            const struct tp_point at = { survey->window.x + x, survey->window.y + y };
            const uint32_t color = color_at(picture, at.x, at.y);
            const bool unlike_left = color != color_at(picture, at.x - (x > 0), at.y);
            const bool unlike_above = color != color_at(picture, at.x, at.y - (y > 0));
            survey->column_changes[x] |= unlike_left;
            survey->row_changes[y] |= unlike_above;
            survey->detail_before[x + 1] += unlike_left || unlike_above;
            survey->detail_above[y + 1] += unlike_left || unlike_above;
            along = along * across_base + tp_scramble(color);
            sums_at(survey, y + 1)[x + 1] = sums_at(survey, y)[x + 1] * down_base + along;
        }
    }
    for (int32_t x = 0; x < survey->window.width; x++)
        survey->detail_before[x + 1] += survey->detail_before[x];
}

/* Along one axis, the share of the detail that is in whole cells. */
static double share_covered(const double *detail, int32_t length, int32_t start, int32_t side)
{
    const int32_t end = length - (length - start) % side;
    return (detail[end] - detail[start] + 1) / (detail[length] + 1);
}

static uint64_t power(uint64_t base, int32_t exponent)
{
    uint64_t product = 1;
    while (exponent-- > 0)
        product *= base;
    return product;
}

static size_t set_size_for(size_t cells)
{
    size_t size = 1;
    while (size < 2 * cells)
        size *= 2;
    return size;
}

/* Says whether the hash is new to the set. */
static bool insert(uint64_t *set, size_t size, uint64_t hash)
{
    const uint64_t key = tp_scramble(hash) | 1; /* never 0, which marks a free slot */
    size_t at = (size_t)(key >> 32) & (size - 1);
    while (set[at] != 0 && set[at] != key)
        at = (at + 1) & (size - 1);
    const bool is_new = set[at] == 0;
    set[at] = key;
    return is_new;
}

static void count_tiles(const struct survey *survey, struct tp_point first, struct tp_guess *grid)
{
    const struct tp_size tile = grid->tile;
    const struct tp_rect window = survey->window;
    const size_t size =
        set_size_for((size_t)(window.width / tile.width) * (size_t)(window.height / tile.height));
    const uint64_t across = power(across_base, tile.width), down = power(down_base, tile.height);
    memset(survey->set, 0, size * sizeof *survey->set);
    for (int32_t y = first.y; y + tile.height <= window.height; y += tile.height) {
        const uint64_t *above = sums_at(survey, y), *below = sums_at(survey, y + tile.height);
        for (int32_t x = first.x; x + tile.width <= window.width; x += tile.width) {
            const uint64_t hash = below[x + tile.width] - below[x] * across -
                                  (above[x + tile.width] - above[x] * across) * down;
            grid->distinct += insert(survey->set, size, hash);
            grid->cells++;
        }
    }
}

static struct tp_guess assess(const struct survey *survey, struct tp_size tile,
                              struct tp_point offset)
{
    struct tp_guess grid = { .tile = tile, .offset = offset, .cost = INFINITY };
    const struct tp_rect window = survey->window;
    const struct tp_point first = { (int32_t)tp_floor_mod(offset.x - window.x, tile.width),
                                    (int32_t)tp_floor_mod(offset.y - window.y, tile.height) };
    count_tiles(survey, first, &grid);
    if (grid.distinct == grid.cells)
        return grid;
    /* Huge tiles are few too, but only as there is room for few, or the detail falls outside. */
    const double repeated = 1 - (double)grid.distinct / (double)grid.cells;
    const double covered = share_covered(survey->detail_before, window.width, first.x, tile.width) *
                           share_covered(survey->detail_above, window.height, first.y, tile.height);
    grid.cost = (double)grid.distinct * pow(tile.width * tile.height, area_power) /
                pow(repeated * covered, 2);
    if (TP_MIN(tile.width, tile.height) < LEAST_USUAL_SIDE)
        grid.cost *= tiny_handicap;
    if (tile.width != tile.height)
        grid.cost *= oblong_handicap;
    if (offset.x != 0 || offset.y != 0)
        grid.cost *= offset_handicap;
    if (survey->picture.width % tile.width != 0 || survey->picture.height % tile.height != 0)
        grid.cost *= ragged_handicap;
    return grid;
}

static void try_offset(const struct survey *survey, struct tp_guess *best, int32_t x, int32_t y)
{
    const struct tp_guess grid = assess(survey, best->tile, (struct tp_point){ x, y });
    if (grid.cost < best->cost)
        *best = grid;
}

/* Getting one axis right pays even while the other is wrong, so they are tried in turn. */
static struct tp_guess align(const struct survey *survey, struct tp_size tile)
{
    struct tp_guess best = assess(survey, tile, (struct tp_point){ 0 });
    for (int32_t x = 1; x < tile.width; x++)
        try_offset(survey, &best, x, 0);
    for (int32_t y = 1; y < tile.height; y++)
        try_offset(survey, &best, best.offset.x, y);
    for (int32_t x = 0; best.offset.y != 0 && x < tile.width; x++)
        try_offset(survey, &best, x, best.offset.y);
    return best;
}

static void try_size(const struct survey *survey, int32_t width, int32_t height)
{
    struct tp_guesses *guesses = survey->guesses;
    const struct tp_size tile = { width, height };
    if (width > survey->window.width || height > survey->window.height)
        return;
    for (size_t i = 0; i < guesses->count; i++)
        if (tp_same_size(guesses->items[i].tile, tile))
            return;
    const struct tp_guess grid = align(survey, tile);
    size_t rank = guesses->count;
    while (rank > 0 && grid.cost < guesses->items[rank - 1].cost)
        rank--;
    if (rank == TP_MAX_GUESSES || isinf(grid.cost))
        return;
    guesses->count = TP_MIN(guesses->count + 1, TP_MAX_GUESSES);
    memmove(&guesses->items[rank + 1], &guesses->items[rank],
            (guesses->count - 1 - rank) * sizeof grid);
    guesses->items[rank] = grid;
}

static int32_t common_divisor(int32_t a, int32_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* The greatest length that divides every gap between one change of colour and the next, or 0. */
static int32_t grain_of(const bool changes[WINDOW_SIDE])
{
    int32_t grain = 0;
    for (int32_t at = 0, last = -1; at < WINDOW_SIDE; at++) {
        if (!changes[at])
            continue;
        grain = last < 0 ? 0 : common_divisor(grain, at - last);
        last = at;
    }
    return grain;
}

static void try_multiples(const struct survey *survey, struct tp_size unit)
{
    for (int32_t y = 1; y <= MOST_MULTIPLE && y * unit.height <= MOST_SIDE; y++)
        for (int32_t x = 1; x <= MOST_MULTIPLE && x * unit.width <= MOST_SIDE; x++)
            try_size(survey, x * unit.width, y * unit.height);
}

/* Every square; and then the best so far multiplied, and with each other width and height. */
static void try_sizes(const struct survey *survey)
{
    /* A tile of flat colour is no more varied than its parts, but it is not to be split. */
    const int32_t grain =
        common_divisor(grain_of(survey->column_changes), grain_of(survey->row_changes));
    const int32_t least = grain > LEAST_SIDE && grain <= MOST_SIDE ? grain : LEAST_SIDE;
    const struct tp_guess *best = survey->guesses->items;
    for (int32_t side = least; side <= MOST_SIDE; side++)
        try_size(survey, side, side);
    for (double before = INFINITY; survey->guesses->count > 0 && best->cost < before;) {
        before = best->cost;
        try_multiples(survey, best->tile);
        for (int32_t width = least; width <= MOST_SIDE; width++)
            try_size(survey, width, best->tile.height);
        for (int32_t height = least; height <= MOST_SIDE; height++)
            try_size(survey, best->tile.width, height);
    }
}

/* How many colours turn up among a scattering of its pixels, roughly. */
static int variety_of(const struct tp_image *picture, struct tp_rect window)
{
    bool met[1 << VARIETY_BITS] = { 0 };
    int variety = 0;
    for (int32_t y = window.y; y < window.y + window.height; y += PROBE_STEP) {
        for (int32_t x = window.x; x < window.x + window.width; x += PROBE_STEP) {
            bool *slot = &met[tp_scramble(color_at(picture, x, y)) >> (64 - VARIETY_BITS)];
            variety += !*slot;
            *slot = true;
        }
    }
    return variety;
}

/* Much of a large level may be empty, or open sea. */
static struct tp_rect choose_window(const struct tp_image *picture)
{
    const struct tp_size whole = picture->size;
    struct tp_rect best = { 0, 0, TP_MIN(whole.width, WINDOW_SIDE),
                            TP_MIN(whole.height, WINDOW_SIDE) };
    const struct tp_rect places = { 0, 0, WINDOWS_ACROSS, WINDOWS_ACROSS };
    int most = 0;
    for (size_t i = 0; i < tp_rect_count(places); i++) {
        const struct tp_point place = tp_rect_point(places, i);
        const struct tp_rect window = { (whole.width - best.width) / (places.width - 1) * place.x,
                                        (whole.height - best.height) / (places.height - 1) *
                                            place.y,
                                        best.width, best.height };
        const int variety = variety_of(picture, window);
        if (variety > most) {
            most = variety;
            best = window;
        }
    }
    return best;
}

bool tp_guess_grid(const struct tp_image *picture, struct tp_size tile, struct tp_guesses *guesses,
                   struct tp_error *err)
{
    const struct tp_rect window = choose_window(picture);
    struct survey survey = { .picture = picture->size, .window = window, .guesses = guesses };
    const size_t corners = (size_t)(window.width + 1) * (size_t)(window.height + 1);
    guesses->count = 0;
    const bool sound = (survey.sums = tp_alloc(corners, sizeof *survey.sums, err)) &&
                       (survey.set = tp_alloc(set_size_for(tp_rect_count(survey.window)),
                                              sizeof *survey.set, err));
    if (sound) {
        add_up(&survey, picture);
        if (tile.width > 0)
            try_size(&survey, tile.width, tile.height);
        else
            try_sizes(&survey);
    }
    tp_free_all(survey.sums, survey.set);
    return sound;
}
