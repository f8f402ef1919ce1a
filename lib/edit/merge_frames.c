/* Lines the sides up when one has been resized, and sees when one has been shifted or turned, so
 * that what the other painted never lands in the wrong place. No file records such a move, so it is
 * worked out from the cells and the objects, and is believed only when nothing else fits as well.
 */
#include "edit/merge_steps.h"
#include "edit/reshape.h"

enum {
    MAX_OFFSETS = 24,
    MOST_VOTED = 6,
    MAX_LANDMARKS = 1 << 16, /* of one layer */
    LEAST_MISFITS = 8,       /* fewer changes than this are never taken for a move */
    LEAST_CARRIED = 2,
    LEAST_CARRIED_ROUND = 32, /* edges that a move must explain */
};

struct survey { /* of one side, beside the base */
    struct tp_sides *sides;
    enum tp_side side;
    struct tp_rect base, own; /* their bounds */
    struct tp_point
        offsets[MAX_OFFSETS]; /* to try: each takes a cell of the side's to the base's */
    size_t offset_count;
};

static bool are_tiles(const struct survey *survey, const struct tp_match *layer)
{
    return layer->of[TP_BASE] && layer->of[survey->side] &&
           tp_layer_on(layer, TP_BASE)->kind == TP_LAYER_TILES;
}

static struct tp_point middle_of(const struct tp_sides *sides, const struct tp_match *object,
                                 enum tp_side side)
{
    const struct tp_resident *resident = object->of[side];
    return tp_object_middle(sides->maps[side], resident->layer, resident->object);
}

static struct tp_rect moved(struct tp_rect rect, struct tp_point by)
{
    return (struct tp_rect){ rect.x + by.x, rect.y + by.y, rect.width, rect.height };
}

/* Offsets worth trying */

struct vote {
    struct tp_point offset;
    size_t count;
};

struct ballot {
    TP_LIST(struct vote) votes;
    struct tp_table places; /* by the offset */
};

static bool vote(struct ballot *ballot, struct tp_point old, struct tp_point now,
                 struct tp_error *err)
{
    const struct tp_point offset = { old.x - now.x, old.y - now.y };
    const uint64_t key = tp_pair_key(offset.x, offset.y);
    const uint32_t place = tp_table_get(&ballot->places, key);
    if (place >= ballot->votes.count)
        return tp_table_put(&ballot->places, key, (uint32_t)ballot->votes.count, err) &&
               tp_list_push(&ballot->votes, ((struct vote){ offset, 1 }), err);
    ballot->votes.items[place].count++;
    return true;
}

/* A key for what lies right of and below an edge between two tiles, as far as `reach`. */
static uint64_t landmark_at(const struct tp_layer *layer, struct tp_point cell, int32_t reach)
{
    uint64_t key = (uint64_t)reach;
    for (int32_t i = 0; i < reach * reach; i++)
        key = key * 0x100000001b3U +
              tp_layer_tile(layer, (struct tp_point){ cell.x + i % reach, cell.y + i / reach });
    return tp_scramble(key);
}

static bool is_edge(const struct tp_layer *layer, struct tp_point cell)
{
    const tp_tile tile = tp_layer_tile(layer, cell);
    return tile != tp_layer_tile(layer, (struct tp_point){ cell.x + 1, cell.y }) ||
           tile != tp_layer_tile(layer, (struct tp_point){ cell.x, cell.y + 1 });
}

/* Gives the index of the first cell that has each landmark. Small ones survive a small map's
 * cropping, and large ones are rare even among few kinds of tile. A large layer keeps one in
 * `thinning`, chosen by key so that both sides choose alike. */
static bool find_landmarks(const struct tp_layer *layer, uint64_t thinning, struct tp_table *firsts,
                           struct tp_error *err)
{
    const struct tp_rect area = layer->area;
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            if (!is_edge(layer, cell))
                continue;
            const uint64_t keys[] = { landmark_at(layer, cell, 2), landmark_at(layer, cell, 5) };
            for (size_t i = 0; i < TP_COUNT(keys); i++)
                if ((keys[i] & (thinning - 1)) == 0 && tp_table_get(firsts, keys[i]) == TP_ABSENT &&
                    !tp_table_put(firsts, keys[i], (uint32_t)tp_rect_index(area, cell.x, cell.y),
                                  err))
                    return false;
        }
    }
    return true;
}

static size_t count_edges(const struct tp_layer *layer)
{
    size_t count = 0;
    for (size_t i = 1; i < tp_rect_count(layer->area); i++)
        count += layer->tiles[i] != layer->tiles[i - 1];
    return count;
}

