/* make_map MAP WxH LAYERS csv|zlib|json > BIG
 * Makes a large map for the benchmarks, out of patches cut at random from a real one, so that it
 * varies as a real map does and does not repeat. It writes the Tiled file itself, so that no peer
 * is timed on an input that our writers shaped. */
#include <stdio.h>
#include <zlib.h>

#include "base/base64.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "format/source.h"
#include "model/lookup.h"

enum { PATCH = 8 };

static void check(bool sound, const struct tp_error *err)
{
    if (!sound) {
        fprintf(stderr, "make_map: %s\n", err->message);
        exit(2);
    }
}

static tp_tile tile_at(const struct tp_map *map, const struct tp_layer *layer, int32_t x, int32_t y,
                       int32_t round)
{
    const int32_t patch[] = { x / PATCH, y / PATCH, round };
    const uint64_t chance = tp_hash(patch, sizeof patch) * 0x9e3779b97f4a7c15U;
    const int32_t left = (int32_t)(chance >> 48) % (map->grid.size.width - PATCH + 1);
    const int32_t top = (int32_t)(chance >> 32 & 0xffff) % (map->grid.size.height - PATCH + 1);
    return tp_layer_tile(layer, (struct tp_point){ left + x % PATCH, top + y % PATCH });
}

static void put_cells(const tp_tile *tiles, struct tp_size size, const char *style)
{
    const size_t count = tp_rect_count(tp_rect_of_size(size));
    if (strcmp(style, "zlib") != 0) {
        for (size_t i = 0; i < count; i++)
            printf("%s%s%u", i ? "," : "", i % (size_t)size.width ? "" : "\n", tiles[i]);
        return;
    }
    uLongf packed_size = compressBound(count * sizeof *tiles);
    uint8_t *packed = malloc(packed_size);
    if (!packed ||
        compress(packed, &packed_size, (const Bytef *)tiles, count * sizeof *tiles) != Z_OK)
        exit(2);
    struct tp_output text = { 0 };
    tp_put_base64(&text, packed, packed_size);
    fwrite(text.bytes, 1, text.size, stdout);
    tp_output_release(&text);
    free(packed);
}

static void put_layers(const struct tp_map *map, struct tp_size size, int32_t count,
                       const char *style)
{
    const bool json = strcmp(style, "json") == 0;
    tp_tile *tiles = calloc(tp_rect_count(tp_rect_of_size(size)), sizeof *tiles);
    for (int32_t made = 0, i = 0; tiles && made < count; i++) {
        const struct tp_layer *layer = map->layers.items[(size_t)i % map->layers.count];
        if (layer->kind != TP_LAYER_TILES)
            continue;
        for (int32_t y = 0; y < size.height; y++)
            for (int32_t x = 0; x < size.width; x++)
                tiles[y * size.width + x] =
                    tile_at(map, layer, x, y, i / (int32_t)map->layers.count);
        made++;
        if (json)
            printf("%s{\"type\":\"tilelayer\",\"id\":%d,\"name\":\"layer "
                   "%d\",\"width\":%d,\"height\":%d,"
                   "\"x\":0,\"y\":0,\"opacity\":1,\"visible\":true,\"data\":[",
                   made > 1 ? "," : "", made, made, size.width, size.height);
        else
            printf(
                "<layer id=\"%d\" name=\"layer %d\" width=\"%d\" height=\"%d\"><data encoding=%s>",
                made, made, size.width, size.height,
                strcmp(style, "zlib") == 0 ? "\"base64\" compression=\"zlib\"" : "\"csv\"");
        put_cells(tiles, size, style);
        puts(json ? "]}" : "\n</data></layer>");
    }
    free(tiles);
}

static void put_tileset(struct tp_map *map, bool json)
{
    struct tp_error err;
    const struct tp_tileset *tileset = tp_link_load(map, map->links.items, map->folder, &err);
    check(tileset, &err);
    char *image = tp_path_resolve(tp_tileset_folder(map, tileset), tileset->image.source, &err);
    check(image, &err);
    const struct tp_size tile = tileset->tile_size;
    if (json)
        printf(
            "\"tilesets\":[{\"firstgid\":1,\"name\":\"sheet\",\"tilewidth\":%d,\"tileheight\":%d,"
            "\"spacing\":%d,\"margin\":%d,\"image\":\"%s\"}],\"layers\":[",
            tile.width, tile.height, tileset->spacing, tileset->margin, image);
    else
        printf("<tileset firstgid=\"1\" name=\"sheet\" tilewidth=\"%d\" tileheight=\"%d\" "
               "spacing=\"%d\" "
               "margin=\"%d\"><image source=\"%s\"/></tileset>\n",
               tile.width, tile.height, tileset->spacing, tileset->margin, image);
    free(image);
}

int main(int argc, char **argv)
{
    int32_t sides[2], count;
    if (argc != 5 || !tp_parse_ints(argv[2], 'x', sides, 2) ||
        !tp_parse_ints(argv[3], ',', &count, 1))
        return 2;
    struct tp_error err;
    struct tp_map *map = tp_map_load(argv[1], &err);
    check(map, &err);

    const struct tp_size size = { sides[0], sides[1] }, tile = map->grid.tile_size;
    const char *orientation = tp_orientation_names[map->grid.orientation];
    const bool json = strcmp(argv[4], "json") == 0;
    if (json)
        printf(
            "{\"type\":\"map\",\"orientation\":\"%s\",\"width\":%d,\"height\":%d,\"tilewidth\":%d,"
            "\"tileheight\":%d,",
            orientation, size.width, size.height, tile.width, tile.height);
    else
        printf(
            "<map version=\"1.8\" orientation=\"%s\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" "
            "tileheight=\"%d\">\n",
            orientation, size.width, size.height, tile.width, tile.height);
    put_tileset(map, json);
    put_layers(map, size, count, argv[4]);
    puts(json ? "]}" : "</map>");
    tp_map_free(map);
    return 0;
}
