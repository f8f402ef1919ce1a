#include "gen/floorplan.h"

#include "gen/spread.h"

enum { PITCH = 6 };  /* the least from one line to the next */
enum { LEEWAY = 4 }; /* how much larger than the largest room a plot may stay */

struct planner {
    struct tp_floorplan *plan;
    struct tp_dungeon dungeon;
    struct tp_dice *dice;
    struct tp_error *err;
};

/* Cutting into plots */

enum { ACROSS, DOWN };

struct parcel { /* from line to line, by axis */
    int32_t corner[2], span[2];
    int32_t quota;                  /* the fewest plots that it must become */
    const struct tp_prefab *prefab; /* that one of them is to hold */
};

static int64_t capacity_of(struct parcel parcel)
{
    return (int64_t)(parcel.span[ACROSS] / PITCH) * (parcel.span[DOWN] / PITCH);
}

/* A prefab has a cell all round it, for corridors to find its doors by. */
static int32_t span_for(const struct tp_prefab *prefab, int axis)
{
    const int32_t side = !prefab ? 0 : axis == ACROSS ? prefab->area.width : prefab->area.height;
    return TP_MAX((side + 4) / 2 * 2, PITCH);
}

/* -1 if the parcel is to stay whole. */
static int choose_axis(const struct planner *planner, struct parcel parcel)
{
    const int longer = parcel.span[DOWN] > parcel.span[ACROSS];
    for (int axis = longer, tried = 0; tried < 2; axis = !axis, tried++)
        if (parcel.span[axis] >= span_for(parcel.prefab, axis) + PITCH &&
            (parcel.quota > 1 || parcel.prefab ||
             parcel.span[axis] > planner->dungeon.room_size + 1 + LEEWAY))
            return axis;
    return -1;
}

/* The first part gets the prefab. */
static void cut(struct planner *planner, struct parcel whole, int axis, struct parcel parts[2])
{
    const int32_t span = whole.span[axis], needed = span_for(whole.prefab, axis);
    const int32_t least = TP_MAX(needed, span / 3 / 2 * 2), most = span - TP_MAX(PITCH, span / 3);
    const int32_t at = 2 * tp_roll_between(planner->dice, least / 2, TP_MAX(least, most) / 2);
    parts[0] = parts[1] = whole;
    parts[0].span[axis] = at;
    parts[1].span[axis] = span - at;
    if (capacity_of(parts[0]) + capacity_of(parts[1]) < whole.quota) {
        parts[1].span[axis] = (span - at) / PITCH * PITCH;
        parts[0].span[axis] = span - parts[1].span[axis];
    }
    const int64_t first = capacity_of(parts[0]), second = capacity_of(parts[1]);
    parts[0].quota = (int32_t)((whole.quota * first + (first + second) / 2) / (first + second));
    parts[1].quota = whole.quota - parts[0].quota;
    parts[1].prefab = NULL;
    const int later = tp_roll_chance(planner->dice, 0.5);
    parts[later].corner[axis] += parts[!later].span[axis];
}

static const struct tp_prefab *pick_for(struct planner *planner, struct parcel parcel)
{
    const struct tp_size room = { parcel.span[ACROSS] - 3, parcel.span[DOWN] - 3 };
    return tp_pick_prefab(planner->dungeon.prefabs, room, planner->dice);
}

static bool divide(struct planner *planner, struct parcel parcel)
{
    int axis = choose_axis(planner, parcel);
    if (axis < 0 && parcel.quota > 1) {
        parcel.prefab = NULL;
        axis = choose_axis(planner, parcel);
    }
    if (axis < 0) {
        const struct tp_room_plot plot = { { parcel.corner[ACROSS] + 1, parcel.corner[DOWN] + 1,
                                             parcel.span[ACROSS] - 1, parcel.span[DOWN] - 1 },
                                           .prefab = parcel.prefab };
        return tp_list_push(&planner->plan->plots, plot, planner->err);
    }
    struct parcel parts[2];
    cut(planner, parcel, axis, parts);
    if (tp_roll_chance(planner->dice, planner->dungeon.prefabs.share))
        parts[1].prefab = pick_for(planner, parts[1]);
    return divide(planner, parts[0]) && divide(planner, parts[1]);
}

static struct parcel parcel_of(struct tp_size size)
{
    return (struct parcel){ .span = { (size.width - 1) / 2 * 2, (size.height - 1) / 2 * 2 } };
}

/* Each lock needs a plot behind it. */
struct tp_size tp_least_floor(struct tp_size size, struct tp_dungeon dungeon)
{
    const struct tp_prefab *smallest = tp_smallest_prefab(dungeon.prefabs);
    struct tp_size least = { span_for(smallest, ACROSS) + 1, span_for(smallest, DOWN) + 1 };
    if (dungeon.locks > 0)
        least =
            (struct tp_size){ TP_MAX(least.width, size.width), TP_MAX(least.height, size.height) };
    while (capacity_of(parcel_of(least)) <= dungeon.locks) {
        int32_t *side = least.width <= least.height ? &least.width : &least.height;
        *side = (*side - 1) / PITCH * PITCH + PITCH + 1;
    }
    return least;
}

