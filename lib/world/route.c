/* A* over gates: a few points on each stretch of border that two passable plots share. A plot is a
 * square of one cost, so between any two of its gates the straight line is open and its cost known.
 */
#include "world/route.h"

#include "base/heap.h"

enum {
    MAX_GATES = 1 << 24, /* which take about two gigabytes */
    GATES = 3,           /* on a border: by each end, and in the middle */
    CLEARANCE = 64,      /* a gate keeps one part in so many of its border from any corner */
    LEAST_CLEARANCE = 2  /* ticks */
};

enum { START, GOAL }; /* the first two gates, which are on no border */

/* A plot that the search has come to. */
struct room {
    struct tp_tract tract; /* folded */
    double cost;
    uint32_t first_door, door_end; /* both 0 until they have been found */
};

/* A gate, as one of the rooms that it joins sees it. */
struct door {
    struct tp_vector at; /* from the room's corner, so that it is as exact far from the origin */
    uint32_t gate;
};

struct gate {
    struct tp_xy spot; /* in the frame of rooms[1] */
    uint32_t rooms[2]; /* on its low side, and on its high */
    double cost, least_rest;
    uint32_t from, through; /* the gate before it, and the room between the two */
    uint8_t axis;           /* that crosses its border */
    bool is_settled;
};

struct seeker {
    struct tp_plots *plots;
    struct tp_xy goal;
    TP_LIST(struct room) rooms;
    TP_LIST(struct door) doors;
    TP_LIST(struct gate) gates;
    struct tp_table room_places; /* by the plot's id */
    struct tp_table first_gates; /* by the two rooms */
    tp_heap heap;
    struct tp_error *err;
};

/* One side of a room, whose doors are being found. */
struct side {
    struct seeker *seeker;
    uint32_t room;
    uint8_t axis;
    bool is_high;
};

static bool find_room(struct seeker *seeker, const struct tp_plot *plot, uint32_t *place)
{
    if ((*place = tp_table_get(&seeker->room_places, plot->id)) != TP_ABSENT)
        return true;
    const struct tp_xy corner = tp_world_fold(seeker->plots->world, plot->tract.low);
    const struct room room = {
        .tract = tp_tract_moved(plot->tract, tp_xy_minus(corner, plot->tract.low)),
        .cost = plot->cost,
    };
    *place = (uint32_t)seeker->rooms.count;
    return tp_list_push(&seeker->rooms, room, seeker->err) &&
           tp_table_put(&seeker->room_places, plot->id, *place, seeker->err);
}

static bool add_gate(struct seeker *seeker, struct gate gate)
{
    const struct tp_plots *plots = seeker->plots;
    gate.cost = INFINITY;
    gate.least_rest =
        plots->least_cost * tp_xy_norm(tp_world_offset(plots->world, gate.spot, seeker->goal));
    return (seeker->gates.count < MAX_GATES ||
            tp_fail(seeker->err, "the search is past the limit of %d points on borders",
                    MAX_GATES) ||
            tp_hint(seeker->err, "find the route in shorter stages")) &&
           tp_list_push(&seeker->gates, gate, seeker->err);
}

/* Where a gate is, from the corner of one of its rooms. */
static struct tp_xy gate_in(const struct seeker *seeker, const struct gate *gate, uint32_t room)
{
    const struct tp_tract tract = seeker->rooms.items[room].tract;
    struct tp_xy offset = tp_xy_minus(gate->spot, tract.low);
    if (room != gate->rooms[1])
        offset.on[gate->axis] = tp_tract_span(tract, gate->axis);
    return offset;
}

static struct tp_vector vector_of(struct tp_xy offset)
{
    return (struct tp_vector){ tp_units(offset.on[0]), tp_units(offset.on[1]) };
}

static bool add_door(struct seeker *seeker, uint32_t room, uint32_t gate)
{
    const struct door door = { vector_of(gate_in(seeker, &seeker->gates.items[gate], room)), gate };
    return tp_list_push(&seeker->doors, door, seeker->err);
}

