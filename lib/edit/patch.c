/* The flood moves 64 cells at a time, so speckled ground is hardly slower than plain. */
#include "edit/patch.h"

#include <endian.h>
#include <string.h>

#include "edit/brush.h"

#define EVEN_COLUMNS UINT64_C(0x5555555555555555)
#define LOW_BITS UINT64_C(0x0101010101010101)

struct hop { /* from the cells in some columns to a neighbour of each */
    uint64_t columns;
    struct tp_point by;
};

struct front { /* cells that have been taken, and whose neighbours are to be tried */
    uint64_t cells;
    struct tp_point at; /* of the word, in words and rows */
};

struct flooder {
    struct tp_patch *patch;
    const struct tp_layer *layer;
    struct tp_kind kind;
    int wrapped_axes;
    bool has_joined_rows;
    struct hop hops[2][2 * TP_DIRECTIONS]; /* by the row's parity */
    size_t hop_counts[2];
    uint64_t *open;         /* of the kind, and not yet taken */
    bool *is_ready;         /* by row: whether those bits have been worked out */
    uint8_t *flags;         /* for one row */
    uint64_t *waiting;      /* as the patch: the cells of fronts */
    struct tp_point *queue; /* of words that have some; a ring with a place for each word */
    size_t ring_size, first, end;
};

static void find_hops(struct flooder *flooder, const struct tp_grid *grid)
{
    const struct tp_rect area = flooder->patch->area;
    for (int32_t i = 0; i < 2 * TP_DIRECTIONS; i++) {
        const enum tp_direction way = (enum tp_direction)(i / 2);
        const int32_t parity = i % 2, y = area.y + parity;
        for (int32_t x = 0; tp_grid_sides(grid) >> way & 1 && x < 2; x++) {
            const struct tp_point next =
                tp_grid_neighbour(grid, (struct tp_point){ area.x + x, y }, way);
            const struct tp_point by = { next.x - area.x - x, next.y - y };
            struct hop *end = flooder->hops[parity] + flooder->hop_counts[parity];
            if (x == 1 && tp_same_point(end[-1].by, by))
                end[-1].columns = UINT64_MAX;
            else
                flooder->hops[parity][flooder->hop_counts[parity]++] =
                    (struct hop){ EVEN_COLUMNS << x, by };
        }
    }
}

TP_VECTORISED static void prepare_row(const struct flooder *flooder, int32_t y)
{
    const struct tp_patch *patch = flooder->patch;
    uint8_t *packed = (uint8_t *)(flooder->open + (size_t)y * patch->row_words);
    const uint8_t *flags = flooder->flags;
    memset(flooder->flags, 0, 64 * patch->row_words);
    tp_flag_kind(flooder->layer, flooder->kind,
                 (struct tp_rect){ patch->area.x, patch->area.y + y, patch->area.width, 1 },
                 flooder->flags);
    for (size_t i = 0, count = 8 * patch->row_words; i < count; i++) {
        uint64_t eight;
        memcpy(&eight, flags + 8 * i, sizeof eight);
        packed[i] = (uint8_t)(le64toh(eight) * UINT64_C(0x0102040810204080) >> 56);
    }
    flooder->is_ready[y] = true;
}

/* The whole of each run of open bits that has one of the seeds. */
static uint64_t runs_around(uint64_t seeds, uint64_t open)
{
    seeds |= ((open + seeds) ^ open) & open;
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        seeds |= seeds >> shift & open;
        open &= open >> shift;
    }
    return seeds;
}

static inline void take(struct flooder *flooder, struct tp_point at, uint64_t cells)
{
    const size_t index = (size_t)at.y * flooder->patch->row_words + (size_t)at.x;
    if (!cells || (size_t)at.x >= flooder->patch->row_words)
        return;
    if (!flooder->is_ready[at.y])
        prepare_row(flooder, at.y);
    const uint64_t open = le64toh(flooder->open[index]);
    if (!(cells &= open))
        return;
    cells = flooder->has_joined_rows ? runs_around(cells, open) : cells;
    flooder->open[index] = htole64(open & ~cells);
    flooder->patch->bits[index] |= cells;
    if (!flooder->waiting[index])
        flooder->queue[flooder->end++ & (flooder->ring_size - 1)] = at;
    flooder->waiting[index] |= cells;
}

static void take_cell(struct flooder *flooder, struct tp_point cell)
{
    take(flooder, (struct tp_point){ cell.x / 64, cell.y }, UINT64_C(1) << cell.x % 64);
}

static void hop_from(struct flooder *flooder, struct front front, struct hop hop)
{
    const struct tp_rect area = flooder->patch->area;
    const uint64_t cells = front.cells & hop.columns;
    struct tp_point to = { front.at.x, front.at.y + hop.by.y };
    if (to.y < 0 || to.y >= area.height) {
        if (!(flooder->wrapped_axes & 2))
            return;
        to.y = (int32_t)tp_floor_mod(to.y, area.height);
    }
    if (hop.by.x == 0) {
        take(flooder, to, cells);
        return;
    }
    const bool goes_east = hop.by.x > 0;
    const int32_t edge = goes_east ? area.width - 1 : 0;
    if (hop.by.y != 0 || !flooder->has_joined_rows) /* or else the whole run has been taken */
        take(flooder, to, goes_east ? cells << 1 : cells >> 1);
    take(flooder, (struct tp_point){ to.x + hop.by.x, to.y },
         goes_east ? cells >> 63 : cells << 63);
    if (flooder->wrapped_axes & 1 && to.x == edge / 64 && cells >> edge % 64 & 1)
        take_cell(flooder, (struct tp_point){ area.width - 1 - edge, to.y });
}

