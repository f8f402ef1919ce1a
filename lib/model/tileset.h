/* A tileset: pictures for tiles, what else is known of each, and how they fit together. */
#ifndef TP_MODEL_TILESET_H
#define TP_MODEL_TILESET_H

#include "base/color.h"
#include "base/rect.h"
#include "base/table.h"
#include "model/property.h"

/* An image file, or one held in the map itself. */
struct tp_image_ref {
    char *source;
    struct tp_size size;         /* as declared, if at all; the real image decides */
    struct tp_color transparent; /* pixels of this colour are not drawn */
    char *format;                /* of `data`, such as "png" */
    char *data;                  /* a whole image file, in base64 */
};

static inline bool tp_image_is_given(const struct tp_image_ref *image)
{
    return image->source || image->data;
}

struct tp_frame {
    int32_t id;
    int32_t milliseconds;
};

/* What a tileset says of one tile. A plain tile on a sheet needs no entry. Its name, glyph and
 * colour are the properties "name", "glyph" and "color". */
struct tp_entry {
    struct tp_meta meta;
    int32_t id;
    char *class_name;
    double probability;
    struct tp_image_ref image;
    struct tp_rect part; /* of that image; all zeros for the whole */
    TP_LIST(struct tp_frame) frames;
    struct tp_layer *collision; /* shapes, as an object layer; may be NULL */
};

/* Of one loop, in milliseconds. As in Tiled, a frame that lasts no time ends the animation. */
int64_t tp_animation_length(const struct tp_entry *entry);

struct tp_showtime {
    size_t frame;
    int64_t end; /* INT64_MAX if it never ends */
};

/* The entry must have frames. */
struct tp_showtime tp_animation_at(const struct tp_entry *entry, int64_t milliseconds);

struct tp_terrain { /* Tiled's Wang colour */
    struct tp_meta meta;
    char *name, *class_name;
    struct tp_color color;
    int32_t icon; /* a tile's id, or -1 */
    double probability;
};

enum { TP_FIT_PLACES = 8, TP_MAX_TERRAINS = 254 };

struct tp_fit { /* Tiled's Wang tile */
    int32_t id;
    uint8_t terrains[TP_FIT_PLACES]; /* clockwise from the top edge; from 1, or 0 for none */
};

struct tp_terrain_set { /* Tiled's Wang set */
    struct tp_meta meta;
    char *name, *class_name;
    enum tp_terrain_type { TP_TERRAIN_MIXED, TP_TERRAIN_CORNER, TP_TERRAIN_EDGE } type;
    int32_t icon;
    TP_LIST(struct tp_terrain) terrains;
    TP_LIST(struct tp_fit) fits;
};

/* The point of a tile object that its position names. After the first, by rows. */
enum tp_alignment {
    TP_ALIGN_UNSPECIFIED,
    TP_ALIGN_TOP_LEFT,
    TP_ALIGN_TOP,
    TP_ALIGN_TOP_RIGHT,
    TP_ALIGN_LEFT,
    TP_ALIGN_CENTER,
    TP_ALIGN_RIGHT,
    TP_ALIGN_BOTTOM_LEFT,
    TP_ALIGN_BOTTOM,
    TP_ALIGN_BOTTOM_RIGHT,
};

/* What Tiled notes in a file for its own use. */
struct tp_editor_notes {
    char *format_version, *tiled_version;
    char *export_target, *export_format;
};

struct tp_tileset {
    struct tp_meta meta;
    char *name, *class_name;
    struct tp_size tile_size;
    int32_t spacing, margin;
    int32_t count, columns;    /* as declared, if at all; the real image decides */
    struct tp_image_ref image; /* the sheet; a collection has an image in each entry instead */
    struct tp_point offset;
    struct tp_color background;
    enum tp_alignment alignment;
    enum tp_render_size { TP_RENDER_TILE_SIZE, TP_RENDER_GRID_SIZE } render_size;
    enum tp_fill_mode { TP_FILL_STRETCH, TP_FILL_KEEP_SHAPE } fill_mode;
    enum tp_editor_grid { TP_EDITOR_ORTHOGONAL, TP_EDITOR_ISOMETRIC } grid;
    struct tp_size grid_size;
    bool may_flip_h, may_flip_v, may_rotate, prefer_untransformed;
    struct tp_editor_notes notes;

