#include "model/embed.h"

#include "base/path.h"
#include "base/text.h"
#include "model/object.h"

/* A template numbers its tile from its own link, which the map may not have yet. */
static bool adopt_tile(struct tp_map *map, const struct tp_template *base, tp_tile *tile,
                       struct tp_error *err)
{
    if (*tile == TP_EMPTY || !base->link.source)
        return true;
    struct tp_link *link = NULL;
    for (size_t i = 0; !link && i < map->links.count; i++)
        if (map->links.items[i].source &&
            tp_same_path(map->folder, map->links.items[i].source, map->folder, base->link.source))
            link = &map->links.items[i];
    if (!link && (!(link = tp_map_add_last_link(map, err)) ||
                  !tp_set_text(&link->source, base->link.source, err)))
        return false;
    *tile += (tp_tile)(link->first - base->link.first);
    return true;
}

static bool inherit_fields(struct tp_object *object, const struct tp_object *base,
                           struct tp_error *err)
{
    /* Setting a field states it, so what the object states is asked first. */
    const struct tp_schema *schema = &tp_object_schema;
    uint32_t own = 0;
    for (const struct tp_field *field = schema->fields; field->name; field++)
        own |= tp_object_states(object, field) ? tp_field_bit(schema, field) : 0;

    struct tp_output value = { 0 };
    bool sound = true;
    for (const struct tp_field *field = schema->fields; sound && field->name; field++) {
        if (own & tp_field_bit(schema, field))
            continue;
        value.size = 0;
        tp_field_put(field, base, &value);
        const char *text = tp_output_text(&value, err);
        sound = text && tp_field_parse(schema, field, object, text, err);
    }
    tp_output_release(&value);
    return sound;
}

bool tp_object_detach(struct tp_map *map, struct tp_object *object, struct tp_error *err)
{
    const struct tp_template *base = tp_map_template(map, object->template_path, err);
    const bool has_own_tile = object->tile != TP_EMPTY;
    if (!base || !inherit_fields(object, &base->object, err) ||
        (!has_own_tile && !adopt_tile(map, base, &object->tile, err)))
        return false;
    const struct tp_properties *inherited = &base->object.meta.properties;
    for (size_t i = 0; i < inherited->count; i++)
        if (!tp_properties_find(&object->meta.properties, inherited->items[i].name) &&
            !tp_properties_add_copy(&object->meta.properties, &inherited->items[i], err))
            return false;
    return tp_set_text(&object->template_path, NULL, err);
}

bool tp_map_embed(struct tp_map *map, struct tp_error *err)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++)
            if (layer->objects.items[j].template_path &&
                !tp_object_detach(map, &layer->objects.items[j], err))
                return false;
    }
    /* It was asked for, so there is nothing to tell the user. */
    for (size_t i = 0; i < map->links.count; i++)
        if (!tp_link_embed(map, &map->links.items[i], err) ||
            !tp_set_text(&map->links.items[i].embedded_from, NULL, err))
            return false;
    return true;
}
