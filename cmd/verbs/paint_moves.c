/* The verbs that carry cells about, with all that is on them. */
#include "base/nearest.h"
#include "base/number.h"
#include "cli/input.h"
#include "edit/reshape.h"
#include "edit/stamp.h"

#include "verbs/paint.h"

const char *const paint_rotations[] = { "0", "90", "180", "270", NULL };
const char *const paint_flips[] = { "none", "h", "v", "hv", NULL };
const char *const paint_anchors[] = { "nw", "n", "ne", "w", "center", "e", "sw", "s", "se", NULL };
const char *const paint_sides[] = { "right", "below", "left", "above", NULL };

static tp_tile flips_of(int flip, int quarters)
{
    tp_tile flips = (flip & 1 ? TP_FLIP_H : 0) | (flip & 2 ? TP_FLIP_V : 0);
    while (quarters-- > 0)
        flips = tp_tile_turned(flips, TP_QUARTER_TURN);
    return flips;
}

static bool plan_stamping(struct tp_map *map, const struct paint_args *args,
                          struct tp_stamping *stamping, tp_where *where, struct tp_error *err)
{
    *stamping = (struct tp_stamping){
        args->cell, { flips_of(args->flip, args->rotate), args->upright }, where, NULL, args->opaque
    };
    return (!args->layer || (stamping->layer = tp_map_find_layer(map, args->layer, err))) &&
           (!args->where || tp_where_parse(map, args->where, where, err) ||
            tp_while(err, "--where"));
}

/* A prefab may come down a pipe of its own, since the user named it. */
static struct tp_map *load_other(const char *path, struct tp_error *err)
{
    return cli_is_standard(path)
               ? (tp_error_set(err, "the other map cannot come from standard input"), NULL)
               : cli_read_map(&(struct cli_command){ 0 }, path, err);
}

bool paint_stamp(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_stamping stamping;
    tp_where where = { 0 };
    struct tp_map *prefab = NULL;
    const bool sound =
        plan_stamping(map, args, &stamping, &where, err) &&
        (prefab = load_other(args->file, err)) &&
        (tp_stamp(map, prefab, stamping, err) || tp_while(err, "stamping %s", args->file));
    tp_map_free(prefab);
    tp_where_release(&where);
    return sound;
}

static bool carry(struct tp_map *map, const struct paint_args *args, enum tp_taking taking,
                  struct tp_error *err)
{
    struct tp_stamping stamping;
    tp_where where = { 0 };
    const bool sound = plan_stamping(map, args, &stamping, &where, err) &&
                       tp_carry_area(map, args->area, taking, stamping, err);
    tp_where_release(&where);
    return sound;
}

bool paint_copy(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    return carry(map, parsed, TP_COPY, err);
}

bool paint_move(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    return carry(map, parsed, TP_MOVE, err);
}

static bool check_is_for_all(const struct paint_args *args, struct tp_error *err)
{
    return !args->where || tp_fail(err, "this changes the whole map, so --where does not apply") ||
           tp_hint(err, "to shift, flip or turn some cells, use \"move\"");
}

bool paint_crop(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    const struct tp_rect whole = tp_rect_of_size(map->grid.size),
                         kept = map->infinite ? args->area : tp_rect_overlap(args->area, whole);
    return check_is_for_all(args, err) &&
           (!tp_rect_is_empty(kept) || tp_fail_outside(args->area, whole, err)) &&
           tp_reframe(map, kept, err);
}

