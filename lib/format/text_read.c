/* Reads the statements of the text format. */
#include "base/limits.h"
#include "base/names.h"
#include "base/nearest.h"
#include "base/number.h"
#include "base/text.h"
#include "format/text.h"
#include "model/object.h"

/* The parts of a file, in the order that they must come. */
enum stage { STAGE_START, STAGE_SIZE, STAGE_MAP, STAGE_TILESETS, STAGE_LAYERS, STAGE_END };

struct reader {
    struct tp_map *map;
    enum tp_text_extent extent;
    struct tp_scanner scanner;
    struct tp_error *err;
    enum stage stage;
    bool names_tilesets;       /* it has a tileset statement, so the built-in one is not implied */
    struct tp_output comments; /* those that wait for their statement */
    char **comment;            /* where this statement keeps them; NULL to let them wait */

    /* What later statements add to */
    struct tp_meta *latest;
    struct tp_entry *entry;
    struct tp_terrain_set *terrain_set;
    struct tp_layer *layer, *group, *loose_objects;
    int layer_line;
    int barless_line; /* of a comment that looks like one of the layer's rows, or 0 */
    struct tp_glyphs glyphs;
    struct tp_row_reader rows;
    struct tp_names spellings; /* of the tiles that the layers have named so far */
    TP_LIST(tp_tile) spelled;  /* beside those */
};

static bool blame(const struct reader *reader, const struct tp_pair *pair)
{
    return tp_while(reader->err, "%s", pair->key) ||
           tp_scanner_blame(&reader->scanner, pair->place, reader->err);
}

/* Takes a pair out of those that `apply` will see. */
static bool take(struct reader *reader, const char *key, struct tp_pair *taken)
{
    for (size_t i = 0; i < reader->scanner.pairs.count; i++) {
        struct tp_pair *pair = &reader->scanner.pairs.items[i];
        if (pair->key && pair->value && !pair->typed && strcmp(pair->key, key) == 0) {
            *taken = *pair;
            pair->key = NULL;
            return true;
        }
    }
    return false;
}

/* Once the tilesets are all read, a name need be sought among them only once. */
static bool parse_tile(struct reader *reader, const char *text, tp_tile *tile)
{
    uint32_t number = tp_names_find(&reader->spellings, tp_text_of(text));
    if (number < reader->spelled.count) {
        *tile = reader->spelled.items[number];
        return true;
    }
    return tp_map_parse_own_tile(reader->map, text, tile, reader->err) &&
           (reader->stage < STAGE_LAYERS ||
            (tp_names_add(&reader->spellings, tp_text_of(text), &number, reader->err) &&
             tp_list_push(&reader->spelled, *tile, reader->err)));
}

static bool set_field(struct reader *reader, const struct tp_schema *schema,
                      const struct tp_field *field, void *thing, const struct tp_pair *pair)
{
    char number[TP_TILE_SIZE];
    const char *value = pair->value;
    if (!value)
        return tp_fail(reader->err, "found a %s, expected a plain value",
                       tp_type_names[pair->type]);
    if (field->kind == TP_FIELD_TILE) {
        tp_tile tile;
        if (!parse_tile(reader, value, &tile))
            return false;
        tp_format_tile(number, tile);
        value = number;
    }
    return tp_field_parse(schema, field, thing, value, reader->err);
}

static void attend_to(struct reader *reader, struct tp_meta *meta)
{
    reader->latest = meta;
    reader->comment = &meta->comment;
}

/* Makes each pair of the line a field of the thing or, failing that, a property. */
static bool apply(struct reader *reader, const struct tp_schema *schema, void *thing)
{
    attend_to(reader, thing);
    for (size_t i = 0; i < reader->scanner.pairs.count; i++) {
        struct tp_pair *pair = &reader->scanner.pairs.items[i];
        if (!pair->key)
            continue;
        const struct tp_field *field = pair->typed ? NULL : tp_field_find(schema, thing, pair->key);
        if (field ? !set_field(reader, schema, field, thing, pair)
                  : !tp_pair_move(pair, &reader->latest->properties, reader->err))
            return blame(reader, pair);
    }
    return true;
}

