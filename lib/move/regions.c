#include "move/regions.h"

/* By place, the directions of the cells that it is joined to. A diagonal that cuts no corner joins
 * nothing that the steps beside it do not, and is lost with them, so it is left out. */
static uint8_t *find_joins(const struct tp_board *board, struct tp_error *err)
{
    const struct tp_rules *rules = board->rules;
    const uint8_t ways = (uint8_t)(rules->walker.cuts_corners ? rules->moves : rules->sides);
    uint8_t *joins = tp_alloc(board->size, 1, err);
    for (tp_place place = 0; joins && place < board->size; place++) {
        const uint8_t exits = tp_board_is_solid(board, place) ? 0 : board->exits[place] & ways;
        joins[place] |= exits;
        for (unsigned rest = board->has_one_ways ? exits : 0; rest; rest &= rest - 1) {
            const unsigned way = (unsigned)__builtin_ctz(rest);
            joins[tp_board_step(board, place, tp_board_offsets(board, place)[way])] |=
                (uint8_t)(1U << (way + TP_DIRECTIONS / 2) % TP_DIRECTIONS);
        }
    }
    return joins;
}

/* Each cell points to an earlier one of its region, and the first to itself. */
static tp_place first_of(uint32_t *earlier, tp_place place)
{
    while (earlier[place] != place)
        place = earlier[place] = earlier[earlier[place]];
    return place;
}

static void join_cells(const struct tp_board *board, const uint8_t *joins, uint32_t *earlier)
{
    const unsigned backward =
        1U << TP_W | 1U << TP_NW | 1U << TP_N | 1U << TP_NE; /* half of every pair */
    for (tp_place place = 0; place < board->size; place++)
        earlier[place] = place;
    for (tp_place place = 0; place < board->size; place++) {
        for (unsigned rest = joins[place] & backward; rest; rest &= rest - 1) {
            const tp_place other =
                tp_board_step(board, place, tp_board_offsets(board, place)[__builtin_ctz(rest)]);
            const tp_place a = first_of(earlier, place), b = first_of(earlier, other);
            earlier[TP_MAX(a, b)] = TP_MIN(a, b);
        }
    }
}

bool tp_find_regions(const struct tp_board *board, struct tp_regions *regions, struct tp_error *err)
{
    uint8_t *joins = find_joins(board, err);
    uint32_t *numbers = regions->numbers =
        joins ? tp_alloc(board->size, sizeof *numbers, err) : NULL;
    bool sound = numbers != NULL;
    if (sound)
        join_cells(board, joins, numbers);
    /* An earlier cell has its number by the time that a later one asks for it. */
    for (tp_place place = 0; sound && place < board->size; place++) {
        if (tp_board_is_solid(board, place)) {
            numbers[place] = 0;
        } else if (numbers[place] == place) {
            sound = tp_list_push(&regions->list,
                                 ((struct tp_region){ tp_board_cell(board, place), 1 }), err);
            numbers[place] = (uint32_t)regions->list.count;
        } else {
            numbers[place] = numbers[numbers[place]];
            regions->list.items[numbers[place] - 1].size++;
        }
    }
    free(joins);
    return sound;
}

/* A depth-first walk. A cell is a chokepoint if some branch below it has no join to above it. */

struct visit {
    tp_place place;
    uint32_t highest; /* the earliest visit that its branches so far are joined to */
};

struct walk {
    const struct tp_board *board;
    uint8_t *joins;  /* those not yet followed */
    uint32_t *order; /* of each cell's visit, from 1 */
    uint8_t *splits; /* how many branches each cell alone holds on, up to 2 */
    uint32_t visited;
    TP_LIST(struct visit) stack;
};

static bool descend(struct walk *walk, tp_place place, struct tp_error *err)
{
    walk->order[place] = ++walk->visited;
    return tp_list_push(&walk->stack, ((struct visit){ place, walk->visited }), err);
}

static bool walk_region(struct walk *walk, tp_place root, struct tp_error *err)
{
    const struct tp_board *board = walk->board;
    bool sound = descend(walk, root, err);
    while (sound && walk->stack.count > 0) {
        struct visit *top = &walk->stack.items[walk->stack.count - 1];
        const uint8_t joins = walk->joins[top->place];
        if (joins) {
            const tp_place next = tp_board_step(
                board, top->place, tp_board_offsets(board, top->place)[__builtin_ctz(joins)]);
            walk->joins[top->place] &= (uint8_t)(joins - 1);
            if (walk->order[next])
                top->highest = TP_MIN(top->highest, walk->order[next]);
            else
                sound = descend(walk, next, err);
        } else if (--walk->stack.count > 0) {
            uint8_t *splits = &walk->splits[top[-1].place];
            *splits = (uint8_t)TP_MIN(*splits + (top->highest >= walk->order[top[-1].place]), 2);
            top[-1].highest = TP_MIN(top[-1].highest, top->highest);
        }
    }
    /* The root has nothing above it, so its first branch is not split off from anything. */
    walk->splits[root] = walk->splits[root] > 1;
    return sound;
}

bool tp_find_chokepoints(const struct tp_board *board, tp_point_list *cells, struct tp_error *err)
{
    struct walk walk = { .board = board };
    bool sound = (walk.joins = find_joins(board, err)) &&
                 (walk.order = tp_alloc(board->size, sizeof *walk.order, err)) &&
                 (walk.splits = tp_alloc(board->size, 1, err));
    for (tp_place place = 0; sound && place < board->size; place++)
        sound = (!walk.joins[place] || walk_region(&walk, place, err)) &&
                (!walk.splits[place] || tp_list_push(cells, tp_board_cell(board, place), err));
    free(walk.joins);
    free(walk.order);
    free(walk.splits);
    free(walk.stack.items);
    return sound;
}
