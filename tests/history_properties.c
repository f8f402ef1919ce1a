/* Undoing and redoing any changes gives back each map, byte for byte as it was written. */
#include "edit/history.h"
#include "edit/layers.h"
#include "edit/paint.h"
#include "edit/reshape.h"
#include "model/clone.h"
#include "random_map.h"

enum { STEPS = 8 };

static void check_written(const struct tp_map *map, const struct tp_output *expected)
{
    struct tp_map *copy = tp_map_clone(map, NULL, &err);
    CHECK(copy);
    struct tp_output now = written(copy, &tp_format_binary);
    CHECK(now.size == expected->size && memcmp(now.bytes, expected->bytes, now.size) == 0);
    tp_output_release(&now);
    tp_map_free(copy);
}

static struct tp_extent change(struct tp_map *map)
{
    struct tp_layer *layer =
        map->layers.count > 0 ? map->layers.items[below((uint32_t)map->layers.count)] : NULL;
    const struct tp_size size = map->grid.size;
    const struct tp_rect cells = { between(0, size.width - 1), between(0, size.height - 1),
                                   between(1, 4), 1 };
    const uint32_t kind = below(5);
    if (kind < 2 && layer && layer->kind == TP_LAYER_TILES && size.height > 1) {
        CHECK(tp_paint_rect(map, layer, cells, 5000 + below(1 << 20), &err));
        return (struct tp_extent){ layer, kind ? cells : (struct tp_rect){ 0 } };
    }
    if (kind == 2 && layer)
        CHECK(tp_remove_layer(map, layer, &err));
    else if (kind == 3)
        CHECK(tp_turn(map, (struct tp_turning){ TP_FLIP_H, false }, &err));
    else
        CHECK(tp_reframe(map, (struct tp_rect){ 0, 0, between(1, 20), between(1, 12) }, &err));
    return (struct tp_extent){ 0 };
}

static void back_and_forth(void)
{
    struct tp_history history;
    struct tp_output states[STEPS + 1];
    CHECK(tp_history_begin(&history, random_map(), &err));
    for (size_t i = 0; i <= STEPS; i++) {
        if (i > 0)
            CHECK(tp_history_record(&history, change(history.map), &err));
        states[i] = written(history.map, &tp_format_binary);
    }
    for (int turn = 0; turn < 40; turn++) {
        if (below(8) == 0) {
            change(history.map);
            CHECK(tp_history_revert(&history, &err));
        }
        CHECK(
            (below(5) < (turn < 20 ? 4U : 1U) ? tp_history_undo : tp_history_redo)(&history, &err));
        check_written(history.map, &states[history.done]);
    }
    for (size_t i = 0; i <= STEPS; i++)
        tp_output_release(&states[i]);
    tp_history_release(&history);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, back_and_forth);
}
