/* The checks that take more than one map: warps, variables, and quests. */
#include "base/parallel.h"
#include "check/inspection.h"
#include "check/play.h"

struct target { /* a map that warps lead to */
    TP_LIST(struct tp_loose_end *) warps;
    struct tp_dossier dossier;
};

struct gathering {
    const struct tp_checker *checker;
    struct tp_names paths; /* of the targets */
    TP_LIST(struct target) targets;
    struct tp_shelf shelves[TP_MAX_THREADS];
    struct tp_names written, entered; /* variables; and maps that are part of something larger */
    struct tp_names played;           /* the maps of the entries' quests */
};

static bool check_arrival(struct tp_inspection *inspection, struct tp_loose_end *warp)
{
    struct tp_error fault;
    struct tp_point cell;
    if (!tp_map_parse_position(inspection->map, warp->place, &cell, &fault))
        return tp_set_text(&warp->fault, fault.message, inspection->err);
    const char *why = tp_arrival_fault(inspection, cell);
    return !why || (tp_set_text(&warp->fault, "the cell ", inspection->err) &&
                    tp_append_text(&warp->fault, why, inspection->err));
}

static bool visit_target(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct gathering *gathering = context;
    struct target *target = &gathering->targets.items[turn.index];
    const char *path = gathering->paths.list.items[turn.index];
    struct tp_error fault;
    struct tp_inspection inspection = { gathering->checker->open(path, &fault),
                                        gathering->checker->book,
                                        &gathering->shelves[turn.thread],
                                        &target->dossier,
                                        &target->dossier.findings,
                                        .err = err };
    bool sound = !inspection.map || tp_inspection_begin(&inspection);
    for (size_t i = 0; sound && i < target->warps.count; i++)
        sound = inspection.map ? check_arrival(&inspection, target->warps.items[i])
                               : tp_set_text(&target->warps.items[i]->fault, fault.message, err);
    target->dossier.path = realpath(path, NULL);
    sound = inspection.map ? tp_inspection_end(&inspection, sound) : sound;
    tp_map_free(inspection.map);
    return sound;
}

static bool add_target(struct gathering *gathering, struct tp_loose_end *warp, struct tp_error *err)
{
    uint32_t number;
    return tp_names_add(&gathering->paths, tp_text_of(warp->subject), &number, err) &&
           (number < gathering->targets.count || tp_list_add(&gathering->targets, err)) &&
           tp_list_push(&gathering->targets.items[number].warps, warp, err);
}

static bool visit_targets(struct gathering *gathering, struct tp_dossier **dossiers, size_t count,
                          struct tp_error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (!tp_names_add_all(&gathering->written, &dossiers[i]->written, err))
            return false;
        for (size_t j = 0; j < dossiers[i]->warps.count; j++)
            if (!add_target(gathering, &dossiers[i]->warps.items[j], err))
                return false;
    }
    const struct tp_loop loop = { gathering->targets.count,
                                  tp_threads_for(gathering->targets.count), gathering, visit_target,
                                  NULL };
    bool sound = tp_loop_run(&loop, err);
    for (size_t i = 0; sound && i < gathering->targets.count; i++) {
        const struct tp_dossier *target = &gathering->targets.items[i].dossier;
        sound =
            tp_names_add_all(&gathering->written, &target->written, err) &&
            (!target->path || gathering->checker->has_one_map ||
             tp_names_add(&gathering->entered, tp_text_of(target->path), &(uint32_t){ 0 }, err));
    }
    return sound;
}

static bool note_quest(struct gathering *gathering, const struct tp_quest *quest,
                       struct tp_error *err)
{
    bool sound = tp_names_add_all(&gathering->written, &quest->externals, err);
    for (size_t i = 0; sound && i < quest->stages.count; i++)
        sound =
            tp_names_add(&gathering->played, tp_text_of(tp_or_empty(quest->stages.items[i]->path)),
                         &(uint32_t){ 0 }, err);
    for (size_t i = 0; i < quest->events.count; i++) {
        const struct tp_program *program = &quest->events.items[i].program;
        for (size_t j = 0; sound && j < program->deeds.count; j++)
            if (program->deeds.items[j].kind == TP_SET || program->deeds.items[j].kind == TP_ADD)
                sound = tp_names_add(
                    &gathering->written,
                    tp_text_of(quest->variables.list.items[program->deeds.items[j].variable]),
                    &(uint32_t){ 0 }, err);
    }
    return sound;
}

