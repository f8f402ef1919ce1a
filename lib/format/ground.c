#include "format/ground.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/lookup.h"

bool tp_ground_add_tileset(struct tp_map *map, struct tp_error *err)
{
    struct tp_link *link = tp_map_add_link(map, err);
    return link && (link->tileset = tp_tileset_new_builtin(err));
}

struct tp_layer *tp_ground_add_layer(struct tp_map *map, struct tp_size size, struct tp_error *err)
{
    if (!tp_check_size(size, err))
        return NULL;
    map->grid.size = size;
    struct tp_layer *layer = tp_map_add_layer(map, TP_LAYER_TILES, "ground", NULL, err);
    return layer && tp_map_allocate_cells(map, layer, tp_rect_of_size(size), err) ? layer : NULL;
}

bool tp_lines_of_input(struct tp_lines *lines, struct tp_input *in, struct tp_error *err)
{
    if (!tp_input_fill(in, SIZE_MAX, err))
        return false;
    *lines = (struct tp_lines){ .rest = in->next };
    return strlen(in->next) == in->available ||
           tp_fail(err, "the input holds a NUL byte, so it is not text");
}

bool tp_lines_next(struct tp_lines *lines)
{
    if (!*lines->rest)
        return false;
    lines->start = lines->rest;
    lines->end = lines->start + strcspn(lines->start, "\r\n");
    lines->rest = lines->end + (tp_starts_with(lines->end, "\r\n") ? 2 : *lines->end != '\0');
    lines->number += lines->number < INT32_MAX;
    return true;
}

bool tp_lines_blame(const struct tp_lines *lines, const char *place, struct tp_error *err)
{
    tp_error_at(err, lines->number, tp_utf8_column(lines->start, place));
    return false;
}

bool tp_ragged_add(struct tp_ragged *rows, uint32_t cell, struct tp_error *err)
{
    if (tp_ragged_length(rows, rows->row_ends.count) == TP_MAX_SIDE)
        return tp_fail(err, "the row is past the limit of %d cells a side", TP_MAX_SIDE);
    if (rows->cells.count == TP_MAX_LAYER_CELLS)
        return tp_fail(err, "the rows are past the limit of %d cells a layer", TP_MAX_LAYER_CELLS);
    return tp_list_push(&rows->cells, cell, err);
}

bool tp_ragged_end_row(struct tp_ragged *rows, struct tp_error *err)
{
    if (rows->row_ends.count == TP_MAX_SIDE)
        return tp_fail(err, "the rows are past the limit of %d cells a side", TP_MAX_SIDE);
    return tp_list_push(&rows->row_ends, rows->cells.count, err);
}

void tp_ragged_release(struct tp_ragged *rows)
{
    free(rows->cells.items);
    free(rows->row_ends.items);
}
