/* The cells of a Tiled tile layer, in each encoding, whole or in chunks. */
#include <endian.h>

#include "base/base64.h"
#include "base/compress.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "format/tiled_write.h"

/* A layer's or a chunk's worth of cells. Numbers are spelled only as the file is written. */
struct tp_block {
    const struct tp_layer *layer;
    struct tp_rect cells;
    bool json;
    int level;
    struct tp_output packed; /* for base64 */
};

/* Copies a row of the block, which may reach beyond the layer. */
static void copy_row(const struct tp_block *block, int32_t y, tp_tile *row)
{
    const struct tp_rect whole = { block->cells.x, y, block->cells.width, 1 };
    const struct tp_rect held = tp_rect_overlap(whole, block->layer->area);
    memset(row, 0, (size_t)whole.width * sizeof *row);
    if (held.width > 0)
        memcpy(row + (held.x - whole.x),
               block->layer->tiles + tp_rect_index(block->layer->area, held.x, y),
               (size_t)held.width * sizeof *row);
}

/* A number with its comma, as it was last spelled. It is copied whole, for speed. */
struct spelled {
    char text[11];
    uint8_t length;
    tp_tile tile;
};

enum { SPELLED_BITS = 9, CELLS_AT_ONCE = 1024 };

static void put_numbers(const tp_tile *tiles, size_t count, struct spelled *known,
                        struct tp_output *out)
{
    char *start = tp_output_room(out, count * sizeof *known), *next = start;
    if (!start)
        return;
    for (size_t i = 0; i < count; i++) {
        struct spelled *number =
            &known[(tiles[i] ^ tiles[i] >> (32 - SPELLED_BITS)) % (1 << SPELLED_BITS)];
        if (number->tile != tiles[i] || number->length == 0) {
            number->tile = tiles[i];
            number->length = (uint8_t)tp_format_int(number->text, tiles[i]);
            number->text[number->length++] = ',';
        }
        memcpy(next, number, sizeof *number);
        next += number->length;
    }
    out->size += (size_t)(next - start);
}

static void put_elements(const tp_tile *tiles, size_t count, size_t depth, struct tp_output *out)
{
    for (size_t i = 0; i < count; i++) {
        tp_put_repeated(out, ' ', depth + 1);
        tp_put(out, tiles[i] == TP_EMPTY ? "<tile" : "<tile gid=\"");
        if (tiles[i] != TP_EMPTY)
            tp_put_int(out, tiles[i]);
        tp_put(out, tiles[i] == TP_EMPTY ? "/>\n" : "\"/>\n");
    }
}

static void put_plain(const void *source, size_t depth, struct tp_output *out)
{
    const struct tp_block *block = source;
    const struct tp_rect cells = block->cells;
    const bool as_elements = block->layer->encoding == TP_ENCODING_XML && !block->json;
    struct spelled known[1 << SPELLED_BITS] = { 0 };
    tp_put(out, block->json ? "[\n" : "\n");
    for (int32_t y = cells.y; cells.width > 0 && y < cells.y + cells.height; y++) {
        for (int32_t done = 0; done < cells.width; done += CELLS_AT_ONCE) {
            struct tp_block part = *block;
            tp_tile tiles[CELLS_AT_ONCE];
            part.cells =
                (struct tp_rect){ cells.x + done, y, TP_MIN(cells.width - done, CELLS_AT_ONCE), 1 };
            copy_row(&part, y, tiles);
            if (as_elements)
                put_elements(tiles, (size_t)part.cells.width, depth, out);
            else
                put_numbers(tiles, (size_t)part.cells.width, known, out);
        }
        /* The last comma is still in the buffer. */
        out->size -= !as_elements && !out->failure && y + 1 == cells.y + cells.height;
        tp_put(out, as_elements ? "" : "\n");
    }
    tp_put_repeated(out, ' ', block->json || as_elements ? depth : 0);
    tp_put(out, block->json ? "]" : "");
}

static void put_packed(const void *source, size_t depth, struct tp_output *out)
{
    const struct tp_block *block = source;
    tp_put_char(out, block->json ? '"' : '\n');
    tp_put_repeated(out, ' ', block->json ? 0 : depth + 1);
    tp_put_base64(out, block->packed.bytes, block->packed.size);
    tp_put_char(out, block->json ? '"' : '\n');
    tp_put_repeated(out, ' ', block->json ? 0 : depth);
}

static bool pack(void *context, struct tp_turn turn, struct tp_error *err)
{
    static const enum tp_compression methods[] = {
        [TP_ENCODING_GZIP] = TP_GZIP, [TP_ENCODING_ZLIB] = TP_ZLIB, [TP_ENCODING_ZSTD] = TP_ZSTD
    };
    struct tp_block *block = ((struct tp_builder *)context)->to_pack.items[turn.index];
    const size_t count = tp_rect_count(block->cells);
    const bool as_held =
        BYTE_ORDER == LITTLE_ENDIAN && tp_same_rect(block->cells, block->layer->area);
    tp_tile *copy = as_held ? NULL : tp_alloc(count, sizeof *copy, err);
    if (!as_held && !copy)
        return false;
    for (int32_t y = block->cells.y; copy && y < block->cells.y + block->cells.height; y++)
        copy_row(block, y, copy + tp_rect_index(block->cells, block->cells.x, y));
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = htole32(copy[i]);

    const tp_tile *tiles = copy ? copy : block->layer->tiles;
    const enum tp_encoding encoding = block->layer->encoding;
    if (encoding == TP_ENCODING_BASE64)
        tp_put_bytes(&block->packed, tiles, count * sizeof *tiles);
    const bool sound = encoding == TP_ENCODING_BASE64
                           ? tp_output_flush(&block->packed, err)
                           : tp_compress(methods[encoding], block->level, tiles,
                                         count * sizeof *tiles, &block->packed, err);
    free(copy);
    return sound;
}

