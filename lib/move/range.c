#include "move/range.h"

#include "base/limits.h"
#include "move/flood.h"

enum { FIRST_REACH = 12, GROWTH = 3 };

/* Whether a step from this cell might have left the window for more of the map. */
static bool is_near_open_edge(const struct tp_board *board, struct tp_point cell)
{
    struct tp_rect near = tp_rules_around(board->rules, tp_rect_of_point(cell), TP_RIM);
    if (board->wraps_x)
        near = (struct tp_rect){ cell.x, near.y, 1, near.height };
    if (board->wraps_y)
        near = (struct tp_rect){ near.x, cell.y, near.width, 1 };
    return !tp_rect_contains(board->window, near);
}

static bool collect(const struct tp_board *board, struct tp_costs costs, tp_reached_list *reached,
                    bool *fits, struct tp_error *err)
{
    const struct tp_rect window = board->window;
    reached->count = 0;
    *fits = true;
    for (struct tp_point cell = { window.x, window.y }; *fits && cell.y < window.y + window.height;
         cell.y++) {
        for (cell.x = window.x; cell.x < window.x + window.width; cell.x++) {
            const tp_place place = tp_board_place(board, cell);
            if (isinf(costs.costs[place]))
                continue;
            const struct tp_reached entry = { tp_rules_fold(board->rules, cell),
                                              tp_shown_cost(costs.costs[place]),
                                              costs.turns ? costs.turns[place] : 0 };
            *fits &= !is_near_open_edge(board, cell);
            if (!tp_list_push(reached, entry, err))
                return false;
        }
    }
    return true;
}

/* How far the budget goes is not known beforehand, so the window grows until the answer fits.
 * `whole` may be NULL. */
static bool find_range(const struct tp_rules *rules, const struct tp_board *whole,
                       struct tp_range range, tp_reached_list *reached, struct tp_error *err)
{
    const struct tp_flood flood = { &range.start, 1, range.budget, range.turns };
    bool sound = true, fits = false;
    for (int32_t reach = FIRST_REACH; sound && !fits; reach *= GROWTH) {
        const struct tp_rect window = tp_rules_around(rules, tp_rect_of_point(range.start), reach);
        struct tp_board board;
        struct tp_costs costs = { 0 };
        sound = (whole ? tp_board_cut(&board, whole, window, err)
                       : tp_board_build(&board, rules, window, err)) &&
                tp_flood(&board, flood, &costs, err) && collect(&board, costs, reached, &fits, err);
        free(costs.costs);
        free(costs.turns);
        tp_board_release(&board);
    }
    if (sound && (rules->wraps_x || rules->wraps_y))
        qsort(reached->items, reached->count, sizeof *reached->items, tp_by_rows);
    return sound;
}

bool tp_find_range(const struct tp_rules *rules, struct tp_range range, tp_reached_list *reached,
                   struct tp_error *err)
{
    return tp_rules_check_start(rules, range.start, err) &&
           find_range(rules, NULL, range, reached, err);
}

bool tp_find_range_on(const struct tp_board *whole, struct tp_range range, tp_reached_list *reached,
                      struct tp_error *err)
{
    return find_range(whole->rules, whole, range, reached, err);
}

/* Cells side by side, measured from the attacker. */
struct run {
    int32_t y, first, end;
};

typedef TP_LIST(struct run) run_list;

struct aim {
    const struct tp_rules *rules;
    int32_t least, most;
    struct tp_size reach;
    run_list runs[2];      /* by the parity of the attacker's staggered row or column */
    struct tp_rect window; /* may pass the edges of the map */
    int32_t *changes;      /* by cell: how many runs begin there, less how many end */
};

