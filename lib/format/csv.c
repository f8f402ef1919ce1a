/* One layer as a grid of numbers, with commas between them. */
#include "base/number.h"
#include "base/text.h"
#include "format/single_layer.h"

static void put_row(const struct tp_layer *layer, struct tp_rect bounds, int32_t y,
                    struct tp_output *out)
{
    char *row = tp_output_room(out, (size_t)bounds.width * TP_NUMBER_SIZE), *next = row;
    if (!row || bounds.width == 0)
        return;
    for (int32_t x = bounds.x; x < bounds.x + bounds.width; x++) {
        const struct tp_point cell = { x, y };
        if (layer->kind == TP_LAYER_TILES) {
            next += tp_format_int(next, tp_layer_tile(layer, cell));
        } else if (tp_rect_holds(layer->area, cell)) {
            const double value = tp_layer_value(layer, tp_rect_index(layer->area, x, y));
            next += isnan(value) ? 0 : tp_format_real(next, value);
        }
        *next++ = ',';
    }
    next[-1] = '\n';
    out->size += (size_t)(next - row);
}

static bool write_csv(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct tp_rect bounds;
    const struct tp_layer *layer = tp_single_layer(map, to->options, err);
    if (!layer || !tp_map_bounds(map, &bounds, err))
        return false;
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++)
        put_row(layer, bounds, y, to->out);
    return true;
}

const struct tp_format tp_format_csv = {
    .name = "csv",
    .summary = "one layer as rows of numbers",
    .extensions = { ".csv" },
    .write = write_csv,
};
