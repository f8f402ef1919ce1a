#include "edit/terrain.h"

#include "edit/quilt.h"

enum { FOR_TERRAIN = 2 };

/* The set's view of part of a layer, and the terrain that each cell is to be. */
struct tailor {
    const struct tp_stroke *stroke;
    struct tp_wang wang;
    struct tp_quilt quilt;
    struct tp_rect cells; /* of the map, that the quilt stands for */
    uint8_t *wanted;      /* by the quilt's cell: a rank from 1, or 0 for one that is not painted */
    struct tp_error *err;
};

static void read_cell(struct tailor *tailor, struct tp_point cell)
{
    struct tp_quilt *quilt = &tailor->quilt;
    const struct tp_point square = tp_grid_squared(&tailor->stroke->map->grid, cell);
    const size_t spot = tp_quilt_spot(quilt, square);
    tp_pattern pattern;
    if (!tp_wang_pattern_of(&tailor->wang, tp_layer_tile(tailor->stroke->layer, cell), &pattern))
        return;
    quilt->cells[tp_rect_index(quilt->area, square.x, square.y)] = TP_PATCH_JOINS;
    for (unsigned place = 0; place < TP_FIT_PLACES; place++)
        quilt->terrains[spot + (size_t)quilt->offsets[place]] = tp_pattern_at(pattern, place);
}

/* A spot that no tile speaks for has `usual`. */
static bool begin(struct tailor *tailor, struct tp_found_terrain terrain, struct tp_rect around,
                  uint8_t usual)
{
    const struct tp_map *map = tailor->stroke->map;
    struct tp_quilt *quilt = &tailor->quilt;
    const struct tp_rect cells =
        tp_rect_grown(around, TP_QUILT_MARGIN * (1 + tp_grid_is_staggered(&map->grid)));
    tailor->cells = map->infinite ? cells : tp_rect_overlap(cells, tp_rect_of_size(map->grid.size));
    /* Past a finite map's edge there is a rim of cells that join nothing. */
    const struct tp_rect area =
        tp_rect_grown(tp_grid_box_in(&map->grid, tailor->cells, tp_grid_squared), 1);
    if (!tp_layer_expect(tailor->stroke->layer, TP_LAYER_TILES, tailor->err) ||
        !tp_wang_prepare(&tailor->wang, terrain, tailor->err) ||
        !tp_check_size(tp_rect_size(tailor->cells), tailor->err) ||
        !tp_quilt_open(quilt, &tailor->wang, area, tailor->err) ||
        !(tailor->wanted = tp_alloc(tp_rect_count(area), 1, tailor->err)))
        return false;
    for (size_t y = 0; !tailor->wang.has_gaps && y <= 2 * (size_t)area.height; y++)
        for (size_t x = 0; x < quilt->stride; x++)
            quilt->terrains[y * quilt->stride + x] =
                tailor->wang.places >> (x % 2 == y % 2 ? 1 : 0) & 1 ? usual : 0;
    for (struct tp_point cell = { tailor->cells.x, tailor->cells.y };
         cell.y < tailor->cells.y + tailor->cells.height; cell.y++)
        for (cell.x = tailor->cells.x; cell.x < tailor->cells.x + tailor->cells.width; cell.x++)
            read_cell(tailor, cell);
    return true;
}

static void want(struct tailor *tailor, struct tp_point cell, uint8_t rank)
{
    const struct tp_point square = tp_grid_squared(&tailor->stroke->map->grid, cell);
    const size_t index = tp_rect_index(tailor->quilt.area, square.x, square.y);
    tailor->wanted[index] = rank;
    tailor->quilt.cells[index] = TP_PATCH_JOINS | TP_PATCH_CHANGES;
}

