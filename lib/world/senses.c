#include "world/senses.h"

const char *const tp_note_names[] = { "name", "description", "noise", "smell", NULL };

struct emission {
    tp_length range;
    struct tp_text text;
};

struct tp_emitter {
    const struct tp_square *square;
    double low[TP_AXES], high[TP_AXES]; /* in units: around all that it carries to */
};

enum { GRID_REACH = 1 << 28 }; /* from 0, on the grid of the bins */

/* Reads one, and moves `*rest` to the next or to NULL. */
static bool take_emission(const char **rest, struct emission *emission, struct tp_error *err)
{
    const char *start = tp_skip_space(*rest), *end = start + strcspn(start, "|");
    const char *colon = tp_scan_length(start, &emission->range);
    const char *text = colon && *colon == ':' ? tp_skip_space(colon + 1) : end;
    if (text == end || emission->range < 0)
        return tp_fail(err, "found \"%.*s\", expected DISTANCE:TEXT such as \"40:a bell\"",
                       (int)(end - start), start);
    *rest = *end ? end + 1 : NULL;
    while (tp_is_space(end[-1]))
        end--;
    emission->text = (struct tp_text){ text, (size_t)(end - text) };
    return true;
}

bool tp_square_set_note(struct tp_square *square, enum tp_note note, const char *text,
                        struct tp_error *err)
{
    struct tp_properties *properties = &square->meta.properties;
    const char *name = tp_note_names[note];
    if (tp_utf8_fault(text))
        return tp_fail(err, "the %s is not UTF-8", name);
    struct emission emission;
    for (const char *rest = text; note >= TP_NOTE_NOISE && *text && rest;)
        if (!take_emission(&rest, &emission, err))
            return tp_while(err, "%s", name);
    if (*text)
        return tp_properties_set(properties, name, TP_TYPE_STRING, text, err) != NULL;
    for (struct tp_property *old; (old = tp_properties_find(properties, name));)
        tp_properties_remove(properties, old);
    return true;
}

struct tp_point tp_direction_step(enum tp_direction way)
{
    return tp_grid_neighbour(&(struct tp_grid){ .orientation = TP_ORTHOGONAL },
                             (struct tp_point){ 0, 0 }, way);
}

enum tp_direction tp_direction_of(struct tp_xy offset)
{
    if (offset.on[0] == 0 && offset.on[1] == 0)
        return TP_DIRECTIONS;
    const double turn = atan2(tp_units(offset.on[0]), -tp_units(offset.on[1])) / (2 * M_PI);
    return (enum tp_direction)tp_floor_mod(lround(turn * TP_DIRECTIONS), TP_DIRECTIONS);
}

static struct tp_xy offset_to(const struct tp_world *world, struct tp_xy from,
                              const struct tp_square *square)
{
    struct tp_xy offset = tp_world_offset(world, from, tp_square_center(world, square));
    const tp_length half = tp_side(square->scale - 1);
    for (tp_length *along = offset.on; along < offset.on + TP_AXES; along++)
        *along -= TP_MAX(-half, TP_MIN(*along, half));
    return offset;
}

static bool gather(const char *emissions, enum tp_note note, struct tp_xy offset,
                   struct tp_sensations *found, struct tp_error *err)
{
    struct tp_sensation sensation = { .note = note, .distance = tp_xy_norm(offset) };
    for (struct emission emission; emissions;) {
        if (!take_emission(&emissions, &emission, err))
            return tp_while(err, "%s", tp_note_names[note]);
        if (sensation.distance > tp_units(emission.range))
            continue;
        sensation.way = tp_direction_of(offset);
        sensation.order = found->list.count;
        if (!tp_names_add(&found->texts, emission.text, &sensation.text, err) ||
            !tp_list_push(&found->list, sensation, err))
            return false;
    }
    return true;
}