void tp_build_pack_cells(struct tp_builder *builder)
{
    const size_t count = builder->to_pack.count;
    const struct tp_loop loop = { count, tp_threads_for(count), builder, pack, NULL };
    builder->failed = builder->failed || !tp_loop_run(&loop, builder->err);
}

void tp_build_release_cells(struct tp_builder *builder)
{
    for (size_t i = 0; i < builder->to_pack.count; i++)
        tp_output_release(&builder->to_pack.items[i]->packed);
    free(builder->to_pack.items);
}

static void build_block(struct tp_builder *builder, struct tp_node *node, const struct tp_map *map,
                        const struct tp_layer *layer, struct tp_rect cells)
{
    const bool is_packed = layer->encoding >= TP_ENCODING_BASE64;
    struct tp_block *block =
        builder->failed ? NULL : tp_arena_alloc(&builder->tree.arena, sizeof *block, builder->err);
    builder->failed =
        !block || (is_packed && !tp_list_push(&builder->to_pack, block, builder->err));
    if (builder->failed)
        return;
    *block = (struct tp_block){
        .layer = layer, .cells = cells, .json = builder->json, .level = map->compression_level
    };
    node->stream.put = is_packed ? put_packed : put_plain;
    node->stream.source = block;
}

/* The chunks that the file had, and then Tiled's usual ones for any tiles outside those. */
static bool list_chunks(const struct tp_map *map, const struct tp_layer *layer,
                        tp_rect_list *chunks, struct tp_error *err)
{
    if (layer->chunks.count == 0)
        return tp_layer_find_chunks(layer, map->chunk_size, chunks, err);
    struct tp_layer rest = *layer;
    rest.tiles = tp_alloc(tp_rect_count(layer->area), sizeof *rest.tiles, err);
    bool sound = rest.tiles &&
                 memcpy(rest.tiles, layer->tiles, tp_rect_count(layer->area) * sizeof *rest.tiles);
    for (size_t i = 0; sound && i < layer->chunks.count; i++) {
        const struct tp_rect chunk = layer->chunks.items[i];
        if (tp_rect_is_empty(chunk) || !tp_rect_contains(layer->area, chunk))
            continue;
        for (int32_t y = chunk.y; y < chunk.y + chunk.height; y++)
            memset(rest.tiles + tp_rect_index(rest.area, chunk.x, y), 0,
                   (size_t)chunk.width * sizeof *rest.tiles);
        sound = tp_list_push(chunks, chunk, err);
    }
    sound = sound && tp_layer_find_chunks(&rest, map->chunk_size, chunks, err);
    free(rest.tiles);
    return sound;
}

/* Returns the cells around them all. */
static struct tp_rect build_chunks(struct tp_builder *builder, struct tp_node *data,
                                   const struct tp_map *map, const struct tp_layer *layer)
{
    tp_rect_list chunks = { 0 };
    struct tp_rect around = { layer->shift.x, layer->shift.y, 0, 0 };
    builder->failed = builder->failed || !list_chunks(map, layer, &chunks, builder->err);
    for (size_t i = 0; i < chunks.count; i++) {
        const struct tp_rect chunk = chunks.items[i];
        struct tp_node *node = tp_build_node(builder, data, "chunk");
        tp_build_int(builder, node, "x", chunk.x - layer->shift.x);
        tp_build_int(builder, node, "y", chunk.y - layer->shift.y);
        tp_build_int(builder, node, "width", chunk.width);
        tp_build_int(builder, node, "height", chunk.height);
        build_block(builder, node, map, layer, chunk);
        around = tp_rect_union(around, chunk);
    }
    free(chunks.items);
    return around;
}

void tp_build_cells(struct tp_builder *builder, struct tp_node *node, const struct tp_map *map,
                    const struct tp_layer *layer)
{
    struct tp_node *data = tp_build_node(builder, node, "data");
    if (layer->encoding >= TP_ENCODING_BASE64)
        tp_build_text(builder, data, "encoding", "base64");
    else if (layer->encoding == TP_ENCODING_CSV && !builder->json)
        tp_build_text(builder, data, "encoding", "csv");
    if (layer->encoding > TP_ENCODING_BASE64)
        tp_build_text(builder, data, "compression", tp_encoding_names[layer->encoding]);

    struct tp_rect stated = layer->area;
    if (map->infinite)
        stated = build_chunks(builder, data, map, layer);
    else
        build_block(builder, data, map, layer, layer->area);
    if (map->infinite && builder->json) {
        tp_build_int(builder, node, "startx", stated.x - layer->shift.x);
        tp_build_int(builder, node, "starty", stated.y - layer->shift.y);
    } else if (map->infinite) {
        stated = tp_rect_of_size(map->grid.size);
    }
    tp_build_int(builder, node, "width", stated.width);
    tp_build_int(builder, node, "height", stated.height);
}