static bool sew(struct tailor *tailor)
{
    const struct tp_stroke *stroke = tailor->stroke;
    const struct tp_quilt *quilt = &tailor->quilt;
    const uint64_t seed = tp_seed_for(stroke->seed, FOR_TERRAIN);
    struct tp_point stuck;
    bool mended;
    if (!tp_quilt_mend(&tailor->quilt, &mended, &stuck, tailor->err))
        return false;
    if (!mended)
        return tp_fail(tailor->err, "the terrain set \"%s\" has no tiles that fit around here",
                       tp_or_empty(tailor->wang.set->name)) ||
               tp_blame_cell(stroke->layer, tp_grid_of_squared(&stroke->map->grid, stuck),
                             tailor->err);
    if (!tp_map_grow_layer(stroke->map, stroke->layer, tailor->cells, tailor->err))
        return false;
    for (struct tp_point cell = { tailor->cells.x, tailor->cells.y };
         cell.y < tailor->cells.y + tailor->cells.height; cell.y++) {
        for (cell.x = tailor->cells.x; cell.x < tailor->cells.x + tailor->cells.width; cell.x++) {
            const struct tp_point square = tp_grid_squared(&stroke->map->grid, cell);
            const size_t index = tp_rect_index(quilt->area, square.x, square.y);
            if (quilt->cells[index] != (TP_PATCH_JOINS | TP_PATCH_CHANGES))
                continue;
            tp_tile *tile =
                &stroke->layer->tiles[tp_rect_index(stroke->layer->area, cell.x, cell.y)];
            const tp_pattern pattern = tp_quilt_pattern(quilt, tp_quilt_spot(quilt, square));
            tp_pattern had;
            if (tailor->wanted[index] || !tp_wang_pattern_of(&tailor->wang, *tile, &had) ||
                had != pattern)
                *tile = tp_wang_pick(&tailor->wang, pattern, tp_chance_at(seed, cell));
        }
    }
    return true;
}

static void end(struct tailor *tailor)
{
    tp_quilt_release(&tailor->quilt);
    tp_wang_release(&tailor->wang);
    free(tailor->wanted);
}

/* The other cells that share a place of this one: across an edge one, and at a corner three. */
static size_t find_sharers(struct tp_point square, unsigned place, struct tp_point sharers[3])
{
    const size_t count = place % 2 ? 3 : 1;
    for (size_t i = 0; i < count; i++)
        sharers[i] = tp_grid_neighbour(&(struct tp_grid){ 0 }, square,
                                       (enum tp_direction)((place + 8 + i - count / 2) % 8));
    return count;
}

static bool is_on_map(const struct tailor *tailor, struct tp_point square)
{
    return tp_rect_holds(tailor->cells, tp_grid_of_squared(&tailor->stroke->map->grid, square));
}

/* Whether a cell is painted, or has the terrain somewhere already, or is past the map's edge. A
 * corner set has to go on there to look whole, whereas a road leaves the map only straight ahead.
 */
static bool is_akin(const struct tailor *tailor, struct tp_point from, struct tp_point square,
                    uint8_t terrain)
{
    const struct tp_point cell = tp_grid_of_squared(&tailor->stroke->map->grid, square);
    tp_pattern pattern = 0;
    const struct tp_rect area = tailor->quilt.area;
    if (!is_on_map(tailor, square))
        return tailor->wang.set->type != TP_TERRAIN_EDGE ||
               tailor->wanted[tp_rect_index(area, 2 * from.x - square.x, 2 * from.y - square.y)];
    if (tailor->wanted[tp_rect_index(area, square.x, square.y)])
        return true;
    tp_wang_pattern_of(&tailor->wang, tp_layer_tile(tailor->stroke->layer, cell), &pattern);
    for (unsigned place = 0; tailor->wang.set->type != TP_TERRAIN_CORNER && place < TP_FIT_PLACES;
         place++)
        if (tp_pattern_at(pattern, place) == terrain)
            return true;
    return false;
}

static void paint_spots(struct tailor *tailor, struct tp_point square, uint8_t terrain,
                        bool stays_inside)
{
    struct tp_quilt *quilt = &tailor->quilt;
    unsigned places = tailor->wang.places;
    for (unsigned place = 0; stays_inside && place < TP_FIT_PLACES; place++) {
        struct tp_point sharers[3];
        for (size_t i = find_sharers(square, place, sharers); i-- > 0;)
            places &= is_akin(tailor, square, sharers[i], terrain) ? UINT8_MAX : ~(1U << place);
    }
    /* A cell on its own would not show at all. */
    places = places || tailor->wang.set->type == TP_TERRAIN_CORNER ? places : tailor->wang.places;
    for (; places; places &= places - 1) {
        const size_t spot =
            tp_quilt_spot(quilt, square) + (size_t)quilt->offsets[__builtin_ctz(places)];
        tp_quilt_set(quilt, spot, terrain);
        quilt->is_firm[spot] = true;
    }
}

