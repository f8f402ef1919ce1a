/* What can be told of a map's events without playing them. */
#include "base/path.h"
#include "check/inspection.h"
#include "event/quest.h"

static uint64_t key_of(struct tp_point cell)
{
    return tp_pair_key(cell.y, cell.x);
}

static bool note_writes(struct tp_inspection *inspection, const struct tp_program *program)
{
    for (size_t i = 0; i < program->deeds.count; i++) {
        const struct tp_deed *deed = &program->deeds.items[i];
        if (deed->kind == TP_TILE &&
            !tp_table_put(&inspection->changed_cells, key_of(deed->cell), true, inspection->err))
            return false;
        if ((deed->kind == TP_SET || deed->kind == TP_ADD) &&
            !tp_names_add(&inspection->dossier->written,
                          tp_text_of(inspection->variables.list.items[deed->variable]),
                          &(uint32_t){ 0 }, inspection->err))
            return false;
    }
    return true;
}

bool tp_parse_events(struct tp_inspection *inspection)
{
    struct tp_map *map = inspection->map;
    struct tp_error fault;
    if (!tp_add_externals(&inspection->dossier->written,
                          tp_or_empty(tp_properties_text(&map->meta.properties, "external")),
                          &fault))
        tp_report_error(inspection->findings, TP_RULE_BAD_ATTRIBUTE, (struct tp_site){ 0 }, &fault);
    for (size_t i = 0; i < map->layers.count; i++) {
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++) {
            const struct tp_found_object found = { map->layers.items[i],
                                                   &map->layers.items[i]->objects.items[j] };
            struct tp_event event;
            if (tp_event_of(map, found, &event, &fault) && event.object &&
                !tp_list_push(&inspection->events, event, inspection->err))
                return false;
        }
    }
    if (!(inspection->programs =
              tp_alloc(inspection->events.count, sizeof *inspection->programs, inspection->err)))
        return false;
    for (size_t i = 0; i < inspection->events.count; i++) {
        const struct tp_event *event = &inspection->events.items[i];
        if (!tp_event_parse(map, event, &inspection->variables, &inspection->programs[i], &fault)) {
            tp_report_error(inspection->findings, TP_RULE_BAD_EVENT, tp_site_of_event(event),
                            &fault);
            tp_program_release(&inspection->programs[i]);
            inspection->programs[i].on = TP_ON_ACTION; /* so that it hides nothing */
        }
        if (!note_writes(inspection, &inspection->programs[i]))
            return false;
    }
    return true;
}

/* A wall that some event replaces is given the benefit of the doubt. */
const char *tp_arrival_fault(struct tp_inspection *inspection, struct tp_point cell)
{
    struct tp_error ignored;
    double solid = 0;
    if (!tp_rect_holds(inspection->bounds, cell))
        return "is outside the map";
    return inspection->is_walkable &&
                   tp_table_get(&inspection->changed_cells, key_of(cell)) == TP_ABSENT &&
                   tp_attribute_read(inspection->footing.solid, tp_rect_of_point(cell), &solid,
                                     &ignored) &&
                   solid != 0
               ? "is solid"
               : NULL;
}

static bool note_warp(struct tp_inspection *inspection, const struct tp_event *event,
                      const struct tp_deed *warp)
{
    struct tp_dossier *dossier = inspection->dossier;
    if (!tp_report(&dossier->drafts, TP_RULE_BAD_WARP, tp_site_of_event(event), "%s: warp %s %s",
                   tp_title_of(event->object).text, warp->text, warp->place))
        return true;
    struct tp_loose_end *end = tp_list_add(&dossier->warps, inspection->err);
    if (end)
        end->draft = dossier->drafts.list.count - 1;
    return end &&
           (end->subject = tp_path_resolve(inspection->map->folder, warp->text, inspection->err)) &&
           tp_set_text(&end->place, warp->place, inspection->err);
}

static bool check_deeds(struct tp_inspection *inspection, const struct tp_event *event,
                        const struct tp_program *program)
{
    for (size_t i = 0; i < program->deeds.count; i++) {
        const struct tp_deed *deed = &program->deeds.items[i];
        const char *fault =
            deed->kind == TP_WARP && !deed->text ? tp_arrival_fault(inspection, deed->cell) : NULL;
        struct tp_error unknown;
        if (fault)
            tp_report(inspection->findings, TP_RULE_BAD_WARP, tp_site_of_event(event),
                      "%s: warp %d,%d: the cell %s", tp_title_of(event->object).text, deed->cell.x,
                      deed->cell.y, fault);
        if (deed->kind == TP_WARP && deed->text && !note_warp(inspection, event, deed))
            return false;
        if (deed->kind == TP_TILE && !tp_rect_holds(inspection->bounds, deed->cell))
            tp_report(inspection->findings, TP_RULE_BAD_EVENT, tp_site_of_event(event),
                      "%s: tile %d,%d: the cell is outside the map",
                      tp_title_of(event->object).text, deed->cell.x, deed->cell.y);
        if (deed->kind == TP_TILE && deed->tile != TP_EMPTY &&
            !tp_map_locate_known(inspection->map, deed->tile, &(struct tp_located){ 0 }, &unknown))
            tp_report(inspection->findings, TP_RULE_UNKNOWN_TILE, tp_site_of_event(event), "%s: %s",
                      tp_title_of(event->object).text, unknown.message);
    }
    return true;
}