/* Paints the four strips around the cells that were there before. */
static bool fill_around(struct tp_map *map, const struct paint_args *args, struct tp_rect old,
                        struct tp_error *err)
{
    const struct tp_size size = map->grid.size;
    const struct tp_rect strips[] = { { 0, 0, size.width, old.y },
                                      { 0, old.y + old.height, size.width, size.height },
                                      { 0, old.y, old.x, old.height },
                                      { old.x + old.width, old.y, size.width, old.height } };
    struct painting painting;
    bool sound = painting_begin(
        &painting, map,
        &(struct paint_args){ .layer = args->layer, .seed = args->seed, .brush = args->fill }, err);
    for (size_t i = 0; sound && i < TP_COUNT(strips); i++)
        sound = tp_rect_is_empty(tp_rect_overlap(strips[i], tp_rect_of_size(size))) ||
                tp_figure_rect(&painting.figure, strips[i], TP_FILLED, err);
    return painting_end(&painting, sound && tp_paint(&painting.stroke, &painting.figure, err));
}

bool paint_resize(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_rect old;
    if (!check_is_for_all(args, err) || !tp_map_content(map, &old, err))
        return false;
    const struct tp_point corner = { (args->size.width - old.width) * (args->anchor % 3) / 2,
                                     (args->size.height - old.height) * (args->anchor / 3) / 2 };
    return tp_reframe(map,
                      (struct tp_rect){ old.x - corner.x, old.y - corner.y, args->size.width,
                                        args->size.height },
                      err) &&
           (!args->fill ||
            fill_around(map, args, (struct tp_rect){ corner.x, corner.y, old.width, old.height },
                        err));
}

bool paint_shift(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    int32_t by[2];
    if (!tp_parse_ints(args->other, ',', by, 2))
        return tp_fail(err, "found \"%s\", expected cells across and down, such as 3,-2",
                       args->other);
    return check_is_for_all(args, err) &&
           tp_check_cells((struct tp_rect){ by[0], by[1], 1, 1 }, err) &&
           tp_shift(map, (struct tp_point){ by[0], by[1] }, args->wraps, err);
}

bool paint_flip(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    static const char *const axes[] = { "h", "v", "horizontal", "vertical", "x", "y", NULL };
    const struct paint_args *args = parsed;
    int axis;
    return check_is_for_all(args, err) && tp_parse_word(args->other, axes, &axis, err) &&
           tp_turn(map, (struct tp_turning){ axis % 2 ? TP_FLIP_V : TP_FLIP_H, args->upright },
                   err);
}

bool paint_rotate(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    const int word =
        tp_word_index((const char *const[]){ "cw", "ccw", "right", "left", NULL }, args->other);
    int64_t degrees = word % 2 ? -90 : 90;
    if (word < 0 && (!tp_parse_int(args->other, -360, 360, &degrees) || degrees % 90 != 0))
        return tp_fail(err, "found \"%s\", expected degrees clockwise: 90, 180 or 270",
                       args->other);
    return check_is_for_all(args, err) &&
           tp_turn(map,
                   (struct tp_turning){ flips_of(0, (int)tp_floor_mod(degrees / 90, 4)),
                                        args->upright },
                   err);
}

bool paint_join(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    const bool is_stacked = args->side % 2, goes_first = args->side >= 2;
    struct tp_map *other = NULL;
    struct tp_rect own, added;
    bool sound = check_is_for_all(args, err) && (other = load_other(args->file, err)) &&
                 tp_map_content(map, &own, err) && tp_map_content(other, &added, err);
    if (sound) {
        const struct tp_rect first = goes_first ? added : own;
        const struct tp_point second = { is_stacked ? 0 : first.width,
                                         is_stacked ? first.height : 0 };
        const struct tp_point corner = goes_first ? second : (struct tp_point){ 0 };
        const struct tp_rect frame = {
            own.x - corner.x, own.y - corner.y,
            is_stacked ? TP_MAX(own.width, added.width) : own.width + added.width,
            is_stacked ? own.height + added.height : TP_MAX(own.height, added.height)
        };
        sound = tp_reframe(map, frame, err) &&
                (tp_stamp(
                     map, other,
                     (struct tp_stamping){ .corner = goes_first ? (struct tp_point){ 0 } : second },
                     err) ||
                 tp_while(err, "joining %s", args->file));
    }
    tp_map_free(other);
    return sound;
}
