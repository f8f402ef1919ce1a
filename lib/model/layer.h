/* Layers, and the objects and squares that some of them hold. */
#ifndef TP_MODEL_LAYER_H
#define TP_MODEL_LAYER_H

#include <math.h>

#include "model/tile.h"
#include "model/tileset.h"

enum tp_shape {
    TP_SHAPE_RECTANGLE,
    TP_SHAPE_ELLIPSE,
    TP_SHAPE_CAPSULE,
    TP_SHAPE_POINT,
    TP_SHAPE_POLYGON,
    TP_SHAPE_POLYLINE,
    TP_SHAPE_TEXT,
};

extern const char *const tp_shape_names[];

struct tp_label { /* what a text object shows */
    char *text, *font;
    int32_t pixel_size;
    struct tp_color color;
    bool wrap, bold, italic, underline, strikeout, kerning;
    enum tp_across { TP_TO_LEFT, TP_TO_CENTER, TP_TO_RIGHT, TP_JUSTIFIED } across;
    enum tp_down { TP_TO_TOP, TP_TO_MIDDLE, TP_TO_BOTTOM } down;
};

/* Measures are in Tiled's object space: pixels, except on isometric maps. */
enum { TP_VACANT = INT32_MIN }; /* the id of the blank that a removed object may leave for a time */

struct tp_object {
    struct tp_meta meta;
    int32_t id; /* 0 until it needs one */
    char *name, *class_name;
    char *template_path; /* supplies each field that is not stated */
    struct tp_vector position, size;
    double rotation; /* degrees clockwise about the position */
    double opacity;
    bool visible;
    tp_tile tile;
    enum tp_shape shape;
    TP_LIST(struct tp_vector) points; /* from the position */
    struct tp_label label;
};

enum { TP_MIN_SCALE = -16, TP_MAX_SCALE = 40 };

/* Its side is 2^scale, and its centre is that many times (i, j). */
struct tp_square {
    struct tp_meta meta;
    int64_t i, j;
    int32_t scale;
    tp_tile tile;
};

enum tp_layer_kind {
    TP_LAYER_TILES,
    TP_LAYER_DATA,
    TP_LAYER_OBJECTS,
    TP_LAYER_IMAGE,
    TP_LAYER_SQUARES,
    TP_LAYER_GROUP,
};

extern const char *const tp_layer_kind_names[];

enum tp_blend_mode {
    TP_BLEND_NORMAL,
    TP_BLEND_ADD,
    TP_BLEND_MULTIPLY,
    TP_BLEND_SCREEN,
    TP_BLEND_OVERLAY,
    TP_BLEND_DARKEN,
    TP_BLEND_LIGHTEN,
    TP_BLEND_COLOR_DODGE,
    TP_BLEND_COLOR_BURN,
    TP_BLEND_HARD_LIGHT,
    TP_BLEND_SOFT_LIGHT,
    TP_BLEND_DIFFERENCE,
    TP_BLEND_EXCLUSION,
};

/* How a Tiled file stores a layer's cells. The last three are base64 too. */
enum tp_encoding {
    TP_ENCODING_CSV,
    TP_ENCODING_XML,
    TP_ENCODING_BASE64,
    TP_ENCODING_GZIP,
    TP_ENCODING_ZLIB,
    TP_ENCODING_ZSTD,
};

extern const char *const tp_encoding_names[];

/* A glyph that the text format gave to a tile on one layer. */
struct tp_legend_line {
    uint32_t glyph;
    tp_tile tile;
    char *comment;
};

enum { TP_MAX_DIGITS = 30 }; /* in a column of the text format */

#define TP_NO_INTEGER INT32_MIN /* a data layer's "no value"; among reals it is NaN */

typedef TP_LIST(struct tp_rect) tp_rect_list;

/* A hash table of squares by their addresses. A look-up tries every scale and mostly misses, so
 * a miss reads only a byte of `tags`, which are few enough to stay in the processor's cache. */
struct tp_square_index {
    uint8_t *tags;    /* some bits of each slot's hash, or 0 for an empty slot */
    uint32_t *places; /* in the layer */
    size_t capacity;
    uint64_t scales; /* a bit for each that is in use, from the smallest there can be */
};

struct tp_squares { /* a TP_LIST */
    struct tp_square *items;
    size_t count, capacity;
    struct tp_square_index index; /* as tp_world_pause left it, if at all */
    uint64_t index_stamp;         /* of the count and the girth that it is good for */
};

struct tp_objects { /* a TP_LIST */
    struct tp_object *items;
    size_t count, capacity;
    struct tp_table places; /* by name and by id, as far as tp_map_find_object has got */
    size_t indexed;
};

struct tp_layer {
    struct tp_meta meta;
    enum tp_layer_kind kind;
    struct tp_layer *parent; /* the group that holds it, or NULL */
    int32_t id;              /* 0 until it needs one */
    char *name, *class_name;
    bool visible, locked;
    double opacity;
    struct tp_color tint;
    enum tp_blend_mode mode;
    struct tp_vector offset, parallax;
    struct tp_point shift; /* Tiled's obsolete x and y, which `area` already includes */

