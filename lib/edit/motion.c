#include "edit/motion.h"

#include "model/attribute.h"
#include "model/cover.h"
#include "model/embed.h"

bool tp_motion_check(const struct tp_motion *motion, struct tp_error *err)
{
    const struct tp_grid *from = &motion->from, *to = &motion->to;
    if ((tp_grid_is_staggered(from) || tp_grid_is_staggered(to)) &&
        (from->orientation != to->orientation || from->stagger_axis != to->stagger_axis))
        return tp_fail(err, "the two maps have different kinds of grid");
    return !tp_grid_is_staggered(from) || !(motion->turning.flips & TP_FLIP_D) ||
           tp_fail(err, "a %s grid cannot be given a quarter turn",
                   tp_orientation_names[from->orientation]);
}

static struct tp_size turned_size(const struct tp_motion *motion)
{
    const struct tp_rect area = motion->area;
    return motion->turning.flips & TP_FLIP_D ? (struct tp_size){ area.height, area.width }
                                             : tp_rect_size(area);
}

static int32_t shift_of(const struct tp_grid *grid, struct tp_point cell)
{
    return ((grid->stagger_axis == TP_AXIS_X ? cell.x : cell.y) & 1) ==
           (grid->stagger_index == TP_ODD);
}

static struct tp_point carry_squarely(const struct tp_motion *motion, struct tp_point cell)
{
    const tp_tile flips = motion->turning.flips;
    const struct tp_size size = turned_size(motion);
    struct tp_point within = { cell.x - motion->area.x, cell.y - motion->area.y };
    within = flips & TP_FLIP_D ? (struct tp_point){ within.y, within.x } : within;
    return (struct tp_point){
        motion->corner.x + (flips & TP_FLIP_H ? size.width - 1 - within.x : within.x),
        motion->corner.y + (flips & TP_FLIP_V ? size.height - 1 - within.y : within.y)
    };
}

/* How far, in half cells, a staggered line would slip if it were carried as if square. */
static int32_t slip_of(const struct tp_motion *motion, struct tp_point cell)
{
    const bool is_mirrored =
        motion->turning.flips & (motion->from.stagger_axis == TP_AXIS_X ? TP_FLIP_V : TP_FLIP_H);
    return shift_of(&motion->to, carry_squarely(motion, cell)) -
           (is_mirrored ? -1 : 1) * shift_of(&motion->from, cell);
}

static struct tp_point carry_cell(const struct tp_motion *motion, struct tp_point cell)
{
    struct tp_point to = carry_squarely(motion, cell);
    if (tp_grid_is_staggered(&motion->from))
        *(motion->from.stagger_axis == TP_AXIS_X ? &to.y : &to.x) +=
            (slip_of(motion, (struct tp_point){ motion->area.x, motion->area.y }) -
             slip_of(motion, cell)) /
            2;
    return to;
}

struct tp_point tp_motion_cell(const struct tp_motion *motion, struct tp_point cell)
{
    const struct tp_point to = carry_cell(motion, cell);
    return motion->wraps ? (struct tp_point){ (int32_t)tp_floor_mod(to.x, motion->to.size.width),
                                              (int32_t)tp_floor_mod(to.y, motion->to.size.height) }
                         : to;
}

struct tp_rect tp_motion_bounds(const struct tp_motion *motion)
{
    const struct tp_size size = turned_size(motion);
    const struct tp_point second = { motion->area.x + 1, motion->area.y + 1 };
    const struct tp_point slipped = carry_cell(motion, second),
                          square = carry_squarely(motion, second);
    const struct tp_rect bounds = { motion->corner.x, motion->corner.y, size.width, size.height };
    return motion->wraps ? tp_rect_of_size(motion->to.size)
                         : tp_rect_union(bounds, (struct tp_rect){ bounds.x + slipped.x - square.x,
                                                                   bounds.y + slipped.y - square.y,
                                                                   size.width, size.height });
}

/* A hexagon is mirrored before it is turned, so a mirror image turns the other way: back by 60
 * degrees is forward by 120 and upside down. */
static tp_tile motion_tile(const struct tp_motion *motion, tp_tile tile)
{
    /* No flip of a picture is what a flip of an isometric grid looks like. */
    const tp_tile flips =
        motion->turning.upright || tile == TP_EMPTY || motion->from.orientation == TP_ISOMETRIC
            ? 0
            : motion->turning.flips;
    const bool turns_back = motion->from.orientation == TP_HEXAGONAL &&
                            (flips == TP_FLIP_H || flips == TP_FLIP_V) &&
                            !(tile & TP_FLIP_D) != !(tile & TP_FLIP_R);
    return tp_tile_turned(tile, flips) ^ (turns_back ? TP_FLIPS : 0);
}

/* Objects */

struct tp_point tp_object_middle(struct tp_map *map, const struct tp_layer *layer,
                                 const struct tp_object *object)
{
    struct tp_resolved resolved;
    struct tp_error ignored;
    if (!tp_object_resolve(map, object, &resolved, &ignored))
        resolved.tile = (struct tp_located){ 0 };
    return tp_cover_of(map, layer, &resolved).middle;
}

