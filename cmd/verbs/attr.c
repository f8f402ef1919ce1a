/* The verbs that set and get attributes. */
#include "base/number.h"
#include "base/path.h"
#include "edit/assign.h"
#include "format/property_json.h"
#include "model/attribute.h"
#include "model/cover.h"
#include "verbs/tools.h"

struct attr_args {
    const char *tile, *layer, *object, *at; /* at most one; with none, the map is meant */
    struct tp_strings pairs;
    const char *key;
};

/* What the options choose: a thing with a schema, a tile, or cells. */
struct subject {
    const struct tp_schema *schema;
    void *thing;
    tp_tile tile;
    struct tp_rect cells;
    struct tp_found_object found;
};

static bool find_subject(struct tp_map *map, const struct attr_args *args, struct subject *subject,
                         struct tp_error *err)
{
    *subject = (struct subject){ .schema = &tp_map_schema, .thing = map };
    if (!!args->tile + !!args->layer + !!args->object + !!args->at > 1)
        return tp_fail(err, "give only one of --tile, --layer, --object and --at");
    if (args->at)
        return tp_map_parse_cells(map, args->at, &subject->cells, err);
    if (args->tile)
        return tp_map_parse_tile(map, args->tile, &subject->tile, err) &&
               (subject->tile != TP_EMPTY || tp_fail(err, "0 is an empty cell, and not a tile"));
    if (args->layer) {
        subject->schema = &tp_layer_schema;
        subject->thing = tp_map_find_layer(map, args->layer, err);
    } else if (args->object) {
        subject->schema = &tp_object_schema;
        subject->thing = tp_map_find_object(map, args->object, &subject->found, err)
                             ? subject->found.object
                             : NULL;
    }
    return subject->thing != NULL;
}

/* Takes "KEY=VALUE", "KEY:TYPE=VALUE" or "KEY:TYPE:CUSTOM=VALUE" apart where it lies. A colon that
 * no type follows is part of the key. */
static bool split_pair(char *pair, struct tp_setting *setting, struct tp_error *err)
{
    char *equals = strchr(pair, '=');
    *equals = '\0';
    setting->key = pair;
    setting->value = equals + 1;
    for (char *colon = strchr(pair, ':'); colon && !setting->typed;
         colon = strchr(colon + 1, ':')) {
        const size_t length = strcspn(colon + 1, ":");
        for (size_t type = 0; tp_type_names[type]; type++) {
            if (strlen(tp_type_names[type]) != length ||
                !tp_starts_with(colon + 1, tp_type_names[type]))
                continue;
            setting->typed = true;
            setting->type = (enum tp_type)type;
            setting->custom_type = colon[1 + length] ? colon + 2 + length : NULL;
            *colon = '\0';
        }
    }
    return *setting->key || tp_fail(err, "an attribute needs a name before its \"=\"");
}

static bool set_one(struct tp_map *map, const struct subject *subject, const char *pair,
                    const char *folder, struct tp_error *err)
{
    struct tp_setting setting = { .folder = folder };
    char *copy = tp_copy_text(pair, strlen(pair), err);
    bool sound = copy && split_pair(copy, &setting, err);
    if (sound && subject->tile != TP_EMPTY)
        sound = tp_assign_tile(map, subject->tile, &setting, err);
    else if (sound && !tp_rect_is_empty(subject->cells))
        sound = tp_assign_cells(map, subject->cells, &setting, err);
    else if (sound)
        sound = tp_assign(map, subject->schema, subject->thing, &setting, err);
    free(copy);
    return sound;
}

static bool set(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct attr_args *args = parsed;
    struct subject subject;
    char *folder = tp_folder_named(".", err);
    bool sound = folder && find_subject(map, args, &subject, err);
    for (size_t i = 0; sound && i < args->pairs.count; i++)
        sound = set_one(map, &subject, args->pairs.items[i], folder, err);
    free(folder);
    return sound;
}

/* A path is printed as it would be typed here, so that another command can open it. */
static bool print_property(struct tp_property property, const char *folder, struct cli_reply *reply,
                           struct tp_error *err)
{
    char *here = NULL, *path = NULL;
    if (property.type == TP_TYPE_FILE) {
        if (!(here = tp_folder_named(".", err)) || !tp_set_text(&path, property.value, err) ||
            !tp_path_rebase(&path, folder, here, err)) {
            free(here);
            free(path);
            return false;
        }
        property.value = path;
    }
    if (reply->json || tp_type_has_members(property.type))
        tp_put_property_json(reply->out, &property);
    else
        tp_put_escaped(reply->out, tp_or_empty(property.value), "\\");
    tp_put_char(reply->out, '\n');
    free(here);
    free(path);
    return true;
}

