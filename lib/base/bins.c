#include "base/bins.h"

enum {
    LEAST_SHIFT = 4,
    MOST_SHIFT = 29,
    FEW = 16,          /* items, which are tried sooner than a row of small bins is */
    BINS_PER_ITEM = 8, /* on average; past that the bins are made larger */
};

struct tp_rect tp_bins_under(const struct tp_bins *bins, struct tp_rect rect)
{
    if (tp_rect_is_empty(rect))
        return (struct tp_rect){ 0 };
    const struct tp_point first = { rect.x >> bins->shift, rect.y >> bins->shift };
    return (struct tp_rect){ first.x, first.y,
                             ((rect.x + (rect.width - 1)) >> bins->shift) - first.x + 1,
                             ((rect.y + (rect.height - 1)) >> bins->shift) - first.y + 1 };
}

static bool is_too_fine(const struct tp_bins *bins, size_t count, tp_rect_source *rect_of,
                        const void *context)
{
    size_t total = 0;
    for (size_t i = 0; i < count && total <= BINS_PER_ITEM * count; i++)
        total += tp_rect_count(tp_bins_under(bins, rect_of(context, i)));
    return total > BINS_PER_ITEM * count;
}

bool tp_bins_fill(struct tp_bins *bins, size_t count, tp_rect_source *rect_of, const void *context,
                  struct tp_error *err)
{
    *bins = (struct tp_bins){ .shift = count > FEW ? LEAST_SHIFT : MOST_SHIFT };
    while (bins->shift < MOST_SHIFT && is_too_fine(bins, count, rect_of, context))
        bins->shift++;
    for (uint32_t item = (uint32_t)count; item-- > 0;) {
        const struct tp_rect touched = tp_bins_under(bins, rect_of(context, item));
        for (size_t i = 0; i < tp_rect_count(touched); i++) {
            const struct tp_point bin = tp_rect_point(touched, i);
            const uint64_t key = tp_pair_key(bin.y, bin.x);
            const struct tp_binned binned = { item, tp_table_get(&bins->firsts, key) };
            if (!tp_list_push(&bins->chains, binned, err) ||
                !tp_table_put(&bins->firsts, key, (uint32_t)bins->chains.count - 1, err))
                return false;
        }
    }
    return true;
}

void tp_bins_release(struct tp_bins *bins)
{
    tp_table_release(&bins->firsts);
    free(bins->chains.items);
    *bins = (struct tp_bins){ 0 };
}
