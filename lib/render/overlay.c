/* Passes that tint each cell by a number: a heat map, fog, and what is solid. */
#include "model/attribute.h"
#include "render/scene.h"

enum { LEVELS = 32, FILL_ALPHA = 165, EDGE_ALPHA = 215 };
enum { FOG = LEVELS + 1, SOLID }; /* the levels after those of heat, which count from 1 */

/* It darkens steadily from yellow to indigo, so its order shows without telling hues apart. */
static const uint32_t ramp[] = { 0xfff27a, 0xffb13d, 0xf0604d, 0xb02f8a, 0x5a1d9c, 0x1b1464 };

static uint8_t between(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)lround(from + (to - from) * share);
}

double tp_heat_share(double value, struct tp_extremes extremes)
{
    /* Halved, since the whole span may be too great for a double. */
    const double span = extremes.high / 2 - extremes.low / 2;
    return span > 0 ? (value / 2 - extremes.low / 2) / span : 0;
}

struct tp_rgba tp_heat_color(double share, uint8_t alpha)
{
    const size_t steps = TP_COUNT(ramp) - 1,
                 step = TP_MIN((size_t)(share * (double)steps), steps - 1);
    const struct tp_rgba from = tp_rgba_of_argb(ramp[step]), to = tp_rgba_of_argb(ramp[step + 1]);
    share = share * (double)steps - (double)step;
    return (struct tp_rgba){ between(from.red, to.red, share), between(from.green, to.green, share),
                             between(from.blue, to.blue, share), alpha };
}

static const struct tp_sprite *patch_for(struct tp_art *art, tp_tile level, struct tp_error *err)
{
    const double share = (level - 1.0) / (LEVELS - 1);
    if (level == FOG)
        return tp_art_patch(art, tp_rgba_of_argb(0xc00c0c1c), tp_rgba_of_argb(0xc00c0c1c), err);
    if (level == SOLID)
        return tp_art_patch(art, tp_rgba_of_argb(0x70e0202c), tp_rgba_of_argb(0xe0ff5060), err);
    return tp_art_patch(art, tp_heat_color(share, FILL_ALPHA), tp_heat_color(share, EDGE_ALPHA),
                        err);
}

typedef tp_tile grader(double value, struct tp_extremes extremes);

static tp_tile grade_heat(double value, struct tp_extremes extremes)
{
    return isnan(value) ? TP_EMPTY : (tp_tile)(tp_heat_share(value, extremes) * (LEVELS - 1) + 1.5);
}

static tp_tile grade_fog(double value, struct tp_extremes extremes)
{
    (void)extremes;
    return isnan(value) ? FOG : TP_EMPTY;
}

static tp_tile grade_solid(double value, struct tp_extremes extremes)
{
    (void)extremes;
    return value != 0 && !isnan(value) ? SOLID : TP_EMPTY;
}

/* Its cells are those of the map that are in view. */
static struct tp_pass *add_wash(struct tp_scene *scene, struct tp_placed_map placed,
                                struct tp_error *err)
{
    struct tp_pass *pass = tp_scene_add_pass(scene, placed, NULL, err);
    if (!pass || !tp_map_bounds(placed.map, &pass->area, err))
        return NULL;
    pass->seen = pass->area = tp_pass_cells_in_view(scene, pass, pass->area, 0);
    pass->tiles = pass->own_tiles = tp_alloc(tp_rect_count(pass->area), sizeof *pass->tiles, err);
    return pass->tiles ? pass : NULL;
}

static bool fill_wash(struct tp_scene *scene, struct tp_pass *pass, const struct tp_layer *values,
                      grader *grade, struct tp_error *err)
{
    const struct tp_rect area = pass->area;

    if (grade == grade_heat)
        scene->heat = (struct tp_heat){ values, tp_layer_extremes(values) };
    tp_tile *level = pass->own_tiles;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            *level++ =
                grade(tp_cell_value(values, (struct tp_point){ x, y }), scene->heat.extremes);
    if (!tp_pass_index(pass, err))
        return false;
    for (size_t i = 0; i < pass->index.tiles.count; i++)
        if (pass->index.tiles.items[i] != TP_EMPTY &&
            !(pass->sprites[i] = patch_for(&scene->art, pass->index.tiles.items[i], err)))
            return false;
    return true;
}

/* The caller frees the layer. */
static struct tp_layer *read_attribute(struct tp_map *map, const char *name, struct tp_rect area,
                                       struct tp_error *err)
{
    struct tp_layer *layer = tp_layer_new(TP_LAYER_DATA, err);
    struct tp_attribute *attribute = layer ? tp_attribute_open(map, name, err) : NULL;
    bool sound = attribute && tp_set_text(&layer->name, name, err) &&
                 (layer->reals = tp_alloc(tp_rect_count(area), sizeof *layer->reals, err));
    if (sound) {
        layer->numbers = TP_REALS;
        layer->area = area;
        sound = tp_rect_is_empty(area) || tp_attribute_read(attribute, area, layer->reals, err);
    }
    tp_attribute_close(attribute);
    tp_layer_free(sound ? NULL : layer);
    return sound ? layer : NULL;
}

/* A solid cell has no cost. */
static bool add_attribute(struct tp_scene *scene, struct tp_placed_map placed, bool is_cost,
                          struct tp_error *err)
{
    struct tp_pass *pass = add_wash(scene, placed, err);
    struct tp_layer *solid = pass ? read_attribute(placed.map, "solid", pass->area, err) : NULL;
    bool sound =
        solid && (!is_cost || (scene->costs = read_attribute(placed.map, "cost", pass->area, err)));
    for (size_t i = 0; sound && is_cost && i < tp_rect_count(solid->area); i++)
        if (grade_solid(solid->reals[i], scene->heat.extremes) == SOLID)
            scene->costs->reals[i] = NAN;
    sound = sound && (is_cost ? fill_wash(scene, pass, scene->costs, grade_heat, err)
                              : fill_wash(scene, pass, solid, grade_solid, err));
    tp_layer_free(solid);
    return sound;
}

bool tp_scene_add_overlays(struct tp_scene *scene, struct tp_error *err)
{
    const struct tp_render_options *options = &scene->options;
    struct tp_pass *pass;
    for (size_t i = 0; options->shows_solid && i < scene->map_count; i++)
        if (!add_attribute(scene, scene->maps[i], false, err))
            return false;
    if ((options->shows_cost && !add_attribute(scene, scene->maps[0], true, err)) ||
        (options->overlay && !((pass = add_wash(scene, scene->maps[0], err)) &&
                               fill_wash(scene, pass, options->overlay, grade_heat, err))))
        return false;
    if (!options->sight)
        return true;
    if (!(pass = add_wash(scene, scene->maps[0], err)))
        return false;
    pass->is_overhead = true;
    return fill_wash(scene, pass, options->sight, grade_fog, err);
}
