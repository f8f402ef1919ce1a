#include "model/tileset.h"

#include "base/number.h"
#include "base/text.h"
#include "model/field.h"
#include "model/layer.h"

struct tp_tileset *tp_tileset_new(struct tp_error *err)
{
    struct tp_tileset *tileset = tp_alloc(1, sizeof *tileset, err);
    if (tileset)
        *tileset = *(const struct tp_tileset *)tp_tileset_schema.defaults;
    return tileset;
}

static void release_terrain_set(struct tp_terrain_set *set)
{
    for (size_t i = 0; i < set->terrains.count; i++)
        tp_thing_release(&tp_terrain_schema, &set->terrains.items[i]);
    free(set->terrains.items);
    free(set->fits.items);
    tp_thing_release(&tp_terrain_set_schema, set);
}

void tp_tileset_free(struct tp_tileset *tileset)
{
    if (!tileset)
        return;
    for (size_t i = 0; i < tileset->entries.count; i++) {
        tp_layer_free(tileset->entries.items[i].collision);
        tp_thing_release(&tp_entry_schema, &tileset->entries.items[i]);
    }
    for (size_t i = 0; i < tileset->terrain_sets.count; i++)
        release_terrain_set(&tileset->terrain_sets.items[i]);
    free(tileset->entries.items);
    free(tileset->terrain_sets.items);
    free(tileset->folder);
    tp_table_release(&tileset->entry_places);
    tp_tileset_forget_names(tileset);
    tp_thing_release(&tp_tileset_schema, tileset);
    free(tileset);
}

struct tp_entry *tp_tileset_entry(const struct tp_tileset *tileset, int32_t id)
{
    const uint32_t place = tp_table_get(&tileset->entry_places, (uint64_t)id);
    return place == TP_ABSENT ? NULL : &tileset->entries.items[place];
}

void tp_tileset_forget_names(struct tp_tileset *tileset)
{
    tp_table_release(&tileset->name_places.table);
    tileset->name_places.count = 0;
}

static bool index_name(struct tp_tileset *tileset, size_t place)
{
    const char *name = tp_properties_text(&tileset->entries.items[place].meta.properties, "name");
    const uint64_t key = tp_hash_text(name);
    struct tp_error ignored;
    return !name || tp_table_get(&tileset->name_places.table, key) <= place ||
           tp_table_put(&tileset->name_places.table, key, (uint32_t)place, &ignored);
}

void tp_tileset_note_name(struct tp_tileset *tileset, const struct tp_entry *entry)
{
    const size_t place = (size_t)(entry - tileset->entries.items);
    if (place < tileset->name_places.count && !index_name(tileset, place))
        tp_tileset_forget_names(tileset);
}

struct tp_entry *tp_tileset_entry_named(struct tp_tileset *tileset, const char *name)
{
    struct tp_name_places *places = &tileset->name_places;
    /* The last is left out, since it may be new and not have its name yet. */
    while (places->count + 1 < tileset->entries.count && index_name(tileset, places->count))
        places->count++;
    const size_t first =
        places->table.count > 0 ? tp_table_get(&places->table, tp_hash_text(name)) : TP_ABSENT;
    for (size_t i = TP_MIN(first, places->count); i < tileset->entries.count; i++) {
        struct tp_entry *entry = &tileset->entries.items[i];
        const char *own_name = tp_properties_text(&entry->meta.properties, "name");
        if (own_name && strcmp(own_name, name) == 0)
            return entry;
    }
    return NULL;
}

struct tp_entry *tp_tileset_enter(struct tp_tileset *tileset, int32_t id, struct tp_error *err)
{
    if (id < 0 || id >= TP_MAX_TILE) {
        tp_error_set(err, "found the tile id %d, expected one from 0 to %d", id, TP_MAX_TILE - 1);
        return NULL;
    }
    struct tp_entry *entry = tp_tileset_entry(tileset, id);
    if (entry)
        return entry;

    const uint32_t place = (uint32_t)tileset->entries.count;
    entry = tp_list_add(&tileset->entries, err);
    if (!entry)
        return NULL;
    *entry = *(const struct tp_entry *)tp_entry_schema.defaults;
    entry->id = id;
    tileset->entry_end = TP_MAX(tileset->entry_end, id + 1);
    return tp_table_put(&tileset->entry_places, (uint64_t)id, place, err) ? entry : NULL;
}

