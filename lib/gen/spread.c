#include "gen/spread.h"

#include <string.h>

TP_VECTORISED static void flag_passable(const uint8_t *parts, size_t count, uint8_t *restrict flags)
{
    for (size_t i = 0; i < count; i++)
        flags[i] = !tp_part_is_solid(parts[i]);
}

/* Whether a neighbour is new is hard to foresee, so each is written down and only then counted. */
static uint32_t flood(uint8_t *restrict unseen, uint32_t stride, uint32_t *restrict places)
{
    const uint32_t steps[] = { -stride, -1U, 1, stride };
    uint32_t count = 1;
    unseen[places[0]] = false;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t from = places[next];
        for (size_t i = 0; i < TP_COUNT(steps); i++) {
            const uint32_t to = from + steps[i];
            places[count] = to;
            count += unseen[to];
            unseen[to] = false;
        }
    }
    return count;
}

bool tp_spread_over(struct tp_spread *spread, const uint8_t *parts, struct tp_size size,
                    struct tp_error *err)
{
    const size_t width = (size_t)size.width, height = (size_t)size.height;
    const size_t stride = width + 2, total = stride * (height + 2);
    if (!spread->unseen && (!(spread->places = tp_alloc(total, sizeof *spread->places, err)) ||
                            !(spread->unseen = tp_alloc(total, 1, err))))
        return false;
    spread->stride = (uint32_t)stride;
    spread->regions.count = spread->largest.count = 0;
    for (size_t y = 0; y < height; y++)
        flag_passable(parts + y * width, width, spread->unseen + (y + 1) * stride + 1);

    struct tp_stretch region = { 0 };
    for (const uint8_t *found = spread->unseen;
         (found = memchr(found, true, total - (size_t)(found - spread->unseen)));) {
        region.first += region.count;
        spread->places[region.first] = (uint32_t)(found - spread->unseen);
        region.count = flood(spread->unseen, spread->stride, spread->places + region.first);
        if (region.count > spread->largest.count)
            spread->largest = region;
        if (!tp_list_push(&spread->regions, region, err))
            return false;
    }
    return true;
}

void tp_spread_release(struct tp_spread *spread)
{
    tp_free_all(spread->places, spread->unseen, spread->regions.items);
}
