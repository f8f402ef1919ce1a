/* Digs a floorplan: a room in each plot, and a corridor from each gate to the rooms on its two
 * sides. Plain rooms and their corridors keep to odd coordinates, so no wall is ever grazed. */
#include <stdio.h>

#include "gen/floorplan.h"

static const double junction_chance = 0.12, chest_chance = 0.6, archway_chance = 0.25;

struct builder {
    struct tp_sketch *sketch;
    struct tp_dungeon dungeon;
    struct tp_floorplan plan;
    struct tp_rect *rooms; /* by plot: a plain room's floor, or the whole of a prefab */
    struct tp_dice *dice;
};

static uint8_t *ground_at(const struct builder *builder, struct tp_point cell)
{
    return tp_sketch_at(builder->sketch, TP_GROUND, cell.x, cell.y);
}

static void put_thing(const struct builder *builder, struct tp_point cell, uint8_t part)
{
    *tp_sketch_at(builder->sketch, TP_THINGS, cell.x, cell.y) = part;
}

static struct tp_point moved(struct tp_point cell, struct tp_point step, int32_t times)
{
    return (struct tp_point){ cell.x + times * step.x, cell.y + times * step.y };
}

static struct tp_point corner_of(struct tp_rect rect)
{
    return (struct tp_point){ rect.x, rect.y };
}

/* One of the odd numbers in a span that begins and ends with one. */
static int32_t roll_odd(struct tp_dice *dice, int32_t first, int32_t count)
{
    return first + 2 * tp_roll_between(dice, 0, count / 2);
}

/* Rooms */

static int32_t roll_side(const struct builder *builder, int32_t room)
{
    const int32_t most = (TP_MIN(room > 7 ? room - 2 : room, builder->dungeon.room_size) - 1) / 2;
    return 2 * tp_roll_between(builder->dice, (2 * most + 2) / 3 - (most == 2), most) + 1;
}

static bool place_room(struct builder *builder, uint32_t number, struct tp_error *err)
{
    const struct tp_room_plot plot = builder->plan.plots.items[number];
    const struct tp_rect inside = plot.inside;
    struct tp_rect *room = &builder->rooms[number];
    if (plot.prefab) {
        *room = plot.prefab->area;
        room->x = inside.x + tp_roll_between(builder->dice, 1, inside.width - room->width - 1);
        room->y = inside.y + tp_roll_between(builder->dice, 1, inside.height - room->height - 1);
        return tp_sketch_place(builder->sketch, plot.prefab, corner_of(*room), TP_FLOOR, err);
    }
    const bool is_junction = plot.gates > 2 && !plot.key && number != builder->plan.start &&
                             tp_roll_chance(builder->dice, junction_chance);
    room->width = is_junction ? 1 : roll_side(builder, inside.width);
    room->height = is_junction ? 1 : roll_side(builder, inside.height);
    room->x = roll_odd(builder->dice, inside.x, inside.width - room->width + 1);
    room->y = roll_odd(builder->dice, inside.y, inside.height - room->height + 1);
    tp_sketch_fill(builder->sketch, TP_GROUND, *room, TP_FLOOR);
    return true;
}

/* Spot 0 is the middle, and spot 1 is for a start that shares its room. Both stay clear. */
static struct tp_point spot_in(const struct builder *builder, uint32_t plot, int32_t which)
{
    const struct tp_prefab *prefab = builder->plan.plots.items[plot].prefab;
    const struct tp_rect room = builder->rooms[plot];
    if (prefab)
        return moved(corner_of(room), prefab->spots[which], 1);
    return (struct tp_point){ room.x + room.width / 2, room.y + !which * (room.height / 2) };
}

/* Corridors */

static void dig(const struct builder *builder, struct tp_point cell)
{
    if (*ground_at(builder, cell) == TP_WALL)
        *ground_at(builder, cell) = TP_FLOOR;
}

/* First along the step, and then across it. It stops short of the first cell that is open, be that
 * the room or a corridor to it, and returns the last that it dug. */
static struct tp_point dig_bend(const struct builder *builder, struct tp_point at,
                                struct tp_point step, struct tp_point goal)
{
    while (!tp_same_point(at, goal)) {
        if (step.x ? at.x == goal.x : at.y == goal.y)
            step = (struct tp_point){ (goal.x > at.x) - (goal.x < at.x),
                                      (goal.y > at.y) - (goal.y < at.y) };
        if (*ground_at(builder, moved(at, step, 1)) != TP_WALL)
            break;
        at = moved(at, step, 1);
        *ground_at(builder, at) = TP_FLOOR;
    }
    return at;
}

