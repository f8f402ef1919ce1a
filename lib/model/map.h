/* A map: all that a Tiled map holds, and our own additions. What it refers to in other files is
 * loaded when a job first needs it, which is why look-ups take a map that is not const. */
#ifndef TP_MODEL_MAP_H
#define TP_MODEL_MAP_H

#include "model/grid.h"
#include "model/layer.h"

/* A map's use of a tileset. */
struct tp_link {
    struct tp_meta meta;
    int32_t first;              /* the map's number for the tile with id 0 */
    char *source;               /* NULL when the map holds the tileset itself */
    struct tp_tileset *tileset; /* with a source, NULL until it is needed */
    char *embedded_from;        /* the source that it had before an edit changed it */
};

struct tp_template {
    char *path;   /* absolute */
    char *folder; /* that its own paths start from: once it is loaded, the map's */
    struct tp_object object;
    struct tp_link link; /* gives the object's tile its meaning */
};

/* How references are followed. The model knows no file formats, so lib/format supplies this. */
struct tp_loader {
    struct tp_tileset *(*load_tileset)(const char *path, struct tp_error *err);
    bool (*load_template)(struct tp_template *loaded, struct tp_error *err);
    bool (*measure_image)(const struct tp_image_ref *image, const char *folder,
                          struct tp_size *size, struct tp_error *err);
};

enum tp_render_order { TP_RIGHT_DOWN, TP_RIGHT_UP, TP_LEFT_DOWN, TP_LEFT_UP };

enum { TP_CHUNK_SIDE = 16 }; /* infinite maps grow, and are measured, in blocks of this size */

struct tp_map {
    struct tp_meta meta;
    struct tp_grid grid;
    bool infinite;
    enum tp_render_order render_order;
    char *class_name;
    struct tp_color background;
    struct tp_vector parallax_origin;
    int32_t compression_level;
    int32_t next_layer_id, next_object_id; /* 0 for the highest id plus 1 */
    struct tp_size chunk_size;
    struct tp_editor_notes notes;
    /* From here on, nothing is a field of the schema. */
    char *opening_comment, *size_comment, *closing_comment;

    struct tp_links { /* a TP_LIST */
        struct tp_link *items;
        size_t count, capacity;
        size_t ascending; /* so many at the start are known to be in the order of their numbers */
    } links;
    TP_LIST(struct tp_layer *) layers; /* lowest first, and each group before what it holds */

    char *path;          /* of the file that it was read from, absolute; or NULL */
    char *folder;        /* that its paths start from */
    bool folder_guessed; /* because the map came down a pipe */
    bool allows_slack;
    struct tp_batch *batch;  /* borrowed, while a run of small edits lasts; or NULL */
    TP_LIST(char *) sources; /* further files that it was read from, by absolute path */
    const struct tp_loader *loader;
    TP_LIST(struct tp_template *) templates; /* those loaded so far */
    struct tp_table template_places;         /* by the hash of the path */
    struct tp_table name_links;              /* see tp_map_index_names */
};

struct tp_placed_map { /* a level of a world, or a map alone at 0,0 */
    struct tp_map *map;
    struct tp_pixel place;
};

struct tp_maps { /* borrowed */
    const struct tp_placed_map *items;
    size_t count;
};

/* The caller owns the result, which has no size, tilesets or layers yet. */
TP_MUST_CHECK struct tp_map *tp_map_new(const char *folder, const struct tp_loader *loader,
                                        struct tp_error *err);

void tp_link_release(struct tp_link *link);

/* Both accept NULL. */
void tp_map_free(struct tp_map *map);
void tp_template_free(struct tp_template *loaded);

TP_MUST_CHECK bool tp_map_add_source(struct tp_map *map, const char *path, struct tp_error *err);

/* Holds a size in cells to the limits. */
TP_MUST_CHECK bool tp_check_size(struct tp_size size, struct tp_error *err);

/* Holds a rectangle that a user gave to the limits, and refuses an empty one. */
TP_MUST_CHECK bool tp_check_cells(struct tp_rect cells, struct tp_error *err);

/* Reads "X,Y" as one cell, or "X,Y,W,H". */
TP_MUST_CHECK bool tp_parse_cells(const char *text, struct tp_rect *cells, struct tp_error *err);

