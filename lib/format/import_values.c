#include "format/import_values.h"

#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "model/attribute.h"

bool tp_value_grid_allocate(struct tp_value_grid *grid, struct tp_error *err)
{
    const size_t count = tp_rect_count(tp_rect_of_size(grid->size));
    return tp_check_size(grid->size, err) &&
           (grid->values = tp_alloc(count, sizeof *grid->values, err));
}

static void resample(const struct tp_value_grid *grid, struct tp_size cell, struct tp_layer *layer)
{
    /* A layer that decides an attribute must not make every unpainted cell cost 0. */
    const int32_t unpainted = tp_is_known_attribute(tp_or_empty(layer->name)) ? TP_NO_INTEGER : 0;
    const struct tp_rect whole = tp_rect_of_size(grid->size);
    for (int32_t y = 0; y < layer->area.height; y++) {
        for (int32_t x = 0; x < layer->area.width; x++) {
            const struct tp_point from = {
                (x * cell.width + cell.width / 2) / grid->cell_size.width,
                (y * cell.height + cell.height / 2) / grid->cell_size.height,
            };
            const int32_t value =
                tp_rect_holds(whole, from) ? grid->values[tp_rect_index(whole, from.x, from.y)] : 0;
            layer->integers[tp_rect_index(layer->area, x, y)] = value ? value : unpainted;
        }
    }
}

/* As the properties "name" and "color", each with `suffix` after it. */
static bool describe(struct tp_properties *properties, const struct tp_meaning *meaning,
                     const char *suffix, struct tp_error *err)
{
    char name[2 * TP_NUMBER_SIZE], color[2 * TP_NUMBER_SIZE];
    snprintf(name, sizeof name, "name%s", suffix);
    snprintf(color, sizeof color, "color%s", suffix);
    return (!*tp_or_empty(meaning->name) ||
            tp_properties_add(properties, name, TP_TYPE_STRING, meaning->name, err)) &&
           tp_import_color(properties, color, meaning->color, err);
}

static bool add_swatch(struct tp_import *import, const struct tp_meaning *meaning,
                       struct tp_table *swatches, struct tp_error *err)
{
    if (meaning->color.rgba.alpha == 0)
        return true;
    tp_tile tile;
    struct tp_entry *entry = tp_import_add_extra(import, &tile, err);
    return entry && describe(&entry->meta.properties, meaning, "", err) &&
           tp_table_put(swatches, (uint64_t)meaning->value, tile, err);
}

static bool show(struct tp_import *import, const struct tp_layer_style *style,
                 const struct tp_value_grid *grid, const struct tp_layer *data,
                 struct tp_error *err)
{
    struct tp_table swatches = { 0 };
    struct tp_layer *layer = tp_import_layer(import, TP_LAYER_TILES, style, TP_TILES_SUFFIX, err);
    bool sound = layer != NULL;
    for (size_t i = 0; sound && i < grid->meanings.count; i++)
        sound = add_swatch(import, &grid->meanings.items[i], &swatches, err);
    for (size_t i = 0; sound && i < tp_rect_count(layer->area); i++) {
        const uint32_t tile = tp_table_get(&swatches, (uint64_t)data->integers[i]);
        layer->tiles[i] = tile == TP_ABSENT ? TP_EMPTY : tile;
    }
    tp_table_release(&swatches);
    return sound;
}

bool tp_import_values(struct tp_import *import, const struct tp_layer_style *style,
                      const struct tp_value_grid *grid, struct tp_error *err)
{
    struct tp_layer *layer = tp_import_layer(import, TP_LAYER_DATA, style, "", err);
    if (!layer)
        return false;
    resample(grid, import->map->grid.tile_size, layer);
    for (size_t i = 0; i < grid->meanings.count; i++) {
        char suffix[TP_NUMBER_SIZE];
        snprintf(suffix, sizeof suffix, ".%d", grid->meanings.items[i].value);
        if (!describe(&layer->meta.properties, &grid->meanings.items[i], suffix, err))
            return false;
    }
    return !grid->shown || show(import, style, grid, layer, err);
}

void tp_value_grid_release(struct tp_value_grid *grid)
{
    free(grid->values);
    free(grid->meanings.items);
}
