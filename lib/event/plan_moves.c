/* A plan's moves, from events. */
#include "event/planner.h"

enum { MAX_VARIANTS = 256 }; /* of the external variables that bear on one move */

/* Conditions */

struct operand {
    bool is_number;
    int32_t value;
    uint32_t variable;
};

static struct operand operand_of(const struct tp_planner *planner, const struct tp_program *program,
                                 int32_t place)
{
    const struct tp_term term = program->when.items[place];
    if (term.op == TP_NUMBER)
        return (struct operand){ true, term.a, 0 };
    if (planner->samples[term.a].count > 0 && program->on != TP_ON_START)
        return (struct operand){ true, planner->assumed[term.a], 0 };
    return (struct operand){ false, 0, planner->variables[term.a] };
}

static tp_claim at_least(struct tp_logic *logic, struct operand a, struct operand b)
{
    if (a.is_number && b.is_number)
        return a.value >= b.value ? TP_ALWAYS : TP_NEVER;
    if (a.is_number)
        return tp_not(tp_reaches(logic, b.variable, a.value + 1));
    return b.is_number ? tp_reaches(logic, a.variable, b.value)
                       : tp_outweighs(logic, a.variable, b.variable);
}

static tp_claim compare(struct tp_logic *logic, enum tp_operator op, struct operand a,
                        struct operand b)
{
    if (op == TP_AT_LEAST || op == TP_LESS)
        return at_least(logic, a, b) ^ (op == TP_LESS);
    const tp_claim at_most = at_least(logic, b, a);
    if (op == TP_AT_MOST || op == TP_MORE)
        return at_most ^ (op == TP_MORE);
    return tp_both(logic, at_least(logic, a, b), at_most) ^ (op == TP_UNEQUAL);
}

static tp_claim translate(struct tp_planner *planner, const struct tp_program *program,
                          int32_t place)
{
    struct tp_logic *logic = &planner->plan->logic;
    const struct tp_term term = program->when.items[place];
    if (term.op == TP_NUMBER || term.op == TP_VARIABLE)
        return compare(logic, TP_UNEQUAL, operand_of(planner, program, place),
                       (struct operand){ .is_number = true });
    if (term.op >= TP_LESS)
        return compare(logic, term.op, operand_of(planner, program, term.a),
                       operand_of(planner, program, term.b));
    const tp_claim a = translate(planner, program, term.a);
    if (term.op == TP_NOT)
        return tp_not(a);
    return (term.op == TP_AND ? tp_both : tp_either)(logic, a, translate(planner, program, term.b));
}

static tp_claim readiness(struct tp_planner *planner, const struct tp_quest_event *event)
{
    struct tp_logic *logic = &planner->plan->logic;
    const size_t count = event->program.when.count;
    const tp_claim holds =
        count > 0 ? translate(planner, &event->program, (int32_t)count - 1) : TP_ALWAYS;
    planner->plan->effort->left -= 8 * (int64_t)count;
    return event->fired == TP_ABSENT
               ? holds
               : tp_both(logic, holds,
                         tp_not(tp_reaches(logic, planner->variables[event->fired], 1)));
}

/* Outcomes */

struct outcome {
    const struct tp_deed *warp; /* the last, or NULL */
    enum tp_ending ending;
    size_t deeds; /* that are done before the game ends */
};

static struct outcome outcome_of(const struct tp_quest_event *event)
{
    struct outcome outcome = { 0 };
    for (; outcome.ending == TP_PLAYING && outcome.deeds < event->program.deeds.count;
         outcome.deeds++) {
        const struct tp_deed *deed = &event->program.deeds.items[outcome.deeds];
        outcome.warp = deed->kind == TP_WARP ? deed : outcome.warp;
        if (tp_deed_ends(deed))
            outcome.ending = deed->kind == TP_WIN ? TP_WON : TP_LOST;
    }
    return outcome;
}

