/* Mending frees the spots near each cell that has no tile, and keeps for each a set of the terrains
 * that it could still be. From the outside in, each is then given the terrain that it had, if it
 * can be, and what that rules out is ruled out of its neighbours. */
#include "edit/quilt.h"

#include <string.h>

bool tp_quilt_open(struct tp_quilt *quilt, const struct tp_wang *wang, struct tp_rect area,
                   struct tp_error *err)
{
    const size_t stride = 2 * (size_t)area.width + 1,
                 spots = stride * (2 * (size_t)area.height + 1);
    const ptrdiff_t down = (ptrdiff_t)stride;
    *quilt = (struct tp_quilt){ .wang = wang,
                                .area = area,
                                .stride = stride,
                                .offsets = { -down, 1 - down, 1, 1 + down, down, down - 1, -1,
                                             -1 - down } };
    return (spots < UINT32_MAX ||
            tp_fail(err, "the area is too large to paint with terrain at once")) &&
           (quilt->cells = tp_alloc(tp_rect_count(area), 1, err)) &&
           (quilt->terrains = tp_alloc(spots, 1, err)) &&
           (quilt->is_firm = tp_alloc(spots, sizeof(bool), err));
}

void tp_quilt_release(struct tp_quilt *quilt)
{
    tp_free_all(quilt->cells, quilt->terrains, quilt->is_firm);
}

/* The two or four cells that share a spot, as far as the quilt has them, from its corner. */
static struct tp_rect cells_around(const struct tp_quilt *quilt, size_t spot)
{
    const int32_t x = (int32_t)(spot % quilt->stride), y = (int32_t)(spot / quilt->stride);
    const struct tp_rect around = { (x + 1) / 2 - 1, (y + 1) / 2 - 1, 2 - x % 2, 2 - y % 2 };
    return tp_rect_overlap(around, tp_rect_of_size(tp_rect_size(quilt->area)));
}

void tp_quilt_set(struct tp_quilt *quilt, size_t spot, uint8_t terrain)
{
    if (quilt->terrains[spot] == terrain)
        return;
    const struct tp_rect around = cells_around(quilt, spot);
    quilt->terrains[spot] = terrain;
    for (int32_t y = around.y; y < around.y + around.height; y++)
        for (int32_t x = around.x; x < around.x + around.width; x++)
            quilt->cells[(size_t)y * (size_t)quilt->area.width + (size_t)x] |= TP_PATCH_CHANGES;
}

typedef uint64_t terrain_set;

struct undoing {
    uint32_t spot;
    terrain_set was;
};

struct mender {
    struct tp_quilt *quilt;
    TP_LIST(uint32_t) troubled; /* cells, and then the rings of cells around those */
    TP_LIST(uint32_t) freed;    /* spots, the nearest to the trouble first */
    TP_LIST(uint32_t) pending;  /* cells to look at again */
    TP_LIST(struct undoing) trail;
    terrain_set *choices; /* by spot; 0 unless it is freed */
    uint8_t *marks;       /* by cell */
    bool failed;
    struct tp_error *err;
};

enum { IS_NEAR = 1, IS_PENDING = 2 };

static size_t spot_of(const struct tp_quilt *quilt, uint32_t cell)
{
    return tp_quilt_spot(quilt, tp_rect_point(quilt->area, cell));
}

static void narrow(struct mender *mender, size_t spot, terrain_set choices)
{
    const struct tp_quilt *quilt = mender->quilt;
    const struct tp_rect around = cells_around(quilt, spot);
    mender->failed |= !tp_list_push(
        &mender->trail, ((struct undoing){ (uint32_t)spot, mender->choices[spot] }), mender->err);
    mender->choices[spot] = choices;
    for (int32_t y = around.y; y < around.y + around.height; y++) {
        for (int32_t x = around.x; x < around.x + around.width; x++) {
            const uint32_t cell = (uint32_t)y * (uint32_t)quilt->area.width + (uint32_t)x;
            if (quilt->cells[cell] & TP_PATCH_JOINS && !(mender->marks[cell] & IS_PENDING))
                mender->failed |= !tp_list_push(&mender->pending, cell, mender->err);
            mender->marks[cell] |= quilt->cells[cell] & TP_PATCH_JOINS ? IS_PENDING : 0;
        }
    }
}

/* Leaves the cell's spots only the terrains that some tile can show. False if no tile is left. */
static bool review(struct mender *mender, uint32_t cell)
{
    const struct tp_quilt *quilt = mender->quilt;
    const size_t middle = spot_of(quilt, cell);
    terrain_set allowed[TP_FIT_PLACES], shown[TP_FIT_PLACES] = { 0 };
    for (unsigned place = 0; place < TP_FIT_PLACES; place++) {
        const size_t spot = middle + (size_t)quilt->offsets[place];
        allowed[place] =
            mender->choices[spot] ? mender->choices[spot] : (terrain_set)1 << quilt->terrains[spot];
    }
    for (size_t i = 0; i < quilt->wang->patterns.count; i++) {
        const tp_pattern pattern = quilt->wang->patterns.items[i];
        terrain_set fits = 1;
        for (unsigned place = 0; place < TP_FIT_PLACES; place++)
            fits &= allowed[place] >> tp_pattern_at(pattern, place);
        for (unsigned place = 0; fits && place < TP_FIT_PLACES; place++)
            shown[place] |= (terrain_set)1 << tp_pattern_at(pattern, place);
    }
    for (unsigned place = 0; shown[0] && place < TP_FIT_PLACES; place++)
        if (shown[place] != allowed[place])
            narrow(mender, middle + (size_t)quilt->offsets[place], shown[place]);
    return shown[0] != 0;
}