/* Says that the cells lie outside a map with these bounds. Returns false. */
bool tp_fail_outside(struct tp_rect cells, struct tp_rect bounds, struct tp_error *err);

/* The cells of the map. For an infinite one, that is the blocks that hold tiles, or one cell. */
TP_MUST_CHECK bool tp_map_bounds(const struct tp_map *map, struct tp_rect *bounds,
                                 struct tp_error *err);

/* The same, but for an infinite one the least rectangle around its tiles. */
TP_MUST_CHECK bool tp_map_content(const struct tp_map *map, struct tp_rect *content,
                                  struct tp_error *err);

extern const char *const tp_wrap_names[]; /* by the bits of tp_map_wrapped_axes */

/* Reads the attribute "wrap" as 1 for x, plus 2 for y. */
TP_MUST_CHECK bool tp_map_wrapped_axes(const struct tp_map *map, int *axes, struct tp_error *err);

/* The highest id in use, plus 1. */
int32_t tp_map_free_layer_id(const struct tp_map *map);
int32_t tp_map_free_object_id(const struct tp_map *map);

/* Each gives an id to those that have none, and sets the counter. One that is behind stays as it
 * was found, unless it has to be used. */
void tp_map_number_layers(struct tp_map *map);
void tp_map_number_objects(struct tp_map *map);

/* Gives the counter's id, and moves it on as far as ids go. */
static inline int32_t tp_take_id(int32_t *next)
{
    const int32_t id = TP_MIN(*next, INT32_MAX - 1);
    *next = id + 1;
    return id;
}

/* Respells every relative path for a file in `folder`. After a failure some are and some not. */
TP_MUST_CHECK bool tp_map_rebase(struct tp_map *map, const char *folder, struct tp_error *err);
TP_MUST_CHECK bool tp_tileset_rebase(struct tp_tileset *tileset, const char *from, const char *to,
                                     struct tp_error *err);
TP_MUST_CHECK bool tp_template_rebase(struct tp_template *loaded, const char *folder,
                                      struct tp_error *err);

/* Adds what to try to an error about a file that the map refers to. Returns false. */
bool tp_map_hint_missing(const struct tp_map *map, struct tp_error *err);

/* Layers. Each is borrowed: valid until it is removed or the map is freed. */

/* Puts a new layer on top. `parent` is NULL, or a group that holds or is the top layer. */
TP_MUST_CHECK struct tp_layer *tp_map_add_layer(struct tp_map *map, enum tp_layer_kind kind,
                                                const char *name, struct tp_layer *parent,
                                                struct tp_error *err);

/* Gives a layer that has no cells yet an array of zeros, if the limits allow. */
TP_MUST_CHECK bool tp_map_allocate_cells(const struct tp_map *map, struct tp_layer *layer,
                                         struct tp_rect area, struct tp_error *err);

/* Enlarges the layer's area, if it must, to hold these cells too. New cells are empty. */
TP_MUST_CHECK bool tp_map_grow_layer(const struct tp_map *map, struct tp_layer *layer,
                                     struct tp_rect cells, struct tp_error *err);

/* While it is allowed, an infinite map's layers grow by more than they must, so that many small
 * steps outward do not each copy them. Nothing else may go by their areas meanwhile. */
TP_MUST_CHECK bool tp_map_allow_slack(struct tp_map *map, bool allows, struct tp_error *err);

/* Takes a name or, to tell namesakes apart, "GROUP/NAME" or "#ID". NULL is the lowest tile layer.
 */
TP_MUST_CHECK struct tp_layer *tp_map_find_layer(const struct tp_map *map, const char *name,
                                                 struct tp_error *err);

/* Its own, or else the one that it would be given, and answers to. */
int32_t tp_map_layer_id(const struct tp_map *map, const struct tp_layer *layer);

/* The topmost layer of this kind and name, or NULL. */
struct tp_layer *tp_map_layer_named(const struct tp_map *map, enum tp_layer_kind kind,
                                    const char *name);

TP_MUST_CHECK bool tp_layer_expect(const struct tp_layer *layer, enum tp_layer_kind kind,
                                   struct tp_error *err);

/* In pixels, with those of the groups around it. */
struct tp_vector tp_layer_total_offset(const struct tp_layer *layer);

/* That of the lowest tile layer, which is where the map's cells are taken to be. */
struct tp_vector tp_map_ground_offset(const struct tp_map *map);

#endif
