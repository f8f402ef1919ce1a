/* Puts the parts of maps, and their values, into words. Each text lasts as long as the changes do.
 * A failure to make one is remembered, and is reported by the next tp_note_change. */
#ifndef TP_EDIT_DIFF_WORDS_H
#define TP_EDIT_DIFF_WORDS_H

#include "edit/diff_sides.h"

TP_MUST_CHECK bool tp_note_change(struct tp_sides *sides, struct tp_change change);

TP_PRINTF(2, 3) const char *tp_say(struct tp_sides *sides, const char *format, ...);

/* With the names of its groups before it. NULL for no layer. */
const char *tp_say_layer(struct tp_sides *sides, const struct tp_layer *layer);

/* Where a layer or an object stands, as "above NAME" or "after NAME". */
const char *tp_say_layer_place(struct tp_sides *sides, const struct tp_match *layer,
                               enum tp_side side);
const char *tp_say_object_place(struct tp_sides *sides, const struct tp_match *object,
                                enum tp_side side);

/* As KEY=VALUE pairs, for all that is not a default. NULL if that is nothing. */
const char *tp_say_thing(struct tp_sides *sides, const struct tp_schema *schema, void *thing,
                         enum tp_side side);

/* Notes each side's value. */
TP_MUST_CHECK bool tp_note_trait(struct tp_sides *sides, struct tp_subject subject,
                                 const char *attribute, const struct tp_trait *trait);

/* Each is as its leading side has it. */
struct tp_subject tp_subject_of_tileset(struct tp_sides *sides, const struct tp_match *tileset);
struct tp_subject tp_subject_of_layer(struct tp_sides *sides, const struct tp_match *layer);
struct tp_subject tp_subject_of_object(struct tp_sides *sides, const struct tp_match *object);

/* These lie `within` a tileset or a layer of that name. */
struct tp_subject tp_subject_of_entry(struct tp_sides *sides, const char *within,
                                      const struct tp_match *entry);
struct tp_subject tp_subject_of_terrain_set(struct tp_sides *sides, const char *within,
                                            const struct tp_match *set);
struct tp_subject tp_subject_of_square(struct tp_sides *sides, const char *within,
                                       const struct tp_match *square);

struct tp_rect tp_cells_under(const struct tp_sides *sides, const struct tp_match *object,
                              enum tp_side side);

/* Of how a tile fits the terrains of a set. */
TP_MUST_CHECK bool tp_note_fit(struct tp_sides *sides, struct tp_subject set,
                               const struct tp_match *fit);

/* Notes a change for each blot. Its layers are the sides', in order. */
TP_MUST_CHECK bool tp_note_blots(struct tp_sides *sides, const char *within,
                                 const struct tp_blots *blots);

#endif
