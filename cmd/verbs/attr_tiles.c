/* Many tiles at once: ranges, tables of attributes, and animations. */
#include <strings.h>

#include "base/names.h"
#include "base/number.h"
#include "base/path.h"
#include "cli/input.h"
#include "edit/tilesets.h"
#include "format/rows.h"
#include "verbs/attr.h"

enum { MAX_RANGE = 1 << 20 };

/* Those that a collection has no entry for are passed over. */
static bool add_range(struct tp_map *map, struct tp_link *link, int64_t first, int64_t last,
                      tile_list *tiles, struct tp_error *err)
{
    const struct tp_tileset *tileset = tp_link_load(map, link, map->folder, err);
    const int32_t on_sheet = tileset ? tp_sheet_count(map, tileset) : 0;
    bool sound = tileset != NULL;
    last = sound ? TP_MIN(last, TP_MAX(on_sheet, tileset->entry_end) - 1) : last;
    sound = sound && (last - first < MAX_RANGE ||
                      tp_fail(err, "that is past the limit of %d tiles at once", MAX_RANGE));
    for (int64_t id = first; sound && id <= last; id++)
        if (id < on_sheet || tp_tileset_entry(tileset, (int32_t)id))
            sound = tp_list_push(tiles, (tp_tile)(link->first + id), err);
    return sound;
}

static bool parse_range(struct tp_map *map, char *text, tile_list *tiles, struct tp_error *err)
{
    char *colon = strrchr(text, ':'), *dash = strrchr(text, '-');
    struct tp_located ends[2];
    int64_t number;
    tp_tile first;
    if (colon && strcmp(colon, ":*") == 0) {
        *colon = '\0';
        struct tp_link *link = tp_find_tileset(map, text, err);
        return link && add_range(map, link, 0, TP_MAX_TILE, tiles, err);
    }
    if (!dash || !tp_parse_int(dash + 1, 0, TP_MAX_TILE, &number))
        return false; /* with the error that it had as one tile */
    *dash = '\0';
    if (!tp_map_parse_tile(map, text, &first, err) ||
        !tp_map_locate_known(map, first, &ends[0], err))
        return false;
    struct tp_link *link = tp_map_link_of(map, first);
    return tp_map_locate_known(map, (tp_tile)(number + (colon ? link->first : 0)), &ends[1], err) &&
           ((ends[0].tileset == ends[1].tileset && ends[0].id <= ends[1].id) ||
            tp_fail(err, "a range must run upward within one tileset")) &&
           add_range(map, link, ends[0].id, ends[1].id, tiles, err);
}

bool parse_tiles(struct tp_map *map, const char *text, tile_list *tiles, struct tp_error *err)
{
    tp_tile tile;
    if (tp_map_parse_tile(map, text, &tile, err))
        return (tile != TP_EMPTY || tp_fail(err, "0 is an empty cell, and not a tile")) &&
               tp_list_push(tiles, tile, err);
    const size_t had = tiles->count;
    char *copy = tp_copy_text(text, strlen(text), err);
    const bool sound = copy && parse_range(map, copy, tiles, err) &&
                       (tiles->count > had || tp_fail(err, "the tileset has no tiles"));
    free(copy);
    return sound;
}

/* Export */

struct columns {
    struct tp_names keys;
    TP_LIST(int)
    types; /* that the heading must state, since a value's spelling would mislead; or -1 */
};

static bool add_column(struct columns *columns, const char *key, int type, struct tp_error *err)
{
    uint32_t number;
    if (!tp_names_add(&columns->keys, tp_text_of(key), &number, err) ||
        (number == columns->types.count && !tp_list_push(&columns->types, -1, err)))
        return false;
    columns->types.items[number] = TP_MAX(columns->types.items[number], type);
    return true;
}

