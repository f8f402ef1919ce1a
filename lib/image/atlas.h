/* Lays tiles out on a sheet, in rows. */
#ifndef TP_IMAGE_ATLAS_H
#define TP_IMAGE_ATLAS_H

#include "image/image.h"

/* Copies a part of one image to a place in another. What lies outside either is left out. */
void tp_image_paste(const struct tp_image *to, struct tp_point corner, const struct tp_image *from,
                    struct tp_rect part);

bool tp_image_is_blank(const struct tp_image *image);

/* The columns and rows for this many tiles. With 0 for `columns` they make about a square. */
struct tp_size tp_layout_for(size_t count, int32_t columns);

struct tp_atlas {          /* set the first three members; free the image's pixels */
    struct tp_size tile;   /* in pixels */
    struct tp_size layout; /* in tiles */
    int32_t border;        /* pixels around each tile that are its own */
    struct tp_image image;
};

/* Makes the image, which is transparent. */
TP_MUST_CHECK bool tp_atlas_allocate(struct tp_atlas *atlas, struct tp_error *err);

/* Of the tile itself, inside its border. */
struct tp_point tp_atlas_corner(const struct tp_atlas *atlas, size_t place);

/* A picture that is smaller than a tile stands at the bottom left, as it would in a cell. */
void tp_atlas_put(const struct tp_atlas *atlas, size_t place, const struct tp_image *picture);

/* Fills each tile's border with the nearest of its pixels. */
void tp_atlas_extrude(const struct tp_atlas *atlas);

#endif
