#include "edit/automap_match.h"

/* A cell is like it if `(cell & heeded) == bits`. */
struct likeness {
    tp_tile bits, heeded;
};

typedef TP_LIST(struct likeness) likeness_list;

static const struct likeness like_empty = { TP_EMPTY, ~TP_FLIPS };
static const struct likeness like_nothing = { .bits = 1, .heeded = 0 };

struct test {
    const struct tp_layer *layer;
    struct tp_point offset; /* from the rule's origin */
    likeness_list tiles;
};

typedef TP_LIST(struct test) test_list;

/* What one index asks. A cell must be like one of a demand's tiles, and like none of a ban's. */
struct tp_alternative {
    test_list demands, bans;
    bool has_ignore; /* so it counts even with no tests */
};

/* Building */

/* The input layers that have one index and one target. */
struct stack {
    const struct tp_rule_layers *layers;
    const struct tp_adoption *adoption;
    const struct tp_input_layer *first, *end;
    bool has_not;
    likeness_list used; /* by this rule, on the layers that are not "inputnot" */
};

/* What a stack says of one cell. */
struct wishes {
    likeness_list wanted, unwanted;
    bool is_negated, is_ignored;
};

static bool add_likeness(likeness_list *list, struct likeness likeness, struct tp_error *err)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].bits == likeness.bits && list->items[i].heeded == likeness.heeded)
            return true;
    return tp_list_push(list, likeness, err);
}

static bool add_used(likeness_list *list, const struct stack *stack, struct tp_error *err)
{
    for (size_t i = 0; i < stack->used.count; i++)
        if (!add_likeness(list, stack->used.items[i], err))
            return false;
    return true;
}

/* Adds the tile that a cell of an input layer stands for, if it stands for just one. */
static bool add_plain_tile(likeness_list *list, const struct stack *stack,
                           const struct tp_input_layer *input, tp_tile tile, struct tp_error *err)
{
    const enum tp_match_type type = tp_match_type_of(stack->layers, tile);
    if (type != TP_MATCH_TILE)
        return type != TP_MATCH_EMPTY || add_likeness(list, like_empty, err);
    if (!tp_adoption_find_tile(stack->adoption, &tile))
        return add_likeness(list, like_nothing, err);
    const tp_tile heeded = input->options.heeded;
    return add_likeness(list, (struct likeness){ tile & heeded, heeded }, err);
}

static bool survey_stack(struct stack *stack, const tp_point_list *cells, struct tp_error *err)
{
    for (const struct tp_input_layer *input = stack->first; input < stack->end; input++) {
        stack->has_not |= input->is_not;
        for (size_t i = 0; !input->is_not && i < cells->count; i++)
            if (!add_plain_tile(&stack->used, stack, input,
                                tp_layer_tile(input->layer, cells->items[i]), err))
                return false;
    }
    return true;
}

static bool add_wish(struct wishes *wishes, const struct stack *stack,
                     const struct tp_input_layer *input, tp_tile tile, struct tp_error *err)
{
    likeness_list *same = input->is_not ? &wishes->unwanted : &wishes->wanted;
    likeness_list *opposite = input->is_not ? &wishes->wanted : &wishes->unwanted;
    switch (tp_match_type_of(stack->layers, tile)) {
    case TP_MATCH_BLANK:
        return !input->options.blank_is_empty || add_likeness(same, like_empty, err);
    case TP_MATCH_TILE:
    case TP_MATCH_EMPTY:
        return add_plain_tile(same, stack, input, tile, err);
    case TP_MATCH_NON_EMPTY:
        return add_likeness(opposite, like_empty, err);
    case TP_MATCH_OTHER:
        return add_used(opposite, stack, err);
    case TP_MATCH_NEGATE:
        wishes->is_negated = true;
        break;
    case TP_MATCH_IGNORE:
        wishes->is_ignored = true;
        break;
    }
    return true;
}

static bool gather_wishes(struct wishes *wishes, const struct stack *stack, struct tp_point cell,
                          struct tp_error *err)
{
    for (const struct tp_input_layer *input = stack->first; input < stack->end; input++)
        if (!add_wish(wishes, stack, input, tp_layer_tile(input->layer, cell), err))
            return false;
    /* Before there were special tiles, a blank was the way to ask for some other tile. */
    if (tp_rules_are_legacy(stack->layers) && !stack->has_not && wishes->wanted.count == 0)
        return add_used(&wishes->unwanted, stack, err) &&
               add_likeness(&wishes->unwanted, like_empty, err);
    return true;
}

/* On success the test has taken the tiles. With none, there is nothing to test. */
static bool add_test(test_list *tests, struct test test, likeness_list *tiles, struct tp_error *err)
{
    test.tiles = *tiles;
    if (tiles->count > 0 && !tp_list_push(tests, test, err))
        return false;
    *tiles = (likeness_list){ 0 };
    return true;
}

static const struct tp_layer *layer_to_read(const struct tp_target *target)
{
    static const struct tp_layer empty;
    return target->snapshot ? target->snapshot : target->layer ? target->layer : &empty;
}

