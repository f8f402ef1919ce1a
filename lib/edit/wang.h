/* A terrain set made ready for painting: which tiles show each arrangement of terrains. */
#ifndef TP_EDIT_WANG_H
#define TP_EDIT_WANG_H

#include "base/random.h"
#include "model/lookup.h"

/* A terrain's number in each byte, for the places clockwise from a cell's top edge. */
typedef uint64_t tp_pattern;

enum { TP_MAX_PAINTED_TERRAINS = 63 }; /* so that a set of them, with "none", is one word */

static inline uint8_t tp_pattern_at(tp_pattern pattern, unsigned place)
{
    return (uint8_t)(pattern >> 8 * place);
}

struct tp_candidate {
    tp_pattern pattern;
    tp_tile tile;
    double weight;
};

struct tp_wang { /* all zeros is an empty one */
    const struct tp_terrain_set *set;
    tp_tile first;   /* the map's number for the tileset's tile 0 */
    unsigned places; /* a bit for each that the set uses */
    bool has_gaps;   /* some tile has no terrain in one of those, so an empty cell fits beside it */
    TP_LIST(struct tp_candidate) candidates; /* by pattern */
    TP_LIST(tp_pattern) patterns;            /* each once */
    struct tp_table first_candidates;        /* by pattern */
    struct tp_table fits;                    /* by id */
};

struct tp_found_terrain {
    const struct tp_link *link;
    const struct tp_terrain_set *set;
    uint8_t number;
};

/* Takes a terrain's name, in any case, perhaps after its set's or its tileset's and a colon. */
TP_MUST_CHECK bool tp_find_terrain(struct tp_map *map, const char *name,
                                   struct tp_found_terrain *found, struct tp_error *err);

/* Release it even after a failure. */
TP_MUST_CHECK bool tp_wang_prepare(struct tp_wang *wang, struct tp_found_terrain terrain,
                                   struct tp_error *err);

void tp_wang_release(struct tp_wang *wang);

/* False for a tile that is not of the set. */
bool tp_wang_pattern_of(const struct tp_wang *wang, tp_tile tile, tp_pattern *pattern);

static inline bool tp_wang_has(const struct tp_wang *wang, tp_pattern pattern)
{
    return tp_table_get(&wang->first_candidates, pattern) != TP_ABSENT;
}

/* One of the tiles with this pattern, of which there must be some. */
tp_tile tp_wang_pick(const struct tp_wang *wang, tp_pattern pattern, uint64_t chance);

#endif
