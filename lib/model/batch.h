/* What a run of small edits keeps from one to the next, so that none need look through the whole
 * map. While a map has a batch, a removed object leaves a vacancy, and an edit that adds or changes
 * an object must call tp_map_note_object. */
#ifndef TP_MODEL_BATCH_H
#define TP_MODEL_BATCH_H

#include "model/attribute.h"
#include "model/object.h"

struct tp_mention {
    struct tp_layer *layer; /* NULL for the map's own properties */
    uint32_t place;         /* of the object, or TP_ABSENT for the layer's own properties */
    uint32_t next;          /* with the same key, or TP_ABSENT */
};

struct tp_batch { /* all zeros is an empty one */
    struct tp_table
        first_mentions; /* by key; and each by its key and holder, so that none is listed twice */
    TP_LIST(struct tp_mention) mentions;
    bool knows_mentions, has_vacancies;
    struct tp_attribute_stock attributes; /* good while only cells change */
};

/* Closes the vacancies, and leaves the map with no batch and the batch empty. */
void tp_map_end_batch(struct tp_map *map);

/* For when objects change places, or names of tiles change their meaning. */
void tp_map_forget_mentions(struct tp_map *map);

/* To be called when one of the map's objects is added, or gets another name, id, template or
 * property. */
TP_MUST_CHECK bool tp_map_note_object(struct tp_map *map, const struct tp_object *object,
                                      struct tp_error *err);

struct tp_mentioned { /* one of these */
    const char *name; /* of an object, in an action */
    int32_t id;       /* of an object, in a property */
    tp_tile tile;     /* in an action */
};

/* `object` is NULL for the properties of the map or a layer. */
typedef bool tp_mention_visitor(const void *context, struct tp_properties *properties,
                                struct tp_object *object, struct tp_error *err);

/* Visits all that may mention the thing, and perhaps others. */
TP_MUST_CHECK bool tp_map_visit_mentions(struct tp_map *map, struct tp_mentioned thing,
                                         tp_mention_visitor *visit, const void *context,
                                         struct tp_error *err);

#endif
