#include "edit/diff_cells.h"

#include <string.h>

enum { STRETCH = 1024 }; /* cells that are compared at a time */

struct walk {
    const struct tp_layer *a, *b;
    tp_run_visitor *visit;
    void *context;
    struct tp_rect run; /* that may yet go on */
};

static struct tp_rect area_of(const struct tp_layer *layer)
{
    return layer ? layer->area : (struct tp_rect){ 0 };
}

/* Whether it holds all these cells, as tiles or integers: those are the same if their bits are. */
static bool has_bits(const struct tp_layer *layer, struct tp_rect run)
{
    return layer && layer->numbers == TP_INTEGERS && tp_rect_contains(layer->area, run);
}

static const uint32_t *bits_of(const struct tp_layer *layer, struct tp_rect run)
{
    return layer->tiles + tp_rect_index(layer->area, run.x, run.y);
}

TP_VECTORISED static void flag_unlike(const uint32_t *restrict a, const uint32_t *restrict b,
                                      size_t count, uint8_t *restrict flags)
{
    for (size_t i = 0; i < count; i++)
        flags[i] = a[i] != b[i];
}

static bool end_run(struct walk *walk)
{
    return walk->run.width == 0 || walk->visit(walk->context, walk->run);
}

static bool extend_run(struct walk *walk, struct tp_rect cells)
{
    if (cells.y == walk->run.y && cells.x == walk->run.x + walk->run.width) {
        walk->run.width += cells.width;
        return true;
    }
    const bool goes_on = end_run(walk);
    walk->run = cells;
    return goes_on;
}

static bool walk_stretch(struct walk *walk, struct tp_rect cells)
{
    const size_t count = (size_t)cells.width;
    uint8_t flags[STRETCH + 1];
    if (has_bits(walk->a, cells) && has_bits(walk->b, cells)) {
        const uint32_t *a = bits_of(walk->a, cells), *b = bits_of(walk->b, cells);
        if (memcmp(a, b, count * sizeof *a) == 0)
            return true;
        flag_unlike(a, b, count, flags);
    } else {
        for (struct tp_point at = { cells.x, cells.y }; at.x < cells.x + cells.width; at.x++)
            flags[at.x - cells.x] =
                !tp_same_content(tp_cell_content(walk->a, at), tp_cell_content(walk->b, at));
    }
    flags[count] = false;

    for (const uint8_t *start, *end = flags;
         (start = memchr(end, true, count - (size_t)(end - flags)));) {
        end = rawmemchr(start, false);
        if (!extend_run(walk, (struct tp_rect){ cells.x + (int32_t)(start - flags), cells.y,
                                                (int32_t)(end - start), 1 }))
            return false;
    }
    return true;
}

/* Of each row of `rows`, only the part that one of the layers holds. */
static bool walk_rows(struct walk *walk, struct tp_rect rows)
{
    for (int32_t y = rows.y; y < rows.y + rows.height; y++) {
        const struct tp_rect line = { rows.x, y, rows.width, 1 };
        const struct tp_rect held = tp_rect_union(tp_rect_overlap(line, area_of(walk->a)),
                                                  tp_rect_overlap(line, area_of(walk->b)));
        for (int32_t x = 0; x < held.width; x += STRETCH)
            if (!walk_stretch(
                    walk, (struct tp_rect){ held.x + x, y, TP_MIN(STRETCH, held.width - x), 1 }))
                return false;
    }
    return true;
}

bool tp_visit_unlike(const struct tp_layer *a, const struct tp_layer *b, tp_run_visitor *visit,
                     void *context)
{
    struct walk walk = { a, b, visit, context, { .height = 1 } };
    /* On an infinite map the two may lie too far apart to walk the space between. */
    const bool are_apart =
        tp_rect_is_empty(tp_rect_overlap(tp_rect_grown(area_of(a), 1), area_of(b)));
    return (are_apart ? walk_rows(&walk, area_of(a)) && walk_rows(&walk, area_of(b))
                      : walk_rows(&walk, tp_rect_union(area_of(a), area_of(b)))) &&
           end_run(&walk);
}

