/* Writes a layer's cells, as glyphs between bars or as numbers in columns. */
#include "base/number.h"
#include "base/text.h"
#include "format/text.h"

/* A kind of cell as it is written. It is copied whole, and the next one overwrites the excess. */
struct spelled {
    char text[TP_NUMBER_SIZE];
};

enum { SHORT_COPY = 8 };

static size_t spell_tile(char text[TP_NUMBER_SIZE], tp_tile tile)
{
    text[0] = '.';
    return tile == TP_EMPTY ? 1 : tp_format_tile(text, tile);
}

static size_t spell_value(char text[TP_NUMBER_SIZE], double value)
{
    text[0] = '.';
    return isnan(value) ? 1 : tp_format_real(text, value);
}

int32_t tp_rows_digits(const struct tp_layer *layer, const struct tp_tile_index *tiles)
{
    char text[TP_NUMBER_SIZE];
    size_t widest = 1;
    const size_t count = layer->kind == TP_LAYER_DATA ? tp_rect_count(layer->area) : 0;
    for (size_t i = 0; i < tiles->tiles.count; i++)
        widest = tp_larger(widest, spell_tile(text, tiles->tiles.items[i]));
    if (layer->numbers == TP_REALS) {
        for (size_t i = 0; i < count; i++)
            widest = tp_larger(widest, spell_value(text, layer->reals[i]));
    } else if (count > 0) {
        const struct tp_extremes extremes = tp_layer_extremes(layer);
        widest = tp_larger(spell_value(text, extremes.low), spell_value(text, extremes.high));
    }
    return (int32_t)widest;
}

static void put_ascii_row(const tp_tile *tiles, size_t count, const struct tp_notation *notation,
                          char *restrict row)
{
    const struct tp_tile_index index = notation->tiles;
    const uint32_t *glyphs = notation->glyphs;
    for (size_t x = 0; x < count; x++)
        row[x] = (char)glyphs[tp_tile_index_find(&index, tiles[x])];
}

static void write_glyphs(const struct tp_layer *layer, const struct tp_notation *notation,
                         struct tp_output *out)
{
    const size_t width = (size_t)layer->area.width;
    bool ascii = true;
    for (size_t i = 0; i < notation->tiles.tiles.count; i++)
        ascii &= notation->glyphs[i] < 0x80;

    for (size_t y = 0; y < (size_t)layer->area.height; y++) {
        const tp_tile *tiles = layer->tiles + y * width;
        char *row = tp_output_room(out, (width + 1) * TP_UTF8_SIZE), *next = row;
        if (!row)
            return;
        *next++ = '|';
        if (ascii) {
            put_ascii_row(tiles, width, notation, next);
            next += width;
        }
        for (size_t x = 0; !ascii && x < width; x++)
            next += tp_utf8_encode(
                next, notation->glyphs[tp_tile_index_find(&notation->tiles, tiles[x])]);
        *next++ = '|';
        *next++ = '\n';
        out->size += (size_t)(next - row);
    }
}

static void put_tile_row(const tp_tile *tiles, size_t count, const struct tp_notation *notation,
                         const struct spelled *spellings, char *restrict row)
{
    const struct tp_tile_index index = notation->tiles;
    const size_t stride = (size_t)notation->digits + 1;
    if (stride <= SHORT_COPY)
        for (size_t x = 0; x < count; x++)
            memcpy(row + x * stride, &spellings[tp_tile_index_find(&index, tiles[x])], SHORT_COPY);
    else
        for (size_t x = 0; x < count; x++)
            memcpy(row + x * stride, &spellings[tp_tile_index_find(&index, tiles[x])], stride);
}

static void put_value_row(const struct tp_layer *layer, size_t first, size_t digits, char *row)
{
    const size_t count = (size_t)layer->area.width;
    memset(row, ' ', count * (digits + 1));
    for (size_t x = 0; x < count; x++) {
        char text[TP_NUMBER_SIZE];
        const size_t length = spell_value(text, tp_layer_value(layer, first + x));
        memcpy(row + x * (digits + 1) + digits - length, text, length);
    }
}

static bool write_numbers(const struct tp_layer *layer, const struct tp_notation *notation,
                          struct tp_output *out, struct tp_error *err)
{
    const size_t width = (size_t)layer->area.width, digits = (size_t)notation->digits;
    struct spelled *spellings = tp_alloc(notation->tiles.tiles.count, sizeof *spellings, err);
    if (!spellings)
        return false;
    for (size_t i = 0; i < notation->tiles.tiles.count; i++) {
        char text[TP_NUMBER_SIZE];
        const size_t length = spell_tile(text, notation->tiles.tiles.items[i]);
        memset(spellings[i].text, ' ', sizeof spellings[i].text);
        memcpy(spellings[i].text + digits - length, text, length);
    }

    const size_t length = width * (digits + 1);
    for (size_t y = 0; y < (size_t)layer->area.height; y++) {
        char *row = tp_output_room(out, length + SHORT_COPY);
        if (!row)
            break;
        if (layer->kind == TP_LAYER_TILES)
            put_tile_row(layer->tiles + y * width, width, notation, spellings, row);
        else
            put_value_row(layer, y * width, digits, row);
        row[length - 1] = '\n';
        out->size += length;
    }
    free(spellings);
    return true;
}

bool tp_rows_write(const struct tp_layer *layer, const struct tp_notation *notation,
                   struct tp_output *out, struct tp_error *err)
{
    if (tp_rect_is_empty(layer->area))
        return true;
    if (notation->digits > 0)
        return write_numbers(layer, notation, out, err);
    write_glyphs(layer, notation, out);
    return true;
}
