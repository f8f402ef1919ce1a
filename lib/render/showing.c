#include "render/showing.h"

#include <strings.h>

#include "base/nearest.h"
#include "model/object.h"

static bool is_listed(const char *name, struct tp_strings names)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcasecmp(tp_or_empty(name), names.items[i]) == 0)
            return true;
    return false;
}

bool tp_shows_layer(const struct tp_showing *showing, const struct tp_layer *layer)
{
    const enum tp_layer_kind kind = layer->kind;
    bool is_wanted = showing->shown.count == 0;
    for (const struct tp_layer *part = layer; part; part = part->parent) {
        if (!(part->visible || showing->ignore_visibility) ||
            is_listed(part->name, showing->hidden))
            return false;
        is_wanted |= is_listed(part->name, showing->shown);
    }
    return is_wanted && (!showing->only || showing->only == layer) &&
           !(kind == TP_LAYER_TILES && showing->hide_tiles) &&
           !(kind == TP_LAYER_OBJECTS && showing->hide_objects) &&
           !(kind == TP_LAYER_IMAGE && showing->hide_images);
}

bool tp_shows_object(const struct tp_showing *showing, const struct tp_object *object)
{
    return object->visible && !is_listed(object->name, showing->hidden_objects) &&
           (showing->shown_objects.count == 0 || is_listed(object->name, showing->shown_objects));
}

static bool is_wanted(struct tp_nearest *nearest, const char *name)
{
    tp_nearest_offer(nearest, name);
    return strcasecmp(tp_or_empty(name), nearest->typed) == 0;
}

static bool has_layer(struct tp_map *map, struct tp_nearest *nearest)
{
    for (size_t i = 0; i < map->layers.count; i++)
        if (is_wanted(nearest, map->layers.items[i]->name))
            return true;
    return false;
}

static bool has_object(struct tp_map *map, struct tp_nearest *nearest)
{
    struct tp_resolved resolved;
    struct tp_error ignored;
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            if (tp_object_resolve(map, &map->layers.items[i]->objects.items[j], &resolved,
                                  &ignored) &&
                is_wanted(nearest, resolved.object.name))
                return true;
    return false;
}

static bool check_names(struct tp_maps maps, struct tp_strings names, bool are_layers,
                        struct tp_error *err)
{
    for (size_t i = 0; i < names.count; i++) {
        struct tp_nearest nearest = { .typed = names.items[i] };
        bool found = false;
        for (size_t j = 0; !found && j < maps.count; j++)
            found = (are_layers ? has_layer : has_object)(maps.items[j].map, &nearest);
        if (!found) {
            tp_error_set(err, "no %s named \"%s\"", are_layers ? "layer" : "object",
                         names.items[i]);
            tp_nearest_hint(&nearest, are_layers ? "layers" : "objects", err);
            return false;
        }
    }
    return true;
}

bool tp_check_layer_names(struct tp_maps maps, struct tp_strings names, struct tp_error *err)
{
    return check_names(maps, names, true, err);
}

bool tp_check_object_names(struct tp_maps maps, struct tp_strings names, struct tp_error *err)
{
    return check_names(maps, names, false, err);
}
