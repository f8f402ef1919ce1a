/* Painting with tiles that must fit their neighbours. */
#ifndef TP_EDIT_TERRAIN_H
#define TP_EDIT_TERRAIN_H

#include "edit/paint.h"
#include "edit/wang.h"

/* Where the change from one terrain to the next is drawn: on the painted cells, or on those around
 * them. The usual is inside for edge sets, so that a line is a road, and outside for the rest. */
enum tp_verge { TP_VERGE_USUAL, TP_VERGE_INSIDE, TP_VERGE_OUTSIDE };

/* None of these uses the stroke's brush. */

/* Neighbours whose tiles are of the set are mended to fit, and all others are left alone. */
TP_MUST_CHECK bool tp_paint_terrain(const struct tp_stroke *stroke, const struct tp_figure *figure,
                                    struct tp_found_terrain terrain, enum tp_verge verge,
                                    struct tp_error *err);

struct tp_wardrobe_item { /* a plain tile, and the terrain that it stands for */
    struct tp_kind plain;
    struct tp_found_terrain terrain;
};

/* The terrains are all of one set. Where two meet, the later lies on the earlier. */
TP_MUST_CHECK bool tp_dress_with_terrain(const struct tp_stroke *stroke,
                                         const struct tp_wardrobe_item *items, size_t count,
                                         struct tp_error *err);

/* A run of 16 or 47 tiles, one for each way of joining 4 or 8 neighbours. */
struct tp_sheet_dress {
    struct tp_kind plain;
    uint32_t friends; /* of a built-in tile: a bit for the id of each other that it joins */
    tp_tile first;
    size_t count;
    tp_tile basic; /* the map's number for the built-in id 0, if there are friends */
};

/* Gives each cell in the area that is plain, or one of the run, the form that fits it. */
TP_MUST_CHECK bool tp_dress_with_sheet(const struct tp_stroke *stroke, struct tp_sheet_dress dress,
                                       struct tp_rect area, struct tp_error *err);

/* The same for the built-in tiles that have edged forms. With TP_EMPTY it does all of them. */
TP_MUST_CHECK bool tp_dress_builtin(const struct tp_stroke *stroke, tp_tile only,
                                    struct tp_rect area, struct tp_error *err);

#endif
