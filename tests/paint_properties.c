/* On every kind of grid, motions that undo one another leave a map as it was, and a flood reaches
 * what a plain walk from cell to cell does. */
#include "edit/paint.h"
#include "edit/reshape.h"
#include "random_map.h"

/* Sevenths of a pixel would come back rounded. */
static struct tp_map *map_for_seed(uint64_t state)
{
    random_state = state;
    struct tp_map *map = random_map();
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++) {
            struct tp_object *object = &map->layers.items[i]->objects.items[j];
            object->position.x = round(object->position.x * 4) / 4;
        }
    return map;
}

static void turn(struct tp_map *map, tp_tile flips, int times, bool upright)
{
    while (times-- > 0)
        CHECK(tp_turn(map, (struct tp_turning){ flips, upright }, &err));
}

static bool is_near(struct tp_vector a, struct tp_vector b)
{
    return fabs(a.x - b.x) < 1e-6 && fabs(a.y - b.y) < 1e-6;
}

static void check_same_places(const struct tp_map *a, const struct tp_map *b)
{
    CHECK(memcmp(&a->grid, &b->grid, sizeof a->grid) == 0 && a->layers.count == b->layers.count);
    for (size_t i = 0; i < a->layers.count; i++) {
        const struct tp_layer *x = a->layers.items[i], *y = b->layers.items[i];
        CHECK(memcmp(&x->area, &y->area, sizeof x->area) == 0);
        CHECK(!x->cells ||
              memcmp(x->cells, y->cells, tp_rect_count(x->area) * tp_layer_cell_size(x)) == 0);
        CHECK(x->objects.count == y->objects.count);
        for (size_t j = 0; j < x->objects.count; j++) {
            const struct tp_object *p = &x->objects.items[j], *q = &y->objects.items[j];
            CHECK(is_near(p->position, q->position) && is_near(p->size, q->size));
            CHECK(p->rotation == q->rotation && p->tile == q->tile);
        }
    }
}

static void there_and_back(void)
{
    const uint64_t state = random_state;
    struct tp_map *before = map_for_seed(state), *map = map_for_seed(state);
    const bool upright = below(2);
    turn(map, TP_FLIP_H, 2, upright);
    check_same_places(before, map);
    turn(map, TP_FLIP_V, 2, upright);
    check_same_places(before, map);
    turn(map, TP_FLIP_H | TP_FLIP_V, 2, upright);
    check_same_places(before, map);
    if (!tp_grid_is_staggered(&map->grid)) {
        turn(map, TP_QUARTER_TURN, 4,
             upright && map->grid.tile_size.width == map->grid.tile_size.height);
        check_same_places(before, map);
    }
    tp_map_free(before);
    tp_map_free(map);
}

static void walk(const struct tp_grid *grid, int wrapped_axes, tp_tile *tiles, struct tp_point cell,
                 tp_tile old)
{
    const struct tp_rect all = tp_rect_of_size(grid->size);
    cell.x = wrapped_axes & 1 ? (cell.x + all.width) % all.width : cell.x;
    cell.y = wrapped_axes & 2 ? (cell.y + all.height) % all.height : cell.y;
    if (!tp_rect_holds(all, cell) || tiles[tp_rect_index(all, cell.x, cell.y)] != old)
        return;
    tiles[tp_rect_index(all, cell.x, cell.y)] = 9;
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++)
        if (tp_grid_sides(grid) >> way & 1)
            walk(grid, wrapped_axes, tiles, tp_grid_neighbour(grid, cell, way), old);
}

static void flood_is_a_walk(void)
{
    static tp_tile expected[140 * 12];
    struct tp_map *map = tp_map_new("/", &tp_file_loader, &err);
    CHECK(map);
    map->grid = (struct tp_grid){ .orientation = (enum tp_orientation)below(4),
                                  .size = { 2 * between(1, 70), 2 * between(1, 6) },
                                  .stagger_axis = (enum tp_axis)below(2),
                                  .stagger_index = (enum tp_parity)below(2) };
    const struct tp_rect all = tp_rect_of_size(map->grid.size);
    const int axes = between(0, 3);
    struct tp_layer *layer = tp_map_add_layer(map, TP_LAYER_TILES, "a", NULL, &err);
    CHECK(layer && tp_map_allocate_cells(map, layer, all, &err));
    CHECK(!axes || tp_properties_add(&map->meta.properties, "wrap", TP_TYPE_STRING,
                                     tp_wrap_names[axes], &err));
    for (size_t i = 0; i < tp_rect_count(all); i++)
        expected[i] = layer->tiles[i] = below(10) < 3;
    const struct tp_point start = { between(0, all.width - 1), between(0, all.height - 1) };
    const struct tp_brush brush = { .count = 1, .tiles = { 9 } };
    walk(&map->grid, axes, expected, start, tp_layer_tile(layer, start));
    CHECK(tp_paint_flood(&(struct tp_stroke){ .map = map, .layer = layer, .brush = &brush }, start,
                         &err));
    CHECK(memcmp(layer->tiles, expected, tp_rect_count(all) * sizeof *expected) == 0);
    tp_map_free(map);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, there_and_back) || try_seeds(argc, argv, flood_is_a_walk);
}