static bool vote_by_landmarks(struct ballot *ballot, const struct tp_layer *old,
                              const struct tp_layer *now, struct tp_error *err)
{
    uint64_t thinning = 1;
    for (size_t edges = tp_larger(count_edges(old), count_edges(now)); edges > MAX_LANDMARKS;
         edges /= 2)
        thinning *= 2;
    struct tp_table were = { 0 }, are = { 0 };
    bool sound =
        find_landmarks(old, thinning, &were, err) && find_landmarks(now, thinning, &are, err);
    for (size_t i = 0; sound && i < are.capacity; i++) {
        const uint32_t was =
            are.slots[i].value_after ? tp_table_get(&were, are.slots[i].key) : TP_ABSENT;
        sound =
            was == TP_ABSENT || vote(ballot, tp_rect_point(old->area, was),
                                     tp_rect_point(now->area, are.slots[i].value_after - 1), err);
    }
    tp_table_release(&were);
    tp_table_release(&are);
    return sound;
}

static void propose(struct survey *survey, struct tp_point offset)
{
    for (size_t i = 0; i < survey->offset_count; i++)
        if (tp_same_point(survey->offsets[i], offset))
            return;
    if (!tp_rect_is_empty(tp_rect_overlap(moved(survey->own, offset), survey->base)))
        survey->offsets[survey->offset_count++] = offset;
}

static bool propose_by_vote(struct survey *survey)
{
    const struct tp_sides *sides = survey->sides;
    struct ballot ballot = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < sides->layers.count; i++) {
        const struct tp_match *layer = &sides->layers.items[i];
        sound = !are_tiles(survey, layer) ||
                vote_by_landmarks(&ballot, tp_layer_on(layer, TP_BASE),
                                  tp_layer_on(layer, survey->side), sides->err);
    }
    for (size_t i = 0; sound && i < sides->objects.count; i++) {
        const struct tp_match *object = &sides->objects.items[i];
        sound = !object->of[TP_BASE] || !object->of[survey->side] ||
                vote(&ballot, middle_of(sides, object, TP_BASE),
                     middle_of(sides, object, survey->side), sides->err);
    }
    for (size_t turn = 0; sound && turn < TP_MIN(MOST_VOTED, ballot.votes.count); turn++) {
        struct vote *best = ballot.votes.items;
        for (size_t i = 1; i < ballot.votes.count; i++)
            best = ballot.votes.items[i].count > best->count ? &ballot.votes.items[i] : best;
        propose(survey, best->offset);
        best->count = 0;
    }
    free(ballot.votes.items);
    tp_table_release(&ballot.places);
    return sound;
}

/* The corners, the edges and the centre: the usual anchors, and the rivals that show up a tie. */
static void propose_anchors(struct survey *survey)
{
    const struct tp_rect base = survey->base;
    for (int32_t i = 0; i < 9; i++)
        propose(survey,
                (struct tp_point){ base.x + (base.width - survey->own.width) * (i % 3) / 2,
                                   base.y + (base.height - survey->own.height) * (i / 3) / 2 });
}

/* How well a motion fits */

struct fit {
    size_t misfits; /* cells and objects that it does not explain */
    size_t carried; /* edges that it explains, and that staying put would not */
};

/* It takes the side's cells to the base's. */
static struct tp_motion motion_by(const struct survey *survey, struct tp_point offset,
                                  tp_tile flips)
{
    return (struct tp_motion){ .from = survey->sides->maps[survey->side]->grid,
                               .to = survey->sides->maps[TP_BASE]->grid,
                               .area = survey->own,
                               .corner = { survey->own.x + offset.x, survey->own.y + offset.y },
                               .turning.flips = flips };
}

static struct tp_point carry(const struct tp_motion *motion, struct tp_point cell)
{
    return motion->turning.flips || motion->wraps
               ? tp_motion_cell(motion, cell)
               : (struct tp_point){ cell.x + motion->corner.x - motion->area.x,
                                    cell.y + motion->corner.y - motion->area.y };
}

/* The objects that it does not explain, or enough of them to pass `most`. */
static size_t count_strays(const struct survey *survey, struct tp_motion motion, size_t most)
{
    const struct tp_sides *sides = survey->sides;
    size_t count = 0;
    for (size_t i = 0; i < sides->objects.count && count <= most; i++) {
        const struct tp_match *object = &sides->objects.items[i];
        if (object->of[TP_BASE] && object->of[survey->side])
            count += !tp_same_point(carry(&motion, middle_of(sides, object, survey->side)),
                                    middle_of(sides, object, TP_BASE));
    }
    return count;
}

