/* A plan's nodes, from the cells of each stage, and the steps between them. */
#include "event/planner.h"

/* Marks a cell that is to have a node to itself. */
#define ALONE UINT32_MAX

static uint32_t gate_at(const struct tp_planner *planner, struct tp_whereabouts at)
{
    return tp_table_get(&planner->gate_places, tp_cell_key(planner, at));
}

static tp_tile *tile_in(const struct tp_slot *slot, struct tp_point cell)
{
    return &slot->layer->tiles[tp_rect_index(slot->layer->area, cell.x, cell.y)];
}

static struct tp_slot *find_slot(const struct tp_planner *planner, const struct tp_deed *deed)
{
    const uint32_t gate = gate_at(planner, (struct tp_whereabouts){ deed->stage, deed->cell });
    uint32_t slot = gate == TP_ABSENT ? TP_ABSENT : planner->gates.items[gate].first_slot;
    while (slot != TP_ABSENT && planner->slots.items[slot].layer != deed->layer)
        slot = planner->slots.items[slot].next;
    return slot == TP_ABSENT ? NULL : &planner->slots.items[slot];
}

static size_t find_tile(const struct tp_slot *slot, tp_tile tile)
{
    size_t place = 0;
    while (place < slot->tiles.count && slot->tiles.items[place] != tile)
        place++;
    return place;
}

struct tp_effect tp_tile_effect(const struct tp_planner *planner, const struct tp_deed *deed)
{
    const struct tp_slot *slot = find_slot(planner, deed);
    return (struct tp_effect){ slot->variable, (int32_t)find_tile(slot, deed->tile), false };
}

static struct tp_slot *add_slot(struct tp_planner *planner, const struct tp_deed *deed)
{
    const struct tp_whereabouts at = { deed->stage, deed->cell };
    const struct tp_gate blank = { .at = at, .first_slot = TP_ABSENT };
    if (gate_at(planner, at) == TP_ABSENT &&
        (!tp_table_put(&planner->gate_places, tp_cell_key(planner, at),
                       (uint32_t)planner->gates.count, planner->err) ||
         !tp_list_push(&planner->gates, blank, planner->err)))
        return NULL;
    struct tp_gate *gate = &planner->gates.items[gate_at(planner, at)];
    struct tp_slot *slot = tp_list_add(&planner->slots, planner->err);
    if (!slot)
        return NULL;
    *slot =
        (struct tp_slot){ .layer = deed->layer, .variable = TP_ABSENT, .next = gate->first_slot };
    gate->first_slot = (uint32_t)planner->slots.count - 1;
    return tp_list_push(&slot->tiles, *tile_in(slot, at.cell), planner->err) ? slot : NULL;
}

static bool note_tile(struct tp_planner *planner, const struct tp_deed *deed)
{
    struct tp_slot *slot = find_slot(planner, deed);
    return (slot || (slot = add_slot(planner, deed))) &&
           (find_tile(slot, deed->tile) < slot->tiles.count ||
            tp_list_push(&slot->tiles, deed->tile, planner->err));
}

static bool read_entries(struct tp_planner *planner, struct tp_whereabouts at,
                         tp_claim entries[TP_DIRECTIONS])
{
    uint8_t bits;
    planner->plan->effort->left -= 64;
    if (!tp_effort_lasts(planner->plan->effort, planner->err) ||
        !tp_footing_entries(&planner->quest->stages.items[at.stage]->footing, at.cell, &bits,
                            planner->err))
        return false;
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
        entries[way] = bits >> way & 1 ? TP_ALWAYS : TP_NEVER;
    return true;
}

/* Tries each tile in this slot with each in those that follow it, and puts the first back. */
static bool try_tiles(struct tp_planner *planner, struct tp_whereabouts at, uint32_t index,
                      tp_claim entries[TP_DIRECTIONS])
{
    if (index == TP_ABSENT)
        return read_entries(planner, at, entries);
    struct tp_logic *logic = &planner->plan->logic;
    struct tp_slot *slot = &planner->slots.items[index];
    bool sound = try_tiles(planner, at, slot->next, entries);
    for (size_t i = 1; sound && i < slot->tiles.count; i++) {
        tp_claim others[TP_DIRECTIONS];
        *tile_in(slot, at.cell) = slot->tiles.items[i];
        sound = try_tiles(planner, at, slot->next, others);
        for (enum tp_direction way = 0; sound && way < TP_DIRECTIONS; way++) {
            if (others[way] == entries[way])
                continue;
            if (slot->variable == TP_ABSENT)
                slot->variable = planner->plan->variable_count++;
            const tp_claim is_later = tp_reaches(logic, slot->variable, (int32_t)i);
            entries[way] = tp_either(logic, tp_both(logic, is_later, others[way]),
                                     tp_both(logic, tp_not(is_later), entries[way]));
        }
    }
    *tile_in(slot, at.cell) = slot->tiles.items[0];
    return sound;
}

