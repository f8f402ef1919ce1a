/* Reads a layer's cells, from glyphs between bars or from numbers. */
#include <endian.h>

#include "base/number.h"
#include "base/text.h"
#include "format/text.h"

#define NO_TILE TP_FLIPS /* flips of nothing, which no cell holds */

/* A column of a row as it was last seen, with the space after it, and the cell that it meant. */
struct tp_spelling {
    uint64_t bytes;
    uint32_t cell;
};

enum { SPELLING_BITS = 13 };

void tp_rows_begin(struct tp_row_reader *reader, struct tp_layer *layer,
                   const struct tp_glyphs *glyphs)
{
    const bool same_kind = reader->layer && reader->layer->kind == layer->kind;
    if (!same_kind) {
        free(reader->spellings);
        reader->spellings = NULL;
    }
    tp_table_release(&reader->legend);
    reader->layer = layer;
    reader->glyphs = glyphs;
    reader->rows = 0;
    for (uint32_t glyph = 0; glyph < TP_COUNT(reader->ascii); glyph++) {
        const uint32_t tile = glyph < 0x80 ? tp_table_get(&glyphs->tiles, glyph) : TP_ABSENT;
        reader->ascii[glyph] = tile == TP_ABSENT ? NO_TILE : tile;
    }
    reader->ascii[' '] = TP_EMPTY;
}

struct tp_legend_line *tp_rows_add_legend(struct tp_row_reader *reader, uint32_t glyph,
                                          tp_tile tile, struct tp_error *err)
{
    struct tp_layer *layer = reader->layer;
    if (tp_table_get(&reader->legend, glyph) != TP_ABSENT) {
        tp_error_set(err, "this glyph is in the layer's legend already");
        return NULL;
    }
    if (!tp_table_put(&reader->legend, glyph, (uint32_t)layer->legend.count, err))
        return NULL;
    struct tp_legend_line *line = tp_list_add(&layer->legend, err);
    if (line)
        *line = (struct tp_legend_line){ .glyph = glyph, .tile = tile };
    if (glyph < 0x80)
        reader->ascii[glyph] = tile;
    return line;
}

static bool fail_width(const struct tp_row_reader *reader, size_t found, struct tp_error *err)
{
    return tp_fail(err, "row %d of layer \"%s\" has %zu cell%s, but the layer is %d wide",
                   reader->layer->area.y + reader->rows, tp_or_empty(reader->layer->name), found,
                   tp_plural(found), reader->layer->area.width);
}

static bool read_ascii(const tp_tile *meanings, const char *row, size_t count,
                       tp_tile *restrict tiles)
{
    for (size_t x = 0; x < count; x++)
        tiles[x] = meanings[(uint8_t)row[x]];
    uint32_t unknown = 0;
    for (size_t x = 0; x < count; x++)
        unknown |= tiles[x] == NO_TILE;
    return !unknown;
}

static tp_tile meaning_of(const struct tp_row_reader *reader, uint32_t glyph)
{
    if (glyph < 0x80)
        return reader->ascii[glyph];
    const uint32_t place = tp_table_get(&reader->legend, glyph);
    if (place != TP_ABSENT)
        return reader->layer->legend.items[place].tile;
    const uint32_t tile = tp_table_get(&reader->glyphs->tiles, glyph);
    return tile == TP_ABSENT ? NO_TILE : tile;
}

static bool read_glyphs(const struct tp_row_reader *reader, const char **row, const char *end,
                        tp_tile *tiles, struct tp_error *err)
{
    const size_t width = (size_t)reader->layer->area.width;
    const char *at = *row + 1;
    if ((size_t)(end - at) > width && at[width] == '|' &&
        read_ascii(reader->ascii, at, width, tiles)) {
        *row = at + width + 1;
        return true;
    }

    size_t count = 0;
    for (size_t length; *(*row = at) != '|'; at += length, count++) {
        uint32_t glyph;
        length = tp_utf8_decode(at, &glyph);
        if (*at == '\0')
            return tp_fail(err, "the row has no closing \"|\"");
        if (length == 0)
            return tp_fail(err, "the byte 0x%02x is not UTF-8", (uint8_t)*at) ||
                   tp_hint(err, "save the file as UTF-8");
        const tp_tile tile = meaning_of(reader, glyph);
        if (tile == NO_TILE && reader->glyphs->tiles.count + reader->legend.count == 0)
            return tp_fail(err, "no tile has the glyph \"%.*s\", or any other", (int)length, at) ||
                   tp_hint(err,
                           "the built-in tiles need \"tileset basic\"; those of \"tileset "
                           "source=FILE\" need lines such as \"legend %.*s 1\"",
                           (int)length, at);
        if (tile == NO_TILE)
            return tp_fail(err, "no tile has the glyph \"%.*s\"", (int)length, at) ||
                   tp_hint(err,
                           "add the line \"legend %.*s TILE\" above the rows; "
                           "an empty cell is a space",
                           (int)length, at);
        if (count < width)
            tiles[count] = tile;
    }
    *row += count == width;
    return count == width || fail_width(reader, count, err);
}

