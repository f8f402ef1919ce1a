/* The 47 ways in which a tile can join its eight neighbours, and the built-in tiles that have a
 * form for each. A shape has a bit for each direction, clockwise from north, and a corner counts
 * only if both sides beside it do. */
#ifndef TP_BASE_BLOB_H
#define TP_BASE_BLOB_H

#include "base/compiler.h"

enum { TP_BLOB_SHAPES = 47 };

static const uint8_t tp_blob_shapes[TP_BLOB_SHAPES] = {
    0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,  31,  64,  65,  68,
    69,  71,  80,  81,  84,  85,  87,  92,  93,  95,  112, 113, 116, 117, 119, 124,
    125, 127, 193, 197, 199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255
};

static inline uint8_t tp_blob_shape(unsigned joined)
{
    const unsigned twice = joined | joined << 8;
    return (uint8_t)(joined & (0x55 | (twice >> 1 & twice >> 7)));
}

/* Saved maps depend on these ids. */
static const struct tp_edged {
    int32_t plain, first;
    int32_t friend; /* beside which it has no edge: water runs under a bridge, and a wall into a
                       door */
    double radius;  /* of a corner, in pixels */
} tp_edged_tiles[] = { { 5, 32, 7, 7 }, { 9, 80, 10, 0 } };

enum { TP_EDGED_END = 80 + TP_BLOB_SHAPES };

/* NULL unless the built-in id is that of an edged form. */
static inline const struct tp_edged *tp_edged_tile(int32_t id)
{
    for (size_t i = 0; i < TP_COUNT(tp_edged_tiles); i++)
        if (id >= tp_edged_tiles[i].first && id < tp_edged_tiles[i].first + TP_BLOB_SHAPES)
            return &tp_edged_tiles[i];
    return NULL;
}

#endif
