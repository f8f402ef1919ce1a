/* Water from a spring goes on to some lower cell if it can, and otherwise to the lowest that it
 * touches anywhere. That makes a river down a slope, and in a hollow a lake, which fills until it
 * spills. */
#include "base/heap.h"
#include "gen/land.h"

enum { LEAST_LENGTH = 12, TRIED_SPRINGS = 2, TRIED_CELLS = 16 };
enum { SEEN = 0x80 }; /* added to the part of a cell that the water has touched */

struct river {
    const struct tp_country *country;
    uint8_t *parts;
    tp_heap banks;                  /* each by the level at which it is flooded */
    TP_LIST(struct tp_waiting) bed; /* in the order that it was */
};

/* The steeper a way, the likelier. Always to take the steepest would rule straight lines. */
static uint32_t choose_descent(const struct river *river, const uint32_t *places, size_t count,
                               double level)
{
    uint32_t chosen = TP_ABSENT;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        const double drop = level - river->country->heights[places[i]];
        if (drop >= 0 && river->parts[places[i]] == TP_WATER)
            return places[i];
        total += drop > 0 ? sqrt(drop) : 0;
        if (drop > 0 && tp_roll_chance(&river->country->sketch->dice, sqrt(drop) / total))
            chosen = places[i];
    }
    return chosen;
}

/* A way that was passed over stays dry, unless the water backs up to where it branched off. */
static bool touch_around(struct river *river, struct tp_waiting from, struct tp_error *err)
{
    static const struct tp_point steps[] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } };
    const struct tp_rect area = river->country->sketch->area;
    const struct tp_point cell = tp_rect_point(area, from.place);
    uint32_t places[TP_COUNT(steps)];
    size_t count = 0;
    for (size_t i = 0; i < TP_COUNT(steps); i++) {
        places[count] = (uint32_t)tp_wrapped_index(area, cell.x + steps[i].x, cell.y + steps[i].y);
        count += river->parts[places[count]] < SEEN;
    }
    const uint32_t chosen = choose_descent(river, places, count, from.key);
    for (size_t i = 0; i < count; i++) {
        const double height = river->country->heights[places[i]];
        if (river->parts[places[i]] < SEEN &&
            !tp_heap_push(&river->banks, places[i] == chosen ? height : fmax(height, from.key),
                          places[i], err))
            return false;
        river->parts[places[i]] |= SEEN;
    }
    return true;
}

static bool is_mouth(const struct river *river, uint32_t place)
{
    const struct tp_sketch *sketch = river->country->sketch;
    return river->parts[place] == SEEN + TP_WATER ||
           (!sketch->wraps &&
            !tp_rect_holds(tp_rect_grown(sketch->area, -1), tp_rect_point(sketch->area, place)));
}

/* A lake is as high as the cell that it spills over, so no water is below any downstream of it. */
static void settle(struct river *river, bool is_kept)
{
    double level = -INFINITY;
    for (size_t i = 0; i < river->banks.count; i++)
        river->parts[river->banks.items[i].place] -= SEEN;
    for (size_t i = river->bed.count; i-- > 0;) {
        const uint32_t place = river->bed.items[i].place;
        river->parts[place] -= SEEN;
        level = fmax(level, river->bed.items[i].key);
        if (is_kept && river->parts[place] != TP_WATER) {
            river->parts[place] = TP_WATER;
            river->country->heights[place] = (int16_t)level;
        }
    }
}

/* One that would drown a whole basin is given up, which also bounds the work. */
static bool run(struct river *river, uint32_t spring, bool *is_kept, struct tp_error *err)
{
    const size_t most = 3 * (size_t)river->country->land.scale;
    bool has_ended = false;
    river->banks.count = river->bed.count = 0;
    river->parts[spring] |= SEEN;
    bool sound = tp_heap_push(&river->banks, river->country->heights[spring], spring, err);
    while (sound && !has_ended && river->banks.count > 0 && river->bed.count < most) {
        const struct tp_waiting next = tp_heap_pop(&river->banks);
        has_ended = is_mouth(river, next.place);
        sound =
            tp_list_push(&river->bed, next, err) && (has_ended || touch_around(river, next, err));
    }
    *is_kept = has_ended && river->bed.count >= LEAST_LENGTH;
    settle(river, *is_kept);
    return sound;
}

/* The highest of some cells that is below the mountains, or else TP_ABSENT. */
static uint32_t find_spring(const struct tp_country *country, struct tp_rect block)
{
    struct tp_sketch *sketch = country->sketch;
    uint32_t best = TP_ABSENT;
    for (int i = 0; i < TRIED_CELLS; i++) {
        const struct tp_point cell =
            tp_rect_point(block, tp_roll_below(&sketch->dice, tp_rect_count(block)));
        const size_t place = tp_rect_index(sketch->area, cell.x, cell.y);
        if (sketch->tiers[TP_GROUND][place] != TP_WATER &&
            country->heights[place] <= country->highland + country->highland / 8 &&
            (best == TP_ABSENT || country->heights[place] > country->heights[best]))
            best = (uint32_t)place;
    }
    return best;
}

bool tp_run_rivers(const struct tp_country *country, struct tp_error *err)
{
    struct tp_sketch *sketch = country->sketch;
    struct river river = { country, .parts = sketch->tiers[TP_GROUND] };
    const int32_t side = TP_MAX(country->land.scale * 5 / 8, 16);
    bool sound = true;
    for (int32_t y = 0; y < sketch->area.height; y += side) {
        for (int32_t x = 0; x < sketch->area.width; x += side) {
            const struct tp_rect block = { x, y, TP_MIN(side, sketch->area.width - x),
                                           TP_MIN(side, sketch->area.height - y) };
            bool is_done = !tp_roll_chance(&sketch->dice, country->land.rivers);
            for (int tried = 0; sound && !is_done && tried < TRIED_SPRINGS; tried++) {
                const uint32_t spring = find_spring(country, block);
                is_done = spring == TP_ABSENT;
                sound = is_done || run(&river, spring, &is_done, err);
            }
        }
    }
    tp_free_all(river.banks.items, river.bed.items);
    return sound;
}
