#include "gen/wave.h"

enum { MOST_MEGABYTES = 4096, SPENT_ENTRIES = 1024 };

bool tp_wave_open(struct tp_wave *wave, const struct tp_pieces *pieces, struct tp_size size,
                  int wrapped_axes, struct tp_error *err)
{
    const struct tp_rect area = tp_rect_of_size(size);
    const uint32_t width = (uint32_t)size.width, count = (uint32_t)tp_rect_count(area);
    const size_t set_size = pieces->words * sizeof *wave->sets;
    *wave = (struct tp_wave){ pieces, area, wrapped_axes,
                              .steps = { -width, 1, width, -1U, count, -width, -count, width },
                              .err = err };
    if (count * set_size >> 20 > MOST_MEGABYTES)
        return tp_fail(err, "%zu patterns on so many cells are past the limit of %d MB",
                       pieces->list.count, MOST_MEGABYTES) ||
               tp_hint(err, "try a smaller --pattern, or make the map in parts");
    if (!(wave->sets = tp_alloc(count, set_size, err)) ||
        !(wave->links = tp_alloc(count, 1, err)) ||
        !(wave->is_waiting = tp_alloc(count, sizeof *wave->is_waiting, err)) ||
        !(wave->full = tp_alloc(1, set_size, err)) ||
        !(wave->fitting = tp_alloc(TP_SIDES, set_size, err)))
        return false;
    for (size_t piece = 0; piece < pieces->list.count; piece++)
        tp_set_add(wave->full, piece);
    const int wrapping = (wrapped_axes & 1 ? 0xa : 0) | (wrapped_axes & 2 ? 0x5 : 0);
    for (int32_t y = 0, cell = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++, cell++) {
            const int edges =
                (y == 0) | (x == size.width - 1) << 1 | (y == size.height - 1) << 2 | (x == 0) << 3;
            wave->links[cell] =
                (uint8_t)((0xf & (~edges | wrapping)) | (edges & wrapping) << TP_SIDES);
            memcpy(tp_wave_set(wave, (size_t)cell), wave->full, set_size);
        }
    }
    return true;
}

void tp_wave_release(struct tp_wave *wave)
{
    tp_free_all(wave->sets, wave->links, wave->trail.items, wave->is_waiting, wave->full,
                wave->fitting);
}

static inline bool has_neighbour(const struct tp_wave *wave, size_t cell, unsigned side)
{
    return wave->links[cell] >> side & 1;
}

static inline uint32_t neighbour(const struct tp_wave *wave, size_t cell, unsigned side)
{
    return (uint32_t)cell + wave->steps[side] +
           (wave->links[cell] >> (TP_SIDES + side) & 1 ? wave->steps[TP_SIDES + side] : 0);
}

void tp_wave_excuse(struct tp_wave *wave, size_t cell)
{
    for (unsigned side = 0; side < TP_SIDES; side++)
        if (has_neighbour(wave, cell, side))
            wave->links[neighbour(wave, cell, side)] &=
                (uint8_t) ~(1U << (side + TP_SIDES / 2) % TP_SIDES);
    wave->links[cell] = 0;
    memset(tp_wave_set(wave, cell), 0, wave->pieces->words * sizeof *wave->sets);
    tp_set_add(tp_wave_set(wave, cell), 0);
}

/* Room for the entries that one cell's neighbours could need. */
static inline bool reserve(struct tp_wave *wave)
{
    const size_t count = wave->trail.count, size = (1 + wave->pieces->words) * sizeof(uint64_t);
    while (!wave->failed && wave->trail.capacity <= count + TP_SIDES) {
        size_t full = wave->trail.capacity;
        wave->failed =
            !tp_list_extend(&wave->trail.items, &full, &wave->trail.capacity, size, wave->err);
    }
    return !wave->failed;
}

/* Whether a neighbour changes is hard to foresee, so its entry is written and only then counted. */
static inline void note(struct tp_wave *wave, size_t words, uint32_t cell, bool changes)
{
    uint64_t *entry = wave->trail.items + wave->trail.count * (1 + words);
    entry[0] = cell;
    memcpy(entry + 1, wave->sets + cell * words, words * sizeof *entry);
    wave->trail.count += changes & !wave->is_waiting[cell];
    wave->is_waiting[cell] |= changes;
}

void tp_wave_announce(struct tp_wave *wave, uint32_t cell)
{
    if (reserve(wave))
        note(wave, wave->pieces->words, cell, true);
}

/* Its neighbours are to hear of all that it has ever lost. */
static void retell(struct tp_wave *wave, uint32_t cell)
{
    const size_t words = wave->pieces->words, size = words * sizeof *wave->full;
    if (wave->is_waiting[cell] || memcmp(tp_wave_set(wave, cell), wave->full, size) == 0 ||
        !reserve(wave))
        return;
    note(wave, words, cell, true);
    memcpy(wave->trail.items + wave->trail.count * (1 + words) - words, wave->full, size);
}

