/* Squares of different scales share no corners, but their quarters nest as a quadtree's nodes do.
 * So there is a level of quarters for each scale. From the finest up, each quarter learns what the
 * larger squares must show in it, or had better; then squares are chosen from the largest down. */
#include "world/weave.h"

enum {
    NOTHING = 0, /* the kind of an empty cell */
    QUARTERS = 4,
    /* A square pays for itself if it puts this many more of the finest quarters right. Four make a
     * cell, but those at its rim are of cells that may need squares of their own anyway. */
    WORTHWHILE = 12,
    MAX_LEVELS = 18, /* the last has quarters that are wider than any map */
};

struct wish {
    uint32_t kind;
    uint32_t weight : 31; /* how many of the finest quarters would be right; 0 if nothing matters */
    uint32_t is_binding : 1;
};

struct level {
    int scale;
    int64_t first[TP_AXES]; /* the index of the square whose low quarter comes first */
    struct tp_rect area;    /* in quarters, which pair off into squares */
    struct tp_point shift;  /* of the quarters in the next level's, as this level counts them */
    struct wish *wishes;    /* the finest level has none, and reads the cells */
    uint32_t *shown;        /* what its squares and the larger ones show; likewise */
};

struct loom {
    struct tp_world *world;
    const struct tp_cloth *cloth;
    struct tp_tract tract; /* that the cells fill */
    int ceiling;           /* the largest scale that will not let older squares show */
    struct level levels[MAX_LEVELS];
    size_t level_count;
    int32_t quarters_in_cell; /* along one side, at the finest level */
    struct tp_point margin;   /* of quarters there, before the first cell */
};

static uint32_t cell_at(const struct tp_cloth *cloth, int32_t x, int32_t y)
{
    return cloth->cells[tp_rect_index(tp_rect_of_size(cloth->mesh.size), x, y)];
}

static struct wish wish_at(const struct loom *loom, const struct level *level, struct tp_point at)
{
    const struct wish outside = { .kind = NOTHING, .is_binding = !loom->cloth->may_spill };
    if (level->wishes)
        return tp_rect_holds(level->area, at)
                   ? level->wishes[tp_rect_index(level->area, at.x, at.y)]
                   : outside;
    const struct tp_point cell = { (at.x - loom->margin.x) >> (loom->quarters_in_cell - 1),
                                   (at.y - loom->margin.y) >> (loom->quarters_in_cell - 1) };
    if (!tp_rect_holds(tp_rect_of_size(loom->cloth->mesh.size), cell))
        return outside;
    const uint32_t kind = cell_at(loom->cloth, cell.x, cell.y);
    return (struct wish){ kind, kind != NOTHING, true };
}

static struct tp_point quarter_of(struct tp_point first, int which)
{
    return (struct tp_point){ first.x + which % 2, first.y + which / 2 };
}

/* The one wish that serves four best. False if two that are binding differ. */
static bool agree(const struct wish wishes[QUARTERS], struct wish *best)
{
    *best = (struct wish){ .kind = NOTHING };
    for (const struct wish *wish = wishes; wish < wishes + QUARTERS; wish++) {
        uint32_t weight = 0;
        for (int i = 0; i < QUARTERS; i++)
            weight += wishes[i].kind == wish->kind ? wishes[i].weight : 0;
        if (wish->is_binding && best->is_binding && wish->kind != best->kind)
            return false;
        if (wish->is_binding || (!best->is_binding && weight > best->weight))
            *best = (struct wish){ wish->kind, weight & INT32_MAX, wish->is_binding };
    }
    return true;
}

/* Reads the wishes of the square with that low quarter. False if no square there could meet them.
 */
static bool consult(const struct loom *loom, const struct level *level, struct tp_point first,
                    struct wish wishes[QUARTERS], struct wish *best)
{
    for (int i = 0; i < QUARTERS; i++)
        wishes[i] = wish_at(loom, level, quarter_of(first, i));
    return agree(wishes, best) && best->kind != NOTHING;
}

