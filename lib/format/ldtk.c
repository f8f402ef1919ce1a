/* LDtk projects: their worlds, and where each level is kept. */
#include "format/ldtk.h"

#include "base/path.h"
#include "base/text.h"

static const struct tp_cut_rule int_grids = {
    .containers = (const char *const[]){ "worlds", "levels", "layerInstances", NULL },
    .arrays = (const char *const[]){ "intGridCsv", NULL },
};

struct address {
    size_t world, level;
};

struct reader {
    struct tp_json json;
    const char *folder;
    struct tp_ldtk_project project;
    struct tp_spot worlds;
    TP_LIST(struct address) addresses; /* one for each level in the list */
};

static bool looks_like_ldtk(const char *start, size_t size)
{
    (void)size;
    return tp_json_has_key(start, "__header__") || tp_json_has_key(start, "jsonVersion") ||
           tp_json_has_key(start, "layerInstances");
}

static bool index_definitions(struct tp_ldtk_definitions *definitions, const char *noun,
                              struct tp_error *err)
{
    definitions->noun = noun;
    for (size_t i = 0; i < tp_spot_count(&definitions->list); i++) {
        const struct tp_spot definition = tp_spot_item(&definitions->list, i);
        int32_t uid = 0;
        if (!tp_take(&definition, err, TP_NEEDED("uid", &uid)) ||
            !tp_table_put(&definitions->places, (uint64_t)uid, (uint32_t)i, err))
            return false;
    }
    return true;
}

bool tp_ldtk_look_up(const struct tp_ldtk_definitions *definitions, const struct tp_spot *user,
                     const char *key, struct tp_spot *definition, struct tp_error *err)
{
    int32_t uid = 0;
    if (!tp_take(user, err, TP_NEEDED(key, &uid)))
        return false;
    const uint32_t place = tp_table_get(&definitions->places, (uint64_t)uid);
    *definition = tp_spot_item(&definitions->list, place);
    return place != TP_ABSENT ||
           tp_fail(err, "the project defines no %s with the uid %d", definitions->noun, uid) ||
           tp_spot_blame(user, err);
}

static bool read_definitions(struct tp_ldtk_project *project, struct tp_error *err)
{
    if (json_object_get(project->root.value, "layerInstances"))
        return tp_fail(err, "this is one level of an LDtk project, without its tilesets") ||
               tp_hint(err, "open the project's .ldtk file, and give --level NAME");
    project->defs = tp_spot_member(&project->root, "defs");
    return tp_take(&project->defs, err, TP_OPTIONAL("layers", &project->layers.list),
                   TP_OPTIONAL("entities", &project->entities.list),
                   TP_OPTIONAL("tilesets", &project->tilesets.list)) &&
           index_definitions(&project->layers, "layer", err) &&
           index_definitions(&project->entities, "entity", err) &&
           index_definitions(&project->tilesets, "tileset", err);
}

/* A project with no list of worlds is itself the only one. */
static struct tp_spot world_at(const struct reader *reader, size_t index)
{
    return tp_spot_count(&reader->worlds) > 0 ? tp_spot_item(&reader->worlds, index)
                                              : reader->project.root;
}

struct world {
    const char *name, *layout;
    struct tp_pixel next; /* where a linear layout puts the next level */
    int64_t top, bottom;  /* of its levels so far */
};

static bool list_level(struct world *world, const struct tp_spot *spot, tp_level_list *levels,
                       struct tp_error *err)
{
    const char *name = NULL;
    struct tp_rect box = { 0 };
    struct tp_level *level;
    if (!tp_take(spot, err, TP_NEEDED("identifier", &name), TP_OPTIONAL("worldX", &box.x),
                 TP_OPTIONAL("worldY", &box.y), TP_NEEDED("pxWid", &box.width),
                 TP_NEEDED("pxHei", &box.height)) ||
        !(level = tp_list_add(levels, err)))
        return false;
    level->place = world->next;
    if (tp_same_text(world->layout, "LinearHorizontal"))
        world->next.x += box.width;
    else if (tp_same_text(world->layout, "LinearVertical"))
        world->next.y += box.height;
    else
        level->place = (struct tp_pixel){ box.x, box.y };
    world->top = TP_MIN(world->top, level->place.y);
    world->bottom = TP_MAX(world->bottom, level->place.y + box.height);
    return tp_append_text(&level->name, world->name, err) &&
           tp_append_text(&level->name, "/", err) && tp_append_text(&level->name, name, err);
}

