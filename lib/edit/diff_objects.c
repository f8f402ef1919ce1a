/* Which objects are versions of one another, on whatever layer, and one id for each. */
#include "base/number.h"
#include "base/text.h"
#include "edit/diff_sides.h"
#include "model/visit.h"

static const struct tp_object *object_of(const void *resident)
{
    return ((const struct tp_resident *)resident)->object;
}

static uint64_t by_id(const void *resident)
{
    return (uint64_t)object_of(resident)->id;
}

static uint64_t by_name(const void *resident)
{
    return object_of(resident)->name ? tp_hash_text(object_of(resident)->name) : 0;
}

static uint64_t by_id_and_name(const void *resident)
{
    return by_id(resident) ? tp_hash_both(by_id(resident), by_name(resident)) : 0;
}

static uint64_t by_all_but_layer(const void *resident)
{
    return ((const struct tp_resident *)resident)->digest;
}

static uint64_t by_all(const void *resident)
{
    return tp_hash_both(((const struct tp_resident *)resident)->home, by_all_but_layer(resident));
}

static uint64_t by_class_name_and_place(const void *resident)
{
    const struct tp_object *object = object_of(resident);
    const uint64_t place =
        tp_hash_both(tp_hash_real(object->position.x), tp_hash_real(object->position.y));
    return tp_hash_both(tp_hash_both(tp_hash_text(object->class_name), by_name(resident)),
                        tp_hash_both(place, ((const struct tp_resident *)resident)->home));
}

static uint64_t by_all_but_name(const void *resident)
{
    struct tp_object object = *object_of(resident);
    object.name = NULL;
    return tp_digest_but_references(&object);
}

static uint64_t by_all_but_place(const void *resident)
{
    return tp_digest_unplaced(object_of(resident));
}

/* Two that have different ids are taken for one only if nothing else about them differs. */
static bool lacks_an_id(const void *earlier, const void *later)
{
    return !by_id(earlier) || !by_id(later);
}

static const struct tp_clue object_clues[] = { { .key = by_id_and_name },
                                               { .key = by_all, .joins = true },
                                               { .key = by_all_but_layer },
                                               { .key = by_id },
                                               { .key = by_class_name_and_place,
                                                 .confirms = lacks_an_id },
                                               { .key = by_all_but_place, .confirms = lacks_an_id },
                                               { .key = by_name, .confirms = lacks_an_id },
                                               { .key = by_all_but_name, .confirms = lacks_an_id },
                                               { 0 } };

int32_t tp_next_object_id(const struct tp_map *map)
{
    const int32_t first_free = tp_map_free_object_id(map);
    return TP_MAX(map->next_object_id, first_free);
}

static bool list_residents(struct tp_sides *sides, enum tp_side side)
{
    const struct tp_map *map = sides->maps[side];
    int32_t next_id = tp_next_object_id(map);
    sides->residents[side].count = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            struct tp_object *object = &layer->objects.items[j];
            const struct tp_resident resident = {
                .layer = layer,
                .object = object,
                .home = tp_table_get(&sides->layer_places, (uintptr_t)layer),
                .digest = tp_digest_but_references(object),
                .id = object->id ? object->id : tp_take_id(&next_id),
            };
            if (!tp_list_push(&sides->residents[side], resident, sides->err))
                return false;
        }
    }
    return true;
}

bool tp_match_objects(struct tp_sides *sides, bool unrelated)
{
    struct tp_lineup residents[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES && sides->maps[side]; side++) {
        if (!list_residents(sides, side))
            return false;
        residents[side] = TP_LINEUP(sides->residents[side]);
    }
    bool sound = tp_match_things(&sides->objects, residents, object_clues, sides->err);
    for (size_t i = 0, count = sides->objects.count; sound && unrelated && i < count; i++) {
        struct tp_match *match = &sides->objects.items[i];
        const struct tp_match alone = { .of[TP_THEIRS] = match->of[TP_THEIRS],
                                        .places = { TP_ABSENT, TP_ABSENT,
                                                    match->places[TP_THEIRS] } };
        if (!match->of[TP_THEIRS] || tp_leading_side(match) == TP_THEIRS)
            continue;
        match->of[TP_THEIRS] = NULL;
        match->places[TP_THEIRS] = TP_ABSENT;
        sound = tp_list_push(&sides->objects, alone, sides->err);
    }
    return sound;
}

bool tp_order_objects(struct tp_sides *sides, uint32_t (*home_of)(const struct tp_match *object))
{
    struct tp_match *objects = sides->objects.items;
    const size_t count = sides->objects.count;
    for (size_t i = 0; i < count; i++) {
        objects[i].rank = home_of(&objects[i]);
        /* Its place on some other layer says nothing of its place on this one. */
        for (enum tp_side side = 0; side < TP_SIDES; side++)
            if (tp_home_on(&objects[i], side) != objects[i].rank)
                objects[i].places[side] = TP_ABSENT;
    }
    tp_sort_matches(objects, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && objects[end].rank == objects[first].rank)
            end++;
        if (!tp_order_matches(objects + first, end - first, sides->err))
            return false;
    }
    return true;
}

