#include "edit/assign.h"

#include "base/nearest.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "edit/layers.h"
#include "edit/paint.h"
#include "model/attribute.h"
#include "model/batch.h"
#include "model/retarget.h"

static bool check_quantity(const struct tp_setting *setting, double *value, struct tp_error *err)
{
    if (tp_is_sides_attribute(setting->key))
        return tp_parse_sides(setting->value, value, err);
    if (!tp_parse_quantity(setting->value, value))
        return tp_fail(err, "found \"%s\", expected %s", setting->value,
                       tp_is_truth_attribute(setting->key) ? "true or false" : "a number");
    return *value >= 0 || !tp_is_known_attribute(setting->key) ||
           tp_fail(err, "found %s, expected 0 or more", setting->value);
}

static bool choose_type(const struct tp_property *old, const struct tp_setting *setting,
                        enum tp_type *type, struct tp_error *err)
{
    const enum tp_type seen = tp_type_of_spelling(setting->value);
    const bool keeps = old && !old->inherited && !tp_is_known_attribute(setting->key) &&
                       !(old->type == TP_TYPE_INT && seen == TP_TYPE_FLOAT);
    const bool stays_real = old && old->type == TP_TYPE_FLOAT && seen == TP_TYPE_INT;
    *type = keeps || stays_real ? old->type : seen;
    if (setting->typed)
        *type = setting->type;
    if (tp_type_accepts(*type, setting->value))
        return true;
    return tp_fail(err, "\"%s\" is not of the type %s", setting->value, tp_type_names[*type]) ||
           (!setting->typed && tp_hint(err, "to change its type, write %s:%s=%s", setting->key,
                                       tp_type_names[seen], setting->value));
}

static bool set_property(const struct tp_map *map, struct tp_properties *properties,
                         const struct tp_setting *setting, struct tp_error *err)
{
    enum tp_type type;
    if ((tp_is_known_attribute(setting->key) && !setting->typed &&
         !check_quantity(setting, &(double){ 0 }, err)) ||
        !choose_type(tp_properties_find(properties, setting->key), setting, &type, err))
        return false;
    struct tp_property *property =
        tp_properties_set(properties, setting->key, type, setting->value, err);
    return property &&
           (!setting->typed || tp_set_text(&property->custom_type, setting->custom_type, err)) &&
           (type != TP_TYPE_FILE ||
            tp_path_rebase(&property->value, setting->folder, map->folder, err));
}

/* Objects that sat exactly on cells stay on them when the grid changes shape. */
static void follow_grid(const struct tp_map *map, const struct tp_grid *old)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++) {
            struct tp_object *object = &map->layers.items[i]->objects.items[j];
            struct tp_rect cells;
            if (tp_object_placement(old, object, &cells))
                tp_object_place(&map->grid, object, cells);
        }
    }
}

static bool hint_at_property(const struct tp_setting *setting, struct tp_error *err)
{
    return tp_hint(err, "for a property of that name, state a type: %s:%s=%s", setting->key,
                   tp_type_names[tp_type_of_spelling(setting->value)], setting->value);
}

static bool set_field(struct tp_map *map, const struct tp_schema *schema,
                      const struct tp_field *field, void *thing, const struct tp_setting *setting,
                      struct tp_error *err)
{
    if (field->fixed)
        return tp_fail(err, "this field of a %s cannot be changed", schema->noun) ||
               hint_at_property(setting, err);
    char number[TP_TILE_SIZE];
    const char *value = setting->value;
    if (field->kind == TP_FIELD_TILE) {
        tp_tile tile;
        if (!tp_map_parse_tile(map, value, &tile, err))
            return false;
        tp_format_tile(number, tile);
        value = number;
    }
    const bool names = strcmp(field->name, "name") == 0;
    if ((names && schema == &tp_layer_schema && !tp_rename_layer(map, thing, value, err)) ||
        (names && schema == &tp_object_schema &&
         !tp_map_rename_in_actions(map, ((struct tp_object *)thing)->name, *value ? value : NULL,
                                   err)))
        return false;
    const struct tp_grid grid = map->grid;
    if (!tp_field_parse(schema, field, thing, value, err))
        return false;
    if (schema == &tp_tileset_schema)
        tp_map_forget_mentions(map);
    if (map->grid.orientation != grid.orientation && map->grid.hex_side == 0)
        map->grid.hex_side = tp_grid_usual_hex_side(&map->grid);
    if (thing == map)
        follow_grid(map, &grid);
    void *slot = (char *)thing + field->offset;
    return field->kind != TP_FIELD_PATH || tp_path_rebase(slot, setting->folder, map->folder, err);
}

static bool place_object(const struct tp_map *map, struct tp_object *object, const char *text,
                         struct tp_error *err)
{
    struct tp_rect cells;
    if (!tp_parse_cells(text, &cells, err))
        return false;
    tp_object_place(&map->grid, object, cells);
    return true;
}