bool tp_plan_gates(struct tp_planner *planner)
{
    for (size_t i = 0; i < planner->quest->events.count; i++) {
        const struct tp_program *program = &planner->quest->events.items[i].program;
        for (size_t j = 0; j < program->deeds.count; j++)
            if (program->deeds.items[j].kind == TP_TILE &&
                !note_tile(planner, &program->deeds.items[j]))
                return false;
    }
    for (size_t i = 0; i < planner->gates.count; i++) {
        struct tp_gate *gate = &planner->gates.items[i];
        if (!try_tiles(planner, gate->at, gate->first_slot, gate->entries))
            return false;
    }
    return true;
}

static bool swings(const struct tp_gate *gate)
{
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
        if (gate->entries[way] > TP_NEVER)
            return true;
    return false;
}

/* When a step can be taken. */
static bool find_access(struct tp_planner *planner, struct tp_whereabouts from,
                        enum tp_direction way, tp_claim *access)
{
    const struct tp_rules *rules = &planner->quest->stages.items[from.stage]->rules;
    *access = TP_ALWAYS;
    for (enum tp_direction need = 0; need < TP_DIRECTIONS; need++) {
        if (!(tp_step_needs(rules, way) >> need & 1))
            continue;
        const struct tp_whereabouts next = { from.stage, tp_rules_next(rules, from.cell, need) };
        const uint32_t gate = gate_at(planner, next);
        tp_claim entries[TP_DIRECTIONS];
        if (gate == TP_ABSENT && !read_entries(planner, next, entries))
            return false;
        *access = tp_both(&planner->plan->logic, *access,
                          (gate == TP_ABSENT ? entries : planner->gates.items[gate].entries)[need]);
    }
    return true;
}

/* Calls `visit` for each step that depends on the gate. */
static bool for_steps_past(struct tp_planner *planner, const struct tp_gate *gate,
                           bool (*visit)(struct tp_planner *, struct tp_whereabouts,
                                         enum tp_direction))
{
    const struct tp_rules *rules = &planner->quest->stages.items[gate->at.stage]->rules;
    for (enum tp_direction need = 0; swings(gate) && need < TP_DIRECTIONS; need++) {
        const struct tp_whereabouts from = {
            gate->at.stage,
            tp_rules_next(rules, gate->at.cell, (need + TP_DIRECTIONS / 2) % TP_DIRECTIONS)
        };
        for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
            if (rules->moves >> way & tp_step_needs(rules, way) >> need & 1 &&
                tp_rect_holds(rules->bounds, from.cell) && !visit(planner, from, way))
                return false;
    }
    return true;
}

static bool drop_exit(struct tp_planner *planner, struct tp_whereabouts from, enum tp_direction way)
{
    const struct tp_board *board = &planner->plan->lands[from.stage].board;
    board->exits[tp_board_place(board, from.cell)] &= (uint8_t) ~(1U << way);
    return true;
}

static void set_apart(struct tp_planner *planner, uint64_t key)
{
    planner->plan->lands[key >> 32].nodes[(tp_place)key] = ALONE;
}

/* The player can be in a solid cell only by being put there. */
static void set_apart_if_solid(struct tp_planner *planner, struct tp_whereabouts at)
{
    const uint64_t key = tp_cell_key(planner, at);
    if (tp_board_is_solid(&planner->plan->lands[at.stage].board, (tp_place)key))
        set_apart(planner, key);
}

bool tp_plan_add_node(struct tp_planner *planner, struct tp_station node, uint32_t *number)
{
    *number = (uint32_t)planner->plan->nodes.count;
    planner->plan->effort->left -= 64;
    return tp_effort_lasts(planner->plan->effort, planner->err) &&
           tp_list_push(&planner->plan->nodes, node, planner->err);
}

