/* Writes the statements of the text format. */
#include "base/number.h"
#include "base/text.h"
#include "format/text.h"
#include "model/object.h"

struct writer {
    const struct tp_map *map;
    enum tp_text_extent extent;
    struct tp_output *out;
    struct tp_output value; /* a field's, while it is decided whether to quote it */
    struct tp_glyphs glyphs;
    struct tp_table names; /* tiles by the hash of their name; TP_EMPTY for a shared name */
    struct tp_error *err;
};

void tp_text_put_comment(struct tp_output *out, const char *comment)
{
    for (const char *at = tp_or_empty(comment); *at;) {
        uint32_t code;
        const size_t length = tp_larger(tp_utf8_decode(at, &code), 1);
        if ((tp_is_control(code) && code != '\n' && code != '\t') || (code >= 0x80 && length == 1))
            tp_put_format(out, "\\u%04x", code);
        else
            tp_put_bytes(out, at, length);
        at += length;
    }
}

static void begin(struct writer *writer, const char *comment, const char *keyword)
{
    tp_text_put_comment(writer->out, comment);
    tp_put(writer->out, keyword);
}

/* A name can stand for its tile if it cannot be taken for a number, an id, flips or quoting. */
static bool is_plain_name(const char *name)
{
    return name && *name && !strchr("0123456789-", *name) && !name[strcspn(name, ":+ \"#=")];
}

static bool gather_names(struct writer *writer, const struct tp_link *link)
{
    for (size_t i = 0; i < link->tileset->entries.count; i++) {
        const struct tp_entry *entry = &link->tileset->entries.items[i];
        const char *name = tp_properties_text(&entry->meta.properties, "name");
        if (!is_plain_name(name))
            continue;
        const uint64_t key = tp_hash(name, strlen(name));
        const bool shared = tp_table_get(&writer->names, key) != TP_ABSENT;
        if (!tp_table_put(&writer->names, key,
                          shared ? TP_EMPTY : (tp_tile)(link->first + entry->id), writer->err))
            return false;
    }
    return true;
}

/* Leaves the tile's name or number, and its flips, in `writer->value`. */
static void spell_tile(struct writer *writer, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(writer->map, tile);
    const struct tp_entry *entry =
        link && !link->source
            ? tp_tileset_entry(link->tileset, (int32_t)tp_unflipped(tile) - link->first)
            : NULL;
    const char *name = entry ? tp_properties_text(&entry->meta.properties, "name") : NULL;
    char flips[TP_FLIPS_SIZE];
    if (name && tp_table_get(&writer->names, tp_hash(name, strlen(name))) == tp_unflipped(tile))
        tp_put(&writer->value, name);
    else
        tp_put_int(&writer->value, tp_unflipped(tile));
    tp_put_bytes(&writer->value, flips, tp_format_flips(flips, tile));
}

/* Running out of memory here is reported at the end, when `value` is flushed. */
static const char *take_value(struct writer *writer)
{
    const char *text = tp_output_text(&writer->value, writer->err);
    writer->value.size = 0;
    return tp_or_empty(text);
}

/* Writes the fields that differ from their defaults, and those in `forced` that do not. */
static void put_fields(struct writer *writer, const struct tp_schema *schema, const void *thing,
                       uint32_t forced)
{
    for (const struct tp_field *field = schema->fields; field->name; field++) {
        if (field->headed || !tp_field_applies(field, thing) ||
            (!(forced & tp_field_bit(schema, field)) && tp_field_is_default(schema, field, thing)))
            continue;
        if (field->kind == TP_FIELD_TILE)
            spell_tile(writer,
                       *(const tp_tile *)(const void *)((const char *)thing + field->offset));
        else
            tp_field_put(field, thing, &writer->value);
        tp_text_put_field(writer->out, field->name, take_value(writer));
    }
}

/* Writes the properties from the one at `first`, the end of the line, and the extras. */
static void finish(struct writer *writer, const struct tp_schema *schema, const void *thing,
                   size_t first)
{
    static const char *const reserved[] = { "at", "first", "source", NULL };
    const struct tp_meta *meta = thing;
    for (size_t i = first; i < meta->properties.count; i++) {
        const struct tp_property *property = &meta->properties.items[i];
        const char *name = tp_or_empty(property->name);
        if (!property->inherited)
            tp_text_put_property(writer->out, property,
                                 tp_field_find(schema, thing, name) ||
                                     tp_word_index(reserved, name) >= 0);
    }
    tp_put_char(writer->out, '\n');
    for (size_t i = 0; i < meta->extras.count; i++) {
        const struct tp_extra *extra = &meta->extras.items[i];
        tp_put_format(writer->out, "extra %s", tp_extra_kind_names[extra->kind]);
        tp_text_put_word(writer->out, extra->path);
        tp_text_put_word(writer->out, extra->value);
        tp_put_char(writer->out, '\n');
    }
}

static void put_named(struct writer *writer, const char *keyword, const char *name,
                      const struct tp_schema *schema, const void *thing)
{
    begin(writer, ((const struct tp_meta *)thing)->comment, keyword);
    if (name)
        tp_text_put_word(writer->out, name);
    put_fields(writer, schema, thing, 0);
    finish(writer, schema, thing, 0);
}