static bool note_unset(struct tp_inspection *inspection, const struct tp_event *event,
                       const tp_condition *when)
{
    struct tp_dossier *dossier = inspection->dossier;
    for (size_t i = 0; i < when->count; i++) {
        if (when->items[i].op != TP_VARIABLE)
            continue;
        const char *name = inspection->variables.list.items[when->items[i].a];
        bool is_settled =
            tp_names_find(&dossier->written, tp_text_of(name)) != TP_ABSENT ||
            tp_names_find(&inspection->book->externals, tp_text_of(name)) != TP_ABSENT;
        for (size_t j = 0; !is_settled && j < i; j++)
            is_settled = when->items[j].op == TP_VARIABLE && when->items[j].a == when->items[i].a;
        if (is_settled ||
            !tp_report(&dossier->drafts, TP_RULE_UNSET_VARIABLE, tp_site_of_event(event),
                       "%s reads %s, which no event sets", tp_title_of(event->object).text, name))
            continue;
        struct tp_loose_end *end = tp_list_add(&dossier->unset, inspection->err);
        if (!end || !tp_set_text(&end->subject, name, inspection->err))
            return false;
        end->draft = dossier->drafts.list.count - 1;
    }
    return true;
}

/* A step event that may fire again and again takes the place of a later one on the same cell,
 * if it has no condition or the same one. `hiders` knows them by cell and condition. */
static bool check_hidden(struct tp_inspection *inspection, uint32_t index, struct tp_table *hiders,
                         tp_point_list *cells)
{
    const struct tp_event *event = &inspection->events.items[index];
    const tp_condition *when = &inspection->programs[index].when;
    const uint64_t terms =
        when->count ? tp_hash(when->items, when->count * sizeof *when->items) : 0;
    cells->count = 0;
    bool sound = tp_cover_list_cells(&event->cover, inspection->bounds, cells, inspection->err),
         is_hidden = cells->count > 0;
    uint32_t hider = TP_ABSENT;
    for (size_t i = 0; sound && i < cells->count; i++) {
        const uint64_t key = key_of(cells->items[i]);
        hider = TP_MIN(tp_table_get(hiders, key), tp_table_get(hiders, key ^ terms));
        is_hidden &= hider != TP_ABSENT;
        sound = hider != TP_ABSENT || inspection->programs[index].once ||
                tp_table_put(hiders, key ^ terms, index, inspection->err);
    }
    if (sound && is_hidden)
        tp_report(inspection->findings, TP_RULE_HIDDEN_EVENT, tp_site_of_event(event),
                  "%s never fires, as %s comes first", tp_title_of(event->object).text,
                  tp_title_of(inspection->events.items[hider].object).text);
    return sound;
}

static void check_start(struct tp_inspection *inspection, const struct tp_placed_object *start)
{
    struct tp_rules rules = inspection->rules;
    struct tp_error fault;
    rules.walker.viewpoint.self = start->object;
    if (!inspection->is_walkable || !tp_rect_holds(inspection->bounds, start->cover.middle) ||
        tp_rules_check_start(&rules, start->cover.middle, &fault))
        return;
    tp_report_error(inspection->findings,
                    tp_starts_with(fault.message, "the start") ? TP_RULE_BAD_START
                                                               : TP_RULE_BAD_ATTRIBUTE,
                    tp_site_of_object(start), &fault);
}

bool tp_check_events(struct tp_inspection *inspection)
{
    struct tp_table hiders = { 0 };
    tp_point_list cells = { 0 };
    bool sound = true;
    for (size_t i = 0; i < inspection->objects.count; i++)
        if (tp_same_text(inspection->objects.items[i].resolved.object.name, "start") &&
            !tp_object_is_event(inspection->objects.items[i].object))
            check_start(inspection, &inspection->objects.items[i]);
    for (uint32_t i = 0; sound && i < inspection->events.count; i++) {
        const struct tp_program *program = &inspection->programs[i];
        sound = check_deeds(inspection, &inspection->events.items[i], program) &&
                note_unset(inspection, &inspection->events.items[i], &program->when) &&
                (program->on != TP_ON_STEP || check_hidden(inspection, i, &hiders, &cells));
    }
    tp_table_release(&hiders);
    free(cells.items);
    return sound;
}
