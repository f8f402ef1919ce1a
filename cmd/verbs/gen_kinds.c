/* The verbs that draw a sketch, and give it the user's art. */
#include <dirent.h>
#include <errno.h>

#include "base/number.h"
#include "base/path.h"
#include "edit/assign.h"
#include "format/source.h"
#include "gen/kinds.h"
#include "verbs/gen.h"
#include "verbs/new.h"

const char *const gen_orientation_names[] = { "orthogonal", "isometric", "hexagonal", NULL };
static const enum tp_orientation orientations[] = { TP_ORTHOGONAL, TP_ISOMETRIC, TP_HEXAGONAL };

struct tp_map *gen_blank_map(const struct gen_args *args, struct tp_error *err)
{
    char *folder = tp_folder_named(".", err);
    struct tp_map *map = folder ? tp_map_new(folder, &tp_file_loader, err) : NULL;
    free(folder);
    if (!map)
        return NULL;
    map->grid.size = args->size;
    map->grid.orientation = orientations[args->orientation];
    map->grid.stagger_axis = TP_AXIS_Y;
    map->grid.stagger_index = TP_ODD;
    if (add_first_tileset(map, &args->tileset, err)) {
        map->grid.hex_side = tp_grid_usual_hex_side(&map->grid);
        return map;
    }
    tp_map_free(map);
    return NULL;
}

/* One map in the making. Call `begin`, draw the sketch, and in every case call `finish`. */
struct draft {
    const struct gen_args *args;
    uint64_t seed;
    struct tp_map *map;
    struct tp_cast *art;
    struct tp_sketch sketch;
    TP_LIST(struct tp_prefab) prefabs;
    int32_t *heights; /* may be NULL */
    struct tp_error *err;
};

static bool check_orientation(const struct cli_command *command, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    return orientations[args->orientation] != TP_HEXAGONAL ||
           strcmp(command->verb->name, "maze") == 0 || tp_fail(err, "only a maze can be hexagonal");
}

/* `needed` has a bit for each part without which the level could not be made out. */
static bool begin(struct draft *draft, const struct cli_command *command, uint64_t seed,
                  uint32_t needed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    *draft = (struct draft){ args, seed, .err = err };
    draft->sketch.area = tp_rect_of_size(args->size);
    draft->sketch.dice.state = tp_scramble(seed);
    if (!check_orientation(command, err) || !(draft->map = gen_blank_map(args, err)) ||
        !(draft->art = tp_alloc(1, sizeof *draft->art, err)) ||
        !tp_cast_choose(draft->art, draft->map, args->tiles, needed, err))
        return false;
    draft->sketch.wants_thick_walls = tp_cast_hides_thin_walls(draft->art);
    draft->sketch.wants_apron = tp_cast_has_terrains(draft->art);
    return true;
}

static bool add_heights(struct tp_map *map, const int32_t *heights, struct tp_error *err)
{
    const struct tp_rect area = tp_rect_of_size(map->grid.size);
    struct tp_layer *layer = tp_start_mark(map, "height", area, TP_INTEGERS, err);
    return layer && memcpy(layer->integers, heights, tp_rect_count(area) * sizeof *heights);
}

static struct tp_map *finish(struct draft *draft, bool sound)
{
    sound = sound && tp_realise(&draft->sketch, draft->art, draft->seed, draft->err) &&
            (!draft->heights || add_heights(draft->map, draft->heights, draft->err));
    for (size_t i = 0; i < draft->prefabs.count; i++)
        tp_prefab_release(&draft->prefabs.items[i]);
    tp_sketch_release(&draft->sketch);
    tp_free_all(draft->prefabs.items, draft->art, draft->heights);
    if (!sound)
        tp_map_free(draft->map);
    return sound ? draft->map : NULL;
}

/* Prefabs */

typedef bool prefab_check(const struct tp_prefab *prefab, struct tp_error *err);

/* Tilesets and their images may lie among the maps. */
static int is_map_file(const struct dirent *file)
{
    struct tp_error ignored;
    const struct tp_format *format = tp_format_for_file(file->d_name, &ignored);
    return file->d_name[0] != '.' && format && format->keeps == TP_KEEPS_ALL &&
           strcmp(tp_path_extension(file->d_name), ".json") != 0;
}

static bool load_prefab(struct draft *draft, const char *name, prefab_check *check)
{
    struct tp_output text = { 0 };
    tp_put_format(&text, "%s/%s", draft->args->prefabs, name);
    const char *path = tp_output_text(&text, draft->err);
    struct tp_prefab *prefab = path ? tp_list_add(&draft->prefabs, draft->err) : NULL;
    struct tp_map *map = prefab ? tp_map_load(path, draft->err) : NULL;
    const bool sound =
        map && tp_prefab_study(prefab, map, draft->art, draft->err) && check(prefab, draft->err);
    if (map && !sound)
        tp_error_in_file(draft->err, path);
    tp_output_release(&text);
    return sound;
}

