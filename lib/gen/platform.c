/* A level seen from the side. It is laid stretch by stretch, each within a jump of the last, with
 * nothing overhead where a jump must be made. A tall level has storeys, which run to and fro. */
#include "gen/kinds.h"

enum { LEAST_WIDTH = 12, LEAST_HEIGHT = 6 };
enum { LANDING = 3, SHAFT = 4 }; /* the flat at each end, and the climb to the next storey */
enum { LEAST_RELIEF = 8, THICKNESS = 3 };

/* In a storey, x counts in the direction of travel, and heights count up from its foot. */
struct course {
    struct tp_sketch *sketch;
    struct tp_dice *dice;
    struct tp_platform platform;
    int32_t foot; /* the row of height 1 */
    bool goes_west;
    int32_t lowest, highest; /* that a foothold may be */
    int32_t x, end;          /* the first column that is not yet laid, and the landing's */
    int32_t height;          /* of the last foothold */
};

static struct tp_point cell_at(const struct course *course, int32_t x, int32_t height)
{
    return (struct tp_point){ course->goes_west ? course->sketch->area.width - 1 - x : x,
                              course->foot + 1 - height };
}

static void put_block(const struct course *course, int32_t x, int32_t width, int32_t top,
                      int32_t depth, uint8_t part)
{
    const struct tp_point corner = cell_at(course, course->goes_west ? x + width - 1 : x, top);
    tp_sketch_fill(course->sketch, TP_GROUND, (struct tp_rect){ corner.x, corner.y, width, depth },
                   part);
}

static void put_thing(const struct course *course, int32_t x, int32_t height, uint8_t part)
{
    const struct tp_point cell = cell_at(course, x, height);
    *tp_sketch_at(course->sketch, TP_THINGS, cell.x, cell.y) = part;
}

static int32_t roll_width(const struct course *course, int32_t least, int32_t most)
{
    const int32_t width = tp_roll_between(course->dice, least, most);
    return TP_MIN(width, course->end - course->x);
}

/* The lowest storey stands on the foot of the map, and the others float. */
static int32_t depth_of(const struct course *course, int32_t floating)
{
    return course->foot == course->sketch->area.height - 1 ? course->height
                                                           : TP_MIN(course->height, floating);
}

static void lay_ground(struct course *course, int32_t width)
{
    put_block(course, course->x, width, course->height, depth_of(course, THICKNESS), TP_WALL);
    course->x += width;
}

/* Moves up by no more than a jump, or down by as much. Returns the rise. */
static int32_t change_height(struct course *course, int32_t most)
{
    const int32_t was = course->height;
    most = TP_MIN(most, course->platform.jump_height);
    course->height = tp_roll_between(course->dice, TP_MAX(was - most, course->lowest),
                                     TP_MIN(was + most, course->highest));
    return course->height - was;
}

/* Leaves a gap. A jump to its full height goes only half as far, as a thrown stone does. */
static void leap(struct course *course)
{
    const struct tp_platform platform = course->platform;
    const int32_t was = course->height, rise = change_height(course, 2);
    int32_t reach = platform.jump_length * (2 * platform.jump_height - TP_MAX(rise, 0)) /
                    (2 * platform.jump_height);
    if (reach < 2)
        course->height = was, reach = platform.jump_length;
    course->x += roll_width(course, TP_MIN(TP_MAX(reach / 2, 2), reach - 1), reach - 1);
}

/* Stretches */

static void lay_pit(struct course *course)
{
    leap(course);
    lay_ground(course, roll_width(course, 3, 6));
}

static void lay_chasm(struct course *course, bool has_pillars)
{
    for (int32_t left = tp_roll_between(course->dice, 1, 3); left > 0 && course->x < course->end;
         left--) {
        leap(course);
        const int32_t width = roll_width(course, 2, 4 - has_pillars);
        put_block(course, course->x, width, course->height,
                  has_pillars ? depth_of(course, THICKNESS + 1) : 1,
                  has_pillars ? TP_WALL : TP_BRICK);
        course->x += width;
        if (course->x == course->end)
            return;
    }
    lay_pit(course);
}

