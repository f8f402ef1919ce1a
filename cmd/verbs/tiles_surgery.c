/* The verbs that lay a tileset's sheet out anew. */
#include "cli/report.h"
#include "edit/prune.h"
#include "edit/resheet.h"
#include "verbs/tiles_project.h"

static bool extrude(struct tiles_project *project, struct tp_atlas *atlas, struct tp_error *err)
{
    const struct tiles_args *args = project->command->parsed;
    struct tiles_document *lead = project->lead;
    if (!tiles_load_sheet(lead, err))
        return false;
    if (tp_rect_is_empty(tp_tileset_part(lead->link->tileset, lead->sheet.size, 0)))
        return tp_fail(err, "the sheet has no room for a whole tile") || tiles_blame(lead, err);
    if (!tp_extrude_sheet(lead->link->tileset, &lead->sheet, (int32_t)args->border, atlas, err))
        return false;
    for (size_t i = 0; i < project->documents.count; i++)
        if (project->documents.items[i].link)
            tp_tileset_fit_atlas(project->documents.items[i].link->tileset, atlas);
    return tiles_project_save(project, &atlas->image, err);
}

bool tiles_extrude(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    (void)reply;
    struct tiles_project project = { .command = command };
    struct tp_atlas atlas = { 0 };
    const bool sound = tiles_check_usage(command, TILES_IN_PLACE, err) &&
                       tiles_project_open(&project, err) && extrude(&project, &atlas, err);
    free(atlas.image.pixels);
    tiles_project_release(&project);
    return sound;
}

static bool check_prunable(struct tiles_project *project, struct tp_error *err)
{
    const struct tiles_args *args = project->command->parsed;
    const struct tp_tileset *tileset = project->lead->link->tileset;
    const char *name = tp_or_empty(tileset->name);
    bool has_maps = args->keep.count > 0;
    for (size_t i = 0; i < project->documents.count; i++)
        has_maps |=
            project->documents.items[i].link && project->documents.items[i].map->layers.count > 0;
    if (tileset->builtin)
        return tp_fail(err, "the tileset \"%s\" is built in, and cannot be pruned", name) ||
               tp_hint(err, "it takes no room in a map; \"maprender | maptiles slice\" makes a "
                            "sheet of what a map shows");
    if (!has_maps)
        return tp_fail(err, "no map that was given uses the tileset \"%s\"", name) ||
               tp_hint(err, "give every map that does, with -i");
    if (tp_image_is_given(&tileset->image))
        return (args->sheet || tp_fail(err, "the pruned sheet has nowhere to go") ||
                tp_hint(err, "give --sheet OUT.png")) &&
               tiles_load_sheet(project->lead, err);
    return !args->sheet || tp_fail(err, "--sheet does not apply: \"%s\" has no sheet", name);
}

static bool keep_named(struct tp_pruning *pruning, const struct tiles_document *lead,
                       const char *text, struct tp_error *err)
{
    tp_tile tile;
    struct tp_located located;
    return (tp_map_parse_tile(lead->map, text, &tile, err) &&
            tp_map_locate_known(lead->map, tile, &located, err) &&
            (located.tileset == lead->link->tileset ||
             tp_fail(err, "\"%s\" is in another tileset", text)) &&
            tp_pruning_keep(pruning, located.id, err)) ||
           tp_while(err, "--keep");
}

static bool take_census(const struct tiles_project *project, struct tp_pruning *pruning,
                        struct tp_error *err)
{
    const struct tiles_args *args = project->command->parsed;
    const struct tiles_document *first = project->documents.items;
    const struct tiles_document *end = first + project->documents.count;
    for (size_t i = 0; i < args->keep.count; i++)
        if (!keep_named(pruning, project->lead, args->keep.items[i], err))
            return false;
    for (const struct tiles_document *each = first; each < end; each++)
        if (each->link && !tp_pruning_note_map(pruning, each->map, each->link,
                                               tiles_project_holds_tileset(project, each), err))
            return tiles_blame(each, err);
    /* Maps that hold their own copies of the tileset may each animate it differently. */
    for (size_t before = SIZE_MAX; before != pruning->kept.count;) {
        before = pruning->kept.count;
        for (const struct tiles_document *each = first; each < end; each++)
            if (each->link && !tp_pruning_note_ties(pruning, each->link->tileset, err))
                return tiles_blame(each, err);
    }
    return true;
}

static size_t count_tiles(const struct tiles_document *document)
{
    const struct tp_tileset *tileset = document->link->tileset;
    const int32_t on_sheet = tp_sheet_count(document->map, tileset);
    size_t count = (size_t)on_sheet;
    for (size_t i = 0; i < tileset->entries.count; i++)
        count += tileset->entries.items[i].id >= on_sheet;
    return count;
}

static bool prune(struct tiles_project *project, struct tp_pruning *pruning, struct tp_error *err)
{
    const struct tiles_document *lead = project->lead;
    const size_t total = count_tiles(lead);
    pruning->sheet = lead->sheet.pixels ? &lead->sheet : NULL;
    if (!take_census(project, pruning, err) || !tp_pruning_plan(pruning, lead->link->tileset, err))
        return false;
    for (size_t i = 0; i < project->documents.count; i++) {
        const struct tiles_document *document = &project->documents.items[i];
        if (document->link && !tp_pruning_apply(pruning, document->map, document->link, err))
            return tiles_blame(document, err);
    }
    if (!tiles_project_save(project, pruning->sheet ? &pruning->atlas.image : NULL, err))
        return false;
    cli_report_note(project->command->tool->name, "kept %zu of %zu tiles", pruning->kept.count,
                    total);
    return true;
}

bool tiles_prune(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    (void)reply;
    const struct tiles_args *args = command->parsed;
    struct tiles_project project = { .command = command };
    struct tp_pruning pruning = { .thins_terrains = args->thin_terrains };
    const bool sound = tiles_check_usage(command, TILES_IN_PLACE, err) &&
                       tiles_project_open(&project, err) &&
                       (check_prunable(&project, err) || tiles_blame(project.lead, err)) &&
                       prune(&project, &pruning, err);
    tp_pruning_release(&pruning);
    tiles_project_release(&project);
    return sound;
}
