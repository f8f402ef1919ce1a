#include "format/import.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "model/lookup.h"

void tp_import_release(struct tp_import *import)
{
    tp_table_release(&import->picture_places);
}

void tp_import_offer_grid(struct tp_import *import, struct tp_size cell, bool has_cells)
{
    struct tp_size *chosen = &import->map->grid.tile_size;
    if (!import->has_cells)
        *chosen = cell;
    else if (has_cells)
        *chosen = (struct tp_size){ TP_MIN(chosen->width, cell.width),
                                    TP_MIN(chosen->height, cell.height) };
    import->has_cells |= has_cells;
}

bool tp_import_set_size(struct tp_import *import, struct tp_size pixels, struct tp_error *err)
{
    struct tp_grid *grid = &import->map->grid;
    import->pixels = pixels;
    grid->size = tp_cells_to_cover(pixels, grid->tile_size);
    return tp_check_size(grid->size, err);
}

bool tp_held_set_reserve(struct tp_held_set atlas, int64_t count, struct tp_error *err)
{
    if (atlas.first + count >= TP_MAX_TILE)
        return tp_fail(err, "the tilesets together are past the limit of %d tiles", TP_MAX_TILE);
    atlas.tileset->count = (int32_t)count;
    return true;
}

bool tp_held_set_add(struct tp_map *map, const char *name, struct tp_held_set *atlas,
                     struct tp_error *err)
{
    struct tp_link *link = tp_map_add_link(map, err);
    if (!link || !(link->tileset = tp_tileset_new(err)))
        return false;
    if (link > map->links.items)
        link->first = link[-1].first + TP_MAX(link[-1].tileset->count, 1);
    link->tileset->tile_size = map->grid.tile_size;
    *atlas = tp_held_set_at(map, map->links.count - 1);
    return tp_set_text(&link->tileset->name, name, err);
}

/* An image that cannot be read is an error only to a job that draws it. */
static void measure(const struct tp_map *map, struct tp_image_ref *image)
{
    struct tp_size size;
    struct tp_error ignored;
    if (tp_image_is_given(image) && map->loader->measure_image(image, map->folder, &size, &ignored))
        image->size = size;
}

bool tp_held_set_lay_out(const struct tp_map *map, struct tp_held_set atlas, struct tp_error *err)
{
    struct tp_tileset *tileset = atlas.tileset;
    measure(map, &tileset->image);
    const struct tp_size layout = tp_tileset_layout(tileset, tileset->image.size);
    tileset->columns = layout.width;
    return tp_held_set_reserve(atlas, (int64_t)layout.width * layout.height, err);
}

/* The id of the tile that is exactly this part of the sheet, or -1. */
static int32_t id_of_part(const struct tp_tileset *tileset, struct tp_rect part)
{
    const int64_t column =
        (part.x - tileset->margin) / (tileset->tile_size.width + tileset->spacing);
    const int64_t row = (part.y - tileset->margin) / (tileset->tile_size.height + tileset->spacing);
    const int32_t id = (int32_t)tp_clamp(row * tileset->columns + column, 0, TP_MAX_TILE);
    return tp_same_rect(tp_tileset_part(tileset, tileset->image.size, id), part) ? id : -1;
}

struct tp_entry *tp_import_add_extra(struct tp_import *import, tp_tile *tile, struct tp_error *err)
{
    struct tp_held_set *extras = &import->extras;
    if (!extras->tileset && !tp_held_set_add(import->map, "extras", extras, err))
        return NULL;
    const int32_t id = extras->tileset->count;
    *tile = extras->first + (tp_tile)id;
    return tp_held_set_reserve(*extras, id + 1, err) ? tp_tileset_enter(extras->tileset, id, err)
                                                     : NULL;
}

/* The extra that shows this part of the image, which is made the first time that it is wanted. */
static const struct tp_entry *find_picture(struct tp_import *import, const char *path,
                                           const struct tp_image_ref *sheet, struct tp_rect part,
                                           tp_tile *tile, struct tp_error *err)
{
    const uint64_t key = tp_hash(path, strlen(path)) ^ tp_hash(&part, sizeof part);
    const uint32_t id = tp_table_get(&import->picture_places, key);
    if (id != TP_ABSENT) {
        const struct tp_entry *known = tp_tileset_entry(import->extras.tileset, (int32_t)id);
        *tile = import->extras.first + id;
        if (tp_same_text(known->image.source, path) && tp_same_rect(known->part, part))
            return known;
    }
    struct tp_entry *entry = tp_import_add_extra(import, tile, err);
    if (!entry || !tp_set_text(&entry->image.source, path, err) ||
        !tp_table_put(&import->picture_places, key, (uint32_t)entry->id, err))
        return NULL;
    entry->part = part;
    if (sheet)
        entry->image.size = sheet->size;
    else
        measure(import->map, &entry->image);
    return entry;
}

bool tp_import_part(struct tp_import *import, struct tp_held_set atlas, struct tp_rect part,
                    tp_tile *tile, struct tp_error *err)
{
    const struct tp_image_ref *sheet = &atlas.tileset->image;
    const int32_t id = tp_rect_is_empty(part) ? -1 : id_of_part(atlas.tileset, part);
    *tile = id < 0 ? TP_EMPTY : atlas.first + (tp_tile)id;
    return id >= 0 || tp_rect_is_empty(part) || !sheet->source ||
           find_picture(import, sheet->source, sheet, part, tile, err);
}

