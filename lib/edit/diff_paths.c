/* A version of a map may be a map that belongs in another folder, whose paths start from there. Or
 * it may be a bare copy, as git makes, whose paths are still spelled for the place that it left. */
#include <unistd.h>

#include "base/names.h"
#include "base/path.h"
#include "edit/diff_sides.h"
#include "model/action.h"
#include "model/visit.h"

struct listing { /* of the relative paths in a map */
    TP_LIST(char **) slots;
    struct tp_arena warps; /* holds copies of the paths in actions */
    struct tp_error *err;
};

static bool list_path(struct listing *listing, char **slot)
{
    return !*tp_or_empty(*slot) || tp_path_is_absolute(*slot) ||
           tp_list_push(&listing->slots, slot, listing->err);
}

static bool list_properties(struct listing *listing, const struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        if ((property->type == TP_TYPE_FILE && !list_path(listing, &property->value)) ||
            !list_properties(listing, &property->members))
            return false;
    }
    return true;
}

static bool list_paths(const struct tp_schema *schema, void *thing, void *context)
{
    for (const struct tp_field *field = schema->fields; field->name; field++)
        if (field->kind == TP_FIELD_PATH &&
            !list_path(context, (void *)((char *)thing + field->offset)))
            return false;
    return list_properties(context, &((struct tp_meta *)thing)->properties);
}

/* The files that ours names. */
struct files {
    struct tp_names spelled, resolved;
    TP_LIST(const char *) spellings; /* beside the resolved */
};

static bool add_file(struct files *files, const char *folder, const char *path,
                     struct tp_error *err)
{
    char *resolved = tp_path_resolve(folder, path, err);
    uint32_t number;
    const bool sound =
        resolved && tp_names_add(&files->spelled, tp_text_of(path), &number, err) &&
        tp_names_add(&files->resolved, tp_text_of(resolved), &number, err) &&
        (number < files->spellings.count || tp_list_push(&files->spellings, path, err));
    free(resolved);
    return sound;
}

/* How ours spells the same file, or NULL. */
static const char *own_spelling(const struct files *files, const char *folder, const char *path)
{
    char *resolved = tp_path_resolve(folder, path, &(struct tp_error){ 0 });
    const uint32_t number =
        resolved ? tp_names_find(&files->resolved, tp_text_of(resolved)) : TP_ABSENT;
    free(resolved);
    return number < files->spellings.count ? files->spellings.items[number] : NULL;
}

static size_t count_present(const struct listing *listing, const char *folder)
{
    size_t count = 0;
    for (size_t i = 0; i < listing->slots.count; i++) {
        char *path = tp_path_resolve(folder, *listing->slots.items[i], &(struct tp_error){ 0 });
        count += path && access(path, F_OK) == 0;
        free(path);
    }
    return count;
}

/* It is whichever makes more of its paths the same as ours. If that is no guide, it is a copy
 * unless its files are to be found from its own folder. */
static bool is_copy(const struct tp_map *map, const struct listing *paths,
                    const struct files *files)
{
    int64_t lead = 0;
    for (size_t i = 0; i < paths->slots.count; i++) {
        const char *path = *paths->slots.items[i];
        lead += (tp_names_find(&files->spelled, tp_text_of(path)) != TP_ABSENT) -
                (own_spelling(files, map->folder, path) != NULL);
    }
    return lead != 0 ? lead > 0 : count_present(paths, map->folder) == 0;
}

/* The target of a warp is a path too, within an event's actions. */
static bool list_actions(const struct tp_schema *schema, void *thing, void *context)
{
    const char *actions = schema == &tp_object_schema
                              ? tp_properties_text(&((struct tp_meta *)thing)->properties, "do")
                              : NULL;
    struct tp_action action;
    struct listing *listing = context;
    for (const char *rest = tp_or_empty(actions); tp_action_next(&rest, &action);) {
        if (action.count != 3 || !tp_word_is(action.words[0], "warp"))
            continue;
        char **target = tp_arena_alloc(&listing->warps, sizeof *target, listing->err);
        char *text = target ? tp_word_text(action.words[1], listing->err) : NULL;
        const bool sound =
            text && (*target = tp_arena_text(&listing->warps, text, strlen(text), listing->err)) &&
            list_path(listing, target);
        free(text);
        if (!sound)
            return false;
    }
    return true;
}

static bool list_all(struct tp_map *map, struct listing *listing)
{
    return tp_map_visit(map, list_paths, listing) && tp_map_visit(map, list_actions, listing);
}

static void release_listing(struct listing *listing)
{
    free(listing->slots.items);
    tp_arena_release(&listing->warps);
}

/* Rebasing gives the shortest spelling, which need not be ours. */
static bool rebase(struct tp_map *map, const char *folder, const struct files *files,
                   struct tp_error *err)
{
    struct listing paths = { .err = err };
    bool sound = tp_map_rebase(map, folder, err) && tp_map_visit(map, list_paths, &paths);
    for (size_t i = 0; sound && i < paths.slots.count; i++) {
        const char *own = own_spelling(files, folder, *paths.slots.items[i]);
        sound = !own || tp_set_text(paths.slots.items[i], own, err);
    }
    release_listing(&paths);
    return sound;
}

/* Of two that spell their paths alike, either may be the one that has left its files behind. */
static bool find_home(struct tp_map *map, const struct listing *paths, const char *other_folder,
                      struct tp_error *err)
{
    return count_present(paths, other_folder) <= count_present(paths, map->folder) ||
           tp_set_text(&map->folder, other_folder, err);
}

static bool unify(struct tp_map *ours, struct tp_map *map, struct tp_error *err)
{
    if (strcmp(map->folder, ours->folder) == 0)
        return true;
    struct listing own = { .err = err }, paths = { .err = err };
    struct files files = { 0 };
    bool sound = list_all(ours, &own) && list_all(map, &paths);
    for (size_t i = 0; sound && i < own.slots.count; i++)
        sound = add_file(&files, ours->folder, *own.slots.items[i], err);

    sound = sound && (is_copy(map, &paths, &files) ? find_home(map, &paths, ours->folder, err) &&
                                                         find_home(ours, &own, map->folder, err)
                                                   : rebase(map, ours->folder, &files, err));
    tp_names_release(&files.spelled);
    tp_names_release(&files.resolved);
    free(files.spellings.items);
    release_listing(&own);
    release_listing(&paths);
    return sound;
}

bool tp_unify_paths(struct tp_sides *sides)
{
    struct tp_map *const *maps = sides->maps;
    return unify(maps[TP_OURS], maps[TP_BASE], sides->err) &&
           (!maps[TP_THEIRS] || unify(maps[TP_OURS], maps[TP_THEIRS], sides->err));
}