/* A slip in a value that the tools act on would otherwise change nothing, and say nothing. */
static bool check_meaning(const struct tp_schema *schema, const struct tp_setting *setting,
                          struct tp_error *err)
{
    static const struct {
        const struct tp_schema *schema;
        const char *key, *words[5];
    } known[] = {
        { &tp_layer_schema, "role", { "collision", "overhead", "none" } },
        { &tp_map_schema, "empty", { "solid", "open" } },
        { &tp_map_schema, "wrap", { "x", "y", "xy", "none" } },
    };
    double opacity;
    for (size_t i = 0; i < TP_COUNT(known); i++)
        if (known[i].schema == schema && strcmp(known[i].key, setting->key) == 0)
            return tp_parse_word(setting->value, known[i].words, &(int){ 0 }, err);
    return strcmp(setting->key, "opacity") != 0 || !tp_parse_real(setting->value, &opacity) ||
           (schema != &tp_layer_schema && schema != &tp_object_schema) ||
           (opacity >= 0 && opacity <= 1) ||
           tp_fail(err, "found %s, expected a number from 0 to 1", setting->value);
}

/* Someone who types Tiled's name for a field most likely means the field. Tiles are spared, since
 * their tables often have a column named "type". */
static bool check_not_tiled(const struct tp_schema *schema, const void *thing,
                            const struct tp_setting *setting, struct tp_error *err)
{
    if (setting->typed || schema == &tp_entry_schema ||
        tp_properties_find(&((const struct tp_meta *)thing)->properties, setting->key))
        return true;
    for (const struct tp_field *field = schema->fields; field->name; field++)
        for (size_t i = 0; !field->tiled_element && i < field->parts; i++)
            if (tp_same_text(field->tiled[i], setting->key) && tp_field_applies(field, thing))
                return tp_fail(err, "what Tiled calls this is the %s's field \"%s\"", schema->noun,
                               field->name) ||
                       hint_at_property(setting, err);
    return true;
}

static bool take_away(struct tp_map *map, const struct tp_schema *schema, void *thing,
                      const char *key, struct tp_error *err)
{
    struct tp_meta *meta = thing;
    const struct tp_field *field = tp_field_find(schema, thing, key);
    struct tp_property *property = tp_properties_find(&meta->properties, key);
    if (property && property->inherited)
        return tp_fail(err, "%s: a built-in tile's own attributes can be set, but not taken away",
                       key);
    if (property || !field) {
        while ((property = tp_properties_find(&meta->properties, key)) && !property->inherited)
            tp_properties_remove(&meta->properties, property);
        return true;
    }
    struct tp_output usual = { 0 };
    tp_field_put(field, schema->defaults, &usual);
    const struct tp_setting setting = { key, tp_output_text(&usual, err), .folder = map->folder };
    const bool sound = setting.value && (set_field(map, schema, field, thing, &setting, err) ||
                                         tp_while(err, "%s", key));
    meta->stated &= ~tp_field_bit(schema, field);
    tp_output_release(&usual);
    return sound;
}

static bool give(struct tp_map *map, const struct tp_schema *schema, void *thing,
                 const struct tp_setting *setting, struct tp_error *err)
{
    const struct tp_field *field =
        setting->typed ? NULL : tp_field_find(schema, thing, setting->key);
    bool sound;
    if (!setting->typed && !check_meaning(schema, setting, err))
        sound = false;
    else if (schema == &tp_object_schema && !setting->typed && strcmp(setting->key, "at") == 0)
        sound = place_object(map, thing, setting->value, err);
    else if (field)
        sound = set_field(map, schema, field, thing, setting, err);
    else
        sound = check_not_tiled(schema, thing, setting, err) &&
                set_property(map, &((struct tp_meta *)thing)->properties, setting, err);
    return sound || tp_while(err, "%s", setting->key);
}

bool tp_assign(struct tp_map *map, const struct tp_schema *schema, void *thing,
               const struct tp_setting *setting, struct tp_error *err)
{
    return (setting->value ? give(map, schema, thing, setting, err)
                           : take_away(map, schema, thing, setting->key, err)) &&
           (schema != &tp_object_schema || tp_map_note_object(map, thing, err));
}

/* A tile's name, glyph and colour are properties, but the tools rely on their form. */
static bool check_tile_setting(struct tp_setting *setting, struct tp_error *err)
{
    const char *key = setting->key, *value = setting->value;
    uint32_t glyph;
    if (setting->typed || !value)
        return true;
    if (strcmp(key, "color") == 0 && !tp_type_accepts(TP_TYPE_COLOR, value))
        return tp_fail(err, "color: found \"%s\", expected #rrggbb or #aarrggbb", value);
    if (strcmp(key, "glyph") == 0 && (!*value || tp_scan_glyph(value, &glyph) != strlen(value)))
        return tp_fail(
            err, "glyph: found \"%s\", expected one character that is not a space or \"|\"", value);
    setting->typed =
        tp_word_index((const char *const[]){ "name", "glyph", "color", NULL }, key) >= 0;
    setting->type = strcmp(key, "color") == 0 ? TP_TYPE_COLOR : TP_TYPE_STRING;
    return true;
}

