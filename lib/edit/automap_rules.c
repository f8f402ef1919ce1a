#include "edit/automap_rules.h"

#include "edit/automap_objects.h"

enum side { INPUT = 1, OUTPUT = 2 };

/* For each cell of the rule map, the sides of a rule that it is on. */
struct marks {
    struct tp_rect area;
    uint8_t *sides;
};

/* The area has room for all of the layers, and for the objects of the outputs. */
static struct tp_rect measure(const struct tp_rule_layers *layers)
{
    struct tp_rect area = { 0 };
    for (size_t i = 0; i < layers->rule_map->layers.count; i++)
        area = tp_rect_union(area, layers->rule_map->layers.items[i]->area);
    for (size_t i = 0; i < layers->outputs.count; i++)
        for (size_t j = 0; j < layers->outputs.items[i].boxes.count; j++)
            area = tp_rect_union(area, layers->outputs.items[i].boxes.items[j]);
    return area;
}

/* Marks the cells of the box or, given a layer, those of them that have a tile on it. */
static void mark_box(const struct marks *marks, struct tp_rect box, const struct tp_layer *layer,
                     uint8_t sides)
{
    for (size_t i = 0; i < tp_rect_count(box); i++) {
        const struct tp_point cell = tp_rect_point(box, i);
        if (!layer || tp_layer_tile(layer, cell) != TP_EMPTY)
            marks->sides[tp_rect_index(marks->area, cell.x, cell.y)] |= sides;
    }
}

static void mark_tiles(const struct marks *marks, const struct tp_layer *layer, uint8_t sides)
{
    if (layer)
        mark_box(marks, layer->area, layer, sides);
}

/* A side that no layer of regions gives is whatever is drawn on that side's own layers. */
static void mark_layers(const struct marks *marks, const struct tp_rule_layers *layers)
{
    mark_tiles(marks, layers->regions, INPUT | OUTPUT);
    mark_tiles(marks, layers->input_regions, INPUT);
    mark_tiles(marks, layers->output_regions, OUTPUT);
    if (layers->regions)
        return;
    for (size_t i = 0; !layers->input_regions && i < layers->inputs.count; i++)
        mark_tiles(marks, layers->inputs.items[i].layer, INPUT);
    for (size_t i = 0; !layers->output_regions && i < layers->outputs.count; i++) {
        const struct tp_output_layer *output = &layers->outputs.items[i];
        mark_tiles(marks, output->layer, OUTPUT);
        for (size_t j = 0; j < output->boxes.count; j++)
            mark_box(marks, output->boxes.items[j], NULL, OUTPUT);
    }
}

static bool add_cell(struct tp_rule_area *patch, struct tp_point cell, struct tp_error *err)
{
    patch->box = tp_rect_union(patch->box, tp_rect_of_point(cell));
    return tp_list_push(&patch->cells, cell, err);
}

/* If the cell is marked, it loses its mark, joins the rule, and waits for its neighbours to. */
static bool take_cell(const struct marks *marks, struct tp_point cell, struct tp_rule *rule,
                      tp_point_list *waiting, struct tp_error *err)
{
    if (!tp_rect_holds(marks->area, cell))
        return true;
    uint8_t *mark = &marks->sides[tp_rect_index(marks->area, cell.x, cell.y)];
    const uint8_t sides = *mark;
    *mark = 0;
    return (!(sides & INPUT) || add_cell(&rule->input, cell, err)) &&
           (!(sides & OUTPUT) || add_cell(&rule->output, cell, err)) &&
           (!sides || tp_list_push(waiting, cell, err));
}

static bool take_patch(const struct marks *marks, struct tp_point start, struct tp_rule *rule,
                       struct tp_error *err)
{
    tp_point_list waiting = { 0 };
    bool sound = take_cell(marks, start, rule, &waiting, err);
    while (sound && waiting.count > 0) {
        const struct tp_point cell = waiting.items[--waiting.count];
        const struct tp_rect around = { cell.x - 1, cell.y - 1, 3, 3 };
        for (size_t i = 0; sound && i < tp_rect_count(around); i++)
            sound = take_cell(marks, tp_rect_point(around, i), rule, &waiting, err);
    }
    free(waiting.items);
    rule->box = tp_rect_union(rule->input.box, rule->output.box);
    return sound;
}

static void release_rule(struct tp_rule *rule)
{
    tp_free_all(rule->input.cells.items, rule->output.cells.items);
}

static bool take_rules(const struct marks *marks, struct tp_rule_options options,
                       tp_rule_list *rules, struct tp_error *err)
{
    for (size_t i = 0; i < tp_rect_count(marks->area); i++) {
        if (!marks->sides[i])
            continue;
        struct tp_rule *rule = tp_list_add(rules, err);
        if (!rule || !take_patch(marks, tp_rect_point(marks->area, i), rule, err))
            return false;
        rule->options = options;
        if (rule->input.cells.count == 0 || rule->output.cells.count == 0)
            release_rule(&rules->items[--rules->count]);
    }
    return true;
}

/* Each upright rectangle gives its options to the rules that it encloses. */
static bool give_options(struct tp_map *rule_map, const struct tp_object *object,
                         tp_rule_list *rules, struct tp_error *err)
{
    struct tp_rect box;
    if (object->shape != TP_SHAPE_RECTANGLE || object->tile != TP_EMPTY || object->rotation != 0)
        return true;
    if (!tp_automap_object_box(rule_map, object, &box, err))
        return false;
    for (size_t i = 0; i < rules->count; i++)
        if (tp_rect_contains(box, rules->items[i].box) &&
            !tp_read_rule_options(&object->meta.properties, &rules->items[i].options, err))
            return tp_while(err, "the rectangle at cell %d,%d", box.x, box.y);
    return true;
}

static int compare_rules(const void *first, const void *second)
{
    const struct tp_rule *a = first, *b = second;
    /* Two boxes can share their corner, but no two rules share a cell. */
    const struct tp_point in_a = a->input.cells.items[0], in_b = b->input.cells.items[0];
    const int32_t gaps[] = { a->box.y - b->box.y, a->box.x - b->box.x, in_a.y - in_b.y };
    for (size_t i = 0; i < TP_COUNT(gaps); i++)
        if (gaps[i] != 0)
            return gaps[i];
    return in_a.x - in_b.x;
}

bool tp_find_rules(const struct tp_rule_layers *layers, tp_rule_list *rules, struct tp_error *err)
{
    struct marks marks = { .area = measure(layers) };
    if (!tp_check_size(tp_rect_size(marks.area), err))
        return tp_while(err, "the rules' tiles and objects together");
    if (!(marks.sides = tp_alloc(tp_rect_count(marks.area), sizeof *marks.sides, err)))
        return false;
    mark_layers(&marks, layers);
    const bool sound = take_rules(&marks, layers->options.of_rules, rules, err);
    free(marks.sides);
    if (!sound || rules->count == 0)
        return sound;

    qsort(rules->items, rules->count, sizeof *rules->items, compare_rules);
    for (size_t i = 0; i < layers->option_layers.count; i++) {
        const struct tp_layer *layer = layers->option_layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++)
            if (!give_options(layers->rule_map, &layer->objects.items[j], rules, err))
                return tp_while_rule_layer(layer, err);
    }
    return true;
}

void tp_rule_list_release(tp_rule_list *rules)
{
    for (size_t i = 0; i < rules->count; i++)
        release_rule(&rules->items[i]);
    free(rules->items);
}
