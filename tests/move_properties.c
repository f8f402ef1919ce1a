/* Every search agrees with a plain one, on every grid, wrap and option. */
#include "move/field.h"
#include "move/path.h"
#include "move/regions.h"
#include "move/sight.h"
#include "plain_world.h"

static bool is_near(double a, double b)
{
    return a == b || fabs(a - b) < 2e-6;
}

static void check_field(const struct tp_board *board, int32_t start)
{
    struct tp_point sources[] = { cell_of(start), cell_of(random_open_cell()) };
    double expected[MAX_CELLS] = { 0 };
    for (int32_t i = 0; i < world.count; i++)
        expected[i] = i == start || i == index_of(sources[1]) ? 0 : INFINITY;
    spread_costs(expected);
    struct tp_layer *field = tp_find_field(board, &(tp_point_list){ sources, 2, 2 }, &err);
    CHECK(field);
    for (int32_t i = 0; i < world.count; i++) {
        const double cost = tp_cell_value(field, cell_of(i));
        CHECK(is_near(isnan(cost) ? INFINITY : cost, expected[i]));
    }
    tp_layer_free(field);
}

/* Steps over any terrain from one cell to each other. */
static void count_steps(int32_t start, int32_t *steps)
{
    int32_t queue[MAX_CELLS] = { start }, count = 1;
    for (int32_t i = 0; i < world.count; i++)
        steps[i] = i == start ? 0 : -1;
    for (int32_t i = 0; i < count; i++) {
        for (int way = 0; way < TP_DIRECTIONS; way++) {
            const int32_t next = world.next[queue[i]][way];
            if (world.is_move[way] && next >= 0 && steps[next] < 0)
                steps[queue[count++] = next] = steps[queue[i]] + 1;
        }
    }
}

static void check_targets(tp_reached_list *reached)
{
    const int32_t least = between(0, 3), most = least + between(0, 2);
    bool is_listed[MAX_CELLS] = { false };
    for (size_t i = 0; i < reached->count; i++) {
        int32_t steps[MAX_CELLS] = { 0 };
        count_steps(index_of(reached->items[i].cell), steps);
        for (int32_t j = 0; j < world.count; j++)
            is_listed[j] |= steps[j] == 0 || (steps[j] >= least && steps[j] <= most);
    }
    CHECK(tp_add_targets(&world.rules, least, most, reached, &err));
    size_t next = 0;
    for (int32_t i = 0; i < world.count; i++)
        CHECK(!is_listed[i] ||
              (next < reached->count && index_of(reached->items[next++].cell) == i));
    CHECK(next == reached->count);
}

static void check_range_on_board(struct tp_range range, const tp_reached_list *expected)
{
    struct tp_board board;
    tp_reached_list reached = { 0 };
    CHECK(tp_board_build(&board, &world.rules, world.rules.bounds, &err));
    CHECK(tp_find_range_on(&board, range, &reached, &err));
    CHECK(reached.count == expected->count);
    for (size_t i = 0; i < reached.count; i++)
        CHECK(tp_same_point(reached.items[i].cell, expected->items[i].cell) &&
              reached.items[i].turn == expected->items[i].turn &&
              (range.turns > 0 || is_near(reached.items[i].cost, expected->items[i].cost)));
    tp_board_release(&board);
    free(reached.items);
}

/* Each turn starts afresh from every cell that the turns before it reached. */
static void check_range(int32_t start)
{
    const struct tp_range range = { cell_of(start), below(4) ? between(0, 12) : between(0, 60),
                                    below(2) ? 0 : between(1, 4) };
    double costs[MAX_CELLS] = { 0 };
    int32_t turns[MAX_CELLS] = { 0 };
    for (int32_t i = 0; i < world.count; i++)
        turns[i] = i == start ? 0 : -1;
    for (int32_t turn = 1; turn <= TP_MAX(range.turns, 1); turn++) {
        for (int32_t i = 0; i < world.count; i++)
            costs[i] = turns[i] >= 0 ? 0 : INFINITY;
        spread_costs(costs);
        for (int32_t i = 0; i < world.count; i++)
            turns[i] = turns[i] < 0 && costs[i] <= range.budget + 1e-10 ? turn : turns[i];
    }
    tp_reached_list reached = { 0 };
    CHECK(tp_find_range(&world.rules, range, &reached, &err));
    size_t next = 0;
    for (int32_t i = 0; i < world.count; i++) {
        if (turns[i] < 0)
            continue;
        CHECK(next < reached.count && tp_same_point(reached.items[next].cell, cell_of(i)));
        CHECK(range.turns > 0 ? reached.items[next].turn == turns[i]
                              : is_near(reached.items[next].cost, costs[i]));
        next++;
    }
    CHECK(next == reached.count);
    check_range_on_board(range, &reached);
    if (reached.count < 100 && TP_MIN(world.width, world.height) > 1)
        check_targets(&reached);
    free(reached.items);
}

