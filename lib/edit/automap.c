#include "edit/automap.h"

#include "base/random.h"
#include "edit/automap_match.h"
#include "edit/automap_write.h"
#include "edit/objects.h"

/* One rule map being applied. */
struct pass {
    struct tp_automap *automap;
    struct tp_adoption adoption;
    struct tp_rule_layers layers;
    struct tp_rect area; /* a rule is tried wherever the box of its input meets this */
    uint64_t seed;
    bool feeds_back; /* what one match writes, the next may read */
};

/* One of its rules being applied. */
struct scan {
    struct pass *pass;
    const struct tp_rule *rule;
    struct tp_matcher matcher;
    struct tp_rule_writer writer;
    uint64_t firing_seed, drawing_seed;
};

/* Targets */

static struct tp_layer *lowest_layer(const struct tp_map *map, const struct tp_target *target)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == target->kind && tp_same_text(layer->name, target->name))
            return layer;
    }
    return NULL;
}

static bool find_targets(struct pass *pass, struct tp_error *err)
{
    struct tp_map *map = pass->automap->map;
    struct tp_target *targets = pass->layers.targets.items;
    for (size_t i = 0; i < pass->layers.targets.count; i++)
        targets[i].layer = lowest_layer(map, &targets[i]);
    /* Going by the outputs stacks new layers as the rule map has them. */
    for (size_t i = 0; i < pass->layers.outputs.count; i++) {
        struct tp_target *target = &targets[pass->layers.outputs.items[i].target];
        if (!target->layer &&
            !(target->layer = tp_map_add_layer(map, target->kind, target->name, NULL, err)))
            return false;
    }
    return true;
}

static bool take_snapshot(struct tp_target *target, struct tp_error *err)
{
    const size_t count = tp_rect_count(target->layer->area);
    struct tp_layer *snapshot = target->snapshot = tp_layer_new(TP_LAYER_TILES, err);
    if (!snapshot || !(snapshot->tiles = tp_alloc(count, sizeof(tp_tile), err)))
        return false;
    snapshot->area = target->layer->area;
    if (count > 0)
        memcpy(snapshot->tiles, target->layer->tiles, count * sizeof(tp_tile));
    return true;
}

/* Without MatchInOrder, every rule sees the map as it was before any of them wrote. */
static bool settle_feedback(struct pass *pass, struct tp_error *err)
{
    for (size_t i = 0; i < pass->layers.targets.count; i++) {
        struct tp_target *target = &pass->layers.targets.items[i];
        if (!target->is_read || !target->is_written)
            continue;
        if (pass->layers.options.in_order)
            pass->feeds_back = true;
        else if (!take_snapshot(target, err))
            return false;
    }
    return true;
}

/* DeleteTiles */

static bool has_input(const struct pass *pass, struct tp_point cell)
{
    for (size_t i = 0; i < pass->layers.targets.count; i++) {
        const struct tp_target *target = &pass->layers.targets.items[i];
        if (target->is_read && target->layer && tp_layer_tile(target->layer, cell) != TP_EMPTY)
            return true;
    }
    return false;
}

static bool delete_objects(const struct pass *pass, struct tp_layer *layer, struct tp_error *err)
{
    struct tp_map *map = pass->automap->map;
    bool sound = true;
    for (size_t i = layer->objects.count; sound && i-- > 0;) {
        struct tp_rect box = { 0 };
        sound = tp_automap_object_box(map, &layer->objects.items[i], &box, err);
        box = tp_rect_overlap(box, pass->automap->area);
        bool is_over_input = false;
        for (size_t j = 0; !is_over_input && j < tp_rect_count(box); j++)
            is_over_input = has_input(pass, tp_rect_point(box, j));
        if (is_over_input)
            tp_vacate_object(map, (struct tp_found_object){ layer, &layer->objects.items[i] });
    }
    tp_layer_close_vacancies(layer);
    return sound;
}

static void delete_cell(const struct pass *pass, struct tp_point cell)
{
    for (size_t i = 0; i < pass->layers.targets.count; i++) {
        const struct tp_target *target = &pass->layers.targets.items[i];
        if (target->is_written && tp_rect_holds(target->layer->area, cell))
            target->layer->tiles[tp_rect_index(target->layer->area, cell.x, cell.y)] = TP_EMPTY;
    }
}