/* Reads a name, if one comes next, and then the pairs. */
static bool scan_named(struct reader *reader, const char **name)
{
    *name = NULL;
    if (tp_scanner_has_word(&reader->scanner) &&
        !(*name = tp_scan_word(&reader->scanner, "a name", reader->err)))
        return false;
    if (*name && !**name)
        *name = NULL;
    return tp_scan_pairs(&reader->scanner, reader->err);
}

static bool scan_int(struct reader *reader, const char *wanted, int64_t low, int64_t high,
                     int64_t *value)
{
    const char *word = tp_scan_word(&reader->scanner, wanted, reader->err);
    return word && (tp_parse_int(word, low, high, value) ||
                    tp_fail(reader->err, "found \"%s\", expected %s", word, wanted));
}

static bool read_version(struct reader *reader)
{
    int64_t version;
    reader->comment = &reader->map->opening_comment;
    return scan_int(reader, "the format's version", 1, INT32_MAX, &version) &&
           tp_check_native_version(version, reader->err);
}

static bool read_size(struct reader *reader)
{
    int32_t sides[2];
    const char *word = tp_scan_word(&reader->scanner, "a size as WxH", reader->err);
    if (!word)
        return false;
    if (!tp_parse_ints(word, 'x', sides, 2))
        return tp_fail(reader->err, "found \"%s\", expected a size as WxH", word);
    reader->map->grid.size = (struct tp_size){ sides[0], sides[1] };
    reader->comment = &reader->map->size_comment;
    return tp_check_size(reader->map->grid.size, reader->err);
}

static bool read_map(struct reader *reader)
{
    return tp_scan_pairs(&reader->scanner, reader->err) &&
           apply(reader, &tp_map_schema, reader->map) &&
           tp_check_size(reader->map->grid.size, reader->err);
}

static bool refuse_fields(struct reader *reader, const struct tp_schema *schema, const void *thing,
                          const char *why)
{
    for (size_t i = 0; i < reader->scanner.pairs.count; i++) {
        const struct tp_pair *pair = &reader->scanner.pairs.items[i];
        if (pair->key && (!schema || (!pair->typed && tp_field_find(schema, thing, pair->key))))
            return tp_fail(reader->err, "%s", why) || blame(reader, pair);
    }
    return true;
}

static struct tp_link *add_link(struct reader *reader)
{
    struct tp_pair first;
    if (!take(reader, "first", &first))
        return tp_map_add_last_link(reader->map, reader->err);
    struct tp_link *link = tp_map_add_link(reader->map, reader->err);
    if (!link || set_field(reader, &tp_link_schema, tp_field_find(&tp_link_schema, link, "first"),
                           link, &first))
        return link;
    blame(reader, &first);
    return NULL;
}

static bool read_tileset(struct reader *reader)
{
    const char *name;
    const bool quoted = tp_scanner_has_more(&reader->scanner) && *reader->scanner.at == '"';
    if (!scan_named(reader, &name))
        return false;
    reader->names_tilesets = true;
    reader->entry = NULL;
    reader->terrain_set = NULL;
    reader->layer = NULL;
    if (!quoted && tp_same_text(name, "none"))
        return refuse_fields(reader, NULL, NULL, "\"tileset none\" takes nothing more");

    struct tp_pair source;
    struct tp_link *link = add_link(reader);
    if (!link)
        return false;
    if (!name && take(reader, "source", &source)) {
        attend_to(reader, &link->meta);
        return refuse_fields(reader, NULL, NULL, "this belongs in the tileset's own file") &&
               tp_set_text(&link->source, source.value, reader->err);
    }
    const bool builtin = !quoted && tp_same_text(name, tp_builtin_name);
    if (!name && !quoted)
        return tp_fail(reader->err, "a tileset needs a name, or source=FILE");
    link->tileset = builtin ? tp_tileset_new_builtin(reader->err) : tp_tileset_new(reader->err);
    return link->tileset && tp_set_text(&link->tileset->name, name, reader->err) &&
           (!builtin || refuse_fields(reader, &tp_tileset_schema, link->tileset,
                                      "this is fixed in the built-in tileset")) &&
           apply(reader, &tp_tileset_schema, link->tileset);
}