static bool add_tests(struct tp_alternative *alternative, struct stack *stack,
                      const struct tp_rule *rule, struct tp_error *err)
{
    const struct tp_point origin = tp_rule_origin(rule);
    const struct tp_target *target = &stack->layers->targets.items[stack->first->target];
    bool sound = survey_stack(stack, &rule->input.cells, err);
    for (size_t i = 0; sound && i < rule->input.cells.count; i++) {
        const struct tp_point cell = rule->input.cells.items[i];
        const struct test test = { .layer = layer_to_read(target),
                                   .offset = { cell.x - origin.x, cell.y - origin.y } };
        struct wishes wishes = { 0 };
        sound = gather_wishes(&wishes, stack, cell, err) &&
                add_test(&alternative->demands, test,
                         wishes.is_negated ? &wishes.unwanted : &wishes.wanted, err) &&
                add_test(&alternative->bans, test,
                         wishes.is_negated ? &wishes.wanted : &wishes.unwanted, err);
        alternative->has_ignore |= wishes.is_ignored;
        tp_free_all(wishes.wanted.items, wishes.unwanted.items);
    }
    free(stack->used.items);
    return sound;
}

bool tp_matcher_build(struct tp_matcher *matcher, const struct tp_rule_layers *layers,
                      const struct tp_rule *rule, const struct tp_adoption *adoption,
                      struct tp_error *err)
{
    tp_matcher_release(matcher);
    *matcher =
        (struct tp_matcher){ .options = &layers->options, .map_size = adoption->host->grid.size };
    const struct tp_input_layer *next = layers->inputs.items, *end = next + layers->inputs.count;
    while (next < end) {
        const uint32_t index = next->index;
        struct tp_alternative *alternative = tp_list_add(&matcher->alternatives, err);
        if (!alternative)
            return false;
        while (next < end && next->index == index) {
            struct stack stack = { layers, adoption, .first = next };
            while (next < end && next->index == index && next->target == stack.first->target)
                stack.end = ++next;
            if (!add_tests(alternative, &stack, rule, err))
                return false;
        }
        /* An index that this rule leaves blank would otherwise match everywhere. */
        if (alternative->demands.count + alternative->bans.count == 0 && !alternative->has_ignore)
            matcher->alternatives.count--;
    }
    return true;
}

static void release_tests(test_list *tests)
{
    for (size_t i = 0; i < tests->count; i++)
        free(tests->items[i].tiles.items);
    free(tests->items);
}

void tp_matcher_release(struct tp_matcher *matcher)
{
    for (size_t i = 0; i < matcher->alternatives.count; i++) {
        release_tests(&matcher->alternatives.items[i].demands);
        release_tests(&matcher->alternatives.items[i].bans);
    }
    free(matcher->alternatives.items);
}

/* Matching */

/* The row or column that is read for one that may lie beyond the map's border. */
static int32_t line_to_read(const struct tp_rule_map_options *options, int32_t line, int32_t count)
{
    if (options->wraps)
        return (int32_t)tp_floor_mod(line, count);
    return options->overflows ? (int32_t)tp_clamp(line, 0, count - 1) : line;
}

/* A run of cells: the layer's own where it holds them all, and otherwise copies in `spare`. */
static const tp_tile *read_run(const struct tp_matcher *matcher, const struct tp_layer *layer,
                               struct tp_point start, tp_tile spare[TP_MATCH_RUN])
{
    const struct tp_point last = { start.x + TP_MATCH_RUN - 1, start.y };
    if (tp_rect_holds(layer->area, start) && tp_rect_holds(layer->area, last))
        return layer->tiles + tp_rect_index(layer->area, start.x, start.y);
    const int32_t y = line_to_read(matcher->options, start.y, matcher->map_size.height);
    for (int32_t i = 0; i < TP_MATCH_RUN; i++) {
        const int32_t x = line_to_read(matcher->options, start.x + i, matcher->map_size.width);
        spare[i] = tp_layer_tile(layer, (struct tp_point){ x, y });
    }
    return spare;
}

/* A bit for each place whose cell is like one of the test's tiles. */
TP_VECTORISED static uint32_t find_alike(const struct tp_matcher *matcher, const struct test *test,
                                         struct tp_point start)
{
    tp_tile spare[TP_MATCH_RUN];
    const struct tp_point first = { start.x + test->offset.x, start.y + test->offset.y };
    const tp_tile *cells = read_run(matcher, test->layer, first, spare);
    uint32_t alike = 0;
    for (size_t i = 0; i < test->tiles.count; i++) {
        const struct likeness likeness = test->tiles.items[i];
        for (uint32_t j = 0; j < TP_MATCH_RUN; j++)
            alike |= (uint32_t)((cells[j] & likeness.heeded) == likeness.bits) << j;
    }
    return alike;
}

uint32_t tp_matcher_try(const struct tp_matcher *matcher, struct tp_point start, uint32_t places)
{
    uint32_t matches = 0;
    for (size_t i = 0; i < matcher->alternatives.count; i++) {
        const struct tp_alternative *alternative = &matcher->alternatives.items[i];
        uint32_t left = places & ~matches;
        /* Demands come first because they rule out more. */
        for (size_t j = 0; left && j < alternative->demands.count; j++)
            left &= find_alike(matcher, &alternative->demands.items[j], start);
        for (size_t j = 0; left && j < alternative->bans.count; j++)
            left &= ~find_alike(matcher, &alternative->bans.items[j], start);
        matches |= left;
    }
    return matches;
}
