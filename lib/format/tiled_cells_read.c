/* The cells of a Tiled tile layer, in each encoding, whole or in chunks. */
#include <endian.h>

#include "base/base64.h"
#include "base/compress.h"
#include "base/limits.h"
#include "base/nearest.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tiled.h"

/* A layer's or a chunk's worth of cells, on their way from a node to an array. */
struct block {
    struct tp_node *node;
    const struct tp_layer *layer;
    struct tp_size size;
    tp_tile *tiles;
    size_t count; /* that the size calls for */
    size_t found;
};

/* Reads up to seven digits at once, with no branch on how many there are. Returns their number:
 * 0 if there are none, and 8 if there are too many. */
static size_t scan_short_number(const char *text, tp_tile *value)
{
    const uint64_t ones = UINT64_MAX / 255;
    uint64_t word;
    memcpy(&word, text, sizeof word);
    word = le64toh(word) ^ ones * '0';
    const uint64_t not_digits = (word | (word + ones * (0x80 - 10))) & ones * 0x80;
    const size_t length = not_digits ? (size_t)__builtin_ctzll(not_digits) / 8 : 8;

    word <<= (64 - 8 * length) % 64;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    *value = (tp_tile)(word * 10000 + (word >> 32));
    return length;
}

static bool decode_csv(struct block *block, struct tp_error *err)
{
    const char *at = tp_skip_space(block->node->text);
    const char *end = block->node->text + block->node->text_size;
    size_t found = 0;
    while (at < end) {
        tp_tile tile;
        const size_t length = scan_short_number(at, &tile);
        const char *after = length % 8 != 0 ? at + length : tp_scan_tile(at, &tile);
        if (after && *after != ',')
            after = tp_skip_space(after);
        if (!after || (after < end && *after != ','))
            return tp_fail(err, "cell %zu of layer \"%s\" is \"%.*s\", expected a tile's number",
                           found + 1, tp_or_empty(block->layer->name),
                           (int)TP_MIN(strcspn(at, ",]<\r\n"), 20), at);
        if (found < block->count)
            block->tiles[found] = tile;
        found++;
        for (at = after + 1; at < end && tp_is_space(*at);)
            at++;
    }
    block->found = found;
    return true;
}

TP_VECTORISED static void settle(tp_tile *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const tp_tile tile = le32toh(tiles[i]);
        tiles[i] = tp_unflipped(tile) == TP_EMPTY ? TP_EMPTY : tile;
    }
}

static bool decode_base64(struct block *block, struct tp_error *err)
{
    const enum tp_encoding encoding = block->layer->encoding;
    const size_t room = block->count * sizeof(tp_tile);
    size_t packed_size, size = room;
    uint8_t *packed =
        tp_base64_decode(block->node->text, block->node->text_size, &packed_size, err);
    bool sound = packed != NULL;
    if (sound && encoding == TP_ENCODING_BASE64) {
        size = packed_size;
        memcpy(block->tiles, packed, TP_MIN(size, room));
    } else if (sound) {
        sound = tp_decompress(encoding == TP_ENCODING_ZSTD ? TP_ZSTD : TP_ZLIB, packed, packed_size,
                              block->tiles, &size, err);
    }
    free(packed);
    if (!sound)
        return tp_while(err, "layer \"%s\"", tp_or_empty(block->layer->name));
    if (size > room && encoding != TP_ENCODING_BASE64)
        return tp_fail(err, "layer \"%s\" unpacks to more than the %zu tiles of a %dx%d area",
                       tp_or_empty(block->layer->name), block->count, block->size.width,
                       block->size.height);
    block->found = (size + (size > room ? sizeof(tp_tile) - 1 : 0)) / sizeof(tp_tile);
    settle(block->tiles, TP_MIN(block->found, block->count));
    return true;
}

