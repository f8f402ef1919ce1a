/* The tables behind field.h. Rows stand in the order in which Tiled writes the attributes. */
#include "base/limits.h"
#include "model/field.h"
#include "model/map.h"

/* A row begins with one of these. THING is the struct being described. */
#define FIELD(name_, member, kind_, parts_) \
    .name = (name_), .offset = offsetof(THING, member), .kind = TP_FIELD_##kind_, .parts = (parts_)
#define ONE(name_, member, kind_) FIELD(name_, member, kind_, 1)
#define PAIR(name_, member, kind_) FIELD(name_, member, kind_, 2)
#define SIZE(name_, member) PAIR(name_, member, INT), .separator = 'x'
#define CHOICE(name_, member, words_) ONE(name_, member, ENUM), .words = (words_)

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define FROM(low_, high_) .low = (low_), .high = (high_)
#define ANY_ID FROM(0, INT32_MAX - 1)
#define ANY_PLACE FROM(-1e15, 1e15)
#define DECLARED .weight = TP_DECLARED
#define CLERICAL .weight = TP_CLERICAL
#define TILED(...) .tiled = { __VA_ARGS__ }
#define INSIDE(element, ...) .tiled_element = (element), TILED(__VA_ARGS__)

/* clang-format off */
#define NOTE_FIELDS(...)                                                                           \
    { ONE("tiled-format", notes.format_version, STRING), CLERICAL,                                 \
      TILED("version"), __VA_ARGS__ },                                                             \
    { ONE("tiled-version", notes.tiled_version, STRING), CLERICAL,                                 \
      TILED("tiledversion"), __VA_ARGS__ }

#define EXPORT_FIELDS(...)                                                                         \
    { ONE("export-target", notes.export_target, PATH), DECLARED,                                   \
      INSIDE("editorsettings/export", "target"), __VA_ARGS__ },                                    \
    { ONE("export-format", notes.export_format, STRING), DECLARED,                                 \
      INSIDE("editorsettings/export", "format"), __VA_ARGS__ }

#define IMAGE_FIELDS(...)                                                                          \
    { ONE("image-format", image.format, STRING), DECLARED,                                         \
      INSIDE("image", "format"), __VA_ARGS__ },                                                    \
    { ONE("image", image.source, PATH), INSIDE("image", "source"), __VA_ARGS__ },                  \
    { ONE("transparent", image.transparent, COLOR), INSIDE("image", "trans"), __VA_ARGS__ },       \
    { SIZE("image-size", image.size), DECLARED, INSIDE("image", "width", "height"), __VA_ARGS__ }, \
    { ONE("image-data", image.data, STRING), __VA_ARGS__ }

#define THING struct tp_map
static const struct tp_field map_fields[] = {
    NOTE_FIELDS(),
    { ONE("class", class_name, STRING), TILED("class") },
    { CHOICE("orientation", grid.orientation, tp_orientation_names), TILED("orientation") },
    { CHOICE("render-order", render_order, WORDS("right-down", "right-up", "left-down", "left-up")),
      TILED("renderorder") },
    { ONE("compression-level", compression_level, INT), CLERICAL, TILED("compressionlevel") },
    { SIZE("size", grid.size), .headed = true, .fixed = true, TILED("width", "height") },
    { SIZE("tile-size", grid.tile_size), FROM(1, TP_MAX_SIDE), TILED("tilewidth", "tileheight") },
    { ONE("infinite", infinite, BOOL), .fixed = true, TILED("infinite") },
    { ONE("hex-side", grid.hex_side, INT), FROM(0, TP_MAX_SIDE), TILED("hexsidelength") },
    { CHOICE("stagger-axis", grid.stagger_axis, tp_axis_names), TILED("staggeraxis") },
    { CHOICE("stagger-index", grid.stagger_index, tp_parity_names), TILED("staggerindex") },
    { PAIR("skew", grid.skew, INT), FROM(-TP_MAX_SIDE, TP_MAX_SIDE), TILED("skewx", "skewy") },
    { PAIR("parallax-origin", parallax_origin, REAL), ANY_PLACE,
      TILED("parallaxoriginx", "parallaxoriginy") },
    { ONE("background", background, COLOR), TILED("backgroundcolor") },
    { ONE("next-layer-id", next_layer_id, INT), CLERICAL, ANY_ID, TILED("nextlayerid") },
    { ONE("next-object-id", next_object_id, INT), CLERICAL, ANY_ID, TILED("nextobjectid") },
    { SIZE("chunk-size", chunk_size), CLERICAL, FROM(1, TP_MAX_SIDE),
      INSIDE("editorsettings/chunksize", "width", "height") },
    EXPORT_FIELDS(),
    { 0 }
};
const struct tp_schema tp_map_schema = { "map", map_fields, &(const THING){
    .grid = { .tile_size = { 16, 16 }, .stagger_axis = TP_AXIS_Y },
    .compression_level = -1,
    .chunk_size = { TP_CHUNK_SIDE, TP_CHUNK_SIDE },
} };
#undef THING