/* Over some of the side's cells. It gives up once the misfits pass `most`. */
static struct fit measure_fit(const struct survey *survey, struct tp_motion motion,
                              struct tp_rect cells, size_t most)
{
    const struct tp_sides *sides = survey->sides;
    /* Tiles may or may not have been turned with the map. */
    const tp_tile heeded = motion.turning.flips ? ~TP_FLIPS : ~TP_EMPTY;
    struct fit fit = { .misfits = count_strays(survey, motion, most) };
    for (size_t i = 0; i < sides->layers.count; i++) {
        if (!are_tiles(survey, &sides->layers.items[i]))
            continue;
        const struct tp_layer *old = tp_layer_on(&sides->layers.items[i], TP_BASE),
                              *now = tp_layer_on(&sides->layers.items[i], survey->side);
        for (struct tp_point cell = { 0, cells.y };
             cell.y < cells.y + cells.height && fit.misfits <= most; cell.y++) {
            for (cell.x = cells.x; cell.x < cells.x + cells.width; cell.x++) {
                const tp_tile tile = tp_layer_tile(now, cell);
                if ((tile ^ tp_layer_tile(old, carry(&motion, cell))) & heeded)
                    fit.misfits++;
                else if (tile != tp_layer_tile(old, cell))
                    fit.carried += tile != TP_EMPTY && is_edge(now, cell);
            }
        }
    }
    return fit;
}

static bool explains(const struct survey *survey, struct tp_motion motion, size_t misfits)
{
    const struct fit fit = measure_fit(survey, motion, survey->own, misfits / 4);
    return 4 * fit.misfits < misfits &&
           fit.carried >= (motion.wraps ? LEAST_CARRIED_ROUND : LEAST_CARRIED);
}

/* Whether some mirroring or turn leaves far fewer misfits than this. */
static bool is_turned(const struct survey *survey, size_t misfits)
{
    const struct tp_rect own = survey->own;
    for (tp_tile way = 1; way < 8; way++) {
        const struct tp_motion motion = motion_by(survey, (struct tp_point){ 0 }, way * TP_FLIP_D);
        const struct tp_size size =
            way & 1 ? (struct tp_size){ own.height, own.width } : tp_rect_size(own);
        if (tp_same_size(size, tp_rect_size(survey->base)) &&
            tp_motion_check(&motion, &(struct tp_error){ 0 }) && explains(survey, motion, misfits))
            return true;
    }
    return false;
}

/* For a side that has kept its size. */
static bool find_moved(struct survey *survey, bool *is_moved)
{
    const struct tp_sides *sides = survey->sides;
    size_t edges = 0,
           misfits = count_strays(survey, motion_by(survey, (struct tp_point){ 0 }, 0), SIZE_MAX);
    for (size_t i = 0; i < sides->layers.count; i++) {
        const struct tp_match *layer = &sides->layers.items[i];
        if (!are_tiles(survey, layer))
            continue;
        edges += count_edges(tp_layer_on(layer, TP_BASE));
        misfits += tp_count_unlike(tp_layer_on(layer, TP_BASE), tp_layer_on(layer, survey->side));
    }
    /* A move disturbs most edges, so ordinary painting is spared the search. */
    if (misfits < LEAST_MISFITS || misfits < edges / 16)
        return true;
    *is_moved = is_turned(survey, misfits);
    if (!propose_by_vote(survey))
        return false;
    for (size_t i = 0; !*is_moved && i < survey->offset_count; i++) {
        struct tp_motion motion = motion_by(survey, survey->offsets[i], 0);
        *is_moved = explains(survey, motion, misfits);
        motion.wraps = !sides->maps[TP_BASE]->infinite;
        *is_moved = *is_moved || (motion.wraps && explains(survey, motion, misfits));
    }
    return true;
}

