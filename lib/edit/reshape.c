#include "edit/reshape.h"

#include "edit/objects.h"

/* The same grid, for a map that is carried whole: its staggered lines need not slip, and on a
 * quarter turn its cells' sides change places. */
static struct tp_grid grid_after(struct tp_motion motion)
{
    const tp_tile flips = motion.turning.flips;
    motion.to = motion.from;
    motion.wraps = false;
    const struct tp_rect bounds = tp_motion_bounds(&motion);
    if (tp_grid_is_staggered(&motion.from) &&
        (bounds.width > motion.area.width || bounds.height > motion.area.height))
        motion.to.stagger_index = motion.from.stagger_index == TP_ODD ? TP_EVEN : TP_ODD;
    if (flips & TP_FLIP_D && motion.from.orientation != TP_ISOMETRIC) {
        motion.to.tile_size =
            (struct tp_size){ motion.from.tile_size.height, motion.from.tile_size.width };
        motion.to.skew = (struct tp_point){ motion.from.skew.y, motion.from.skew.x };
    }
    if (!(flips & TP_FLIP_H) != !(flips & TP_FLIP_V))
        motion.to.skew = (struct tp_point){ -motion.to.skew.x, -motion.to.skew.y };
    return motion.to;
}

static bool carry_layer(struct tp_map *map, const struct tp_motion *motion, struct tp_layer *layer,
                        struct tp_error *err)
{
    const struct tp_layer old = *layer;
    const struct tp_rect bounds =
        map->infinite ? tp_motion_bounds(motion) : tp_rect_of_size(map->grid.size);
    layer->chunks.count = 0;
    layer->shift = (struct tp_point){ 0 };
    bool sound =
        tp_map_allocate_cells(map, layer, tp_rect_is_empty(old.area) ? old.area : bounds, err);
    if (sound && layer->kind == TP_LAYER_DATA)
        tp_layer_clear_values(layer);
    /* The new layer is empty, so cells that the old one does not hold need not be carried. */
    const bool is_whole = tp_rect_contains(old.area, motion->area);
    sound =
        sound && tp_carry_cells(&(struct tp_carriage){ .motion = motion, .is_opaque = is_whole },
                                &old, layer, err);
    free(old.cells);
    return sound;
}

static bool is_on(struct tp_map *map, const struct tp_layer *layer, const struct tp_object *object,
                  struct tp_rect bounds)
{
    struct tp_resolved resolved;
    struct tp_error ignored;
    if (!tp_object_resolve(map, object, &resolved, &ignored))
        return true;
    const struct tp_cover cover = tp_cover_of(map, layer, &resolved);

    return tp_rect_holds(bounds, cover.middle) || !tp_rect_is_empty(tp_cover_box(&cover, bounds));
}

/* An object that was off the map already is kept, and turning the map loses none. */
static bool carry_objects(struct tp_map *map, const struct tp_motion *motion,
                          struct tp_layer *layer, struct tp_rect old_bounds, struct tp_error *err)
{
    bool sound = true;
    for (size_t i = layer->objects.count; sound && i-- > 0;) {
        const struct tp_found_object found = { layer, &layer->objects.items[i] };
        if (tp_object_fires_at_start(found.object))
            continue;
        map->grid = motion->from;
        const struct tp_point middle = tp_object_middle(map, layer, found.object);
        const bool was_on = is_on(map, layer, found.object, old_bounds);
        map->grid = motion->to;
        sound = tp_motion_object(motion, map, found, middle, (struct tp_vector){ 0 }, err);
        if (sound && was_on && !map->infinite && !motion->turning.flips &&
            !is_on(map, layer, found.object, tp_rect_of_size(map->grid.size)))
            tp_vacate_object(map, found);
    }
    tp_layer_close_vacancies(layer);
    return sound;
}

static struct tp_vector seen_at(const struct tp_grid *grid, struct tp_point cell)
{
    return tp_grid_project(grid, tp_grid_center(grid, cell));
}

static bool carry_all(struct tp_map *map, struct tp_motion motion, struct tp_size size,
                      struct tp_rect old_bounds, struct tp_error *err)
{
    motion.to = grid_after(motion);
    motion.to.size = size;
    const struct tp_retarget targets = tp_motion_retarget(&motion, map, true);
    const struct tp_point first = { motion.area.x, motion.area.y };
    const struct tp_vector was = seen_at(&motion.from, first),
                           now = seen_at(&motion.to, tp_motion_cell(&motion, first));
    if (!tp_motion_check(&motion, err) || !tp_check_size(size, err) ||
        !tp_check_cells(tp_motion_bounds(&motion), err) || !tp_map_retarget(&targets, err))
        return false;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        map->grid = motion.to;
        if (layer->kind == TP_LAYER_IMAGE && !motion.turning.flips && !motion.wraps)
            layer->offset = (struct tp_vector){ layer->offset.x + now.x - was.x,
                                                layer->offset.y + now.y - was.y };
        if ((tp_layer_has_cells(layer) && !carry_layer(map, &motion, layer, err)) ||
            !carry_objects(map, &motion, layer, old_bounds, err))
            return false;
    }
    map->grid = motion.to;
    return true;
}

bool tp_reframe(struct tp_map *map, struct tp_rect frame, struct tp_error *err)
{
    struct tp_rect bounds;
    if (!tp_map_bounds(map, &bounds, err))
        return false;
    const struct tp_rect kept = tp_rect_overlap(frame, bounds);
    if (tp_rect_is_empty(kept))
        return tp_fail_outside(frame, bounds, err);
    if (!tp_map_pin_objects(map, frame, false, err))
        return false;
    map->infinite = false;
    const struct tp_motion motion = { .from = map->grid,
                                      .area = kept,
                                      .corner = { kept.x - frame.x, kept.y - frame.y } };
    return carry_all(map, motion, tp_rect_size(frame), bounds, err);
}

bool tp_shift(struct tp_map *map, struct tp_point by, bool wraps, struct tp_error *err)
{
    struct tp_motion motion = { .from = map->grid, .wraps = wraps };
    if (!tp_map_bounds(map, &motion.area, err))
        return false;
    motion.corner = (struct tp_point){ motion.area.x + by.x, motion.area.y + by.y };
    return (!wraps || !map->infinite ||
            tp_fail(err, "an infinite map has no edges to wrap round")) &&
           carry_all(map, motion, map->grid.size, motion.area, err);
}

bool tp_turn(struct tp_map *map, struct tp_turning turning, struct tp_error *err)
{
    const struct tp_grid grid = map->grid;
    struct tp_motion motion = { .from = grid, .turning = turning };
    const bool swaps = turning.flips & TP_FLIP_D;
    struct tp_property *wrap = swaps ? tp_properties_find(&map->meta.properties, "wrap") : NULL;
    if (swaps && turning.upright && grid.orientation != TP_ISOMETRIC &&
        grid.tile_size.width != grid.tile_size.height)
        return tp_fail(
            err,
            "the cells are not square, so upright tiles would not fit them once they are turned");
    if (wrap && (tp_same_text(wrap->value, "x") || tp_same_text(wrap->value, "y")))
        *wrap->value = *wrap->value == 'x' ? 'y' : 'x';
    if (!tp_map_content(map, &motion.area, err))
        return false;
    motion.corner = (struct tp_point){ motion.area.x, motion.area.y };
    return carry_all(map, motion,
                     swaps ? (struct tp_size){ grid.size.height, grid.size.width } : grid.size,
                     motion.area, err);
}