/* Whether the thing has more to it than its heading. */
static bool says_something(const struct tp_schema *schema, const void *thing)
{
    const struct tp_meta *meta = thing;
    for (size_t i = 0; i < meta->properties.count; i++)
        if (!meta->properties.items[i].inherited)
            return true;
    return meta->comment || meta->extras.count > 0 || !tp_thing_is_plain(schema, thing);
}

static void put_rect(struct writer *writer, const char *key, struct tp_rect rect, bool with_size)
{
    const int32_t numbers[] = { rect.x, rect.y, rect.width, rect.height };
    tp_put(writer->out, key);
    for (size_t i = 0; i < (with_size ? 4U : 2U); i++) {
        tp_put_char(writer->out, i ? ',' : '=');
        tp_put_int(writer->out, numbers[i]);
    }
}

static void put_object(struct writer *writer, const struct tp_object *object, bool on_grid)
{
    struct tp_object rest = *object; /* what the heading leaves to be said */
    const bool is_event = on_grid && tp_object_is_event(object);
    begin(writer, object->meta.comment, is_event ? "event" : on_grid ? "object" : "shape");
    if (is_event)
        rest.class_name = NULL;
    if (object->name)
        tp_text_put_word(writer->out, object->name);
    struct tp_rect cells;
    if (on_grid && tp_object_placement(&writer->map->grid, object, &cells)) {
        put_rect(writer, " at", cells, cells.width > 1 || cells.height > 1);
        rest.position = rest.size = (struct tp_vector){ 0 };
    }
    put_fields(writer, &tp_object_schema, &rest, tp_object_overrides(&rest));
    finish(writer, &tp_object_schema, &rest, 0);
}

static void put_entry(struct writer *writer, const struct tp_entry *entry)
{
    const struct tp_properties *properties = &entry->meta.properties;
    const struct tp_property *first = properties->count > 0 ? &properties->items[0] : NULL;
    if (first && first->inherited && !entry->collision && !says_something(&tp_entry_schema, entry))
        return;
    const bool named = first && first == tp_properties_find(properties, "name") &&
                       first->type == TP_TYPE_STRING && !first->custom_type &&
                       is_plain_name(first->value);
    begin(writer, entry->meta.comment, "tile");
    if (named)
        tp_text_put_word(writer->out, first->value);
    if (!named || !first->inherited)
        tp_put_format(writer->out, named ? " id=%d" : " %d", entry->id);
    put_fields(writer, &tp_entry_schema, entry, 0);
    finish(writer, &tp_entry_schema, entry, named);

    if (!entry->collision)
        return;
    put_named(writer, "collision", entry->collision->name, &tp_layer_schema, entry->collision);
    for (size_t i = 0; i < entry->collision->objects.count; i++)
        put_object(writer, &entry->collision->objects.items[i], false);
}

static void put_terrain_set(struct writer *writer, const struct tp_terrain_set *set)
{
    put_named(writer, "terrains", set->name, &tp_terrain_set_schema, set);
    for (size_t i = 0; i < set->terrains.count; i++)
        put_named(writer, "terrain", set->terrains.items[i].name, &tp_terrain_schema,
                  &set->terrains.items[i]);
    for (size_t i = 0; i < set->fits.count; i++) {
        tp_put_format(writer->out, "fit %d", set->fits.items[i].id);
        for (size_t place = 0; place < TP_FIT_PLACES; place++) {
            tp_put_char(writer->out, place ? ',' : ' ');
            tp_put_int(writer->out, set->fits.items[i].terrains[place]);
        }
        tp_put_char(writer->out, '\n');
    }
}

static void put_tileset(struct writer *writer, const struct tp_link *link)
{
    const struct tp_tileset *tileset = link->tileset;
    begin(writer, link->source ? link->meta.comment : tileset->meta.comment, "tileset");
    if (link->source) {
        tp_text_put_field(writer->out, "source", link->source);
    } else if (!tileset->builtin && (tp_same_text(tileset->name, tp_builtin_name) ||
                                     tp_same_text(tileset->name, "none"))) {
        tp_put_format(writer->out, " \"%s\"", tileset->name);
    } else {
        tp_text_put_word(writer->out, tileset->name);
    }
    if (link->first != 1 || link != writer->map->links.items)
        tp_put_format(writer->out, " first=%d", link->first);
    if (link->source) {
        finish(writer, &tp_link_schema, link, 0);
        return;
    }

    put_fields(writer, &tp_tileset_schema, tileset, 0);
    finish(writer, &tp_tileset_schema, tileset, 0);
    for (size_t i = 0; i < tileset->entries.count; i++)
        put_entry(writer, &tileset->entries.items[i]);
    for (size_t i = 0; i < tileset->terrain_sets.count; i++)
        put_terrain_set(writer, &tileset->terrain_sets.items[i]);
}

