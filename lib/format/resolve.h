/* For formats whose readers follow no references. */
#ifndef TP_FORMAT_RESOLVE_H
#define TP_FORMAT_RESOLVE_H

#include "format/format.h"
#include "model/object.h"

/* Takes sizes and counts from the real images. Every tileset must be embedded. */
TP_MUST_CHECK bool tp_measure_tilesets(const struct tp_map *map, struct tp_error *err);

/* Embeds every tileset and template, takes sizes from the real images, and gives each layer and
 * object an id. A map that has been through this is fit only for exporting. */
TP_MUST_CHECK bool tp_export_resolve(struct tp_map *map, struct tp_error *err);

/* Refuses an image that is held in the map itself. */
TP_MUST_CHECK bool tp_expect_image_file(const struct tp_image_ref *image, struct tp_error *err);

/* The part of its own image that a tile of a collection shows. */
static inline struct tp_rect tp_entry_part(const struct tp_entry *entry)
{
    return tp_rect_is_empty(entry->part) ? tp_rect_of_size(entry->image.size) : entry->part;
}

#endif