static bool find_columns(struct tp_map *map, const tile_list *tiles, struct columns *columns,
                         struct tp_error *err)
{
    bool sound = add_column(columns, "name", -1, err) && add_column(columns, "class", -1, err) &&
                 add_column(columns, "cost", -1, err) && add_column(columns, "solid", -1, err) &&
                 add_column(columns, "opaque", -1, err);
    for (size_t i = 0; sound && i < tiles->count; i++) {
        struct tp_located tile;
        sound = tp_map_locate(map, tiles->items[i], &tile, err);
        for (size_t j = 0; sound && tile.entry && j < tile.entry->meta.properties.count; j++) {
            const struct tp_property *property = &tile.entry->meta.properties.items[j];
            const bool is_special =
                property->type == TP_TYPE_FILE || property->type == TP_TYPE_OBJECT;
            sound = tp_type_has_members(property->type) || !property->name ||
                    tp_field_find(&tp_entry_schema, tile.entry, property->name) ||
                    add_column(columns, property->name, is_special ? (int)property->type : -1, err);
        }
    }
    return sound;
}

static const struct tp_property *plain_property(const struct tp_entry *entry, const char *key)
{
    const struct tp_property *property =
        entry ? tp_properties_find(&entry->meta.properties, key) : NULL;
    return property && !tp_type_has_members(property->type) ? property : NULL;
}

/* As a table in `folder` has it; the caller frees it. */
static char *cell_text(const struct tp_map *map, const struct tp_located *tile, const char *key,
                       const char *folder, struct tp_error *err)
{
    const struct tp_property *property = plain_property(tile->entry, key);
    const char *own = strcmp(key, "class") == 0 && tile->entry ? tile->entry->class_name
                      : property                               ? property->value
                                                               : NULL;
    char *text = NULL;
    const bool sound = tp_set_text(&text, tp_or_empty(own), err) &&
                       (!property || property->type != TP_TYPE_FILE ||
                        tp_path_rebase(&text, tp_tileset_folder(map, tile->tileset), folder, err));
    free(sound ? NULL : text);
    return sound ? text : NULL;
}

static bool export_row(struct tp_map *map, tp_tile number, const struct columns *columns,
                       const char *folder, struct tp_output *out, struct tp_error *err)
{
    struct tp_located tile;
    struct tp_output label = { 0 };
    struct tp_error ignored;
    tp_tile read;
    bool sound = tp_map_locate(map, number, &tile, err);
    tp_put_format(&label, "%s:%d", sound ? tp_or_empty(tile.tileset->name) : "", tile.id);
    sound = sound && tp_output_text(&label, err);
    if (sound && tp_map_parse_tile(map, label.bytes, &read, &ignored) && read == number)
        tp_put_csv_text(out, label.bytes);
    else
        tp_put_int(out, number);
    for (size_t i = 0; sound && i < columns->keys.list.count; i++) {
        char *text = cell_text(map, &tile, columns->keys.list.items[i], folder, err);
        tp_put_char(out, ',');
        if ((sound = text) && tp_parse_real(text, &(double){ 0 }))
            tp_put(out, text);
        else if (sound)
            tp_put_csv_text(out, text);
        free(text);
    }
    tp_put_char(out, '\n');
    tp_output_release(&label);
    return sound;
}