static bool print_field(const struct tp_field *field, const void *thing, const char *folder,
                        struct cli_reply *reply, struct tp_error *err)
{
    static const enum tp_type types[] = {
        [TP_FIELD_BOOL] = TP_TYPE_BOOL,  [TP_FIELD_INT] = TP_TYPE_INT,
        [TP_FIELD_REAL] = TP_TYPE_FLOAT, [TP_FIELD_TILE] = TP_TYPE_INT,
        [TP_FIELD_PATH] = TP_TYPE_FILE,
    };
    struct tp_output text = { 0 };
    tp_field_put(field, thing, &text);
    const struct tp_property value = { .type = types[field->kind],
                                       .value = tp_output_text(&text, err) };
    const bool sound = value.value && print_property(value, folder, reply, err);
    tp_output_release(&text);
    return sound;
}

static bool get_cell(struct tp_map *map, struct tp_rect cells, const char *key,
                     struct cli_reply *reply, struct tp_error *err)
{
    if (tp_rect_count(cells) > 1)
        return tp_fail(err, "get reads one cell, not a rectangle");
    const struct tp_rect bounds = tp_rect_of_size(map->grid.size);
    if (!map->infinite && !tp_rect_contains(bounds, cells))
        return tp_fail_outside(cells, bounds, err);
    double value;
    struct tp_attribute *attribute = tp_attribute_open(map, key, err);
    const bool sound = attribute && tp_attribute_read(attribute, cells, &value, err);
    tp_attribute_close(attribute);
    if (!sound)
        return false;
    if (isnan(value))
        reply->no = true;
    else if (tp_is_truth_attribute(key))
        tp_put(reply->out, value != 0 ? "true" : "false");
    else
        tp_put_real(reply->out, value);
    tp_put(reply->out, isnan(value) ? "" : "\n");
    return true;
}

static bool get_place(struct tp_map *map, const struct subject *subject,
                      const struct tp_resolved *resolved, struct cli_reply *reply)
{
    const struct tp_point cell = tp_cover_of(map, subject->found.layer, resolved).middle;
    const char *quote = reply->json ? "\"" : "";
    struct tp_rect cells;
    tp_put(reply->out, quote);
    if (tp_object_placement(&map->grid, subject->found.object, &cells) && tp_rect_count(cells) > 1)
        tp_put_format(reply->out, "%d,%d,%d,%d", cells.x, cells.y, cells.width, cells.height);
    else
        tp_put_format(reply->out, "%d,%d", cell.x, cell.y);
    tp_put_format(reply->out, "%s\n", quote);
    return true;
}

static bool get(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err)
{
    const struct attr_args *args = parsed;
    struct subject subject;
    if (!find_subject(map, args, &subject, err))
        return false;
    if (args->at)
        return get_cell(map, subject.cells, args->key, reply, err);

    const char *folder = map->folder;
    struct tp_resolved resolved;
    struct tp_entry blank = *(const struct tp_entry *)tp_entry_schema.defaults;
    if (args->tile) {
        struct tp_located tile;
        if (!tp_map_locate_known(map, subject.tile, &tile, err))
            return false;
        blank.id = tile.id;
        subject = (struct subject){ .schema = &tp_entry_schema,
                                    .thing = tile.entry ? tile.entry : &blank };
        folder = tp_tileset_folder(map, tile.tileset);
    } else if (args->object) {
        if (!tp_object_resolve(map, subject.thing, &resolved, err))
            return false;
        subject.thing = &resolved.object;
    }

    const struct tp_property *property =
        args->object
            ? tp_resolved_property(&resolved, args->key)
            : tp_properties_find(&((struct tp_meta *)subject.thing)->properties, args->key);
    const struct tp_field *field = tp_field_find(subject.schema, subject.thing, args->key);
    if (field)
        return print_field(field, subject.thing, folder, reply, err);
    if (args->object && !property && strcmp(args->key, "at") == 0)
        return get_place(map, &subject, &resolved, reply);
    reply->no |= !property;
    return !property || print_property(*property, folder, reply, err);
}

/* clang-format off */
static const struct cli_verb verbs[] = {
    { .name = "set", .run = set, .help = "set attributes; KEY:TYPE=VALUE states a type",
      .args = { CLI_PAIRS(struct attr_args, pairs) } },
    { .name = "get", .ask = get, .help = "print an attribute, or exit with 1 if it is not set",
      .args = { CLI_TEXT(struct attr_args, key, "KEY") } },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "tile", .help = "of this tile, rather than of the map",
      .value = CLI_TEXT(struct attr_args, tile, "TILE") },
    { .name = "layer", .letter = 'l', .help = "of this layer",
      .value = CLI_TEXT(struct attr_args, layer, "LAYER") },
    { .name = "object", .help = "of this object",
      .value = CLI_TEXT(struct attr_args, object, "NAME") },
    { .name = "at", .help = "of these cells",
      .value = CLI_TEXT(struct attr_args, at, "X,Y[,W,H]") },
    { 0 }
};

const struct cli_tool attr_tool = {
    .name = "mapattr", .summary = "set and get the attributes of tiles, cells, layers and objects",
    .example = "mapnew 8x8 --fill swamp | mapattr set --tile swamp cost=6 > bog.map\n"
               "mapattr get --at 3,3 cost bog.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct attr_args),
};
/* clang-format on */
