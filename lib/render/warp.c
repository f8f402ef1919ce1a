#include "render/warp.h"

/* A pixel's centre that falls on the line between two pixels of the image takes the earlier. */
static const double tie_break = 1e-7;

static struct tp_vector turn(struct tp_vector vector, struct tp_vector by)
{
    return (struct tp_vector){ vector.x * by.x - vector.y * by.y,
                               vector.x * by.y + vector.y * by.x };
}

struct tp_warp tp_warp_turned(struct tp_warp warp, double degrees)
{
    const struct tp_vector by = tp_turn_by(degrees);
    return (struct tp_warp){ turn(warp.origin, by), turn(warp.right, by), turn(warp.down, by) };
}

struct tp_warp tp_warp_of_tile(const struct tp_grid *grid, const struct tp_located *tile,
                               struct tp_size image, struct tp_vector box)
{
    struct tp_vector scale = { box.x / image.width, box.y / image.height };
    if (tile->tileset->fill_mode == TP_FILL_KEEP_SHAPE)
        scale.x = scale.y = fmin(scale.x, scale.y);
    struct tp_vector center = { box.x / 2 + tile->tileset->offset.x * scale.x,
                                -box.y / 2 + tile->tileset->offset.y * scale.y };

    const double h = tile->flips & TP_FLIP_H ? -1 : 1, v = tile->flips & TP_FLIP_V ? -1 : 1;
    struct tp_warp warp = { .right = { h * scale.x, 0 }, .down = { 0, v * scale.y } };
    if (grid->orientation == TP_HEXAGONAL) {
        warp = tp_warp_turned(warp, (tile->flips & TP_FLIP_D ? 60 : 0) +
                                        (tile->flips & TP_FLIP_R ? 120 : 0));
    } else if (tile->flips & TP_FLIP_D) {
        /* The sides change places, and the bottom-left corner stays. */
        warp = (struct tp_warp){ .right = { 0, v * scale.x }, .down = { h * scale.y, 0 } };
        center.x += (box.y - box.x) / 2;
        center.y += (box.y - box.x) / 2;
    }
    warp.origin = (struct tp_vector){
        center.x - (warp.right.x * image.width + warp.down.x * image.height) / 2,
        center.y - (warp.right.y * image.width + warp.down.y * image.height) / 2,
    };
    return warp;
}

struct tp_box tp_warp_box(const struct tp_warp *warp, struct tp_size image)
{
    const struct tp_vector top = { warp->right.x * image.width, warp->right.y * image.width };
    const struct tp_vector side = { warp->down.x * image.height, warp->down.y * image.height };
    return (struct tp_box){
        tp_nearest_pixel(warp->origin.x + fmin(top.x, 0) + fmin(side.x, 0)),
        tp_nearest_pixel(warp->origin.y + fmin(top.y, 0) + fmin(side.y, 0)),
        tp_nearest_pixel(warp->origin.x + fmax(top.x, 0) + fmax(side.x, 0)),
        tp_nearest_pixel(warp->origin.y + fmax(top.y, 0) + fmax(side.y, 0)),
    };
}

TP_VECTORISED void tp_warp_trace(const struct tp_warp *warp, struct tp_size image,
                                 struct tp_pixel first, size_t count, int32_t *places)
{
    const double area = warp->right.x * warp->down.y - warp->right.y * warp->down.x;
    const double x = (double)first.x + 0.5 - tie_break - warp->origin.x;
    const double y = (double)first.y + 0.5 - tie_break - warp->origin.y;
    const struct tp_vector start = { (x * warp->down.y - y * warp->down.x) / area,
                                     (y * warp->right.x - x * warp->right.y) / area };
    const struct tp_vector step = { warp->down.y / area, -warp->right.y / area };
    /* Tiled rounds a slanted outline down to 64ths of a pixel, which moves it up and left. */
    const double shift = warp->right.x != 0 && warp->right.y != 0 ? 1.0 / 128 / area : 0;
    const struct tp_vector lead = { shift * (warp->down.y - warp->down.x),
                                    shift * (warp->right.x - warp->right.y) };
    const struct tp_vector last = { image.width - 1, image.height - 1 };
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const double across = start.x + i * step.x, down = start.y + i * step.y;
        const double edge_x = across + lead.x, edge_y = down + lead.y;
        const bool inside =
            (edge_x >= 0) & (edge_x < image.width) & (edge_y >= 0) & (edge_y < image.height);
        places[i] = (int32_t)(inside ? TP_MIN(down, last.y) : 0) * image.width +
                    (int32_t)(inside ? TP_MIN(across, last.x) : -1);
    }
}
