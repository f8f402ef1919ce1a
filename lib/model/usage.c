#include "model/usage.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "model/action.h"
#include "model/object.h"
#include "model/tile_index.h"
#include "model/visit.h"

struct census {
    struct tp_map *map;
    tp_tile_counter *counter;
    void *context;
    struct tp_error *err;
};

static bool tell(const struct census *census, tp_tile tile, size_t count)
{
    struct tp_located located;
    return tp_map_locate(census->map, tile, &located, census->err) &&
           (!located.tileset || census->counter(&located, count, census->context, census->err));
}

static bool count_cells(const struct census *census, const struct tp_layer *layer)
{
    const size_t cells = tp_rect_count(layer->area);
    struct tp_tile_index index = { 0 };
    size_t *counts = tp_tile_index_add(&index, layer->tiles, cells, census->err)
                         ? tp_alloc(index.tiles.count, sizeof *counts, census->err)
                         : NULL;
    bool sound = counts != NULL;
    for (size_t i = 0; sound && i < cells; i++)
        counts[tp_tile_index_find(&index, layer->tiles[i])]++;
    for (size_t i = 0; sound && i < index.tiles.count; i++)
        sound = tell(census, index.tiles.items[i], counts[i]);
    free(counts);
    tp_tile_index_release(&index);
    return sound;
}

/* The tile in "tile X,Y TILE". An action that makes no sense is not this count's concern. */
static bool count_actions(const struct census *census, const char *actions)
{
    bool sound = true;
    for (struct tp_action action; sound && tp_action_next(&actions, &action);) {
        if (action.count < 3 || !tp_word_is(action.words[0], "tile"))
            continue;
        struct tp_error ignored;
        tp_tile tile;
        char *name = tp_word_text(action.words[2], census->err);
        sound = name &&
                (!tp_map_parse_tile(census->map, name, &tile, &ignored) || tell(census, tile, 1));
        free(name);
    }
    return sound;
}

static bool count_object(const struct census *census, const struct tp_object *object)
{
    struct tp_resolved resolved;
    return tp_object_resolve(census->map, object, &resolved, census->err) &&
           (!resolved.tile.tileset ||
            census->counter(&resolved.tile, 1, census->context, census->err)) &&
           (!tp_object_is_event(object) ||
            count_actions(census, tp_properties_text(&object->meta.properties, "do")));
}

bool tp_map_count_tiles(struct tp_map *map, tp_tile_counter *counter, void *context,
                        struct tp_error *err)
{
    const struct census census = { map, counter, context, err };
    bool sound = true;
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        sound = layer->kind != TP_LAYER_TILES || count_cells(&census, layer);
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = count_object(&census, &layer->objects.items[j]);
        for (size_t j = 0; sound && j < layer->squares.count; j++)
            sound = tell(&census, layer->squares.items[j].tile, 1);
    }
    return sound;
}

struct lister {
    struct tp_map *map;
    const char *folder;
    struct tp_file_list *files;
    struct tp_error *err;
};

/* Sets `*is_worth_opening` if the file is new to the list, and is there. */
static bool add_file(const struct lister *lister, const char *source, bool *is_worth_opening)
{
    struct tp_file_list *files = lister->files;
    char *path = tp_path_resolve(lister->folder, source, lister->err);
    if (!path)
        return false;
    const uint64_t key = tp_hash(path, strlen(path));
    const uint32_t place = tp_table_get(&files->places, key);
    const bool is_new =
        *path == '/' && (place == TP_ABSENT || strcmp(files->paths.items[place], path) != 0);
    *is_worth_opening = is_new && access(path, F_OK) == 0;
    if (is_new && tp_list_push(&files->paths, path, lister->err))
        return tp_table_put(&files->places, key, (uint32_t)files->paths.count - 1, lister->err);
    free(path);
    return !is_new;
}

static bool list_thing(const struct tp_schema *schema, void *thing, void *context);

static bool list_link(const struct lister *lister, struct tp_link *link)
{
    bool opens;
    if (!add_file(lister, link->source, &opens))
        return false;
    if (!opens)
        return true;
    struct tp_tileset *tileset = tp_link_load(lister->map, link, lister->folder, lister->err);
    return tileset && tp_tileset_visit(tileset, list_thing,
                                       &(struct lister){ lister->map, tileset->folder,
                                                         lister->files, lister->err });
}

static bool list_template(const struct lister *lister, const char *source)
{
    bool opens;
    if (!add_file(lister, source, &opens))
        return false;
    if (!opens || lister->folder != lister->map->folder)
        return true;
    struct tp_template *loaded = tp_map_template(lister->map, source, lister->err);
    return loaded && (!loaded->link.source || list_link(lister, &loaded->link));
}

static bool list_thing(const struct tp_schema *schema, void *thing, void *context)
{
    if (schema == &tp_link_schema)
        return list_link(context, thing);
    if (schema == &tp_object_schema) {
        const struct tp_object *object = thing;
        return !object->template_path || list_template(context, object->template_path);
    }
    const struct tp_image_ref *image = tp_image_of(schema, thing);
    return !image || !image->source || add_file(context, image->source, &(bool){ false });
}

bool tp_map_list_files(struct tp_map *map, struct tp_file_list *files, struct tp_error *err)
{
    struct lister lister = { map, map->folder, files, err };
    for (size_t i = 0; i < map->sources.count; i++)
        if (!add_file(&lister, map->sources.items[i], &(bool){ false }))
            return false;
    return tp_map_visit(map, list_thing, &lister);
}

void tp_file_list_release(struct tp_file_list *files)
{
    for (size_t i = 0; i < files->paths.count; i++)
        free(files->paths.items[i]);
    free(files->paths.items);
    tp_table_release(&files->places);
}