static bool imply_builtin(struct reader *reader)
{
    if (reader->names_tilesets)
        return true;
    reader->names_tilesets = true;
    struct tp_link *link = tp_map_add_link(reader->map, reader->err);
    return link && (link->tileset = tp_tileset_new_builtin(reader->err));
}

static struct tp_tileset *open_tileset(struct reader *reader)
{
    const struct tp_map *map = reader->map;
    if (!imply_builtin(reader))
        return NULL;
    if (map->links.count > 0 && !map->links.items[map->links.count - 1].source)
        return map->links.items[map->links.count - 1].tileset;
    tp_error_set(reader->err, "this must follow a tileset that the map holds itself");
    tp_error_hint(reader->err, "\"mapattr set --tile\" copies a tileset's file into the map");
    return NULL;
}

static bool find_builtin(struct reader *reader, const struct tp_tileset *tileset, const char *name,
                         int64_t *id)
{
    struct tp_nearest nearest = { .typed = name };
    for (size_t i = 0; i < tileset->entries.count; i++) {
        const struct tp_entry *entry = &tileset->entries.items[i];
        const char *own = tp_properties_text(&entry->meta.properties, "name");
        *id = entry->id;
        if (tp_same_text(own, name))
            return true;
        tp_nearest_offer(&nearest, own);
    }
    tp_error_set(reader->err, "the built-in tileset has no tile named \"%s\"", name);
    tp_nearest_hint(&nearest, "tiles", reader->err);
    strncat(reader->err->hint, " (new tiles go after a line such as \"tileset mine\")",
            sizeof reader->err->hint - strlen(reader->err->hint) - 1);
    return false;
}

static bool read_tile(struct reader *reader)
{
    struct tp_tileset *tileset = open_tileset(reader);
    const char *name =
        tileset ? tp_scan_word(&reader->scanner, "a name or an id", reader->err) : NULL;
    if (!name || !tp_scan_pairs(&reader->scanner, reader->err))
        return false;

    int64_t id;
    struct tp_pair given;
    if (tp_parse_int(name, INT32_MIN, INT32_MAX, &id)) {
        name = NULL;
    } else if (take(reader, "id", &given)) {
        if (!tp_parse_int(given.value, INT32_MIN, INT32_MAX, &id))
            return tp_fail(reader->err, "found \"%s\", expected a whole number", given.value) ||
                   blame(reader, &given);
    } else if (tileset->builtin) {
        if (!find_builtin(reader, tileset, name, &id))
            return false;
        name = NULL;
    } else {
        const struct tp_entry *known = tp_tileset_entry_named(tileset, name);
        id = known ? known->id : tileset->entry_end;
        name = known ? NULL : name;
    }
    if (take(reader, "id", &given))
        return tp_fail(reader->err, "the tile has an id already") || blame(reader, &given);

    struct tp_entry *entry = reader->entry = tp_tileset_enter(tileset, (int32_t)id, reader->err);
    reader->layer = NULL;
    const bool sound = entry &&
                       (!name || tp_properties_add(&entry->meta.properties, "name", TP_TYPE_STRING,
                                                   name, reader->err)) &&
                       apply(reader, &tp_entry_schema, entry);
    if (sound)
        tp_tileset_note_name(tileset, entry);
    return sound;
}

static bool read_collision(struct reader *reader)
{
    const char *name;
    if (!reader->entry || reader->entry->collision)
        return tp_fail(reader->err, "\"collision\" must follow a tile, once");
    reader->layer = reader->entry->collision = tp_layer_new(TP_LAYER_OBJECTS, reader->err);
    return reader->layer && scan_named(reader, &name) &&
           tp_set_text(&reader->layer->name, name, reader->err) &&
           apply(reader, &tp_layer_schema, reader->layer);
}

