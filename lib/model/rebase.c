/* Keeps a map's paths true when it moves to another folder. */
#include "base/path.h"
#include "base/text.h"
#include "model/action.h"
#include "model/object.h"
#include "model/visit.h"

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

static bool rebase_thing(const struct tp_schema *schema, void *thing, void *context)
{
    const struct move *move = context;
    for (const struct tp_field *field = schema->fields; field->name; field++) {
        void *slot = (char *)thing + field->offset;
        if (field->kind == TP_FIELD_PATH && !tp_path_rebase(slot, move->from, move->to, move->err))
            return false;
    }
    struct tp_properties *properties = &((struct tp_meta *)thing)->properties;
    if (schema == &tp_object_schema && tp_object_is_event(thing)) {
        struct tp_property *actions = tp_properties_find(properties, "do");
        if (actions->value && !tp_actions_rebase(&actions->value, move->from, move->to, move->err))
            return false;
    }
    return rebase_properties(properties, move);
}

bool tp_tileset_rebase(struct tp_tileset *tileset, const char *from, const char *to,
                       struct tp_error *err)
{
    return tp_tileset_visit(tileset, rebase_thing, &(struct move){ from, to, err });
}

bool tp_template_rebase(struct tp_template *loaded, const char *folder, struct tp_error *err)
{
    struct move move = { loaded->folder, folder, err };
    return rebase_thing(&tp_object_schema, &loaded->object, &move) &&
           rebase_thing(&tp_link_schema, &loaded->link, &move) &&
           tp_set_text(&loaded->folder, folder, err);
}

bool tp_map_rebase(struct tp_map *map, const char *folder, struct tp_error *err)
{
    if (strcmp(map->folder, folder) == 0)
        return true;
    for (size_t i = 0; i < map->templates.count; i++)
        if (!tp_template_rebase(map->templates.items[i], folder, err))
            return false;
    return tp_map_visit(map, rebase_thing, &(struct move){ map->folder, folder, err }) &&
           tp_set_text(&map->folder, folder, err);
}