/* Ids */

struct referrer {
    struct tp_resident *residents;
    struct tp_table places; /* among those, by the id that each had */
    bool rewrites;          /* or else it only counts the references */
    struct tp_error *err;
};

static bool follow_references(struct referrer *referrer, const struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        int64_t id;
        if (!follow_references(referrer, &property->members))
            return false;
        if (property->type != TP_TYPE_OBJECT ||
            !tp_parse_int(tp_or_empty(property->value), 1, INT32_MAX, &id))
            continue;
        const uint32_t place = tp_table_get(&referrer->places, (uint64_t)id);
        if (place == TP_ABSENT)
            continue;
        struct tp_resident *target = &referrer->residents[place];
        char number[TP_NUMBER_SIZE];
        number[tp_format_int(number, target->object->id)] = '\0';
        target->referrals += !referrer->rewrites;
        if (referrer->rewrites && target->object->id != id &&
            !tp_set_text(&property->value, number, referrer->err))
            return false;
    }
    return true;
}

static bool visit_references(const struct tp_schema *schema, void *thing, void *context)
{
    (void)schema;
    return follow_references(context, &((struct tp_meta *)thing)->properties);
}

struct registry {
    struct tp_table taken;
    int32_t spent_from, spent_to; /* ours has handed these out, even if it has since let them go */
    int32_t next;
};

static bool needs_id(const struct tp_match *match)
{
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        const struct tp_resident *resident = match->of[side];
        if (resident && (resident->object->id || resident->referrals > 0))
            return true;
    }
    return false;
}

/* Those that ours states are given out first, and as they stand. Then come the other objects, and
 * last those that only the base has. */
enum turn { STATED, OTHERS, GONE, TURNS };

static bool give_id(struct registry *registry, const struct tp_match *match, enum turn turn,
                    struct tp_error *err)
{
    const enum tp_side leader = tp_leading_side(match);
    const struct tp_resident *resident = match->of[leader];
    const bool is_stated = leader == TP_OURS && resident->object->id;
    if (turn != (is_stated ? STATED : leader == TP_BASE ? GONE : OTHERS) || !needs_id(match))
        return true;
    const struct tp_object *theirs = tp_object_on(match, TP_THEIRS);
    int32_t id = !is_stated && theirs && theirs->id ? theirs->id : resident->id;
    const bool is_spent = id >= registry->spent_from && id < registry->spent_to;
    if (!is_stated && (is_spent || tp_table_get(&registry->taken, (uint64_t)id) != TP_ABSENT))
        do
            id = tp_take_id(&registry->next);
        while (id < INT32_MAX - 1 && tp_table_get(&registry->taken, (uint64_t)id) != TP_ABSENT);
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (match->of[side])
            tp_object_on(match, side)->id = id;
    return tp_table_put(&registry->taken, (uint64_t)id, true, err);
}

bool tp_unify_ids(struct tp_sides *sides)
{
    struct registry registry = { .spent_from = tp_next_object_id(sides->maps[TP_BASE]),
                                 .spent_to = tp_next_object_id(sides->maps[TP_OURS]) };
    struct referrer referrers[TP_SIDES] = { 0 };
    bool sound = true;
    for (enum tp_side side = 0; sound && side < TP_SIDES && sides->maps[side]; side++) {
        struct referrer *referrer = &referrers[side];
        *referrer =
            (struct referrer){ .residents = sides->residents[side].items, .err = sides->err };
        const int32_t counter = tp_next_object_id(sides->maps[side]);
        registry.next = TP_MAX(registry.next, counter);
        /* Backward, since of two with one id the first counts. */
        for (uint32_t i = (uint32_t)sides->residents[side].count; sound && i-- > 0;)
            sound =
                tp_table_put(&referrer->places, (uint64_t)referrer->residents[i].id, i, sides->err);
        sound = sound && tp_map_visit(sides->maps[side], visit_references, referrer);
    }
    for (enum turn turn = 0; turn < TURNS; turn++)
        for (size_t i = 0; sound && i < sides->objects.count; i++)
            sound = give_id(&registry, &sides->objects.items[i], turn, sides->err);
    for (enum tp_side side = 0; side < TP_SIDES && sides->maps[side]; side++) {
        referrers[side].rewrites = true;
        sound = sound && tp_map_visit(sides->maps[side], visit_references, &referrers[side]);
        tp_table_release(&referrers[side].places);
    }
    tp_table_release(&registry.taken);
    return sound;
}
