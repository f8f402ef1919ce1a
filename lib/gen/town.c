/* Towns. A high street runs from west to east, and cross streets from it to the lanes. The art
 * shows only a house's south face, so each stands on the north side of its street. */
#include "gen/kinds.h"
#include "gen/noise.h"

enum { LEAST_LOT = 4, USUAL_DEPTH = 6, LEAST_BLOCK = 13 };

struct mason {
    struct tp_sketch *sketch;
    struct tp_dice *dice;
    struct tp_town town;
    struct tp_point centre; /* the high street is this row and the next */
    int32_t depth;          /* of the deepest lot that any house needs */
    bool has_house;
    struct tp_error *err;
};

static void put(const struct mason *mason, enum tp_tier tier, int32_t x, int32_t y, uint8_t part)
{
    tp_sketch_fill(mason->sketch, tier, (struct tp_rect){ x, y, 1, 1 }, part);
}

/* Negative outside the oval that the town fills, and 1 at its middle. */
static double inwardness(const struct mason *mason, int32_t x, int32_t y)
{
    const struct tp_rect area = mason->sketch->area;
    const double across = (2.0 * x + 1 - area.width) / area.width,
                 down = (2.0 * y + 1 - area.height) / area.height;
    return 1 - across * across - down * down;
}

/* Lots. The street runs along the foot of each. */

static void build_wing(const struct mason *mason, struct tp_rect walls, uint8_t roof)
{
    const int32_t front = walls.y + walls.height - 1;
    tp_sketch_fill(mason->sketch, TP_GROUND, walls, TP_PLASTER);
    tp_sketch_fill(mason->sketch, TP_GROUND, tp_rect_grown(walls, -1), TP_FLOOR);
    for (int32_t x = 1; x < walls.width - 1; x++)
        if (TP_MIN(x, walls.width - 1 - x) % 2)
            put(mason, TP_GROUND, walls.x + x, front, TP_WINDOW);
    walls.height--;
    tp_sketch_fill(mason->sketch, TP_ROOFS, walls, roof);
}

static void build_house(const struct mason *mason, struct tp_rect lot)
{
    struct tp_dice *dice = mason->dice;
    const uint8_t roof = tp_roll_chance(dice, 0.35) ? TP_SLATE : TP_ROOF;
    const int32_t street = lot.y + lot.height;
    struct tp_rect walls = lot;
    walls.height = tp_roll_between(dice, 4, TP_MIN(lot.height - 1, lot.width >= 6 ? 5 : 4));
    walls.y =
        street - walls.height - tp_roll_between(dice, 1, TP_MIN(lot.height - walls.height, 2));
    const bool has_wing = lot.width >= 8 && walls.height == 5;
    if (has_wing) {
        const bool is_west = tp_roll_chance(dice, 0.5);
        walls.width = 5;
        walls.x += is_west ? lot.width - walls.width : 0;
        const struct tp_rect wing = { is_west ? lot.x : lot.x + 4, walls.y, lot.width - 4, 4 };
        build_wing(mason, wing, roof);
        build_wing(mason, walls, roof);
        put(mason, TP_GROUND, is_west ? walls.x : wing.x, walls.y + 1, TP_FLOOR);
    } else {
        build_wing(mason, walls, roof);
    }
    const int32_t door = walls.x + walls.width / 2, yard = walls.y + walls.height;
    for (int32_t x = walls.x; x < walls.x + walls.width; x++)
        if (tp_roll_chance(dice, 0.3))
            put(mason, TP_GROUND, x, yard, TP_FLOWERS);
    put(mason, TP_GROUND, door, yard - 1, TP_DOOR);
    tp_sketch_fill(mason->sketch, TP_GROUND, (struct tp_rect){ door, yard, 1, street - yard },
                   TP_ROAD);
}

static void plant_field(const struct mason *mason, struct tp_rect lot)
{
    const struct tp_rect crops = { lot.x, lot.y + 1, lot.width, lot.height - 2 };
    tp_sketch_fill(mason->sketch, TP_GROUND, crops, TP_CROPS);
    for (int32_t x = lot.x; x < lot.x + lot.width; x++) {
        put(mason, TP_THINGS, x, lot.y, TP_FENCE);
        if (x != lot.x + lot.width / 2)
            put(mason, TP_THINGS, x, lot.y + lot.height - 1, TP_FENCE);
    }
}

static void plant_orchard(const struct mason *mason, struct tp_rect lot)
{
    for (int32_t y = 1; y < lot.height - 1; y += 2)
        for (int32_t x = y / 2 % 2; x < lot.width; x += 2)
            put(mason, TP_THINGS, lot.x + x, lot.y + y, TP_TREE);
}

static void dig_pond(const struct mason *mason, struct tp_rect lot)
{
    struct tp_rect pond = { lot.x, lot.y + 1, lot.width - 1, lot.height - 3 };
    tp_sketch_fill(mason->sketch, TP_GROUND, pond, TP_WATER);
    pond.x++, pond.y++;
    tp_sketch_fill(mason->sketch, TP_GROUND, pond, TP_WATER);
}