/* What a quarter asks of larger squares. It binds them only if its own square cannot see to it. */
static struct wish passed_up(const struct loom *loom, const struct level *level, struct tp_point at)
{
    struct wish wish = wish_at(loom, level, at), wishes[QUARTERS], best;
    if (wish.is_binding &&
        consult(loom, level, (struct tp_point){ at.x & ~1, at.y & ~1 }, wishes, &best))
        wish.is_binding = false;
    return wish;
}

/* The corner of the level's first quarter. */
static tp_length corner_of(const struct level *level, int axis)
{
    return level->first[axis] * tp_side(level->scale) - tp_side(level->scale - 1);
}

/* Adds a level whose squares cover the tract. */
static struct level *add_level(struct loom *loom, int scale)
{
    struct level *level = &loom->levels[loom->level_count++];
    const tp_length half = tp_side(scale - 1);
    int32_t counts[TP_AXES];
    *level = (struct level){ .scale = scale };
    for (int axis = 0; axis < TP_AXES; axis++) {
        level->first[axis] = (int64_t)tp_sides_in(loom->tract.low.on[axis] + half, scale);
        const tp_length last = tp_sides_in(loom->tract.high.on[axis] - 1 + half, scale);
        counts[axis] = 2 * (int32_t)(last - level->first[axis] + 1);
    }
    level->area = (struct tp_rect){ 0, 0, counts[0], counts[1] };
    return level;
}

/* How many of the level's quarters lie between its corner and that place. */
static int32_t quarters_to(const struct level *level, int axis, tp_length place)
{
    return (int32_t)tp_sides_in(place - corner_of(level, axis), level->scale - 1);
}

/* Clears `*is_possible` if wishes that are binding meet and differ. */
static bool raise_level(struct loom *loom, bool *is_possible, struct tp_error *err)
{
    struct level *lower = &loom->levels[loom->level_count - 1];
    struct level *level = add_level(loom, lower->scale + 1);
    const size_t count = tp_rect_count(level->area);
    lower->shift = (struct tp_point){ -quarters_to(lower, 0, corner_of(level, 0)),
                                      -quarters_to(lower, 1, corner_of(level, 1)) };
    if (!(level->wishes = tp_alloc(count, sizeof *level->wishes, err)) ||
        !(level->shown = tp_alloc(count, sizeof *level->shown, err)))
        return false;
    for (size_t place = 0; *is_possible && place < count; place++) {
        const struct tp_point at = tp_rect_point(level->area, place);
        const struct tp_point first = { 2 * at.x - lower->shift.x, 2 * at.y - lower->shift.y };
        struct wish wishes[QUARTERS];
        for (int i = 0; i < QUARTERS; i++)
            wishes[i] = passed_up(loom, lower, quarter_of(first, i));
        *is_possible = agree(wishes, &level->wishes[place]);
    }
    return true;
}

static bool needs_larger_squares(const struct loom *loom, const struct level *level)
{
    for (size_t place = 0; place < tp_rect_count(level->area); place++) {
        const struct wish wish = passed_up(loom, level, tp_rect_point(level->area, place));
        if (wish.is_binding && wish.kind != NOTHING)
            return true;
    }
    return false;
}

static void drop_levels(struct loom *loom)
{
    for (; loom->level_count > 0; loom->level_count--)
        tp_free_all(loom->levels[loom->level_count - 1].wishes,
                    loom->levels[loom->level_count - 1].shown);
}

/* Finds whether squares of this scale and more can fill the tract with exactly the cells. */
static bool plan(struct loom *loom, int scale, bool *is_possible, struct tp_error *err)
{
    const tp_length span = TP_MAX(tp_tract_span(loom->tract, 0), tp_tract_span(loom->tract, 1));
    drop_levels(loom);
    const struct level *top = add_level(loom, scale);
    loom->quarters_in_cell = scale == loom->cloth->mesh.scale ? 2 : 1;
    loom->margin = (struct tp_point){ quarters_to(top, 0, loom->tract.low.on[0]),
                                      quarters_to(top, 1, loom->tract.low.on[1]) };
    *is_possible = scale <= loom->ceiling;
    for (; *is_possible && top->scale < loom->ceiling && tp_side(top->scale - 1) < span; top++)
        if (!raise_level(loom, is_possible, err))
            return false;
    *is_possible = *is_possible && !needs_larger_squares(loom, top);
    return true;
}