/* Where the player is with the start events from this one on still to come. */
static bool find_moment(struct tp_planner *planner, struct tp_whereabouts at, size_t event,
                        uint32_t *node)
{
    const size_t end = planner->quest->stages.items[at.stage]->event_end;
    const uint64_t cell = tp_cell_key(planner, at);
    planner->plan->effort->left -= (int64_t)(end - event) / 8;
    while (event < end && !(planner->is_cast[event] &&
                            planner->quest->events.items[event].program.on == TP_ON_START))
        event++;
    const uint64_t key = (uint64_t)event << 32 | (tp_place)cell;
    *node = event == end ? planner->plan->lands[at.stage].nodes[(tp_place)cell]
                         : tp_table_get(&planner->moment_places, key);
    return *node != TP_ABSENT ||
           (tp_plan_add_node(planner, (struct tp_station){ at.stage, true }, node) &&
            tp_table_put(&planner->moment_places, key, *node, planner->err) &&
            tp_list_push(&planner->moments, ((struct tp_pending){ *node, event, at }),
                         planner->err));
}

/* Folds it into the move's earlier effect on the same variable, if there is one. */
static bool add_effect(struct tp_planner *planner, struct tp_move *move, struct tp_effect effect)
{
    struct tp_plan *plan = planner->plan;
    if (effect.variable == TP_ABSENT)
        return true;
    plan->effort->left -= move->effects.end - move->effects.first;
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        struct tp_effect *earlier = &plan->effects.items[i];
        if (earlier->variable != effect.variable)
            continue;
        const int64_t sum = (int64_t)effect.amount + (effect.adds ? earlier->amount : 0);
        *earlier =
            (struct tp_effect){ effect.variable, (int32_t)sum, earlier->adds && effect.adds };
        return llabs(sum) <= TP_MAX_VALUE ||
               tp_give_up(plan->effort, planner->err, "a variable passes %d", TP_MAX_VALUE);
    }
    move->effects.end++;
    return tp_list_push(&plan->effects, effect, planner->err);
}

static bool add_deed(struct tp_planner *planner, struct tp_move *move, const struct tp_deed *deed)
{
    if (deed->kind == TP_TILE)
        return add_effect(planner, move, tp_tile_effect(planner, deed));
    if (deed->kind != TP_SET && deed->kind != TP_ADD)
        return true;
    const struct tp_effect effect = { planner->variables[deed->variable], deed->amount,
                                      deed->kind == TP_ADD };
    if (effect.adds && effect.variable != TP_ABSENT && planner->samples[deed->variable].count > 0)
        return tp_give_up(planner->plan->effort, planner->err,
                          "the external variable %s is added to, and a start event reads it",
                          planner->quest->variables.list.items[deed->variable]);
    return add_effect(planner, move, effect);
}

static bool apply_event(struct tp_planner *planner, struct tp_move *move)
{
    const struct tp_quest_event *event = &planner->quest->events.items[move->event];
    const struct outcome outcome = outcome_of(event);
    const bool is_start = event->program.on == TP_ON_START;
    bool sound = true;
    move->ending = outcome.ending;
    if ((move->warps = outcome.warp != NULL)) {
        const struct tp_whereabouts at = { outcome.warp->stage, outcome.warp->cell };
        const struct tp_stage *stage = planner->quest->stages.items[at.stage];
        const bool leaves = at.stage != event->stage;
        const size_t next = is_start ? move->event + 1 : stage->event_end;
        move->landing = at.cell;
        sound = find_moment(planner, at, leaves ? stage->first_event : next, &move->to);
        for (size_t i = 0; sound && leaves && !is_start && i < planner->met_on_entry.count; i++) {
            const uint32_t variable = planner->met_on_entry.items[i];
            sound = add_effect(planner, move,
                               (struct tp_effect){ planner->variables[variable],
                                                   planner->assumed[variable], false });
        }
    }
    if (sound && event->fired != TP_ABSENT)
        sound = add_effect(planner, move,
                           (struct tp_effect){ planner->variables[event->fired], 1, false });
    for (size_t i = 0; sound && i < outcome.deeds; i++)
        sound = add_deed(planner, move, &event->program.deeds.items[i]);
    return sound;
}