static bool decode_elements(struct block *block, struct tp_error *err)
{
    TP_EACH_CHILD (node, block->node, "tile") {
        tp_tile tile = TP_EMPTY;
        const char *number = tp_node_attr(node, "gid"),
                   *end = number ? tp_scan_tile(number, &tile) : "";
        if (!end || *end)
            return tp_fail(err, "gid: found \"%s\", expected a tile's number", number) ||
                   tp_node_blame(node, err);
        if (block->found < block->count)
            block->tiles[block->found] = tile;
        block->found++;
    }
    return true;
}

/* Tiled writes a row on each line, so the line of the wrong length is likely the one at fault. */
static void hint_at_row(const struct block *block, struct tp_error *err)
{
    const char *at = tp_skip_space(block->node->text);
    const char *end = block->node->text + block->node->text_size;
    for (int32_t row = 0; at < end; row++, at = tp_skip_space(at)) {
        size_t count = 0;
        for (; at < end && *at != '\n'; at++)
            count += tp_is_digit(at[0]) && !tp_is_digit(at[1]);
        if (count != (size_t)block->size.width) {
            if (count != block->found && (row > 0 || count > 1))
                tp_error_hint(err,
                              "row %d, counting from 0, has %zu tile%s; write 0 for an empty cell",
                              row, count, tp_plural(count));
            return;
        }
    }
}

static bool has_cells(const struct tp_node *node)
{
    return node && ((node->text && tp_skip_space(node->text) < node->text + node->text_size) ||
                    (node->first && strcmp(node->first->name, "tile") == 0));
}

static bool decode(struct tp_node *node, const struct tp_layer *layer, struct tp_size size,
                   tp_tile *tiles, struct tp_error *err)
{
    struct block block = { .node = node, .layer = layer, .size = size };
    block.tiles = tiles;
    block.count = tp_rect_count(tp_rect_of_size(size));
    bool sound;
    if (layer->encoding == TP_ENCODING_XML || !node->text)
        sound = decode_elements(&block, err);
    else
        sound = layer->encoding == TP_ENCODING_CSV ? decode_csv(&block, err)
                                                   : decode_base64(&block, err);
    if (sound && block.found != block.count) {
        sound = tp_fail(err, "layer \"%s\" has %zu tile%s, but %dx%d cells need %zu",
                        tp_or_empty(layer->name), block.found, tp_plural(block.found), size.width,
                        size.height, block.count);
        if (layer->encoding == TP_ENCODING_CSV && node->text)
            hint_at_row(&block, err);
    }
    return sound || tp_node_blame(node, err);
}

static bool read_encoding(struct tp_node *data, struct tp_layer *layer, struct tp_error *err)
{
    static const char *const encodings[] = { "csv", "base64", NULL };
    const char *encoding = tp_or_empty(tp_node_attr(data, "encoding"));
    const char *compression = tp_or_empty(tp_node_attr(data, "compression"));
    int index = 0;
    if (*encoding && !tp_parse_word(encoding, encodings, &index, err))
        return tp_while(err, "encoding") || tp_node_blame(data, err);
    if (index == 0) {
        layer->encoding = !*encoding && data && data->source ? TP_ENCODING_XML : TP_ENCODING_CSV;
        return true;
    }
    if (*compression &&
        !tp_parse_word(compression, tp_encoding_names + TP_ENCODING_GZIP, &index, err))
        return tp_while(err, "compression") || tp_node_blame(data, err);
    layer->encoding = *compression ? TP_ENCODING_GZIP + (unsigned)index : TP_ENCODING_BASE64;
    return true;
}

/* Gives the rectangle in the map's cells. */
static bool read_rect(struct tp_node *node, const struct tp_layer *layer, struct tp_rect *rect,
                      struct tp_error *err)
{
    if (!tp_tiled_read_int(node, "x", &rect->x, err) ||
        !tp_tiled_read_int(node, "y", &rect->y, err) ||
        !tp_tiled_read_int(node, "width", &rect->width, err) ||
        !tp_tiled_read_int(node, "height", &rect->height, err))
        return false;
    if (!tp_check_cells(*rect, err))
        return tp_node_blame(node, err);
    rect->x += layer->shift.x;
    rect->y += layer->shift.y;
    return true;
}

