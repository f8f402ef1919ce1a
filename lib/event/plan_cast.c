/* Which events and variables a plan has. An event matters if it can end the game, move the player,
 * open or close a cell, write what an event that matters reads, or fire in the place of one. */
#include "event/planner.h"

static int by_cell(const void *a, const void *b)
{
    const struct tp_trap *first = a, *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return (first->event > second->event) - (first->event < second->event);
}

static bool list_traps(struct tp_planner *planner)
{
    for (uint32_t i = 0; i < planner->quest->events.count; i++) {
        const struct tp_quest_event *event = &planner->quest->events.items[i];
        for (size_t j = 0; event->program.on == TP_ON_STEP && j < event->cells.count; j++) {
            const struct tp_whereabouts at = { event->stage, event->cells.items[j] };
            planner->plan->effort->left -= 64;
            if (!tp_effort_lasts(planner->plan->effort, planner->err) ||
                !tp_list_push(&planner->traps, ((struct tp_trap){ tp_cell_key(planner, at), i }),
                              planner->err))
                return false;
        }
    }
    if (planner->traps.count > 0)
        qsort(planner->traps.items, planner->traps.count, sizeof *planner->traps.items, by_cell);
    return true;
}

static bool has_bearing(const struct tp_planner *planner, const struct tp_program *program)
{
    for (size_t i = 0; i < program->deeds.count; i++) {
        const struct tp_deed *deed = &program->deeds.items[i];
        const bool writes = deed->kind == TP_SET || deed->kind == TP_ADD;
        if (tp_deed_ends(deed) || deed->kind == TP_WARP ||
            (writes && planner->variables[deed->variable] != TP_ABSENT) ||
            (deed->kind == TP_TILE && tp_tile_effect(planner, deed).variable != TP_ABSENT))
            return true;
    }
    return false;
}

static bool add_sample(struct tp_planner *planner, uint32_t variable, int32_t value)
{
    tp_value_list *samples = &planner->samples[variable];
    for (size_t i = 0; i < samples->count; i++)
        if (samples->items[i] == value)
            return true;
    return value < 0 || value > TP_MAX_VALUE || tp_list_push(samples, value, planner->err);
}

/* Values on both sides of each number that the variable is compared with stand for all others. */
static bool sample(struct tp_planner *planner, const tp_condition *when, int32_t place)
{
    const uint32_t variable = (uint32_t)when->items[place].a;
    int32_t pivot = 1;
    bool is_exact = false;
    for (size_t i = (size_t)place + 1; i < TP_MIN((size_t)place + 3, when->count); i++) {
        const struct tp_term term = when->items[i];
        if (term.op < TP_LESS || (term.a != place && term.b != place))
            continue;
        const struct tp_term other = when->items[term.a == place ? term.b : term.a];
        if (other.op != TP_NUMBER)
            return tp_give_up(planner->plan->effort, planner->err,
                              "the external variable %s is compared with another variable",
                              planner->quest->variables.list.items[variable]);
        is_exact = term.op == TP_EQUAL || term.op == TP_UNEQUAL;
        pivot = other.a +
                (!is_exact && (term.op == TP_MORE || term.op == TP_AT_MOST) == (term.a == place));
    }
    return add_sample(planner, variable, 0) && add_sample(planner, variable, pivot - 1) &&
           add_sample(planner, variable, pivot) && add_sample(planner, variable, pivot + is_exact);
}

/* An external variable is chosen afresh for each move, so it is no part of a state. The exception
 * is one that start events read, which must hold still while they fire. */
static bool cast(struct tp_planner *planner, size_t index)
{
    const struct tp_quest_event *event = &planner->quest->events.items[index];
    const tp_condition *when = &event->program.when;
    planner->is_cast[index] = true;
    if (event->fired != TP_ABSENT)
        planner->variables[event->fired] = planner->plan->variable_count++;
    for (int32_t i = 0; i < (int32_t)when->count; i++) {
        const uint32_t variable = (uint32_t)when->items[i].a;
        if (when->items[i].op != TP_VARIABLE)
            continue;
        const bool is_external = tp_quest_is_external(planner->quest, variable);
        if (is_external && !sample(planner, when, i))
            return false;
        if (planner->variables[variable] != TP_ABSENT ||
            (is_external && event->program.on != TP_ON_START))
            continue;
        planner->variables[variable] = planner->plan->variable_count++;
        if (is_external && !tp_list_push(&planner->met_on_entry, variable, planner->err))
            return false;
    }
    return true;
}

static bool just_wins(const struct tp_program *program)
{
    return tp_program_has(program, TP_WIN) && !tp_program_has(program, TP_LOSE);
}

/* A bonus ending makes no difference if the next event on the same cells wins in any case, so
 * nothing that earns it need be searched. */
static bool is_outdone(const struct tp_planner *planner, size_t index)
{
    const struct tp_quest_event *event = &planner->quest->events.items[index], *next = event + 1;
    for (; planner->scope == TP_WHAT_MATTERS &&
           next < planner->quest->events.items + planner->quest->events.count;
         event++, next++) {
        if (!just_wins(&event->program) || !just_wins(&next->program) ||
            next->stage != event->stage || next->program.on != event->program.on ||
            next->cells.count != event->cells.count || event->cells.count == 0 ||
            memcmp(next->cells.items, event->cells.items,
                   event->cells.count * sizeof *event->cells.items) != 0)
            return false;
        if (next->program.when.count == 0)
            return true;
    }
    return false;
}

/* Sets `*grew` if it adds to the cast. */
static bool cast_more(struct tp_planner *planner, bool *grew)
{
    const struct tp_trap *traps = planner->traps.items;
    for (size_t i = 0; i < planner->quest->events.count; i++) {
        if (planner->is_cast[i] || is_outdone(planner, i) ||
            (planner->scope == TP_WHAT_MATTERS &&
             !has_bearing(planner, &planner->quest->events.items[i].program)))
            continue;
        if (!(*grew = cast(planner, i)))
            return false;
    }
    bool is_in_the_way = false;
    for (size_t i = planner->traps.count; i-- > 1;) {
        const uint32_t earlier = traps[i - 1].event;
        is_in_the_way =
            traps[i - 1].key == traps[i].key && (is_in_the_way || planner->is_cast[traps[i].event]);
        if (is_in_the_way && !planner->is_cast[earlier] && !is_outdone(planner, earlier) &&
            !(*grew = cast(planner, earlier)))
            return false;
    }
    planner->plan->effort->left -= (int64_t)(planner->quest->events.count + planner->traps.count);
    return tp_effort_lasts(planner->plan->effort, planner->err);
}

bool tp_plan_cast(struct tp_planner *planner)
{
    if (!list_traps(planner))
        return false;
    for (bool grew = true; grew;) {
        grew = false;
        if (!cast_more(planner, &grew))
            return false;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < planner->traps.count; i++) {
        const struct tp_trap trap = planner->traps.items[i];
        if (!planner->is_cast[trap.event])
            continue;
        if (tp_table_get(&planner->trap_places, trap.key) == TP_ABSENT &&
            !tp_table_put(&planner->trap_places, trap.key, kept, planner->err))
            return false;
        planner->traps.items[kept++] = trap;
    }
    planner->traps.count = kept;
    return true;
}
