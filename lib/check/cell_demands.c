/* A project's demands on a map's cells. */
#include "check/inspection.h"
#include "move/flood.h"

/* TP_EMPTY if this map has no such tile. */
static tp_tile look_up(const struct tp_inspection *inspection, struct tp_named_tile *named)
{
    struct tp_error ignored;
    tp_tile tile;
    if (!tp_map_parse_tile(inspection->map, named->name, &tile, &ignored))
        return TP_EMPTY;
    named->is_known = true;
    return tp_unflipped(tile);
}

static const struct tp_layer *layer_with(const struct tp_map *map, struct tp_point cell,
                                         tp_tile tile)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        const tp_tile there =
            layer->kind == TP_LAYER_TILES ? tp_unflipped(tp_layer_tile(layer, cell)) : TP_EMPTY;
        if (there != TP_EMPTY && (there == tile || tile == TP_EMPTY))
            return layer;
    }
    return NULL;
}

/* Reports each cell that has the first tile and, if a second is named, has that on another layer.
 */
static void find_tiles(const struct tp_inspection *inspection, struct tp_named_tile *first,
                       struct tp_named_tile *second)
{
    const struct tp_map *map = inspection->map;
    const tp_tile tile = look_up(inspection, first),
                  other = second ? look_up(inspection, second) : TP_EMPTY;
    for (size_t i = 0; tile != TP_EMPTY && (!second || other != TP_EMPTY) && i < map->layers.count;
         i++) {
        const struct tp_layer *layer = map->layers.items[i], *under;
        for (size_t j = 0; layer->kind == TP_LAYER_TILES && j < tp_rect_count(layer->area); j++) {
            if (tp_unflipped(layer->tiles[j]) != tile)
                continue;
            const struct tp_point cell = tp_rect_point(layer->area, j);
            if (!second)
                tp_report(inspection->findings, TP_RULE_BANNED_TILES, tp_site_of_cell(layer, cell),
                          "the tile %s is banned", first->name);
            else if ((under = layer_with(map, cell, other)) && under != layer)
                tp_report(inspection->findings, TP_RULE_NO_STACK, tp_site_of_cell(layer, cell),
                          "%s shares the cell with %s on \"%s\"", first->name, second->name,
                          tp_or_empty(under->name));
        }
    }
    for (size_t i = 0; tile != TP_EMPTY && !second && i < inspection->objects.count; i++)
        if (tp_unflipped(inspection->objects.items[i].object->tile) == tile)
            tp_report(inspection->findings, TP_RULE_BANNED_TILES,
                      tp_site_of_object(&inspection->objects.items[i]), "the tile %s is banned",
                      first->name);
}

/* With no layer, a cell is empty only if it is so on all of them. */
static void find_empty(const struct tp_inspection *inspection, const struct tp_layer *layer)
{
    for (size_t i = 0; i < tp_rect_count(inspection->bounds); i++) {
        const struct tp_point cell = tp_rect_point(inspection->bounds, i);
        if (layer ? tp_layer_tile(layer, cell) == TP_EMPTY
                  : !layer_with(inspection->map, cell, TP_EMPTY))
            tp_report(inspection->findings, TP_RULE_NO_EMPTY, tp_site_of_cell(layer, cell),
                      "the cell is empty");
    }
}

static void check_filled(const struct tp_inspection *inspection)
{
    const struct tp_selection *layers = &inspection->book->filled_layers;
    struct tp_error fault;
    if (layers->is_all)
        find_empty(inspection, NULL);
    for (size_t i = 0; i < layers->names.count; i++) {
        const struct tp_layer *layer =
            tp_map_find_layer(inspection->map, layers->names.items[i], &fault);
        if (layer && tp_layer_expect(layer, TP_LAYER_TILES, &fault))
            find_empty(inspection, layer);
        else
            tp_report_error(inspection->findings, TP_RULE_NO_EMPTY, (struct tp_site){ 0 }, &fault);
    }
}

static bool is_an_exit(const struct tp_inspection *inspection, struct tp_point cell)
{
    for (size_t i = 0; i < inspection->events.count; i++) {
        const struct tp_program *program = &inspection->programs[i];
        if (program->on == TP_ON_STEP && tp_cover_holds(&inspection->events.items[i].cover, cell) &&
            (tp_program_has(program, TP_WARP) || tp_program_has(program, TP_WIN) ||
             tp_program_has(program, TP_LOSE)))
            return true;
    }
    return false;
}

static void check_border(const struct tp_inspection *inspection, const struct tp_board *board)
{
    const struct tp_rules *rules = board->rules;
    const struct tp_layer *ground =
        tp_map_find_layer(inspection->map, NULL, &(struct tp_error){ 0 });
    for (size_t i = 0; i < tp_rect_count(rules->bounds); i++) {
        const struct tp_point cell = tp_rect_point(rules->bounds, i);
        bool is_at_edge = false;
        for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
            is_at_edge |= rules->sides >> way & 1 &&
                          !tp_rect_holds(rules->bounds, tp_rules_next(rules, cell, way));
        if (is_at_edge && !tp_board_is_solid(board, tp_board_place(board, cell)) &&
            !is_an_exit(inspection, cell))
            tp_report(inspection->findings, TP_RULE_SEALED_BORDER, tp_site_of_cell(ground, cell),
                      "the border is open here");
    }
}

