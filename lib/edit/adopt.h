/* Brings tiles and objects from one map into another, which gains the tilesets that it lacks. Two
 * tilesets are the same if they are one file, or cut one image alike, or have no sheet and one
 * name. What the host says of such a tileset's tiles is kept. */
#ifndef TP_EDIT_ADOPT_H
#define TP_EDIT_ADOPT_H

#include "model/lookup.h"

/* Set the two maps, call tp_adoption_begin, and in every case tp_adoption_release. The guest's
 * paths are respelled for the host's folder. They may be one map. */
struct tp_adoption {
    struct tp_map *host, *guest;
    struct tp_table tiles;   /* the host's number, by the guest's */
    TP_LIST(uint64_t) files; /* by the host's links: the key of a tileset's file, or of its sheet */
};

TP_MUST_CHECK bool tp_adoption_begin(struct tp_adoption *adoption, struct tp_error *err);

void tp_adoption_release(struct tp_adoption *adoption);

/* The host's link to the same tileset as one of the guest's, or NULL. It adds nothing. */
struct tp_link *tp_adoption_find_link(const struct tp_adoption *adoption,
                                      struct tp_link *guest_link);

/* Turns a tile of the guest's into the host's, with its flips. */
TP_MUST_CHECK bool tp_adopt_tile(struct tp_adoption *adoption, tp_tile *tile, struct tp_error *err);

/* The same, but it adds nothing: false if the host has no such tile. */
bool tp_adoption_find_tile(const struct tp_adoption *adoption, tp_tile *tile);

/* Appends a copy to a layer of the host's, with its tile and those in its actions adopted. It keeps
 * its place and its id, and is borrowed until the next is added. */
TP_MUST_CHECK struct tp_object *tp_adopt_object(struct tp_adoption *adoption,
                                                const struct tp_object *object,
                                                struct tp_layer *layer, struct tp_error *err);

#endif
