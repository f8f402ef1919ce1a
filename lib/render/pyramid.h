/* A picture as the zoomable tiles of a web map, and a page that shows them. */
#ifndef TP_RENDER_PYRAMID_H
#define TP_RENDER_PYRAMID_H

#include "image/png_write.h"
#include "render/shot.h"

struct tp_pyramid_tile {
    int32_t zoom, x, y; /* zoom 0 is one tile, and the highest has the picture's own pixels */
};

/* Is called on many threads at once. */
typedef bool tp_tile_saver(void *context, struct tp_pyramid_tile tile, const struct tp_output *png,
                           struct tp_error *err);

/* The picture is painted once, and only a few tiles of each zoom are held at a time. */
TP_MUST_CHECK bool tp_write_pyramid(const struct tp_picture *picture, struct tp_png_manner manner,
                                    tp_tile_saver *save, void *context, struct tp_error *err);

/* It looks for the tiles beside itself, as ZOOM/X/Y.png, and labels the objects that have names. */
TP_MUST_CHECK bool tp_write_pyramid_page(struct tp_shot *shot, struct tp_maps maps,
                                         const struct tp_showing *showing, const char *title,
                                         struct tp_output *out, struct tp_error *err);

#endif
