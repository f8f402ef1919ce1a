#include "model/layer.h"

#include "base/number.h"
#include "base/text.h"
#include "model/field.h"

const char *const tp_layer_kind_names[] = { "tile",   "data",  "object", "image",
                                            "square", "group", NULL };

struct tp_layer *tp_layer_new(enum tp_layer_kind kind, struct tp_error *err)
{
    struct tp_layer *layer = tp_alloc(1, sizeof *layer, err);
    if (layer) {
        *layer = *(const struct tp_layer *)tp_layer_schema.defaults;
        layer->kind = kind;
    }
    return layer;
}

void tp_layer_free(struct tp_layer *layer)
{
    if (!layer)
        return;
    for (size_t i = 0; i < layer->legend.count; i++)
        free(layer->legend.items[i].comment);
    for (size_t i = 0; i < layer->objects.count; i++)
        tp_thing_release(&tp_object_schema, &layer->objects.items[i]);
    for (size_t i = 0; i < layer->squares.count; i++)
        tp_thing_release(&tp_square_schema, &layer->squares.items[i]);
    free(layer->cells);
    free(layer->legend.items);
    free(layer->objects.items);
    tp_layer_forget_objects(layer);
    tp_free_all(layer->squares.items, layer->squares.index.tags, layer->squares.index.places);
    tp_thing_release(&tp_layer_schema, layer);
    free(layer);
}

static bool make_real(struct tp_layer *layer, struct tp_error *err)
{
    const size_t count = tp_rect_count(layer->area);
    double *reals = tp_alloc(count, sizeof *reals, err);
    if (!reals)
        return false;
    for (size_t i = 0; i < count; i++)
        reals[i] = tp_layer_value(layer, i);
    free(layer->integers);
    layer->reals = reals;
    layer->numbers = TP_REALS;
    return true;
}

bool tp_layer_set_value(struct tp_layer *layer, size_t index, double value, struct tp_error *err)
{
    if (layer->numbers == TP_INTEGERS && (isnan(value) || tp_is_integer_value(value))) {
        layer->integers[index] = isnan(value) ? TP_NO_INTEGER : (int32_t)value;
        return true;
    }
    if (layer->numbers == TP_INTEGERS && !make_real(layer, err))
        return false;
    layer->reals[index] = value;
    return true;
}

TP_VECTORISED static struct tp_extremes integer_extremes(const int32_t *values, size_t count)
{
    /* Taking 1 away turns "no value" from the lowest number into the highest. */
    int32_t below = INT32_MAX, high = TP_NO_INTEGER;
    for (size_t i = 0; i < count; i++) {
        const int32_t less = (int32_t)((uint32_t)values[i] - 1);
        below = TP_MIN(below, less);
        high = TP_MAX(high, values[i]);
    }
    return high == TP_NO_INTEGER ? (struct tp_extremes){ NAN, NAN }
                                 : (struct tp_extremes){ below + 1, high };
}

struct tp_extremes tp_layer_extremes(const struct tp_layer *layer)
{
    const size_t count = tp_rect_count(layer->area);
    if (layer->numbers == TP_INTEGERS)
        return integer_extremes(layer->integers, count);
    struct tp_extremes extremes = { INFINITY, -INFINITY };
    for (size_t i = 0; i < count; i++) {
        extremes.low = TP_MIN(layer->reals[i], extremes.low);
        extremes.high = TP_MAX(layer->reals[i], extremes.high);
    }
    return extremes.low <= extremes.high ? extremes : (struct tp_extremes){ NAN, NAN };
}

void tp_layer_clear_values(struct tp_layer *layer)
{
    const size_t count = tp_rect_count(layer->area);
    if (layer->numbers == TP_REALS)
        for (size_t i = 0; i < count; i++)
            layer->reals[i] = NAN;
    else
        for (size_t i = 0; i < count; i++)
            layer->integers[i] = TP_NO_INTEGER;
}

bool tp_blame_cell(const struct tp_layer *layer, struct tp_point cell, struct tp_error *err)
{
    return tp_while(err, "layer \"%s\", cell %d,%d", tp_or_empty(layer->name), cell.x, cell.y);
}

