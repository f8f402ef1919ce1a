/* Merges the stack of layers, and the objects on them. What becomes of each is settled first, and
 * only then is anything moved. */
#include "edit/merge_steps.h"
#include "model/retarget.h"

struct outcome { /* for a match of layers */
    bool stays;
    bool is_needed;              /* by something that stays on it, or in it */
    uint32_t group;              /* the place of a match, or TP_ABSENT */
    uint32_t first_member, next; /* in the result: of this group, and in its own */
    struct tp_layer *roll;       /* holds the objects that it will have */
};

struct stacker {
    struct tp_merger *merger;
    struct tp_sides *sides;
    const struct tp_match *layers;
    struct outcome *outcomes;
    uint32_t count;
};

static struct tp_layer *leading_layer(const struct tp_match *layer)
{
    return *(struct tp_layer **)layer->of[tp_leading_side(layer)];
}

static bool is_removed(const struct tp_match *match)
{
    return match->of[TP_BASE] && !(match->of[TP_OURS] && match->of[TP_THEIRS]);
}

static bool is_shared(const struct tp_match *match)
{
    return match->of[TP_OURS] && match->of[TP_THEIRS];
}

/* The layers that actions name */

struct renaming {
    struct tp_table places; /* of the matches, by the hash of a name on one side */
    const struct tp_match *layers;
    const char *lowest; /* the name for that side's lowest tile layer, if it will no longer be so */
};

static const char *merged_name(const struct tp_match *layer)
{
    const struct tp_layer *own = leading_layer(layer);
    return layer->of[TP_BASE] && is_shared(layer) &&
                   tp_same_text(tp_layer_on(layer, TP_BASE)->name, own->name)
               ? tp_layer_on(layer, TP_THEIRS)->name
               : own->name;
}

static const char *rename_in_action(void *context, const char *name)
{
    const struct renaming *renaming = context;
    const uint32_t place = name ? tp_table_get(&renaming->places, tp_hash_text(name)) : TP_ABSENT;
    const char *merged = place == TP_ABSENT ? NULL : merged_name(&renaming->layers[place]);
    return !name ? renaming->lowest : merged ? merged : name;
}

/* An event that one side wrote goes on meaning the layer that it did, whatever the other did. */
static bool rename_in_actions(const struct stacker *stacker, enum tp_side side)
{
    struct tp_map *map = stacker->sides->maps[side];
    const struct tp_layer *lowest = tp_map_find_layer(map, NULL, &(struct tp_error){ 0 });
    struct renaming renaming = { .layers = stacker->layers };
    bool sound = true, has_lower = false;
    for (uint32_t i = 0; sound && i < stacker->count; i++) {
        const struct tp_match *match = &stacker->layers[i];
        const struct tp_layer *layer = tp_layer_on(match, side);
        if (layer && layer == lowest && has_lower)
            renaming.lowest = merged_name(match);
        has_lower |= leading_layer(match)->kind == TP_LAYER_TILES && !is_removed(match);
        sound = !layer ||
                tp_table_put(&renaming.places, tp_hash_text(layer->name), i, stacker->sides->err);
    }
    sound = sound &&
            tp_map_retarget(&(struct tp_retarget){ map, map, &renaming, .layer = rename_in_action },
                            stacker->sides->err);
    tp_table_release(&renaming.places);
    return sound;
}

/* Objects */

static enum tp_ruling judge_home(const struct tp_match *object)
{
    return is_shared(object)
               ? tp_verdict_of(tp_home_on(object, TP_BASE), tp_home_on(object, TP_OURS),
                               tp_home_on(object, TP_THEIRS))
               : TP_KEEP_OURS;
}

static uint32_t merged_home(const struct tp_match *object)
{
    return tp_home_on(object,
                      judge_home(object) == TP_TAKE_THEIRS ? TP_THEIRS : tp_leading_side(object));
}

static uint64_t digest_object(const struct tp_match *object, enum tp_side side)
{
    return tp_digest_thing(&tp_object_schema, tp_object_on(object, side));
}