static struct tp_point nearest_in(struct tp_rect rect, struct tp_point cell)
{
    return (struct tp_point){ (int32_t)tp_clamp(cell.x, rect.x, rect.x + rect.width - 1),
                              (int32_t)tp_clamp(cell.y, rect.y, rect.y + rect.height - 1) };
}

static bool is_near_a_door(const struct builder *builder, struct tp_point cell)
{
    const struct tp_rect near =
        tp_rect_overlap(tp_rect_grown(tp_rect_of_point(cell), 2), builder->sketch->area);
    for (size_t i = 0; i < tp_rect_count(near); i++)
        if (*ground_at(builder, tp_rect_point(near, i)) == TP_DOOR)
            return true;
    return false;
}

static void dig_to_room(const struct builder *builder, struct tp_point gate, struct tp_point step,
                        struct tp_rect room)
{
    struct tp_point goal = nearest_in(room, gate);
    if (step.x)
        goal.x = room.x + room.width / 4 * 2;
    else
        goal.y = room.y + room.height / 4 * 2;
    const struct tp_point threshold = dig_bend(builder, gate, step, goal);
    if (room.width > 1 && tp_rect_holds(tp_rect_grown(room, 1), threshold) &&
        !is_near_a_door(builder, threshold) && !tp_roll_chance(builder->dice, archway_chance))
        *ground_at(builder, threshold) = TP_DOOR;
}

/* How far a cell on a rectangle's edge is from its top-left corner, going clockwise. */
static int32_t way_round(struct tp_rect ring, struct tp_point cell)
{
    const int32_t x = cell.x - ring.x, y = cell.y - ring.y;
    return y == 0 || x == ring.width - 1 ? x + y : 2 * (ring.width + ring.height - 2) - x - y;
}

static struct tp_point cell_round(struct tp_rect ring, int32_t way)
{
    const int32_t half = ring.width + ring.height - 2;
    way = (int32_t)tp_floor_mod(way, 2 * (int64_t)half);
    const int32_t back = 2 * half - way;
    const int32_t x = way <= half ? TP_MIN(way, ring.width - 1) : TP_MAX(back - ring.height + 1, 0);
    return (struct tp_point){ ring.x + x, ring.y + TP_MIN(way, back) - x };
}

static void dig_entrance(const struct builder *builder, struct tp_rect room, struct tp_entrance way)
{
    for (int32_t i = 0; i < way.depth; i++)
        dig(builder, moved(moved(corner_of(room), way.outside, 1), way.step, i));
}

/* The corridor goes round the prefab, to its nearest entrance. */
static void dig_to_prefab(const struct builder *builder, struct tp_point gate, struct tp_point step,
                          struct tp_rect room, const struct tp_prefab *prefab)
{
    const struct tp_rect ring = tp_rect_grown(room, 1);
    const struct tp_point landing = nearest_in(ring, gate);
    if (!tp_same_point(dig_bend(builder, gate, step, landing), landing))
        return;
    const int32_t from = way_round(ring, landing);
    const int32_t half = ring.width + ring.height - 2;
    struct tp_entrance best = { 0 };
    int32_t turn = INT32_MAX;
    for (size_t i = 0; i < prefab->entrances.count; i++) {
        const struct tp_entrance way = prefab->entrances.items[i];
        const int32_t to = way_round(ring, moved(corner_of(room), way.outside, 1));
        const int32_t own = (int32_t)tp_floor_mod(to - from + half, 2 * (int64_t)half) - half;
        if (abs(own) < abs(turn))
            best = way, turn = own;
    }
    for (int32_t i = TP_MIN(turn, 0); i <= TP_MAX(turn, 0); i++)
        dig(builder, cell_round(ring, from + i));
    dig_entrance(builder, room, best);
    if (prefab->is_sealed)
        *ground_at(builder, moved(moved(corner_of(room), best.outside, 1), best.step, best.depth)) =
            TP_DOOR;
}

/* The part of a gate's line that is in line with a plain room, if any is. */
static struct tp_rect facing(const struct builder *builder, struct tp_doorway gate, int side)
{
    struct tp_rect beam = builder->rooms[gate.plots[side]];
    if (gate.faces_east)
        beam.x = gate.line.x;
    else
        beam.y = gate.line.y;
    beam = tp_rect_overlap(beam, gate.line);
    return tp_rect_is_empty(beam) || builder->plan.plots.items[gate.plots[side]].prefab ? gate.line
                                                                                        : beam;
}