static bool is_same_move(const struct tp_plan *plan, const struct tp_move *a,
                         const struct tp_move *b)
{
    const uint32_t count = a->effects.end - a->effects.first;
    return memcmp(a, b, offsetof(struct tp_move, ending)) == 0 &&
           (count == 0 ||
            memcmp(plan->effects.items + a->effects.first, plan->effects.items + b->effects.first,
                   count * sizeof *plan->effects.items) == 0);
}

static bool add_move(struct tp_planner *planner, struct tp_move move)
{
    struct tp_plan *plan = planner->plan;
    const uint32_t had = (uint32_t)plan->effects.count;
    move.effects = (struct tp_run){ had, had };
    if (move.event != TP_ABSENT && !apply_event(planner, &move))
        return false;
    const size_t count = move.effects.end - had;
    const bool is_idle = move.guard == TP_NEVER ||
                         (move.from == move.to && count == 0 && move.ending == TP_PLAYING &&
                          !plan->nodes.items[move.from].is_passing);
    const uint64_t key =
        tp_hash(&move, offsetof(struct tp_move, ending)) ^
        (count ? tp_hash(plan->effects.items + had, count * sizeof *plan->effects.items) : 0);
    const uint32_t known = tp_table_get(&planner->move_places, key);
    if ((is_idle && (planner->scope == TP_WHAT_MATTERS || move.event == TP_ABSENT)) ||
        (known != TP_ABSENT && is_same_move(plan, &move, &plan->moves.items[known]))) {
        plan->effects.count = had;
        return true;
    }
    move.outside =
        (struct tp_run){ move.effects.end, move.effects.end + (uint32_t)planner->varied.count };
    for (size_t i = 0; i < planner->varied.count; i++) {
        const struct tp_effect setting = { planner->varied.items[i],
                                           planner->assumed[planner->varied.items[i]], false };
        if (!tp_list_push(&plan->effects, setting, planner->err))
            return false;
    }
    plan->effort->left -= 128 + 16 * (int64_t)count;
    return tp_table_put(&planner->move_places, key, (uint32_t)plan->moves.count, planner->err) &&
           tp_list_push(&plan->moves, move, planner->err);
}

static bool displaces(const struct tp_quest_event *event)
{
    const struct outcome outcome = outcome_of(event);
    return outcome.ending == TP_PLAYING ? outcome.warp != NULL : outcome.ending == TP_LOST;
}

static bool add_variant(struct tp_planner *planner, struct tp_attempt attempt)
{
    struct tp_logic *logic = &planner->plan->logic;
    const struct tp_quest_event *events = planner->quest->events.items;
    tp_claim none_yet = attempt.move.access, arrives = attempt.move.access;
    planner->guards.count = 0;
    for (size_t i = 0; i < attempt.count; i++) {
        const tp_claim ready = readiness(planner, &events[attempt.events[i].event]);
        const tp_claim fires = tp_both(logic, none_yet, ready);
        none_yet = tp_both(logic, none_yet, tp_not(ready));
        if (displaces(&events[attempt.events[i].event]))
            arrives = tp_both(logic, arrives, tp_not(fires));
        if (!tp_list_push(&planner->guards, fires, planner->err))
            return false;
    }
    for (size_t i = 0; i <= attempt.count; i++) {
        struct tp_move move = attempt.move;
        move.event = i < attempt.count ? attempt.events[i].event : TP_ABSENT;
        move.guard = i < attempt.count ? planner->guards.items[i] : none_yet;
        move.passable = i < attempt.count && displaces(&events[move.event]) ? move.guard : arrives;
        if (!add_move(planner, move))
            return false;
    }
    planner->plan->effort->left -= 16;
    return tp_effort_lasts(planner->plan->effort, planner->err);
}

static bool vary(struct tp_planner *planner, uint32_t variable, size_t *variants)
{
    for (size_t i = 0; i < planner->varied.count; i++)
        if (planner->varied.items[i] == variable)
            return true;
    if ((*variants *= planner->samples[variable].count) > MAX_VARIANTS)
        return tp_give_up(planner->plan->effort, planner->err,
                          "external variables bear on one move in more than %d ways", MAX_VARIANTS);
    return tp_list_push(&planner->varied, variable, planner->err);
}

