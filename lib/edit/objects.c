#include "edit/objects.h"

#include "base/number.h"
#include "base/text.h"
#include "model/retarget.h"

enum { VACANT = INT32_MIN }; /* an id that no object has */

struct tp_layer *tp_find_object_layer(struct tp_map *map, const char *name, struct tp_error *err)
{
    if (name) {
        struct tp_layer *layer = tp_map_find_layer(map, name, err);
        return layer && tp_layer_expect(layer, TP_LAYER_OBJECTS, err) ? layer : NULL;
    }
    /* What is put on a collision layer becomes solid, so that is done only when asked for. */
    for (size_t i = map->layers.count; i-- > 0;)
        if (map->layers.items[i]->kind == TP_LAYER_OBJECTS &&
            !tp_layer_has_role(map->layers.items[i], "collision"))
            return map->layers.items[i];
    return tp_map_add_layer(map, TP_LAYER_OBJECTS, "objects", NULL, err);
}

bool tp_put_on_cells(const struct tp_map *map, struct tp_found_object found, struct tp_rect cells,
                     struct tp_error *err)
{
    const struct tp_rect bounds = tp_rect_of_size(map->grid.size);
    if (!map->infinite && tp_rect_is_empty(tp_rect_overlap(cells, bounds)))
        return tp_fail_outside(cells, bounds, err);
    const struct tp_vector ground = tp_map_ground_offset(map),
                           own = tp_layer_total_offset(found.layer);
    tp_object_place(&map->grid, found.object, cells);
    found.object->position =
        tp_grid_moved(&map->grid, found.object->position,
                      (struct tp_vector){ ground.x - own.x, ground.y - own.y });
    return true;
}

void tp_vacate_object(struct tp_map *map, struct tp_found_object found)
{
    if (found.object->id > 0 && found.object->id >= map->next_object_id)
        map->next_object_id = tp_map_free_object_id(map);
    tp_thing_release(&tp_object_schema, found.object);
    *found.object = (struct tp_object){ .id = VACANT };
}

void tp_close_vacancies(struct tp_layer *layer)
{
    size_t kept = 0;
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].id != VACANT && kept++ < i)
            layer->objects.items[kept - 1] = layer->objects.items[i];
    layer->objects.count = kept;
    tp_layer_forget_objects(layer);
}

void tp_remove_object(struct tp_map *map, struct tp_found_object found)
{
    tp_vacate_object(map, found);
    tp_close_vacancies(found.layer);
}

static bool clear_references(struct tp_properties *properties, int32_t id, struct tp_error *err)
{
    bool sound = true;
    for (size_t i = 0; sound && i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        sound = clear_references(&property->members, id, err) &&
                (property->type != TP_TYPE_OBJECT ||
                 !tp_parse_int(tp_or_empty(property->value), id, id, &(int64_t){ 0 }) ||
                 tp_set_text(&property->value, "0", err));
    }
    return sound;
}

bool tp_retire_object(struct tp_map *map, struct tp_found_object found, struct tp_error *err)
{
    const int32_t id = found.object->id;
    bool sound = tp_map_rename_in_actions(map, found.object->name, NULL, err) &&
                 (id == 0 || clear_references(&map->meta.properties, id, err));
    for (size_t i = 0; id > 0 && i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        sound = sound && clear_references(&layer->meta.properties, id, err);
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = clear_references(&layer->objects.items[j].meta.properties, id, err);
    }
    if (sound)
        tp_remove_object(map, found);
    return sound;
}
