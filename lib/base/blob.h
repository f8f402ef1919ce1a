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

/* The built-in tiles' ids. Saved maps depend on them, and on those of the edged forms. */
enum tp_basic {
    TP_GRASS,
    TP_DESERT,
    TP_SWAMP,
    TP_FOREST,
    TP_MOUNTAIN,
    TP_WATER,
    TP_ROAD,
    TP_BRIDGE,
    TP_FLOOR,
    TP_WALL,
    TP_DOOR,
    TP_TREE,
    TP_BRICK,
    TP_SKY,
    TP_STAIRS,
    TP_CHEST,
    TP_KEY,
    TP_HERO,
    TP_ROOF,
    TP_SLATE,
    TP_PLASTER,
    TP_WINDOW,
    TP_FLOWERS,
    TP_CROPS,
    TP_FENCE,
    TP_WELL,
    TP_COBBLES,
    TP_SNOW,
    TP_BASIC_TILES
};

#define TP_ALL_BUT_GRASSY \
    (~(1U << TP_GRASS | 1U << TP_FLOWERS | 1U << TP_FOREST | 1U << TP_MOUNTAIN))

static const struct tp_edged {
    int32_t plain, first;
    uint32_t
        friends; /* a bit for each id beside which it has no edge, as water has none at a bridge */
    enum { TP_SHORE, TP_COPING, TP_VERGE, TP_WOOD_EDGE, TP_EAVES } strips; /* in edges.txt */
    double radius; /* of a corner, in pixels */
} tp_edged_tiles[] = {
    { TP_WATER, 32, 1U << TP_BRIDGE, TP_SHORE, 7 },
    { TP_WALL, 80, 1U << TP_DOOR, TP_COPING, 0 },
    { TP_ROAD, 128, TP_ALL_BUT_GRASSY, TP_VERGE, 7 },
    { TP_DESERT, 176, TP_ALL_BUT_GRASSY, TP_VERGE, 8 },
    { TP_SWAMP, 224, TP_ALL_BUT_GRASSY, TP_VERGE, 8 },
    { TP_FOREST, 272, 0, TP_WOOD_EDGE, 8 },
    { TP_ROOF, 320, 0, TP_EAVES, 0 },
    { TP_SLATE, 368, 0, TP_EAVES, 0 },
};

enum { TP_EDGED_END = 368 + TP_BLOB_SHAPES };

/* NULL unless the built-in id is that of an edged form. */
static inline const struct tp_edged *tp_edged_tile(int32_t id)
{
    for (size_t i = 0; i < TP_COUNT(tp_edged_tiles); i++)
        if (id >= tp_edged_tiles[i].first && id < tp_edged_tiles[i].first + TP_BLOB_SHAPES)
            return &tp_edged_tiles[i];
    return NULL;
}

#endif
