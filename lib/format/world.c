/* Tiled's worlds: map files, each with a place, that are listed or that match a pattern. */
#include <dirent.h>
#include <errno.h>

#include "base/number.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"
#include "format/import.h"
#include "format/source.h"

struct world {
    const char *folder;
    tp_level_list *levels;
    TP_LIST(char *) paths;  /* absolute; one for each level */
    struct tp_table places; /* in that list, by the hash of the path */
};

static bool looks_like_world(const char *start, size_t size)
{
    (void)size;
    return tp_json_has_key(start, "maps") || tp_json_has_key(start, "patterns");
}

/* A file that is named twice keeps its first place. */
static bool add_map(struct world *world, const char *file, struct tp_pixel place,
                    struct tp_error *err)
{
    char *path = tp_path_resolve(world->folder, file, err);
    if (!path)
        return false;
    const uint64_t key = tp_hash(path, strlen(path));
    const uint32_t known = tp_table_get(&world->places, key);
    const bool is_new = known >= world->paths.count || strcmp(world->paths.items[known], path) != 0;
    if (!is_new || !tp_list_push(&world->paths, path, err)) {
        free(path);
        return !is_new;
    }
    struct tp_level *level = tp_list_add(world->levels, err);
    if (!level)
        return false;
    level->place = place;
    level->name = tp_copy_text(file, strlen(file) - strlen(tp_path_extension(file)), err);
    return level->name && tp_table_put(&world->places, key, (uint32_t)world->paths.count - 1, err);
}

static bool add_listed(struct world *world, struct tp_spot spot, struct tp_error *err)
{
    const char *file = "";
    struct tp_point at = { 0 };
    return tp_take(&spot, err, TP_NEEDED("fileName", &file), TP_OPTIONAL("x", &at.x),
                   TP_OPTIONAL("y", &at.y)) &&
           add_map(world, file, (struct tp_pixel){ at.x, at.y }, err);
}

struct pattern {
    regex_t regex;
    struct tp_point multiplier, offset;
};

/* As in Tiled, a capture that is no number counts as 0. */
static int64_t number_in(const char *name, regmatch_t capture)
{
    char text[NAME_MAX + 1] = "";
    int64_t number;
    if (capture.rm_so >= 0)
        memcpy(text, name + capture.rm_so, (size_t)(capture.rm_eo - capture.rm_so));
    return tp_parse_int(text, INT32_MIN, INT32_MAX, &number) ? number : 0;
}

static bool add_if_matching(struct world *world, const struct pattern *pattern, const char *name,
                            struct tp_error *err)
{
    regmatch_t captures[3];
    if (regexec(&pattern->regex, name, TP_COUNT(captures), captures, 0) != 0)
        return true;
    const struct tp_pixel place = {
        number_in(name, captures[1]) * pattern->multiplier.x + pattern->offset.x,
        number_in(name, captures[2]) * pattern->multiplier.y + pattern->offset.y,
    };
    return add_map(world, name, place, err);
}

static int is_visible_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_type != DT_DIR;
}

static bool add_matching(struct world *world, const struct pattern *pattern, struct tp_error *err)
{
    struct dirent **files;
    const int count = scandir(world->folder, &files, is_visible_file, versionsort);
    if (count < 0)
        return tp_fail_system(err, errno, "cannot list the folder \"%s\"", world->folder);
    bool sound = true;
    for (int i = 0; i < count; i++) {
        sound = sound && add_if_matching(world, pattern, files[i]->d_name, err);
        free(files[i]);
    }
    free(files);
    return sound;
}

static bool add_pattern(struct world *world, struct tp_spot spot, struct tp_error *err)
{
    struct pattern pattern = { .multiplier = { 1, 1 } };
    const char *text = "";
    if (!tp_take(&spot, err, TP_NEEDED("regexp", &text),
                 TP_OPTIONAL("multiplierX", &pattern.multiplier.x),
                 TP_OPTIONAL("multiplierY", &pattern.multiplier.y),
                 TP_OPTIONAL("offsetX", &pattern.offset.x),
                 TP_OPTIONAL("offsetY", &pattern.offset.y)))
        return false;
    if (!tp_pattern_compile(text, &pattern.regex, err))
        return tp_spot_blame(&spot, err);
    const size_t captures = pattern.regex.re_nsub;
    const bool sound = captures == 2
                           ? add_matching(world, &pattern, err)
                           : tp_fail(err, "the pattern has %zu capture%s, expected 2, for x and y",
                                     captures, tp_plural(captures));
    regfree(&pattern.regex);
    return sound || tp_spot_blame(&spot, err);
}

static bool list_maps(struct world *world, const struct tp_spot *root, struct tp_error *err)
{
    struct tp_spot maps, patterns;
    bool sound = tp_take(root, err, TP_OPTIONAL("maps", &maps), TP_OPTIONAL("patterns", &patterns));
    for (size_t i = 0; sound && i < tp_spot_count(&maps); i++)
        sound = add_listed(world, tp_spot_item(&maps, i), err);
    for (size_t i = 0; sound && i < tp_spot_count(&patterns); i++)
        sound = add_pattern(world, tp_spot_item(&patterns, i), err);
    return sound && tp_levels_shorten_names(world->levels, err);
}

static void close_world(void *opened)
{
    struct world *world = opened;
    for (size_t i = 0; i < world->paths.count; i++)
        free(world->paths.items[i]);
    free(world->paths.items);
    tp_table_release(&world->places);
    free(world);
}

static void *open_world(struct tp_input *in, const char *folder, tp_level_list *levels,
                        struct tp_error *err)
{
    struct world *world = tp_alloc(1, sizeof *world, err);
    if (!world)
        return NULL;
    *world = (struct world){ .folder = folder, .levels = levels };
    struct tp_json json = { 0 };
    const bool sound = tp_json_read(&json, in, tp_cut_nothing, err) &&
                       list_maps(world, &(struct tp_spot){ .value = json.root }, err);
    tp_json_release(&json);
    if (sound)
        return world;
    close_world(world);
    return NULL;
}

static struct tp_map *read_map(void *opened, size_t level, struct tp_options options,
                               struct tp_error *err)
{
    (void)options;
    const struct world *world = opened;
    struct tp_map *map = tp_map_load(world->paths.items[level], err);
    if (map && tp_map_add_source(map, world->paths.items[level], err))
        return map;
    tp_map_free(map);
    return NULL;
}

const struct tp_format tp_format_world = {
    .name = "world",
    .summary = "Tiled world",
    .extensions = { ".world" },
    .detect = looks_like_world,
    .levels = &(const struct tp_level_reader){ open_world, read_map, close_world },
};