bool attr_export(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    const struct attr_args *args = parsed;
    tile_list tiles = { 0 };
    struct columns columns = { 0 };
    const struct tp_link *only = NULL;
    char *folder = tp_folder_of_descriptor(reply->out->drains ? reply->out->descriptor : -1,
                                           &(bool){ false }, err);
    bool sound = folder &&
                 (!reply->json || tp_fail(err, "the table is CSV") ||
                  tp_hint(err, "for JSON, try: list --tile 'TILESET:*' --json")) &&
                 (!args->tile || parse_tiles(map, args->tile, &tiles, err)) &&
                 (!args->tileset || (only = tp_find_tileset(map, args->tileset, err)));
    for (size_t i = 0; sound && !args->tile && i < map->links.count; i++)
        sound = (only && only != &map->links.items[i]) ||
                add_range(map, &map->links.items[i], 0, TP_MAX_TILE, &tiles, err);
    sound = sound && find_columns(map, &tiles, &columns, err);
    tp_put(reply->out, sound ? "tile" : "");
    for (size_t i = 0; sound && i < columns.keys.list.count; i++) {
        char *heading = NULL;
        const int type = columns.types.items[i];
        sound = tp_set_text(&heading, columns.keys.list.items[i], err) &&
                (type < 0 || (tp_append_text(&heading, ":", err) &&
                              tp_append_text(&heading, tp_type_names[type], err)));
        tp_put_char(reply->out, ',');
        tp_put_csv_text(reply->out, tp_or_empty(heading));
        free(heading);
    }
    tp_put(reply->out, sound ? "\n" : "");
    tp_map_index_names(map);
    for (size_t i = 0; sound && i < tiles.count; i++)
        sound = export_row(map, tiles.items[i], &columns, folder, reply->out, err);
    tp_map_forget_names(map);
    tp_names_release(&columns.keys);
    tp_free_all(columns.types.items, tiles.items, folder);
    return sound;
}

/* Import */

/* A spreadsheet respells truth values and numbers, which is no change. */
static bool says_the_same(const char *old, const char *value)
{
    double a, b;
    return strcmp(old, value) == 0 ||
           (tp_parse_quantity(old, &a) && tp_parse_quantity(value, &b) && a == b);
}

/* Where fields are parted by semicolons, a comma is the decimal mark, and a point may group digits.
 */
static bool respell_number(const char **value, char spelled[TP_NUMBER_SIZE], struct tp_error *err)
{
    const char *digits = *value + (**value == '-');
    const size_t whole = strspn(digits, "0123456789"),
                 rest = digits[whole] ? strspn(digits + whole + 1, "0123456789") : 0;
    if (whole == 0 || rest == 0 || digits[whole + 1 + rest] || strlen(*value) >= TP_NUMBER_SIZE)
        return true;
    if (digits[whole] == ',') {
        memcpy(spelled, *value, strlen(*value) + 1);
        *strchr(spelled, ',') = '.';
        *value = spelled;
    }
    return digits[whole] != '.' || rest != 3 || whole > 3 || *digits == '0' ||
           tp_fail(err, "%s may be a fraction or a number of thousands", *value) ||
           tp_hint(
               err,
               "save the table without separators of thousands, or with commas between its fields");
}

static bool import_cell(struct tp_map *map, tp_tile number, struct tp_setting setting,
                        struct tp_error *err)
{
    struct tp_located tile;
    char *old = tp_map_locate_known(map, number, &tile, err)
                    ? cell_text(map, &tile, setting.key, setting.folder, err)
                    : NULL;
    if (!old)
        return false;
    const struct tp_property *property = plain_property(tile.entry, setting.key);
    const bool is_same = says_the_same(old, setting.value);
    free(old);
    if (strcasecmp(setting.value, "true") == 0 || strcasecmp(setting.value, "false") == 0)
        setting.value = strlen(setting.value) == strlen("true") ? "true" : "false";
    setting.value = *setting.value ? setting.value : NULL;
    return is_same || (!setting.value && property && property->inherited) ||
           tp_assign_tile(map, number, &setting, err);
}

