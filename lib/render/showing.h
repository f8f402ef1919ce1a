/* Which layers and objects are drawn. */
#ifndef TP_RENDER_SHOWING_H
#define TP_RENDER_SHOWING_H

#include "base/text.h"
#include "model/map.h"

struct tp_showing { /* all zeros is what a player would see */
    bool hide_tiles, hide_objects, hide_images, ignore_visibility;
    /* Names in any case. None shown means all, and a group stands for what it holds. */
    struct tp_strings shown, hidden, shown_objects, hidden_objects;
    const struct tp_layer *only; /* may be NULL */
};

bool tp_shows_layer(const struct tp_showing *showing, const struct tp_layer *layer);
bool tp_shows_object(const struct tp_showing *showing, const struct tp_object *object);

/* Whether some layer, or some object, of some map has each name. */
TP_MUST_CHECK bool tp_check_layer_names(struct tp_maps maps, struct tp_strings names,
                                        struct tp_error *err);
TP_MUST_CHECK bool tp_check_object_names(struct tp_maps maps, struct tp_strings names,
                                         struct tp_error *err);

#endif
