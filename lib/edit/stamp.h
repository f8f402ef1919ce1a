/* Puts part of a map, or all of another, onto a map. */
#ifndef TP_EDIT_STAMP_H
#define TP_EDIT_STAMP_H

#include "edit/motion.h"

struct tp_stamping {
    struct tp_point corner;
    struct tp_turning turning;
    const tp_where *where;  /* of where things may go; may be NULL */
    struct tp_layer *layer; /* of the map; may be NULL */
    bool is_opaque;         /* empty cells erase what they land on */
};

/* Each layer goes onto the map's layer of its name and kind, which is made if need be; but the
 * lowest tile layer goes onto `layer`, if that is given. The prefab may be stamped again. */
TP_MUST_CHECK bool tp_stamp(struct tp_map *map, struct tp_map *prefab, struct tp_stamping stamping,
                            struct tp_error *err);

enum tp_taking { TP_COPY, TP_MOVE };

/* On all layers, or on only `layer`. An object goes if its middle is in the area. */
TP_MUST_CHECK bool tp_carry_area(struct tp_map *map, struct tp_rect area, enum tp_taking taking,
                                 struct tp_stamping stamping, struct tp_error *err);

#endif
