/* The verbs that ask how a walker gets about, and what it sees. */
#include "base/limits.h"
#include "base/number.h"
#include "edit/assign.h"
#include "model/cover.h"
#include "move/field.h"
#include "move/regions.h"
#include "move/sight.h"
#include "verbs/cells.h"
#include "verbs/tools.h"
#include "verbs/trips.h"
#include "verbs/walker.h"

struct cost_args {
    struct walker_args walker;
    const char *zoc;

    const char *start; /* an object that it names is the walker, and is not in its own way */
    struct tp_point goal;
    double amount; /* the budget, or the radius */
    int64_t turns;
    const char *attack, *queries;
    struct tp_strings also;
};

struct question {
    struct tp_rules rules;
    struct tp_point start;
};

static const char *class_in(const char *position)
{
    return tp_starts_with(position, "class=") ? position + strlen("class=") : NULL;
}

static bool pose(struct tp_map *map, const struct cost_args *args, struct question *question,
                 struct cli_reply *reply, struct tp_error *err)
{
    struct tp_walker walker;
    if (!walker_of(&args->walker, &walker, err) ||
        !(walker.viewpoint.stock = stock_for(reply, err)))
        return false;
    walker.feared_class = args->zoc;
    if (args->start && !class_in(args->start)) {
        struct tp_found_object found;
        struct tp_error ignored;
        if (!tp_map_parse_position(map, args->start, &question->start, err))
            return false;
        if (!tp_parse_ints(args->start, ',', (int32_t[2]){ 0 }, 2) &&
            tp_map_find_object(map, args->start, &found, &ignored))
            walker.viewpoint.self = found.object;
    }
    return check_names(map, &walker, reply, err) &&
           tp_rules_for(&question->rules, map, walker, err);
}

static bool pose_from_one_cell(struct tp_map *map, const struct cost_args *args,
                               struct question *question, struct cli_reply *reply,
                               struct tp_error *err)
{
    return (!class_in(args->start) || tp_fail(err, "only field can start from a class")) &&
           pose(map, args, question, reply, err);
}

/* The class tells maprender how to show the layer. */
static bool class_mark(struct tp_map *map, const struct cli_reply *reply, const char *name,
                       struct tp_error *err)
{
    return !reply->mark ||
           tp_set_text(&tp_map_layer_named(map, TP_LAYER_DATA, reply->mark)->class_name, name, err);
}

static bool range(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                  struct tp_error *err)
{
    const struct cost_args *args = parsed;
    int32_t attack[2];
    if (args->attack &&
        (!tp_parse_ints(args->attack, ',', attack, 2) || attack[0] < 0 || attack[0] > attack[1]))
        return tp_fail(err, "--attack: found \"%s\", expected MIN,MAX such as 1,2", args->attack);
    struct question question;
    tp_reached_list cells = { 0 };
    const bool sound =
        pose_from_one_cell(map, args, &question, reply, err) &&
        tp_find_range(&question.rules,
                      (struct tp_range){ question.start, args->amount, (int32_t)args->turns },
                      &cells, err) &&
        (!args->attack || tp_add_targets(&question.rules, attack[0], attack[1], &cells, err)) &&
        answer_reached(&question.rules, &cells, args->turns > 0, reply, err);
    free(cells.items);
    return sound;
}

static bool path(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    const struct cost_args *args = parsed;
    struct question question;
    const struct tp_rules *rules = &question.rules;
    struct tp_pathfinder *finder;
    tp_reached_list cells = { 0 };
    const bool sound = pose_from_one_cell(map, args, &question, reply, err) &&
                       tp_rules_check_start(rules, question.start, err) &&
                       tp_rules_check_cell(rules, args->goal, err) &&
                       (finder = pathfinder_for(rules, reply, err)) &&
                       tp_pathfinder_find(finder, (struct tp_trip){ question.start, args->goal, 0 },
                                          &cells, err) &&
                       answer_reached(rules, &cells, false, reply, err) &&
                       class_mark(map, reply, "path", err);
    reply->no |= cells.count == 0;
    free(cells.items);
    return sound;
}

