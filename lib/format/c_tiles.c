/* The tables of a C header that a tile's number indexes. */
#include "base/text.h"
#include "format/c_header.h"
#include "model/lookup.h"

enum { MAX_ROWS = 1 << 20, NUMBERS_A_LINE = 16 };

struct tables {
    struct tp_header *header;
    size_t count;                    /* the highest number that the level can come to, plus 1 */
    const struct tp_entry **entries; /* by number; NULL for a tile that has none */
    double *values;                  /* of the table being made */
    struct tp_table made;            /* the attributes so far, by the hash of the name */
};

static int64_t ids_spanned(const struct tp_tileset *tileset)
{
    int64_t end = TP_MAX(tileset->count, tileset->entry_end);
    for (size_t i = 0; i < tileset->entries.count; i++)
        for (size_t j = 0; j < tileset->entries.items[i].frames.count; j++)
            end = TP_MAX(end, (int64_t)tileset->entries.items[i].frames.items[j].id + 1);
    return end;
}

static size_t count_rows(const struct tp_map *map)
{
    size_t count = 1;
    for (size_t i = 0; i < map->links.count; i++)
        count = tp_larger(
            count, (size_t)(map->links.items[i].first + ids_spanned(map->links.items[i].tileset)));
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; layer->kind == TP_LAYER_TILES && j < tp_rect_count(layer->area); j++)
            count = tp_larger(count, tp_unflipped(layer->tiles[j]) + 1);
        for (size_t j = 0; j < layer->objects.count; j++)
            count = tp_larger(count, tp_unflipped(layer->objects.items[j].tile) + 1);
    }
    return count;
}

static bool find_entries(struct tables *tables, struct tp_error *err)
{
    if (tables->count > MAX_ROWS)
        return tp_fail(err, "tile %zu is past the limit of %d rows in a table by tile",
                       tables->count - 1, MAX_ROWS);
    if (!(tables->entries = tp_alloc(tables->count, sizeof *tables->entries, err)) ||
        !(tables->values = tp_alloc(tables->count, sizeof *tables->values, err)))
        return false;
    for (tp_tile tile = 1; tile < tables->count; tile++) {
        struct tp_located located;
        if (!tp_map_locate(tables->header->map, tile, &located, err))
            return false;
        tables->entries[tile] = located.entry;
    }
    return true;
}

static const char *values_type(const struct tables *tables)
{
    struct tp_c_range range = { 0 };
    tp_c_range_widen(&range, tables->values, tables->count);
    return tp_c_type(range);
}

static void put_values(const struct tables *tables)
{
    struct tp_output *out = &tables->header->draft;
    tp_put_format(out, "[%zu] = {", tables->count);
    for (size_t i = 0; i < tables->count; i += NUMBERS_A_LINE) {
        tp_put(out, "\n    ");
        tp_c_put_row(out, tables->values + i, TP_MIN(tables->count - i, NUMBERS_A_LINE));
    }
    tp_put(out, "\n};\n\n");
}

/* Attributes */

static const char *text_of(const struct tables *tables, size_t tile, const char *name)
{
    const struct tp_entry *entry = tables->entries[tile];
    return entry ? tp_properties_text(&entry->meta.properties, name) : NULL;
}

/* False if some tile's value is not a number or a truth value. */
static bool gather_quantities(struct tables *tables, const char *name)
{
    const double unstated = strcmp(name, "cost") == 0 ? 1 : 0;
    for (size_t tile = 0; tile < tables->count; tile++) {
        const char *text = text_of(tables, tile, name);
        tables->values[tile] = unstated;
        if (text && !tp_parse_quantity(text, &tables->values[tile]))
            return false;
    }
    return true;
}

static void put_texts(const struct tables *tables, const char *name)
{
    struct tp_output *out = &tables->header->draft;
    tp_put_format(out, "[%zu] = {", tables->count);
    for (size_t tile = 0; tile < tables->count; tile++) {
        tp_put(out, tile % NUMBERS_A_LINE == 0 ? "\n    " : "");
        tp_c_put_string(out, text_of(tables, tile, name));
    }
    tp_put(out, "\n};\n\n");
}

static bool put_attribute(struct tables *tables, const char *name, struct tp_error *err)
{
    const uint64_t key = tp_hash(name, strlen(name));
    if (tp_table_get(&tables->made, key) != TP_ABSENT)
        return true;
    const bool is_quantity = gather_quantities(tables, name);
    if (!tp_header_declare_named(tables->header, is_quantity ? values_type(tables) : "char *const",
                                 "tile", name, err))
        return false;
    if (is_quantity)
        put_values(tables);
    else
        put_texts(tables, name);
    return tp_table_put(&tables->made, key, true, err);
}