/* The smaller room's side is the whole of the border. */
static struct tp_tract smaller_room(const struct seeker *seeker, const struct gate *gate)
{
    const struct tp_tract low = seeker->rooms.items[gate->rooms[0]].tract;
    const struct tp_tract high = seeker->rooms.items[gate->rooms[1]].tract;
    return tp_tract_span(low, 0) < tp_tract_span(high, 0) ? low : high;
}

static tp_length clearance_in(struct tp_tract room)
{
    return TP_MAX(tp_tract_span(room, 0) / CLEARANCE, LEAST_CLEARANCE);
}

static bool find_gates(struct seeker *seeker, struct gate gate, uint32_t *first)
{
    const uint64_t key = (uint64_t)gate.rooms[0] << 32 | gate.rooms[1];
    if ((*first = tp_table_get(&seeker->first_gates, key)) != TP_ABSENT)
        return true;
    *first = (uint32_t)seeker->gates.count;
    const struct tp_tract room = smaller_room(seeker, &gate);
    const int along = !gate.axis;
    const tp_length clearance = clearance_in(room);
    const tp_length gap = (tp_tract_span(room, along) - 2 * clearance) / (GATES - 1);
    gate.spot = seeker->rooms.items[gate.rooms[1]].tract.low;
    for (int i = 0; i < GATES; i++) {
        gate.spot.on[along] = room.low.on[along] + clearance + i * gap;
        if (!add_gate(seeker, gate))
            return false;
    }
    return tp_table_put(&seeker->first_gates, key, *first, seeker->err);
}

static enum tp_visit meet_neighbour(const struct tp_plot *plot, void *context, struct tp_error *err)
{
    (void)err;
    const struct side *side = context;
    struct gate gate = { .rooms = { side->room, side->room }, .axis = side->axis };
    uint32_t first = 0;
    if (isinf(plot->cost))
        return TP_VISIT_ON;
    bool sound = find_room(side->seeker, plot, &gate.rooms[side->is_high]) &&
                 find_gates(side->seeker, gate, &first);
    for (uint32_t i = 0; sound && i < GATES; i++)
        sound = add_door(side->seeker, side->room, first + i);
    return sound ? TP_VISIT_ON : TP_VISIT_FAILED;
}

static bool find_doors(struct seeker *seeker, uint32_t room)
{
    const uint32_t first = (uint32_t)seeker->doors.count;
    if (seeker->rooms.items[room].door_end > 0)
        return true;
    for (int i = 0; i < 2 * TP_AXES; i++) {
        struct side side = { seeker, room, (uint8_t)(i / 2), i % 2 };
        struct tp_tract fringe = seeker->rooms.items[room].tract;
        tp_length *low = &fringe.low.on[side.axis], *high = &fringe.high.on[side.axis];
        *low = side.is_high ? *high : *low - 1;
        *high = *low + 1;
        if (!tp_plots_visit(seeker->plots, fringe, meet_neighbour, &side, seeker->err))
            return false;
    }
    if (room == seeker->gates.items[GOAL].rooms[0] && !add_door(seeker, room, GOAL))
        return false;
    seeker->rooms.items[room].first_door = first;
    seeker->rooms.items[room].door_end = (uint32_t)seeker->doors.count;
    return true;
}

/* The room that it came through has no door that was not cheaper to go to directly. */
static bool go_on_from(struct seeker *seeker, uint32_t place)
{
    const struct gate from = seeker->gates.items[place];
    const uint32_t through = from.rooms[from.rooms[0] == from.through];
    if (!find_doors(seeker, through))
        return false;
    const struct room *room = &seeker->rooms.items[through];
    const struct tp_vector at = vector_of(gate_in(seeker, &from, through));
    for (uint32_t i = room->first_door; i < room->door_end; i++) {
        const struct door *door = &seeker->doors.items[i];
        const double x = door->at.x - at.x, y = door->at.y - at.y;
        const double cost = from.cost + room->cost * sqrt(x * x + y * y);
        struct gate *gate = &seeker->gates.items[door->gate];
        if (cost >= gate->cost || gate->is_settled)
            continue;
        gate->cost = cost;
        gate->from = place;
        gate->through = through;
        if (!tp_heap_push(&seeker->heap, cost + gate->least_rest, door->gate, seeker->err))
            return false;
    }
    return true;
}

