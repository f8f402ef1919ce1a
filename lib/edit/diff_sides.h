/* Versions of one map, side by side, for the files that compare and merge them. They are put in
 * common terms by the steps below, in this order; after that, like things have like bits. */
#ifndef TP_EDIT_DIFF_SIDES_H
#define TP_EDIT_DIFF_SIDES_H

#include "base/text.h"
#include "edit/diff.h"
#include "edit/diff_cells.h"
#include "edit/diff_traits.h"

/* An object, as it is matched. */
struct tp_resident {
    struct tp_layer *layer;
    struct tp_object *object;
    uint32_t home;    /* the place of its layer's match */
    uint64_t digest;  /* as it was when it was matched, less its references */
    int32_t id;       /* its own, or the one that it would be given */
    size_t referrals; /* by properties of its own map */
};

struct tp_sides {                  /* start with the first three members set */
    struct tp_map *maps[TP_SIDES]; /* theirs is NULL in a diff */
    struct tp_changes *changes;
    struct tp_error *err;

    tp_match_list tilesets;       /* of links, which may move; see tp_link_on */
    tp_match_list layers;         /* of struct tp_layer *, in merged order; see tp_layer_on */
    struct tp_table layer_places; /* among those, by the address of any side's layer */
    tp_match_list objects;        /* of struct tp_resident */
    TP_LIST(struct tp_resident) residents[TP_SIDES];

    struct tp_output text; /* that is being spelled */
    bool failed;           /* to keep some text, for lack of memory */
    struct tp_table spelled_tiles[TP_SIDES];
    TP_LIST(const char *) spellings;
};

void tp_sides_release(struct tp_sides *sides);

/* The steps */

/* Respells the others' paths as ours would have them. */
TP_MUST_CHECK bool tp_unify_paths(struct tp_sides *sides);

/* Matches the tilesets, and gives each tile one number: ours, if it can. */
TP_MUST_CHECK bool tp_unify_tiles(struct tp_sides *sides);

TP_MUST_CHECK bool tp_match_layers(struct tp_sides *sides);

/* May be done again. If the sides are `unrelated`, none of theirs is taken for another's. */
TP_MUST_CHECK bool tp_match_objects(struct tp_sides *sides, bool unrelated);

/* Gives each object one id that no other has, and has references follow. */
TP_MUST_CHECK bool tp_unify_ids(struct tp_sides *sides);

/* The id that the map would hand out next. */
int32_t tp_next_object_id(const struct tp_map *map);

/* The parts of a match. Each is NULL, or TP_ABSENT, on a side that lacks it. */

static inline struct tp_link *tp_link_on(const struct tp_sides *sides, const struct tp_match *match,
                                         enum tp_side side)
{
    const uint32_t place = match->places[side];
    return place == TP_ABSENT ? NULL : &sides->maps[side]->links.items[place];
}

static inline struct tp_layer *tp_layer_on(const struct tp_match *match, enum tp_side side)
{
    return match->of[side] ? *(struct tp_layer **)match->of[side] : NULL;
}

static inline struct tp_object *tp_object_on(const struct tp_match *match, enum tp_side side)
{
    return match->of[side] ? ((struct tp_resident *)match->of[side])->object : NULL;
}

static inline uint32_t tp_home_on(const struct tp_match *match, enum tp_side side)
{
    return match->of[side] ? ((struct tp_resident *)match->of[side])->home : TP_ABSENT;
}

/* The place of the match of the group that holds a layer. */
static inline uint32_t tp_group_on(const struct tp_sides *sides, const struct tp_match *match,
                                   enum tp_side side)
{
    const struct tp_layer *layer = tp_layer_on(match, side);
    return layer ? tp_table_get(&sides->layer_places, (uintptr_t)layer->parent) : TP_ABSENT;
}

/* What tilesets and layers hold. Any of those may be NULL; the caller frees the matches. */

TP_MUST_CHECK bool tp_match_entries(tp_match_list *matches,
                                    struct tp_tileset *const tilesets[TP_SIDES],
                                    struct tp_error *err);
TP_MUST_CHECK bool tp_match_terrain_sets(tp_match_list *matches,
                                         struct tp_tileset *const tilesets[TP_SIDES],
                                         struct tp_error *err);
TP_MUST_CHECK bool tp_match_fits(tp_match_list *matches, void *const sets[TP_SIDES],
                                 struct tp_error *err);
TP_MUST_CHECK bool tp_match_squares(tp_match_list *matches, const struct tp_match *layer,
                                    struct tp_error *err);

static inline bool tp_same_fit(const struct tp_match *fit, enum tp_side a, enum tp_side b)
{
    return fit->of[a] && fit->of[b] ? memcmp(fit->of[a], fit->of[b], sizeof(struct tp_fit)) == 0
                                    : fit->of[a] == fit->of[b];
}

/* Sorts the objects by the layer that `home_of` gives, or TP_ABSENT, and then into merged order. */
TP_MUST_CHECK bool tp_order_objects(struct tp_sides *sides,
                                    uint32_t (*home_of)(const struct tp_match *object));

/* Whether its tiles are just those that have entries, so that their ids are a matter of chance. */
static inline bool tp_is_sheetless(const struct tp_tileset *tileset)
{
    return !tileset->builtin && !tp_image_is_given(&tileset->image);
}

#endif
