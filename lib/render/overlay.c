/* A data layer as a heat map: each cell with a value is tinted, from its lowest to its highest. */
#include "render/scene.h"

enum { LEVELS = 32, FILL_ALPHA = 165, EDGE_ALPHA = 215 };

/* It darkens steadily from yellow to indigo, so its order shows without telling hues apart. */
static const uint32_t ramp[] = { 0xfff27a, 0xffb13d, 0xf0604d, 0xb02f8a, 0x5a1d9c, 0x1b1464 };

static uint8_t between(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)lround(from + (to - from) * share);
}

static struct tp_rgba color_of(tp_tile level, uint8_t alpha)
{
    const size_t steps = TP_COUNT(ramp) - 1;
    const double place = (double)(level * steps) / (LEVELS - 1);
    const size_t step = TP_MIN((size_t)place, steps - 1);
    const struct tp_rgba from = tp_rgba_of_argb(ramp[step]), to = tp_rgba_of_argb(ramp[step + 1]);
    const double share = place - (double)step;
    return (struct tp_rgba){ between(from.red, to.red, share), between(from.green, to.green, share),
                             between(from.blue, to.blue, share), alpha };
}

/* Gives each cell a level from 1, or 0 if it has no value. */
static void grade(const struct tp_layer *layer, tp_tile *levels)
{
    /* Halves, since the whole span of two doubles may be too large for one. */
    const struct tp_extremes extremes = tp_layer_extremes(layer);
    const double span = extremes.high / 2 - extremes.low / 2;
    for (size_t i = 0; i < tp_rect_count(layer->area); i++) {
        const double value = tp_layer_value(layer, i);
        const double share = span > 0 ? (value / 2 - extremes.low / 2) / span : 0.5;
        levels[i] = isnan(value) ? TP_EMPTY : (tp_tile)(share * (LEVELS - 1) + 1.5);
    }
}

bool tp_scene_add_overlay(struct tp_scene *scene, const struct tp_layer *layer,
                          struct tp_error *err)
{
    if (!tp_layer_expect(layer, TP_LAYER_DATA, err))
        return tp_hint(err, "a query makes one, as in \"mapcost range 0,0 8 --mark NAME\"");
    tp_tile *levels = tp_alloc(tp_rect_count(layer->area), sizeof *levels, err);
    if (!levels)
        return false;
    grade(layer, levels);
    struct tp_pass *pass =
        tp_scene_add_cells(scene, levels, layer->area, tp_map_ground_offset(scene->map), err);
    if (!pass) {
        free(levels);
        return false;
    }
    pass->own_tiles = levels;
    for (size_t i = 0; i < pass->index.tiles.count; i++) {
        const tp_tile level = pass->index.tiles.items[i];
        if (level != TP_EMPTY &&
            !(pass->sprites[i] = tp_art_patch(&scene->art, color_of(level - 1, FILL_ALPHA),
                                              color_of(level - 1, EDGE_ALPHA), err)))
            return false;
    }
    return true;
}