static bool vary_for(struct tp_planner *planner, const struct tp_quest_event *event,
                     size_t *variants)
{
    const struct tp_deed *warp = outcome_of(event).warp;
    for (size_t i = 0; i < event->program.when.count; i++) {
        const struct tp_term term = event->program.when.items[i];
        if (term.op == TP_VARIABLE && planner->samples[term.a].count > 0 &&
            !vary(planner, (uint32_t)term.a, variants))
            return false;
    }
    for (size_t i = 0; warp && warp->stage != event->stage && i < planner->met_on_entry.count; i++)
        if (!vary(planner, planner->met_on_entry.items[i], variants))
            return false;
    return true;
}

bool tp_plan_attempt(struct tp_planner *planner, struct tp_attempt attempt)
{
    size_t variants = 1;
    planner->varied.count = 0;
    for (size_t i = 0;
         !planner->plan->nodes.items[attempt.move.from].is_passing && i < attempt.count; i++)
        if (!vary_for(planner, &planner->quest->events.items[attempt.events[i].event], &variants))
            return false;
    for (size_t variant = 0; variant < variants; variant++) {
        for (size_t i = 0, rest = variant; i < planner->varied.count; i++) {
            const tp_value_list *samples = &planner->samples[planner->varied.items[i]];
            planner->assumed[planner->varied.items[i]] = samples->items[rest % samples->count];
            rest /= samples->count;
        }
        if (!add_variant(planner, attempt))
            return false;
    }
    return true;
}

/* Tries one event, or none, with no step. */
static bool attempt_in_place(struct tp_planner *planner, uint32_t from, uint32_t to,
                             struct tp_point cell, uint32_t event)
{
    const struct tp_move move = {
        .from = from, .to = to, .cell = cell, .landing = cell, .way = TP_DIRECTIONS
    };
    return tp_plan_attempt(planner, (struct tp_attempt){ move, &(struct tp_trap){ .event = event },
                                                         event != TP_ABSENT });
}

static bool add_actions(struct tp_planner *planner, uint32_t index)
{
    const struct tp_quest_event *event = &planner->quest->events.items[index];
    const struct tp_land *land = &planner->plan->lands[event->stage];
    const struct tp_rules *rules = land->board.rules;
    uint32_t last = 0;
    for (size_t i = 0; i < event->cells.count; i++) {
        for (enum tp_direction way = 0; way <= TP_DIRECTIONS; way++) {
            if (way < TP_DIRECTIONS && !(rules->moves >> way & 1))
                continue;
            const struct tp_point cell = way < TP_DIRECTIONS
                                             ? tp_rules_next(rules, event->cells.items[i], way)
                                             : event->cells.items[i];
            const uint32_t node = land->nodes[tp_board_place(&land->board, cell)];
            if (node != 0 && node != last &&
                !attempt_in_place(planner, node, last = node, cell, index))
                return false;
        }
    }
    return true;
}

bool tp_plan_other_moves(struct tp_planner *planner)
{
    const struct tp_quest *quest = planner->quest;
    uint32_t next;
    if (!find_moment(planner, quest->start, quest->stages.items[quest->start.stage]->first_event,
                     &next) ||
        !attempt_in_place(planner, TP_ORIGIN, next, quest->start.cell, TP_ABSENT))
        return false;
    for (uint32_t i = 0; i < quest->events.count; i++)
        if (planner->is_cast[i] && quest->events.items[i].program.on == TP_ON_ACTION &&
            !add_actions(planner, i))
            return false;
    for (size_t i = 0; i < planner->moments.count; i++) {
        const struct tp_pending moment = planner->moments.items[i];
        if (!find_moment(planner, moment.at, moment.event + 1, &next) ||
            !attempt_in_place(planner, moment.node, next, moment.at.cell, (uint32_t)moment.event))
            return false;
    }
    return true;
}
