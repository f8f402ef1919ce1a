/* Merges the fields, properties, extras and comments of one part of a map. */
#include "base/names.h"
#include "edit/merge_steps.h"

bool tp_note_removal(struct tp_sides *sides, struct tp_subject subject,
                     const struct tp_match *match, const char *why_kept)
{
    struct tp_change change = { .subject = subject, .fate = TP_REMOVED };
    change.values[tp_leading_side(match)] = why_kept;
    change.values[tp_other_side(tp_leading_side(match))] = "(removed)";
    return tp_note_change(sides, change);
}

static enum tp_ruling judge(const struct tp_trait *trait)
{
    const enum tp_ruling verdict =
        tp_verdict_of(trait->digests[TP_BASE], trait->digests[TP_OURS], trait->digests[TP_THEIRS]);
    /* Their points, say, would be lost on what has become an ellipse. */
    const bool is_lost = trait->field && tp_field_applies(trait->field, trait->of[TP_THEIRS]) &&
                         !tp_field_applies(trait->field, trait->of[TP_OURS]);
    return verdict == TP_TAKE_THEIRS && is_lost ? TP_CLASH : verdict;
}

/* Properties */

/* What a tile inherits is always there, under whatever the map says. */
static struct tp_property *stated_by(const struct tp_trait *trait, enum tp_side side)
{
    struct tp_property *property = trait->of[side];
    return property && !property->inherited ? property : NULL;
}

static void drop_properties(struct tp_properties *properties, const struct tp_names *names)
{
    size_t kept = 0;
    for (size_t i = 0; i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        if (property->inherited ||
            tp_names_find(names, tp_text_of(tp_or_empty(property->name))) == TP_ABSENT)
            properties->items[kept++] = *property;
        else
            tp_property_release(property);
    }
    properties->count = kept;
}

static bool are_one_class(const struct tp_trait *trait)
{
    const struct tp_property *ours = trait->of[TP_OURS];
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        const struct tp_property *property = trait->of[side];
        if (property ? !ours || property->type != TP_TYPE_CLASS ||
                           !tp_same_text(property->custom_type, ours->custom_type)
                     : side != TP_BASE)
            return false;
    }
    return true;
}

static bool merge_properties(struct tp_sides *sides, struct tp_subject subject, const char *owner,
                             struct tp_properties *ours, const struct tp_traits *traits);

static bool merge_members(struct tp_sides *sides, struct tp_subject subject, const char *name,
                          const struct tp_trait *trait)
{
    struct tp_traits members = { .one = TP_OURS, .other = TP_THEIRS };
    struct tp_properties *lists[TP_SIDES];
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        lists[side] = trait->of[side] ? &((struct tp_property *)trait->of[side])->members : NULL;
    const bool sound = tp_list_properties(&members, lists, sides->err) &&
                       merge_properties(sides, subject, name, lists[TP_OURS], &members);
    free(members.list.items);
    return sound;
}

/* The traits point into our list, so it changes its length only once they have all been seen.
 * `owner` is the class property that these are members of, or NULL. */
static bool merge_properties(struct tp_sides *sides, struct tp_subject subject, const char *owner,
                             struct tp_properties *ours, const struct tp_traits *traits)
{
    struct tp_names dropped = { 0 };
    TP_LIST(const struct tp_property *) added = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < traits->list.count; i++) {
        const struct tp_trait *trait = &traits->list.items[i];
        if (trait->kind != TP_TRAIT_PROPERTY || judge(trait) == TP_KEEP_OURS)
            continue;
        struct tp_property *own = stated_by(trait, TP_OURS), *other = stated_by(trait, TP_THEIRS);
        if (judge(trait) == TP_CLASH) {
            const char *name = owner ? tp_say(sides, "%s.%s", owner, trait->name) : trait->name;
            sound =
                (are_one_class(trait) ? merge_members : tp_note_trait)(sides, subject, name, trait);
        } else if (own && other) {
            tp_swap(*own, *other);
        } else {
            sound = other ? tp_list_push(&added, other, sides->err)
                          : tp_names_add(&dropped, tp_text_of(trait->name), &(uint32_t){ 0 },
                                         sides->err);
        }
    }
    drop_properties(ours, &dropped);
    for (size_t i = 0; sound && i < added.count; i++)
        sound = tp_properties_add_copy(ours, added.items[i], sides->err);
    tp_names_release(&dropped);
    free(added.items);
    return sound;
}

/* Extras */