/* The objects of a class may be solid, as monsters and chests are. */
static bool add_sources(const struct tp_rules *rules, const char *position, tp_point_list *sources,
                        struct tp_error *err)
{
    const size_t had = sources->count;
    struct tp_point cell;
    if (class_in(position))
        return tp_rules_find_class(rules, class_in(position), sources, err) &&
               (sources->count > had ||
                tp_fail(err, "no object on the map has the class \"%s\"", class_in(position)));
    return tp_map_parse_position(rules->map, position, &cell, err) &&
           tp_rules_check_start(rules, cell, err) && tp_list_push(sources, cell, err);
}

static bool field(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                  struct tp_error *err)
{
    const struct cost_args *args = parsed;
    struct question question;
    const struct tp_rules *rules = &question.rules;
    struct tp_board board = { 0 };
    struct tp_layer *costs = NULL;
    tp_point_list sources = { 0 };
    bool sound =
        pose(map, args, &question, reply, err) && add_sources(rules, args->start, &sources, err);
    for (size_t i = 0; sound && i < args->also.count; i++)
        sound = add_sources(rules, args->also.items[i], &sources, err);
    sound = sound && tp_board_build(&board, rules, rules->bounds, err) &&
            (costs = tp_find_field(&board, &sources, err)) && answer_field(map, costs, reply, err);
    tp_board_release(&board);
    tp_layer_free(costs);
    free(sources.items);
    return sound;
}

static void print_trips(const trip_list *trips, const struct cli_reply *reply)
{
    tp_put(reply->out, reply->json ? "[" : "");
    for (size_t i = 0; i < trips->count; i++) {
        tp_put(reply->out, reply->json && i > 0 ? "," : "");
        if (isinf(trips->items[i].cost))
            tp_put(reply->out, reply->json ? "null" : "-");
        else
            tp_put_real(reply->out, tp_shown_cost(trips->items[i].cost));
        tp_put(reply->out, reply->json ? "" : "\n");
    }
    tp_put(reply->out, reply->json ? "]\n" : "");
}

static bool batch(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                  struct tp_error *err)
{
    const struct cost_args *args = parsed;
    struct question question;
    struct tp_board board = { 0 };
    trip_list trips = { 0 };
    const bool sound = pose(map, args, &question, reply, err) &&
                       tp_board_build(&board, &question.rules, question.rules.bounds, err) &&
                       read_trips(args->queries, &board, &trips, err) &&
                       tp_cost_trips(&board, trips.items, trips.count, err);
    if (sound)
        print_trips(&trips, reply);
    tp_board_release(&board);
    free(trips.items);
    return sound;
}

static bool sight(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                  struct tp_error *err)
{
    const struct cost_args *args = parsed;
    struct question question;
    tp_point_list cells = { 0 };
    const bool sound = pose_from_one_cell(map, args, &question, reply, err) &&
                       tp_rules_check_start(&question.rules, question.start, err) &&
                       tp_find_sight(&question.rules, question.start, args->amount, &cells, err) &&
                       answer_points(&question.rules, &cells, reply, err) &&
                       class_mark(map, reply, "sight", err);
    free(cells.items);
    return sound;
}

static bool line(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    static const char *const words[2][2] = { { "no\n", "yes\n" }, { "false\n", "true\n" } };
    const struct cost_args *args = parsed;
    struct question question;
    bool sees;
    if (!pose_from_one_cell(map, args, &question, reply, err) ||
        !tp_rules_check_cell(&question.rules, question.start, err) ||
        !tp_rules_check_cell(&question.rules, args->goal, err) ||
        !tp_find_line(&question.rules, question.start, args->goal, &sees, err))
        return false;
    tp_put(reply->out, words[reply->json][sees]);
    reply->no |= !sees;
    return true;
}

static bool answer_regions(const struct tp_board *board, const struct tp_regions *found,
                           const struct cli_reply *reply, struct tp_error *err)
{
    const struct tp_rect area = board->window;
    if (reply->mark) {
        struct tp_layer *layer =
            tp_start_mark(board->rules->map, reply->mark, area, TP_INTEGERS, err);
        for (int32_t y = area.y; layer && y < area.y + area.height; y++) {
            const uint32_t *numbers =
                found->numbers + tp_board_place(board, (struct tp_point){ area.x, y });
            int32_t *marks = layer->integers + tp_rect_index(area, area.x, y);
            for (int32_t x = 0; x < area.width; x++)
                marks[x] = numbers[x] ? (int32_t)numbers[x] : TP_NO_INTEGER;
        }
        return layer != NULL;
    }
    struct record record = record_begin(reply);
    for (size_t i = 0; i < found->list.count; i++) {
        record_int(&record, "region", (int64_t)i + 1);
        record_int(&record, "size", (int64_t)found->list.items[i].size);
        record_int(&record, "x", found->list.items[i].first.x);
        record_int(&record, "y", found->list.items[i].first.y);
        record_end_row(&record);
    }
    record_end(&record);
    return true;
}