bool tp_paint_terrain(const struct tp_stroke *stroke, const struct tp_figure *figure,
                      struct tp_found_terrain terrain, enum tp_verge verge, struct tp_error *err)
{
    const bool stays_inside =
        verge == TP_VERGE_USUAL ? terrain.set->type == TP_TERRAIN_EDGE : verge == TP_VERGE_INSIDE;
    struct tailor tailor = { .stroke = stroke, .err = err };
    struct tp_mask mask = { 0 };
    bool sound = tp_mask_find(stroke->map, stroke->where, figure->bounds, &mask, err) &&
                 begin(&tailor, terrain, figure->bounds,
                       terrain.number == 1 && terrain.set->terrains.count > 1 ? 2 : 1);
    for (int painting = false; sound && painting <= true; painting++) {
        for (size_t i = 0; i < figure->runs.count; i++) {
            const struct tp_run_of_cells run = figure->runs.items[i];
            for (struct tp_point cell = { run.x, run.y }; cell.x < run.x + run.count; cell.x++) {
                if (tp_mask_passes(&mask, cell) && painting)
                    paint_spots(&tailor, tp_grid_squared(&stroke->map->grid, cell), terrain.number,
                                stays_inside);
                else if (tp_mask_passes(&mask, cell))
                    want(&tailor, cell, 1);
            }
        }
    }
    sound = sound && sew(&tailor);
    end(&tailor);
    free(mask.flags);
    return sound;
}

/* In a corner set the topmost terrain takes a shared spot, or else a thin strip would vanish. In
 * the others the lowest does, so each keeps within its cells. */
static void dress_spots(struct tailor *tailor, struct tp_point square,
                        const struct tp_wardrobe_item *items)
{
    struct tp_quilt *quilt = &tailor->quilt;
    const bool spreads = tailor->wang.set->type == TP_TERRAIN_CORNER;
    for (unsigned places = tailor->wang.places; places; places &= places - 1) {
        const unsigned place = (unsigned)__builtin_ctz(places);
        uint8_t rank = tailor->wanted[tp_rect_index(quilt->area, square.x, square.y)];
        struct tp_point sharers[3];
        for (size_t i = find_sharers(square, place, sharers); i-- > 0;) {
            const uint8_t other =
                tailor->wanted[tp_rect_index(quilt->area, sharers[i].x, sharers[i].y)];
            if (other ||
                (is_on_map(tailor, sharers[i]) &&
                 !(rank && is_akin(tailor, square, sharers[i], items[rank - 1].terrain.number))))
                rank = spreads ? TP_MAX(rank, other) : TP_MIN(rank, other);
        }
        if (rank > 0)
            tp_quilt_set(quilt, tp_quilt_spot(quilt, square) + (size_t)quilt->offsets[place],
                         items[rank - 1].terrain.number);
    }
}

bool tp_dress_with_terrain(const struct tp_stroke *stroke, const struct tp_wardrobe_item *items,
                           size_t count, struct tp_error *err)
{
    const struct tp_rect area = stroke->layer->area;
    const struct tp_found_terrain first = items[0].terrain;
    struct tailor tailor = { .stroke = stroke, .err = err };
    struct tp_mask mask = { 0 };
    bool sound =
        (count <= UINT8_MAX ||
         tp_fail(err, "more than the limit of %d tiles stand for terrains", UINT8_MAX)) &&
        tp_mask_find(stroke->map, stroke->where, area, &mask, err) &&
        begin(&tailor, first, area, first.number == 1 && first.set->terrains.count > 1 ? 2 : 1);
    const struct tp_rect seen = tp_rect_overlap(area, tailor.cells);
    for (struct tp_point cell = { seen.x, seen.y }; sound && cell.y < seen.y + seen.height;
         cell.y++)
        for (cell.x = seen.x; cell.x < seen.x + seen.width; cell.x++)
            for (size_t i = 0; i < count; i++)
                if (tp_is_of_kind(items[i].plain, tp_layer_tile(stroke->layer, cell)) &&
                    tp_mask_passes(&mask, cell))
                    want(&tailor, cell, (uint8_t)(i + 1));
    for (size_t i = 0; sound && i < tp_rect_count(tailor.quilt.area); i++)
        if (tailor.wanted[i])
            dress_spots(&tailor, tp_rect_point(tailor.quilt.area, i), items);
    sound = sound && sew(&tailor);
    end(&tailor);
    free(mask.flags);
    return sound;
}
