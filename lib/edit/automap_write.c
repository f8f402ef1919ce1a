#include "edit/automap_write.h"

#include <limits.h>

#include "base/random.h"

/* A tile to write. Like a claim's, its place is from the rule's origin. */
struct stroke {
    struct tp_point offset;
    struct tp_layer *layer;
    tp_tile tile;
};

/* Cells that no other match of the rule may have, under NoOverlappingOutput. */
struct claim {
    struct tp_rect cells;
    uint32_t target;
};

/* What the output layers of one index hold for a rule. */
struct tp_outcome {
    double weight;   /* 0 if it is not drawn from */
    bool is_adopted; /* put off until it is written, so that the map gains no idle tileset */
    TP_LIST(struct stroke) strokes;
    tp_object_orders objects;
    TP_LIST(struct claim) claims;
    TP_LIST(const struct tp_output_layer *) sources; /* that pass on their properties */
};

static struct tp_rect moved(struct tp_rect rect, struct tp_point shift)
{
    return (struct tp_rect){ rect.x + shift.x, rect.y + shift.y, rect.width, rect.height };
}

static struct tp_rect from_origin(const struct tp_rule *rule, struct tp_rect cells)
{
    const struct tp_point origin = tp_rule_origin(rule);
    return moved(cells, (struct tp_point){ -origin.x, -origin.y });
}

/* Gathering */

/* The layer that an output is written to, or NULL if a lock forbids it. */
static struct tp_layer *layer_to_write(const struct tp_rule_writer *writer,
                                       const struct tp_output_layer *output)
{
    struct tp_layer *layer = writer->layers->targets.items[output->target].layer;
    for (const struct tp_layer *holder = layer; holder; holder = holder->parent)
        if (holder->locked && !writer->rule->options.ignores_lock)
            return NULL;
    return layer;
}

static bool add_claim(struct tp_rule_writer *writer, const struct tp_output_layer *output,
                      struct tp_rect cells, struct tp_error *err)
{
    const struct claim claim = { from_origin(writer->rule, cells), output->target };
    const struct tp_rect places = writer->places;
    const struct tp_rect reach = { places.x + claim.cells.x, places.y + claim.cells.y,
                                   places.width + cells.width - 1,
                                   places.height + cells.height - 1 };
    writer->reach = tp_rect_union(writer->reach, reach);
    return tp_list_push(&writer->outcomes[output->index].claims, claim, err);
}

static bool gather_tiles(struct tp_rule_writer *writer, const struct tp_output_layer *output,
                         struct tp_layer *layer, struct tp_error *err)
{
    const tp_point_list *cells = &writer->rule->output.cells;
    for (size_t i = 0; i < cells->count; i++) {
        const tp_tile tile = tp_layer_tile(output->layer, cells->items[i]);
        const enum tp_match_type type = tp_match_type_of(writer->layers, tile);
        const struct tp_rect cell = tp_rect_of_point(cells->items[i]);
        if (type != TP_MATCH_BLANK && !add_claim(writer, output, cell, err))
            return false;
        if (!layer || (type != TP_MATCH_TILE && type != TP_MATCH_EMPTY))
            continue;
        const struct tp_rect offset = from_origin(writer->rule, cell);
        const struct stroke stroke = { .offset = { offset.x, offset.y },
                                       .layer = layer,
                                       .tile = type == TP_MATCH_TILE ? tile : TP_EMPTY };
        if (!tp_list_push(&writer->outcomes[output->index].strokes, stroke, err))
            return false;
    }
    return true;
}

static bool touches(const struct tp_rule_area *patch, struct tp_rect box)
{
    if (tp_rect_is_empty(tp_rect_overlap(patch->box, box)))
        return false;
    for (size_t i = 0; i < patch->cells.count; i++)
        if (tp_rect_holds(box, patch->cells.items[i]))
            return true;
    return false;
}

static bool gather_objects(struct tp_rule_writer *writer, const struct tp_output_layer *output,
                           struct tp_layer *layer, struct tp_error *err)
{
    for (size_t i = 0; i < output->boxes.count; i++) {
        const struct tp_object_order order = { &output->layer->objects.items[i], layer };
        if (!touches(&writer->rule->output, output->boxes.items[i]))
            continue;
        if (!add_claim(writer, output, output->boxes.items[i], err) ||
            (layer && !tp_list_push(&writer->outcomes[output->index].objects, order, err)))
            return false;
    }
    return true;
}

