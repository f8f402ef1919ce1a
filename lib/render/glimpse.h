/* Cells as a terminal can show them: a glyph and a few colours. */
#ifndef TP_RENDER_GLIMPSE_H
#define TP_RENDER_GLIMPSE_H

#include "render/art.h"
#include "render/render.h"

struct tp_glimpse { /* of a tile, or of a cell's tiles laid on one another; all zeros is nothing */
    tp_tile tile;   /* the topmost */
    uint32_t glyph; /* its own, or 0 */
    struct tp_rgba color;             /* its own */
    struct tp_rgba quarters[4];       /* of the picture, by rows */
    bool is_thing;                    /* it does not fill its cell */
    const struct tp_entry *animation; /* or NULL */
};

struct tp_glimpser { /* start as { .art = { .map = map } } */
    struct tp_art art;
    int64_t milliseconds; /* by which tiles are animated */
    TP_LIST(struct tp_glimpse) glimpses;
    struct tp_table places; /* among those, by tile */
};

/* A tile whose picture cannot be had gets a colour from its number. */
struct tp_glimpse tp_glimpse_tile(struct tp_glimpser *glimpser, tp_tile tile);

void tp_glimpse_lay(struct tp_glimpse *below, struct tp_glimpse above);

/* The colour of the whole, and one for a glyph that shows on it. */
struct tp_rgba tp_glimpse_paper(const struct tp_glimpse *glimpse);
struct tp_rgba tp_glimpse_ink(const struct tp_glimpse *glimpse);

/* Black or white. */
struct tp_rgba tp_contrast_to(struct tp_rgba paper);

void tp_glimpser_release(struct tp_glimpser *glimpser);

/* Writes the cells of a scene as glyphs, with rulers and a legend. */
TP_MUST_CHECK bool tp_write_chart(struct tp_map *map, const struct tp_render_options *options,
                                  bool in_color, struct tp_output *out, struct tp_error *err);

#endif
