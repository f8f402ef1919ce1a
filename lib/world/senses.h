/* What squares say of themselves, and the noises and smells that carry beyond them. */
#ifndef TP_WORLD_SENSES_H
#define TP_WORLD_SENSES_H

#include "base/bins.h"
#include "base/names.h"
#include "world/world.h"

/* The properties that a square is known by. A noise or a smell is DISTANCE:TEXT, and several have
 * bars between them. */
enum tp_note { TP_NOTE_NAME, TP_NOTE_DESCRIPTION, TP_NOTE_NOISE, TP_NOTE_SMELL, TP_NOTES };

extern const char *const tp_note_names[];

/* NULL if the square has none. */
static inline const char *tp_square_note(const struct tp_square *square, enum tp_note note)
{
    return tp_properties_text(&square->meta.properties, tp_note_names[note]);
}

/* Checks the text's form. "" takes the note away. */
TP_MUST_CHECK bool tp_square_set_note(struct tp_square *square, enum tp_note note, const char *text,
                                      struct tp_error *err);

struct tp_sensation {
    enum tp_note note;
    uint32_t text;         /* its number among the texts */
    double distance;       /* to the nearest point of the square; 0 inside it */
    enum tp_direction way; /* to that point; TP_DIRECTIONS inside it */
    size_t order;          /* in the layer, which settles a tie */
};

struct tp_sensations { /* all zeros is none */
    TP_LIST(struct tp_sensation) list;
    struct tp_names texts;
};

/* The squares that give off anything, by where it carries to. */
struct tp_emitters {
    const struct tp_world *world;
    TP_LIST(struct tp_emitter) list;
    int scale; /* of the grid that the bins measure in */
    struct tp_bins bins;
};

/* The result holds until the world changes. Release it even after a failure. */
TP_MUST_CHECK bool tp_emitters_find(struct tp_emitters *emitters, const struct tp_world *world,
                                    struct tp_error *err);

void tp_emitters_release(struct tp_emitters *emitters);

/* All that carries to the point, nearest first. What many squares give off alike, as a river's do,
 * is listed once. Release the result even after a failure. */
TP_MUST_CHECK bool tp_world_sense(const struct tp_emitters *emitters, struct tp_xy spot,
                                  struct tp_sensations *found, struct tp_error *err);

void tp_sensations_release(struct tp_sensations *found);

/* A step of 1, 0 or -1 along each axis. */
struct tp_point tp_direction_step(enum tp_direction way);

/* The nearest of the eight directions, or TP_DIRECTIONS for no offset at all. */
enum tp_direction tp_direction_of(struct tp_xy offset);

#endif