static void pave_square(const struct mason *mason, struct tp_rect square)
{
    tp_sketch_fill(mason->sketch, TP_GROUND, square, TP_COBBLES);
    put(mason, TP_THINGS, square.x + square.width / 2, square.y + square.height / 2, TP_WELL);
}

static void leave_open(const struct mason *mason, struct tp_rect lot, bool is_central)
{
    const uint32_t kind = tp_roll_below(mason->dice, 6);
    if (kind == 0)
        dig_pond(mason, lot);
    else if (kind == 1 && is_central)
        pave_square(mason, (struct tp_rect){ lot.x, lot.y + lot.height - 4, lot.width, 4 });
    else if (kind <= 2)
        plant_orchard(mason, lot);
    else
        plant_field(mason, lot);
}

/* Builds from the west end of a row, and sets how much of it that took. */
static bool take_lot(struct mason *mason, struct tp_rect *lot)
{
    const struct tp_catalogue prefabs = mason->town.prefabs;
    const double inward = inwardness(mason, lot->x, lot->y + lot->height);
    const bool is_built = !mason->has_house ||
                          tp_roll_chance(mason->dice, mason->town.density * (0.8 + 0.5 * inward));
    const struct tp_prefab *prefab =
        is_built && (!mason->has_house || tp_roll_chance(mason->dice, prefabs.share))
            ? tp_pick_prefab(prefabs, tp_rect_size(*lot), mason->dice)
            : NULL;
    if (prefab && prefabs.share > 0) {
        lot->width = prefab->area.width;
        mason->has_house = true;
        return tp_sketch_place(
            mason->sketch, prefab,
            (struct tp_point){ lot->x, lot->y + lot->height - prefab->area.height }, TP_GRASS,
            mason->err);
    }
    static const int32_t widths[] = { 4, 5, 5, 5, 5, 6, 7, 7, 8, 9 };
    const int32_t width = widths[tp_roll_below(mason->dice, TP_COUNT(widths))];
    lot->width = TP_MIN(lot->width, width);
    lot->y += lot->height - USUAL_DEPTH;
    lot->height = USUAL_DEPTH;
    if (is_built && prefabs.share < 1)
        build_house(mason, *lot);
    else
        leave_open(mason, *lot, inward > 0.6);
    mason->has_house |= prefabs.share == 0;
    return true;
}

static bool line_street(struct mason *mason, struct tp_rect row)
{
    while (row.width >= LEAST_LOT) {
        struct tp_rect lot = row;
        if (!take_lot(mason, &lot))
            return false;
        const int32_t used = lot.width + 1 + tp_roll_chance(mason->dice, 0.25);
        row.x += used, row.width -= used;
    }
    return true;
}

/* Streets */

/* What lies between two cross streets. Its lanes all begin at the inner one. */
struct block {
    int32_t inner, outer; /* the columns of those streets; the outer may be off the map */
};

static void pave(const struct mason *mason, struct tp_point from, struct tp_point to)
{
    tp_sketch_fill(mason->sketch, TP_GROUND,
                   tp_rect_union(tp_rect_of_point(from), tp_rect_of_point(to)), TP_ROAD);
}

/* The lots from `first` to `last`, in either order, along a street in this row. */
static struct tp_rect row_between(const struct mason *mason, int32_t first, int32_t last, int32_t y)
{
    return (struct tp_rect){ TP_MIN(first, last), y - mason->depth, abs(last - first) + 1,
                             mason->depth };
}

/* A lane goes as far as the town does, and through to the outer street if it gets there. The
 * inner street is brought to it from the row that it has `reached`. */
static bool lay_lane(struct mason *mason, struct block block, int32_t y, int32_t *reached)
{
    const int32_t way = block.outer > block.inner ? 1 : -1;
    int32_t end = block.inner;
    while (end != block.outer &&
           tp_clamp(end + way, 1, mason->sketch->area.width - 2) == end + way &&
           inwardness(mason, end, y - mason->depth / 2) > 0)
        end += way;
    if (abs(end - block.inner) <= LEAST_LOT + 1)
        return true;
    pave(mason, (struct tp_point){ block.inner, *reached }, (struct tp_point){ block.inner, y });
    *reached = y;
    pave(mason, (struct tp_point){ block.inner, y }, (struct tp_point){ end, y });
    return line_street(mason, row_between(mason, block.inner + 2 * way,
                                          end == block.outer ? end - 2 * way : end, y));
}

static bool lay_block(struct mason *mason, struct block block)
{
    const struct tp_rect area = mason->sketch->area;
    const int32_t way = block.outer > block.inner ? 1 : -1, pitch = mason->depth + 2;
    const int32_t first = block.inner + way * (block.inner == mason->centre.x ? 4 : 2);
    const int32_t last = (int32_t)tp_clamp(block.outer - 2 * way, 1, area.width - 2);
    bool sound = (last - first) * way < 0 ||
                 line_street(mason, row_between(mason, first, last, mason->centre.y));
    for (int32_t down = -1; down <= 1; down += 2) {
        int32_t reached = mason->centre.y + (down > 0), y = reached;
        while (sound &&
               (y += down * (pitch + tp_roll_between(mason->dice, 0, 1))) >= mason->depth &&
               y < area.height)
            sound = lay_lane(mason, block, y, &reached);
    }
    return sound;
}

