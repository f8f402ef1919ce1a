/* Ogmo's entities and decals as objects, and its values as properties. */
#include "base/path.h"
#include "base/text.h"
#include "format/ogmo.h"

enum { MISSING_SIDE = 32 }; /* of a decal whose image cannot be read, as in the editor */

/* Adds the kind of each value, such as "Float", to an object under the value's name. */
static bool index_kinds(json_t *kinds, const json_t *templates, struct tp_error *err)
{
    for (size_t i = 0; i < json_array_size(templates); i++) {
        const json_t *template = json_array_get(templates, i);
        const char *name = json_string_value(json_object_get(template, "name"));
        json_t *kind = json_object_get(template, "definition");
        if (name && kind && json_object_set(kinds, name, kind) != 0)
            return tp_fail_memory(err);
    }
    return true;
}

/* A path starts from the project's folder after "proj:", and from the level's after "lvl:". */
static bool add_path(const struct tp_ogmo_level *level, struct tp_properties *properties,
                     const char *name, const char *text, struct tp_error *err)
{
    const bool from_project = tp_starts_with(text, "proj:");
    const char *path = from_project || tp_starts_with(text, "lvl:") ? strchr(text, ':') + 1 : text;
    struct tp_property *property =
        tp_properties_add(properties, name, TP_TYPE_FILE, *path ? path : NULL, err);
    return property && (!from_project || tp_path_rebase(&property->value, level->project.folder,
                                                        level->import.map->folder, err));
}

static bool add_value(const struct tp_ogmo_level *level, struct tp_properties *properties,
                      const struct tp_spot *value, const char *kind, struct tp_error *err)
{
    const char *text = json_string_value(value->value);
    struct tp_color color;
    if (tp_same_text(kind, "Color") && tp_ogmo_parse_color(text, &color))
        return tp_import_color(properties, value->key, color, err);
    if (tp_same_text(kind, "Filepath") && text)
        return add_path(level, properties, value->key, text, err);
    const enum tp_type type = tp_same_text(kind, "Float") ? TP_TYPE_FLOAT : TP_TYPE_STRING;
    return !value->value || tp_import_property(properties, value->key, type, value, err);
}

bool tp_ogmo_read_values(const struct tp_ogmo_level *level, const struct tp_spot *owner,
                         const json_t *templates, struct tp_properties *properties,
                         struct tp_error *err)
{
    const struct tp_spot values = tp_spot_member(owner, "values");
    if (!json_is_object(values.value))
        return !values.value || tp_spot_fail(&values, "an object", err);
    json_t *kinds = json_object();
    bool sound = kinds ? index_kinds(kinds, templates, err) : tp_fail_memory(err);
    for (void *at = json_object_iter(values.value); sound && at;
         at = json_object_iter_next(values.value, at)) {
        const struct tp_spot value = tp_spot_member(&values, json_object_iter_key(at));
        const char *kind = json_string_value(json_object_get(kinds, value.key));
        sound = add_value(level, properties, &value, kind, err);
    }
    json_decref(kinds);
    return sound;
}

/* A box that is placed by, and turns about, its origin. */
struct pose {
    struct tp_vector position, size;
    struct tp_vector origin; /* from the top-left corner */
    double rotation;
    tp_tile tile;
};

static struct tp_object *add_posed(const struct tp_ogmo_level *level, struct tp_layer *layer,
                                   const struct pose *pose, struct tp_error *err)
{
    const struct tp_vector corner = { -pose->origin.x, -pose->origin.y };
    struct tp_object *object = tp_import_object(layer, pose->tile, corner, pose->size, err);
    if (!object)
        return NULL;
    /* An object turns about its own position, which therefore swings around the origin. */
    object->rotation = level->project.in_radians ? pose->rotation * 180 / M_PI : pose->rotation;
    const struct tp_vector turn = tp_turn_by(object->rotation), arm = object->position;
    object->position = (struct tp_vector){ pose->position.x + arm.x * turn.x - arm.y * turn.y,
                                           pose->position.y + arm.x * turn.y + arm.y * turn.x };
    return object;
}

static bool read_place(const struct tp_spot *spot, struct pose *pose, struct tp_error *err)
{
    return tp_take(spot, err, TP_NEEDED("x", &pose->position.x), TP_NEEDED("y", &pose->position.y),
                   TP_OPTIONAL("originX", &pose->origin.x), TP_OPTIONAL("originY", &pose->origin.y),
                   TP_OPTIONAL("rotation", &pose->rotation));
}

/* The image is in a folder below the project's, or "" for that one itself. */
static bool find_texture(struct tp_ogmo_level *level, const char *folder, const char *name,
                         tp_tile *tile, struct tp_size *size, struct tp_error *err)
{
    char *path = NULL;
    const bool sound =
        tp_append_text(&path, folder, err) && tp_append_text(&path, *folder ? "/" : "", err) &&
        tp_append_text(&path, name, err) &&
        tp_path_rebase(&path, level->project.folder, level->import.map->folder, err) &&
        tp_import_picture(&level->import, path, tile, size, err);
    free(path);
    return sound;
}