static void dig_gate(const struct builder *builder, struct tp_doorway gate)
{
    gate.line = facing(builder, gate, 0);
    gate.line = facing(builder, gate, 1);
    struct tp_point cell = corner_of(gate.line);
    if (gate.faces_east)
        cell.y = roll_odd(builder->dice, cell.y, gate.line.height);
    else
        cell.x = roll_odd(builder->dice, cell.x, gate.line.width);
    *ground_at(builder, cell) = gate.lock ? TP_DOOR : TP_FLOOR;
    for (int side = 0; side < 2; side++) {
        const struct tp_prefab *prefab = builder->plan.plots.items[gate.plots[side]].prefab;
        const int32_t way = 2 * side - 1;
        const struct tp_point step = { gate.faces_east ? way : 0, gate.faces_east ? 0 : way };
        if (prefab)
            dig_to_prefab(builder, cell, step, builder->rooms[gate.plots[side]], prefab);
        else
            dig_to_room(builder, cell, step, builder->rooms[gate.plots[side]]);
    }
    if (gate.lock) {
        *tp_sketch_at(builder->sketch, TP_LOCKS, cell.x, cell.y) = TP_LOCK;
        builder->sketch->locks.items[gate.lock - 1].door = cell;
    }
}

/* Furnishing */

/* A prefab's door that no corridor came to opens on a closet, and not on rock. */
static void add_closets(const struct builder *builder, struct tp_rect room,
                        const struct tp_prefab *prefab)
{
    for (size_t i = 0; !prefab->is_sealed && i < prefab->entrances.count; i++)
        dig_entrance(builder, room, prefab->entrances.items[i]);
}

static void round_corners(const struct builder *builder, struct tp_rect room)
{
    for (int corner = 0; corner < 4; corner++) {
        const struct tp_point out = { corner % 2 * 2 - 1, corner / 2 * 2 - 1 };
        const struct tp_point cell = { room.x + corner % 2 * (room.width - 1),
                                       room.y + corner / 2 * (room.height - 1) };
        if (*ground_at(builder, (struct tp_point){ cell.x + out.x, cell.y }) == TP_WALL &&
            *ground_at(builder, (struct tp_point){ cell.x, cell.y + out.y }) == TP_WALL)
            *ground_at(builder, cell) = TP_WALL;
    }
}

/* They stand a cell in from the two longer walls. */
static void raise_pillars(const struct builder *builder, struct tp_rect room)
{
    const bool is_wide = room.width >= room.height;
    for (int32_t y = 1; y < room.height; y += is_wide ? room.height - 3 : 2)
        for (int32_t x = 1; x < room.width; x += is_wide ? 2 : room.width - 3)
            *ground_at(builder, (struct tp_point){ room.x + x, room.y + y }) = TP_WALL;
}

static void furnish(const struct builder *builder, uint32_t number)
{
    const struct tp_floorplan *plan = &builder->plan;
    const struct tp_room_plot plot = plan->plots.items[number];
    const struct tp_rect room = builder->rooms[number];
    const int32_t shorter = TP_MIN(room.width, room.height);
    const bool is_vacant = !plot.key && number != plan->exit && number != plan->start;
    if (plot.key) {
        builder->sketch->locks.items[plot.key - 1].key = spot_in(builder, number, 0);
        put_thing(builder, spot_in(builder, number, 0), TP_KEY);
    }
    if (plot.prefab) {
        add_closets(builder, room, plot.prefab);
        return;
    }
    const uint32_t style = tp_roll_below(builder->dice, 4);
    if (style == 0 && shorter >= 5)
        round_corners(builder, room);
    else if (style == 1 && shorter >= 5)
        raise_pillars(builder, room);
    else if (style == 2 && shorter >= 7 && is_vacant && plot.gates > 1)
        tp_sketch_fill(builder->sketch, TP_GROUND, tp_rect_grown(room, -2), TP_WATER);
    if (plot.gates == 1 && is_vacant && tp_roll_chance(builder->dice, chest_chance))
        put_thing(builder, spot_in(builder, number, 0), TP_CHEST);
}

static bool build(struct builder *builder, struct tp_error *err)
{
    struct tp_sketch *sketch = builder->sketch;
    const struct tp_floorplan *plan = &builder->plan;
    for (int32_t i = 0; i < builder->dungeon.locks; i++)
        if (!tp_list_add(&sketch->locks, err))
            return false;
    for (uint32_t plot = 0; plot < plan->plots.count; plot++)
        if (!place_room(builder, plot, err))
            return false;
    for (size_t i = 0; i < plan->gates.count; i++)
        dig_gate(builder, plan->gates.items[i]);
    for (uint32_t plot = 0; plot < plan->plots.count; plot++)
        furnish(builder, plot);
    sketch->start = spot_in(builder, plan->start,
                            plan->start == plan->exit || plan->plots.items[plan->start].key);
    sketch->exit = spot_in(builder, plan->exit, 0);
    *ground_at(builder, sketch->exit) = TP_STAIRS;
    return true;
}