static bool search(struct seeker *seeker)
{
    seeker->gates.items[START].cost = 0;
    bool sound = tp_heap_push(&seeker->heap, 0, START, seeker->err);
    while (sound && seeker->heap.count > 0 && !seeker->gates.items[GOAL].is_settled) {
        const uint32_t place = tp_heap_pop(&seeker->heap).place;
        if (seeker->gates.items[place].is_settled)
            continue;
        seeker->gates.items[place].is_settled = true;
        sound = go_on_from(seeker, place);
    }
    return sound;
}

/* A border belongs to only one of its rooms, so a route turns just inside each. */
static struct tp_xy threshold_in(const struct seeker *seeker, uint32_t place, uint32_t room)
{
    const struct gate *gate = &seeker->gates.items[place];
    struct tp_xy offset = gate_in(seeker, gate, room);
    if (place > GOAL)
        offset.on[gate->axis] +=
            (room == gate->rooms[1] ? 1 : -1) * clearance_in(smaller_room(seeker, gate));
    return offset;
}

/* Moves `end` from the gate before this one into their room, across it, and out to this gate. It
 * leaves a waypoint at each of the two turns. */
static bool add_crossing(const struct seeker *seeker, uint32_t place, struct tp_waypoint *end,
                         tp_route *route)
{
    const struct gate *gate = &seeker->gates.items[place];
    const uint32_t room = gate->through;
    const struct tp_xy turns[] = {
        gate_in(seeker, &seeker->gates.items[gate->from], room),
        threshold_in(seeker, gate->from, room),
        threshold_in(seeker, place, room),
        gate_in(seeker, gate, room),
    };
    for (size_t i = 1; i < TP_COUNT(turns); i++) {
        const struct tp_xy leg = tp_xy_minus(turns[i], turns[i - 1]);
        end->spot = tp_xy_plus(end->spot, leg);
        end->cost += seeker->rooms.items[room].cost * tp_xy_norm(leg);
        if (i + 1 == TP_COUNT(turns))
            break;
        if (!tp_list_push(route, *end, seeker->err))
            return false;
        end->cost = 0;
    }
    return true;
}

static bool retrace(const struct seeker *seeker, struct tp_xy start, tp_route *route)
{
    TP_LIST(uint32_t) passed = { 0 };
    struct tp_waypoint end = { start, 0 };
    bool sound = true;
    for (uint32_t place = GOAL; sound && place != START; place = seeker->gates.items[place].from)
        sound = tp_list_push(&passed, place, seeker->err);
    while (sound && passed.count > 0)
        sound = add_crossing(seeker, passed.items[--passed.count], &end, route);
    free(passed.items);
    return sound;
}

static bool add_end(struct seeker *seeker, struct tp_xy spot, const struct tp_plot *plot)
{
    uint32_t room;
    return find_room(seeker, plot, &room) &&
           add_gate(seeker, (struct gate){ .spot = tp_world_fold(seeker->plots->world, spot),
                                           .rooms = { room, room } });
}

bool tp_world_route(struct tp_plots *plots, struct tp_xy start, struct tp_xy goal, tp_route *route,
                    struct tp_error *err)
{
    struct tp_plot first, last;
    if (!tp_plot_to_start_in(plots, start, &first, err) || !tp_plot_at(plots, goal, &last, err))
        return false;
    if (isinf(last.cost))
        return true;
    struct seeker seeker = { .plots = plots, .goal = goal, .err = err };
    const bool sound = add_end(&seeker, start, &first) && add_end(&seeker, goal, &last) &&
                       search(&seeker) &&
                       (!seeker.gates.items[GOAL].is_settled ||
                        (retrace(&seeker, start, route) && tp_route_tighten(plots, route, err)));
    tp_free_all(seeker.rooms.items, seeker.doors.items, seeker.gates.items, seeker.heap.items);
    tp_table_release(&seeker.room_places);
    tp_table_release(&seeker.first_gates);
    return sound;
}
