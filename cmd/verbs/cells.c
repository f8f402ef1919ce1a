#include "verbs/cells.h"

#include "edit/assign.h"

static void record_cell(struct record *record, struct tp_point cell)
{
    record_int(record, "x", cell.x);
    record_int(record, "y", cell.y);
}

static bool mark_cell(struct tp_layer *layer, struct tp_point cell, double value,
                      struct tp_error *err)
{
    return tp_layer_set_value(layer, tp_rect_index(layer->area, cell.x, cell.y), value, err);
}

static struct tp_layer *start_blank_mark(const struct tp_rules *rules, const char *name,
                                         struct tp_error *err)
{
    struct tp_layer *layer = tp_start_mark(rules->map, name, rules->bounds, TP_INTEGERS, err);
    if (layer)
        tp_layer_clear_values(layer);
    return layer;
}

bool answer_reached(const struct tp_rules *rules, const tp_reached_list *cells, bool shows_turns,
                    const struct cli_reply *reply, struct tp_error *err)
{
    if (reply->mark) {
        struct tp_layer *layer = start_blank_mark(rules, reply->mark, err);
        bool sound = layer != NULL;
        for (size_t i = 0; sound && i < cells->count; i++) {
            const struct tp_reached at = cells->items[i];
            sound = mark_cell(layer, at.cell,
                              isnan(at.cost) ? -1
                              : shows_turns  ? at.turn
                                             : at.cost,
                              err);
        }
        return sound;
    }
    struct record record = record_begin(reply);
    for (size_t i = 0; i < cells->count; i++) {
        const struct tp_reached at = cells->items[i];
        record_cell(&record, at.cell);
        record_real(&record, "cost", at.cost);
        if (shows_turns)
            record_real(&record, "turn", isnan(at.cost) ? NAN : (double)at.turn);
        record_end_row(&record);
    }
    record_end(&record);
    return true;
}

bool answer_points(const struct tp_rules *rules, const tp_point_list *cells,
                   const struct cli_reply *reply, struct tp_error *err)
{
    if (reply->mark) {
        struct tp_layer *layer = start_blank_mark(rules, reply->mark, err);
        bool sound = layer != NULL;
        for (size_t i = 0; sound && i < cells->count; i++)
            sound = mark_cell(layer, cells->items[i], 1, err);
        return sound;
    }
    struct record record = record_begin(reply);
    for (size_t i = 0; i < cells->count; i++) {
        record_cell(&record, cells->items[i]);
        record_end_row(&record);
    }
    record_end(&record);
    return true;
}

/* Returns false if some cost is not a whole number that fits. */
TP_VECTORISED static bool copy_as_integers(const double *costs, size_t count,
                                           int32_t *restrict integers)
{
    uint32_t odd = 0;
    for (size_t i = 0; i < count; i++) {
        const double cost = costs[i] < INFINITY ? costs[i] : TP_NO_INTEGER;
        integers[i] = (int32_t)(cost <= INT32_MAX ? cost : 0);
        odd |= integers[i] != cost;
    }
    return !odd;
}

TP_VECTORISED static void copy_as_reals(const double *costs, size_t count, double *restrict reals)
{
    for (size_t i = 0; i < count; i++)
        reals[i] = costs[i] < INFINITY ? tp_shown_cost(costs[i]) : NAN;
}

/* Sets `*fits` unless the layer is of integers and a cost is not one. */
static bool mark_costs(const struct tp_board *board, const double *costs, const char *name,
                       enum tp_numbers numbers, bool *fits, struct tp_error *err)
{
    const struct tp_rect area = board->window;
    struct tp_layer *layer = tp_start_mark(board->rules->map, name, area, numbers, err);
    *fits = true;
    for (int32_t y = area.y; layer && *fits && y < area.y + area.height; y++) {
        const double *row = costs + tp_board_place(board, (struct tp_point){ area.x, y });
        const size_t first = tp_rect_index(area, area.x, y);
        if (numbers == TP_INTEGERS)
            *fits = copy_as_integers(row, (size_t)area.width, layer->integers + first);
        else
            copy_as_reals(row, (size_t)area.width, layer->reals + first);
    }
    return layer != NULL;
}

bool answer_costs(const struct tp_board *board, const double *costs, const struct cli_reply *reply,
                  struct tp_error *err)
{
    bool fits;
    if (reply->mark)
        return mark_costs(board, costs, reply->mark, TP_INTEGERS, &fits, err) &&
               (fits || mark_costs(board, costs, reply->mark, TP_REALS, &fits, err));
    const struct tp_rect area = board->window;
    struct record record = record_begin(reply);
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            const double cost = costs[tp_board_place(board, cell)];
            if (isinf(cost))
                continue;
            record_cell(&record, cell);
            record_real(&record, "cost", tp_shown_cost(cost));
            record_end_row(&record);
        }
    }
    record_end(&record);
    return true;
}