static uint32_t shown_above(const struct loom *loom, const struct level *level, struct tp_point at)
{
    const struct level *upper = level + 1;
    const struct tp_point there = { (at.x + level->shift.x) >> 1, (at.y + level->shift.y) >> 1 };
    return upper < loom->levels + loom->level_count && tp_rect_holds(upper->area, there)
               ? upper->shown[tp_rect_index(upper->area, there.x, there.y)]
               : NOTHING;
}

static bool put_square(const struct loom *loom, const struct level *level, struct tp_point first,
                       const struct tp_cell_kind *kind, struct tp_error *err)
{
    const struct tp_address address = {
        { level->first[0] + first.x / 2, level->first[1] + first.y / 2 }, level->scale
    };
    struct tp_square *square = tp_world_put(loom->world, address, kind->tile, err);
    bool sound = square != NULL;
    for (enum tp_note note = 0; sound && note < TP_NOTES; note++)
        sound = !kind->notes[note] || tp_square_set_note(square, note, kind->notes[note], err);
    return sound;
}

/* Puts a square there if it is needed, or worth while. */
static bool decide(const struct loom *loom, const struct level *level, struct tp_point first,
                   struct tp_error *err)
{
    struct wish wishes[QUARTERS], best;
    uint32_t shown[QUARTERS];
    const bool is_possible = consult(loom, level, first, wishes, &best);
    bool is_needed = false;
    int64_t gain = 0;
    for (int i = 0; i < QUARTERS; i++) {
        shown[i] = shown_above(loom, level, quarter_of(first, i));
        is_needed |= wishes[i].is_binding && wishes[i].kind != shown[i];
        gain += (int64_t)wishes[i].weight *
                ((wishes[i].kind == best.kind) - (wishes[i].kind == shown[i]));
    }
    const bool is_put = is_possible && (is_needed || gain >= WORTHWHILE);
    for (int i = 0; level->shown && i < QUARTERS; i++) {
        const struct tp_point at = quarter_of(first, i);
        level->shown[tp_rect_index(level->area, at.x, at.y)] = is_put ? best.kind : shown[i];
    }
    return !is_put || put_square(loom, level, first, &loom->cloth->kinds[best.kind], err);
}

static bool put_squares(const struct loom *loom, struct tp_error *err)
{
    for (size_t i = loom->level_count; i-- > 0;) {
        const struct level *level = &loom->levels[i];
        for (int32_t y = 0; y < level->area.height; y += 2)
            for (int32_t x = 0; x < level->area.width; x += 2)
                if (!decide(loom, level, (struct tp_point){ x, y }, err))
                    return false;
    }
    return true;
}

/* How an older square lies under the cells. */
struct burial {
    bool is_touched, is_seen; /* some of it is under cells that are not empty; some is not */
};

static struct burial burial_of(const struct loom *loom, const struct tp_square *square)
{
    const struct tp_xy corner = loom->tract.low;
    const struct tp_tract cloth = { .high = tp_xy_minus(loom->tract.high, corner) };
    const struct tp_xy half = { { cloth.high.on[0] / 2, cloth.high.on[1] / 2 } };
    const struct tp_xy from_middle = tp_world_offset(loom->world, tp_xy_plus(corner, half),
                                                     tp_square_center(loom->world, square));
    const struct tp_tract own =
        tp_tract_around(tp_xy_plus(half, from_middle), tp_side(square->scale - 1));
    const struct tp_tract part = tp_tract_overlap(own, cloth);
    const int scale = loom->cloth->mesh.scale;
    struct burial burial = { .is_seen = memcmp(&part, &own, sizeof own) != 0 };
    if (tp_tract_is_empty(part))
        return burial;
    for (tp_length y = tp_sides_in(part.low.on[1], scale); y * tp_side(scale) < part.high.on[1];
         y++)
        for (tp_length x = tp_sides_in(part.low.on[0], scale); x * tp_side(scale) < part.high.on[0];
             x++)
            *(cell_at(loom->cloth, (int32_t)x, (int32_t)y) == NOTHING ? &burial.is_seen
                                                                      : &burial.is_touched) = true;
    return burial;
}