static bool read_entity_pose(struct tp_ogmo_level *level, const struct tp_spot *spot,
                             const struct tp_spot *template, struct pose *pose,
                             struct tp_error *err)
{
    const char *texture = "";
    bool across = false, down = false;
    if (!tp_take(template, err, TP_OPTIONAL("size", &pose->size),
                 TP_OPTIONAL("origin", &pose->origin), TP_OPTIONAL("texture", &texture)))
        return tp_ogmo_blame_project(&level->project, err);
    if (!read_place(spot, pose, err) ||
        !tp_take(spot, err, TP_OPTIONAL("width", &pose->size.x),
                 TP_OPTIONAL("height", &pose->size.y), TP_OPTIONAL("flippedX", &across),
                 TP_OPTIONAL("flippedY", &down)) ||
        (*texture && !find_texture(level, "", texture, &pose->tile, &(struct tp_size){ 0 }, err)))
        return false;
    pose->tile |= *texture ? tp_mirrors(across, down) : 0;
    return true;
}

static bool read_entity(struct tp_ogmo_level *level, struct tp_layer *layer,
                        const struct tp_spot *spot, struct tp_error *err)
{
    struct tp_spot template;
    struct pose pose = { 0 };
    struct tp_object *object;
    if (!tp_ogmo_look_up(&level->project.entities, spot, "name", &template, err) ||
        !read_entity_pose(level, spot, &template, &pose, err) ||
        !(object = add_posed(level, layer, &pose, err)))
        return false;
    const char *name = json_string_value(json_object_get(spot->value, "name"));
    const struct tp_spot color = tp_spot_member(spot, "color");
    struct tp_properties *properties = &object->meta.properties;
    return tp_set_text(&object->name, name, err) && tp_set_text(&object->class_name, name, err) &&
           tp_import_member(properties, spot, "flippedX", err) &&
           tp_import_member(properties, spot, "flippedY", err) &&
           tp_import_member(properties, spot, "nodes", err) &&
           add_value(level, properties, &color, "Color", err) &&
           tp_ogmo_read_values(level, spot, json_object_get(template.value, "values"), properties,
                               err);
}

static bool read_decal(struct tp_ogmo_level *level, struct tp_layer *layer,
                       const struct tp_spot *layer_template, const struct tp_spot *spot,
                       struct tp_error *err)
{
    struct pose pose = { .origin = { 0.5, 0.5 } }; /* a decal states it as a fraction */
    struct tp_vector scale = { 1, 1 };
    struct tp_size size = { MISSING_SIDE, MISSING_SIDE };
    const char *folder = "", *texture = "";
    if (!tp_take(layer_template, err, TP_OPTIONAL("folder", &folder)))
        return tp_ogmo_blame_project(&level->project, err);
    if (!read_place(spot, &pose, err) ||
        !tp_take(spot, err, TP_NEEDED("texture", &texture), TP_OPTIONAL("scaleX", &scale.x),
                 TP_OPTIONAL("scaleY", &scale.y)) ||
        !find_texture(level, folder, texture, &pose.tile, &size, err))
        return false;
    pose.tile |= tp_mirrors(scale.x < 0, scale.y < 0);
    pose.size = (struct tp_vector){ size.width * fabs(scale.x), size.height * fabs(scale.y) };
    pose.origin.x = pose.size.x * (scale.x < 0 ? 1 - pose.origin.x : pose.origin.x);
    pose.origin.y = pose.size.y * (scale.y < 0 ? 1 - pose.origin.y : pose.origin.y);
    struct tp_object *object = add_posed(level, layer, &pose, err);
    return object &&
           tp_ogmo_read_values(level, spot, json_object_get(layer_template->value, "values"),
                               &object->meta.properties, err);
}

bool tp_ogmo_read_objects(struct tp_ogmo_level *level, const struct tp_spot *spot, const char *name,
                          struct tp_error *err)
{
    const struct tp_layer_style style = tp_plain_style(name);
    struct tp_spot entities, decals, template;
    struct tp_layer *layer = NULL;
    bool sound =
        tp_take(spot, err, TP_OPTIONAL("entities", &entities), TP_OPTIONAL("decals", &decals)) &&
        tp_ogmo_look_up(&level->project.layers, spot, "name", &template, err) &&
        (layer = tp_import_layer(&level->import, TP_LAYER_OBJECTS, &style, "", err));
    for (size_t i = 0; sound && i < tp_spot_count(&entities); i++) {
        const struct tp_spot entity = tp_spot_item(&entities, i);
        sound = read_entity(level, layer, &entity, err);
    }
    for (size_t i = 0; sound && i < tp_spot_count(&decals); i++) {
        const struct tp_spot decal = tp_spot_item(&decals, i);
        sound = read_decal(level, layer, &template, &decal, err);
    }
    return sound;
}
