/* The verb that learns from a sample or a terrain set. */
#include <sys/stat.h>

#include "base/nearest.h"
#include "cli/input.h"
#include "edit/reshape.h"
#include "gen/wfc.h"
#include "verbs/gen.h"

static bool refuse(const struct cli_command *command, const char *const *names, const char *reason,
                   struct tp_error *err)
{
    for (; *names; names++)
        if (gen_given(command, *names))
            return tp_fail(err, "--%s does not apply to wfc %s", *names, reason);
    return true;
}

/* Each map reads its inputs for itself, so that no two threads share one. */
static bool check_input(const struct gen_args *args, const char *path, struct tp_error *err)
{
    struct stat file;
    return !path || args->count <= 1 ||
           (!cli_is_standard(path) && (stat(path, &file) != 0 || S_ISREG(file.st_mode))) ||
           tp_fail(err, "--count reads \"%s\" once for each map, so it must be a file", path);
}

static bool check_options(const struct cli_command *command, struct tp_error *err)
{
    static const char *const of_parts[] = { "tiles", NULL }, *const of_blanks[] = { "tileset",
                                                                                    "tile-size",
                                                                                    "margin",
                                                                                    "spacing",
                                                                                    "orientation",
                                                                                    NULL },
                             *const of_samples[] = { "pattern", "symmetry", NULL };
    const struct gen_args *args = command->parsed;
    if (args->sample && args->terrain)
        return tp_fail(err, "give either --sample or --terrain");
    if (args->sample && args->into && cli_is_standard(args->sample) && cli_is_standard(args->into))
        return tp_fail(err, "--sample and --into cannot both come from standard input");
    return refuse(command, of_parts, "since it has no parts to play", err) &&
           (args->sample || refuse(command, of_samples, "without --sample", err)) &&
           ((!args->sample && !args->into) ||
            refuse(command, of_blanks, "when it is given a map", err)) &&
           check_input(args, args->sample, err) && check_input(args, args->into, err);
}

/* A smaller map grows to the right and down. */
static bool fit(struct tp_map *map, struct tp_size size, struct tp_error *err)
{
    struct tp_rect content;
    if (!tp_map_content(map, &content, err))
        return false;
    if (!tp_rect_contains(tp_rect_of_size(size), content))
        return tp_fail(err, "the map to fill has the cells %d,%d,%d,%d, which %dx%d would cut",
                       content.x, content.y, content.width, content.height, size.width,
                       size.height) ||
               tp_hint(err, "give its own size, or a larger");
    return (!map->infinite && tp_same_size(map->grid.size, size)) ||
           tp_reframe(map, tp_rect_of_size(size), err);
}

/* With no name, there must be just one set. */
static bool find_set(struct tp_map *map, const char *name, struct tp_found_terrain *found,
                     struct tp_error *err)
{
    struct tp_nearest terrains = { .typed = "" };
    size_t count = 0;
    if (name)
        return tp_find_terrain(map, name, found, err);
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, err);
        if (!tileset)
            return false;
        for (size_t j = 0; j < tileset->terrain_sets.count; j++, count++) {
            const struct tp_terrain_set *set = &tileset->terrain_sets.items[j];
            *found = (struct tp_found_terrain){ &map->links.items[i], set, 1 };
            for (size_t k = 0; k < set->terrains.count; k++)
                tp_nearest_offer(&terrains, set->terrains.items[k].name);
        }
    }
    if (count == 0)
        return tp_fail(err, "wfc has nothing to learn from") ||
               tp_hint(err, "give --sample MAP, or a --tileset that has a terrain set");
    if (count > 1) {
        tp_error_set(err, "there are %zu terrain sets, so --terrain must name a terrain of one",
                     count);
        tp_nearest_hint(&terrains, "terrains", err);
    }
    return count == 1;
}

static bool fill(struct tp_map *map, const struct cli_command *command, struct tp_wfc wfc,
                 struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    struct tp_found_terrain terrain;
    if (!args->sample)
        return find_set(map, args->terrain, &terrain, err) &&
               tp_wfc_from_terrain(map, terrain, wfc, err);
    struct tp_map *sample = cli_read_map(command, args->sample, err);
    const bool sound = sample && tp_wfc_from_sample(map, sample, wfc, err);
    tp_map_free(sample);
    return sound;
}

struct tp_map *gen_wfc(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    const struct tp_wfc wfc = { seed, args->effort, args->wraps, (int32_t)args->pattern,
                                (enum tp_symmetry)args->symmetry };
    struct tp_map *map = NULL;
    bool sound = check_options(command, err);
    if (args->into)
        sound = sound && (map = cli_read_map(command, args->into, err)) &&
                fit(map, args->size, err) && fill(map, command, wfc, err);
    else if (args->sample)
        sound = sound && (map = cli_read_map(command, args->sample, err)) &&
                tp_wfc_regrow(map, args->size, wfc, err);
    else
        sound = sound && (map = gen_blank_map(args, err)) &&
                tp_map_add_layer(map, TP_LAYER_TILES, "ground", NULL, err) &&
                fill(map, command, wfc, err);
    if (!sound)
        tp_map_free(map);
    return sound ? map : NULL;
}
