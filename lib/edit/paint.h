/* Puts tiles on a layer. What lies off a finite map is left out, and an infinite one grows. */
#ifndef TP_EDIT_PAINT_H
#define TP_EDIT_PAINT_H

#include "edit/shape.h"
#include "edit/where.h"

/* Cuts the cells down to those that can be painted, and makes the layer hold them. It is an error
 * if none can be. */
TP_MUST_CHECK bool tp_paint_prepare(const struct tp_map *map, struct tp_layer *layer,
                                    struct tp_rect *cells, struct tp_error *err);

struct tp_stroke { /* all borrowed */
    struct tp_map *map;
    struct tp_layer *layer;
    const struct tp_brush *brush;
    const tp_where *where; /* is judged before anything is painted; may be NULL */
    uint64_t seed;
};

TP_MUST_CHECK bool tp_paint(const struct tp_stroke *stroke, const struct tp_figure *figure,
                            struct tp_error *err);

/* Paints the cells that are joined to this one by sides, and have its kind of tile. */
TP_MUST_CHECK bool tp_paint_flood(const struct tp_stroke *stroke, struct tp_point start,
                                  struct tp_error *err);

TP_MUST_CHECK bool tp_paint_rect(struct tp_map *map, struct tp_layer *layer, struct tp_rect cells,
                                 tp_tile tile, struct tp_error *err);

/* Paints over each cell of the kind, keeping its flips unless the kind has some. */
TP_MUST_CHECK bool tp_paint_replace(const struct tp_stroke *stroke, struct tp_kind old,
                                    struct tp_error *err);

/* Changes each tile that the table has, with or without its flips. The brush is not used. */
TP_MUST_CHECK bool tp_paint_remap(const struct tp_stroke *stroke, const struct tp_table *table,
                                  struct tp_error *err);

/* What that does to one tile. */
tp_tile tp_remapped(const struct tp_table *table, tp_tile tile);

struct tp_scatter {
    size_t count;    /* exactly so many cells; or if 0, */
    double density;  /* each with this chance */
    int32_t spacing; /* the least distance between two, in rows or columns */
};

TP_MUST_CHECK bool tp_paint_scatter(const struct tp_stroke *stroke, struct tp_scatter scatter,
                                    struct tp_error *err);

#endif