static void lay_steps(struct course *course)
{
    const int32_t way = 2 * course->height < course->lowest + course->highest ? 1 : -1;
    for (int32_t left = tp_roll_between(course->dice, 2, 4); left > 0 && course->x < course->end;
         left--) {
        course->height = (int32_t)tp_clamp(course->height + way, course->lowest, course->highest);
        lay_ground(course, roll_width(course, 1, 2));
    }
    lay_ground(course, roll_width(course, 2, 3));
}

/* Flat ground, with ledges over it that lead to a chest, or else a tree to hop over. */
static void lay_meadow(struct course *course)
{
    change_height(course, 3);
    const int32_t x = course->x, width = roll_width(course, 4, 13);
    const int32_t rise = TP_MIN(course->platform.jump_height, 3);
    lay_ground(course, width);
    int32_t ledges = 0;
    while (rise >= 2 && 3 * ledges + 7 <= width &&
           course->height + (ledges + 1) * rise <= course->highest + rise - 1) {
        put_block(course, x + 2 + 3 * ledges, 3, course->height + (ledges + 1) * rise, 1, TP_BRICK);
        ledges++;
    }
    if (ledges > 0)
        put_thing(course, x + 3 * ledges, course->height + ledges * rise + 1, TP_CHEST);
    else if (width >= 5 && course->height < course->highest)
        put_thing(course, x + width / 2, course->height + 1, TP_TREE);
}

static void lay_stretch(struct course *course)
{
    const bool has_pit =
        course->platform.jump_length >= 2 && tp_roll_chance(course->dice, course->platform.gaps);
    const uint32_t kind = tp_roll_below(course->dice, 4);
    if (has_pit && kind == 0)
        lay_pit(course);
    else if (has_pit)
        lay_chasm(course, kind == 1);
    else if (kind == 0)
        lay_steps(course);
    else
        lay_meadow(course);
}

/* Ledges on alternate sides, down from the height of the next storey's first ground. */
static void lay_shaft(const struct course *course, int32_t top)
{
    const int32_t rise = TP_MIN(course->platform.jump_height, 3);
    for (int32_t ledge = 0; top - ledge * rise > course->height; ledge++)
        put_block(course, course->sketch->area.width - SHAFT + ledge % 2 * SHAFT / 2, SHAFT / 2,
                  top - ledge * rise, 1, TP_BRICK);
}

bool tp_sketch_platform(struct tp_sketch *sketch, struct tp_platform platform, struct tp_error *err)
{
    const struct tp_size size = tp_rect_size(sketch->area);
    if (!tp_expect_size(size, (struct tp_size){ LEAST_WIDTH, LEAST_HEIGHT }, "a platform level",
                        err) ||
        !tp_sketch_add_tier(sketch, TP_GROUND, TP_SKY, err) ||
        !tp_sketch_add_tier(sketch, TP_THINGS, TP_NOTHING, err))
        return false;
    const int32_t headroom = TP_MIN(platform.jump_height + 2, size.height - 2);
    const int32_t storeys = platform.jump_height < 2 || size.width < 2 * (SHAFT + LANDING)
                                ? 1
                                : TP_MAX(size.height / (headroom + LEAST_RELIEF + 2), 1);
    const int32_t storey = size.height / storeys;
    struct course course = { sketch, &sketch->dice, platform, .lowest = 2 };
    course.highest = storey - headroom;
    for (int32_t i = 0; i < storeys; i++) {
        const bool is_top = i + 1 == storeys;
        course.foot = size.height - 1 - i * storey;
        course.goes_west = i % 2;
        course.x = i > 0 ? SHAFT : 0;
        course.end = size.width - LANDING - (is_top ? 0 : SHAFT);
        course.height = TP_MIN(course.lowest + 1, course.highest);
        if (i == 0)
            sketch->start = cell_at(&course, 1, course.height + 1);
        lay_ground(&course, LANDING);
        while (course.x < course.end)
            lay_stretch(&course);
        lay_ground(&course, size.width - course.x);
        if (!is_top)
            lay_shaft(&course, storey + course.lowest + 1);
    }
    sketch->exit = cell_at(&course, size.width - 2, course.height + 1);
    put_thing(&course, size.width - 2, course.height + 1, TP_DOOR);
    return true;
}
