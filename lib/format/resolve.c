#include "format/resolve.h"

#include "base/path.h"
#include "base/text.h"

static bool copy_property(struct tp_properties *into, const struct tp_property *property,
                          const char *from, const char *to, struct tp_error *err)
{
    struct tp_property *copy =
        tp_properties_add(into, property->name, property->type, property->value, err);
    bool sound =
        copy && (copy->type != TP_TYPE_FILE || tp_path_rebase(&copy->value, from, to, err));
    for (size_t i = 0; sound && i < property->members.count; i++)
        sound = copy_property(&copy->members, &property->members.items[i], from, to, err);
    return sound;
}

/* The map's link to the same file as the template's, which is added if there is none. */
static struct tp_link *link_for(struct tp_map *map, const struct tp_template *base,
                                struct tp_error *err)
{
    char *wanted = tp_path_resolve(base->folder, base->link.source, err);
    struct tp_link *found = NULL;
    int32_t first = 1;
    bool sound = wanted != NULL;
    for (size_t i = 0; sound && !found && i < map->links.count; i++) {
        struct tp_link *link = &map->links.items[i];
        char *path = tp_path_resolve(map->folder, tp_or_empty(link->source), err);
        sound = path && (link->first < first || tp_link_end(map, link, &first, err));
        found = sound && strcmp(path, wanted) == 0 ? link : NULL;
        free(path);
    }
    if (sound && !found && (found = tp_map_add_link(map, err))) {
        found->first = first;
        found->source = wanted;
        return found;
    }
    free(wanted);
    return found;
}

static const struct tp_template *template_of(const struct tp_map *map, const struct tp_object *base)
{
    size_t i = 0;
    while (&map->templates.items[i]->object != base)
        i++;
    return map->templates.items[i];
}

static bool take_from_template(struct tp_map *map, struct tp_object *object, struct tp_error *err)
{
    struct tp_resolved resolved;
    if (!tp_object_resolve(map, object, &resolved, err))
        return false;
    const struct tp_template *base = template_of(map, resolved.base);
    const struct tp_properties *offered = &base->object.meta.properties;
    for (size_t i = offered->count; i-- > 0;)
        if (!tp_properties_find(&object->meta.properties, tp_or_empty(offered->items[i].name)) &&
            !copy_property(&object->meta.properties, &offered->items[i], base->folder, map->folder,
                           err))
            return false;
    if (object->tile != TP_EMPTY || !resolved.tile.tileset)
        return true;
    const struct tp_link *link = link_for(map, base, err);
    if (link)
        object->tile = (tp_tile)(link->first + resolved.tile.id) | resolved.tile.flips;
    return link != NULL;
}

static bool resolve_layers(struct tp_map *map, struct tp_error *err)
{
    int64_t layer_id = TP_MAX(map->next_layer_id, tp_map_free_layer_id(map));
    int64_t object_id = TP_MAX(map->next_object_id, tp_map_free_object_id(map));
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        if (layer->id == 0)
            layer->id = (int32_t)layer_id++;
        for (size_t j = 0; j < layer->objects.count; j++) {
            struct tp_object *object = &layer->objects.items[j];
            if (object->id == 0)
                object->id = (int32_t)object_id++;
            if (object->template_path && !take_from_template(map, object, err))
                return false;
        }
    }
    map->next_layer_id = (int32_t)layer_id;
    map->next_object_id = (int32_t)object_id;
    return TP_MAX(layer_id, object_id) <= INT32_MAX ||
           tp_fail(err, "no ids are left for the layers and objects that have none");
}

/* An image that cannot be read keeps the size that it was declared to have. */
static void measure(const struct tp_map *map, struct tp_image_ref *image)
{
    struct tp_size size;
    struct tp_error ignored;
    if (tp_image_is_given(image) && map->loader->measure_image(image, map->folder, &size, &ignored))
        image->size = size;
}

static bool resolve_link(struct tp_map *map, struct tp_link *link, struct tp_error *err)
{
    struct tp_tileset *tileset = tp_link_load(map, link, map->folder, err);
    if (!tileset ||
        (tileset->folder && !tp_tileset_rebase(tileset, tileset->folder, map->folder, err)))
        return false;
    free(tileset->folder);
    tileset->folder = NULL;
    for (size_t i = 0; i < tileset->entries.count; i++)
        measure(map, &tileset->entries.items[i].image);
    measure(map, &tileset->image);
    if (tileset->image.size.width <= 0)
        return true;

    const struct tp_size layout = tp_tileset_layout(tileset, tileset->image.size);
    if (!tp_check_size(layout, err))
        return tp_while(err, "the sheet of tileset \"%s\"", tp_or_empty(tileset->name));
    tileset->columns = layout.width;
    tileset->count = layout.width * layout.height;
    return true;
}

bool tp_export_resolve(struct tp_map *map, struct tp_error *err)
{
    bool sound = resolve_layers(map, err);
    for (size_t i = 0; sound && i < map->links.count; i++)
        sound = resolve_link(map, &map->links.items[i], err);
    return sound;
}

bool tp_expect_image_file(const struct tp_image_ref *image, struct tp_error *err)
{
    return image->source || !image->data ||
           tp_fail(err, "an image is held in the map itself, and this format needs a file") ||
           tp_hint(err, "save it as a PNG, and name that as the image");
}
