#include "move/board.h"

#include "base/text.h"

struct builder {
    struct tp_board *board;
    struct tp_attribute *cost, *solid, *blocks;
    double *costs, *solids; /* of one row */
    size_t grade_count;
    struct tp_table other_grades; /* by the bits of the cost */
    uint8_t *entries; /* by cell: a bit for each direction of a step that may enter it */
    struct tp_error *err;
};

tp_place tp_board_fold(const struct tp_board *board, tp_place place)
{
    const struct tp_point cell = tp_board_cell(board, place);
    if (tp_rect_holds(board->window, cell))
        return place;
    const struct tp_point folded = tp_rules_fold(board->rules, cell);
    return tp_board_place(board, (struct tp_point){ board->wraps_x ? folded.x : cell.x,
                                                    board->wraps_y ? folded.y : cell.y });
}

/* Most maps have only small whole costs. Returns false if this row has others. */
TP_VECTORISED static bool grade_whole_costs(const double *costs, const double *solids, size_t count,
                                            uint8_t *restrict grades)
{
    int64_t odd = 0;
    for (size_t i = 0; i < count; i++) {
        const double cost = costs[i], least = cost > 0 ? cost : 0;
        const double held = least < TP_WHOLE_GRADES - 1 ? least : TP_WHOLE_GRADES - 1;
        const int32_t grade = (int32_t)(solids[i] != 0 ? TP_SOLID_GRADE : held);
        odd += ((solids[i] == 0) & (grade != cost)) ? 1 : 0;
        grades[i] = (uint8_t)grade;
    }
    return odd == 0;
}

static bool give_up_grades(struct builder *builder)
{
    struct tp_board *board = builder->board;
    board->costs = tp_alloc(board->size, sizeof *board->costs, builder->err);
    for (tp_place place = 0; board->costs && place < board->size; place++)
        board->costs[place] = board->grade_costs[board->grades[place]];
    return board->costs != NULL;
}

static bool grade_any_cost(struct builder *builder, tp_place place, double cost)
{
    struct tp_board *board = builder->board;
    if (cost < 0) {
        const struct tp_point cell = tp_rules_fold(board->rules, tp_board_cell(board, place));
        return tp_fail(builder->err, "the cell %d,%d costs %g, expected 0 or more", cell.x, cell.y,
                       cost);
    }
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    uint32_t grade = board->costs || board->grades[place] == cost
                         ? board->grades[place]
                         : tp_table_get(&builder->other_grades, bits);
    if (grade == TP_ABSENT && builder->grade_count == TP_SOLID_GRADE && !give_up_grades(builder))
        return false;
    if (board->costs) {
        board->costs[place] = cost;
        return true;
    }
    if (grade == TP_ABSENT) {
        grade = (uint32_t)builder->grade_count++;
        board->grade_costs[grade] = cost;
        if (!tp_table_put(&builder->other_grades, bits, grade, builder->err))
            return false;
    }
    board->grades[place] = (uint8_t)grade;
    return true;
}

static bool read_costs(struct builder *builder, struct tp_rect row)
{
    struct tp_board *board = builder->board;
    const tp_place first = tp_board_place(board, (struct tp_point){ row.x, row.y });
    if (!tp_rules_read_row(board->rules, builder->cost, row, builder->costs, builder->err) ||
        !tp_rules_read_row(board->rules, builder->solid, row, builder->solids, builder->err))
        return false;
    if (grade_whole_costs(builder->costs, builder->solids, (size_t)row.width,
                          board->grades + first) &&
        !board->costs)
        return true;
    for (uint32_t x = 0; x < (uint32_t)row.width; x++)
        if (builder->solids[x] == 0 && !grade_any_cost(builder, first + x, builder->costs[x]))
            return false;
    return true;
}

TP_VECTORISED static void open_entries(const uint8_t *grades, size_t count,
                                       uint8_t *restrict entries, uint8_t extremes[2])
{
    uint8_t least = UINT8_MAX, most_after = 0; /* a solid cell's grade plus 1 is 0 */
    for (size_t i = 0; i < count; i++) {
        entries[i] = grades[i] == TP_SOLID_GRADE ? 0 : UINT8_MAX;
        least = TP_MIN(least, grades[i]);
        most_after = TP_MAX(most_after, (uint8_t)(grades[i] + 1));
    }
    extremes[0] = least;
    extremes[1] = (uint8_t)(most_after - 1);
}

static void measure_costs(struct builder *builder)
{
    struct tp_board *board = builder->board;
    uint8_t extremes[2];
    open_entries(board->grades, board->size, builder->entries, extremes);
    board->least_cost = board->grade_costs[extremes[0]];
    board->most_cost = board->grade_costs[extremes[1]];
    board->has_whole_costs = builder->grade_count == TP_WHOLE_GRADES;
    if (board->has_whole_costs)
        return;
    board->least_cost = INFINITY;
    board->most_cost = 0;
    for (tp_place place = 0; place < board->size; place++) {
        if (!tp_board_is_solid(board, place)) {
            board->least_cost = TP_MIN(board->least_cost, tp_board_cost(board, place));
            board->most_cost = TP_MAX(board->most_cost, tp_board_cost(board, place));
        }
    }
}

