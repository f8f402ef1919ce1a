/* A world's squares as a table, and back. */
#include <strings.h>

#include "base/number.h"
#include "cli/input.h"
#include "cli/report.h"
#include "format/legend.h"
#include "format/rows.h"
#include "format/text.h"
#include "model/lookup.h"
#include "verbs/tools.h"
#include "verbs/world.h"

enum column { SCALE, I, J, TILE, FIRST_NOTE };

static const char *const column_names[] = { "scale",       "i",     "j",     "tile", "name",
                                            "description", "noise", "smell", NULL };

static const char glyph_tileset[] = "glyphs";

bool world_list(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err)
{
    const char *format = tp_or_empty(reply->format);
    struct atlas *atlas = atlas_for(map, parsed, reply, err);
    if (!atlas)
        return false;
    reply->json |= strcasecmp(format, "json") == 0;
    struct record record = record_begin(reply);
    record.is_csv = !reply->json && strcasecmp(format, "csv") == 0;
    if (*format && !reply->json && !record.is_csv && strcasecmp(format, "tsv") != 0 &&
        strcasecmp(format, "txt") != 0)
        return tp_fail(err, "the list is written as tsv, csv or json, not as \"%s\"", format);
    for (size_t i = 0; record.is_csv && column_names[i]; i++)
        tp_put_format(reply->out, "%s%c", column_names[i], column_names[i + 1] ? ',' : '\n');
    const struct tp_layer *layer = atlas->world.layer;
    for (size_t i = 0; i < layer->squares.count; i++)
        if (!record_square(&record, atlas, &layer->squares.items[i], TP_NOTES, err))
            return false;
    record_end(&record);
    return true;
}

struct importer {
    struct tp_world world;
    struct tp_legend legend;
    struct tp_glyphs own;
    struct tp_names spellings;
    TP_LIST(tp_tile) tiles; /* by the number that `spellings` gives */
    struct tp_error *err;
};

/* The last tileset, if it is the one for glyphs, or else a new one after it. */
static struct tp_link *link_for_glyphs(struct tp_map *map, struct tp_error *err)
{
    struct tp_link *link = tp_map_link_of(map, TP_MAX_TILE);
    if (link && !link->source && tp_same_text(link->tileset->name, glyph_tileset))
        return link;
    if (!(link = tp_map_add_last_link(map, err)) || !(link->tileset = tp_tileset_new(err)))
        return NULL;
    link->tileset->tile_size = map->grid.tile_size;
    return tp_set_text(&link->tileset->name, glyph_tileset, err) ? link : NULL;
}

static bool invent_tile(struct tp_map *map, const char *glyph, tp_tile *tile, struct tp_error *err)
{
    const struct tp_link *link = link_for_glyphs(map, err);
    struct tp_entry *entry =
        link ? tp_tileset_enter(link->tileset, link->tileset->entry_end, err) : NULL;
    if (!entry || !tp_properties_add(&entry->meta.properties, "glyph", TP_TYPE_STRING, glyph, err))
        return false;
    *tile = (tp_tile)(link->first + entry->id);
    cli_report_note(world_tool.name,
                    "no tile had the glyph \"%s\", so now %s:%d does; see --glyphs", glyph,
                    glyph_tileset, entry->id);
    return true;
}

/* One character is a glyph, unless it is a tile's number or name and --glyphs does not have it. */
static bool parse_tile(struct importer *importer, const char *text, tp_tile *tile)
{
    struct tp_map *map = importer->world.map;
    uint32_t glyph;
    const bool is_glyph = *text && tp_scan_glyph(text, &glyph) == strlen(text);
    if (!*text)
        return tp_fail(importer->err, "the tile is missing");
    if ((is_glyph && (*tile = tp_table_get(&importer->legend.by_glyph, glyph)) != TP_ABSENT) ||
        tp_map_parse_tile(map, text, tile, importer->err))
        return true;
    return is_glyph && ((*tile = tp_table_get(&importer->own.tiles, glyph)) != TP_ABSENT ||
                        invent_tile(map, text, tile, importer->err));
}

static bool find_tile(struct importer *importer, const char *text, tp_tile *tile)
{
    uint32_t number;
    if (!tp_names_add(&importer->spellings, tp_text_of(text), &number, importer->err))
        return false;
    if (number == importer->tiles.count)
        return parse_tile(importer, text, tile) &&
               tp_list_push(&importer->tiles, *tile, importer->err);
    *tile = importer->tiles.items[number];
    return true;
}

/* A spreadsheet may have written it as 3.0 or 3.00. To some, 3.000 is three thousand. */
static bool parse_whole(const struct tp_row *row, enum column column, int64_t low, int64_t high,
                        int64_t *value, struct tp_error *err)
{
    const char *end = tp_scan_int(row->fields[column], value);
    const bool is_whole = end && (!*end || !strcmp(end, ".0") || !strcmp(end, ".00"));
    return (is_whole && *value >= low && *value <= high) ||
           tp_fail(err, "%s is \"%s\", expected a whole number %s", column_names[column],
                   row->fields[column], column == SCALE ? "from -16 to 40" : "of 64 bits");
}

static bool import_row(struct importer *importer, const struct tp_row *row, const bool *has)
{
    struct tp_error *err = importer->err;
    struct tp_address address;
    int64_t scale;
    tp_tile tile;
    if (!parse_whole(row, SCALE, TP_MIN_SCALE, TP_MAX_SCALE, &scale, err) ||
        !parse_whole(row, I, INT64_MIN, INT64_MAX, &address.index[0], err) ||
        !parse_whole(row, J, INT64_MIN, INT64_MAX, &address.index[1], err) ||
        !find_tile(importer, row->fields[TILE], &tile))
        return false;
    address.scale = (int)scale;
    struct tp_square *square = tp_world_put(&importer->world, address, tile, err);
    bool sound = square != NULL;
    for (enum tp_note note = 0; sound && note < TP_NOTES; note++)
        sound = !has[FIRST_NOTE + note] ||
                tp_square_set_note(square, note, row->fields[FIRST_NOTE + note], err);
    return sound;
}

static bool import_table(struct importer *importer, const char *path)
{
    const struct tp_columns columns = { column_names, FIRST_NOTE, .may_be_unnamed = true };
    struct tp_table_rows rows = { 0 };
    struct tp_input text;
    bool sound = cli_read_file(path, &text, importer->err) &&
                 tp_table_rows_read(&rows, &text, columns, importer->err);
    for (size_t i = 0; sound && i < rows.list.count; i++)
        if (!(sound = import_row(importer, &rows.list.items[i], rows.has)))
            tp_error_at(importer->err, rows.list.items[i].line, 0);
    if (!sound)
        tp_error_in_file(importer->err, cli_input_name(path));
    tp_table_rows_release(&rows);
    tp_input_release(&text);
    return sound;
}

bool world_import(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct importer importer = { .err = err };
    const bool sound =
        tp_world_open(&importer.world, map, args->layer, err) &&
        tp_world_index(&importer.world, err) &&
        (tp_legend_parse_pairs(&importer.legend, map, tp_or_empty(args->glyphs), err) ||
         tp_while(err, "--glyphs")) &&
        tp_glyphs_gather(&importer.own, map, err) && import_table(&importer, args->file);
    tp_world_close(&importer.world);
    tp_legend_release(&importer.legend);
    tp_glyphs_release(&importer.own);
    tp_names_release(&importer.spellings);
    free(importer.tiles.items);
    return sound;
}