static bool import_column(struct tp_map *map, const struct tp_table_rows *rows, size_t column,
                          const char *folder, struct tp_error *err)
{
    static const char *const known[] = { "tile",   "name",   "class", "cost",  "solid",
                                         "opaque", "blocks", "glyph", "color", NULL };
    const char *heading = tp_skip_space(rows->heading.items[column]);
    size_t length = strlen(heading);
    while (length > 0 && tp_is_space(heading[length - 1]))
        length--;
    struct tp_setting setting = { .folder = folder };
    tile_list tiles = { 0 };
    char *key = length > 0 ? tp_copy_text(heading, length, err) : NULL;
    bool sound = length == 0 || (key && split_pair(key, &setting, err));
    for (size_t i = 0; sound && key && known[i]; i++)
        setting.key = strcasecmp(setting.key, known[i]) == 0 ? known[i] : setting.key;
    for (size_t i = 0; sound && key && setting.key != known[0] && i < rows->list.count; i++) {
        const struct tp_row *row = &rows->list.items[i];
        setting.value = column < row->all.count ? row->all.items[column] : "";
        tiles.count = 0;
        char spelled[TP_NUMBER_SIZE];
        sound = (rows->separator != ';' || respell_number(&setting.value, spelled, err)) &&
                parse_tiles(map, tp_skip_space(row->fields[0]), &tiles, err);
        for (size_t j = 0; sound && j < tiles.count; j++)
            sound = import_cell(map, tiles.items[j], setting, err);
        if (!sound)
            tp_error_at(err, row->line, 0);
    }
    tp_free_all(key, tiles.items);
    return sound;
}

bool attr_import(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const char *path = ((const struct attr_args *)parsed)->file;
    struct tp_input text;
    struct tp_table_rows rows = { 0 };
    char *folder = NULL;
    bool sound = cli_read_file(path, &text, err) && (folder = cli_folder_of(path, err)) &&
                 tp_table_rows_read(
                     &rows, &text,
                     (struct tp_columns){ (const char *const[]){ "tile", NULL }, 1, false }, err);
    tp_map_index_names(map);
    /* Names go last, since the first column may use the old ones. */
    for (int naming = false; naming <= true; naming++)
        for (size_t i = 0; sound && i < rows.heading.count; i++)
            sound = (strcasecmp(rows.heading.items[i], "name") == 0) != naming ||
                    import_column(map, &rows, i, folder, err);
    tp_map_forget_names(map);
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    tp_table_rows_release(&rows);
    tp_input_release(&text);
    free(folder);
    return sound;
}

/* Animation */

static bool add_frames(struct tp_map *map, tp_tile animated, char *text, int64_t duration,
                       struct tp_error *err)
{
    char *at = strrchr(text, '@');
    tile_list tiles = { 0 };
    if (at && !tp_parse_int(at + 1, 1, INT32_MAX, &duration))
        return tp_fail(err, "found \"%s\", expected milliseconds after the @", at);
    if (at)
        *at = '\0';
    const struct tp_link *link = tp_map_link_of(map, animated);
    struct tp_entry *entry = parse_tiles(map, tp_skip_space(text), &tiles, err)
                                 ? tp_map_own_entry(map, animated, err)
                                 : NULL;
    bool sound = entry != NULL;
    for (size_t i = 0; sound && i < tiles.count; i++) {
        struct tp_located frame;
        sound =
            tp_map_locate_known(map, tiles.items[i], &frame, err) &&
            ((frame.tileset == link->tileset && !frame.flips) ||
             tp_fail(err, "the frame %s is flipped or of another tileset", text)) &&
            tp_list_push(&entry->frames, ((struct tp_frame){ frame.id, (int32_t)duration }), err);
    }
    free(tiles.items);
    return sound;
}

bool attr_animate(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct attr_args *args = parsed;
    tp_tile tile;
    struct tp_entry *entry =
        tp_map_parse_tile(map, args->key, &tile, err) ? tp_map_own_entry(map, tile, err) : NULL;
    char *frames = entry ? tp_copy_text(args->frames, strlen(args->frames), err) : NULL;
    bool sound = frames != NULL;
    if (sound)
        entry->frames.count = 0;
    for (char *rest = frames; sound && rest && strcmp(args->frames, "none") != 0;)
        sound = add_frames(map, tile, strsep(&rest, ","), args->duration, err);
    free(frames);
    return sound;
}
