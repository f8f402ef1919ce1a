#include "move/range.h"

#include "model/attribute.h"

enum { BLOCK_SIDE = 32 };

/* Cells are looked up a block at a time as the search nears them, so the size of the map does not
 * matter. */
struct block {
    double cost[BLOCK_SIDE * BLOCK_SIDE], solid[BLOCK_SIDE * BLOCK_SIDE];
    bool seen[BLOCK_SIDE * BLOCK_SIDE];
};

struct search {
    const struct tp_grid *grid;
    struct tp_rect bounds;
    struct tp_attribute *cost, *solid;
    TP_LIST(struct block *) blocks;
    struct tp_table block_places;
    tp_reached_list heap; /* the cheapest first */
    struct tp_error *err;
};

/* Gives the cell's block, and its place there. */
static struct block *block_of(struct search *search, struct tp_point cell, size_t *place)
{
    const struct tp_rect whole = { cell.x & -BLOCK_SIDE, cell.y & -BLOCK_SIDE, BLOCK_SIDE,
                                   BLOCK_SIDE };
    const struct tp_rect cells = tp_rect_overlap(whole, search->bounds);
    const uint64_t key = tp_pair_key(whole.x, whole.y);
    const uint32_t known = tp_table_get(&search->block_places, key);
    *place = tp_rect_index(cells, cell.x, cell.y);
    if (known != TP_ABSENT)
        return search->blocks.items[known];

    struct tp_error *err = search->err;
    struct block *block = tp_alloc(1, sizeof *block, err);
    if (!block || !tp_list_push(&search->blocks, block, err)) {
        free(block);
        return NULL;
    }
    return tp_table_put(&search->block_places, key, (uint32_t)search->blocks.count - 1, err) &&
                   tp_attribute_read(search->cost, cells, block->cost, err) &&
                   tp_attribute_read(search->solid, cells, block->solid, err)
               ? block
               : NULL;
}

static bool push(struct search *search, struct tp_reached entry)
{
    if (!tp_list_add(&search->heap, search->err))
        return false;
    struct tp_reached *heap = search->heap.items;
    size_t at = search->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].cost > entry.cost; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
    return true;
}

static struct tp_reached pop(struct search *search)
{
    struct tp_reached *heap = search->heap.items;
    const struct tp_reached cheapest = heap[0], last = heap[--search->heap.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < search->heap.count; at = child) {
        child += child + 1 < search->heap.count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return cheapest;
}

/* Every step into a cell costs the same, so the first that reaches it is the cheapest. */
static bool step(struct search *search, struct tp_point cell, double spent, double budget)
{
    size_t place;
    struct block *block = block_of(search, cell, &place);
    if (!block || block->seen[place] || block->solid[place] != 0)
        return block != NULL;
    block->seen[place] = true;
    if (block->cost[place] < 0)
        return tp_fail(search->err, "the cell %d,%d costs %g, expected 0 or more", cell.x, cell.y,
                       block->cost[place]);
    /* Rounding makes three steps of 0.1 cost 0.3, as they do on paper. */
    const double total = spent + block->cost[place];
    const struct tp_reached entry = { cell, total < 1e6 ? round(total * 1e9) / 1e9 : total };
    return entry.cost > budget || push(search, entry);
}

static bool explore(struct search *search, struct tp_point start, double budget,
                    tp_reached_list *reached)
{
    size_t place;
    struct block *block = block_of(search, start, &place);
    if (!block)
        return false;
    if (block->solid[place] != 0)
        return tp_fail(search->err, "the start, %d,%d, is solid", start.x, start.y);
    block->seen[place] = true;

    const unsigned sides = tp_grid_sides(search->grid);
    bool sound = push(search, (struct tp_reached){ start, 0 });
    while (sound && search->heap.count > 0) {
        const struct tp_reached here = pop(search);
        sound = tp_list_push(reached, here, search->err);
        for (enum tp_direction way = 0; sound && way < TP_DIRECTIONS; way++) {
            const struct tp_point next = tp_grid_neighbour(search->grid, here.cell, way);
            if ((sides >> way & 1) && tp_rect_holds(search->bounds, next))
                sound = step(search, next, here.cost, budget);
        }
    }
    return sound;
}

static int by_rows(const void *a, const void *b)
{
    const struct tp_point first = ((const struct tp_reached *)a)->cell;
    const struct tp_point second = ((const struct tp_reached *)b)->cell;
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

bool tp_find_range(struct tp_map *map, struct tp_rect bounds, struct tp_point start, double budget,
                   tp_reached_list *reached, struct tp_error *err)
{
    if (!tp_rect_holds(bounds, start))
        return tp_fail_outside(tp_rect_of_point(start), bounds, err);
    struct search search = { .grid = &map->grid, .bounds = bounds, .err = err };
    const bool sound = (search.cost = tp_attribute_open(map, "cost", err)) &&
                       (search.solid = tp_attribute_open(map, "solid", err)) &&
                       explore(&search, start, budget, reached);
    if (sound)
        qsort(reached->items, reached->count, sizeof *reached->items, by_rows);

    for (size_t i = 0; i < search.blocks.count; i++)
        free(search.blocks.items[i]);
    free(search.blocks.items);
    free(search.heap.items);
    tp_table_release(&search.block_places);
    tp_attribute_close(search.cost);
    tp_attribute_close(search.solid);
    return sound;
}
