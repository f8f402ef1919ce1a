/* Motions that undo one another leave a map as it was, on every kind of grid. */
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

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, there_and_back);
}