static bool close_sides(struct builder *builder, struct tp_rect row)
{
    struct tp_board *board = builder->board;
    uint8_t *entries = builder->entries + tp_board_place(board, (struct tp_point){ row.x, row.y });
    if (!tp_rules_read_row(board->rules, builder->blocks, row, builder->costs, builder->err))
        return false;
    for (int32_t x = 0; x < row.width; x++) {
        const uint8_t open = tp_rules_entries(board->rules, builder->costs[x]);
        entries[x] &= open;
        board->has_one_ways |= open != UINT8_MAX;
    }
    return true;
}

static void wrap_rim(const struct tp_board *board, uint8_t *entries)
{
    for (tp_place place = 0; place < board->size; place++) {
        if (place % board->stride == TP_RIM &&
            place / board->stride - TP_RIM < (uint32_t)board->window.height)
            place += (uint32_t)board->window.width;
        entries[place] = entries[tp_board_fold(board, place)];
    }
}

/* A diagonal cuts no corner if both the steps beside it could be taken. */
TP_VECTORISED static void find_exits(const struct tp_rules *rules, const uint8_t *entries,
                                     const int32_t *offsets, size_t count, uint8_t *restrict exits)
{
    const uint8_t moves = (uint8_t)rules->moves;
    const uint8_t always = rules->walker.cuts_corners ? moves : (uint8_t)rules->sides;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        uint8_t open = 0;
        for (unsigned way = 0; way < TP_DIRECTIONS; way++)
            open |= entries[i + offsets[way]] & (uint8_t)(1U << way);
        exits[i] =
            open & moves & (always | (tp_turned(open, 1) & tp_turned(open, TP_DIRECTIONS - 1)));
    }
}

static void link_cells(const struct builder *builder)
{
    const struct tp_board *board = builder->board;
    const struct tp_grid *grid = &board->rules->map->grid;
    const size_t run = tp_grid_is_staggered(grid) && grid->stagger_axis == TP_AXIS_X
                           ? 1
                           : (size_t)board->window.width;
    if (board->wraps_x || board->wraps_y)
        wrap_rim(board, builder->entries);
    for (int32_t y = board->window.y; y < board->window.y + board->window.height; y++) {
        const tp_place first = tp_board_place(board, (struct tp_point){ board->window.x, y });
        for (tp_place place = first; place < first + (uint32_t)board->window.width;
             place += (uint32_t)run)
            find_exits(board->rules, builder->entries + place, tp_board_offsets(board, place), run,
                       board->exits + place);
    }
}

/* Marks each place in the window that is this cell of the map. */
static void mark_stop(const struct tp_board *board, struct tp_point cell)
{
    const struct tp_rules *rules = board->rules;
    const struct tp_rect window = board->window;
    if (rules->wraps_x)
        cell.x = window.x + (int32_t)tp_floor_mod(cell.x - window.x, rules->bounds.width);
    if (rules->wraps_y)
        cell.y = window.y + (int32_t)tp_floor_mod(cell.y - window.y, rules->bounds.height);
    if (tp_rect_holds(window, cell))
        board->stops[tp_board_place(board, cell)] = 1;
}

static bool mark_stops(struct tp_board *board, struct tp_error *err)
{
    const struct tp_rules *rules = board->rules;
    tp_point_list feared = { 0 };
    const bool sound = tp_rules_find_class(rules, rules->walker.feared_class, &feared, err) &&
                       (board->stops = tp_alloc(board->size, 1, err));
    for (size_t i = 0; sound && i < feared.count; i++) {
        mark_stop(board, feared.items[i]);
        for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
            if (rules->moves >> way & 1)
                mark_stop(board, tp_grid_neighbour(&rules->map->grid, feared.items[i], way));
    }
    free(feared.items);
    return sound;
}

static void lay_out(struct tp_board *board, const struct tp_rules *rules, struct tp_rect window)
{
    const struct tp_rect bounds = rules->bounds;
    *board = (struct tp_board){ .rules = rules };
    board->wraps_x = rules->wraps_x && window.width >= bounds.width;
    board->wraps_y = rules->wraps_y && window.height >= bounds.height;
    board->window = (struct tp_rect){ board->wraps_x ? bounds.x : window.x,
                                      board->wraps_y ? bounds.y : window.y,
                                      board->wraps_x ? bounds.width : window.width,
                                      board->wraps_y ? bounds.height : window.height };
    board->stride = (uint32_t)board->window.width + 2 * TP_RIM;
    board->size = board->stride * ((uint32_t)board->window.height + 2 * TP_RIM);
    for (size_t grade = 0; grade < TP_WHOLE_GRADES; grade++)
        board->grade_costs[grade] = (double)grade;
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++) {
        board->lengths[way] = rules->sides >> way & 1 ? 1 : M_SQRT2;
        for (int32_t parity = 0; parity < 2; parity++) {
            const struct tp_point next =
                tp_grid_neighbour(&rules->map->grid, (struct tp_point){ parity, parity }, way);
            board->offsets[parity][way] =
                (next.y - parity) * (int32_t)board->stride + next.x - parity;
        }
    }
}

