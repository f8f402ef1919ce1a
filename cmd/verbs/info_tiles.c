/* How often each tile is used, across any number of maps. */
#include "base/path.h"
#include "model/usage.h"
#include "verbs/info.h"
#include "verbs/record.h"

struct tally {
    uint32_t set; /* its place among the tilesets */
    int32_t id;
    char *name;
    size_t count;
    bool is_frame; /* of an animated tile that is used */
};

struct tallies {
    TP_LIST(char *) set_names;
    struct tp_table set_places; /* by what makes two maps' tilesets the same one */
    TP_LIST(struct tally) tiles;
    struct tp_table tile_places;

    struct tp_map *map;        /* the one being counted */
    struct tp_table set_cache; /* its tilesets' places, by address */
};

static void free_tallies(void *state)
{
    struct tallies *tallies = state;
    for (size_t i = 0; i < tallies->set_names.count; i++)
        free(tallies->set_names.items[i]);
    for (size_t i = 0; i < tallies->tiles.count; i++)
        free(tallies->tiles.items[i].name);
    free(tallies->set_names.items);
    free(tallies->tiles.items);
    tp_table_release(&tallies->set_places);
    tp_table_release(&tallies->tile_places);
    tp_table_release(&tallies->set_cache);
    free(tallies);
}

static struct tally *tally_of(struct tallies *tallies, uint32_t set,
                              const struct tp_tileset *tileset, int32_t id, struct tp_error *err)
{
    const uint64_t key = tp_pair_key((int32_t)set, id);
    const uint32_t place = tp_table_get(&tallies->tile_places, key);
    if (place != TP_ABSENT)
        return &tallies->tiles.items[place];
    const struct tp_entry *entry = tp_tileset_entry(tileset, id);
    struct tally *tally = tp_list_add(&tallies->tiles, err);
    if (!tally)
        return NULL;
    *tally = (struct tally){ .set = set, .id = id };
    return tp_table_put(&tallies->tile_places, key, (uint32_t)tallies->tiles.count - 1, err) &&
                   tp_set_text(&tally->name,
                               entry ? tp_properties_text(&entry->meta.properties, "name") : NULL,
                               err)
               ? tally
               : NULL;
}

/* Tilesets are the same if they have one name and one sheet, wherever each is written down. */
static bool identify(const struct tp_map *map, const struct tp_tileset *tileset, uint64_t *key,
                     struct tp_error *err)
{
    const char *name = tp_or_empty(tileset->name);
    const struct tp_image_ref *image = tileset->image.source || tileset->entries.count == 0
                                           ? &tileset->image
                                           : &tileset->entries.items[0].image;
    char *path =
        image->source ? tp_path_resolve(tp_tileset_folder(map, tileset), image->source, err) : NULL;
    *key = tp_hash(name, strlen(name)) * 31 + tp_hash(path, strlen(tp_or_empty(path)));
    const bool sound = path || !image->source;
    free(path);
    return sound;
}

static bool add_set(struct tallies *tallies, const struct tp_tileset *tileset, uint64_t key,
                    struct tp_error *err)
{
    const uint32_t set = (uint32_t)tallies->set_names.count;
    char **name = tp_list_add(&tallies->set_names, err);
    bool sound = name && tp_set_text(name, tileset->name, err) &&
                 tp_table_put(&tallies->set_places, key, set, err);
    const int32_t on_sheet = tp_sheet_count(tallies->map, tileset);
    for (int32_t id = 0; sound && id < on_sheet; id++)
        sound = tally_of(tallies, set, tileset, id, err);
    for (size_t i = 0; sound && i < tileset->entries.count; i++)
        sound = tally_of(tallies, set, tileset, tileset->entries.items[i].id, err);
    return sound;
}

static bool find_set(struct tallies *tallies, const struct tp_tileset *tileset, uint32_t *set,
                     struct tp_error *err)
{
    uint64_t key;
    *set = tp_table_get(&tallies->set_cache, (uintptr_t)tileset);
    if (*set != TP_ABSENT)
        return true;
    if (!identify(tallies->map, tileset, &key, err) ||
        (tp_table_get(&tallies->set_places, key) == TP_ABSENT &&
         !add_set(tallies, tileset, key, err)))
        return false;
    *set = tp_table_get(&tallies->set_places, key);
    return tp_table_put(&tallies->set_cache, (uintptr_t)tileset, *set, err);
}

static bool add_use(const struct tp_located *tile, size_t count, void *context,
                    struct tp_error *err)
{
    uint32_t set;
    struct tally *tally = find_set(context, tile->tileset, &set, err)
                              ? tally_of(context, set, tile->tileset, tile->id, err)
                              : NULL;
    if (tally)
        tally->count += count;
    for (size_t i = 0; tally && tile->entry && i < tile->entry->frames.count; i++)
        if ((tally = tally_of(context, set, tile->tileset, tile->entry->frames.items[i].id, err)))
            tally->is_frame = true;
    return tally != NULL;
}

bool info_count_tiles(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                      struct tp_error *err)
{
    (void)parsed;
    reply->free_state = free_tallies;
    if (!reply->state && !(reply->state = tp_alloc(1, sizeof(struct tallies), err)))
        return false;
    struct tallies *tallies = reply->state;
    tallies->map = map;
    tp_table_release(&tallies->set_cache);
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, err);
        if (!tileset || !find_set(tallies, tileset, &(uint32_t){ 0 }, err))
            return false;
    }
    return tp_map_count_tiles(map, add_use, tallies, err);
}

static int by_tile(const void *a, const void *b)
{
    const struct tally *first = a, *second = b;
    if (first->set != second->set)
        return first->set < second->set ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

static bool print(struct cli_reply *reply, bool used)
{
    struct tallies *tallies = reply->state;
    if (tallies->tiles.count > 1)
        qsort(tallies->tiles.items, tallies->tiles.count, sizeof *tallies->tiles.items, by_tile);
    struct record record = record_begin(reply);
    for (size_t i = 0; i < tallies->tiles.count; i++) {
        const struct tally *tally = &tallies->tiles.items[i];
        if (used ? tally->count == 0 : tally->count > 0 || tally->is_frame)
            continue;
        record_text(&record, "tileset", tallies->set_names.items[tally->set]);
        record_int(&record, "id", tally->id);
        if (used)
            record_int(&record, "count", (int64_t)tally->count);
        record_text(&record, "name", tally->name);
        record_end_row(&record);
    }
    record_end(&record);
    return true;
}

bool info_print_used(const void *parsed, struct cli_reply *reply, struct tp_error *err)
{
    (void)parsed, (void)err;
    return print(reply, true);
}

bool info_print_unused(const void *parsed, struct cli_reply *reply, struct tp_error *err)
{
    (void)parsed, (void)err;
    return print(reply, false);
}
