#include "edit/automap_layers.h"

#include <strings.h>

#include "edit/automap_objects.h"
#include "model/lookup.h"

/* What follows the prefix, in any case; or NULL. */
static const char *after(const char *name, const char *prefix)
{
    return strncasecmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static bool ends_with(const char *name, const char *suffix)
{
    return strlen(name) >= strlen(suffix) && after(name + strlen(name) - strlen(suffix), suffix);
}

static bool expect_kind(const struct tp_layer *layer, enum tp_layer_kind kind, struct tp_error *err)
{
    return layer->kind == kind ||
           tp_fail(err, "this is one of the %s layers, but its name is for %s layers",
                   tp_layer_kind_names[layer->kind], tp_layer_kind_names[kind]);
}

/* Tiled's special tileset is inside the editor, so there is no file to load. */
static bool is_special_tileset(const struct tp_link *link)
{
    return tp_same_text(link->source, ":/automap-tiles.tsx") ||
           tp_same_text(link->source, "qrc:/automap-tiles.tsx");
}

static bool find_match_type(struct tp_map *rule_map, tp_tile tile, enum tp_match_type *type,
                            struct tp_error *err)
{
    static const char *const names[] = { "Negate", "Ignore", "NonEmpty", "Empty", "Other", NULL };
    const struct tp_link *link = tp_map_link_of(rule_map, tile);
    if (!link)
        return tp_fail(err, "tile %u is in none of the rule map's tilesets", tile);
    if (is_special_tileset(link)) {
        const int32_t id = (int32_t)tile - link->first;
        *type = (enum tp_match_type)id;
        return id < TP_MATCH_TILE || tp_fail(err, "Tiled has no special tile with id %d", id);
    }

    struct tp_located located;
    if (!tp_map_locate(rule_map, tile, &located, err))
        return false;
    const char *name =
        located.entry ? tp_properties_text(&located.entry->meta.properties, "MatchType") : NULL;
    const int special = tp_word_index(names, tp_or_empty(name));
    *type = special < 0 ? TP_MATCH_TILE : (enum tp_match_type)special;
    return true;
}

static bool learn_match_types(struct tp_rule_layers *layers, const struct tp_layer *layer,
                              struct tp_error *err)
{
    for (size_t i = 0; i < tp_rect_count(layer->area); i++) {
        const tp_tile tile = tp_unflipped(layer->tiles[i]);
        enum tp_match_type type;
        if (tile == TP_EMPTY || tp_match_type_of(layers, tile) != TP_MATCH_BLANK)
            continue;
        if (!find_match_type(layers->rule_map, tile, &type, err) ||
            !tp_table_put(&layers->match_types, tile, type, err)) {
            const struct tp_point cell = tp_rect_point(layer->area, i);
            return tp_while(err, "cell %d,%d", cell.x, cell.y);
        }
    }
    return true;
}

/* Numbers both parts of "INDEX_TARGET". */
static bool read_index_and_target(struct tp_rule_layers *layers, const char *text,
                                  enum tp_layer_kind kind, uint32_t *index, uint32_t *target,
                                  struct tp_error *err)
{
    const struct tp_text index_name = { text, strcspn(text, "_") };
    const struct tp_target wanted = { .name = text + index_name.size + 1, .kind = kind };
    if (!tp_names_add(&layers->indexes, index_name, index, err))
        return false;
    for (*target = 0; *target < layers->targets.count; ++*target) {
        const struct tp_target *known = &layers->targets.items[*target];
        if (known->kind == kind && strcmp(known->name, wanted.name) == 0)
            return true;
    }
    return tp_list_push(&layers->targets, wanted, err);
}

static bool add_input(struct tp_rule_layers *layers, const struct tp_layer *layer, const char *rest,
                      struct tp_error *err)
{
    const char *after_not = after(rest, "not");
    struct tp_input_layer input = { .layer = layer, .is_not = after_not != NULL };
    if (!expect_kind(layer, TP_LAYER_TILES, err) ||
        !read_index_and_target(layers, after_not ? after_not : rest, layer->kind, &input.index,
                               &input.target, err))
        return false;
    layers->targets.items[input.target].is_read = true;
    return tp_read_input_options(&layer->meta.properties, &input.options, err) &&
           learn_match_types(layers, layer, err) && tp_list_push(&layers->inputs, input, err);
}

static bool add_output(struct tp_rule_layers *layers, const struct tp_layer *layer,
                       const char *rest, struct tp_error *err)
{
    if (layer->kind != TP_LAYER_OBJECTS && !expect_kind(layer, TP_LAYER_TILES, err))
        return false;
    struct tp_output_layer *output = tp_list_add(&layers->outputs, err);
    if (!output ||
        !read_index_and_target(layers, rest, layer->kind, &output->index, &output->target, err))
        return false;
    output->layer = layer;
    layers->targets.items[output->target].is_written = true;
    for (size_t i = 0; i < layer->objects.count; i++) {
        struct tp_rect *box = tp_list_add(&output->boxes, err);
        if (!box || !tp_automap_object_box(layers->rule_map, &layer->objects.items[i], box, err))
            return false;
    }
    return learn_match_types(layers, layer, err);
}

static bool add_regions(struct tp_rule_layers *layers, const struct tp_layer *layer,
                        const char *rest, struct tp_error *err)
{
    const struct tp_layer **slot = !*rest                      ? &layers->regions
                                   : ends_with(rest, "input")  ? &layers->input_regions
                                   : ends_with(rest, "output") ? &layers->output_regions
                                                               : NULL;
    if (!slot)
        return true;
    if (*slot)
        return tp_fail(err, "a rule map may have only one such layer");
    *slot = layer;
    return expect_kind(layer, TP_LAYER_TILES, err);
}

static bool add_layer(struct tp_rule_layers *layers, const struct tp_layer *layer,
                      struct tp_error *err)
{
    const char *name = tp_or_empty(layer->name), *rest;
    if (layer->kind == TP_LAYER_GROUP || layer->kind == TP_LAYER_IMAGE || after(name, "//"))
        return true;
    if ((rest = after(name, "regions")))
        return add_regions(layers, layer, rest, err);
    if (strcasecmp(name, "rule_options") == 0)
        return expect_kind(layer, TP_LAYER_OBJECTS, err) &&
               tp_list_push(&layers->option_layers, layer, err);
    if (!strchr(name, '_'))
        return tp_fail(err, "expected a name such as input_LAYER or output_LAYER") ||
               tp_hint(err, "begin the name with // to leave the layer out of the rules");
    if ((rest = after(name, "input")))
        return add_input(layers, layer, rest, err);
    if ((rest = after(name, "output")))
        return add_output(layers, layer, rest, err);
    return true;
}

static int compare_inputs(const void *first, const void *second)
{
    const struct tp_input_layer *a = first, *b = second;
    return a->index != b->index ? (int)a->index - (int)b->index : (int)a->target - (int)b->target;
}

bool tp_rule_layers_read(struct tp_rule_layers *layers, struct tp_map *rule_map,
                         struct tp_error *err)
{
    *layers = (struct tp_rule_layers){ .rule_map = rule_map };
    uint32_t no_index;
    if (!tp_names_add(&layers->indexes, tp_text_of(""), &no_index, err))
        return false;
    for (size_t i = 0; i < rule_map->layers.count; i++)
        if (!add_layer(layers, rule_map->layers.items[i], err))
            return tp_while_rule_layer(rule_map->layers.items[i], err);
    if (layers->inputs.count == 0 || layers->outputs.count == 0)
        return tp_fail(err, "this rule map has no layer named %s_LAYER",
                       layers->inputs.count == 0 ? "input" : "output");
    qsort(layers->inputs.items, layers->inputs.count, sizeof *layers->inputs.items, compare_inputs);
    return tp_read_rule_map_options(&rule_map->meta.properties, tp_rules_are_legacy(layers),
                                    &layers->options, err);
}

void tp_rule_layers_release(struct tp_rule_layers *layers)
{
    for (size_t i = 0; i < layers->targets.count; i++)
        tp_layer_free(layers->targets.items[i].snapshot);
    for (size_t i = 0; i < layers->outputs.count; i++)
        free(layers->outputs.items[i].boxes.items);
    tp_free_all(layers->targets.items, layers->inputs.items, layers->outputs.items,
                layers->option_layers.items);
    tp_names_release(&layers->indexes);
    tp_table_release(&layers->match_types);
}

bool tp_while_rule_layer(const struct tp_layer *layer, struct tp_error *err)
{
    return tp_while(err, "layer \"%s\"", tp_or_empty(layer->name));
}
