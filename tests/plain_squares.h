/* A small random world, and what it means, worked out in the plainest way. It is measured in cells,
 * which are half the side of its smallest squares, and a cell may be of any scale. */
#ifndef TESTS_PLAIN_SQUARES_H
#define TESTS_PLAIN_SQUARES_H

#include "edit/tilesets.h"
#include "property.h"
#include "world/world.h"

enum { SIDE = 32, SCALES = 5, MOST_SQUARES = 80 };

/* Built-in tiles, with their costs from tilepipe(7). */
static const tp_tile terrain[] = { 1, 2, 4, 5, 7, 7, 6, 10 };
static const double tile_costs[] = { INFINITY, 2, 4, 5, 3, 8, INFINITY, 1, 1, 1, INFINITY };

struct plain {
    struct tp_world world;
    int cell_scale;
    bool wraps[TP_AXES]; /* around SIDE cells */
    struct plain_square {
        int side, x, y; /* of its centre */
        tp_tile tile;
    } squares[MOST_SQUARES + 1];
    int count;
};

static inline tp_length length_of(const struct plain *plain, double cells)
{
    return (tp_length)ldexp(cells, plain->cell_scale - TP_TICK_SCALE);
}

static inline struct tp_xy xy_of(const struct plain *plain, struct tp_vector cells)
{
    return (struct tp_xy){ { length_of(plain, cells.x), length_of(plain, cells.y) } };
}

static inline struct tp_vector cells_of(const struct plain *plain, struct tp_xy spot)
{
    return (struct tp_vector){ ldexp((double)spot.on[0], TP_TICK_SCALE - plain->cell_scale),
                               ldexp((double)spot.on[1], TP_TICK_SCALE - plain->cell_scale) };
}

static inline bool spans(int center, int side, bool wraps, double at)
{
    const double past_edge = at - center + side / 2.0;
    return wraps ? past_edge - floor(past_edge / SIDE) * SIDE < side
                 : past_edge >= 0 && past_edge < side;
}

static inline const struct plain_square *plain_ruler(const struct plain *plain, struct tp_vector at)
{
    const struct plain_square *best = NULL;
    for (const struct plain_square *it = plain->squares; it < plain->squares + plain->count; it++)
        if (spans(it->x, it->side, plain->wraps[0], at.x) &&
            spans(it->y, it->side, plain->wraps[1], at.y) && (!best || it->side <= best->side))
            best = it;
    return best;
}

static inline tp_tile plain_tile(const struct plain *plain, struct tp_vector at)
{
    const struct plain_square *ruler = plain_ruler(plain, at);
    return ruler ? ruler->tile : TP_EMPTY;
}

static inline void add_square(struct plain *plain, int level, int i, int j, tp_tile tile)
{
    const struct tp_address address = { { i, j }, plain->cell_scale + level };
    plain->squares[plain->count++] =
        (struct plain_square){ 1 << level, i * (1 << level), j * (1 << level), tile };
    CHECK(tp_world_put(&plain->world, address, tile, &err));
}

static inline void open_plain(struct plain *plain)
{
    const int axes = below(2) ? 0 : between(1, 3);
    *plain =
        (struct plain){ .cell_scale = between(axes ? -5 : TP_MIN_SCALE - 1, TP_MAX_SCALE - SCALES),
                        .wraps = { axes & 1, axes & 2 } };
    char girth[32];
    snprintf(girth, sizeof girth, "%.0f", ldexp(SIDE, plain->cell_scale));
    struct tp_map *map = tp_map_new("/", NULL, &err);
    CHECK(map && tp_add_tileset(map, "basic", (struct tp_cutting){ 0 }, &err) &&
          tp_map_add_layer(map, TP_LAYER_SQUARES, "world", NULL, &err) &&
          tp_properties_add(&map->meta.properties, "wrap", TP_TYPE_STRING, tp_wrap_names[axes],
                            &err) &&
          tp_properties_add(&map->meta.properties, "girth", TP_TYPE_STRING, girth, &err) &&
          tp_world_open(&plain->world, map, NULL, &err) &&
          (below(2) || tp_world_index(&plain->world, &err)));
    if (below(4))
        add_square(plain, SCALES, 0, 0, terrain[below(2)]);
    /* None overhangs SIDE, except where that wraps. */
    for (int left = between(1, MOST_SQUARES); left > 0; left--) {
        const int level = 1 + (int)below(below(SCALES - 1) + 1), most = (SIDE / 2 >> level) - 1;
        const int across = most + 9 * plain->wraps[0], down = most + 9 * plain->wraps[1];
        const int i = between(-across, across), j = between(-down, down);
        add_square(plain, level, i, j, terrain[below(TP_COUNT(terrain))]);
    }
    CHECK(tp_world_index(&plain->world, &err));
}

static inline void close_plain(struct plain *plain)
{
    tp_world_close(&plain->world);
    tp_map_free(plain->world.map);
}

/* Often on an edge or a corner. */
static inline struct tp_vector random_point(int reach)
{
    const double x = between(-4 * reach, 4 * reach - 1) / 4.0;
    return (struct tp_vector){ x, between(-4 * reach, 4 * reach - 1) / 4.0 };
}

#endif
