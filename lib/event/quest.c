#include "event/quest.h"

#include <errno.h>
#include <stdio.h>

#include "base/path.h"

static bool blame_stage(const struct tp_stage *stage, struct tp_error *err)
{
    if (stage->path)
        tp_error_in_file(err, stage->name);
    return false;
}

static size_t find_stage(const struct tp_quest *quest, const char *path)
{
    size_t i = 0;
    while (i < quest->stages.count && !(path && tp_same_text(quest->stages.items[i]->path, path)))
        i++;
    return i;
}

bool tp_quest_add(struct tp_quest *quest, struct tp_map *map, const char *path, bool is_borrowed,
                  struct tp_error *err)
{
    char *real = path ? realpath(path, NULL) : NULL;
    const bool is_known = find_stage(quest, real) < quest->stages.count;
    struct tp_stage *stage = is_known ? NULL : tp_alloc(1, sizeof *stage, err);
    if (stage && tp_list_push(&quest->stages, stage, err)) {
        *stage = (struct tp_stage){ .map = map, .path = real, .is_borrowed = is_borrowed };
        return real ? (stage->name = tp_path_from_here(real, err)) != NULL
                    : tp_set_text(&stage->name, "-", err);
    }
    tp_map_free(is_borrowed ? NULL : map);
    free(stage);
    free(real);
    return is_known;
}

bool tp_add_externals(struct tp_names *externals, const char *list, struct tp_error *err)
{
    uint32_t number;
    for (size_t length; *(list += strspn(list, ", ")); list += length)
        if (!tp_parse_variable((struct tp_text){ list, length = strcspn(list, ", ") }, externals,
                               &number, err))
            return tp_while(err, "external");
    return true;
}

bool tp_map_has_object(struct tp_map *map, const char *name)
{
    struct tp_found_object found;
    struct tp_error ignored;
    return tp_map_find_object(map, name, &found, &ignored) || found.object;
}

static bool find_start(struct tp_quest *quest, const char *from, struct tp_error *err)
{
    size_t entry = from ? 0 : quest->stages.count;
    for (size_t i = entry; i-- > 0;)
        entry = tp_map_has_object(quest->stages.items[i]->map, "start") ? i : entry;
    if (entry == quest->stages.count)
        return tp_fail(err, "there is no object named \"start\" for the player to begin at") ||
               tp_hint(err, "give --from X,Y");
    struct tp_stage *stage = quest->stages.items[entry];
    struct tp_found_object player;
    struct tp_error ignored;
    quest->start.stage = entry;
    if (tp_map_find_object(stage->map, from ? from : "start", &player, &ignored))
        stage->rules.walker.viewpoint.self = player.object;
    return tp_map_parse_position(stage->map, from ? from : "start", &quest->start.cell, err) ||
           blame_stage(stage, err);
}

static bool load_target(struct tp_quest *quest, const struct tp_map *from, struct tp_deed *warp,
                        struct tp_error *err)
{
    char *path = tp_path_resolve(from->folder, warp->text, err);
    char *real = path ? realpath(path, NULL) : NULL;
    bool sound = real || (path && (tp_fail_system(err, errno, "cannot open \"%s\"", path) ||
                                   tp_map_hint_missing(from, err)));
    if (sound && (warp->stage = find_stage(quest, real)) == quest->stages.count) {
        struct tp_map *map = quest->load(path, err);
        sound = map && tp_quest_add(quest, map, real, false, err);
    }
    free(real);
    free(path);
    return sound && tp_map_parse_position(quest->stages.items[warp->stage]->map, warp->place,
                                          &warp->cell, err);
}

static bool add_event(struct tp_quest *quest, size_t index, const struct tp_event *written,
                      struct tp_error *err)
{
    const struct tp_stage *stage = quest->stages.items[index];
    struct tp_quest_event *event = tp_list_add(&quest->events, err);
    if (!event)
        return false;
    *event = (struct tp_quest_event){ .written = *written, .stage = index, .fired = TP_ABSENT };
    char name[32]; /* with a space, so that no condition can spell it */
    snprintf(name, sizeof name, "fired %zu", quest->events.count);
    if (!tp_event_parse(stage->map, written, &quest->variables, &event->program, err) ||
        (event->program.once &&
         !tp_names_add(&quest->variables, tp_text_of(name), &event->fired, err)) ||
        (event->program.on != TP_ON_START &&
         !tp_cover_list_cells(&written->cover, stage->rules.bounds, &event->cells, err)))
        return false;
    for (size_t i = 0; i < event->program.deeds.count; i++) {
        struct tp_deed *deed = &event->program.deeds.items[i];
        deed->stage = index;
        if (deed->kind == TP_WARP && deed->text && !load_target(quest, stage->map, deed, err))
            return tp_while(err, "warp %s", deed->text) || tp_while_event(written, err);
    }
    return true;
}

static struct tp_rect event_cells(const void *events, size_t item)
{
    return ((const struct tp_event *)events)[item].cover.bounds;
}