static bool read_terrain_set(struct reader *reader)
{
    const char *name;
    struct tp_tileset *tileset = open_tileset(reader);
    reader->terrain_set = tileset ? tp_tileset_add_terrain_set(tileset, reader->err) : NULL;
    return reader->terrain_set && scan_named(reader, &name) &&
           tp_set_text(&reader->terrain_set->name, name, reader->err) &&
           apply(reader, &tp_terrain_set_schema, reader->terrain_set);
}

static bool read_terrain(struct reader *reader)
{
    const char *name;
    if (!reader->terrain_set)
        return tp_fail(reader->err, "\"terrain\" must follow \"terrains\"");
    struct tp_terrain *terrain = tp_terrain_set_add(reader->terrain_set, reader->err);
    return terrain && scan_named(reader, &name) && tp_set_text(&terrain->name, name, reader->err) &&
           apply(reader, &tp_terrain_schema, terrain);
}

static bool read_fit(struct reader *reader)
{
    int64_t id;
    if (!reader->terrain_set)
        return tp_fail(reader->err, "\"fit\" must follow \"terrains\"");
    reader->comment = &reader->terrain_set->meta.comment;
    if (!scan_int(reader, "a tile's id", INT32_MIN, INT32_MAX, &id))
        return false;
    const char *terrains = tp_scan_word(&reader->scanner, "its terrains", reader->err);
    return terrains &&
           tp_terrain_set_add_fit(reader->terrain_set, (int32_t)id, terrains, reader->err);
}

/* A layer with no rows at all is empty. */
static bool close_layer(struct reader *reader)
{
    struct tp_layer *layer = reader->layer;
    reader->layer = NULL;
    if (!layer || !tp_layer_has_cells(layer) || reader->extent == TP_TEXT_OUTLINE)
        return true;
    const int32_t rows = reader->rows.rows;
    if (rows == 0 && reader->barless_line > 0) {
        tp_error_set(reader->err, "this line is a comment, and layer \"%s\" has no rows",
                     tp_or_empty(layer->name));
        tp_error_hint(reader->err, "a row of glyphs stands between bars, as in |#..#|");
        tp_error_at(reader->err, reader->barless_line, 0);
        return false;
    }
    if (rows == 0 && layer->kind == TP_LAYER_DATA)
        tp_layer_clear_values(layer);
    if (rows == 0 || rows == layer->area.height)
        return true;
    tp_error_set(reader->err, "layer \"%s\" has %d row%s, but it is %d high",
                 tp_or_empty(layer->name), rows, tp_plural((size_t)rows), layer->area.height);
    tp_error_at(reader->err, reader->layer_line, 0);
    return false;
}

static bool read_layer_of(struct reader *reader, enum tp_layer_kind kind)
{
    const char *name;
    if (!close_layer(reader) || !scan_named(reader, &name))
        return false;
    struct tp_layer *layer = tp_map_add_layer(reader->map, kind, name, reader->group, reader->err);
    if (!layer)
        return false;
    reader->layer = layer;
    reader->layer_line = reader->scanner.line_number;
    reader->barless_line = 0;
    reader->group = kind == TP_LAYER_GROUP ? layer : reader->group;
    if (!tp_layer_has_cells(layer))
        return apply(reader, &tp_layer_schema, layer);

    layer->area = tp_rect_of_size(reader->map->grid.size);
    tp_rows_begin(&reader->rows, layer, &reader->glyphs);
    return apply(reader, &tp_layer_schema, layer) &&
           tp_map_allocate_cells(reader->map, layer, layer->area, reader->err);
}

static bool read_group_end(struct reader *reader)
{
    if (!reader->group)
        return tp_fail(reader->err, "no group is open");
    reader->group = reader->group->parent;
    return close_layer(reader);
}