/* Each world is placed below the one before, whose bottom `*bottom` is. */
static bool list_world(struct reader *reader, size_t index, tp_level_list *levels, int64_t *bottom,
                       struct tp_error *err)
{
    const struct tp_spot spot = world_at(reader, index);
    const size_t first = levels->count;
    struct world world = { .name = "World", .top = INT32_MAX, .bottom = INT32_MIN };
    struct tp_spot list;
    if (!tp_take(&spot, err, TP_OPTIONAL("identifier", &world.name),
                 TP_OPTIONAL("worldLayout", &world.layout), TP_NEEDED("levels", &list)))
        return false;
    for (size_t i = 0; i < tp_spot_count(&list); i++) {
        const struct tp_spot level = tp_spot_item(&list, i);
        const struct address address = { index, i };
        if (!list_level(&world, &level, levels, err) ||
            !tp_list_push(&reader->addresses, address, err))
            return false;
    }
    const int64_t drop = first == 0 ? 0 : *bottom - world.top;
    for (size_t i = first; i < levels->count; i++) {
        levels->items[i].place.y += drop;
        *bottom = world.bottom + drop;
    }
    return true;
}

static bool list_levels(struct reader *reader, tp_level_list *levels, struct tp_error *err)
{
    if (!tp_take(&reader->project.root, err, TP_OPTIONAL("worlds", &reader->worlds)))
        return false;
    int64_t bottom = 0;
    for (size_t i = 0; i < tp_larger(tp_spot_count(&reader->worlds), 1); i++)
        if (!list_world(reader, i, levels, &bottom, err))
            return false;
    return tp_levels_shorten_names(levels, err);
}

static void close_project(void *opened)
{
    struct reader *reader = opened;
    tp_table_release(&reader->project.layers.places);
    tp_table_release(&reader->project.entities.places);
    tp_table_release(&reader->project.tilesets.places);
    free(reader->addresses.items);
    tp_json_release(&reader->json);
    free(reader);
}

static void *open_project(struct tp_input *in, const char *folder, tp_level_list *levels,
                          struct tp_error *err)
{
    struct reader *reader = tp_alloc(1, sizeof *reader, err);
    if (!reader)
        return NULL;
    reader->folder = folder;
    if (tp_json_read(&reader->json, in, int_grids, err)) {
        reader->project.root.value = reader->json.root;
        if (read_definitions(&reader->project, err) && list_levels(reader, levels, err))
            return reader;
    }
    close_project(reader);
    return NULL;
}

static bool read_external(struct tp_ldtk_level *level, const char *source, struct tp_error *err)
{
    struct tp_json_file file = { 0 };
    char *path = tp_path_resolve(level->import.map->folder, source, err);
    bool sound = path && tp_map_add_source(level->import.map, path, err) &&
                 (tp_json_file_load(&file, path, int_grids, err) ||
                  tp_map_hint_missing(level->import.map, err));
    level->json = &file.json;
    if (sound && !tp_ldtk_read_level(level, &(struct tp_spot){ .value = file.json.root }, err)) {
        if (!tp_starts_with(err->message, "defs.")) /* those are in the project */
            tp_error_in_file(err, path);
        sound = false;
    }
    level->json = NULL;
    tp_json_file_release(&file);
    free(path);
    return sound;
}

static struct tp_map *read_level(void *opened, size_t index, struct tp_options options,
                                 struct tp_error *err)
{
    (void)options;
    const struct reader *reader = opened;
    const struct address address = reader->addresses.items[index];
    const struct tp_spot world = world_at(reader, address.world);
    const struct tp_spot list = tp_spot_member(&world, "levels");
    const struct tp_spot spot = tp_spot_item(&list, address.level);

    struct tp_map *map = tp_map_new(reader->folder, &tp_file_loader, err);
    struct tp_ldtk_level level = { { .map = map }, &reader->project, &reader->json };
    const char *source = NULL;
    const bool sound = map && tp_take(&spot, err, TP_OPTIONAL("externalRelPath", &source)) &&
                       tp_ldtk_read_tilesets(&level, err) &&
                       (source && !tp_spot_member(&spot, "layerInstances").value
                            ? read_external(&level, source, err)
                            : tp_ldtk_read_level(&level, &spot, err));
    tp_import_release(&level.import);
    if (sound)
        return map;
    tp_map_free(map);
    return NULL;
}

const struct tp_format tp_format_ldtk = {
    .name = "ldtk",
    .summary = "LDtk project",
    .extensions = { ".ldtk" },
    .detect = looks_like_ldtk,
    .levels = &(const struct tp_level_reader){ open_project, read_level, close_project },
};