/* Follows up every change since the trail was cleared or, if they leave some cell no tile, takes
 * them all back. */
static bool settle(struct mender *mender)
{
    bool holds = true;
    while (mender->pending.count > 0) {
        const uint32_t cell = mender->pending.items[--mender->pending.count];
        holds = holds && review(mender, cell);
        mender->marks[cell] &= (uint8_t)~IS_PENDING;
    }
    for (; mender->trail.count > 0; mender->trail.count--)
        if (!holds)
            mender->choices[mender->trail.items[mender->trail.count - 1].spot] =
                mender->trail.items[mender->trail.count - 1].was;
    return holds;
}

static bool decide(struct mender *mender, size_t spot)
{
    const terrain_set choices = mender->choices[spot],
                      had = choices & (terrain_set)1 << mender->quilt->terrains[spot];
    if ((choices & (choices - 1)) == 0)
        return true;
    for (terrain_set left = choices, tried; left; left &= ~tried) {
        tried = left & had ? had : left & -left;
        narrow(mender, spot, tried);
        if (settle(mender))
            return true;
    }
    return false;
}

/* Frees the spots of the latest ring of cells, and lists the next ring. The outermost cells of the
 * quilt stay as they are, since nothing is known of those beyond. */
static void widen(struct mender *mender, size_t *done)
{
    const struct tp_quilt *quilt = mender->quilt;
    const struct tp_rect inside = tp_rect_grown(quilt->area, -1);
    for (const size_t end = mender->troubled.count; !mender->failed && *done < end; ++*done) {
        const struct tp_point cell = tp_rect_point(quilt->area, mender->troubled.items[*done]);
        for (unsigned place = 0; tp_rect_holds(inside, cell) && place < TP_FIT_PLACES; place++) {
            const size_t spot = tp_quilt_spot(quilt, cell) + (size_t)quilt->offsets[place];
            const struct tp_point next =
                tp_grid_neighbour(&(struct tp_grid){ 0 }, cell, (enum tp_direction)place);
            const uint32_t index = (uint32_t)tp_rect_index(quilt->area, next.x, next.y);
            if (quilt->wang->places >> place & 1 && !quilt->is_firm[spot] && !mender->choices[spot])
                mender->failed |= !tp_list_push(&mender->freed, (uint32_t)spot, mender->err);
            mender->choices[spot] = quilt->wang->places >> place & 1 && !quilt->is_firm[spot];
            if (!(mender->marks[index] & IS_NEAR) && quilt->cells[index] & TP_PATCH_JOINS)
                mender->failed |= !tp_list_push(&mender->troubled, index, mender->err);
            mender->marks[index] |= IS_NEAR;
        }
    }
}

static bool try_mending(struct mender *mender, size_t troubles)
{
    for (size_t i = 0; i < mender->freed.count; i++)
        narrow(mender, mender->freed.items[i], UINT64_MAX);
    bool holds = true;
    for (size_t i = 0; holds && i < troubles; i++)
        holds = review(mender, mender->troubled.items[i]);
    holds = settle(mender) && holds;
    for (size_t i = mender->freed.count; holds && i-- > 0;)
        holds = decide(mender, mender->freed.items[i]);
    return holds && !mender->failed;
}

bool tp_quilt_mend(struct tp_quilt *quilt, bool *mended, struct tp_point *stuck,
                   struct tp_error *err)
{
    const struct tp_rect area = quilt->area;
    struct mender mender = { .quilt = quilt, .err = err };
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; !mender.failed && cell.x < area.x + area.width; cell.x++) {
            const uint32_t index = (uint32_t)tp_rect_index(area, cell.x, cell.y);
            if (quilt->cells[index] == (TP_PATCH_JOINS | TP_PATCH_CHANGES) &&
                !tp_wang_has(quilt->wang, tp_quilt_pattern(quilt, tp_quilt_spot(quilt, cell))))
                mender.failed = !tp_list_push(&mender.troubled, index, err);
        }
    }
    const size_t troubles = mender.troubled.count;
    *mended = troubles == 0;
    mender.failed =
        mender.failed ||
        (troubles > 0 && (!(mender.marks = tp_alloc(tp_rect_count(area), 1, err)) ||
                          !(mender.choices = tp_alloc(quilt->stride * (2 * (size_t)area.height + 1),
                                                      sizeof(terrain_set), err))));
    for (size_t i = 0; !mender.failed && i < troubles; i++)
        mender.marks[mender.troubled.items[i]] = IS_NEAR;
    for (size_t rings = 1, done = 0; !*mended && !mender.failed && rings < TP_QUILT_MARGIN;
         rings++) {
        widen(&mender, &done);
        *mended = (rings & (rings - 1)) == 0 && try_mending(&mender, troubles);
    }
    for (size_t i = 0; *mended && i < mender.freed.count; i++)
        tp_quilt_set(quilt, mender.freed.items[i],
                     (uint8_t)__builtin_ctzll(mender.choices[mender.freed.items[i]]));
    if (troubles > 0)
        *stuck = tp_rect_point(area, mender.troubled.items[0]);
    tp_free_all(mender.troubled.items, mender.freed.items, mender.pending.items, mender.trail.items,
                mender.choices, mender.marks);
    return !mender.failed;
}