static bool read_legend(struct reader *reader)
{
    struct tp_scanner *scanner = &reader->scanner;
    if (!reader->layer || reader->layer->kind != TP_LAYER_TILES || reader->rows.rows > 0)
        return tp_fail(reader->err, "\"legend\" must come between \"layer\" and its rows");
    uint32_t glyph;
    scanner->at = tp_skip_space(scanner->at);
    const size_t length = tp_scan_glyph(scanner->at, &glyph);
    if (length == 0 || !tp_is_space(scanner->at[length]))
        return tp_fail(reader->err, "expected one character that is not \"|\", and then a tile");
    scanner->at += length;

    tp_tile tile;
    const char *name = tp_scan_word(scanner, "a tile", reader->err);
    if (!name || !parse_tile(reader, name, &tile))
        return false;
    struct tp_legend_line *line = tp_rows_add_legend(&reader->rows, glyph, tile, reader->err);
    reader->comment = line ? &line->comment : NULL;
    return line != NULL;
}

static bool read_object_into(struct reader *reader, struct tp_layer *layer, const char *class_name)
{
    const char *name;
    struct tp_pair at;
    struct tp_object *object = tp_layer_add_object(layer, reader->err);
    if (!object || !scan_named(reader, &name) || !tp_set_text(&object->name, name, reader->err) ||
        !tp_set_text(&object->class_name, class_name, reader->err))
        return false;
    const bool placed = take(reader, "at", &at);
    struct tp_rect cells;
    if (placed && !tp_parse_cells(at.value, &cells, reader->err))
        return blame(reader, &at);
    if (!apply(reader, &tp_object_schema, object))
        return false;
    struct tp_pair clash;
    if (placed && (take(reader, "position", &clash) || take(reader, "size", &clash)))
        return tp_fail(reader->err, "this cannot go with at=") ||
               tp_hint(reader->err,
                       "at=X,Y,W,H gives both in cells; position= and size= give them in pixels") ||
               blame(reader, &clash);
    if (placed)
        tp_object_place(&reader->map->grid, object, cells);
    return true;
}

/* Objects that follow no "objects" statement share a layer that is made for them. */
static bool read_object_of(struct reader *reader, const char *class_name)
{
    if (!reader->layer || reader->layer->kind != TP_LAYER_OBJECTS) {
        if (!close_layer(reader))
            return false;
        if (!reader->loose_objects || reader->loose_objects->parent != reader->group)
            reader->loose_objects = tp_map_add_layer(reader->map, TP_LAYER_OBJECTS, "objects",
                                                     reader->group, reader->err);
        reader->layer = reader->loose_objects;
    }
    return reader->layer && read_object_into(reader, reader->layer, class_name);
}

static bool read_object(struct reader *reader)
{
    return read_object_of(reader, NULL);
}

static bool read_event(struct reader *reader)
{
    return read_object_of(reader, "event");
}

static bool read_shape(struct reader *reader)
{
    return reader->layer ? read_object_into(reader, reader->layer, NULL)
                         : tp_fail(reader->err, "\"shape\" must follow \"collision\"");
}

static bool read_square(struct reader *reader)
{
    int64_t scale;
    if (!reader->layer || reader->layer->kind != TP_LAYER_SQUARES)
        return tp_fail(reader->err, "\"square\" must follow \"squares\"");
    struct tp_square *square = tp_layer_add_square(reader->layer, reader->err);
    if (!square || !scan_int(reader, "a scale from -16 to 40", TP_MIN_SCALE, TP_MAX_SCALE, &scale))
        return false;
    square->scale = (int32_t)scale;
    const char *word = tp_scan_word(&reader->scanner, "I,J", reader->err);
    if (!word)
        return false;
    if (!tp_square_parse_indices(square, word))
        return tp_fail(reader->err, "found \"%s\", expected I,J", word);
    return tp_scan_pairs(&reader->scanner, reader->err) && apply(reader, &tp_square_schema, square);
}