static bool assign_tile(struct tp_map *map, tp_tile tile, const struct tp_setting *setting,
                        struct tp_error *err)
{
    struct tp_setting checked = *setting;
    struct tp_located located;
    /* Taking away what is not there must not embed a tileset. */
    if (!setting->value && tp_map_locate_known(map, tile, &located, err) &&
        !(located.entry && (tp_properties_find(&located.entry->meta.properties, setting->key) ||
                            tp_field_find(&tp_entry_schema, located.entry, setting->key))))
        return true;
    struct tp_entry *entry =
        check_tile_setting(&checked, err) ? tp_map_own_entry(map, tile, err) : NULL;
    const struct tp_entry *namesake =
        entry && setting->value && strcmp(setting->key, "name") == 0
            ? tp_tileset_entry_named(tp_map_link_of(map, tile)->tileset, setting->value)
            : NULL;
    if (namesake && namesake != entry)
        return tp_fail(err, "name: the tile with id %d is named \"%s\" already", namesake->id,
                       setting->value);
    if (!entry || !tp_assign(map, &tp_entry_schema, entry, &checked, err))
        return false;
    tp_tileset_note_name(tp_map_link_of(map, tile)->tileset, entry);
    for (size_t i = 0; strcmp(setting->key, "glyph") == 0 && i < map->layers.count; i++)
        tp_layer_forget_glyphs(map->layers.items[i], tp_unflipped(tile));
    return true;
}

bool tp_assign_tile(struct tp_map *map, tp_tile tile, const struct tp_setting *setting,
                    struct tp_error *err)
{
    struct tp_setting own = *setting;
    const tp_tile plain = tp_unflipped(tile);
    own.key = tp_tile_attribute_name(own.key);
    if (strcmp(own.key, "name") != 0)
        return assign_tile(map, tile, &own, err);
    tp_map_forget_names(map);
    return tp_map_respell_tiles(map, plain, plain + 1, true, err) &&
           assign_tile(map, tile, &own, err) &&
           tp_map_respell_tiles(map, plain, plain + 1, false, err);
}

static struct tp_layer *data_layer(struct tp_map *map, const char *name, struct tp_error *err)
{
    struct tp_layer *layer = tp_map_layer_named(map, TP_LAYER_DATA, name);
    return layer ? layer : tp_map_add_layer(map, TP_LAYER_DATA, name, NULL, err);
}

bool tp_assign_cells(struct tp_map *map, struct tp_rect cells, const struct tp_setting *setting,
                     struct tp_error *err)
{
    double value = NAN;
    if (!setting->value && !tp_map_layer_named(map, TP_LAYER_DATA, setting->key))
        return true;
    if (setting->value && !check_quantity(setting, &value, err))
        return tp_while(err, "%s", setting->key);
    struct tp_layer *layer = data_layer(map, setting->key, err);
    if (!layer || !tp_paint_prepare(map, layer, &cells, err))
        return false;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++)
        for (int32_t x = cells.x; x < cells.x + cells.width; x++)
            if (!tp_layer_set_value(layer, tp_rect_index(layer->area, x, y), value, err))
                return false;
    return true;
}

static bool check_mark_name(const struct tp_map *map, const char *name, struct tp_error *err)
{
    if (!*name)
        return tp_fail(err, "an answer's layer needs a name");
    if (tp_is_known_attribute(name))
        return tp_fail(err, "a data layer named \"%s\" would decide that attribute of every cell",
                       name) ||
               tp_hint(err, "give the answer another name");
    for (size_t i = 0; i < map->layers.count; i++)
        if (tp_same_text(map->layers.items[i]->name, name) &&
            !tp_layer_expect(map->layers.items[i], TP_LAYER_DATA, err))
            return tp_hint(err, "give the answer another name");
    return true;
}

struct tp_layer *tp_start_mark(struct tp_map *map, const char *name, struct tp_rect area,
                               enum tp_numbers numbers, struct tp_error *err)
{
    struct tp_layer *layer = check_mark_name(map, name, err) ? data_layer(map, name, err) : NULL;
    if (!layer)
        return NULL;
    tp_free_all(layer->cells, layer->class_name);
    layer->class_name = NULL;
    layer->numbers = numbers;
    layer->digits = 0;
    return tp_map_allocate_cells(map, layer, area, err) ? layer : NULL;
}