/* Objects go first, since an output that is cleared may be an input too. */
static bool delete_old_output(const struct pass *pass, struct tp_error *err)
{
    for (size_t i = 0; i < pass->layers.targets.count; i++) {
        const struct tp_target *target = &pass->layers.targets.items[i];
        if (target->is_written && !delete_objects(pass, target->layer, err))
            return false;
    }
    const struct tp_rect area = pass->automap->area;
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++)
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++)
            if (has_input(pass, cell))
                delete_cell(pass, cell);
    return true;
}

/* Scanning */

/* Where on the map the rule's origin may fall. */
static struct tp_rect places_for(const struct pass *pass, const struct tp_rule *rule)
{
    const struct tp_size map = pass->automap->map->grid.size;
    const int32_t across = rule->input.box.width - 1, down = rule->input.box.height - 1;
    if (!pass->layers.options.matches_outside)
        return (struct tp_rect){ 0, 0, map.width - across, map.height - down };
    return (struct tp_rect){ pass->area.x - across, pass->area.y - down, pass->area.width + across,
                             pass->area.height + down };
}

/* How far it is from this row or column to the next that is in phase. */
static int32_t gap_to_phase(int32_t line, int32_t period, int32_t phase)
{
    return (int32_t)tp_floor_mod(phase - line, period);
}

/* A bit for each of the next `count` places, as far as a run goes, that ModX allows. */
static uint32_t places_in_phase(const struct tp_rule_options *options, int32_t x, int32_t count)
{
    count = TP_MIN(count, TP_MATCH_RUN);
    if (options->period.x == 1)
        return UINT32_MAX >> (TP_MATCH_RUN - count);
    uint32_t places = 0;
    for (int32_t i = gap_to_phase(x, options->period.x, options->phase.x); i < count;
         i += options->period.x)
        places |= 1U << i;
    return places;
}

static bool build_matcher(struct scan *scan, struct tp_error *err)
{
    return tp_matcher_build(&scan->matcher, &scan->pass->layers, scan->rule, &scan->pass->adoption,
                            err);
}

static bool fire(struct scan *scan, struct tp_point place, struct tp_error *err)
{
    if (tp_chance_share(tp_chance_at(scan->firing_seed, place)) >= scan->rule->options.probability)
        return true;
    const struct tp_table *adopted = &scan->pass->adoption.tiles;
    const size_t count = adopted->count;
    if (!tp_rule_writer_put(&scan->writer, place, tp_chance_at(scan->drawing_seed, place), err))
        return false;
    /* The rule may be looking for a tile that it has only now brought to the map. */
    return !scan->pass->feeds_back || adopted->count == count || build_matcher(scan, err);
}

static bool scan_run(struct scan *scan, struct tp_point start, uint32_t places,
                     struct tp_error *err)
{
    uint32_t matches = tp_matcher_try(&scan->matcher, start, places);
    while (matches) {
        const int step = __builtin_ctz(matches);
        if (!fire(scan, (struct tp_point){ start.x + step, start.y }, err))
            return false;
        const uint32_t later = (UINT32_MAX - 1) << step;
        matches = scan->pass->feeds_back ? tp_matcher_try(&scan->matcher, start, places & later)
                                         : matches & later;
    }
    return true;
}

static bool scan_places(struct scan *scan, struct tp_rect places, struct tp_error *err)
{
    const struct tp_rule_options *options = &scan->rule->options;
    const int32_t right = places.x + places.width, bottom = places.y + places.height;
    struct tp_point start;
    for (start.y = places.y + gap_to_phase(places.y, options->period.y, options->phase.y);
         start.y < bottom; start.y += options->period.y)
        for (start.x = places.x; start.x < right; start.x += TP_MATCH_RUN)
            if (!scan_run(scan, start, places_in_phase(options, start.x, right - start.x), err))
                return false;
    return true;
}

