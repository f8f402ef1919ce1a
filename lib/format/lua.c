/* A map as the Lua table that Tiled exports, and that libraries for LÖVE load. */
#include "base/number.h"
#include "base/text.h"
#include "format/draft.h"
#include "format/drawn_tiles.h"
#include "format/lua_table.h"
#include "format/resolve.h"
#include "model/tile_index.h"

/* Loaders count tiles on from one tileset to the next, so the numbers must have no gaps. */
struct numbers {
    int32_t *firsts; /* by the link's place */
    struct tp_tile_index tiles;
    tp_tile *renumbered; /* by the number that `tiles` gives */
};

struct writer {
    struct tp_map *map;
    struct numbers numbers;
    struct tp_lua lua;
};

static bool gather_tiles(const struct tp_map *map, struct tp_tile_index *tiles,
                         struct tp_error *err)
{
    const tp_tile empty = TP_EMPTY;
    bool sound = tp_tile_index_add(tiles, &empty, 1, err);
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES)
            sound = tp_tile_index_add(tiles, layer->tiles, tp_rect_count(layer->area), err);
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = tp_tile_index_add(tiles, &layer->objects.items[j].tile, 1, err);
    }
    return sound;
}

/* Ids that cells use past the end of a tileset count too, or they would become the next one's. */
static void find_spans(const struct tp_map *map, const struct tp_tile_index *tiles, int32_t *spans)
{
    for (size_t i = 0; i < map->links.count; i++)
        spans[i] =
            TP_MAX(map->links.items[i].tileset->count, map->links.items[i].tileset->entry_end);
    for (size_t i = 0; i < tiles->tiles.count; i++) {
        const struct tp_link *link = tp_map_link_of(map, tiles->tiles.items[i]);
        int32_t *span = link ? &spans[link - map->links.items] : NULL;
        if (span)
            *span = TP_MAX(*span, (int32_t)tp_unflipped(tiles->tiles.items[i]) - link->first + 1);
    }
}

static bool renumber(const struct tp_map *map, struct numbers *numbers, struct tp_error *err)
{
    if (!gather_tiles(map, &numbers->tiles, err) ||
        !(numbers->firsts = tp_alloc(map->links.count, sizeof *numbers->firsts, err)) ||
        !(numbers->renumbered = tp_alloc(numbers->tiles.tiles.count, sizeof(tp_tile), err)))
        return false;
    find_spans(map, &numbers->tiles, numbers->firsts);
    int64_t first = 1;
    for (size_t i = 0; i < map->links.count; i++) {
        const int32_t span = numbers->firsts[i];
        numbers->firsts[i] = (int32_t)first;
        first += span;
        if (first > TP_MAX_TILE)
            return tp_fail(err, "the tilesets together are past the limit of %d tiles",
                           TP_MAX_TILE);
    }
    for (size_t i = 0; i < numbers->tiles.tiles.count; i++) {
        const tp_tile tile = numbers->tiles.tiles.items[i];
        const struct tp_link *link = tp_map_link_of(map, tile);
        if (link)
            numbers->renumbered[i] =
                tile - (tp_tile)link->first + (tp_tile)numbers->firsts[link - map->links.items];
        else if (tp_unflipped(tile) != TP_EMPTY)
            return tp_fail(err, "tile %u is in none of the map's tilesets", tp_unflipped(tile));
    }
    return true;
}

/* Only the tile of a collision shape can be one that was not gathered. */
static tp_tile number_of(const struct numbers *numbers, tp_tile tile)
{
    const uint32_t kind = tp_tile_index_find(&numbers->tiles, tile);
    return kind == TP_ABSENT ? TP_EMPTY : numbers->renumbered[kind];
}

/* Layers */

static void put_layer_fields(struct tp_lua *lua, const struct tp_layer *layer, const char *type)
{
    tp_lua_string(lua, "type", type);
    if (layer->id != 0)
        tp_lua_number(lua, "id", layer->id);
    TP_LUA_FIELDS(lua, &tp_layer_schema, layer, "name", "class", "visible", "opacity", "offset",
                  "parallax", "tint", "draw-order", "repeat-x", "repeat-y");
    if (layer->mode != TP_BLEND_NORMAL)
        TP_LUA_FIELDS(lua, &tp_layer_schema, layer, "mode");
    tp_lua_properties(lua, &layer->meta);
}

static void put_rect(struct tp_lua *lua, struct tp_rect rect)
{
    tp_lua_number(lua, "x", rect.x);
    tp_lua_number(lua, "y", rect.y);
    tp_lua_number(lua, "width", rect.width);
    tp_lua_number(lua, "height", rect.height);
}

