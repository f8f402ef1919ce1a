#include "check/check.h"

#include "check/inspection.h"
#include "check/play.h"

bool tp_inspection_begin(struct tp_inspection *inspection)
{
    struct tp_map *map = inspection->map;
    struct tp_error *fault = &inspection->why_not_walkable;
    if (!(inspection->tile_counts =
              tp_alloc(map->links.count, sizeof *inspection->tile_counts, inspection->err)) ||
        !tp_shelf_lend(inspection->shelf, map, inspection->tile_counts, inspection->findings,
                       inspection->err) ||
        !tp_map_bounds(map, &inspection->bounds, inspection->err))
        return false;
    inspection->is_walkable =
        tp_rules_for(&inspection->rules, map, inspection->book->walker, fault) &&
        tp_footing_open(&inspection->footing, &inspection->rules, fault);
    if (!inspection->is_walkable && inspection->book->walker.viewpoint.solid_layers.count > 0)
        tp_report_error(inspection->findings, TP_RULE_BAD_ATTRIBUTE, (struct tp_site){ 0 }, fault);
    return tp_parse_events(inspection);
}

bool tp_inspection_end(struct tp_inspection *inspection, bool sound)
{
    const struct tp_dossier *dossier = inspection->dossier;
    for (size_t i = 0; inspection->programs && i < inspection->events.count; i++)
        tp_program_release(&inspection->programs[i]);
    tp_footing_close(&inspection->footing);
    tp_names_release(&inspection->variables);
    tp_table_release(&inspection->changed_cells);
    tp_shelf_take_back(inspection->shelf, inspection->map);
    tp_free_all(inspection->tile_counts, inspection->objects.items, inspection->events.items,
                inspection->programs);
    return sound &&
           (!(dossier->findings.failed || dossier->drafts.failed || dossier->of_play.failed) ||
            tp_fail_memory(inspection->err));
}

/* A map is played by itself if it has a start and needs nothing from other maps. */
static void play_alone(const struct tp_checker *checker, const struct tp_inspection *inspection)
{
    struct tp_dossier *dossier = inspection->dossier;
    bool has_win = false;
    for (size_t i = 0; i < inspection->events.count; i++)
        has_win |= tp_program_has(&inspection->programs[i], TP_WIN);
    const bool has_start =
        inspection->events.count > 0 && tp_map_has_object(inspection->map, "start");
    dossier->has_win = has_win;
    dossier->is_whole_game = has_start && has_win && dossier->warps.count == 0;
    if (!has_start || dossier->unset.count > 0 ||
        (dossier->warps.count > 0 && !(checker->has_one_map && has_win)))
        return;
    dossier->is_proved = has_win;
    struct tp_quest quest;
    struct tp_error fault;
    /* What keeps a quest from being made has a finding of its own. */
    if (tp_quest_to_check(&quest, checker, inspection->map, dossier->path, &fault) &&
        !tp_check_play(&quest, checker, has_win, &dossier->of_play, &fault))
        tp_report_error(&dossier->of_play, TP_RULE_BAD_ATTRIBUTE, (struct tp_site){ 0 }, &fault);
    tp_quest_release(&quest);
}

bool tp_check_map(const struct tp_checker *checker, struct tp_shelf *shelf, struct tp_map *map,
                  struct tp_dossier *dossier, struct tp_error *err)
{
    struct tp_inspection inspection = { map,     checker->book,      shelf,
                                        dossier, &dossier->findings, .err = err };
    const bool sound = tp_inspection_begin(&inspection) && tp_check_references(&inspection) &&
                       tp_check_events(&inspection) && tp_check_cell_demands(&inspection);
    if (sound) {
        tp_check_conflicts(&inspection);
        tp_check_shape_demands(&inspection);
        play_alone(checker, &inspection);
    }
    return tp_inspection_end(&inspection, sound);
}

void tp_dossier_release(struct tp_dossier *dossier)
{
    for (size_t i = 0; i < dossier->warps.count; i++)
        tp_free_all(dossier->warps.items[i].subject, dossier->warps.items[i].place,
                    dossier->warps.items[i].fault);
    for (size_t i = 0; i < dossier->unset.count; i++)
        free(dossier->unset.items[i].subject);
    tp_findings_release(&dossier->findings);
    tp_findings_release(&dossier->drafts);
    tp_findings_release(&dossier->of_play);
    tp_names_release(&dossier->written);
    tp_free_all(dossier->path, dossier->warps.items, dossier->unset.items);
}