static bool for_rows(struct builder *builder, bool (*read)(struct builder *, struct tp_rect))
{
    const struct tp_rect window = builder->board->window;
    for (int32_t y = window.y; y < window.y + window.height; y++)
        if (!read(builder, (struct tp_rect){ window.x, y, window.width, 1 }))
            return false;
    return true;
}

static bool build(struct builder *builder)
{
    struct tp_board *board = builder->board;
    struct tp_map *map = board->rules->map;
    const struct tp_walker *walker = &board->rules->walker;
    struct tp_error *err = builder->err;
    if (!(builder->cost = tp_attribute_open_for(map, "cost", walker->viewpoint, err)) ||
        !(builder->solid = tp_attribute_open_for(map, "solid", walker->viewpoint, err)) ||
        !(builder->blocks = tp_attribute_open_for(map, "blocks", walker->viewpoint, err)) ||
        !(builder->costs = tp_alloc(board->stride, sizeof(double), err)) ||
        !(builder->solids = tp_alloc(board->stride, sizeof(double), err)) ||
        !(builder->entries = tp_alloc_to_fill(board->size, 1, err)) ||
        !(board->grades = tp_alloc_to_fill(board->size, 1, err)) ||
        !(board->exits = tp_alloc_to_fill(board->size, 1, err)))
        return false;
    memset(board->exits, 0, board->size);
    memset(board->grades, TP_SOLID_GRADE, board->size);
    if (!for_rows(builder, read_costs))
        return false;
    measure_costs(builder);
    if (tp_attribute_may_be_set(builder->blocks, builder->cost) && !for_rows(builder, close_sides))
        return false;
    link_cells(builder);
    return !walker->feared_class || mark_stops(board, err);
}

bool tp_board_build(struct tp_board *board, const struct tp_rules *rules, struct tp_rect window,
                    struct tp_error *err)
{
    struct builder builder = { .board = board, .grade_count = TP_WHOLE_GRADES, .err = err };
    lay_out(board, rules, window);
    const bool sound = build(&builder);
    tp_attribute_close(builder.cost);
    tp_attribute_close(builder.solid);
    tp_attribute_close(builder.blocks);
    tp_table_release(&builder.other_grades);
    free(builder.costs);
    free(builder.solids);
    free(builder.entries);
    return sound;
}

static void copy_cells(const struct tp_board *board, const struct tp_board *whole)
{
    const struct tp_rect window = board->window;
    for (struct tp_point cell = { window.x, window.y }; cell.y < window.y + window.height;
         cell.y++) {
        for (cell.x = window.x; cell.x < window.x + window.width; cell.x++) {
            const tp_place to = tp_board_place(board, cell);
            const tp_place from = tp_board_place(whole, tp_rules_fold(board->rules, cell));
            board->exits[to] = whole->exits[from];
            board->grades[to] = whole->grades[from];
            if (whole->costs)
                board->costs[to] = whole->costs[from];
            if (whole->stops)
                board->stops[to] = whole->stops[from];
        }
    }
}

bool tp_board_cut(struct tp_board *board, const struct tp_board *whole, struct tp_rect window,
                  struct tp_error *err)
{
    lay_out(board, whole->rules, window);
    memcpy(board->grade_costs, whole->grade_costs, sizeof board->grade_costs);
    board->least_cost = whole->least_cost;
    board->most_cost = whole->most_cost;
    board->has_whole_costs = whole->has_whole_costs;
    board->has_one_ways = whole->has_one_ways;
    if (!(board->grades = tp_alloc(board->size + 1, 1, err)) ||
        !(board->exits = tp_alloc(board->size, 1, err)) ||
        (whole->costs && !(board->costs = tp_alloc(board->size, sizeof *board->costs, err))) ||
        (whole->stops && !(board->stops = tp_alloc(board->size, 1, err))))
        return false;
    memset(board->grades, TP_SOLID_GRADE, board->size);
    copy_cells(board, whole);
    return true;
}

bool tp_board_check_start(const struct tp_board *board, struct tp_point start, struct tp_error *err)
{
    return (tp_rect_holds(board->window, start) &&
            !tp_board_is_solid(board, tp_board_place(board, start))) ||
           tp_rules_check_start(board->rules, start, err);
}

void tp_board_release(struct tp_board *board)
{
    free(board->exits);
    free(board->grades);
    free(board->costs);
    free(board->stops);
    *board = (struct tp_board){ 0 };
}