static void put_cells(struct writer *writer, const struct tp_layer *layer, struct tp_rect cells)
{
    struct tp_output *out = writer->lua.out;
    tp_lua_open(&writer->lua, "data");
    for (struct tp_point cell = { cells.x, cells.y }; cell.y < cells.y + cells.height; cell.y++) {
        char *row = tp_output_room(out, (size_t)cells.width * TP_NUMBER_SIZE + 1), *next = row;
        if (!row)
            break;
        for (cell.x = cells.x; cell.x < cells.x + cells.width; cell.x++) {
            next += tp_format_int(next, number_of(&writer->numbers, tp_layer_tile(layer, cell)));
            *next++ = ',';
        }
        *next++ = '\n';
        out->size += (size_t)(next - row);
    }
    tp_lua_close(&writer->lua);
}

static bool put_chunks(struct writer *writer, const struct tp_layer *layer, struct tp_error *err)
{
    struct tp_lua *lua = &writer->lua;
    tp_rect_list chunks = { 0 };
    const bool sound = tp_layer_find_chunks(layer, writer->map->chunk_size, &chunks, err);
    tp_lua_open(lua, "chunks");
    for (size_t i = 0; sound && i < chunks.count; i++) {
        const struct tp_rect chunk = chunks.items[i];
        tp_lua_open(lua, NULL);
        put_rect(lua, (struct tp_rect){ chunk.x - layer->shift.x, chunk.y - layer->shift.y,
                                        chunk.width, chunk.height });
        put_cells(writer, layer, chunk);
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
    free(chunks.items);
    return sound;
}

static bool put_tile_layer(struct writer *writer, const struct tp_layer *layer,
                           struct tp_error *err)
{
    const struct tp_size size = writer->map->grid.size;
    const struct tp_rect cells = { layer->shift.x, layer->shift.y, size.width, size.height };
    put_layer_fields(&writer->lua, layer, "tilelayer");
    put_rect(&writer->lua, cells);
    tp_lua_string(&writer->lua, "encoding", "lua");
    if (writer->map->infinite)
        return put_chunks(writer, layer, err);
    put_cells(writer, layer, cells);
    return true;
}

static void put_shape(struct tp_lua *lua, const struct tp_object *object)
{
    tp_lua_string(lua, "shape", tp_shape_names[object->shape]);
    if (object->shape == TP_SHAPE_POLYGON || object->shape == TP_SHAPE_POLYLINE) {
        tp_lua_open(lua, tp_shape_names[object->shape]);
        for (size_t i = 0; i < object->points.count; i++)
            tp_lua_point(lua, NULL, object->points.items[i].x, object->points.items[i].y);
        tp_lua_close(lua);
    }
    if (object->shape != TP_SHAPE_TEXT)
        return;
    tp_lua_string(lua, "text", object->label.text);
    for (const struct tp_field *field = tp_object_schema.fields; field->name; field++)
        if (tp_same_text(field->tiled_element, "text") &&
            !tp_field_is_default(&tp_object_schema, field, object))
            tp_lua_field(lua, field, object);
}

/* A tile object that states no size has its tile's. */
static void fill_size(struct tp_resolved *resolved)
{
    const struct tp_located *tile = &resolved->tile;
    if (!tile->tileset)
        return;
    const struct tp_size size = tile->entry && tp_image_is_given(&tile->entry->image)
                                    ? tp_rect_size(tp_entry_part(tile->entry))
                                    : tile->tileset->tile_size;
    if (resolved->object.size.x == 0)
        resolved->object.size.x = size.width;
    if (resolved->object.size.y == 0)
        resolved->object.size.y = size.height;
}

static bool put_object_layer(struct writer *writer, const struct tp_layer *layer,
                             struct tp_error *err)
{
    struct tp_lua *lua = &writer->lua;
    put_layer_fields(lua, layer, "objectgroup");
    tp_lua_open(lua, "objects");
    for (size_t i = 0; i < layer->objects.count; i++) {
        struct tp_resolved resolved;
        struct tp_object *object = &resolved.object;
        if (!tp_object_resolve(writer->map, &layer->objects.items[i], &resolved, err))
            return false;
        fill_size(&resolved);
        object->tile = number_of(&writer->numbers, object->tile);
        tp_lua_open(lua, NULL);
        TP_LUA_FIELDS(lua, &tp_object_schema, object, "id", "name", "class", "position", "size",
                      "rotation", "opacity", "visible", object->tile != TP_EMPTY ? "tile" : NULL);
        put_shape(lua, object);
        tp_lua_properties(lua, &object->meta);
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
    return true;
}

static bool put_image(struct tp_lua *lua, const struct tp_image_ref *image, struct tp_error *err)
{
    tp_lua_string(lua, "image", image->source);
    if (image->transparent.given) {
        char color[TP_COLOR_SIZE];
        tp_format_color(color, image->transparent);
        tp_lua_string(lua, "transparentcolor", color);
    }
    return tp_expect_image_file(image, err);
}

/* Writes what the group holds, from the layer at `*next`. Loaders know nothing of data layers and
 * square layers, so those are left out. */
static bool put_layers(struct writer *writer, const struct tp_layer *group, size_t *next,
                       struct tp_error *err)
{
    struct tp_lua *lua = &writer->lua;
    const struct tp_map *map = writer->map;
    bool sound = true;
    tp_lua_open(lua, "layers");
    while (sound && *next < map->layers.count && map->layers.items[*next]->parent == group) {
        const struct tp_layer *layer = map->layers.items[(*next)++];
        if (layer->kind == TP_LAYER_DATA || layer->kind == TP_LAYER_SQUARES)
            continue;
        tp_lua_open(lua, NULL);
        if (layer->kind == TP_LAYER_TILES) {
            sound = put_tile_layer(writer, layer, err);
        } else if (layer->kind == TP_LAYER_OBJECTS) {
            sound = put_object_layer(writer, layer, err);
        } else if (layer->kind == TP_LAYER_IMAGE) {
            put_layer_fields(lua, layer, "imagelayer");
            sound = put_image(lua, &layer->image, err);
        } else {
            put_layer_fields(lua, layer, "group");
            sound = put_layers(writer, layer, next, err);
        }
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
    return sound;
}

/* Tilesets */

static void put_fits(struct tp_lua *lua, const struct tp_terrain_set *set)
{
    tp_lua_open(lua, "wangtiles");
    for (size_t i = 0; i < set->fits.count; i++) {
        tp_lua_open(lua, NULL);
        tp_lua_number(lua, "tileid", set->fits.items[i].id);
        tp_lua_open(lua, "wangid");
        for (size_t place = 0; place < TP_FIT_PLACES; place++)
            tp_lua_number(lua, NULL, set->fits.items[i].terrains[place]);
        tp_lua_close(lua);
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
}

static void put_terrain_set(struct tp_lua *lua, const struct tp_terrain_set *set)
{
    const struct tp_field *type = tp_field_find(&tp_terrain_set_schema, set, "type");
    tp_lua_open(lua, NULL);
    TP_LUA_FIELDS(lua, &tp_terrain_set_schema, set, "name", "class", "icon");
    tp_lua_string(lua, "wangsettype", type->words[set->type]);
    tp_lua_properties(lua, &set->meta);
    tp_lua_open(lua, "colors");
    for (size_t i = 0; i < set->terrains.count; i++) {
        tp_lua_open(lua, NULL);
        TP_LUA_FIELDS(lua, &tp_terrain_schema, &set->terrains.items[i], "name", "class", "color",
                      "icon", "probability");
        tp_lua_properties(lua, &set->terrains.items[i].meta);
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
    put_fits(lua, set);
    tp_lua_close(lua);
}

static void put_frames(struct tp_lua *lua, const struct tp_entry *entry)
{
    tp_lua_open(lua, "animation");
    for (size_t i = 0; i < entry->frames.count; i++) {
        tp_lua_open(lua, NULL);
        tp_lua_number(lua, "tileid", entry->frames.items[i].id);
        tp_lua_number(lua, "duration", entry->frames.items[i].milliseconds);
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
}

static bool put_entry(struct writer *writer, const struct tp_entry *entry, struct tp_error *err)
{
    struct tp_lua *lua = &writer->lua;
    bool sound = true;
    tp_lua_open(lua, NULL);
    tp_lua_number(lua, "id", entry->id);
    if (entry->class_name)
        tp_lua_string(lua, "type", entry->class_name);
    if (entry->probability != 1)
        tp_lua_number(lua, "probability", entry->probability);
    if (entry->meta.properties.count > 0)
        tp_lua_properties(lua, &entry->meta);
    if (entry->frames.count > 0)
        put_frames(lua, entry);
    if (tp_image_is_given(&entry->image)) {
        put_rect(lua, tp_entry_part(entry));
        sound = put_image(lua, &entry->image, err);
    }
    if (sound && entry->collision) {
        tp_lua_open(lua, "objectGroup");
        sound = put_object_layer(writer, entry->collision, err);
        tp_lua_close(lua);
    }
    tp_lua_close(lua);
    return sound;
}

static bool put_sheet(struct tp_lua *lua, const struct tp_tileset *tileset, struct tp_error *err)
{
    if (!tp_image_is_given(&tileset->image)) {
        tp_lua_number(lua, "tilecount", (double)tileset->entries.count);
        return true;
    }
    tp_lua_number(lua, "tilecount", tileset->count);
    tp_lua_number(lua, "imagewidth", tileset->image.size.width);
    tp_lua_number(lua, "imageheight", tileset->image.size.height);
    return put_image(lua, &tileset->image, err);
}

static bool put_tileset(struct writer *writer, struct tp_tileset *tileset, int32_t first,
                        struct tp_error *err)
{
    struct tp_lua *lua = &writer->lua;
    if (tileset->grid_size.width <= 0)
        tileset->grid_size = tileset->tile_size;
    tp_lua_open(lua, NULL);
    tp_lua_number(lua, "firstgid", first);
    TP_LUA_FIELDS(lua, &tp_tileset_schema, tileset, "name", "class", "tile-size", "spacing",
                  "margin", "columns", "background", "object-alignment", "render-size",
                  "fill-mode");
    bool sound = put_sheet(lua, tileset, err);
    tp_lua_point(lua, "tileoffset", tileset->offset.x, tileset->offset.y);
    tp_lua_open(lua, "grid");
    TP_LUA_FIELDS(lua, &tp_tileset_schema, tileset, "grid", "grid-size");
    tp_lua_close(lua);
    tp_lua_properties(lua, &tileset->meta);

    tp_lua_open(lua, "wangsets");
    for (size_t i = 0; i < tileset->terrain_sets.count; i++)
        put_terrain_set(lua, &tileset->terrain_sets.items[i]);
    tp_lua_close(lua);
    tp_lua_open(lua, "tiles");
    for (size_t i = 0; sound && i < tileset->entries.count; i++)
        sound = put_entry(writer, &tileset->entries.items[i], err);
    tp_lua_close(lua);
    tp_lua_close(lua);
    return sound || tp_while(err, "tileset \"%s\"", tp_or_empty(tileset->name));
}

/* The map */

static void put_map_fields(struct tp_lua *lua, const struct tp_map *map)
{
    tp_lua_string(lua, "version", "1.10");
    tp_lua_string(lua, "luaversion", "5.1");
    tp_lua_string(lua, "tiledversion", map->notes.tiled_version);
    TP_LUA_FIELDS(lua, &tp_map_schema, map, "class", "orientation", "render-order", "size",
                  "tile-size", "next-layer-id", "next-object-id", "background");
    if (map->grid.orientation == TP_HEXAGONAL)
        TP_LUA_FIELDS(lua, &tp_map_schema, map, "hex-side");
    if (tp_grid_is_staggered(&map->grid))
        TP_LUA_FIELDS(lua, &tp_map_schema, map, "stagger-axis", "stagger-index");
    if (map->grid.orientation == TP_OBLIQUE)
        TP_LUA_FIELDS(lua, &tp_map_schema, map, "skew");
    if (map->parallax_origin.x != 0 || map->parallax_origin.y != 0)
        tp_lua_point(lua, "parallaxorigin", map->parallax_origin.x, map->parallax_origin.y);
    tp_lua_properties(lua, &map->meta);
}

static bool put_map(struct writer *writer, struct tp_error *err)
{
    struct tp_lua *lua = &writer->lua;
    const struct tp_map *map = writer->map;
    size_t next_layer = 0;
    bool sound = true;
    tp_put(lua->out, "return ");
    tp_lua_open(lua, NULL);
    put_map_fields(lua, map);
    tp_lua_open(lua, "tilesets");
    for (size_t i = 0; sound && i < map->links.count; i++)
        sound = put_tileset(writer, map->links.items[i].tileset, writer->numbers.firsts[i], err);
    tp_lua_close(lua);
    sound = sound && put_layers(writer, NULL, &next_layer, err);
    tp_lua_close(lua);
    return sound;
}

static bool write_lua(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct tp_output draft = { 0 };
    struct writer writer = { .map = map, .lua = { .out = &draft } };
    const bool sound = tp_export_resolve(map, err) && tp_export_builtin_sheet(map, to, err) &&
                       renumber(map, &writer.numbers, err) && put_map(&writer, err) &&
                       tp_draft_send(&draft, to->out, err);
    tp_output_release(&draft);
    tp_tile_index_release(&writer.numbers.tiles);
    free(writer.numbers.firsts);
    free(writer.numbers.renumbered);
    return sound;
}

const struct tp_format tp_format_lua = {
    .name = "lua",
    .summary = "Lua table, as Tiled exports it",
    .extensions = { ".lua" },
    .write = write_lua,
};