struct tp_entry *tp_tileset_insert(struct tp_tileset *tileset, int32_t id, struct tp_error *err)
{
    struct tp_entry *entry = tp_tileset_enter(tileset, id, err);
    for (; entry && entry > tileset->entries.items && entry[-1].id > id; entry--) {
        const struct tp_entry later = entry[-1];
        entry[-1] = entry[0];
        entry[0] = later;
        tp_table_probe(&tileset->entry_places, (uint64_t)later.id)->value_after++;
        tp_table_probe(&tileset->entry_places, (uint64_t)id)->value_after--;
    }
    return entry;
}

struct tp_terrain_set *tp_tileset_add_terrain_set(struct tp_tileset *tileset, struct tp_error *err)
{
    struct tp_terrain_set *set = tp_list_add(&tileset->terrain_sets, err);
    if (set)
        *set = *(const struct tp_terrain_set *)tp_terrain_set_schema.defaults;
    return set;
}

struct tp_terrain *tp_terrain_set_add(struct tp_terrain_set *set, struct tp_error *err)
{
    if (set->terrains.count == TP_MAX_TERRAINS) {
        tp_error_set(err, "a terrain set has more than the limit of %d terrains", TP_MAX_TERRAINS);
        return NULL;
    }
    struct tp_terrain *terrain = tp_list_add(&set->terrains, err);
    if (terrain)
        *terrain = *(const struct tp_terrain *)tp_terrain_schema.defaults;
    return terrain;
}

bool tp_terrain_set_add_fit(struct tp_terrain_set *set, int32_t id, const char *terrains,
                            struct tp_error *err)
{
    int32_t numbers[TP_FIT_PLACES];
    struct tp_fit fit = { .id = id };
    bool valid = tp_parse_ints(terrains, ',', numbers, TP_FIT_PLACES);
    for (size_t i = 0; valid && i < TP_FIT_PLACES; i++) {
        valid = numbers[i] >= 0 && numbers[i] <= TP_MAX_TERRAINS;
        fit.terrains[i] = (uint8_t)numbers[i];
    }
    if (!valid)
        return tp_fail(err, "found \"%s\", expected %d terrain numbers joined by commas", terrains,
                       TP_FIT_PLACES);
    return tp_list_push(&set->fits, fit, err);
}

/* Tiled needs no margin after the last tile. */
static int32_t tiles_across(const struct tp_tileset *tileset, int32_t sheet, int32_t tile)
{
    const int64_t room = (int64_t)sheet - tileset->margin + tileset->spacing;
    return tile > 0 && room > 0 ? (int32_t)(room / (tile + tileset->spacing)) : 0;
}

struct tp_size tp_tileset_layout(const struct tp_tileset *tileset, struct tp_size sheet)
{
    return (struct tp_size){ tiles_across(tileset, sheet.width, tileset->tile_size.width),
                             tiles_across(tileset, sheet.height, tileset->tile_size.height) };
}

struct tp_rect tp_tileset_part(const struct tp_tileset *tileset, struct tp_size sheet, int32_t id)
{
    const struct tp_size layout = tp_tileset_layout(tileset, sheet), tile = tileset->tile_size;
    if (id < 0 || layout.width == 0 || id / layout.width >= layout.height)
        return (struct tp_rect){ 0 };
    return (struct tp_rect){ tileset->margin + id % layout.width * (tile.width + tileset->spacing),
                             tileset->margin + id / layout.width * (tile.height + tileset->spacing),
                             tile.width, tile.height };
}

int64_t tp_animation_length(const struct tp_entry *entry)
{
    int64_t length = 0;
    for (size_t i = 0; i < entry->frames.count && entry->frames.items[i].milliseconds > 0; i++)
        length += entry->frames.items[i].milliseconds;
    return length;
}

struct tp_showtime tp_animation_at(const struct tp_entry *entry, int64_t milliseconds)
{
    struct tp_showtime now = { 0 };
    for (;; now.frame++) {
        if (now.frame == entry->frames.count)
            now = (struct tp_showtime){ 0, milliseconds - milliseconds % TP_MAX(now.end, 1) };
        if (entry->frames.items[now.frame].milliseconds <= 0)
            return (struct tp_showtime){ now.frame, INT64_MAX };
        now.end += entry->frames.items[now.frame].milliseconds;
        if (now.end > milliseconds)
            return now;
    }
}