static void spread(struct flooder *flooder)
{
    while (flooder->first < flooder->end) {
        const struct tp_point at = flooder->queue[flooder->first++ & (flooder->ring_size - 1)];
        uint64_t *waiting =
            &flooder->waiting[(size_t)at.y * flooder->patch->row_words + (size_t)at.x];
        const struct front front = { *waiting, at };
        *waiting = 0;
        for (size_t i = 0; i < flooder->hop_counts[at.y % 2]; i++)
            hop_from(flooder, front, flooder->hops[at.y % 2][i]);
    }
}

static void find_bounds(struct tp_patch *patch, const bool *is_ready)
{
    for (int32_t y = 0; y < patch->area.height; y++) {
        const uint64_t *row = patch->bits + (size_t)y * patch->row_words;
        int32_t first = 0, last = is_ready[y] ? (int32_t)patch->row_words - 1 : 0;
        while (first < last && !row[first])
            first++;
        while (last > first && !row[last])
            last--;
        if (!row[first])
            continue;
        const int32_t left = 64 * first + __builtin_ctzll(row[first]),
                      right = 64 * last + 64 - __builtin_clzll(row[last]);
        patch->bounds =
            tp_rect_union(patch->bounds, (struct tp_rect){ patch->area.x + left, patch->area.y + y,
                                                           right - left, 1 });
    }
}

bool tp_patch_find(struct tp_patch *patch, const struct tp_map *map, const struct tp_layer *layer,
                   struct tp_point start, struct tp_error *err)
{
    const tp_tile tile = tp_plain_form(map, tp_unflipped(tp_layer_tile(layer, start)));
    struct flooder flooder = { .patch = patch,
                               .layer = layer,
                               .kind = tp_kind_of(map, tile),
                               .has_joined_rows = tp_grid_sides(&map->grid) >> TP_E & 1,
                               .ring_size = 1 };
    *patch = (struct tp_patch){ 0 };
    if (!tp_map_bounds(map, &patch->area, err) ||
        !tp_map_wrapped_axes(map, &flooder.wrapped_axes, err))
        return false;
    const struct tp_rect area = patch->area;
    if (!tp_rect_holds(area, start))
        return tp_fail_outside(tp_rect_of_point(start), area, err);
    find_hops(&flooder, &map->grid);
    patch->row_words = ((size_t)area.width + 63) / 64;
    const size_t words = patch->row_words * (size_t)area.height;
    while (flooder.ring_size < words)
        flooder.ring_size *= 2;
    const bool sound = (patch->bits = tp_alloc(words, sizeof *patch->bits, err)) &&
                       (flooder.open = tp_alloc(words, sizeof *flooder.open, err)) &&
                       (flooder.waiting = tp_alloc(words, sizeof *flooder.waiting, err)) &&
                       (flooder.queue = tp_alloc(flooder.ring_size, sizeof *flooder.queue, err)) &&
                       (flooder.is_ready = tp_alloc((size_t)area.height, sizeof(bool), err)) &&
                       (flooder.flags = tp_alloc(patch->row_words, 64, err));
    if (sound) {
        take_cell(&flooder, (struct tp_point){ start.x - area.x, start.y - area.y });
        spread(&flooder);
        find_bounds(patch, flooder.is_ready);
    }
    tp_free_all(flooder.open, flooder.waiting, flooder.queue, flooder.is_ready, flooder.flags);
    return sound;
}

TP_VECTORISED static void unpack(const uint64_t *words, size_t count, uint8_t *restrict flags)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < 8; j++) {
            const uint64_t own =
                (words[i] >> 8 * j & 0xff) * LOW_BITS & UINT64_C(0x8040201008040201);
            const uint64_t eight = htole64((own + 0x7f * LOW_BITS) >> 7 & LOW_BITS);
            memcpy(flags + 64 * i + 8 * j, &eight, sizeof eight);
        }
    }
}

void tp_patch_flags(const struct tp_patch *patch, int32_t y, uint8_t *flags)
{
    unpack(patch->bits + (size_t)(y - patch->area.y) * patch->row_words, patch->row_words, flags);
}

bool tp_figure_flood(struct tp_figure *figure, const struct tp_layer *layer, struct tp_point start,
                     struct tp_error *err)
{
    struct tp_patch patch;
    uint8_t *flags = NULL;
    bool sound = tp_patch_find(&patch, figure->map, layer, start, err) &&
                 (flags = tp_alloc(patch.row_words + 1, 64, err));
    const size_t size = 64 * (patch.row_words + 1);
    for (int32_t y = patch.bounds.y; sound && y < patch.bounds.y + patch.bounds.height; y++) {
        tp_patch_flags(&patch, y, flags);
        for (const uint8_t *first, *end = flags;
             sound && (first = memchr(end, 1, size - (size_t)(end - flags)));) {
            end = memchr(first, 0, size - (size_t)(first - flags));
            sound =
                tp_figure_add_run(figure,
                                  (struct tp_run_of_cells){ patch.area.x + (int32_t)(first - flags),
                                                            y, (int32_t)(end - first) },
                                  err);
        }
    }
    tp_free_all(patch.bits, flags);
    return sound;
}