bool tp_blame_tile(const struct tp_layer *layer, tp_tile tile, struct tp_error *err)
{
    const struct tp_rect area = layer->area;
    for (struct tp_point cell = { area.x, area.y }; cell.y < area.y + area.height; cell.y++)
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++)
            if (tp_layer_tile(layer, cell) == tile)
                return tp_blame_cell(layer, cell, err);
    return false;
}

bool tp_layer_has_role(const struct tp_layer *layer, const char *role)
{
    for (; layer; layer = layer->parent) {
        const char *own = tp_properties_text(&layer->meta.properties, "role");
        if (own)
            return strcmp(own, role) == 0;
    }
    return false;
}

static bool holds_a_tile(const struct tp_layer *layer, struct tp_rect block)
{
    const struct tp_rect part = tp_rect_overlap(block, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const tp_tile *row = layer->tiles + tp_rect_index(layer->area, part.x, y);
        for (int32_t x = 0; x < part.width; x++)
            if (row[x] != TP_EMPTY)
                return true;
    }
    return false;
}

struct tp_rect tp_layer_content(const struct tp_layer *layer)
{
    const struct tp_rect area = layer->area;
    struct tp_rect content = { 0 };
    for (int32_t y = area.y; area.width > 0 && y < area.y + area.height; y++) {
        const tp_tile *row = layer->tiles + tp_rect_index(area, area.x, y);
        int32_t first = 0, end = area.width;
        while (first < end && row[first] == TP_EMPTY)
            first++;
        while (first < end && row[end - 1] == TP_EMPTY)
            end--;
        content = tp_rect_union(content, (struct tp_rect){ area.x + first, y, end - first, 1 });
    }
    return tp_rect_is_empty(content) ? (struct tp_rect){ 0 } : content;
}

bool tp_layer_find_chunks(const struct tp_layer *layer, struct tp_size size, tp_rect_list *chunks,
                          struct tp_error *err)
{
    const struct tp_rect area = layer->area;
    const int32_t left = area.x - (int32_t)tp_floor_mod(area.x - layer->shift.x, size.width);
    const int32_t top = area.y - (int32_t)tp_floor_mod(area.y - layer->shift.y, size.height);
    for (int32_t y = top; y < area.y + area.height; y += size.height) {
        for (int32_t x = left; x < area.x + area.width; x += size.width) {
            const struct tp_rect block = { x, y, size.width, size.height };
            if (holds_a_tile(layer, block) && !tp_list_push(chunks, block, err))
                return false;
        }
    }
    return true;
}

void tp_layer_forget_glyphs(struct tp_layer *layer, tp_tile tile)
{
    size_t kept = 0;
    for (size_t i = 0; i < layer->legend.count; i++) {
        const struct tp_legend_line line = layer->legend.items[i];
        if (line.comment || (tile != TP_EMPTY && line.tile != tile))
            layer->legend.items[kept++] = line;
    }
    layer->legend.count = kept;
}

void tp_layer_close_vacancies(struct tp_layer *layer)
{
    size_t kept = 0;
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].id != TP_VACANT && kept++ < i)
            layer->objects.items[kept - 1] = layer->objects.items[i];
    layer->objects.count = kept;
    tp_layer_forget_objects(layer);
}

void tp_layer_forget_objects(struct tp_layer *layer)
{
    tp_table_release(&layer->objects.places);
    layer->objects.indexed = 0;
}

struct tp_object *tp_layer_add_object(struct tp_layer *layer, struct tp_error *err)
{
    struct tp_object *object = tp_list_add(&layer->objects, err);
    if (object)
        *object = *(const struct tp_object *)tp_object_schema.defaults;
    return object;
}

struct tp_square *tp_layer_add_square(struct tp_layer *layer, struct tp_error *err)
{
    return tp_list_add(&layer->squares, err);
}

bool tp_square_parse_indices(struct tp_square *square, const char *text)
{
    const char *comma = tp_scan_int(text, &square->i);
    return comma && *comma == ',' && tp_parse_int(comma + 1, INT64_MIN, INT64_MAX, &square->j);
}