/* Gates */

/* `owners` has the plot of each cell whose coordinates are both odd. */
static bool list_side(struct planner *planner, const uint32_t *owners, struct tp_rect lattice,
                      uint32_t plot, bool faces_east)
{
    struct tp_floorplan *plan = planner->plan;
    const struct tp_rect own = plan->plots.items[plot].inside;
    struct tp_point beyond = { faces_east ? own.x + own.width + 1 : own.x,
                               faces_east ? own.y : own.y + own.height + 1 };
    const struct tp_rect line = faces_east ? (struct tp_rect){ beyond.x - 1, own.y, 1, own.height }
                                           : (struct tp_rect){ own.x, beyond.y - 1, own.width, 1 };
    while (tp_rect_holds(lattice, (struct tp_point){ beyond.x / 2, beyond.y / 2 }) &&
           (faces_east ? beyond.y < own.y + own.height : beyond.x < own.x + own.width)) {
        const uint32_t next = owners[tp_rect_index(lattice, beyond.x / 2, beyond.y / 2)];
        struct tp_rect other = plan->plots.items[next].inside;
        if (faces_east)
            other.x--, beyond.y = other.y + other.height + 1;
        else
            other.y--, beyond.x = other.x + other.width + 1;
        const struct tp_doorway gate = {
            { plot, next }, tp_rect_overlap(line, other), faces_east, 0
        };
        if (!tp_list_push(&plan->gates, gate, planner->err))
            return false;
    }
    return true;
}

/* Lists a gate between every two plots that touch, in no order. */
static bool list_gates(struct planner *planner, struct parcel whole)
{
    struct tp_floorplan *plan = planner->plan;
    const struct tp_rect lattice = { 0, 0, whole.span[ACROSS] / 2, whole.span[DOWN] / 2 };
    uint32_t *owners = tp_alloc(tp_rect_count(lattice), sizeof *owners, planner->err);
    bool sound = owners != NULL;
    for (uint32_t plot = 0; sound && plot < plan->plots.count; plot++) {
        const struct tp_rect own = plan->plots.items[plot].inside;
        for (int32_t y = own.y; y < own.y + own.height; y += 2)
            for (int32_t x = own.x; x < own.x + own.width; x += 2)
                owners[tp_rect_index(lattice, x / 2, y / 2)] = plot;
    }
    for (uint32_t plot = 0; sound && plot < plan->plots.count; plot++)
        sound = list_side(planner, owners, lattice, plot, true) &&
                list_side(planner, owners, lattice, plot, false);
    for (size_t i = plan->gates.count; sound && i > 1; i--) {
        struct tp_doorway *other = &plan->gates.items[tp_roll_below(planner->dice, i)],
                          gate = *other;
        *other = plan->gates.items[i - 1];
        plan->gates.items[i - 1] = gate;
    }
    free(owners);
    return sound;
}

/* The tree of gates that joins all the plots */

#define NONE UINT32_MAX

struct node {            /* by plot */
    uint32_t first_half; /* of its gates. A half is twice a gate's number, plus the plot's side */
    uint32_t way_in;     /* the half by which it is first entered, or NONE */
    uint32_t depth;
    bool leads_to_exit;
};

struct tree {
    struct tp_floorplan *plan;
    struct node *nodes;
    uint32_t *next_halves; /* by half: another of the same plot's, or NONE */
    uint32_t *order, *stack;
};

static uint32_t plot_of(const struct tree *tree, uint32_t half)
{
    return tree->plan->gates.items[half / 2].plots[half % 2];
}

/* By Kruskal's method. It moves the tree's gates to the front of the list. */
static void span_plots(struct tree *tree)
{
    struct tp_floorplan *plan = tree->plan;
    uint32_t *leaders = tree->stack, count = 0;
    for (uint32_t plot = 0; plot < plan->plots.count; plot++) {
        leaders[plot] = plot;
        tree->nodes[plot].first_half = NONE;
    }
    for (size_t i = 0; i < plan->gates.count; i++) {
        const struct tp_doorway gate = plan->gates.items[i];
        const uint32_t a = tp_leader_of(leaders, gate.plots[0]),
                       b = tp_leader_of(leaders, gate.plots[1]);
        if (a == b)
            continue;
        leaders[TP_MAX(a, b)] = TP_MIN(a, b);
        plan->gates.items[i] = plan->gates.items[count];
        plan->gates.items[count] = gate;
        for (uint32_t side = 0; side < 2; side++) {
            tree->next_halves[2 * count + side] = tree->nodes[gate.plots[side]].first_half;
            tree->nodes[gate.plots[side]].first_half = 2 * count + side;
        }
        count++;
    }
}