static bool take_extras(struct tp_meta *ours, const struct tp_traits *traits, struct tp_error *err)
{
    for (size_t i = 0; i < traits->list.count; i++) {
        const struct tp_trait *trait = &traits->list.items[i];
        struct tp_extra *own = trait->of[TP_OURS], *other = trait->of[TP_THEIRS], none = { 0 };
        if (trait->kind == TP_TRAIT_EXTRA && own && judge(trait) == TP_TAKE_THEIRS)
            tp_swap(*own, *(other ? other : &none));
        tp_free_all(none.path, none.value);
    }
    size_t kept = 0;
    for (size_t i = 0; i < ours->extras.count; i++)
        if (ours->extras.items[i].path)
            ours->extras.items[kept++] = ours->extras.items[i];
    ours->extras.count = kept;
    for (size_t i = 0; i < traits->list.count; i++) {
        const struct tp_trait *trait = &traits->list.items[i];
        const struct tp_extra *other = trait->of[TP_THEIRS];
        if (trait->kind == TP_TRAIT_EXTRA && !trait->of[TP_OURS] &&
            judge(trait) == TP_TAKE_THEIRS &&
            !tp_meta_add_extra(ours, other->kind, other->path, other->value, err))
            return false;
    }
    return true;
}

/* Terrains */

static bool merge_fits(struct tp_sides *sides, struct tp_subject subject,
                       void *const sets[TP_SIDES])
{
    struct tp_terrain_set *ours = sets[TP_OURS], merged = { 0 };
    tp_match_list fits = { 0 };
    bool sound = tp_match_fits(&fits, sets, sides->err) &&
                 tp_order_matches(fits.items, fits.count, sides->err);
    for (size_t i = 0; sound && i < fits.count; i++) {
        const struct tp_match *match = &fits.items[i];
        const bool is_theirs = tp_same_fit(match, TP_BASE, TP_OURS);
        const struct tp_fit *fit = match->of[is_theirs ? TP_THEIRS : TP_OURS];
        sound = (is_theirs || tp_same_fit(match, TP_BASE, TP_THEIRS) ||
                 tp_same_fit(match, TP_OURS, TP_THEIRS) || tp_note_fit(sides, subject, match)) &&
                (!fit || tp_list_push(&merged.fits, *fit, sides->err));
    }
    tp_swap(ours->fits, merged.fits);
    tp_free_all(fits.items, merged.fits.items);
    return sound;
}

/* Fits know terrains by number, so the two sides' can be mixed only if they count them alike. */
static bool merge_terrains(struct tp_sides *sides, struct tp_subject subject,
                           const struct tp_trait *trait)
{
    struct tp_terrain_set *base = trait->of[TP_BASE], *ours = trait->of[TP_OURS],
                          *theirs = trait->of[TP_THEIRS];
    if (!base || ours->terrains.count != base->terrains.count ||
        theirs->terrains.count != base->terrains.count)
        return tp_note_trait(sides, subject, trait->name, trait);
    for (size_t i = 0; i < base->terrains.count; i++) {
        struct tp_subject terrain = subject;
        terrain.name = tp_say(sides, "%s, terrain %zu", subject.name, i + 1);
        if (!tp_merge_thing(sides, terrain, &tp_terrain_schema,
                            (void *[]){ &base->terrains.items[i], &ours->terrains.items[i],
                                        &theirs->terrains.items[i] }))
            return false;
    }
    return merge_fits(sides, subject, trait->of);
}

/* They are exchanged, so that each side still owns what it points to. */
static void take(const struct tp_schema *schema, const struct tp_trait *trait)
{
    void *ours = trait->of[TP_OURS], *theirs = trait->of[TP_THEIRS];
    if (trait->kind == TP_TRAIT_FIELD) {
        tp_field_swap(schema, trait->field, ours, theirs);
    } else if (trait->kind == TP_TRAIT_COMMENT) {
        tp_swap(*(char **)ours, *(char **)theirs);
    } else if (trait->kind == TP_TRAIT_SHAPES) {
        tp_swap(((struct tp_entry *)ours)->collision, ((struct tp_entry *)theirs)->collision);
    } else if (trait->kind == TP_TRAIT_TERRAINS) {
        struct tp_terrain_set *own = ours, *other = theirs;
        tp_swap(own->terrains, other->terrains);
        tp_swap(own->fits, other->fits);
    }
}

bool tp_merge_thing(struct tp_sides *sides, struct tp_subject subject,
                    const struct tp_schema *schema, void *const things[TP_SIDES])
{
    struct tp_meta *ours = things[TP_OURS];
    struct tp_traits traits = { .one = TP_OURS, .other = TP_THEIRS };
    bool sound = tp_list_traits(&traits, schema, things, sides->err);
    for (size_t i = 0; sound && i < traits.list.count; i++) {
        const struct tp_trait *trait = &traits.list.items[i];
        const enum tp_ruling verdict = judge(trait);
        if (verdict == TP_TAKE_THEIRS)
            take(schema, trait);
        else if (verdict == TP_CLASH && trait->kind == TP_TRAIT_TERRAINS)
            sound = merge_terrains(sides, subject, trait);
        else if (verdict == TP_CLASH && trait->kind != TP_TRAIT_PROPERTY)
            sound = tp_note_trait(sides, subject, trait->name, trait);
    }
    sound = sound && merge_properties(sides, subject, NULL, &ours->properties, &traits) &&
            take_extras(ours, &traits, sides->err);
    free(traits.list.items);
    return sound;
}
