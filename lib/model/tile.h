/* What a cell holds: a tile's number as Tiled counts them, with its flips in the top four bits. */
#ifndef TP_MODEL_TILE_H
#define TP_MODEL_TILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t tp_tile;

#define TP_EMPTY 0U
#define TP_FLIP_H 0x80000000U /* mirrors left and right */
#define TP_FLIP_V 0x40000000U /* mirrors top and bottom */
#define TP_FLIP_D                                                                                \
    0x20000000U               /* swaps x and y, before the others; on hexagons, turns 60 degrees \
                               */
#define TP_FLIP_R 0x10000000U /* on hexagons, turns 120 degrees */
#define TP_FLIPS 0xf0000000U

enum { TP_MAX_TILE = 0x0fffffff, TP_FLIPS_SIZE = sizeof "+hvdr", TP_TILE_SIZE = 16 };

static inline tp_tile tp_unflipped(tp_tile tile)
{
    return tile & ~TP_FLIPS;
}

/* The tile with `turn`, which is some of the first three flips, applied after its own. */
static inline tp_tile tp_tile_turned(tp_tile tile, tp_tile turn)
{
    if (turn & TP_FLIP_D)
        tile = ((tile & ~(TP_FLIP_H | TP_FLIP_V)) | (tile & TP_FLIP_H) >> 1 |
                (tile & TP_FLIP_V) << 1) ^
               TP_FLIP_D;
    return tile ^ (turn & (TP_FLIP_H | TP_FLIP_V));
}

/* Where a direction, numbered clockwise from north in eighths, points once it is flipped so. */
static inline unsigned tp_way_turned(unsigned way, tp_tile flips)
{
    way = flips & TP_FLIP_D ? 6 - way : way;
    way = flips & TP_FLIP_H ? 0 - way : way;
    return (flips & TP_FLIP_V ? 4 - way : way) % 8;
}

/* Writes "+hv" and the like, or "" for a tile with no flips. Returns the length. */
size_t tp_format_flips(char text[TP_FLIPS_SIZE], tp_tile tile);

/* The number and then the flips, as in "14+hv". Returns the length. */
size_t tp_format_tile(char text[TP_TILE_SIZE], tp_tile tile);

/* Adds the flips at the start of `text`, if there are any, and returns where they end. */
const char *tp_scan_flips(const char *text, tp_tile *tile);

/* Reads what tp_format_tile writes, or a number with the flips in it. Returns its end, or NULL. */
const char *tp_scan_tile(const char *text, tp_tile *tile);

/* A glyph is one character, but not a space, a bar or a control. Returns its length, or 0. */
size_t tp_scan_glyph(const char *text, uint32_t *glyph);

#endif