static bool gather(struct tp_rule_writer *writer, const struct tp_output_layer *output,
                   struct tp_error *err)
{
    struct tp_outcome *outcome = &writer->outcomes[output->index];
    struct tp_layer *layer = layer_to_write(writer, output);
    const size_t earlier_claims = outcome->claims.count;
    if (!gather_tiles(writer, output, layer, err) || !gather_objects(writer, output, layer, err))
        return false;
    return !layer || outcome->claims.count == earlier_claims ||
           tp_list_push(&outcome->sources, output, err);
}

/* Legacy rules draw from every index. Others leave out the blank ones, and the one with no name. */
static bool weigh(struct tp_rule_writer *writer, struct tp_error *err)
{
    const struct tp_rule_layers *layers = writer->layers;
    for (size_t i = 0; i < layers->outputs.count; i++)
        writer->outcomes[layers->outputs.items[i].index].weight = 1;
    for (size_t i = 0; i < layers->outputs.count; i++) {
        const struct tp_output_layer *output = &layers->outputs.items[i];
        if (!tp_read_probability(&output->layer->meta.properties,
                                 &writer->outcomes[output->index].weight, err))
            return tp_while_rule_layer(output->layer, err);
    }
    for (size_t i = 0; i < layers->indexes.list.count; i++) {
        struct tp_outcome *outcome = &writer->outcomes[i];
        if (!tp_rules_are_legacy(layers) && (i == TP_NO_INDEX || outcome->claims.count == 0))
            outcome->weight = 0;
        writer->total_weight += outcome->weight;
    }
    return true;
}

bool tp_rule_writer_begin(struct tp_rule_writer *writer, struct tp_error *err)
{
    const struct tp_rule_layers *layers = writer->layers;
    if (!(writer->outcomes = tp_alloc(layers->indexes.list.count, sizeof *writer->outcomes, err)) ||
        !(writer->claims = tp_alloc(layers->targets.count, sizeof *writer->claims, err)))
        return false;
    for (size_t i = 0; i < layers->outputs.count; i++)
        if (!gather(writer, &layers->outputs.items[i], err))
            return false;
    return weigh(writer, err);
}

void tp_rule_writer_release(struct tp_rule_writer *writer)
{
    for (size_t i = 0; writer->outcomes && i < writer->layers->indexes.list.count; i++) {
        const struct tp_outcome *outcome = &writer->outcomes[i];
        tp_free_all(outcome->strokes.items, outcome->objects.items, outcome->claims.items,
                    outcome->sources.items);
    }
    for (size_t i = 0; writer->claims && i < writer->layers->targets.count; i++)
        free(writer->claims[i]);
    tp_free_all(writer->outcomes, writer->claims);
}

/* Claiming */

static size_t claim_bit(const struct tp_rule_writer *writer, struct tp_rect cells, size_t number)
{
    const struct tp_point cell = tp_rect_point(cells, number);
    return tp_rect_index(writer->reach, cell.x, cell.y);
}

static bool is_claimed(const struct tp_rule_writer *writer, const struct tp_outcome *outcome,
                       struct tp_point place)
{
    for (size_t i = 0; i < outcome->claims.count; i++) {
        const uint8_t *bits = writer->claims[outcome->claims.items[i].target];
        const struct tp_rect cells = moved(outcome->claims.items[i].cells, place);
        for (size_t j = 0; bits && j < tp_rect_count(cells); j++) {
            const size_t bit = claim_bit(writer, cells, j);
            if (bits[bit / CHAR_BIT] >> bit % CHAR_BIT & 1)
                return true;
        }
    }
    return false;
}

static bool stake_claims(const struct tp_rule_writer *writer, const struct tp_outcome *outcome,
                         struct tp_point place, struct tp_error *err)
{
    for (size_t i = 0; i < outcome->claims.count; i++) {
        uint8_t **bits = &writer->claims[outcome->claims.items[i].target];
        if (!*bits && !(*bits = tp_alloc(tp_rect_count(writer->reach) / CHAR_BIT + 1, 1, err)))
            return false;
        const struct tp_rect cells = moved(outcome->claims.items[i].cells, place);
        for (size_t j = 0; j < tp_rect_count(cells); j++) {
            const size_t bit = claim_bit(writer, cells, j);
            (*bits)[bit / CHAR_BIT] |= (uint8_t)(1U << bit % CHAR_BIT);
        }
    }
    return true;
}

/* Writing */

