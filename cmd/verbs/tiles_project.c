#include "verbs/tiles_project.h"

#include "base/path.h"
#include "cli/job.h"
#include "edit/adopt.h"
#include "verbs/tiles_output.h"

/* A tileset's own file says which tileset is meant. Otherwise it is for the first map that can. */
static bool choose_lead(struct tiles_project *project, struct tp_error *err)
{
    const char *name = ((const struct tiles_args *)project->command->parsed)->tileset;
    struct tiles_document *documents = project->documents.items;
    struct tp_error ignored;
    for (size_t i = 0; !project->lead && i < project->documents.count; i++)
        if (documents[i].format->keeps == TP_KEEPS_TILESET &&
            tiles_choose(&documents[i], name, &ignored))
            project->lead = &documents[i];
    for (size_t i = 0; !project->lead && name && i < project->documents.count; i++)
        if (tiles_choose(&documents[i], name, &ignored))
            project->lead = &documents[i];
    return project->lead || tiles_choose(project->lead = documents, name, err);
}

/* A tileset that cannot be read may be the very one, and its map would be left with stale tiles. */
static bool find_link(const struct tiles_document *lead, struct tiles_document *document,
                      struct tp_error *err)
{
    struct tp_map *map = document->map;
    for (size_t i = 0; i < map->links.count; i++)
        if (!tp_link_load(map, &map->links.items[i], map->folder, err))
            return tiles_blame(document, err);
    if (document != lead)
        document->link = tp_adoption_find_link(
            &(struct tp_adoption){ .host = map, .guest = lead->map }, lead->link);
    return true;
}

static bool is_given(const struct tiles_project *project, const struct tp_map *map,
                     const struct tp_link *link)
{
    for (size_t i = 0; link->source && i < project->documents.count; i++) {
        const struct tiles_document *other = &project->documents.items[i];
        if (other->link && other->format->keeps == TP_KEEPS_TILESET && other->map->path &&
            tp_same_path(map->folder, link->source, "/", other->map->path))
            return true;
    }
    return false;
}

bool tiles_project_holds_tileset(const struct tiles_project *project,
                                 const struct tiles_document *document)
{
    return is_given(project, document->map, document->link);
}

/* Only the link in hand follows the tileset's file as it changes. */
static bool check_other_links(const struct tiles_project *project,
                              const struct tiles_document *document, struct tp_error *err)
{
    for (size_t i = 0; i < document->map->links.count; i++) {
        const struct tp_link *link = &document->map->links.items[i];
        if (link != document->link && is_given(project, document->map, link))
            return tp_fail(err, "the map has the tiles of \"%s\" twice", link->source) ||
                   tp_hint(err, "make the two tilesets one, or leave that file out") ||
                   tiles_blame(document, err);
    }
    return true;
}

bool tiles_project_open(struct tiles_project *project, struct tp_error *err)
{
    const struct cli_command *command = project->command;
    for (size_t i = 0; i < TP_MAX(command->files.count, 1); i++) {
        struct tiles_document *document = tp_list_add(&project->documents, err);
        if (!document || !tiles_open(document, command, tiles_file(command, i), err))
            return false;
    }
    bool sound = choose_lead(project, err);
    for (size_t i = 0; sound && i < project->documents.count; i++)
        sound = find_link(project->lead, &project->documents.items[i], err);
    for (size_t i = 0; sound && i < project->documents.count; i++)
        sound = check_other_links(project, &project->documents.items[i], err);
    return sound;
}

/* The old sheet may be replaced only if all that we know to describe it is rewritten too. */
static bool adopt_sheet(const struct tiles_project *project, const struct tiles_document *document,
                        struct tp_error *err)
{
    const struct cli_command *command = project->command;
    const char *path = ((const struct tiles_args *)command->parsed)->sheet;
    struct tp_link *link = document->link;
    const bool is_rewritten = link && command->shared.in_place &&
                              (!link->source || tiles_project_holds_tileset(project, document));
    if (is_rewritten && !tp_set_text(&link->tileset->image.source, NULL, err))
        return false;
    if (!tiles_check_unneeded(document->map, path, err))
        return tp_hint(err, "choose another name; or give -i, with every map and tileset file that "
                            "draws on it");
    return !link || tiles_name_sheet(document->map, link->tileset, path, err);
}

static bool add_document(const struct tiles_project *project, struct tiles_batch *batch,
                         const struct tiles_document *document, struct tp_error *err)
{
    const struct cli_command *command = project->command;
    const struct tp_format *format = tiles_map_format(command, document->format, err);
    return format && cli_check_choices(command, document->format, format, err) &&
           (tiles_project_holds_tileset(project, document) ||
            tp_link_embed(document->map, document->link, err)) &&
           tiles_add_map(batch, document->map, format,
                         command->shared.in_place ? document->path : command->shared.output, err);
}

static bool send_sheet_alone(const struct tiles_project *project, const struct tp_image *sheet,
                             struct tp_error *err)
{
    const struct cli_command *command = project->command;
    if (command->shared.in_place)
        return tp_fail(err, "the new sheet has nowhere to go") ||
               tp_hint(err, "give --sheet OUT.png");
    return cli_check_choices(command, project->lead->format, NULL, err) &&
           tiles_check_unneeded(project->lead->map, command->shared.output, err) &&
           tiles_send_picture(command, command->shared.output, sheet, err);
}

bool tiles_project_save(struct tiles_project *project, const struct tp_image *sheet,
                        struct tp_error *err)
{
    if (sheet && !((const struct tiles_args *)project->command->parsed)->sheet)
        return send_sheet_alone(project, sheet, err);
    struct tiles_batch batch = { .command = project->command };
    const struct tiles_document *documents = project->documents.items;
    bool sound = true;
    for (size_t i = 0; sound && sheet && i < project->documents.count; i++)
        sound = adopt_sheet(project, &documents[i], err) || tiles_blame(&documents[i], err);
    if (sound && sheet) {
        const struct tp_picture picture = tp_picture_of_image(sheet);
        sound = tiles_add_sheet(&batch, &picture, err);
    }
    for (size_t i = 0; sound && i < project->documents.count; i++)
        sound = !documents[i].link || add_document(project, &batch, &documents[i], err);
    sound = sound && tiles_commit(&batch, err);
    tiles_close(&batch);
    return sound;
}

void tiles_project_release(struct tiles_project *project)
{
    for (size_t i = 0; i < project->documents.count; i++)
        tiles_release(&project->documents.items[i]);
    free(project->documents.items);
}
