/* What the parts of the public interface share. None of it is exported. */
#ifndef TP_PUBLIC_HANDLE_H
#define TP_PUBLIC_HANDLE_H

#include "base/names.h"
#include "move/rules.h"
#include "public/tilepipe.h"

#pragma GCC visibility push(hidden)

struct tilepipe_map {
    struct tp_map *model;
    struct tp_rect bounds;
    TP_LIST(struct tp_found_object) objects; /* by layers from the lowest */
    struct tp_names attribute_names;
    TP_LIST(struct tp_attribute *) attributes; /* by the numbers of those; NULL until opened */
    uint64_t tile_changes;                     /* that events have made */
};

/* The model stays the caller's, to outlive the handle. */
TP_MUST_CHECK struct tilepipe_map *tp_handle_new(struct tp_map *model, struct tp_error *err);

/* Accepts NULL. */
void tp_handle_free(struct tilepipe_map *map);

/* TILEPIPE_NONE for NULL. */
size_t tp_index_of_layer(const struct tp_map *model, const struct tp_layer *layer);

/* A walker that owns its strings, since a game's may not last. */
struct tp_kept_walker {
    struct tp_walker walker;
    char *unit, *feared_class;
};

/* Accepts a NULL gait. Free both strings even after a failure. */
TP_MUST_CHECK bool tp_keep_walker(struct tp_kept_walker *kept, struct tp_map *model,
                                  const struct tilepipe_gait *gait, struct tp_error *err);

/* Hands an error on to the game. Returns false. */
bool tp_publish(const struct tp_error *err, struct tilepipe_error *error);

static inline struct tp_point tp_point_of(struct tilepipe_cell cell)
{
    return (struct tp_point){ cell.x, cell.y };
}

static inline struct tilepipe_cell tp_cell_of(struct tp_point point)
{
    return (struct tilepipe_cell){ point.x, point.y };
}

#pragma GCC visibility pop

#endif