void tp_wave_consult_neighbours(struct tp_wave *wave, uint32_t cell)
{
    for (unsigned side = 0; side < TP_SIDES; side++)
        if (has_neighbour(wave, cell, side))
            retell(wave, neighbour(wave, cell, side));
}

/* Returns false if that leaves it nothing. */
static inline bool cut_down(struct tp_wave *wave, size_t words, uint32_t cell,
                            const uint64_t *restrict fitting)
{
    uint64_t *restrict set = wave->sets + cell * words, lost = 0, left = 0;
    for (size_t i = 0; i < words; i++) {
        lost |= set[i] & ~fitting[i];
        left |= set[i] & fitting[i];
    }
    if (words > TP_TABLED_WORDS && !lost)
        return true;
    note(wave, words, cell, lost);
    for (size_t i = 0; i < words; i++)
        set[i] &= fitting[i];
    return left;
}

static void drop_spent_entries(struct tp_wave *wave)
{
    const size_t length = 1 + wave->pieces->words;
    wave->trail.count -= wave->told;
    memmove(wave->trail.items, wave->trail.items + wave->told * length,
            wave->trail.count * length * sizeof *wave->trail.items);
    wave->told = 0;
}

static inline __attribute__((always_inline)) bool spread(struct tp_wave *wave, size_t words,
                                                         enum tp_spreading spreading)
{
    uint64_t few[TP_SIDES * TP_TABLED_WORDS];
    uint64_t *fitting = words <= TP_TABLED_WORDS ? few : wave->fitting;
    while (wave->told < wave->trail.count && reserve(wave)) {
        const uint64_t *entry = wave->trail.items + wave->told++ * (1 + words);
        const size_t cell = (size_t)entry[0];
        wave->is_waiting[cell] = false;
        wave->work++;
        if (words <= TP_TABLED_WORDS)
            tp_pieces_look_up(wave->pieces, words, wave->sets + cell * words, fitting);
        else
            wave->work +=
                tp_pieces_beside(wave->pieces, entry + 1, wave->sets + cell * words, fitting);
#pragma GCC unroll 4
        for (unsigned side = 0; side < TP_SIDES; side++) {
            if (has_neighbour(wave, cell, side) &&
                !cut_down(wave, words, neighbour(wave, cell, side), fitting + side * words)) {
                wave->stuck = neighbour(wave, cell, side);
                return false;
            }
        }
        if (spreading == TP_FOR_GOOD && 2 * wave->told > wave->trail.count + SPENT_ENTRIES)
            drop_spent_entries(wave);
    }
    if (spreading == TP_FOR_GOOD)
        wave->trail.count = wave->told = 0;
    return !wave->failed;
}

/* A set whose length the compiler knows stays in a register. */
TP_VECTORISED bool tp_wave_spread(struct tp_wave *wave, enum tp_spreading spreading)
{
    const size_t words = wave->pieces->words;
    return words == 2                 ? spread(wave, 2, spreading)
           : words <= TP_TABLED_WORDS ? spread(wave, TP_TABLED_WORDS, spreading)
                                      : spread(wave, words, spreading);
}

/* Some pieces fit beside nothing at all, such as those at the edge of a sample. */
bool tp_wave_settle(struct tp_wave *wave)
{
    const size_t words = wave->pieces->words;
    tp_pieces_beside(wave->pieces, wave->full, wave->full, wave->fitting);
    for (uint32_t cell = 0; cell < tp_rect_count(wave->area); cell++) {
        uint64_t *set = tp_wave_set(wave, cell), left = 0;
        for (size_t i = 0; i < words; i++) {
            for (unsigned side = 0; side < TP_SIDES; side++)
                if (has_neighbour(wave, cell, (side + TP_SIDES / 2) % TP_SIDES))
                    set[i] &= wave->fitting[side * words + i];
            left |= set[i];
        }
        if (!left) {
            wave->stuck = cell;
            return false;
        }
        retell(wave, cell);
    }
    return tp_wave_spread(wave, TP_FOR_GOOD);
}

void tp_wave_undo(struct tp_wave *wave, size_t mark)
{
    const size_t words = wave->pieces->words;
    while (wave->trail.count > mark) {
        const uint64_t *entry = wave->trail.items + --wave->trail.count * (1 + words);
        memcpy(tp_wave_set(wave, (size_t)entry[0]), entry + 1, words * sizeof *entry);
        wave->is_waiting[entry[0]] = false;
    }
    wave->told = mark;
}