static void put_legend_line(struct writer *writer, const struct tp_legend_line *line)
{
    char glyph[TP_UTF8_SIZE];
    begin(writer, line->comment, "legend ");
    tp_put_bytes(writer->out, glyph, tp_utf8_encode(glyph, line->glyph));
    spell_tile(writer, line->tile);
    tp_text_put_word(writer->out, take_value(writer));
    tp_put_char(writer->out, '\n');
}

static void put_cells_heading(struct writer *writer, const struct tp_layer *layer, int32_t digits,
                              const struct tp_legend_line *legend, size_t legend_count)
{
    begin(writer, layer->meta.comment, tp_layer_keywords[layer->kind]);
    tp_text_put_word(writer->out, layer->name);
    if (!tp_same_rect(layer->area, tp_rect_of_size(writer->map->grid.size)))
        put_rect(writer, " area", layer->area, true);
    put_fields(writer, &tp_layer_schema, layer, 0);
    if (digits > 0)
        tp_put_format(writer->out, " digits=%d", digits);
    finish(writer, &tp_layer_schema, layer, 0);
    for (size_t i = 0; i < legend_count; i++)
        put_legend_line(writer, &legend[i]);
}

static bool put_cells(struct writer *writer, const struct tp_layer *layer)
{
    if (writer->extent == TP_TEXT_OUTLINE) {
        put_cells_heading(writer, layer, layer->digits, layer->legend.items, layer->legend.count);
        return true;
    }
    struct tp_notation notation;
    bool sound = tp_notation_choose(&notation, layer, &writer->glyphs, writer->err);
    if (sound) {
        put_cells_heading(writer, layer, notation.digits, notation.legend.items,
                          notation.legend.count);
        sound = tp_rows_write(layer, &notation, writer->out, writer->err);
    }
    tp_notation_release(&notation);
    return sound;
}

static bool put_layer(struct writer *writer, const struct tp_layer *layer)
{
    tp_put_char(writer->out, '\n');
    if (tp_layer_has_cells(layer))
        return put_cells(writer, layer);
    put_named(writer, tp_layer_keywords[layer->kind], tp_or_empty(layer->name), &tp_layer_schema,
              layer);
    for (size_t i = 0; i < layer->objects.count; i++)
        put_object(writer, &layer->objects.items[i], true);
    for (size_t i = 0; i < layer->squares.count; i++) {
        const struct tp_square *square = &layer->squares.items[i];
        begin(writer, square->meta.comment, "square");
        tp_put_format(writer->out, " %d %lld,%lld", square->scale, (long long)square->i,
                      (long long)square->j);
        put_fields(writer, &tp_square_schema, square, 0);
        finish(writer, &tp_square_schema, square, 0);
    }
    return true;
}

static bool put_layers(struct writer *writer)
{
    const struct tp_map *map = writer->map;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (!put_layer(writer, layer))
            return false;
        const struct tp_layer *stays_open =
            i + 1 < map->layers.count ? map->layers.items[i + 1]->parent : NULL;
        const struct tp_layer *open = layer->kind == TP_LAYER_GROUP ? layer : layer->parent;
        for (; open && open != stays_open; open = open->parent)
            tp_put(writer->out, "endgroup\n");
    }
    return true;
}

static void put_heading(struct writer *writer)
{
    struct tp_map map = *writer->map;
    if (map.next_layer_id == tp_map_free_layer_id(&map))
        map.next_layer_id = 0;
    if (map.next_object_id == tp_map_free_object_id(&map))
        map.next_object_id = 0;

    begin(writer, map.opening_comment, "tilepipe");
    tp_put_format(writer->out, " %d\n", TP_NATIVE_VERSION);
    begin(writer, map.size_comment, "size");
    tp_put_format(writer->out, " %dx%d\n", map.grid.size.width, map.grid.size.height);
    if (says_something(&tp_map_schema, &map))
        put_named(writer, "map", NULL, &tp_map_schema, &map);
}

static bool put_map(struct writer *writer)
{
    const struct tp_map *map = writer->map;
    put_heading(writer);
    if (map->links.count == 0)
        tp_put(writer->out, "tileset none\n");
    for (size_t i = 0; i < map->links.count; i++)
        put_tileset(writer, &map->links.items[i]);
    for (size_t i = 0; i < map->links.count; i++)
        if (!map->links.items[i].source && !gather_names(writer, &map->links.items[i]))
            return false;
    if (!tp_glyphs_gather(&writer->glyphs, map, writer->err) || !put_layers(writer))
        return false;
    begin(writer, map->closing_comment, "end\n");
    return tp_output_flush(&writer->value, writer->err);
}

static bool write_extent(const struct tp_map *map, enum tp_text_extent extent,
                         struct tp_output *out, struct tp_error *err)
{
    struct writer writer = { .map = map, .extent = extent, .out = out, .err = err };
    const bool sound = put_map(&writer);
    tp_output_release(&writer.value);
    tp_glyphs_release(&writer.glyphs);
    tp_table_release(&writer.names);
    return sound;
}

bool tp_text_write(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return write_extent(map, TP_TEXT_WHOLE, to->out, err);
}

bool tp_text_write_outline(const struct tp_map *map, struct tp_output *out, struct tp_error *err)
{
    return write_extent(map, TP_TEXT_OUTLINE, out, err);
}
