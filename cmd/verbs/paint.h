/* What the files of mappaint's verbs share. */
#ifndef VERBS_PAINT_H
#define VERBS_PAINT_H

#include "cli/cli.h"
#include "edit/paint.h"

struct paint_args {
    const char *layer, *where;
    int64_t seed;

    /* Arguments */
    struct tp_point cell, other_cell;
    struct tp_rect area;
    struct tp_size size;
    const char *brush, *file, *name, *other; /* the last is a verb's second name, tile or place */
    struct tp_strings words;

    /* Options of some verbs */
    bool outline, by_sides, all_layers, upright, opaque, wraps, force;
    int64_t count, spacing, margin;
    double density;
    const char *legend, *fill, *place, *image, *class_name, *tile, *points, *text, *template;
    int rotate, flip, anchor, side, kind, shape, verge;
};

typedef bool paint_verb(struct tp_map *map, const void *parsed, struct tp_error *err);

paint_verb paint_set, paint_rect, paint_frame, paint_line, paint_ellipse, paint_polygon,
    paint_flood, paint_fill, paint_erase, paint_replace, paint_remap, paint_scatter, paint_ascii,
    paint_terrain, paint_autotile, paint_automap;
paint_verb paint_stamp, paint_copy, paint_move, paint_crop, paint_resize, paint_shift, paint_flip,
    paint_rotate, paint_join;
paint_verb layer_add, layer_remove, layer_rename, layer_move, layer_merge, layer_show, layer_hide;
paint_verb object_add, object_remove, object_move, tileset_add, tileset_remove, tileset_replace;

extern const char *const paint_shape_names[],
    *const paint_rotations[], *const paint_flips[], *const paint_anchors[],
                                                        *const paint_sides[],
                                                            *const paint_verges[],
                                                                *const paint_layer_kinds[];

/* A stroke, with what it borrows. */
struct painting {
    struct tp_stroke stroke;
    struct tp_brush brush;
    tp_where where;
    struct tp_figure figure;
};

/* Heeds --layer, --where, --seed and any brush. Call painting_end even after a failure. */
TP_MUST_CHECK bool painting_begin(struct painting *painting, struct tp_map *map,
                                  const struct paint_args *args, struct tp_error *err);

/* Returns `sound`. */
bool painting_end(struct painting *painting, bool sound);

/* Whether a word is points, as in "3,4" or "0,0;5,0;5,5". */
bool is_points(const char *word);

/* Appends them. */
TP_MUST_CHECK bool parse_points(const char *text, tp_point_list *points, struct tp_error *err);

#endif
