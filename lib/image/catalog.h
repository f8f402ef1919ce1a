/* A picture of tiles side by side, each above its number and its name. */
#ifndef TP_IMAGE_CATALOG_H
#define TP_IMAGE_CATALOG_H

#include "base/memory.h"
#include "image/image.h"

struct tp_exhibit {
    struct tp_image picture;
    int32_t id;
    const char *name; /* borrowed; may be NULL */
};

struct tp_gallery { /* the tiles of one tileset; all zeros is an empty one */
    TP_LIST(struct tp_exhibit) exhibits;
    const char *title; /* borrowed */
    int32_t first;     /* the number of the tile with id 0 */
    int32_t columns;   /* 0 for about a square */
};

void tp_gallery_release(struct tp_gallery *gallery);

/* The least size that every picture fits in. */
struct tp_size tp_gallery_tile_size(const struct tp_gallery *gallery);

/* Draws the galleries one under another. With a `scale` of 0, small tiles are enlarged until they
 * are easy to see. The caller frees the pixels. */
TP_MUST_CHECK bool tp_draw_catalog(struct tp_image *catalog, const struct tp_gallery *galleries,
                                   size_t count, int32_t scale, struct tp_error *err);

#endif