bool tp_import_picture(struct tp_import *import, const char *path, tp_tile *tile,
                       struct tp_size *size, struct tp_error *err)
{
    const struct tp_entry *entry =
        find_picture(import, path, NULL, (struct tp_rect){ 0 }, tile, err);
    if (entry && entry->image.size.width > 0)
        *size = entry->image.size;
    return entry != NULL;
}

struct tp_layer *tp_import_layer(struct tp_import *import, enum tp_layer_kind kind,
                                 const struct tp_layer_style *style, const char *suffix,
                                 struct tp_error *err)
{
    struct tp_map *map = import->map;
    struct tp_layer *layer = tp_map_add_layer(map, kind, style->name, NULL, err);
    if (!layer || (*suffix && !tp_append_text(&layer->name, suffix, err)))
        return NULL;
    layer->visible = !style->hidden;
    layer->opacity = style->opacity;
    layer->offset = (struct tp_vector){ style->offset.x, style->offset.y };
    layer->parallax = style->parallax;
    if (kind == TP_LAYER_OBJECTS)
        layer->draw_order = TP_DRAW_AS_LISTED;
    return !tp_layer_has_cells(layer) ||
                   tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), err)
               ? layer
               : NULL;
}

static double within_reach(double measure)
{
    return fmin(fmax(measure, -TP_MAX_COORDINATE), TP_MAX_COORDINATE);
}

struct tp_object *tp_import_object(struct tp_layer *layer, tp_tile tile, struct tp_vector top_left,
                                   struct tp_vector size, struct tp_error *err)
{
    struct tp_object *object = tp_layer_add_object(layer, err);
    if (!object)
        return NULL;
    /* A tile object hangs from its bottom-left corner. */
    const double y = top_left.y + (tile == TP_EMPTY ? 0 : size.y);
    object->tile = tile;
    object->position = (struct tp_vector){ within_reach(top_left.x), within_reach(y) };
    object->size = (struct tp_vector){ within_reach(size.x), within_reach(size.y) };
    return object;
}

static struct tp_property *add_scalar(struct tp_properties *properties, const char *name,
                                      enum tp_type type, const json_t *value, struct tp_error *err)
{
    char number[TP_NUMBER_SIZE];
    const char *text = tp_or_empty(json_string_value(value));
    enum tp_type own_type = TP_TYPE_STRING;
    if (json_is_boolean(value)) {
        text = json_is_true(value) ? "true" : "false";
        own_type = TP_TYPE_BOOL;
    } else if (json_is_number(value)) {
        tp_format_real(number, json_number_value(value));
        text = number;
        own_type = tp_type_accepts(TP_TYPE_INT, text) ? TP_TYPE_INT : TP_TYPE_FLOAT;
    }
    const bool fits = type != TP_TYPE_STRING && tp_type_accepts(type, text);
    return tp_properties_add(properties, name, fits ? type : own_type, *text ? text : NULL, err);
}

static struct tp_property *add_value(struct tp_properties *properties, const char *name,
                                     enum tp_type type, json_t *value, int depth,
                                     struct tp_error *err)
{
    if (!json_is_array(value) && !json_is_object(value))
        return add_scalar(properties, name, type, value, err);
    if (depth == TP_MAX_DEPTH) {
        tp_error_set(err, "the value is nested past the limit of %d deep", TP_MAX_DEPTH);
        return NULL;
    }
    struct tp_property *property = tp_properties_add(
        properties, name, json_is_array(value) ? TP_TYPE_LIST : TP_TYPE_CLASS, NULL, err);
    if (!property)
        return NULL;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_value(&property->members, NULL, type, json_array_get(value, i), depth + 1, err))
            return NULL;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!add_value(&property->members, json_object_iter_key(at), type,
                       json_object_iter_value(at), depth + 1, err))
            return NULL;
    return property;
}

struct tp_property *tp_import_property(struct tp_properties *properties, const char *name,
                                       enum tp_type type, const struct tp_spot *value,
                                       struct tp_error *err)
{
    struct tp_property *property = add_value(properties, name, type, value->value, 1, err);
    if (!property)
        tp_spot_blame(value, err);
    return property;
}

bool tp_import_member(struct tp_properties *properties, const struct tp_spot *object,
                      const char *key, struct tp_error *err)
{
    const struct tp_spot member = tp_spot_member(object, key);
    return !member.value || tp_import_property(properties, key, TP_TYPE_STRING, &member, err);
}

bool tp_import_color(struct tp_properties *properties, const char *name, struct tp_color color,
                     struct tp_error *err)
{
    char text[TP_COLOR_SIZE];
    tp_format_color(text, color);
    return !color.given || tp_properties_add(properties, name, TP_TYPE_COLOR, text, err);
}

static uint64_t short_name_key(const struct tp_level *level)
{
    const char *name = tp_path_name(level->name);
    return tp_hash(name, strlen(name));
}

bool tp_levels_shorten_names(tp_level_list *levels, struct tp_error *err)
{
    struct tp_table is_shared = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < levels->count; i++) {
        const uint64_t key = short_name_key(&levels->items[i]);
        sound = tp_table_put(&is_shared, key, tp_table_get(&is_shared, key) != TP_ABSENT, err);
    }
    for (size_t i = 0; sound && i < levels->count; i++) {
        char *name = levels->items[i].name;
        if (!tp_table_get(&is_shared, short_name_key(&levels->items[i])))
            memmove(name, tp_path_name(name), strlen(tp_path_name(name)) + 1);
    }
    tp_table_release(&is_shared);
    return sound;
}
