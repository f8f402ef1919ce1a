#include "gen/sketch.h"

#include <string.h>

_Static_assert((int)TP_NOTHING < TP_UNDERLAY, "a set of parts is one word");

bool tp_expect_size(struct tp_size size, struct tp_size least, const char *kind,
                    struct tp_error *err)
{
    return (size.width >= least.width && size.height >= least.height) ||
           tp_fail(err, "%dx%d is too small for %s, which needs at least %dx%d", size.width,
                   size.height, kind, least.width, least.height);
}

bool tp_sketch_add_tier(struct tp_sketch *sketch, enum tp_tier tier, uint8_t part,
                        struct tp_error *err)
{
    if (!(sketch->tiers[tier] = tp_alloc(tp_rect_count(sketch->area), 1, err)))
        return false;
    memset(sketch->tiers[tier], part, tp_rect_count(sketch->area));
    return true;
}

void tp_sketch_fill(struct tp_sketch *sketch, enum tp_tier tier, struct tp_rect cells, uint8_t part)
{
    cells = tp_rect_overlap(cells, sketch->area);
    for (int32_t y = cells.y; y < cells.y + cells.height; y++)
        memset(tp_sketch_at(sketch, tier, cells.x, y), part, (size_t)cells.width);
}

void tp_sketch_release(struct tp_sketch *sketch)
{
    tp_free_all(sketch->placings.items, sketch->locks.items, sketch->apron);
    for (enum tp_tier tier = 0; tier < TP_TIERS; tier++)
        free(sketch->tiers[tier]);
}
