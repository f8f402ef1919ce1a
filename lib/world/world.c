#include "world/world.h"

#include "base/nearest.h"
#include "base/number.h"
#include "base/text.h"

static struct tp_layer *find_layer(const struct tp_map *map, const char *name, struct tp_error *err)
{
    if (name) {
        struct tp_layer *layer = tp_map_find_layer(map, name, err);
        return layer && tp_layer_expect(layer, TP_LAYER_SQUARES, err) ? layer : NULL;
    }
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_SQUARES)
            return map->layers.items[i];
    tp_error_set(err, "the map has no square layer, so it is not a world");
    tp_error_hint(err,
                  "start one with \"mapworld new\", or convert this with \"mapworld from-map\"");
    return NULL;
}

/* One number serves both axes. */
static bool parse_girth(const char *text, int64_t girth[TP_AXES])
{
    const int64_t most = (int64_t)1 << TP_MAX_GIRTH_SCALE;
    const char *end = tp_scan_int(text, &girth[0]);
    return end && girth[0] >= 1 && girth[0] <= most &&
           tp_parse_int(*end == 'x' ? end + 1 : text, 1, most, &girth[1]);
}

static uint64_t stamp_of(const struct tp_world *world)
{
    return tp_hash_both(tp_hash(&world->girth, sizeof world->girth), world->layer->squares.count);
}

/* Whether the squares and the girth are as they were at the last pause. */
static bool is_as_paused(const struct tp_world *world)
{
    return world->layer->squares.index_stamp == stamp_of(world);
}

static bool read_girth(struct tp_world *world, struct tp_error *err)
{
    const struct tp_properties *properties = &world->map->meta.properties;
    const char *text = tp_properties_text(properties, "girth");
    int64_t girth[TP_AXES];
    int axes;
    if (!tp_map_wrapped_axes(world->map, &axes, err))
        return false;
    if (axes == 0)
        return true;
    if (!text)
        return tp_fail(err, "the world wraps, but has no girth") ||
               tp_hint(err, "say how far it is around, as in \"mapattr set girth=1024\"");
    if (!parse_girth(text, girth))
        return tp_fail(err, "the girth is \"%s\", expected N or WxH in whole units from 1 to 2^%d",
                       text, TP_MAX_GIRTH_SCALE);
    for (int axis = 0; axis < TP_AXES; axis++)
        world->girth.on[axis] = axes >> axis & 1 ? girth[axis] * tp_side(0) : 0;
    if (is_as_paused(world))
        return true;
    for (size_t i = 0; i < world->layer->squares.count; i++)
        if (!tp_world_check_scale(world, world->layer->squares.items[i].scale, err))
            return tp_blame_square(&world->layer->squares.items[i], err);
    return true;
}

bool tp_world_open(struct tp_world *world, struct tp_map *map, const char *layer,
                   struct tp_error *err)
{
    *world = (struct tp_world){ .layer = find_layer(map, layer, err) };
    return world->layer && tp_world_open_layer(world, map, world->layer, err);
}

bool tp_world_open_layer(struct tp_world *world, struct tp_map *map, struct tp_layer *layer,
                         struct tp_error *err)
{
    *world = (struct tp_world){ .map = map, .layer = layer };
    return (layer->squares.count <= TP_MAX_SQUARES ||
            tp_fail(err, "the world is past the limit of %d squares", TP_MAX_SQUARES)) &&
           read_girth(world, err);
}

void tp_world_close(struct tp_world *world)
{
    tp_free_all(world->index.tags, world->index.places);
    world->index = (struct tp_square_index){ 0 };
}

bool tp_world_resume(struct tp_world *world, struct tp_error *err)
{
    /* A lone change is made sooner with no index at all. */
    if (!is_as_paused(world))
        return true;
    tp_swap(world->index, world->layer->squares.index);
    return tp_world_index(world, err);
}

void tp_world_pause(struct tp_world *world)
{
    tp_swap(world->index, world->layer->squares.index);
    world->layer->squares.index_stamp = stamp_of(world);
    tp_world_close(world);
}

bool tp_world_admits(const struct tp_world *world, int scale)
{
    return ((world->girth.on[0] | world->girth.on[1]) & (tp_side(scale) - 1)) == 0;
}

bool tp_world_check_scale(const struct tp_world *world, int scale, struct tp_error *err)
{
    if (tp_world_admits(world, scale))
        return true;
    int largest = scale;
    while (!tp_world_admits(world, largest))
        largest--;
    return tp_fail(err, "squares of scale %d do not fit a whole number of times into the girth, %s",
                   scale, tp_properties_text(&world->map->meta.properties, "girth")) ||
           tp_hint(err, "use scales up to %d, or a girth that is a multiple of %lld", largest,
                   1LL << scale);
}

struct tp_tract tp_world_bounds(const struct tp_world *world)
{
    struct tp_tract bounds = { 0 };
    for (size_t i = 0; i < world->layer->squares.count; i++) {
        const struct tp_tract tract = tp_square_tract(world, &world->layer->squares.items[i]);
        bounds = i > 0 ? bounds : tract;
        for (int axis = 0; axis < TP_AXES; axis++) {
            const tp_length half = world->girth.on[axis] / 2;
            tp_length *low = &bounds.low.on[axis], *high = &bounds.high.on[axis];
            *low = half ? -half : TP_MIN(*low, tract.low.on[axis]);
            *high = half ? half : TP_MAX(*high, tract.high.on[axis]);
        }
    }
    return bounds;
}

static const char *name_of(const struct tp_square *square)
{
    return square ? tp_properties_text(&square->meta.properties, "name") : NULL;
}

/* A room may be many squares of one name, and some of them have other things at their centres. */
static const struct tp_square *find_named(const struct tp_world *world, const char *name)
{
    const struct tp_square *covered = NULL;
    for (size_t i = 0; *name && i < world->layer->squares.count; i++) {
        const struct tp_square *square = &world->layer->squares.items[i];
        if (!tp_same_text(name_of(square), name))
            continue;
        if (tp_world_at(world, tp_square_center(world, square)) == square)
            return square;
        covered = covered ? covered : square;
    }
    return covered;
}

static bool fail_position(const struct tp_world *world, const char *text, struct tp_error *err)
{
    if (strchr(text, ',') || !*text)
        return tp_fail(err, "found \"%s\", expected a point such as 12.5,-3, within 1.5e31 of 0,0",
                       text);
    struct tp_nearest nearest = { .typed = text };
    struct tp_table offered = { 0 };
    for (size_t i = 0; i < world->layer->squares.count; i++) {
        const char *name = tp_or_empty(name_of(&world->layer->squares.items[i]));
        const uint64_t key = tp_hash(name, strlen(name));
        if (tp_table_get(&offered, key) == TP_ABSENT && tp_table_put(&offered, key, 0, err))
            tp_nearest_offer(&nearest, name);
    }
    tp_table_release(&offered);
    tp_error_set(err, "\"%s\" is neither a point X,Y nor the name of a square", text);
    tp_nearest_hint(&nearest, "names", err);
    return false;
}

bool tp_world_parse_position(const struct tp_world *world, const char *text, struct tp_xy *spot,
                             struct tp_error *err)
{
    if (tp_parse_xy(text, spot)) {
        *spot = tp_world_fold(world, *spot);
        return true;
    }
    const struct tp_square *square = find_named(world, text);
    if (square)
        *spot = tp_square_center(world, square);
    return square || fail_position(world, text, err);
}

bool tp_blame_square(const struct tp_square *square, struct tp_error *err)
{
    return tp_while(err, "square %d %lld,%lld", square->scale, (long long)square->i,
                    (long long)square->j);
}
