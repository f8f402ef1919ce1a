#include "event/planner.h"

/* An index is filled in two passes over the same pairs: one counts them, and one files them. */
struct indexer {
    struct tp_move_index *index;
    uint32_t move;
    uint32_t *last_moves; /* plus 1, for each key, so that no pair is filed twice */
};

static void file_move(uint32_t key, void *context)
{
    const struct indexer *indexer = context;
    if (indexer->last_moves[key] == indexer->move + 1)
        return;
    indexer->last_moves[key] = indexer->move + 1;
    if (indexer->index->moves)
        indexer->index->moves[indexer->index->starts[key + 1]++] = indexer->move;
    else
        indexer->index->starts[key + 2]++;
}

static void file_moves(const struct tp_plan *plan, struct indexer *indexer, size_t keys)
{
    memset(indexer->last_moves, 0, keys * sizeof *indexer->last_moves);
    for (indexer->move = 0; indexer->move < plan->moves.count; indexer->move++) {
        const struct tp_move *move = &plan->moves.items[indexer->move];
        if (indexer->index == &plan->reading)
            tp_claim_visit(&plan->logic, move->guard, file_move, indexer);
        else if (indexer->index != &plan->firing)
            file_move(indexer->index == &plan->leaving ? move->from : move->to, indexer);
        else if (move->event != TP_ABSENT)
            file_move(move->event, indexer);
    }
}

static bool build_index(const struct tp_plan *plan, struct tp_move_index *index, size_t keys,
                        struct tp_error *err)
{
    struct indexer indexer = { index, 0, tp_alloc(keys, sizeof *indexer.last_moves, err) };
    if (indexer.last_moves && (index->starts = tp_alloc(keys + 2, sizeof *index->starts, err))) {
        file_moves(plan, &indexer, keys);
        for (size_t key = 0; key < keys; key++)
            index->starts[key + 2] += index->starts[key + 1];
        if ((index->moves = tp_alloc(index->starts[keys + 1], sizeof *index->moves, err)))
            file_moves(plan, &indexer, keys);
    }
    free(indexer.last_moves);
    return index->moves != NULL;
}

/* A counter that is past every number it is compared with, by more than could ever be taken from
 * it, may as well stop counting. */
static void set_caps(const struct tp_planner *planner)
{
    const int64_t endless = (int64_t)1 << 32;
    const struct tp_plan *plan = planner->plan;
    for (size_t i = 0; i < plan->logic.clauses.count; i++) {
        const struct tp_clause clause = plan->logic.clauses.items[i];
        if (clause.kind == TP_OUTWEIGHS)
            plan->caps[clause.a] = plan->caps[clause.b] = (struct tp_interval){ -endless, endless };
        if (clause.kind == TP_REACHES)
            plan->caps[clause.a] =
                (struct tp_interval){ TP_MIN(plan->caps[clause.a].low, clause.b - 1),
                                      TP_MAX(plan->caps[clause.a].high, clause.b) };
    }
    for (size_t i = 0; i < plan->quest->events.count; i++) {
        const struct tp_program *program = &plan->quest->events.items[i].program;
        for (size_t j = 0; j < program->deeds.count; j++) {
            const struct tp_deed *deed = &program->deeds.items[j];
            if (deed->kind != TP_ADD || planner->variables[deed->variable] == TP_ABSENT)
                continue;
            struct tp_interval *cap = &plan->caps[planner->variables[deed->variable]];
            if (deed->amount < 0)
                cap->high += program->once ? -deed->amount : endless;
            else if (deed->amount > 0)
                cap->low -= program->once ? deed->amount : endless;
        }
    }
}

/* A good ending and a plain one may each be unsure, and yet one of them certain. */
static void join_wins(struct tp_plan *plan)
{
    for (uint32_t node = 0; node < plan->nodes.count; node++) {
        const struct tp_run run = tp_moves_of(&plan->leaving, node);
        tp_claim any = TP_NEVER;
        for (uint32_t i = run.first; i < run.end; i++) {
            const struct tp_move *move = &plan->moves.items[plan->leaving.moves[i]];
            if (move->ending == TP_WON &&
                tp_claim_size(&plan->logic, any) + tp_claim_size(&plan->logic, move->guard) <
                    TP_MAX_CLAIM)
                any = tp_either(&plan->logic, any, move->guard);
        }
        for (uint32_t i = run.first; i < run.end; i++)
            if (plan->moves.items[plan->leaving.moves[i]].ending == TP_WON)
                plan->moves.items[plan->leaving.moves[i]].passable = any;
    }
}