/* Lists the plots depth first, leaving the way to the exit till last. Returns the deepest. */
static uint32_t walk(struct tree *tree, uint32_t root)
{
    uint32_t deepest = root, listed = 0, waiting = 1;
    tree->stack[0] = root;
    tree->nodes[root].way_in = NONE;
    tree->nodes[root].depth = 0;
    while (waiting > 0) {
        const uint32_t plot = tree->order[listed++] = tree->stack[--waiting], bottom = waiting;
        const struct node node = tree->nodes[plot];
        deepest = node.depth > tree->nodes[deepest].depth ? plot : deepest;
        for (uint32_t half = node.first_half; half != NONE; half = tree->next_halves[half]) {
            const uint32_t next = plot_of(tree, half ^ 1);
            if (half == node.way_in)
                continue;
            tree->nodes[next].way_in = half ^ 1;
            tree->nodes[next].depth = node.depth + 1;
            const uint32_t turn = tree->nodes[next].leads_to_exit ? bottom : waiting;
            tree->stack[waiting++] = tree->stack[turn];
            tree->stack[turn] = next;
        }
    }
    return deepest;
}

/* The locks are spaced evenly along the walk, whose last plot is the exit's, and each key lies
 * behind the lock before its own. So every key can be had in turn, none can be wasted, and all are
 * needed. It lies as deep as it can, off the way to the exit if it can. */
static void place_locks(struct tree *tree, uint32_t locks)
{
    struct tp_floorplan *plan = tree->plan;
    uint32_t *hides = tree->stack; /* by zone: the best plot for a key */
    hides[0] = plan->start;
    for (uint32_t i = 1, placed = 0; i < plan->plots.count; i++) {
        const uint32_t plot = tree->order[i];
        const struct node node = tree->nodes[plot];
        uint32_t zone = plan->plots.items[plot_of(tree, node.way_in ^ 1)].zone;
        if ((uint64_t)i * locks / (plan->plots.count - 1) > placed) {
            zone = plan->gates.items[node.way_in / 2].lock = ++placed;
            hides[zone] = plot;
        }
        plan->plots.items[plot].zone = zone;
        const struct node best = tree->nodes[hides[zone]];
        if (node.leads_to_exit == best.leads_to_exit ? node.depth > best.depth : best.leads_to_exit)
            hides[zone] = plot;
    }
    for (uint32_t zone = 0; zone < locks; zone++)
        plan->plots.items[hides[zone]].key = zone + 1;
}

static bool grow_tree(struct planner *planner)
{
    struct tp_floorplan *plan = planner->plan;
    const size_t count = plan->plots.count;
    struct tree tree = { .plan = plan };
    const bool sound =
        (tree.nodes = tp_alloc(count, sizeof *tree.nodes, planner->err)) &&
        (tree.next_halves = tp_alloc(2 * count, sizeof *tree.next_halves, planner->err)) &&
        (tree.order = tp_alloc(count, sizeof *tree.order, planner->err)) &&
        (tree.stack = tp_alloc(count, sizeof *tree.stack, planner->err));
    if (sound) {
        span_plots(&tree);
        plan->start = walk(&tree, 0);
        plan->exit = walk(&tree, plan->start);
        for (uint32_t plot = plan->exit; plot != plan->start;
             plot = plot_of(&tree, tree.nodes[plot].way_in ^ 1))
            tree.nodes[plot].leads_to_exit = true;
        tree.nodes[plan->start].leads_to_exit = true;
        walk(&tree, plan->start);
        place_locks(&tree, (uint32_t)planner->dungeon.locks);
    }
    tp_free_all(tree.nodes, tree.next_halves, tree.order, tree.stack);
    return sound;
}

/* A loop stays within a zone, or it would go round a lock; and the exit stays a dead end. */
static void keep_loops(struct planner *planner)
{
    struct tp_floorplan *plan = planner->plan;
    size_t kept = 0;
    for (size_t i = 0; i < plan->gates.count; i++) {
        const struct tp_doorway gate = plan->gates.items[i];
        struct tp_room_plot *a = &plan->plots.items[gate.plots[0]],
                            *b = &plan->plots.items[gate.plots[1]];
        if (i + 1 >= plan->plots.count &&
            (a->zone != b->zone || gate.plots[0] == plan->exit || gate.plots[1] == plan->exit ||
             !tp_roll_chance(planner->dice, planner->dungeon.loops)))
            continue;
        plan->gates.items[kept++] = gate;
        a->gates++;
        b->gates++;
    }
    plan->gates.count = kept;
}

bool tp_plan_floor(struct tp_floorplan *plan, struct tp_size size, struct tp_dungeon dungeon,
                   struct tp_dice *dice, struct tp_error *err)
{
    struct planner planner = { plan, dungeon, dice, err };
    struct parcel whole = parcel_of(size);
    whole.quota = dungeon.locks + 1;
    whole.prefab = dungeon.prefabs.share > 0 ? pick_for(&planner, whole) : NULL;
    if (!divide(&planner, whole) || !list_gates(&planner, whole) || !grow_tree(&planner))
        return false;
    keep_loops(&planner);
    return true;
}