static bool must_go(const struct tp_square *square, const void *context)
{
    const struct loom *loom = context;
    const struct burial burial = burial_of(loom, square);
    return burial.is_touched && (!burial.is_seen || square->scale <= loom->cloth->mesh.scale);
}

/* New squares must be smaller than any older one that stays under them. */
static void set_ceiling(struct loom *loom)
{
    const struct tp_layer *layer = loom->world->layer;
    for (loom->ceiling = TP_MAX_SCALE; !tp_world_admits(loom->world, loom->ceiling);)
        loom->ceiling--;
    for (size_t i = 0; i < layer->squares.count; i++) {
        const struct tp_square *square = &layer->squares.items[i];
        if (square->scale <= loom->ceiling && burial_of(loom, square).is_touched &&
            !must_go(square, loom))
            loom->ceiling = square->scale - 1;
    }
}

static void lay_cloth(struct loom *loom, struct tp_xy corner)
{
    const struct tp_mesh *mesh = &loom->cloth->mesh;
    const tp_length side = tp_side(mesh->scale);
    const struct tp_xy size = { { mesh->size.width * side, mesh->size.height * side } };
    loom->tract = (struct tp_tract){ corner, tp_xy_plus(corner, size) };
    set_ceiling(loom);
}

static bool check_room(const struct tp_world *world, const struct tp_mesh *mesh,
                       struct tp_error *err)
{
    for (int axis = 0; axis < TP_AXES; axis++) {
        const int32_t count = axis == 0 ? mesh->size.width : mesh->size.height;
        const tp_length girth = world->girth.on[axis];
        const tp_length first = tp_sides_in(mesh->corner.on[axis], mesh->scale);
        if (girth > 0 && count * tp_side(mesh->scale) > girth)
            return tp_fail(err, "at scale %d the map is larger than the world's girth",
                           mesh->scale);
        if (first <= INT64_MIN || first + count >= INT64_MAX)
            return tp_fail(err, "so far out, squares of scale %d are past the limit of 64 bits",
                           mesh->scale);
    }
    return tp_world_check_scale(world, mesh->scale, err);
}

bool tp_world_weave(struct tp_world *world, const struct tp_cloth *cloth, struct tp_error *err)
{
    const int scale = cloth->mesh.scale;
    const tp_length side = tp_side(scale);
    struct loom loom = { .world = world, .cloth = cloth };
    struct tp_xy corner = cloth->mesh.corner;
    bool sound = check_room(world, &cloth->mesh, err), is_planned = false;
    /* The corners of larger squares are at whole multiples of a cell's side. If the cells' are too,
     * as when they were rastered from such squares, those alone may do, and nothing need move. */
    if (sound && ((corner.on[0] | corner.on[1]) & (side - 1)) == 0) {
        lay_cloth(&loom, corner);
        sound = plan(&loom, scale + 1, &is_planned, err);
    }
    if (sound && !is_planned) {
        for (int axis = 0; axis < TP_AXES; axis++)
            corner.on[axis] = (corner.on[axis] & -side) + side / 2;
        lay_cloth(&loom, corner);
        sound = plan(&loom, scale, &is_planned, err);
    }
    if (sound)
        tp_world_remove_if(world, must_go, &loom);
    sound = sound && tp_world_index(world, err) && put_squares(&loom, err);
    drop_levels(&loom);
    return sound;
}
