#include "model/copy.h"

#include <string.h>

static bool copy_meta(struct tp_meta *copy, const struct tp_meta *original, struct tp_error *err)
{
    bool sound = tp_set_text(&copy->comment, original->comment, err);
    for (size_t i = 0; sound && i < original->properties.count; i++) {
        sound = tp_properties_add_copy(&copy->properties, &original->properties.items[i], err);
        if (sound)
            copy->properties.items[i].inherited = original->properties.items[i].inherited;
    }
    for (size_t i = 0; sound && i < original->extras.count; i++) {
        const struct tp_extra *extra = &original->extras.items[i];
        sound = tp_meta_add_extra(copy, extra->kind, extra->path, extra->value, err);
    }
    return sound;
}

bool tp_thing_copy(const struct tp_schema *schema, void *copy, const void *original, size_t size,
                   struct tp_error *err)
{
    memcpy(copy, original, size);
    *(struct tp_meta *)copy =
        (struct tp_meta){ .stated = ((const struct tp_meta *)original)->stated };
    bool sound = true;
    for (const struct tp_field *field = schema->fields; field->name; field++)
        sound &= tp_field_own(field, copy, err);
    return sound && copy_meta(copy, original, err);
}

bool tp_object_copy(struct tp_object *copy, const struct tp_object *original, struct tp_error *err)
{
    return tp_thing_copy(&tp_object_schema, copy, original, sizeof *copy, err);
}

struct tp_layer *tp_layer_copy_empty(const struct tp_layer *original, struct tp_error *err)
{
    struct tp_layer bare = *original, *copy = tp_alloc(1, sizeof *copy, err);
    bare.parent = bare.cells = NULL;
    bare.area = (struct tp_rect){ 0 };
    bare.chunks.count = 0;
    memset(&bare.legend, 0, sizeof bare.legend);
    memset(&bare.objects, 0, sizeof bare.objects);
    memset(&bare.squares, 0, sizeof bare.squares);
    if (!copy || tp_thing_copy(&tp_layer_schema, copy, &bare, sizeof *copy, err))
        return copy;
    tp_layer_free(copy);
    return NULL;
}

bool tp_entry_copy(struct tp_entry *copy, const struct tp_entry *original, struct tp_error *err)
{
    const struct tp_layer *shapes = original->collision;
    bool sound = tp_thing_copy(&tp_entry_schema, copy, original, sizeof *copy, err);
    copy->collision = sound && shapes ? tp_layer_copy_empty(shapes, err) : NULL;
    sound = sound && (!shapes || copy->collision);
    for (size_t i = 0; sound && shapes && i < shapes->objects.count; i++) {
        struct tp_object *object = tp_layer_add_object(copy->collision, err);
        sound = object && tp_object_copy(object, &shapes->objects.items[i], err);
    }
    return sound;
}

static bool copy_terrain_set(struct tp_terrain_set *copy, const struct tp_terrain_set *original,
                             struct tp_error *err)
{
    bool sound = tp_thing_copy(&tp_terrain_set_schema, copy, original, sizeof *copy, err);
    memset(&copy->terrains, 0, sizeof copy->terrains);
    memset(&copy->fits, 0, sizeof copy->fits);
    for (size_t i = 0; sound && i < original->terrains.count; i++) {
        struct tp_terrain *terrain = tp_terrain_set_add(copy, err);
        sound = terrain && tp_thing_copy(&tp_terrain_schema, terrain, &original->terrains.items[i],
                                         sizeof *terrain, err);
    }
    for (size_t i = 0; sound && i < original->fits.count; i++)
        sound = tp_list_push(&copy->fits, original->fits.items[i], err);
    return sound;
}

struct tp_tileset *tp_tileset_copy(const struct tp_tileset *original, struct tp_error *err)
{
    struct tp_tileset bare = *original, *copy = tp_alloc(1, sizeof *copy, err);
    bare.folder = NULL;
    bare.entry_places = (struct tp_table){ 0 };
    bare.name_places = (struct tp_name_places){ 0 };
    memset(&bare.entries, 0, sizeof bare.entries);
    memset(&bare.terrain_sets, 0, sizeof bare.terrain_sets);
    bool sound = copy && tp_thing_copy(&tp_tileset_schema, copy, &bare, sizeof *copy, err) &&
                 tp_set_text(&copy->folder, original->folder, err);
    for (size_t i = 0; sound && i < original->entries.count; i++) {
        struct tp_entry *entry = tp_tileset_enter(copy, original->entries.items[i].id, err);
        sound = entry && tp_entry_copy(entry, &original->entries.items[i], err);
    }
    for (size_t i = 0; sound && i < original->terrain_sets.count; i++) {
        struct tp_terrain_set *set = tp_tileset_add_terrain_set(copy, err);
        sound = set && copy_terrain_set(set, &original->terrain_sets.items[i], err);
    }
    if (sound)
        return copy;
    tp_tileset_free(copy);
    return NULL;
}

bool tp_link_copy(struct tp_link *copy, const struct tp_link *original, struct tp_error *err)
{
    const bool sound = tp_thing_copy(&tp_link_schema, copy, original, sizeof *copy, err);
    copy->embedded_from = NULL;
    copy->tileset = sound && !original->source ? tp_tileset_copy(original->tileset, err) : NULL;
    return sound && (original->source || copy->tileset);
}
