/* The sizes that tilepipe(7) promises to handle. Anything larger is refused before it is
 * allocated, so arithmetic on sizes within these cannot overflow. */
#ifndef TP_BASE_LIMITS_H
#define TP_BASE_LIMITS_H

enum {
    TP_MAX_SIDE = 1 << 15, /* cells on a map's side, and pixels on a tile's */
    TP_MAX_LAYER_CELLS = 1 << 28,
    TP_MAX_MAP_CELLS = 1 << 30,
    TP_MAX_LAYERS = 1 << 12,
    TP_MAX_DEPTH = 64,           /* of groups, and of properties */
    TP_MAX_COORDINATE = 1 << 29, /* of a cell, either side of 0 */
    TP_MAX_IMAGE_PIXELS = 1 << 28,
    TP_MAX_PICTURE_SIDE = 1 << 22, /* of a picture that is written */
    TP_MAX_LINE = 1 << 28,         /* bytes in a line of text */
};

#endif
