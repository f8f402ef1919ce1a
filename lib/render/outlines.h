/* The shapes of objects and paths, as points among a scene's pixels. */
#ifndef TP_RENDER_OUTLINES_H
#define TP_RENDER_OUTLINES_H

#include "render/notes.h"

struct tp_outline {
    size_t first, count; /* among the points; a single one is a dot */
    bool is_closed;
    struct tp_rgba color;
    double width;
    const char *name; /* borrowed from the map; may be NULL */
    struct tp_vector low, high, parallax;
};

struct tp_outlines { /* all zeros is none; free the items of both */
    TP_LIST(struct tp_outline) list;
    TP_LIST(struct tp_vector) points;
};

/* Those of the objects, the events or both, as the noting says. */
TP_MUST_CHECK bool tp_outline_objects(struct tp_outlines *outlines, struct tp_placed_map placed,
                                      const struct tp_showing *showing, struct tp_noting noting,
                                      struct tp_error *err);

TP_MUST_CHECK bool tp_outline_path(struct tp_outlines *outlines, const struct tp_map *map,
                                   const tp_point_list *path, struct tp_error *err);

/* Whether a walker goes from the one to the other on foot, and not round an edge that wraps. */
static inline bool tp_is_a_step(struct tp_point from, struct tp_point to)
{
    return abs(to.x - from.x) <= 2 && abs(to.y - from.y) <= 2;
}

#endif
