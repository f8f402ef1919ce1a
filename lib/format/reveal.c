/* Undoes disguise.c. */
#include <stdio.h>

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "format/disguise.h"
#include "format/drawn_tiles.h"
#include "format/text.h"
#include "model/visit.h"

struct revealer {
    struct tp_map *map;
    bool refers_to_objects;
    struct tp_error *err;
};

/* Removes the property, and gives its value for the caller to free; or NULL. */
static char *take_own(struct tp_meta *meta, const char *name)
{
    struct tp_property *property = tp_properties_find(&meta->properties, name);
    if (!property || property->type != TP_TYPE_STRING)
        return NULL;
    char *value = property->value;
    property->value = NULL;
    tp_properties_remove(&meta->properties, property);
    return value;
}

/* Someone may have retyped it in Tiled, so each line is made a comment if it is not one. */
static void put_comment_line(struct tp_output *out, const char *line)
{
    line = tp_skip_space(line);
    if (*line)
        tp_put_format(out, "%s%s\n", *line == '#' ? "" : "# ", line);
}

static bool attach_comment(struct tp_output *lines, char **comment, struct tp_error *err)
{
    const char *text = tp_output_text(lines, err);
    lines->size = 0;
    return text && (!*text || tp_append_text(comment, text, err));
}

static bool take_comment(struct tp_meta *meta, const char *name, char **comment,
                         struct tp_error *err)
{
    char *text = take_own(meta, name);
    if (!text)
        return true;
    struct tp_output lines = { 0 };
    for (char *rest = text; rest;)
        put_comment_line(&lines, strsep(&rest, "\r\n"));
    const bool sound = attach_comment(&lines, comment, err);
    tp_output_release(&lines);
    free(text);
    return sound;
}

static bool reveal_comment(const struct tp_schema *schema, void *thing, void *context)
{
    struct revealer *revealer = context;
    struct tp_meta *meta = thing;
    revealer->refers_to_objects |= tp_properties_refer_to_objects(&meta->properties);
    if (schema != &tp_link_schema)
        return take_comment(meta, TP_OWN("comment"), &meta->comment, revealer->err);
    char name[TP_LINK_COMMENT_SIZE];
    tp_name_link_comment(name, revealer->map, thing);
    return take_comment(&revealer->map->meta, name, &meta->comment, revealer->err);
}

/* The legend is only a matter of looks, so a line that makes no sense is passed over. */
static bool read_legend(struct tp_layer *layer, char *rest, struct tp_error *err)
{
    static const struct tp_glyphs no_glyphs;
    struct tp_row_reader reader = { 0 };
    int64_t digits;
    struct tp_output comment = { 0 };
    bool sound = true;
    tp_rows_begin(&reader, layer, &no_glyphs);
    if (tp_parse_int(strsep(&rest, "\n"), 0, TP_MAX_DIGITS, &digits))
        layer->digits = (int32_t)digits;
    while (sound && rest) {
        const char *line = strsep(&rest, "\n");
        tp_tile tile;
        uint32_t glyph;
        const char *space = tp_scan_tile(line, &tile);
        if (*line == '#')
            put_comment_line(&comment, line);
        if (!space || *space != ' ' || !tp_scan_glyph(space + 1, &glyph) ||
            tp_table_get(&reader.legend, glyph) != TP_ABSENT)
            continue;
        struct tp_legend_line *added = tp_rows_add_legend(&reader, glyph, tile, err);
        sound = added && attach_comment(&comment, &added->comment, err);
    }
    tp_output_release(&comment);
    tp_rows_release(&reader);
    return sound;
}