static bool list_chunks(struct tp_node *data, struct tp_layer *layer, struct tp_rect *area,
                        struct tp_error *err)
{
    size_t total = 0;
    TP_EACH_CHILD (node, data, "chunk") {
        struct tp_rect chunk = { 0 };
        if (!read_rect(node, layer, &chunk, err) || !tp_list_push(&layer->chunks, chunk, err))
            return false;
        *area = tp_rect_union(*area, chunk);
        total += tp_rect_count(chunk);
        if (total > TP_MAX_LAYER_CELLS)
            return tp_fail(err, "the chunks are past the limit of %d cells a layer",
                           TP_MAX_LAYER_CELLS) ||
                   tp_node_blame(node, err);
    }
    return true;
}

static bool read_chunk(struct tp_node *node, struct tp_layer *layer, struct tp_rect chunk,
                       struct tp_error *err)
{
    tp_tile *tiles = tp_alloc(tp_rect_count(chunk), sizeof *tiles, err);
    const bool sound = tiles && decode(node, layer, tp_rect_size(chunk), tiles, err);
    for (int32_t y = chunk.y; sound && y < chunk.y + chunk.height; y++)
        memcpy(layer->tiles + tp_rect_index(layer->area, chunk.x, y),
               tiles + tp_rect_index(chunk, chunk.x, y), (size_t)chunk.width * sizeof *tiles);
    free(tiles);
    return sound;
}

/* Chunks that are cut as Tiled would cut them now need no record. */
static bool drop_usual_chunks(const struct tp_map *map, struct tp_layer *layer,
                              struct tp_error *err)
{
    tp_rect_list usual = { 0 };
    const bool sound = tp_layer_find_chunks(layer, map->chunk_size, &usual, err);
    if (sound && usual.count == layer->chunks.count &&
        memcmp(usual.items, layer->chunks.items, usual.count * sizeof *usual.items) == 0)
        layer->chunks.count = 0;
    free(usual.items);
    return sound;
}

/* In an infinite map a layer's stated size means nothing. JSON derives it; an odd one in XML is
 * left unused, and so is kept. */
static void pass_over_size(struct tp_node *node, const struct tp_map *map, struct tp_rect whole)
{
    tp_node_attr(node, "startx");
    tp_node_attr(node, "starty");
    struct tp_attr *width = tp_node_peek(node, "width"), *height = tp_node_peek(node, "height");
    if (node->source && width && height && !tp_same_size(tp_rect_size(whole), map->grid.size))
        width->used = height->used = false;
}

bool tp_tiled_read_cells(struct tp_node *node, const struct tp_map *map, struct tp_layer *layer,
                         struct tp_error *err)
{
    struct tp_node *data = tp_node_child(node, "data");
    struct tp_rect whole = { layer->shift.x, layer->shift.y, map->grid.size.width,
                             map->grid.size.height };
    if (!read_encoding(data, layer, err) || !tp_tiled_read_int(node, "width", &whole.width, err) ||
        !tp_tiled_read_int(node, "height", &whole.height, err))
        return false;
    const bool is_whole = has_cells(data);
    struct tp_rect area = is_whole || !map->infinite ? whole : (struct tp_rect){ 0 };
    if (map->infinite)
        pass_over_size(node, map, whole);
    if (!list_chunks(data, layer, &area, err))
        return false;
    if (!tp_map_allocate_cells(map, layer, area, err))
        return tp_node_blame(node, err);
    if (layer->chunks.count == 0)
        return !is_whole || decode(data, layer, tp_rect_size(area), layer->tiles, err);

    const struct tp_rect *chunk = layer->chunks.items;
    TP_EACH_CHILD (child, data, "chunk")
        if (!read_chunk(child, layer, *chunk++, err))
            return false;
    return drop_usual_chunks(map, layer, err);
}
