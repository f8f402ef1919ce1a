/* Objects as they are in effect: with their templates applied, and lying on cells. */
#ifndef TP_MODEL_OBJECT_H
#define TP_MODEL_OBJECT_H

#include "model/field.h"
#include "model/lookup.h"

/* Owns nothing; valid until the object or the map's tilesets next change. */
struct tp_resolved {
    struct tp_object object;      /* with the template's fields where it states none */
    const struct tp_object *base; /* the template's object, or NULL */
    struct tp_located tile;
};

TP_MUST_CHECK bool tp_object_resolve(struct tp_map *map, const struct tp_object *object,
                                     struct tp_resolved *resolved, struct tp_error *err);

/* Loads it if need be. The map owns the result. */
TP_MUST_CHECK struct tp_template *tp_map_template(struct tp_map *map, const char *source,
                                                  struct tp_error *err);

/* Whether the object's own field counts, rather than its template's. Some do only when they say
 * something, and a shape comes whole. */
bool tp_object_states(const struct tp_object *object, const struct tp_field *field);

/* A bit for each field that must be saved even at its default, since it overrides a template's. */
uint32_t tp_object_overrides(const struct tp_object *object);

/* The object's own property, or else its template's, or else its tile's; or NULL. */
const struct tp_property *tp_resolved_property(const struct tp_resolved *resolved,
                                               const char *name);

/* The object's class, or else its tile's; or NULL. */
static inline const char *tp_resolved_class(const struct tp_resolved *resolved)
{
    return resolved->object.class_name || !resolved->tile.entry ? resolved->object.class_name
                                                                : resolved->tile.entry->class_name;
}

/* The point of a tile object that its position names, from 0 to 1 across and down. */
struct tp_vector tp_object_alignment(const struct tp_grid *grid, const struct tp_tileset *tileset);

/* The size of a tile's picture, as far as its tileset says. */
struct tp_vector tp_tile_extent(const struct tp_map *map, const struct tp_located *tile);

bool tp_object_is_event(const struct tp_object *object);

/* Such an event needs no cells, so it is not on any. */
bool tp_object_fires_at_start(const struct tp_object *object);

/* Sets the position and size so that the object lies on these cells. */
void tp_object_place(const struct tp_grid *grid, struct tp_object *object, struct tp_rect cells);

/* Whether tp_object_place could have put it exactly where it is, and if so on which cells. */
bool tp_object_placement(const struct tp_grid *grid, const struct tp_object *object,
                         struct tp_rect *cells);

struct tp_found_object {
    struct tp_layer *layer;
    struct tp_object *object;
};

/* Takes a name or "#ID". */
TP_MUST_CHECK bool tp_map_find_object(struct tp_map *map, const char *name,
                                      struct tp_found_object *found, struct tp_error *err);

/* A quick look, whose "no" is sure. */
bool tp_map_may_have_object(struct tp_map *map, const char *name);

/* Lets the object at that place be found by the name and the id that it has now. */
TP_MUST_CHECK bool tp_map_index_object(struct tp_map *map, struct tp_layer *layer, uint32_t place,
                                       struct tp_error *err);

#endif