static bool read_extra(struct reader *reader)
{
    struct tp_scanner *scanner = &reader->scanner;
    int kind;
    if (!reader->latest)
        return tp_fail(reader->err, "\"extra\" must follow what it belongs to");
    reader->comment = &reader->latest->comment;
    const char *word = tp_scan_word(scanner, "a kind", reader->err);
    if (!word || !tp_parse_word(word, tp_extra_kind_names, &kind, reader->err))
        return false;
    const char *path = tp_scan_word(scanner, "a name", reader->err);
    const char *value = path ? tp_scan_word(scanner, "a value", reader->err) : NULL;
    return value &&
           tp_meta_add_extra(reader->latest, (enum tp_extra_kind)kind, path, value, reader->err);
}

static bool read_end(struct reader *reader)
{
    reader->comment = &reader->map->closing_comment;
    return close_layer(reader) &&
           (!reader->group || tp_fail(reader->err, "the group \"%s\" has no \"endgroup\"",
                                      tp_or_empty(reader->group->name)));
}

/* Those that begin a layer are in tp_layer_keywords instead. */
static const struct statement {
    const char *keyword;
    enum stage stage;
    bool (*read)(struct reader *reader);
} statements[] = {
    { "object", STAGE_LAYERS, read_object },
    { "event", STAGE_LAYERS, read_event },
    { "square", STAGE_LAYERS, read_square },
    { "legend", STAGE_LAYERS, read_legend },
    { "endgroup", STAGE_LAYERS, read_group_end },
    { "tilepipe", STAGE_START, read_version },
    { "size", STAGE_SIZE, read_size },
    { "map", STAGE_MAP, read_map },
    { "tileset", STAGE_TILESETS, read_tileset },
    { "tile", STAGE_TILESETS, read_tile },
    { "collision", STAGE_TILESETS, read_collision },
    { "shape", STAGE_TILESETS, read_shape },
    { "terrains", STAGE_TILESETS, read_terrain_set },
    { "terrain", STAGE_TILESETS, read_terrain },
    { "fit", STAGE_TILESETS, read_fit },
    { "end", STAGE_END, read_end },
};

const char *const tp_layer_keywords[] = { "layer",   "data",  "objects", "image",
                                          "squares", "group", NULL };

/* `reader->stage` is the earliest that may come next. */
static bool advance(struct reader *reader, enum stage stage, const char *keyword)
{
    static const char *const awaited[] = { "tilepipe 1", "size WxH" };
    if (stage != reader->stage && reader->stage <= STAGE_SIZE)
        return tp_fail(reader->err, "found \"%s\", expected \"%s\"", keyword,
                       awaited[reader->stage]);
    if (stage < reader->stage)
        return tp_fail(reader->err, "\"%s\" comes too late", keyword) ||
               tp_hint(reader->err, "the order is tilepipe, size, map, the tilesets with their "
                                    "tiles, the layers, end");
    if (stage >= STAGE_LAYERS && reader->stage < STAGE_LAYERS) {
        reader->layer = NULL;
        reader->latest = NULL;
        if (!imply_builtin(reader) || !tp_glyphs_gather(&reader->glyphs, reader->map, reader->err))
            return false;
    }
    reader->stage = stage <= STAGE_SIZE ? stage + 1 : stage;
    return true;
}

static bool read_statement(struct reader *reader)
{
    const char *keyword = tp_scan_word(&reader->scanner, "a statement", reader->err);
    if (!keyword)
        return false;
    for (size_t i = 0; i < TP_COUNT(statements); i++)
        if (strcmp(statements[i].keyword, keyword) == 0)
            return advance(reader, statements[i].stage, keyword) && statements[i].read(reader);
    const int kind = tp_word_index(tp_layer_keywords, keyword);
    if (kind >= 0)
        return advance(reader, STAGE_LAYERS, keyword) &&
               read_layer_of(reader, (enum tp_layer_kind)kind);
    if (strcmp(keyword, "extra") == 0)
        return read_extra(reader);

    struct tp_nearest nearest = { .typed = keyword };
    for (size_t i = 0; i < TP_COUNT(statements); i++)
        tp_nearest_offer(&nearest, statements[i].keyword);
    for (size_t i = 0; tp_layer_keywords[i]; i++)
        tp_nearest_offer(&nearest, tp_layer_keywords[i]);
    tp_error_set(reader->err, "there is no statement \"%.60s\"", keyword);
    tp_nearest_hint(&nearest, "statements", reader->err);
    return false;
}

