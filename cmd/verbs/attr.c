/* The verbs that set and get attributes. */
#include "verbs/attr.h"

#include "base/number.h"
#include "base/path.h"
#include "edit/tilesets.h"
#include "format/draft.h"
#include "format/property_json.h"
#include "model/attribute.h"
#include "model/cover.h"
#include "verbs/tools.h"
#include "verbs/walker.h"

/* What the options choose: a thing with a schema, tiles, or cells. */
struct subject {
    const struct tp_schema *schema;
    void *thing;
    tile_list tiles; /* free its items */
    struct tp_rect cells;
    struct tp_link *link;
    struct tp_found_object found;
};

static bool find_subject(struct tp_map *map, const struct attr_args *args, struct subject *subject,
                         struct tp_error *err)
{
    *subject = (struct subject){ .schema = &tp_map_schema, .thing = map };
    if (!!args->tile + !!args->tileset + !!args->layer + !!args->object + !!args->at > 1)
        return tp_fail(err, "give only one of --tile, --tileset, --layer, --object and --at");
    if (args->at)
        return tp_map_parse_cells(map, args->at, &subject->cells, err);
    if (args->tile)
        return parse_tiles(map, args->tile, &subject->tiles, err);
    if (args->tileset) {
        subject->schema = &tp_tileset_schema;
        subject->link = tp_find_tileset(map, args->tileset, err);
        subject->thing = subject->link ? tp_link_load(map, subject->link, map->folder, err) : NULL;
    } else if (args->layer) {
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

bool split_pair(char *pair, struct tp_setting *setting, struct tp_error *err)
{
    char *equals = strchr(pair, '=');
    if (equals) {
        *equals = '\0';
        setting->value = equals + 1;
    }
    setting->key = pair;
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

/* A setting with no value takes the attribute away. */
static bool assign(struct tp_map *map, const struct subject *subject,
                   const struct tp_setting *setting, struct tp_error *err)
{
    for (size_t i = 0; i < subject->tiles.count; i++)
        if (!tp_assign_tile(map, subject->tiles.items[i], setting, err))
            return false;
    if (subject->tiles.count > 0)
        return true;
    if (!tp_rect_is_empty(subject->cells))
        return tp_assign_cells(map, subject->cells, setting, err);
    return (!subject->link || tp_link_embed(map, subject->link, err)) &&
           tp_assign(map, subject->schema, subject->thing, setting, err);
}

static bool set(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct attr_args *args = parsed;
    struct subject subject = { 0 };
    char *folder = tp_folder_named(".", err);
    bool sound = folder && find_subject(map, args, &subject, err);
    for (size_t i = 0; sound && i < args->pairs.count; i++) {
        struct tp_setting setting = { .folder = folder };
        char *copy = tp_copy_text(args->pairs.items[i], strlen(args->pairs.items[i]), err);
        sound = copy && split_pair(copy, &setting, err) && assign(map, &subject, &setting, err);
        free(copy);
    }
    tp_free_all(folder, subject.tiles.items);
    return sound;
}

static bool unset(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct attr_args *args = parsed;
    struct subject subject;
    const bool sound = find_subject(map, args, &subject, err) &&
                       assign(map, &subject, &(struct tp_setting){ .key = args->key }, err);
    free(subject.tiles.items);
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
    const struct tp_viewpoint anyone = { .stock = stock_for(reply, err) };
    struct tp_attribute *attribute =
        anyone.stock ? tp_attribute_open_for(map, key, anyone, err) : NULL;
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

/* A thing as it is read: an object with its template and its tile, or a tile that may have no
 * entry. */
struct view {
    const struct tp_schema *schema;
    const void *thing;
    const char *folder;
    struct tp_resolved resolved;
    struct tp_entry blank;
};

static bool view_of(struct tp_map *map, const struct subject *subject, size_t tile,
                    struct view *view, struct tp_error *err)
{
    struct tp_located located;
    *view = (struct view){ subject->schema, subject->thing,
                           subject->link ? tp_tileset_folder(map, subject->thing) : map->folder,
                           .blank = *(const struct tp_entry *)tp_entry_schema.defaults };
    if (subject->found.object)
        view->thing = &view->resolved.object;
    if (subject->tiles.count == 0)
        return !subject->found.object ||
               tp_object_resolve(map, subject->thing, &view->resolved, err);
    if (!tp_map_locate_known(map, subject->tiles.items[tile], &located, err))
        return false;
    view->blank.id = located.id;
    view->schema = &tp_entry_schema;
    view->thing = located.entry ? located.entry : &view->blank;
    view->folder = tp_tileset_folder(map, located.tileset);
    return true;
}

static const struct tp_property *property_in(const struct view *view, const char *key)
{
    return view->thing == &view->resolved.object
               ? tp_resolved_property(&view->resolved, key)
               : tp_properties_find(&((const struct tp_meta *)view->thing)->properties, key);
}

/* With several tiles, each has a line even if it has no value. */
static bool get_one(struct tp_map *map, const struct subject *subject, size_t tile, const char *key,
                    struct cli_reply *reply, struct tp_error *err)
{
    struct view view;
    if (!view_of(map, subject, tile, &view, err))
        return false;
    const struct tp_property *property = property_in(&view, key);
    const struct tp_field *field = tp_field_find(view.schema, view.thing, key);
    if (field)
        return print_field(field, view.thing, view.folder, reply, err);
    if (subject->found.object && !property && strcmp(key, "at") == 0)
        return get_place(map, subject, &view.resolved, reply);
    reply->no |= !property;
    tp_put(reply->out, property || subject->tiles.count <= 1 ? "" : reply->json ? "null\n" : "\n");
    return !property || print_property(*property, view.folder, reply, err);
}

static bool get(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err)
{
    const struct attr_args *args = parsed;
    struct subject subject;
    bool sound = find_subject(map, args, &subject, err) &&
                 (!args->at || get_cell(map, subject.cells, args->key, reply, err));
    for (size_t i = 0; sound && !args->at && i < TP_MAX(subject.tiles.count, 1); i++)
        sound = get_one(map, &subject, i,
                        args->tile ? tp_tile_attribute_name(args->key) : args->key, reply, err);
    free(subject.tiles.items);
    return sound;
}

/* Begins a row, whose value is then printed as "get" would print it. */
static void begin_row(struct record *record, const char *tile, const char *key, const char *type)
{
    if (tile)
        record_text(record, "tile", tile);
    record_text(record, "name", key);
    record_text(record, "type", type);
    tp_put(record->out, record->json ? ",\"value\":" : "\t");
}

static bool end_row(struct record *record, bool sound)
{
    record->out->size -=
        sound && !record->out->failure; /* its line end, which is still in the buffer */
    record_end_row(record);
    return sound;
}

static bool list_thing(const struct view *view, const char *tile, struct record *record,
                       struct cli_reply *reply, struct tp_error *err)
{
    const struct tp_meta *metas[] = { view->thing,
                                      view->resolved.base ? &view->resolved.base->meta : NULL,
                                      view->resolved.tile.entry ? &view->resolved.tile.entry->meta
                                                                : NULL };
    bool sound = true;
    for (const struct tp_field *field = view->schema->fields; sound && field->name; field++) {
        if (!tp_field_applies(field, view->thing) ||
            tp_field_is_default(view->schema, field, view->thing) ||
            (field->headed && field->fixed))
            continue;
        begin_row(record, tile, field->name, "field");
        sound = end_row(record, print_field(field, view->thing, view->folder, reply, err));
    }
    for (size_t i = 0; i < TP_COUNT(metas); i++) {
        for (size_t j = 0; sound && metas[i] && j < metas[i]->properties.count; j++) {
            const struct tp_property *property = &metas[i]->properties.items[j];
            if (property_in(view, tp_or_empty(property->name)) != property)
                continue;
            begin_row(record, tile, property->name, tp_type_names[property->type]);
            sound = end_row(record, print_property(*property, view->folder, reply, err));
        }
    }
    return sound;
}

static bool list_cell(struct tp_map *map, struct tp_rect cell, struct record *record,
                      struct cli_reply *reply, struct tp_error *err)
{
    static const char *const known[] = { "cost", "solid", "opaque", NULL };
    bool sound = true;
    for (size_t i = 0; sound && i < TP_COUNT(known) - 1 + map->layers.count; i++) {
        const struct tp_layer *layer =
            i < TP_COUNT(known) - 1 ? NULL : map->layers.items[i + 1 - TP_COUNT(known)];
        const char *key = layer ? tp_or_empty(layer->name) : known[i];
        if (layer && (layer != tp_map_layer_named(map, TP_LAYER_DATA, key) ||
                      tp_word_index(known, key) >= 0 ||
                      isnan(tp_cell_value(layer, (struct tp_point){ cell.x, cell.y }))))
            continue;
        begin_row(record, NULL, key,
                  tp_type_names[tp_is_truth_attribute(key) ? TP_TYPE_BOOL : TP_TYPE_FLOAT]);
        sound = end_row(record, get_cell(map, cell, key, reply, err));
    }
    return sound;
}

static bool list(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    const struct attr_args *args = parsed;
    struct subject subject;
    struct tp_output rows = { 0 };
    struct cli_reply draft = { .out = &rows, .json = reply->json };
    struct record record = record_begin(&draft);
    bool sound = find_subject(map, args, &subject, err) &&
                 (!args->at || list_cell(map, subject.cells, &record, &draft, err));
    for (size_t i = 0; sound && !args->at && i < TP_MAX(subject.tiles.count, 1); i++) {
        struct view view;
        char *tile = NULL;
        sound = (subject.tiles.count <= 1 ||
                 (tile = tp_map_spell_tile(map, subject.tiles.items[i], err))) &&
                view_of(map, &subject, i, &view, err) &&
                list_thing(&view, tile, &record, &draft, err);
        free(tile);
    }
    record_end(&record);
    sound = sound && tp_draft_send(&rows, reply->out, err);
    tp_output_release(&rows);
    free(subject.tiles.items);
    return sound;
}

/* clang-format off */
static const struct cli_option animate_options[] = {
    { .name = "duration", .help = "milliseconds for a frame that does not say",
      .value = CLI_INT(struct attr_args, duration, "MS", 1, INT32_MAX, "100") },
    { 0 }
};

static const struct cli_verb verbs[] = {
    { .name = "set", .run = set, .batches = true,
      .help = "set attributes; KEY:TYPE=VALUE states a type",
      .args = { CLI_PAIRS(struct attr_args, pairs) } },
    { .name = "get", .ask = get, .help = "print an attribute, or exit with 1 if it is not set",
      .args = { CLI_TEXT(struct attr_args, key, "KEY") } },
    { .name = "unset", .run = unset, .batches = true,
      .help = "remove a property, or put a field back to its default",
      .args = { CLI_TEXT(struct attr_args, key, "KEY") } },
    { .name = "list", .ask = list, .help = "\"name type value\" for each attribute that is set" },
    { .name = "export", .ask = attr_export, .exports = true,
      .help = "write a table of tiles against attributes, as CSV" },
    { .name = "import", .run = attr_import, .help = "set tiles' attributes from such a table",
      .args = { CLI_TEXT(struct attr_args, file, "TABLE") } },
    { .name = "animate", .run = attr_animate, .options = animate_options,
      .help = "give a tile frames, as in 'a@200,b,c', or none",
      .args = { CLI_TEXT(struct attr_args, key, "TILE"), CLI_TEXT(struct attr_args, frames, "FRAMES") } },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "tile", .help = "of this tile, a range such as 3-9, or TILESET:*",
      .value = CLI_TEXT(struct attr_args, tile, "TILES") },
    { .name = "tileset", .help = "of this tileset itself",
      .value = CLI_TEXT(struct attr_args, tileset, "NAME") },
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