static bool dig_dungeon(struct tp_sketch *sketch, struct tp_dungeon dungeon, struct tp_error *err)
{
    struct builder builder = { sketch, dungeon, .dice = &sketch->dice };
    const bool sound =
        tp_plan_floor(&builder.plan, tp_rect_size(sketch->area), dungeon, &sketch->dice, err) &&
        (builder.rooms = tp_alloc(builder.plan.plots.count, sizeof *builder.rooms, err)) &&
        tp_sketch_add_tier(sketch, TP_GROUND, TP_WALL, err) &&
        tp_sketch_add_tier(sketch, TP_THINGS, TP_NOTHING, err) &&
        (dungeon.locks == 0 || tp_sketch_add_tier(sketch, TP_LOCKS, TP_NOTHING, err)) &&
        build(&builder, err);
    tp_free_all(builder.rooms, builder.plan.plots.items, builder.plan.gates.items);
    return sound;
}

/* Thick walls. A smaller dungeon is dug, and each of its even rows and columns is then doubled. */

static int32_t stretched(int32_t line)
{
    return line + (line + 1) / 2;
}

static struct tp_point stretched_cell(struct tp_point cell)
{
    return (struct tp_point){ stretched(cell.x), stretched(cell.y) };
}

static struct tp_size shrunk(struct tp_size size)
{
    return (struct tp_size){ 2 * size.width / 3, 2 * size.height / 3 };
}

/* Walls and water are doubled, but of a door or a key there is still only one. */
static bool stretch_tier(struct tp_sketch *sketch, const struct tp_sketch *thin, enum tp_tier tier,
                         struct tp_error *err)
{
    if (!tp_sketch_add_tier(sketch, tier, tier == TP_GROUND ? TP_WALL : TP_NOTHING, err))
        return false;
    for (size_t i = 0; i < tp_rect_count(thin->area); i++) {
        const struct tp_point cell = tp_rect_point(thin->area, i), first = stretched_cell(cell);
        const uint8_t part = thin->tiers[tier][i];
        if (tier == TP_GROUND)
            tp_sketch_fill(sketch, tier,
                           (struct tp_rect){ first.x, first.y, 2 - cell.x % 2, 2 - cell.y % 2 },
                           tp_part_is_solid(part) ? part : TP_FLOOR);
        *tp_sketch_at(sketch, tier, first.x, first.y) = part;
    }
    return true;
}

static bool dig_thick_dungeon(struct tp_sketch *sketch, struct tp_dungeon dungeon,
                              struct tp_error *err)
{
    struct tp_sketch thin = { tp_rect_of_size(shrunk(tp_rect_size(sketch->area))),
                              .dice = sketch->dice };
    dungeon.room_size = TP_MAX((2 * dungeon.room_size + 1) / 3, 3);
    bool sound = dig_dungeon(&thin, dungeon, err);
    for (enum tp_tier tier = 0; sound && tier < TP_TIERS; tier++)
        sound = !thin.tiers[tier] || stretch_tier(sketch, &thin, tier, err);
    for (size_t i = 0; sound && i < thin.locks.count; i++) {
        const struct tp_lock lock = { stretched_cell(thin.locks.items[i].key),
                                      stretched_cell(thin.locks.items[i].door) };
        sound = tp_list_push(&sketch->locks, lock, err);
    }
    sketch->start = stretched_cell(thin.start);
    sketch->exit = stretched_cell(thin.exit);
    tp_sketch_release(&thin);
    return sound;
}

bool tp_sketch_dungeon(struct tp_sketch *sketch, struct tp_dungeon dungeon, struct tp_error *err)
{
    const bool is_thick = sketch->wants_thick_walls && dungeon.prefabs.count == 0;
    const struct tp_size size = tp_rect_size(sketch->area);
    struct tp_size least = tp_least_floor(is_thick ? shrunk(size) : size, dungeon);
    char locks[32] = "", kind[64];
    if (is_thick)
        least = (struct tp_size){ stretched(least.width), stretched(least.height) };
    if (dungeon.locks > 0)
        snprintf(locks, sizeof locks, " with %d lock%s", dungeon.locks,
                 tp_plural((size_t)dungeon.locks));
    snprintf(kind, sizeof kind, "a dungeon%s%s",
             dungeon.prefabs.count > 0 ? " of these prefabs" : "", locks);
    return tp_expect_size(size, least, kind, err) &&
           (is_thick ? dig_thick_dungeon : dig_dungeon)(sketch, dungeon, err);
}
