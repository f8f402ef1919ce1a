/* LDtk's tilesets, with their enum tags and custom data. */
#include "base/text.h"
#include "format/ldtk.h"

enum { AVERAGE_DIGITS = 4 }; /* a tile's average colour is alpha, red, green and blue in hex */

/* LDtk counts a partial tile at the end of each row, and Tiled does not. */
static int32_t ldtk_columns(const struct tp_tileset *tileset)
{
    const int32_t pitch = tileset->tile_size.width + tileset->spacing;
    return TP_MAX((tileset->image.size.width - 2 * tileset->margin + pitch - 1) / pitch, 1);
}

/* Gives the tile that LDtk knows by this id a property, if it is a whole tile. */
static bool mark_tile(struct tp_tileset *tileset, const struct tp_spot *ldtk_id, const char *name,
                      const struct tp_spot *value, struct tp_error *err)
{
    int32_t number;
    if (!tp_spot_int(ldtk_id, 0, TP_MAX_TILE, &number, err))
        return false;
    const int32_t column = number % ldtk_columns(tileset);
    const int64_t id = (int64_t)(number / ldtk_columns(tileset)) * tileset->columns + column;
    if (column >= tileset->columns || id >= tileset->count)
        return true;
    struct tp_entry *entry = tp_tileset_enter(tileset, (int32_t)id, err);
    return entry && tp_import_property(&entry->meta.properties, name, TP_TYPE_STRING, value, err);
}

static bool read_tag(struct tp_tileset *tileset, const struct tp_spot *tag, struct tp_error *err)
{
    const struct tp_spot truth = { .value = json_true() };
    const char *name = NULL;
    struct tp_spot ids;
    if (!tp_take(tag, err, TP_NEEDED("enumValueId", &name), TP_NEEDED("tileIds", &ids)))
        return false;
    for (size_t i = 0; i < tp_spot_count(&ids); i++) {
        const struct tp_spot id = tp_spot_item(&ids, i);
        if (!mark_tile(tileset, &id, name, &truth, err))
            return false;
    }
    return true;
}

static bool read_marks(struct tp_tileset *tileset, const struct tp_spot *definition,
                       struct tp_error *err)
{
    struct tp_spot tags, notes;
    bool sound =
        tp_take(definition, err, TP_OPTIONAL("enumTags", &tags), TP_OPTIONAL("customData", &notes));
    for (size_t i = 0; sound && i < tp_spot_count(&tags); i++) {
        const struct tp_spot tag = tp_spot_item(&tags, i);
        sound = read_tag(tileset, &tag, err);
    }
    for (size_t i = 0; sound && i < tp_spot_count(&notes); i++) {
        const struct tp_spot note = tp_spot_item(&notes, i);
        const struct tp_spot id = tp_spot_member(&note, "tileId");
        const struct tp_spot text = tp_spot_member(&note, "data");
        sound = mark_tile(tileset, &id, "customData", &text, err);
    }
    return sound;
}

static bool read_tileset(struct tp_map *map, const struct tp_spot *definition, struct tp_error *err)
{
    const char *name = NULL, *path = "";
    struct tp_held_set atlas;
    if (!tp_take(definition, err, TP_NEEDED("identifier", &name), TP_OPTIONAL("relPath", &path)) ||
        !tp_held_set_add(map, name, &atlas, err))
        return false;
    struct tp_tileset *tileset = atlas.tileset;
    struct tp_size *sheet = &tileset->image.size;
    if (!tp_take(definition, err,
                 TP_NEEDED_IN("tileGridSize", &tileset->tile_size.width, 1, TP_MAX_SIDE),
                 TP_OPTIONAL_IN("spacing", &tileset->spacing, 0, TP_MAX_SIDE),
                 TP_OPTIONAL_IN("padding", &tileset->margin, 0, TP_MAX_SIDE),
                 TP_NEEDED_IN("pxWid", &sheet->width, 0, TP_MAX_IMAGE_PIXELS),
                 TP_NEEDED_IN("pxHei", &sheet->height, 0, TP_MAX_IMAGE_PIXELS)))
        return false;
    tileset->tile_size.height = tileset->tile_size.width;
    return tp_set_text(&tileset->image.source, *path ? path : NULL, err) &&
           (tp_held_set_lay_out(map, atlas, err) || tp_spot_blame(definition, err)) &&
           read_marks(tileset, definition, err);
}

bool tp_ldtk_read_tilesets(struct tp_ldtk_level *level, struct tp_error *err)
{
    const struct tp_spot *list = &level->project->tilesets.list;
    for (size_t i = 0; i < tp_spot_count(list); i++) {
        const struct tp_spot definition = tp_spot_item(list, i);
        if (!read_tileset(level->import.map, &definition, err))
            return false;
    }
    return true;
}

static struct tp_color average_color(const struct tp_spot *definition, size_t ldtk_id)
{
    const json_t *averages =
        json_object_get(json_object_get(definition->value, "cachedPixelData"), "averageColors");
    char text[TP_COLOR_SIZE] = "#ff808080";
    if (ldtk_id < json_string_length(averages) / AVERAGE_DIGITS)
        for (size_t i = 0; text[i + 1]; i++)
            text[i + 1] = json_string_value(averages)[ldtk_id * AVERAGE_DIGITS + i / 2];
    struct tp_color color;
    return tp_parse_color(text, &color) ? color : (struct tp_color){ 0 };
}

bool tp_ldtk_stand_in(struct tp_held_set atlas, const struct tp_spot *definition, tp_tile tile,
                      struct tp_error *err)
{
    struct tp_tileset *tileset = atlas.tileset;
    if (tileset->image.source || tile == TP_EMPTY)
        return true;
    const int32_t id = (int32_t)(tile - atlas.first);
    const size_t ldtk_id = (size_t)(id / tileset->columns) * (size_t)ldtk_columns(tileset) +
                           (size_t)(id % tileset->columns);
    struct tp_entry *entry = tp_tileset_enter(tileset, id, err);
    return entry && (tp_properties_find(&entry->meta.properties, "color") ||
                     tp_import_color(&entry->meta.properties, "color",
                                     average_color(definition, ldtk_id), err));
}
