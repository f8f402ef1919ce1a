/* Which layers are versions of one another, and the same for squares and terrain sets. */
#include "base/text.h"
#include "edit/diff_sides.h"

static const struct tp_layer *layer_of(const void *thing)
{
    return *(struct tp_layer *const *)thing;
}

static uint64_t by_kind(const void *thing)
{
    return 1 + (uint64_t)layer_of(thing)->kind;
}

static uint64_t by_name(const void *thing)
{
    return tp_hash_both(by_kind(thing), tp_hash_text(layer_of(thing)->name));
}

static uint64_t by_path(const void *thing)
{
    const struct tp_layer *layer = layer_of(thing);
    return tp_hash_both(by_name(thing), layer->parent ? by_path(&layer->parent) : 0);
}

static uint64_t by_id(const void *thing)
{
    const int32_t id = layer_of(thing)->id;
    return id ? tp_hash_both(by_kind(thing), (uint64_t)id) : 0;
}

static uint64_t by_id_and_name(const void *thing)
{
    return by_id(thing) ? tp_hash_both(by_id(thing), by_name(thing)) : 0;
}

static uint64_t by_object_name(const void *thing)
{
    const struct tp_object *object = thing;
    return object->name ? tp_hash_text(object->name) : tp_digest_but_references(object);
}

static uint64_t by_square_place(const void *thing)
{
    const struct tp_square *square = thing;
    return tp_hash_both(tp_hash_both((uint64_t)square->i, (uint64_t)square->j),
                        (uint64_t)square->scale);
}

/* Whether at least half of what the first holds is in the second. */
static bool share_most(struct tp_lineup old, struct tp_lineup now, uint64_t (*key)(const void *))
{
    const struct tp_clue clues[] = { { .key = key }, { 0 } };
    tp_match_list matches = { 0 };
    const bool sound = tp_match_things(&matches, (struct tp_lineup[TP_SIDES]){ old, now }, clues,
                                       &(struct tp_error){ 0 });
    const size_t shared = old.count + now.count - matches.count;
    free(matches.items);
    return sound && 2 * shared >= old.count && (shared > 0 || now.count == 0);
}

static bool are_alike(const void *earlier, const void *later)
{
    const struct tp_layer *old = layer_of(earlier), *now = layer_of(later);
    switch (old->kind) {
    case TP_LAYER_TILES:
    case TP_LAYER_DATA:
        return 2 * tp_count_unlike(old, now) <= tp_count_unlike(old, NULL);
    case TP_LAYER_OBJECTS:
        return share_most(TP_LINEUP(old->objects), TP_LINEUP(now->objects), by_object_name);
    case TP_LAYER_SQUARES:
        return share_most(TP_LINEUP(old->squares), TP_LINEUP(now->squares), by_square_place);
    default:
        return tp_same_text(old->image.source, now->image.source);
    }
}

/* Without ids, only what it holds can show that a layer was renamed. */
static bool seems_renamed(const void *earlier, const void *later)
{
    return (!layer_of(earlier)->id || !layer_of(later)->id) && are_alike(earlier, later);
}

bool tp_match_layers(struct tp_sides *sides)
{
    /* An id alone is not trusted before a name, since some programs hand ids out afresh. */
    static const struct tp_clue clues[] = { { .key = by_id_and_name },
                                            { .key = by_id, .confirms = are_alike },
                                            { .key = by_path, .joins = true },
                                            { .key = by_name },
                                            { .key = by_id },
                                            { .key = by_kind, .confirms = seems_renamed },
                                            { 0 } };
    struct tp_lineup layers[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES && sides->maps[side]; side++)
        layers[side] = TP_LINEUP(sides->maps[side]->layers);
    bool sound = tp_match_things(&sides->layers, layers, clues, sides->err) &&
                 tp_order_matches(sides->layers.items, sides->layers.count, sides->err);
    for (uint32_t i = 0; sound && i < sides->layers.count; i++) {
        for (enum tp_side side = 0; sound && side < TP_SIDES; side++) {
            const struct tp_layer *layer = tp_layer_on(&sides->layers.items[i], side);
            sound = !layer || tp_table_put(&sides->layer_places, (uintptr_t)layer, i, sides->err);
        }
    }
    return sound;
}

bool tp_match_squares(tp_match_list *matches, const struct tp_match *layer, struct tp_error *err)
{
    static const struct tp_clue clues[] = { { .key = by_square_place, .joins = true }, { 0 } };
    struct tp_lineup squares[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (layer->of[side])
            squares[side] = TP_LINEUP(tp_layer_on(layer, side)->squares);
    return tp_match_things(matches, squares, clues, err);
}

static uint64_t by_set_name(const void *set)
{
    return tp_hash_text(((const struct tp_terrain_set *)set)->name);
}

static uint64_t by_all_but_set_name(const void *thing)
{
    struct tp_terrain_set set = *(const struct tp_terrain_set *)thing;
    set.name = NULL;
    return tp_digest_thing(&tp_terrain_set_schema, &set);
}

bool tp_match_terrain_sets(tp_match_list *matches, struct tp_tileset *const tilesets[TP_SIDES],
                           struct tp_error *err)
{
    static const struct tp_clue clues[] = { { .key = by_set_name, .joins = true },
                                            { .key = by_all_but_set_name },
                                            { 0 } };
    struct tp_lineup sets[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (tilesets[side])
            sets[side] = TP_LINEUP(tilesets[side]->terrain_sets);
    return tp_match_things(matches, sets, clues, err);
}

static uint64_t by_fit_id(const void *fit)
{
    return tp_hash_both(0, (uint64_t)((const struct tp_fit *)fit)->id);
}

bool tp_match_fits(tp_match_list *matches, void *const sets[TP_SIDES], struct tp_error *err)
{
    static const struct tp_clue clues[] = { { .key = by_fit_id, .joins = true }, { 0 } };
    struct tp_lineup fits[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (sets[side])
            fits[side] = TP_LINEUP(((struct tp_terrain_set *)sets[side])->fits);
    return tp_match_things(matches, fits, clues, err);
}