/* Why one that a side has removed must stay, or NULL. */
static const char *plea_for(const struct tp_match *object)
{
    if (!tp_is_half_removed(object))
        return NULL;
    const enum tp_side side = tp_leading_side(object);
    const struct tp_resident *old = object->of[TP_BASE], *now = object->of[side];
    if (now->home != old->home || digest_object(object, side) != digest_object(object, TP_BASE))
        return "(changed)";
    return now->referrals > old->referrals ? "(referred to)" : NULL;
}

/* A layer that is kept for a conflict's sake is kept whole. */
static bool object_stays(const struct stacker *stacker, const struct tp_match *object)
{
    const uint32_t home = merged_home(object);
    const enum tp_side remover = tp_other_side(tp_leading_side(object));
    return !is_removed(object) || plea_for(object) ||
           (tp_is_half_removed(object) && stacker->outcomes[home].stays &&
            !stacker->layers[home].of[remover]);
}

static bool note_words(struct tp_sides *sides, struct tp_subject subject, const char *attribute,
                       const struct tp_match *match,
                       const char *(*say)(struct tp_sides *, const struct tp_match *, enum tp_side))
{
    struct tp_change change = { subject, TP_CHANGED, .attribute = attribute };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        change.values[side] = say(sides, match, side);
    return tp_note_change(sides, change);
}

static const char *say_home(struct tp_sides *sides, const struct tp_match *object,
                            enum tp_side side)
{
    return object->of[side] ? tp_say_layer(sides, ((struct tp_resident *)object->of[side])->layer)
                            : NULL;
}

static bool merge_object(struct tp_sides *sides, const struct tp_match *object)
{
    const char *plea = plea_for(object);
    const bool differs =
        is_shared(object) && digest_object(object, TP_OURS) != digest_object(object, TP_THEIRS);
    if (!plea && !differs && judge_home(object) != TP_CLASH && !object->is_torn)
        return true;
    const struct tp_subject subject = tp_subject_of_object(sides, object);
    void *const objects[] = { tp_object_on(object, TP_BASE), tp_object_on(object, TP_OURS),
                              tp_object_on(object, TP_THEIRS) };
    return (!plea || tp_note_removal(sides, subject, object, plea)) &&
           (judge_home(object) != TP_CLASH ||
            note_words(sides, subject, "layer", object, say_home)) &&
           (!object->is_torn || note_words(sides, subject, "place", object, tp_say_object_place)) &&
           (!differs || tp_merge_thing(sides, subject, &tp_object_schema, objects));
}

static bool move_objects(const struct stacker *stacker)
{
    struct tp_sides *sides = stacker->sides;
    for (size_t i = 0; i < sides->objects.count; i++) {
        const struct tp_match *match = &sides->objects.items[i];
        if (!object_stays(stacker, match))
            continue;
        struct outcome *home = &stacker->outcomes[merged_home(match)];
        if (!home->roll && !(home->roll = tp_layer_new(TP_LAYER_OBJECTS, sides->err)))
            return false;
        struct tp_object *room = tp_layer_add_object(home->roll, sides->err);
        if (!room)
            return false;
        tp_swap(*room, *tp_object_on(match, tp_leading_side(match)));
    }
    for (uint32_t i = 0; i < stacker->count; i++) {
        struct outcome *outcome = &stacker->outcomes[i];
        if (!outcome->roll && !(outcome->roll = tp_layer_new(TP_LAYER_OBJECTS, sides->err)))
            return false;
        tp_swap(leading_layer(&stacker->layers[i])->objects, outcome->roll->objects);
    }
    return true;
}

/* Groups */

static enum tp_ruling judge_group(const struct stacker *stacker, const struct tp_match *layer)
{
    const struct tp_sides *sides = stacker->sides;
    return is_shared(layer) ? tp_verdict_of(tp_group_on(sides, layer, TP_BASE),
                                            tp_group_on(sides, layer, TP_OURS),
                                            tp_group_on(sides, layer, TP_THEIRS))
                            : TP_KEEP_OURS;
}