/* Both return the end of the cell, or NULL. */
static const char *scan_tile(const char *text, tp_tile *tile)
{
    *tile = TP_EMPTY;
    return *text == '.' ? text + 1 : tp_scan_tile(text, tile);
}

static const char *scan_value(const char *text, double *value)
{
    *value = NAN;
    return text[0] == '.' && !tp_is_digit(text[1]) ? text + 1 : tp_scan_real(text, value);
}

/* Reads a column whose `length` bytes end with the space that follows the number. */
static bool learn(const struct tp_layer *layer, const char *column, size_t length, uint32_t *cell)
{
    const char *text = column + strspn(column, " ");
    if (layer->kind == TP_LAYER_TILES)
        return scan_tile(text, cell) == column + length - 1 && column[length - 1] == ' ';
    double value;
    if (scan_value(text, &value) != column + length - 1 || column[length - 1] != ' ' ||
        !(isnan(value) || tp_is_integer_value(value)))
        return false;
    *cell = (uint32_t)(isnan(value) ? TP_NO_INTEGER : (int32_t)value);
    return true;
}

/* A row as we write it has few kinds of column, each at most a word long, so it is quicker to
 * recognise them than to parse them. Returns false for any other row. */
static bool read_columns(const struct tp_row_reader *reader, const char *row,
                         uint32_t *restrict cells)
{
    const struct tp_layer *layer = reader->layer;
    const size_t stride = (size_t)layer->digits + 1, width = (size_t)layer->area.width;
    const uint64_t mask = htole64(UINT64_MAX >> (64 - 8 * stride));
    struct tp_spelling *spellings = reader->spellings;
    for (size_t x = 0; x < width; x++, row += stride) {
        uint64_t bytes;
        memcpy(&bytes, row, sizeof bytes);
        bytes &= mask;
        struct tp_spelling *known = &spellings[bytes * 0x9e3779b97f4a7c15U >> (64 - SPELLING_BITS)];
        if (__builtin_expect(known->bytes != bytes, 0)) {
            uint32_t cell;
            if (!learn(layer, row, stride, &cell))
                return false;
            *known = (struct tp_spelling){ bytes, cell };
        }
        cells[x] = known->cell;
    }
    return true;
}

static bool try_columns(struct tp_row_reader *reader, const char *row, char *end, size_t first)
{
    const struct tp_layer *layer = reader->layer;
    const size_t stride = (size_t)layer->digits + 1;
    if (stride > sizeof(uint64_t) || layer->numbers == TP_REALS ||
        (size_t)(end - row) + 1 != stride * (size_t)layer->area.width)
        return false;
    if (!reader->spellings)
        reader->spellings = calloc(1U << SPELLING_BITS, sizeof *reader->spellings);
    /* The line's end stands in for the space after the last column. */
    const char after = end[1];
    end[0] = ' ';
    end[1] = '\0';
    const bool read = reader->spellings && read_columns(reader, row, layer->tiles + first);
    end[0] = '\0';
    end[1] = after;
    return read;
}

static bool read_numbers(const struct tp_row_reader *reader, const char **row, size_t first,
                         struct tp_error *err)
{
    struct tp_layer *layer = reader->layer;
    const bool of_tiles = layer->kind == TP_LAYER_TILES;
    size_t count = 0;
    for (; *(*row = tp_skip_space(*row)) && **row != '#'; count++) {
        tp_tile tile = TP_EMPTY;
        double value = NAN;
        const char *end = of_tiles ? scan_tile(*row, &tile) : scan_value(*row, &value);
        if (!end || (*end && !tp_is_space(*end)))
            return tp_fail(err, "found \"%.*s\", expected %s or \".\"",
                           (int)TP_MIN(strcspn(*row, " \t"), 40), *row,
                           of_tiles ? "a tile's number" : "a number") ||
                   (of_tiles && tp_hint(err, "a row of glyphs stands between bars, as in |#..#|"));
        *row = end;
        if (count >= (size_t)layer->area.width)
            continue;
        if (of_tiles)
            layer->tiles[first + count] = tile;
        else if (!tp_layer_set_value(layer, first + count, value, err))
            return false;
    }
    return count == (size_t)layer->area.width || fail_width(reader, count, err);
}

bool tp_rows_read(struct tp_row_reader *reader, const char **row, char *end, struct tp_error *err)
{
    struct tp_layer *layer = reader->layer;
    const size_t first = (size_t)reader->rows * (size_t)layer->area.width;
    const char *start = tp_skip_space(*row);
    bool sound = true;
    if (reader->rows == layer->area.height) {
        sound = tp_fail(err, "layer \"%s\" has more than its %d rows", tp_or_empty(layer->name),
                        layer->area.height);
    } else if (*start == '|' && layer->kind == TP_LAYER_TILES) {
        *row = start;
        layer->digits = 0;
        sound = read_glyphs(reader, row, end, layer->tiles + first, err);
    } else if (try_columns(reader, *row, end, first)) {
        *row = end;
    } else {
        layer->digits = TP_MAX(layer->digits, 1);
        sound = read_numbers(reader, row, first, err);
    }
    reader->rows++;
    return sound;
}

void tp_rows_release(struct tp_row_reader *reader)
{
    tp_table_release(&reader->legend);
    free(reader->spellings);
}