static void check_path(const struct tp_board *board, int32_t start, int32_t goal, double expected)
{
    tp_reached_list path = { 0 };
    CHECK(tp_find_path(board, (struct tp_trip){ cell_of(start), cell_of(goal), 0 }, &path, &err));
    CHECK(isinf(expected) ? path.count == 0
                          : path.count > 0 && is_near(path.items[path.count - 1].cost, expected));
    for (size_t i = 0; i < path.count; i++) {
        const int32_t here = index_of(path.items[i].cell);
        bool is_a_step = i == 0 && here == start && path.items[i].cost == 0;
        for (int way = 0; i > 0 && way < TP_DIRECTIONS; way++) {
            const int32_t before = index_of(path.items[i - 1].cell);
            is_a_step |=
                world.next[before][way] == here && (i == 1 || !world.feared[before]) &&
                is_near(path.items[i - 1].cost + step_cost(before, way), path.items[i].cost);
        }
        CHECK(is_a_step && (i + 1 < path.count || here == goal));
    }
    free(path.items);
}

/* So many trips that landmarks are worth surveying. */
static void check_trips(const struct tp_board *board, int32_t start)
{
    static struct tp_trip trips[MAX_CELLS];
    double expected[MAX_CELLS] = { 0 };
    costs_from(start, expected);
    for (int32_t i = 0; i < world.count; i++)
        trips[i] = (struct tp_trip){ cell_of(start), cell_of(i), 0 };
    CHECK(tp_cost_trips(board, trips, (size_t)world.count, &err));
    for (int32_t i = 0; i < world.count; i++)
        CHECK(is_near(trips[i].cost, expected[i]));
    for (int32_t i = 0; i < world.count; i += between(1, 300))
        check_path(board, start, i, expected[i]);
}

static int32_t number_regions(int32_t *numbers)
{
    for (int32_t i = 0; i < world.count; i++)
        numbers[i] = i;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = 0; i < world.count * TP_DIRECTIONS; i++) {
            const int32_t from = i / TP_DIRECTIONS, to = world.next[from][i % TP_DIRECTIONS];
            if (world.solid[from] || isinf(step_cost(from, i % TP_DIRECTIONS)) ||
                numbers[from] == numbers[to])
                continue;
            numbers[from] = numbers[to] = TP_MIN(numbers[from], numbers[to]);
            has_changed = true;
        }
    }
    int32_t count = 0;
    for (int32_t i = 0; i < world.count; i++)
        numbers[i] = world.solid[i] ? 0 : numbers[i] == i ? ++count : numbers[numbers[i]];
    return count;
}

static void check_regions(const struct tp_board *board)
{
    int32_t numbers[MAX_CELLS] = { 0 };
    struct tp_regions regions = { 0 };
    tp_point_list chokepoints = { 0 };
    const int32_t count = number_regions(numbers);
    CHECK(tp_find_regions(board, &regions, &err) && regions.list.count == (size_t)count);
    for (int32_t i = 0; i < world.count; i++)
        CHECK(regions.numbers[tp_board_place(board, cell_of(i))] == (uint32_t)numbers[i]);
    CHECK(tp_find_chokepoints(board, &chokepoints, &err));
    size_t next = 0;
    for (int32_t i = 0; i < world.count; i++) {
        const bool was_solid = world.solid[i];
        world.solid[i] = true;
        if (number_regions(numbers) > count)
            CHECK(next < chokepoints.count && index_of(chokepoints.items[next++]) == i);
        world.solid[i] = was_solid;
    }
    CHECK(next == chokepoints.count);
    free(regions.numbers);
    free(regions.list.items);
    free(chokepoints.items);
}

static void check_sight(void)
{
    static bool sees[MAX_CELLS / 4][MAX_CELLS / 4];
    const double radius = below(2) ? 1000 : between(0, 16) / 2.0;
    for (int32_t eye = 0; eye < world.count; eye++) {
        tp_point_list seen = { 0 };
        CHECK(tp_find_sight(&world.rules, cell_of(eye), radius, &seen, &err));
        memset(sees[eye], 0, sizeof sees[eye]);
        for (size_t i = 0; i < seen.count; i++)
            sees[eye][index_of(seen.items[i])] = true;
        free(seen.items);
    }
    for (int32_t a = 0; a < world.count; a++) {
        CHECK(sees[a][a]);
        for (int way = 0; way < TP_DIRECTIONS; way++)
            CHECK(radius < 1 || !world.is_side[way] || world.next[a][way] < 0 ||
                  sees[a][world.next[a][way]]);
        for (int32_t b = 0; b < world.count; b++) {
            bool in_line = sees[a][b];
            CHECK(sees[a][b] == sees[b][a]);
            CHECK(below(20) || tp_find_line(&world.rules, cell_of(a), cell_of(b), &in_line, &err));
            CHECK(radius < 1000 ? in_line >= sees[a][b] : in_line == sees[a][b]);
        }
    }
}

static void searches_agree(void)
{
    const bool is_small = seed % 4 != 0;
    const struct tp_size small = { 12, 12 }, large = { 48, 48 }, tall = { 8, MAX_CELLS / 8 };
    make_world(is_small ? small : seed % 20 != 0 ? large : tall); /* tall floods go in bands */
    const int32_t start = random_open_cell();
    struct tp_board board;
    CHECK(tp_board_build(&board, &world.rules, world.rules.bounds, &err));
    if (start >= 0) {
        check_field(&board, start);
        check_range(start);
        check_trips(&board, start);
    }
    if (is_small) {
        check_regions(&board);
        check_sight();
    }
    tp_board_release(&board);
    tp_map_free(world.map);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, searches_agree);
}
