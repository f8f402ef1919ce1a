/* The solid cells as a JSON list of rectangles, for a physics engine. Each is made as wide and
 * then as tall as it can be, which gives few of them, though not always the fewest. */
#include "base/text.h"
#include "format/format.h"
#include "model/attribute.h"

struct mask {
    struct tp_rect cells;
    uint8_t *uncovered; /* by rows: 1 for a solid cell that is in no rectangle yet */
};

static uint8_t *mask_at(struct mask mask, int32_t x, int32_t y)
{
    return mask.uncovered + tp_rect_index(mask.cells, x, y);
}

static bool mark_solid(struct tp_map *map, struct mask mask, struct tp_error *err)
{
    struct tp_attribute *solid = tp_attribute_open(map, "solid", err);
    double *values = solid ? tp_alloc((size_t)mask.cells.width, sizeof *values, err) : NULL;
    bool sound = values != NULL;
    struct tp_rect row = { mask.cells.x, mask.cells.y, mask.cells.width, 1 };
    for (; sound && row.y < mask.cells.y + mask.cells.height; row.y++) {
        sound = tp_attribute_read(solid, row, values, err);
        uint8_t *marks = mask_at(mask, row.x, row.y);
        for (int32_t x = 0; x < row.width; x++)
            marks[x] = values[x] != 0;
    }
    free(values);
    tp_attribute_close(solid);
    return sound;
}

static struct tp_rect take_rect(struct mask mask, int32_t x, int32_t y)
{
    const int32_t right = mask.cells.x + mask.cells.width,
                  bottom = mask.cells.y + mask.cells.height;
    struct tp_rect rect = { x, y, 1, 0 };
    while (x + rect.width < right && *mask_at(mask, x + rect.width, y))
        rect.width++;
    for (; y < bottom && !memchr(mask_at(mask, x, y), 0, (size_t)rect.width); y++, rect.height++)
        memset(mask_at(mask, x, y), 0, (size_t)rect.width);
    return rect;
}

static void put_member(struct tp_output *out, const char *opening, int32_t value)
{
    tp_put(out, opening);
    tp_put_int(out, value);
}

static void put_rects(struct mask mask, struct tp_output *out)
{
    bool any = false;
    tp_put_char(out, '[');
    for (int32_t y = mask.cells.y; y < mask.cells.y + mask.cells.height; y++) {
        for (int32_t x = mask.cells.x; x < mask.cells.x + mask.cells.width; x++) {
            if (!*mask_at(mask, x, y))
                continue;
            const struct tp_rect rect = take_rect(mask, x, y);
            tp_put_repeated(out, ',', any);
            put_member(out, "\n  {\"x\":", rect.x);
            put_member(out, ",\"y\":", rect.y);
            put_member(out, ",\"width\":", rect.width);
            put_member(out, ",\"height\":", rect.height);
            tp_put_char(out, '}');
            any = true;
        }
    }
    tp_put(out, any ? "\n]\n" : "]\n");
}

static bool write_rects(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct mask mask = { 0 };
    const bool sound = tp_map_bounds(map, &mask.cells, err) &&
                       (mask.uncovered = tp_alloc(tp_rect_count(mask.cells), 1, err)) &&
                       mark_solid(map, mask, err);
    if (sound)
        put_rects(mask, to->out);
    free(mask.uncovered);
    return sound;
}

const struct tp_format tp_format_rects = {
    .name = "rects",
    .summary = "solid cells as rectangles, in JSON",
    .write = write_rects,
};