/* For a side that has not. The best offset must have less than half the misfits of any other. */
static bool find_offset(struct survey *survey, struct tp_point *offset, bool *is_unsure)
{
    if (!propose_by_vote(survey))
        return false;
    propose_anchors(survey);
    const struct tp_rect base = survey->base, own = survey->own;
    const size_t widest =
        (size_t)TP_MIN(base.width, own.width) * (size_t)TP_MIN(base.height, own.height);
    size_t best = SIZE_MAX / 2, second = best;
    for (size_t i = 0; i < survey->offset_count; i++) {
        const struct tp_point by = survey->offsets[i];
        const struct tp_rect shared =
            tp_rect_overlap(own, moved(base, (struct tp_point){ -by.x, -by.y }));
        const size_t misfits =
            widest - tp_rect_count(shared) +
            measure_fit(survey, motion_by(survey, by, 0), shared, 2 * best).misfits;
        second = TP_MIN(second, TP_MAX(misfits, best));
        *offset = misfits < best ? by : *offset;
        best = TP_MIN(best, misfits);
    }
    *is_unsure = second <= 2 * best || is_turned(survey, best);
    return true;
}

/* What a new frame would cut off */

struct cut {
    struct tp_rect had, frame;
};

static bool is_spared(void *context, struct tp_rect run)
{
    const struct cut *cut = context;
    const struct tp_rect held = tp_rect_overlap(run, cut->had);
    return tp_rect_is_empty(held) || tp_rect_contains(cut->frame, held);
}

/* Whether the frame, which is in the base's cells, leaves out something that the side has done. */
static bool loses_work(const struct survey *survey, struct tp_point offset, struct tp_rect frame)
{
    const struct tp_sides *sides = survey->sides;
    struct cut cut = { moved(survey->own, offset), frame };
    for (size_t i = 0; i < sides->layers.count; i++) {
        const struct tp_match *layer = &sides->layers.items[i];
        if (!layer->of[survey->side])
            continue;
        struct tp_layer lined_up = *tp_layer_on(layer, survey->side);
        lined_up.area = moved(lined_up.area, offset);
        cut.had = sides->maps[survey->side]->infinite ? lined_up.area : cut.had;
        if (!tp_visit_unlike(tp_layer_on(layer, TP_BASE), &lined_up, is_spared, &cut))
            return true;
    }
    cut.had = moved(survey->own, offset);
    for (size_t i = 0; i < sides->objects.count; i++) {
        const struct tp_match *object = &sides->objects.items[i];
        if (!object->of[survey->side])
            continue;
        const struct tp_rect at =
            moved(tp_rect_of_point(middle_of(sides, object, survey->side)), offset);
        if (!is_spared(&cut, at) &&
            (!object->of[TP_BASE] || !tp_rect_holds(at, middle_of(sides, object, TP_BASE)) ||
             tp_digest_unplaced(tp_object_on(object, TP_BASE)) !=
                 tp_digest_unplaced(tp_object_on(object, survey->side))))
            return true;
    }
    return false;
}

/* The steps */

static uint64_t digest_place(const struct tp_object *object)
{
    uint64_t digest = tp_hash_text(tp_properties_text(&object->meta.properties, "do"));
    for (const struct tp_field *field = tp_object_schema.fields; field->name; field++)
        if (field->kind == TP_FIELD_REAL && field->parts == 2)
            digest = tp_hash_both(digest, tp_field_hash(field, object));
    return digest;
}

/* Whether the second side has put anything anywhere that the first has not. */
static bool has_placed(const struct tp_sides *sides, enum tp_side first, enum tp_side second)
{
    for (size_t i = 0; i < sides->layers.count; i++) {
        const struct tp_layer *old = tp_layer_on(&sides->layers.items[i], first),
                              *now = tp_layer_on(&sides->layers.items[i], second);
        if (now && (old ? !tp_same_cells(old, now)
                        : tp_layer_has_cells(now) || now->kind == TP_LAYER_IMAGE))
            return true;
    }
    for (size_t i = 0; i < sides->objects.count; i++) {
        const struct tp_object *old = tp_object_on(&sides->objects.items[i], first),
                               *now = tp_object_on(&sides->objects.items[i], second);
        if (now && (!old || digest_place(old) != digest_place(now)))
            return true;
    }
    return tp_is_resized(sides->maps[first], sides->maps[second]);
}

/* Each edge is merged by itself, so one side may add columns while the other adds rows. */
static bool merge_edge(int32_t base, int32_t ours, int32_t theirs, int32_t *edge)
{
    *edge = ours == base ? theirs : ours;
    return tp_verdict_of((uint64_t)base, (uint64_t)ours, (uint64_t)theirs) != TP_CLASH;
}