static bool apply_rule(struct pass *pass, const struct tp_rule *rule, struct tp_error *err)
{
    const struct tp_rect places = places_for(pass, rule);
    if (rule->options.disabled || tp_rect_is_empty(places) || tp_rect_is_empty(pass->area))
        return true;
    /* A rule's luck goes with its place, so adding another rule does not change it. */
    const uint64_t seed = tp_chance_at(pass->seed, rule->input.cells.items[0]);
    struct scan scan = {
        .pass = pass,
        .rule = rule,
        .writer = { pass->automap, &pass->adoption, &pass->layers, rule, .places = places },
        .firing_seed = tp_seed_for(seed, 0),
        .drawing_seed = tp_seed_for(seed, 1),
    };
    const bool sound = build_matcher(&scan, err) && tp_rule_writer_begin(&scan.writer, err) &&
                       scan_places(&scan, places, err);
    tp_matcher_release(&scan.matcher);
    tp_rule_writer_release(&scan.writer);
    return sound || tp_while(err, "the rule at %d,%d", rule->box.x, rule->box.y);
}

/* Fits the options to the map, and finds the area that they leave. */
static bool settle_area(struct pass *pass, struct tp_error *err)
{
    struct tp_rule_map_options *options = &pass->layers.options;
    if (pass->automap->map->infinite) {
        options->matches_outside = true;
        options->wraps = options->overflows = false;
    }
    const struct tp_rect area = pass->area = pass->automap->area;
    const int32_t radius = options->radius;
    if (!options->matches_outside || tp_rect_is_empty(area))
        return true;
    pass->area = (struct tp_rect){ area.x - radius, area.y - radius, area.width + 2 * radius,
                                   area.height + 2 * radius };
    return tp_check_size(tp_rect_size(pass->area), err) ||
           tp_while(err, "the map with an AutomappingRadius of %d", radius);
}

bool tp_automap_begin(struct tp_automap *automap, struct tp_error *err)
{
    const struct tp_map *map = automap->map;
    automap->first_new_layer = map->layers.count;
    automap->rule_map_count = 0;
    automap->next_object_id = TP_MAX(map->next_object_id, tp_map_free_object_id(map));
    if (!tp_map_bounds(map, &automap->area, err))
        return false;
    /* That one cell is how an infinite map with no tiles is measured. */
    if (map->infinite && tp_rect_count(automap->area) == 1)
        automap->area = (struct tp_rect){ 0 };
    return true;
}

bool tp_automap_apply(struct tp_automap *automap, struct tp_map *rule_map, struct tp_error *err)
{
    struct pass pass = {
        .automap = automap,
        .adoption = { .host = automap->map, .guest = rule_map },
        .seed = tp_seed_for(automap->seed, automap->rule_map_count++),
    };
    tp_rule_list rules = { 0 };
    bool sound = tp_adoption_begin(&pass.adoption, err) &&
                 tp_rule_layers_read(&pass.layers, rule_map, err) &&
                 tp_find_rules(&pass.layers, &rules, err) && settle_area(&pass, err) &&
                 find_targets(&pass, err) &&
                 (!pass.layers.options.deletes_tiles || delete_old_output(&pass, err)) &&
                 settle_feedback(&pass, err);
    for (size_t i = 0; sound && i < rules.count; i++)
        sound = apply_rule(&pass, &rules.items[i], err);
    tp_rule_list_release(&rules);
    tp_rule_layers_release(&pass.layers);
    tp_adoption_release(&pass.adoption);
    return sound;
}

static bool is_empty(const struct tp_layer *layer)
{
    for (size_t i = 0; i < tp_rect_count(layer->area); i++)
        if (layer->tiles[i] != TP_EMPTY)
            return false;
    return layer->objects.count == 0;
}

void tp_automap_end(struct tp_automap *automap)
{
    struct tp_map *map = automap->map;
    size_t kept = automap->first_new_layer;
    for (size_t i = kept; i < map->layers.count; i++) {
        if (is_empty(map->layers.items[i]))
            tp_layer_free(map->layers.items[i]);
        else
            map->layers.items[kept++] = map->layers.items[i];
    }
    map->layers.count = kept;
}
