/* The tiles that play a sketch's parts, and the map that they make of it. */
#ifndef TP_GEN_ART_H
#define TP_GEN_ART_H

#include "base/text.h"
#include "edit/brush.h"
#include "edit/wang.h"
#include "gen/sketch.h"

extern const char *const tp_part_names[];

struct tp_cast { /* borrows from the map, whose first tileset must stay */
    struct tp_map *map;
    struct tp_brush brushes[TP_PARTS + 1];          /* TP_NOTHING's is of an empty cell */
    struct tp_found_terrain terrains[TP_PARTS + 1]; /* with no set, where there is none */
    bool is_builtin; /* so each tile is known to be as solid as its part */
};

/* `lists` are of the form "PART=BRUSH,PART=TERRAIN,...". A part that they leave out is played by
 * the tile or the terrain of its name, or else as a like part is, or else by nothing. That last is
 * an error for those in `needed`, which has a bit for each. */
TP_MUST_CHECK bool tp_cast_choose(struct tp_cast *art, struct tp_map *map, struct tp_strings lists,
                                  uint32_t needed, struct tp_error *err);

/* A terrain is first painted as a number that no tile has, and then dressed. */
static inline tp_tile tp_stand_in_for(int part)
{
    return (tp_tile)(TP_MAX_TILE - part);
}

/* TP_PARTS or more for a real tile. */
static inline uint32_t tp_part_of_stand_in(tp_tile tile)
{
    return (tp_tile)TP_MAX_TILE - tile;
}

/* The terrain that covers the whole of a tile, or 0. */
uint8_t tp_sole_terrain(const struct tp_terrain_set *set, const struct tp_fit *fit);

/* The likeliest tile that is wholly of the part's terrain, or TP_EMPTY. */
tp_tile tp_cast_whole_tile(const struct tp_cast *art, uint32_t part);

/* Has that tile play each of these parts, in place of its terrain. */
void tp_cast_do_without_edges(struct tp_cast *art, uint32_t parts);

/* Whether a tile of the map's plays some solid part, and no other. */
bool tp_cast_means_solid(const struct tp_cast *art, tp_tile tile);

bool tp_cast_has_terrains(const struct tp_cast *art);

/* Whether a wall ends in mid-cell, so that one which is a single cell thick would not show. */
static inline bool tp_cast_hides_thin_walls(const struct tp_cast *art)
{
    return art->terrains[TP_WALL].set && art->terrains[TP_WALL].set->type == TP_TERRAIN_CORNER;
}

/* Gives the art's map, which has no layers yet, all that the sketch holds. Where a tile cannot say
 * what the sketch means, a data layer "solid" does. */
TP_MUST_CHECK bool tp_realise(const struct tp_sketch *sketch, const struct tp_cast *art,
                              uint64_t seed, struct tp_error *err);

#endif