static int by_distance(const void *a, const void *b)
{
    const struct tp_sensation *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static bool keep_nearest(struct tp_sensations *found, struct tp_error *err)
{
    bool(*is_listed)[TP_NOTES] = tp_alloc(found->texts.list.count, sizeof *is_listed, err);
    if (!is_listed)
        return false;
    struct tp_sensation *items = found->list.items;
    size_t kept = 0;
    qsort(items, found->list.count, sizeof *items, by_distance);
    for (size_t i = 0; i < found->list.count; i++) {
        if (!is_listed[items[i].text][items[i].note])
            items[kept++] = items[i];
        is_listed[items[i].text][items[i].note] = true;
    }
    found->list.count = kept;
    free(is_listed);
    return true;
}

/* How far the square's farthest noise or smell carries, in units; negative if it has none. */
static bool find_range(const struct tp_square *square, double *range, struct tp_error *err)
{
    *range = -1;
    for (enum tp_note note = TP_NOTE_NOISE; note < TP_NOTES; note++) {
        const char *rest = tp_square_note(square, note);
        struct emission emission;
        for (rest = *tp_or_empty(rest) ? rest : NULL; rest;) {
            if (!take_emission(&rest, &emission, err))
                return tp_while(err, "%s", tp_note_names[note]) || tp_blame_square(square, err);
            *range = fmax(*range, tp_units(emission.range));
        }
    }
    return true;
}

/* What carries across the seam is taken to go all round the world. */
static struct tp_emitter emitter_of(const struct tp_world *world, const struct tp_square *square,
                                    double range)
{
    struct tp_emitter emitter = { .square = square };
    const struct tp_tract tract = tp_square_tract(world, square);
    for (int axis = 0; axis < TP_AXES; axis++) {
        const double half = tp_units(world->girth.on[axis]) / 2;
        const double low = tp_units(tract.low.on[axis]) - range,
                     high = tp_units(tract.high.on[axis]) + range;
        const bool crosses = half > 0 && (low <= -half || high >= half);
        emitter.low[axis] = crosses ? -half : low;
        emitter.high[axis] = crosses ? half : high;
    }
    return emitter;
}

static int32_t on_grid(const struct tp_emitters *emitters, double units)
{
    return (int32_t)fmax(-GRID_REACH, fmin(floor(ldexp(units, -emitters->scale)), GRID_REACH));
}

/* With a margin, for rounding. */
static struct tp_rect reached_by(const void *context, size_t item)
{
    const struct tp_emitters *emitters = context;
    const struct tp_emitter *emitter = &emitters->list.items[item];
    const int32_t x = on_grid(emitters, emitter->low[0]), y = on_grid(emitters, emitter->low[1]);
    return tp_rect_grown((struct tp_rect){ x, y, on_grid(emitters, emitter->high[0]) - x + 1,
                                           on_grid(emitters, emitter->high[1]) - y + 1 },
                         1);
}

bool tp_emitters_find(struct tp_emitters *emitters, const struct tp_world *world,
                      struct tp_error *err)
{
    *emitters = (struct tp_emitters){ .world = world };
    double farthest = 1, range;
    for (size_t i = 0; i < world->layer->squares.count; i++) {
        const struct tp_square *square = &world->layer->squares.items[i];
        if (!find_range(square, &range, err))
            return false;
        if (range < 0)
            continue;
        const struct tp_emitter emitter = emitter_of(world, square, range);
        for (int axis = 0; axis < TP_AXES; axis++)
            farthest = fmax(farthest, fmax(-emitter.low[axis], emitter.high[axis]));
        if (!tp_list_push(&emitters->list, emitter, err))
            return false;
    }
    emitters->scale = ilogb(farthest / GRID_REACH) + 1;
    return tp_bins_fill(&emitters->bins, emitters->list.count, reached_by, emitters, err);
}

void tp_emitters_release(struct tp_emitters *emitters)
{
    free(emitters->list.items);
    tp_bins_release(&emitters->bins);
    *emitters = (struct tp_emitters){ 0 };
}

bool tp_world_sense(const struct tp_emitters *emitters, struct tp_xy spot,
                    struct tp_sensations *found, struct tp_error *err)
{
    const struct tp_world *world = emitters->world;
    spot = tp_world_fold(world, spot);
    const struct tp_point place = { on_grid(emitters, tp_units(spot.on[0])),
                                    on_grid(emitters, tp_units(spot.on[1])) };
    for (const struct tp_binned *near = tp_bins_first(&emitters->bins, place); near;
         near = tp_bins_next(&emitters->bins, near)) {
        const struct tp_square *square = emitters->list.items[near->item].square;
        for (enum tp_note note = TP_NOTE_NOISE; note < TP_NOTES; note++) {
            const char *emissions = tp_square_note(square, note);
            if (*tp_or_empty(emissions) &&
                !gather(emissions, note, offset_to(world, spot, square), found, err))
                return tp_blame_square(square, err);
        }
    }
    return found->list.count == 0 || keep_nearest(found, err);
}

void tp_sensations_release(struct tp_sensations *found)
{
    free(found->list.items);
    tp_names_release(&found->texts);
}