static bool is_within(const struct stacker *stacker, uint32_t inner, uint32_t outer)
{
    while (inner != TP_ABSENT && inner != outer)
        inner = stacker->outcomes[inner].group;
    return inner == outer;
}

/* Each side may have put the other's group inside its own, so theirs are moved one at a time. */
static void settle_groups(const struct stacker *stacker)
{
    for (uint32_t i = 0; i < stacker->count; i++) {
        const struct tp_match *layer = &stacker->layers[i];
        stacker->outcomes[i].group =
            judge_group(stacker, layer) == TP_TAKE_THEIRS
                ? TP_ABSENT
                : tp_group_on(stacker->sides, layer, tp_leading_side(layer));
    }
    for (uint32_t i = 0; i < stacker->count; i++) {
        const uint32_t group = tp_group_on(stacker->sides, &stacker->layers[i], TP_THEIRS);
        if (judge_group(stacker, &stacker->layers[i]) == TP_TAKE_THEIRS &&
            !is_within(stacker, group, i))
            stacker->outcomes[i].group = group;
    }
}

static bool is_misplaced(const struct stacker *stacker, uint32_t place)
{
    const struct tp_match *layer = &stacker->layers[place];
    const enum tp_ruling verdict = judge_group(stacker, layer);
    return layer->is_torn || verdict == TP_CLASH ||
           (verdict == TP_TAKE_THEIRS &&
            stacker->outcomes[place].group != tp_group_on(stacker->sides, layer, TP_THEIRS));
}

/* Layers */

static bool find_changed(const struct stacker *stacker, const struct tp_match *layer, bool *changed)
{
    const enum tp_side side = tp_leading_side(layer);
    if (!tp_find_contents_changed(layer, side, changed, stacker->sides->err))
        return false;
    *changed |= tp_digest_thing(&tp_layer_schema, tp_layer_on(layer, side)) !=
                tp_digest_thing(&tp_layer_schema, tp_layer_on(layer, TP_BASE));
    return true;
}

static bool settle_layers(const struct stacker *stacker)
{
    const tp_match_list *objects = &stacker->sides->objects;
    for (size_t i = 0; i < objects->count; i++)
        if (!is_removed(&objects->items[i]) || plea_for(&objects->items[i]))
            stacker->outcomes[merged_home(&objects->items[i])].is_needed = true;
    for (uint32_t i = 0; i < stacker->count; i++) {
        const struct tp_match *layer = &stacker->layers[i];
        bool stays = !is_removed(layer) || stacker->outcomes[i].is_needed;
        if (!stays && tp_is_half_removed(layer) && !find_changed(stacker, layer, &stays))
            return false;
        for (uint32_t up = i; stays && up != TP_ABSENT && !stacker->outcomes[up].stays;
             up = stacker->outcomes[up].group)
            stacker->outcomes[up].stays = true;
    }
    return true;
}

static bool merge_layer(const struct stacker *stacker, uint32_t place)
{
    struct tp_sides *sides = stacker->sides;
    const struct tp_match *layer = &stacker->layers[place];
    const struct tp_subject subject = tp_subject_of_layer(sides, layer);
    if (!is_shared(layer))
        return !is_removed(layer) || !stacker->outcomes[place].stays ||
               tp_note_removal(sides, subject, layer, "(changed)");
    return (!is_misplaced(stacker, place) ||
            note_words(sides, subject, "place", layer, tp_say_layer_place)) &&
           tp_merge_thing(sides, subject, &tp_layer_schema,
                          (void *[]){ tp_layer_on(layer, TP_BASE), tp_layer_on(layer, TP_OURS),
                                      tp_layer_on(layer, TP_THEIRS) }) &&
           tp_merge_contents(stacker->merger, subject.name, layer);
}

static int32_t next_layer_id(const struct tp_map *map)
{
    const int32_t first_free = tp_map_free_layer_id(map);
    return TP_MAX(map->next_layer_id, first_free);
}