#define THING struct tp_link
static const struct tp_field link_fields[] = {
    { ONE("first", first, INT), CLERICAL, FROM(1, TP_MAX_TILE), .fixed = true, TILED("firstgid") },
    { ONE("source", source, PATH), .fixed = true, TILED("source") },
    { 0 }
};
const struct tp_schema tp_link_schema = { "tileset", link_fields, &(const THING){ .first = 1 } };
#undef THING

#define THING struct tp_tileset
static const struct tp_field tileset_fields[] = {
    NOTE_FIELDS(),
    { ONE("name", name, STRING), .headed = true, TILED("name") },
    { ONE("class", class_name, STRING), TILED("class") },
    { SIZE("tile-size", tile_size), FROM(0, TP_MAX_SIDE), TILED("tilewidth", "tileheight") },
    { ONE("spacing", spacing, INT), FROM(0, TP_MAX_SIDE), TILED("spacing") },
    { ONE("margin", margin, INT), FROM(0, TP_MAX_SIDE), TILED("margin") },
    { ONE("count", count, INT), DECLARED, FROM(0, TP_MAX_TILE), TILED("tilecount") },
    { ONE("columns", columns, INT), DECLARED, TILED("columns") },
    { ONE("background", background, COLOR), TILED("backgroundcolor") },
    { CHOICE("object-alignment", alignment,
             WORDS("unspecified", "topleft", "top", "topright", "left", "center", "right",
                   "bottomleft", "bottom", "bottomright")), TILED("objectalignment") },
    { CHOICE("render-size", render_size, WORDS("tile", "grid")), TILED("tilerendersize") },
    { CHOICE("fill-mode", fill_mode, WORDS("stretch", "preserve-aspect-fit")), TILED("fillmode") },
    EXPORT_FIELDS(),
    { PAIR("offset", offset, INT), FROM(-TP_MAX_PICTURE_SIDE, TP_MAX_PICTURE_SIDE),
      INSIDE("tileoffset", "x", "y") },
    { CHOICE("grid", grid, WORDS("orthogonal", "isometric")), INSIDE("grid", "orientation") },
    { SIZE("grid-size", grid_size), INSIDE("grid", "width", "height") },
    { ONE("may-flip-h", may_flip_h, BOOL), INSIDE("transformations", "hflip") },
    { ONE("may-flip-v", may_flip_v, BOOL), INSIDE("transformations", "vflip") },
    { ONE("may-rotate", may_rotate, BOOL), INSIDE("transformations", "rotate") },
    { ONE("prefer-untransformed", prefer_untransformed, BOOL),
      INSIDE("transformations", "preferuntransformed") },
    IMAGE_FIELDS(),
    { 0 }
};
const struct tp_schema tp_tileset_schema = { "tileset", tileset_fields, &(const THING){
    .name = NULL,
} };
#undef THING