struct tp_vector tp_layer_lift(const struct tp_map *map, const struct tp_layer *layer)
{
    const struct tp_vector own = tp_layer_total_offset(layer), ground = tp_map_ground_offset(map);
    return (struct tp_vector){ own.x - ground.x, own.y - ground.y };
}

/* So that a measure typed as 12.3 comes back from two flips as 12.3. */
static double tidy(double measure)
{
    return fabs(measure) < 1e6 ? round(measure * 1e9) / 1e9 + 0 : measure;
}

static struct tp_vector flipped(struct tp_vector arm, tp_tile flips, struct tp_vector scale)
{
    arm = flips & TP_FLIP_D ? (struct tp_vector){ arm.y, arm.x } : arm;
    return (struct tp_vector){ tidy((flips & TP_FLIP_H ? -arm.x : arm.x) * scale.x),
                               tidy((flips & TP_FLIP_V ? -arm.y : arm.y) * scale.y) };
}

/* From an object's position to the point about which it is mirrored. */
static struct tp_vector arm_to_center(const struct tp_grid *grid, const struct tp_object *object,
                                      struct tp_vector alignment)
{
    if (object->tile != TP_EMPTY && grid->orientation == TP_ISOMETRIC)
        return (struct tp_vector){ -grid->tile_size.height / 2.0, -grid->tile_size.height / 2.0 };
    if (object->points.count > 0 || object->shape == TP_SHAPE_POINT)
        return (struct tp_vector){ 0 };
    const struct tp_vector turn = tp_turn_by(object->rotation);
    const struct tp_vector arm = { (0.5 - alignment.x) * object->size.x,
                                   (0.5 - alignment.y) * object->size.y };
    return (struct tp_vector){ arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x };
}

static bool is_reflection(tp_tile flips)
{
    return __builtin_parity(flips & (TP_FLIP_H | TP_FLIP_V | TP_FLIP_D));
}

/* A tile object has no diagonal flip, so that becomes a quarter turn of its mirror image. */
static void turn_object(const struct tp_motion *motion, struct tp_object *object,
                        struct tp_vector scale)
{
    const tp_tile flips = motion->turning.flips;
    const bool is_picture = object->tile != TP_EMPTY || object->shape == TP_SHAPE_TEXT;
    const bool stays_up = is_picture && (motion->turning.upright || object->tile == TP_EMPTY ||
                                         motion->to.orientation == TP_ISOMETRIC);
    object->size = flipped(object->size, is_picture ? 0 : flips & TP_FLIP_D, scale);
    for (size_t i = 0; i < object->points.count; i++)
        object->points.items[i] = flipped(object->points.items[i], flips, scale);
    if (stays_up || flips == 0)
        return;
    object->rotation = is_reflection(flips) ? 0 - object->rotation : object->rotation;
    if (is_picture && flips & TP_FLIP_D) {
        object->tile ^= is_reflection(flips) ? TP_FLIP_V : 0;
        object->rotation = tidy(fmod(object->rotation + (flips & TP_FLIP_V ? 270 : 90), 360));
    } else if (is_picture) {
        object->tile ^= flips;
    }
}

bool tp_motion_object(const struct tp_motion *motion, struct tp_map *map,
                      struct tp_found_object found, struct tp_point middle, struct tp_vector lift,
                      struct tp_error *err)
{
    struct tp_object *object = found.object;
    const tp_tile flips = motion->turning.flips;
    const struct tp_vector one = { 1, 1 }, pitch = tp_grid_lattice(&motion->to).pitch;
    const struct tp_vector old_pitch =
        flipped(tp_grid_lattice(&motion->from).pitch, flips & TP_FLIP_D, one);
    const struct tp_vector scale = { pitch.x / old_pitch.x, pitch.y / old_pitch.y };
    const bool reshapes = flips || scale.x != 1 || scale.y != 1;
    struct tp_located tile = { 0 };
    if (reshapes && ((object->template_path && !tp_object_detach(map, object, err)) ||
                     !tp_map_locate(map, object->tile, &tile, err)))
        return false;
    if (tile.tileset && (object->size.x <= 0 || object->size.y <= 0))
        object->size = tp_tile_extent(map, &tile);

