/* What can differ between versions of one part of a map: its fields, as its schema lists them, its
 * properties, and so on. Values are compared by digest, a 64-bit hash of what they mean, in which
 * the order of properties and the spelling of numbers play no part. */
#ifndef TP_EDIT_DIFF_TRAITS_H
#define TP_EDIT_DIFF_TRAITS_H

#include "edit/diff_match.h"
#include "model/field.h"
#include "model/layer.h"

/* The member of `of` that each kind has is in brackets. */
enum tp_trait_kind {
    TP_TRAIT_FIELD,    /* [the thing] */
    TP_TRAIT_PROPERTY, /* [struct tp_property] */
    TP_TRAIT_EXTRA,    /* [struct tp_extra] */
    TP_TRAIT_COMMENT,  /* [char *] */
    TP_TRAIT_SHAPES,   /* [struct tp_entry] a tile's collision shapes, as one value */
    TP_TRAIT_TERRAINS, /* [struct tp_terrain_set] its terrains and how tiles fit them, likewise */
};

struct tp_trait {
    enum tp_trait_kind kind;
    const char *name;
    const struct tp_field *field;
    void *of[TP_SIDES]; /* NULL on a side that lacks it */
    uint64_t digests[TP_SIDES];
};

/* Set the two sides; the caller frees the items. */
struct tp_traits {
    enum tp_side one, other; /* only what differs between these is listed */
    TP_LIST(struct tp_trait) list;
};

/* Appends. A thing that is NULL has its schema's defaults. Clerical fields are left out. */
TP_MUST_CHECK bool tp_list_traits(struct tp_traits *traits, const struct tp_schema *schema,
                                  void *const things[TP_SIDES], struct tp_error *err);

/* The same for properties alone. Any of the lists may be NULL. */
TP_MUST_CHECK bool tp_list_properties(struct tp_traits *traits,
                                      struct tp_properties *const lists[TP_SIDES],
                                      struct tp_error *err);

/* Of all its traits, and not of the tiles, cells or objects that it holds. */
uint64_t tp_digest_thing(const struct tp_schema *schema, const void *thing);

/* The same, for an object whose references to others have not yet been put in common terms. */
uint64_t tp_digest_but_references(const struct tp_object *object);

/* That again, wherever the object is. */
uint64_t tp_digest_unplaced(const struct tp_object *object);

#endif