static bool lay_half(struct mason *mason, int32_t way, int32_t least)
{
    const int32_t width = mason->sketch->area.width;
    for (struct block block = { .outer = mason->centre.x };
         block.outer >= 0 && block.outer < width;) {
        block.inner = block.outer;
        block.outer += way * tp_roll_between(mason->dice, least + 5, least + 14);
        if (block.outer < LEAST_BLOCK || block.outer >= width - LEAST_BLOCK)
            block.outer = way > 0 ? width + 1 : -2;
        if (!lay_block(mason, block))
            return false;
    }
    return true;
}

/* The country round about */

static bool is_clear_around(const struct tp_sketch *sketch, int32_t x, int32_t y)
{
    const struct tp_rect near =
        tp_rect_overlap((struct tp_rect){ x - 1, y - 1, 3, 3 }, sketch->area);
    for (y = near.y; y < near.y + near.height; y++) {
        for (x = near.x; x < near.x + near.width; x++) {
            const uint8_t part = *tp_sketch_at(sketch, TP_GROUND, x, y);
            if ((part != TP_GRASS && part != TP_FOREST && part != TP_FLOWERS) ||
                *tp_sketch_at(sketch, TP_THINGS, x, y) != TP_NOTHING)
                return false;
        }
    }
    return true;
}

/* A tree has room all round it, so none is ever in the way. */
static bool grow_wild(const struct mason *mason)
{
    struct tp_sketch *sketch = mason->sketch;
    const struct tp_noise noise = { tp_roll(mason->dice), 12, 4, 0.5F, { 0 } };
    const size_t width = (size_t)sketch->area.width;
    struct tp_noise_reader reader = { 0 };
    float *woods = tp_alloc(width, sizeof *woods, mason->err);
    const bool sound = woods && tp_noise_open(&reader, noise, 0, 1, width, mason->err);
    for (int32_t y = 0; sound && y < sketch->area.height; y++) {
        tp_noise_read(&reader, y, woods);
        for (int32_t x = 0; x < sketch->area.width; x++) {
            const uint32_t chance = tp_roll_below(mason->dice, 100);
            if (!is_clear_around(sketch, x, y))
                continue;
            if (2 * woods[x] > inwardness(mason, x, y) + 0.1)
                put(mason, TP_GROUND, x, y, TP_FOREST);
            else if (chance < 9)
                put(mason, TP_THINGS, x, y, TP_TREE);
            else if (chance < 17)
                put(mason, TP_GROUND, x, y, TP_FLOWERS);
        }
    }
    tp_noise_close(&reader);
    free(woods);
    return sound;
}

bool tp_sketch_town(struct tp_sketch *sketch, struct tp_town town, struct tp_error *err)
{
    const struct tp_size size = tp_rect_size(sketch->area);
    const struct tp_prefab *smallest = tp_smallest_prefab(town.prefabs);
    const struct tp_rect house = smallest ? smallest->area : (struct tp_rect){ 0 };
    const struct tp_size least = { 2 * TP_MAX(house.width, LEAST_LOT + 1) + 9,
                                   TP_MAX(house.height, USUAL_DEPTH) + 4 };
    if (!tp_expect_size(size, least, smallest ? "a town of these prefabs" : "a town", err) ||
        !tp_sketch_add_tier(sketch, TP_GROUND, TP_GRASS, err) ||
        !tp_sketch_add_tier(sketch, TP_THINGS, TP_NOTHING, err) ||
        !tp_sketch_add_tier(sketch, TP_ROOFS, TP_NOTHING, err))
        return false;
    struct mason mason = { sketch, &sketch->dice, town, .depth = USUAL_DEPTH, .err = err };
    int32_t block = LEAST_BLOCK;
    for (size_t i = 0; i < town.prefabs.count; i++) {
        const struct tp_rect area = town.prefabs.items[i].area;
        if (area.height + 4 <= size.height && 2 * area.width + 9 <= size.width) {
            mason.depth = TP_MAX(mason.depth, area.height);
            block = TP_MAX(block, area.width + 1);
        }
    }
    const int32_t play = (size.width - least.width) / 8;
    mason.centre.x = size.width / 2 + tp_roll_between(mason.dice, -play, play);
    mason.centre.y =
        (int32_t)tp_clamp((size.height + mason.depth) / 2 - 1, mason.depth + 1, size.height - 3);
    sketch->start = (struct tp_point){ 0, mason.centre.y };
    sketch->exit = (struct tp_point){ size.width - 1, mason.centre.y };
    pave(&mason, sketch->start, (struct tp_point){ size.width - 1, mason.centre.y + 1 });
    pave(&mason, (struct tp_point){ mason.centre.x, 0 },
         (struct tp_point){ mason.centre.x, size.height - 1 });
    if (!lay_half(&mason, 1, block) || !lay_half(&mason, -1, block))
        return false;
    pave_square(&mason, (struct tp_rect){ mason.centre.x - 2, mason.centre.y - 3, 5, 5 });
    return grow_wild(&mason);
}
