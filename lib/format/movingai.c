/* The maps of the Moving AI pathfinding benchmarks: a short header, and then a character a cell. */
#include "base/number.h"
#include "base/text.h"
#include "format/ground.h"
#include "model/lookup.h"

static const struct terrain {
    unsigned char symbol;
    const char *tile;
} terrains[] = {
    { '.', "floor" }, { 'G', "road" }, { 'S', "swamp" }, { '@', "wall" },
    { 'O', "brick" }, { 'T', "tree" }, { 'W', "water" },
};

static bool looks_like_movingai(const char *start, size_t size)
{
    (void)size;
    return tp_starts_with(start, "type octile");
}

static bool blame_line(const struct tp_input *in, int column, struct tp_error *err)
{
    tp_error_at(err, in->line, column);
    return false;
}

/* Notes the side's length, if the line is the one that states it. */
static bool scan_side(const char *line, const char *word, int32_t *side)
{
    return tp_starts_with(line, word) &&
           tp_parse_ints(tp_skip_space(line + strlen(word)), ',', side, 1);
}

static bool read_header(struct tp_input *in, struct tp_size *size, struct tp_error *err)
{
    char *line;
    size_t length;
    while (tp_input_line(in, &line, &length, err)) {
        if (!line)
            return tp_fail(err, "the input ends before the line \"map\"");
        if (strcmp(line, "map") == 0)
            return (size->width > 0 && size->height > 0
                        ? tp_check_size(*size, err)
                        : tp_fail(err, "expected a height and a width of 1 or more by now")) ||
                   blame_line(in, 1, err);
        if (length > 0 && !tp_starts_with(line, "type ") &&
            !scan_side(line, "height", &size->height) && !scan_side(line, "width", &size->width))
            return tp_fail(err, "found \"%.40s\", expected height N, width N or map", line) ||
                   blame_line(in, 1, err);
    }
    return false;
}

static bool add_tiles(struct tp_map *map, tp_tile tiles[UINT8_MAX + 1], struct tp_error *err)
{
    if (!tp_ground_add_tileset(map, err))
        return false;
    for (const struct terrain *terrain = terrains; terrain < terrains + TP_COUNT(terrains);
         terrain++)
        if (!tp_map_parse_own_tile(map, terrain->tile, &tiles[terrain->symbol], err))
            return false;
    /* In the benchmarks, all that can be crossed costs the same. */
    struct tp_entry *swamp = tp_map_own_entry(map, tiles['S'], err);
    return swamp && tp_properties_set(&swamp->meta.properties, "cost", TP_TYPE_INT, "1", err);
}

static bool read_row(struct tp_input *in, const tp_tile *tiles, struct tp_layer *layer, int32_t y,
                     struct tp_error *err)
{
    char *line;
    size_t length;
    if (!tp_input_line(in, &line, &length, err))
        return false;
    if (!line)
        return tp_fail(err, "the input ends after %d of the map's %d rows", y, layer->area.height);
    if (length != (size_t)layer->area.width)
        return tp_fail(err, "the row has %zu cell%s, but the width is %d", length,
                       tp_plural(length), layer->area.width) ||
               blame_line(in, 1, err);
    tp_tile *row = layer->tiles + tp_rect_index(layer->area, 0, y);
    for (size_t x = 0; x < length; x++)
        if ((row[x] = tiles[(unsigned char)line[x]]) == TP_EMPTY)
            return tp_fail(err, "this is not a terrain; expected one of . G S @ O T W") ||
                   blame_line(in, (int)x + 1, err);
    return true;
}

static bool read_end(struct tp_input *in, int32_t height, struct tp_error *err)
{
    char *line;
    size_t length;
    while (tp_input_line(in, &line, &length, err)) {
        if (!line)
            return true;
        if (length > 0)
            return tp_fail(err, "there are more rows than the height, which is %d", height) ||
                   blame_line(in, 1, err);
    }
    return false;
}

static bool read_movingai(struct tp_map *map, struct tp_input *in, struct tp_options options,
                          struct tp_error *err)
{
    (void)options;
    tp_tile tiles[UINT8_MAX + 1] = { 0 };
    struct tp_size size = { 0 };
    struct tp_layer *layer;
    if (!read_header(in, &size, err) || !add_tiles(map, tiles, err) ||
        !(layer = tp_ground_add_layer(map, size, err)))
        return false;
    for (int32_t y = 0; y < layer->area.height; y++)
        if (!read_row(in, tiles, layer, y, err))
            return false;
    return read_end(in, layer->area.height, err);
}

const struct tp_format tp_format_movingai = {
    .name = "movingai",
    .summary = "Moving AI benchmark map",
    .detect = looks_like_movingai,
    .read = read_movingai,
};
