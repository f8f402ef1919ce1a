/* Each test sets a flag for every cell of a rectangle. */
#include "edit/where.h"

#include "model/batch.h"

enum { BAND_CELLS = 1 << 16 }; /* that are tested at a time, to stay in the cache */

struct tester {
    struct tp_map *map;
    const struct tp_test *tests;
    struct tp_attribute **attributes; /* by test, once opened */
    struct tp_error *err;
};

static bool run_test(const struct tester *tester, size_t index, struct tp_rect area,
                     uint8_t *flags);

static struct tp_rect row_of(struct tp_rect area, int32_t y)
{
    return (struct tp_rect){ area.x, area.y + y, area.width, 1 };
}

static void invert(uint8_t *flags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        flags[i] ^= 1;
}

/* With no layer named, a tile may be on any, and a cell is empty only if it is so on all. */
static void test_tile(const struct tester *tester, const struct tp_test *test, struct tp_rect area,
                      uint8_t *flags)
{
    const bool wants_none = !test->layer && test->tile.tile == TP_EMPTY;
    const struct tp_kind kind = wants_none ? (struct tp_kind){ 1, 0, 1, TP_MAX_TILE } : test->tile;
    memset(flags, 0, tp_rect_count(area));
    for (size_t i = 0; i < tester->map->layers.count; i++) {
        const struct tp_layer *layer = tester->map->layers.items[i];
        for (int32_t y = 0; (test->layer ? layer == test->layer : layer->kind == TP_LAYER_TILES) &&
                            y < area.height;
             y++)
            tp_flag_kind(layer, kind, row_of(area, y), flags + (size_t)y * (size_t)area.width);
    }
    if (wants_none)
        invert(flags, tp_rect_count(area));
}

/* A cell with no value fails every comparison. */
TP_VECTORISED static void compare(const double *values, size_t count, enum tp_operator op,
                                  double number, uint8_t *restrict flags)
{
    const int64_t if_less = tp_compare(op, 0, 1), if_equal = tp_compare(op, 0, 0),
                  if_more = tp_compare(op, 1, 0);
    for (size_t i = 0; i < count; i++)
        flags[i] =
            (uint8_t)((values[i] < number ? if_less : 0) | (values[i] == number ? if_equal : 0) |
                      (values[i] > number ? if_more : 0));
}

static bool test_value(const struct tester *tester, size_t index, struct tp_rect area,
                       uint8_t *flags)
{
    const struct tp_test *test = &tester->tests[index];
    struct tp_attribute **attribute = &tester->attributes[index];
    const struct tp_viewpoint viewpoint = {
        .only = test->layer || tp_is_known_attribute(test->name)
                    ? test->layer
                    : tp_map_layer_named(tester->map, TP_LAYER_DATA, test->name),
        .stock = tester->map->batch ? &tester->map->batch->attributes : NULL,
    };
    double *values = tp_alloc((size_t)area.width, sizeof *values, tester->err);
    bool sound = values && (*attribute || (*attribute = tp_attribute_open_for(
                                               tester->map, test->name, viewpoint, tester->err)));
    for (int32_t y = 0; sound && y < area.height; y++)
        if ((sound = tp_attribute_read(*attribute, row_of(area, y), values, tester->err)))
            compare(values, (size_t)area.width, test->op, test->number,
                    flags + (size_t)y * (size_t)area.width);
    free(values);
    return sound;
}

TP_VECTORISED static void merge(uint8_t *flags, const uint8_t *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        flags[i] |= others[i];
}

TP_VECTORISED static void keep_shared(uint8_t *flags, const uint8_t *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        flags[i] &= others[i];
}

/* Spreads each flag `reach` places both ways along a run of `count` items of `size` flags each. The
 * spread doubles at each pass. */
static void smear(uint8_t *flags, uint8_t *spare, size_t count, size_t size, size_t reach)
{
    for (size_t done = 0; done < TP_MIN(reach, count - 1);) {
        const size_t by = TP_MIN(TP_MIN(done + 1, reach - done), count - 1),
                     kept = (count - by) * size;
        memcpy(spare, flags, count * size);
        merge(flags, spare + by * size, kept);
        merge(flags + by * size, spare, kept);
        done += by;
    }
}

/* On a staggered grid, ring by ring. */
static bool spread(const struct tester *tester, struct tp_rect area, int32_t reach, uint8_t *flags)
{
    const struct tp_grid *grid = &tester->map->grid;
    const unsigned ways = grid->orientation == TP_HEXAGONAL ? tp_grid_sides(grid) : UINT8_MAX;
    uint32_t *queue = tp_alloc(tp_rect_count(area), sizeof *queue, tester->err);
    size_t count = 0, done = 0;
    for (size_t i = 0; queue && i < tp_rect_count(area); i++)
        if (flags[i])
            queue[count++] = (uint32_t)i;
    for (int32_t ring = 0; ring < reach; ring++) {
        for (const size_t end = count; done < end; done++) {
            for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++) {
                const struct tp_point next =
                    tp_grid_neighbour(grid, tp_rect_point(area, queue[done]), way);
                if (ways >> way & 1 && tp_rect_holds(area, next) &&
                    !flags[tp_rect_index(area, next.x, next.y)])
                    flags[queue[count++] = (uint32_t)tp_rect_index(area, next.x, next.y)] = 1;
            }
        }
    }
    free(queue);
    return queue != NULL;
}