    const struct tp_vector alignment = object->tile != TP_EMPTY
                                           ? tp_object_alignment(&motion->to, tile.tileset)
                                           : (struct tp_vector){ 0 };
    const struct tp_vector new_lift = tp_layer_lift(map, found.layer);
    const struct tp_vector place =
        tp_grid_moved(&motion->from, object->position,
                      (struct tp_vector){ lift.x + new_lift.x, lift.y + new_lift.y });
    const struct tp_vector from = tp_grid_center(&motion->from, middle),
                           to = tp_grid_center(&motion->to, tp_motion_cell(motion, middle));
    const struct tp_vector old_arm =
        reshapes ? arm_to_center(&motion->from, object, alignment) : (struct tp_vector){ 0 };
    const struct tp_vector offset =
        flipped((struct tp_vector){ place.x + old_arm.x - from.x, place.y + old_arm.y - from.y },
                flips, scale);
    if (reshapes)
        turn_object(motion, object, scale);
    const struct tp_vector arm = reshapes ? arm_to_center(&motion->to, object, alignment) : old_arm;
    const struct tp_vector moved = tp_grid_moved(
        &motion->to, (struct tp_vector){ to.x + offset.x - arm.x, to.y + offset.y - arm.y },
        (struct tp_vector){ -new_lift.x, -new_lift.y });
    object->position = flipped(moved, 0, one);
    return true;
}

static struct tp_point move_any_target(void *context, struct tp_point cell)
{
    return tp_motion_cell(context, cell);
}

static struct tp_point move_target_within(void *context, struct tp_point cell)
{
    const struct tp_motion *motion = context;
    return tp_rect_holds(motion->area, cell) ? tp_motion_cell(motion, cell) : cell;
}

static bool turn_target_tile(void *context, tp_tile *tile, struct tp_error *err)
{
    (void)err;
    *tile = motion_tile(context, *tile);
    return true;
}

struct tp_retarget tp_motion_retarget(struct tp_motion *motion, struct tp_map *map, bool everywhere)
{
    return (struct tp_retarget){ .from = map,
                                 .to = map,
                                 .context = motion,
                                 .tile =
                                     everywhere && motion->turning.flips ? turn_target_tile : NULL,
                                 .cell = everywhere ? move_any_target : move_target_within };
}

/* Cells */

static bool carry_one(const struct tp_carriage *carriage, const struct tp_layer *from,
                      struct tp_point cell, struct tp_layer *to, struct tp_point target,
                      struct tp_error *err)
{
    if (!tp_rect_holds(to->area, target) ||
        (carriage->mask && !tp_mask_passes(carriage->mask, target)))
        return true;
    const size_t index = tp_rect_index(to->area, target.x, target.y);
    if (from->kind == TP_LAYER_DATA) {
        double value = tp_cell_value(from, cell);
        if (carriage->motion->turning.flips && tp_is_sides_attribute(tp_or_empty(from->name)))
            value =
                tp_sides_turned(&carriage->motion->from, value, carriage->motion->turning.flips);
        return (isnan(value) && !carriage->is_opaque) || tp_layer_set_value(to, index, value, err);
    }
    tp_tile tile = tp_layer_tile(from, cell);
    if (carriage->adoption && tile != TP_EMPTY && !tp_adopt_tile(carriage->adoption, &tile, err))
        return tp_blame_cell(from, cell, err);
    if (tile != TP_EMPTY || carriage->is_opaque)
        to->tiles[index] = motion_tile(carriage->motion, tile);
    return true;
}

/* Whole rows, when nothing about them changes. */
static void slide(const struct tp_motion *motion, const struct tp_layer *from, struct tp_layer *to)
{
    const struct tp_point by = { motion->corner.x - motion->area.x,
                                 motion->corner.y - motion->area.y };
    const struct tp_rect held = tp_rect_overlap(motion->area, from->area);
    const struct tp_rect part = tp_rect_overlap(
        (struct tp_rect){ held.x + by.x, held.y + by.y, held.width, held.height }, to->area);
    const size_t size = tp_layer_cell_size(to);
    for (int32_t y = part.y; y < part.y + part.height; y++)
        memcpy((char *)to->cells + tp_rect_index(to->area, part.x, y) * size,
               (const char *)from->cells +
                   tp_rect_index(from->area, part.x - by.x, y - by.y) * size,
               (size_t)part.width * size);
}

bool tp_carry_cells(const struct tp_carriage *carriage, const struct tp_layer *from,
                    struct tp_layer *to, struct tp_error *err)
{
    enum { BLOCK = 64 }; /* columns at a time, so that a quarter turn stays in the cache */
    const struct tp_motion *motion = carriage->motion;
    const struct tp_rect area =
        carriage->is_opaque ? motion->area : tp_rect_overlap(motion->area, from->area);
    const bool is_square = !tp_grid_is_staggered(&motion->from) && !motion->wraps;
    if (is_square && !motion->turning.flips && carriage->is_opaque && !carriage->adoption &&
        !(carriage->mask && carriage->mask->flags) && from->numbers == to->numbers &&
        tp_rect_contains(from->area, area)) {
        slide(motion, from, to);
        return true;
    }
    for (int32_t left = area.x; left < area.x + area.width; left += BLOCK)
        for (struct tp_point cell = { left, area.y }; cell.y < area.y + area.height; cell.y++)
            for (cell.x = left; cell.x < TP_MIN(left + BLOCK, area.x + area.width); cell.x++)
                if (!carry_one(carriage, from, cell, to,
                               is_square ? carry_squarely(motion, cell)
                                         : tp_motion_cell(motion, cell),
                               err))
                    return false;
    return true;
}
