/* REXPaint's pictures: gzip around layers of characters, each with two colours. */
#include "base/compress.h"
#include "base/number.h"
#include "base/text.h"
#include "format/import.h"

enum {
    WORD = 4,        /* bytes in a number, which is little-endian */
    CELL_BYTES = 10, /* a character's code, and then two colours of red, green and blue */
    HEAD_BYTES = 4 * WORD,
    MAX_BYTES = 1 << 28, /* once unpacked */
    MAX_PACKING = 1032,  /* the most bytes that deflate can make of one */
    CLEAR = 0xff00ff,    /* the background of a cell that shows what is under it */
    FULL_BLOCK = 219,
};

/* Code page 437 as a screen shows it, with symbols for the controls. */
static const uint_least16_t characters[] = u" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
                                           " !\"#$%&'()*+,-./0123456789:;<=>?"
                                           "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
                                           "`abcdefghijklmnopqrstuvwxyz{|}~⌂"
                                           "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
                                           "áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                                           "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                           "αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";
_Static_assert(TP_COUNT(characters) == UINT8_MAX + 2, "one for each byte, and a NUL");

struct head {
    size_t start; /* of the first layer, which like the rest begins with its size */
    int32_t layers;
    struct tp_size size;
};

static int32_t word_at(const uint8_t *bytes)
{
    return (int32_t)((uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 |
                     bytes[0]);
}

static struct tp_size size_at(const uint8_t *bytes)
{
    return (struct tp_size){ word_at(bytes), word_at(bytes + WORD) };
}

static uint32_t rgb_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
}

static bool read_head(const char *packed, size_t packed_size, struct head *head,
                      struct tp_error *err)
{
    uint8_t bytes[HEAD_BYTES] = { 0 };
    if (!tp_decompress(TP_GZIP, packed, packed_size, bytes, &(size_t){ sizeof bytes }, err))
        return false;
    /* The version is negative; the oldest files have none. */
    const size_t version_size = word_at(bytes) < 0 ? WORD : 0;
    head->layers = word_at(bytes + version_size);
    head->start = version_size + WORD;
    head->size = size_at(bytes + head->start);
    return (head->layers > 0 && head->layers <= TP_MAX_LAYERS && head->size.width > 0 &&
            head->size.height > 0) ||
           tp_fail(err, "this does not begin as a REXPaint picture does");
}

static bool looks_like_xp(const char *start, size_t size)
{
    return tp_starts_with(start, "\x1f\x8b") &&
           read_head(start, size, &(struct head){ 0 }, &(struct tp_error){ 0 });
}

static size_t layer_bytes(struct tp_size size)
{
    return (size_t)2 * WORD + tp_rect_count(tp_rect_of_size(size)) * CELL_BYTES;
}

static bool fail_length(const struct head *head, const char *amount, struct tp_error *err)
{
    return tp_fail(err, "the data unpacks to %s than %d layer%s of %dx%d cells", amount,
                   head->layers, tp_plural((size_t)head->layers), head->size.width,
                   head->size.height);
}

/* The head says how much to expect, so a bomb costs no more than an honest file of that size. */
static bool unpack(const struct tp_input *in, const struct head *head, uint8_t **bytes,
                   struct tp_error *err)
{
    const size_t expected = head->start + (size_t)head->layers * layer_bytes(head->size);
    if (expected > MAX_BYTES)
        return tp_fail(err, "the picture would unpack to %zu bytes, past the limit of %d", expected,
                       MAX_BYTES);
    if (expected / MAX_PACKING > in->available)
        return fail_length(head, "less", err);
    size_t size = expected;
    return (*bytes = tp_alloc(expected, 1, err)) &&
           tp_decompress(TP_GZIP, in->next, in->available, *bytes, &size, err) &&
           (size == expected || fail_length(head, size < expected ? "less" : "more", err));
}

struct reader {
    struct tp_import import;
    struct tp_table tiles; /* by the code and both colours */
};

