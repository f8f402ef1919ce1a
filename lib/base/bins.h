/* Sorts numbered rectangles into square bins, so that those near a point are found without trying
 * them all. */
#ifndef TP_BASE_BINS_H
#define TP_BASE_BINS_H

#include "base/memory.h"
#include "base/rect.h"
#include "base/table.h"

struct tp_binned {
    uint32_t item;
    uint32_t next; /* in the same bin, or TP_ABSENT */
};

struct tp_bins {
    int shift;              /* a bin's side is 2^shift */
    struct tp_table firsts; /* by column and row */
    TP_LIST(struct tp_binned) chains;
};

typedef struct tp_rect tp_rect_source(const void *context, size_t item);

/* Release the bins even after a failure. */
TP_MUST_CHECK bool tp_bins_fill(struct tp_bins *bins, size_t count, tp_rect_source *rect_of,
                                const void *context, struct tp_error *err);

/* The columns and rows of the bins that a rectangle touches. */
struct tp_rect tp_bins_under(const struct tp_bins *bins, struct tp_rect rect);

/* The points that the bin in this column and row holds. */
static inline struct tp_rect tp_bin_area(const struct tp_bins *bins, struct tp_point bin)
{
    const int32_t side = 1 << bins->shift;
    return (struct tp_rect){ bin.x * side, bin.y * side, side, side };
}

/* These two give the items that touch the point's bin, lowest first, and then NULL. */
static inline const struct tp_binned *tp_bins_first(const struct tp_bins *bins, struct tp_point at)
{
    const uint32_t first =
        tp_table_get(&bins->firsts, tp_pair_key(at.y >> bins->shift, at.x >> bins->shift));
    return first == TP_ABSENT ? NULL : &bins->chains.items[first];
}

static inline const struct tp_binned *tp_bins_next(const struct tp_bins *bins,
                                                   const struct tp_binned *binned)
{
    return binned->next == TP_ABSENT ? NULL : &bins->chains.items[binned->next];
}

void tp_bins_release(struct tp_bins *bins);

#endif