static bool test_near(const struct tester *tester, const struct tp_test *test, struct tp_rect area,
                      uint8_t *flags)
{
    const struct tp_map *map = tester->map;
    const bool is_staggered = tp_grid_is_staggered(&map->grid);
    struct tp_rect around = tp_rect_grown(area, test->reach * (1 + is_staggered));
    if (!map->infinite)
        around = tp_rect_union(tp_rect_overlap(around, tp_rect_of_size(map->grid.size)), area);
    const size_t width = (size_t)around.width, count = tp_rect_count(around);
    uint8_t *found =
        tp_check_size(tp_rect_size(around), tester->err) ? tp_alloc(count, 2, tester->err) : NULL;
    const bool sound = found && run_test(tester, test->a, around, found) &&
                       (!is_staggered || spread(tester, around, test->reach, found));
    if (sound && !is_staggered)
        smear(found, found + count, (size_t)around.height, width, (size_t)test->reach);
    for (int32_t y = 0; sound && y < area.height; y++) {
        uint8_t *row = found + tp_rect_index(around, around.x, area.y + y);
        if (!is_staggered)
            smear(row, found + count, width, 1, (size_t)test->reach);
        memcpy(flags + (size_t)y * (size_t)area.width, row + (area.x - around.x),
               (size_t)area.width);
    }
    free(found);
    return sound;
}

static bool test_both(const struct tester *tester, const struct tp_test *test, struct tp_rect area,
                      uint8_t *flags)
{
    const size_t count = tp_rect_count(area);
    uint8_t *others = tp_alloc(count, 1, tester->err);
    const bool sound =
        others && run_test(tester, test->a, area, flags) && run_test(tester, test->b, area, others);
    if (sound && test->kind == TP_TEST_OR)
        merge(flags, others, count);
    if (sound && test->kind == TP_TEST_AND)
        keep_shared(flags, others, count);
    free(others);
    return sound;
}

static bool run_test(const struct tester *tester, size_t index, struct tp_rect area, uint8_t *flags)
{
    const struct tp_test *test = &tester->tests[index];
    const struct tp_rect inside = tp_rect_overlap(area, test->cells);
    switch (test->kind) {
    case TP_TEST_NOT:
        if (!run_test(tester, test->a, area, flags))
            return false;
        invert(flags, tp_rect_count(area));
        return true;
    case TP_TEST_IN:
        memset(flags, 0, tp_rect_count(area));
        for (int32_t y = inside.y; y < inside.y + inside.height; y++)
            memset(flags + tp_rect_index(area, inside.x, y), 1, (size_t)inside.width);
        return true;
    case TP_TEST_TILE:
        test_tile(tester, test, area, flags);
        return true;
    case TP_TEST_VALUE:
        return test_value(tester, index, area, flags);
    case TP_TEST_NEAR:
        return test_near(tester, test, area, flags);
    default:
        return test_both(tester, test, area, flags);
    }
}

bool tp_mask_find(struct tp_map *map, const tp_where *where, struct tp_rect area,
                  struct tp_mask *mask, struct tp_error *err)
{
    *mask = (struct tp_mask){ .area = area };
    if (!where || where->count == 0 || tp_rect_is_empty(area))
        return true;
    /* A band is deep enough that the rows around it, which "near" needs too, are no great waste. */
    int32_t depth = TP_MAX(BAND_CELLS / area.width, 1);
    for (size_t i = 0; i < where->count; i++)
        depth += 16 * where->items[i].reach;
    const struct tester tester = { map, where->items,
                                   tp_alloc(where->count, sizeof *tester.attributes, err), err };
    bool sound = tester.attributes && tp_check_size(tp_rect_size(area), err) &&
                 (mask->flags = tp_alloc(tp_rect_count(area), 1, err));
    for (int32_t y = 0; sound && y < area.height; y += depth)
        sound = run_test(
            &tester, where->count - 1,
            (struct tp_rect){ area.x, area.y + y, area.width, TP_MIN(depth, area.height - y) },
            mask->flags + (size_t)y * (size_t)area.width);
    for (size_t i = 0; tester.attributes && i < where->count; i++)
        tp_attribute_close(tester.attributes[i]);
    free(tester.attributes);
    return sound;
}