/* One that only they have keeps its id, unless we have used that too. Returns the next id. */
static int32_t number_layers(const struct stacker *stacker)
{
    struct tp_map *const *maps = stacker->sides->maps;
    const int32_t ours = next_layer_id(maps[TP_OURS]), theirs = next_layer_id(maps[TP_THEIRS]);
    int32_t next = TP_MAX(ours, theirs);
    for (uint32_t i = 0; i < stacker->count; i++) {
        struct tp_layer *layer = leading_layer(&stacker->layers[i]);
        if (tp_leading_side(&stacker->layers[i]) != TP_THEIRS || layer->id == 0 ||
            !stacker->outcomes[i].stays)
            continue;
        bool is_taken = !stacker->layers[i].of[TP_BASE] && layer->id < ours;
        for (size_t j = 0; !is_taken && j < maps[TP_OURS]->layers.count; j++)
            is_taken = maps[TP_OURS]->layers.items[j]->id == layer->id;
        layer->id = is_taken ? tp_take_id(&next) : layer->id;
    }
    return next;
}

/* Moves a group's members, and theirs, out of the sides' maps and onto the end of `stack`. */
static bool pile_up(const struct stacker *stacker, uint32_t first, struct tp_layer *group,
                    struct tp_map *stack)
{
    for (uint32_t i = first; i != TP_ABSENT; i = stacker->outcomes[i].next) {
        const struct tp_match *match = &stacker->layers[i];
        struct tp_layer *layer =
            tp_map_add_layer(stack, TP_LAYER_GROUP, NULL, group, stacker->sides->err);
        if (!layer)
            return false;
        tp_swap(*layer, *leading_layer(match));
        layer->parent = group;
        if (!pile_up(stacker, stacker->outcomes[i].first_member, layer, stack))
            return false;
    }
    return true;
}

static bool restack(const struct stacker *stacker)
{
    struct tp_map *ours = stacker->sides->maps[TP_OURS];
    const int32_t next_id = number_layers(stacker);
    uint32_t lowest = TP_ABSENT;
    for (uint32_t i = 0; i < stacker->count; i++)
        stacker->outcomes[i].first_member = TP_ABSENT;
    for (uint32_t i = stacker->count; i-- > 0;) {
        struct outcome *outcome = &stacker->outcomes[i];
        uint32_t *first =
            outcome->group == TP_ABSENT ? &lowest : &stacker->outcomes[outcome->group].first_member;
        outcome->next = *first;
        *first = outcome->stays ? i : *first;
    }
    struct tp_map *stack = tp_map_new(ours->folder, ours->loader, stacker->sides->err);
    const bool sound = stack && pile_up(stacker, lowest, NULL, stack);
    if (sound) {
        tp_swap(ours->layers, stack->layers);
        if (next_id > tp_map_free_layer_id(ours) || ours->next_layer_id > 0)
            ours->next_layer_id = next_id;
    }
    tp_map_free(stack);
    return sound;
}

bool tp_merge_stack(struct tp_merger *merger)
{
    struct tp_sides *sides = &merger->sides;
    const struct stacker stacker = { merger, sides, sides->layers.items,
                                     tp_alloc(sides->layers.count, sizeof(struct outcome),
                                              sides->err),
                                     (uint32_t)sides->layers.count };
    if (!stacker.outcomes)
        return false;
    settle_groups(&stacker);
    bool sound = true;
    for (enum tp_side side = 0; sound && side < TP_SIDES; side++)
        sound = rename_in_actions(&stacker, side);
    sound = sound && tp_order_objects(sides, merged_home) && settle_layers(&stacker);
    for (size_t i = 0; sound && i < sides->objects.count; i++)
        sound = merge_object(sides, &sides->objects.items[i]);
    for (uint32_t i = 0; sound && i < stacker.count; i++)
        sound = merge_layer(&stacker, i);
    sound = sound && move_objects(&stacker) && restack(&stacker);
    for (uint32_t i = 0; i < stacker.count; i++)
        tp_layer_free(stacker.outcomes[i].roll);
    free(stacker.outcomes);
    return sound;
}