/* Gives the first cell's node to all that steps join to it both ways. */
static void spread_node(const struct tp_land *land, tp_place first, tp_place *stack)
{
    const struct tp_board *board = &land->board;
    size_t count = 0;
    for (stack[count++] = first; count > 0;) {
        const tp_place from = stack[--count];
        const int32_t *offsets = tp_board_offsets(board, from);
        for (unsigned exits = board->exits[from]; exits; exits &= exits - 1) {
            const unsigned way = (unsigned)__builtin_ctz(exits);
            const tp_place to = tp_board_step(board, from, offsets[way]);
            if (land->nodes[to] == 0 &&
                board->exits[to] >> (way + TP_DIRECTIONS / 2) % TP_DIRECTIONS & 1)
                land->nodes[stack[count++] = to] = land->nodes[first];
        }
    }
}

static bool number_cells(struct tp_planner *planner, size_t stage)
{
    const struct tp_land *land = &planner->plan->lands[stage];
    tp_place *stack = tp_alloc(land->board.size, sizeof *stack, planner->err);
    bool sound = stack != NULL;
    for (tp_place place = 0; sound && place < land->board.size; place++) {
        const bool is_open = land->nodes[place] == 0 && !tp_board_is_solid(&land->board, place);
        if (is_open || land->nodes[place] == ALONE)
            sound =
                tp_plan_add_node(planner, (struct tp_station){ stage, false }, &land->nodes[place]);
        if (sound && is_open)
            spread_node(land, place, stack);
    }
    free(stack);
    return sound;
}

bool tp_plan_nodes(struct tp_planner *planner)
{
    for (size_t i = 0; i < planner->gates.count; i++) {
        const struct tp_gate *gate = &planner->gates.items[i];
        if (swings(gate) && for_steps_past(planner, gate, drop_exit))
            set_apart(planner, tp_cell_key(planner, gate->at));
    }
    for (size_t i = 0; i < planner->traps.count; i++)
        set_apart(planner, planner->traps.items[i].key);
    for (size_t i = 0; i < planner->quest->events.count; i++) {
        const struct tp_program *program = &planner->quest->events.items[i].program;
        for (const struct tp_deed *deed = program->deeds.items;
             deed && deed < program->deeds.items + program->deeds.count; deed++)
            if (deed->kind == TP_WARP)
                set_apart_if_solid(planner, (struct tp_whereabouts){ deed->stage, deed->cell });
    }
    for (size_t stage = 0; stage < planner->quest->stages.count; stage++)
        if (!number_cells(planner, stage))
            return false;
    return true;
}

static bool add_step(struct tp_planner *planner, struct tp_whereabouts from, enum tp_direction way,
                     tp_claim access)
{
    const struct tp_land *land = &planner->plan->lands[from.stage];
    const struct tp_whereabouts to = { from.stage,
                                       tp_rules_next(land->board.rules, from.cell, way) };
    const uint64_t key = tp_cell_key(planner, to);
    const uint32_t first = tp_table_get(&planner->trap_places, key);
    struct tp_attempt attempt = { .move = {
                                      .from = land->nodes[tp_board_place(&land->board, from.cell)],
                                      .to = land->nodes[(tp_place)key],
                                      .access = access,
                                      .cell = from.cell,
                                      .landing = to.cell,
                                      .way = way } };
    if (first != TP_ABSENT)
        attempt.events = &planner->traps.items[first];
    while (first != TP_ABSENT && first + attempt.count < planner->traps.count &&
           attempt.events[attempt.count].key == key)
        attempt.count++;
    return attempt.move.from == 0 || access == TP_NEVER || tp_plan_attempt(planner, attempt);
}

static bool add_gated_step(struct tp_planner *planner, struct tp_whereabouts from,
                           enum tp_direction way)
{
    tp_claim access;
    return find_access(planner, from, way, &access) && add_step(planner, from, way, access);
}

bool tp_plan_steps(struct tp_planner *planner, size_t stage)
{
    const struct tp_land *land = &planner->plan->lands[stage];
    const struct tp_board *board = &land->board;
    for (tp_place from = 0; from < board->size; from++) {
        for (unsigned exits = land->nodes[from] ? board->exits[from] : 0; exits;
             exits &= exits - 1) {
            const enum tp_direction way = (enum tp_direction)__builtin_ctz(exits);
            const tp_place to = tp_board_step(board, from, tp_board_offsets(board, from)[way]);
            /* On a map that wraps and is one cell wide, a step enters the cell that it leaves. */
            if ((land->nodes[to] != land->nodes[from] || to == from) &&
                !add_step(planner, (struct tp_whereabouts){ stage, tp_board_cell(board, from) },
                          way, TP_ALWAYS))
                return false;
        }
    }
    for (size_t i = 0; i < planner->gates.count; i++)
        if (planner->gates.items[i].at.stage == stage &&
            !for_steps_past(planner, &planner->gates.items[i], add_gated_step))
            return false;
    return true;
}