static bool find_runs(struct aim *aim, int32_t parity, struct tp_error *err)
{
    const struct tp_point from = { parity, parity };
    run_list *runs = &aim->runs[parity];
    for (int32_t y = -aim->reach.height; y <= aim->reach.height; y++) {
        for (int32_t x = -aim->reach.width; x <= aim->reach.width; x++) {
            const double steps =
                tp_rules_distance(aim->rules, from, (struct tp_point){ from.x + x, from.y + y }, 1);
            struct run *last = runs->count > 0 ? &runs->items[runs->count - 1] : NULL;
            if (steps < aim->least || steps > aim->most)
                continue;
            if (last && last->y == y && last->end == x)
                last->end++;
            else if (!tp_list_push(runs, ((struct run){ y, x, x + 1 }), err))
                return false;
        }
    }
    return true;
}

static void add_runs(const struct aim *aim, struct tp_point from)
{
    const struct tp_rect window = aim->window;
    const run_list *runs =
        &aim->runs[(aim->rules->map->grid.stagger_axis == TP_AXIS_X ? from.x : from.y) & 1];
    for (size_t i = 0; i < runs->count; i++) {
        const struct run run = runs->items[i];
        const struct tp_rect hit = tp_rect_overlap(
            (struct tp_rect){ from.x + run.first, from.y + run.y, run.end - run.first, 1 }, window);
        if (tp_rect_is_empty(hit))
            continue;
        int32_t *start = aim->changes + tp_rect_index(window, hit.x, hit.y);
        start[0]++;
        start[hit.width]--;
    }
}

static int by_rows_then_reached(const void *a, const void *b)
{
    const int order = tp_by_rows(a, b);
    return order ? order
                 : !!isnan(((const struct tp_reached *)a)->cost) -
                       !!isnan(((const struct tp_reached *)b)->cost);
}

static bool add_hits(const struct aim *aim, tp_reached_list *reached, struct tp_error *err)
{
    const struct tp_rect window = aim->window;
    const int32_t *change = aim->changes;
    int32_t attackers = 0;
    for (struct tp_point cell = { window.x, window.y }; cell.y < window.y + window.height; cell.y++)
        for (cell.x = window.x; cell.x < window.x + window.width; cell.x++)
            if ((attackers += *change++) > 0 &&
                !tp_list_push(
                    reached, ((struct tp_reached){ tp_rules_fold(aim->rules, cell), NAN, 0 }), err))
                return false;

    qsort(reached->items, reached->count, sizeof *reached->items, by_rows_then_reached);
    size_t kept = 1;
    for (size_t i = 1; i < reached->count; i++)
        if (!tp_same_point(reached->items[i].cell, reached->items[kept - 1].cell))
            reached->items[kept++] = reached->items[i];
    reached->count = kept;
    return true;
}

bool tp_add_targets(const struct tp_rules *rules, int32_t least, int32_t most,
                    tp_reached_list *reached, struct tp_error *err)
{
    const int32_t far = TP_RIM * TP_MIN(most, 2 * TP_MAX_SIDE);
    const struct tp_size size = tp_rect_size(rules->bounds);
    struct aim aim = { .rules = rules, .least = least, .most = most };
    aim.reach = (struct tp_size){ TP_MIN(far, rules->wraps_x ? size.width / 2 : size.width),
                                  TP_MIN(far, rules->wraps_y ? size.height / 2 : size.height) };
    struct tp_rect around = { 0 };
    for (size_t i = 0; i < reached->count; i++)
        around = tp_rect_union(around, tp_rect_of_point(reached->items[i].cell));
    aim.window =
        tp_rect_overlap(tp_rules_around(rules, around, far),
                        (struct tp_rect){ around.x - aim.reach.width, around.y - aim.reach.height,
                                          around.width + 2 * aim.reach.width,
                                          around.height + 2 * aim.reach.height });

    bool sound = find_runs(&aim, 0, err) && find_runs(&aim, 1, err) &&
                 (aim.changes = tp_alloc(tp_rect_count(aim.window) + 1, sizeof *aim.changes, err));
    for (size_t i = 0; sound && i < reached->count; i++)
        add_runs(&aim, reached->items[i].cell);
    sound = sound && add_hits(&aim, reached, err);
    free(aim.runs[0].items);
    free(aim.runs[1].items);
    free(aim.changes);
    return sound;
}
