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

bool answer_field(struct tp_map *map, struct tp_layer *field, const struct cli_reply *reply,
                  struct tp_error *err)
{
    const struct tp_rect area = field->area;
    if (reply->mark) {
        struct tp_layer *layer = tp_start_mark(map, reply->mark, area, field->numbers, err);
        void *zeros = layer ? layer->cells : NULL;
        if (layer) {
            layer->cells = field->cells;
            field->cells = zeros;
        }
        return layer != NULL;
    }
    struct record record = record_begin(reply);
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            const double cost = tp_cell_value(field, cell);
            if (isnan(cost))
                continue;
            record_cell(&record, cell);
            record_real(&record, "cost", cost);
            record_end_row(&record);
        }
    }
    record_end(&record);
    return true;
}