static struct tp_color opaque(uint32_t rgb)
{
    return (struct tp_color){ tp_rgba_of_argb(0xff000000 | rgb), true };
}

static bool describe(struct tp_properties *properties, uint32_t code, uint32_t ink, uint32_t paper,
                     struct tp_error *err)
{
    char glyph[TP_UTF8_SIZE], number[TP_NUMBER_SIZE];
    tp_utf8_encode(glyph, code <= UINT8_MAX ? characters[code] : '?');
    tp_format_int(number, code);
    return (*glyph == ' ' || tp_properties_add(properties, "glyph", TP_TYPE_STRING, glyph, err)) &&
           tp_import_color(properties, "color", opaque(code == FULL_BLOCK ? ink : paper), err) &&
           tp_import_color(properties, "foreground", opaque(ink), err) &&
           tp_properties_add(properties, "code", TP_TYPE_INT, number, err);
}

static bool read_cell(struct reader *reader, const uint8_t *bytes, tp_tile *tile,
                      struct tp_error *err)
{
    const uint32_t code = (uint32_t)word_at(bytes);
    const uint32_t ink = rgb_at(bytes + WORD), paper = rgb_at(bytes + WORD + 3);
    if (paper == CLEAR)
        return true;
    if (code > UINT16_MAX)
        return tp_fail(err, "found the character code %u, expected one up to %d", code, UINT16_MAX);
    const uint64_t key = (uint64_t)code << 48 | (uint64_t)ink << 24 | paper;
    if ((*tile = tp_table_get(&reader->tiles, key)) != TP_ABSENT)
        return true;
    struct tp_entry *entry = tp_import_add_extra(&reader->import, tile, err);
    return entry && describe(&entry->meta.properties, code, ink, paper, err) &&
           tp_table_put(&reader->tiles, key, *tile, err);
}

static bool read_layer(struct reader *reader, int32_t number, const uint8_t *bytes,
                       struct tp_error *err)
{
    const struct tp_size size = size_at(bytes), first = reader->import.map->grid.size;
    if (!tp_same_size(size, first))
        return tp_fail(err, "layer %d is %dx%d, but the first is %dx%d", number, size.width,
                       size.height, first.width, first.height);
    char suffix[TP_NUMBER_SIZE];
    tp_format_int(suffix, number);
    const struct tp_layer_style style = tp_plain_style("layer");
    struct tp_layer *layer = tp_import_layer(&reader->import, TP_LAYER_TILES, &style, suffix, err);
    if (!layer)
        return false;
    /* The cells come by columns. */
    bytes += (size_t)2 * WORD;
    for (int32_t x = 0; x < size.width; x++)
        for (int32_t y = 0; y < size.height; y++, bytes += CELL_BYTES)
            if (!read_cell(reader, bytes, &layer->tiles[tp_rect_index(layer->area, x, y)], err))
                return tp_while(err, "layer %d at %d,%d", number, x, y);
    return true;
}

static bool read_xp(struct tp_map *map, struct tp_input *in, struct tp_options options,
                    struct tp_error *err)
{
    (void)options;
    struct head head;
    if (!tp_input_fill(in, SIZE_MAX, err) || !read_head(in->next, in->available, &head, err) ||
        !tp_check_size(head.size, err))
        return false;
    map->grid.size = head.size;

    struct reader reader = { .import.map = map };
    uint8_t *bytes = NULL;
    bool sound = unpack(in, &head, &bytes, err);
    for (int32_t i = 0; sound && i < head.layers; i++)
        sound = read_layer(&reader, i + 1, bytes + head.start + (size_t)i * layer_bytes(head.size),
                           err);
    free(bytes);
    tp_table_release(&reader.tiles);
    tp_import_release(&reader.import);
    return sound;
}

const struct tp_format tp_format_xp = {
    .name = "xp",
    .summary = "REXPaint picture",
    .extensions = { ".xp" },
    .binary = true,
    .detect = looks_like_xp,
    .read = read_xp,
};
