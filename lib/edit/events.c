#include "edit/events.h"

#include "base/nearest.h"
#include "model/action.h"
#include "model/batch.h"

static bool is_event(struct tp_map *map, struct tp_found_object found, struct tp_event *event)
{
    struct tp_error ignored;
    return tp_event_of(map, found, event, &ignored) && event->object;
}

bool tp_find_event(struct tp_map *map, const char *name, struct tp_found_object *found,
                   struct tp_error *err)
{
    struct tp_event event;
    if (tp_map_find_object(map, name, found, err) && is_event(map, *found, &event))
        return true;
    struct tp_nearest nearest = { .typed = name };
    tp_event_list events = { 0 };
    size_t count = 0;
    bool sound = tp_map_list_events(map, &events, err);
    for (size_t i = 0; sound && i < events.count; i++) {
        if (strcmp(events.items[i].name, name) == 0 && count++ == 0)
            *found = (struct tp_found_object){ events.items[i].layer, events.items[i].object };
    }
    for (size_t i = 0; sound && count == 0 && i < events.count; i++)
        tp_nearest_offer(&nearest, events.items[i].name);
    free(events.items);
    if (sound && count == 0) {
        sound = tp_fail(err, "no event named \"%s\"", name);
        tp_nearest_hint(&nearest, "events", err);
    }
    /* With namesakes, this fails and says how to tell them apart. */
    return sound && (count == 1 || tp_map_find_object(map, name, found, err));
}

static struct tp_layer *layer_of_last_event(struct tp_map *map)
{
    struct tp_event event;
    for (size_t i = map->layers.count; i-- > 0;) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = layer->objects.count; j-- > 0;)
            if (is_event(map, (struct tp_found_object){ layer, &layer->objects.items[j] }, &event))
                return layer;
    }
    return NULL;
}

bool tp_add_event(struct tp_map *map, const char *layer, struct tp_found_object *added,
                  struct tp_error *err)
{
    added->layer = layer ? NULL : layer_of_last_event(map);
    return (added->layer || (added->layer = tp_find_object_layer(map, layer, err))) &&
           (added->object = tp_layer_add_object(added->layer, err)) &&
           tp_set_text(&added->object->class_name, "event", err) &&
           tp_properties_add(&added->object->meta.properties, "do", TP_TYPE_STRING, NULL, err);
}

/* A value that says no more than its absence would is left out, unless it may have to overrule one
 * that is inherited. New properties go before "do", which is the long one. */
static bool set_text(struct tp_object *object, const char *key, const char *old, const char *value,
                     const char *usual, struct tp_error *err)
{
    struct tp_properties *properties = &object->meta.properties;
    if (!value || strcmp(*old ? old : usual, *value ? value : usual) == 0)
        return true;
    struct tp_property *property = tp_properties_find(properties, key);
    const bool is_new = !property, is_once = strcmp(key, "once") == 0;
    value = *value ? value : usual;
    if (property && strcmp(value, usual) == 0 && !object->template_path &&
        object->tile == TP_EMPTY && strcmp(key, "do") != 0) {
        tp_properties_remove(properties, property);
        return true;
    }
    if (!(property = tp_properties_set(properties, key, is_once ? TP_TYPE_BOOL : TP_TYPE_STRING,
                                       value, err)))
        return false;
    return !is_new || property == properties->items || !tp_same_text(property[-1].name, "do") ||
           tp_properties_swap_last(properties, err);
}

bool tp_revise_event(struct tp_map *map, struct tp_found_object found,
                     const struct tp_event_draft *draft, struct tp_error *err)
{
    struct tp_object *object = found.object;
    struct tp_event old;
    char *actions = NULL;
    double was_once = 0;
    if (!tp_event_of(map, found, &old, err))
        return false;
    const bool is_placed = object->size.x > 0 || object->position.x != 0 || object->position.y != 0;
    const bool moves = !tp_rect_is_empty(draft->cells) &&
                       !(is_placed && tp_same_rect(tp_event_box(&old), draft->cells));
    if (moves && object->tile == TP_EMPTY &&
        (object->shape != TP_SHAPE_POINT || tp_rect_count(draft->cells) > 1)) {
        object->shape = TP_SHAPE_RECTANGLE;
        object->points.count = 0;
        object->rotation = 0;
    }
    tp_parse_quantity(old.once, &was_once);
    const bool renames = draft->name && strcmp(draft->name, old.name) != 0;

    const bool sound =
        (!moves || (tp_check_size(tp_rect_size(draft->cells), err) &&
                    tp_put_on_cells(map, found, draft->cells, err))) &&
        (!renames || tp_set_text(&object->name, draft->name, err)) &&
        tp_set_text(&actions, draft->actions, err) &&
        (!actions || tp_actions_rebase(&actions, draft->folder, map->folder, err)) &&
        set_text(object, "on", old.on, draft->on, "step", err) &&
        set_text(object, "when", old.when, draft->when, "", err) &&
        set_text(object, "once", was_once != 0 ? "true" : "", draft->once, "false", err) &&
        set_text(object, "do", old.actions, actions, "", err) &&
        tp_map_note_object(map, object, err);
    free(actions);
    return sound;
}