#define THING struct tp_entry
static const struct tp_field entry_fields[] = {
    { ONE("id", id, INT), CLERICAL, .headed = true, .fixed = true, TILED("id") },
    { ONE("class", class_name, STRING), TILED("type") },
    { FIELD("part", part, INT, 4), FROM(0, TP_MAX_IMAGE_PIXELS),
      TILED("x", "y", "width", "height") },
    { ONE("probability", probability, REAL), TILED("probability") },
    IMAGE_FIELDS(),
    { PAIR("frames", frames, INT), .repeats = true },
    { 0 }
};
const struct tp_schema tp_entry_schema = { "tile", entry_fields, &(const THING){
    .probability = 1,
} };
#undef THING

#define THING struct tp_terrain_set
static const struct tp_field terrain_set_fields[] = {
    { ONE("name", name, STRING), .headed = true, TILED("name") },
    { ONE("class", class_name, STRING), TILED("class") },
    { CHOICE("type", type, WORDS("mixed", "corner", "edge")), TILED("type") },
    { ONE("icon", icon, INT), TILED("tile") },
    { 0 }
};
const struct tp_schema tp_terrain_set_schema = { "terrain set", terrain_set_fields, &(const THING){
    .icon = -1,
} };
#undef THING

#define THING struct tp_terrain
static const struct tp_field terrain_fields[] = {
    { ONE("name", name, STRING), .headed = true, TILED("name") },
    { ONE("class", class_name, STRING), TILED("class") },
    { ONE("color", color, COLOR), TILED("color") },
    { ONE("icon", icon, INT), TILED("tile") },
    { ONE("probability", probability, REAL), TILED("probability") },
    { 0 }
};
const struct tp_schema tp_terrain_schema = { "terrain", terrain_fields, &(const THING){
    .icon = -1,
    .probability = 1,
} };
#undef THING
/* clang-format on */

static bool has_cells(const void *layer)
{
    return tp_layer_has_cells(layer);
}

static bool has_tiles(const void *layer)
{
    return ((const struct tp_layer *)layer)->kind == TP_LAYER_TILES;
}

static bool has_values(const void *layer)
{
    return ((const struct tp_layer *)layer)->kind == TP_LAYER_DATA;
}

static bool has_objects(const void *layer)
{
    return ((const struct tp_layer *)layer)->kind == TP_LAYER_OBJECTS;
}

static bool has_image(const void *layer)
{
    return ((const struct tp_layer *)layer)->kind == TP_LAYER_IMAGE;
}

static bool has_points(const void *object)
{
    const enum tp_shape shape = ((const struct tp_object *)object)->shape;
    return shape == TP_SHAPE_POLYGON || shape == TP_SHAPE_POLYLINE;
}

static bool has_text(const void *object)
{
    return ((const struct tp_object *)object)->shape == TP_SHAPE_TEXT;
}

/* clang-format off */
const char *const tp_encoding_names[] = { "csv", "xml", "base64", "gzip", "zlib", "zstd", NULL };

