#include "format/numbering.h"

#include "base/number.h"
#include "base/text.h"
#include "format/draft.h"
#include "format/single_layer.h"
#include "model/lookup.h"

const struct tp_format_option tp_numbering_options[] = {
    { "tiles", "A,B,C", "tiles that the numbers 0, 1, 2... stand for", NULL },
    TP_BASE_OPTION,
    { 0 },
};

bool tp_option_number(struct tp_options options, const char *name, int32_t *value,
                      struct tp_error *err)
{
    const char *text = tp_option(options, name);
    int64_t number = *value;
    if (text && !tp_parse_int(text, 0, TP_MAX_TILE, &number))
        return tp_fail(err, "--%s: found \"%s\", expected a number from 0 to %d", name, text,
                       TP_MAX_TILE);
    *value = (int32_t)number;
    return true;
}

static bool list_tile(struct tp_numbering *numbering, struct tp_map *map, const char *name,
                      struct tp_error *err)
{
    tp_tile tile = TP_EMPTY;
    const uint32_t place = (uint32_t)numbering->tiles.count;
    return (!*name || tp_map_parse_tile(map, name, &tile, err)) &&
           tp_list_push(&numbering->tiles, tile, err) &&
           (tp_table_get(&numbering->places, tile) != TP_ABSENT ||
            tp_table_put(&numbering->places, tile, place, err));
}

bool tp_numbering_choose(struct tp_numbering *numbering, struct tp_map *map,
                         struct tp_options options, struct tp_error *err)
{
    const char *list = tp_option(options, "tiles"), *base = tp_option(options, "base");
    *numbering = (struct tp_numbering){ .base = !list, .stated = list || base };
    if (!tp_option_number(options, "base", &numbering->base, err))
        return false;
    if (!list)
        return true;
    char *names = tp_copy_text(list, strlen(list), err);
    bool sound = names != NULL;
    for (char *rest = names; sound && rest;)
        sound = list_tile(numbering, map, tp_skip_space(strsep(&rest, ",")), err);
    free(names);
    return sound || tp_while(err, "--tiles");
}

bool tp_numbering_check(const struct tp_numbering *numbering, int64_t number, struct tp_error *err)
{
    const int64_t unflipped = tp_unflipped((uint32_t)number),
                  count = (int64_t)numbering->tiles.count;
    const bool may_count_from_zero = !numbering->stated || numbering->base == 0;
    if (number == TP_NO_NUMBER || number == 0)
        return true;
    /* Tiled's export writes a mirrored tile as a signed number, and that is far below 0. */
    if (number < INT32_MIN || number > UINT32_MAX || unflipped == TP_MAX_TILE ||
        (number < 0 && (!may_count_from_zero || unflipped > TP_MAX_TILE / 2)))
        return tp_fail(err, "no tile has the number %lld", (long long)number);
    if (numbering->stated && unflipped < numbering->base)
        return tp_fail(err, "found %d, but the first tile is %d", (int)unflipped, numbering->base);
    return count == 0 || unflipped - numbering->base < count ||
           tp_fail(err, "found %d, but --tiles names only the numbers %d to %d", (int)unflipped,
                   numbering->base, numbering->base + (int)count - 1);
}

tp_tile tp_numbering_tile(const struct tp_numbering *numbering, uint32_t number)
{
    if (number == (uint32_t)TP_NO_NUMBER || tp_unflipped(number) < (uint32_t)numbering->base)
        return TP_EMPTY;
    const uint32_t place = tp_unflipped(number) - (uint32_t)numbering->base;
    const tp_tile tile = numbering->tiles.count > 0 ? numbering->tiles.items[place] : place + 1;
    return tile == TP_EMPTY ? TP_EMPTY : tile ^ (number & TP_FLIPS);
}

bool tp_numbering_number(const struct tp_numbering *numbering, tp_tile tile, int64_t *number)
{
    uint32_t place = tp_unflipped(tile) - 1, flips = tile & TP_FLIPS;
    if (numbering->tiles.count > 0) {
        place = tp_table_get(&numbering->places, tile);
        if (place == TP_ABSENT)
            place = tp_table_get(&numbering->places, tp_unflipped(tile));
        else
            flips = 0;
    }
    if (place == TP_ABSENT) {
        *number = numbering->base > 0 ? 0 : TP_NO_NUMBER;
        return tp_unflipped(tile) == TP_EMPTY;
    }
    place += (uint32_t)numbering->base;
    *number = numbering->base > 0 ? (int64_t)(place | flips) : (int32_t)(place | flips);
    return place <= TP_MAX_TILE;
}

void tp_numbering_release(struct tp_numbering *numbering)
{
    free(numbering->tiles.items);
    tp_table_release(&numbering->places);
}

static bool check_numbered(const struct tp_numbering *numbering, const struct tp_layer *layer,
                           struct tp_error *err)
{
    int64_t number;
    for (size_t i = 0; i < tp_rect_count(layer->area); i++)
        if (!tp_numbering_number(numbering, layer->tiles[i], &number))
            return tp_fail(err, "tile %u has no number", tp_unflipped(layer->tiles[i])) ||
                   tp_hint(err, "add it to --tiles, or lower --base") ||
                   tp_blame_tile(layer, layer->tiles[i], err);
    return true;
}

static void put_row(const struct tp_numbering *numbering, const struct tp_layer *layer,
                    struct tp_rect bounds, int32_t y, struct tp_output *out)
{
    char *row = tp_output_room(out, (size_t)bounds.width * TP_NUMBER_SIZE), *next = row;
    if (!row)
        return;
    for (int32_t x = bounds.x; x < bounds.x + bounds.width; x++) {
        const struct tp_point cell = { x, y };
        if (layer->kind == TP_LAYER_TILES) {
            int64_t number = tp_layer_tile(layer, cell);
            if (numbering->stated)
                tp_numbering_number(numbering, (tp_tile)number, &number);
            next += tp_format_int(next, number);
        } else if (!isnan(tp_cell_value(layer, cell))) {
            next += tp_format_real(next, tp_cell_value(layer, cell));
        }
        *next++ = ',';
    }
    next[-1] = '\n';
    out->size += (size_t)(next - row);
}

bool tp_write_number_rows(struct tp_map *map, struct tp_export *to, const char *opening,
                          struct tp_error *err)
{
    struct tp_rect bounds;
    const struct tp_layer *layer = tp_single_layer(map, to->options, err);
    if (!layer || !tp_map_bounds(map, &bounds, err))
        return false;
    struct tp_numbering numbering;
    const bool sound = tp_numbering_choose(&numbering, map, to->options, err) &&
                       (!numbering.stated || layer->kind == TP_LAYER_DATA ||
                        check_numbered(&numbering, layer, err));
    for (int32_t y = bounds.y; sound && bounds.width > 0 && y < bounds.y + bounds.height; y++) {
        tp_put(to->out, opening);
        put_row(&numbering, layer, bounds, y, to->out);
    }
    tp_numbering_release(&numbering);
    return sound;
}