static bool put_tile(const struct tp_rule_writer *writer, const struct stroke *stroke,
                     struct tp_point place, struct tp_error *err)
{
    const struct tp_map *map = writer->automap->map;
    struct tp_layer *layer = stroke->layer;
    struct tp_point cell = { place.x + stroke->offset.x, place.y + stroke->offset.y };
    if (!map->infinite && !tp_rect_holds(tp_rect_of_size(map->grid.size), cell)) {
        if (!writer->layers->options.wraps)
            return true;
        cell.x = (int32_t)tp_floor_mod(cell.x, map->grid.size.width);
        cell.y = (int32_t)tp_floor_mod(cell.y, map->grid.size.height);
    }
    if (!tp_rect_holds(layer->area, cell)) {
        if (stroke->tile == TP_EMPTY)
            return true;
        /* Growing by only what each tile needs would copy the layer over and over. */
        const struct tp_rect room = tp_rect_union(writer->automap->area, tp_rect_of_point(cell));
        if (!tp_map_grow_layer(map, layer, room, err))
            return false;
    }
    layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)] = stroke->tile;
    return true;
}

static bool pass_properties(struct tp_target *target, const struct tp_layer *source,
                            struct tp_error *err)
{
    if (target->last_written == source)
        return true;
    target->last_written = source;
    struct tp_properties *own = &target->layer->meta.properties;
    for (size_t i = 0; i < source->meta.properties.count; i++) {
        const struct tp_property *property = &source->meta.properties.items[i];
        if (tp_is_output_option(property))
            continue;
        struct tp_property *old = tp_properties_find(own, property->name);
        if (old)
            tp_properties_remove(own, old);
        if (!tp_properties_add_copy(own, property, err))
            return false;
    }
    return true;
}

static bool put_outcome(const struct tp_rule_writer *writer, struct tp_outcome *outcome,
                        struct tp_point place, struct tp_error *err)
{
    for (size_t i = 0; i < outcome->strokes.count; i++) {
        struct stroke *stroke = &outcome->strokes.items[i];
        if ((!outcome->is_adopted && !tp_adopt_tile(writer->adoption, &stroke->tile, err)) ||
            !put_tile(writer, stroke, place, err))
            return false;
    }
    outcome->is_adopted = true;
    for (size_t i = 0; i < outcome->sources.count; i++) {
        const struct tp_output_layer *source = outcome->sources.items[i];
        if (!pass_properties(&writer->layers->targets.items[source->target], source->layer, err))
            return false;
    }
    if (outcome->objects.count == 0)
        return true;
    /* On a staggered grid it matters which cell they keep their distance from. */
    const struct tp_rect from = writer->rule->output.box;
    const struct tp_rect to = moved(from_origin(writer->rule, from), place);
    return tp_automap_copy_objects(
        writer->adoption, &outcome->objects, (struct tp_point){ from.x, from.y },
        (struct tp_point){ to.x, to.y }, &writer->automap->next_object_id, err);
}

/* NULL if there is none to draw from. */
static struct tp_outcome *draw_outcome(const struct tp_rule_writer *writer, uint64_t chance)
{
    struct tp_outcome *drawn = NULL;
    double left = tp_chance_share(chance) * writer->total_weight;
    for (size_t i = 0; left >= 0 && i < writer->layers->indexes.list.count; i++) {
        if (writer->outcomes[i].weight > 0)
            drawn = &writer->outcomes[i];
        left -= writer->outcomes[i].weight;
    }
    return drawn;
}

bool tp_rule_writer_put(struct tp_rule_writer *writer, struct tp_point place, uint64_t chance,
                        struct tp_error *err)
{
    struct tp_outcome *const outcomes[] = {
        tp_rules_are_legacy(writer->layers) ? NULL : &writer->outcomes[TP_NO_INDEX],
        draw_outcome(writer, chance),
    };
    const bool avoids_overlap = writer->rule->options.avoids_overlap;
    for (size_t i = 0; avoids_overlap && i < TP_COUNT(outcomes); i++)
        if (outcomes[i] && is_claimed(writer, outcomes[i], place))
            return true;
    for (size_t i = 0; i < TP_COUNT(outcomes); i++)
        if (outcomes[i] && ((avoids_overlap && !stake_claims(writer, outcomes[i], place, err)) ||
                            !put_outcome(writer, outcomes[i], place, err)))
            return false;

    struct tp_automap *automap = writer->automap;
    if (automap->map->infinite)
        automap->area = tp_rect_union(
            automap->area, moved(from_origin(writer->rule, writer->rule->output.box), place));
    return true;
}