#define THING struct tp_layer
static const struct tp_field layer_fields[] = {
    { ONE("color", color, COLOR), .applies = has_objects, TILED("color") },
    { CHOICE("draw-order", draw_order, WORDS("topdown", "index")), .applies = has_objects,
      TILED("draworder") },
    { ONE("id", id, INT), CLERICAL, ANY_ID, TILED("id") },
    { ONE("name", name, STRING), .headed = true, TILED("name") },
    { ONE("class", class_name, STRING), TILED("class") },
    { PAIR("shift", shift, INT), CLERICAL, FROM(-TP_MAX_COORDINATE, TP_MAX_COORDINATE),
      .fixed = true, TILED("x", "y") },
    { FIELD("area", area, INT, 4), CLERICAL, .applies = has_cells, .headed = true, .fixed = true },
    { ONE("visible", visible, BOOL), TILED("visible") },
    { ONE("locked", locked, BOOL), TILED("locked") },
    { ONE("opacity", opacity, REAL), TILED("opacity") },
    { ONE("tint", tint, COLOR), TILED("tintcolor") },
    { PAIR("offset", offset, REAL), ANY_PLACE, TILED("offsetx", "offsety") },
    { PAIR("parallax", parallax, REAL), ANY_PLACE, TILED("parallaxx", "parallaxy") },
    { CHOICE("mode", mode,
             WORDS("normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
                   "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
                   "exclusion")), TILED("mode") },
    { CHOICE("numbers", numbers, WORDS("integer", "real")), CLERICAL, .applies = has_values,
      .fixed = true },
    { ONE("digits", digits, INT), CLERICAL, FROM(0, TP_MAX_DIGITS), .applies = has_cells,
      .headed = true },
    { CHOICE("encoding", encoding, tp_encoding_names), CLERICAL, .applies = has_tiles },
    { FIELD("chunks", chunks, INT, 4), CLERICAL, FROM(-TP_MAX_COORDINATE, TP_MAX_COORDINATE),
      .repeats = true, .applies = has_tiles, .fixed = true },
    { ONE("repeat-x", repeat_x, BOOL), .applies = has_image, TILED("repeatx") },
    { ONE("repeat-y", repeat_y, BOOL), .applies = has_image, TILED("repeaty") },
    IMAGE_FIELDS(.applies = has_image),
    { 0 }
};
const struct tp_schema tp_layer_schema = { "layer", layer_fields, &(const THING){
    .visible = true,
    .opacity = 1,
    .parallax = { 1, 1 },
} };
#undef THING

const char *const tp_shape_names[] = { "rectangle", "ellipse",  "capsule", "point",
                                       "polygon",   "polyline", "text",    NULL };

#define THING struct tp_object
#define LABEL(attribute) .applies = has_text, INSIDE("text", attribute)
static const struct tp_field object_fields[] = {
    { ONE("id", id, INT), CLERICAL, ANY_ID, TILED("id") },
    { ONE("template", template_path, PATH), TILED("template") },
    { ONE("name", name, STRING), .headed = true, TILED("name") },
    { ONE("class", class_name, STRING), TILED("type") },
    { ONE("tile", tile, TILE), TILED("gid") },
    { PAIR("position", position, REAL), ANY_PLACE, TILED("x", "y") },
    { PAIR("size", size, REAL), .separator = 'x', ANY_PLACE, TILED("width", "height") },
    { ONE("rotation", rotation, REAL), ANY_PLACE, TILED("rotation") },
    { ONE("opacity", opacity, REAL), TILED("opacity") },
    { ONE("visible", visible, BOOL), TILED("visible") },
    { CHOICE("shape", shape, tp_shape_names) },
    { PAIR("points", points, REAL), ANY_PLACE, .repeats = true, .applies = has_points },
    { ONE("text", label.text, STRING), .applies = has_text },
    { ONE("font", label.font, STRING), LABEL("fontfamily") },
    { ONE("pixel-size", label.pixel_size, INT), LABEL("pixelsize") },
    { ONE("wrap", label.wrap, BOOL), LABEL("wrap") },
    { ONE("color", label.color, COLOR), LABEL("color") },
    { ONE("bold", label.bold, BOOL), LABEL("bold") },
    { ONE("italic", label.italic, BOOL), LABEL("italic") },
    { ONE("underline", label.underline, BOOL), LABEL("underline") },
    { ONE("strikeout", label.strikeout, BOOL), LABEL("strikeout") },
    { ONE("kerning", label.kerning, BOOL), LABEL("kerning") },
    { CHOICE("align", label.across, WORDS("left", "center", "right", "justify")), LABEL("halign") },
    { CHOICE("vertical-align", label.down, WORDS("top", "center", "bottom")), LABEL("valign") },
    { 0 }
};
const struct tp_schema tp_object_schema = { "object", object_fields, &(const THING){
    .opacity = 1,
    .visible = true,
    .label = { .pixel_size = 16, .kerning = true },
} };
#undef THING

#define THING struct tp_square
static const struct tp_field square_fields[] = {
    { ONE("tile", tile, TILE) },
    { 0 }
};
const struct tp_schema tp_square_schema = { "square", square_fields, &(const THING){ .i = 0 } };
/* clang-format on */
