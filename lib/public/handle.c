#include "public/handle.h"

#include <stdio.h>

struct tilepipe_map *tp_handle_new(struct tp_map *model, struct tp_error *err)
{
    struct tilepipe_map *map = tp_alloc(1, sizeof *map, err);
    bool sound = map && tp_map_bounds(map->model = model, &map->bounds, err);
    for (size_t i = 0; sound && i < model->layers.count; i++) {
        struct tp_layer *layer = model->layers.items[i];
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = tp_list_push(
                &map->objects, ((struct tp_found_object){ layer, &layer->objects.items[j] }), err);
    }
    if (!sound)
        tp_handle_free(map);
    return sound ? map : NULL;
}

void tp_handle_free(struct tilepipe_map *map)
{
    if (!map)
        return;
    for (size_t i = 0; i < map->attributes.count; i++)
        tp_attribute_close(map->attributes.items[i]);
    tp_names_release(&map->attribute_names);
    tp_free_all(map->attributes.items, map->objects.items, map);
}

size_t tp_index_of_layer(const struct tp_map *model, const struct tp_layer *layer)
{
    for (size_t i = 0; layer && i < model->layers.count; i++)
        if (model->layers.items[i] == layer)
            return i;
    return TILEPIPE_NONE;
}

bool tp_keep_walker(struct tp_kept_walker *kept, struct tp_map *model,
                    const struct tilepipe_gait *gait, struct tp_error *err)
{
    struct tp_found_object self = { 0 };
    *kept = (struct tp_kept_walker){ 0 };
    if (!gait)
        return true;
    if (!tp_set_text(&kept->unit, gait->unit, err) ||
        !tp_set_text(&kept->feared_class, gait->feared_class, err) ||
        (gait->object && !tp_map_find_object(model, gait->object, &self, err)))
        return false;
    kept->walker = (struct tp_walker){ .diagonals = gait->diagonals,
                                       .cuts_corners = gait->cuts_corners,
                                       .feared_class = kept->feared_class,
                                       .viewpoint = { .unit = kept->unit, .self = self.object } };
    return true;
}

bool tp_publish(const struct tp_error *err, struct tilepipe_error *error)
{
    if (!error)
        return false;
    snprintf(error->file, sizeof error->file, "%s", err->file);
    snprintf(error->message, sizeof error->message, "%s", err->message);
    snprintf(error->hint, sizeof error->hint, "%s", err->hint);
    error->line = err->line;
    error->column = err->column;
    return false;
}
