#include "edit/objects.h"

#include "base/number.h"
#include "base/text.h"
#include "model/batch.h"
#include "model/retarget.h"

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
    *found.object = (struct tp_object){ .id = TP_VACANT };
}

void tp_remove_object(struct tp_map *map, struct tp_found_object found)
{
    tp_vacate_object(map, found);
    if (map->batch)
        map->batch->has_vacancies = true;
    else
        tp_layer_close_vacancies(found.layer);
}

static bool clear_references(const void *id, struct tp_properties *properties,
                             struct tp_object *holder, struct tp_error *err)
{
    const int32_t wanted = *(const int32_t *)id;
    bool sound = true;
    for (size_t i = 0; sound && i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        sound = clear_references(id, &property->members, holder, err) &&
                (property->type != TP_TYPE_OBJECT ||
                 !tp_parse_int(tp_or_empty(property->value), wanted, wanted, &(int64_t){ 0 }) ||
                 tp_set_text(&property->value, "0", err));
    }
    return sound;
}

bool tp_retire_object(struct tp_map *map, struct tp_found_object found, struct tp_error *err)
{
    const int32_t id = found.object->id;
    if (!tp_map_rename_in_actions(map, found.object->name, NULL, err) ||
        (id > 0 && !tp_map_visit_mentions(map, (struct tp_mentioned){ .id = id }, clear_references,
                                          &id, err)))
        return false;
    tp_remove_object(map, found);
    return true;
}
