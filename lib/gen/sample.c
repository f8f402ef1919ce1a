#include "gen/sample.h"

#include "gen/sketch.h"

/* The sample as one number a cell. */
struct sheet {
    struct tp_rect area;
    uint32_t *stacks;
};

static bool read_stacks(struct tp_sample *sample, struct sheet *sheet, struct tp_error *err)
{
    const size_t count = tp_rect_count(sheet->area);
    sample->stacks.length = sample->layers.count;
    tp_tile *stack = tp_alloc(sample->layers.count, sizeof *stack, err);
    bool sound = stack && (sheet->stacks = tp_alloc(count, sizeof *sheet->stacks, err));
    for (size_t i = 0; sound && i < count; i++) {
        for (size_t layer = 0; layer < sample->layers.count; layer++)
            stack[layer] =
                tp_layer_tile(sample->layers.items[layer], tp_rect_point(sheet->area, i));
        sound = tp_pool_number(&sample->stacks, stack, &sheet->stacks[i], err);
    }
    free(stack);
    return sound;
}

/* The bits of `turn` mirror x, mirror y, and swap the two. */
static bool count_window(struct tp_sample *sample, struct sheet sheet, struct tp_point corner,
                         unsigned turn, struct tp_error *err)
{
    const int32_t last = sample->side - 1;
    const struct tp_rect area = tp_rect_of_size(tp_rect_size(sheet.area));
    uint32_t window[TP_MAX_WINDOW * TP_MAX_WINDOW], *next = window, piece;
    for (int32_t y = 0; y <= last; y++) {
        for (int32_t x = 0; x <= last; x++) {
            const int32_t a = turn & 1 ? last - x : x, b = turn & 2 ? last - y : y;
            *next++ = sheet.stacks[tp_wrapped_index(area, corner.x + (turn & 4 ? b : a),
                                                    corner.y + (turn & 4 ? a : b))];
        }
    }
    if (!tp_pool_number(&sample->windows, window, &piece, err) ||
        (piece == sample->pieces.list.count && !tp_list_add(&sample->pieces.list, err)))
        return false;
    sample->pieces.list.items[piece].weight++;
    return true;
}

/* A window's edge is all of it but the row or the column at the opposite side. */
static bool number_edges(struct tp_sample *sample, struct tp_error *err)
{
    const int32_t side = sample->side;
    const struct tp_rect whole = { 0, 0, side, side };
    const struct tp_rect parts[TP_SIDES] = { { 0, 0, side, side - 1 },
                                             { 1, 0, side - 1, side },
                                             { 0, 1, side, side - 1 },
                                             { 0, 0, side - 1, side } };
    struct tp_pool edges = { .length = tp_rect_count(parts[0]) };
    bool sound = true;
    for (size_t piece = 0; piece < sample->pieces.list.count; piece++) {
        for (size_t way = 0; sound && way < TP_SIDES; way++) {
            uint32_t edge[TP_MAX_WINDOW * TP_MAX_WINDOW];
            for (size_t i = 0; i < edges.length; i++) {
                const struct tp_point cell = tp_rect_point(parts[way], i);
                edge[i] =
                    tp_pool_run(&sample->windows, piece)[tp_rect_index(whole, cell.x, cell.y)];
            }
            sound = tp_pool_number(&edges, edge, &sample->pieces.list.items[piece].edges[way], err);
        }
    }
    sample->pieces.edge_count = edges.count;
    tp_pool_release(&edges);
    return sound;
}

bool tp_sample_study(struct tp_sample *sample, const struct tp_map *map, int32_t side,
                     enum tp_symmetry symmetry, struct tp_error *err)
{
    static const unsigned turns[] = {
        [TP_AS_DRAWN] = 1, [TP_MIRRORED] = 2, [TP_ANY_WAY_ROUND] = 8
    };
    struct sheet sheet = { 0 };
    int axes;
    *sample = (struct tp_sample){ .side = side, .windows = { .length = (size_t)(side * side) } };
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES &&
            !tp_list_push(&sample->layers, map->layers.items[i], err))
            return false;
    if (!tp_map_find_layer(map, NULL, err) || !tp_map_content(map, &sheet.area, err) ||
        !tp_map_wrapped_axes(map, &axes, err))
        return false;
    const struct tp_size least = { axes & 1 ? 1 : side, axes & 2 ? 1 : side };
    const struct tp_rect corners =
        tp_rect_of_size(tp_window_corners(tp_rect_size(sheet.area), side, axes));
    bool sound = tp_expect_size(tp_rect_size(sheet.area), least, "a sample of this pattern", err) &&
                 read_stacks(sample, &sheet, err);
    for (size_t i = 0; sound && i < tp_rect_count(corners); i++)
        for (unsigned turn = 0; sound && turn < turns[symmetry]; turn++)
            sound = count_window(sample, sheet, tp_rect_point(corners, i), turn, err);
    free(sheet.stacks);
    return sound && number_edges(sample, err) && tp_pieces_prepare(&sample->pieces, err);
}

void tp_sample_release(struct tp_sample *sample)
{
    tp_pool_release(&sample->stacks);
    tp_pool_release(&sample->windows);
    tp_pieces_release(&sample->pieces);
    free(sample->layers.items);
}
