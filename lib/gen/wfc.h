/* Fills a map by wave function collapse. A cell is filled if its lowest layer is empty, and what
 * the map holds already is kept and fitted to. */
#ifndef TP_GEN_WFC_H
#define TP_GEN_WFC_H

#include "edit/wang.h"
#include "gen/sample.h"

struct tp_wfc {
    uint64_t seed;
    int64_t effort;  /* in millions of steps; 0 for as much as suits the size */
    bool wraps;      /* both ways; otherwise it wraps as the map says */
    int32_t pattern; /* for a sample: the side of a window */
    enum tp_symmetry symmetry;
};

/* Makes the sample into a new map of this size, with its own tilesets and tile layers. */
TP_MUST_CHECK bool tp_wfc_regrow(struct tp_map *sample, struct tp_size size, struct tp_wfc wfc,
                                 struct tp_error *err);

/* Each of the sample's layers goes onto the map's of its name, which is made if need be; but the
 * lowest goes onto the lowest. The map must be finite. */
TP_MUST_CHECK bool tp_wfc_from_sample(struct tp_map *map, struct tp_map *sample, struct tp_wfc wfc,
                                      struct tp_error *err);

/* Fills the lowest layer of a finite map with tiles of the terrain's set. */
TP_MUST_CHECK bool tp_wfc_from_terrain(struct tp_map *map, struct tp_found_terrain terrain,
                                       struct tp_wfc wfc, struct tp_error *err);

#endif