static bool merge_edges(const struct tp_rect frames[TP_SIDES], struct tp_rect *frame)
{
    const struct tp_rect base = frames[TP_BASE], ours = frames[TP_OURS], theirs = frames[TP_THEIRS];
    int32_t right, bottom;
    if (!merge_edge(base.x, ours.x, theirs.x, &frame->x) ||
        !merge_edge(base.y, ours.y, theirs.y, &frame->y) ||
        !merge_edge(base.x + base.width, ours.x + ours.width, theirs.x + theirs.width, &right) ||
        !merge_edge(base.y + base.height, ours.y + ours.height, theirs.y + theirs.height, &bottom))
        return false;
    frame->width = right - frame->x;
    frame->height = bottom - frame->y;
    return !tp_rect_is_empty(tp_rect_overlap(*frame, base));
}

struct alignment {
    struct survey surveys[TP_SIDES];
    struct tp_point offsets[TP_SIDES];
    struct tp_rect frames[TP_SIDES]; /* in the base's cells */
    const char *faults[TP_SIDES];    /* why a side cannot be lined up, or NULL */
};

static bool survey_side(struct alignment *alignment, enum tp_side side)
{
    struct survey *survey = &alignment->surveys[side];
    struct tp_map *const *maps = survey->sides->maps;
    bool is_lost = false;
    alignment->frames[side] = survey->base;
    if (!tp_is_resized(maps[TP_BASE], maps[side])) {
        const bool sound = find_moved(survey, &is_lost);
        alignment->faults[side] = is_lost ? ", shifted or turned" : NULL;
        return sound;
    }
    is_lost = tp_rect_is_empty(survey->base);
    if (!is_lost && !find_offset(survey, &alignment->offsets[side], &is_lost))
        return false;
    alignment->frames[side] = moved(survey->own, alignment->offsets[side]);
    alignment->faults[side] = is_lost ? ", with no sure anchor" : NULL;
    return true;
}

static bool note_askew(struct tp_sides *sides, const struct alignment *alignment)
{
    struct tp_change change = { { .kind = "map" }, TP_CHANGED, .attribute = "size" };
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        const struct tp_rect own = alignment->surveys[side].own;
        change.values[side] =
            tp_say(sides, "%s%dx%d%s", sides->maps[side]->infinite ? "infinite, " : "", own.width,
                   own.height, tp_or_empty(alignment->faults[side]));
    }
    return tp_note_change(sides, change);
}

bool tp_merge_frames(struct tp_sides *sides, bool *is_askew)
{
    struct tp_map *const *maps = sides->maps;
    const bool is_new = maps[TP_BASE]->layers.count == 0 &&
                        !tp_is_resized(maps[TP_OURS], maps[TP_THEIRS]) &&
                        !tp_is_resized(maps[TP_THEIRS], maps[TP_OURS]);
    *is_askew = false;
    if (is_new || !has_placed(sides, TP_BASE, TP_OURS) || !has_placed(sides, TP_BASE, TP_THEIRS) ||
        (!has_placed(sides, TP_OURS, TP_THEIRS) && !has_placed(sides, TP_THEIRS, TP_OURS)))
        return true;

    struct alignment alignment = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        struct survey *survey = &alignment.surveys[side];
        *survey = (struct survey){ .sides = sides, .side = side };
        if (!tp_map_bounds(maps[side], &survey->own, sides->err))
            return false;
        alignment.frames[TP_BASE] = survey->base = alignment.surveys[TP_BASE].own;
        if (side != TP_BASE && !survey_side(&alignment, side))
            return false;
        *is_askew |= alignment.faults[side] != NULL;
    }
    if (!*is_askew && !tp_is_resized(maps[TP_BASE], maps[TP_OURS]) &&
        !tp_is_resized(maps[TP_BASE], maps[TP_THEIRS]))
        return true;

    struct tp_rect frame = { 0 };
    *is_askew = *is_askew || !merge_edges(alignment.frames, &frame);
    for (enum tp_side side = TP_OURS; !*is_askew && side < TP_SIDES; side++) {
        if (loses_work(&alignment.surveys[side], alignment.offsets[side], frame))
            alignment.faults[side] = ", with work that would be cut off";
        *is_askew = alignment.faults[side] || (maps[side]->infinite && !maps[TP_BASE]->infinite);
    }
    if (*is_askew)
        return note_askew(sides, &alignment);
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        const struct tp_point by = alignment.offsets[side];
        const struct tp_rect own = moved(frame, (struct tp_point){ -by.x, -by.y });
        if ((maps[side]->infinite || !tp_same_rect(own, alignment.surveys[side].own)) &&
            !tp_reframe(maps[side], own, sides->err))
            return false;
    }
    return true;
}
