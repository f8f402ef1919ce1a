/* Keeps a map's paths true when it moves to another folder. */
#include "base/path.h"
#include "base/text.h"
#include "model/action.h"
#include "model/field.h"
#include "model/object.h"

struct move {
    const char *from, *to;
    struct tp_error *err;
};

static bool rebase_properties(struct tp_properties *properties, const struct move *move)
{
    for (size_t i = 0; i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        if (property->type == TP_TYPE_FILE &&
            !tp_path_rebase(&property->value, move->from, move->to, move->err))
            return false;
        if (!rebase_properties(&property->members, move))
            return false;
    }
    return true;
}

static bool rebase_thing(const struct tp_schema *schema, void *thing, const struct move *move)
{
    for (const struct tp_field *field = schema->fields; field->name; field++) {
        void *slot = (char *)thing + field->offset;
        if (field->kind == TP_FIELD_PATH && !tp_path_rebase(slot, move->from, move->to, move->err))
            return false;
    }
    return rebase_properties(&((struct tp_meta *)thing)->properties, move);
}

/* The map in "warp MAP X,Y" is a path like any other. */
static bool rebase_warps(char **actions, const struct move *move)
{
    struct tp_output respelled = { 0 };
    const char *copied = *actions;
    bool sound = true;
    struct tp_action action;
    for (const char *rest = *actions; sound && tp_action_next(&rest, &action);) {
        if (action.count != 3 || !tp_word_is(action.words[0], "warp"))
            continue;
        char *path = tp_word_text(action.words[1], move->err);
        sound = path && tp_path_rebase(&path, move->from, move->to, move->err);
        tp_put_bytes(&respelled, copied, (size_t)(action.words[1].start - copied));
        tp_put_word(&respelled, tp_or_empty(path));
        copied = action.words[1].end;
        free(path);
    }
    tp_put(&respelled, copied);
    const char *text = sound ? tp_output_text(&respelled, move->err) : NULL;
    sound = text && tp_set_text(actions, text, move->err);
    tp_output_release(&respelled);
    return sound;
}

static bool rebase_layer(struct tp_layer *layer, const struct move *move)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        struct tp_object *object = &layer->objects.items[i];
        struct tp_property *actions = tp_properties_find(&object->meta.properties, "do");
        if (!rebase_thing(&tp_object_schema, object, move) ||
            (tp_object_is_event(object) && actions->value && !rebase_warps(&actions->value, move)))
            return false;
    }
    for (size_t i = 0; i < layer->squares.count; i++)
        if (!rebase_thing(&tp_square_schema, &layer->squares.items[i], move))
            return false;
    return rebase_thing(&tp_layer_schema, layer, move);
}

bool tp_tileset_rebase(struct tp_tileset *tileset, const char *from, const char *to,
                       struct tp_error *err)
{
    const struct move move = { from, to, err };
    for (size_t i = 0; i < tileset->entries.count; i++) {
        struct tp_entry *entry = &tileset->entries.items[i];
        if (!rebase_thing(&tp_entry_schema, entry, &move) ||
            (entry->collision && !rebase_layer(entry->collision, &move)))
            return false;
    }
    for (size_t i = 0; i < tileset->terrain_sets.count; i++) {
        struct tp_terrain_set *set = &tileset->terrain_sets.items[i];
        if (!rebase_thing(&tp_terrain_set_schema, set, &move))
            return false;
        for (size_t j = 0; j < set->terrains.count; j++)
            if (!rebase_thing(&tp_terrain_schema, &set->terrains.items[j], &move))
                return false;
    }
    return rebase_thing(&tp_tileset_schema, tileset, &move);
}

bool tp_map_rebase(struct tp_map *map, const char *folder, struct tp_error *err)
{
    const struct move move = { map->folder, folder, err };
    if (strcmp(map->folder, folder) == 0)
        return true;
    for (size_t i = 0; i < map->links.count; i++) {
        struct tp_link *link = &map->links.items[i];
        if (link->source ? !rebase_thing(&tp_link_schema, link, &move)
                         : !tp_tileset_rebase(link->tileset, map->folder, folder, err))
            return false;
    }
    for (size_t i = 0; i < map->layers.count; i++)
        if (!rebase_layer(map->layers.items[i], &move))
            return false;
    return rebase_thing(&tp_map_schema, map, &move) && tp_set_text(&map->folder, folder, err);
}
