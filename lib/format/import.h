/* What the readers of other editors' levels share. Those editors think in pixels, and give each
 * layer a grid of its own; a map has one grid, and one tile a cell on each layer. */
#ifndef TP_FORMAT_IMPORT_H
#define TP_FORMAT_IMPORT_H

#include "format/format.h"
#include "format/json_spot.h"

/* A tileset that the map holds, and the map's number for its tile 0. */
struct tp_held_set {
    struct tp_tileset *tileset;
    tp_tile first;
};

/* A map in the making. Set `map`, and in the end call tp_import_release. */
struct tp_import {
    struct tp_map *map;
    struct tp_size pixels;          /* of the level, which need not be whole cells */
    bool has_cells;                 /* on any layer whose grid was offered */
    struct tp_held_set extras;      /* tiles that are on no sheet; grows, so it is added last */
    struct tp_table picture_places; /* ids among the extras, by a hash of the image and the part */
};

void tp_import_release(struct tp_import *import);

static inline struct tp_size tp_cells_to_cover(struct tp_size pixels, struct tp_size cell)
{
    return (struct tp_size){ (pixels.width + cell.width - 1) / cell.width,
                             (pixels.height + cell.height - 1) / cell.height };
}

/* Offers a layer's grid as the map's. The finest of any layer that has cells is taken, so that no
 * values are lost; failing that, the last that was offered. */
void tp_import_offer_grid(struct tp_import *import, struct tp_size cell, bool has_cells);

/* Gives the map enough cells of that grid to cover the level. */
TP_MUST_CHECK bool tp_import_set_size(struct tp_import *import, struct tp_size pixels,
                                      struct tp_error *err);

/* Tiles */

static inline tp_tile tp_mirrors(bool across, bool down)
{
    return (across ? TP_FLIP_H : 0) | (down ? TP_FLIP_V : 0);
}

/* By its place among the map's tilesets. */
static inline struct tp_held_set tp_held_set_at(const struct tp_map *map, size_t index)
{
    const struct tp_link *link = &map->links.items[index];
    return (struct tp_held_set){ link->tileset, (tp_tile)link->first };
}

/* Adds an empty tileset, numbered after the one before, which must have stopped growing. */
TP_MUST_CHECK bool tp_held_set_add(struct tp_map *map, const char *name, struct tp_held_set *atlas,
                                   struct tp_error *err);

/* Keeps this many numbers for its tiles, if the limits allow. */
TP_MUST_CHECK bool tp_held_set_reserve(struct tp_held_set atlas, int64_t count,
                                       struct tp_error *err);

/* Counts the tiles of a sheet, once its image, tile size, spacing and margin are set. The real
 * image's size replaces the declared one, where it is to be had. */
TP_MUST_CHECK bool tp_held_set_lay_out(const struct tp_map *map, struct tp_held_set atlas,
                                       struct tp_error *err);

/* Appends a tile that has an entry and nothing else. The entry is borrowed, until the next. */
TP_MUST_CHECK struct tp_entry *tp_import_add_extra(struct tp_import *import, tp_tile *tile,
                                                   struct tp_error *err);

/* A tile that shows any part of a sheet; it is one of the extras if it must be. It is TP_EMPTY
 * for an empty part, or for one that would have to be cut from an image that has no file. */
TP_MUST_CHECK bool tp_import_part(struct tp_import *import, struct tp_held_set atlas,
                                  struct tp_rect part, tp_tile *tile, struct tp_error *err);

/* A tile that shows a whole image file. `*size` is left as it was if that cannot be read. */
TP_MUST_CHECK bool tp_import_picture(struct tp_import *import, const char *path, tp_tile *tile,
                                     struct tp_size *size, struct tp_error *err);

/* Layers */

/* What all the layers that one of the editor's turns into have in common. */
struct tp_layer_style {
    const char *name;
    bool hidden;
    double opacity;
    struct tp_point offset;
    struct tp_vector parallax;
};

static inline struct tp_layer_style tp_plain_style(const char *name)
{
    return (struct tp_layer_style){ .name = name, .opacity = 1, .parallax = { 1, 1 } };
}

#define TP_TILES_SUFFIX ".tiles" /* names the layer that shows what another one holds */

/* Puts a layer on top, with `suffix` after its name and, if its kind has them, all its cells. */
TP_MUST_CHECK struct tp_layer *tp_import_layer(struct tp_import *import, enum tp_layer_kind kind,
                                               const struct tp_layer_style *style,
                                               const char *suffix, struct tp_error *err);

/* Adds a tile object or, given TP_EMPTY, a rectangle. It is borrowed, until the next is added. */
TP_MUST_CHECK struct tp_object *tp_import_object(struct tp_layer *layer, tp_tile tile,
                                                 struct tp_vector top_left, struct tp_vector size,
                                                 struct tp_error *err);

/* Properties */

/* Appends a property of this type or, if the value is not of it, of the value's own. An array is a
 * list and an object a class, and their members are offered the same type. Null is "". */
TP_MUST_CHECK struct tp_property *tp_import_property(struct tp_properties *properties,
                                                     const char *name, enum tp_type type,
                                                     const struct tp_spot *value,
                                                     struct tp_error *err);

/* The same for a member of an object, under its own key, unless it is absent. */
TP_MUST_CHECK bool tp_import_member(struct tp_properties *properties, const struct tp_spot *object,
                                    const char *key, struct tp_error *err);

TP_MUST_CHECK bool tp_import_color(struct tp_properties *properties, const char *name,
                                   struct tp_color color, struct tp_error *err);

/* Levels */

/* Cuts each name down to what follows its last slash, unless two would then be the same. */
TP_MUST_CHECK bool tp_levels_shorten_names(tp_level_list *levels, struct tp_error *err);

#endif