    /* Tile and data layers */
    struct tp_rect area;   /* the cells that are held, in rows; all others are empty */
    struct tp_rect needed; /* the part of those that is not slack, if there is any */
    union {
        void *cells;
        tp_tile *tiles;
        int32_t *integers;
        double *reals;
    };
    enum tp_numbers { TP_INTEGERS, TP_REALS } numbers;
    int32_t digits; /* how wide a column is, once the text format has written it as numbers */
    TP_LIST(struct tp_legend_line) legend;
    enum tp_encoding encoding;
    tp_rect_list chunks; /* as a Tiled file had them, if not as Tiled would cut them now */

    /* Object layers */
    struct tp_color color;
    enum tp_draw_order { TP_DRAW_TOP_DOWN, TP_DRAW_AS_LISTED } draw_order;
    struct tp_objects objects;

    /* Image layers */
    struct tp_image_ref image;
    bool repeat_x, repeat_y;

    /* Square layers */
    struct tp_squares squares;
};

/* A layer that belongs to no map yet, and has no cells. */
TP_MUST_CHECK struct tp_layer *tp_layer_new(enum tp_layer_kind kind, struct tp_error *err);

/* Accepts NULL. */
void tp_layer_free(struct tp_layer *layer);

static inline bool tp_layer_has_cells(const struct tp_layer *layer)
{
    return layer->kind == TP_LAYER_TILES || layer->kind == TP_LAYER_DATA;
}

static inline size_t tp_layer_cell_size(const struct tp_layer *layer)
{
    return layer->numbers == TP_REALS ? sizeof(double) : sizeof(tp_tile);
}

static inline tp_tile tp_layer_tile(const struct tp_layer *layer, struct tp_point at)
{
    return tp_rect_holds(layer->area, at) ? layer->tiles[tp_rect_index(layer->area, at.x, at.y)]
                                          : TP_EMPTY;
}

/* A data layer's value at a place in its array, or NaN. */
static inline double tp_layer_value(const struct tp_layer *layer, size_t index)
{
    if (layer->numbers == TP_REALS)
        return layer->reals[index];
    return layer->integers[index] == TP_NO_INTEGER ? NAN : (double)layer->integers[index];
}

/* A data layer's value, or NaN. */
static inline double tp_cell_value(const struct tp_layer *layer, struct tp_point cell)
{
    return tp_rect_holds(layer->area, cell)
               ? tp_layer_value(layer, tp_rect_index(layer->area, cell.x, cell.y))
               : NAN;
}

/* Both put a cell before an error, and return false. The second finds the first with that tile. */
bool tp_blame_cell(const struct tp_layer *layer, struct tp_point cell, struct tp_error *err);
bool tp_blame_tile(const struct tp_layer *layer, tp_tile tile, struct tp_error *err);

static inline bool tp_is_integer_value(double value)
{
    return value > TP_NO_INTEGER && value <= INT32_MAX && value == (int32_t)value;
}

/* Stores a value or NaN. A layer of integers becomes one of reals if it must. */
TP_MUST_CHECK bool tp_layer_set_value(struct tp_layer *layer, size_t index, double value,
                                      struct tp_error *err);

struct tp_extremes {
    double low, high; /* both NaN if there are no values */
};

struct tp_extremes tp_layer_extremes(const struct tp_layer *layer);

/* Leaves every cell of a data layer with no value. */
void tp_layer_clear_values(struct tp_layer *layer);

#define TP_CONFLICT "merge-conflict" /* the role of what a merge leaves to be resolved */

/* Whether the layer, or a group around it, has this `role` property. */
bool tp_layer_has_role(const struct tp_layer *layer, const char *role);

/* The least rectangle around a tile layer's tiles. */
struct tp_rect tp_layer_content(const struct tp_layer *layer);

/* Lists the blocks of this size that hold a tile, by rows. They are aligned to the layer's
 * shift, as Tiled's chunks are. */
TP_MUST_CHECK bool tp_layer_find_chunks(const struct tp_layer *layer, struct tp_size size,
                                        tp_rect_list *chunks, struct tp_error *err);

/* Forgets the glyphs lent to one tile or, given TP_EMPTY, to all. Lines with comments stay. */
void tp_layer_forget_glyphs(struct tp_layer *layer, tp_tile tile);

/* Both are appended with their defaults, and borrowed until the next one is. */
TP_MUST_CHECK struct tp_object *tp_layer_add_object(struct tp_layer *layer, struct tp_error *err);
TP_MUST_CHECK struct tp_square *tp_layer_add_square(struct tp_layer *layer, struct tp_error *err);

void tp_layer_close_vacancies(struct tp_layer *layer);

/* To be called when objects are removed, change places, or get other names, ids or templates.
 * Adding one and filling it in needs no call. */
void tp_layer_forget_objects(struct tp_layer *layer);

/* Reads "I,J". */
bool tp_square_parse_indices(struct tp_square *square, const char *text);

#endif
