/* The objects and events of a C header. */
#include "base/text.h"
#include "format/c_header.h"
#include "format/property_json.h"
#include "model/event.h"

struct lists {
    struct tp_header *header;
    struct tp_c_list objects, properties, points, events;
    struct tp_output json; /* scratch space */
};

static bool add_property(struct lists *lists, const struct tp_property *property,
                         struct tp_error *err)
{
    const char *text = tp_or_empty(property->value);
    if (tp_type_has_members(property->type)) {
        lists->json.size = 0;
        tp_put_property_json(&lists->json, property);
        if (!(text = tp_output_text(&lists->json, err)))
            return false;
    }
    double number;
    if (!tp_parse_quantity(text, &number))
        number = 0;
    struct tp_output *out = tp_c_list_add(&lists->properties);
    tp_c_put_string(out, property->name);
    tp_c_put_string(out, text);
    TP_C_PUT_NUMBERS(out, number);
    return true;
}

/* Adds those that are in effect for the object. */
static bool add_properties(struct lists *lists, const struct tp_resolved *resolved,
                           const struct tp_properties *properties, struct tp_error *err)
{
    for (size_t i = 0; i < properties->count; i++) {
        const struct tp_property *property = &properties->items[i];
        if (tp_resolved_property(resolved, tp_or_empty(property->name)) == property &&
            !add_property(lists, property, err))
            return false;
    }
    return true;
}

static bool add_object(struct lists *lists, const struct tp_layer *layer,
                       const struct tp_resolved *resolved, struct tp_error *err)
{
    const struct tp_object *object = &resolved->object;
    const struct tp_entry *entry = resolved->tile.entry;
    const struct tp_point cell = tp_cover_of(lists->header->map, layer, resolved).middle;
    const size_t first_property = lists->properties.count, first_point = lists->points.count;
    if (!add_properties(lists, resolved, &object->meta.properties, err) ||
        (entry && !add_properties(lists, resolved, &entry->meta.properties, err)))
        return false;
    for (size_t i = 0; i < object->points.count; i++)
        TP_C_PUT_NUMBERS(tp_c_list_add(&lists->points), object->points.items[i].x,
                         object->points.items[i].y);

    struct tp_output *out = tp_c_list_add(&lists->objects);
    TP_C_PUT_NUMBERS(out, object->id);
    tp_c_put_string(out, object->name);
    tp_c_put_string(out, tp_resolved_class(resolved));
    tp_c_put_string(out, layer->name);
    tp_c_put_string(out, tp_shape_names[object->shape]);
    TP_C_PUT_NUMBERS(out, object->tile, object->position.x, object->position.y, object->size.x,
                     object->size.y, object->rotation, cell.x, cell.y);
    TP_C_PUT_NUMBERS(out, (double)first_property,
                     (double)(lists->properties.count - first_property), (double)first_point,
                     (double)object->points.count);
    return true;
}

static bool add_event(struct lists *lists, const struct tp_event *event, struct tp_error *err)
{
    double once = 0;
    if (*event->once && !tp_parse_quantity(event->once, &once))
        return tp_fail(err, "once is \"%s\", expected true or false", event->once) ||
               tp_while_event(event, err);
    const struct tp_rect cells = tp_cover_box(&event->cover, lists->header->bounds);

    struct tp_output *out = tp_c_list_add(&lists->events);
    TP_C_PUT_NUMBERS(out, event->object->id);
    tp_c_put_string(out, event->name);
    TP_C_PUT_NUMBERS(out, cells.x, cells.y, cells.width, cells.height);
    tp_c_put_string(out, event->on);
    tp_c_put_string(out, event->when);
    tp_c_put_string(out, event->actions);
    TP_C_PUT_NUMBERS(out, once != 0);
    return true;
}

static bool add_layer(struct lists *lists, struct tp_layer *layer, struct tp_error *err)
{
    struct tp_map *map = lists->header->map;
    bool sound = true;
    for (size_t i = 0; sound && i < layer->objects.count; i++) {
        struct tp_resolved resolved;
        struct tp_event event;
        sound = tp_object_resolve(map, &layer->objects.items[i], &resolved, err) &&
                tp_event_of(map, (struct tp_found_object){ layer, &layer->objects.items[i] },
                            &event, err) &&
                (event.object ? add_event(lists, &event, err)
                              : add_object(lists, layer, &resolved, err));
    }
    return sound;
}

bool tp_header_put_objects(struct tp_header *header, struct tp_error *err)
{
    struct lists lists = { .header = header };
    const struct {
        const char *type, *kind, *count_name;
        struct tp_c_list *list;
    } arrays[] = {
        { "struct tilepipe_object", "objects", "OBJECT_COUNT", &lists.objects },
        { "struct tilepipe_property", "properties", "PROPERTY_COUNT", &lists.properties },
        { "struct tilepipe_point", "points", "POINT_COUNT", &lists.points },
        { "struct tilepipe_event", "events", "EVENT_COUNT", &lists.events },
    };
    bool sound = true;
    for (size_t i = 0; sound && i < header->map->layers.count; i++)
        sound = add_layer(&lists, header->map->layers.items[i], err);
    for (size_t i = 0; i < TP_COUNT(arrays); i++) {
        sound = sound && tp_header_put_list(header, arrays[i].type, arrays[i].kind,
                                            arrays[i].count_name, arrays[i].list, err);
        tp_output_release(&arrays[i].list->rows);
    }
    tp_output_release(&lists.json);
    return sound;
}