static bool put_attributes(struct tables *tables, struct tp_error *err)
{
    bool sound = put_attribute(tables, "cost", err) && put_attribute(tables, "solid", err) &&
                 put_attribute(tables, "opaque", err);
    for (size_t tile = 0; sound && tile < tables->count; tile++) {
        const struct tp_entry *entry = tables->entries[tile];
        for (size_t i = 0; sound && entry && i < entry->meta.properties.count; i++) {
            const struct tp_property *property = &entry->meta.properties.items[i];
            sound = tp_type_has_members(property->type) ||
                    put_attribute(tables, tp_or_empty(property->name), err);
        }
    }
    return sound;
}

/* Animation */

static size_t frame_count(const struct tables *tables, size_t tile)
{
    return tables->entries[tile] ? tables->entries[tile]->frames.count : 0;
}

static size_t frame_tile(const struct tables *tables, size_t tile, size_t frame)
{
    const struct tp_entry *entry = tables->entries[tile];
    return tile - (size_t)entry->id + (size_t)entry->frames.items[frame].id;
}

static bool list_frames(const struct tables *tables, size_t tile, struct tp_c_list *frames,
                        struct tp_error *err)
{
    for (size_t i = 0; i < frame_count(tables, tile); i++) {
        const struct tp_frame frame = tables->entries[tile]->frames.items[i];
        if (frame.id < 0)
            return tp_fail(err, "a frame of tile %zu has the id %d", tile, frame.id);
        TP_C_PUT_NUMBERS(tp_c_list_add(frames), (double)frame_tile(tables, tile, i),
                         frame.milliseconds);
    }
    return true;
}

static bool put_frame_lists(const struct tables *tables, struct tp_error *err)
{
    struct tp_c_list frames = { 0 }, animations = { 0 };
    bool sound = true;
    for (size_t tile = 0; sound && tile < tables->count; tile++) {
        if (frame_count(tables, tile) > 0)
            TP_C_PUT_NUMBERS(tp_c_list_add(&animations), (double)tile, (double)frames.count,
                             (double)frame_count(tables, tile));
        sound = list_frames(tables, tile, &frames, err);
    }
    sound = sound &&
            tp_header_put_list(tables->header, "struct tilepipe_frame", "frames", "FRAME_COUNT",
                               &frames, err) &&
            tp_header_put_list(tables->header, "struct tilepipe_animation", "animations",
                               "ANIMATION_COUNT", &animations, err);
    tp_output_release(&frames.rows);
    tp_output_release(&animations.rows);
    return sound;
}

/* A tile can have only one successor, so a frame that has been met before is left out. */
static void chain_frames(struct tables *tables, size_t tile)
{
    double *next = tables->values, *last = NULL;
    const double first = (double)frame_tile(tables, tile, 0);
    for (size_t i = 0; i < frame_count(tables, tile); i++) {
        const size_t frame = frame_tile(tables, tile, i);
        if (next[frame] != TP_EMPTY)
            continue;
        if (last)
            *last = (double)frame;
        last = &next[frame];
        *last = first;
    }
    if (next[tile] == TP_EMPTY)
        next[tile] = first;
}

static void put_next_tiles(struct tables *tables)
{
    memset(tables->values, 0, tables->count * sizeof *tables->values);
    for (size_t tile = 0; tile < tables->count; tile++)
        if (frame_count(tables, tile) > 0)
            chain_frames(tables, tile);
    for (size_t tile = 0; tile < tables->count; tile++)
        if (tables->values[tile] == TP_EMPTY)
            tables->values[tile] = (double)tile;
    tp_header_declare(tables->header, values_type(tables), "next_tile");
    put_values(tables);
}

static bool put_tilesets(struct tp_header *header, struct tp_error *err)
{
    struct tp_c_list tilesets = { 0 };
    for (size_t i = 0; i < header->map->links.count; i++) {
        const struct tp_link *link = &header->map->links.items[i];
        struct tp_output *out = tp_c_list_add(&tilesets);
        tp_c_put_string(out, link->tileset->name);
        tp_c_put_string(out, link->tileset->image.source);
        TP_C_PUT_NUMBERS(out, link->first, TP_MAX(link->tileset->columns, 0));
    }
    const bool sound = tp_header_put_list(header, "struct tilepipe_tileset", "tilesets",
                                          "TILESET_COUNT", &tilesets, err);
    tp_output_release(&tilesets.rows);
    return sound;
}

bool tp_header_put_tiles(struct tp_header *header, struct tp_error *err)
{
    struct tables tables = { .header = header, .count = count_rows(header->map) };
    bool sound = put_tilesets(header, err);
    tp_put(&header->draft, "/* By tile, as [TILEPIPE_TILE(cell)]. */\n");
    tp_header_define(header, "TILE_COUNT", (int64_t)tables.count);
    sound = sound && find_entries(&tables, err) && put_attributes(&tables, err) &&
            put_frame_lists(&tables, err);
    if (sound)
        put_next_tiles(&tables);
    tp_table_release(&tables.made);
    free(tables.entries);
    free(tables.values);
    return sound;
}