static bool regions(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                    struct tp_error *err)
{
    struct question question;
    struct tp_board board = { 0 };
    struct tp_regions found = { 0 };
    const bool sound = pose(map, parsed, &question, reply, err) &&
                       tp_board_build(&board, &question.rules, question.rules.bounds, err) &&
                       tp_find_regions(&board, &found, err) &&
                       answer_regions(&board, &found, reply, err);
    tp_board_release(&board);
    free(found.numbers);
    free(found.list.items);
    return sound;
}

static bool chokepoints(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                        struct tp_error *err)
{
    struct question question;
    struct tp_board board = { 0 };
    tp_point_list cells = { 0 };
    const bool sound = pose(map, parsed, &question, reply, err) &&
                       tp_board_build(&board, &question.rules, question.rules.bounds, err) &&
                       tp_find_chokepoints(&board, &cells, err) &&
                       answer_points(&question.rules, &cells, reply, err);
    tp_board_release(&board);
    free(cells.items);
    return sound;
}

/* clang-format off */
#define START CLI_TEXT(struct cost_args, start, "X,Y")
#define GOAL CLI_POSITION(struct cost_args, goal)

static const struct cli_option range_options[] = {
    { .name = "turns", .help = "spend the budget in each of N turns, and print the turn too",
      .value = CLI_INT(struct cost_args, turns, "N", 1, TP_MAX_LAYER_CELLS, NULL) },
    { .name = "attack", .help = "add the cells that could then be hit, with - for a cost",
      .value = CLI_TEXT(struct cost_args, attack, "MIN,MAX") },
    { 0 }
};

static const struct cli_option field_options[] = {
    { .name = "also", .help = "start from here too; may be repeated",
      .value = CLI_TEXTS(struct cost_args, also, "X,Y") },
    { 0 }
};

static const struct cli_verb verbs[] = {
    { .name = "range", .ask = range, .marks = true, .options = range_options,
      .help = "\"x y cost\" for each cell that the budget reaches",
      .args = { START, CLI_REAL(struct cost_args, amount, "BUDGET", 0, INFINITY) } },
    { .name = "path", .ask = path, .marks = true, .args = { START, GOAL },
      .help = "\"x y cost\" along a cheapest path, or exit with 1" },
    { .name = "field", .ask = field, .marks = true, .options = field_options, .args = { START },
      .help = "\"x y cost\" for every cell that can be reached; class=NAME starts from objects" },
    { .name = "batch", .ask = batch, .args = { CLI_TEXT(struct cost_args, queries, "QUERIES") },
      .help = "a cost for each line \"x1 y1 x2 y2\" of a file" },
    { .name = "sight", .ask = sight, .marks = true, .help = "\"x y\" for each cell that can be seen",
      .args = { START, CLI_REAL(struct cost_args, amount, "RADIUS", 0, INFINITY) } },
    { .name = "line", .ask = line, .args = { START, GOAL },
      .help = "whether one cell sees the other" },
    { .name = "regions", .ask = regions, .marks = true,
      .help = "\"number size x y\" for each connected area" },
    { .name = "chokepoints", .ask = chokepoints, .marks = true,
      .help = "\"x y\" for each cell whose loss would split one" },
    { 0 }
};

static const struct cli_option options[] = {
    WALKER_OPTIONS(struct cost_args),
    { .name = "zoc", .help = "end a move next to objects of this class",
      .value = CLI_TEXT(struct cost_args, zoc, "CLASS") },
    { 0 }
};

const struct cli_tool cost_tool = {
    .name = "mapcost", .summary = "ranges, paths, distance fields and sight",
    .example = "mapnew 9x9 --fill grass | mappaint rect 4,0,1,7 wall > field.map\n"
               "mapcost range 2,2 8 field.map\n"
               "mapcost path 0,0 8,0 --moves 8 --mark way field.map |\n"
               "  maprender --overlay way > way.png",
    .options = options, .verbs = verbs, .args_size = sizeof(struct cost_args),
};
/* clang-format on */