static bool read_data(struct tp_map *map, struct tp_layer *layer, const char *text,
                      struct tp_error *err)
{
    static const struct tp_glyphs no_glyphs;
    struct tp_input in;
    struct tp_row_reader reader = { 0 };
    int32_t head[6];
    char *line;
    size_t length;
    bool sound = tp_input_from_memory(&in, text, strlen(text), err) &&
                 tp_input_line(&in, &line, &length, err) &&
                 ((line && tp_parse_ints(line, ',', head, TP_COUNT(head))) ||
                  tp_fail(err, "expected a first line of six numbers"));
    if (sound) {
        layer->kind = TP_LAYER_DATA;
        layer->numbers = head[4] ? TP_REALS : TP_INTEGERS;
        layer->digits = (int32_t)tp_clamp(head[5], 0, TP_MAX_DIGITS);
        tp_rows_begin(&reader, layer, &no_glyphs);
        sound = tp_map_allocate_cells(map, layer,
                                      (struct tp_rect){ head[0], head[1], head[2], head[3] }, err);
    }
    while (sound && (sound = tp_input_line(&in, &line, &length, err)) && line)
        sound = length == 0 || tp_rows_read(&reader, &(const char *){ line }, line + length, err);
    sound = sound && (reader.rows == layer->area.height || tp_rect_is_empty(layer->area) ||
                      tp_fail(err, "it has %d rows, not %d", reader.rows, layer->area.height));
    tp_rows_release(&reader);
    tp_input_release(&in);
    return sound || tp_while(err, "the property " TP_OWN("data") " of layer \"%s\"",
                             tp_or_empty(layer->name));
}

static bool read_square(struct tp_layer *layer, struct tp_object *object, struct tp_error *err)
{
    struct tp_square *square = tp_layer_add_square(layer, err);
    char *text = take_own(&object->meta, TP_OWN("square"));
    int64_t scale;
    const char *space = text ? tp_scan_int(text, &scale) : NULL;
    const bool sound =
        square && ((space && *space == ' ' && scale >= TP_MIN_SCALE && scale <= TP_MAX_SCALE &&
                    tp_square_parse_indices(square, space + 1)) ||
                   tp_fail(err,
                           "object %d of the square layer \"%s\" has no " TP_OWN(
                               "square") " such as \"3 1,2\"",
                           object->id, tp_or_empty(layer->name)));
    free(text);
    if (sound) {
        square->scale = (int32_t)scale;
        square->tile = object->tile;
        square->meta = object->meta;
        object->meta = (struct tp_meta){ 0 };
    }
    return sound;
}

static bool read_squares(struct tp_layer *layer, struct tp_error *err)
{
    for (size_t i = 0; i < layer->objects.count; i++)
        if (!read_square(layer, &layer->objects.items[i], err))
            return false;
    while (layer->objects.count > 0)
        tp_thing_release(&tp_object_schema, &layer->objects.items[--layer->objects.count]);
    layer->kind = TP_LAYER_SQUARES;
    return true;
}

static bool reveal_layer(struct tp_map *map, struct tp_layer *layer, struct tp_error *err)
{
    /* If objects have been put on a data layer, it stays an object layer and nothing is lost. */
    char *text = NULL;
    bool sound = true;
    if (layer->kind == TP_LAYER_TILES && (text = take_own(&layer->meta, TP_OWN("legend"))))
        sound = read_legend(layer, text, err);
    else if (layer->kind == TP_LAYER_OBJECTS && (text = take_own(&layer->meta, TP_OWN("squares"))))
        sound = read_squares(layer, err);
    else if (layer->kind == TP_LAYER_OBJECTS && layer->objects.count == 0 &&
             (text = take_own(&layer->meta, TP_OWN("data"))))
        sound = read_data(map, layer, text, err);
    free(text);
    return sound;
}

/* Whether the tileset is as we wrote it, but for its tiles and terrains. */
static bool is_builtin(const struct tp_map *map, const struct tp_tileset *tileset)
{
    struct tp_tileset rest = *tileset;
    rest.tile_size = rest.image.size = (struct tp_size){ 0 };
    rest.image.source = NULL;
    rest.count = rest.columns = 0;
    return tp_same_text(tileset->name, tp_builtin_name) &&
           tp_is_builtin_sheet(tileset->image.source) &&
           tp_same_size(tileset->tile_size, tp_grid_footprint(&map->grid).size) &&
           tp_thing_is_plain(&tp_tileset_schema, &rest);
}