static bool play_entry(struct gathering *gathering, struct tp_dossier *entry, struct tp_error *err)
{
    struct tp_quest quest = { 0 };
    struct tp_error fault;
    struct tp_map *map = gathering->checker->open(entry->path, &fault);
    const bool is_played =
        map && tp_quest_to_check(&quest, gathering->checker, map, entry->path, &fault) &&
        tp_check_play(&quest, gathering->checker, true, &entry->findings, &fault);
    if (!is_played) {
        tp_error_prefix(&fault, "the quest cannot be played");
        tp_report_error(&entry->findings, TP_RULE_UNWINNABLE, (struct tp_site){ 0 }, &fault);
    }
    const bool sound = note_quest(gathering, &quest, err);
    tp_quest_release(&quest);
    tp_map_free(map);
    return sound;
}

static void confirm(struct tp_dossier *dossier, struct tp_finding *draft, const char *fault)
{
    struct tp_finding *finding = tp_report(&dossier->findings, draft->rule, draft->site, "%s%s%s",
                                           draft->message, fault ? ": " : "", tp_or_empty(fault));
    if (finding) {
        finding->file = draft->file;
        draft->file = NULL;
    }
}

static bool is_among(const struct tp_names *names, const char *name)
{
    return name && tp_names_find(names, tp_text_of(name)) != TP_ABSENT;
}

static bool settle(const struct gathering *gathering, struct tp_dossier *dossier)
{
    for (size_t i = 0; i < dossier->warps.count; i++)
        if (dossier->warps.items[i].fault)
            confirm(dossier, &dossier->drafts.list.items[dossier->warps.items[i].draft],
                    dossier->warps.items[i].fault);
    const bool is_played = is_among(&gathering->played, dossier->path),
               is_alone = !is_played && !is_among(&gathering->entered, dossier->path);
    /* Levels that are each a game may well name their keys alike. */
    for (size_t i = 0; i < dossier->unset.count; i++)
        if ((is_alone && dossier->is_whole_game) ||
            !is_among(&gathering->written, dossier->unset.items[i].subject))
            confirm(dossier, &dossier->drafts.list.items[dossier->unset.items[i].draft], NULL);
    dossier->is_proved = is_played || (dossier->is_proved && is_alone);
    for (size_t i = 0; is_alone && i < dossier->of_play.list.count; i++)
        confirm(dossier, &dossier->of_play.list.items[i], NULL);
    return !dossier->findings.failed;
}

bool tp_check_together(const struct tp_checker *checker, struct tp_dossier **dossiers, size_t count,
                       struct tp_error *err)
{
    struct gathering gathering = { .checker = checker };
    bool sound = visit_targets(&gathering, dossiers, count, err);
    for (size_t i = 0; sound && i < count; i++)
        sound = !dossiers[i]->is_entry || play_entry(&gathering, dossiers[i], err);
    for (size_t i = 0; sound && i < count; i++)
        sound = settle(&gathering, dossiers[i]) || tp_fail_memory(err);
    for (size_t i = 0; i < gathering.targets.count; i++) {
        tp_dossier_release(&gathering.targets.items[i].dossier);
        free(gathering.targets.items[i].warps.items);
    }
    for (size_t i = 0; i < TP_MAX_THREADS; i++)
        tp_shelf_release(&gathering.shelves[i]);
    tp_names_release(&gathering.paths);
    tp_names_release(&gathering.written);
    tp_names_release(&gathering.entered);
    tp_names_release(&gathering.played);
    free(gathering.targets.items);
    return sound;
}