/* A solid object, such as a chest, is reached from beside it. */
static double cost_to_reach(const struct tp_board *board, const double *costs, struct tp_point cell)
{
    const tp_place place = tp_board_place(board, cell);
    double least = costs[place];
    for (enum tp_direction way = 0; tp_board_is_solid(board, place) && way < TP_DIRECTIONS; way++)
        if (board->rules->moves >> way & 1)
            least = fmin(least,
                         costs[tp_board_step(board, place, tp_board_offsets(board, place)[way])]);
    return least;
}

static bool check_reach(const struct tp_inspection *inspection, const struct tp_board *board,
                        struct tp_reach_demand demand)
{
    struct tp_error fault;
    struct tp_point start;
    struct tp_costs found = { 0 };
    tp_point_list cells = { 0 };
    bool sound = true, has_any = false;
    for (size_t i = 0; sound && i < inspection->objects.count; i++) {
        const struct tp_placed_object *placed = &inspection->objects.items[i];
        if (!tp_is_meant(demand.objects, placed))
            continue;
        has_any = true;
        if (!found.costs &&
            (!tp_map_parse_position(inspection->map, demand.from, &start, &fault) ||
             (!tp_rect_holds(inspection->bounds, start) &&
              !tp_fail_outside(tp_rect_of_point(start), inspection->bounds, &fault)))) {
            tp_report_error(inspection->findings, TP_RULE_REACHABLE, (struct tp_site){ 0 }, &fault);
            break;
        }
        cells.count = 0;
        sound = (found.costs || tp_flood(board, (struct tp_flood){ &start, 1, INFINITY, 0 }, &found,
                                         inspection->err)) &&
                tp_cover_list_cells(&placed->cover, inspection->bounds, &cells, inspection->err);
        double cost = INFINITY;
        for (size_t j = 0; sound && j < cells.count; j++)
            cost = fmin(cost, cost_to_reach(board, found.costs, cells.items[j]));
        if (isinf(cost))
            tp_report(inspection->findings, TP_RULE_REACHABLE, tp_site_of_object(placed),
                      "%s cannot be reached from %s", tp_title_of(&placed->resolved.object).text,
                      demand.from);
        else if (cost > tp_with_slack(demand.within))
            tp_report(inspection->findings, TP_RULE_REACHABLE, tp_site_of_object(placed),
                      "%s costs %.10g to reach from %s, expected at most %.10g",
                      tp_title_of(&placed->resolved.object).text, tp_shown_cost(cost), demand.from,
                      demand.within);
    }
    if (!has_any && demand.objects.name)
        tp_report(inspection->findings, TP_RULE_REACHABLE, (struct tp_site){ 0 },
                  "there is no object \"%s\" to reach", demand.objects.name);
    tp_free_all(found.costs, cells.items);
    return sound;
}

struct opened_door {
    tp_tile *cell, was;
};

/* The board with each solid cell opened that some event could open. */
static bool build_opened(const struct tp_inspection *inspection, struct tp_board *board,
                         struct tp_error *err)
{
    TP_LIST(struct opened_door) doors = { 0 };
    bool sound = true;
    for (size_t i = 0; i < inspection->events.count; i++) {
        for (size_t j = 0; sound && j < inspection->programs[i].deeds.count; j++) {
            const struct tp_deed *deed = &inspection->programs[i].deeds.items[j];
            uint8_t entries = 1;
            if (deed->kind == TP_TILE && tp_rect_holds(deed->layer->area, deed->cell))
                sound = tp_footing_entries(&inspection->footing, deed->cell, &entries, err);
            if (!sound || entries != 0)
                continue;
            tp_tile *cell =
                &deed->layer->tiles[tp_rect_index(deed->layer->area, deed->cell.x, deed->cell.y)];
            if ((sound = tp_list_push(&doors, ((struct opened_door){ cell, *cell }), err)))
                *cell = deed->tile;
        }
    }
    sound = sound && tp_board_build(board, &inspection->rules, inspection->bounds, err);
    while (doors.count-- > 0)
        *doors.items[doors.count].cell = doors.items[doors.count].was;
    free(doors.items);
    return sound;
}

bool tp_check_cell_demands(struct tp_inspection *inspection)
{
    const struct tp_rulebook *book = inspection->book;
    for (size_t i = 0; i < book->banned.count; i++)
        find_tiles(inspection, &book->banned.items[i], NULL);
    for (size_t i = 0; i < book->unstackable.count; i += 2)
        find_tiles(inspection, &book->unstackable.items[i], &book->unstackable.items[i + 1]);
    check_filled(inspection);
    if (!book->wants_sealed_border && book->reaches.count == 0)
        return true;

    struct tp_board board = { 0 };
    struct tp_error fault = inspection->why_not_walkable;
    const bool is_built = inspection->is_walkable && build_opened(inspection, &board, &fault);
    bool sound = true;
    if (!is_built)
        tp_report_error(inspection->findings,
                        book->wants_sealed_border ? TP_RULE_SEALED_BORDER : TP_RULE_REACHABLE,
                        (struct tp_site){ 0 }, &fault);
    if (is_built && book->wants_sealed_border)
        check_border(inspection, &board);
    for (size_t i = 0; is_built && sound && i < book->reaches.count; i++)
        sound = check_reach(inspection, &board, book->reaches.items[i]);
    tp_board_release(&board);
    return sound;
}