static bool attach_comments(struct reader *reader, char **comment)
{
    if (reader->comments.size == 0)
        return true;
    const char *text = tp_output_text(&reader->comments, reader->err);
    reader->comments.size = 0;
    return text && tp_append_text(comment, text, reader->err);
}

static bool read_row(struct reader *reader, char *line, size_t length)
{
    struct tp_scanner *scanner = &reader->scanner;
    if (!reader->layer || !tp_layer_has_cells(reader->layer) || reader->extent == TP_TEXT_OUTLINE)
        return tp_fail(reader->err, "a row of cells must follow \"layer NAME\" or \"data NAME\"");
    scanner->line = scanner->at = line;
    if (!tp_rows_read(&reader->rows, &scanner->at, line + length, reader->err))
        return tp_scanner_blame(scanner, scanner->at, reader->err);
    /* Rows are not statements, so the comments among them go to their layer. */
    if (reader->rows.rows == reader->layer->area.height)
        reader->comment = &reader->layer->meta.comment;
    return true;
}

static bool read_line(struct reader *reader, char *line, size_t length, int number)
{
    struct tp_scanner *scanner = &reader->scanner;
    const char first = *tp_skip_space(line);
    scanner->line_number = number;
    reader->comment = NULL;
    if (first && reader->stage == STAGE_END && first != '#')
        return tp_fail(reader->err, "there is more after \"end\"") ||
               tp_hint(reader->err, "a stream holds one map");
    if (first == '#' && reader->layer && !reader->barless_line && line[1] != ' ' &&
        length - (line[length - 1] == '|') == (size_t)reader->layer->area.width)
        reader->barless_line = number;
    if (first && (strchr("|.-", first) || tp_is_digit(first))) {
        if (!read_row(reader, line, length))
            return false;
    } else if (!tp_scanner_start(scanner, line, length, number, reader->err) ||
               (tp_scanner_has_more(scanner) && !read_statement(reader))) {
        return false;
    }

    if (tp_scanner_has_more(scanner))
        return tp_fail(reader->err, "found \"%.40s\", expected the end of the line", scanner->at) ||
               tp_scanner_blame(scanner, scanner->at, reader->err);
    if (*scanner->at == '#')
        tp_put_format(&reader->comments, "%s\n", scanner->at);
    return !reader->comment || attach_comments(reader, reader->comment);
}

static bool read_lines(struct reader *reader, struct tp_input *in)
{
    for (;;) {
        char *line;
        size_t length;
        if (!tp_input_line(in, &line, &length, reader->err))
            return false;
        if (!line)
            break;
        if (!read_line(reader, line, length, in->line)) {
            tp_error_at(reader->err, in->line, 0);
            if (in->line_open && reader->stage != STAGE_END && !reader->err->hint[0])
                tp_error_hint(reader->err,
                              "the input stops on this line, so it has been cut short");
            return false;
        }
    }
    if (reader->stage == STAGE_END)
        return attach_comments(reader, &reader->map->closing_comment);
    tp_error_set(reader->err, "the map stops before its \"end\" line");
    tp_error_hint(reader->err,
                  "it has been cut short; if it was typed by hand, add a last line \"end\"");
    tp_error_at(reader->err, in->line, 0);
    return false;
}

bool tp_text_read(struct tp_map *map, struct tp_input *in, enum tp_text_extent extent,
                  struct tp_error *err)
{
    struct reader reader = { .map = map, .extent = extent, .err = err };
    const bool sound = read_lines(&reader, in);
    tp_scanner_release(&reader.scanner);
    tp_output_release(&reader.comments);
    tp_glyphs_release(&reader.glyphs);
    tp_rows_release(&reader.rows);
    tp_names_release(&reader.spellings);
    free(reader.spelled.items);
    return sound;
}
