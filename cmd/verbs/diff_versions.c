#include "verbs/diff_versions.h"

#include "base/parallel.h"
#include "base/path.h"
#include "model/embed.h"

/* Its folder may be gone from the working tree, so it is not looked for. The caller frees it. */
static char *resolve_home(const char *home, struct tp_error *err)
{
    char *here = tp_folder_named(".", err), *path = here ? tp_path_resolve(here, home, err) : NULL;
    free(here);
    return path;
}

static char *folder_of_home(const char *home, struct tp_error *err)
{
    char *path = resolve_home(home, err);
    const size_t length = path ? (size_t)(tp_path_name(path) - path) : 0;
    if (length > 0)
        path[TP_MAX(length - 1, 1)] = '\0';
    return path;
}

static bool open_side(struct versions *versions, enum tp_side side, struct tp_error *err)
{
    struct cli_input *input = &versions->inputs[side];
    struct cli_command command = *versions->command;
    char *folder = NULL, *real = NULL;
    if (versions->homes[side] && !command.shared.root) {
        if (!(folder = folder_of_home(versions->homes[side], err)))
            return false;
        command.shared.root = real = tp_folder_named(folder, &(struct tp_error){ 0 });
    }
    versions->is_open[side] = true;
    const bool sound = cli_input_open(input, &command, versions->paths[side], err);
    if (sound && folder && !real && !input->source.project) {
        tp_swap(input->folder, folder);
        input->source.folder = input->folder;
    }
    tp_free_all(folder, real);
    return sound;
}

bool versions_open(struct versions *versions, struct tp_error *err)
{
    size_t piped = 0;
    for (enum tp_side side = 0; side < TP_SIDES && versions->paths[side]; side++) {
        if (cli_is_standard(versions->paths[side]) && ++piped > 1)
            return tp_fail(err, "only one of the maps can come from standard input");
        if (!versions->is_absent[side] && !open_side(versions, side, err))
            return false;
    }
    return true;
}

struct reading {
    struct versions *versions;
    const char *level;
    bool is_required;
};

static bool read_side(void *context, struct tp_turn turn, struct tp_error *err)
{
    const struct reading *reading = context;
    struct versions *versions = reading->versions;
    struct cli_input *input = &versions->inputs[turn.index];
    struct tp_map **map = &versions->maps[turn.index];
    size_t level;
    if (!versions->is_open[turn.index])
        return true;
    if (!tp_source_find(&input->source, reading->level, &level, err)) {
        tp_error_in_file(err, cli_input_name(input->path));
        return !reading->is_required && input->source.project;
    }
    if (!(*map = cli_input_read(input, level, err)))
        return false;
    /* An event may warp to its own map by name. */
    if (versions->homes[turn.index] && (*map)->path) {
        free((*map)->path);
        if (!((*map)->path = resolve_home(versions->homes[turn.index], err)))
            return false;
    }
    return !versions->command->shared.embed || tp_map_embed(*map, err);
}

static void free_maps(struct versions *versions)
{
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        tp_map_free(versions->maps[side]);
        versions->maps[side] = NULL;
    }
}

bool versions_read(struct versions *versions, const char *level, bool is_required,
                   struct tp_error *err)
{
    const size_t count = versions->paths[TP_THEIRS] ? TP_SIDES : TP_THEIRS;
    struct reading reading = { versions, level, is_required };
    free_maps(versions);
    if (!tp_loop_run(&(struct tp_loop){ count, tp_threads_for(count), &reading, read_side, NULL },
                     err))
        return false;
    const struct tp_map *some =
        versions->maps[TP_OURS] ? versions->maps[TP_OURS] : versions->maps[TP_BASE];
    for (size_t i = 0; i < count; i++)
        if (!versions->maps[i] &&
            !(versions->maps[i] = tp_map_new(some ? some->folder : "/", &tp_file_loader, err)))
            return false;
    return true;
}

void versions_close(struct versions *versions)
{
    free_maps(versions);
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (versions->is_open[side])
            cli_input_close(&versions->inputs[side]);
}