    TP_LIST(struct tp_entry) entries; /* in the file's order, which is the palette's */
    struct tp_table entry_places;     /* by id */
    int32_t entry_end;                /* the highest id with an entry, plus 1 */
    struct tp_name_places {
        struct tp_table table; /* by a name's hash, the place to search up from */
        size_t count;          /* of the entries that it has got to */
    } name_places;
    TP_LIST(struct tp_terrain_set) terrain_sets;

    bool builtin;
    char *folder; /* that its paths start from, when it has a file of its own */
};

enum { TP_BUILTIN_SPAN = 1024 }; /* the ids that the built-in tileset reserves */

extern const char tp_builtin_name[];

/* The id of the first of a built-in tile's 47 edged forms, or 0 if it has none. */
int32_t tp_builtin_edges_of(int32_t id);

/* The tile of which this is an edged form, or else itself. A form has that tile's attributes. */
int32_t tp_builtin_plain(int32_t id);

TP_MUST_CHECK struct tp_tileset *tp_tileset_new(struct tp_error *err);
TP_MUST_CHECK struct tp_tileset *tp_tileset_new_builtin(struct tp_error *err);

/* Accepts NULL. */
void tp_tileset_free(struct tp_tileset *tileset);

/* Entries are borrowed, until the next one is made. NULL if the tile has none. */
struct tp_entry *tp_tileset_entry(const struct tp_tileset *tileset, int32_t id);
struct tp_entry *tp_tileset_entry_named(struct tp_tileset *tileset, const char *name);

/* To be called when an entry's name may have changed, unless it has just been appended. */
void tp_tileset_note_name(struct tp_tileset *tileset, const struct tp_entry *entry);

/* The same, for when any entries may have changed or moved. */
void tp_tileset_forget_names(struct tp_tileset *tileset);

/* The entry that speaks for a tile, which may be another's. */
static inline struct tp_entry *tp_tileset_entry_for(const struct tp_tileset *tileset, int32_t id)
{
    return tp_tileset_entry(tileset, tileset->builtin ? tp_builtin_plain(id) : id);
}

/* The tile's entry, which is appended if it has none. */
TP_MUST_CHECK struct tp_entry *tp_tileset_enter(struct tp_tileset *tileset, int32_t id,
                                                struct tp_error *err);

/* Makes an entry for a tile that has none, before those at the end that have higher ids. */
TP_MUST_CHECK struct tp_entry *tp_tileset_insert(struct tp_tileset *tileset, int32_t id,
                                                 struct tp_error *err);

/* Both are appended with their defaults, and borrowed until the next one is. */
TP_MUST_CHECK struct tp_terrain_set *tp_tileset_add_terrain_set(struct tp_tileset *tileset,
                                                                struct tp_error *err);
TP_MUST_CHECK struct tp_terrain *tp_terrain_set_add(struct tp_terrain_set *set,
                                                    struct tp_error *err);

/* `terrains` holds eight numbers joined by commas. */
TP_MUST_CHECK bool tp_terrain_set_add_fit(struct tp_terrain_set *set, int32_t id,
                                          const char *terrains, struct tp_error *err);

/* The columns and rows of whole tiles on a sheet of this many pixels. */
struct tp_size tp_tileset_layout(const struct tp_tileset *tileset, struct tp_size sheet);

/* Where a tile lies on a sheet of this many pixels; empty if it lies beyond it. */
struct tp_rect tp_tileset_part(const struct tp_tileset *tileset, struct tp_size sheet, int32_t id);

#endif