static bool stop(void *context, struct tp_rect run)
{
    (void)context, (void)run;
    return false;
}

bool tp_same_cells(const struct tp_layer *a, const struct tp_layer *b)
{
    return tp_visit_unlike(a, b, stop, NULL);
}

static bool count_cells(void *context, struct tp_rect run)
{
    *(size_t *)context += (size_t)run.width;
    return true;
}

size_t tp_count_unlike(const struct tp_layer *a, const struct tp_layer *b)
{
    size_t count = 0;
    tp_visit_unlike(a, b, count_cells, &count);
    return count;
}

/* Blots */

static bool is_all(const struct tp_layer *layer, struct tp_rect run, double content)
{
    /* Cells that each equal the next are all alike, and then the first speaks for them. */
    if (has_bits(layer, run)) {
        const uint32_t *bits = bits_of(layer, run);
        if (memcmp(bits, bits + 1, (size_t)(run.width - 1) * sizeof *bits) != 0)
            return false;
        run.width = 1;
    }
    for (int32_t i = 0; i < run.width; i++)
        if (!tp_same_content(tp_cell_content(layer, (struct tp_point){ run.x + i, run.y }),
                             content))
            return false;
    return true;
}

/* Takes in `count` cells that lie in `box`, and are like those of `run`. */
static void spread(const struct tp_blots *blots, struct tp_blot *blot, struct tp_rect box,
                   size_t count, struct tp_rect run)
{
    blot->box = tp_rect_union(blot->box, box);
    blot->count += count;
    for (unsigned i = 0; i < TP_BLOT_LAYERS; i++) {
        const struct tp_layer *layer = blots->layers[i];
        if (layer && !(blot->mixed >> i & 1) &&
            !is_all(layer, run, tp_cell_content(layer, blot->first)))
            blot->mixed |= 1U << i;
    }
}

static uint32_t whole_of(struct tp_blots *blots, uint32_t part)
{
    struct tp_blot *all = blots->list.items;
    while (all[part].part_of != part)
        part = all[part].part_of = all[all[part].part_of].part_of;
    return part;
}

static uint32_t unite(struct tp_blots *blots, uint32_t one, uint32_t other)
{
    const uint32_t first = TP_MIN(one, other), last = TP_MAX(one, other);
    if (last == TP_ABSENT || first == last)
        return first;
    struct tp_blot *whole = &blots->list.items[first], *part = &blots->list.items[last];
    whole->mixed |= part->mixed;
    spread(blots, whole, part->box, part->count, tp_rect_of_point(part->first));
    part->count = 0;
    return part->part_of = first;
}

bool tp_blots_add(struct tp_blots *blots, struct tp_rect run, struct tp_error *err)
{
    if (blots->row.count > 0 && blots->row.items[0].cells.y != run.y) {
        const bool is_next = blots->row.items[0].cells.y + 1 == run.y;
        tp_swap_bytes(&blots->above, &blots->row, sizeof blots->row);
        blots->passed = is_next ? 0 : blots->above.count;
        blots->row.count = 0;
    }
    uint32_t found = TP_ABSENT;
    for (size_t i = blots->passed; i < blots->above.count; i++) {
        const struct tp_blot_run over = blots->above.items[i];
        if (over.cells.x > run.x + run.width)
            break;
        if (over.cells.x + over.cells.width < run.x)
            blots->passed++;
        else
            found = unite(blots, found, whole_of(blots, over.blot));
    }
    if (found == TP_ABSENT) {
        found = (uint32_t)blots->list.count;
        if (!tp_list_push(&blots->list,
                          ((struct tp_blot){ .first = { run.x, run.y }, .part_of = found }), err))
            return false;
    }
    spread(blots, &blots->list.items[found], run, (size_t)run.width, run);
    return tp_list_push(&blots->row, ((struct tp_blot_run){ run, found }), err);
}

void tp_blots_release(struct tp_blots *blots)
{
    tp_free_all(blots->list.items, blots->above.items, blots->row.items);
}