static bool begin(struct tp_planner *planner)
{
    struct tp_plan *plan = planner->plan;
    const struct tp_quest *quest = plan->quest;
    const size_t variables = quest->variables.list.count;
    struct tp_error *err = planner->err;
    if (!(planner->is_cast = tp_alloc(quest->events.count, sizeof *planner->is_cast, err)) ||
        !(planner->variables = tp_alloc(variables, sizeof *planner->variables, err)) ||
        !(planner->samples = tp_alloc(variables, sizeof *planner->samples, err)) ||
        !(planner->assumed = tp_alloc(variables, sizeof *planner->assumed, err)) ||
        !(plan->lands = tp_alloc(quest->stages.count, sizeof *plan->lands, err)))
        return false;
    for (size_t i = 0; i < variables; i++)
        planner->variables[i] = TP_ABSENT;
    for (size_t i = 0; i < quest->stages.count; i++) {
        const struct tp_rules *rules = &quest->stages.items[i]->rules;
        struct tp_land *land = &plan->lands[i];
        if (!tp_board_build(&land->board, rules, rules->bounds, err) ||
            !(land->nodes = tp_alloc(land->board.size, sizeof *land->nodes, err)))
            return false;
    }
    return tp_plan_add_node(planner, (struct tp_station){ quest->start.stage, true },
                            &(uint32_t){ 0 });
}

static bool build(struct tp_planner *planner)
{
    struct tp_plan *plan = planner->plan;
    struct tp_error *err = planner->err;
    if (!begin(planner) || !tp_plan_gates(planner) || !tp_plan_cast(planner) ||
        !tp_plan_nodes(planner))
        return false;
    for (size_t stage = 0; stage < plan->quest->stages.count; stage++)
        if (!tp_plan_steps(planner, stage))
            return false;
    if (!tp_plan_other_moves(planner))
        return false;
    if (plan->logic.too_large)
        return tp_give_up(plan->effort, err, "the conditions on one cell are too long");
    for (size_t i = 0; i < plan->moves.count; i++)
        plan->effort->left -= tp_claim_size(&plan->logic, plan->moves.items[i].guard);
    if (plan->logic.failed || !tp_effort_lasts(plan->effort, err) ||
        !(plan->caps = tp_alloc(plan->variable_count, sizeof *plan->caps, err)))
        return false;
    set_caps(planner);
    if (!build_index(plan, &plan->leaving, plan->nodes.count, err))
        return false;
    join_wins(plan);
    return !plan->logic.failed && build_index(plan, &plan->entering, plan->nodes.count, err) &&
           build_index(plan, &plan->reading, plan->variable_count, err) &&
           build_index(plan, &plan->firing, plan->quest->events.count, err);
}

bool tp_plan_build(struct tp_plan *plan, const struct tp_quest *quest, enum tp_plan_scope scope,
                   struct tp_effort *effort, struct tp_error *err)
{
    *plan = (struct tp_plan){ .quest = quest, .effort = effort, .logic = { .err = err } };
    struct tp_planner planner = { .plan = plan, .quest = quest, .scope = scope, .err = err };
    const bool sound = build(&planner);
    for (size_t i = 0; i < planner.slots.count; i++)
        free(planner.slots.items[i].tiles.items);
    for (size_t i = 0; planner.samples && i < quest->variables.list.count; i++)
        free(planner.samples[i].items);
    tp_free_all(planner.slots.items, planner.gates.items, planner.traps.items, planner.is_cast,
                planner.variables, planner.samples, planner.met_on_entry.items,
                planner.moments.items, planner.assumed, planner.varied.items, planner.guards.items);
    tp_table_release(&planner.gate_places);
    tp_table_release(&planner.trap_places);
    tp_table_release(&planner.moment_places);
    tp_table_release(&planner.move_places);
    return sound;
}

void tp_plan_release(struct tp_plan *plan)
{
    for (size_t i = 0; plan->lands && i < plan->quest->stages.count; i++) {
        tp_board_release(&plan->lands[i].board);
        free(plan->lands[i].nodes);
    }
    tp_logic_release(&plan->logic);
    tp_free_all(plan->lands, plan->nodes.items, plan->moves.items, plan->effects.items, plan->caps,
                plan->leaving.starts, plan->leaving.moves, plan->entering.starts,
                plan->entering.moves, plan->reading.starts, plan->reading.moves,
                plan->firing.starts, plan->firing.moves);
    *plan = (struct tp_plan){ 0 };
}