static bool prepare_stage(struct tp_quest *quest, size_t index, struct tp_error *err)
{
    struct tp_stage *stage = quest->stages.items[index];
    struct tp_walker walker = quest->walker;
    walker.viewpoint.self = stage->rules.walker.viewpoint.self;
    tp_event_list events = { 0 };
    bool sound =
        tp_add_externals(&quest->externals,
                         tp_or_empty(tp_properties_text(&stage->map->meta.properties, "external")),
                         err) &&
        tp_rules_for(&stage->rules, stage->map, walker, err) &&
        tp_footing_open(&stage->footing, &stage->rules, err) &&
        tp_map_list_events(stage->map, &events, err) &&
        tp_bins_fill(&stage->bins, events.count, event_cells, events.items, err);
    stage->first_event = quest->events.count;
    for (size_t i = 0; sound && i < events.count; i++)
        sound = add_event(quest, index, &events.items[i], err);
    stage->event_end = quest->events.count;
    free(events.items);
    return sound || blame_stage(stage, err);
}

/* A layer is given room for each tile now, so that playing never has to. */
static bool check_cells(const struct tp_quest *quest, const struct tp_quest_event *event,
                        struct tp_error *err)
{
    for (size_t i = 0; i < event->program.deeds.count; i++) {
        const struct tp_deed *deed = &event->program.deeds.items[i];
        const struct tp_stage *stage = quest->stages.items[deed->stage];
        const struct tp_rect cell = tp_rect_of_point(deed->cell);
        if ((deed->kind == TP_WARP || deed->kind == TP_TILE) &&
            !tp_rect_holds(stage->rules.bounds, deed->cell))
            return tp_fail_outside(cell, stage->rules.bounds, err) ||
                   tp_while(err, "%s", deed->kind == TP_WARP ? "warp" : "tile");
        if (deed->kind == TP_TILE && !tp_map_grow_layer(stage->map, deed->layer, cell, err))
            return false;
    }
    return true;
}

static bool leads_alike(const struct tp_quest_event *a, const struct tp_quest_event *b)
{
    for (size_t i = 0; i < TP_MIN(a->program.deeds.count, b->program.deeds.count); i++) {
        const struct tp_deed *first = &a->program.deeds.items[i],
                             *second = &b->program.deeds.items[i];
        if (first->kind == TP_WARP && second->kind == TP_WARP && first->text &&
            first->stage == second->stage && tp_same_point(first->cell, second->cell))
            return tp_same_point(a->written.cover.middle, b->written.cover.middle) &&
                   strcmp(a->written.name, b->written.name) == 0;
    }
    return false;
}

/* If a warp leads back to the file that a piped map came from, the quest would go on in the map as
 * it was before the pipe's edits. That file gives itself away by having the very same exit. */
static bool check_for_twin(const struct tp_quest *quest, struct tp_error *err)
{
    const struct tp_stage *piped = quest->stages.items[0];
    for (size_t i = piped->first_event; !piped->path && i < piped->event_end; i++) {
        const struct tp_quest_event *own = &quest->events.items[i];
        for (size_t j = piped->event_end;
             tp_program_has(&own->program, TP_WARP) && j < quest->events.count; j++) {
            const struct tp_stage *other = quest->stages.items[quest->events.items[j].stage];
            if (tp_same_size(other->map->grid.size, piped->map->grid.size) &&
                leads_alike(own, &quest->events.items[j]))
                return tp_fail(
                           err,
                           "a warp leads to %s, which looks like the file that this map came from",
                           other->name) ||
                       tp_hint(err, "give mapevent --as %s to put this map in its place",
                               other->name);
        }
    }
    return true;
}

bool tp_quest_link(struct tp_quest *quest, const char *from, struct tp_error *err)
{
    if (!quest->is_unplayed && !find_start(quest, from, err))
        return false;
    for (size_t i = 0; i < quest->stages.count; i++)
        if (!prepare_stage(quest, i, err))
            return false;
    for (size_t i = 0; i < quest->events.count; i++) {
        const struct tp_quest_event *event = &quest->events.items[i];
        if (!check_cells(quest, event, err))
            return tp_while_event(&event->written, err) ||
                   blame_stage(quest->stages.items[event->stage], err);
    }
    const struct tp_stage *entry = quest->stages.items[quest->start.stage];
    return quest->is_unplayed || (check_for_twin(quest, err) &&
                                  (tp_rules_check_start(&entry->rules, quest->start.cell, err) ||
                                   blame_stage(entry, err)));
}

void tp_quest_release(struct tp_quest *quest)
{
    for (size_t i = 0; i < quest->events.count; i++) {
        tp_program_release(&quest->events.items[i].program);
        free(quest->events.items[i].cells.items);
    }
    for (size_t i = 0; i < quest->stages.count; i++) {
        struct tp_stage *stage = quest->stages.items[i];
        tp_footing_close(&stage->footing);
        tp_bins_release(&stage->bins);
        tp_map_free(stage->is_borrowed ? NULL : stage->map);
        tp_free_all(stage->path, stage->name, stage);
    }
    free(quest->events.items);
    free(quest->stages.items);
    tp_names_release(&quest->variables);
    tp_names_release(&quest->externals);
}

bool tp_quest_has_win(const struct tp_quest *quest)
{
    for (size_t i = 0; i < quest->events.count; i++)
        if (tp_program_has(&quest->events.items[i].program, TP_WIN))
            return true;
    return false;
}