static bool restore_inheritance(struct tp_entry *entry, struct tp_entry *builtin,
                                struct tp_error *err)
{
    struct tp_properties *inherited = &builtin->meta.properties;
    char *stated = take_own(&entry->meta, TP_OWN("stated"));
    bool sound = true;
    for (size_t i = 0; sound && i < entry->meta.properties.count; i++) {
        const struct tp_property *property = &entry->meta.properties.items[i];
        const struct tp_property *usual = tp_properties_find(inherited, property->name);
        char word[32];
        snprintf(word, sizeof word, " %s ", tp_or_empty(property->name));
        /* Tiled spells a colour with its alpha. */
        const char *value = tp_or_empty(property->value);
        const bool is_usual =
            usual && usual->inherited && usual->type == property->type &&
            (strcmp(usual->value, value) == 0 ||
             (tp_starts_with(value, "#ff") && strcmp(usual->value + 1, value + 3) == 0));
        if (!is_usual || strstr(tp_or_empty(stated), word))
            sound = tp_properties_add_copy(inherited, property, err);
    }
    free(stated);
    const struct tp_properties old = entry->meta.properties;
    entry->meta.properties = *inherited;
    *inherited = old;
    return sound;
}

static bool restore_builtin(struct tp_tileset *tileset, struct tp_error *err)
{
    struct tp_tileset *builtin = tp_tileset_new_builtin(err);
    bool sound = builtin && tp_set_text(&tileset->image.source, NULL, err);
    for (size_t i = 0; sound && i < builtin->entries.count; i++) {
        struct tp_entry *entry = tp_tileset_enter(tileset, builtin->entries.items[i].id, err);
        sound = entry && restore_inheritance(entry, &builtin->entries.items[i], err);
    }
    tileset->tile_size = tileset->image.size = (struct tp_size){ 0 };
    tileset->count = tileset->columns = 0;
    tileset->builtin = true;
    tp_tileset_forget_names(tileset);
    tp_tileset_free(builtin);
    return sound;
}

/* A picture that the user has since chosen in Tiled stays. */
static void forget_drawing(struct tp_entry *entry)
{
    struct tp_image_ref *image = &entry->image;
    char *mark = take_own(&entry->meta, TP_OWN("drawn"));
    if (mark && (!image->source || tp_starts_with(tp_path_name(image->source), TP_UNPACKED))) {
        free(image->source);
        free(image->format);
        free(image->data);
        *image = (struct tp_image_ref){ 0 };
    }
    free(mark);
}

static bool reveal_tileset(const struct tp_map *map, struct tp_tileset *tileset,
                           struct tp_error *err)
{
    for (size_t i = 0; i < tileset->entries.count; i++)
        forget_drawing(&tileset->entries.items[i]);
    return !is_builtin(map, tileset) || restore_builtin(tileset, err);
}

/* Takes the ids away again, if they are still just those that were handed out in order. */
static void unnumber(struct tp_map *map)
{
    for (int clearing = false; clearing <= true; clearing++) {
        int32_t object_id = 1;
        for (size_t i = 0; i < map->layers.count; i++) {
            struct tp_layer *layer = map->layers.items[i];
            if (layer->id != (int32_t)i + 1)
                return;
            layer->id = clearing ? 0 : layer->id;
            for (size_t j = 0; j < layer->objects.count; j++) {
                if (layer->objects.items[j].id != object_id++)
                    return;
                layer->objects.items[j].id = clearing ? 0 : layer->objects.items[j].id;
            }
        }
    }
}

bool tp_reveal(struct tp_map *map, const char *mark, struct tp_error *err)
{
    struct revealer revealer = { .map = map, .err = err };
    bool sound = tp_map_visit(map, reveal_comment, &revealer) &&
                 (!mark || tp_set_text(&map->notes.format_version, NULL, err));
    for (size_t i = 0; sound && i < TP_MAP_COMMENTS; i++)
        sound = take_comment(&map->meta, tp_map_comment(map, i).property,
                             tp_map_comment(map, i).comment, err);
    for (size_t i = 0; sound && i < map->layers.count; i++)
        sound = reveal_layer(map, map->layers.items[i], err);
    for (size_t i = 0; sound && i < map->links.count; i++)
        if (!map->links.items[i].source)
            sound = reveal_tileset(map, map->links.items[i].tileset, err);
    if (tp_same_text(mark, TP_MARK_UNNUMBERED) && !revealer.refers_to_objects)
        unnumber(map);
    return sound;
}