bool tp_check_event(struct tp_map *map, struct tp_found_object found, struct tp_error *err)
{
    struct tp_event event;
    struct tp_names variables = { 0 };
    struct tp_program program = { 0 };
    const bool sound = tp_event_of(map, found, &event, err) &&
                       tp_event_parse(map, &event, &variables, &program, err);
    tp_program_release(&program);
    tp_names_release(&variables);
    return sound;
}

bool tp_put_event_before(struct tp_map *map, struct tp_found_object found,
                         struct tp_found_object other, struct tp_error *err)
{
    size_t place = (size_t)(other.object - other.layer->objects.items);
    struct tp_object *from = found.object, moved = *from;
    const struct tp_vector was = tp_layer_total_offset(found.layer),
                           now = tp_layer_total_offset(other.layer);
    if (found.layer != other.layer && !tp_list_add(&other.layer->objects, err))
        return false;
    moved.position = tp_grid_moved(&map->grid, moved.position,
                                   (struct tp_vector){ was.x - now.x, was.y - now.y });
    const struct tp_object *last = &found.layer->objects.items[found.layer->objects.count - 1];
    memmove(from, from + 1, (size_t)(last - from) * sizeof *from);
    found.layer->objects.count -= found.layer != other.layer;
    place -= found.layer == other.layer && from < other.object;
    struct tp_object *to = &other.layer->objects.items[place];
    memmove(to + 1, to, (other.layer->objects.count - 1 - place) * sizeof *to);
    *to = moved;
    tp_layer_forget_objects(found.layer);
    tp_layer_forget_objects(other.layer);
    tp_map_forget_mentions(map);
    return true;
}

/* Events that share cells form a tree, in which each points to an earlier one. */
static uint32_t first_of_group(uint32_t *earlier, uint32_t event)
{
    while (earlier[event] != event)
        event = earlier[event] = earlier[earlier[event]];
    return event;
}

static bool list_cells(const struct tp_event *event, struct tp_rect bounds, tp_point_list *cells,
                       struct tp_error *err)
{
    cells->count = 0;
    return strcmp(event->on, tp_trigger_names[TP_ON_START]) == 0 ||
           tp_cover_list_cells(&event->cover, bounds, cells, err);
}

int32_t *tp_number_events(const struct tp_map *map, const tp_event_list *events,
                          struct tp_layer *layer, struct tp_error *err)
{
    struct tp_rect bounds;
    struct tp_table owners = { 0 };
    tp_point_list cells = { 0 };
    int32_t *numbers = tp_alloc(events->count, sizeof *numbers, err), count = 0;
    uint32_t *earlier = tp_alloc(events->count, sizeof *earlier, err);
    bool sound = numbers && earlier && tp_map_bounds(map, &bounds, err);
    for (uint32_t i = 0; sound && i < events->count; i++) {
        sound = list_cells(&events->items[earlier[i] = i], bounds, &cells, err);
        numbers[i] = cells.count > 0;
        for (size_t j = 0; sound && j < cells.count; j++) {
            const uint64_t key = tp_pair_key(cells.items[j].y, cells.items[j].x);
            const uint32_t owner = tp_table_get(&owners, key);
            const uint32_t own = first_of_group(earlier, i),
                           other = owner == TP_ABSENT ? own : first_of_group(earlier, owner);
            earlier[TP_MAX(own, other)] = TP_MIN(own, other);
            sound = tp_table_put(&owners, key, i, err);
        }
    }
    for (uint32_t i = 0; sound && i < events->count; i++) {
        const uint32_t first = first_of_group(earlier, i);
        numbers[i] = first < i ? numbers[first] : numbers[i] ? ++count : 0;
        sound = !layer || list_cells(&events->items[i], layer->area, &cells, err);
        for (size_t j = 0; sound && layer && j < cells.count; j++)
            layer->integers[tp_rect_index(layer->area, cells.items[j].x, cells.items[j].y)] =
                numbers[i];
    }
    tp_table_release(&owners);
    tp_free_all(cells.items, earlier, sound ? NULL : numbers);
    return sound ? numbers : NULL;
}
