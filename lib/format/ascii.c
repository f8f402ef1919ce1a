#include "format/ascii.h"

#include "base/text.h"
#include "format/draft.h"
#include "format/legend.h"
#include "format/single_layer.h"
#include "format/text.h"

struct alphabet {
    struct tp_legend legend;
    struct tp_glyphs own;
};

static bool gather_alphabet(struct alphabet *alphabet, struct tp_map *map,
                            struct tp_options options, struct tp_error *err)
{
    return tp_legend_parse(&alphabet->legend, map, options, err) &&
           tp_glyphs_gather(&alphabet->own, map, err);
}

static void release_alphabet(struct alphabet *alphabet)
{
    tp_legend_release(&alphabet->legend);
    tp_glyphs_release(&alphabet->own);
}

/* TP_ABSENT for a glyph that means nothing. */
static tp_tile meaning_of(const struct alphabet *alphabet, uint32_t glyph)
{
    const tp_tile tile = tp_table_get(&alphabet->legend.by_glyph, glyph);
    if (tile != TP_ABSENT)
        return tile;
    return glyph == ' ' ? TP_EMPTY : tp_table_get(&alphabet->own.tiles, glyph);
}

static bool fail_glyph(const char *at, struct tp_error *err)
{
    uint32_t glyph;
    const int length = (int)tp_utf8_decode(at, &glyph);
    if (length == 0)
        return tp_fail(err, "the text is not UTF-8") || tp_hint(err, "save it as UTF-8");
    if (tp_is_control(glyph))
        return tp_fail(err, "found the control character U+%04X, expected a glyph", glyph) ||
               tp_hint(err, "write a space for an empty cell");
    return tp_fail(err, "no tile has the glyph \"%.*s\"", length, at) ||
           tp_hint(err, "say what it stands for, as in --legend '%.*s=wall'", length, at);
}

static bool scan_row(const struct alphabet *alphabet, const struct tp_lines *lines,
                     struct tp_ragged *rows, struct tp_error *err)
{
    for (const char *at = lines->start; at < lines->end;) {
        uint32_t glyph;
        const size_t length = tp_utf8_decode(at, &glyph);
        const tp_tile tile = length > 0 ? meaning_of(alphabet, glyph) : TP_ABSENT;
        if (!(tile == TP_ABSENT ? fail_glyph(at, err) : tp_ragged_add(rows, tile, err)))
            return tp_lines_blame(lines, at, err);
        at += length;
    }
    return tp_ragged_end_row(rows, err) || tp_lines_blame(lines, lines->start, err);
}

/* Short rows are padded, and lines at the end that hold nothing at all are not rows. */
static bool lay_rows(struct tp_map *map, const struct tp_ragged *rows, struct tp_error *err)
{
    struct tp_size size = { 0 };
    for (int32_t y = 0; (size_t)y < rows->row_ends.count; y++) {
        const int32_t length = (int32_t)tp_ragged_length(rows, (size_t)y);
        if (length > 0)
            size = (struct tp_size){ TP_MAX(size.width, length), y + 1 };
    }
    struct tp_layer *layer = tp_ground_add_layer(map, size, err);
    for (size_t y = 0; layer && rows->cells.items && y < (size_t)size.height; y++)
        memcpy(layer->tiles + y * (size_t)size.width, rows->cells.items + tp_ragged_start(rows, y),
               tp_ragged_length(rows, y) * sizeof(tp_tile));
    return layer != NULL;
}

bool tp_ascii_scan(struct tp_map *map, struct tp_lines lines, struct tp_options options,
                   struct tp_ragged *rows, struct tp_error *err)
{
    struct alphabet alphabet = { 0 };
    bool sound = gather_alphabet(&alphabet, map, options, err);
    while (sound && tp_lines_next(&lines))
        sound = scan_row(&alphabet, &lines, rows, err);
    release_alphabet(&alphabet);
    return sound;
}

static bool read_ascii(struct tp_map *map, struct tp_input *in, struct tp_options options,
                       struct tp_error *err)
{
    struct tp_ragged rows = { 0 };
    struct tp_lines lines;
    const bool sound = tp_ground_add_tileset(map, err) && tp_lines_of_input(&lines, in, err) &&
                       tp_ascii_scan(map, lines, options, &rows, err) && lay_rows(map, &rows, err);
    tp_ragged_release(&rows);
    return sound;
}

/* With a legend no spares are lent, so that the same legend reads the result back. */
static bool choose_glyphs(struct tp_notation *notation, const struct alphabet *alphabet,
                          const struct tp_layer *layer, struct tp_error *err)
{
    const size_t given = alphabet->legend.lines.count;
    struct tp_layer view = *layer;
    view.digits = 0;
    if (given > 0) {
        view.legend.items = alphabet->legend.lines.items;
        view.legend.count = given;
    }
    if (!tp_notation_choose(notation, &view, &alphabet->own, err))
        return false;
    if (notation->digits > 0)
        return tp_fail(err, "layer \"%s\" has %zu kinds of cell, and there are too few glyphs",
                       tp_or_empty(layer->name), notation->tiles.tiles.count) ||
               tp_hint(err, "give more with --legend, or write numbers with -t csv");
    for (size_t i = 0; given > 0 && i < notation->tiles.tiles.count; i++) {
        const tp_tile tile = notation->tiles.tiles.items[i];
        char spelling[TP_TILE_SIZE];
        tp_format_tile(spelling, tile);
        if (meaning_of(alphabet, notation->glyphs[i]) != tile)
            return tp_fail(err, "the legend has no glyph for tile %s", spelling) ||
                   tp_blame_tile(layer, tile, err);
    }
    return true;
}

static void put_row(const struct tp_notation *notation, const struct tp_layer *layer,
                    struct tp_rect bounds, int32_t y, struct tp_output *out)
{
    char *row = tp_output_room(out, (size_t)bounds.width * TP_UTF8_SIZE + 1), *next = row;
    if (!row)
        return;
    for (int32_t x = bounds.x; x < bounds.x + bounds.width; x++) {
        const tp_tile tile = tp_layer_tile(layer, (struct tp_point){ x, y });
        const uint32_t kind = tp_tile_index_find(&notation->tiles, tile);
        next += tp_utf8_encode(next, kind == TP_ABSENT ? ' ' : notation->glyphs[kind]);
    }
    *next++ = '\n';
    out->size += (size_t)(next - row);
}

static bool write_ascii(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct alphabet alphabet = { 0 };
    struct tp_notation notation = { 0 };
    struct tp_rect bounds = { 0 };
    const struct tp_layer *layer = tp_single_layer(map, to->options, err);
    const bool sound = layer && tp_layer_expect(layer, TP_LAYER_TILES, err) &&
                       tp_map_bounds(map, &bounds, err) &&
                       gather_alphabet(&alphabet, map, to->options, err) &&
                       choose_glyphs(&notation, &alphabet, layer, err);
    for (int32_t y = bounds.y; sound && y < bounds.y + bounds.height; y++)
        put_row(&notation, layer, bounds, y, to->out);
    tp_notation_release(&notation);
    release_alphabet(&alphabet);
    return sound;
}

const struct tp_format tp_format_ascii = {
    .name = "ascii",
    .summary = "one layer as ASCII art",
    .extensions = { ".txt" },
    .options = tp_legend_options,
    .read = read_ascii,
    .write = write_ascii,
};