static bool load_prefabs(struct draft *draft, prefab_check *check, struct tp_catalogue *catalogue)
{
    const char *folder = draft->args->prefabs;
    struct dirent **files;
    if (!folder)
        return true;
    const int count = scandir(folder, &files, is_map_file, versionsort);
    if (count < 0)
        return tp_fail_system(draft->err, errno, "cannot read the folder \"%s\"", folder);
    bool sound = count > 0 || tp_fail(draft->err, "the folder \"%s\" has no maps", folder) ||
                 tp_hint(draft->err, "a prefab is a .map, .mapb, .tmx or .tmj file");
    for (int i = 0; i < count; i++) {
        sound = sound && load_prefab(draft, files[i]->d_name, check);
        free(files[i]);
    }
    free(files);
    *catalogue = (struct tp_catalogue){ draft->prefabs.items, draft->prefabs.count,
                                        draft->args->prefab_share };
    return sound;
}

/* The kinds */

enum { INDOORS = 1 << TP_WALL | 1 << TP_FLOOR };

struct tp_map *gen_cave(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    const struct tp_cave cave = { args->walls, (int32_t)args->smoothing };
    struct draft draft;
    return finish(&draft, begin(&draft, command, seed, INDOORS, err) &&
                              tp_sketch_cave(&draft.sketch, cave, err));
}

struct tp_map *gen_dungeon(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    struct tp_dungeon dungeon = { (int32_t)args->room_size, args->loops,
                                  .locks = (int32_t)args->locks };
    struct draft draft;
    return finish(&draft, begin(&draft, command, seed, INDOORS, err) &&
                              load_prefabs(&draft, tp_prefab_check_room, &dungeon.prefabs) &&
                              tp_sketch_dungeon(&draft.sketch, dungeon, err));
}

struct tp_map *gen_maze(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    const struct tp_labyrinth maze = { args->braid, args->branching, (int32_t)args->passage,
                                       (int32_t)args->wall,
                                       orientations[args->orientation] == TP_HEXAGONAL };
    struct draft draft;
    return finish(&draft, begin(&draft, command, seed, INDOORS, err) &&
                              tp_sketch_maze(&draft.sketch, maze, err));
}

struct tp_map *gen_town(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    const uint32_t needed = 1U << TP_GRASS | 1U << TP_ROAD | 1U << TP_WALL;
    struct tp_town town = { .density = args->density };
    struct draft draft;
    const bool sound = begin(&draft, command, seed, needed, err);
    /* A house's walls are one cell thick, which a corner set cannot draw. */
    if (sound && tp_cast_hides_thin_walls(draft.art))
        tp_cast_do_without_edges(draft.art, 1U << TP_WALL | 1U << TP_PLASTER | 1U << TP_WINDOW |
                                                1U << TP_DOOR | 1U << TP_FLOOR);
    return finish(&draft, sound && load_prefabs(&draft, tp_prefab_check_house, &town.prefabs) &&
                              tp_sketch_town(&draft.sketch, town, err));
}

struct tp_map *gen_platform(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    const struct tp_platform platform = { (int32_t)args->jump_height, (int32_t)args->jump_length,
                                          args->gaps };
    struct draft draft;
    return finish(&draft, begin(&draft, command, seed, 1U << TP_WALL, err) &&
                              tp_sketch_platform(&draft.sketch, platform, err));
}

static bool read_origin(const struct cli_command *command, struct tp_landscape *land,
                        struct tp_error *err)
{
    static const char *const for_whole_maps[] = { "island", "wrap", "rivers", "roads" };
    const struct gen_args *args = command->parsed;
    int32_t place[2];
    for (size_t i = 0; i < TP_COUNT(for_whole_maps); i++)
        if (gen_given(command, for_whole_maps[i]))
            return tp_fail(err, "--%s needs the whole map, so it cannot go with --origin",
                           for_whole_maps[i]);
    if (!tp_parse_ints(args->origin, ',', place, 2))
        return tp_fail(err, "--origin: found \"%s\", expected a cell such as 64,-128",
                       args->origin);
    land->origin = (struct tp_point){ place[0], place[1] };
    return tp_check_cells(
               (struct tp_rect){ place[0], place[1], args->size.width, args->size.height }, err) ||
           tp_while(err, "--origin");
}

struct tp_map *gen_terrain(const struct cli_command *command, uint64_t seed, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    struct tp_landscape land = {
        .scale = (int32_t)args->scale,
        .sea = args->sea,
        .mountains = args->mountains,
        .rivers = args->rivers,
        .roads = args->roads,
        .is_island = args->island,
        .wraps = args->wraps,
        .is_chunk = args->origin != NULL,
    };
    struct draft draft;
    return finish(&draft,
                  begin(&draft, command, seed, 1U << TP_GRASS | 1U << TP_WATER, err) &&
                      (!args->origin || read_origin(command, &land, err)) &&
                      (!args->heights || (draft.heights = tp_alloc(tp_rect_count(draft.sketch.area),
                                                                   sizeof *draft.heights, err))) &&
                      tp_sketch_land(&draft.sketch, land, draft.heights, err));
}
