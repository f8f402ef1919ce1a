/* Finding an Ogmo level's project, and the templates in it. */
#include <dirent.h>
#include <errno.h>

#include "base/path.h"
#include "base/text.h"
#include "format/ogmo.h"

static int is_project(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strcmp(tp_path_extension(entry->d_name), ".ogmo") == 0;
}

/* Leaves `*path` NULL if the folder has no project, or cannot be listed. */
static bool look_in(const char *folder, char **path, struct tp_error *err)
{
    struct dirent **found = NULL;
    int count = scandir(folder, &found, is_project, alphasort);
    bool sound = count >= 0 || errno != ENOMEM || tp_fail_memory(err);
    if (count > 1)
        sound = tp_fail(err, "the level's project could be %s or %s, in %s", found[0]->d_name,
                        found[1]->d_name, folder) ||
                tp_hint(err, "choose one with --project FILE");
    else if (count == 1)
        sound = (*path = tp_path_resolve(folder, found[0]->d_name, err)) != NULL;
    while (count > 0)
        free(found[--count]);
    free(found);
    return sound;
}

static bool look_upward(const char *folder, char **path, struct tp_error *err)
{
    if (!look_in(folder, path, err))
        return false;
    if (*path)
        return true;
    if (strcmp(folder, "/") == 0)
        return tp_fail(err, "there is no .ogmo project in the level's folder or above it") ||
               tp_hint(err, "name the project with --project FILE");
    char *parent = tp_path_resolve(folder, "..", err);
    const bool found = parent && look_upward(parent, path, err);
    free(parent);
    return found;
}

static bool index_templates(struct tp_ogmo_templates *templates, const char *noun,
                            const char *name_key, struct tp_error *err)
{
    templates->noun = noun;
    templates->name_key = name_key;
    /* Backward, so that the first of two namesakes counts, as it does in the editor. */
    for (size_t i = tp_spot_count(&templates->list); i-- > 0;) {
        const struct tp_spot template = tp_spot_item(&templates->list, i);
        const char *name = "";
        if (!tp_take(&template, err, TP_NEEDED(name_key, &name)) ||
            !tp_table_put(&templates->places, tp_hash(name, strlen(name)), (uint32_t)i, err))
            return false;
    }
    return true;
}

bool tp_ogmo_look_up(const struct tp_ogmo_templates *templates, const struct tp_spot *user,
                     const char *key, struct tp_spot *template, struct tp_error *err)
{
    const char *name = "";
    if (!tp_take(user, err, TP_NEEDED(key, &name)))
        return false;
    const uint32_t place = tp_table_get(&templates->places, tp_hash(name, strlen(name)));
    *template = tp_spot_item(&templates->list, place);
    const char *found = json_string_value(json_object_get(template->value, templates->name_key));
    return (found && strcmp(found, name) == 0) ||
           tp_fail(err, "the project has no %s named \"%s\"", templates->noun, name) ||
           tp_hint(err, "if the level belongs to another project, give --project FILE") ||
           tp_spot_blame(user, err);
}

static bool read_templates(struct tp_ogmo_project *project, struct tp_error *err)
{
    project->root.value = project->file.json.root;
    return tp_take(&project->root, err, TP_NEEDED("layers", &project->layers.list),
                   TP_OPTIONAL("entities", &project->entities.list),
                   TP_OPTIONAL("tilesets", &project->tilesets.list),
                   TP_OPTIONAL("levelValues", &project->level_values),
                   TP_OPTIONAL("anglesRadians", &project->in_radians)) &&
           index_templates(&project->layers, "layer", "name", err) &&
           index_templates(&project->entities, "entity", "name", err) &&
           index_templates(&project->tilesets, "tileset", "label", err);
}

bool tp_ogmo_project_load(struct tp_ogmo_project *project, const char *chosen, const char *folder,
                          struct tp_error *err)
{
    return (chosen ? tp_set_text(&project->path, chosen, err)
                   : look_upward(folder, &project->path, err)) &&
           tp_json_file_load(&project->file, project->path, tp_cut_nothing, err) &&
           (project->folder = tp_folder_of_file(project->path, err)) &&
           (read_templates(project, err) || tp_ogmo_blame_project(project, err));
}

void tp_ogmo_project_release(struct tp_ogmo_project *project)
{
    tp_table_release(&project->layers.places);
    tp_table_release(&project->entities.places);
    tp_table_release(&project->tilesets.places);
    tp_json_file_release(&project->file);
    free(project->folder);
    free(project->path);
}

bool tp_ogmo_blame_project(const struct tp_ogmo_project *project, struct tp_error *err)
{
    tp_error_in_file(err, project->path);
    return false;
}

bool tp_ogmo_parse_color(const char *text, struct tp_color *color)
{
    if (!text || !tp_parse_color(text, color))
        return false;
    const uint32_t digits = tp_argb_of(color->rgba);
    if (strlen(text) == strlen("#rrggbbaa"))
        color->rgba = tp_rgba_of_argb(digits >> 8 | digits << 24);
    return true;
}
