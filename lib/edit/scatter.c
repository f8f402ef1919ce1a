/* Scattering. Each cell draws a lot, and the lowest lots win. */
#include "edit/paint.h"

enum { FOR_SCATTERING = 1 };

struct lot {
    double share;
    struct tp_point cell;
};

struct lottery {
    const struct tp_stroke *stroke;
    uint64_t seed;
    struct tp_mask mask;
    TP_LIST(struct lot) lots;
    struct tp_table winners; /* by block of the spacing's size, which can hold only one */
    size_t won;
};

static int by_share(const void *a, const void *b)
{
    const struct lot *first = a, *second = b;
    if (first->share != second->share)
        return first->share < second->share ? -1 : 1;
    return first->cell.y != second->cell.y ? first->cell.y - second->cell.y
                                           : first->cell.x - second->cell.x;
}

static bool draw_lots(struct lottery *lottery, double from, double to, struct tp_error *err)
{
    const struct tp_rect area = lottery->mask.area;
    const uint64_t seed = tp_seed_for(lottery->seed, FOR_SCATTERING);
    const uint8_t *flag = lottery->mask.flags;
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            const struct lot lot = { tp_chance_share(tp_chance_at(seed, cell)), cell };
            const bool passes = !flag || *flag++;
            if (lot.share < to && lot.share >= from && passes &&
                !tp_list_push(&lottery->lots, lot, err))
                return false;
        }
    }
    return true;
}

static uint64_t block_of(struct tp_point cell, int32_t spacing, int32_t across, int32_t down)
{
    return tp_pair_key((int32_t)tp_floor_div(cell.y, spacing) + down,
                       (int32_t)tp_floor_div(cell.x, spacing) + across);
}

static bool is_crowded(const struct lottery *lottery, struct tp_point cell, int32_t spacing)
{
    for (int32_t i = 0; spacing > 1 && i < 9; i++) {
        const uint32_t winner =
            tp_table_get(&lottery->winners, block_of(cell, spacing, i % 3 - 1, i / 3 - 1));
        if (winner != TP_ABSENT && tp_rect_holds(tp_rect_grown(tp_rect_of_point(cell), spacing - 1),
                                                 lottery->lots.items[winner].cell))
            return true;
    }
    return false;
}

/* Takes the lots in one range of shares, after those in all lower ones. */
static bool hold_round(struct lottery *lottery, struct tp_scatter scatter, double from, double to,
                       struct tp_error *err)
{
    const size_t had = lottery->lots.count;
    if (!draw_lots(lottery, from, to, err))
        return false;
    if (lottery->lots.count > had && (scatter.count > 0 || scatter.spacing > 1))
        qsort(lottery->lots.items + had, lottery->lots.count - had, sizeof(struct lot), by_share);
    for (size_t i = had;
         i < lottery->lots.count && (scatter.count == 0 || lottery->won < scatter.count); i++) {
        const struct tp_point cell = lottery->lots.items[i].cell;
        if (is_crowded(lottery, cell, scatter.spacing))
            continue;
        if (scatter.spacing > 1 &&
            !tp_table_put(&lottery->winners, block_of(cell, scatter.spacing, 0, 0), (uint32_t)i,
                          err))
            return false;
        const struct tp_layer *layer = lottery->stroke->layer;
        layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)] =
            tp_brush_pick(lottery->stroke->brush, lottery->seed, cell);
        lottery->won++;
    }
    return true;
}

bool tp_paint_scatter(const struct tp_stroke *stroke, struct tp_scatter scatter,
                      struct tp_error *err)
{
    struct lottery lottery = { .stroke = stroke,
                               .seed = tp_brush_seed(stroke->brush, stroke->seed) };
    struct tp_rect bounds = { 0 };
    bool sound = tp_layer_expect(stroke->layer, TP_LAYER_TILES, err) &&
                 tp_map_bounds(stroke->map, &bounds, err) &&
                 tp_mask_find(stroke->map, stroke->where, bounds, &lottery.mask, err) &&
                 tp_map_grow_layer(stroke->map, stroke->layer, bounds, err);
    /* For a count, the range of shares is widened until it is enough. */
    double from = 0, to = scatter.count > 0
                              ? (4.0 * (double)scatter.count + 4096) / (double)tp_rect_count(bounds)
                              : scatter.density;
    do {
        sound = sound && hold_round(&lottery, scatter, from, to, err);
        from = to;
        to *= 16;
    } while (sound && lottery.won < scatter.count && from < 1);
    tp_table_release(&lottery.winners);
    tp_free_all(lottery.lots.items, lottery.mask.flags);
    return sound &&
           (lottery.won >= scatter.count ||
            tp_fail(err, "there is room for only %zu of the %zu", lottery.won, scatter.count));
}
